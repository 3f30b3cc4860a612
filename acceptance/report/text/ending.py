"""What a run prints last: a line for each faulty part, what else is open, and what to type next."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from acceptance import catalogue
from acceptance.model import FleetReport, HostReport, Status, Verdict
from acceptance.report import troubles
from acceptance.report.digest import Fleet, Host
from acceptance.report.figures import printable, some
from acceptance.report.states import State
from acceptance.report.text import layout, sentences, terminal
from acceptance.report.text.layout import INDENT, blocks, lines, section, wrap
from acceptance.report.troubles import Trouble
from acceptance.report.wording import aside, labelled, say, sentence, words

MOST_PARTS = 8
MOST_ALIKE = 3
_NO_RUN_HELPS = ("skip.no_acceptance", "skip.unjudged")


class Step(NamedTuple):
    """Commands for one purpose, each less its `accept`."""

    purpose: str
    commands: list[str]


class _Note(NamedTuple):
    host: str
    code: str
    said: str
    action: str = ""


def summary(shown: FleetReport, whole: FleetReport) -> str:
    """`shown` has the run's hosts, and `whole` all of the inventory's."""
    fleet = Fleet(shown)
    codes = {problem.finding.code for host in fleet.hosts for problem in host.problems}
    shared = [terminal.with_advice(own) for own in shown.findings if own.code not in codes]
    warnings = [
        _Note(problem.host, problem.finding.code, sentence(problem.finding))
        for cause in fleet.warnings
        for problem in cause.problems
    ]
    obstacles = list(_open(fleet))
    told = {note.action for note in obstacles}
    return blocks(
        _verdicts(fleet),
        terminal.racks(fleet),
        section("heading.site", shared),
        section("ending.open", [*_notes(obstacles), *terminal.rack_remedies(fleet, told)]),
        section("heading.warnings", [*_notes(warnings), wrap(sentences.unjudged(fleet), INDENT)]),
        lines(
            wrap(sentences.simulated(shown)),
            wrap(sentences.terms(fleet.terms)),
            wrap(labelled(shown.inventory, sentences.tally(fleet))),
            wrap(_standing(whole)) if len(shown.hosts) != len(whole.hosts) else "",
        ),
    )


def _standing(whole: FleetReport) -> str:
    return say("report.standing", plan=whole.plan, tally=sentences.tally(Fleet(whole)))


def _verdicts(fleet: Fleet) -> str:
    """In a large fleet, the hosts that have no faulty part share one row for each verdict."""
    large = len(fleet.hosts) > terminal.MOST_ROWS
    rows: list[tuple[str, Verdict, list[str]]] = []
    rest: dict[Verdict, list[str]] = {}
    for host in fleet.hosts:
        name, verdict, faults = host.result.name, host.result.verdict, _faults(host)
        if large and (not faults or len(rows) >= terminal.MOST_ROWS):
            rest.setdefault(verdict, []).append(name)
        else:
            rows.append((name, verdict, faults))
    rows += [(say("ending.others", count=len(own)), v, [some(own)]) for v, own in rest.items()]
    return layout.brief_rows([([name, say(f"verdict.{v}")], said) for name, v, said in rows])


def _faults(host: Host) -> list[str]:
    waived = troubles.by_part(host.result, (p for p in host.problems if p.state is State.WAIVED))
    said = [
        *map(_fault, _failed(host)),
        *(labelled(say("state.WAIVED"), _fault(trouble)) for trouble in waived),
    ]
    more = [say("report.more", count=len(said) - MOST_PARTS)] if said[MOST_PARTS:] else []
    return [*said[:MOST_PARTS], *more]


def _failed(host: Host) -> list[Trouble]:
    return [trouble for trouble in host.troubles if trouble.lead.state is State.FAIL]


def _fault(trouble: Trouble) -> str:
    return labelled(trouble.part, words(trouble.lead.finding).message)


def _open(fleet: Fleet) -> Iterator[_Note]:
    """What keeps a host from ACCEPTED, other than a faulty part."""
    for host in fleet.hosts:
        name = host.result.name
        for trouble in host.troubles:
            if trouble.lead.state is not State.FAIL:
                said = _in_stages(trouble)
                yield _Note(name, trouble.lead.finding.code, said, trouble.action)
            elif stands := trouble.lead.stands:
                yield _Note(name, stands.code, words(stands).message)
        if host.untested:
            yield _Note(name, "untested", say("finding.untested"))
        elif host.not_asked and host.result.verdict is not Verdict.ACCEPTED:
            said = say("finding.not_asked", stages=some(host.not_asked))
            yield _Note(name, "not asked", said)


def _in_stages(trouble: Trouble) -> str:
    more = say("report.more", count=len(trouble.others)) if trouble.others else ""
    return aside(labelled(some(trouble.lead.stages, 3), sentence(trouble.lead.finding)), more)


def _notes(notes: Iterable[_Note]) -> list[str]:
    """Each sentence once, after its hosts. Those of one kind share their advice."""
    kinds: dict[tuple[str, str], dict[str, list[str]]] = {}
    for note in notes:
        kinds.setdefault((note.code, note.action), {}).setdefault(note.said, []).append(note.host)
    shown = []
    for (_, action), hosts_by_sentence in kinds.items():
        alike = list(hosts_by_sentence.items())
        shown += [wrap(labelled(some(on, 4), said), INDENT) for said, on in alike[:MOST_ALIKE]]
        if hidden := alike[MOST_ALIKE:]:
            hosts = list(dict.fromkeys(host for _, on in hidden for host in on))
            more = say("ending.alike", count=len(hidden))
            shown.append(wrap(labelled(some(hosts, 4), more), INDENT))
        shown.append(wrap(action and labelled(say("column.action"), action), INDENT * 2))
    return shown


def next_steps(whole: FleetReport, name: str, flags: str, *, scheduled: bool = False) -> str:
    """`name` finds the inventory, and a run needs `flags`. A timer starts its own runs."""
    fleet, name = Fleet(whole), shlex.quote(name)
    repairs = [
        f"repair {name} {shlex.quote(trouble.lead.host)} --finding {trouble.id}"
        for host in fleet.hosts
        for trouble in _failed(host)
        if _needs_repair(trouble, host.result)
    ]
    steps = []
    if any(map(_failed, fleet.hosts)):
        steps.append(Step(say("ending.defects"), [f"defects {name}"]))
    if repairs:
        more = say("report.more", count=len(repairs) - MOST_PARTS) if repairs[MOST_PARTS:] else ""
        steps.append(Step(aside(say("ending.repair"), more), repairs[:MOST_PARTS]))
    if not scheduled and _is_accepted(whole):
        steps.append(Step(say("ending.sign"), [f'sign {name} --name "{say("ending.signer")}"']))
    elif not scheduled and _a_run_helps(fleet):
        steps.append(Step(say("ending.run"), [f"run {name} --failed{flags}"]))
    return section("ending.next", list(_worded(steps)))


def _worded(steps: Sequence[Step]) -> Iterator[str]:
    """A command is never wrapped, so that it can be copied."""
    for step in steps:
        yield wrap(step.purpose + say("mark.colon"), INDENT)
        yield from (printable(f"{INDENT * 2}accept {command}") for command in step.commands)


def _needs_repair(trouble: Trouble, host: HostReport) -> bool:
    """It is or has a lasting defect, for which no repair is on record since it last failed."""
    ids = {problem.id for problem in (trouble.lead, *trouble.others)}
    return any(
        not any(defect.id in own.defects and own.at > defect.last_run for own in host.repairs)
        for defect in host.defects
        if defect.id in ids and catalogue.is_lasting(defect.finding)
    )


def _is_accepted(whole: FleetReport) -> bool:
    verdicts = {*(host.verdict for host in whole.hosts), *(rack.verdict for rack in whole.racks)}
    sound = all(finding.status is not Status.FAIL for finding in whole.findings)
    return sound and verdicts == {Verdict.ACCEPTED}


def _a_run_helps(fleet: Fleet) -> bool:
    """It cannot, where only another plan, a limit or more hosts would."""
    codes = {cause.finding.code for cause in fleet.obstacles}
    unasked = any(host.not_asked or host.untested for host in fleet.hosts)
    return unasked or not codes or bool(codes.difference(_NO_RUN_HELPS))
