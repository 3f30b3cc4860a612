---
argument_specs:
  main:
    short_description: Measure copies between the accelerators
    options:
      p2p_require_vendor_tool:
        description: >-
          On GPUs: require p2pBandwidthLatencyTest. Otherwise the built-in probe is used where that is not installed.
        type: bool
        default: false
        context: {stronger: higher}
