"""`accept report`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from acceptance.cli import options, standing
from acceptance.cli.options import (
    AskVaultPass,
    Lang,
    Name,
    Output,
    RunId,
    VaultFile,
    deliver,
    reports_of,
)
from acceptance.model import FleetReport, UsageError
from acceptance.report import exports, junit, pages, record, sheets, text
from acceptance.store.measurement_cache import MeasurementCache


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    XLSX = "xlsx"
    CSV = "csv"
    JUNIT = "junit"


def report(
    name: Name,
    run_id: RunId = None,
    shape: Annotated[Format, Option("--format", case_sensitive=False)] = Format.TABLE,
    lang: Lang = None,
    signed: Annotated[
        str | None, Option("--record", metavar="ID", help="A signed record, or `latest`.")
    ] = None,
    output: Output = None,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """Print where the rack stands after all its runs, or after one, and write the pages."""
    reports = reports_of(name)
    cache = MeasurementCache()
    if signed:
        if run_id:
            raise UsageError("Give either --run or --record.")
        folder = record.find(reports, signed)
        _show(record.load(folder), cache, shape, output, reports)
        print(f"\nRecord: {folder / 'index.html'}", file=sys.stderr)
        return
    credentials = options.credentials(False, False, ask_vault_pass, vault_file)
    publish(
        standing.run_or_standing(name, run_id, cache, credentials),
        cache,
        reports,
        shape,
        output,
    )


def publish(
    result: FleetReport,
    cache: MeasurementCache,
    reports: Path,
    shape: Format = Format.TABLE,
    output: Path | None = None,
) -> None:
    _show(result, cache, shape, output, reports)
    if os.access(reports, os.W_OK):
        write_pages(result, reports, cache)
    else:
        print(f"\n{reports} is read-only, so its pages stay as they are.", file=sys.stderr)


def _show(
    result: FleetReport,
    cache: MeasurementCache,
    shape: Format,
    output: Path | None,
    reports: Path,
) -> None:
    match shape:
        case Format.TABLE:
            deliver(text.fleet_table(result), output)
        case Format.MARKDOWN:
            deliver(text.markdown(result), output)
        case Format.JSON:
            deliver(exports.as_json(result, cache), output)
        case Format.XLSX:
            deliver(
                sheets.as_xlsx(exports.workbook(result, cache, reports)),
                output,
                reports / "report.xlsx",
            )
        case Format.CSV:
            deliver(sheets.as_csv(exports.checks(result)), output)
        case Format.JUNIT:
            deliver(junit.render(result), output)


def write_pages(result: FleetReport, reports: Path, cache: MeasurementCache) -> None:
    sys.stdout.flush()
    print(f"\nReport: {pages.write(result, reports, cache)}", file=sys.stderr)
