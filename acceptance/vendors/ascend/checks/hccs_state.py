"""Every HCCS link is up on all its lanes, and joins the chips that it should."""

from collections.abc import Mapping

from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import Host
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Limit
from acceptance.parsers import ParseError
from acceptance.phrases import phrase
from acceptance.vendors.ascend.checks import answers
from acceptance.vendors.ascend.parsers import npu_smi_detail
from acceptance.vendors.ascend.parsers.npu_smi_detail import Hccs

LANES = 4
FAST_PATHS = ("HCCS", "HCCS_SW", "SIO", "UB")


def has_hccs(host: Host) -> bool:
    return any_found(host) and host.accelerator.links != 0


@check("devices.hccs", vendor="ascend", when=has_hccs)
@watches("devices.hccs", vendor="ascend", when=has_hccs)
def links_are_whole(host: Host, result: Result) -> None:
    for npu, hccs in answers.of_chips(host, "npu-hccs", npu_smi_detail.hccs, "preflight").items():
        judge_links(hccs, npu.label, result)


def judge_links(hccs: Hccs, subject: str, result: Result) -> None:
    """Without a count in the profile, a link with no lanes may be one that the board leaves out."""
    wanted = result.accelerator
    if hccs.status != "OK":
        result.fail("hccs.unhealthy", subject, status=hccs.status)
    active = {number: link for number, link in enumerate(hccs.links) if link.lanes}
    result.record("hccs_links_active", len(active), subject)
    if len(active) < (expected := (wanted and wanted.links) or 1):
        down = ", ".join(str(n) for n in range(len(hccs.links)) if n not in active) or "not listed"
        result.fail("hccs.down", subject, found=len(active), expected=expected, down=down)
    for number, link in active.items():
        if link.lanes < LANES:
            result.fail("hccs.narrow", subject, link=number, lanes=link.lanes, expected=LANES)
    if speeds := [link.gbps for link in active.values() if link.lanes >= LANES]:
        rate = wanted.link_gb_per_s if wanted else None
        floor = Limit(min=8 * rate, source="accelerator.link_gb_per_s") if rate else None
        result.measure("hccs_speed", min(speeds), subject, limit=floor)
    errors = sum(link.errors for link in hccs.links)
    result.measure("hccs_errors", errors, subject)
    if errors and not result.in_run:
        result.warn("hccs.old_errors", subject, count=errors)


@check("devices.topology", vendor="ascend", when=has_hccs)
def chips_are_joined(host: Host, result: Result) -> None:
    rows = npu_smi_detail.topology(host.step("topology").text)
    if len(rows) != len(host.facts.devices):
        raise ParseError(
            phrase("the topology has {} of {} NPUs", len(rows), len(host.facts.devices))
        )
    judge_topology(rows, {npu.physical: npu.label for npu in host.facts.devices}, result)


def judge_topology(
    rows: Mapping[int, list[str]], labels: Mapping[int | None, str], result: Result
) -> None:
    peers = {chip: sum(path in FAST_PATHS for path in paths) for chip, paths in rows.items()}
    wanted, expected = result.accelerator, max(peers.values())
    if wanted and wanted.all_to_all:
        expected = len(rows) - 1
    elif wanted and wanted.links is not None:
        # Each chip that is missing takes a peer from others, and is reported by itself.
        expected = wanted.links - max(0, wanted.count - len(rows))
    for chip, count in peers.items():
        subject = labels.get(chip, f"NPU {chip}")
        result.record("hccs_peers", count, subject)
        if count < expected:
            result.fail("hccs.few_peers", subject, found=count, expected=expected)
