"""A counter that climbs is judged by its last day, by serial."""

import random

from acceptance.config import settings
from acceptance.model import CheckResult, Measurement, Part, Status
from acceptance.verdict import rates
from acceptance.verdict.rates import DAY, HOUR

PORT = "mlx5_0 port 1 (0000:1a:00.0)"


class Counters:
    def __init__(self, name="port_flaps"):
        self.name, self.known = name, {}

    def read(self, value, at, host="gpu01", serial="0x1070fd0300aa0001"):
        check = CheckResult(
            stage="links",
            check="links.ports",
            status=Status.PASS,
            measurements=[Measurement(name=self.name, subject=PORT, value=value, unit="")],
            parts=[Part(kind="nic", slot=PORT, serial=serial)],
        )
        [judged] = rates.judged(host, [check], settings.defaults()["run"], self.known, at)
        return [(f.code, f.params["count"]) for f in judged.findings if judged.status == "FAIL"]


def test_a_high_count_that_does_not_grow_is_no_defect():
    port = Counters()
    assert [port.read(200, hour * HOUR) for hour in range(30)] == [[]] * 30


def test_flaps_add_up_across_watches():
    port = Counters()
    found = [port.read(flaps, flaps * 2 * HOUR) for flaps in range(5)]
    assert found == [[], [], [], [], [("rate.link", 4)]]


def test_a_flap_a_day_never_adds_up():
    port = Counters()
    assert not any(port.read(hour // 24, hour * HOUR) for hour in range(24 * 30))


def test_nightly_readings_are_not_added_to_each_other():
    port = Counters()
    assert not any(port.read(3 * night, night * (DAY - 600)) for night in range(9))


def test_growth_over_a_week_is_spread_over_its_days():
    port = Counters()
    assert port.read(0, 0) == port.read(14, 7 * DAY) == []
    assert port.read(84, 14 * DAY) == [("rate.link", 10)]


def test_the_count_follows_the_part_to_another_host():
    port = Counters()
    assert port.read(0, 0) == port.read(3, HOUR) == []
    assert port.read(4, 2 * HOUR, host="gpu02") == [("rate.link", 4)]


def test_a_new_part_in_the_same_place_starts_afresh():
    port = Counters()
    assert port.read(0, 0) == port.read(3, HOUR) == []
    assert port.read(90, 2 * HOUR, serial="0x1070fd0300bb0002") == []


def test_a_counter_that_began_again_counts_from_zero():
    port = Counters()
    assert port.read(100, 0) == []
    assert port.read(5, HOUR) == [("rate.link", 5)]


def test_a_repaired_link_is_not_accused_of_its_old_flaps():
    port = Counters()
    assert port.read(0, 0) == []
    assert port.read(50, HOUR)
    assert port.read(51, 2 * HOUR) == []


def test_each_watch_that_finds_a_gpu_slowed_counts():
    gpu = Counters("gpu_slowed")
    found = [gpu.read(slowed, n * 300) for n, slowed in enumerate([1, 1, 0, 1, 1])]
    assert found == [[], [], [], [], [("rate.slowed", 4)]]


def test_what_is_remembered_does_not_grow_with_time():
    port, dice, value = Counters("port_damaged"), random.Random(1), 0
    for watch in range(12 * 24 * 7):
        assert port.read(value := value + dice.randrange(9), watch * 300) == []
        [part] = port.known.values()
        assert all(len(counter.growth) <= 24 for counter in part.counters.values())
