metrics:
  burn_rail_bandwidth: {title: Rail speed in the burn, unit: Gb/s}
  burn_port_errors: {title: Port errors since the burn began, unit: errors}
  burn_peer_bandwidth: {title: Copies between GPUs in the burn, unit: GB/s}
  burn_cpu_workers: {title: CPUs loaded in the burn, unit: CPUs}
  burn_load_steps: {title: Steps from idle to full load, unit: steps}

findings:
  soak.slow:
    message: >-
      rail {rail} carried {value} Gb/s in the burn, where {usual} is usual: in {turns} turns ({minutes:g} min), from
      minute {start}. The fault follows this rail: {partners} did well with others
    causes: A transceiver, cable or adapter that fails when it is hot, or the adapter's PCIe link.
    action: &swap >-
      Compare this rail's curves of errors and optic temperature with the others'. Swap the cable, then the switch
      port, then the adapter, and run the burn again with other hosts.
    worse: {value: lower}
  soak.all_slow:
    message: >-
      all or nearly all rails were slow in the burn, at about {value} Gb/s where {usual} is usual, from minute {start}. The fault
      follows this host: {partners} did well with others
    causes: Too little airflow over the adapters, slow host memory, or a PCIe switch.
    action: Check the fans and the adapters' temperatures, and run the `memory` and `pcie` stages.
    worse: {value: lower}
  soak.switch:
    message: >-
      burn: the hosts on {switch} were slow together ({hosts}): {value} Gb/s where {usual} is usual, for {minutes:g} min
      from minute {start}
    causes: The switch or its uplinks, or other traffic through it.
    action: Read that switch's log, temperatures and error counters for that time, then run the burn again.
  soak.undecided:
    message: >-
      burn: {hosts} were slow together, and no one host explains it: {value} Gb/s where {usual} is usual, for
      {minutes:g} min from minute {start}
    causes: A switch that they share, other traffic on the fabric or, of only two hosts, either one.
    action: Run the burn again on a quiet fabric, with four or more hosts and the `links` stage, which finds their switches.
  soak.brief:
    message: "rail {rail} carried {value} Gb/s for {minutes:g} min from minute {start}, where {usual} is usual. That may be chance"
    causes: Other traffic on the fabric, or a fault that comes and goes.
    action: If it is the same rail in another burn, swap its cable.
  soak.noisy:
    message: so many turns of its group were slow that a spell of {turns} turns could not be told from chance
    causes: A fabric that is oversubscribed between switches, or other traffic.
    action: Set `accept_switch` in the inventory, so that the hosts of one switch load each other.
  skip.idle_rails:
    message: "the plan {plan} asks for load on every rail during the burn, and there was too little: {said}"
    action: >-
      Run `accept run --failed`, which lends it partners. All its rails must be up, and `run.rack_limit` must let two like
      hosts burn at once. To accept hosts without that load, take `rdma` out of `burn.beside` in the inventory's plan.
  soak.alone:
    message: it burnt alone, so its rails were watched but carried no load
    action: Run the burn with another host of its kind, and with a `run.rack_limit` that lets them burn together.
  soak.no_partners:
    message: "its partners were absent or at fault for most of the burn, so these rails had little load: {rails}"
    action: Run the burn again with sound hosts of its kind.
  soak.few_rails:
    message: "only {found} of its {expected} rails were up before the burn. The others carried no load"
    action: Make the `links` stage pass, and run the burn again.
  soak.cut_short:
    message: "this load lasted {seconds:.0f} s of the burn's {planned} s"
    action: Read its raw output, fix the reported error, and run the burn again.
  soak.down_before:
    message: the port was Active in preflight, and no longer when the burn began
    action: Make the `links` stage pass, and run the burn again.
  soak.went_down:
    message: "the port was {state} {seconds:.0f} s into the burn"
    causes: &hot_link A transceiver or cable that fails when it is hot, or the switch port.
    action: *swap
  soak.rate_fell:
    message: "the link ran at {rate:g} Gb/s, not {usual:g}, {seconds:.0f} s into the burn"
    causes: *hot_link
    action: *swap
    worse: {rate: lower}
  soak.cables_unread:
    message: "mlxlink gave no reading in the burn, so the optics were not watched: {said}"
    action: Install NVIDIA's firmware tools or mstflint, and run as root.
  soak.no_new_connection:
    message: "it made a new RDMA connection before the burn, and none after it: {said}"
    causes: The adapter's firmware or driver is stuck, though the port may still be Active.
    action: Send the kernel log to the vendor. Update the firmware and reboot, then run the burn again.
  soak.no_loopback:
    message: "a port could not connect to itself, so the fresh connection after the burn proved nothing: {said}"
    action: Run the `rdma` stage after the burn. It connects each rail anew.
  soak.died_in_step:
    message: "failed in step {step} from idle to full load, while other GPUs went on: {said}"
    causes: A weak power feed or voltage regulator.
    action: Find this GPU's Xid in the kernel log, and send it to the vendor with the BMC's event log.
    lasting: true
  soak.slow_links:
    message: "its copies with other GPUs fell to {percent}% of the usual speed in {count} bursts of the burn"
    causes: A link or retimer that fails when it is hot.
    action: Read this GPU's link errors in `postflight`, and have its module or the baseboard checked.
    worse: {percent: lower}
  soak.uneven_links:
    message: "copies between these GPUs fell to {percent}% of the usual speed in {count} bursts. No one GPU explains it"
    action: Compare the curves of copies with those of another host.
