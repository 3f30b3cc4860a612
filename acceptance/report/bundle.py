"""One archive about one host, for its vendor."""

import gzip
import html
import json
import re
import shutil
import tarfile
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from acceptance import catalogue
from acceptance.model import FleetReport, HostReport
from acceptance.report import defect_list, record, sheets
from acceptance.report.figures import printable
from acceptance.report.text import documents, repro
from acceptance.report.wording import aside, labelled, say
from acceptance.store import files
from acceptance.store.run import HostFolder
from acceptance.verdict import recipes

MASK = b"[secret]"
_SECRET = re.compile(
    r"(?i)(?<![a-z])(?:token|passw(?:or)?d|secret|(?:api|access|secret)[_-]?key)"
    r"""(?:=|\\?["']: \\?["']|", ")([^\s"'\\]{6,})"""
)


def write(
    report: FleetReport, host: HostReport, reports: Path, extra: Mapping[str, Path], target: Path
) -> None:
    """`extra` are the vendor's own files, by name."""
    alone = _only(report, host)
    failed = (check for check in host.checks if check.status in ("FAIL", "ERROR"))
    faults = [recipes.of_check(reports, host.name, check) for check in failed]
    with tempfile.TemporaryDirectory(dir=reports, prefix=".bundle") as scratch:
        folder = Path(scratch, target.name.removesuffix(".gz").removesuffix(".tar"))
        record.gather(alone, reports, folder)
        (folder / "defects.csv").write_bytes(sheets.as_csv(defect_list.sheets(alone, reports)[0]))
        files.write_text(folder / "reproduce.txt", _how_to_reproduce(faults))
        for name, path in extra.items():
            (folder / "vendor").mkdir(exist_ok=True)
            shutil.copyfile(path, folder / "vendor" / name)
        files.write_text(folder / "README.txt", _readme(alone, reports))
        if masked := _mask(folder, set(_secrets(_quoted_hosts(host, faults, reports)))):
            with (folder / "README.txt").open("a", encoding="utf-8") as readme:
                print(say("document.masked", files=", ".join(masked)), file=readme)
        record.close(folder)
        with files.atomic(target) as stream, tarfile.open(fileobj=stream, mode="w:gz") as archive:
            archive.add(folder, folder.name, filter=_ownerless)


def _only(report: FleetReport, host: HostReport) -> FleetReport:
    """The site's findings quote any host. This one's share of them is among its own checks."""
    shared = [
        found.model_copy(update={"hosts": [host.name]})
        for found in report.findings
        if host.name in found.hosts and not catalogue.advice(found.code).site
    ]
    own = {"hosts": [host], "findings": shared, "fabric": [], "timeline": []}
    return report.model_copy(update=own)


def _readme(report: FleetReport, reports: Path) -> str:
    [host] = report.hosts
    facts = [
        (say("sheet.host"), host.name),
        (say("sheet.verdict"), aside(say(f"verdict.{host.verdict}"), report.plan)),
        (say("sheet.chassis_serial"), defect_list.chassis_serial(host)),
        (say("sheet.position"), defect_list.position(host)),
        (say("sheet.digest"), host.digest),
    ]
    head = "\n".join(printable(labelled(name, value)) for name, value in facts if value)
    contents = say("document.contents", host=host.name)
    return f"{head}\n\n{documents.defects(report, reports)}\n\n{contents}"


def _how_to_reproduce(faults: Sequence[recipes.Recipe]) -> str:
    return "\n\n\n".join([*map(repro.script, faults)] or [say("document.no_defect")]) + "\n"


def _quoted_hosts(host: HostReport, faults: Sequence[recipes.Recipe], reports: Path) -> set[Path]:
    """The folders of this host, and of the partners whose commands `reproduce.txt` has."""
    folders = {reports / "runs" / Path(path).parts[1] / host.name for path in host.evidence}
    for recipe in faults:
        folders |= {recipe.run.path / name for trial in recipe.trials for name in trial.commands}
    return folders


def _secrets(folders: Iterable[Path]) -> Iterator[str]:
    """The inventory's passwords are never stored. These are what a user put in a plain setting."""
    for folder in map(HostFolder, folders):
        for order in filter(None, (folder.order(job.name) for job in folder.jobs())):
            steps = [s for s in order.work["steps"] if s["argv"][0] not in order.work["builtins"]]
            told = [order.work["env"], *([s["env"], s["argv"]] for s in steps)]
            yield from _SECRET.findall(json.dumps(told, ensure_ascii=False))


def _mask(folder: Path, secrets: set[str]) -> list[str]:
    """Returns the files that held one."""
    forms = {form.encode() for secret in secrets for form in (secret, html.escape(secret))}
    pattern = re.compile(b"|".join(map(re.escape, sorted(forms, key=len, reverse=True))))
    masked = []
    for path in sorted(filter(Path.is_file, folder.rglob("*"))) if secrets else ():
        if path.name.endswith(".tar.gz"):
            continue  # Text of another length would break the archive.
        packed = path.suffix == ".gz"
        data = gzip.decompress(path.read_bytes()) if packed else path.read_bytes()
        if pattern.search(data):
            data = pattern.sub(MASK, data)
            path.write_bytes(gzip.compress(data) if packed else data)
            masked.append(path.relative_to(folder).as_posix())
    return masked


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member
