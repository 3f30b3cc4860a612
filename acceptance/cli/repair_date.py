"""`accept repair --date`: when the work was done, if that was before it is recorded.

A run counts as a retest only if it began after the repair, and a repair fixes only what had failed
before it. Where the date leaves either in doubt, the doubt goes against the host.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from acceptance.model import Defect, UsageError
from acceptance.store.run import RunFolder, began


class Span(NamedTuple):
    """The repair was done at some time in it."""

    earliest: datetime
    latest: datetime


def parse(text: str, now: datetime) -> Span:
    """A day or a time, in this machine's time zone unless it names another."""
    typed = re.sub(r"\s*(UTC|Z)$", "+00:00", " ".join(text.upper().replace("/", "-").split()))
    is_day = re.fullmatch(r"\d{4}-\d\d-\d\d", typed)
    with suppress(ValueError, OverflowError):
        if is_day or re.match(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d", typed):
            first = datetime.fromisoformat(typed)
            last = first + timedelta(days=1, seconds=-1) if is_day else first
            if first.astimezone(UTC) > now:
                raise UsageError(f"--date '{text}' is in the future: it is {_local(now)} now.")
            return Span(first.astimezone(UTC), min(last.astimezone(UTC), now))
    raise UsageError(f"--date '{text}': write it as 2027-01-04, or as '2027-01-04 14:30'.")


def require_after(done: Span, defects: Iterable[Defect], reports: Path, host: str) -> None:
    """A part that failed after its repair, or may have, was not fixed by it."""
    runs = {run.id: run for run in RunFolder.all(reports)}
    day = done.earliest.astimezone().date()
    for defect in defects:
        if not (run := runs.get(defect.last_run)):
            raise UsageError(
                f"{defect.id} last failed in run {defect.last_run}, which is not in {reports}, so "
                "nothing shows that the repair came after it. Leave out --date, and run again."
            )
        jobs = run.host(defect.finding.found_on or host).jobs()
        seen = (datetime.fromtimestamp(job.seen, UTC) for job in jobs)
        if (ended := max([began(run.id), *seen])) >= done.earliest:
            remedy = (
                f"Give the time of the repair too, as in --date '{day} HH:MM'."
                if ended < done.latest
                else "A repair fixes only what failed before it. Check the date."
            )
            raise UsageError(
                f"{defect.id} failed in run {run.id}, which lasted until {_local(ended)}. {remedy}"
            )


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %z}"
