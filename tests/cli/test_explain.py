import re

import pytest
from typer.testing import CliRunner
from wcwidth import wcswidth

from acceptance import catalogue
from acceptance.cli import app_for
from acceptance.config import settings
from acceptance.config.stages import STAGES
from acceptance.model import UsageError
from acceptance.report import reference


@pytest.fixture
def explain(site, monkeypatch, speak):
    monkeypatch.chdir(site.folder)

    def call(*args):
        return (
            CliRunner()
            .invoke(app_for("explain"), ["explain", *args], catch_exceptions=False)
            .stdout
        )

    return call


def flat(text):
    return " ".join(text.split())


def test_the_stages_are_listed_once_each_in_their_order(explain):
    assert re.findall(r"(?m)^\w+", explain("stages")) == list(STAGES)


def test_a_mistyped_stage_is_offered_each_name_once():
    with pytest.raises(UsageError, match=r"Choose from.*nccl, network") as refused:
        settings.from_assignments(["zzz.seconds=1"])
    assert str(refused.value).count("nccl") == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("topic", reference.TOPICS)
def test_each_list_is_offered_and_fits_the_terminal(explain, monkeypatch, topic, language):
    monkeypatch.setenv("COLUMNS", "80")
    assert f"accept explain {topic}" in explain()
    lines = explain(topic, f"--lang={language}").splitlines()
    assert len(lines) > 5
    assert max(map(wcswidth, lines)) <= 80


def test_every_code_and_metric_is_listed(explain):
    known = catalogue.load()
    assert set(known.findings) <= set(explain("findings").split())
    assert set(known.metrics) <= set(explain("metrics").split())


@pytest.mark.parametrize(
    ("word", "told"),
    [
        ("xid.memory", ["Likely causes: Faulty GPU memory", "What to do:", "`accept repair`"]),
        ("Burn_Seconds", ["Default: 14400", "seconds (1 to 604800)", "120 in nightly"]),
        ("disk.engine", ["Values: libaio, io_uring, posixaio, psync"]),
        ("h2d_bandwidth", ["(GB/s)", "Higher is better", "≥ 9 in v100-sxm-8"]),
        ("nccl", ["collective (a stage)", "cluster (a stage)", "cluster.pairs"]),
        ("burn.speed", ["Every GPU holds its speed", "Only on: NVIDIA"]),
        ("quick", ["PARTIAL", "Leaves out: training", "burn.seconds=60"]),
        ("h100-sxm-8", ["accelerator.sm_count: 132", "all_reduce_busbw ≥ 460 GB/s (Azure"]),
    ],
)
def test_a_name_is_explained(explain, word, told):
    said = flat(explain(word))
    assert [words for words in told if words not in said] == []


def test_a_finding_is_explained_in_chinese(explain):
    assert "可能原因\uff1a显存故障" in explain("xid.memory", "--lang=zh")


@pytest.mark.parametrize(
    ("word", "hint"),
    [("xid.memroy", "'xid.memory'"), ("plan", "'plans'"), ("zzzz", "Try stages, plans")],
)
def test_a_typo_gets_a_suggestion(explain, word, hint):
    with pytest.raises(UsageError, match=hint):
        explain(word)


def test_the_site_s_own_come_first_and_a_broken_one_hides_nothing(explain, site):
    site.write("plans/long.yml", {"extends": "full", "settings": {"burn": {"seconds": "6h"}}})
    site.write("plans/broken.yml", {"setings": {}})
    site.write("inventory/profiles/order.yaml", {"extends": "l40s-8", "description": "Order 7"})
    site.write("checks/own.yml", [{"name": "clock", "argv": ["chronyc", "tracking"]}])

    own, shipped = map(flat, explain("plans").split("Shipped"))
    assert "long Extends full" in own
    assert "Did you mean 'settings'?" in own
    assert "quick" in shipped
    assert "21600 in long" in explain("burn.seconds")
    assert re.search(
        "Order 7 .*count: 8 .*File: inventory/profiles/order.yaml", flat(explain("order"))
    )
    assert "site.clock chronyc tracking" in flat(explain("checks"))


def test_those_beside_an_inventory_elsewhere_need_its_path(explain, site):
    site.write("hall2/hosts.yml", "")
    site.write("hall2/plans/theirs.yml", {"description": "Hall 2"})
    assert "theirs" not in explain("plans")
    assert "theirs" in explain("plans", "-i", "hall2/hosts.yml")
