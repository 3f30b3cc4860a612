metrics:
  kernel_fault_lines: {title: Kernel log lines that tell of trouble, unit: lines}

findings:
  kernel.refused:
    message: "the kernel log was not checked, because this user may not read it: {said}"
    action: Log in as root or set `ansible_become`. In a container, add the SYSLOG capability.
  kernel.empty:
    message: the kernel log is empty, so it shows nothing about this host
    causes: It was cleared with `dmesg -C`, or a container hides it.
    action: Reboot the host, and start a new run.
  kernel.overwritten:
    message: "the log begins {minutes} minutes after boot; what came before was not checked"
    causes: It was cleared, or newer lines have overwritten the old ones.
    action: "Judge the whole log: `journalctl -k -b > kernel.log`, then `accept judge kernel.log`."
  kernel.gap:
    message: the log no longer reaches back to preflight, so lines from between the loads may be lost
    causes: It was cleared, or something floods it.
    action: Stop the flood, or boot with `log_buf_len=16M`. Each load step kept its own lines.

  kernel.gpu_off_bus:
    message: "the GPU has fallen off the bus (lines: {count}): {said}"
    causes: &lost_causes A loose or failed power feed, overheating, a bad riser or switch, or a dead GPU.
    action: &lost_action >-
      Save `nvidia-bug-report.sh`'s log, then cut the host's power and reseat the GPU and its cables.
      If it is lost again, have it replaced.
    blocks_load: true
    lasting: true
    worse: {count: higher}
    on_board: lost
  kernel.gpu_init_failed:
    message: "the driver could not start the GPU (lines: {count}): {said}"
    causes: A dead GPU, too little PCI address space in the BIOS, or the wrong kind of kernel module.
    action: >-
      Enable Above 4G Decoding and use the kernel module that NVIDIA names for this model. If it
      still fails after a power cycle, have the GPU replaced.
    blocks_load: true
    worse: {count: higher}
  kernel.driver_mismatch:
    message: "a program's NVIDIA libraries do not match the kernel module (lines: {count}): {said}"
    causes: The driver was upgraded without a reboot, or a container brings its own libraries.
    action: Reboot, so that the module and the libraries have one version.
  kernel.pcie_uncorrected:
    message: "uncorrected PCIe error (lines: {count}): {said}"
    causes: &link_causes A badly seated card, riser or cable. The address is often the port above the card.
    action: &link_action >-
      Find the device with `lspci -tv`. Reseat a card or a drive, and swap slots if errors go on. A
      module on a baseboard is for the vendor to repair.
    lasting: true
    worse: {count: higher}
    on_board: link
  kernel.pcie_corrected:
    message: "corrected PCIe error (lines: {count}): {said}"
    causes: *link_causes
    action: A few are harmless. If they keep coming, find the device with `lspci -tv` and have its link checked.
  kernel.pcie_link_down:
    message: "a PCIe link went down (lines: {count}): {said}"
    causes: A card or drive was pulled, has lost power, or has failed.
    action: *link_action
    lasting: true
    worse: {count: higher}
    on_board: link
  kernel.memory_uncorrected:
    message: "uncorrected memory error (lines: {count}): {said}"
    causes: A faulty or badly seated DIMM, or its memory channel.
    action: Find the DIMM's slot in the BMC's event log, and have that DIMM replaced.
    lasting: true
    worse: {count: higher}
  kernel.memory_corrected:
    message: "corrected memory error (lines: {count}): {said}"
    causes: A DIMM that is wearing out, or is badly seated.
    action: Run the memory stage. If this DIMM gains errors, have it replaced.
  kernel.machine_check:
    message: "uncorrected hardware error (lines: {count}): {said}"
    causes: A faulty CPU, DIMM or board, or unstable power.
    action: Send the kernel log and the BMC's event log to the vendor.
    lasting: true
    worse: {count: higher}
  kernel.corrected_check:
    message: "corrected hardware error (lines: {count}): {said}"
    causes: A weak DIMM, CPU cache or link.
    action: Decode it with `ras-mc-ctl --errors`. If one part keeps logging, have it replaced.
  kernel.disk_error:
    message: "the disk failed a request (lines: {count}): {said}"
    causes: A failing disk, its cable or backplane, or a disk that was pulled.
    action: Read the disk's SMART data and reseat it. If errors go on, have it replaced.
    lasting: true
    worse: {count: higher}
  kernel.gpu_needs_reset:
    message: "the driver has lost a GPU, or has to reset it (lines: {count}): {said}"
    causes: A crash of the GPU's firmware, or a fault of the GPU or its link.
    action: Save `nvidia-bug-report.sh`'s log, power-cycle the host, and have the GPU replaced if it repeats.
    blocks_load: true
    worse: {count: higher}
  kernel.iommu_fault:
    message: "the IOMMU refused a device's access to memory (lines: {count}): {said}"
    causes: Peer traffic through a translating IOMMU, a driver's bug, or a faulty device.
    action: Boot with `iommu=pt`, and run again. If it repeats, send the log to the vendor.
    worse: {count: higher}
  kernel.driver_error:
    message: "a driver logged an error that accept does not know (lines: {count}): {said}"
    action: >-
      Ask the vendor what it means. Reboot and run again, or, if it is harmless, add some of its
      words to `preflight.harmless_lines` in the plan.
  kernel.nic_fault:
    message: "the network adapter reports a fault (lines: {count}): {said}"
    causes: An overheated adapter or transceiver, or a crash of its firmware.
    action: Check its airflow and firmware. If it repeats, have the adapter replaced.
    worse: {count: higher}
  kernel.cpu_hot:
    message: "a CPU slowed down because of heat (lines: {count}): {said}"
    causes: A badly seated heat sink, a slow fan, or hot inlet air.
    action: Run the cpu stage, which measures the temperature under load.
  kernel.crash:
    message: "a CPU locked up or the kernel panicked (lines: {count}): {said}"
    causes: A faulty CPU or board, or a bug in the firmware or a driver.
    action: Send the kernel log and the BMC's event log to the vendor.
    worse: {count: higher}
  kernel.stall:
    message: "the kernel stalled or met a bug (lines: {count}): {said}"
    causes: A driver bug, a device or file server that stopped answering, or an overloaded host.
    action: Read the stack trace below that line, which names the driver.
  kernel.oom:
    message: "the host ran out of memory and killed a process (lines: {count}): {said}"
    causes: Other work on the host, or a test that was given too much memory. It is no hardware fault.
    action: If a test was running, it proves nothing. Free the memory and run that stage again.
  kernel.cgroup_oom:
    message: "a process was killed at its cgroup's memory limit (lines: {count}): {said}"
    action: If it was one of the tests, lift the limit and run that stage again.

  xid.lost:
    message: &xid "Xid {number}, {meaning} (lines: {count}): {said}"
    causes: *lost_causes
    action: *lost_action
    blocks_load: true
    lasting: true
    kind: [number]
    worse: {count: higher}
    on_board: lost
  xid.memory:
    message: *xid
    causes: Faulty GPU memory.
    action: >-
      Save `nvidia-bug-report.sh`'s log and send it to the vendor. Reset the GPU, so that the bad row
      is replaced, and run the burn again. If errors return or remapping fails, have the GPU replaced.
    lasting: true
    kind: [number]
    worse: {count: higher}
  xid.wear:
    message: *xid
    causes: A weak cell in the GPU's memory.
    action: See `devices.memory` and `postflight.gpus` for the state of the repair.
  xid.nvlink:
    message: *xid
    causes: A badly seated GPU module or bridge, a faulty NVSwitch, or the failure of the GPU at the other end.
    action: Power-cycle the host and run the p2p stage. If it repeats, send the log to the vendor.
    lasting: true
    kind: [number]
    worse: {count: higher}
  xid.reset:
    message: *xid
    causes: A faulty GPU, or a bug in the driver or the GPU's firmware.
    action: >-
      Reboot, and run again with the driver that the vendor recommends. If the same GPU repeats it,
      have that GPU replaced.
    kind: [number]
    worse: {count: higher}
  xid.program:
    message: *xid
    causes: A bug in the program. If a test that other GPUs pass raises it, the GPU.
    action: Run the diag and burn stages. If they raise it on this GPU, have the GPU replaced.
    kind: [number]
    worse: {count: higher}
  xid.aftermath:
    message: *xid
    causes: A program was killed, or another Xid came before.
    action: Follow the other Xid, if there is one. Alone, this is harmless.
  xid.other:
    message: "Xid {number} (lines: {count}): {said}"
    action: Look the number up at docs.nvidia.com/deploy/xid-errors.
  sxid.fatal:
    message: "fatal NVSwitch error, SXid {number} (lines: {count}): {said}"
    causes: A faulty NVSwitch or baseboard, or the failure of the GPU on that link.
    action: >-
      If a GPU logged an Xid first, follow that. Otherwise power-cycle the host and, if it repeats,
      send `nvidia-bug-report.sh`'s log to the vendor.
    lasting: true
    kind: [number]
    worse: {count: higher}
  sxid.survived:
    message: "non-fatal NVSwitch error, SXid {number} (lines: {count}): {said}"
    action: Run the p2p and collective stages. If it keeps coming, send the log to the vendor.
