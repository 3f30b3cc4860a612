---
run_cann: "{{ run_cann_home or run_ascend_home }}"

# CANN moved in 8.5: where both are installed the newer comes last, and wins.
run_vendor_scripts:
  - "{{ run_cann }}/ascend-toolkit/set_env.sh"
  - "{{ run_cann }}/cann/set_env.sh"
  - "{{ run_cann }}/toolbox/set_env.sh"

run_vendor_tool_folders:
  - "{{ run_ascend_home }}/driver/tools"
  - "{{ run_cann }}/toolbox/latest/Ascend-DMI/bin"
  - "{{ run_cann }}/cann/tools/hccl_test/bin"
  - "{{ run_cann }}/ascend-toolkit/latest/tools/hccl_test/bin"

run_ascend_libraries: "{{ run_ascend_home }}/driver/lib64"
run_vendor_env:
  LD_LIBRARY_PATH: "{{ run_ascend_libraries }}:{{ run_ascend_libraries }}/common:{{ run_ascend_libraries }}/driver"

# accept-npus gives each call 30 s.
run_ascend_deadline: "{{ 30 * (accept_accelerator.count + 1) }}"

run_vendor_serving_scripts: "{{ run_vendor_scripts + [run_cann ~ '/nnal/atb/set_env.sh'] }}"
run_torch_device: npu

run_vendor_container:
  devices: ["/dev/davinci[0-9]*", /dev/davinci_manager, /dev/devmm_svm, /dev/hisi_hdc]
  driver_mounts:
    - /usr/local/dcmi
    - /usr/local/bin/npu-smi
    - /usr/local/Ascend/driver/lib64
    - /usr/local/Ascend/driver/version.info
    - /usr/local/Ascend/driver/tools/hccn_tool
    - /etc/ascend_install.info
    - /etc/hccn.conf
  env: [HCCL_*]

# The 310P of a 300I Duo, which lacks some of the tests and has other names for others.
run_npu_for_inference: "{{ '19e5:d500' in accept_accelerator.pci_ids }}"

run_vendor_sampler:
  name: npus
  argv: [npu-smi, info]
  gauge:
    name: temperature
    # A chip's first line: health, power, temperature.
    pattern: '\| *(?:OK|Warning|Alarm|Critical|UNKNOWN) *\| *\S+ +(\d+) '
    stop_above: "{{ burn_stop_celsius }}"

run_vendor_lookout:
  argv: [npu-smi, info]
  # A row of the table of processes: card, chip if there is such a column, and pid.
  pattern: '^\| *\d+(?: +\d+)? *\| *(\d+) *\|'
  devices: /dev/(davinci|devmm_svm)
  services: [npu-exporter]

# Every size is run, because wrong data may show at one only. A rank holds its message three times in host memory.
run_hccl_sweep:
  - --minbytes=8K
  - --maxbytes=1G
  - --stepfactor=2
  - --datatype=fp32
  - --op=sum
  - --warmup_iters=5
  - --check=1
  - --npus={{ accept_accelerator.count }}
