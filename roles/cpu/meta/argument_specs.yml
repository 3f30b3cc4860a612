---
argument_specs:
  main:
    short_description: Load the CPUs, and check their results and temperature
    options:
      cpu_seconds:
        description: How long every CPU computes and checks its results.
        type: int
        default: 1800
        context: {stronger: higher}
      cpu_max_celsius:
        description: The highest temperature allowed for a CPU whose sensor gives no limit of its own, such as AMD's.
        type: int
        default: 95
        context: {stronger: lower}
      cpu_overheating:
        description: >-
          What it counts as when a CPU reaches its highest temperature or throttles. Laptops do both by design.
        default: fail
        choices: [fail, warn]
