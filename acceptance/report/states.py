"""A finding's status as it is shown."""

from enum import StrEnum

from acceptance.model import CheckResult, Finding, Status


class State(StrEnum):
    """A status as it is shown, most urgent first. It tells the kinds of SKIP and WARN apart."""

    FAIL = "FAIL"
    ERROR = "ERROR"
    NOT_RUN = "NOT_RUN"
    VOID = "VOID"
    WEAKER = "WEAKER"
    WAIVED = "WAIVED"
    WARN = "WARN"
    UNJUDGED = "UNJUDGED"
    PASS = "PASS"
    SKIP = "SKIP"
    EXCLUDED = "EXCLUDED"
    NOT_APPLICABLE = "NOT_APPLICABLE"
    NOT_ASKED = "NOT_ASKED"


URGENCY = list(State)
OBSTACLES = (State.FAIL, State.ERROR, State.NOT_RUN, State.VOID, State.WEAKER)
SKIPPED = (State.NOT_RUN, State.VOID, State.WEAKER, State.EXCLUDED, State.NOT_APPLICABLE)
_STATE_OF_CODE = {
    "limit.none": State.UNJUDGED,
    "skip.void": State.VOID,
    "skip.other_profile": State.VOID,
    "skip.other_host": State.VOID,
    "skip.deleted": State.VOID,
    "skip.weaker": State.WEAKER,
    "skip.unjudged": State.WEAKER,
    "skip.idle_rails": State.WEAKER,
    "skip.no_acceptance": State.WEAKER,
    "skip.excluded": State.EXCLUDED,
    "skip.unconfigured": State.EXCLUDED,
    "skip.by_suite": State.EXCLUDED,
    "skip.not_applicable": State.NOT_APPLICABLE,
}


def state_of(finding: Finding) -> State:
    if finding.waiver:
        return State.WAIVED
    plain = State.NOT_RUN if finding.status is Status.SKIP else State(finding.status)
    return _STATE_OF_CODE.get(finding.code, plain)


def state_of_check(check: CheckResult) -> State:
    states = [state_of(finding) for finding in check.findings]
    if all(finding.status is not check.status for finding in check.findings):
        states.append(State(check.status))
    return min(states, key=URGENCY.index)
