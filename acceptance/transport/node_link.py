"""The line between the controller and `accept worker` on an execution node, and what both send."""

import base64
import hashlib
import io
import json
import shlex
import subprocess
import sys
import tarfile
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from ansible import constants
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import get_file_vault_secret

from acceptance.config.credentials import Credentials
from acceptance.model import UsageError
from acceptance.transport import launch

Message = dict[str, Any]
_SSH = ["ssh", "-o", "BatchMode=yes", "-o", "ConnectTimeout=10", *shlex.split(launch.KEEP_ALIVE)]


class Writer:
    """One message a line, from any thread. The reader is the one to notice a broken pipe."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._turn = stream, threading.Lock()

    def send(self, message: Message) -> None:
        with self._turn, suppress(OSError, ValueError):
            self._stream.write(f"{json.dumps(message)}\n".encode())
            self._stream.flush()

    def close(self) -> None:
        with self._turn, suppress(OSError):
            self._stream.close()


class Link:
    """The controller's end. The worker ends when `writer` is closed, or the controller dies."""

    def __init__(self, node: str, *options: str) -> None:
        """`node` is what follows `ssh`, and `options` are the worker's."""
        self.name = f"execution node {shlex.split(node)[-1]}"
        # A shell that is not a login shell may not look where pipx installs.
        worker = ['env PATH="$HOME/.local/bin:$PATH" accept worker', fingerprint(), *options]
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._ssh = subprocess.Popen(
            [*_SSH, *shlex.split(node), " ".join(worker)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,  # After Ctrl-C it is still needed, to stop a host's job.
        )
        assert self._ssh.stdin
        self.writer = Writer(self._ssh.stdin)

    def messages(self) -> Iterator[Message]:
        assert self._ssh.stdout
        with self._ssh.stdout as lines:
            # A shell's start-up file may print before the node does.
            for line in (line for line in lines if line.startswith(b'{"')):
                with suppress(ValueError):
                    yield json.loads(line)

    def why_ended(self) -> str:
        """After the last of `messages`."""
        self._ssh.wait()
        with self._errors as errors:
            errors.seek(0)
            said = launch.one_line(errors.read().decode(errors="replace"))[-300:]
        return said or "the connection was lost"


def packed(inventory: Path, credentials: Credentials) -> Message:
    """The Vault password's file stays here. Its password travels as a typed one does."""
    vault = credentials.vault
    if vault is None and (file := credentials.vault_file or constants.DEFAULT_VAULT_PASSWORD_FILE):
        (secret := get_file_vault_secret(str(file), loader=DataLoader())).load()
        vault = secret.bytes.decode()
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz", dereference=True) as archive:
        for name in (inventory.name, "group_vars", "host_vars"):
            if (path := inventory.parent / name).exists():
                archive.add(path, name)
    return {
        "inventory": inventory.name,
        "files": base64.b64encode(data.getvalue()).decode(),
        "passwords": [credentials.login, credentials.become, vault],
    }


def first_message(controller: str) -> Message:
    """On the node. `controller` is its `fingerprint`."""
    if controller != fingerprint():
        raise UsageError("the controller has another version. Install the same accept on both.")
    return dict(json.loads(sys.stdin.readline()))


@contextmanager
def unpacked(order: Message) -> Iterator[tuple[Path, Credentials]]:
    with tempfile.TemporaryDirectory(prefix="accept-") as site:
        with tarfile.open(fileobj=io.BytesIO(base64.b64decode(order["files"]))) as archive:
            archive.extractall(site)
        yield Path(site, order["inventory"]), Credentials(*order["passwords"])


@cache
def fingerprint() -> str:
    """Of the code that both sides run."""
    paths = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:16]
