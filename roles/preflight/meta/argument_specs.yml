---
argument_specs:
  main:
    short_description: See that the host is the one ordered, and is fit to be loaded
    options:
      preflight_max_busy_cpus:
        description: >-
          A host is in use, and gets no load, if other work keeps more CPUs than this busy in each of three half
          seconds.
        type: int
        default: 8
        context: {stronger: same}
      preflight_max_busy_percent:
        description: >-
          A host is also in use if other work keeps more than this share of its CPUs busy, and more than 1.5 CPUs.
        type: int
        default: 25
        context: {max: 100, stronger: same}
      preflight_min_free_mb:
        description: The room that the work folder needs for logs, in MiB. The disk stage's file comes on top.
        type: int
        default: 1024
        context: {stronger: same}
      preflight_max_clock_seconds:
        description: How far the host's clock may be from the controller's before that is a WARN.
        type: int
        default: 30
        context: {stronger: same}
      preflight_old_kernel_errors:
        description: What a hardware fault counts as that the kernel logged before the run, since the last boot.
        default: fail
        choices: [fail, warn]
      preflight_harmless_lines:
        description: >-
          Words of driver errors that accept does not know, and that the vendor has called harmless. Any other unknown
          error is an ERROR.
        type: list
        elements: str
        default: []
        context: {stronger: lower}
