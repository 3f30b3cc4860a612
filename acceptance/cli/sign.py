"""`accept sign`."""

from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from acceptance.cli import options, standing
from acceptance.cli.options import reports_of
from acceptance.config import names
from acceptance.config.credentials import Credentials
from acceptance.model import Role, Signature, UsageError
from acceptance.report import record
from acceptance.report.figures import printable
from acceptance.report.text import documents
from acceptance.report.wording import aside, say
from acceptance.store import checksums, signatures
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import RunFolder, require_no_run


def sign(
    name: Annotated[
        str, Argument(metavar="NAME|PATH", help="An inventory, or a record to countersign.")
    ],
    people: Annotated[
        list[str] | None,
        Option("--name", metavar="PERSON", help="Who signs. Repeat it for several signers."),
    ] = None,
    roles: Annotated[
        list[Role] | None,
        Option("--role", case_sensitive=False, help="For whom. One for each --name, in order."),
    ] = None,
    keys: Annotated[
        list[Path] | None,
        Option(
            "--key",
            metavar="FILE",
            envvar="ACCEPT_SIGNING_KEY",
            help="An SSH key for each --name, in order. "
            "A lone signer without one gets one made, in ~/.config/accept.",
            exists=True,
            dir_okay=False,
        ),
    ] = None,
    limit: options.Limit = None,
    signed: Annotated[
        str | None,
        Option("--record", metavar="ID", help="Countersign this record, or `latest`."),
    ] = None,
    show: Annotated[bool, Option("--list", help="Show the records, and sign nothing.")] = False,
    lang: options.Lang = None,
    ask_vault_pass: options.AskVaultPass = False,
    vault_file: options.VaultFile = None,
) -> None:
    """Freeze the rack's standing as a record and sign it with SSH keys, or countersign a record."""
    reports = reports_of(name)
    existing = record.at(name) or (record.find(reports, signed) if signed else None)
    if show:
        if not existing:
            record.find(reports, "latest")
        print("\n\n".join(map(_summary, [existing] if existing else record.all_in(reports))))
        return
    if existing and limit is not None:
        raise UsageError("A countersignature is for the whole record. Leave out --limit.")
    signers = _signers(people or [], roles or [], keys or [])
    if existing:
        added = record.countersign(existing, signers)
        print(_summary(existing))
        print(say("signing.added"), *added, sep="\n  ")
        return
    require_no_run(reports)
    credentials = options.credentials(False, False, ask_vault_pass, vault_file)
    chosen = None if limit is None else _matching(name, limit, credentials)
    report = standing.rack(name, credentials, strict=True).report(cache := MeasurementCache())
    if chosen is not None:
        report = record.only(report, chosen)
    print(_summary(record.freeze(report, reports, signers, cache)))


def _signers(people: list[str], roles: list[Role], keys: list[Path]) -> record.Signers:
    if not (people and all(map(str.strip, people))):
        raise UsageError('Say who signs, as in --name "Li Wei".')
    if roles and len(roles) != len(people):
        raise UsageError("Give one --role for each --name, in the same order, or none.")
    if len(people) == 1 and not keys:
        keys = [signatures.own_key()]
    fingerprints = [signatures.fingerprint(key) for key in keys]
    if not len(people) == len(keys) == len(set(fingerprints)):
        raise UsageError(
            "Each signer needs a key of their own: give one --key for each --name, in the same "
            "order. `ssh-keygen -t ed25519 -f FILE` makes one."
        )
    now = datetime.now(UTC).replace(microsecond=0)
    return {
        Signature(name=printable(person).strip(), time=now, role=role, key=fingerprint): key
        for person, role, fingerprint, key in zip_longest(people, roles, fingerprints, keys)
    }


def _matching(name: str, limit: str, credentials: Credentials) -> set[str]:
    from acceptance.config.inventory import load

    if not limit.strip():  # Such as an unset variable. Ansible would take it for every host.
        raise UsageError("--limit is empty. Name some hosts, or leave it out to sign for all.")
    try:
        path = names.locate(name)
    except UsageError:
        path = Path(RunFolder.find(reports_of(name)).spec.inventory_path)
    return set(load(path, credentials, limit).hosts)


def _summary(folder: Path) -> str:
    report = record.load(folder)
    keys = [(say("document.key", key=s.key), s.name) for s in report.signers if s.key]
    lines = [
        documents.signed(report),
        say("document.record", id=folder.name, path=folder / "index.html"),
        say("document.checksum", checksum=checksums.of_file(folder / checksums.NAME)),
        *([printable(aside(*key)) for key in keys] or [say("document.unsigned")]),
    ]
    return "\n".join(lines)
