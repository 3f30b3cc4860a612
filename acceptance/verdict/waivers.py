"""A waiver covers one defect, on one part, no worse than it was when it was waived."""

from collections.abc import Iterable, Sequence
from datetime import date

from acceptance import catalogue
from acceptance.model import Finding, Status, Waiver
from acceptance.verdict.defects import Failure
from acceptance.verdict.history import Decision

NOISE = 0.03
"""A figure that has moved by less than this share is no worse."""


def covering(
    failures: Sequence[Failure], decisions: Iterable[Decision], today: date
) -> dict[Failure, Waiver]:
    """`failures` are all those of one machine, oldest first."""
    covered: dict[Failure, Waiver] = {}
    for number, waiver in decisions:
        if isinstance(waiver, Waiver) and today <= waiver.expires:
            waived = _waived(waiver, number, failures)
            covered |= {own: waiver for own in failures if _is_covered(own, waived)}
    return covered


def by_name(finding: Finding, granted: Iterable[Waiver], today: date) -> Finding:
    """For a FAIL that no run has logged, because it shows only beside other hosts."""
    fitting = (own for own in granted if today <= own.expires and _names(own, finding))
    waiver = next(fitting, None) if finding.status is Status.FAIL else None
    return finding.model_copy(update={"waiver": waiver})


def _waived(waiver: Waiver, number: float, failures: Sequence[Failure]) -> list[Failure]:
    """What its signer knew of. One that was written ahead takes the first run to show the fault."""
    named = [failure for failure in failures if _names(waiver, failure.finding)]
    known = [failure for failure in named if failure.logged < number]
    return known or [failure for failure in named if failure.run is named[0].run]


def _names(waiver: Waiver, finding: Finding) -> bool:
    return (
        waiver.finding == finding.code
        and waiver.subject in (None, finding.subject)
        and waiver.metric in (None, finding.params.get("metric"))
        and waiver.kind in (None, finding.kind)
    )


def _is_covered(failure: Failure, waived: Sequence[Failure]) -> bool:
    same = [own for own in waived if _is_same_defect(own, failure)]
    newest = [own.finding for own in same if own.run is same[-1].run]
    return failure in waived or any(not _is_worse(failure.finding, then) for then in newest)


def _is_same_defect(old: Failure, new: Failure) -> bool:
    then, now = old.finding, new.finding
    if old.part_ids or new.part_ids:
        same_part = bool(old.part_ids & new.part_ids)
    else:
        same_part = then.subject == now.subject
    same_metric = then.params.get("metric") == now.params.get("metric")
    return same_part and then.code == now.code and same_metric and then.kind in ("", now.kind)


def _is_worse(now: Finding, then: Finding) -> bool:
    ways = dict(catalogue.advice(now.code).worse)
    if not ways and "metric" in now.params:
        better = catalogue.metric(str(now.params["metric"])).better
        ways["value"] = "lower" if better == "higher" else "higher"
    for key, way in ways.items():
        old, new = then.params.get(key), now.params.get(key)
        if isinstance(old, int | float) and isinstance(new, int | float):
            if (new - old if way == "higher" else old - new) > NOISE * abs(old):
                return True
        elif old not in (None, new):
            return True
    return False
