metrics:
  link_width: {title: PCIe link width, unit: lanes}
  link_speed: {title: PCIe link speed, unit: GT/s}
  pcie_cards: {title: Accelerators on the bus, unit: cards}
  aer_corrected: {title: Corrected PCIe errors during the run, unit: errors}
  aer_uncorrected: {title: Uncorrected PCIe errors during the run, unit: errors}

findings:
  pcie.narrow:
    message: "link is x{width}, both ends support x{expected}"
    causes: &training_causes >-
      A BIOS setting (the slot's bifurcation or link speed), a card that is not fully seated, a bad
      riser or cable, lanes allocated to another slot, the PCIe switch, or the card itself.
    action: &swap_test >-
      Reseat the card, then swap slots with a good one and run again. If the fault follows the card,
      replace the card. If it stays with the slot, look at the BIOS, the riser and the switch.
    worse: {width: lower}
    on_board: link
  pcie.slow:
    message: "link runs at {speed:g} GT/s, both ends support {expected:g} GT/s"
    causes: *training_causes
    action: *swap_test
    worse: {speed: lower}
    on_board: link
  pcie.below_profile:
    message: "link is limited to {has}, and the profile expects {expected}"
    causes: &slot_causes >-
      A slot or riser with fewer lanes or of an older generation, or a BIOS setting (the slot's
      bifurcation or link speed).
    action: &slot_test >-
      Compare the slot with the board's manual and the BIOS with a good host's. Move the card to a
      full slot, or have the vendor confirm the design.
    kind: [has]
    on_board: design
  pcie.lesser_slot:
    message: "the slot offers {has}, and the card supports {expected}"
    causes: *slot_causes
    action: *slot_test
    on_board: design
  pcie.below_card:
    message: "link is {has}, the card supports {expected}, and the port above it is not shown"
    causes: *training_causes
    action: *swap_test
    on_board: link
  pcie.idle:
    message: "link runs at {speed:g} GT/s of {expected:g}, which proves nothing if the device was idle"
    causes: A GPU at rest lowers its link's speed to save power.
    action: Read the link again while the device is under load.
  pcie.dead:
    message: the device does not answer, and its configuration space reads all ones
    causes: It has fallen off the bus, through lost power, heat, bad seating or a defect.
    action: Save the kernel log, cycle the host's power, and reseat the card. Replace it if this repeats.
    blocks_load: true
    on_board: lost
  pcie.latched:
    message: "an uncorrectable PCIe error is latched, at some time since boot: {errors}"
    causes: A marginal link, or a reset or hot-plug of the device.
    action: Look for AER lines in the kernel log. Errors that recur under load fail postflight.aer.
  pcie.denied:
    message: "lspci may not read the capabilities of {count} devices, so their links were not checked"
    causes: It ran without root, or in a container without CAP_SYS_ADMIN.
    action: Run it as root. In the inventory, log in as root or set `ansible_become`.
  pcie.no_link:
    message: the output does not show the state of this device's link
    causes: The output is cut short or was made without -vv, or a hypervisor hides the link.
    action: Run `lspci -D -nn -vvv` as root on the physical host.
  pcie.speed_unknown:
    message: lspci does not know this link's speed
    causes: lspci is older than the link. 32 GT/s needs pciutils 3.6.3, and 64 GT/s needs 3.8.0.
    action: Install a newer pciutils, and run the stage again.

  pcie.missing:
    message: "{found} of {expected} accelerators are on the bus"
    causes: A card that is absent, unseated, unpowered or dead, or a slot that the BIOS has disabled.
    action: >-
      Find the absent address by comparing with a good host. Check that card's power and seating,
      then swap slots with a good one.
    blocks_load: true
    worse: {found: lower}
    on_board: lost
  pcie.surplus:
    message: "{found} accelerators are on the bus, and the profile expects {expected}"
    action: Compare the host and its profile with the purchase order.
  pcie.wrong_card:
    message: "its PCI id is {id}, and the profile expects {expected}"
    causes: Another model than was ordered, or the wrong profile.
    action: Compare the card and the profile with the purchase order.
    kind: [id]
  pcie.acs:
    message: "ACS sends peer traffic up through the CPU, at the switch ports {ports}"
    causes: ACS or the IOMMU (VT-d, AMD-Vi) is on in the BIOS. GPUDirect is then slow, or hangs.
    action: >-
      Turn ACS off in the BIOS. A host for virtual machines needs it: set `pcie.acs` to `allow` in
      the profile.
  pcie.iommu:
    message: "the IOMMU translates the DMA of {count} accelerators, which can slow or hang peer traffic"
    action: >-
      Boot with `iommu=pt`, or turn the IOMMU off in the BIOS. Where it is wanted, set `pcie.acs` to
      `allow` in the profile.

  aer.corrected:
    message: "{count} corrected PCIe errors during the run ({kinds}); more than {limit} fail (pcie.max_corrected_errors)"
    causes: &signal_causes A marginal link, from bad seating, a riser, cable or retimer, or the card.
    action: *swap_test
    worse: {count: higher}
    on_board: link
  aer.uncorrected:
    message: "{count} uncorrected PCIe errors during the run ({kinds})"
    causes: *signal_causes
    action: *swap_test
    lasting: true
    worse: {count: higher}
    on_board: link
  aer.vanished:
    message: the device left the bus during the run
    causes: Lost power, heat, bad seating or a defect, unless someone removed it.
    action: Read the kernel log, cycle the host's power, and reseat the card. Replace it if this repeats.
    blocks_load: true
    lasting: true
    on_board: lost
  aer.reset:
    message: its PCIe error counters started again during the run, so errors may be lost
    causes: The host rebooted, or the device left the bus and came back.
    action: Find the cause in the kernel log, then start a new run.
  aer.unwatched:
    message: the kernel counts no PCIe errors, so errors during the run would show only in the logs
    causes: A virtual machine, or a kernel without AER counters.
    action: >-
      Boot a kernel with AER, and turn it on in the BIOS.
      If this host cannot give it, add `aer` to the profile's `may_lack`.
