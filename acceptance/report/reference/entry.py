"""One thing that can be explained."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from acceptance.report.figures import exact
from acceptance.report.wording import joined, say


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str
    facts: Mapping[str, str | list[str]] = field(default_factory=dict)
    """By the key of their label, under `explain` in the wording. An empty one is not shown."""
    group: str = ""
    """The heading under which a list has it."""


def written(value: object) -> str:
    """A setting's value, as `--set` would take it."""
    if isinstance(value, list):
        return ",".join(map(written, value))
    if isinstance(value, float):
        return exact(value).replace(",", "")
    return str(value).lower() if isinstance(value, bool) else str(value)


def by_value(values: Mapping[str, str]) -> list[str]:
    """From each name's value to `VALUE in NAME, NAME`."""
    alike: dict[str, list[str]] = {}
    for name, value in values.items():
        alike.setdefault(value, []).append(name)
    return [
        say("explain.value_in", value=value, names=joined("item", names))
        for value, names in alike.items()
    ]
