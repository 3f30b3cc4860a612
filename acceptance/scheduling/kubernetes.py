"""Holds Kubernetes nodes and keeps them out of service, by taints that evict nothing.

Unlike a cordon, a taint says whose it is: its value is the inventory's name.
"""

import hashlib
import re
import time
from collections.abc import Iterable, Mapping, Sequence

from acceptance.config.variables import Variables
from acceptance.scheduling.kubectl import Kubectl, Node
from acceptance.scheduling.outcomes import Outcome
from acceptance.scheduling.scheduler import NotKeptOut, Scheduler, each
from acceptance.store.validation import ValidationState

TESTING, REJECTED = "accept/testing", "accept/rejected"
GPU_POOL = "nvidia.com/gpu"
"""The taint by which many clusters keep other pods off all their GPU nodes."""
CONDITION = "AcceptRejected"
SETTLE_SECONDS = 2.0
"""kube-scheduler binds a pod a moment after choosing its node, and does not look again."""


def clusters(everyone: Mapping[str, Variables], book: ValidationState) -> list["Kubernetes"]:
    by_context: dict[str, dict[str, Variables]] = {}
    for name, own in everyone.items():
        if own.accept_kubernetes:
            by_context.setdefault(own.accept_kubernetes_context, {})[name] = own
    return [Kubernetes(hosts, book, Kubectl(context)) for context, hosts in by_context.items()]


def taint_value(inventory: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?", inventory):
        return inventory
    return hashlib.sha256(inventory.encode(errors="replace")).hexdigest()[:12]


class Kubernetes(Scheduler):
    def __init__(self, hosts: Mapping[str, Variables], book: ValidationState, api: Kubectl) -> None:
        super().__init__(hosts, book)
        self._api, self._value = api, taint_value(book.reports.name)

    def hold(self, names: Sequence[str]) -> dict[str, str]:
        nodes = self._nodes(names)
        refused = self._not_free(names, nodes)
        if not (wanted := [name for name in names if name not in refused]):
            return refused
        each(lambda name: self._add(nodes[name], TESTING), wanted)
        time.sleep(SETTLE_SECONDS)
        nodes = self._nodes(wanted)
        bare = [name for name, node in nodes.items() if not self._has(node, TESTING)]
        lost = dict.fromkeys(bare, f"its taint {TESTING} was removed at once")
        return refused | lost | self._not_free(wanted, nodes)

    def release(self, names: Sequence[str]) -> None:
        self._remove(self._nodes(names).values(), TESTING)

    def release_all(self, results: Mapping[str, Outcome]) -> None:
        """Also a node that has left the inventory since it was taken."""
        self._remove(self._api.nodes().values(), TESTING)

    def can_keep_out(self, name: str) -> bool:
        return self.hosts[name].accept_kubernetes_taint

    def keep_out(self, name: str, reason: str, result: Outcome | None) -> None:
        """Beside anybody's cordon, so that the node stays out when they lift that."""
        if not (node := self._api.nodes(self._node(name)).get(self._node(name))):
            raise NotKeptOut(self._unknown(name))
        self._add(node, REJECTED)
        if not (node.is_true(CONDITION) and node.conditions[CONDITION].get("message") == reason):
            self._api.report(node, CONDITION, True, "HardwareRejected", reason)

    def let_in(self, names: Sequence[str]) -> None:
        nodes, whose = self._nodes(names), f"accept {self._book.reports.name}: "

        def report(name: str) -> None:
            node = nodes[name]
            said = node.conditions.get(CONDITION, {}).get("message", "")
            if node.is_true(CONDITION) and said.startswith(whose):
                self._api.report(node, CONDITION, False, "HardwarePassed", f"{whose}passed")

        self._remove(nodes.values(), REJECTED)
        each(report, nodes)

    @property
    def lapsed(self) -> bool:
        notes = {name: self._book.note(name) for name in self.hosts}
        # A host also stays `taken` while it is out of service, or its `accept_after` fails.
        held = [name for name, note in notes.items() if note.taken and not note.out + note.trouble]
        return any(not self._has(node, TESTING) for node in self._nodes(held).values())

    def _not_free(self, names: Sequence[str], nodes: Mapping[str, Node]) -> dict[str, str]:
        users, refused = self._api.users(), {}
        for name in names:
            if not (node := nodes.get(name)):
                refused[name] = self._unknown(name)
            elif why := self._not_in_service(name, node) or users.get(node.name):
                refused[name] = why
        return refused

    def _not_in_service(self, name: str, node: Node) -> str:
        if node.cordoned:
            return "cordoned in Kubernetes"
        if not node.is_true("Ready"):
            return "not Ready in Kubernetes"
        usual = self.hosts[name].accept_kubernetes_usual_taints
        for taint in node.taints:
            key = taint["key"]
            if key in (TESTING, REJECTED):
                if taint != self._taint(key):
                    return f"it has somebody else's taint {key}={taint.get('value', '')}"
            elif taint["effect"] != "PreferNoSchedule" and key not in (*usual, GPU_POOL):
                return (
                    f"it has the taint {key}. If nodes in service have that, "
                    "add it to accept_kubernetes_usual_taints"
                )
        return ""

    def _add(self, node: Node, key: str) -> None:
        """A node can have a key only once, so another inventory's taint stays in place of ours."""

        def wanted(now: Node) -> list[dict[str, str]]:
            is_there = any(t["key"] == key and t["effect"] == "NoSchedule" for t in now.taints)
            return now.taints if is_there else [*now.taints, self._taint(key)]

        self._api.change_taints(node, wanted)

    def _remove(self, nodes: Iterable[Node], key: str) -> None:
        def wanted(now: Node) -> list[dict[str, str]]:
            return [taint for taint in now.taints if taint != self._taint(key)]

        tainted = {node.name: node for node in nodes if self._has(node, key)}
        each(lambda name: self._api.change_taints(tainted[name], wanted), tainted)

    def _has(self, node: Node, key: str) -> bool:
        return self._taint(key) in node.taints

    def _taint(self, key: str) -> dict[str, str]:
        return {"key": key, "value": self._value, "effect": "NoSchedule"}

    def _nodes(self, names: Sequence[str]) -> dict[str, Node]:
        """By the names of their hosts."""
        found = self._api.nodes() if names else {}
        return {name: found[self._node(name)] for name in names if self._node(name) in found}

    def _node(self, name: str) -> str:
        return self.hosts[name].kubernetes_node(name)

    def _unknown(self, name: str) -> str:
        return f"Kubernetes has no node {self._node(name)}. Set accept_kubernetes_node"
