"""A schedule as three lines of the user's crontab: its label, its time, and one for a reboot."""

import re
import shlex
import shutil

from acceptance.model import UsageError
from acceptance.scheduling.timers.entry import EVEN, Entry, Label, When, call, interval

MAX_COMMAND = 990
"""Vixie cron and cronie cut a command off at 1,000 bytes."""
BOOT_SECONDS = 120
"""cron does not wait for the network."""
LOG_KIB = 4096
"""A larger log is moved to `.1` before the next start, in place of the one before."""


class Cron:
    def texts(self, entry: Entry) -> dict[str, str]:
        lines = (
            entry.label.comment,
            f"{_fields(entry.label.when)} {_command(entry, entry.argv)}",
            f"@reboot sleep {BOOT_SECONDS}; {_command(entry, entry.resuming)}",
        )
        return {"crontab": "\n".join(lines) + "\n"}

    def labels(self) -> list[Label]:
        return list(filter(None, map(Label.of, _read()))) if shutil.which("crontab") else []

    def add(self, entry: Entry) -> None:
        if not shutil.which("crontab"):
            raise UsageError("There is no crontab on PATH. Install cron, or leave out --cron.")
        for label in (label for label in self.labels() if label.name == entry.label.name):
            entry.label.require_same(label, f"{label.name} in the crontab")
        text = self.texts(entry)["crontab"]
        entry.log.parent.mkdir(parents=True, exist_ok=True)
        call("crontab", "-", stdin=_without(entry.label) + text)

    def remove(self, label: Label) -> None:
        call("crontab", "-", stdin=_without(label))


def _fields(when: When) -> str:
    if not when.every:
        days = ",".join(str((day + 1) % 7) for day in when.days) or "*"
        return f"{when.minute} {when.hour} * * {days}"
    # A step begins anew each hour: */7 would start at :56 and again at :00.
    if when.every not in EVEN:
        raise UsageError(
            f"cron cannot start something {when}. It can every {', '.join(map(interval, EVEN))}. "
            "Choose one of those, give --at, or leave out --cron: systemd takes any interval."
        )
    return f"*/{when.every} * * * *" if when.every < 60 else f"0 */{when.every // 60} * * *"


def _command(entry: Entry, argv: list[str]) -> str:
    env = [f"{name}={value}" for name, value in entry.env.items()]
    folder, log = shlex.quote(entry.label.folder), shlex.quote(str(entry.log))
    rotate = f'find "$L" -size +{LOG_KIB}k -exec mv -f {{}} "$L.1" \';\' 2>/dev/null'
    start = f"date; cd {folder} && {shlex.join(['env', *env, *argv])}"
    command = f'L={log}; {rotate}; ({start}) >>"$L" 2>&1'
    if "\\" in command:
        raise UsageError("Each cron reads a backslash differently. Use a path that has none.")
    command = f"{command.replace('%', chr(92) + '%')} # {entry.label.name}"
    if (size := len(command.encode())) > MAX_COMMAND - len(f"sleep {BOOT_SECONDS}; "):
        raise UsageError(
            f"The command has {size} bytes, which is too long for cron. "
            "Call `accept schedule` with a shorter PATH."
        )
    return command


def _read() -> list[str]:
    try:
        return re.findall(r".*\n|.+", call("crontab", "-l"))
    except UsageError as error:
        # After any other failure, writing would lose what the crontab holds.
        if re.search("no crontab for|can't open .* No such file", str(error)):
            return []
        raise


def _without(label: Label) -> str:
    def is_its(line: str) -> bool:
        found = Label.of(line)
        return found.name == label.name if found else line.rstrip().endswith(f" # {label.name}")

    return "".join(line.removesuffix("\n") + "\n" for line in _read() if not is_its(line))
