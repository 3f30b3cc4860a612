"""A host's certificate: what was measured, against which limit, for how long, and who signed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from acceptance.model import Finding, Part, Verdict
from acceptance.report import curves, headlines, signing, troubles
from acceptance.report.digest import Host, Stage
from acceptance.report.figures import day, duration, moment, some
from acceptance.report.headlines import Headline
from acceptance.report.paper import Cell, Items, Paper, Section, Table, section
from acceptance.report.states import OBSTACLES, SKIPPED, State, state_of
from acceptance.report.text import sentences
from acceptance.report.troubles import Trouble
from acceptance.report.wording import aside, joined, labelled, metric, pieces, say, sentence, words

MOST_ROWS = 8
"""Of findings and of history. No waiver is ever left out."""
LABELLED = (14, 86)
"""The columns of a table that has a label and a sentence."""
_HEAT = ("gpu_temperature", "npu_temperature")
_POWER = ("gpu_power", "npu_power")
_NO_RESULT = (*SKIPPED, State.SKIP, State.NOT_ASKED)


def of(host: Host, seal: signing.Seal | None = None) -> Paper:
    report, result = host.report, host.result
    figures = [headline for stage in host.stages for headline in headlines.of(stage)]
    unjudged = [headline for headline in figures if headline.is_unjudged_speed]
    digest = [Cell(say("certificate.digest"), result.digest)] if result.digest else []
    remarks = [say("certificate.with_waiver")] if host.waived else []
    if host.rack and host.rack.verdict is not Verdict.ACCEPTED:
        remarks.append(labelled(say("terms.rack_verdict"), say(f"verdict.{host.rack.verdict}")))
    remarks += [term for term, _ in signing.subset(report)]
    verdict = say(f"verdict.{result.verdict}")
    return Paper(
        title=say("certificate.title"),
        subject=result.name,
        verdict=Cell(verdict, joined("comma", remarks), result.verdict),
        warning=sentences.simulated(report),
        footer=", ".join([report.inventory, result.name, verdict, report.run]),
        sections=[
            *opening(host.meaning, signing.scope(report), host.terms),
            *_findings(host),
            *waivers([host]),
            *_stages(host, {headline.stage for headline in unjudged}),
            *_untested(host, unjudged),
            *_history(host),
            *_figures(figures),
            *(part for stage in host.stages if stage.name == "burn" for part in _burn(stage)),
            *section("parts", say("heading.parts"), *_parts(host), whole=True),
            *section("versions", say("heading.versions"), _versions(host)),
            *([] if host.untested else signing.section(report, seal, digest)),
        ],
    )


def opening(meaning: str, scope: str, terms: Sequence[tuple[str, str]]) -> list[Section]:
    pairs = [[Cell(note=name), Cell(value)] for name, value in terms]
    rows = [a + b for a, b in zip_longest(pairs[::2], pairs[1::2], fillvalue=[Cell()] * 2)]
    lead = Items([Cell(meaning, tone="strong"), Cell(note=scope)])
    return section("opening", "", lead, Table((14, 36) * 2, rows))


def waivers(hosts: Sequence[Host]) -> list[Section]:
    rows = [
        [
            Cell(say(f"waiver_state.{granted.state}"), tone=granted.state),
            Cell(labelled(host.result.name if hosts[1:] else "", sentences.waiver(granted))),
        ]
        for host in hosts
        for granted in host.waivers
    ]
    return section("waivers", say("heading.waivers"), Table(LABELLED, rows))


def shared(found: Finding) -> list[Cell]:
    """A row for a fault that belongs to no one host."""
    return [_state(state_of(found)), Cell(sentence(found), sentences.involves(found))]


def _state(state: State) -> Cell:
    key = "certificate.unjudged" if state is State.UNJUDGED else f"state.{state}"
    return Cell(say(key), tone=state)


def _findings(host: Host) -> list[Section]:
    """A stage that did not run is under what was not tested."""
    if host.untested:
        return []
    groups = ((State.FAIL, State.ERROR), (State.WAIVED,), (State.WARN,))
    faults, waived, warnings = (
        list(map(_trouble, troubles.by_part(host.result, problems)))
        for problems in ([p for p in host.problems if p.state in group] for group in groups)
    )
    rows = [*_some([*faults, *map(shared, host.shared_findings)]), *waived, *_some(warnings)]
    sound = not rows and not any(stage.state in OBSTACLES for stage in host.stages)
    none = [Cell(say("finding.none_now" if host.result.defects else "finding.none"))] * sound
    return section("findings", say("heading.findings"), Table(LABELLED, rows), Items(none))


def _trouble(trouble: Trouble) -> list[Cell]:
    lead, count = trouble.lead, len(trouble.others)
    serial = trouble.serial and say("finding.serial", serial=trouble.serial)
    said = labelled(joined("comma", (trouble.part, serial)), words(lead.finding).message)
    more = say("certificate.symptoms", count=count) if count else ""
    return [_state(lead.state), Cell(said, joined("comma", (trouble.id, more)))]


def _some(rows: list[list[Cell]]) -> list[list[Cell]]:
    if len(rows) <= MOST_ROWS:
        return rows
    rest = say("certificate.more", count=len(rows) - MOST_ROWS + 1)
    return [*rows[: MOST_ROWS - 1], [Cell(), Cell(note=rest)]]


def _history(host: Host) -> list[Section]:
    """Newest first."""
    rows = [
        [Cell(note=day(event.run)), Cell(joined("semicolon", event.facts), event.ending)]
        for event in reversed(host.history)
    ]
    return section("history", say("heading.history"), Table(LABELLED, _some(rows)))


def _stages(host: Host, unjudged: set[str]) -> list[Section]:
    """In two halves, side by side."""
    own = [_stage(stage, stage.name in unjudged) for stage in host.stages]
    if host.seconds:
        total = Cell(say("certificate.total"), tone="strong")
        own.append([total, Cell(), Cell(), Cell(duration(host.seconds), tone="strong")])
    half = (len(own) + 1) // 2
    pairs = zip_longest(own[:half], own[half:], fillvalue=[Cell()] * 4)
    head = [say(f"column.{name}") for name in ("stage", "result", "date", "took")]
    table = Table((13, 11, 17, 9) * 2, [left + right for left, right in pairs], head * 2)
    tools = [aside(joined("item", stage.tools), stage.name) for stage in host.stages if stage.tools]
    runs = [aside(run, some(stages, 3)) for run, stages in host.runs.items()]
    notes = [
        runs and labelled(say("column.run"), joined("semicolon", runs)),
        tools and say("certificate.tools", tools=joined("semicolon", tools)),
    ]
    return section(
        "stages", say("heading.stages"), table, Items([Cell(note=n) for n in notes if n])
    )


def _stage(stage: Stage, has_unjudged: bool) -> list[Cell]:
    return [
        Cell(stage.name, pieces.stage(stage.name), anchor=stage.name),
        _state(State.UNJUDGED if stage.state is State.PASS and has_unjudged else stage.state),
        Cell(note=moment(stage.run)),
        Cell("" if stage.seconds is None else duration(stage.seconds)),
    ]


def _untested(host: Host, unjudged: Sequence[Headline]) -> list[Section]:
    """Stages with the same gap share a row."""
    stages_of: dict[str, dict[str, None]] = {}
    for stage in host.stages:
        speeds = [own.row.metric.title for own in unjudged if own.stage == stage.name]
        for gap in _gaps(stage, speeds):
            stages_of.setdefault(gap, {})[stage.name] = None
    rows = [[Cell(joined("item", names)), Cell(gap)] for gap, names in stages_of.items()]
    beyond = Items([Cell(note=say("certificate.beyond"))])
    return section("untested", say("certificate.untested"), Table((20, 80), rows), beyond)


def _gaps(stage: Stage, unjudged: list[str]) -> Iterator[str]:
    """Its checks that had no result, its speeds that had no limit, and how far the rest went."""
    if not stage.checks:
        yield say(f"state_meaning.{stage.state}")
    for check in stage.checks:
        for found in check.findings:
            if state_of(found) in _NO_RESULT and not (unjudged and found.code == "skip.unjudged"):
                yield labelled("" if check.is_whole_stage else check.check, words(found).message)
    if stage.state is State.ERROR:
        yield say("state_meaning.ERROR")
    if unjudged:
        yield say("certificate.not_judged", names=joined("item", unjudged))
    yield from stage.coverage


def _figures(figures: Sequence[Headline]) -> list[Section]:
    if not figures:
        return []
    columns = ("column.stage", "column.metric", "column.value", "certificate.limit", "sheet.source")
    head = list(map(say, (*columns, "column.result")))
    ordered = sorted(figures, key=lambda headline: headline.outcome == "within")
    table = Table((8, 30, 12, 8, 32, 10), [headline.cells for headline in ordered], head)
    key = Items([Cell(note=say("certificate.figures_note"))])
    return section("figures", say("certificate.figures"), key, table)


def _burn(stage: Stage) -> list[Section]:
    """Its length is that of the curves: the stage also starts, checks and cleans up."""
    series = [curve for check in stage.checks for curve in check.series if curve.x == "seconds"]
    names = list(dict.fromkeys(curve.name for curve in series if curve.points))
    rates = [name for name in names if metric(name).better]
    chosen = [name for name in (*_HEAT, *rates, *_POWER) if name in names][:2]
    drawn = [curve for name in chosen for curve in series if curve.name == name]
    if not drawn or stage.state is State.VOID:
        return []
    moments = [at for curve in drawn for at, _ in curve.points]
    said = say("certificate.burnt", length=duration(round(max(moments) - min(moments))))
    readings = [reading for check in stage.checks for reading in check.measurements]
    charts = curves.charts(drawn, readings, [f for check in stage.checks for f in check.findings])
    length = Items([Cell(said, tone="strong")])
    return section("burn", say("certificate.burn"), length, charts, whole=True)


def _parts(host: Host) -> Iterator[Items]:
    for alike in host.like_parts:
        first, kind = alike[0], say(f"part.{alike[0].kind}")
        firmware = first.firmware and f"{say('column.firmware')} {first.firmware}"
        what = joined("comma", (pieces.detail(first.model), firmware))
        cells = [_part(part, host) for part in alike]
        if not alike[1:]:
            [cell] = cells
            slot = "" if first.kind in ("chassis", "board", "bmc") else cell.note
            serial = say("finding.serial", serial=cell.text) if first.serial else cell.text
            yield Items([Cell(kind, joined("comma", (slot, what, serial)), cell.tone or "strong")])
            continue
        yield Items([Cell(f"{kind} \u00d7 {len(alike)}", what, "strong")])
        longest = max(len(part.serial + part.slot) for part in alike)
        yield Items(cells, max(1, min(4, 125 // (longest + 2))))


def _part(part: Part, host: Host) -> Cell:
    fault = host.faulty.get(part.slot)
    said = " ".join(filter(None, (part.serial, fault and say(f"state.{fault}"))))
    return Cell(said, pieces.subject(part.slot), fault or "")


def _versions(host: Host) -> Items:
    pairs = [(pieces.subject(name), pieces.detail(own)) for name, own in host.versions.items()]
    return Items([Cell(note=sentences.terms(pairs))] if pairs else [])
