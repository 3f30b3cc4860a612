---
argument_specs:
  main:
    short_description: Hold the accelerators at full load for hours
    options:
      burn_seconds:
        description: How long every accelerator is held at full load. A week is the longest that ascend-dmi takes.
        type: int
        default: 14400
        context: {max: 604800, stronger: higher}
      burn_aicore_rounds:
        description: >-
          On NPUs: the rounds of AI Core stress, of 9 to 24 minutes each, that check arithmetic after `burn.seconds`.
        type: int
        default: 3
        context: {min: 0, max: 100, stronger: higher}
      burn_precision:
        description: >-
          The precision of the burn's matrices. Double barely warms a card that has few FP64 units, such as an L40S or
          H20.
        default: single
        choices: [single, double]
      burn_tensor_cores:
        description: Whether cuBLAS may use the tensor cores.
        type: bool
        default: true
      burn_memory_percent:
        description: >-
          The share of each GPU's free memory that is filled with results. With less, a batch holds too few results to
          compare. With more, cuBLAS has no room to work.
        type: int
        default: 90
        context: {min: 10, max: 95, stronger: higher}
      burn_gpus:
        description: The GPUs to burn, by nvidia-smi's index, as in `--set burn.gpus=2,5`. Empty is all of them.
        type: list
        elements: int
        default: []
        context: {min: 0}
      burn_max_celsius:
        description: >-
          A GPU or NPU whose core gets hotter than this fails. A profile's limit on `gpu_temperature` replaces it.
        type: int
        default: 87
        context: {stronger: lower, also_for: [integrity, diag]}
      burn_max_memory_celsius:
        description: >-
          A GPU or NPU whose memory gets hotter than this fails. A profile's limit on `gpu_memory_temperature` replaces
          it.
        type: int
        default: 95
        context: {stronger: lower, also_for: [integrity, diag]}
      burn_stop_celsius:
        description: The host ends the load when a GPU's or an NPU's core is above this in two samples in a row.
        type: int
        default: 90
        context: {max: 105, stronger: same, also_for: [integrity, diag]}
      burn_tolerance_percent:
        description: How far a GPU's speed may fall below its own best, or below the median of the host's GPUs.
        type: int
        default: 10
        context: {max: 100}
      burn_require_vendor_tool:
        description: >-
          On GPUs: require gpu-burn. Otherwise the built-in probe is used where that is not installed.
        type: bool
        default: false
        context: {stronger: higher}
      burn_beside:
        description: >-
          What else is loaded during the burn: the CPUs, the links between GPUs, and the RDMA rails. Each is named after
          its stage, and is left out if that stage is.
        type: list
        elements: str
        default: [cpu, p2p, rdma]
        choices: [cpu, p2p, rdma]
        context: {stronger: higher}
      burn_rail_tolerance_percent:
        description: >-
          How far below its usual speed a rail may fall, in one turn of the burn's RDMA load, before that turn counts as
          slow.
        type: int
        default: 15
        context: {max: 90, stronger: lower}
      burn_load_steps:
        description: >-
          On GPUs: how often, before the burn, they all go from idle to full load together. 0 is never.
        type: int
        default: 20
        context: {min: 0, max: 1000, stronger: higher}
      burn_diag_level:
        description: The level at which the vendor's diagnostic runs once more after the burn. 0 is not at all.
        type: int
        default: 0
        context: {max: 4, stronger: higher}
