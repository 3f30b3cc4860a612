"""A site's own checks: `checks/*.yml`, `checks/*.py` and `roles/site/`. See docs/workloads.md."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt, model_validator

from acceptance.config import documents
from acceptance.config.documents import Section, any_case
from acceptance.model import Record, UsageError

API = b"acceptance.site"
"""A Python file that does not name this module is somebody else's, and is left alone."""


class SiteCheck(Section):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,60}$"), any_case]
    argv: list[str] = Field(min_length=1)
    measure: str = ""
    """Its first group is the figure. Without it, the command only has to succeed."""
    unit: str = ""
    min: float | None = None
    max: float | None = None
    timeout: PositiveInt = 60
    action: str = ""

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        try:
            pattern = re.compile(self.measure)
        except re.error as error:
            raise ValueError(f"`measure` is no regular expression: {error}") from None
        if self.measure and pattern.groups - ("subject" in pattern.groupindex) < 1:
            raise ValueError("`measure` needs a group around the figure, as in 'offset (\\S+)'")
        if not self.measure and (self.min, self.max) != (None, None):
            raise ValueError("a limit needs `measure`, to find the figure")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("`min` is above `max`")
        return self


class Site(Record):
    checks: list[SiteCheck] = []
    rules: list[str] = []
    """The paths of its Python files."""
    tasks: str = ""
    """The path of its role's `tasks/main.yml`."""
    variables: dict[str, Any] = {}
    """That role's defaults, under the inventory's."""
    marks: list[str] = []
    """Each check and file with a checksum, so that a pass does not hold for a changed check."""


def find(near: Sequence[Path]) -> Site:
    bases = list(dict.fromkeys(base.resolve() for base in (*near, Path())))
    paths = [path for base in bases for path in sorted(base.glob("checks/[!.]*")) if path.is_file()]
    checks = [c for p in paths if p.suffix.lower() in (".yml", ".yaml") for c in _checks_in(p)]
    if twice := [name for name, count in Counter(c.name for c in checks).items() if count > 1]:
        raise UsageError(f"{paths[0].parent}: two checks are named '{twice[0]}'. Rename one.")
    rules = [path for path in paths if path.suffix == ".py" and API in path.read_bytes()]
    role = next(filter(_has_steps, (base / "roles/site" for base in bases)), None)
    if role and not rules:
        raise UsageError(f"{role}: no rule judges its steps. Put one in checks/, as a .py file.")
    defaults = role / "defaults/main.yml" if role else None
    files = [*rules, *(sorted(role.glob("*/*.yml")) if role else [])]
    return Site(
        checks=checks,
        rules=list(map(str, rules)),
        tasks=str(role / "tasks/main.yml") if role else "",
        variables=documents.read(defaults) if defaults and defaults.exists() else {},
        marks=[
            *(_mark(c.name, c.model_dump_json(exclude={"action"}).encode()) for c in checks),
            *(_mark(path.name, path.read_bytes()) for path in files),
        ],
    )


def _has_steps(role: Path) -> bool:
    """It is neither some other Ansible role of that name, nor our own in a checkout of accept."""
    tasks = b"".join(path.read_bytes() for path in role.glob("tasks/*.yml"))
    return b"accept_step" in tasks and b"accept_site_tasks" not in tasks


def _checks_in(path: Path) -> list[SiteCheck]:
    entries = documents.parse(path) or []
    if not isinstance(entries, list):
        raise UsageError(f"{path}: expected a list of checks, each beginning with `- name:`")
    return [
        documents.validate(SiteCheck, e, f"{path}: check {n}") for n, e in enumerate(entries, 1)
    ]


def _mark(name: str, content: bytes) -> str:
    return f"{name}@{hashlib.sha256(content).hexdigest()[:8]}"
