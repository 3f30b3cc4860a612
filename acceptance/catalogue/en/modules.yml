# In place of a finding's own advice, where the accelerator is mounted on a board. See `Advice.on_board`.
modules:
  link:
    causes: >-
      A BIOS or retimer setting, a cable or connector between the boards, a retimer, the PCIe switch,
      or the module itself.
    action: >-
      Power the host off and on, and run again. If the fault stays, have the vendor repair this module's
      PCIe path (cables, retimer, switch board) or replace the baseboard. Do not remove the module on site.
  design:
    causes: A BIOS setting, or a board with fewer lanes or of an older generation.
    action: Compare the BIOS with a good host's. If it is the same, have the vendor correct or confirm the design.
  lost:
    causes: A failed power feed, overheating, a connector of the baseboard, or a dead module.
    action: >-
      Save the kernel log and the BMC's event log, power the host off and on, and run again. If the module
      is missing or is lost again, have the vendor replace it or its baseboard. Do not remove it on site.
