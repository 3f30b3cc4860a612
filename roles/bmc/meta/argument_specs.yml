---
argument_specs:
  main:
    short_description: Read the BMC's sensors, event log and firmware version
    options:
      bmc_max_inlet_celsius:
        description: >-
          Inlet air above this is a fault of the machine room, not of the host. The default is the top of ASHRAE's class
          A2.
        type: int
        default: 35
        context: {min: 10, max: 60, also_for: [diag, burn]}
      bmc_old_errors:
        description: What a hardware error that the BMC logged before the run counts as. Use `warn` after a repair.
        default: fail
        choices: [fail, warn]
        context: {also_for: [preflight]}
      bmc_sample_seconds:
        description: >-
          The pause between readings of the BMC under load. A short burn is read more often, and one of over 8 h less
          often.
        type: int
        default: 60
        context: {stronger: same, also_for: [diag, burn]}
      bmc_timeout_seconds:
        description: How long one query of the BMC may take before it counts as hung.
        type: int
        default: 600
        context: {stronger: same, also_for: [preflight]}
