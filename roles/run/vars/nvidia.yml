---
run_vendor_env:
  # Otherwise CUDA numbers the GPUs differently from nvidia-smi.
  CUDA_DEVICE_ORDER: PCI_BUS_ID

run_vendor_tool_folders:
  - /usr/local/cuda/bin
  - /usr/local/cuda*/extras/demo_suite
  - /usr/local/cuda*/samples/bin/*/linux/release
  - /opt/cuda-samples/bin/*/linux/release
  - /opt/cuda-samples/build/Samples/*/*
  - /usr/local/cuda-samples/bin/*/linux/release
  - /opt/nvbandwidth
  - /opt/nvbandwidth/build
  - /opt/nccl-tests/build
  - /usr/local/nccl-tests/build
  - /opt/gpu-burn
  - /usr/local/gpu-burn
  - /usr/local/dcgm/bin

# For a library. Searched after `accept_tool_path`, LD_LIBRARY_PATH and the loader's cache, and
# before the wheels of the Python on PATH.
run_vendor_library_folders:
  - /usr/local/cuda/lib64
  - /usr/local/cuda-*/lib64
  - /opt/cuda/lib64
  - /usr/local/nccl*/lib
  # Where `accept provision` puts NVIDIA's wheels.
  - /opt/accept/*/lib

run_vendor_container:
  devices: "{{ ['nvidia.com/gpu=all'] if run_container_engine == 'podman' else [] }}"
  env: [NCCL_*]
  # RDMA pins memory. Podman without root may not raise the limit, and takes the user's own.
  options: "{{ ['--gpus=all', '--ulimit=memlock=-1'] if run_container_engine == 'docker' else [] }}"

run_torch_device: cuda

run_vendor_sampler:
  name: gpus
  argv:
    - nvidia-smi
    - --query-gpu={{ run_gpu_fields | join(',') }}
    - --format=csv,noheader,nounits
  gauge:
    name: temperature
    pattern: '^\d+, [^,]+, (\d+),'
    stop_above: "{{ burn_stop_celsius }}"

run_vendor_lookout:
  argv: [nvidia-smi, --query-compute-apps=pid, "--format=csv,noheader"]
  pattern: '^(\d+)$'
  devices: /dev/nvidia
  services:
    # DCGM's engine starts the processes of our diagnostic. The exporter has an engine built in.
    - nv-hostengine
    - dcgm-exporter
    - nvidia-persistenced
    - nv-fabricmanager
    - nvidia-imex
    # Its clients are listed too, each under its own pid.
    - nvidia-cuda-mps-server

# In the order that the parser of GPU telemetry reads.
run_gpu_fields:
  - index
  - pci.bus_id
  - temperature.gpu
  - temperature.memory
  - power.draw
  - clocks.sm
  - utilization.gpu
  - memory.used
  # New drivers call it clocks_event_reasons, and keep this name as an alias.
  - clocks_throttle_reasons.active
  - pcie.link.gen.current
  - pcie.link.gen.max
  - pcie.link.width.current

# What `accept-probe` runs. It travels with each step that calls it.
run_probe_files: {probe: vendors/nvidia/probe}
run_probe_seed: --seed={{ integrity_seed or accept_seed }}
run_probe_options: ["{{ run_probe_seed }}", "{{ integrity_skip_units | prefixed('--skip=') }}"]
run_probe_cublas: "{{ accept_facts.tools | paths_of('libcublas') | prefixed('--cublas=') }}"
run_probe_nccl: --nccl={{ accept_facts.tools | paths_of('libnccl.so.2') | first | default('libnccl.so.2') }}

run_integrity_options: ["{{ run_probe_options }}", "--rounds={{ integrity_rounds }}", "--sweeps={{ integrity_sweeps }}"]
run_integrity_seconds: "{{ accept_accelerator.count | integrity_seconds(integrity_rounds, integrity_sweeps) }}"
