"""The `accept` command. Data goes to stdout, and progress to stderr.

Only the command that is called is imported, so that `--help` answers at once.
"""

import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from acceptance import language
from acceptance.cli import streams, usage
from acceptance.errors import UsageError
from acceptance.language import Language

TASKS = {
    "Prepare": {
        "init": ("init", "Write an inventory, from host names or a delivery sheet."),
        "doctor": ("doctor", "See whether every host is ready to be tested."),
        "provision": ("provision", "Install missing packages and your toolkit on the hosts."),
    },
    "Test": {
        "run": ("run", "Test the hosts of an inventory, and write their report."),
        "status": ("run", "Show where each host of a run stands."),
        "logs": ("logs", "Show or follow the output of a host's step."),
        "resume": ("run", "Take an interrupted run to its end."),
        "stop": ("run", "End a run's processes on its hosts."),
        "smoke": ("smoke", "Run the site's own tests."),
    },
    "Read the results": {
        "report": ("report", "Print each host's verdict, and write the report's pages."),
        "diff": ("diff", "Show what differs between two runs or two hosts."),
        "explain": ("explain", "Look up a stage, plan, profile, setting, metric or finding."),
        "judge": ("judge", "Judge a tool's output that was saved elsewhere."),
    },
    "Deal with a fault": {
        "defects": ("defects", "List each faulty part for the vendor."),
        "repro": ("proof", "Print or repeat the commands behind a check."),
        "bundle": ("proof", "Pack one host's evidence for its vendor."),
        "repair": ("decisions", "Record a repair that changed no serial number."),
        "waive": ("decisions", "Let a host pass in spite of a FAIL."),
    },
    "Sign": {
        "sign": ("sign", "Freeze the verdicts and their evidence as a signed record."),
        "verify": ("verify", "Look for evidence that changed or went missing."),
    },
    "Set limits": {
        "baseline": ("baseline", "Make a profile from a good run."),
        "rejudge": ("rejudge", "Judge stored evidence by a changed profile."),
    },
    "Keep a fleet in service": {
        "schedule": ("schedule", "Write, list or remove timers for validation."),
        "validate": ("validate", "Make one unattended run, as a timer does."),
        "prune": ("prune", "Drop old evidence that no verdict rests on."),
        "worker": ("worker", "Serve a controller as its execution node."),
    },
}
"""Each command's module, which has a function of the command's name, and its line in `--help`."""
COMMANDS = {name: entry for commands in TASKS.values() for name, entry in commands.items()}


def _print_version(asked: bool) -> None:
    if asked:
        print(f"accept {import_module('importlib.metadata').version('accept')}")
        raise typer.Exit


def accept(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    lang: Annotated[
        Language, typer.Option(envvar="ACCEPT_LANG", case_sensitive=False, hidden=True)
    ] = Language.EN,
) -> None:
    """Acceptance testing for fleets of GPU and NPU servers.

    Exit status: 0 nothing wrong, 1 a FAIL, 2 bad usage or configuration, 3 incomplete.
    """
    language.use(lang)


def _only_listed() -> None:
    pass


def app_for(called: str) -> typer.Typer:
    listed = {task: [(name, own[name][1]) for name in own] for task, own in TASKS.items()}
    app = typer.Typer(
        cls=usage.grouped(listed),
        callback=accept,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, (module, _) in COMMANDS.items():
        command = _only_listed
        if name == called:
            command = getattr(import_module(f"acceptance.cli.{module}"), name)
        app.command(name, cls=usage.Command)(command)
    return app


def main() -> None:
    called = next((word for word in sys.argv[1:] if word in COMMANDS), "")
    if called != "worker":  # Its reader is the controller, without which it has no work.
        streams.forgive_closed_pipes()
    gc.set_threshold(50_000)  # Parsed output is many small objects, in no cycles.
    try:
        app_for(called)(prog_name="accept")
    except (UsageError, OSError) as error:
        print(f"accept: {error}", file=sys.stderr)
        sys.exit(2)
