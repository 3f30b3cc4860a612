"""`accept init`."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from acceptance import catalogue
from acceptance.cli import options
from acceptance.cli.onboarding import say, show_key, show_problems
from acceptance.cli.options import AskBecomePass, AskPass, AskVaultPass, VaultFile
from acceptance.config import SHIPPED, inventory
from acceptance.config import profile as profiles
from acceptance.config.credentials import Credentials
from acceptance.config.delivery import ranges, sheet, writing
from acceptance.config.delivery.entries import Entry
from acceptance.model import Status, UsageError
from acceptance.onboarding import first_login, grouping
from acceptance.onboarding.first_login import FirstLogin
from acceptance.onboarding.grouping import Grouping
from acceptance.onboarding.problems import Problem
from acceptance.report.figures import some
from acceptance.store import files
from acceptance.transport.hostkeys import UnknownKey
from acceptance.transport.protocol import HostError
from acceptance.transport.shell import ConnectionPool

_USER = r"\w[\w.@$-]*"
_HOP = rf"(?:{_USER}@)?(?:\w[\w.-]*|\[[\w:.]+\])(?::\d{{1,5}})?"


def _file(flag: str, text: str, *, exists: bool = False) -> Any:
    return Option(flag, metavar="FILE", help=text, exists=exists, dir_okay=False)


def init(
    name: Annotated[str, Argument(metavar="NAME", help="The new inventory's name.")],
    hosts: Annotated[
        list[str] | None, Option(metavar="LIST", help="As 'gpu[01-16]' or '192.0.2.[1-8]:2222'.")
    ] = None,
    source: Annotated[
        Path | None, _file("--from", "A delivery sheet, as CSV or xlsx.", exists=True)
    ] = None,
    column: Annotated[
        list[str] | None, Option(metavar="KEY=HEADING", help="A heading that is not recognised.")
    ] = None,
    worksheet: Annotated[
        list[str] | None, Option(metavar="TITLE", help="A worksheet to read, of several.")
    ] = None,
    encoding: Annotated[str, Option(metavar="NAME", help="Of a CSV file, as gbk.")] = "utf-8",
    user: Annotated[str | None, Option("--user", "-u", metavar="NAME", help="The login.")] = None,
    key: Annotated[Path | None, _file("--key", "The private key for the hosts.")] = None,
    jump: Annotated[
        str | None, Option(metavar="[USER@]HOST[:PORT]", help="The jump host to go through.")
    ] = None,
    ssh_config: Annotated[Path | None, _file("--ssh-config", "In place of ~/.ssh/config.")] = None,
    execution_node: Annotated[
        str | None,
        Option(metavar="[USER@]HOST", help="It logs in to the hosts, and has the two files above."),
    ] = None,
    sudo: Annotated[bool, Option(help="Use sudo, unless the login is root.")] = True,
    trust_new_keys: options.TrustNewKeys = False,
    profile: Annotated[
        str | None, Option(metavar="NAME|PATH", help="Give all hosts this one; log in to none.")
    ] = None,
    forks: options.Forks = 50,
    ask_pass: AskPass = False,
    ask_become_pass: AskBecomePass = False,
    ask_vault_pass: AskVaultPass = False,
    vault_file: VaultFile = None,
    demo: Annotated[
        bool,
        Option("--demo", help="Simulate the hosts, or rack12, rack13, nvl72 or ascend01."),
    ] = False,
) -> None:
    """Write an inventory to ./inventory, with a group and a profile for each kind of hardware.

    Without --hosts or --from, it is a commented example to fill in. Passwords are stored only if
    there is a Vault password to encrypt them with.
    """
    target = _new_inventory(name)
    common = _way_in(user, key, jump, ssh_config, execution_node)
    if hosts and source:
        raise UsageError("Give only one of --hosts and --from.")
    if demo and (common or profile or trust_new_keys):
        raise UsageError("--demo logs in to no host, and has a profile of its own.")
    if not hosts and not source:
        if common or profile or trust_new_keys:
            raise UsageError("Name the hosts too, with --hosts or --from.")
        return _write_example(target, demo)
    if profile and trust_new_keys:
        raise UsageError("--profile logs in to no host. Give --trust-new-keys to `accept doctor`.")
    entries = _read(source, column, worksheet, encoding) if source else ranges.hosts(hosts or [])
    if demo:
        return _write_simulated(target, entries)
    credentials = options.credentials(ask_pass, ask_become_pass, ask_vault_pass, vault_file)
    secrets, to_ask = _encrypted(credentials)
    problems: dict[str, list[Problem]] = {}
    if profile:
        profiles.load(profile, [target.parent])
        found, is_root = grouping.all_alike(entries, profile), user == "root"
    else:
        with ConnectionPool(forks, show_key if trust_new_keys else None) as pool:
            answers = first_login.meet(entries, common, credentials, pool, sudo=sudo)
        met, problems = _sorted_out(answers)
        for host, one in met.items():
            if names := one.hardware.unsupported:
                finding = catalogue.finding(Status.ERROR, "preflight.unsupported", names)
                problems.setdefault(host, []).append(Problem.found("hardware", finding))
        taken = {path.stem for path in Path("profiles").glob("*")}
        found = grouping.by_hardware(name, entries, {h: m.hardware for h, m in met.items()}, taken)
        is_root = all(one.root for one in met.values())
    _write(target, common | {"ansible_become": sudo and not is_root} | secrets, found)
    show_problems(problems)
    flags = options.password_flags(to_ask)
    following = [f"doctor {name}", f"provision {name}", f"run {name} --plan quick"]
    print("\nNext:", *(f"  accept {command}{flags}" for command in following), sep="\n")
    raise Exit(3 if problems else 0)


def _new_inventory(name: str) -> Path:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise UsageError(f"'{name}' cannot name an inventory. Use letters, digits and . _ -")
    if taken := [p for p in Path("inventory").glob("*") if name in (p.name, p.stem)]:
        raise UsageError(f"{taken[0]} exists already. Choose another name, or remove it.")
    return Path("inventory", f"{name}.yml")


def _write_example(target: Path, demo: bool) -> None:
    examples = {path.stem: path.read_text() for path in SHIPPED.glob("inventory/*.yml")}
    command = f"accept run {target.stem}"
    if demo:
        racks = {rack: text for rack, text in examples.items() if "accept_simulate" in text}
        files.write_text(target, racks.get(target.stem, racks["rack12"]))
        print(f"Wrote {target}. Next: {command}")
    else:
        files.write_text(target, examples["example"])
        print(f"Wrote {target}. Put your hosts in it, then: {command} --dry-run")


def _write_simulated(target: Path, entries: list[Entry]) -> None:
    files.write_text(target, writing.simulated(entries))
    print(f"Wrote {target}. Its hosts are simulated, and {entries[-1].name} has a faulty GPU.")
    print(f"Next: accept run {target.stem}")


def _way_in(
    user: str | None, key: Path | None, jump: str | None, config: Path | None, node: str | None
) -> dict[str, Any]:
    if user and not re.fullmatch(_USER, user):
        raise UsageError(f"--user: {user!r} is no user name.")
    if jump and not re.fullmatch(f"{_HOP}(?:,{_HOP})*", jump):
        raise UsageError(f"--jump: {jump!r} is not [USER@]HOST[:PORT], or several with commas.")
    if node is not None and not _is_destination(node):
        raise UsageError(f"--execution-node: {node!r} is not what follows `ssh`, as ops@node-a is.")

    def located(flag: str, path: Path) -> str:
        if not node and not path.exists():
            raise UsageError(f"{flag}: the file {path} does not exist.")
        return str(path if node else path.absolute())

    words = ["-F", located("--ssh-config", config)] if config else []
    words += ["-o", f"ProxyJump={jump}"] if jump else []
    given = {
        "ansible_user": user,
        "ansible_ssh_private_key_file": key and located("--key", key),
        "ansible_ssh_common_args": shlex.join(words),
        "accept_execution_node": node,
    }
    return {name: value for name, value in given.items() if value}


def _is_destination(words: str) -> bool:
    """ssh's options may come before it."""
    try:
        return bool(
            re.fullmatch(rf"(?:ssh://{_HOP}|(?:{_USER}@)?[\w:][\w.:%-]*)", shlex.split(words)[-1])
        )
    except (ValueError, IndexError):
        return False


def _read(
    path: Path, columns: list[str] | None, worksheets: list[str] | None, encoding: str
) -> list[Entry]:
    named = {key.strip(): text for key, _, text in (c.partition("=") for c in columns or [])}
    if not all(named.values()):
        raise UsageError("--column: write KEY=HEADING, as in --column 'address=OS IP'.")
    read = sheet.read(path, named, worksheets or [], encoding)
    for note in read.notes:
        say(note)
    return read.entries


def _encrypted(given: Credentials) -> tuple[dict[str, writing.Vaulted], Credentials]:
    """The passwords that the inventory can hold, and those that later commands have to ask for."""
    typed = {"ansible_password": given.login, "ansible_become_password": given.become}
    kept = {
        name: writing.Vaulted(text)
        for name, password in typed.items()
        if password and (text := inventory.vaulted(password, given))
    }
    if kept:
        return kept, replace(given, login=None, become=None)
    return {}, replace(given, vault=None, vault_file=None)


def _sorted_out(
    answers: dict[str, FirstLogin | HostError],
) -> tuple[dict[str, FirstLogin], dict[str, list[Problem]]]:
    """A dead host holds nobody up. Where the remedy is to repeat the command, it ends here."""
    met = {host: one for host, one in answers.items() if isinstance(one, FirstLogin)}
    errors = {host: one for host, one in answers.items() if isinstance(one, HostError)}
    problems = {host: [Problem.of("login", error)] for host, error in errors.items()}
    problems |= {h: [Problem.of("sudo", one.refusal)] for h, one in met.items() if one.refusal}
    if len(problems) == len(answers) or any(isinstance(e, UnknownKey) for e in errors.values()):
        show_problems(problems)
        hint = " To do without root, give --no-sudo." * any(m.refusal for m in met.values())
        print(f"\nNothing was written. Fix this, and repeat the command.{hint}")
        raise Exit(3)
    return met, problems


def _write(target: Path, common: dict[str, Any], found: Grouping) -> None:
    drafts = {name: Path("profiles", f"{name}.yml") for name in found.drafts}
    for name, path in drafts.items():
        files.write_text(path, found.drafts[name])
    files.write_text(target, writing.inventory(common, found.groups))
    print(f"Wrote {target}.")
    for group in found.groups:
        print(f"\n{group.name} ({len(group.entries)}): profile {group.profile}")
        for line in filter(None, (some([entry.name for entry in group.entries]), group.about)):
            say(line, 2)
        if group.profile in drafts:
            say(f"{drafts[group.profile]} is a draft. Check it against the purchase order.", 2)
    if found.oddities:
        print("\nUnlike the others of their kind:")
        for oddity in found.oddities:
            say(oddity, 2)
