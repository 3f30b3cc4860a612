"""`smoke` and `model` are required once they are configured, or asked for by name."""

import pytest

from acceptance.config import inventory
from acceptance.config.credentials import Credentials
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.engine import prepare
from acceptance.model import UsageError


def stages_of(site, **asked):
    site.local({"node": {}}, accept_plan="full")
    known = inventory.load(site.folder / "inventory/rack.yml", Credentials())
    _, [host] = prepare.resolve(prepare.Request("rack", known, **asked))
    return {"smoke", "model"} & set(host.stages)


def test_only_a_configured_stage_runs(site):
    assert stages_of(site) == set()
    assert stages_of(site, assignments=["model.path=/models/m"]) == {"model"}


@pytest.mark.parametrize(
    "asked",
    [{"stages": ["model"]}, {"stages": ["all", "model"]}, {"assignments": ["model.min_qps=5"]}],
)
def test_a_stage_that_is_wanted_needs_its_setting(site, asked):
    with pytest.raises(UsageError, match=r"needs model\.path"):
        stages_of(site, **asked)


def test_a_host_is_accepted_without_them_until_one_is_configured(site):
    others = [stage for stage in STAGES if stage not in (*ALWAYS, "pcie", "site", "smoke", "model")]
    site.write("plans/own.yml", {"extends": "full", "exclude": others})
    site.simulated({"node": []}, accept_profile="cpu-only", accept_plan="own")
    done = site.run()
    assert done.verdicts == {"node": "ACCEPTED"}
    assert "Not configured: model, smoke;" in " ".join(done.stdout.split())
    site.write("inventory/host_vars/node.yml", {"accept_settings": {"model": {"path": "/m"}}})
    assert "PARTIAL" in site.accept("report", "rack").stdout
