"""The index's summary: why each host is not accepted, by the work that it calls for."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from acceptance.model import Verdict
from acceptance.report.digest import Fleet
from acceptance.report.states import State
from acceptance.report.troubles import Trouble
from acceptance.report.wording import joined, say, words


@dataclass(frozen=True)
class Gap:
    """Hosts against which nothing was found, and what they still lack."""

    hosts: list[str]
    state: State
    reason: str
    action: str


def alike(troubles: list[Trouble]) -> list[list[Trouble]]:
    """Those that read the same share a line, as when no host has some tool."""
    lines = defaultdict(list)
    for own in troubles:
        found = own.lead.finding
        lines[own.part, own.serial, found.message, own.lead.stands is None].append(own)
    return list(lines.values())


def gaps(fleet: Fleet) -> Iterator[Gap]:
    lacking = defaultdict(list)
    for host in fleet.worst_first:
        if host.troubles or host.result.verdict is Verdict.ACCEPTED:
            continue
        if host.untested:
            why = State.NOT_ASKED, say("finding.untested"), say("finding.untested_action")
        elif shared := host.shared_findings:
            why = State.ERROR, words(shared[0]).message, words(shared[0]).action
        elif host.not_asked:
            stages = say("finding.not_asked", stages=joined("item", host.not_asked))
            why = State.NOT_ASKED, stages, say("finding.untested_action")
        else:
            why = State.NOT_ASKED, host.meaning, ""
        lacking[why].append(host.result.name)
    return (Gap(hosts, *why) for why, hosts in lacking.items())
