"""Tables that fit the terminal."""

import textwrap
from collections import defaultdict
from collections.abc import Container, Iterator

from acceptance.model import CheckResult, Finding, FleetReport
from acceptance.report.digest import URGENCY, Fleet, Trouble, state_of
from acceptance.report.figures import beside, bounds, some
from acceptance.report.readings import Readings, by_metric
from acceptance.report.text import sentences
from acceptance.report.text.layout import INDENT, blocks, lines, section, table, wrap
from acceptance.report.wording import aside, joined, labelled, pieces, say, sentence, words

MOST_ROWS = 32
NAMED = 4


def fleet_table(report: FleetReport) -> str:
    fleet = Fleet(report)
    top = [
        labelled(report.inventory, sentences.tally(fleet)),
        fleet.scope,
        sentences.terms(fleet.terms),
    ]
    waivers = [f"{h.result.name} {sentences.waiver(w)}" for h in fleet.hosts for w in h.waivers]
    events = [f"{h.result.name} {sentences.event(e)}" for h in fleet.hosts for e in h.history]
    told = {action for troubles in fleet.remedies for action in troubles[0].actions}
    return blocks(
        wrap(sentences.simulated(report)),
        lines(*map(wrap, top)),
        table(["host", "verdict", "why"], list(_verdicts(fleet))),
        racks(fleet),
        section("heading.site", list(map(with_advice, report.findings))),
        section("heading.actions", [*map(_remedy, fleet.remedies), *rack_remedies(fleet, told)]),
        section("heading.waivers", _listed(waivers)),
        section("heading.history", _listed(events)),
        section("terms.validated", _listed(_validated(fleet))),
        section("heading.runs", _listed(fleet.runs)),
        wrap(sentences.unjudged(fleet)),
    )


def _verdicts(fleet: Fleet) -> Iterator[list[list[str]]]:
    """The same reasons are given once. In a large fleet, hosts that share them share a row."""
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    large = len(fleet.hosts) > MOST_ROWS
    for host in fleet.worst_first if large else fleet.hosts:
        verdict, reasons = say(f"verdict.{host.result.verdict}"), sentences.reasons(host)
        (names := alike[verdict, *reasons]).append(host.result.name)
        if not large:
            ditto = say("finding.ditto", host=names[0])
            repeated = len(names) > 1 and len("".join(reasons)) > len(ditto)
            yield [[host.result.name], [verdict], [ditto] if repeated else reasons]
    for (verdict, *reasons), names in alike.items() if large else ():
        more = [say("report.more_hosts", count=len(names) - NAMED)] if names[NAMED:] else []
        yield [[*names[:NAMED], *more], [verdict], reasons]


def racks(fleet: Fleet) -> str:
    rows = [[[r.name], [say(f"verdict.{r.result.verdict}")], r.reasons] for r in fleet.racks]
    return table(["rack", "verdict", "why"], rows)


def rack_remedies(fleet: Fleet, told: Container[str]) -> list[str]:
    """Less those that a tray's finding has `told`."""
    alike = defaultdict(list)
    for rack in fleet.racks:
        for finding in rack.result.findings:
            alike[finding.code, words(finding).action].append(rack.name)
    return [
        wrap(labelled(aside(say("rack.named", name=some(names)), code), action), INDENT)
        for (code, action), names in alike.items()
        if action not in told
    ]


def _validated(fleet: Fleet) -> list[str]:
    """Those that have waited longest come first."""
    alike = defaultdict(list)
    for host in sorted(
        fleet.hosts, key=lambda h: h.result.validated.run if h.result.validated else ""
    ):
        alike[host.validated].append(host.result.name)
    return [labelled(when, some(names)) for when, names in alike.items() if fleet.has_past]


def _listed(items: list[str]) -> list[str]:
    more = [say("report.on_pages", count=len(items) - MOST_ROWS)] if items[MOST_ROWS:] else []
    return [wrap(item, INDENT) for item in [*items[:MOST_ROWS], *more]]


def checks_table(checks: list[CheckResult]) -> str:
    return blocks(*(block for check in checks for block in _check(check)))


def _check(check: CheckResult) -> Iterator[str]:
    file = check.evidence[0] if check.evidence else ""
    yield wrap(f"{say(f'state.{check.status}')}  {check.check}  {file}")
    alike: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(check.findings, key=lambda found: URGENCY.index(state_of(found))):
        alike.setdefault((finding.causes, finding.action), []).append(finding)
    for findings in alike.values():
        yield with_advice(*findings)
    rows = [_readings(readings) for readings in by_metric(check.measurements)]
    yield textwrap.indent(table(["metric", "value", "limit"], rows, len(INDENT)), INDENT)


def _readings(readings: Readings) -> list[list[str]]:
    count, shown, limit = len(readings.all), readings.shown, readings.shown.limit
    which = say("reading.count", count=count) if count > 1 else pieces.subject(shown.subject)
    value = f"{readings.span} {readings.unit}"
    if count > 1 and shown.subject and (readings.outside or readings.limits_vary):
        own = f"{pieces.subject(shown.subject)} = {beside(shown.value, limit)}"
        value = joined("comma", (value, say("reading.worst", subject=own)))
    return [
        [aside(readings.metric.title, which)],
        [value],
        [aside(bounds(limit), pieces.detail(limit.said))] if limit else [],
    ]


def with_advice(*alike: Finding) -> str:
    """Findings that share their advice, and then that advice."""
    first = alike[0]
    advice = [sentences.involves(first), *(labelled(*pair) for pair in sentences.advice(first))]
    return lines(
        *(wrap(f"{say(f'state.{f.status}')} {sentence(f)}", INDENT) for f in alike),
        *(wrap(line, INDENT * 2) for line in advice),
    )


def _remedy(troubles: list[Trouble]) -> str:
    hosts = some(list(dict.fromkeys(trouble.lead.host for trouble in troubles)))
    codes = some(list(dict.fromkeys(trouble.lead.finding.code for trouble in troubles)), 3)
    return wrap(labelled(aside(hosts, codes), " ".join(troubles[0].actions)), INDENT)
