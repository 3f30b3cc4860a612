---
argument_specs:
  main:
    short_description: Measure copies to, from and within the accelerators
    options:
      bandwidth_buffer_mib:
        description: >-
          The size of each copy, in MiB. Smaller copies do not reach the speeds that the shipped limits expect.
          bandwidthTest reads its sizes as 32-bit numbers.
        type: int
        default: 512
        context: {min: 64, max: 2047}
      bandwidth_samples:
        description: How often nvbandwidth or the built-in probe repeats each measurement. They report the median.
        type: int
        default: 3
        context: {max: 100, stronger: higher}
      bandwidth_require_vendor_tool:
        description: >-
          On GPUs: require nvbandwidth or bandwidthTest. Otherwise the built-in probe is used where that is not
          installed.
        type: bool
        default: false
        context: {stronger: higher}
