"""The two sides of a diff, read from stored runs."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from acceptance.config.documents import suggest
from acceptance.config.stages import STAGES
from acceptance.model import HostReport, UsageError
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.records import HostSpec
from acceptance.store.run import RunFolder
from acceptance.verdict import diff, fleet

Reword = Callable[[HostReport], HostReport]
"""Puts a host's findings into the reader's language."""

_BACK = {"latest": 1, "previous": 2}
_PROSE = ("description", "source", "name")


class Side:
    """One run of an inventory, or its standing, and perhaps just one of its hosts."""

    def __init__(self, reports: Path, run: str = "", host: str = "") -> None:
        self._reports, self._shelf, self.host = reports, MeasurementCache(), host
        if run:
            self.report = fleet.report(_run(reports, run), self._shelf)
        else:
            self.report = fleet.Rack(reports).report(self._shelf)
        self.hosts = {own.name: own for own in self.report.hosts if own.checks}
        self.label = reports.name + (f"@{self.report.run}" if run else "")

    def chosen(self, default: str) -> list[HostReport]:
        name = self.host or (default if len(self.hosts) > 1 else "")
        if name and name not in self.hosts:
            raise UsageError(
                f"{self.label} has no results of '{name}'. {suggest(name, self.hosts)}"
            )
        return [self.hosts[name]] if name else list(self.hosts.values())

    def view(self, name: str, reword: Reword) -> diff.View:
        """In a standing, each stage has the settings of the run that speaks for it."""
        host = reword(self._shelf.get(self.hosts[name]))
        runs = {check.stage: check.run for check in reversed(host.checks) if check.run}
        folders = {run: RunFolder(self._reports / "runs" / run) for run in runs.values()}
        specs = {run: folder.host(name).spec for run, folder in folders.items()}
        settings = {stage: _of_stage(stage, specs[run]) for stage, run in runs.items()}
        return diff.View(host, settings | {"": _of_host(specs[max(specs)], self.report.plan)})


def compare(a: Side, b: Side, reword: Reword = lambda host: host) -> diff.Diff:
    """A host that only one side names is meant on both."""
    ours, theirs = a.chosen(b.host), b.chosen(a.host)
    if not (pairs := diff.counterparts(ours, theirs)):
        raise UsageError(
            f"{a.label} and {b.label} have no host in common. Name one on each side, as NAME:HOST."
        )
    names = {one: one if one == other else f"{one} / {other}" for one, other in pairs.items()}
    matched, narrowed = set(pairs.values()), bool(a.host or b.host)
    return diff.Diff(
        a=f"{a.label}:{ours[0].name}" if narrowed else a.label,
        b=f"{b.label}:{theirs[0].name}" if narrowed else b.label,
        simulated=a.report.simulated or b.report.simulated,
        compared=list(names.values()),
        only_a=[host.name for host in ours if host.name not in pairs],
        only_b=[host.name for host in theirs if host.name not in matched],
        differences=diff.merged(
            (names[one], diff.of_hosts(a.view(one, reword), b.view(other, reword)))
            for one, other in pairs.items()
        ),
    )


def _run(reports: Path, word: str) -> RunFolder:
    named = RunFolder.find(reports, None if word in _BACK else word)
    if word not in _BACK:
        return named
    runs = [run for run in RunFolder.all(reports) if not run.spec.watch] or [named]
    if len(runs) < _BACK[word]:
        raise UsageError(f"{reports.name} has only one run, so there is no @{word}.")
    return runs[-_BACK[word]]


def _of_stage(stage: str, spec: HostSpec) -> dict[str, str]:
    found = dict(_flat(stage, spec.settings.get(stage, {})))
    if stage == "smoke" and spec.smoke:
        found |= _flat("suite", spec.smoke.suite.model_dump(mode="json", exclude_defaults=True))
    return found


def _of_host(spec: HostSpec, plan: str) -> dict[str, str]:
    own = {
        "plan": plan,
        # A simulated host's is a folder of its run.
        "tool_path": [] if spec.sealed else spec.tool_path,
        **{name: values for name, values in spec.settings.items() if name not in STAGES},
    }
    profile = _flat("profile", spec.profile.model_dump(mode="json"))
    kept = {key: text for key, text in profile if key.rpartition(".")[2] not in _PROSE}
    return {"profile": spec.profile.name} | dict(_flat("", own)) | kept


def _flat(prefix: str, value: Any) -> Iterator[tuple[str, str]]:
    """As dotted names. A list of things that have ids, such as tests, goes by those."""
    if value and isinstance(value, list) and all(isinstance(v, dict) and "id" in v for v in value):
        value = {item["id"]: {k: v for k, v in item.items() if k != "id"} for item in value}
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(f"{prefix}.{key}" if prefix else key, inner)
    elif value is not None:
        yield prefix, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
