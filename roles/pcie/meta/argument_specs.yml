---
argument_specs:
  main:
    short_description: Inspect every PCIe link
    options:
      pcie_max_corrected_errors:
        description: >-
          The corrected PCIe errors that one device may log during a run with only a warning. The default is accept's
          own choice, not a vendor's figure.
        type: int
        default: 100
        context: {min: 0, stronger: lower, also_for: [postflight]}
