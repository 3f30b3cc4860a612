"""The end of a run: its pages are written, and the terminal says what to do next."""

import os
from contextlib import suppress
from pathlib import Path

from acceptance.cli import options, standing
from acceptance.cli.report import write_pages
from acceptance.config import names
from acceptance.config.credentials import Credentials
from acceptance.model import FleetReport, UsageError
from acceptance.report import smoke
from acceptance.report.text import ending, layout
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import RunFolder


def conclude(run: RunFolder, credentials: Credentials, *, scheduled: bool = False) -> FleetReport:
    """The terminal shows the run's results, the pages the whole rack's, and both one verdict."""
    smoke.write_logs(run)
    rack = standing.rack_of(run, credentials)
    whole = rack.report(cache := MeasurementCache())
    shown = whole if run.spec.only_failed else rack.of_run(run, whole, MeasurementCache())
    flags = options.password_flags(credentials)
    steps = ending.next_steps(whole, as_typed(run), flags, scheduled=scheduled)
    print(layout.blocks(ending.summary(shown, whole), steps))
    write_pages(whole, run.reports, cache)
    return shown


def as_typed(run: RunFolder) -> str:
    """The run's inventory by its name, or by its path where the name would not find it."""
    name, path = run.spec.inventory, Path(run.spec.inventory_path)
    with suppress(UsageError, OSError):
        if names.locate(name).samefile(path):
            return name
    return (
        os.path.join(".", path.relative_to(Path.cwd())) if Path.cwd() in path.parents else str(path)
    )
