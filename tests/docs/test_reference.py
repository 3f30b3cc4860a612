import pytest

from tests.docs import reference
from tests.support.faults import RUNS


@pytest.mark.parametrize("name", reference.PAGES)
def test_the_page_is_current(name):
    current = (reference.FOLDER / f"{name}.md").read_text() == reference.PAGES[name]()
    assert current, "`make docs` writes it again"


def test_no_page_there_is_written_by_hand():
    assert {path.stem for path in reference.FOLDER.iterdir()} == set(reference.PAGES)


def test_each_check_that_catches_a_fault_is_listed():
    """One that no rule registers has to be added by name."""
    cases = [case for run in RUNS.values() for host in run.hosts for case in host.cases]
    names = {find.check for case in cases for find in case.finds if "." in find.check}
    own = {name for name in names if not name.endswith((".host", ".retest"))}
    assert own - {entry.name for entry in reference.entries("checks")} == set()
