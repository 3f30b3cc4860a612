"""Kubernetes' nodes and pods, through kubectl on the controller.

kubectl already knows the site's kubeconfig, login plugins and proxies, and follows the cluster's
version. The official client would add a large dependency, and be no less code.
"""

import json
import re
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from acceptance.scheduling.scheduler import SchedulerError, call

RBAC = Path(__file__).with_name("kubernetes-rbac.yml")
PAGE = 500
ATTEMPTS = 8
ACCELERATOR = re.compile(r"nvidia\.com/|[^/]+/v?(gpu|npu|cuda|ascend)", re.IGNORECASE)
"""Resources such as nvidia.com/mig-1g.10gb, huawei.com/Ascend910 and volcano.sh/vgpu-number."""

Json = dict[str, Any]


@dataclass(frozen=True)
class Node:
    name: str
    uid: str
    version: str
    cordoned: bool
    taints: list[dict[str, str]]
    conditions: dict[str, dict[str, str]]
    """By their type."""

    @classmethod
    def of(cls, item: Json) -> "Node":
        about, spec = item["metadata"], item.get("spec", {})
        return cls(
            about["name"],
            about["uid"],
            about["resourceVersion"],
            spec.get("unschedulable", False),
            spec.get("taints", []),
            {own["type"]: own for own in item.get("status", {}).get("conditions", [])},
        )

    def is_true(self, condition: str) -> bool:
        return self.conditions.get(condition, {}).get("status") == "True"


def held_by(pod: Json) -> str:
    """The kind of accelerator that the pod holds, if any. Any DRA claim may be one."""
    spec = pod["spec"]
    for container in [*spec.get("initContainers", []), *spec["containers"]]:
        # Kubernetes refuses a request for a device without the same limit.
        for resource, amount in container.get("resources", {}).get("limits", {}).items():
            if ACCELERATOR.match(resource) and amount != "0":
                return str(resource)
    return "a resource claim" if spec.get("resourceClaims") else ""


@dataclass(frozen=True)
class Kubectl:
    context: str = ""

    def nodes(self, only: str = "") -> dict[str, Node]:
        items = self._list("nodes", f"metadata.name={only}" if only else "")
        return {node.name: node for node in map(Node.of, items)}

    def users(self) -> dict[str, str]:
        """By node, an unfinished pod that holds its accelerators or has been promised them."""
        found = {}
        for pod in self._list("pods", "status.phase!=Succeeded,status.phase!=Failed"):
            node = pod["spec"].get("nodeName") or pod.get("status", {}).get("nominatedNodeName")
            if node and (held := held_by(pod)):
                about = pod["metadata"]
                found[node] = f"pod {about['namespace']}/{about['name']} holds {held}"
        return found

    def change_taints(self, node: Node, wanted: Callable[[Node], list[dict[str, str]]]) -> None:
        """Taints are written as one list. With its version, nobody else's change is overwritten."""
        for attempts_left in reversed(range(ATTEMPTS)):
            if (taints := wanted(node)) == node.taints:
                return
            patch = {"metadata": {"resourceVersion": node.version}, "spec": {"taints": taints}}
            try:
                self._call("patch", f"node/{node.name}", "--type=merge", "-p", json.dumps(patch))
                return
            except SchedulerError as error:
                if not attempts_left or not re.search(r"\((Conflict|NotFound)\)", str(error)):
                    raise
            if not (again := self.nodes(node.name)):
                return
            node = again[node.name]

    def report(self, node: Node, condition: str, is_true: bool, reason: str, message: str) -> None:
        """An event, and then the condition: whoever finds that set need not repeat either."""
        now, status = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), str(is_true)
        event = {
            "metadata": {"generateName": f"{node.name}."},
            "involvedObject": {"kind": "Node", "name": node.name, "uid": node.uid},
            "source": {"component": "accept"},
            "type": "Warning" if is_true else "Normal",
            "reason": reason,
            "message": message,
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        self._call("create", "--raw=/api/v1/namespaces/default/events", "-f-", stdin=event)
        own = {"type": condition, "status": status, "reason": reason, "message": message}
        own["lastHeartbeatTime"] = now
        if node.conditions.get(condition, {}).get("status") != status:
            own["lastTransitionTime"] = now
        patch = json.dumps({"status": {"conditions": [own]}})
        self._call("patch", f"node/{node.name}", "--subresource=status", "-p", patch)

    def _list(self, kind: str, selector: str) -> Iterator[Json]:
        """Page by page: `kubectl get` would hold all the pods of a large cluster in memory."""
        query = {"limit": PAGE, "fieldSelector": selector}
        while True:
            text = self._call("get", f"--raw=/api/v1/{kind}?{urlencode(query)}")
            try:
                page = json.loads(text)
                items, query["continue"] = page["items"], page["metadata"].get("continue")
            except (ValueError, KeyError, TypeError):
                raise SchedulerError(
                    f"kubectl gave no list of {kind}. Check the server in its kubeconfig."
                ) from None
            yield from items
            if not query["continue"]:
                return

    def _call(self, *words: str, stdin: Mapping[str, object] | None = None) -> str:
        argv = ["kubectl", *words, *([f"--context={self.context}"] if self.context else [])]
        try:
            return call("accept_kubernetes", *argv, stdin=json.dumps(stdin) if stdin else "")
        except SchedulerError as error:
            if "(Forbidden)" in str(error):
                raise SchedulerError(f"{error}. Grant the roles in {RBAC}") from None
            raise
