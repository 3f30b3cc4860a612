"""Execution nodes: the playbook runs on another machine, and is spoken to through ssh.

A node has the inventory for as long as that lasts. Evidence only passes through it.
"""

import json
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from acceptance.transport import node_link
from acceptance.transport.launch import Play
from acceptance.transport.node_link import Link, Writer
from acceptance.transport.playbook import LocalPlaybook, Message, Playbook


class RemotePlaybook(Playbook):
    def __init__(self, node: str, play: Play) -> None:
        super().__init__(play)
        self._lost = ""
        self._answers = {host: SimpleQueue[Message]() for host in play.hosts}
        order = node_link.packed(play.inventory, play.credentials)
        order |= {"hosts": play.hosts, "forks": play.forks}
        self._link = Link(node)
        self._writer = self._link.writer
        self._reader = threading.Thread(target=self._read, args=[order])
        self._reader.start()

    def ask(self, host: str, request: Mapping[str, str]) -> Message:
        if self._lost:
            return {"error": self._lost}
        self._writer.send({"host": host, "request": request})
        return self._answers[host].get()

    def release(self, host: str) -> None:
        self._writer.send({"host": host})

    def hang_up(self) -> None:
        self.spent = True
        self._writer.close()

    def join(self) -> None:
        self._reader.join()

    def _read(self, order: Message) -> None:
        self._writer.send(order)
        why = ""
        for message in self._link.messages():
            if "answer" in message:
                self.spent |= message["spent"]
                self._answers[message["host"]].put(message["answer"])
            elif not (why := message.get("ended", why)):
                self.news.put(message)
            else:
                self._writer.close()
        said = self._link.why_ended()
        self._lost = f"{self._link.name}: {why or said}"
        self.spent = True
        for host, answers in self._answers.items():
            answers.put({"error": self._lost})
            self.news.put({"host": host, "failed": self._lost})


def serve(controller: str) -> None:
    """The node's side, on stdin and stdout. `controller` is its `fingerprint`."""
    order, writer = node_link.first_message(controller), Writer(sys.stdout.buffer)

    def pass_on_news() -> None:
        while True:
            writer.send(playbook.news.get())

    def answer(host: str, request: Mapping[str, str]) -> None:
        writer.send({"host": host, "answer": playbook.ask(host, request), "spent": playbook.spent})

    with node_link.unpacked(order) as (inventory, credentials):
        playbook = LocalPlaybook(Play(inventory, order["hosts"], order["forks"], credentials))
        threading.Thread(target=pass_on_news, daemon=True).start()
        with ThreadPoolExecutor(order["forks"]) as threads:
            try:
                for message in map(json.loads, sys.stdin):
                    if "request" in message:
                        threads.submit(answer, message["host"], message["request"])
                    else:
                        playbook.release(message["host"])
            finally:
                playbook.hang_up()
                playbook.join()
