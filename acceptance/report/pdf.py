"""The report as PDF: a summary of the rack, and a certificate for each host."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from acceptance import cores
from acceptance.model import FleetReport
from acceptance.report import certificate, pdf_sheets, pdf_text, rack_summary
from acceptance.report.digest import Fleet, Host
from acceptance.report.figures import printable
from acceptance.report.paper import Paper
from acceptance.report.signing import Seal
from acceptance.report.wording import say
from acceptance.store import files
from acceptance.store.measurement_cache import MeasurementCache

SUMMARY = "summary.pdf"


def write(
    report: FleetReport, target: Path, cache: MeasurementCache, seal: Seal | None = None
) -> list[Path]:
    """`target` is a folder, or one file for them all if it ends in .pdf. Returns the files."""
    pdf_text.load()  # Once, and not in each process.
    fleet = Fleet(report)

    def certificates(hosts: Iterable[Host]) -> Iterator[Paper]:
        for host in hosts:
            yield certificate.of(replace(host, result=cache.get(host.result)), seal)

    def path_of(host: Host) -> Path:
        name = host.result.name.replace("%", "%25").replace("/", "%2F")
        return target / "hosts" / f"{name}.pdf"

    summary = rack_summary.of(fleet, seal)
    if target.suffix.lower() == ".pdf" and not target.is_dir():
        _save(target, chain([summary], certificates(fleet.hosts)))
        return [target]
    cores.each(lambda host: _save(path_of(host), certificates([host])), fleet.hosts)
    _save(target / SUMMARY, [summary])
    return [target / SUMMARY, *map(path_of, fleet.hosts)]


def _save(path: Path, papers: Iterable[Paper]) -> None:
    rl_config.useA85 = 0  # Slow, and only makes the file larger.
    canvas = Canvas(None, A4, initialFontName=pdf_text.FONT, lang=say("report.language"))
    canvas.setCreator("accept")
    canvas.setAuthor("")
    canvas.setSubject("")
    for place, paper in enumerate(papers):
        title = printable(f"{paper.subject}{say('mark.colon')}{paper.verdict.text}")
        if not place:
            canvas.setTitle(" · ".join(filter(None, (paper.warning, title, paper.title))))
        canvas.bookmarkPage(str(place))
        canvas.addOutlineEntry(title, str(place))
        pdf_sheets.draw(paper, canvas)
    with files.atomic(path) as stream:
        stream.write(canvas.getpdfdata())
