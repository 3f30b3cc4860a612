"""`accept schedule`."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

from tabulate import tabulate
from typer import Argument, Option

from acceptance.cli import options, validate
from acceptance.cli.onboarding import show_problems
from acceptance.cli.options import Limit, VaultFile
from acceptance.cli.validate import Budget, MaxHosts, Prune, Textfile
from acceptance.config import names
from acceptance.config.credentials import Credentials
from acceptance.engine import prepare
from acceptance.model import Status, UsageError
from acceptance.onboarding.problems import Problem
from acceptance.report.figures import printable, some
from acceptance.scheduling import webhooks
from acceptance.scheduling.scheduled_run import Validation
from acceptance.scheduling.timers import logins
from acceptance.scheduling.timers.cron import Cron
from acceptance.scheduling.timers.entry import Entry, Label, When
from acceptance.scheduling.timers.systemd import Systemd

KEPT = ("ANSIBLE_CONFIG", "ANSIBLE_VAULT_PASSWORD_FILE", "KUBECONFIG", "SLURM_CONF")
"""The variables that a timer gets from this shell, beside PATH. None of them holds a secret."""

Keeper = Systemd | Cron


def schedule(
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="The inventory's name or path.")
    ] = None,
    at: Annotated[
        str | None, Option(metavar="HH:MM", help="By this machine's clock.", show_default="02:00")
    ] = None,
    on: Annotated[
        list[str] | None,
        Option(metavar="DAYS", help="As sat,sun or mon-fri.", show_default="daily"),
    ] = None,
    every: Annotated[
        str | None, Option(metavar="TIME", help="As 5m, in place of --at and --on.")
    ] = None,
    plan: Annotated[
        str | None,
        Option(
            metavar="NAME|PATH",
            help="How hard to test.",
            show_default="nightly, or watch with --every",
        ),
    ] = None,
    budget: Budget = "2h",
    max_hosts: MaxHosts = None,
    limit: Limit = None,
    textfile: Textfile = None,
    prune_age: Prune = None,
    vault_file: VaultFile = None,
    try_logins: Annotated[bool, Option(help="First log in to each host as the timer will.")] = True,
    cron: Annotated[bool, Option("--cron", help="Use the crontab, not systemd.")] = False,
    folder: Annotated[
        Path | None,
        Option(metavar="DIR", file_okay=False, help="Keep the units here, and switch nothing on."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show it; change nothing.")] = False,
    show: Annotated[bool, Option("--list", help="Show the schedules.")] = False,
    remove: Annotated[bool, Option("--remove", help="Remove NAME's, or only --plan's.")] = False,
) -> None:
    """Have systemd or cron call `accept validate`. An inventory has one schedule for each plan."""
    if cron and folder:
        raise UsageError("--folder is for systemd's units. --dry-run shows cron's lines.")
    if show and remove:
        raise UsageError("Give either --list or --remove.")
    keeper = Cron() if cron else Systemd(folder)
    if show:
        _list(_found(keeper, name, plan))
        return
    if not name:
        raise UsageError("Name an inventory, as in `accept schedule rack7`, or give --list.")
    if remove:
        _remove(_found(keeper, name, plan), name, dry_run=dry_run)
        return
    when, plan = _when(at, on, every), plan or ("watch" if every else "nightly")
    validate.durations(budget, prune_age)
    validation = _rehearse(name, plan, limit, vault_file)
    reports = validation.book.reports
    given: dict[str, object] = {"plan": plan, "budget": budget, "max-hosts": max_hosts}
    given |= {"limit": limit, "textfile": textfile, "prune": prune_age}
    given |= {"vault-password-file": vault_file}
    label = Label(inventory=reports.name, plan=Path(plan).stem, when=when, folder=os.getcwd())
    entry = Entry(
        label,
        argv=[_program(), "validate", name, *(f"--{k}={v}" for k, v in given.items() if v)],
        env=_environment(reports),
        log=reports / "validation" / f"{label.plan}.log",
    )
    texts = keeper.texts(entry)
    if dry_run:
        print(*(f"==> {k} <==\n{text}" for k, text in texts.items()), sep="\n")
        return
    if try_logins:
        _require_logins(validation, entry)
    keeper.add(entry)
    print(f"{label.name}: {when}", *_advice(keeper, entry), sep="\n")


def _when(at: str | None, on: list[str] | None, every: str | None) -> When:
    if every is None:
        return When.parse("02:00" if at is None else at, options.listed(on))
    if at or on:
        raise UsageError("Give either --every, or --at and --on.")
    return When.repeating(options.seconds("--every", every))


def _require_logins(validation: Validation, entry: Entry) -> None:
    inventory = validation.request.inventory
    hosts = [name for name, own in inventory.hosts.items() if own.accept_simulate is None]
    if not hosts:
        return
    print(f"Logging in as the timer will: {some(hosts)} ...", file=sys.stderr)
    failed = logins.attempt(inventory.path, hosts, validation.credentials.vault_file, entry.env)
    problems = {host: _problem(said) for host, said in failed.items()}
    show_problems({host: [problem] for host, problem in problems.items()})
    if refused := [host for host, one in problems.items() if one.status is Status.ERROR]:
        raise UsageError(
            f"Nothing was scheduled, because the timer could not log in to {some(refused)}. "
            "Fix that, leave them out with --limit, or give --no-try-logins."
        )


def _problem(said: str) -> Problem:
    if remedy := logins.remedy(said):
        return Problem("login", said, remedy)
    advice = "These hosts may only be down. Each validation tries them again."
    return Problem("login", said, advice, Status.WARN)


def _rehearse(name: str, plan: str, limit: str | None, vault_file: Path | None) -> Validation:
    """What would stop a run at night stops the schedule now."""
    validation = validate.prepared(name, plan, limit, Credentials(vault_file=vault_file))
    prepare.resolve(validation.request)
    for hook in webhooks.of_inventory(validation.request.inventory, validation.credentials):
        if hook.problem:
            raise UsageError(f"{validation.request.inventory.path}: {hook.problem}.")
    return validation


def _program() -> str:
    return os.path.abspath(shutil.which(sys.argv[0]) or sys.argv[0])


def _environment(reports: Path) -> dict[str, str]:
    path = dict.fromkeys(filter(os.path.isdir, os.get_exec_path()))
    kept = {name: os.environ[name] for name in KEPT if name in os.environ}
    return {"ACCEPT_REPORTS": str(reports.parent), "PATH": os.pathsep.join(path), **kept}


def _advice(keeper: Keeper, entry: Entry) -> list[str]:
    name = entry.label.name
    if isinstance(keeper, Cron):
        lines = [f"It is in your crontab, and logs to {entry.log}."]
    elif not keeper.manages:
        lines = [
            f"Its units are in {keeper.folder}, and are not switched on. Once systemd has them:",
            f"  systemctl {'--user ' * keeper.for_user}enable --now {name}.timer {name}-resume",
        ]
    elif keeper.for_user:
        lines = [
            f"Its log: journalctl --user -u {name}",
            "It runs only while you are logged in, unless you run `loginctl enable-linger`.",
        ]
    else:
        lines = [f"Its log: journalctl -u {name}"]
    return lines


def _found(keeper: Keeper, name: str | None, plan: str | None) -> list[tuple[Keeper, Label]]:
    """Both are searched, unless --cron or --folder says where."""
    keepers: list[Keeper] = [keeper]
    if isinstance(keeper, Systemd) and keeper.manages:
        keepers.append(Cron())
    return [
        (keeper, label)
        for keeper in keepers
        for label in keeper.labels()
        if not name or label.inventory == names.name_of(name)
        if not plan or label.plan == Path(plan).stem
    ]


def _list(found: list[tuple[Keeper, Label]]) -> None:
    rows = [
        (label.inventory, label.plan, str(label.when), type(keeper).__name__.lower(), label.folder)
        for keeper, label in found
    ]
    headers = ("Inventory", "Plan", "When", "By", "Working folder")
    cells = [list(map(printable, row)) for row in rows]
    print(tabulate(cells, headers, disable_numparse=True) if rows else "Nothing is scheduled.")


def _remove(found: list[tuple[Keeper, Label]], name: str, *, dry_run: bool) -> None:
    if not found:
        raise UsageError(f"{name} has no such schedule. `accept schedule --list` shows them all.")
    for keeper, label in found:
        if not dry_run:
            keeper.remove(label)
        print(f"{'Would remove' if dry_run else 'Removed'} {label.name}.")
