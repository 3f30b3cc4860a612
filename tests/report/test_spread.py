import re

from acceptance.model import Limit
from acceptance.report import pages
from acceptance.report.spread import Spreads
from acceptance.store.measurement_cache import MeasurementCache
from tests.report.builders import check, fleet, host, mixed_rack, readings


def spreads(*hosts):
    found = Spreads()
    for each in hosts:
        found.add(each)
    return found.by_profile(["p2p"])


def measured(name, /, *values, **fields):
    return host(name, "ACCEPTED", check("p2p", measurements=readings(*values, **fields)))


def test_one_slow_device_among_thousands_is_named_and_has_a_bar():
    [spread] = spreads(measured("a", *[55] * 5000), measured("b", 55, 30))["h100"]
    assert (spread.median, spread.outside) == (55, 1)
    assert (spread.worst.host, spread.worst.reading.subject) == ("b", "GPU 1")
    assert re.findall(r"M([\d.]+) 20v-(\d+)", spread.bars) == [("2.5", "4"), ("102.5", "20")]


def test_the_worst_delay_is_the_longest_and_noise_stays_in_the_middle():
    [spread] = spreads(measured("a", 100, 100.1, 99.9, name="delay", limit=None))["h100"]
    assert spread.worst.figure == "100.1"
    assert spread.bars.count("M") == 1


def test_the_worst_is_the_one_outside_its_own_limit():
    narrow_by_design = measured("a", 1, limit=Limit(min=1, source="the slot"))
    [spread] = spreads(narrow_by_design, measured("b", 40, 55))["h100"]
    assert (spread.worst.host, spread.limit.min) == ("b", 50)


def test_a_slow_gpu_is_the_worst_though_its_own_floor_is_lower():
    throttled = measured("a", 30, limit=Limit(min=10, source="its clock"))
    [spread] = spreads(throttled, measured("b", 55))["h100"]
    assert (spread.worst.figure, spread.limit.min) == ("30", 10)


def test_unlike_hosts_are_not_pooled():
    other = measured("b", 25).model_copy(update={"profile": "a100"})
    assert [own[0].median for own in spreads(measured("a", 55), other).values()] == [55, 25]


def test_figures_on_the_shelf_make_the_same_pages(tmp_path):
    def written(folder):
        return {path.name: path.read_text() for path in (tmp_path / folder).rglob("*.html")}

    hosts, cache = mixed_rack().hosts, MeasurementCache()
    bare = [cache.put(each) for each in hosts]
    pages.write(fleet(*hosts), tmp_path / "whole")
    pages.write(fleet(*bare), tmp_path / "shelved", cache)
    assert not any(c.measurements or c.series for each in bare for c in each.checks)
    assert written("whole") == written("shelved")
