"""What a launch through srun, or mpirun and SSH, needs, for any vendor's test."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from acceptance.checks.host import Host, last_words
from acceptance.checks.multi_node import Place, Trial
from acceptance.checks.registry import check
from acceptance.checks.result import Result, Unchecked
from acceptance.parsers import ParseError, mpi
from acceptance.phrases import phrase
from acceptance.store.output import Step

OLDEST_OPEN_MPI = 4
COMPARED = "all_reduce"
"""It always runs, and trials are compared by it."""


def tests(host: Host) -> list[str]:
    return list(dict.fromkeys([COMPARED, *host.settings["tests"]]))


def is_installed(host: Host, programs: Sequence[str]) -> bool:
    """The launcher and those programs are there, whether or not they work."""
    found = mpi.setup(host.step("mpi").text).programs
    launchers = ("version",) if _uses_srun(host) else ("version", "ssh-version")
    return all(map(host.peek, launchers)) and all(map(found.get, programs))


def place(host: Host, result: Result, programs: Sequence[str]) -> Place:
    """All that the launcher needs of a host. Its check ends here if it can run no ranks."""
    launcher = _slurm(host, result) if _uses_srun(host) else _launcher(host, result)
    setup = mpi.setup(host.step("mpi").text)
    paths = {name: runnable(name, setup.programs.get(name), result) for name in programs}
    keys = mpi.keys(host.step("make-key").text) if _uses_key(host) else mpi.Keys("", "")
    return {
        **own_end(host, result),
        **(_for_srun(host, launcher) if _uses_srun(host) else _for_mpirun(launcher, setup)),
        "programs": paths,
        "ssh_port": host.settings["ssh_port"],
        **asdict(keys),
    }


def own_end(host: Host, result: Result) -> Place:
    """What a host's ranks need, whoever starts them."""
    setup = mpi.setup(host.step("mpi").text)
    if not setup.interface:
        result.error("mpi.no_interface", address=host.folder.spec.address)
    if len(host.facts.devices) != host.accelerator.count:
        result.error("mpi.devices", count=len(host.facts.devices), expected=host.accelerator.count)
    if result.findings:
        raise Unchecked
    env = dict(pair.split("=", 1) for pair in host.settings["env"])
    libraries = {"LD_LIBRARY_PATH": setup.library_path} if setup.library_path else {}
    return {
        "uid": setup.uid,
        "ip": setup.ip,
        "interface": setup.interface,
        "slots": host.accelerator.count,
        "env": setup.variables | env | libraries,
    }


def _for_mpirun(launcher: mpi.Launcher, setup: mpi.Setup) -> Place:
    return {
        "flavour": "mpich" if launcher.name == "MPICH" else f"openmpi{min(launcher.major, 5)}",
        "mpi": f"{launcher.name} {launcher.version} at {setup.mpirun}",
        "mpirun": setup.mpirun,
    }


def _for_srun(host: Host, slurm: mpi.Launcher) -> Place:
    spec = host.folder.spec
    return {"slurm": slurm.version, "node": spec.slurm_node, "reservation": spec.slurm_reservation}


def with_env(place: Place, env: Mapping[str, str]) -> Place:
    """A vendor's variables for this host's ranks. The site's own come first."""
    return {**place, "env": {**env, **place["env"]}}


def _launcher(host: Host, result: Result) -> mpi.Launcher:
    step = host.step("version")
    launcher = mpi.launcher(step.both)
    if not launcher or (launcher.name == "Open MPI" and launcher.major < OLDEST_OPEN_MPI):
        if step.exit == 0:
            result.error("mpi.unknown", said=step.both.strip().partition("\n")[0] or "nothing")
        raise Unchecked
    result.versions["MPI"] = f"{launcher.name} {launcher.version}"
    return launcher


def _slurm(host: Host, result: Result) -> mpi.Launcher:
    slurm = mpi.slurm(host.step("version").text)
    result.versions["Slurm"] = slurm.version
    return slurm


def runnable(name: str, program: mpi.Program | None, result: Result) -> str:
    if not program:
        result.error("tool.missing", tool=name)
    elif program.absent_libraries:
        result.error("mpi.no_library", program.path, libraries=", ".join(program.absent_libraries))
    elif program.mpi is False:
        result.error("mpi.not_linked", program.path, program=name)
    return program.path if program else ""


def require_logins(trial: Trial, result: Result) -> None:
    """A pair tries both ways, or a host's fault would come and go with who leads."""
    if _uses_srun(trial.hosts[0]):
        return
    if _uses_key(trial.hosts[0]):
        for host in trial.hosts if len(trial.hosts) == 2 else trial.hosts[1:]:
            host.step("allow-key")
    launched = _logs_in(trial.hosts[0], trial.places[0], trial.places[1:], result)
    if len(trial.hosts) == 2:
        _logs_in(trial.hosts[1], trial.places[1], trial.places[:1], result)
    if not launched:
        raise Unchecked


def _logs_in(host: Host, me: Place, others: Sequence[Place], result: Result) -> bool:
    logins = {login.name: login for login in mpi.logins(host.step("ssh", exits=(0, 1)).text)}
    known = len(result.findings)
    for other in others:
        if not (login := logins.get(other["name"])):
            raise ParseError(phrase("accept-ssh says nothing of {}", other["name"]))
        route = {"source": me["name"], "target": other["name"], "uid": other["uid"]}
        if login.uid is None:
            refused = login.refusal == "denied" and _uses_key(host)
            code = "ssh.key_refused" if refused else f"ssh.{login.refusal}"
            result.error(code, **route, said=login.said or "it printed nothing")
        elif login.uid != other["uid"]:
            result.error("ssh.other_user", **route, found=login.uid)
    return len(result.findings) == known


def report_failed_launch(trial: Trial, step: Step, result: Result, subject: str) -> None:
    """For a launcher that failed, and whose ranks do not say why."""
    if _uses_srun(trial.hosts[0]):
        said = mpi.srun_complaint(step.both) or last_words(step)
        result.error("mpi.srun_failed", subject, exit=step.exit or 0, said=said)
        return
    first = trial.places[0]
    if odd := next((place for place in trial.places if place["mpi"] != first["mpi"]), None):
        both = first["name"], first["mpi"], odd["name"], odd["mpi"]
        result.error("mpi.differs", said=phrase("{} has {}, and {} has {}", *both))
    said = mpi.complaint(step.both) or last_words(step)
    result.error("mpi.failed", subject, exit=step.exit or 0, said=said)


def judge_speed(
    trial: Trial, test: str, metric: str, busbw: float, result: Result, *, large: bool = True
) -> None:
    """Floors are for a pair that exchanges large messages."""
    pair = len(trial.hosts) == 2
    (result.measure if pair and large else result.record)(metric, busbw)
    if pair and test != COMPARED and not result.measurements[-1].limit:
        result.warn("limit.none", names=metric)


def _uses_key(host: Host) -> bool:
    return bool(host.settings["throwaway_key"]) and not _uses_srun(host)


def _uses_srun(host: Host) -> bool:
    return host.settings.get("launcher") == "srun"


@check("cluster.key", when=_uses_key)
def throwaway_key_is_gone(host: Host, result: Result) -> None:
    step = host.peek("remove-key")
    if step and step.exit == 0:
        result.record("keys_removed", mpi.removed_keys(step.text))
    else:
        result.error("ssh.key_left", said=last_words(step) if step else "the host was not reached")
