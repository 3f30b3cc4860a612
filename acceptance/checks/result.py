"""Where a check writes down what it saw. Limits are compared here and nowhere else."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from acceptance import catalogue
from acceptance.catalogue import Param
from acceptance.checks import rated
from acceptance.config.profile import Accelerator, Profile
from acceptance.model import (
    Answer,
    CheckResult,
    FarEnd,
    Finding,
    Limit,
    Matrix,
    Measurement,
    Part,
    Series,
    Status,
    Tray,
    worst,
)
from acceptance.parsers import ParseError
from acceptance.store.records import Device

CURVE_POINTS = 240
MAX_PARAM = 600
_OF_ANY_DEVICE = re.compile(r"pcie\.(?!missing)|aer\.|kernel\.pcie")
_ACCELERATOR = re.compile(r"\b(GPU|NPU|accelerator)\b")
_EXPLAINED = ("tool.", "host.")


class Unchecked(Exception):
    """Ends a check early. The finding that says why is already written."""


@dataclass
class Result:
    profile: Profile | None
    """None when a saved file is judged without one."""
    in_run: bool
    devices: Sequence[Device] = ()
    """Those that preflight found. A saved file has none."""
    findings: list[Finding] = field(default_factory=list)
    measurements: list[Measurement] = field(default_factory=list)
    evidence: list[str] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    matrices: list[Matrix] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    versions: dict[str, str] = field(default_factory=dict)
    tool: str = ""
    answers: list[Answer] = field(default_factory=list)
    tray: Tray | None = None
    far_ends: list[FarEnd] = field(default_factory=list)
    seats: dict[str, str] = field(default_factory=dict)

    @property
    def accelerator(self) -> Accelerator | None:
        """The profile's, if there is a profile and it has one."""
        return self.profile.accelerator if self.profile else None

    def note(self, status: Status, code: str, subject: str = "", /, **params: Param) -> None:
        short = {
            k: v[:MAX_PARAM] if isinstance(v, str) and v[MAX_PARAM:] else v
            for k, v in params.items()
        }
        if catalogue.advice(code).on_board and self._is_module(code, subject):
            short["on_board"] = 1
        if (finding := catalogue.finding(status, code, subject, **short)) not in self.findings:
            self.findings.append(finding)

    def _is_module(self, code: str, subject: str) -> bool:
        is_accelerator = not _OF_ANY_DEVICE.match(code) or bool(_ACCELERATOR.search(subject))
        return is_accelerator and bool(self.accelerator and self.accelerator.on_board)

    def fail(self, code: str, subject: str = "", /, **params: Param) -> None:
        self.note(Status.FAIL, code, subject, **params)

    def warn(self, code: str, subject: str = "", /, **params: Param) -> None:
        self.note(Status.WARN, code, subject, **params)

    def error(self, code: str, subject: str = "", /, **params: Param) -> None:
        self.note(Status.ERROR, code, subject, **params)

    def lacks(self, what: str, code: str, subject: str = "", /, **params: Param) -> None:
        """No evidence without root, SMART or sensors: a WARN where the profile allows that."""
        allowed = self.profile is not None and what in self.profile.may_lack
        self.note(Status.WARN if allowed else Status.ERROR, code, subject, **params)

    def not_applicable(self, reason: str) -> None:
        self.note(Status.SKIP, "skip.not_applicable", reason=reason)

    def limit_of(self, name: str, own: Limit | None = None) -> Limit | None:
        """The profile's limit or its `null`; else the check's `own`; else a rated floor."""
        if not self.profile:
            return own
        if name in self.profile.limits:
            return self.profile.limits[name]
        return own or rated.floor(self.profile, name, self.devices)

    def measure(
        self,
        name: str,
        value: float,
        subject: str = "",
        *,
        limit: Limit | None = None,
        group: str | None = None,
        **own: str,
    ) -> None:
        """Record a figure, and FAIL if it is outside the limit that `limit_of` chooses.

        A site's figure has its `own` unit and remedy, which the catalogue does not know.
        """
        limit = self.limit_of(name, limit)
        self.record(name, value, subject, limit=limit, unit=own.get("unit"), group=group)
        if limit and not limit.allows(value):
            low = limit.min is not None and value < limit.min
            self.fail(
                "limit.below" if low else "limit.above",
                subject,
                metric=name,
                value=_rounded(value, 3),
                limit=(limit.min if low else limit.max) or 0,
                source=limit.said,
                **{key: text for key, text in own.items() if text},
            )

    def record(
        self,
        name: str,
        value: float,
        subject: str = "",
        *,
        limit: Limit | None = None,
        unit: str | None = None,
        group: str | None = None,
    ) -> None:
        """Record a figure that the check judges by a rule of its own, or that is not comparable."""
        if not math.isfinite(value):
            raise ParseError(f"{name} is {value}")
        unit, value = unit or catalogue.metric(name).unit, _rounded(value, 4)
        self.measurements.append(
            Measurement(
                name=name, subject=subject, value=value, unit=unit, limit=limit, group=group
            )
        )

    def curve(
        self,
        name: str,
        subject: str,
        points: Sequence[tuple[float, float]],
        x: Literal["seconds", "bytes", "requests", "tokens"] = "seconds",
    ) -> None:
        """Keep a curve for the report, thinned so that its dips and peaks survive."""
        if len(points) > CURVE_POINTS:
            size = math.ceil(2 * len(points) / CURVE_POINTS)
            runs = (points[start : start + size] for start in range(0, len(points), size))
            points = sorted({pick(run, key=lambda p: p[1]) for run in runs for pick in (min, max)})
        rounded = [(round(at, 1), round(value, 2)) for at, value in points]
        unit = catalogue.metric(name).unit
        self.series.append(Series(name=name, subject=subject, unit=unit, points=rounded, x=x))

    def matrix(
        self, name: str, labels: Sequence[str], cells: Sequence[Sequence[float | None]]
    ) -> None:
        """Keep a square heat map for the report."""
        self.matrices.append(
            Matrix(
                name=name,
                unit=catalogue.metric(name).unit,
                rows=list(labels),
                columns=list(labels),
                cells=[list(row) for row in cells],
            )
        )

    @contextmanager
    def attempt(self, subject: str = "") -> Iterator[None]:
        """Turn missing or unreadable evidence into its finding, and go on after the block."""
        known = len(self.findings)
        try:
            yield
        except Unchecked:
            pass
        except ParseError as error:
            explained = any(
                finding.code.startswith(_EXPLAINED) and finding.status is Status.ERROR
                for finding in self.findings[known:]
            )
            if not explained:
                self.error("output.unreadable", subject, said=str(error))

    def close(self, stage: str, check: str, run: str = "") -> CheckResult:
        if self.in_run:
            self._admit_unjudged_speeds()
            self._admit_unapplied_limits()
        looked = bool(self.measurements or self.evidence)
        if not looked and not self.findings:
            self.error("check.empty")
        statuses = [finding.status for finding in self.findings]
        return CheckResult(
            stage=stage,
            check=check,
            status=worst(statuses or [Status.PASS]),
            run=run,
            measurements=self.measurements,
            findings=self.findings,
            evidence=list(dict.fromkeys(self.evidence)),
            series=self.series,
            matrices=self.matrices,
            parts=self.parts,
            versions=self.versions,
            tool=self.tool,
            answers=self.answers,
            tray=self.tray,
            far_ends=self.far_ends,
            seats=self.seats,
        )

    def _admit_unjudged_speeds(self) -> None:
        names = (m.name for m in self.measurements if not m.limit)
        if speeds := [name for name in dict.fromkeys(names) if catalogue.metric(name).better]:
            self.warn("limit.none", names=", ".join(speeds))

    def _admit_unapplied_limits(self) -> None:
        """A figure that was only recorded must not pass the profile's limit in silence."""
        if not self.profile or {Status.FAIL, Status.ERROR} & {f.status for f in self.findings}:
            return
        for figure in self.measurements:
            limit = self.profile.limits.get(figure.name)
            if limit and limit != figure.limit and not limit.allows(figure.value):
                told = {"name": figure.name, "value": figure.value}
                self.error("limit.unapplied", figure.subject, **told)


def _rounded(value: float, digits: int) -> float:
    """A small figure keeps that many significant digits."""
    return float(f"{value:.{digits}g}") if 0 < abs(value) < 0.1 else round(value, digits)
