"""Resolves what the user asked for into a run folder, before any host is touched."""

import json
import secrets
import shutil
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from acceptance.config import SHIPPED, documents, plan, settings, stages, suite
from acceptance.config.hardware import Hardware
from acceptance.config.inventory import Inventory
from acceptance.config.plan import Plan
from acceptance.config.profile import Profile
from acceptance.config.settings import Settings
from acceptance.config.site import Site
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.engine import reruns
from acceptance.engine.profiles import Profiles
from acceptance.model import UsageError
from acceptance.store import files
from acceptance.store.records import HostSpec, RequiredPlan, RunSpec
from acceptance.store.run import RunFolder, report_folder
from acceptance.verdict.fleet import Rack, Required


@dataclass(frozen=True)
class Request:
    name: str
    inventory: Inventory
    stages: Sequence[str] = ("all",)
    plan: str | None = None
    assignments: Sequence[str] = ()
    skip: Sequence[str] = ()
    forks: int = 50
    fail_fast: bool = False
    profile: Profile | None = None
    """In place of those that the inventory names."""
    only_failed: Rack | None = None
    """The standing whose gaps the run is to fill."""
    seen: Mapping[str, Hardware | str] = field(default_factory=dict)
    """What discovery found in each host, or else why it found nothing."""

    @property
    def by_name(self) -> list[str]:
        words = (word for word in self.stages if word.strip().lower() != "all")
        return stages.select(words, "--stage")

    def only(self, names: Sequence[str]) -> "Request":
        wanted = set(names)
        hosts = {name: own for name, own in self.inventory.hosts.items() if name in wanted}
        return replace(self, inventory=replace(self.inventory, hosts=hosts))


def resolve(request: Request) -> tuple[RunSpec, list[HostSpec]]:
    inventory = request.inventory
    by_name = request.by_name
    assigned = settings.from_assignments(request.assignments)
    spec = _run_spec(request, by_name, assigned)
    profiles = Profiles(inventory, report_folder(request.name), request.seen, request.profile)
    resolver = _Hosts(request, spec, profiles, assigned, by_name)
    hosts = [resolver.spec(name) for name in inventory.hosts]
    if request.only_failed:
        lendable = [resolver.spec(name) for name in inventory.everyone]
        hosts = reruns.choose(request.only_failed, hosts, lendable)
    settled = {
        "hosts": [host.name for host in hosts],
        "asked": [stage for stage in spec.asked if any(stage in host.asked for host in hosts)],
        "everyone": {name: profiles.name_of(name) for name in inventory.everyone},
    }
    spec = spec.model_copy(update=settled)
    _require_settings(hosts)
    _require_opensm_host(hosts)
    load_suite = cache(lambda name: suite.load(name, inventory.near))
    hosts = [_with_suite(h, load_suite) if "smoke" in h.stages else h for h in hosts]
    alike = Counter(host.profile.name for host in hosts)
    return spec, [h if alike[h.profile.name] > 1 else _alone(h, inventory) for h in hosts]


def require_heeded(request: Request) -> None:
    """Each `--set` is for a stage that the run has."""
    assigned = settings.from_assignments(request.assignments)
    settings.require_heeded(assigned, _run_spec(request, request.by_name, assigned).asked)


def required(name: str, inventory: Inventory) -> Required:
    """What the inventory asks of each host today. No host is touched."""
    request, hosts = Request(name, inventory, plan=str(SHIPPED / "plans/full.yml")), {}
    spec = _run_spec(request, [], {})
    resolver = _Hosts(request, spec, Profiles(inventory, report_folder(name), {}), {}, [])
    load_suite = cache(lambda name: suite.load(name, inventory.near))
    for host in map(resolver.spec, inventory.everyone):
        wanted = settings.overlay(host.settings, host.standard.settings)
        if "smoke" not in host.standard.excluded and wanted["smoke"]["suite"]:
            chosen = _with_suite(host.model_copy(update={"settings": wanted}), load_suite).smoke
            host = host.model_copy(update={"smoke": chosen})
        hosts[host.name] = _alone(host, inventory) if len(inventory.everyone) == 1 else host
    return Required(inventory.path, spec.simulated, hosts)


def _run_spec(request: Request, by_name: Sequence[str], assigned: Settings) -> RunSpec:
    inventory = request.inventory
    chosen = _plan(request)
    named = stages.select(request.stages, "--stage")
    if not named:
        raise UsageError("--stage: name at least one stage, or `all`.")
    skipped = stages.exclusions(request.skip, "--skip")
    # Asking for a stage by name overrules the plan's exclusion, though not --skip.
    excluded = [s for s in STAGES if s in skipped or (s in chosen.excluded and s not in by_name)]
    simulated = {v.accept_simulate is not None for v in inventory.hosts.values()}
    if len(simulated) > 1:
        raise UsageError(
            f"{inventory.path}: keep simulated and real hosts in separate inventories."
        )
    return RunSpec(
        id="",
        key=secrets.token_hex(6),
        inventory=request.name,
        inventory_path=str(inventory.path),
        plan=chosen.name,
        stages=list(STAGES),
        asked=[s for s in STAGES if (s in named or s in ALWAYS) and s not in excluded],
        excluded=excluded,
        overrides=settings.differences(chosen.settings, assigned),
        settings=settings.overlay(plan.without_stages(chosen.settings, skipped), assigned),
        hosts=list(inventory.hosts),
        forks=request.forks,
        fail_fast=request.fail_fast,
        simulated=True in simulated,
        everyone={},
        only_failed=request.only_failed is not None,
    )


def _require_settings(hosts: Sequence[HostSpec]) -> None:
    """Names every stage that lacks one, so that the user fixes them all at once."""
    problems = []
    for stage in STAGES:
        asking = [host for host in hosts if stage in host.stages]
        if lacking := [h for h in asking if settings.lack(stage, h.settings[stage])]:
            where = "" if lacking == asking else f"host {lacking[0].name}: "
            problems.append(where + settings.lack(stage, lacking[0].settings[stage]))
    if problems:
        raise UsageError("\n".join(problems))


def _require_opensm_host(hosts: Sequence[HostSpec]) -> None:
    """Otherwise every host would wait for a manager that nobody starts."""
    asking = [host for host in hosts if "links" in host.stages]
    unseen = {host.name for host in hosts if host.undiscovered}
    able = [h.name for h in asking if h.profile.rdma and h.profile.rdma.link_layer == "infiniband"]
    named = {host.settings["links"]["opensm_host"] for host in asking}
    if unknown := named - {"", *able, *unseen}:
        name = min(unknown)
        hint = documents.suggest(name, able) if able else ""
        raise UsageError(f"links.opensm_host: '{name}' is no InfiniBand host of this run. {hint}")


def _with_suite(host: HostSpec, load: Callable[[str], suite.Selection]) -> HostSpec:
    wishes, accelerator = host.settings["smoke"], host.profile.accelerator
    whole = load(wishes["suite"])
    if host.profile.auto:  # Its devices are not known, so no test can be given any.
        return host.model_copy(update={"stages": [s for s in host.stages if s != "smoke"]})
    try:
        chosen = suite.select(whole, wishes, accelerator.count if accelerator else 0)
    except UsageError as error:
        raise UsageError(f"{host.name}: {error}") from None
    return host.model_copy(update={"smoke": chosen})


def _alone(host: HostSpec, inventory: Inventory) -> HostSpec:
    stages = [s for s in host.stages if STAGES[s].also_alone or not STAGES[s].multi_node]
    where = "in the run" if len(inventory.everyone) > 1 else "in the inventory"
    return host.model_copy(update={"stages": stages, "alone": where})


def _plan(request: Request) -> Plan:
    near = request.inventory.near
    if request.plan:
        return plan.load(request.plan, near)
    names = sorted({variables.accept_plan for variables in request.inventory.hosts.values()})
    if len(names) > 1:
        raise UsageError(
            f"{request.inventory.path}: accept_plan differs between hosts ({', '.join(names)}), "
            "but a run has one plan. Choose it with --plan, or the hosts with --limit."
        )
    return plan.load(names[0], near)


@dataclass(frozen=True)
class _Hosts:
    request: Request
    run: RunSpec
    profiles: Profiles
    assigned: Settings
    by_name: Sequence[str]
    """The stages that were asked for by name."""

    @cached_property
    def _plan(self) -> Callable[[str], Plan]:
        return cache(lambda name: plan.load(name, self.request.inventory.near))

    def spec(self, name: str) -> HostSpec:
        variables, run = self.request.inventory.everyone[name], self.run
        where = f"{self.request.inventory.path}: host {name}"
        try:
            expected, usual = self.profiles.of(name), self._plan(variables.accept_plan)
            bmc = variables.bmc()
        except (UsageError, ValueError) as error:
            raise UsageError(f"{where}: {error}") from None
        own = settings.validated(variables.accept_settings, f"{where}: accept_settings")
        of_roles = self.request.inventory.role_variables.get(name, {})
        resolved = settings.overlay(run.settings, own, of_roles, self.assigned)
        asked = [
            stage
            for stage in run.asked
            if stage in self.by_name or not settings.unconfigured(stage, resolved[stage])
        ]
        return HostSpec(
            name=name,
            profile=expected,
            hardware=self.profiles.hardware.get(name),
            undiscovered=self.profiles.undiscovered(name),
            settings=resolved,
            overrides=settings.differences(run.settings, resolved),
            standard=_required_plan(usual, own, of_roles, resolved),
            asked=asked,
            excluded=run.excluded,
            stages=[stage for stage in asked if STAGES[stage].applies_to(expected)],
            address=variables.accept_address,
            endpoint=self.request.inventory.endpoints.get(name, ""),
            switch=variables.accept_switch or variables.accept_rack,
            rack=variables.accept_rack,
            position=variables.accept_position,
            serial=variables.accept_serial,
            cable_plan=self.request.inventory.cable_plans.get(name),
            execution_node=variables.accept_execution_node,
            slurm_node=variables.accept_slurm_node or name,
            site=self.request.inventory.sites.get(name, Site()),
            workdir=variables.accept_workdir,
            tool_path=variables.accept_tool_path,
            bmc=bmc | {"enabled": expected.bmc is not None and "bmc" not in run.excluded},
        )


def _required_plan(usual: Plan, own: Settings, of_roles: Settings, used: Settings) -> RequiredPlan:
    """`accept_settings` restate the plan. A role's variable can only add to what it asks."""
    planned = settings.overlay(usual.settings, own)
    for section, values in of_roles.items():
        weaker = settings.weaker(section, of_roles, planned)
        kept = {key: value for key, value in values.items() if f"{section}.{key}" not in weaker}
        own = settings.overlay(own, {section: kept})
    wanted = settings.overlay(usual.settings, own)
    unlike = {
        section: {key: value for key, value in values.items() if value != used[section][key]}
        for section, values in wanted.items()
    }
    return RequiredPlan(
        plan=usual.name,
        acceptance=usual.acceptance,
        excluded=usual.excluded,
        settings={section: values for section, values in unlike.items() if values},
        overrides=settings.differences(usual.settings, own),
    )


def store(run: RunFolder, spec: RunSpec, hosts: Sequence[HostSpec]) -> None:
    for host in hosts:
        run.host(host.name).save_spec(host)
        if host.smoke and not (copy := run.suite_files(host.smoke)).exists():
            for name in host.smoke.suite.files:
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(Path(host.smoke.suite.folder, name), copy / name)
    variables = {"accept_run": {"__ansible_unsafe": str(run.path)}}
    files.write_text(run.path / "vars.json", json.dumps(variables) + "\n")
    # Last, because a folder without it is not a run.
    run.save_spec(spec.model_copy(update={"id": run.id}))
