"""One sick host must not end the watch of the others. Whole watches are in tests/cli."""

import gzip

import pytest

from acceptance.scheduling.watch import _is_booting
from acceptance.store.records import Job, StepRecord
from acceptance.store.run import HostFolder


@pytest.mark.parametrize(
    ("printed", "booting"),
    [
        ("/proc/uptime\t42.10 80.00\n@end\n", True),
        ("/proc/uptime\t86400.00 80.00\n@end\n", False),
        ("/proc/uptime\t42.10 80.00\n", False),
        ("", False),
    ],
)
def test_only_a_whole_listing_excuses_a_host_as_booting(tmp_path, printed, booting):
    (tmp_path / "preflight").mkdir()
    (tmp_path / "preflight/identity.out.gz").write_bytes(gzip.compress(printed.encode()))
    step = StepRecord(stage="preflight", name="identity", argv=[], outcome="hung", start=0, end=1)
    job = Job(name="watch", wave="survey", stages=["preflight"], steps=[step])
    assert _is_booting(HostFolder(tmp_path), job) is booting
