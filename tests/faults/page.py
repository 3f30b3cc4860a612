"""The text of docs/reference/faults.md, from this folder's cases."""

from acceptance.config.stages import STAGES
from acceptance.sim.hardware import HARDWARE
from tests.support.faults import RUNS

VENDORS = {"nvidia": "NVIDIA", "ascend": "Ascend"}
EFFECTS = {"FAIL": "REJECTED", "ERROR": "INCOMPLETE", "WARN": "warning"}
INTRODUCTION = """\
# What accept catches

<!-- `make docs` writes this page from tests/faults/*.yml. -->

Each row is acted out on a simulated host, and goes through the real playbooks, host runner, parsers and checks. A test
demands the finding on the right part, the host's verdict, and no FAIL on any other part or host. The advice for each
finding is under [Findings](findings.md).

| Cases | Outcome | NVIDIA hosts | Ascend hosts |
|---|---|---|---|
{counts}

They take {runs} runs of {hosts} hosts in all, and faults of separate parts share a host. `make test-faults` runs them all.
`make test` has {sampled} of the runs, with {cases} cases.

The stand-ins were written from the tools' sources, manuals and users' logs. So this page shows that accept judges such
output rightly, not that a real fault always prints it. No fault here was made on real hardware.

## Faults
"""  # noqa: E501


def stage_of(find):
    """A fault of the rack is found by the search for it, which any multi-node stage has."""
    return "network" if find.check == "rack" else find.check.partition(".")[0]


def is_harmless(host, case):
    return host.verdict == "PARTIAL" and all(find.status == "WARN" for find in case.finds)


def effect(find):
    return "INCOMPLETE, with a FAIL of the rack" if find.check == "rack" else EFFECTS[find.status]


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def table(titles, rows):
    return "\n".join(["", row(*titles), "|---" * len(titles) + "|", *rows, ""])


def text():
    hosts = [(run, host) for run in RUNS.values() for host in run.hosts]
    cases = [(host, case) for _, host in hosts for case in host.cases]
    vendor = {id(case): VENDORS.get(HARDWARE[host.hardware].vendor) for host, case in cases}
    healthy = [case for host, case in cases if is_harmless(host, case)]
    faults = [case for host, case in cases if not is_harmless(host, case)]

    def count(title, outcome, some):
        return row(
            title, outcome, *(sum(vendor[id(c)] == v for c in some) for v in VENDORS.values())
        )

    def worst(status):
        return [case for case in faults if case.finds[0].status == status]

    counts = [
        count("Defects", "FAIL: a host that is at fault is REJECTED", worst("FAIL")),
        count("Missing evidence", "ERROR: the host is INCOMPLETE", worst("ERROR")),
        count("Lesser faults", "WARN", worst("WARN")),
        count("[Healthy oddities](#healthy-oddities)", "The host passes", healthy),
    ]  # fmt: skip
    sampled = [run for run in RUNS.values() if not run.marks]
    parts = [
        INTRODUCTION.format(
            counts="\n".join(counts),
            runs=len(RUNS),
            hosts=len(hosts),
            sampled=len(sampled),
            cases=sum(len(host.cases) for run in sampled for host in run.hosts),
        )
    ]
    for stage in (stage for stage in STAGES if stage != "site"):
        rows = [
            row(case.title, vendor[id(case)], effect(find), f"`{find.code}`")
            for case in faults
            if stage_of(find := case.finds[0]) == stage
        ]
        parts += [f"\n### `{stage}`\n"]
        parts += [table(("Fault", "Host", "Outcome", "Finding"), rows)]
    rows = [
        row(case.title, vendor[id(case)], f"`{case.finds[0].code}`" if case.finds else "")
        for case in healthy
    ]
    return "".join([*parts, "\n## Healthy oddities\n", table(("Oddity", "Host", "Warning"), rows)])
