"""Every pair of GPUs exchanges data as fast as the other pairs on the same kind of path."""

from collections import defaultdict
from collections.abc import Mapping

from acceptance.checks.host import Host
from acceptance.checks.platform import pairs
from acceptance.checks.platform.pairs import Pair
from acceptance.checks.platform.speeds import Speed, heat_map
from acceptance.checks.registry import check, saved_output
from acceptance.checks.result import Result
from acceptance.config.profile import Accelerator
from acceptance.model import Status
from acceptance.parsers import ParseError
from acceptance.phrases import phrase
from acceptance.store.output import Output
from acceptance.vendors.nvidia.checks import cuda, floors, wrong_data
from acceptance.vendors.nvidia.checks.probe_run import ProbeRun, stood_in
from acceptance.vendors.nvidia.parsers import nvidia_smi_topo, p2p_bandwidth
from acceptance.vendors.nvidia.parsers.p2p_bandwidth import Copies, Report

TOOL = "p2pBandwidthLatencyTest"
STAGED = "staged"
"""The path of a pair without peer access, whatever joins the two: through host memory."""
FAMILIES = {
    "NV": "p2p_nvlink",
    "PIX": "p2p_switch",
    "PXB": "p2p_switch",
    "PHB": "p2p_cpu",
    "NODE": "p2p_cpu",
    "SYS": "p2p_cross_cpu",
    "SOC": "p2p_cross_cpu",
    STAGED: "p2p_staged",
}

Paths = Mapping[Pair, str]
"""As `nvidia-smi topo -m` names them. A pair whose path is not known is left out."""


@check("p2p.pairs", vendor="nvidia")
def every_pair_is_as_fast_as_its_path(host: Host, result: Result) -> None:
    if host.accelerator.count == 1:
        result.not_applicable("the profile has one GPU")
        return
    if stood_in(host, "probe"):
        report = _as_report(run := ProbeRun(host, "probe"))
        label: pairs.Label = run.label
    else:
        result.tool = TOOL
        report = p2p_bandwidth.parse(cuda.text_of(host, "p2p-bandwidth"))
        label = cuda.labels(host, report.gpu_count)
    paths = _promised_paths(report, host.accelerator)
    with result.attempt():
        topology = nvidia_smi_topo.parse(host.step("topology").text)
        if topology.paths.keys() != report.peer_access.keys():
            counts = phrase("{} GPUs, and {} {}", len(topology.gpus), result.tool, report.gpu_count)
            raise ParseError(phrase("the topology has {}", counts))
        paths = topology.paths
    _judge(report, paths, label, result)


def _as_report(run: ProbeRun) -> Report:
    run.report_obstacles(run.host.accelerator.count)
    wrong_data.judge(run)
    copies = Copies(
        *(run.speeds(test, run.peer_access) for test in ("write", "two_way", "latency"))
    )
    return Report(len(run.gpus), run.peer_access, copies, staged=Copies({}, {}, {}), closed=True)


@saved_output(
    "p2p-bandwidth",
    "p2p.pairs",
    signature=r"\[P2P \(Peer-to-Peer\) GPU|P2P=(?:En|Dis)abled|p2pBandwidthLatencyTest\.cu",
)
def saved(output: Output, result: Result) -> None:
    cuda.stop_on_error(output.both, result)
    report = p2p_bandwidth.parse(output.both)
    _judge(report, _promised_paths(report, result.accelerator), cuda.by_index, result)


def _promised_paths(report: Report, wanted: Accelerator | None) -> Paths:
    if wanted and wanted.all_to_all and wanted.links:
        return dict.fromkeys(report.peer_access, f"NV{wanted.links}")
    return {}


def _judge(report: Report, paths: Paths, label: pairs.Label, result: Result) -> None:
    tool = result.tool or TOOL
    if report.gpu_count == 1:
        raise ParseError(phrase("{} saw one GPU, so it measured no pair", tool))
    cuda.require_every_gpu(result, tool, report.gpu_count)
    cuda.require_closing_note(result, TOOL, report.closed)
    pairs.judge_access(result, report.peer_access, label)
    if wanted := result.accelerator:
        _judge_nvlinks(report, paths, wanted, label, result)
    direct, staged = report.direct.one_way, report.staged.one_way
    slow = [p for p, has in report.peer_access.items() if has and 2 * direct[p] < staged.get(p, 0)]
    for subject, group in pairs.suspects(slow, direct, label).items():
        worst = min(group, key=direct.__getitem__)
        status = Status.FAIL if wanted and wanted.peer_access else Status.WARN
        result.note(
            status, "p2p.slower_than_staged", subject, value=direct[worst], staged=staged[worst]
        )
    by_path = defaultdict[str, list[Pair]](list)
    for pair, access in report.peer_access.items():
        by_path[paths.get(pair, "") if access else STAGED].append(pair)
    for path, group in by_path.items():
        _judge_path(report, path, group, label, result)
    heat_map(result, "p2p_bandwidth", report.gpu_count, report.direct.one_way)
    heat_map(result, "p2p_two_way_bandwidth", report.gpu_count, report.direct.two_way)
    heat_map(result, "p2p_latency", report.gpu_count, report.direct.latency_us)


def _judge_path(
    report: Report, path: str, group: list[Pair], label: pairs.Label, result: Result
) -> None:
    family = FAMILIES.get(path.rstrip("0123456789"), "p2p")
    wanted, links, direct = result.accelerator, _links(path), report.direct
    one_way, two_way = (
        floors.over_nvlink(wanted, links, two_way=both) if wanted and links else None
        for both in (False, True)
    )
    # Only NVLink is even enough to reject a host on. The tool calls staged latency unstable.
    for figure, values, if_uneven, floor in (
        ("bandwidth", direct.one_way, Status.FAIL if links else Status.WARN, one_way),
        ("two_way_bandwidth", direct.two_way, Status.WARN, two_way),
        ("latency", direct.latency_us, None if path == STAGED else Status.WARN, None),
    ):
        speed = Speed(result, f"{family}_{figure}", label, if_uneven, floor=floor)
        speed.of_pairs({pair: values[pair] for pair in group})


def _judge_nvlinks(
    report: Report, paths: Paths, wanted: Accelerator, label: pairs.Label, result: Result
) -> None:
    """What the median cannot show: links that are missing, or that staged copies leave unused."""
    links = {pair: _links(path) for pair, path in paths.items()}
    if wanted.all_to_all and wanted.links:
        short = [pair for pair, count in links.items() if count < wanted.links]
        for subject, group in pairs.suspects(short, links, label).items():
            fewest = min(links[pair] for pair in group)
            result.fail("p2p.few_links", subject, count=fewest, expected=wanted.links)
    rates = {pair: n * (wanted.link_gb_per_s or 0) for pair, n in links.items() if n}
    measured = report.direct.one_way
    staged = [pair for pair in rates if not report.peer_access[pair]]
    idle = [pair for pair in staged if measured[pair] < floors.NVLINK_COPY / 100 * rates[pair]]
    for subject, group in pairs.suspects(idle, rates, label).items():
        worst = min(group, key=measured.__getitem__)
        result.fail("p2p.below_links", subject, value=measured[worst], rate=round(rates[worst]))


def _links(path: str) -> int:
    return int(path[2:]) if path.startswith("NV") else 0
