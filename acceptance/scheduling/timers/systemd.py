"""A schedule as three units: a timer, its service, and one that resumes a run after a reboot."""

import os
import shutil
import tempfile
from pathlib import Path

from acceptance.model import UsageError
from acceptance.scheduling.timers.entry import EVEN, Entry, Label, When, call
from acceptance.store import files

_SERVICE = """\
{label.comment}
[Unit]
Description={description}
Wants=network-online.target
After=network-online.target remote-fs.target time-sync.target

[Service]
Type=exec
WorkingDirectory={folder}/
Environment={environment}
ExecStart={command}
# 1 and 3 are verdicts on the hosts.
SuccessExitStatus=1 3
"""
_AT_BOOT = """\
Restart=on-failure
RestartSec=5min

[Install]
WantedBy={target}
"""
_TIMER = """\
{label.comment}
[Unit]
Description=Timer of {label.name}

[Timer]
{trigger}
# A start that was missed is not made up for at some other hour.
Persistent=false

[Install]
WantedBy=timers.target
"""


class Systemd:
    def __init__(self, folder: Path | None) -> None:
        """In a `folder` of the user's choice, units are only written, and not switched on."""
        self.for_user, self.manages = os.geteuid() != 0, folder is None
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        usual = config / "systemd/user" if self.for_user else Path("/etc/systemd/system")
        self.folder = (folder or usual).absolute()
        self._scope = ["--user"] if self.for_user else []

    def texts(self, entry: Entry) -> dict[str, str]:
        label = entry.label
        timer, service, resumer = _units(label)
        target = "default.target" if self.for_user else "multi-user.target"
        return {
            timer: _TIMER.format(label=label, trigger=_trigger(label.when)),
            service: _service(entry, f"Validation {label.name}", entry.argv),
            resumer: _service(entry, f"Interrupted validation {label.name}", entry.resuming)
            + _AT_BOOT.format(target=target),
        }

    def labels(self) -> list[Label]:
        paths = sorted(self.folder.glob("accept-*.timer"))
        return [label for path in paths if (label := _label(path))]

    def add(self, entry: Entry) -> None:
        texts = self.texts(entry)
        for path in filter(Path.exists, (self.folder / name for name in texts)):
            entry.label.require_same(_label(path), path)
        if self.manages:
            self._require_running()
        _verify(texts)
        for name, text in texts.items():
            files.write_text(self.folder / name, text)
        if self.manages:
            timer, _, resumer = texts
            self._systemctl("daemon-reload")
            self._systemctl("enable", timer, resumer)
            self._systemctl("restart", timer)

    def remove(self, label: Label) -> None:
        """A run that is going goes on to its end."""
        timer, _, resumer = names = _units(label)
        if self.manages:
            self._systemctl("disable", "--now", timer)
            self._systemctl("disable", resumer)
        for name in names:
            (self.folder / name).unlink(missing_ok=True)
        if self.manages:
            self._systemctl("daemon-reload")

    def _require_running(self) -> None:
        try:
            self._systemctl("show", "--property=Version")
        except (UsageError, FileNotFoundError) as error:
            remedy = "Use --cron, or write the units elsewhere with --folder."
            raise UsageError(f"systemd does not answer: {error}\n{remedy}") from None

    def _systemctl(self, *words: str) -> None:
        call("systemctl", *self._scope, *words)


def _trigger(when: When) -> str:
    if not when.every:
        return "OnCalendar=" + f"{when.day_names} *-*-* {when.hour:02}:{when.minute:02}:00".strip()
    if when.every not in EVEN:
        trigger = f"OnActiveSec={when.every}min\nOnUnitActiveSec={when.every}min"
    elif when.every < 60:
        trigger = f"OnCalendar=*-*-* *:00/{when.every}:00"
    else:
        trigger = f"OnCalendar=*-*-* 00/{when.every // 60}:00:00"
    return f"{trigger}\nAccuracySec=1s"  # By default a start may be a minute late.


def _units(label: Label) -> tuple[str, str, str]:
    return f"{label.name}.timer", f"{label.name}.service", f"{label.name}-resume.service"


def _label(path: Path) -> Label | None:
    return Label.of(path.read_text(errors="replace"))


def _service(entry: Entry, description: str, argv: list[str]) -> str:
    program, *arguments = map(_quoted, argv)
    return _SERVICE.format(
        label=entry.label,
        description=description,
        folder=entry.label.folder.replace("%", "%%"),
        environment=" ".join(_quoted(f"{name}={value}") for name, value in entry.env.items()),
        command=" ".join([program, *(word.replace("$", "$$") for word in arguments)]),
    )


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"' if {*word} & {*" '\"\\;"} else escaped


def _verify(texts: dict[str, str]) -> None:
    if not shutil.which("systemd-analyze"):
        return
    with tempfile.TemporaryDirectory(prefix="accept-") as scratch:
        for name, text in texts.items():
            Path(scratch, name).write_text(text)
        call("systemd-analyze", "verify", *(f"{scratch}/{name}" for name in texts))
