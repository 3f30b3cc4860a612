---
argument_specs:
  main:
    short_description: Inspect the RDMA ports and their cables
    options:
      links_driver:
        description: The kernel module that offers the cards for RDMA, such as mlx4_ib, bnxt_re or irdma.
        default: mlx5_ib
        context: {pattern: \w+, expected: 'a module''s name as lsmod prints it, such as mlx5_ib', stronger: same}
      links_load_modules:
        description: Load `links.driver`, ib_uverbs, ib_umad and the GPU's peer-memory module. This changes the host.
        type: bool
        default: false
        context: {stronger: same}
      links_opensm_host:
        description: >-
          The inventory name of the one host that may start opensm, on ports that have no subnet manager. It must be an
          InfiniBand host of the run. This changes the whole fabric, and opensm keeps running after the run.
        default: ''
        context: {stronger: same}
      links_opensm_after_seconds:
        description: >-
          How long `links.opensm_host` first looks for an existing subnet manager. One sweeps every 10 s by default.
        type: int
        default: 30
        context: {stronger: same}
      links_wait_seconds:
        description: How long a host waits for its ports, once modules are loaded or opensm is due.
        type: int
        default: 90
        context: {stronger: same}
      links_ber_exponent:
        description: >-
          A cable's bit error rate after correction may be at most 10 to the minus this: 12 means 1e-12.
        type: int
        default: 12
        context: {max: 20, stronger: higher}
      links_max_port_errors:
        description: More damaged symbols or packets than this on one port in one run are a FAIL. Fewer are a WARN.
        type: int
        default: 10
        context: {min: 0, stronger: lower, also_for: [postflight]}
