---
argument_specs:
  main:
    short_description: Open each accelerator through its runtime
    options:
      runtime_precisions:
        description: >-
          On NPUs: the number types whose speed is measured. fp16 always is. A 310P has only int8 besides.
        type: list
        elements: str
        default: [fp16]
        choices: [fp16, bf16, fp32, hf32, int8]
        context: {stronger: higher}
      runtime_require_vendor_tool:
        description: >-
          On GPUs: require deviceQuery. Otherwise the built-in probe is used where that is not installed.
        type: bool
        default: false
        context: {stronger: higher}
