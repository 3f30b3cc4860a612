"""What one watch costs a host and the controller, beside clush running the same commands.

Needs root, and `make .lab/rivals/ready`.
"""

import argparse
import os
import shlex
import time
from pathlib import Path

import sshd_hosts
from sshd_hosts import BIN, Cost, Hosts, timed

CLUSH = Path(__file__).parents[1] / ".lab/rivals/bin/clush"
FORKS = 50


def machine_cpu() -> float:
    """All that this machine has spent, the hosts included."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def measured(hosts: Hosts, *argv: object) -> tuple[Cost, float]:
    hosts.hang_up()
    time.sleep(1)
    before = machine_cpu()
    cost, _ = timed(argv, hosts.folder)
    return cost, machine_cpu() - before - cost.cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hosts", type=int, nargs="+", default=[1, 256])
    options = parser.parse_args()
    with sshd_hosts.started("validate", "model.yml", "--plan=watch") as hosts:
        script = "; ".join(map(shlex.join, hosts.calls))
        print(f"{len(hosts.calls)} commands a host")
        print("hosts  program  wall s  controller CPU s  other CPU s a host")
        for count in options.hosts:
            nodes, ssh = ",".join(sshd_hosts.addresses(count)), f"-F {hosts.ssh_config}"
            watch = (BIN / "accept", "validate", hosts.inventory(count), "--plan=watch")
            measured(hosts, *watch)  # The first also writes a note for each host.
            costs = {
                "clush": measured(hosts, CLUSH, "-S", "-f", FORKS, "-o", ssh, "-w", nodes, script),
                "watch": measured(hosts, *watch),
            }
            for name, (cost, rest) in costs.items():
                print(
                    f"{count:5}  {name:7}  {cost.wall:6.1f}  {cost.cpu:16.1f}  {rest / count:18.2f}"
                )
            print(f"{count:5}  ratio    {costs['watch'][0].wall / costs['clush'][0].wall:6.1f}")


if __name__ == "__main__":
    main()
