---
argument_specs:
  main:
    short_description: Serve a model and measure it
    options:
      model_path:
        description: The model's folder on the host. The stage starts a server for it, and stops it again.
        default: ''
        context:
          stronger: same
          required: a model's folder on the hosts
          pattern: (/[^:]*)?
          expected: an absolute path on the host, without a colon
      model_endpoint:
        description: >-
          A server that is already running, in place of one that the stage starts. Its key is `accept_model_api_key`.
        default: ''
        context:
          stronger: same
          required: the URL of a running OpenAI-compatible server
          pattern: (https?://[^\s/@?#]+(/[^\s?#]*)?)?
          expected: a URL such as http://10.0.0.5:8000, with its key in accept_model_api_key
      model_name:
        description: The model to ask `model.endpoint` for. Empty is the first that it lists.
        default: ''
        context: {stronger: same}
      model_tokenizer:
        description: >-
          The client's tokenizer: a folder on the host. Empty is `model.path`, or else the model's entry in the Hugging
          Face cache.
        default: ''
        context: {pattern: '(/[^:]*)?', expected: 'an absolute path on the host, without a colon', stronger: same}
      model_image:
        description: The image in which the server and the client run, in place of `run.container_image`.
        default: ''
        context: {pattern: '([^\s-]\S*)?', expected: 'an image such as vllm/vllm-openai:latest', stronger: same}
      model_command:
        description: >-
          The server's command line, in which `<path>`, `<port>`, `<name>` and `<devices>` are filled in. It must listen
          on that port, and call its model by that name.
        type: list
        elements: str
        default:
          [vllm, serve, <path>, --host=127.0.0.1, --port=<port>, --served-model-name=<name>,
           --tensor-parallel-size=<devices>]
        context: {stronger: same}
      model_server_options:
        description: Further arguments for the server, such as --max-model-len=4096.
        type: list
        elements: str
        default: []
      model_client_options:
        description: Further arguments for `vllm bench serve`, such as --trust-remote-code.
        type: list
        elements: str
        default: []
      model_port:
        description: The port of the server that the stage starts, on 127.0.0.1.
        type: int
        default: 18590
        context: {max: 65535, stronger: same}
      model_devices:
        description: >-
          How many devices the server spreads the model over: its tensor-parallel size. 0 is all.
        type: int
        default: 0
      model_ready_seconds:
        description: How long the server may take to load its model.
        type: int
        default: 1800
        context: {stronger: same}
      model_question:
        description: What the model is asked before the load and after it.
        default: What is the capital of France?
        context: {pattern: '(?s).+', expected: a question}
      model_answer:
        description: What the answer to `model.question` must contain, in upper or lower case.
        default: Paris
        context: {pattern: '(?s).+', expected: a word that a sensible answer contains}
      model_concurrencies:
        description: How many requests are in flight, for each run of the client.
        type: list
        elements: int
        default: [1, 4, 16, 64, 256]
        context: {stronger: higher}
      model_prompts:
        description: >-
          The requests at each concurrency. Below concurrency 4 they shrink in proportion, so 500 become 125 at
          concurrency 1. There are never fewer than the concurrency.
        type: int
        default: 500
        context: {stronger: higher}
      model_input_tokens:
        description: The length of each random prompt.
        type: int
        default: 512
      model_output_tokens:
        description: The length of each reply. With one token there is no time per token.
        type: int
        default: 128
        context: {min: 2}
      model_timeout_seconds:
        description: How long one run of the client may take.
        type: int
        default: 3600
        context: {stronger: same}
      model_max_ttft_ms:
        description: A limit in ms on the 99th percentile of the time to the first token. 0 is no limit.
        type: float
        default: 0.0
      model_max_tpot_ms:
        description: A limit in ms on the 99th percentile of the time per output token. 0 is no limit.
        type: float
        default: 0.0
      model_max_itl_ms:
        description: A limit in ms on the 99th percentile of the gap between two chunks. 0 is no limit.
        type: float
        default: 0.0
      model_max_e2el_ms:
        description: A limit in ms on the 99th percentile of the time for a whole request. 0 is no limit.
        type: float
        default: 0.0
      model_min_concurrency:
        description: The concurrency that must stay within the latency limits.
        type: int
        default: 1
        context: {stronger: higher}
      model_min_qps:
        description: The requests a second that the best run within the latency limits must reach. 0 is not judged.
        type: float
        default: 0.0
        context: {stronger: higher}
      model_min_tokens_per_second:
        description: The output tokens a second that the best run within the latency limits must reach. 0 is not judged.
        type: float
        default: 0.0
        context: {stronger: higher}
      model_wrk_seconds:
        description: >-
          How long wrk asks for short completions. 0 is never, and -1 is 30 s if wrk is installed. Any other time needs
          wrk.
        type: int
        default: -1
        context: {min: -1, stronger: higher}
      model_wrk_connections:
        description: wrk's open connections. 0 is the highest of `model.concurrencies`, up to 64.
        type: int
        default: 0
        context: {stronger: higher}
