"""hccn_tool: the queries of an NPU's RoCE port, its ping and its bandwidth test."""

import os

from acceptance.sim import ascend, cabling
from acceptance.sim.ascend import Npu
from acceptance.sim.machine import Machine

NAMES = ("hccn_tool",)
FAULTS = {
    "npu_port_degraded": "the port of `npu` trains at half its rate",
    "npu_port_slow": "the port of `npu` trains at full rate, and carries `percent` less",
    "npu_port_lossy": "the port of `npu` loses one ping in three",
    "npu_port_no_address": "the port of `npu` has no IP address",
    "npu_port_dim": "one lane of the port of `npu` receives too little light",
    "npu_port_errors": "the port of `npu` adds `count` to its `counter`, at once or `after` a load",
    "npu_tls_on": "`npu` has TLS on, where others have it off",
}
COUNTERS = (
    "mac_tx_pfc_pkt_num",
    "mac_rx_bad_pkt_num",
    "mac_tx_bad_pkt_num",
    "mac_rx_fcs_err_pkt_num",
    "roce_rx_err_pkt_num",
    "roce_tx_err_pkt_num",
    "roce_new_pkt_rty_num",
)
PAYLOAD = 0.98
INVALID, FAILED = 1, 255
RULE = "-" * 116
End = tuple[Machine, Npu]


def main(machine: Machine, name: str, args: list[str]) -> int:
    ported = ascend.npus(machine) if machine.hardware.rail_gbps else []
    npu = next((npu for npu in ported if args[:2] == ["-i", str(npu.physical)]), None)
    match args[2:] if npu else []:
        case ["-lldp", "-g"] if npu:
            print(_lldp(machine, npu), end="")
            return 0
        case [query, "-g"] if npu and (answer := _query(machine, npu, query)):
            print(answer)
            return 0
        case ["-ping", "-g", "address", ip] if npu:
            return _ping((machine, npu), ip)
        case ["-roce_test", "reset"]:
            return 0
        case ["-roce_test", "ib_send_bw", *words, "-tcp"] if npu and len(words) % 2 == 0:
            options = dict(zip(words[::2], words[1::2], strict=True))
            if set(options) <= {"-s", "-D", "-tclass", "address"}:
                with machine.load("rdma"):
                    return _send((machine, npu), options)
    print("Command execute failed!")
    return INVALID


def _query(machine: Machine, npu: Npu, query: str) -> str | None:
    up, ip = ascend.port_is_up(machine, npu), _ip(machine, npu)
    tls = int(bool(machine.fault("npu_tls_on", npu=npu.physical)))
    unset = "Get ipconf failed, because no ip was preset there!"
    return {
        "-link": f"link status: {'UP' if up else 'DOWN'}",
        "-speed": f"Speed: {1000 * _rate(machine, npu)} Mb/s" if up else "Speed: Unknown!",
        "-ip": f"ipaddr:{ip}\nnetmask:255.254.0.0" if ip else unset,
        "-net_health": f"net health status: {'Success' if up and ip else 'Fault'}",
        "-tls": f"dev_id:{npu.physical}, tls switch[{tls}](0:disable, 1:enable), "
        "tls preconfigured[1](0:non-preset, 1:preset), tls alarm time threshold[60]days",
        "-stat": _statistics(machine, npu),
        "-optical": _optical(machine, npu),
    }.get(query)


def _lldp(machine: Machine, npu: Npu) -> str:
    if not ascend.port_is_up(machine, npu) or machine.fault("lldp_silent", rail=npu.physical):
        return ""
    far = cabling.far_end(machine, npu.physical)
    cage, half = divmod(far.port - 1, 2)
    tlvs = {
        "Chassis ID": f"MAC: {far.mac}",
        "Port ID": f"Ifname: 400GE1/1/{cage + 1}:{half + 1}",
        "Time to Live": "120",
        "System Name": far.name or "HUAWEI",
        "System Description": "Versatile Routing Platform Software\nVRP (R) software",
        "Maximum Frame Size": "9216",
    }
    return (
        "".join(f"{title} TLV\n\t{text}\n" for title, text in tlvs.items()) + "End of LLDPDU TLV\n"
    )


def _ip(machine: Machine, npu: Npu) -> str:
    if machine.fault("npu_port_no_address", npu=npu.physical):
        return ""
    own = machine.random("npu ports").randrange(4096)
    return f"198.{18 + own // 2048}.{own // 8 % 256}.{own % 8 * 32 + npu.physical + 1}"


def _rate(machine: Machine, npu: Npu) -> int:
    halved = machine.fault("npu_port_degraded", npu=npu.physical)
    return machine.hardware.rail_gbps // (2 if halved else 1)


def _statistics(machine: Machine, npu: Npu) -> str:
    counts = dict.fromkeys(COUNTERS, 0)
    counts["mac_tx_pfc_pkt_num"] = 9000 * ascend.has_been_loaded(machine)
    if fault := machine.fault("npu_port_errors", npu=npu.physical):
        counts[fault.get("counter", "mac_rx_fcs_err_pkt_num")] = fault.get("count", 500)
    return "\n".join(["packet statistics:", *(f"{name}:{n}" for name, n in counts.items())])


def _optical(machine: Machine, npu: Npu) -> str:
    up = ascend.port_is_up(machine, npu)
    light = [machine.noisy(1, 0.1, "light", npu.physical, lane) * up for lane in range(4)]
    if machine.fault("npu_port_dim", npu=npu.physical):
        light[1] = 0.09
    fields = {
        "present": "present",
        "temperature": "45 C",
        "vendor name": "Simulated",
        "vendor part number": "SIM-200G-SR4",
        "vendor serial number": machine.serial("module", npu.physical),
        **{f"Rx Power{lane}": f"{mw:.4f} mW" for lane, mw in enumerate(light)},
        "Temp High Thres": "70 C",
        "Temp Low Thres": "0 C",
        "RxPower High Thres": "3.1623 mW",
        "RxPower Low Thres": "0.1445 mW",
        "Rx Los Flag": "0x0" if up else "0xf",
    }
    return "\n".join(["optical info:", *(f"{key:21}: {value}" for key, value in fields.items())])


def _path(own: End, ip: str) -> list[End]:
    """Both ends, or nothing where no packet gets through."""
    hosts = map(own[0].peer, os.listdir(os.path.dirname(own[0].folder)))
    far = [(host, npu) for host in hosts for npu in ascend.npus(host) if _ip(host, npu) == ip]
    ends = [own, *far[:1]]
    return ends if far and all(ascend.port_is_up(*end) for end in ends) else []


def _ping(own: End, ip: str) -> int:
    path = _path(own, ip)
    lossy = any(host.fault("npu_port_lossy", npu=npu.physical) for host, npu in path)
    lost = int(lossy) if path else 3
    print(f"device {own[1].physical} PING {ip}")
    for number in range(3):
        print(f"recv time out seq={number}" if number < lost else f"recv seq={number},time=0.05ms")
    print(f"3 packets transmitted, {3 - lost} received, {100 * lost / 3:.2f}% packet loss")
    return FAILED if lost else 0


def _carried(machine: Machine, npu: Npu) -> float:
    slow = machine.fault("npu_port_slow", npu=npu.physical)
    return PAYLOAD * _rate(machine, npu) * (1 - slow.get("percent", 40) / 100 if slow else 1)


def _send(own: End, options: dict[str, str]) -> int:
    (machine, npu), ip = own, options.get("address")
    size, seconds = int(options.get("-s", 65536)), int(options.get("-D", 1))
    print("Dsmi get perftest status end. (status=1)\nDsmi start roce perftest end. (out=1)")
    print("roce_report:")
    if not (path := _path(own, ip) if ip else [own]):
        print(f"Couldn't connect to {ip}:18515")
        return FAILED
    gbps = min(_carried(*end) for end in path) * machine.uplink_share(path[-1][0])
    per_second = machine.noisy(gbps, 0.004, "roce", npu.physical, ip) * 1e9 / 8
    mib, count = per_second / 2**20, round(per_second / size * seconds / 2)
    print(
        RULE,
        "                    Send BW Test",
        " Dual-port       : OFF          Device         : hns_0",
        RULE,
        " #bytes     #iterations    BW peak[MB/sec]    BW average[MB/sec]   MsgRate[Mpps]",
        f" {size:<11}{count:<15}{0:<19.2f}{mib:<21.2f}{per_second / size / 1e6:f}",
        RULE,
        sep="\n",
    )
    return 0
