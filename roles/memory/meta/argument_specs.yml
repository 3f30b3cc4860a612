---
argument_specs:
  main:
    short_description: Write and verify the memory, and measure its bandwidth
    options:
      memory_seconds:
        description: How long stress-ng writes and verifies patterns.
        type: int
        default: 3600
        context: {stronger: higher}
      memory_percent:
        description: The share of all RAM to test.
        type: int
        default: 80
        context: {max: 95, stronger: higher}
      memory_mb:
        description: A fixed size in MiB to test, instead of a share of RAM. 0 uses `memory.percent`.
        type: int
        default: 0
      memory_memtester_mb:
        description: >-
          The MiB that memtester tests, out of those that the stage may use. It has one thread, and takes minutes for
          each GiB.
        type: int
        default: 2048
        context: {stronger: higher}
      memory_memtester_seconds:
        description: When memtester is ended, if it has not finished its loop.
        type: int
        default: 900
        context: {stronger: higher}
      memory_bandwidth_seconds:
        description: >-
          How long the bandwidth of each NUMA node is measured. stress-ng gives no rate for less than 4.5 s of work, and
          filling its arrays does not count.
        type: int
        default: 30
        context: {min: 8, stronger: higher}
      memory_node_tolerance_percent:
        description: How far a NUMA node may fall behind the fastest. One empty channel of eight costs 12%.
        type: int
        default: 10
        context: {max: 100}
      memory_max_corrected_errors:
        description: More new corrected errors than this on one DIMM are a FAIL. Fewer are a WARN.
        type: int
        default: 10
        context: {min: 0, stronger: lower, also_for: [postflight]}
