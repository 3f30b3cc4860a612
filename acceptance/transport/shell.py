"""Shells on hosts, over Fabric, for the commands that an operator waits for."""

import logging
import re
import shlex
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from typing import Self, TypeVar

import fabric
import paramiko
from paramiko.kex_curve25519 import KexCurve25519

from acceptance.config.login import Login, Node
from acceptance.transport import hostkeys, node_shells
from acceptance.transport.node_shells import Done, NodeShells, Reach, Transport
from acceptance.transport.openssh import Refusal, Route
from acceptance.transport.protocol import HostError

T = TypeVar("T")

KEEPALIVE_SECONDS = 10
SILENCE_SECONDS = 120
LOGINS_THROUGH_JUMPS = 8
"""At once. By default sshd drops connections while ten have not logged in yet."""
_BROKEN = (paramiko.SSHException, OSError, EOFError)

# Otherwise Paramiko prints a traceback for what it also raises.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class SudoRefused(Refusal):
    pass


class Shell:
    def __init__(self, transport: Transport, login: Login) -> None:
        self._transport, self._sudo, self._answer = transport, list[str](), b""
        if login.become_user:
            self.become(login)

    def run(self, command: str, stdin: bytes = b"") -> Done:
        """In `sh`, whatever the user's own shell is, and through sudo if the inventory says so."""
        line = shlex.join([*self._sudo, "/bin/sh", "-c", command])
        return self._transport(line, self._answer + stdin)

    def execute(self, command: str, stdin: bytes) -> tuple[str, str]:
        """For a `RunnerClient`."""
        done = self.run(command, stdin)
        return done.out, done.err

    @property
    def is_root(self) -> bool:
        return self.run('test "$(id -u)" = 0').exit == 0

    def become(self, login: Login) -> None:
        """A password that sudo does not ask for would reach the command, so try without first."""
        sudo = ["sudo", "-k", "-H", "-u", login.become_user]
        self._sudo = [*sudo, "-n"]
        done = self.run("true")
        if done.exit and login.become_password:
            self._sudo, self._answer = (
                [*sudo, "-S", "-p", ""],
                f"{login.become_password}\n".encode(),
            )
            done = self.run("true")
        if done.exit:
            self._sudo, self._answer = [], b""
            raise SudoRefused(
                f"sudo refused ({' '.join(done.err.split())})",
                "Let this user use sudo, and give the right password with --ask-become-pass.",
            )


class ConnectionPool:
    """Reaches many hosts. Those behind one jump host or node share one connection to it."""

    def __init__(self, at_once: int = 1, on_enrolled: hostkeys.OnEnrolled | None = None) -> None:
        self._at_once, self._on_enrolled = at_once, on_enrolled
        self._jumps: dict[object, Future[fabric.Connection]] = {}
        self._nodes: dict[Node, NodeShells] = {}
        self._opened = ExitStack()
        self._dialling = threading.RLock()
        self._turns = threading.Semaphore(LOGINS_THROUGH_JUMPS)
        self._interrupted = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def each(
        self, logins: Sequence[Login], work: Callable[[Shell, Login], T]
    ) -> dict[str, T | HostError]:
        """By host, in their order. One host's trouble is its result, and stops no other."""

        def visit(login: Login) -> T | HostError:
            try:
                with self.connect(login) as shell:
                    return work(shell, login)
            except HostError as error:
                return error

        with ThreadPoolExecutor(self._at_once) as pool:
            try:
                results = pool.map(visit, logins)
                return dict(zip((login.name for login in logins), results, strict=True))
            except KeyboardInterrupt:
                self._interrupted.set()
                raise

    @contextmanager
    def connect(self, login: Login) -> Iterator[Shell]:
        """Whatever goes wrong with the connection, then or later, is a HostError."""
        way = self._node(login.node).reach(login.name) if login.node else self.reach(login)
        with way as transport:
            yield Shell(partial(self._unless_interrupted, transport), login)

    @contextmanager
    def reach(self, login: Login) -> Iterator[Transport]:
        """From this machine, whether or not the host has an execution node."""
        if login.local:
            yield _here
            return
        route = Route.to(login.address, login.ssh_options)
        connection = self._open(route, login.password, login.timeout)
        try:
            yield partial(_over, connection)
        finally:
            connection.client.close()

    def _node(self, node: Node) -> NodeShells:
        with self._dialling:
            if node not in self._nodes:
                self._nodes[node] = NodeShells(node, self._on_enrolled)
                self._opened.callback(self._nodes[node].close)
            return self._nodes[node]

    def _unless_interrupted(self, transport: Transport, command: str, stdin: bytes) -> Done:
        """Ctrl-C reaches only the main thread, which then waits for the others."""
        if self._interrupted.is_set():
            raise HostError("interrupted")
        return transport(command, stdin)

    def _open(self, route: Route, password: str | None, timeout: int) -> fabric.Connection:
        jump = route.jump
        gateway = self._jump(jump, timeout) if jump else None
        with self._turns if jump or route.proxy_command else nullcontext():
            return _log_in(route, gateway, password, timeout, self._on_enrolled)

    def _jump(self, route: Route, timeout: int) -> fabric.Connection:
        """A failure is remembered too: a hundred failed logins would get us banned."""
        with self._dialling:
            if route.way not in self._jumps:
                self._jumps[route.way] = outcome = Future[fabric.Connection]()
                try:
                    outcome.set_result(connection := self._open(route, None, timeout))
                    self._opened.callback(connection.client.close)
                except Exception as error:
                    outcome.set_exception(error)
            return self._jumps[route.way].result()


@contextmanager
def connect(login: Login) -> Iterator[Shell]:
    with ConnectionPool() as pool, pool.connect(login) as shell:
        yield shell


def serve(controller: str) -> None:
    """Be the execution node of another machine's pool."""

    @contextmanager
    def own_pool(on_enrolled: hostkeys.OnEnrolled | None) -> Iterator[Reach]:
        with ConnectionPool(on_enrolled=on_enrolled) as pool:
            yield pool.reach

    node_shells.serve(controller, own_pool)


def _here(command: str, stdin: bytes) -> Done:
    done = subprocess.run(command, shell=True, input=stdin, capture_output=True)
    return Done(done.returncode, _text(done.stdout), _text(done.stderr))


def _over(connection: fabric.Connection, command: str, stdin: bytes) -> Done:
    """Not `Connection.run`, which sends its input a byte at a time."""
    try:
        with connection.transport.open_session(timeout=SILENCE_SECONDS) as channel:
            channel.settimeout(SILENCE_SECONDS)
            channel.exec_command(command)
            channel.sendall(stdin)
            channel.shutdown_write()
            out, err = channel.makefile("rb").read(), channel.makefile_stderr("rb").read()
            return Done(channel.recv_exit_status(), _text(out), _text(err))
    except _BROKEN as error:
        raise HostError(f"the connection was lost: {str(error) or 'no answer'}") from None


def _log_in(
    route: Route,
    gateway: fabric.Connection | None,
    password: str | None,
    timeout: int,
    on_enrolled: hostkeys.OnEnrolled | None,
) -> fabric.Connection:
    keys = hostkeys.Policy(route, on_enrolled)
    connection = fabric.Connection(
        route["hostname"],
        user=route["user"],
        port=int(route["port"]),
        # The route has the ssh config in it already.
        config=fabric.Config(lazy=True, ssh_config=paramiko.SSHConfig()),
        gateway=route.proxy_command or None,
        connect_timeout=timeout,
        connect_kwargs={
            "key_filename": route.identities,
            "look_for_keys": False,
            "password": password,
            "transport_factory": _Transport,
            "disabled_algorithms": {"keys": keys.other_types},
        },
    )
    connection.client.set_missing_host_key_policy(keys)
    with ExitStack() as unless_open:
        unless_open.callback(connection.client.close)
        try:
            if gateway:  # Fabric's own way through would wait an hour for a dead host.
                connection.connect_kwargs["sock"] = gateway.transport.open_channel(
                    "direct-tcpip", (connection.host, connection.port), ("", 0), timeout=timeout
                )
            connection.open()
        except (*_BROKEN, ValueError) as error:
            raise _refusal(route, error) from None
        unless_open.pop_all()
    connection.transport.set_keepalive(KEEPALIVE_SECONDS)
    return connection


def _refusal(route: Route, error: Exception) -> Refusal:
    start = f"cannot log in as {route['user']}@{route['hostname']}:{route['port']}"
    # Paramiko tries a key file as each type of key, and reports only the last failure.
    if isinstance(error, paramiko.AuthenticationException | ValueError) or re.search(
        "No authentication methods|key", str(error)
    ):
        return Refusal(
            f"{start}: no key or password was accepted ({error})",
            "See to the user's name and key, with ssh-add if the key has a passphrase. "
            "Or give a password with --ask-pass.",
        )
    return Refusal(
        f"{start}: {str(error) or 'no answer'}",
        "See that the host is up, that sshd runs, and that its address and port are right.",
    )


class _Transport(paramiko.Transport):  # type: ignore[misc]
    """Paramiko knows X25519 by its old name only, and a hardened sshd may offer just the new."""

    _preferred_kex = ("curve25519-sha256", *paramiko.Transport._preferred_kex)
    _kex_info = {"curve25519-sha256": KexCurve25519, **paramiko.Transport._kex_info}


def _text(data: bytes) -> str:
    return data.decode(errors="replace")
