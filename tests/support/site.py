"""A user's working folder, with one inventory, in which the real `accept` command runs."""

import os
import subprocess
import sysconfig
import time
from pathlib import Path

import yaml

from acceptance.store.run import RunFolder
from acceptance.verdict import fleet

ACCEPT = str(Path(sysconfig.get_path("scripts"), "accept"))
PATIENCE = 900


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.prefix = []
        self.reports = folder / "reports" / "rack"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("ACCEPT", "ANSIBLE"))}
        self.env["ANSIBLE_HOME"] = str(folder / ".ansible")
        self.env["XDG_CONFIG_HOME"] = str(folder / ".config")

    def write(self, name, content):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content))
        return path

    def tool(self, name, script):
        """A shell script in place of a tool, for hosts with `accept_tool_path: site.tools`."""
        self.write(f"tools/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    @property
    def tools(self):
        return str(self.folder / "tools")

    def inventory(self, hosts, **common):
        self.write("inventory/rack.yml", {"all": {"vars": common, "hosts": hosts}})

    def local(self, hosts, **common):
        usual = {"accept_profile": "cpu-only", "accept_plan": "quick"}
        usual |= {"ansible_connection": "local", "accept_workdir": str(self.folder)}
        self.inventory(hosts, **usual | common)

    def simulated(self, faults_by_host, hardware="hgx-h100", **common):
        hosts = {
            name: {"accept_simulate": {"hardware": hardware, "faults": faults}}
            for name, faults in faults_by_host.items()
        }
        self.local(hosts, **{"accept_profile": "h100-sxm-8", "accept_plan": "demo"} | common)

    def accept(self, *args, input="", errors="strict"):
        if args[:1] == ("smoke",):  # Other tests keep this machine's CPUs busy.
            args = ("smoke", "--set=preflight.max_busy_percent=100", *args[1:])
        return subprocess.run(
            [*self.prefix, ACCEPT, *args],
            cwd=self.folder,
            env=self.env,
            input=input,
            capture_output=True,
            errors=errors,
            timeout=PATIENCE,
            start_new_session=True,  # Without a terminal, a password prompt reads stdin.
        )

    def run(self, *args, set=(), input=""):
        return Finished(self, self.accept(*_run_args(args, set), input=input))

    def resume(self, *args):
        return Finished(self, self.accept("resume", "rack", *args))

    def log(self):
        return (self.folder / "controller.log").read_text()

    def job(self, host, wave):
        runs = RunFolder.all(self.reports)
        return runs[-1].host(host).job(wave) if runs else None

    def start(self, *args, set=()):
        """A controller in the background. Its output goes to controller.log."""
        with (self.folder / "controller.log").open("w") as log:
            return subprocess.Popen(
                [*self.prefix, ACCEPT, *_run_args(args, set)],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )


def _run_args(args, settings):
    return ["run", "rack", *args, *(f"--set={setting}" for setting in settings)]


class Finished:
    def __init__(self, site, process):
        self.exit, self.stdout, self.stderr = process.returncode, process.stdout, process.stderr
        assert self.exit in (0, 1, 3), self.stderr
        assert "Report:" in self.stderr, self.stderr
        self.run = RunFolder.find(site.reports)
        self.report = fleet.report(self.run)
        self.verdicts = {host.name: host.verdict for host in self.report.hosts}

    def checks(self, host):
        return next(h.checks for h in self.report.hosts if h.name == host)

    def check(self, host, name):
        return {check.check: check for check in self.checks(host)}[name]

    def findings(self, host):
        return [finding for check in self.checks(host) for finding in check.findings]

    def codes(self, host):
        return {finding.code for finding in self.findings(host)}

    def finding(self, host, code):
        return {finding.code: finding for finding in self.findings(host)}[code]

    def steps(self, host, stage):
        jobs = self.run.host(host).jobs()
        return [s for job in jobs for s in job.steps if s.stage == stage and not s.sampler]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return result
