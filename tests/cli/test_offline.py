"""`make offline`, and its archive on a machine that has no network and no pip."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.needs("root", "unshare")
def test_the_pack_installs_and_runs_with_no_network(site):
    def offline(script):
        bare = {"PATH": "/usr/bin:/bin", "HOME": str(site.folder), "PYTHON": sys._base_executable}
        argv = ["unshare", "--net", "sh", "-ec", script]
        return subprocess.run(
            argv, cwd=site.folder, env=bare, input="", capture_output=True, text=True
        )

    python = "{}.{}".format(*sys.version_info)
    pack = [sys.executable, ROOT / "packaging/offline.py", site.folder, "--python", python]
    subprocess.run(pack, check=True)
    done = offline(
        "tar -xf accept-*-offline-*.tar.gz; accept-offline/install\n"
        "PATH=$HOME/.local/share/accept/bin:$PATH\n"
        "accept init rack12 --demo; accept doctor rack12 --limit=gpu01\n"
        "accept run --inventory=rack12 --limit=gpu01 --stage=devices\n"
        "accept report rack12 --format=pdf --lang=zh"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "gpu01" in (site.folder / "reports/rack12/index.html").read_text()
    assert b"MicroHei" in (site.folder / "reports/rack12/pdf/current-zh/summary.pdf").read_bytes()
    damaged = offline("echo >>$(ls accept-offline/wheels/accept-*); accept-offline/install other")
    assert "the pack is damaged" in damaged.stderr
    assert not (site.folder / "other").exists()
