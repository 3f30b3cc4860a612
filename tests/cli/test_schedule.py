"""Units go to temporary folders, and `crontab` and `systemctl` are scripts that keep notes."""

import os
import re
import shlex
import subprocess
import sys
from datetime import datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from acceptance.cli import app_for
from acceptance.model import UsageError
from acceptance.scheduling.timers.cron import LOG_KIB
from acceptance.scheduling.timers.entry import DAYS, EVEN, When
from tests.support.site import Site

AWKWARD = 'it\'s 100% $HOME "机房"; #1'
THEIRS = "MAILTO=ops\n# backups\n15 3 * * * backup\n"
CRONTAB = """\
cd "$(dirname "$0")"
[ "$1" = - ] && exec cat >crontab.txt
[ -e broken ] && { echo "crontab: Permission denied" >&2; exit 1; }
cat crontab.txt 2>/dev/null || { echo "no crontab for me" >&2; exit 1; }"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = Site(tmp_path / AWKWARD.replace("$", ""))  # Ansible expands it in a path.
    site.simulated({"gpu01": []})
    tools = Site(tmp_path)
    tools.tool("crontab", CRONTAB)
    tools.tool("systemctl", 'echo "$@" >>"$0.log"')
    tools.tool("accept", 'printf "%s\\n" "$PWD" "$ACCEPT_REPORTS" "$@"')
    site.notes = tmp_path / "tools"
    monkeypatch.chdir(site.folder)
    monkeypatch.setenv("PATH", f"{tools.tools}:/usr/bin:/bin")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.delenv("ACCEPT_REPORTS", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(sys, "argv", ["accept"])
    return site


def schedule(*args):
    done = CliRunner().invoke(app_for("schedule"), ["schedule", *args], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def analyze(*args):
    env = os.environ | {
        "TZ": "UTC",
        "SYSTEMD_LOG_LEVEL": "debug" if args[0] == "verify" else "info",
    }
    done = subprocess.run(["systemd-analyze", *args], capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr


@pytest.mark.needs("systemd-analyze")
def test_systemd_reads_the_units_as_they_were_meant(site, tmp_path):
    units = tmp_path / "units"
    schedule("rack", f"--folder={units}", "--at=3:30", "--on=Sat-mon", f"--textfile={AWKWARD}")

    understood, log = analyze("verify", *map(str, units.iterdir()))

    assert (
        f"{units}/accept-rack-nightly.service:" not in log
    )  # How a complaint about a line starts.
    assert f"WorkingDirectory: {site.folder}\n" in understood
    assert f"Environment: ACCEPT_REPORTS={site.folder}/reports\n" in understood
    assert "OnCalendar: Mon,Sat,Sun *-*-* 03:30:00" in understood
    lines = [line.partition("Command Line: ")[2] for line in understood.splitlines()]
    # It is shown before `$$` becomes `$`.
    called = [shlex.split(line.replace("\\$\\$", "$")) for line in lines if "tools/accept" in line]
    words = ["validate", "rack", "--plan=nightly", "--budget=2h", f"--textfile={AWKWARD}"]
    assert {tuple(argv[1:]) for argv in called} == {(*words,), (*words, "--resume")}
    assert not (site.notes / "systemctl.log").exists()


def test_a_schedule_is_switched_on_replaced_listed_and_removed(site, tmp_path):
    schedule("rack")
    schedule("rack", "--at=04:00")
    schedule("rack", "--plan=quick", "--on=sun", "--cron")
    assert [line.split()[:5] for line in schedule("--list").splitlines()[2:]] == [
        ["rack", "nightly", "daily", "04:00", "systemd"],
        ["rack", "quick", "Sun", "02:00", "cron"],
    ]
    schedule("rack", "--remove", "--plan=nightly")
    assert not list((tmp_path / "config/systemd/user").iterdir())
    calls = (site.notes / "systemctl.log").read_text()
    assert "--user enable accept-rack-nightly.timer accept-rack-nightly-resume.service\n" in calls
    assert "--user disable --now accept-rack-nightly.timer\n" in calls
    assert schedule("rack", "--remove") == "Removed accept-rack-quick.\n"
    assert schedule("--list") == "Nothing is scheduled.\n"


def test_cron_gets_one_pair_of_lines_and_keeps_everybody_elses(site):
    (crontab := site.notes / "crontab.txt").write_text(THEIRS)
    for at in ("01:00", "23:05"):
        schedule("rack", "--cron", f"--at={at}", "--on=sun,fri", "--limit=gpu*")
    _, timed, boot = crontab.read_text().removeprefix(THEIRS).splitlines()
    assert timed.startswith("5 23 * * 5,0 ")
    assert boot.startswith("@reboot ")
    assert " --resume)" in boot
    command = timed.split(" ", 5)[5]
    assert "%" not in command.replace("\\%", "")
    subprocess.run(["sh", "-c", command.replace("\\%", "%")], cwd="/", check=True)
    assert (site.reports / "validation/nightly.log").read_text().splitlines()[1:] == [
        *(str(site.folder), str(site.reports.parent)),
        *("validate", "rack", "--plan=nightly", "--budget=2h", "--limit=gpu*"),
    ]
    schedule("rack", "--remove")
    assert crontab.read_text() == THEIRS


@pytest.mark.needs("systemd-analyze")
@pytest.mark.parametrize("minutes", [1, 5, 30, 60, 720])
def test_systemd_starts_at_even_intervals(site, minutes):
    shown = schedule("rack", f"--every={minutes}m", "--plan=quick", "--dry-run")
    [calendar] = re.findall("OnCalendar=(.*)", shown)
    said, _ = analyze("calendar", "--iterations=70", calendar)
    starts = map(datetime.fromisoformat, re.findall(r": \w{3} (\S+ \S+) UTC", said))
    assert {(b - a).total_seconds() for a, b in pairwise(starts)} == {minutes * 60}


@pytest.mark.needs("systemd-analyze")
def test_systemd_takes_an_interval_that_cron_cannot_say(site, tmp_path):
    with pytest.raises(UsageError, match=r"cron cannot start something every 7m\. It can .* 6m"):
        schedule("rack", "--every=7m", "--plan=quick", "--cron")
    assert not (site.notes / "crontab.txt").exists()
    schedule("rack", "--every=7m", "--plan=quick", f"--folder={tmp_path}/units")
    understood, _ = analyze("verify", *map(str, (tmp_path / "units").iterdir()))
    assert "OnActiveSec: 7min" in understood
    assert "OnUnitActiveSec: 7min" in understood


def test_cron_starts_at_even_intervals(site):
    def matching(field, size):
        return range(0, size, int(field[2:] or 1)) if field[0] == "*" else [int(field)]

    for minutes in EVEN:
        shown = schedule("rack", f"--every={minutes}m", "--plan=quick", "--cron", "--dry-run")
        minute, hour, *days = shown.splitlines()[2].split()[:5]
        starts = [60 * h + m for h in matching(hour, 24) for m in matching(minute, 60)]
        assert {b - a for a, b in pairwise([*starts, 24 * 60])} == {minutes}
        assert days == ["*"] * 3


def test_an_interval_means_the_watch_and_stands_beside_the_night(site):
    schedule("rack", "--cron")
    schedule("rack", "--cron", "--every=2h")
    schedule("rack", "--cron", "--every=5m")
    assert [line.split()[1:4] for line in schedule("--list").splitlines()[2:]] == [
        ["nightly", "daily", "02:00"],
        ["watch", "every", "5m"],
    ]
    assert " --plan=watch " in (site.notes / "crontab.txt").read_text()
    for option in ("--at=02:00", "--on=sun"):
        with pytest.raises(UsageError, match="either --every"):
            schedule("rack", "--every=5m", option)


def test_schedules_of_earlier_versions_are_listed_and_removed(site):
    label = (
        '# accept schedule {"inventory":"rack","plan":"nightly",'
        '"when":{"hour":2,"minute":0,"days":[6]},"folder":"/srv"}\n'
    )
    lines = "0 2 * * 0 cd /srv && accept validate rack >>log 2>&1 # accept-rack-nightly\n"
    (crontab := site.notes / "crontab.txt").write_text(THEIRS + label + lines)
    timer = site.write("units/accept-rack-nightly.timer", f"{label}[Timer]\n")
    for where in ("--cron", "--folder=units"):
        assert "Sun 02:00" in schedule("--list", where)
        schedule("rack", "--remove", where)
    assert crontab.read_text() == THEIRS
    assert not timer.exists()


def test_crons_log_is_two_files_of_bounded_size(site):
    schedule("rack", "--cron")
    command = (site.notes / "crontab.txt").read_text().splitlines()[1].split(" ", 5)[5]
    log, older = (site.reports / f"validation/nightly.log{end}" for end in ("", ".1"))

    def start():
        done = subprocess.run(["sh", "-c", command.replace("\\%", "%")], capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")  # cron would mail it.

    start()
    start()
    assert log.read_text().count("--plan=nightly") == 2
    for size in (LOG_KIB * 1024 + 2, LOG_KIB * 1024 + 1):
        os.truncate(log, size)
        start()
        assert older.stat().st_size == size
        assert log.read_text().count("--plan=nightly") == 1
    assert set(log.parent.glob("nightly.*")) == {log, older}


def test_a_crontab_that_cannot_be_read_is_not_written(site):
    (site.notes / "broken").touch()
    with pytest.raises(UsageError, match="Permission denied"):
        schedule("rack", "--cron")
    assert not (site.notes / "crontab.txt").exists()


def test_nobody_elses_unit_is_replaced(site):
    unit = site.write("units/accept-rack-nightly.service", "[Service]\n")
    with pytest.raises(UsageError, match="is not accept's"):
        schedule("rack", "--folder=units")
    assert list(unit.parent.iterdir()) == [unit]


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--at=24:00", "from 00:00 to 23:59"),
        ("--on=mon-fry", "Did you mean 'fri'"),
        ("--budget=2", "with its unit"),
        ("--budget=0m", "no time"),
        ("--prune=30", "with its unit"),
        ("--plan=nighty", "Did you mean 'nightly'"),
        ("--plan=ful", "There is no plan"),
        ("--limit=gpu9", "no host"),
        ("--textfile=a\nb", "control character"),
        ("--every=5", "with its unit"),
        ("--every=", "with its unit"),
        ("--every=0m", "at least 1m"),
        ("--every=90s", "whole minutes"),
        ("--remove", "no such schedule"),
    ],
)
def test_what_would_fail_at_night_fails_now(site, option, said):
    with pytest.raises(UsageError, match=said):
        schedule("rack", "--folder=units", option)
    assert not (site.folder / "units").exists()


@given(st.integers(0, 6), st.integers(0, 6), st.integers(3, 9))
def test_a_range_of_days_may_cross_the_weekend(first, more, letters):
    days = [(first + n) % 7 for n in range(more + 1)]
    written = f"{DAYS[days[0]][:letters].upper()}-{DAYS[days[-1]][:letters]}"
    assert When.parse("2:00", [written]).days == sorted(days)
