"""A real kube-apiserver and etcd on loopback, with the shipped roles and no kubelet."""

import os
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests
import yaml

from acceptance.scheduling.kubectl import RBAC
from tests.support.site import wait_for

BIN = Path(__file__).parents[2] / ".lab/kubernetes/bin"
needs_kubernetes = pytest.mark.needs(
    "openssl", *(str(BIN / name) for name in ("etcd", "kube-apiserver", "kubectl"))
)
PODS = "namespaces/default/pods"


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for own in sockets:
            own.bind(("127.0.0.1", 0))
        return [own.getsockname()[1] for own in sockets]


class Cluster:
    """`env` logs in as the shipped ServiceAccount. The methods act as the administrator."""

    def __init__(self, folder):
        self.folder, self._daemons = folder, {}
        self._etcd, self._peer, self._port = free_ports(3)
        self.url, self.cert = f"https://127.0.0.1:{self._port}", folder / "cert"
        self._session = requests.Session()
        self._session.trust_env, self._session.verify = False, str(self.cert)
        self._session.headers["Authorization"] = "Bearer admin"

    def __enter__(self):
        (self.folder / "tokens").write_text("admin,admin,1,system:masters\nnobody,nobody,2\n")
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=lab"
        argv = [*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(argv, cwd=self.folder, check=True, capture_output=True)
        client, peer = (f"http://127.0.0.1:{port}" for port in (self._etcd, self._peer))
        try:
            self.daemon(
                "etcd",
                *(f"--listen-client-urls={client}", f"--advertise-client-urls={client}"),
                *(f"--listen-peer-urls={peer}", f"--initial-advertise-peer-urls={peer}"),
                f"--initial-cluster=default={peer}",
            )
            self.start()
            self.admin = self.login("admin", "admin")
            self.kubectl("apply", "--validate=false", "-f", str(RBAC))
            token = self.ask("POST", "namespaces/accept/serviceaccounts/accept/token", {})
            self.env = self.login("accept", token["status"]["token"])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for name in list(self._daemons):
            self.kill(name)

    def daemon(self, name, *args):
        with (self.folder / f"{name}.log").open("a") as log:
            own = {"cwd": self.folder, "stdout": log, "stderr": log, "env": {}}
            self._daemons[name] = subprocess.Popen([BIN / name, *args], **own)

    def kill(self, name):
        daemon = self._daemons.pop(name)
        daemon.kill()
        daemon.wait()

    def start(self):
        self.daemon(
            "kube-apiserver",
            f"--etcd-servers=http://127.0.0.1:{self._etcd}",
            *("--bind-address=127.0.0.1", f"--secure-port={self._port}"),
            *("--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none"),
            *("--tls-cert-file=cert", "--tls-private-key-file=key"),
            *("--token-auth-file=tokens", "--authorization-mode=RBAC"),
            *("--service-account-key-file=key", "--service-account-signing-key-file=key"),
            *(f"--service-account-issuer={self.url}", "--service-cluster-ip-range=192.0.2.0/24"),
            # These two wait for the controller manager.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        )
        wait_for(self._is_ready)

    def _is_ready(self):
        log = self.folder / "kube-apiserver.log"
        assert self._daemons["kube-apiserver"].poll() is None, log.read_text()[-2000:]
        try:
            return self._session.get(f"{self.url}/readyz").ok
        except requests.ConnectionError:
            return False

    def login(self, user, token):
        """The environment in which kubectl is that user of this server."""
        server = {"server": self.url, "certificate-authority": str(self.cert)}
        config = {
            "current-context": "lab",
            "clusters": [{"name": "lab", "cluster": server}],
            "users": [{"name": user, "user": {"token": token}}],
            "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": user}}],
        }
        (path := self.folder / f"{user}.yml").write_text(yaml.safe_dump(config))
        return {
            "KUBECONFIG": str(path),
            "KUBECACHEDIR": str(self.folder / "cache"),
            "PATH": f"{BIN}:{os.environ['PATH']}",
        }

    def kubectl(self, *args):
        done = subprocess.run(["kubectl", *args], env=self.admin, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ask(self, method, path, body=None):
        kind = "merge-patch+json" if method == "PATCH" else "json"
        headers = {"Content-Type": f"application/{kind}"}
        url = f"{self.url}/api/v1/{path}"
        answer = self._session.request(method, url, json=body, headers=headers)
        assert answer.ok, answer.text
        return answer.json()

    def add_node(self, name, ready="True"):
        status = {
            "conditions": [{"type": "Ready", "status": ready}],
            "capacity": {"pods": "110", "nvidia.com/gpu": "8"},
        }
        self.ask("POST", "nodes", {"metadata": {"name": name}, "status": status})

    def change(self, node, **spec):
        self.ask("PATCH", f"nodes/{node}", {"spec": spec})

    def taint(self, node, key, effect="NoSchedule", value="x"):
        taints = self.ask("GET", f"nodes/{node}")["spec"].get("taints", [])
        self.change(node, taints=[*taints, {"key": key, "value": value, "effect": effect}])

    def add_pod(self, name, node, resource="nvidia.com/gpu", amount=1, phase="Running", **spec):
        spec = {"nodeName": node, "containers": [container(resource, amount)]} | spec
        self.ask("POST", PODS, {"metadata": {"name": name}, "spec": spec})
        self.set_status(name, phase=phase)

    def set_status(self, pod, **status):
        self.ask("PATCH", f"{PODS}/{pod}/status", {"status": status})

    def taints(self):
        """The keys on each node that has any."""
        nodes = self.ask("GET", "nodes")["items"]
        return {
            node["metadata"]["name"]: [taint["key"] for taint in node["spec"]["taints"]]
            for node in nodes
            if node["spec"].get("taints")
        }

    def conditions(self, node):
        return {
            own["type"]: own for own in self.ask("GET", f"nodes/{node}")["status"]["conditions"]
        }

    def events(self):
        events = self.ask("GET", "namespaces/default/events?fieldSelector=source=accept")["items"]
        events.sort(key=lambda event: int(event["metadata"]["resourceVersion"]))
        return [(e["involvedObject"]["name"], e["reason"], e["message"]) for e in events]

    def reset(self, *nodes):
        for path in (f"{PODS}?gracePeriodSeconds=0", "nodes", "namespaces/default/events"):
            self.ask("DELETE", path)
        for name in nodes:
            self.add_node(name)


def container(resource, amount=1, name="work"):
    return {"name": name, "image": "none", "resources": {"limits": {resource: str(amount)}}}
