---
argument_specs:
  main:
    short_description: Run collectives within the host
    options:
      collective_tests:
        description: The collectives to run.
        type: list
        elements: str
        default: [all_reduce, reduce, broadcast]
        choices: [all_reduce, reduce, broadcast, all_gather, reduce_scatter, alltoall]
        context: {stronger: higher}
      collective_max_gib:
        description: >-
          The largest message, in GiB. The tool lowers it to about a third of a GPU's memory. Limits on speed apply from
          8 GiB. NPUs always go up to 1 GiB.
        type: int
        default: 16
        context: {max: 128, stronger: higher}
      collective_iterations:
        description: The timed repetitions at each size.
        type: int
        default: 20
        context: {max: 10000, stronger: higher}
      collective_require_vendor_tool:
        description: >-
          On GPUs: require nccl-tests. Otherwise the built-in probe is used where that is not installed.
        type: bool
        default: false
        context: {stronger: higher}
