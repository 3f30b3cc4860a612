---
argument_specs:
  main:
    short_description: Look for silent data corruption on the GPUs, cold here and hot at the end of burn
    options:
      integrity_rounds:
        description: >-
          The rounds of each arithmetic unit on every SM. Each has operands of its own, and takes some 15 ms on an H100.
        type: int
        default: 256
        context: {max: 1000000, stronger: higher}
      integrity_sweeps:
        description: >-
          How often all free GPU memory is written and checked. An odd pass is the inverse of the one before, so it
          takes two to try each bit both ways.
        type: int
        default: 32
        context: {min: 2, max: 100000, stronger: higher}
      integrity_seed:
        description: The seed of an earlier run, to replay it. With 0, each run has a new one.
        type: int
        default: 0
        context: {max: 4294967295, stronger: same, also_for: [bandwidth, p2p]}
      integrity_skip_units:
        description: Arithmetic units to leave out, also from the built-in burn. The report names them.
        type: list
        elements: str
        default: []
        choices: [fp32, fp64, integer, special, tf32, fp16, bf16, int8, fp8]
        context: {stronger: lower}
      integrity_reheat_seconds:
        description: >-
          The time at full load before the test is repeated on hot GPUs. gpu-burn lets them cool for half a minute
          before it exits.
        type: int
        default: 30
        context: {min: 0, stronger: higher}
