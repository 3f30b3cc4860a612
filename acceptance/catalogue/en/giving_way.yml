findings:
  host.busy:
    message: "somebody's job came to the accelerators, so the load was ended and has no result: {processes}"
    action: >-
      Drain the host or wait for that work to end, then run the stage again. If the process is a
      monitor, name it in `run.harmless_processes`.
    blocks_load: true
  partner.busy:
    message: "no result, because its partner {partner} gave way to somebody's job"
    action: Run the stage again when both hosts are free.
