# Simulated faults and healthy oddities, by run and host. `make docs` lists those of this folder's YAML files.
#
# A run has `stages`, and may have `set`, `files` for its folder, and `ci: true` for `make test`.
# It or a host may give `hardware`, `installed` and `profile`. A host may have its own `set`, a `switch`, and the faults
# of the host that it `shares` a part with. It may be `involved` in a fault of the rack. Each other key is a case, with these lines:
#   KIND KEY=VALUE...                  a fault for the stand-ins
#   STATUS CHECK CODE[:METRIC] PART    a finding that must come, with PART in its subject. CHECK `rack` is no host's
#   MAY CODE PART                      a FAIL that may follow from it
#   SHOWS STAGE/STEP PATTERN           what the output must hold, where every healthy stand-in has the oddity
# A host may have no other FAIL. One with neither FAIL nor ERROR among its cases must pass.

preflight:
  stages: preflight
  hosts:
    crowded:
      Somebody's job runs on the CPUs: [cpus_busy, ERROR preflight.host preflight.busy]
      The work folder is nearly full: [workdir_full, ERROR preflight.host preflight.no_room /var/tmp]
      The login is not root: [not_root, ERROR preflight.host preflight.not_root]
    logged:
      A GPU fell off the bus before the run: [xid gpu=1 code=79 after=boot, FAIL preflight.kernel xid.lost GPU 1]
      An NVSwitch logged a fatal link fault: [sxid after=boot, FAIL preflight.kernel sxid.fatal 0000:05:00]
      A CPU logged an uncorrected machine check:
        - 'kernel_line after=boot text="mce: [Hardware Error]: CPU 7: Machine Check: 0 Bank 4: b200000000070f0f"'
        - FAIL preflight.kernel kernel.machine_check
    npu-driverless:
      hardware: atlas-800t-a2
      npu-smi cannot reach the driver: [npu_driver_down, ERROR preflight.npus npu.no_answer]

auto:
  stages: devices,pcie
  ci: true
  profile: auto
  files:
    profiles/minimal.yml: {accelerator: {vendor: nvidia, count: 8}}
  hosts:
    seven:
      hardware: hgx-h200
      A switch board has seven GPUs, and no profile says eight:
        - gpu_missing gpu=3
        - FAIL devices.count gpu.missing
        - MAY pcie.missing
    sick:
      profile: minimal
      An NVLink is down, and the profile gives only a count:
        - nvlink_down gpu=1
        - FAIL devices.nvlink nvlink.down GPU 1
        - MAY topology.short GPU 1
      ECC is off, and the profile gives only a count: [ecc_off gpu=2, FAIL devices.memory gpu.ecc_mode GPU 2]
      A GPU could not register, and the profile gives only a count:
        - fabric_unhealthy gpu=4
        - FAIL devices.fabric fabric.refused GPU 4
    guest:
      hardware: vm-h100
      A virtual machine has one GPU in a x8 slot, and no root:
        - not_root
        - pcie_narrow gpu=0 width=8
        - WARN preflight.host preflight.not_root
    tenant:
      A container has two of the host's eight GPUs: [container gpus=2, WARN preflight.coverage preflight.share]
    other:
      hardware: mi300x
      profile: cpu-only
      The host has accelerators that accept cannot test: [ERROR preflight.coverage preflight.unsupported AMD Instinct]

bmc:
  stages: bmc,burn
  set: [burn.seconds=6]
  ci: true
  profile: counted
  files:
    profiles/counted.yml: {extends: h100-sxm-8, bmc: {psus: 6, fans: 10}}
  hosts:
    healthy:
      The event log is empty, which ipmitool says on stderr: [sel_empty]
      An empty slot's sensor has no reading: [SHOWS bmc/sensors \| ns .*No Reading]
      A healthy sensor has FAIL in its name: [SHOWS bmc/sensors VR FAIL]
      The power cap holds the clocks down in the burn: [SHOWS burn/burn.gpus 0x0+4\b]
    unplugged:
      A power cord was once pulled and put back: [sel_old_blip, WARN bmc.sel sel.old_ended]
    broken:
      A CPU is above its critical threshold: [cpu_hot, FAIL bmc.sensors bmc.overheating CPU]
      A power supply has failed, and its sensor says ok: [psu_failed psu=2, FAIL bmc.sensors bmc.psu_failed PSU2]
      The event log is full, and drops new events: [sel_full, ERROR postflight.sel sel.blind]
    weak:
      A fan stops during the burn:
        - fan_failed fan=4 under_load=true
        - FAIL burn.chassis bmc.fan_failed FAN4
        - FAIL postflight.sel sel.new_fault FAN4
        - MAY bmc.fans_missing
        - MAY chassis.fan_lost FAN4
      The BMC logs a memory error under load: [sel_event, FAIL postflight.sel sel.new_error Memory]
    stuffy:
      The room gets too hot during the burn: [hot_inlet under_load=true, ERROR burn.chassis site.hot_inlet]
    mute:
      The BMC stops answering during the burn: [bmc_silent, ERROR burn.chassis chassis.blind]
      Somebody clears the event log during the run: [sel_cleared, ERROR postflight.sel sel.emptied]
    absent:
      There is no IPMI device: [bmc_absent, ERROR bmc.sensors tool.failed]
    short:
      A power supply's bay is empty: [psu_missing psu=3, FAIL bmc.sensors bmc.psus_missing]
      A fan is missing: [fan_missing fan=1, FAIL bmc.sensors bmc.fans_missing]
      The event log holds an old uncorrectable memory error: [sel_old_error, FAIL bmc.sel sel.old_error Memory]

gpus:
  stages: devices,burn
  set: [burn.seconds=3]
  hosts:
    sound:
      An X server holds a little of a GPU: [gpu_display gpu=0]
      Thermal limits are negative margins: [SHOWS preflight/gpus tlimit_threshold>-\d]
      A field holds a deprecation notice: [SHOWS preflight/gpus has been deprecated]
      The driver taints the kernel: [SHOWS preflight/kernel-log taints kernel]
    veteran:
      A memory row was replaced long ago: [ecc_history gpu=1, WARN devices.memory gpu.ecc_history GPU 1]
      Corrected ECC errors date from before the run: [ecc_correctable gpu=2 count=40]
      PCIe replays date from before the run: [pcie_replays gpu=3 count=174]
      NVLink errors date from before the run: [nvlink_errors gpu=4 count=3, WARN devices.nvlink nvlink.old_errors GPU 4]
      One GPU has another VBIOS: [gpu_vbios gpu=5, WARN devices.model gpu.vbios GPU 5]
      A program once caused a page fault: [xid gpu=0 code=31 after=boot, WARN preflight.kernel xid.program GPU 0]
      A Realtek adapter logs its "XID":
        - 'kernel_line after=boot text="r8169 0000:02:00.0 eth0: RTL8168h/8111h, 02:00:00:00:00:01, XID 541, IRQ 130"'
      A link is down at boot: ['kernel_line after=boot text="r8169 0000:02:00.0 eth0: Link is Down"']
      nvidia-peermem logs "ERROR":
        - kernel_line text="nvidia-peermem nv_mem_get_pages_callback:127 ERROR detected invalid context"
    short:
      A GPU is not on the bus: [gpu_missing gpu=4, FAIL devices.count gpu.missing GPU module 7]
    busy:
      Somebody's job holds a GPU: [gpu_busy gpu=1, ERROR preflight.gpus gpu.busy GPU 1]
      A GPU is on the bus, and the driver cannot start it: [gpu_unattached gpu=7, FAIL devices.count gpu.unattached 0000:db:00.0]
      The fabric manager is not running: [fabric_down, ERROR devices.fabric fabric.manager_down]
      Two NVLinks of a GPU are down:
        - nvlink_down gpu=3 links=2
        - FAIL devices.nvlink nvlink.down GPU 3
        - FAIL devices.topology topology.short GPU 3
      A GPU's firmware timed out before the run: [xid gpu=2 code=119 after=boot, FAIL preflight.kernel xid.reset GPU 2]
    worn:
      A memory row could not be replaced: [remap_failure gpu=0, FAIL devices.memory gpu.beyond_repair GPU 0]
      A row's repair waits for a reset:
        - remap_pending gpu=1
        - FAIL devices.memory gpu.repair_pending GPU 1
        - MAY gpu.needs_recovery GPU 1
      A GPU has uncorrectable ECC errors: [ecc_uncorrectable gpu=2, FAIL devices.memory gpu.ecc_errors GPU 2]
      ECC is switched off: [ecc_off gpu=3, FAIL devices.memory gpu.ecc_mode GPU 3]
      A GPU's power limit was lowered: [gpu_power_capped gpu=4, FAIL devices.state limit.below:gpu_power_limit GPU 4]
      MIG was left on: [mig_on gpu=5, ERROR devices.state gpu.mig GPU 5]
      A GPU cannot register with the fabric: [fabric_unhealthy gpu=6, FAIL devices.fabric fabric.refused GPU 6]
      A GPU is too hot at rest: [gpu_throttled gpu=7 idle=true, FAIL devices.state gpu.hot_at_rest GPU 7]
    driverless:
      The driver is not loaded: [driver_not_loaded, ERROR preflight.gpus gpu.no_answer]
      The kernel log may not be read: [dmesg_denied, ERROR preflight.kernel kernel.refused]
    decaying:
      A GPU has a double-bit error in the burn:
        - xid gpu=2 code=48
        - FAIL burn.kernel xid.memory GPU 2
        - FAIL postflight.gpus gpu.new_ecc_errors GPU 2
        - FAIL postflight.gpus gpu.new_bad_rows GPU 2
        - FAIL postflight.gpus gpu.repair_pending GPU 2
        - FAIL postflight.gpus gpu.needs_recovery GPU 2
      A known-good program has a page fault: [xid gpu=5 code=31, FAIL burn.kernel xid.program GPU 5]
      Corrected ECC errors grow in the burn: [ecc_correctable gpu=0 count=7 after=burn, WARN postflight.gpus gpu.new_corrected GPU 0]
      A PCIe link replays packets in the burn: [pcie_replays gpu=1 count=900 after=burn, WARN postflight.gpus gpu.pcie_replays GPU 1]
      An NVLink drops in the burn: [nvlink_down gpu=3 after=burn, FAIL postflight.nvlink nvlink.dropped GPU 3]
      An NVLink retrains in the burn: [nvlink_errors gpu=4 counter=Recovery after=burn, FAIL postflight.nvlink nvlink.retrained GPU 4]
      An NVLink counts CRC errors in the burn: [nvlink_errors gpu=5 count=12 after=burn, WARN postflight.nvlink nvlink.new_errors GPU 5]
      The fabric manager would not start after a reboot: [fabric_disabled, WARN devices.fabric fabric.not_at_boot]
    losing:
      A GPU stops answering in the burn, with no kernel log to say so:
        - gpu_lost gpu=1 after=burn
        - dmesg_denied
        - FAIL burn.telemetry burn.gpu_lost GPU 1
        - FAIL postflight.gpus gpu.lost GPU 1
        - MAY burn.stalled GPU 1

pcie:
  stages: pcie,bandwidth
  hosts:
    healthy:
      Idle GPUs rest at PCIe Gen1: [SHOWS pcie/lspci 2.5GT/s \(downgraded\)]
      An onboard card sits in a narrower slot: [SHOWS pcie/lspci x1 \(downgraded\)]
      Corrected PCIe errors date from before the run: [aer_history]
    narrow:
      A GPU's link trains at x8:
        - pcie_narrow gpu=3 width=8
        - FAIL pcie.links pcie.narrow GPU 3
        - MAY limit.below GPU 3
      The switch above a GPU has a slow uplink:
        - pcie_uplink_slow gpu=0
        - FAIL pcie.links pcie.slow above GPU 0
        - MAY limit.below GPU 0
      The switch above a GPU has a narrow uplink:
        - pcie_uplink_narrow gpu=5
        - FAIL pcie.links pcie.narrow above GPU 5
        - MAY limit.below GPU 5
      An NVMe disk's link is narrow: [nvme_narrow disk=1, FAIL pcie.links pcie.narrow NVMe]
      ACS sends peer traffic through the CPU: [acs_on, WARN pcie.acs pcie.acs]
      The IOMMU translates every transfer: [iommu_translating, WARN pcie.acs pcie.iommu]
      A link logs three corrected errors under load: [aer_errors gpu=0 count=3, WARN postflight.aer aer.corrected GPU 0]
      A link logs 500 corrected errors under load: [aer_errors gpu=1 count=500, FAIL postflight.aer aer.corrected GPU 1]
      A link logs a fatal error under load: [aer_errors gpu=3 count=1 severity=fatal, FAIL postflight.aer aer.uncorrected GPU 3]
    short:
      lspci lists seven GPUs of eight: [gpu_missing gpu=7, FAIL pcie.cards pcie.missing, MAY gpu.missing]
      A GPU's configuration space reads all ones: [pcie_dead gpu=3, FAIL pcie.links pcie.dead GPU 3]
    denied:
      lspci may not read the links: [pcie_denied, ERROR pcie.links pcie.denied]

links:
  stages: links
  ci: true
  files:
    profiles/roce.yml: {extends: h100-sxm-8-roce, rdma: {roce: {gid_index: 3, mtu: 4200, pfc: [3], ecn: [3]}}}
  hosts:
    good:
      A storage port and an uncabled one stand beside the rails: [spare_ports]
    bad:
      A rail has no link, and a storage port could pass for it:
        - rail_down rail=0
        - spare_ports
        - FAIL links.ports links.down mlx5_0
      A rail trains at half its rate: [rail_degraded rail=1, FAIL links.ports links.degraded mlx5_1]
      A rail trains on half its lanes: [rail_narrow rail=2, FAIL links.ports links.degraded mlx5_2]
      A cable has bit errors: [cable_errors rail=3, FAIL links.cables links.bit_errors mlx5_3]
      A lane receives too little light: [cable_dim rail=4, FAIL links.cables limit.below:cable_rx_power mlx5_4]
      A rail has no subnet manager: [no_subnet_manager rail=5, ERROR links.ports links.no_manager mlx5_5]
      An adapter is not on the bus:
        - hca_missing rail=7
        - FAIL links.ports links.gap beside GPU 7
        - FAIL links.ports links.too_few
      The verbs module is not loaded: [module_missing module=ib_uverbs, ERROR links.verbs links.no_module ib_uverbs]
      GPUDirect has no module: [module_missing module=nvidia_peermem, WARN links.gpudirect links.no_gpudirect]
    unmanaged:
      The subnet manager has gone, and the ports stay Active: [manager_gone, ERROR links.subnet links.no_master]
      mlxlink is not installed:
        - tool_missing tool=mlxlink
        - ERROR links.cables links.no_mlxlink
        - ERROR preflight.tools preflight.no_tool mlxlink
    driverless:
      The RDMA driver is not loaded: [module_missing module=mlx5_ib, ERROR links.ports links.no_module mlx5_ib]
    roce:
      hardware: hgx-h100-roce
      profile: roce
      A RoCE port has no address: [roce_no_address rail=0, ERROR links.roce links.no_address mlx5_0]
      A RoCE port has an MTU of 1500: [roce_small_mtu rail=1, FAIL links.roce limit.below:interface_mtu mlx5_1]
      PFC is off on a port: [pfc_off rail=2, FAIL links.roce links.pfc mlx5_2]
      ECN is off on a port: [ecn_off rail=3, FAIL links.roce links.ecn mlx5_3]

platform:
  stages: cpu,memory,disk
  profile: order
  files:
    profiles/order.yml:
      accelerator: null
      memory: {gib: 2048}
      disks: {count: 2}
      limits:
        cpu_bogo_rate: {min: 200000, source: the contract}
        memory_bandwidth: {min: 100, source: the contract}
        disk_sequential_read_bandwidth: {min: 3000, source: the contract}
        disk_sequential_write_bandwidth: {min: 3000, source: the contract}
        disk_random_read_iops: {min: 100000, source: the contract}
        disk_random_write_iops: {min: 100000, source: the contract}
  hosts:
    healthy:
      An NVMe disk has a thousand entries in its error log: ['SHOWS disk/smartctl-0 num_err_log_entries": \d{4}']
      'stress-ng prints "failed: 0"': ["SHOWS cpu/stress-ng failed: 0"]
    stray:
      One corrected error comes on one DIMM: [memory_corrected dimm=4 count=1, WARN memory.counters memory.corrected Chan#2]
      The kernel has retired faulty pages: [memory_retired pages=3, WARN memory.pages memory.retired]
      memtester does not finish its loop in its time: [memtester_slow]
    corrupt:
      A core computes wrong results: [cpu_miscomputes, FAIL cpu.stress cpu.wrong_result]
      Memory gives back wrong data:
        - memory_bit_errors
        - FAIL memory.stress memory.wrong_data
        - FAIL memory.memtester memory.wrong_data
      A DIMM has an uncorrected error:
        - memory_uncorrected dimm=17
        - FAIL memory.counters memory.uncorrected SrcID#1_MC#0_Chan#0_DIMM#1
        - FAIL postflight.memory memory.uncorrected SrcID#1_MC#0_Chan#0_DIMM#1
      A disk gives back wrong data: [disk_corrupts, FAIL disk.fio disk.wrong_data]
      A disk has lost its power-loss protection: [disk_failing disk=1, FAIL disk.smart disk.failing nvme1]
      A disk has media errors, and says that it passed: [disk_media_errors disk=0, FAIL disk.smart disk.media_errors nvme0]
    weak:
      A CPU's heat sink is loose:
        - cpu_hot socket=1
        - FAIL cpu.telemetry cpu.too_hot CPU socket 1
        - FAIL cpu.telemetry cpu.throttled CPU socket 1
      A NUMA node has half its memory channels: [memory_slow_node node=1, FAIL memory.bandwidth memory.slow_node NUMA node 1]
      One DIMM is half the size:
        - memory_small_dimm dimm=3
        - FAIL memory.dimms limit.below:memory_in_dimms
        - WARN memory.dimms memory.odd_dimm P1-DIMMB2
      A DIMM has 200 corrected errors:
        - memory_corrected dimm=2
        - FAIL memory.counters memory.corrected SrcID#0_MC#0_Chan#1_DIMM#0
        - FAIL postflight.memory memory.corrected SrcID#0_MC#0_Chan#1_DIMM#0
      A disk has a quarter of its speed: [disk_slow, FAIL disk.fio limit.below:disk_sequential_read_bandwidth]
      A disk is missing: [disk_missing disk=1, FAIL disk.smart disk.missing]
    cut:
      stress-ng is ended early, and reports success:
        - stress_ends_early
        - ERROR cpu.stress stress.ended_early
        - ERROR memory.stress stress.ended_early
        - ERROR memory.bandwidth stress.ended_early
      fio's jobs end early: [fio_ends_early, ERROR disk.fio disk.ended_early]
      memtester can lock only 8 MiB, and exits 0: [memtester_limited, ERROR memory.memtester memtester.shrunk]
      The CPUs show no temperature: [cpu_no_sensors, ERROR cpu.telemetry cpu.no_sensors]
      No driver counts memory errors:
        - memory_no_edac
        - ERROR preflight.counters memory.no_edac
        - ERROR memory.counters memory.no_edac
      A RAID volume hides its disks' health: [disk_no_smart disk=0, ERROR disk.smart disk.uncounted]
    replayed:
      set: {cpu: {seconds: 1h}, memory: {seconds: 1h}, disk: {seconds: 1h}}
      stress-ng reports an hour's run at once:
        - stress_replayed
        - ERROR cpu.stress stress.ended_early
        - ERROR memory.stress stress.ended_early
      fio reports an hour's run at once: [fio_replayed, ERROR disk.fio disk.ended_early]
    crowded:
      Other work takes half the CPU time, so the floor is missed: [cpu_shared, ERROR cpu.stress cpu.shared]
      stress-ng skips its memory workers, and reports success: [stress_skipped stressor=vm, ERROR memory.stress stress.trouble]
      The host swaps, and kills a process for memory:
        - memory_pressure
        - ERROR memory.counters memory.oom
        - WARN memory.counters memory.swapped
        - WARN postflight.memory memory.oom
      The file system fills up: [disk_fills_up, ERROR disk.fio disk.fio_trouble]
      A disk leaves the bus under load: [disk_drops disk=1, FAIL disk.smart disk.lost nvme1]
      memtester is not installed: [tool_missing tool=memtester, ERROR memory.memtester tool.missing]

cuda:
  stages: runtime,bandwidth,p2p,collective
  set: ["collective.tests=all_reduce,alltoall"]
  hosts:
    healthy:
      alltoall leaves its in-place results unchecked: [SHOWS collective/alltoall N/A]
    faulty:
      A GPU has too few multiprocessors: [gpu_cut_down gpu=3 sms=114, FAIL runtime.devices limit.below:cuda_multiprocessors GPU 3]
      Data is changed on its way between GPUs: [copy_corrupts, FAIL bandwidth.copies bandwidth.wrong_data]
      A GPU is slow with its peers: [peer_copy_slow gpu=5 share=0.7, FAIL p2p.pairs speed.uneven GPU 5, MAY peers.outlier GPU 5]
      A collective gives wrong data at one size: [nccl_wrong, FAIL collective.nccl nccl.wrong_data]
    slow:
      A GPU's own memory is slow: [local_copy_slow gpu=2 share=0.7, FAIL bandwidth.copies peers.outlier GPU 2]
      A GPU has no peer access: [peer_access_off gpu=6, FAIL runtime.devices peer.no_access GPU 6, MAY p2p.below_links GPU 6]
      Collectives reach half their speed: [nccl_slow, FAIL collective.nccl limit.below:all_reduce_busbw]
    fallback:
      A GPU copies slowly from the host, and only bandwidthTest is there:
        - host_copy_slow gpu=3
        - tool_missing tool=nvbandwidth
        - FAIL bandwidth.copies limit.below:h2d_bandwidth GPU 3
        - WARN bandwidth.copies bandwidth.fallback
      One NVLink of 18 is lost, which costs little speed:
        - nvlink_down gpu=5 links=1 after=bandwidth
        - FAIL p2p.pairs p2p.few_links GPU 5
        - FAIL postflight.nvlink nvlink.dropped GPU 5
      The fabric is not ready for a collective:
        - cuda_error tool=all_reduce_perf code=802
        - ERROR collective.nccl cuda.fabric_not_ready all_reduce
    hidden:
      CUDA does not see a GPU that the driver sees: [cuda_hidden gpu=3, ERROR runtime.devices runtime.hidden GPU 3]
      nvbandwidth is too old for one test: [nvbandwidth_old, WARN bandwidth.copies bandwidth.no_local_copy]

pcie-gpus:
  stages: runtime,bandwidth,p2p,collective
  ci: true
  hardware: l40s
  profile: site
  files:
    profiles/site.yml: {extends: l40s-8, accelerator: {peer_access: null}}
  hosts:
    direct:
      Pairs of PCIe GPUs are slower across the CPUs: [SHOWS p2p/topology SYS]
    staged:
      GPUs have no peer access, and none was promised: [peer_access_off]
    unnamed:
      profile: auto
      Collectives of PCIe GPUs reach 5% of their speed, and no profile gives a limit:
        - nccl_slow share=0.05
        - FAIL collective.nccl limit.below:all_reduce_busbw

soak:
  stages: diag,burn
  set: [burn.seconds=8, diag.level=3]
  hosts:
    healthy: {}
    unpersistent:
      Persistence mode is off, which DCGM calls a failure: [persistence_off, WARN diag.tests diag.persistence_off]
    faulty:
      DCGM finds faulty memory: [diag_fails gpu=1, FAIL diag.tests diag.wrong_data GPU 1]
      A GPU computes wrong values, and gpu-burn exits 0: [compute_errors gpu=0, FAIL burn.errors burn.wrong_results GPU 0]
      A GPU hangs, and gpu-burn calls it OK: [burn_stalls gpu=1, FAIL burn.errors burn.stalled GPU 1]
      A GPU's worker dies midway: [burn_dies gpu=2, FAIL burn.errors burn.died GPU 2]
      A GPU burns slowly: [burn_slow gpu=3, FAIL burn.speed peers.outlier GPU 3]
      A GPU loses speed late in the burn: [burn_fades gpu=4, FAIL burn.speed burn.unsteady GPU 4]
      A GPU's link is narrow under load: [pcie_narrow gpu=4, FAIL burn.pcie pcie.narrow GPU 4]
      A GPU's link stays at Gen3 under load: [pcie_slow gpu=5, FAIL burn.pcie pcie.slow GPU 5]
    braked:
      A power brake slows a GPU:
        - gpu_throttled gpu=1 reason=hw_power_brake_slowdown
        - FAIL burn.telemetry burn.power_brake GPU 1
        - MAY peers.outlier GPU 1
        - MAY burn.slow GPU 1
      DCGM does not see a GPU: [diag_omits gpu=7, ERROR diag.tests diag.skipped]
    hot:
      A GPU overheats, and the host ends the burn:
        - gpu_hot gpu=2 celsius=120
        - FAIL burn.telemetry burn.too_hot GPU 2
        - ERROR burn.errors tool.guarded
        - MAY burn.throttled GPU 2
        - MAY burn.slow GPU 2
        - MAY burn.unsteady GPU 2
      DCGM skips a test on one GPU, and exits 0: [diag_skips test=pcie gpu=3, ERROR diag.tests diag.skipped]
    hot-early:
      set: {run: {sample_seconds: 1}}
      A GPU overheats, and the host ends DCGM:
        - diag_overheats gpu=4
        - FAIL diag.heat burn.too_hot GPU 4
        - ERROR diag.tests tool.guarded
    hot-room:
      GPUs run hot in a hot room:
        - hot_inlet celsius=45
        - diag_too_hot gpu=0
        - ERROR burn.telemetry burn.hot_room
        - ERROR diag.tests diag.hot_room GPU 0
    broken:
      gpu-burn cannot load its kernel, and prints OK: [burn_no_kernel, ERROR burn.errors burn.no_work]
      DCGM's host engine is down: [diag_no_engine, ERROR diag.tests diag.not_run]
    bare:
      DCGM is not installed: [tool_missing tool=dcgmi, ERROR preflight.tools preflight.no_tool dcgmi, ERROR diag.tests tool.missing]
      gpu-burn reaches 100% in a quarter of the time: [burn_ends_early, ERROR burn.errors burn.short]

integrity:
  stages: runtime,integrity,bandwidth,p2p,collective,burn
  set: [burn.seconds=4]
  ci: true
  installed: driver
  hosts:
    healthy:
      A host has the driver, and no CUDA tool: [SHOWS burn/burn "command":."burn"]
    silent:
      One SM gets one FP64 result wrong:
        - sm_miscomputes gpu=3 sm=17 unit=fp64
        - FAIL integrity.cold probe.wrong_result GPU 3
        - FAIL burn.errors probe.wrong_result GPU 3
      One SM errs only when it is hot: [sm_miscomputes gpu=4 sm=90 unit=tf32 hot=true, FAIL burn.integrity probe.wrong_result GPU 4]
      A bit of GPU memory is stuck, and ECC does not notice:
        - gpu_memory_corrupts gpu=2
        - FAIL integrity.cold probe.wrong_memory GPU 2
        - FAIL burn.errors probe.wrong_memory GPU 2
      All SMs of a GPU err alike: [gpu_miscomputes gpu=5 unit=special, FAIL integrity.cold vote.outvoted GPU 5]
      What a GPU sends to its peers changes on the way:
        - copy_corrupts gpu=6
        - FAIL integrity.cold probe.wrong_peer_copy GPU 6
        - FAIL bandwidth.copies probe.wrong_peer_copy GPU 6
        - FAIL p2p.pairs probe.wrong_peer_copy GPU 6
      A collective through libnccl gives wrong data: [nccl_wrong, FAIL collective.nccl nccl.wrong_data]
      A GPU hangs in the built-in burn: [burn_stalls gpu=0, FAIL burn.errors burn.stalled GPU 0]
      A GPU dies in the built-in burn: [burn_dies gpu=1, FAIL burn.errors burn.died GPU 1]
      The built-in burn leaves a GPU below its power limit: [burn_light gpu=7, ERROR burn.telemetry probe.light_burn GPU 7]
    lone:
      hardware: vm-h100
      profile: auto
      A VM's only GPU errs on all its SMs, which other hosts show:
        - gpu_miscomputes unit=bf16
        - FAIL integrity.cold vote.outvoted GPU 0
        - FAIL burn.integrity vote.outvoted GPU 0

probe:
  stages: runtime,integrity,bandwidth,p2p,collective,burn
  set: [burn.seconds=8]
  installed: driver
  hosts:
    healthy: {}
    h200:
      hardware: hgx-h200
      profile: h200-sxm-8
    slow:
      The probe finds a GPU that copies slowly from the host:
        - host_copy_slow gpu=3
        - FAIL bandwidth.copies limit.below:h2d_bandwidth GPU 3
      The probe finds slow GPU memory:
        - local_copy_slow gpu=2 share=0.8
        - FAIL integrity.cold peers.outlier GPU 2
        - FAIL bandwidth.copies peers.outlier GPU 2
      Collectives through libnccl reach half their speed: [nccl_slow, FAIL collective.nccl limit.below:all_reduce_busbw]
      A GPU is slow in the built-in burn: [burn_slow gpu=5, FAIL burn.speed peers.outlier GPU 5]
      A GPU loses speed late in the built-in burn: [burn_fades gpu=4, FAIL burn.speed burn.unsteady GPU 4]
      A GPU is slow in FP64 alone: [fp64_slow gpu=6 percent=2, FAIL burn.speed limit.below:burn_fp64_share GPU 6]
      A GPU computes wrong values in the built-in burn: [compute_errors gpu=0, FAIL burn.errors probe.wrong_result GPU 0]
      The probe finds too few multiprocessors:
        - gpu_cut_down gpu=1 sms=114
        - FAIL runtime.devices limit.below:cuda_multiprocessors GPU 1
    uneven:
      The probe finds a GPU that is slow with its peers:
        - peer_copy_slow gpu=5 share=0.7
        - FAIL p2p.pairs speed.uneven GPU 5
        - MAY peers.outlier
        - MAY limit.below
    weak:
      All GPUs run the built-in burn at 30%: [burn_slow percent=30, FAIL burn.speed limit.below:burn_fp16_tensor_rate GPU 0, MAY limit.below]
    suspect:
      The same SM errs on every GPU, which points at software: [sm_miscomputes sm=17 unit=fp64, ERROR integrity.cold probe.alike]
      The test of a unit misses its known answer: [probe_broken unit=fp8, ERROR integrity.cold probe.self_test]
      A test causes a page fault on every GPU: [xid gpu=all code=31, ERROR burn.kernel xid.program GPU 0]
    old:
      The driver is too old for the probe: [driver_old, ERROR integrity.cold probe.old_driver]
    shared:
      An MPS server is running: [mps_on, ERROR integrity.cold probe.mps]
    split:
      A GPU is in the exclusive compute mode: [compute_exclusive gpu=1, ERROR integrity.cold probe.exclusive GPU 1]
      MIG hides a GPU from the probe: [mig_on gpu=5, ERROR integrity.cold probe.mig GPU 5]
    bare:
      There is neither nccl-tests nor libnccl:
        - tool_missing tool=libnccl.so.2
        - ERROR preflight.tools preflight.no_tool libnccl.so.2
        - ERROR collective.nccl probe.no_nccl
    contract:
      set: {burn: {require_vendor_tool: true}}
      The contract demands gpu-burn, which is not installed: [ERROR burn.errors tool.missing]

no-mpi:
  stages: cluster
  installed: driver
  hosts:
    good1: {}
    good2: {}
    good3: {installed: everything}
    slow:
      Without MPI, a rail carries 40% less than it should: [rail_slow rail=3, FAIL cluster.pairs fabric.host]
    wrong:
      Without MPI, collectives with other hosts give wrong data: [fabric_wrong, FAIL cluster.pairs fabric.host]
    tcp:
      Without MPI, NCCL falls back to sockets: [nccl_sockets, ERROR cluster.pairs fabric.host]

network:
  stages: network
  profile: cpu-only
  hosts:
    good1: {}
    good2: {}
    good3: {}
    good4: {}
    lossy:
      A host loses packets: [packet_loss, FAIL network.pairs fabric.host]
    slow:
      A host's Ethernet port is slow: [network_slow, FAIL network.pairs fabric.host]
    holed:
      A switch port drops large packets without a word: [mtu_black_hole, FAIL network.pairs fabric.host]

cluster:
  stages: cluster
  hosts:
    good1: {}
    good2: {}
    good3: {}
    slow:
      A rail carries 40% less than it should: [rail_slow rail=3, FAIL cluster.pairs fabric.host]
    wrong:
      Collectives with other hosts give wrong data: [fabric_wrong, FAIL cluster.pairs fabric.host]
    plain:
      nccl-tests is built without MPI: [without_mpi, ERROR cluster.ready mpi.not_linked all_reduce_perf]

uplink:
  stages: network
  profile: cpu-only
  hosts:
    a1: {switch: leaf1, involved: true}
    a2: {switch: leaf1, involved: true}
    b1: {switch: leaf2, involved: true, shares: b2}
    b2:
      switch: leaf2
      involved: true
      The link between two switches is slow, which is no host's fault: [uplink_slow, FAIL rack fabric.uplink]

rdma:
  stages: rdma
  hardware: hgx-h100-roce
  profile: two-rails
  files:
    profiles/two-rails.yml:
      extends: h100-sxm-8-roce
      rdma: {count: 2, devices: [mlx5_0, mlx5_5], roce: {traffic_class: 106}}
  hosts:
    good: {}
    plain:
      perftest is built without CUDA: [perftest_no_cuda, WARN rdma.ready rdma.no_cuda]
    mute:
      A rail is slow in one direction: [rail_slow_out rail=5, FAIL rdma.pairs fabric.host mlx5_5]
    worn:
      A rail counts symbol errors under load: [rail_errors rail=5, FAIL rdma.counters ports.damaged mlx5_5]
      A rail cannot be tried for want of an address: [roce_no_address rail=0, ERROR rdma.ready rdma.no_gid mlx5_0]

training:
  stages: training
  hosts:
    good1: {}
    good2: {}
    good3: {}
    corrupt:
      One GPU rounds a seeded product differently: [product_odd gpu=5, FAIL training.products training.odd_product GPU 5]
      One GPU gives another product now and then: [product_unstable gpu=1, FAIL training.products training.unstable_product GPU 1]
      One GPU multiplies slowly: [product_slow gpu=2, FAIL training.products training.straggler GPU 2]
      One rank ends with weights of its own: [weights_drift gpu=3, FAIL training.cases training.odd_weights GPU 3]
    apart:
      A host's GPUs agree with each other, and with no other host's: [product_odd, FAIL training.pairs fabric.host]
    killed:
      A rank is killed: [rank_killed gpu=4, ERROR training.cases training.rank_died GPU 4]

smoke:
  stages: smoke
  set: [smoke.suite=site]
  files:
    suites/site.yml:
      packages: []
      tests:
        - {id: links, command: nvidia-smi nvlink -s, expect: {pattern: "Link 17: 26", times: 8}}
        - {id: sum, command: all_reduce_perf -b 8 -e 16G -f 2 -g 8}
        - {id: query, command: deviceQuery}
  hosts:
    faulty:
      A site's test exits with an error: [nccl_wrong, FAIL smoke.tests smoke.failed sum]
      A site's test exits 0 without the line that it must print:
        - nvlink_down gpu=2 links=18
        - FAIL smoke.tests smoke.rule_unmet links
        - MAY nvlink.down GPU 2
      A site's test calls a program that is not there: [tool_missing tool=deviceQuery, ERROR smoke.tests smoke.unstartable query]

model:
  stages: model
  set: [model.wrk_seconds=1]
  hosts:
    healthy: {}
    too-large:
      The model does not fit the devices: [model_too_large, ERROR model.server model.out_of_memory]
    port-taken:
      Another server has the port: [model_port_taken, ERROR model.server model.cannot_start]
    crash:
      The server dies under load: [model_crash, FAIL model.server model.server_died, MAY model.failed_requests]
    timeouts:
      Requests time out, and the client exits 0: [model_timeouts, FAIL model.requests model.timeouts, MAY model.failed_requests]
    cut:
      Replies end after one token, and count as successes: [model_streams_cut, FAIL model.requests model.cut_short]
      The model answers nonsense: [model_garbage, FAIL model.answers model.wrong_answer]
    slow:
      The model is served slowly: [model_slow, FAIL model.capacity model.too_slow, MAY limit.below]
    queueing:
      The server takes few requests at once:
        - model_few_slots
        - FAIL model.capacity model.too_slow
        - WARN model.capacity model.queueing
        - MAY limit.below

npus:
  stages: devices,pcie,links,rdma
  hardware: atlas-800t-a2
  hosts:
    sound:
      An idle NPU holds 3 GB of its HBM: [SHOWS preflight/npus 3200 / 65536]
      A 910B shows DDR as 0 / 0: [SHOWS preflight/npus C1:00.0 .* 0 +/ 0]
    used:
      An NPU's port counted errors before the run: [npu_port_errors]
      HCCS links counted errors before the run: [hccs_errors]
      An NPU's PCIe link counted errors before the run: [npu_pcie_errors]
    faulty:
      One port has TLS on:
        - npu_tls_on npu=0
        - FAIL links.settings npu_port.tls port 0 of NPU 0
        - FAIL rdma.pairs fabric.host port 0 of NPU 0
      An NPU's port carries less than its rate: [npu_port_slow npu=1, FAIL rdma.pairs fabric.host port 1 of NPU 1]
      An NPU's port has no address: [npu_port_no_address npu=2, ERROR links.settings npu_port.no_address port 2 of NPU 2]
      An NPU's port trains at half its rate:
        - npu_port_degraded npu=3
        - FAIL links.ports limit.below:npu_port_speed port 3 of NPU 3
        - FAIL rdma.pairs fabric.host port 3 of NPU 3
      An NPU's PCIe link is slow: [pcie_slow gpu=4, FAIL pcie.links pcie.slow NPU 4]
      An NPU's firmware does not suit the driver: [npu_firmware npu=4, ERROR devices.identity npu.incompatible NPU 4]
      An NPU goes into Alarm under load: [npu_health npu=5 after=rdma, FAIL postflight.npus npu.unhealthy NPU 5]
      An NPU has a double-bit error under load: [npu_ecc npu=6 after=rdma, FAIL postflight.ecc npu.new_ecc_errors NPU 6]
      An NPU counts PCIe errors under load: [npu_pcie_errors npu=6 after=rdma, FAIL postflight.npu_pcie npu.pcie_errors NPU 6]
      An HCCS link loses lanes under load: [hccs_narrow npu=7 link=2 after=rdma, FAIL postflight.hccs hccs.degraded NPU 7]
      An HCCS link counts errors under load: [hccs_errors npu=7 link=4 after=rdma, FAIL postflight.hccs hccs.new_errors NPU 7]
      An NPU's port counts damaged packets: [npu_port_errors npu=7 after=rdma, FAIL postflight.ports npu_port.errors port 7 of NPU 7]
    a3:
      hardware: atlas-800t-a3
      A chip is on the bus and unknown to the driver, and the rest say OK:
        - npu_lost npu=2
        - FAIL devices.count npu.unattached NPU 0000:99:00.0
        - MAY hccs.few_peers
      An NPU's port has no link:
        - npu_port_down npu=13
        - FAIL links.ports npu_port.down port 13 of NPU 12
        - FAIL links.optics npu_port.no_signal port 13 of NPU 12
        - FAIL links.optics npu_port.optics port 13 of NPU 12
      A lane of an NPU's port receives too little light: [npu_port_dim npu=0, FAIL links.optics npu_port.optics port 0 of NPU 0]
      An HCCS link is down: [hccs_down npu=1, FAIL devices.hccs hccs.unhealthy NPU 1, MAY hccs.down NPU 1]
    duo:
      hardware: atlas-300i-duo
      Somebody's process holds a chip: [npu_busy npu=5, ERROR preflight.npus npu.busy NPU 5]
      A chip has isolated many pages: [npu_isolated_pages npu=7, FAIL devices.memory npu.isolated_pages NPU 7]
      A chip has half its memory: [npu_small npu=2, FAIL devices.identity limit.below:npu_memory_total NPU 2]
    gpu01: {hardware: hgx-h100}
    gpu02: {hardware: hgx-h100}

# These two stages have steps for every chip, so one host has to do.
npu-speeds:
  stages: runtime,bandwidth
  hardware: atlas-800t-a2
  hosts:
    sick:
      CANN does not suit the driver: [cann_mismatch, ERROR runtime.compatibility dmi.incompatible toolkit]
      An NPU computes slowly: [npu_slow npu=1, FAIL runtime.flops limit.below:npu_fp16_rate NPU 1]
      An NPU copies slowly from the host: [npu_slow_copy npu=2 direction=h2d, FAIL bandwidth.copies limit.below:npu_h2d_bandwidth NPU 2]

npu-loads:
  stages: p2p,collective,diag,burn
  set: [diag.level=1, burn.seconds=12]
  ci: true
  hardware: atlas-800t-a2
  hosts:
    a3:
      hardware: atlas-800t-a3
      The second chip of an A3 card shows no power: [SHOWS preflight/npus OK +\| - ]
      ascend-dmi says HEALTH in place of PASS: [SHOWS diag/device HEALTH]
    duo:
      hardware: atlas-300i-duo
      Two chips of a Duo share one PCI address: ["SHOWS preflight/npus (?s)0000:11:00.0.*0000:11:00.0"]
    sick:
      An NPU is slow over HCCS: [hccs_slow npu=3, FAIL p2p.pairs limit.below:npu_hccs_bandwidth NPU 3]
      One rank gets wrong data, and every row says success: [hccl_wrong, FAIL collective.hccl hccl.wrong_data all_reduce]
      The diagnosis of an NPU's HBM says EMERGENCY_WARN:
        - dmi_item item=hbm npu=4 result=EMERGENCY_WARN
        - FAIL diag.items dmi.wrong_data NPU 4
      A hot NPU computes wrong values: [npu_miscomputes npu=5, FAIL burn.errors dmi.wrong_data NPU 5]
      An NPU stops working in the burn: [npu_stalls npu=6, FAIL burn.telemetry dmi.stalled NPU 6]
      An NPU runs too hot: [npu_hot npu=7 celsius=89, FAIL burn.telemetry burn.too_hot NPU 7]

npu-burns:
  stages: collective,burn
  set: [burn.seconds=20]
  hardware: atlas-800t-a2
  hosts:
    room:
      An NPU overheats in a hot room, and the host ends the burn:
        - npu_hot npu=1
        - hot_inlet
        - ERROR burn.telemetry burn.hot_room NPU 1
        - ERROR burn.telemetry tool.guarded
    quits:
      The power test quits at once, with status 0: [dmi_quits, ERROR burn.telemetry dmi.burn_short]
      HCCL meets ranks of an earlier run, and exits 0: [hccl_error, ERROR collective.hccl hccl.leftovers]

npu-cluster:
  stages: cluster
  hardware: atlas-800t-a2
  hosts:
    n1: {}
    n2: {}
    n3:
      A host's collectives with others are slow: [hccl_slow, FAIL cluster.pairs fabric.host]
    d1: {hardware: atlas-300i-duo}
    d2: {hardware: atlas-300i-duo}
