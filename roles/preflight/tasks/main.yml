---
- name: Look at the host, its load and its folders
  when: not accept_watch
  accept_step: {name: host, argv: [accept-host, "{{ disk_paths }}"], seconds: 1}

- name: Find the tools that the run needs
  when: not accept_watch
  accept_step: {name: tools, argv: [accept-which, "{{ accept_tools }}"]}

- name: Read what it is made of
  accept_step: {name: identity, argv: [accept-read, "{{ preflight_identity_files }}"]}

- name: Read the serials and firmware of disks and RDMA cards
  accept_step:
    name: parts
    argv:
      - accept-read
      - /sys/class/nvme/*/model
      - /sys/class/nvme/*/serial
      - /sys/class/nvme/*/firmware_rev
      - /sys/class/nvme/*/transport
      - /sys/block/sd*/removable
      - /sys/block/sd*/device/model
      - /sys/block/sd*/device/rev
      - /sys/block/sd*/device/vpd_pg80
      # These give away a disk on USB, iSCSI or Fibre Channel, which is no part of the host.
      - /sys/block/sd*/device/../../../bInterfaceClass
      - /sys/block/sd*/device/../../iscsi_session/*/state
      - /sys/block/sd*/device/../fc_transport/*/port_name
      - /sys/class/infiniband/*/hca_type
      - /sys/class/infiniband/*/board_id
      - /sys/class/infiniband/*/node_guid
      - /sys/class/infiniband/*/fw_ver
      - /sys/class/infiniband/*/device/uevent
      - /sys/class/infiniband/*/device/physfn/vendor
      - /sys/class/infiniband/*/ports/*/state

- name: List the DIMMs
  accept_step:
    name: dmidecode
    # 127 is the end-of-table mark, without which a cut list would look like missing DIMMs.
    argv: [dmidecode, --type, "17,127"]
    optional: true

- name: Read the kernel's tuning
  when: not accept_watch
  accept_step:
    name: tuning
    argv:
      - accept-read
      - /proc/self/limits
      - /proc/sys/kernel/numa_balancing
      - /proc/sys/net/core/[rw]mem_max
      - /proc/sys/net/ipv4/tcp_[rw]mem
      - /proc/sys/net/ipv4/tcp_congestion_control
      - /proc/sys/net/ipv4/conf/all/arp_announce
      - /proc/sys/net/ipv4/conf/all/arp_ignore
      - /proc/sys/net/ipv4/conf/all/rp_filter
      - /sys/class/net/*/mtu
      - /sys/class/net/*/device/uevent
      - /sys/class/net/*/device/physfn/vendor
      - /sys/module/mlx5_core/version

- name: List the disks that have SMART
  when: "'disk' in accept_stages"
  accept_step:
    name: disks
    argv: [smartctl, --scan, --json]
    optional: "{{ 'smart' in accept_expected.may_lack }}"

- name: Find the NVMe drives that nothing uses
  when: "'disk' in accept_stages and disk_raw_seconds > 0"
  accept_step: {name: nvme, argv: [accept-nvme]}

- name: Take the first snapshot
  ansible.builtin.import_role: {name: run, tasks_from: snapshot}

- name: Look for accelerators that are on the bus but unknown to the driver
  when: accept_vendor is truthy
  accept_step:
    name: "{{ accept_kind }}-bus"
    argv: [accept-read, /sys/bus/pci/devices/*/class, /sys/bus/pci/devices/*/vendor]

- name: Add the steps for this host's accelerators
  ansible.builtin.include_tasks: "{{ accept_vendor | tasks_for('preflight') }}"
