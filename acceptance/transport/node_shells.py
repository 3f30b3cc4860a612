"""Shells on hosts that an execution node logs in to, with its own keys and `known_hosts`.

All of a node's hosts share one ssh connection to it. Each request has an id, as has its answer.
"""

import base64
import itertools
import json
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from acceptance.config import login
from acceptance.config.login import Login, Node
from acceptance.transport import node_link
from acceptance.transport.hostkeys import NewKey, OnEnrolled, UnknownKey
from acceptance.transport.node_link import Link, Message, Writer
from acceptance.transport.openssh import Refusal
from acceptance.transport.protocol import HostError

NODE_NEEDS = (
    "The node must let this user in with `ssh -o BatchMode=yes`, be in known_hosts, and have the "
    "same version of accept on PATH or in ~/.local/bin."
)


class Done(NamedTuple):
    exit: int
    out: str
    err: str


Transport = Callable[[str, bytes], Done]
Reach = Callable[[Login], AbstractContextManager[Transport]]


class NodeShells:
    """The controller's side. A node that is lost stays lost, so that it is not tried per host."""

    def __init__(self, node: Node, on_enrolled: OnEnrolled | None) -> None:
        order = node_link.packed(node.inventory, node.credentials) | {"enrol": bool(on_enrolled)}
        self._link, self._on_enrolled = Link(node.destination, "--shells"), on_enrolled
        self._ids, self._turn, self._lost = itertools.count(), threading.Lock(), ""
        self._waiting: dict[int, Future[Message]] = {}
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._link.writer.send(order)

    def close(self) -> None:
        self._link.writer.close()
        self._reader.join()

    @contextmanager
    def reach(self, host: str) -> Iterator[Transport]:
        session = self._ask({"open": host})["id"]
        try:
            yield partial(self._run, session)
        finally:
            self._link.writer.send({"close": session})

    def _run(self, session: int, command: str, stdin: bytes) -> Done:
        request = {"in": session, "run": command, "stdin": base64.b64encode(stdin).decode()}
        return Done(*self._ask(request)["done"])

    def _ask(self, request: Message) -> Message:
        with self._turn:
            if self._lost:
                raise Refusal(self._lost, NODE_NEEDS)
            self._waiting[number := next(self._ids)] = coming = Future[Message]()
        self._link.writer.send({"id": number, **request})
        if "error" not in (answer := coming.result()):
            return answer
        said = f"from {self._link.name}: {answer['error']}"
        if "remedy" not in answer:
            raise HostError(said)
        raise (UnknownKey if answer["unknown_key"] else Refusal)(said, answer["remedy"])

    def _read(self) -> None:
        for message in self._link.messages():
            if "enrolled" in message and self._on_enrolled:
                host, kind, fingerprint, file = message["enrolled"]
                self._on_enrolled(NewKey(host, kind, fingerprint, Path(file), self._link.name))
            elif coming := self._waiting.pop(message.get("id", -1), None):
                coming.set_result(message)
        lost = f"{self._link.name}: {self._link.why_ended().removesuffix('.')}"
        with self._turn:
            self._lost = lost
            for coming in self._waiting.values():
                coming.set_exception(Refusal(lost, NODE_NEEDS))


def serve(
    controller: str, pool: Callable[[OnEnrolled | None], AbstractContextManager[Reach]]
) -> None:
    """The node's side, on stdin and stdout. It reads the inventory itself, as it does for a run."""
    order, writer = node_link.first_message(controller), Writer(sys.stdout.buffer)
    sessions: dict[int, tuple[Transport, ExitStack]] = {}

    def enrolled(key: NewKey) -> None:
        writer.send({"enrolled": [key.host, key.type, key.fingerprint, str(key.file)]})

    def carry_out(request: Message) -> Message:
        if "open" in request:
            held = ExitStack()
            sessions[request["id"]] = held.enter_context(reach(login_of(request["open"]))), held
            return {}
        transport, _ = sessions[request["in"]]
        return {"done": transport(request["run"], base64.b64decode(request["stdin"]))}

    def answer(request: Message) -> None:
        try:
            said = carry_out(request)
        except Refusal as refusal:
            said = {"error": refusal.cause, "remedy": refusal.remedy}
            said["unknown_key"] = isinstance(refusal, UnknownKey)
        except Exception as error:  # Without an answer, the controller would wait for ever.
            said = {"error": str(error) or repr(error)}
        writer.send({"id": request["id"], **said})

    with node_link.unpacked(order) as site, pool(enrolled if order["enrol"] else None) as reach:
        login_of = login.reader(*site)
        for request in map(json.loads, sys.stdin):
            if "close" in request:
                sessions.pop(request["close"])[1].close()
            else:
                threading.Thread(target=answer, args=[request], daemon=True).start()
