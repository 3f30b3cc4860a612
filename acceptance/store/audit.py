"""Compares runs, signed records and bundles with the checksums that they were stored with."""

import hashlib
import tarfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from acceptance.model import Signature, UsageError
from acceptance.store import checksums, history, signatures
from acceptance.store.checksums import NAME, Sums
from acceptance.store.run import HostFolder, RunFolder

_OF_A_HOST = ("results.json", "pruned.json", "[!.]*/*.gz", "jobs/[!.]*.json")


class Flaw(NamedTuple):
    kind: Literal["changed", "missing", "unlisted", "damaged", "forged"]
    path: str


@dataclass(frozen=True)
class Audit:
    path: Path
    files: int
    flaws: list[Flaw]
    digest: str = ""
    """Of a record or a bundle as it is now: the checksum of its list of checksums."""
    pruned: int = 0
    key: str | None = None
    """Of a record: the fingerprint of the key that signed it. Empty if none did."""
    countersigned: tuple[Signature, ...] = ()
    """Of a record: the further signatures that hold, oldest first."""


def of_run(path: Path) -> Audit:
    recorded, present = _listed(path, path), [path / "run.json"]
    hosts = {file.parent for name in (NAME, "host.json") for file in path.glob(f"[!.]*/{name}")}
    for host in hosts:
        recorded |= _listed(host, path)
        present += [file for pattern in _OF_A_HOST for file in host.glob(pattern)]
    found = _hashed(path, [*(path / name for name in recorded), *present])
    pruned = {name for host in hosts for name in _pruned(host, path)} - found.keys()
    recorded = {name: own for name, own in recorded.items() if name not in pruned}
    flaws = list(_compare(recorded, found))
    if "run.json" in found and found["run.json"] == recorded.get("run.json"):
        lost = (host.name for host in RunFolder(path).hosts if host.path not in hosts)
        flaws += [Flaw("missing", name) for name in lost]
    return Audit(path, len(recorded), flaws, pruned=len(pruned))


def of_deleted_runs(reports: Path) -> Iterator[Audit]:
    """The runs that the history log tells of, and whose folders are gone."""
    logged = (event.run for event in history.read(reports) if isinstance(event, history.Started))
    for run in dict.fromkeys(logged):
        if not (path := reports / "runs" / run).exists():
            yield Audit(path, 0, [Flaw("missing", "the whole run")])


def of_folder(path: Path) -> Audit:
    """A bundle that was unpacked."""
    return _closed(path, checksums.read(path), _hashed(path, path.rglob("*")))


def of_record(path: Path) -> Audit:
    further = signatures.countersignatures(path)
    of_signers = {signatures.NAME, *further, *(f"{name}.sig" for name in further)}
    present = set(path.rglob("*")) - {path / name for name in of_signers}
    audit, signed = _closed(path, checksums.read(path), _hashed(path, present)), of_signatures(path)
    flaws = [*audit.flaws, *signed.flaws]
    return replace(audit, flaws=flaws, key=signed.key, countersigned=signed.countersigned)


def of_signatures(record: Path) -> Audit:
    """Who vouches for a record's list of checksums. The listed files are not read."""
    key, further = signatures.key_that_signed(record), signatures.countersignatures(record)
    signer = record / signatures.SIGNER
    named = signer.read_text(errors="replace").split() if signer.is_file() else []
    flaws = _first_signature_flaws(record, key, named[0] if named else "")
    for name in sorted({*further, *map(signatures.list_of, named[1:])}):
        if not further.get(name):
            lost = [file for file in (name, f"{name}.sig") if not (record / file).exists()]
            flaws += [Flaw("missing", file) for file in lost] or [Flaw("forged", f"{name}.sig")]
    holding = sorted(filter(None, further.values()), key=lambda signer: signer.time)
    return Audit(record, 0, flaws, key=key, countersigned=tuple(holding))


def _first_signature_flaws(record: Path, key: str, named: str) -> list[Flaw]:
    """`key` is the one whose signature holds. A record of the first release names none."""
    listed = record / checksums.NAME
    if not (record / signatures.NAME).exists():
        if named or signatures.SIGNER in checksums.read(record):
            return [Flaw("missing", signatures.NAME)]
    elif not key or key != named:
        return [Flaw("forged", signatures.NAME)]
    signed_here = {r.checksum for r in signatures.receipts() if r.record == record.name}
    if signed_here and listed.is_file() and checksums.of_file(listed) not in signed_here:
        return [Flaw("forged", checksums.NAME)]
    return []


def of_archive(path: Path) -> Audit:
    """It is read as a stream, and never unpacked."""
    recorded, found = Sums(), Sums()
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                name = member.name.removeprefix("./").partition("/")[2]
                if not member.isfile() or not (stream := archive.extractfile(member)):
                    continue
                if name == NAME:
                    recorded = checksums.parse(stream.read())
                    stream.seek(0)
                found[name] = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    except (tarfile.TarError, EOFError, zlib.error):
        return Audit(path, 0, [Flaw("damaged", path.name)])
    return _closed(path, recorded, found)


def require_intact(reports: Path, evidence: Iterable[str]) -> None:
    """No document may vouch for evidence, or for a run's results, that changed after the run."""
    recorded = checksums.Recorded(reports).of(evidence)
    for host in {Path(*Path(name).parts[:3]) for name in recorded}:
        if gone := _pruned(reports / host, reports) & recorded.keys():
            raise UsageError(f"{reports / min(gone)} was pruned. Run that stage again.")
        own = _listed(reports / host, reports)
        recorded |= {name: own[name] for name in own if name.endswith(".json")}
    if flaws := list(_compare(recorded, _hashed(reports, (reports / name for name in recorded)))):
        raise UsageError(
            f"{reports / flaws[0].path} is {flaws[0].kind}. `accept verify {reports.name}` lists "
            "all such files. Restore them from a backup, or run those stages again."
        )


def _closed(path: Path, recorded: Sums, found: Sums) -> Audit:
    digest = found.pop(NAME, "")
    flaws = list(_compare(recorded, found)) if recorded else [Flaw("missing", NAME)]
    return Audit(path, len(recorded), flaws, digest)


def _listed(folder: Path, root: Path) -> Sums:
    prefix = folder.relative_to(root)
    return {(prefix / name).as_posix(): own for name, own in checksums.read(folder).items()}


def _pruned(host: Path, root: Path) -> set[str]:
    """A list that was changed excuses nothing."""
    if _hashed(host, [host / "pruned.json"]).items() - checksums.read(host).items():
        return set()
    return {(host.relative_to(root) / name).as_posix() for name in HostFolder(host).pruned()}


def _hashed(root: Path, paths: Iterable[Path]) -> Sums:
    present = filter(Path.is_file, set(paths))
    return {path.relative_to(root).as_posix(): checksums.of_file(path) for path in present}


def _compare(recorded: Mapping[str, str], found: Mapping[str, str]) -> Iterator[Flaw]:
    for name in sorted({*recorded, *found}):
        if name not in found:
            yield Flaw("missing", name)
        elif recorded.get(name, checksums.UNRECORDED) == checksums.UNRECORDED:
            yield Flaw("unlisted", name)
        elif recorded[name] != found[name]:
            yield Flaw("changed", name)
