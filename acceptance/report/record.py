"""A signed record: the report with its own pages, evidence and checksums, in a closed folder."""

import shutil
import tempfile
from collections.abc import Iterable, Mapping, Set
from datetime import timedelta
from pathlib import Path

from acceptance.config.documents import suggest
from acceptance.model import FleetReport, Signature, UsageError
from acceptance.report import exports, pages
from acceptance.store import audit, checksums, files, signatures
from acceptance.store.measurement_cache import MeasurementCache
from acceptance.store.run import ID_FORMAT

REPORT = "report.json"

Signers = Mapping[Signature, Path]
"""Each with the file of their key."""


def freeze(
    report: FleetReport, reports: Path, signers: Signers, cache: MeasurementCache | None = None
) -> Path:
    """It appears whole or not at all, under the time of its signature or the next free second."""
    (first, first_key), *others = signers.items()
    report = report.model_copy(update={"signature": first, "signatures": list(signers)})
    (records := reports / "records").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=records, prefix=".") as scratch:
        draft, moment = Path(scratch, "record"), first.time
        gather(report, reports, draft, cache)
        files.write_text(draft / signatures.SIGNER, "".join(f"{one.key}\n" for one in signers))
        close(draft)
        signatures.sign(draft, first_key)
        for signer, key in others:
            signatures.countersign(draft, signer, key)
        while (place := records / moment.strftime(ID_FORMAT)).exists():
            moment += timedelta(seconds=1)
        checksum = checksums.of_file(draft / checksums.NAME)
        for signer in signers:
            signatures.keep(signatures.Receipt(place.name, checksum, signer.key))
        return draft.rename(place)


def countersign(folder: Path, signers: Signers) -> list[Path]:
    """Returns the new files. Every file is checked first, so that nobody signs for damage."""
    found = audit.of_record(folder)
    if found.flaws:
        flaw = found.flaws[0]
        raise UsageError(
            f"{folder / flaw.path} is {flaw.kind}, so nothing was signed. "
            f"`accept verify {folder}` lists all such files. Get another copy of the record."
        )
    if again := {one.key for one in signers} & {found.key, *(s.key for s in found.countersigned)}:
        raise UsageError(
            f"The key {min(again)} has already signed this record. Give your own, with --key."
        )
    added = []
    for signer, key in signers.items():
        added += signatures.countersign(folder, signer, key)
        signatures.keep(signatures.Receipt(folder.name, found.digest, signer.key))
    return added


def only(report: FleetReport, names: Set[str]) -> FleetReport:
    """Some of its hosts, with no result of any other, nor of a rack that has any other."""
    hosts = [host for host in report.hosts if host.name in names]
    if len(hosts) == len(report.hosts):
        return report
    shared = [
        found.model_copy(update={"hosts": [name for name in found.hosts if name in names]})
        for found in report.findings
        if not found.hosts or not names.isdisjoint(found.hosts)
    ]
    racks = [rack for rack in report.racks if set(rack.hosts) <= names]
    own = {"hosts": hosts, "findings": shared, "racks": racks, "fabric": [], "timeline": []}
    return report.model_copy(update=own | {"subset_of": report.subset_of or len(report.hosts)})


def gather(
    report: FleetReport,
    reports: Path,
    folder: Path,
    cache: MeasurementCache | None = None,
) -> None:
    """Evidence keeps its relative path, so that the links of the pages and the JSON hold."""
    evidence = set(_evidence(report))
    audit.require_intact(reports, evidence)
    for name in evidence:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        # No hard link: a change to the run's file would be a change to this one.
        shutil.copyfile(reports / name, folder / name)
    with files.atomic(folder / REPORT) as stream:
        stream.writelines(exports.as_json(report, cache or MeasurementCache(), as_stored=True))
    pages.write(report, folder, cache)


def close(folder: Path) -> None:
    paths = list(filter(Path.is_file, folder.rglob("*")))
    sums = {path.relative_to(folder).as_posix(): checksums.of_file(path) for path in paths}
    files.write_text(folder / checksums.NAME, checksums.as_text(sums))
    for path in [*paths, folder / checksums.NAME]:
        path.chmod(path.stat().st_mode & 0o444)


def all_in(reports: Path) -> list[Path]:
    """Oldest first."""
    return sorted(filter(Path.is_dir, reports.glob("records/[!.]*")))


def find(reports: Path, wanted: str) -> Path:
    known = {path.name: path for path in all_in(reports)}
    if not known:
        raise UsageError(f"Nothing is signed in {reports}. `accept sign` makes a record.")
    if wanted not in (*known, "latest"):
        raise UsageError(f"There is no record '{wanted}' in {reports}. {suggest(wanted, known)}")
    return known[max(known) if wanted == "latest" else wanted]


def at(given: str) -> Path | None:
    """The record whose folder that is, wherever it was copied to."""
    folder = Path(given).resolve()
    is_closed = (folder / REPORT).is_file() and (folder / checksums.NAME).is_file()
    return folder if is_closed and not is_bundle(folder) else None


def is_bundle(folder: Path) -> bool:
    """An unpacked one looks much like a record."""
    return (folder / "reproduce.txt").exists() and not (folder / signatures.NAME).exists()


def load(folder: Path) -> FleetReport:
    """With the signatures that were added since it was made."""
    signed = audit.of_signatures(folder)
    if checksums.of_file(folder / REPORT) != checksums.read(folder).get(REPORT) or signed.flaws:
        raise UsageError(
            f"{folder} is not what was signed: `accept verify {folder}` says why. "
            "Restore it from a backup."
        )
    report = files.load(folder / REPORT, FleetReport)
    first = [one.model_copy(update={"key": signed.key}) for one in report.signers[:1]]
    everyone = dict.fromkeys([*first, *report.signers[1:], *signed.countersigned])
    return report.model_copy(update={"signatures": list(everyone)})


def _evidence(report: FleetReport) -> Iterable[str]:
    yield from (path for host in report.hosts for path in host.evidence)
    yield from (path for f in report.fabric for trial in f.trials for path in trial.evidence)
