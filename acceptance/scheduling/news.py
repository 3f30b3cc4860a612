"""The difference between what a listener was told and what is so now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from acceptance.store.validation import Concern, Kind

MAX_BYTES = 1800
"""WeCom takes 2,048."""
MOST_NAMES = 8
LINE_LENGTH = 300
_OVER: dict[Kind, str] = {
    "validation": "validation works again",
    "watch": "the watch works again",
    "rejected": "no longer REJECTED",
    "spared": "",
    "out": "no longer kept out of service",
    "command": "its commands work again",
    "unread": "can be read again",
    "incomplete": "no longer INCOMPLETE",
    "overdue": "no longer overdue",
}
"""Most urgent first."""


@dataclass(frozen=True)
class Change:
    host: str
    kind: Kind
    over: bool
    text: str


def between(told: Sequence[Concern], now: Sequence[Concern]) -> list[Change]:
    before = {(concern.host, concern.kind): concern.identity for concern in told}
    present = {(concern.host, concern.kind) for concern in now}
    changes = [
        Change(concern.host, concern.kind, False, concern.text)
        for concern in now
        if before.get((concern.host, concern.kind)) != concern.identity
    ]
    changes += [Change(*key, True, _OVER[key[1]]) for key in before if key not in present]
    changes.sort(key=lambda change: (change.over, list(_OVER).index(change.kind)))
    return [change for change in changes if change.text]


def as_text(changes: Sequence[Change]) -> str:
    """Hosts with the same news share a line, and what does not fit into a chat is counted."""
    alike = defaultdict(list)
    for change in changes:
        alike[change.text].append(change.host)
    lines: list[str] = []
    for text, hosts in alike.items():
        more = f" and {len(hosts) - MOST_NAMES} more" * (len(hosts) > MOST_NAMES)
        line = ": ".join(filter(None, (", ".join(hosts[:MOST_NAMES]) + more, text[:LINE_LENGTH])))
        if len("\n".join([*lines, line]).encode()) > MAX_BYTES:
            left = sum(map(len, list(alike.values())[len(lines) :]))
            return "\n".join([*lines, f"{left} more changes are in the report."])
        lines.append(line)
    return "\n".join(lines)
