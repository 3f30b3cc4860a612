"""A plan says how hard to test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from acceptance.config import SHIPPED, documents, settings, site, stages
from acceptance.config.settings import Settings

_commas = BeforeValidator(lambda value: value.split(",") if isinstance(value, str) else value)


class _PlanFile(documents.Section):
    description: str = ""
    acceptance: bool | None = None
    watch: bool | None = None
    exclude: Annotated[list[str] | None, _commas] = None
    settings: dict[str, Any] | None = None


@dataclass(frozen=True)
class Plan:
    name: str
    excluded: list[str]
    settings: Settings
    """Every setting: the roles' defaults under the plan's own."""
    acceptance: bool = True
    """Whether a host that passes it can be ACCEPTED."""
    watch: bool = False
    """Under it, `accept validate` only reads the hosts, and takes none."""


def load(name: str, near: Sequence[Path] = ()) -> Plan:
    plan = Plan(name, [], settings.defaults())
    for path, document in documents.lineage("plan", name, near):
        file = documents.validate(_PlanFile, document, path)
        plan = Plan(
            name=_name(path),
            excluded=(
                plan.excluded
                if file.exclude is None
                else stages.exclusions(file.exclude, f"{path}: exclude")
            ),
            settings=settings.overlay(plan.settings, settings.validated(file.settings or {}, path)),
            acceptance=plan.acceptance if file.acceptance is None else file.acceptance,
            watch=plan.watch if file.watch is None else file.watch,
        )
    if plan.watch:
        excluded = [s for s in stages.STAGES if s in plan.excluded or s not in stages.WATCHED]
        plan = replace(plan, excluded=excluded, acceptance=False)
    own = {"site": {"checks": site.find(near).marks}}
    kept = without_stages(plan.settings, plan.excluded)
    return replace(plan, settings=settings.overlay(kept, own))


def without_stages(given: Settings, excluded: Sequence[str]) -> Settings:
    """The burn brings back no load of a stage that is left out, nor `integrity`'s probe."""
    gone, changes = set(excluded), dict[str, object]()
    if "integrity" in gone:
        gone.add("p2p")
        changes["load_steps"] = 0
    if "diag" in gone:
        changes["diag_level"] = 0
    changes["beside"] = [stage for stage in given["burn"]["beside"] if stage not in gone]
    return settings.overlay(given, {"burn": changes})


def _name(path: Path) -> str:
    """A verdict under a site's own `full` must not read as one under the shipped plan."""
    shipped = SHIPPED / "plans" / f"{path.stem}.yml"
    return (
        f"{path.stem} (the site's own)"
        if shipped.exists() and not shipped.samefile(path)
        else path.stem
    )
