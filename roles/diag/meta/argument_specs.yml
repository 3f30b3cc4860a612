---
argument_specs:
  main:
    short_description: Run the vendor's diagnostic
    options:
      diag_level:
        description: >-
          1 checks the installation, in seconds. 2 adds memory and PCIe, in minutes. 3 adds stress and power, in about
          15 minutes. 4 adds memtest and the pulse test, in hours. A card that is not made for data centres gets level 1
          whatever this says. On NPUs, 1 checks health, 2 adds signal quality and FLOPS, 3 bandwidth and memory stress,
          and 4 power stress.
        type: int
        default: 3
        context: {min: 1, max: 4, stronger: higher}
      diag_parameters:
        description: Parameters of DCGM's tests, for `dcgmi diag -p`.
        type: list
        elements: str
        default: []
        context: {pattern: '\w+(\.[\w-]+)+=[^;]+', expected: 'test.name=value, such as memory.is_allowed=true'}
      diag_may_skip:
        description: >-
          Tests of the level that DCGM or ascend-dmi may skip on this model, such as pulse_test on an A100 PCIe. A skip
          is then a WARN instead of an ERROR.
        type: list
        elements: str
        default: []
        choices:
          [memory, pcie, diagnostic, memory_bandwidth, targeted_stress, targeted_power, memtest, pulse_test,
           signalQuality, aiflops, bandwidth, hbmStress, bandwidthStress, aicpuStress, edpStress, tdpStress]
        context: {stronger: lower}
      diag_timeout_seconds:
        description: >-
          When DCGM counts as hung. 0 is three times the level's usual length, plus five minutes. On NPUs it is for each
          item, and 0 gives each a limit of its own.
        type: int
        default: 0
        context: {stronger: same}
