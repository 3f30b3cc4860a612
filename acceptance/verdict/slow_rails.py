"""Judges the rails' speeds in a burn: for each host, and for what is no one host's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from acceptance import catalogue, cores
from acceptance.catalogue import Param
from acceptance.checks.platform import perftest as perftest_rules
from acceptance.checks.platform.burn_ports import ALONE, RAIL_SPEED, RAILS
from acceptance.checks.result import Result
from acceptance.model import CheckResult, Fabric, Finding, Limit, Status
from acceptance.pairing import spells
from acceptance.pairing.spells import Blame
from acceptance.parsers import perftest
from acceptance.phrases import phrase
from acceptance.store.records import HostSpec, SoakHost
from acceptance.store.run import RunFolder
from acceptance.verdict import rail_logs
from acceptance.verdict.fabric import named_hosts
from acceptance.verdict.rail_logs import Group, RailLog
from acceptance.verdict.rail_speeds import Rail, usual_speeds

ENOUGH_TURNS = 0.25
MOST_RAILS = 0.75


def judge(run: RunFolder) -> None:
    """Each host's check is stored, and takes the place of the pending one in its results."""
    alike, shared = defaultdict(list), list[Finding]()
    for group in rotation.groups if (rotation := run.rotation()) else ():
        alike[run.host(group[0].name).spec.profile.name].append(group)
    for groups in alike.values():
        specs = {end.name: run.host(end.name).spec for group in groups for end in group}
        fleet = Fleet(_read(run, groups), specs)
        shared += fleet.shared
        for name, check in fleet.checks(run.id).items():
            (host := run.host(name)).save_multi_node_results("burn", [check])
            results = host.results()
            checks = [check if own.check == RAILS else own for own in results.checks]
            host.save_results(results.model_copy(update={"checks": checks}))
    if alike:
        run.save_fabric(Fabric(stage="burn", metric=RAIL_SPEED, unit="Gb/s", findings=shared))


def _read(run: RunFolder, groups: Sequence[Sequence[SoakHost]]) -> list[Group]:
    def read(ends: Sequence[SoakHost]) -> list[RailLog]:
        return [rail_logs.read(run.host(end.name), end) for end in ends]

    batches = cores.in_batches(read, [end for group in groups for end in group])
    logs = {log.end.name: log for batch in batches for log in batch}
    return [[logs[end.name] for end in group] for group in groups]


class Fleet:
    """The hosts of one profile. It tells each what the rails' blames mean for it."""

    def __init__(self, groups: Sequence[Group], specs: Mapping[str, HostSpec]) -> None:
        self._hosts = {
            log.end.name: _Host(log, group, specs[log.end.name])
            for group in groups
            for log in group
        }
        self.shared: list[Finding] = []
        for name, usual in usual_speeds([host.log for host in self._hosts.values()]).items():
            rail = Rail(name, usual, groups, specs)
            for host in rail.noisy:
                self._hosts[host].result.warn("soak.noisy", turns=spells.LONG_TURNS)
            for blame in rail.blames:
                self._report(rail, blame)
            for host, speeds in rail.speeds_by_host().items():
                self._hosts[host].keep_figures(rail, speeds)

    def checks(self, run: str) -> dict[str, CheckResult]:
        return {name: host.close(run) for name, host in self._hosts.items()}

    def _report(self, rail: Rail, blame: Blame) -> None:
        hosts = [self._hosts[name] for name in blame.hosts]
        told, cable = _told(rail, blame, hosts[0].log), hosts[0].log.cable(rail.name)
        if blame.kind == "brief":
            hosts[0].result.warn("soak.brief", cable, **told)
        elif never_worked := _never_worked([host.log for host in hosts], rail.name):
            for name, failure in never_worked.items():
                cable, result = self._hosts[name].log.cable(rail.name), self._hosts[name].result
                if blame.kind == "host":
                    perftest_rules.report_failure(failure, cable, result)
                else:
                    result.error("rdma.failed", cable, said=failure.said)
        elif blame.kind == "host":
            hosts[0].slow.append(catalogue.finding(Status.FAIL, "soak.slow", cable, **told))
        else:
            found = catalogue.finding(Status.FAIL, f"soak.{blame.kind}", rail.name, **told)
            self.shared.append(found.model_copy(update={"hosts": list(blame.hosts)}))
            for host in hosts:
                host.result.error("fabric.involved", rail.name)


class _Host:
    """One host's check, while its rails are judged one by one."""

    def __init__(self, log: RailLog, group: Group, spec: HostSpec) -> None:
        self.log, self._group, self._spec = log, group, spec
        self.result = Result(spec.profile, in_run=True, evidence=list(log.evidence))
        self.slow: list[Finding] = []
        """One for each rail that it is blamed for."""
        self._usual: dict[str, float] = {}
        """By their labels: the rails that were loaded for long enough to show something."""

    def keep_figures(self, rail: Rail, speeds: Mapping[int, float]) -> None:
        """`speeds` are by turn."""
        log, label = self.log, self.log.end.rails[rail.name].label
        points = sorted((log.seconds[log.places[turn]], gbps) for turn, gbps in speeds.items())
        source = phrase("burn.rail_tolerance_percent below the usual {:.0f} Gb/s", rail.usual)
        limit = Limit(min=round(rail.floor(log.end.name), 1), source=source)
        self.result.curve(RAIL_SPEED, label, points)
        self.result.record(RAIL_SPEED, median(speeds.values()), label, limit=limit)
        turns = self._spec.settings["burn"]["seconds"] / log.turn_seconds
        if len(points) >= max(ENOUGH_TURNS * turns, spells.LONG_TURNS):
            self._usual[label] = round(rail.usual, 1)

    def close(self, run: str) -> CheckResult:
        # Nearly all of a host's rails do not fail each by itself.
        if len(self.slow) > max(1, MOST_RAILS * len(self.log.end.rails)):
            self.result.fail("soak.all_slow", **self.slow[0].params)
        else:
            self.result.findings += self.slow
        self._report_idleness()
        return self.result.close("burn", RAILS, run)

    def _report_idleness(self) -> None:
        log, result, rdma = self.log, self.result, self._spec.profile.rdma
        idle = [name for name, rail in log.end.rails.items() if rail.label not in self._usual]
        if len(self._group) == 1:
            result.warn(ALONE)
        elif not idle:
            # Only such a burn can clear an earlier fault of a rail.
            if rdma and len(log.end.rails) >= rdma.count:
                result.measurements[:] = [
                    figure.model_copy(update={"usual": self._usual[figure.subject]})
                    for figure in result.measurements
                ]
        elif missed := _missed_though_present(log, self._group):
            result.error("trial.no_meeting", said=missed)
        elif failed := [log.failures[rail] for rail in idle if rail in log.failures]:
            result.error("rdma.failed", said=failed[0].last_words)
        else:
            result.warn("soak.no_partners", rails=", ".join(idle))


def _told(rail: Rail, blame: Blame, log: RailLog) -> dict[str, Param]:
    turns = {reading.turn for reading in blame.readings}
    ends = {host for reading in blame.readings for host in (reading.one, reading.other)}
    start = min(log.seconds[log.places[turn]] for turn in turns if turn in log.places)
    return {
        "rail": log.end.rails[rail.name].index,
        "value": round(median(rail.speeds[reading] for reading in blame.readings)),
        "usual": round(rail.usual),
        "turns": len(turns),
        "minutes": round(len(turns) * log.turn_seconds / 60, 1),
        "start": int(start // 60),
        "hosts": named_hosts(blame.hosts),
        "partners": named_hosts(ends.difference(blame.hosts)),
        "switch": end.switch_name if (end := log.far_ends.get(rail.name)) else blame.switch,
    }


def _never_worked(logs: Sequence[RailLog], rail: str) -> dict[str, perftest.Failure]:
    """That is more often a setting than a defect, and perftest's complaint tells which."""
    if any(speed > 0 for log in logs for speed in log.speeds[rail]):
        return {}
    calls = ((log.end.name, log.failures.get(rail)) for log in logs)
    return {host: own for host, call in calls if call and (own := perftest.failure(call.said))}


def _missed_though_present(log: RailLog, group: Group) -> str:
    """Why it did not meet partners that were there, if that happened in most of its turns."""
    logs = {own.end.name: own for own in group}
    missed = [
        said
        for number, said in log.missed.items()
        if (partner := logs.get(log.partners[log.places[number]] or ""))
        and number in partner.places
    ]
    return missed[0] if 2 * len(missed) > len(log.places) else ""
