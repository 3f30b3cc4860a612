"""`accept run`, `resume`, `status` and `stop`."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

from typer import Exit, Option

from acceptance.cli import options, progress, simulation
from acceptance.cli.ending import conclude
from acceptance.cli.options import (
    AskBecomePass,
    AskPass,
    AskVaultPass,
    Assignments,
    Forks,
    Limit,
    Name,
    Plan,
    RunId,
    Skip,
    VaultFile,
    reports_of,
)
from acceptance.config import names
from acceptance.config.credentials import Credentials
from acceptance.config.stages import ALWAYS, OF_ACCELERATORS
from acceptance.engine.status import Watch
from acceptance.model import UsageError
from acceptance.report.figures import some
from acceptance.store.records import HostSpec, RunSpec
from acceptance.store.run import RunFolder, report_folder, require_free
from acceptance.store.validation import ValidationState
from acceptance.verdict.fleet import Rack
from acceptance.verdict.rules import exit_status

if TYPE_CHECKING:
    from acceptance.transport.connections import Connections

Stages = Annotated[
    list[str] | None, Option(metavar="all|A,B", help="The stages to run.", show_default="all")
]


def run(
    inventory: Name,
    stage: Stages = None,
    plan: Plan = None,
    limit: Limit = None,
    assignments: Assignments = None,
    skip: Skip = None,
    forks: Forks = 50,
    fail_fast: Annotated[
        bool, Option("--fail-fast", help="Stop a host at its first FAIL.")
    ] = False,
    failed: Annotated[bool, Option("--failed", help="Repeat only what is not passing.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the commands; touch no host.")] = False,
    ask_pass: AskPass = False,
    ask_become_pass: AskBecomePass = False,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """Test the hosts of an inventory, and write their report."""
    from acceptance.cli import preview
    from acceptance.config.inventory import load
    from acceptance.engine import controller, discovery, prepare

    path = names.locate(inventory)
    credentials = options.credentials(ask_pass, ask_become_pass, ask_vault_pass, vault_file)
    name, loaded = names.name_of(inventory), load(path, credentials, limit)
    request = prepare.Request(
        name=name,
        inventory=loaded,
        stages=["all"] if stage is None else options.listed(stage),
        plan=plan,
        assignments=assignments or [],
        skip=options.listed(skip),
        forks=forks,
        fail_fast=fail_fast,
        only_failed=Rack(report_folder(name), prepare.required(name, loaded)) if failed else None,
    )
    prepare.require_heeded(request)
    simulation.validate(request.inventory)
    if dry_run:
        preview.show(request)
        return
    with controller.connections_to(loaded, forks, credentials) as connections:
        connections.prepare(loaded.hosts)
        request = discovery.by_playbook(request, connections, simulation.installer(loaded))
        spec, hosts = prepare.resolve(request)
        if not hosts:
            print(preview.NOTHING_TO_REPEAT, file=sys.stderr)
            return
        _require_accelerator(spec, hosts)
        require_free(report_folder(name), spec.hosts)
        folder = RunFolder.create(report_folder(name))
        prepare.store(folder, spec, simulation.install(folder, loaded, hosts))
        _drive(folder, connections, credentials)


def _require_accelerator(spec: RunSpec, hosts: Sequence[HostSpec]) -> None:
    """A run of accelerator stages alone must not exit 0 because `auto` found none."""
    tests = set(spec.asked) - set(ALWAYS)
    bare = all(h.hardware and not (h.undiscovered or h.profile.accelerator) for h in hosts)
    if tests and tests <= set(OF_ACCELERATORS) and bare:
        others = {host.hardware.unsupported for host in hosts if host.hardware} - {""}
        raise UsageError(
            "This run tests only accelerators, and none that accept can test was found on "
            f"{some(spec.hosts)}. {''.join(f'Unsupported: {name}. ' for name in sorted(others))}"
            "Check `nvidia-smi -L` there. A laptop's GPU needs a profile in accept_profile."
        )


def resume(
    name: Name,
    run_id: RunId = None,
    ask_pass: AskPass = False,
    ask_become_pass: AskBecomePass = False,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """Attach to an interrupted run, and take it to its end. Nothing is repeated."""
    from acceptance.engine import controller

    folder = _find(name, run_id)
    credentials = options.credentials(ask_pass, ask_become_pass, ask_vault_pass, vault_file)
    _require_inventory(folder, credentials)
    require_free(folder.reports, folder.spec.hosts, besides=folder)
    with controller.connections_of(folder, credentials) as connections:
        _drive(folder, connections, credentials)


def status(name: Name, run_id: RunId = None) -> None:
    """Show where each host of a run stands."""
    folder = _find(name, run_id)
    progress.print_status(folder)
    if not folder.results().finished and not folder.has_controller:
        print(f"\nNo controller follows this run, so this is the last news.\n{_ways_on(folder)}")


def stop(
    name: Name,
    run_id: RunId = None,
    ask_pass: AskPass = False,
    ask_become_pass: AskBecomePass = False,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """End a run's processes on its hosts, and keep the evidence so far."""
    from acceptance.engine import controller

    folder = _find(name, run_id)
    if folder.results().finished and not folder.may_be_running:
        print(f"Run {folder.id} has already ended.", file=sys.stderr)
        return
    credentials = options.credentials(ask_pass, ask_become_pass, ask_vault_pass, vault_file)
    _require_inventory(folder, credentials)
    with controller.connections_of(folder, credentials) as connections:
        trouble = controller.signal_stop(folder, connections)
        if not folder.has_controller:
            with folder.controlled(), progress.shown(folder):
                controller.Controller(folder, connections).drive()
            conclude(folder, credentials)
            _say_if_held(folder)
            trouble = controller.out_of_reach(folder)
    for host, error in trouble.items():
        print(f"{host} could not be told to stop: {error}", file=sys.stderr)
    if trouble:
        raise Exit(3)
    print(f"Run {folder.id} is stopped.", file=sys.stderr)


def _find(name: str, run_id: str | None) -> RunFolder:
    """A run that still has work on its hosts comes before any newer one."""
    reports = reports_of(name)
    live = [
        run for run in RunFolder.all(reports) if not run.results().finished and run.may_be_running
    ]
    return live[-1] if live and not run_id else RunFolder.find(reports, run_id)


def _require_inventory(folder: RunFolder, credentials: Credentials) -> None:
    from acceptance.config.inventory import load

    if not (path := Path(folder.spec.inventory_path)).exists():
        raise UsageError(f"{path} is gone, and run {folder.id} needs it to log in. Put it back.")
    load(path, credentials)


def _drive(folder: RunFolder, connections: "Connections", credentials: Credentials) -> NoReturn:
    from acceptance.engine.controller import Controller

    with folder.controlled():
        try:
            with progress.shown(folder):
                Controller(folder, connections).drive()
        except (KeyboardInterrupt, UsageError, OSError) as error:
            _say_interrupted(folder, str(error) or "Interrupted.")
            failed = any(host.failed for host in Watch(folder).hosts())
            raise Exit(1 if failed else 3) from None
    status = exit_status(conclude(folder, credentials))
    _say_if_held(folder)
    raise Exit(status)


def _say_if_held(folder: RunFolder) -> None:
    if (scheduled := ValidationState(folder.reports).scheduled()) and scheduled.run == folder.id:
        name = shlex.quote(folder.spec.inventory)
        print(f"Its hosts are held until `accept validate {name} --resume`.", file=sys.stderr)


def _say_interrupted(folder: RunFolder, why: str) -> None:
    busy: dict[str, list[str]] = {}
    for host in Watch(folder).hosts():
        if host.job:
            busy.setdefault(host.activity, []).append(host.name)
    lines = [f"Still running on {some(hosts)}: {what}" for what, hosts in busy.items()]
    print(
        why,
        *(lines or ["Nothing is running on the hosts."]),
        _ways_on(folder),
        sep="\n",
        file=sys.stderr,
    )


def _ways_on(folder: RunFolder) -> str:
    name = shlex.quote(folder.spec.inventory)
    return f"  To go on:  accept resume {name}\n  To end it: accept stop {name}"
