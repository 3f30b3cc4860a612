"""The site's commands before, after and on rejection, run by the real shell."""

import multiprocessing
import threading

import pytest

from acceptance.config import documents
from acceptance.config.variables import Variables
from acceptance.model import UsageError
from acceptance.scheduling import commands
from tests.support.reservations import PASSED, UNCLEAR, Fleet, rejected


@pytest.fixture
def fleet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Fleet(
        tmp_path,
        "abcd",
        accept_before='test ! -e busy-$ACCEPT_HOST\necho "before $ACCEPT_HOST$ACCEPT_HELD" >>log',
        accept_after='test ! -e broken\necho "after $ACCEPT_HOST $ACCEPT_VERDICT" >>log',
        accept_on_rejection='test ! -e broken\necho "out $ACCEPT_HOST $ACCEPT_REASON" >>log',
        accept_drain_limit=2,
    )


@pytest.fixture
def calls(tmp_path):
    def calls():
        lines = (tmp_path / "log").read_text().splitlines()
        (tmp_path / "log").write_text("")
        return sorted(line.strip() for line in lines)

    return calls


def test_a_rejected_host_is_given_back_only_once_it_has_passed(fleet, calls):
    fleet.night(a=PASSED, b=rejected(), c=UNCLEAR)
    assert calls() == [
        "after a ACCEPTED",
        "after c INCOMPLETE",
        *(f"before {name}" for name in "abc"),
        "out b accept rack: pcie.narrow: GPU 3: link is x8",
    ]
    for still_bad in (rejected(), UNCLEAR):
        fleet.night(b=still_bad)
        assert calls() == ["before b1"]
    fleet.night(b=PASSED)
    assert calls() == ["after b ACCEPTED", "before b1"]


def test_a_host_that_the_site_refuses_is_not_put_into_service_either(fleet, calls, tmp_path):
    (tmp_path / "busy-a").touch()
    assert fleet.night(a=PASSED, b=PASSED) == ["b"]
    assert calls() == ["after b ACCEPTED", "before b"]
    assert fleet.book.note("a").passed_over == "accept_before exited with status 1"


def test_the_limit_holds_across_nights_and_wrong_data_goes_out_first(fleet):
    def out():
        return [name for name in "abcd" if fleet.book.note(name).out]

    fleet.night(a=rejected(), b=rejected(), c=rejected("burn.wrong_results"))
    assert out() == ["a", "c"]
    fleet.night(d=rejected())
    assert out() == ["a", "c"]
    assert [name for name in "abcd" if fleet.book.note(name).spared] == ["b", "d"]
    fleet.night(d=rejected(), a=PASSED)
    assert out() == ["c", "d"]


def test_a_host_that_was_never_taken_goes_out_once_and_returns_when_it_passes(fleet, calls):
    for _ in range(2):
        fleet.watch(a=rejected(), b=rejected(), c=rejected("burn.wrong_results"), d=PASSED)
    assert [call[:5] for call in calls()] == ["out a", "out c"]
    assert fleet.book.note("b").spared
    fleet.night(a=PASSED)
    assert calls() == ["after a ACCEPTED", "before a1"]


def test_a_look_that_rejects_nothing_waits_for_no_validation(fleet):
    look = threading.Thread(target=fleet.watch, kwargs={"a": PASSED})
    with fleet.book.changing_service():
        look.start()
        look.join(30)
        assert not look.is_alive()


def test_a_script_learns_whether_the_host_was_taken(tmp_path, monkeypatch, calls):
    monkeypatch.chdir(tmp_path)
    script = "echo $ACCEPT_HOST$ACCEPT_HELD >>log; exit 1"
    fleet = Fleet(tmp_path, "ab", accept_on_rejection=script, accept_drain_limit=2)
    fleet.watch(a=rejected())
    fleet.night(b=rejected())
    assert calls() == ["a", "a", "b1"]


def test_processes_that_reject_hosts_at_once_keep_to_the_limit(tmp_path):
    names = [f"h{number}" for number in range(8)]
    fleet = Fleet(tmp_path, names, accept_on_rejection="true", accept_drain_limit=3)
    fork = multiprocessing.get_context("fork")
    together = fork.Barrier(len(names))

    def reject(name):
        together.wait()
        fleet.watch(**{name: rejected()})

    processes = [fork.Process(target=reject, args=[name]) for name in names]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    notes = [fleet.book.note(name) for name in names]
    assert (sum(bool(note.out) for note in notes), sum(note.spared for note in notes)) == (3, 5)


def test_a_command_that_failed_is_tried_again(fleet, calls, tmp_path):
    (tmp_path / "broken").touch()
    fleet.night(a=PASSED, b=rejected())
    assert calls() == ["before a", "before b"]
    assert fleet.book.note("a").trouble == "accept_after exited with status 1"
    (tmp_path / "broken").unlink()
    fleet.night()
    assert [call[:7] for call in calls()] == ["after a", "out b a"]
    assert not fleet.book.note("a").trouble


def test_what_a_host_printed_stays_text(fleet, calls, tmp_path):
    fleet.night(a=rejected("pcie.narrow", "$(touch made)\n\x1b[2J`touch made`"))
    assert calls()[1].endswith("$(touch made) [2J`touch made`")
    assert not (tmp_path / "made").exists()


def test_a_before_that_hangs_is_ended_and_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(commands, "SECONDS", 1)
    fleet = Fleet(tmp_path, "a", accept_before="sleep 600", accept_after="true")
    undone = []
    real = commands.run
    monkeypatch.setattr(commands, "run", lambda *args: undone.append(args[0]) or real(*args))
    assert fleet.night(a=PASSED) == []
    assert undone[:2] == ["accept_before", "accept_after"]


def limit(given, fleet):
    own = {"accept_profile": "x", "accept_address": "a", "accept_drain_limit": given}
    return documents.validate(Variables, own, "rack.yml").drain_limit(fleet)


@pytest.mark.parametrize(
    ("given", "fleet", "hosts"),
    [(2, 100, 2), ("0", 9, 0), ("10%", 4, 1), ("10 %", 59, 5), ("0%", 50, 0), ("0.5%", 1000, 5)],
)
def test_the_limit_is_a_count_or_a_share(given, fleet, hosts):
    assert limit(given, fleet) == hosts


@pytest.mark.parametrize("given", [-1, 0.1, "150%", "some", True])
def test_any_other_limit_is_refused(given):
    with pytest.raises(UsageError, match=r"rack\.yml: accept_drain_limit"):
        limit(given, 10)
