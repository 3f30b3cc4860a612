metrics:
  gpu_count: {title: GPUs, unit: GPUs}
  gpu_memory_total:
    title: GPU memory
    unit: MiB
    causes: Another variant of the model, or a virtual GPU.
    action: Compare the part number with the order.
  gpu_power_limit:
    title: GPU power limit
    unit: W
    causes: It was lowered with `nvidia-smi -pl`, or the BMC caps it because a power supply is missing.
    action: Check the power supplies, and restore the limit with `nvidia-smi -pl WATTS`.
  gpu_idle_temperature: {title: GPU temperature at rest, unit: °C}
  gpu_idle_power: {title: GPU power at rest, unit: W}
  gpu_ecc_corrected: {title: Corrected ECC errors in the GPU's life, unit: errors}
  gpu_ecc_uncorrectable: {title: Uncorrectable ECC errors in the GPU's life, unit: errors}
  gpu_remapped_rows: {title: Remapped memory rows, unit: rows}
  gpu_retired_pages: {title: Retired memory pages, unit: pages}
  gpu_new_ecc_corrected: {title: New corrected ECC errors, unit: errors}
  gpu_new_ecc_uncorrectable: {title: New uncorrectable ECC errors, unit: errors}
  gpu_new_bad_rows: {title: Newly replaced memory rows or pages, unit: rows}
  gpu_new_pcie_replays: {title: New PCIe replays, unit: replays}
  gpu_new_pcie_rollovers: {title: New PCIe replay rollovers, unit: rollovers}
  nvlinks_active: {title: Active NVLinks, unit: links}
  nvlinks_to_peer: {title: NVLinks to a peer, unit: links}
  nvlink_speed: {title: Speed of the slowest NVLink, unit: GB/s}
  nvlink_errors: {title: NVLink errors so far, unit: errors}
  nvlink_new_errors: {title: New NVLink errors, unit: errors}

findings:
  gpu.no_answer:
    message: "the GPUs could not be listed, so none is known to be free for load: {said}"
    causes: >-
      The driver is not installed or not loaded, was upgraded without a reboot, or is refused by
      Secure Boot.
    action: Make `nvidia-smi` work on the host, then start a new run.
    blocks_load: true
  gpu.busy:
    message: "in use by {processes}"
    action: Drain the host or wait for that work to end, then start a new run.
    blocks_load: true
  gpu.held:
    message: "{mib} MiB of its memory are in use, by no process that can be seen"
    causes: A process in another container, or one that died inside the driver.
    action: Find it with `fuser -v /dev/nvidia*` on the host itself, or reboot. Then start a new run.
    blocks_load: true

  gpu.missing:
    message: "missing GPU: only {found} of {expected} are present"
    causes: &lost_causes A loose or failed power feed, a badly seated GPU or riser, or a dead GPU.
    action: >-
      Find the empty slot by its module number, or by comparing the addresses with a whole host's.
      Cut the power and reseat that GPU. If it stays away, have it replaced.
    blocks_load: true
    worse: {found: lower}
    on_board: lost
  gpu.unattached:
    message: "is on the PCI bus, but the driver has only {found} of {expected} GPUs, and not this one"
    causes: It failed to start, is bound to vfio-pci, or is hidden from this container.
    action: >-
      See `lspci -k` for its driver and the kernel log for NVRM lines. If it fails to start after a
      power cycle, have it replaced.
    blocks_load: true
  gpu.surplus:
    message: "the host has {found} GPUs, not {expected}"
    action: Compare the host with the order, and correct the profile if that is what is wrong.
  gpu.lost:
    message: "does not answer: {said}"
    causes: *lost_causes
    action: &lost_action >-
      Save `nvidia-bug-report.sh`'s log, then cut the host's power and reseat the GPU and its cables.
      If it is lost again, have it replaced.
    blocks_load: true
    lasting: true
    on_board: lost
  gpu.vanished:
    message: was there in preflight, and is gone after the run
    causes: *lost_causes
    action: *lost_action
    blocks_load: true
    lasting: true
    on_board: lost
  gpu.faulted:
    message: "nvidia-smi exited with status {exit}: {meaning}"
    causes: *lost_causes
    action: *lost_action
    blocks_load: true
    lasting: true
    kind: [exit]
    on_board: lost
  gpu.inforom:
    message: its infoROM is corrupt, so its record of bad memory cannot be trusted
    action: Have the vendor flash the infoROM or replace the GPU.
  gpu.query_failed:
    message: "{said}"
    causes: A sensor that this card lacks, or one that has failed.
    action: If the other GPUs answer that query, power-cycle the host and run again.
  gpu.unreported:
    message: "nvidia-smi gives no value for {what}"
    causes: MIG, a virtual GPU, a user without the right, or another model than the profile's.
    action: Run as root on the whole GPU, or leave the figure out of the profile.

  gpu.model:
    message: "is {found}, not {expected}"
    action: Compare the host with the order, and correct the profile if that is what is wrong.
    kind: [found]
  gpu.vbios:
    message: "has VBIOS {found}, while its peers have {usual}"
    causes: A replaced GPU, or an update that stopped half-way.
    action: Have the vendor bring all GPUs to one version.
  gpu.ecc_mode:
    message: "ECC is {found}, and the profile wants it {expected}"
    action: Set it with `nvidia-smi -e 1` (on) or `-e 0` (off), reboot, and run again.
  gpu.ecc_off:
    message: ECC is off, so memory errors are not counted
    action: Run `nvidia-smi -e 1` and reboot.
  gpu.ecc_changing:
    message: "ECC will be {pending} after the next reboot"
    action: Reboot and run again, so that the GPU is tested as it will be used.
  gpu.ecc_errors:
    message: "uncorrectable ECC errors since the driver was loaded: {count}"
    causes: &bad_memory Faulty GPU memory.
    action: &retest_memory >-
      Save `nvidia-bug-report.sh`'s log and send it to the vendor. Reset the GPU, so that the bad row
      is replaced, and run the burn again. If errors return or remapping fails, have the GPU replaced.
    lasting: true
    worse: {count: higher}
  gpu.ecc_history:
    message: "uncorrectable ECC errors earlier in its life: {count}"
    causes: A bad memory row, which has since been replaced if no repair is pending.
    action: Run the full burn. On a GPU that was sold as new, ask the vendor for its history.
  gpu.repair_pending:
    message: "a repair of its memory waits for a reset ({flag})"
    causes: *bad_memory
    action: Reboot the host, and run the burn again.
    kind: [flag]
  gpu.beyond_repair:
    message: "its memory is beyond repair ({flag})"
    causes: *bad_memory
    action: Send `nvidia-bug-report.sh`'s log to the vendor, and have the GPU replaced.
    lasting: true
    kind: [flag]
  gpu.needs_recovery:
    message: "the driver asks for a recovery action: {action}"
    causes: An earlier fault, which the kernel log shows as an Xid.
    action: Save the kernel log, reboot the host, and run again.
    kind: [action]
  gpu.hot_at_rest:
    message: "is at its thermal limit without any load ({celsius} °C)"
    causes: A badly seated heat sink, a stopped fan or pump, or an overheated memory stack.
    action: Check the inlet air, the fans and the coolant, then have the heat sink seated again.
    blocks_load: true
  gpu.slowed_at_rest:
    message: "is slowed down without any load ({reason})"
    causes: A power supply or cable that asserts the power brake, or a faulty sensor.
    action: Check the power supplies and cables, and read the BMC's event log.
    kind: [reason]
  gpu.power_lowered:
    message: "its power limit is {watts:g} W, below its default of {default:g} W"
    action: Restore it with `nvidia-smi -pl WATTS`, or put the agreed limit in the profile.
  gpu.mig:
    message: MIG is on, so tests would see only a slice of this GPU
    action: Switch it off with `nvidia-smi -mig 0`, and run again.
  gpu.narrow:
    message: "its PCIe link is x{width}, not x{expected}"
    causes: A slot with fewer lanes, a badly seated card or riser, or power saving at rest.
    action: Run the pcie stage, which reads both ends of the link.
    worse: {width: lower}

  gpu.new_ecc_errors:
    message: "uncorrectable ECC errors during the run: {count}"
    causes: *bad_memory
    action: *retest_memory
    lasting: true
    worse: {count: higher}
  gpu.many_corrected:
    message: "corrected ECC errors in its life: {count}"
    causes: A failing memory stack.
    action: Run the burn. If the count grows, have the GPU replaced.
  gpu.new_corrected:
    message: "corrected ECC errors during the run: {count}"
    causes: A weak memory cell. No data was harmed.
    action: Run the burn again. If the count keeps growing, send both reports to the vendor.
  gpu.new_bad_rows:
    message: "memory rows or pages that were given up during the run: {count}"
    causes: *bad_memory
    action: *retest_memory
    worse: {count: higher}
  gpu.pcie_replays:
    message: "its PCIe link replayed {count} packets and retrained {rollovers} times during the run"
    causes: A poor signal, from a badly seated card, riser or cable.
    action: Reseat the card and its riser, and run the bandwidth stage again.
    on_board: link
  gpu.was_slowed:
    message: "was slowed down for {seconds:g} s during the run ({reason})"
    causes: Poor cooling or hot inlet air or, for the power brake, a weak power supply.
    action: See the burn's temperatures and the BMC's event log.

  fabric.manager_down:
    message: "the fabric manager is {state}, and without it CUDA fails with error 802"
    causes: Its version differs from the driver's, or an NVSwitch failed to start.
    action: >-
      Install the version that matches the driver and start it. If it still fails, read
      /var/log/fabricmanager.log.
  fabric.managed_elsewhere:
    message: "the fabric manager is {state}, yet every GPU is registered with the fabric"
    causes: It runs in a container or on the hypervisor, or it has stopped since.
    action: Start it, unless it runs elsewhere.
  fabric.not_at_boot:
    message: the fabric manager runs, but will not start after a reboot
    action: Run `systemctl enable {unit}`.
  fabric.unregistered:
    message: "registration with the NVLink fabric is {state}, not Completed"
    causes: The fabric manager is not running, or is still starting.
    action: Start the fabric manager, wait a minute, and run again. In an NVL72 rack it runs on a switch tray.
  fabric.refused:
    message: "could not register with the NVLink fabric: {said}"
    causes: &fabric_causes A badly seated GPU module, a faulty NVSwitch or baseboard, or mismatched firmware.
    action: &fabric_action >-
      Power-cycle the host. If it repeats, send /var/log/fabricmanager.log and
      `nvidia-bug-report.sh`'s log to the vendor.
    kind: [said]
  fabric.unhealthy:
    message: "the health of its NVLink fabric is {said}"
    causes: *fabric_causes
    action: *fabric_action
    kind: [said]

  topology.short:
    message: "reaches its peers over {found} NVLinks, not {expected}"
    causes: &link_causes >-
      A badly seated GPU module or bridge. If every GPU is short, an NVSwitch or the fabric manager.
    action: &link_action >-
      Power-cycle the host. If it repeats, have the GPU module or bridge seated again, or the
      baseboard replaced.
    worse: {found: lower}
  topology.pair:
    message: "its path to {peer} is {path}, not NV{expected}"
    causes: *fabric_causes
    action: *fabric_action
    kind: [peer, path]
  topology.part_of_board:
    message: "{count} GPUs are joined by NVSwitches, and such boards have eight"
    causes: A GPU is off the bus, or this is a container or virtual machine with a part of the host.
    action: Count the GPUs with `lspci -d 10de:`, and read the kernel log.
  topology.uneven:
    message: "has at most {found} NVLinks to a peer, while others have {most}"
    causes: A card without a bridge, or links that are down.
    action: Give a profile with `links`, which says what is right for this host.

  nvlink.down:
    message: "{active} NVLinks are up, not {expected} ({source}). Down: {links}"
    causes: *link_causes
    action: *link_action
    kind: [links]
    worse: {active: lower}
  nvlink.none:
    message: no NVLink is active
    causes: Normal for a PCIe card without a bridge. On an SXM board, a badly seated or faulty module.
    action: *link_action
  nvlink.unused:
    message: "NVLinks {links} are inactive, and no peer has more links up"
    causes: By design on bridged cards, A800 and H800. Otherwise an NVSwitch is down.
    action: Give a profile with `links`, which says what is right for this host.
  nvlink.slow:
    message: "NVLinks {links} run at {speed:g} GB/s, not {expected:g} GB/s"
    causes: *link_causes
    action: *link_action
    kind: [links]
    worse: {speed: lower}
  nvlink.dropped:
    message: "NVLinks went down during the run: {links}"
    causes: *link_causes
    action: *link_action
    kind: [links]
  nvlink.retrained:
    message: "NVLinks failed and had to be recovered during the run: {said}"
    causes: *link_causes
    action: *link_action
    worse: {count: higher}
  nvlink.new_errors:
    message: "NVLink errors during the run: {said}"
    causes: A poor signal on that link.
    action: Run the p2p and collective stages again. If that link keeps counting, tell the vendor.
  nvlink.old_errors:
    message: "NVLink errors were counted earlier: {said}"
    causes: A poor signal on that link, or its training at boot.
    action: See whether they grow under load, which `postflight.nvlink` does in a run.
