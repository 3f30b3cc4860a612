"""The textfile, and the shipped rules and dashboard, which promtool evaluates on that file."""

import json
import re
import shutil
import subprocess
import tarfile
import time
from dataclasses import replace

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from acceptance import catalogue
from acceptance.model import CheckResult, Defect, HostReport, Measurement, Part, Status, Verdict
from acceptance.scheduling import gauges, metrics
from acceptance.scheduling.concerns import HostState
from acceptance.store.validation import HostNote
from acceptance.store.watch import Watched
from tests.support.manual import ROOT

RULES = ROOT / "examples/prometheus/alerts.yml"
DASHBOARD = ROOT / "examples/prometheus/dashboard.json"
PAGE = ROOT / "docs/scheduling.md"
MOST_A_HOST = 255
FIGURES = [figure for gauge in gauges.GAUGES for figure in gauge.figures.split()]
HOUR = 3600
needs_promtool = pytest.mark.needs("promtool")


def host(name="a", readings=(), failures=(), read=1, **changes):
    """`readings` are (figure, subject, value)."""
    measurements = [
        Measurement(name=figure, subject=subject, value=value, unit=catalogue.metric(figure).unit)
        for figure, subject, value in readings
    ]
    check = CheckResult(stage="burn", check="burn.x", status=Status.PASS, measurements=measurements)
    defects = [
        Defect(
            id=finding.defect_id(name),
            stages=["burn"],
            check="burn.x",
            finding=finding,
            part=Part(kind="accelerator", slot=finding.subject, serial="1650123"),
            evidence=[],
            first_run="",
            last_run="",
        )
        for finding in failures
    ]
    verdict = Verdict.REJECTED if failures else Verdict.ACCEPTED
    report = HostReport(name=name, verdict=verdict, profile="p", checks=[check], defects=defects)
    state = HostState(
        name, verdict, list(failures), 1, False, HostNote(), report, Watched(read=read)
    )
    return replace(state, **changes)


def narrow(subject="GPU 3"):
    return catalogue.finding(Status.FAIL, "pcie.narrow", subject, width=8, expected=16)


def full_host(name="a", devices=40):
    readings = [(figure, f"GPU {n}", n + 1) for figure in FIGURES for n in range(devices)]
    return host(name, readings, [narrow(f"GPU {n}") for n in range(devices)])


def samples(path):
    return [s for f in text_string_to_metric_families(path.read_text()) for s in f.samples]


def values(path, name, label="device"):
    return {s.labels.get(label): s.value for s in samples(path) if s.name == f"accept_{name}"}


def promtool(*args, stdin=b""):
    done = subprocess.run(["promtool", *map(str, args)], input=stdin, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(*hosts, watch=False, worked=True, at=0, inventory="rack"):
        path = tmp_path / "accept.prom"
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: at)
            metrics.write(path, inventory, hosts, simulated=False, worked=worked, watch=watch)
        return path

    return write


@pytest.fixture
def everything(write):
    write(watch=True)
    return write(full_host())


def test_a_stored_fleet_gives_its_defects_and_measurements(site):
    shutil.copytree(stored := ROOT / "tests/formats/2", site.folder, dirs_exist_ok=True)
    with tarfile.open(stored / "stored.tar.xz") as archive:
        archive.extractall(site.folder, filter="data")

    site.accept("validate", "rack", "--plan=absent", "--textfile=accept.prom")

    path = site.folder / "accept.prom"
    assert values(path, "host_defects", "host") == {"gpu01": 0, "gpu02": 2}
    assert values(path, "defect", "figure") == {"h2d_bandwidth": 1, "d2h_bandwidth": 1}
    assert values(path, "defect", "serial") == {"1144473892419": 1}
    speeds = [s for s in samples(path) if s.name.endswith("host_to_device_bytes_per_second")]
    slowest = min(speeds, key=lambda s: s.value).labels
    assert (len(speeds), slowest["host"], slowest["device"]) == (
        16,
        "gpu02",
        "GPU 3 (0000:5d:00.0)",
    )


def test_a_defect_has_its_code_and_part_once_though_two_stages_show_it(write):
    path = write(host(failures=[narrow(), narrow()]))
    assert [s.labels for s in samples(path) if s.name == "accept_defect"] == [
        {"inventory": "rack", "host": "a", "id": narrow().defect_id("a"), "code": "pcie.narrow"}
        | {"figure": "", "part": "GPU 3", "serial": "1650123", "lasting": "false"}
    ]
    assert values(path, "host_defects", "host") == {"a": 1}


def test_a_device_has_its_worst_reading_in_base_units_whoever_its_partner_was(write):
    readings = [
        ("rdma_write_bandwidth", "mlx5_0 port 1 with b, from a", 392),
        ("rdma_write_bandwidth", "mlx5_0 port 1 with c, from c", 80),
        ("gpu_temperature", "GPU 0", 66),
        ("gpu_temperature", "GPU 0", 32),
        ("npu_fp16_rate", "NPU 0", 300),
        ("burn_fp16_tensor_rate", "GPU 0", 600_000),
        ("cluster_all_reduce_busbw", "with b", 360),
    ]
    path = write(host(readings=readings))
    assert values(path, "port_rdma_bytes_per_second") == {"mlx5_0 port 1": 10e9}
    assert values(path, "accelerator_temperature_celsius") == {"GPU 0": 66}
    assert values(path, "accelerator_fp16_flops") == {"NPU 0": 300e12, "GPU 0": 600e12}
    assert values(path, "host_cluster_all_reduce_bytes_per_second") == {None: 360e9}
    assert values(path, "accelerator_power_watts") == {}


@pytest.mark.parametrize("figure", FIGURES)
def test_each_figure_has_a_unit_that_its_gauge_can_take(write, figure):
    expected = {
        "bytes_per_second": {"GB/s": 1e9, "Gb/s": 125e6},
        "flops": {"Gflop/s": 1e9, "TFLOPS": 1e12},
        "ratio": {"%": 0.01},
        "celsius": {"°C": 1},
        "watts": {"W": 1},
        "errors": {"errors": 1, "packets": 1},
        "rows": {"rows": 1},
    }
    [(gauge, _, value)] = gauges.readings(host(readings=[(figure, "x", 1)]).report)
    [factors] = [own for ending, own in expected.items() if gauge.name.endswith(ending)]
    assert value == factors[catalogue.metric(figure).unit]


def test_the_series_of_a_host_are_bounded_and_the_worst_are_kept(everything):
    own = [s for s in samples(everything) if "host" in s.labels]
    assert len(own) == MOST_A_HOST
    assert len(samples(everything)) == MOST_A_HOST + 5
    assert f"at most {MOST_A_HOST} series a host" in PAGE.read_text()
    assert values(everything, "host_defects", "host") == {"a": 40}
    assert {*values(everything, "defect", "part")} == {f"GPU {n}" for n in range(16)}
    assert min(values(everything, "accelerator_temperature_celsius").values()) == 25
    assert max(values(everything, "accelerator_memory_bytes_per_second").values()) == 16e9


def test_a_watch_does_not_hide_a_validation_that_failed_or_stopped(write):
    write(worked=False, at=100)
    write(watch=True, at=200)
    path = write(watch=True, at=300)
    assert {s.name.removeprefix("accept_"): s.value for s in samples(path)} == {
        "simulated": 0,
        "validation_timestamp_seconds": 100,
        "validation_success": 0,
        "watch_timestamp_seconds": 300,
        "watch_success": 1,
    }
    assert values(write(at=400), "watch_timestamp_seconds") == {None: 300}
    assert values(write(inventory="other"), "watch_timestamp_seconds") == {}


@pytest.mark.parametrize("damage", [b"\xff\x00", b"accept_watch_success{", b"accept_watch_x 1\n"])
def test_a_damaged_file_is_replaced(write, damage):
    write().write_bytes(damage)
    assert len(samples(write())) == 3


@needs_promtool
def test_promtool_takes_the_file_whatever_hosts_call_their_parts(write):
    odd = [f'a"b\\c\n\x1b\udc80 机房{"x" * 500}{n}' for n in range(2)]
    readings = [("gpu_power", subject, 1) for subject in odd] + [("gpu_power", "", float("nan"))]
    write(watch=True)
    path = write(full_host(), host("b", readings, [narrow('a"b\\c\n')]), host("c", report=None))
    promtool("check", "metrics", stdin=path.read_bytes())
    series = [(s.name, *sorted(s.labels.items())) for s in samples(path)]
    assert len(set(series)) == len(series)  # Otherwise node_exporter drops some.


def test_rules_dashboard_and_manual_name_only_what_is_written(everything):
    def named(text):
        return set(re.findall(r"\baccept_[a-z0-9_]+", text)) - settings

    settings = {"accept_overdue", "accept_drain_limit"}
    written = {s.name for s in samples(everything)}
    assert named(RULES.read_text()) <= written
    assert named(DASHBOARD.read_text()) <= written
    assert named(PAGE.read_text().partition("## Prometheus")[2]) == written
    assert {*re.findall(r"Accept[A-Z]\w+", PAGE.read_text())} == {r["alert"] for r in rules()}


def rules():
    return [rule for own in yaml.safe_load(RULES.read_text())["groups"] for rule in own["rules"]]


def evaluate(path, minutes, expected):
    """The file stays as it is from time 0. `expected` has the label sets of each expression."""
    series = [
        {
            "series": s.name + selector({k: v for k, v in s.labels.items() if v}),
            "values": f"{s.value:.0f}+0x{minutes}",
        }
        for s in samples(path)
    ]
    cases = [
        {
            "expr": expr,
            "eval_time": f"{minutes}m",
            "exp_samples": [{"labels": selector(labels), "value": 1} for labels in found],
        }
        for expr, found in expected.items()
    ]
    test = {"interval": "1m", "input_series": series, "promql_expr_test": cases}
    (file := path.with_name("test.yml")).write_text(
        yaml.safe_dump({"rule_files": [str(RULES)], "tests": [test]})
    )
    promtool("test", "rules", file)


def selector(labels):
    return "{" + ",".join(f"{key}={json.dumps(value)}" for key, value in labels.items()) + "}"


def fire(path, minutes, *alerts):
    """These and no others. Each is a name, or a name and a host."""
    labels = [dict(zip(("alertname", "host"), alert.split(), strict=False)) for alert in alerts]
    evaluate(path, minutes, {'count by (alertname, host) (ALERTS{alertstate="firing"})': labels})


@needs_promtool
def test_the_rules_are_valid_and_silent_on_a_healthy_fleet(write):
    promtool("check", "rules", RULES)
    write(watch=True)
    fire(write(host()), 50)


@needs_promtool
def test_each_trouble_of_a_host_fires_its_own_alert(write):
    write(watch=True, at=4 * HOUR)
    now = {"read": 4 * HOUR}
    path = write(
        host("sound", **now),
        host("tested", read=2 * HOUR),
        host("spared", failures=[narrow()], **now),
        host("drained", failures=[narrow()], note=HostNote(out="x8"), read=None),
        host("late", overdue=True, **now),
        host("unclear", note=HostNote(unclear={"tool.missing": "no dcgmi"}), **now),
        host("silent", read=1),
    )
    fire(
        path,
        20,
        *("AcceptDefect spared", "AcceptDefect drained", "AcceptRejectedHostInService spared"),
        *("AcceptHostOverdue late", "AcceptHostIncomplete unclear", "AcceptHostNotWatched silent"),
    )


@needs_promtool
def test_a_controller_that_fails_or_stops_is_one_alert_and_not_one_a_host(write):
    fire(write(host(read=None), at=4 * HOUR), 20)  # No watch is scheduled.
    write(watch=True, worked=False)
    fire(write(host(), worked=False), 20, "AcceptValidationFailed", "AcceptWatchFailed")
    write(watch=True, at=-4 * HOUR)
    path = write(host(read=-4 * HOUR), at=-37 * HOUR)
    fire(path, 20, "AcceptValidationStopped", "AcceptWatchStopped")
    path.write_text("")
    fire(path, 20, "AcceptMetricsMissing")


@needs_promtool
def test_every_panel_finds_data(everything):
    panels = json.loads(DASHBOARD.read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    filled = (query.replace("$inventory", "rack").replace("$host", ".+") for query in queries)
    evaluate(everything, 1, {f"count({query}) > bool 0": [{}] for query in filled})
