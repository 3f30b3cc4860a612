---
argument_specs:
  main:
    short_description: Train a small model, alone and with other hosts
    options:
      training_cases:
        description: >-
          The cases to run: `ddp-PRECISION-bMB[-buffers][-unused][-view][-static]`, `mesh-1d` or `mesh-2d`. `matrix`
          stands for both meshes, and every combination of the six settings that are for it.
        type: list
        elements: str
        default: [ddp-fp32-b25-buffers, ddp-fp16-b100-view-static, ddp-fp16-b1-unused, mesh-2d]
        context:
          stronger: higher
          pattern: matrix|mesh-[12]d|ddp-(fp32|fp16|bf16)-b[1-9]\d*(-buffers)?(-unused)?(-view)?(-static)?
          expected: matrix, mesh-1d, mesh-2d, or a name such as ddp-bf16-b25-buffers-unused-view-static, in that order
          required: the cases to run
      training_precisions:
        description: >-
          For the case `matrix`: the precisions.
        type: list
        elements: str
        default: [fp32, fp16, bf16]
        choices: [fp32, fp16, bf16]
      training_bucket_mb:
        description: >-
          For the case `matrix`: the values of DDP's bucket_cap_mb.
        type: list
        elements: int
        default: [1, 25, 100]
      training_broadcast_buffers:
        description: >-
          For the case `matrix`: the values of DDP's broadcast_buffers, which is `-buffers` in a case's name.
        type: list
        elements: bool
        default: [false, true]
      training_find_unused_parameters:
        description: >-
          For the case `matrix`: the values of DDP's find_unused_parameters, which is `-unused` in a case's name.
        type: list
        elements: bool
        default: [false, true]
      training_gradient_as_bucket_view:
        description: >-
          For the case `matrix`: the values of DDP's gradient_as_bucket_view, which is `-view` in a case's name.
        type: list
        elements: bool
        default: [false, true]
      training_static_graph:
        description: >-
          For the case `matrix`: the values of DDP's static_graph, which is `-static` in a case's name.
        type: list
        elements: bool
        default: [false, true]
      training_iterations:
        description: The training steps of each case.
        type: int
        default: 20
        context: {min: 3, max: 10000, stronger: higher}
      training_seconds:
        description: How long each device repeats the seeded matrix product.
        type: int
        default: 60
        context: {stronger: higher}
      training_size:
        description: The side of the matrices, and twice the width of the network. 0 is 8192, or 512 on CPUs.
        type: int
        default: 0
        choices: [0, 128, 256, 512, 1024, 2048, 4096, 8192, 16384]
      training_cpu_ranks:
        description: The ranks on a host that has no accelerator.
        type: int
        default: 2
        context: {max: 256}
      training_straggler_percent:
        description: >-
          How far a device's matrix products may fall behind those of its host's other devices. 0 compares no speeds.
        type: int
        default: 15
        context: {min: 0, max: 99}
      training_tolerance_percent:
        description: How far a pair's step rate may fall behind the healthy pairs. 0 compares no speeds.
        type: int
        default: 25
        context: {min: 0, max: 99}
      training_together_percent:
        description: How far all hosts together may fall behind a healthy pair. 0 runs no such round.
        type: int
        default: 60
        context: {min: 0, max: 99}
      training_timeout_seconds:
        description: How long a rank waits for the others in one collective.
        type: int
        default: 180
        context: {stronger: same}
      training_launcher:
        description: >-
          What starts the ranks: torchrun, or `launch` for `python -m torch.distributed.launch`.
        default: torchrun
        choices: [torchrun, launch]
        context: {stronger: same}
      training_python:
        description: The Python that has PyTorch, for the launcher `launch`.
        default: python3
        context: {stronger: same}
      training_image:
        description: The container image. Empty is `run.container_image`, and if that is empty too, no container.
        default: ''
        context: {pattern: '([^\s-]\S*)?', expected: 'an image such as pytorch/pytorch:latest', stronger: same}
      training_env:
        description: More environment variables for the ranks. They are stored with the evidence.
        type: list
        elements: str
        default: []
        context: {pattern: '[A-Za-z_]\w*=.*', expected: NAME=VALUE. A value with a comma needs a list in a plan}
