import re
from pathlib import Path

import pytest

from acceptance.config import profile as profiles

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/reference/profiles.md").read_text()


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("profiles/*.yml")))
def test_the_reference_lists_each_profile_with_its_limits(name):
    rows = [line.strip("| ").split(" | ") for line in PAGE.splitlines() if f"`{name}`" in line]
    assert [row[0] for row in rows].count(f"`{name}`") == 1
    listed = {
        row[0].strip("`"): (float(row[1].split()[1].replace(",", "")), row[3])
        for row in rows
        if row[2:] and f"`{name}`" in row[2]
    }
    limits = profiles.load(name).limits.items()
    assert listed == {metric: (own.min or own.max, own.source) for metric, own in limits}


def test_the_docs_example_extends_a_shipped_profile(tmp_path):
    page = (ROOT / "docs/profiles.md").read_text()
    (path := tmp_path / "order.yml").write_text(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    profile = profiles.load(str(path))
    assert profile.accelerator.count == 8
    assert profile.limits["h2d_bandwidth"].min == 48
    assert "Azure" not in profile.limits["all_reduce_busbw"].source
    assert profile.limits["peer_read_bandwidth"] is None
