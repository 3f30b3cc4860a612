# For a vendor whose folder does not word these itself, as NVIDIA's does under `gpu` and Ascend's under `npu`.
metrics:
  device_count: {title: Accelerators, unit: cards}
  device_temperature: {title: Accelerator temperature, unit: °C}
  device_ecc_corrected: {title: Corrected ECC errors in its life, unit: errors}
  device_ecc_uncorrectable: {title: Uncorrectable ECC errors in its life, unit: errors}
  device_new_ecc_corrected: {title: Corrected ECC errors during the run, unit: errors}
  device_new_ecc_uncorrectable: {title: Uncorrectable ECC errors during the run, unit: errors}

findings:
  device.no_answer:
    message: "the accelerators could not be listed, so none is known to be free for load: {said}"
    action: Make the vendor's tool work on the host, then start a new run.
    blocks_load: true
  device.busy:
    message: "in use by {processes}"
    action: Drain the host or wait for that work to end, then start a new run.
    blocks_load: true
  device.held:
    message: "{mib} MiB of its memory are in use, by no process that can be seen"
    action: Find the process on the host itself, or reboot. Then start a new run.
    blocks_load: true
  device.missing:
    message: "missing accelerator: only {found} of {expected} are present"
    action: Compare the addresses with a whole host's. Cut the power and reseat that card, or have it replaced.
    blocks_load: true
    worse: {found: lower}
    on_board: lost
  device.unattached:
    message: "is on the PCI bus, but the driver has only {found} of {expected} accelerators, and not this one"
    action: See `lspci -k` and the kernel log. If it fails to start after a power cycle, have it replaced.
    blocks_load: true
  device.surplus:
    message: "the host has {found} accelerators, not {expected}"
    action: Compare the host with the order, and correct the profile if that is what is wrong.
  device.unreported:
    message: "the vendor's tool gives no value for {what}"
    action: Read the step's raw output, and run its command on the host as root.
  device.ecc_errors:
    message: "uncorrectable ECC errors since the driver was loaded: {count}"
    action: Send the report to the vendor.
    lasting: true
    worse: {count: higher}
  device.new_ecc_errors:
    message: "uncorrectable ECC errors during the run: {count}"
    action: Send the report to the vendor.
    lasting: true
    worse: {count: higher}
  device.ecc_history:
    message: "uncorrectable ECC errors earlier in its life: {count}"
    action: Run the full burn. If it was sold as new, ask the vendor for its history.
  device.many_corrected:
    message: "corrected ECC errors in its life: {count}"
    action: Run the burn. If the count grows, have it replaced.
  device.new_corrected:
    message: "corrected ECC errors during the run: {count}"
    action: Run the burn again. If the count keeps growing, send both reports to the vendor.
