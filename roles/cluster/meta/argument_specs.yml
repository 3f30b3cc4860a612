---
argument_specs:
  main:
    short_description: Run collectives between hosts
    options:
      cluster_tests:
        description: The collectives to run. all_reduce always runs.
        type: list
        elements: str
        default: [all_reduce]
        choices: [all_reduce, all_gather, reduce_scatter, reduce, broadcast, alltoall]
        context: {stronger: higher}
      cluster_max_gib:
        description: >-
          The largest message, in GiB. The tool lowers it to fit the GPU's memory. Limits on speed apply from 8 GiB, or
          from what that memory allows. NPUs always go up to 1 GiB.
        type: int
        default: 8
        context: {max: 128, stronger: higher}
      cluster_iterations:
        description: The timed repetitions at each size.
        type: int
        default: 20
        context: {max: 10000, stronger: higher}
      cluster_deadline_seconds:
        description: >-
          When one collective counts as hung, before `run.grace_seconds` is added. 0 works it out from the message
          sizes: about 6 minutes with RDMA, and 31 without.
        type: int
        default: 0
        context: {stronger: same}
      cluster_tolerance_percent:
        description: How far a pair may fall behind the healthy pairs. 0 compares no speeds.
        type: int
        default: 10
        context: {min: 0, max: 99}
      cluster_together_percent:
        description: How far all hosts together may fall behind a healthy pair. 0 runs no such round.
        type: int
        default: 20
        context: {min: 0, max: 99}
      cluster_env:
        description: >-
          More environment variables for the ranks, such as LD_LIBRARY_PATH. They are stored with the evidence. They
          cannot change the ring, NCCL_MNNVL_ENABLE or NCCL_DEBUG.
        type: list
        elements: str
        default: []
        context: {pattern: '[A-Za-z_]\w*=.*', expected: NAME=VALUE. A value with a comma needs a list in a plan}
      cluster_launcher:
        description: >-
          What starts the ranks: mpirun, through SSH, or Slurm's srun, which needs no SSH between the hosts.
        default: mpirun
        choices: [mpirun, srun]
        context: {stronger: same}
      cluster_srun_options:
        description: Further options of srun, each one word.
        type: list
        elements: str
        default: [--mpi=pmix]
        context: {pattern: --\w.*, expected: an option such as --partition=gpu, stronger: same}
      cluster_ssh_port:
        description: >-
          The port on which the hosts log in to each other. 0 leaves it to ssh, which with a throwaway key means 22.
        type: int
        default: 0
        context: {max: 65535, stronger: same}
      cluster_throwaway_key:
        description: Let the hosts log in to each other with keys that are made for this stage, and removed after it.
        type: bool
        default: false
        context: {stronger: same}
      cluster_require_vendor_tool:
        description: >-
          On GPUs: require nccl-tests. Otherwise the built-in probe is used where that is not installed.
        type: bool
        default: false
        context: {stronger: higher}
