"""What `accept explain` prints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from acceptance.report.reference.entry import Entry
from acceptance.report.text import layout
from acceptance.report.wording import aside, labelled, say

BRIEF = ("aliases", "default", "vendor")
"""The facts that a list has room for."""


def listing(entries: Iterable[Entry]) -> str:
    groups = groupby(entries, lambda entry: entry.group)
    return layout.blocks(
        *(
            layout.lines(group, layout.terms(list(map(_row, own)), layout.INDENT if group else ""))
            for group, own in groups
        )
    )


def _row(entry: Entry) -> tuple[str, str]:
    beside = (say(f"explain.short_{key}", it=it) for key in BRIEF if (it := entry.facts.get(key)))
    return entry.name, aside(entry.summary.removesuffix("."), next(beside, ""))


def explained(found: Sequence[tuple[str, Entry]]) -> str:
    return layout.blocks(*(layout.lines(*_whole(topic, entry)) for topic, entry in found))


def _whole(topic: str, entry: Entry) -> Iterator[str]:
    yield layout.wrap(aside(entry.name, say(f"topic.{topic}")))
    yield layout.wrap(entry.summary, layout.INDENT)
    for key, fact in entry.facts.items():
        label, items = say(f"explain.{key}"), [fact] if isinstance(fact, str) else fact
        if items[1:]:
            yield layout.wrap(f"{label}{say('mark.colon')}", layout.INDENT)
            yield from (layout.wrap(item, layout.INDENT * 2) for item in items)
        elif any(items):
            yield layout.wrap(labelled(label, *items), layout.INDENT)
