---
argument_specs:
  main:
    short_description: Settings of the run as a whole, and what the other roles share
    options:
      run_stagger_seconds:
        description: >-
          The pause between the load starts of the hosts of one rack. Burns start 5 s apart in any case, or closer where
          that would take over 2% of their length.
        type: int
        default: 0
      run_rack_limit:
        description: >-
          How many hosts of one rack may be under load at once. 0 is no limit. Hosts that are tested together start
          together, whatever this says.
        type: int
        default: 0
      run_grace_seconds:
        description: How long a step may overrun its expected time before it counts as hung.
        type: int
        default: 120
      run_reconnect_seconds:
        description: How long accept keeps trying to reach a silent host after its job should have ended.
        type: int
        default: 900
      run_sample_seconds:
        description: The pause between samples under load. Short steps are sampled more often.
        type: int
        default: 10
      run_optional_tools:
        description: >-
          Tools whose absence is a WARN instead of an ERROR. These two only add to another tool, and no other can be
          excused.
        type: list
        elements: str
        default: []
        choices: [iostat, memtester]
        context:
          why: A stage proves nothing without its other tools, so leave it out by name, with --skip or `exclude`.
          stronger: lower
      run_heed_preflight:
        description: >-
          Whether what preflight finds, such as a missing GPU, keeps load off the host. `accept smoke` turns it off.
        type: bool
        default: true
      run_heed_busy:
        description: >-
          Whether a host that is in use gets no load even with `run.heed_preflight` off. `accept smoke` turns it on,
          unless it is given devices.
        type: bool
        default: false
      run_give_way:
        description: Whether a host ends accept's load when somebody's job starts on its accelerators.
        type: bool
        default: true
      run_harmless_processes:
        description: >-
          Programs, as `ps -o comm` names them, that `run.give_way` does not take for a job, such as a monitor. Their
          children are none either.
        type: list
        elements: str
        default: []
      run_all_pairs:
        description: Try every pair of like hosts, in N-1 rounds, instead of searching for the bad ones in three.
        type: bool
        default: false
      run_max_rounds:
        description: The rounds of pairs after which the search for bad hosts leaves the remaining ones undecided.
        type: int
        default: 8
      run_meet_seconds:
        description: How long a host waits for its partner to begin a round.
        type: int
        default: 120
      run_first_port:
        description: >-
          Hosts reach each other on TCP and UDP ports from this one up: 10 a trial, and 160 at most with 8 rails.
        type: int
        default: 18600
      run_max_flaps_per_day:
        description: >-
          Under the plan `watch`: how often a day a port, or a GPU's NVLinks, may drop or retrain.
        type: int
        default: 3
        context: {min: 0}
      run_max_port_errors_per_day:
        description: >-
          Under the plan `watch`: the symbol and receive errors that a port may count in a day. The default is 120 an
          hour.
        type: int
        default: 2880
        context: {min: 0}
      run_max_link_errors_per_day:
        description: >-
          Under the plan `watch`: the NVLink or HCCS errors that an accelerator may count in a day. The default is
          DCGM's 100 a second.
        type: int
        default: 8640000
        context: {min: 0}
      run_max_ecc_per_day:
        description: >-
          Under the plan `watch`: the corrected ECC errors that an accelerator may count in a day.
        type: int
        default: 1000000
        context: {min: 0}
      run_max_dimm_errors_per_day:
        description: >-
          Under the plan `watch`: the corrected errors that a DIMM may count in a day.
        type: int
        default: 1000
        context: {min: 0}
      run_max_pcie_errors_per_day:
        description: >-
          Under the plan `watch`: the corrected errors that a PCIe device may count in a day.
        type: int
        default: 10000
        context: {min: 0}
      run_max_slowdowns_per_day:
        description: >-
          Under the plan `watch`: how many readings in a day may find a GPU slowed by its hardware.
        type: int
        default: 3
        context: {min: 0}
      run_container_image:
        description: >-
          The image in which training, smoke and model run, unless the stage's own `image` is set. Empty runs them on
          the host itself.
        default: ''
        context: {pattern: '([^\s-]\S*)?', expected: 'an image such as pytorch/pytorch:latest'}
      run_container_engine:
        description: What runs the containers.
        default: docker
        choices: [docker, podman]
      run_container_devices:
        description: >-
          Devices for the container beside the vendor's: paths, patterns or CDI names. An absent path is left out.
        type: list
        elements: str
        default: []
      run_container_mounts:
        description: Mounts for the container beside the vendor's. An absent path is an ERROR.
        type: list
        elements: str
        default: []
        context: {pattern: '/[^:]*(:/[^:]*)?(:\w+)?', expected: 'PATH, PATH:ro or PATH:INSIDE[:ro], from /'}
      run_container_shm:
        description: >-
          The size of the container's /dev/shm. The engines' own 64 MB is too little for a collective library.
        default: 16g
        context: {pattern: '(\d+[kmgKMG]?)?', expected: a size such as 16g}
      run_container_env:
        description: >-
          Names or patterns of the host's environment variables to pass into the container, beside the vendor's.
        type: list
        elements: str
        default: []
      run_container_options:
        description: Further options of `docker run`, each one word, as --security-opt=label=disable.
        type: list
        elements: str
        default: []
      run_ascend_home:
        description: Where Ascend's driver, firmware, CANN and ToolBox are installed.
        default: /usr/local/Ascend
      run_cann_home:
        description: Where CANN and the ToolBox are, if that is not `run.ascend_home`, such as /home/HwHiAiUser/Ascend.
        default: ''
