---
argument_specs:
  main:
    short_description: Test each RDMA rail in pairs of hosts
    options:
      rdma_seconds:
        description: How long each direction of each rail is loaded. The middle half of that time is measured.
        type: int
        default: 10
        context: {min: 4, max: 3600, stronger: higher}
      rdma_memory:
        description: >-
          Where the data lives. `auto` is GPU memory wherever both ends can use it. `gpu` insists on it, from the
          nearest GPU however far that is. `host` never uses it.
        default: auto
        choices: [auto, gpu, host]
      rdma_message_kib:
        description: The size of a write, in KiB.
        type: int
        default: 1024
        context: {min: 64, max: 8192}
      rdma_queue_pairs:
        description: Queue pairs. One alone does not fill a fast port.
        type: int
        default: 4
        context: {max: 64}
      rdma_sweep:
        description: Also measure every size from 2 bytes to 8 MiB, one way, for the report's curve.
        type: bool
        default: true
      rdma_tolerance_percent:
        description: How far a pair may fall behind the healthy pairs. 0 compares no speeds.
        type: int
        default: 10
        context: {min: 0, max: 90}
