"""`accept report`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from acceptance import language
from acceptance.cli import options, standing
from acceptance.cli.options import (
    AskVaultPass,
    Lang,
    RunId,
    VaultFile,
    deliver,
    reports_of,
)
from acceptance.model import FleetReport, UsageError
from acceptance.report import exports, junit, pages, record, sheets, text
from acceptance.report.signing import Seal
from acceptance.store import checksums
from acceptance.store.measurement_cache import MeasurementCache


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    MARKDOWN = "markdown"
    XLSX = "xlsx"
    CSV = "csv"
    JUNIT = "junit"
    PDF = "pdf"


def report(
    name: Annotated[str, Argument(metavar="NAME|PATH", help="An inventory, or a record's folder.")],
    run_id: RunId = None,
    shape: Annotated[Format, Option("--format", case_sensitive=False)] = Format.TABLE,
    lang: Lang = None,
    signed: Annotated[
        str | None, Option("--record", metavar="ID", help="A signed record, or `latest`.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write it here. For PDFs, also a folder."),
    ] = None,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """Print where the rack stands after all its runs, or after one, and write the pages."""
    reports = reports_of(name)
    cache = MeasurementCache()
    if output and output.is_dir() and shape is not Format.PDF:
        raise UsageError(f"--output: {output} is a folder. Name a file.")
    if folder := record.at(name) or (record.find(reports, signed) if signed else None):
        if run_id:
            raise UsageError("Give either --run or --record.")
        frozen = record.load(folder)
        seal = Seal(folder.name, checksums.of_file(folder / checksums.NAME))
        own = reports_of(frozen.inventory) if record.at(name) else reports
        place = output or (own if shape in (Format.PDF, Format.XLSX) else None)
        if place and place.resolve().is_relative_to(folder.resolve()):
            raise UsageError(f"A new file would spoil the record. Give --output outside {folder}.")
        _show(frozen, cache, shape, output, own, seal)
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
    seal: Seal | None = None,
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
        case Format.PDF:
            _write_pdfs(result, cache, output, reports, seal)


def _write_pdfs(
    result: FleetReport,
    cache: MeasurementCache,
    output: Path | None,
    reports: Path,
    seal: Seal | None,
) -> None:
    """Each record, run and language has a folder of its own, so that none is taken for another."""
    from acceptance.report import pdf

    of = f"run-{result.run}" if result.scope == "run" else "current"
    folder = reports / "pdf" / f"{f'record-{seal.record}' if seal else of}-{language.current()}"
    if not output and reports.exists() and not os.access(reports, os.W_OK):
        raise UsageError(f"{reports} is read-only. Give --output.")
    written = pdf.write(result, output or folder, cache, seal)
    if not output:
        for stale in set(folder.glob("hosts/*.pdf")) - set(written):
            stale.unlink()
    print(*written[:1], *{path.parent for path in written[1:]}, sep="\n")


def write_pages(result: FleetReport, reports: Path, cache: MeasurementCache) -> None:
    sys.stdout.flush()
    print(f"\nReport: {pages.write(result, reports, cache)}", file=sys.stderr)
