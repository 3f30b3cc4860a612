"""Profiles, as they are once the model table has filled in what they leave out."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from acceptance.config import profile
from acceptance.config.profile import Profile
from acceptance.report.figures import bounds
from acceptance.report.reference import files
from acceptance.report.reference.entry import Entry, written
from acceptance.report.wording import aside, joined, metric, pieces

_TOLD_OTHERWISE = {"name", "description", "limits", "accelerators_untested"}


def profiles(near: Sequence[Path]) -> Iterator[Entry]:
    for file in files.of("profile", profile.load, near):
        own = file.loaded
        yield file.entry({"expects": list(_expected(own)), "limits": _limits(own)} if own else {})


def _expected(own: Profile) -> Iterator[str]:
    """By the keys with which a site's profile would change it."""
    for section, value in own.model_dump(exclude=_TOLD_OTHERWISE, exclude_unset=True).items():
        yield from _lines(section, value)


def _lines(key: str, value: object) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from _lines(f"{key}.{name}", inner)
    elif isinstance(value, list):
        yield f"{key}: {joined('item', map(written, value))}"
    else:
        yield f"{key}: {'null' if value is None else written(value)}"


def _limits(own: Profile) -> list[str]:
    return [
        aside(f"{name} {bounds(limit)} {pieces.unit(metric(name).unit)}", pieces.detail(limit.said))
        for name, limit in own.limits.items()
        if limit
    ]
