"""Gives a stage's speeds their final word. A doubtful one must show twice, or be sustained."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from acceptance import catalogue
from acceptance.checks import votes
from acceptance.config import comparison
from acceptance.model import CheckResult, Finding, Limit, Measurement, Status, worst
from acceptance.phrases import phrase
from acceptance.store.peers import Norm, StageNorms
from acceptance.verdict.peers import figures, rule

JUST_OUTSIDE = 0.05
"""A figure further outside its limit than this fails at once, as does any below a rated floor."""
AWAITING = ("retest.missing", "retest.unconfirmed")


def settle(
    checks: Sequence[CheckResult], norms: StageNorms, retest: Sequence[CheckResult] = ()
) -> list[CheckResult]:
    """`checks` and `retest` are one stage of one host, as its checks judged it each time."""
    comparable = {check.check for check in figures.sound(checks) if figures.speeds(check)}
    second = {check.check: check for check in figures.sound(retest)}
    settled = [
        _settled(check, norms, second.get(check.check)) if check.check in comparable else check
        for check in checks
    ]
    return [*settled, *_shown_by_retest(checks, retest, comparable)]


def outvoted(check: CheckResult, tally: votes.Tally | None) -> CheckResult:
    """The vote of all the run's like devices takes the place of the host's own."""
    if not (check.answers and tally):
        return check
    others = [finding for finding in check.findings if not finding.code.startswith("vote.")]
    return with_findings(check, [*others, *votes.findings(check.answers, tally)])


def without_awaiting(checks: Sequence[CheckResult]) -> list[CheckResult]:
    """While a retest is under way, the lack of its reading is no ERROR."""
    return [with_findings(c, [f for f in c.findings if f.code not in AWAITING]) for c in checks]


def with_findings(check: CheckResult, findings: Sequence[Finding], **more: object) -> CheckResult:
    status = worst([finding.status for finding in findings] or [Status.PASS])
    return check.model_copy(update={"findings": list(findings), "status": status, **more})


@dataclass(frozen=True)
class _Reading:
    first: Measurement
    norm: Norm | None
    again: float | None

    def outside(self, value: float, slack: float = 0) -> bool:
        limit = self.first.limit
        nearby = (value, value / (1 - slack), value / (1 + slack))
        return limit is not None and not any(map(limit.allows, nearby))

    def odd(self, value: float) -> bool:
        metric = catalogue.metric(self.first.name)
        return self.norm is not None and rule.is_worse(metric, value, self.norm.bound)

    @property
    def doubtful(self) -> bool:
        value, limit = self.first.value, self.first.limit
        slack = 0 if limit and limit.rated else JUST_OUTSIDE
        return (self.outside(value) or self.odd(value)) and not self.outside(value, slack)

    @property
    def twice_outside(self) -> bool:
        return self.again is not None and all(map(self.outside, (self.first.value, self.again)))

    def replaces(self, finding: Finding) -> bool:
        """Whether that is what its check said of this reading, from one look."""
        first = self.first
        if (finding.params.get("metric", first.name), finding.subject) != (
            first.name,
            first.subject,
        ):
            return False
        if finding.code in ("limit.below", "limit.above"):
            return not self.twice_outside
        return catalogue.advice(finding.code).outlier

    def after_retest(self) -> list[Finding]:
        if self.again is None:
            return [self._say(Status.ERROR, "retest.missing", bound=self._crossed)]
        repeated = self._say(Status.WARN, "retest.repeated", again=self.again)
        if self.twice_outside:
            return [repeated]
        if self.odd(self.first.value) and self.odd(self.again):
            return [self.outlier(), repeated]
        return [self._say(Status.WARN, "retest.cleared", again=self.again, bound=self._crossed)]

    def outlier(self) -> Finding:
        assert self.norm, "only a reading with peers stands out"
        peers = {"median": self.norm.median, "count": self.norm.count}
        return self._say(Status.FAIL, "peers.outlier", **peers)

    def _say(self, status: Status, code: str, **params: float) -> Finding:
        first = self.first
        shown = {key: round(n, 3) for key, n in (params | {"value": first.value}).items()}
        return catalogue.finding(status, code, first.subject, metric=first.name, **shown)

    @property
    def _crossed(self) -> float:
        value, limit = self.first.value, self.first.limit
        if limit and self.outside(value):
            return (limit.min if limit.min and value < limit.min else limit.max) or 0
        assert self.norm, "a doubtful reading is outside its limit or its norm"
        return self.norm.bound

    def measurement(self) -> Measurement:
        """Where it has no limit, the bound that other hosts give becomes one."""
        limit = self.first.limit
        if self.norm and self.norm.of_others and not limit:
            side = "max" if catalogue.metric(self.first.name).better == "lower" else "min"
            source = phrase(
                "{} like readings, whose median is {:.7g}", self.norm.count, self.norm.median
            )
            limit = Limit.model_validate({side: self.norm.bound, "source": source})
        usual = self.norm.median if self.norm else None
        return self.first.model_copy(update={"limit": limit, "again": self.again, "usual": usual})


def _settled(check: CheckResult, norms: StageNorms, second: CheckResult | None) -> CheckResult:
    readings = list(_readings(check, norms, second))
    findings = [finding for finding in check.findings if finding.code != "limit.none"]
    if comparison.is_sustained(check.stage):
        findings = _from_one_look(findings, readings)
    else:
        findings = _from_two_looks(findings, readings, second)
    shown = {id(reading.first): reading.measurement() for reading in readings}
    if unjudged := dict.fromkeys(m.name for m in shown.values() if _is_unjudged(m)):
        findings.append(catalogue.finding(Status.WARN, "limit.none", names=", ".join(unjudged)))
    return with_findings(
        check,
        findings,
        measurements=[shown.get(id(reading), reading) for reading in check.measurements],
        evidence=check.evidence + (second.evidence if second else []),
    )


def _from_one_look(findings: list[Finding], readings: list[_Reading]) -> list[Finding]:
    odd = [r for r in readings if r.odd(r.first.value) and not r.outside(r.first.value)]
    kept = [finding for finding in findings if not any(r.replaces(finding) for r in odd)]
    return kept + [reading.outlier() for reading in odd]


def _from_two_looks(
    findings: list[Finding], readings: list[_Reading], second: CheckResult | None
) -> list[Finding]:
    doubts = [reading for reading in readings if reading.doubtful]
    kept = [finding for finding in findings if not any(r.replaces(finding) for r in doubts)]
    confirmed = [_after_second_look(finding, second) for finding in kept]
    return confirmed + [finding for doubt in doubts for finding in doubt.after_retest()]


def _is_unjudged(shown: Measurement) -> bool:
    """An incidental figure is there to tell one device from the others of its host."""
    return not (shown.limit or (shown.usual and catalogue.metric(shown.name).incidental))


def _readings(
    check: CheckResult, norms: StageNorms, second: CheckResult | None
) -> Iterator[_Reading]:
    later = figures.speeds(second) if second else {}
    for name, own in figures.speeds(check).items():
        usual = norms[name] if len(norms.get(name, ())) == len(own) else [None] * len(own)
        for first, norm in zip(own, usual, strict=True):
            yield _Reading(first, norm, _again(first, later.get(name, [])))


def _again(first: Measurement, later: Sequence[Measurement]) -> float | None:
    """A host's worst pair need not be the same pair twice."""
    metric = catalogue.metric(first.name)
    values = (m.value for m in later if m.subject == first.subject or metric.alike == "hosts")
    return min(values, key=lambda value: rule.merit(metric, value), default=None)


def _after_second_look(finding: Finding, second: CheckResult | None) -> Finding:
    """For an outlier that a check found by itself, among figures that it does not keep."""
    if finding.status is not Status.FAIL or not catalogue.advice(finding.code).outlier:
        return finding
    subject, said = finding.subject, finding.message
    if second is None:
        return catalogue.finding(Status.ERROR, "retest.unconfirmed", subject, said=said).quoting(
            finding
        )
    if any(_identity(other) == _identity(finding) for other in second.findings):
        return finding
    return catalogue.finding(Status.WARN, "retest.not_repeated", subject, said=said).quoting(
        finding
    )


def _shown_by_retest(
    checks: Sequence[CheckResult], retest: Sequence[CheckResult], comparable: set[str]
) -> Iterator[CheckResult]:
    """New defects, and why a second reading is missing. A speed that dips once is neither."""
    told = {_identity(finding) for check in checks for finding in check.findings}

    def counts(check: CheckResult, finding: Finding) -> bool:
        advice, metric = catalogue.advice(finding.code), finding.params.get("metric")
        speed = advice.outlier or (metric and catalogue.metric(str(metric)).better)
        if finding.status is Status.ERROR:
            return advice.blocks_load or advice.site or check.check in comparable
        return finding.status is Status.FAIL and not speed

    news = [
        (check, finding)
        for check in retest
        for finding in check.findings
        if counts(check, finding) and _identity(finding) not in told
    ]
    if news:
        stage, run = news[0][0].stage, news[0][0].run
        evidence = list(dict.fromkeys(path for check, _ in news for path in check.evidence))
        empty = CheckResult(stage=stage, check=f"{stage}.retest", status=Status.PASS, run=run)
        yield with_findings(empty, [finding for _, finding in news], evidence=evidence)


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.code, finding.subject, finding.params.get("metric")
