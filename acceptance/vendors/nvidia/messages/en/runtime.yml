metrics:
  cuda_devices: {title: GPUs that CUDA sees, unit: GPUs}
  cuda_multiprocessors:
    title: Multiprocessor count
    unit: SMs
    causes: Another variant of the GPU than was ordered, or a virtual GPU.
    action: Compare the part number in `nvidia-smi -q` with the order.
  cuda_memory:
    title: GPU memory that CUDA sees
    unit: MiB
    causes: Another variant of the GPU than was ordered, or a virtual GPU.
    action: Compare the part number in `nvidia-smi -q` with the order.

findings:
  runtime.too_few:
    message: "CUDA sees {count} GPUs, and the profile has {expected}"
    causes: A GPU has fallen off the bus, has no power, or was not fitted.
    action: >-
      Compare `lspci -d 10de:` with a good host's to find the slot. Power the host off and on, and
      have that GPU reseated or replaced if it stays away.
    blocks_load: true
    on_board: lost
  runtime.too_many:
    message: "CUDA sees {count} GPUs, and the profile has only {expected}"
    causes: The host has another profile than it should, or a display card besides.
    action: Compare the host with the order, and correct the profile if that is what is wrong.
  runtime.hidden:
    message: "CUDA sees {count} GPUs, although the driver lists {expected}"
    causes: MIG mode, a cgroup that hides devices, or a GPU that failed since the run began.
    action: Read `nvidia-smi` and the kernel log, fix the cause, and run the stage again.
  runtime.mig:
    message: CUDA sees a MIG instance, and not the whole GPUs
    action: Switch MIG off with `nvidia-smi -mig 0`, then run the stage again.
  runtime.model:
    message: "is a {found}, and the profile expects {expected}"
    action: Compare the part number in `nvidia-smi -q` with the order.
    kind: [found]
  runtime.capability:
    message: "has compute capability {found}, and the profile expects {expected}"
    action: Compare the part number in `nvidia-smi -q` with the order.
    kind: [found]
  runtime.ecc_off:
    message: ECC is off, so memory errors go unseen
    action: Switch it on with `nvidia-smi -e 1`, reboot, and run again.
  runtime.ecc_on:
    message: ECC is on, and the profile expects it off
    action: Switch it off with `nvidia-smi -e 0` and reboot, or correct the profile.
  runtime.mixed:
    message: "the GPUs are not all alike: {kinds}"
    action: Compare them with the order.
