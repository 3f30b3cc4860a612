---
argument_specs:
  main:
    short_description: Test the hosts' Ethernet in pairs
    options:
      network_seconds:
        description: 'How long each of a pair''s five tests lasts: ping, then TCP and UDP in each direction.'
        type: int
        default: 10
        context: {max: 86400, stronger: higher}
      network_tolerance_percent:
        description: >-
          How far a pair's TCP speed may fall behind the healthy pairs. 0 compares no speeds, because on most networks
          they vary with the CPUs and with other traffic. Set it only on a quiet network of like links.
        type: int
        default: 0
        context: {max: 99}
      network_max_loss_percent:
        description: The share of pings that may be lost. One lost ping alone never fails.
        type: float
        default: 1.0
        context: {min: 0, max: 100, stronger: lower}
      network_max_udp_loss_percent:
        description: The share of UDP datagrams that may be lost. A busy receiver drops some on a sound network.
        type: float
        default: 10.0
        context: {min: 0, max: 100, stronger: lower}
      network_mtu:
        description: The MTU that every path must carry. 0 is the smaller one of the two hosts' interfaces, up to 9216.
        type: int
        default: 0
        context: {max: 65535, stronger: higher}
      network_streams:
        description: Parallel TCP connections.
        type: int
        default: 4
        context: {max: 128}
      network_udp_mbps:
        description: The rate of the UDP test, in Mb/s. It measures loss and jitter, not capacity.
        type: int
        default: 20
