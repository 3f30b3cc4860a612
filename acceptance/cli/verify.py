"""`accept verify`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from acceptance.cli.options import reports_of
from acceptance.model import UsageError
from acceptance.report import record
from acceptance.report.figures import printable
from acceptance.store import audit, checksums, history, signatures
from acceptance.store.run import RunFolder


def verify(
    target: Annotated[
        str, Argument(metavar="NAME|PATH", help="An inventory, or one run, record or bundle.")
    ],
    keys: Annotated[
        list[str] | None,
        Option(
            "--key",
            metavar="FINGERPRINT|FILE",
            help="Require this key on every record. Give one for each signer.",
        ),
    ] = None,
) -> None:
    """Look for evidence and results that changed or went missing. Exits 1 if there are any."""
    required = {signatures.fingerprint(key) for key in keys or []}
    flawed = records = 0
    for found in _audits(target):
        flaws = [f"{flaw.kind}: {flaw.path}" for flaw in found.flaws]
        if found.key is not None:
            absent = required - {found.key, *(signer.key for signer in found.countersigned)}
            flaws += [f"not signed with the required key {key}" for key in sorted(absent)]
        print(printable(f"{'NOT INTACT' if flaws else 'intact'}: {_title(found)}"))
        for line in [*flaws, *_signers(found, required)]:
            print(printable(f"  {line}"))
        flawed += bool(flaws)
        records += found.key is not None
    if required and not records:
        print(printable(f"NOT SIGNED: there is no record in {target}"))
        raise Exit(1)
    raise Exit(1 if flawed else 0)


def _title(found: audit.Audit) -> str:
    digest = f", checksum {found.digest}" if found.digest else ""
    pruned = f", {found.pruned} pruned" if found.pruned else ""
    return f"{found.path} ({found.files} files{pruned}{digest})"


def _signers(found: audit.Audit, required: set[str]) -> Iterator[str]:
    if found.key:
        yield f"signed with {_whose(found.key, required)}"
    elif found.key == "" and not found.countersigned:
        yield "UNSIGNED: no key vouches for this record, so anyone could have written it"
    for signer in found.countersigned:
        who = f"{signer.name} ({signer.role})" if signer.role else signer.name
        yield f"countersigned with {_whose(signer.key, required)}; in the name of {who}"


def _whose(key: str, required: set[str]) -> str:
    if key in required:
        return f"the required key {key}"
    if key in {receipt.key for receipt in signatures.receipts()}:
        return f"your key {key}"
    return f"the UNKNOWN key {key}: ask the signer for theirs, and give it to --key"


def _audits(target: str) -> Iterator[audit.Audit]:
    path = Path(target).absolute()
    if target.endswith((".gz", ".tgz", ".tar")):
        yield audit.of_archive(path)
    elif (path / "run.json").exists():
        yield audit.of_run(path)
    elif (path / checksums.NAME).exists() or (path / record.REPORT).exists():
        yield audit.of_folder(path) if record.is_bundle(path) else audit.of_record(path)
    else:
        yield from _of_rack(path if (path / "runs").is_dir() else reports_of(target))


def _of_rack(reports: Path) -> Iterator[audit.Audit]:
    runs = sorted(filter(Path.is_dir, reports.glob("runs/[!.]*")))
    records, bundles = record.all_in(reports), sorted(reports.glob("bundles/[!.]*.tar.gz"))
    if not (runs or records or bundles or history.read(reports)):
        raise UsageError(f"There is no run, record or bundle in {reports}.")
    for path in runs:
        if RunFolder(path).has_controller:
            print(f"still going, so left out: {path}")
        else:
            yield audit.of_run(path)
    yield from audit.of_deleted_runs(reports)
    yield from map(audit.of_record, records)
    yield from map(audit.of_archive, bundles)
