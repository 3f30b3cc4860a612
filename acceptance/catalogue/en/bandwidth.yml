metrics:
  h2d_bandwidth:
    title: Bandwidth from host to GPU
    unit: GB/s
    better: higher
    gap: 0.05
    alike: devices
    causes: &pcie_causes >-
      A narrow or slow PCIe link at the GPU or at a switch above it, or empty memory channels on its
      NUMA node.
    action: &pcie_action >-
      Run the `pcie` and `memory` stages. If they pass and the figure repeats, have the vendor
      check this GPU and its PCIe path.
  d2h_bandwidth:
    title: Bandwidth from GPU to host
    unit: GB/s
    better: higher
    gap: 0.05
    alike: devices
    causes: *pcie_causes
    action: *pcie_action
  local_copy_bandwidth:
    title: Bandwidth within the GPU
    unit: GB/s
    better: higher
    gap: 0.05
    alike: devices
    causes: &memory_causes A lowered memory clock, throttling, or other work on the GPU.
    action: &memory_action >-
      Read `nvidia-smi -q -d CLOCK,PERFORMANCE` during the test. If the figure repeats on the idle
      GPU at its default clocks, send it to the vendor.
  local_traffic_bandwidth:
    title: Bandwidth within the GPU, reads plus writes
    unit: GB/s
    better: higher
    gap: 0.05
    alike: devices
    causes: *memory_causes
    action: *memory_action
  peer_read_bandwidth:
    title: Bandwidth of reads from another GPU
    unit: GB/s
    better: higher
    alike: hosts
    causes: &peer_causes NVLinks that are down or retrying; over PCIe, a narrow link or ACS.
    action: &peer_action >-
      Read `nvidia-smi nvlink -s` and `nvidia-smi nvlink -e`, and run the `pcie` stage. If the figure
      repeats, have the GPU reseated or replaced.
  peer_write_bandwidth:
    title: Bandwidth of writes to another GPU
    unit: GB/s
    better: higher
    alike: hosts
    causes: *peer_causes
    action: *peer_action
  peer_read_bandwidth_by_gpu: &by_gpu
    title: Median bandwidth of reads between a GPU and the others
    unit: GB/s
    better: higher
    incidental: true
    gap: 0.05
    alike: devices
    causes: *peer_causes
    action: *peer_action
  peer_write_bandwidth_by_gpu:
    <<: *by_gpu
    title: Median bandwidth of writes between a GPU and the others
  # For saved output of tests that the stage does not run.
  copy_bandwidth: {title: Copy bandwidth, unit: GB/s, better: higher}
  copy_latency: {title: Memory access latency, unit: ns, better: lower}

findings:
  bandwidth.wrong_data:
    message: "copied data came back different, in {test}"
    causes: >-
      Faulty GPU memory or a faulty link. Between GPUs on PCIe, also an IOMMU that translates peer
      traffic.
    action: >-
      Look for an Xid or an IOMMU fault in the kernel log. Find the GPU by running the test with
      CUDA_VISIBLE_DEVICES set to fewer and fewer, and send the output to the vendor.
    lasting: true
    kind: [test]
  bandwidth.unmeasured:
    message: "{test} gives no figure for this GPU"
    action: Read the raw output, and run the stage again.
  bandwidth.nothing_measured:
    message: nvbandwidth measured nothing
    causes: Each test was waived, as those between GPUs are without peer access, or has no such name.
    action: Run tests that `nvbandwidth --list` names and that this host supports.
  bandwidth.no_local_copy:
    message: "nvbandwidth {version} cannot measure the bandwidth within a GPU"
    action: Install nvbandwidth v0.7 or later.
  bandwidth.fallback:
    message: >-
      bandwidthTest ran in place of nvbandwidth, so the copied data was not checked, nor were the
      limits for copies between GPUs
    action: Install nvbandwidth for a fuller test.
  bandwidth.no_such_gpu:
    message: bandwidthTest did not find the GPU that was asked for, and tested GPU 0 instead
    action: Make `deviceQuery` list that GPU, then test it again.
  bandwidth.summed:
    message: the figures are sums over several GPUs, so they were not judged
    action: Run bandwidthTest once for each GPU, with `--device=N`.
  bandwidth.pageable:
    message: copies of pageable memory are slow by nature, so they were not judged
    action: Run bandwidthTest with `--memory=pinned`.
  bandwidth.small:
    message: copies of less than 16 MB do not fill the link, so they were not judged
    action: Run bandwidthTest with its default size or a larger one.
