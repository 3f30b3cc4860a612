# Which finding of a host explains which. A name is a finding's code or, for a figure outside its limit, the metric.
# `*` is a wildcard. Order counts: where several findings of one part go together, the first one here is the cause.
#
#   causes     On one part they are one fault, with one action.
#   explains   What follows from them on the same part, or on a part below the same PCIe switch.
#   of_host    What follows from them and names no part.
#
# A finding that no entry takes is a fault of its own. So a name that is missing here costs a row, and hides nothing.

lost_accelerator:
  causes: [xid.lost, kernel.gpu_off_bus, kernel.npu_heartbeat, kernel.gpu_init_failed, gpu.lost, "?pu.vanished", npu.dead,
           burn.gpu_lost, dmi.npu_lost, "*.unattached", gpu.missing, npu.missing, device.missing]
  explains: ["*"]
  of_host: [pcie.missing, runtime.too_few, gpu.faulted, burn.few_gpus, diag.few_gpus, cuda.uncovered, dmi.uncovered,
            mpi.devices, npu_port.too_few, links.place_incomplete, topology.part_of_board]
lost_disk:
  causes: [disk.lost]
  explains: ["*"]
  of_host: [disk.missing, disk.uncounted]
lost_device:
  causes: [pcie.dead, aer.vanished, ports.vanished]
  explains: ["*"]
missing_adapter:
  causes: [links.gap, links.absent]
  of_host: [links.too_few, rdma.too_few, soak.few_rails, links.place_incomplete]
pcie_link:
  causes: [pcie.narrow, pcie.slow, pcie.below_*, gpu.narrow, aer.*, kernel.pcie_*, npu.pcie_errors]
  explains: ["*h2d_bandwidth", "*d2h_bandwidth", p2p_switch_*, p2p_cpu_*, p2p_cross_cpu_*, p2p_staged_*, disk_raw_*,
             rdma_write_*, soak.slow, "*.wrong_host_copy"]
wrong_port:
  causes: [cabling.*]
tls:
  causes: [npu_port.tls]
  explains: [npu_port.tls_differs]
mtu:
  causes: [interface_mtu, port_mtu]
  explains: [rdma_write_*]
rail:
  causes: [kernel.nic_fault, links.down, npu_port.down, "*.went_down", npu_port.no_*, links.degraded, npu_port_speed,
           soak.rate_fell, cable_*, npu_port.optics, links.bit_errors, ports.*, npu_port.errors, rate.link,
           soak.no_new_connection, rdma.unanswered, npu_port.unreachable, npu_port.loss, rdma_write_*,
           npu_roce_bandwidth, soak.slow]
  explains: [rdma.inactive, soak.down_before]
  of_host: ["cluster_*_busbw", "hccl_cluster_*", training_step_rate, rdma.too_few, soak.few_rails]
ecc_setting:
  causes: [gpu.ecc_mode, runtime.ecc_*]
wrong_data:
  causes: [gpu.beyond_repair, burn.wrong_results, burn.faulty, probe.wrong_result, probe.wrong_product, probe.wrong_memory,
           probe.wrong_local_copy, vote.outvoted, training.*_product, diag.wrong_data, dmi.wrong_data, xid.memory,
           "*ecc_errors", npu.isolated_pages, gpu.new_bad_rows, gpu.repair_pending]
  explains: [gpu.needs_recovery, npu.unhealthy, dmi.unhealthy, xid.program, xid.aftermath, cuda.*, diag.failed,
             dmi.failed, burn.died, burn.stalled, training.odd_weights, "*.wrong_*_copy"]
  of_host: [cuda.ecc_error]
peer_link:
  causes: [xid.nvlink, nvlink.*, hccs.down, hccs.narrow, hccs.degraded, hccs.new_errors, hccs.unhealthy, hccs_speed,
           topology.*, p2p.few_links, fabric.refused, fabric.unhealthy, domain.unhealthy, peer.no_access,
           p2p.below_links, soak.slow_links, peer_*, p2p_nvlink_*, npu_hccs_*]
  explains: [gpu.needs_recovery, cuda.nvlink_error, probe.wrong_peer_copy]
  of_host: [cuda.nvlink_error, all_*_busbw, alltoall_busbw, reduce_*busbw, broadcast_busbw, hccl_all*, hccl_reduce*,
            hccl_broadcast_busbw, nvlink_*_busbw]
c2c_link:
  causes: [c2c.off]
  explains: [h2d_bandwidth, d2h_bandwidth]
hung:
  causes: [xid.reset, kernel.gpu_needs_reset, xid.program, burn.died, soak.died_in_step, burn.stalled, burn.paused,
           dmi.stalled, gpu.needs_recovery]
  explains: [cuda.*, diag.failed, burn.blind, burn.slow, burn.unsteady, burn_*]
heat:
  causes: ["*.too_hot", gpu.hot_at_rest, burn.throttled, cpu.throttled, burn.power_brake, gpu.slowed_at_rest,
           gpu_power_limit, gpu_clock]
  explains: [burn.slow, burn.unsteady, burn_*, training.straggler, training_matmul_rate, npu_*_rate]
  of_host: [tool.guarded, burn.short, burn.unfinished, soak.cut_short, dmi.burn_short]
fan:
  causes: [bmc.fan_failed, chassis.fan_lost]
  explains: [sel.*]
  of_host: [bmc.fans_missing, sameness.fewer_fans]
power_supply:
  causes: [bmc.psu_failed, chassis.psu_lost]
  explains: [sel.*]
  of_host: [bmc.psus_missing, sameness.fewer_psus]
sensor:
  causes: [bmc.overheating, bmc.hardware_error, bmc.critical, sel.*_error, sel.new_fault]
dimm:
  causes: [memory.*uncorrected, kernel.memory_uncorrected, memory.corrected]
disk:
  causes: [disk.failing, disk.media_errors, disk.uncorrectable, disk.pending, disk.wrong_data, disk.io_error,
           kernel.disk_error, disk.stalled, disk_sequential_*, disk_*]

# Several figures of one thing that is slow.
slow_arithmetic:
  causes: [burn.unsteady, burn_*, burn.slow, training.straggler, training_matmul_rate, npu_*_rate]
slow_host_copies:
  causes: ["*h2d_bandwidth", "*d2h_bandwidth"]
slow_pcie_peers:
  causes: [p2p_*]
slow_memory:
  causes: [gpu_memory_bandwidth, local_*_bandwidth, npu_d2d_bandwidth]
slow_node:
  causes: [memory.slow_node, memory_bandwidth]
slow_between_hosts:
  causes: [cluster_*_busbw, hccl_cluster_*, training_step_rate]
slow_collectives:
  causes: ["*_busbw"]
slow_model:
  causes: [model.server_died, model.timeouts, model.failed_requests, model.too_slow, model_*]
missing_tool:
  causes: [preflight.no_tool]
  explains: [tool.missing]
