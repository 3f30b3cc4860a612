"""`accept smoke`: a run of the stage `smoke` alone, told as a test runner would tell it."""

import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tabulate import tabulate
from typer import Argument, Exit, Option

from acceptance.cli import options, progress, simulation, standing
from acceptance.cli.options import (
    AskBecomePass,
    AskPass,
    AskVaultPass,
    Assignments,
    Limit,
    VaultFile,
)
from acceptance.config import documents, names
from acceptance.config import suite as suites
from acceptance.config.credentials import Credentials
from acceptance.model import UsageError
from acceptance.report import pages
from acceptance.report import smoke as logs
from acceptance.report.figures import printable
from acceptance.store.run import RunFolder, report_folder

if TYPE_CHECKING:
    from acceptance.transport.connections import Connections

LOCAL_NAME = "smoke"

Groups = Annotated[
    list[str] | None, Option("--group", "-g", metavar="A,B", help="Run these groups' tests too.")
]
NumDevices = Annotated[
    int | None,
    Option(
        "--num-devices",
        "--num-npus",
        "--num-gpus",
        min=1,
        metavar="N",
        help="Give every test N devices.",
    ),
]
Devices = Annotated[str | None, Option(metavar="0,1", help="Give every test these devices.")]
Inventory = Annotated[
    str | None,
    Option("--inventory", "-i", metavar="NAME|PATH", help="Its hosts, instead of this machine."),
]
Logs = Annotated[
    Path | None, Option("--logs", metavar="DIR", file_okay=False, help="Put the logs here too.")
]
Follow = Annotated[bool, Option("--follow", "-f", help="Show the tests' output as it comes.")]
Workdir = Annotated[
    Path | None, Option(metavar="DIR", help="This machine's work folder.", show_default="/var/tmp")
]


def smoke(
    suite: Annotated[
        str,
        Argument(
            metavar="[INVENTORY] SUITE",
            help="The suite's YAML file. An inventory's name may come before it.",
        ),
    ],
    ids: Annotated[list[str] | None, Argument(metavar="[ID]...", help="Only these tests.")] = None,
    groups: Groups = None,
    num_devices: NumDevices = None,
    devices: Devices = None,
    only_list: Annotated[bool, Option("--list", help="List the tests; run nothing.")] = False,
    follow: Follow = False,
    log_folder: Logs = None,
    workdir: Workdir = None,
    inventory: Inventory = None,
    limit: Limit = None,
    assignments: Assignments = None,
    ask_pass: AskPass = False,
    ask_become_pass: AskBecomePass = False,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
) -> None:
    """Run the site's own tests, on this machine or an inventory.

    The exit status is that of the first test that failed.
    """
    if ids and not inventory and _is_inventory(suite):
        inventory, suite, *ids = suite, *ids
    whole = suites.load(suite)
    chosen = suites.choose(whole, options.listed(ids), options.listed(groups))
    if only_list:
        return _print_tests(chosen)
    if inventory and workdir:
        raise UsageError("--workdir is for this machine. In an inventory, set accept_workdir.")
    if limit and not inventory:
        raise UsageError(
            "--limit chooses among the hosts of an inventory. Name one before the suite."
        )

    from acceptance.cli import smoke_live
    from acceptance.config.inventory import load
    from acceptance.engine import controller, discovery, localhost, prepare

    credentials = options.credentials(ask_pass, ask_become_pass, ask_vault_pass, vault_file)
    if inventory:
        known, found = load(names.locate(inventory), credentials, limit), None
    else:
        known = localhost.as_inventory(str(workdir.absolute()) if workdir else "")
        found = localhost.detected_profile(known)
    given = {
        "run.heed_preflight": "false",
        "smoke.suite": whole.path,
        # Always both, so that no selection in a plan or an inventory adds to the one typed here.
        "smoke.tests": ",".join(options.listed(ids)),
        "smoke.groups": ",".join(options.listed(groups)),
    }
    if listed := devices or (found and localhost.allotted_devices(found)):
        given["smoke.devices"] = ",".join(options.listed([listed]))
    if not listed:  # Whoever is given devices shares the host by design.
        given["run.heed_busy"] = "true"
        given |= {} if inventory else {"preflight.max_busy_percent": "25"}
    if num_devices:
        given["smoke.num_devices"] = str(num_devices)
    request = prepare.Request(
        name=names.name_of(inventory) if inventory else LOCAL_NAME,
        inventory=known,
        stages=["smoke"],
        plan=None if inventory else "quick",
        assignments=[*(f"{key}={value}" for key, value in given.items()), *(assignments or [])],
        profile=found,
    )
    prepare.require_heeded(request)
    simulation.validate(known)
    with controller.connections_to(known, request.forks, credentials) as connections:
        request = discovery.by_playbook(request, connections, simulation.installer(known))
        spec, hosts = prepare.resolve(request)
        folder = RunFolder.create(report_folder(request.name))
        prepare.store(folder, spec, simulation.install(folder, request.inventory, hosts))
        with smoke_live.followed(folder, credentials) if follow else nullcontext():
            _drive(folder, connections, table=not follow)
    raise Exit(_tell(folder, credentials, log_folder, by_host=bool(inventory)))


def _is_inventory(word: str) -> bool:
    """A word that could be either is the suite, so an inventory's file needs --inventory."""
    with suppress(UsageError):
        documents.find("suite", word, ())
        return False
    with suppress(UsageError):
        return bool(names.locate(word))
    return False


def _print_tests(tests: list[suites.Case]) -> None:
    rows = [(t.id, t.name, ",".join(t.groups), t.devices, f"{t.timeout} s", t.skip) for t in tests]
    cells = [[printable(str("" if cell is None else cell)) for cell in row] for row in rows]
    headers = ("ID", "Name", "Groups", "Devices", "Timeout", "Skipped")
    print(tabulate(cells, headers, disable_numparse=True))


def _drive(folder: RunFolder, connections: "Connections", *, table: bool) -> None:
    """Unlike a burn, the tests end with their command: a cancelled CI job must free its devices."""
    from acceptance.engine import controller

    with folder.controlled():
        try:
            with progress.shown(folder) if table else nullcontext():
                controller.Controller(folder, connections).drive()
        except KeyboardInterrupt:
            print("Interrupted. Ending the tests.", file=sys.stderr)
            controller.signal_stop(folder, connections)
            controller.Controller(folder, connections).drive()


def _tell(folder: RunFolder, credentials: Credentials, copy: Path | None, *, by_host: bool) -> int:
    logs.write_logs(folder)
    index = pages.write(standing.rack_of(folder, credentials).report(), folder.reports)
    hosts = logs.logs_of(folder)
    print("\n".join(host.summary() for host in hosts), end="", flush=True)
    if copy:
        for host in hosts:
            host.write(copy / host.host.name if by_host else copy)
    where = copy or folder.path / ("HOST" if by_host else hosts[0].host.name) / "smoke"
    print(f"\nLogs: {where}\nReport: {index}", file=sys.stderr)
    return logs.exit_status(hosts)
