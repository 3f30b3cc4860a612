"""What `accept explain` prints and docs/reference/ holds, read from the code that acts on it."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from acceptance.config.stages import STAGES
from acceptance.model import UsageError
from acceptance.report.reference import messages, profiles, stages
from acceptance.report.reference.entry import Entry

TOPICS: dict[str, Callable[[Sequence[Path]], Iterable[Entry]]] = {
    "stages": stages.stages,
    "plans": stages.plans,
    "profiles": profiles.profiles,
    "settings": stages.all_settings,
    "checks": stages.checks,
    "metrics": messages.metrics,
    "findings": messages.findings,
}
"""Each is given the folders in which the site keeps its own plans, profiles and checks."""


def named(word: str, near: Sequence[Path]) -> list[tuple[str, Entry]]:
    """Each with its topic. A check and its finding may share a name, and two stages an alias."""
    known: dict[str, list[tuple[str, Entry]]] = {}
    for topic, entries in TOPICS.items():
        for entry in entries(near):
            aliases = STAGES[entry.name].aliases if topic == "stages" else ()
            for name in (entry.name, *aliases):
                known.setdefault(_plain(name), []).append((topic, entry))
    if found := known.get(typed := _plain(word)):
        return found
    names = {key: own[0][1].name for key, own in known.items()} | {t: t for t in TOPICS}
    close = get_close_matches(typed, names, cutoff=0.75) or [key for key in names if typed in key]
    likely = list(dict.fromkeys(f"'{names[key]}'" for key in close))[:5]
    hint = f"Did you mean {' or '.join(likely)}?" if likely else f"Try {', '.join(TOPICS)}."
    raise UsageError(f"Nothing is called '{word}'. {hint}")


def _plain(name: str) -> str:
    """`burn.seconds` is `burn_seconds` in an inventory."""
    return name.strip().lower().replace("-", "_").replace(".", "_")
