"""`accept validate`."""

import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from acceptance.cli import options, progress, simulation, standing
from acceptance.cli.ending import conclude
from acceptance.cli.options import Limit, Name, VaultFile, reports_of
from acceptance.cli.prune import drop_older
from acceptance.cli.report import write_pages
from acceptance.config import names
from acceptance.config.credentials import Credentials
from acceptance.config.inventory import load
from acceptance.engine import prepare
from acceptance.engine.dispatch import IDLE_SHARE, MAX_REST_SECONDS
from acceptance.model import UsageError
from acceptance.report.figures import printable, some
from acceptance.scheduling import concerns, metrics, news, outcomes, webhooks
from acceptance.scheduling.scheduled_run import Validation
from acceptance.scheduling.watch import Look
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import RunFolder, StillGoing
from acceptance.store.validation import Kind, ValidationState
from acceptance.store.watch import WatchStore
from acceptance.verdict.rules import exit_status

Plan = Annotated[str, Option(metavar="NAME|PATH", help="How hard to test.")]
Budget = Annotated[str, Option(metavar="TIME", help="Stop the tests after this long.")]
MaxHosts = Annotated[
    int | None, Option(min=1, metavar="N", help="Test the N free hosts that have waited longest.")
]
Textfile = Annotated[
    Path | None, Option(metavar="FILE", dir_okay=False, help="Write metrics for Prometheus.")
]
Prune = Annotated[
    str | None, Option("--prune", metavar="AGE", help="Then drop unneeded evidence of that age.")
]


def validate(
    name: Name,
    plan: Plan = "nightly",
    budget: Budget = "2h",
    max_hosts: MaxHosts = None,
    limit: Limit = None,
    textfile: Textfile = None,
    prune_age: Prune = None,
    vault_file: VaultFile = None,
    resume: Annotated[
        bool, Option("--resume", help="Only finish a validation that was interrupted.")
    ] = False,
    test_webhooks: Annotated[
        bool, Option("--test-webhooks", help="Only send each webhook a message.")
    ] = False,
) -> None:
    """Read every host, test those that are free, and tell people what has changed.

    It asks no question, and first finishes a validation that was interrupted.
    With `--plan watch` it only reads, which takes seconds and is safe beside any job.
    """
    seconds, age = durations(budget, prune_age)
    validation = prepared(name, plan, limit, Credentials(vault_file=vault_file))
    if test_webhooks:
        raise Exit(_test_webhooks(validation))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if _only_watches(validation):
        raise Exit(0 if resume else _watch(validation, textfile))

    def work() -> int:
        status = _work(validation, None if resume else seconds, max_hosts)
        if age is not None:
            drop_older(validation.book.reports, age)
        return status

    with validation.book.alone() as alone:
        if not alone:
            _say("Another validation is going, so this one does nothing.")
            raise Exit(3)
        if resume and not validation.book.scheduled():
            return _say("No validation was interrupted.")
        try:
            status, trouble = _attempt(work)
        except KeyboardInterrupt:
            _say(f"Interrupted. `accept validate {name} --resume` goes on, and frees the hosts.")
            raise Exit(3) from None
        _tell(validation, textfile, trouble, "validation")
    raise Exit(status)


def _only_watches(validation: Validation) -> bool:
    """Of a plan that cannot be read, people hear as of any validation that fails."""
    try:
        return validation.only_watches
    except UsageError:
        return False


def _attempt(work: Callable[[], int]) -> tuple[int, str]:
    """The exit status, and what went wrong."""
    try:
        return work(), ""
    except (UsageError, OSError) as error:
        print(f"accept: {error}", file=sys.stderr)
        return 3 if isinstance(error, StillGoing) else 2, printable(str(error))
    except Exception as error:  # Nobody watches, and Python's own status would mean a FAIL.
        traceback.print_exc()
        return 2, f"{type(error).__name__} in accept itself. Its log has the rest."


def _watch(validation: Validation, textfile: Path | None) -> int:
    store, looks = WatchStore(validation.book.reports), list[Look]()

    def work() -> int:
        looks.append(look := _look(validation))
        if look.kept:
            _write_report(validation)
        return look.exit_status

    with store.alone(wait=False) as alone:
        if not alone:
            _say("Another watch is going, so this one does nothing.")
            return 3
        status, trouble = _attempt(work)
        memory, began = store.load(), time.time()
        if trouble or looks[0].changed or began >= memory.rests_until:
            told = _tell(validation, textfile, trouble, "watch")
            rest = min(IDLE_SHARE * (time.time() - began), MAX_REST_SECONDS) if told else 0
            store.save(memory.model_copy(update={"rests_until": began + rest}))
    return status


def _look(validation: Validation) -> Look:
    look = validation.watch()
    for host, outcome in look.rejected.items():
        _say(f"{host} is REJECTED: {outcomes.told(outcome.failures[0])}")
    unread = f" Not fully read: {some(sorted(look.unread))}." if look.unread else ""
    kept = f" What changed is in run {look.kept.id}." if look.kept else ""
    _say(f"Hosts read: {len(look.read)}.{unread}{kept}")
    return look


def _write_report(validation: Validation) -> None:
    rack = standing.rack(str(validation.request.inventory.path), validation.credentials)
    write_pages(rack.report(cache := MeasurementCache()), validation.book.reports, cache)


def durations(budget: str, prune_age: str | None) -> tuple[int, int | None]:
    if not (seconds := options.seconds("--budget", budget)):
        raise UsageError("--budget: no test fits into no time.")
    return seconds, None if prune_age is None else options.seconds("--prune", prune_age)


def prepared(name: str, plan: str, limit: str | None, credentials: Credentials) -> Validation:
    inventory = load(names.locate(name), credentials, limit)
    simulation.validate(inventory)
    return Validation(
        prepare.Request(names.name_of(name), inventory, plan=plan),
        credentials,
        ValidationState(reports_of(name)),
        say=_say,
        shown=progress.shown,
        equip=lambda run, hosts: simulation.install(run, inventory, hosts),
    )


def _work(validation: Validation, budget: int | None, max_hosts: int | None) -> int:
    """An interrupted run whose time is not up is tonight's run."""
    run = None
    if scheduled := validation.book.scheduled():
        _say("Finishing the validation that was interrupted.")
        in_time = time.time() < scheduled.deadline
        if (run := validation.finish(scheduled)) and (in_time or not budget):
            return exit_status(conclude(run, validation.credentials, scheduled=True))
    look = Look()
    if budget:
        with WatchStore(validation.book.reports).alone(wait=True):
            look = _look(validation)
        if run := validation.begin(budget, max_hosts) or run:
            status = exit_status(conclude(run, validation.credentials, scheduled=True))
            return 1 if look.rejected.keys() - set(run.spec.hosts) else status
    if look.kept:
        _write_report(validation)
    _say("No host was tested.")
    return 1 if look.rejected else 3 if budget else 0


def _tell(validation: Validation, textfile: Path | None, trouble: str, kind: Kind) -> bool:
    """Whether all went well. Nothing that goes wrong here changes the exit status."""
    inventory, book, hosts = validation.request.inventory, validation.book, []
    cache = MeasurementCache()
    with book.telling():
        try:
            whole = None
            if RunFolder.all(book.reports):
                rack = standing.rack(str(inventory.path), validation.credentials)
                whole = rack.report(cache)
            hosts = concerns.states(inventory, book, whole)
        except (UsageError, OSError) as error:
            _say(trouble := printable(str(error)))
        delivered = False
        with _forgiven("Nobody was notified"):
            problems = [
                hook.tell(
                    book,
                    _title(validation),
                    concerns.of_fleet(hosts, trouble, book.told(hook.key), kind),
                )
                for hook in webhooks.of_inventory(inventory, validation.credentials)
            ]
            for problem in filter(None, problems):
                _say(f"{problem}. The next validation tries again.")
            delivered = not any(problems)
        if textfile:
            with _forgiven(f"--textfile {textfile} was not written"):
                name, simulated = book.reports.name, _is_simulated(validation)
                how = {"simulated": simulated, "worked": not trouble, "watch": kind == "watch"}
                metrics.write(textfile, name, hosts, cache=cache, **how)
    return delivered and not trouble


@contextmanager
def _forgiven(what: str) -> Iterator[None]:
    try:
        yield
    except (UsageError, OSError) as error:
        _say(f"{what}: {error}")


def _test_webhooks(validation: Validation) -> int:
    if not (hooks := webhooks.of_inventory(validation.request.inventory, validation.credentials)):
        raise UsageError(f"{validation.request.inventory.path}: set accept_webhooks.")
    test = news.Change("", "validation", over=True, text="This is a test. Changes will show here.")
    problems = [hook.send(_title(validation), [test]) for hook in hooks]
    for hook, problem in zip(hooks, problems, strict=True):
        print(problem or f"accept_webhooks: URL {hook.number} took the message")
    return int(any(problems))


def _title(validation: Validation) -> str:
    return f"accept: {validation.request.name}{' (SIMULATED)' * _is_simulated(validation)}"


def _is_simulated(validation: Validation) -> bool:
    everyone = validation.request.inventory.everyone.values()
    return any(own.accept_simulate is not None for own in everyone)


def _say(line: str) -> None:
    sys.stderr.write(f"{printable(line)}\n")
