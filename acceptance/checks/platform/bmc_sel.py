"""The BMC's event log holds no hardware error, and gains no fault during the run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from acceptance.catalogue import Param
from acceptance.checks.host import Host
from acceptance.checks.platform import bmc_evidence, inlet
from acceptance.checks.platform.bmc_states import Meaning, about_heat, event_meaning, sums_up
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.model import Status
from acceptance.parsers import ipmitool
from acceptance.parsers.bmc import Event, Level
from acceptance.store.output import Output

NEARLY_FULL_PERCENT = 75
_SAMPLED_STAGES = ("diag", "burn")
_SIGNATURE = r"^ *[0-9a-f]{1,4} *[|,].*[|,] *(?:Asserted|Deasserted)\b|^\s*SEL has no entries"


@dataclass(frozen=True)
class Trouble:
    """One kind of event of one sensor, however often it was logged."""

    last: Event
    count: int
    meaning: Meaning
    ended: bool

    @property
    def words(self) -> str:
        return f"{self.last.sensor} {self.last.text}"

    @property
    def is_heat(self) -> bool:
        return about_heat(self.words) and "lower" not in self.last.text.lower()

    @property
    def params(self) -> dict[str, Param]:
        last = self.last
        fault = last.text or "?"
        event = f"{fault} ({last.detail})" if last.detail else fault
        where = {"record": last.id, "time": last.time or "?"}
        return {"event": event, "fault": fault, "count": self.count, **where}


@check("bmc.sel")
@watches("bmc.sel")
def log_holds_no_error(host: Host, result: Result) -> None:
    log = bmc_evidence.log(host, "preflight")
    old_errors = Status.FAIL if host.settings["old_errors"] == "fail" else Status.WARN
    # Some BMCs never log the end of a fault. Whether it lasts is for bmc.sensors to say.
    _judge_history(log.events, result, defects=old_errors, open_faults=Status.WARN)
    for use in log.uses:
        if use.full:
            result.warn("sel.full", entries=use.entries)
        elif use.percent and use.percent >= NEARLY_FULL_PERCENT:
            result.warn("sel.nearly_full", percent=use.percent)


@saved_output("ipmi-sel", "bmc.sel", signature=_SIGNATURE)
def saved_log(output: Output, result: Result) -> None:
    events = ipmitool.events(output.text)
    bmc_evidence.report_break(output, result)
    _judge_history(events, result, defects=Status.FAIL, open_faults=Status.FAIL)


@check("postflight.sel", when=bmc_evidence.has_bmc)
def log_gained_no_fault(host: Host, result: Result) -> None:
    before, after = bmc_evidence.log(host, "preflight"), bmc_evidence.log(host, "postflight")
    if not before.whole:
        return  # The ERROR is written. Old records that were not read would pass for new.
    new = _beyond(after.events, before.events)
    result.record("sel_new_records", len(new))
    _judge_new(list(_troubles(new)), host, result)
    if after.whole and _was_emptied(before.events, after.events):
        result.error("sel.emptied")
    if not new and any(use.full for use in after.uses):
        result.error("sel.blind")


def _judge_history(
    events: list[Event], result: Result, *, defects: Status, open_faults: Status
) -> None:
    result.record("sel_records", len(events))
    for trouble in _troubles(events):
        if trouble.meaning is Meaning.DEFECT:
            status, code = defects, "sel.old_error"
        elif trouble.ended:
            status, code = Status.WARN, "sel.old_ended"
        else:
            own_fault = trouble.meaning is Meaning.FAULT and not inlet.names_inlet(trouble.words)
            status, code = open_faults if own_fault else Status.WARN, "sel.old_open"
        result.note(status, code, trouble.last.sensor, **trouble.params)


def _judge_new(troubles: list[Trouble], host: Host, result: Result) -> None:
    from_room = [t for t in troubles if t.is_heat and inlet.names_inlet(t.words)]
    peaks = (inlet.hot_inlet(replace(host, stage=stage)) for stage in _SAMPLED_STAGES)
    hot_room = bool(from_room) or any(peaks)
    for trouble in troubles:
        if trouble in from_room:
            status, code = Status.ERROR, "site.inlet_event"
        elif trouble.meaning is Meaning.WARNING or inlet.names_inlet(trouble.words):
            status, code = Status.WARN, "sel.new_warning"
        elif hot_room and (trouble.is_heat or sums_up(trouble.words)):
            status, code = Status.ERROR, "sel.hot_with_room"
        elif trouble.meaning is Meaning.DEFECT:
            status, code = Status.FAIL, "sel.new_error"
        else:
            status, code = Status.FAIL, "sel.new_fault"
        result.note(status, code, trouble.last.sensor, **trouble.params)


def _troubles(events: list[Event]) -> Iterator[Trouble]:
    kinds: dict[tuple[str, str], list[Event]] = defaultdict(list)
    for event in events:
        kinds[event.sensor, event.text].append(event)
    for records in kinds.values():
        raised = [e for e in records if e.asserted and _meaning(e) is not Meaning.HARMLESS]
        if raised:
            yield Trouble(raised[-1], len(raised), _meaning(raised[-1]), not records[-1].asserted)


def _meaning(event: Event) -> Meaning:
    """Redfish writes free prose, so there the BMC's own rating comes first."""
    by_words = event_meaning(event.sensor, event.text)
    if event.level is Level.OK:
        return Meaning.HARMLESS
    if event.level is Level.NONE or by_words is Meaning.DEFECT:
        return by_words
    return Meaning.FAULT if event.level is Level.CRITICAL else Meaning.WARNING


def _identity(event: Event) -> tuple[str, str, str, bool]:
    """Not the id, which starts again after a clear. The BMC's clock need not be right."""
    return event.log, event.time, event.text, event.asserted


def _beyond(events: list[Event], known: list[Event]) -> list[Event]:
    unmatched, new = Counter(map(_identity, known)), []
    for event in events:
        unmatched[_identity(event)] -= 1
        if unmatched[_identity(event)] < 0:
            new.append(event)
    return new


def _was_emptied(before: list[Event], after: list[Event]) -> bool:
    """A log that wraps loses its oldest records. One that lost all may have lost new ones too."""
    kept = set(map(_identity, before)) & set(map(_identity, after))
    lost_all = {event.log for event in before} - {log for log, *_ in kept}
    return bool(lost_all) or any("reset/cleared" in e.text for e in _beyond(after, before))
