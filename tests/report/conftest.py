import pytest

from acceptance import catalogue
from acceptance.catalogue import Metric
from tests.support.browser import Browser


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with Browser(tmp_path_factory.mktemp("chromium")) as started:
        yield started


@pytest.fixture(autouse=True)
def metrics(monkeypatch):
    known = catalogue.load().metrics
    monkeypatch.setitem(known, "speed", Metric(title="Copy speed", unit="GB/s", better="higher"))
    monkeypatch.setitem(known, "delay", Metric(title="Delay", unit="us", better="lower"))
