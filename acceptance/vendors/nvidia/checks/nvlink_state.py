"""Every NVLink is up at its speed, stays up, and counts no errors during the run."""

import re
from collections.abc import Sequence

from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import Host
from acceptance.checks.platform.counters import growth
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.model import Limit, Status
from acceptance.parsers import ParseError
from acceptance.phrases import phrase
from acceptance.store.output import Output
from acceptance.vendors.nvidia.checks import survey
from acceptance.vendors.nvidia.parsers import nvidia_smi_nvlink
from acceptance.vendors.nvidia.parsers.nvidia_smi_nvlink import Gpu

SPEED_TOLERANCE = 0.1
"""Drivers print one link with or without its coding overhead, as 25 or 25.781 GB/s."""
_ON_A_BOARD = re.compile(r"SXM|HBM3|NVIDIA (?:H20|H200|H800|G?B[23]00)$")
"""Models whose links are soldered, and need no bridge."""
_SIGNATURE = r"^\s*GPU \d+: .*\n\s*(?:Link \d+: |NVML: .*(?i:nvlink)|Device does not have or sup)"

Errors = dict[tuple[int, str], int]
"""By link and counter."""


def _has_links(host: Host) -> bool:
    return bool(host.accelerator.links) and any_found(host)


@check("preflight.nvlink", vendor="nvidia", when=_has_links)
def counters_can_be_read(host: Host, result: Result) -> None:
    """Postflight needs them, and that is better learnt before the hours of load."""
    _counters(host, "preflight", _states(host, "preflight"))


@check("devices.nvlink", vendor="nvidia", when=_has_links)
def every_link_is_up(host: Host, result: Result) -> None:
    states = _states(host, "preflight")
    _judge_states(states, result)
    _judge_old_errors(_counters(host, "preflight", states), result)


@watches("devices.nvlink", vendor="nvidia", when=_has_links)
def links_in_use_are_up(host: Host, result: Result) -> None:
    if any(gpu.mig for gpu in survey.answering(host)):
        result.not_applicable("MIG switches NVLink off")
        return
    states = _states(host, "preflight")
    _judge_states(states, result)
    for label, errors in _counters(host, "preflight", states).items():
        result.record("nvlink_errors", sum(errors.values()), label)
        result.record("nvlink_retrains", sum(_retrains(errors).values()), label)


def _retrains(errors: Errors) -> Errors:
    return {key: count for key, count in errors.items() if "recovery" in key[1].lower()}


@check("postflight.nvlink", vendor="nvidia", when=_has_links)
def links_stayed_clean(host: Host, result: Result) -> None:
    before, after = _states(host, "preflight"), _states(host, "postflight")
    for label, gpu in before.items():
        if label in after and (lost := sorted(gpu.speeds.keys() - after[label].speeds.keys())):
            result.fail("nvlink.dropped", label, links=_listed(lost))
    old = _counters(host, "preflight", before)
    for label, errors in _counters(host, "postflight", after).items():
        earlier = old.get(label, errors)
        new = {key: growth(earlier.get(key, 0), n) for key, n in errors.items()}
        result.measure("nvlink_new_errors", sum(new.values()), label)
        retrained = _retrains(new)
        if count := sum(retrained.values()):
            result.fail("nvlink.retrained", label, said=_told(retrained), count=count)
        elif any(new.values()):
            result.warn("nvlink.new_errors", label, said=_told(new))


@saved_output("nvidia-smi-nvlink", "devices.nvlink", signature=_SIGNATURE, begins=(r"^\s*GPU 0: ",))
def saved_links(output: Output, result: Result) -> None:
    wanted = result.accelerator
    if wanted and wanted.links == 0:
        result.not_applicable("the profile has no NVLink")
        return
    gpus = nvidia_smi_nvlink.parse(output.text)
    states = {f"GPU {gpu.index}": gpu for gpu in gpus if gpu.has_state}
    errors = {f"GPU {gpu.index}": _flat(gpu) for gpu in gpus if gpu.errors}
    _judge_states(states, result)
    _judge_old_errors(errors, result)
    told = states.keys() | errors.keys()
    if blank := sorted({f"GPU {gpu.index}" for gpu in gpus if not gpu.closed} - told):
        raise ParseError(phrase("nothing is listed for {}", ", ".join(blank)))
    if wanted and len(told) < wanted.count:
        raise ParseError(phrase("this covers {} of the profile's {} GPUs", len(told), wanted.count))


def _blocks(host: Host, name: str, stage: str) -> dict[str, Gpu]:
    """By label. A GPU that is gone is another check's FAIL, and must not hide the others' links."""
    by_uuid = {gpu.uuid: gpu for gpu in nvidia_smi_nvlink.parse(host.step(name, stage).both)}
    blocks = {d.label: by_uuid[d.uuid] for d in host.facts.devices if d.uuid in by_uuid}
    if absent := [device.label for device in host.facts.devices if device.label not in blocks]:
        host.result.error(
            "output.unreadable", said=phrase("{} leaves out {}", name, ", ".join(absent))
        )
    return blocks


def _states(host: Host, stage: str) -> dict[str, Gpu]:
    states = _blocks(host, "nvlink-status", stage)
    for label, gpu in states.items():
        if not gpu.has_state or _may_be_cut(gpu, host.accelerator.links or 0):
            raise ParseError(phrase("the list of the links of {} is cut short", label))
    return states


def _counters(host: Host, stage: str, states: dict[str, Gpu]) -> dict[str, Errors]:
    """Those of every active link."""
    blocks = _blocks(host, "nvlink-errors", stage)
    for label, gpu in blocks.items():
        active = states[label].speeds if label in states else {}
        names = {name for counters in gpu.errors.values() for name in counters}
        if short := [
            link for link in active if not names or gpu.errors.get(link, {}).keys() < names
        ]:
            raise ParseError(
                phrase("error counters are missing for link {} of {}", short[0], label)
            )
    return {label: _flat(gpu) for label, gpu in blocks.items()}


def _flat(gpu: Gpu) -> Errors:
    return {(link, name): n for link, found in gpu.errors.items() for name, n in found.items()}


def _may_be_cut(gpu: Gpu, expected: int) -> bool:
    listed = len(gpu.speeds) + len(gpu.inactive)
    return not gpu.closed and not gpu.linkless and listed < expected


def _judge_states(states: dict[str, Gpu], result: Result) -> None:
    wanted = result.accelerator
    for label, gpu in states.items():
        peers = [peer for peer in states.values() if peer.name == gpu.name]
        if wanted and wanted.links:
            _judge_count(label, gpu, Limit(min=wanted.links, source=survey.source(result)), result)
        else:
            _judge_count_by_peers(label, gpu, peers, result)
        if gpu.speeds:
            fastest = max(speed for peer in peers for speed in peer.speeds.values())
            _judge_speed(label, gpu, (wanted and wanted.link_gb_per_s) or fastest, result)


def _judge_count(label: str, gpu: Gpu, limit: Limit, result: Result) -> None:
    active, expected = len(gpu.speeds), int(limit.min or 0)
    result.record("nvlinks_active", active, label, limit=limit)
    if _may_be_cut(gpu, expected):
        result.error("output.unreadable", label, said="the list of its links is cut short")
    elif active < expected:
        down = "all" if gpu.linkless else _listed(gpu.inactive) or "not listed"
        result.fail(
            "nvlink.down", label, active=active, expected=expected, source=limit.said, links=down
        )


def _judge_count_by_peers(label: str, gpu: Gpu, peers: Sequence[Gpu], result: Result) -> None:
    """Without a profile, links that are down on all GPUs alike may be so by design."""
    most = max(len(peer.speeds) for peer in peers)
    if gpu.linkless:
        result.record("nvlinks_active", 0, label)
        result.note(
            Status.FAIL if _ON_A_BOARD.search(gpu.name) else Status.WARN, "nvlink.none", label
        )
        return
    _judge_count(label, gpu, Limit(min=most, source="its peers"), result)
    if gpu.inactive and len(gpu.speeds) == most:
        result.warn("nvlink.unused", label, links=_listed(gpu.inactive))


def _judge_speed(label: str, gpu: Gpu, expected: float, result: Result) -> None:
    floor, slowest = expected * (1 - SPEED_TOLERANCE), min(gpu.speeds.values())
    result.record("nvlink_speed", slowest, label)
    if slow := [link for link, speed in gpu.speeds.items() if speed < floor]:
        result.fail("nvlink.slow", label, links=_listed(slow), speed=slowest, expected=expected)


def _judge_old_errors(counters: dict[str, Errors], result: Result) -> None:
    for label, errors in counters.items():
        result.measure("nvlink_errors", sum(errors.values()), label)
        if any(errors.values()):
            result.warn("nvlink.old_errors", label, said=_told(errors))


def _listed(links: Sequence[int]) -> str:
    return ", ".join(map(str, links))


def _told(errors: Errors) -> str:
    return ", ".join(
        phrase("{} {} on link {}", n, name, link) for (link, name), n in errors.items() if n
    )
