metrics:
  port_flaps: {title: Link flaps, unit: times}
  port_damaged: {title: Symbol and receive errors, unit: errors}
  nvlink_retrains: {title: NVLink retrainings, unit: times}
  aer_total: {title: Corrected PCIe errors since boot, unit: errors}
  dimm_corrected: {title: Corrected memory errors since boot, unit: errors}
  gpu_slowed: {title: Hardware slowdowns seen, unit: times}
findings:
  rate.link:
    message: "{metric}: {count} in the last 24 h (limit {limit})"
    causes: A loose, dirty or failing cable or transceiver, or a switch that keeps restarting.
    action: Clean and reseat the cable at both ends. If it repeats, swap the cable.
    worse: {count: higher}
  rate.device:
    message: "{metric}: {count} in the last 24 h (limit {limit})"
    causes: The part or its connection is wearing out.
    action: Have the vendor inspect the part, and replace it if the count keeps growing.
    worse: {count: higher}
  rate.slowed:
    message: "{count} watches in the last 24 h found it slowed by its hardware (limit {limit})"
    causes: A failed fan or power supply, a loose heat sink, or a room that is too warm.
    action: Check the inlet temperature, the fans and the power supplies, then run `burn`.
    worse: {count: higher}
  watch.slowed:
    message: "is slowed now: {reason}"
    causes: Heat, or too little power.
    action: If this repeats, check the inlet temperature, the fans and the power supplies.
  watch.rails_unseen:
    message: only {found} of {expected} rails can be seen from the host
    causes: A pod or a virtual machine has taken the others, or a card has failed.
    action: Run `links` when the host is free.
  standing.watched:
    message: seen in service, in run {run}
    action: Run it again when the host is free, with `accept run --failed`.
