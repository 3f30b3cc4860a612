"""Bad input is refused with its place and remedy, before any host is touched."""

import json
import os
import re
import subprocess

import pytest
import typer

from acceptance import cli
from acceptance.store.run import RunFolder
from tests.support.site import ACCEPT

WITHOUT_INVENTORY = {"diff", "explain", "judge", "smoke", "worker"}


@pytest.mark.parametrize(
    ("args", "variables", "expected"),
    [
        (["--stage=brun"], {}, "Did you mean 'burn'?"),
        (["--skip=preflight"], {}, "always run"),
        (["--set=burn.second=5"], {}, "Did you mean 'seconds'?"),
        (["--set=cpu.seconds=soon"], {}, "expected a duration"),
        (["--plan=fast"], {}, "There is no plan 'fast'"),
        (["--limit=node,gone"], {}, "'gone'"),
        ([], {"accept_profil": "x"}, "Did you mean 'accept_profile'?"),
        ([], {"accept_profile": "h100-sxm"}, "Did you mean 'h100-sxm-8'?"),
        ([], {"accept_simulate": {"hardware": "hgx"}}, "hgx-h100"),
    ],
)
def test_a_mistake_is_named(site, args, variables, expected):
    site.local({"node": variables})
    done = site.accept("run", "--inventory=rack", *args)
    assert done.returncode == 2
    assert expected in done.stderr
    assert "Traceback" not in done.stderr
    assert not site.reports.exists()


def test_a_broken_inventory_does_not_show_its_passwords(site):
    site.write("inventory/rack.yml", "all:\n  vars:\n    ansible_password: hunter2: [\n")
    done = site.accept("run", "--inventory=rack")
    assert done.returncode == 2
    assert "rack.yml" in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("command", ["report", "resume", "status", "stop"])
def test_a_command_without_a_run_says_how_to_get_one(site, command):
    done = site.accept(command, "rack")
    assert done.returncode == 2
    assert "`accept run rack`" in done.stderr


def test_a_dry_run_shows_commands_and_duration_and_touches_nothing(site):
    site.write("racks/a b.ini", "gpu[1:2].example\n[all:vars]\naccept_profile=h100-sxm-8\n")
    done = site.accept(
        "run", "--inventory=racks/a b.ini", "--stage=cpu", "--dry-run",
        "--set=cpu.seconds=2h", "--set=run.rack_limit=1",
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("--timeout=7200s") == 1
    assert "gpu1.example (h100-sxm-8), and likewise gpu2.example" in done.stdout
    assert "Expected duration: 4 h 0 min" in done.stdout
    assert not (site.folder / "reports").exists()


def test_init_never_overwrites(site):
    assert site.accept("init", "mine").returncode == 0
    written = (site.folder / "inventory/mine.yml").read_text()
    assert site.accept("init", "mine", "--demo").returncode == 2
    assert (site.folder / "inventory/mine.yml").read_text() == written


def test_judge_gives_one_result_a_file_and_reads_a_paste(site):
    site.write("letter.txt", "Dear vendor,\n")
    xid = "[  913.104211] NVRM: Xid (PCI:0000:18:00): 79, pid=1, GPU has fallen off the bus.\n"
    done = site.accept("judge", "--format=json", "letter.txt", "-", input=xid)
    assert [check["status"] for check in json.loads(done.stdout)] == ["ERROR", "FAIL"]
    assert done.returncode == 1
    assert site.accept("judge", "letter.txt").returncode == 3
    assert site.accept("judge", "absent.txt").returncode == 2


@pytest.mark.slow
def test_a_closed_pipe_is_no_fail_and_loses_no_run(site):
    def unread(*args):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer) as pipe:
            ends = {"stdout": pipe, "stderr": pipe}
            return subprocess.call([ACCEPT, *args], cwd=site.folder, env=site.env, **ends)

    site.simulated({"a": []})

    assert unread("run", "-i", "rack", "--stage=preflight") == 0
    assert RunFolder.find(site.reports).results().finished
    assert (site.reports / "index.html").exists()
    for command in ("report rack --format=json", "status rack", "logs rack a preflight", "--help"):
        assert unread(*command.split()) == 0, command
    assert unread("report", "no-such-rack") == 2


def parsed(name, *args):
    command = typer.main.get_command(cli.app_for(name)).commands[name]
    return command.make_context(name, list(args), resilient_parsing=True).params


@pytest.mark.parametrize("name", sorted(cli.COMMANDS.keys() - WITHOUT_INVENTORY))
def test_the_inventory_is_an_argument_or_an_option(name):
    assert "rack7" in (plain := parsed(name, "rack7")).values()
    for spelling in ("-i rack7", "-irack7", "--inventory rack7", "--inventory=rack7"):
        assert parsed(name, *spelling.split()) == plain


def test_the_option_may_stand_anywhere_but_in_another_s_value():
    given = parsed("repair", "gpu01", "--note", "-i", "--inventory", "rack7")
    assert (given["name"], given["host"], given["note"]) == ("rack7", "gpu01", "-i")
    assert parsed("run", "-Ki", "rack7") == parsed("run", "rack7", "--ask-become-pass")


def test_two_inventories_are_refused(site):
    site.local({"node": {}})
    done = site.accept("run", "other", "-i", "rack", "--dry-run")
    assert done.returncode == 2
    assert "other" in done.stderr


def test_smoke_takes_an_inventory_before_its_suite_and_a_suite_wins_the_name(site):
    site.local({"node": {}})
    tests = [{"id": name, "command": "true"} for name in ("first", "own")]
    site.write("suites/own.yml", {"tests": tests})
    assert "'gone'" in site.accept("smoke", "rack", "own", "--limit=gone").stderr
    assert "first" in site.accept("smoke", "rack", "own", "--list").stdout
    site.write("suites/rack.yml", {"tests": tests})
    listed = site.accept("smoke", "rack", "own", "--list").stdout
    assert "own" in listed
    assert "first" not in listed


def test_help_lists_the_commands_by_task_and_imports_none_of_them(site):
    site.env["PYTHONPROFILEIMPORTTIME"] = "1"
    done = site.accept("--help")
    assert re.search(r"^Deal with a fault:\n  defects +List each", done.stdout, re.MULTILINE)
    assert set(re.findall(r"^  ([a-z]+)  ", done.stdout, re.MULTILINE)) == set(cli.COMMANDS)
    assert not re.search(r"\| +(pydantic|yaml|ansible|jinja2)$", done.stderr, re.MULTILINE)
