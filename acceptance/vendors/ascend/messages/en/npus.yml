metrics:
  npu_count: {title: NPU chips, unit: chips}
  npu_memory_total:
    title: NPU memory
    unit: MiB
    causes: Another variant of the model.
    action: Compare the part number with the order.
  npu_idle_temperature: {title: NPU temperature at rest, unit: °C}
  npu_idle_power: {title: NPU card's power at rest, unit: W}
  npu_ecc_corrected: {title: Corrected ECC errors in the NPU's life, unit: errors}
  npu_ecc_uncorrectable: {title: Uncorrectable ECC errors in the NPU's life, unit: errors}
  npu_isolated_pages: {title: Isolated memory pages, unit: pages}
  npu_new_ecc_corrected: {title: New corrected ECC errors, unit: errors}
  npu_new_ecc_uncorrectable: {title: New uncorrectable ECC errors, unit: errors}
  npu_new_pcie_errors: {title: New PCIe errors that the NPU counted, unit: errors}
  hccs_links_active: {title: Active HCCS links, unit: links}
  hccs_peers: {title: Chips reached over HCCS, unit: chips}
  hccs_speed:
    title: Speed of the slowest HCCS link
    unit: Gb/s
    causes: &bad_hccs A badly seated NPU module at either end, or a fault of the baseboard.
    action: &fix_hccs >-
      Cut the host's power and run again. If it stays, have the vendor reseat the modules at both
      ends, and then replace them or the baseboard.
  hccs_errors: {title: HCCS errors so far, unit: errors}
  hccs_new_errors: {title: New HCCS errors, unit: errors}

findings:
  npu.no_answer:
    message: "the NPUs could not be listed, so none is known to be free for load: {said}"
    causes: The driver is not installed or not loaded, or a container holds the devices.
    action: Make `npu-smi info` and `npu-smi info -m` work on the host, then start a new run.
    blocks_load: true
  npu.busy:
    message: "in use by {processes}"
    action: Drain the host or wait for that work to end, then start a new run.
    blocks_load: true
  npu.held:
    message: "{mib} MiB of its memory are in use, by no process that can be seen"
    causes: A process in a container, or one that died inside the driver.
    action: Find it with `fuser -v /dev/davinci*` on the host itself, or reboot. Then start a new run.
    blocks_load: true
  npu.no_cann:
    message: CANN's toolkit is not where accept looks, so its version is not known
    action: Install it, or name its folder with `--set run.cann_home=FOLDER`.
  npu.unreported:
    message: "no usable answer in the step {step}: {said}"
    causes: A chip that has stopped answering, a user without the right, or another model than the profile's.
    action: Read the step's raw output, and run its command on the host as root.

  npu.missing:
    message: "missing NPU: only {found} of {expected} chips are present"
    causes: &lost_causes A failed power feed, overheating, a badly seated module or card, or a dead NPU.
    action: >-
      Find the gap by comparing with a whole host. Cut the power and have that NPU reseated. If it
      stays away, have it replaced.
    blocks_load: true
    worse: {found: lower}
    on_board: lost
  npu.unattached:
    message: "is on the PCI bus, but the driver has only {found} of {expected} chips, and not this one"
    causes: It failed to start, or is bound to vfio-pci.
    action: See `lspci -k` and the kernel log. If it fails to start after a power cycle, have it replaced.
    blocks_load: true
  npu.surplus:
    message: "the host has {found} NPU chips, not {expected}"
    action: &see_order Compare the host with the order, and correct the profile if that is what is wrong.
  npu.vanished:
    message: was there in preflight, and is gone after the run
    causes: *lost_causes
    action: &lost_action >-
      Save the device logs with `msnpureport -f`, then cut the host's power. If it happens again,
      send them to the vendor and have the NPU replaced.
    blocks_load: true
    lasting: true
  npu.dead:
    message: "its health is {said}"
    causes: *lost_causes
    action: *lost_action
    blocks_load: true
    lasting: true
    kind: [said]
  npu.unhealthy:
    message: "its health is {said}"
    action: >-
      Look the codes of `npu-smi info -t health -i CARD -c CHIP` up in Huawei's list of health
      faults, and send them to the vendor with the device logs of `msnpureport -f`.
    kind: [said]
  kernel.npu_heartbeat:
    message: "the driver lost an NPU's heartbeat (lines: {count}): {said}"
    causes: The NPU's own system crashed, or its PCIe link failed.
    action: *lost_action
    lasting: true
    worse: {count: higher}

  npu.model:
    message: "is {found}, not {expected}"
    action: *see_order
    kind: [found]
  npu.firmware:
    message: "has firmware {found}, while its peers have {usual}"
    causes: A replaced NPU, or an update that stopped half-way.
    action: &match_versions Install the driver and the firmware of one HDK release, reboot, and run again.
  npu.incompatible:
    message: "its firmware {firmware} does not suit the driver {driver}"
    action: *match_versions
  npu.compatibility_unknown:
    message: "npu-smi cannot tell whether its firmware {firmware} suits the driver {driver}"
    action: *match_versions
  npu.ecc_errors:
    message: "uncorrectable ECC errors since it was started: {count}"
    causes: &bad_memory Faulty NPU memory.
    action: &retest_memory >-
      Send the device logs of `msnpureport -f` to the vendor. Reboot, so that the bad pages are
      isolated, and run the burn again. If errors return, have the NPU replaced.
    lasting: true
    worse: {count: higher}
  npu.ecc_history:
    message: "uncorrectable ECC errors earlier in its life: {count}"
    action: Run the full burn. On an NPU that was sold as new, ask the vendor for its history.
  npu.isolated_pages:
    message: "{count} memory pages are isolated after uncorrectable errors"
    causes: *bad_memory
    action: From {limit} pages on, have the NPU replaced. Below that, run the full burn.
    lasting: true
    worse: {count: higher}
  npu.new_ecc_errors:
    message: "during the run it had {count} uncorrectable ECC errors, and isolated {pages} pages"
    causes: *bad_memory
    action: *retest_memory
    lasting: true
    worse: {count: higher, pages: higher}
  npu.many_corrected:
    message: "corrected ECC errors in its life: {count}"
    causes: A weak cell in the NPU's memory.
    action: Run the burn. If the count grows, have the NPU replaced.
  npu.new_corrected:
    message: "corrected ECC errors during the run: {count}"
    causes: A weak cell in the NPU's memory.
    action: Run the burn again, and tell the vendor if the count keeps growing.
  npu.pcie_errors:
    message: "PCIe errors {when}: {count}"
    causes: A badly seated module, card or riser.
    action: Run the load again. If the count keeps growing, have the NPU reseated.

  hccs.unhealthy:
    message: "its HCCS health is {status}"
    causes: *bad_hccs
    action: *fix_hccs
    kind: [status]
  hccs.down:
    message: "only {found} of {expected} HCCS links are up (down: {down})"
    causes: *bad_hccs
    action: *fix_hccs
    kind: [down]
    worse: {found: lower}
  hccs.narrow:
    message: "HCCS link {link} runs on {lanes} of {expected} lanes"
    causes: *bad_hccs
    action: *fix_hccs
    kind: [link]
    worse: {lanes: lower}
  hccs.few_peers:
    message: "reaches {found} chips over HCCS, not {expected}"
    causes: Another model than the profile's, or a faulty link.
    action: Compare the host with the order, and see `devices.hccs` for its links.
    worse: {found: lower}
  hccs.degraded:
    message: "HCCS link {link} lost lanes or speed during the run: from {before} to {after} Gb/s"
    causes: *bad_hccs
    action: *fix_hccs
    kind: [link]
    worse: {after: lower}
  hccs.new_errors:
    message: "errors or retries on HCCS link {link} during the run: {count}"
    causes: *bad_hccs
    action: *fix_hccs
    kind: [link]
    worse: {count: higher}
  hccs.old_errors:
    message: "HCCS errors so far: {count}"
    action: Read the counters again after a load. Only their growth shows a fault.
