"""The catalogue's metrics and findings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Formatter

from acceptance import catalogue, language
from acceptance.config import profile
from acceptance.report.figures import bounds, exact
from acceptance.report.reference import files
from acceptance.report.reference.entry import Entry, by_value
from acceptance.report.wording import aside, pieces, say

EFFECTS = ("lasting", "blocks_load", "outlier", "site")
"""The flags of a finding's `Advice` that a reader has to know of."""


def metrics(near: Sequence[Path]) -> Iterator[Entry]:
    profiles = [file for file in files.of("profile", profile.load, near) if file.loaded]
    for name, metric in sorted(catalogue.load(language.current()).metrics.items()):
        limits = {f.name: f.loaded.limits.get(name) for f in profiles if f.loaded}
        compared = metric.better and say(
            f"explain.{metric.better}",
            percent=exact(metric.gap * 100),
            peers=say(f"explain.peers_{metric.alike}"),
        )
        facts: dict[str, str | list[str]] = {
            "speed": compared or "",
            "limits": by_value({own: bounds(limit) for own, limit in limits.items() if limit}),
            "effect": say("explain.incidental") if metric.incidental else "",
            "causes": _unfilled(metric.causes),
            "action": _unfilled(metric.action),
        }
        yield Entry(name, aside(metric.title, pieces.unit(metric.unit)), facts)


def findings(_: Sequence[Path]) -> Iterator[Entry]:
    for code, advice in sorted(catalogue.load(language.current()).findings.items()):
        facts: dict[str, str | list[str]] = {
            "causes": _unfilled(advice.causes),
            "action": _unfilled(advice.action),
            "effect": [say(f"explain.{flag}") for flag in EFFECTS if getattr(advice, flag)],
        }
        yield Entry(code, _unfilled(advice.message), facts, code.partition(".")[0])


def _unfilled(template: str) -> str:
    """`{speed:g}` becomes SPEED."""
    return "".join(text + (name or "").upper() for text, name, _, _ in Formatter().parse(template))
