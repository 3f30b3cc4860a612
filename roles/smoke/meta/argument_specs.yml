---
argument_specs:
  main:
    short_description: Run the site's own test suite
    options:
      smoke_suite:
        description: >-
          The suite's YAML file on the controller, which the stage needs: a path, or a name in `suites/`, beside the
          inventory or in the working folder.
        default: ''
        context: {required: the YAML file of the site's own tests, stronger: same}
      smoke_tests:
        description: The ids of the tests to run. With neither these nor `smoke.groups`, all run.
        type: list
        elements: str
        default: []
      smoke_groups:
        description: The groups whose tests run, beside those of `smoke.tests`.
        type: list
        elements: str
        default: []
      smoke_num_devices:
        description: >-
          Give every test this many devices, as `--num-devices` does. With 0, each gets as many as it asks for.
        type: int
        default: 0
      smoke_devices:
        description: >-
          Give every test these devices, by index, as `--devices` does. With `smoke.num_devices`, the first so many of
          them.
        type: list
        elements: int
        default: []
      smoke_image:
        description: >-
          Each command runs in a new container of this image, in place of `run.container_image`. It needs /bin/bash.
        default: ''
        context: {pattern: '([^\s-]\S*)?', expected: 'an image such as vllm/vllm-openai:latest', stronger: same}
