"""`accept-srun --program=NAME MEMBER... -- ARG...`: becomes the srun of one trial.

It takes the members that `accept-mpirun` takes. The ranks carry the job's tag under another name:
whoever ended their session would take slurmstepd with it.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from typing import List

from .builtin_mpirun import hydra_env, open_mpi_env, rank_words
from .folder import Json
from .processes import RANK_TAG, TAG
from .tools import installed

WAIT_SECONDS = 60
"""For the nodes. Those of the round before may still be in their epilog."""


def main(args: List[str]) -> int:
    parser = argparse.ArgumentParser(prog="accept-srun")
    parser.add_argument("--program", required=True)
    parser.add_argument("--env", action="append", default=[], help="NAME=VALUE, for every rank")
    parser.add_argument("--option", action="append", default=[], help="for srun")
    parser.add_argument("members", nargs="+", type=json.loads)
    given = parser.parse_args(args[: args.index("--")])
    argv = [
        installed("srun") or "srun",
        *options(given.members),
        *resources(_described(given.members), given.members[0]["slots"]),
        *given.option,
        *ranks(given.members, given.program, given.env),
        *args[args.index("--") + 1 :],
    ]
    print("+", *map(shlex.quote, argv), file=sys.stderr, flush=True)
    os.execvp(argv[0], argv)


def options(members: List[Json]) -> List[str]:
    reservation, slots = members[0]["reservation"], members[0]["slots"]
    return [
        "--job-name=accept",
        "--nodelist=" + ",".join(member["node"] for member in members),
        "--nodes=%d" % len(members),
        "--ntasks=%d" % (len(members) * slots),
        "--ntasks-per-node=%d" % slots,
        # The whole of the nodes, with no rank bound to a part of them.
        "--exclusive",
        "--mem=0",
        "--cpu-bind=none",
        "--immediate=%d" % WAIT_SECONDS,
        "--kill-on-bad-exit=1",
        "--chdir=/",
        *(["--reservation=" + reservation] if reservation else []),
    ]


def resources(nodes: str, slots: int) -> List[str]:
    """Even on exclusive nodes, a rank gets one CPU and no device unless they are asked for.

    `nodes` is from `scontrol show node`. To ask for devices that Slurm does not know is an error.
    """
    usable = re.findall(r"\bCPUEfctv=(\d+)", nodes) or re.findall(r"\bCPUTot=(\d+)", nodes)
    asked = ["--cpus-per-task=%d" % max(1, min(map(int, usable)) // slots)] if usable else []
    known = re.findall(r"\bGres=(\S+)", nodes)
    for kind, option in (("gpu", "--gpus-per-node=%d"), ("npu", "--gres=npu:%d")):
        if known and all(re.search(r"(^|,)%s\b" % kind, gres) for gres in known):
            asked.append(option % slots)
    return asked


def _described(members: List[Json]) -> str:
    scontrol = installed("scontrol")
    if not scontrol:
        return ""
    argv = [scontrol, "show", "node", ",".join(member["node"] for member in members)]
    return subprocess.run(argv, stdout=subprocess.PIPE).stdout.decode(errors="replace")


def ranks(members: List[Json], program: str, env: List[str]) -> List[str]:
    """Which MPI the program has is not known here, so it gets the variables of both."""
    nodes = {
        m["node"]: ({**hydra_env(m), **open_mpi_env(m), **m["env"]}, m["programs"][program])
        for m in members
    }
    renamed = [re.sub("^%s=" % TAG, RANK_TAG + "=", pair) for pair in env]
    return ["env", "-u", TAG, *rank_words(nodes, renamed, "$SLURMD_NODENAME")]
