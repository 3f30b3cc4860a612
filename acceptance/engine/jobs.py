"""Turns the roles into the steps of one host's job."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from acceptance.checks import registry
from acceptance.config import roles, vendors
from acceptance.config.settings import defaults, overlay
from acceptance.config.stages import DISCOVERY, STAGES
from acceptance.engine import compiler, suites, uploads
from acceptance.engine.compiler import Declared
from acceptance.engine.templates import Variables
from acceptance.model import PROBE
from acceptance.store import steps, trials
from acceptance.store.records import (
    RETEST_PREFIX,
    Device,
    Facts,
    Folder,
    HostSpec,
    Job,
    Need,
    NumaNode,
    Phase,
    RunPreview,
)
from acceptance.store.run import HostFolder, RunFolder
from acceptance.store.steps import StepSpec
from acceptance.transport import protocol
from acceptance.transport.runner.libraries import is_library

_TASKS: dict[Phase, str] = {"opening": "main", "trials": "trial", "closing": "closing"}


def host_variables(run: RunFolder, host: HostFolder) -> dict[str, Any]:
    """What the roles know of a host, beside their own `vars`."""
    spec = host.spec
    facts, expected = host.facts() or _guessed_facts(spec), spec.profile.model_dump()
    settings = {
        f"{section}_{key}": value
        for section, values in overlay(defaults(), spec.settings).items()
        for key, value in values.items()
    }
    vendor = spec.profile.vendor or ""
    present, suite = [device.index for device in facts.devices], spec.smoke
    return (
        spec.site.variables
        | settings
        | {
            "inventory_hostname": spec.name,
            "accept_run_id": run.id,
            "accept_seed": run.spec.seed,
            "accept_watch": run.spec.watch,
            "accept_expected": expected,
            "accept_accelerator": expected["accelerator"],
            "accept_vendor": vendor,
            "accept_kind": registry.vendors()[vendor].kind if vendor else "",
            "accept_vendors": list(vendors.folders()),
            "accept_facts": facts.model_dump(),
            "accept_address": spec.address,
            "accept_bmc": spec.bmc,
            "accept_stages": spec.stages,
            "accept_soak": {},
            "accept_excluded": spec.excluded,
            "accept_site_checks": [own.model_dump() for own in spec.site.checks],
            "accept_site_tasks": spec.site.tasks,
            "accept_tools": host.preview().tools,
            "accept_suite": list(suites.parts(suite, present, run.suite_files(suite)))
            if suite
            else [],
        }
    )


class JobBuilder:
    def __init__(self, run: RunFolder, host: HostFolder, job: Job) -> None:
        self._run, self._host, self._job = run, host.as_in(job), job
        self._spec = self._host.spec
        data = host_variables(run, self._host)
        data["accept_soak"] = job.soak
        self._variables = Variables(compiler.role_variables(data["accept_vendor"]), data)
        # Until preflight has looked, the vendor's tools are assumed.
        tools = data["accept_facts"]["tools"]
        self._installed = [] if tools is None else [*tools, PROBE]

    def _value(self, name: str) -> Any:
        return self._variables.render(f"{{{{ {name} }}}}")

    def _declared(self, stage: str, tasks: str, **extra: object) -> Iterable[Declared]:
        role, tasks = ("preflight", DISCOVERY) if stage == DISCOVERY else (stage, tasks)
        path = roles.find(f"{role}/tasks/{tasks}.yml")
        return compiler.steps_in(path, self._variables.also(**extra)) if path else []

    def expand(self, stage: str, declared: Iterable[Declared], prefix: str = "") -> list[StepSpec]:
        run = self._spec.settings["run"]
        planned = list(steps.expand(stage, declared, run, prefix, self._containers))
        return steps.chosen(planned, set(self._allowed(stage, self._installed)))

    def _allowed(self, stage: str, tools: Iterable[str]) -> tuple[str, ...]:
        """A contract may forbid the probe, and the libraries that only it calls."""
        if not self._spec.settings.get(stage, {}).get("require_vendor_tool"):
            return tuple(tools)
        return tuple(name for name in tools if name != PROBE and not is_library(name))

    @cached_property
    def _containers(self) -> list[Any]:
        return [self._value("run_container"), self._value("run_vendor_container")]

    def _steps(self, stage: str, phase: Phase, parts: Sequence[trials.Part]) -> list[StepSpec]:
        if retest := self._job.retests.get(stage):
            return self._repeated(stage, {RETEST_PREFIX + name for name in retest.steps})
        if phase != "trials":
            return self.expand(stage, self._declared(stage, _TASKS[phase]))
        planned: list[StepSpec] = []
        for part in parts:
            declared = self._declared(stage, _TASKS[phase], accept_trial=part)
            own = self.expand(stage, declared, part["prefix"])
            [meeting] = self.expand(stage, [trials.meeting(part, own)], part["prefix"])
            planned.append(meeting)
            planned += [s.model_copy(update={"after": [meeting.name, *s.after]}) for s in own]
        return planned

    def _repeated(self, stage: str, names: set[str]) -> list[StepSpec]:
        return [
            step.model_copy(update={"after": [name for name in step.after if name in names]})
            for step in self.expand(stage, self._declared(stage, "main"), RETEST_PREFIX)
            if step.name in names
        ]

    def preview(self) -> RunPreview:
        """The whole run as far as it can be known before the host is touched."""
        planned: list[StepSpec] = []
        phases: list[tuple[str, Phase]] = []
        seconds = dict.fromkeys(self._spec.stages, 0.0)
        for stage in self._spec.stages:
            example = self._value(f"{stage}_example") if STAGES[stage].multi_node else {}
            parts = trials.examples(example.get("place", {}))
            for phase in list(_TASKS)[: None if example and not self._spec.alone else 1]:
                own = self._steps(stage, phase, parts)
                # The example is both parts of one trial, which take their time side by side.
                share = example["lanes"] / len(parts) if phase == "trials" else 1
                seconds[stage] += share * sum(s.seconds for s in own)
                planned += own
                phases += [(stage, phase)] if own and example else []
        uploads.pack(planned)  # A file that cannot be carried stops the run before it starts.
        return RunPreview(
            commands=[(s.stage, argv) for s in planned for argv in _commands(s)],
            seconds=seconds,
            needs=self._with_declared([need for step in planned for need in _needs(step)]),
            phases=phases,
            vendor_report=[
                step.model_dump() for step in self.expand("vendor", self._declared("run", "report"))
            ],
        )

    def _with_declared(self, derived: list[Need]) -> list[Need]:
        """What a role says in `STAGE_needs` replaces the derived need of the same first name."""
        declared = {
            (stage, names[0]): Need(stage=stage, names=self._allowed(stage, names), optional=False)
            for stage in self._spec.stages
            for names in self._value(f"{stage}_needs | default([])")
        }
        needs = [declared.get((need.stage, need.names[0]), need) for need in derived]
        return list(dict.fromkeys([*needs, *declared.values()]))

    def planned(self) -> list[StepSpec]:
        job = self._job
        return [step for stage in job.stages for step in self._steps(stage, job.phase, job.trials)]

    def for_runner(self, planned: Sequence[StepSpec] | None = None) -> dict[str, Any]:
        """The job as the host runner takes it."""
        job, planned = self._job, self.planned() if planned is None else planned
        return {
            "run": self._run.spec.key,
            "title": f"run {self._run.id} of {self._run.spec.inventory}",
            "loads": job.loads,
            "delay": job.delay,
            "adopts": [part["tag"] for part in job.trials],
            "env": self._value("run_vendor_env"),
            "tool_path": self._spec.tool_path,
            "usual_folders": self._value("run_tool_folders + run_vendor_tool_folders"),
            "library_folders": self._value("run_vendor_library_folders"),
            "mpi_stages": ["collective", "cluster"],
            "lookout": self._lookout() if job.loads else None,
            "sealed": self._spec.sealed,
            "unsealed": self._sites_own_tools(),
            "bmc_login": self._bmc_login(),
            "builtins": protocol.builtins(),
            "uploads": uploads.pack(planned),
            "steps": [step.model_dump() for step in planned],
        }

    def _lookout(self) -> dict[str, Any] | None:
        """How the host notices a job to give way to. Not where it is shared by design."""
        wanted = self._value("run_give_way and (run_heed_preflight or run_heed_busy)")
        if not (wanted and (lookout := self._value("run_vendor_lookout"))):
            return None
        services = lookout.get("services", []) + self._value("run_harmless_processes")
        return {**lookout, "services": services, "unwatched": self._value("run_unwatched_stages")}

    def _sites_own_tools(self) -> list[str]:
        """A simulated host runs these for real, unless it has a stand-in."""
        needs = self._host.preview().needs if self._spec.sealed else []
        ours = {name for need in needs if need.stage != "site" for name in need.names}
        return sorted({name for need in needs for name in need.names} - ours)

    def _bmc_login(self) -> str:
        """How the BMC has answered this run's password so far."""
        answers = {step.bmc_login for job in self._host.jobs() for step in job.steps}
        return next((answer for answer in ("refused", "accepted") if answer in answers), "")


_previews: dict[tuple[Path, str], RunPreview] = {}


def preview_of(run: RunFolder, host: HostFolder) -> RunPreview:
    """Like hosts share one, whose commands have the name and address of the first of them."""
    if (key := (run.path, likeness(host.spec))) not in _previews:
        soak = {"partners": [] if host.spec.alone else ["PARTNER"]}
        job = Job(name="", wave="survey", stages=[], soak=soak)
        _previews[key] = JobBuilder(run, host, job).preview()
    return _previews[key]


def likeness(spec: HostSpec) -> str:
    """Equal for hosts that run the same commands, but for their own names and addresses."""
    same = spec.model_dump_json(include={"profile", "settings", "stages", "alone", "site"})
    return f"{same} {spec.bmc.get('protocol')}"


def secret_names(planned: Iterable[StepSpec]) -> set[str]:
    """The inventory variables whose values the steps take."""
    commands = (command for step in planned for command in (step, *step.samplers))
    return {name for command in commands for name in command.secret_env.values()}


def _commands(step: StepSpec) -> list[list[str]]:
    return [step.launcher + step.argv, *(own.argv for own in (*step.beside, *step.samplers))]


def _needs(step: StepSpec) -> list[Need]:
    names = (step.container.engine,) if step.container else (step.argv[0], *step.also_named)
    return [
        Need(stage=step.stage, names=names, optional=step.optional),
        *(need for load in step.beside for need in _needs(load)),
        *(Need(stage=step.stage, names=(s.argv[0],), optional=s.optional) for s in step.samplers),
    ]


def _guessed_facts(spec: HostSpec) -> Facts:
    """Stands in for preflight's facts, to show commands and to list tools before it has run."""
    profile = spec.profile
    memory = int((profile.memory.gib or 512) * 2**30)
    cpus = profile.cpu.threads or 64
    count = profile.accelerator.count if profile.accelerator else 0
    chips = profile.accelerator.chips_per_card if profile.accelerator else 1
    return Facts(
        cpu_count=cpus,
        memory_bytes=memory,
        available_bytes=memory,
        numa=[NumaNode(node=0, cpus=f"0-{cpus - 1}", cpu_count=cpus, memory_bytes=memory)],
        devices=[
            Device(index=n, address="ADDRESS", card=n // chips, chip=n % chips, physical=n)
            for n in range(count)
        ],
        disks=[{"index": "0", "name": "DISK", "type": "auto"}],
        unused_drives=[{"name": "DRIVE", "path": "UNUSED-NVME-DRIVE", "cpus": ""}],
        folders=[
            Folder(index=index, path=path, free_bytes=2**50)
            for index, path in enumerate(spec.settings["disk"]["paths"] or ["WORKDIR"])
        ],
    )
