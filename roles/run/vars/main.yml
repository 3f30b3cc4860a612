---
# Searched after `accept_tool_path` and PATH. A login over SSH or through sudo has a short PATH.
run_tool_folders:
  - /usr/local/sbin
  - /usr/local/bin
  - /usr/sbin
  - /usr/bin
  - /sbin
  - /bin
  # Where `accept provision` puts the site's archives and builds.
  - /opt/accept/*
  - /opt/accept/*/bin
  - /opt/accept/*/build
  - /opt/accept/*/ompi/bin
  - /usr/local/*mpi*/bin
  - /usr/mpi/gcc/openmpi-*/bin
  - /opt/hpcx/ompi/bin
  - /usr/lib64/openmpi/bin
  - /usr/lib64/mpich/bin

# What every container is given. A step says only `container: {image: "{{ STAGE_image }}"}`.
run_container:
  image: "{{ run_container_image }}"
  engine: "{{ run_container_engine }}"
  devices: [/dev/infiniband/*, "{{ run_container_devices }}"]
  mounts: "{{ run_container_mounts }}"
  shm: "{{ run_container_shm }}"
  host_network: true
  env: [GLOO_*, "{{ run_container_env }}"]
  options: "{{ run_container_options }}"

run_has_host_ports: "{{ accept_expected.rdma is not none and not accept_expected.rdma.built_in }}"

run_memory_counters:
  - /proc/vmstat
  - /sys/devices/system/edac/mc/mc*/[cu]e_count
  - /sys/devices/system/edac/mc/mc*/dimm*/dimm_[cu]e_count
  - /sys/devices/system/edac/mc/mc*/dimm*/dimm_label

run_bmc_on: "{{ accept_expected.bmc is not none and accept_bmc.enabled }}"
run_bmc_by_redfish: "{{ accept_bmc.protocol == 'redfish' }}"

# The password reaches a tool in its environment alone, under the name that ipmitool -E tries first.
run_bmc_logs_in: "{{ accept_bmc.protocol == 'lanplus' or (run_bmc_by_redfish and accept_bmc.user is truthy) }}"
run_bmc_secret: "{{ {'IPMITOOL_PASSWORD': 'accept_bmc_password'} if run_bmc_logs_in else {} }}"

run_ipmitool: [ipmitool, "{{ run_ipmitool_lanplus if accept_bmc.protocol == 'lanplus' else [] }}"]
run_ipmitool_lanplus:
  - [-I, lanplus, -H, "{{ accept_bmc.address }}", -E]
  - "{{ accept_bmc.user | option('-U') }}"
  - "{{ accept_bmc.port | option('-p') }}"
  - "{{ accept_bmc.cipher | option('-C') }}"

run_redfish:
  - [accept-redfish, "--address={{ accept_bmc.address }}"]
  - "{{ accept_bmc.user | option('--user=') }}"
  - "{{ accept_bmc.port | option('--port=') }}"
  - "{{ accept_bmc.ca_file | option('--ca-file=') }}"
  - "{{ [] if accept_bmc.verify_tls else ['--insecure'] }}"

run_bmc_sampler:
  name: bmc
  when: "{{ run_bmc_on }}"
  argv: "{{ [run_redfish, 'chassis'] if run_bmc_by_redfish else [run_ipmitool, 'sdr', 'elist'] }}"
  secret_env: "{{ run_bmc_secret }}"
  # A sample has hundreds of sensors, so a long burn has no more of them than one of 8 h.
  every: "{{ [[bmc_sample_seconds, burn_seconds / 480] | max, burn_seconds / 8] | min }}"

# Read only to tell a hot room from a hot device.
run_room_sampler: "{{ run_bmc_sampler | combine({'optional': true, 'every': bmc_sample_seconds}) }}"

# A site's own commands may hand their work to a daemon, and it would then look like somebody else's job.
run_unwatched_stages: "{{ ['smoke'] + ([] if model_own and model_command[:1] == ['vllm'] else ['model']) }}"

# A vendor's vars/VENDOR.yml replaces those below, which suit a host with no accelerator.

# The environment of every step.
run_vendor_env: {}
# Where its tools and its libraries usually are.
run_vendor_tool_folders: []
run_vendor_library_folders: []
# Added to `run_container`.
run_vendor_container: {}
# Shell scripts that set up the environment of its tools, and of a model server.
run_vendor_scripts: []
run_vendor_serving_scripts: []
# Reads the devices under load.
run_vendor_sampler: []
# Notices somebody's job: `argv` lists the processes on the devices, `pattern` finds each pid in that, `devices` matches
# the files that such a process has open, and `services` names those that are no job.
run_vendor_lookout: {}
run_torch_device: cpu
