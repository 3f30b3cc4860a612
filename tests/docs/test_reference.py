import pytest

from tests.docs import reference


@pytest.mark.parametrize("name", reference.PAGES)
def test_the_page_is_current(name):
    current = (reference.FOLDER / f"{name}.md").read_text() == reference.PAGES[name]()
    assert current, "`make docs` writes it again"


def test_no_page_there_is_written_by_hand():
    assert {path.stem for path in reference.FOLDER.iterdir()} == set(reference.PAGES)
