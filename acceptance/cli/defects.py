"""`accept defects`."""

import shlex
import sys
from enum import StrEnum
from typing import Annotated

from typer import Option

from acceptance.cli import options, standing
from acceptance.cli.options import Name, reports_of
from acceptance.report import defect_list, sheets
from acceptance.report.text import documents
from acceptance.report.wording import say
from acceptance.store.measurement_cache import MeasurementCache


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    XLSX = "xlsx"


def defects(
    name: Name,
    shape: Annotated[Format, Option("--format", case_sensitive=False)] = Format.TABLE,
    site: Annotated[
        bool, Option("--site", help="As CSV: the site and set-up problems instead.")
    ] = False,
    lang: options.Lang = None,
    output: options.Output = None,
) -> None:
    """List each faulty part for the vendor, and apart from them the site's own problems."""
    reports = reports_of(name)
    report = standing.rack(name).report(MeasurementCache())
    match shape:
        case Format.TABLE:
            options.deliver(documents.defects(report, reports), output)
            if any(not own.fixed_in for host in report.hosts for own in host.defects):
                print(say("sheet.repair_hint", inventory=shlex.quote(name)), file=sys.stderr)
        case Format.XLSX:
            vendors, sites = defect_list.sheets(report, reports)
            options.deliver(sheets.as_xlsx([vendors, sites]), output, reports / "defects.xlsx")
        case Format.CSV:
            vendors, sites = defect_list.sheets(report, reports)
            options.deliver(sheets.as_csv(sites if site else vendors), output)
            if sites.rows and not site:
                print("There are site or set-up problems too: --site lists them.", file=sys.stderr)
