"""The HTML report: an index, a page per host and one for the fabric, each complete in one file."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from acceptance import cores
from acceptance.model import Finding, FleetReport, Status
from acceptance.report import (
    certificate,
    curves,
    digest,
    excerpts,
    fabric,
    fabric_maps,
    figures,
    heat,
    keywords,
    readings,
    reasons,
    reuse,
    trends,
)
from acceptance.report.spread import Spreads
from acceptance.report.troubles import Problem
from acceptance.report.wording import metric, part, pieces, say, where, words
from acceptance.store.files import write_text
from acceptance.store.measurement_cache import MeasurementCache


def write(report: FleetReport, folder: Path, cache: MeasurementCache | None = None) -> Path:
    """Returns the index, which is written last so that its links always lead somewhere.

    Figures that are in the `cache` are unpacked one host at a time.
    """
    fleet, templates = digest.Fleet(report), _templates()
    pages = {folder / "hosts" / _file_name(host.result.name): host for host in fleet.hosts}
    searches, spreads = fabric.searches(report), Spreads()

    def render(path: Path, template: str, **own: object) -> None:
        page = templates.get_template(template)
        write_text(path, page.render(report=report, fleet=fleet, searches=searches, **own))

    def render_hosts(paths: Sequence[Path]) -> Spreads:
        theirs = Spreads()
        for path in paths:
            host = pages[path]
            whole = replace(host, result=cache.get(host.result)) if cache else host
            render(path, "host.html", host=whole, **_sections(path, whole, folder))
            theirs.add(whole.result)
        return theirs

    for batch in cores.in_batches(render_hosts, list(pages)):
        spreads.merge(batch)
    if searches:
        render(folder / "fabric.html", "fabric.html", strip_hosts=fabric_maps.STRIP_HOSTS)
    render(index := folder / "index.html", "index.html", spreads=spreads.by_profile(fleet.stages))
    if not searches:
        (folder / "fabric.html").unlink(missing_ok=True)
    for stale in set(folder.glob("hosts/*.html")) - set(pages):
        stale.unlink(missing_ok=True)
    return index


def _sections(page: Path, host: digest.Host, reports: Path) -> dict[str, Markup]:
    """Those of a host's page that rest on its own results and evidence alone."""
    known: dict[tuple[str, ...], list[excerpts.Line]] = {}

    def lines(finding: Finding, evidence: Sequence[str]) -> list[excerpts.Line]:
        """Not of a warning, which a thousand hosts may share: it would take a file of each."""
        if finding.status not in (Status.FAIL, Status.ERROR):
            return []
        if (key := (finding.told, *evidence)) not in known:
            known[key] = excerpts.showing(finding, reports, evidence)
        return known[key]

    def first_lines(problems: Sequence[Problem]) -> list[excerpts.Line]:
        """Where no line shows a cause, as when a part is absent, one may show a symptom."""
        return next(filter(None, (lines(own.finding, own.evidence) for own in problems)), [])

    def render(name: str) -> str:
        template = _templates().get_template(f"{name}.html")
        return template.render(host=host, lines=lines, first_lines=first_lines)

    return reuse.sections(page, host.result, ("findings", "details"), render)


def _file_name(host: str) -> str:
    return host.replace("%", "%25").replace("/", "%2F") + ".html"


def _with_code(advice: str) -> Markup:
    """The catalogue puts commands between backticks."""
    escaped = str(escape(figures.printable(advice)))
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escaped))


def _css_string(text: str) -> Markup:
    """Entities mean nothing in a style sheet, so it has escapes of its own."""
    return Markup(re.sub(r"[^\w ,.:-]", lambda c: f"\\{ord(c[0]):06x}", figures.printable(text)))


def _shown(value: object) -> object:
    return _as_text(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@lru_cache(maxsize=1 << 14)
def _as_text(text: str) -> Markup:
    """A page has thousands of these, and most are the same on every host's."""
    return escape(figures.printable(str(text)))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("acceptance.report"),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    script = Path(__file__).with_name("templates").joinpath("filter.js").read_text()
    templates.globals |= {
        "say": say,
        "script": Markup(script),
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    templates.tests["blamed"] = readings.is_blamed
    templates.filters |= {
        "alike": reasons.alike,
        "beside": figures.beside,
        "bounds": figures.bounds,
        "by_metric": readings.by_metric,
        "certificate": certificate.of,
        "charts": curves.charts,
        "check_state": digest.state_of_check,
        "columns": trends.columns,
        "courses": trends.courses,
        "css_string": _css_string,
        "day": figures.day,
        "detail": pieces.detail,
        "duration": figures.duration,
        "gaps": reasons.gaps,
        "heat_map": heat.heat_map,
        "identifiers": keywords.identifiers,
        "lane_map": fabric_maps.lane_map,
        "metric": metric,
        "moment": figures.moment,
        "number": figures.number,
        "pair_map": fabric_maps.pair_map,
        "page": lambda host: "hosts/" + quote(_file_name(host)),
        "part": part,
        "phrases": keywords.phrases,
        "some": figures.some,
        "stage_title": pieces.stage,
        "state": digest.state_of,
        "strips": fabric_maps.strips,
        "subject": pieces.subject,
        "unit": pieces.unit,
        "where": where,
        "with_code": _with_code,
        "words": words,
    }
    return templates
