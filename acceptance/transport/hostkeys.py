"""Whether a host is the one on record. Fabric alone would trust any key."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import paramiko

from acceptance.transport.openssh import Refusal, Route

_RSA = ("ssh-rsa", "rsa-sha2-256", "rsa-sha2-512")
_KEY_TYPES = ("ssh-ed25519", *(f"ecdsa-sha2-nistp{bits}" for bits in (256, 384, 521)), *_RSA)
_ONE_WRITER = threading.Lock()


class UnknownKey(Refusal):
    pass


class NewKey(NamedTuple):
    host: str
    type: str
    fingerprint: str
    file: Path
    node: str = ""
    """The execution node that has `file`, if this machine does not."""


OnEnrolled = Callable[[NewKey], None]


class Policy(paramiko.MissingHostKeyPolicy):  # type: ignore[misc]
    """Paramiko knows no key, so it asks here, before it sends a password."""

    def __init__(self, route: Route, on_enrolled: OnEnrolled | None) -> None:
        """Given `on_enrolled`, a host with no key on record gets one. None is ever replaced."""
        self._route, self._on_enrolled = route, on_enrolled
        self._known = route.known_keys()
        self._trusted = {key for key, marker in self._known.items() if not marker}

    @property
    def other_types(self) -> list[str]:
        """A host has a key of each type, and must show the one that is on record."""
        types = {kind for kind, _ in self._trusted}
        types |= set(_RSA) if "ssh-rsa" in types else set()
        return [kind for kind in _KEY_TYPES if kind not in types] if types else []

    def missing_host_key(self, client: object, hostname: str, key: paramiko.PKey) -> None:
        shown, strict = (key.get_name(), key.get_base64()), self._route["stricthostkeychecking"]
        whose = f"the host key of {hostname} ({key.fingerprint})"
        if shown in self._trusted:
            return
        if self._known.get(shown) == "@revoked":
            raise Refusal(f"{whose} is revoked", "Give the host a new key.")
        if self._trusted and strict != "false":
            raise Refusal(
                f"{whose} is not the one in known_hosts",
                "If the host was installed anew, remove the old key with `ssh-keygen -R`.",
            )
        if not self._trusted and self._on_enrolled:
            self._on_enrolled(self._enrol(key))
        elif strict not in ("false", "accept-new"):
            raise UnknownKey(
                f"{whose} is not in known_hosts",
                "Compare it with what `ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub` prints "
                "on the host's console. Then give --trust-new-keys to `accept init` or "
                "`accept doctor`.",
            )

    def _enrol(self, key: paramiko.PKey) -> NewKey:
        name = self._route.known_as
        hashed = self._route["hashknownhosts"] == "yes"
        entry = paramiko.HostKeys.hash_host(name) if hashed else name
        path = Path(os.path.expanduser(self._route["userknownhostsfile"].partition(" ")[0]))
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with _ONE_WRITER, path.open("a+b") as stream:
                stream.seek(max(0, stream.tell() - 1))
                gap = "" if stream.read() in (b"", b"\n") else "\n"
                stream.write(f"{gap}{entry} {key.get_name()} {key.get_base64()}\n".encode())
        except OSError as error:
            raise Refusal(
                f"the key cannot be added to {path}: {error.strerror}",
                "Name a file that you can write as UserKnownHostsFile in ssh's configuration.",
            ) from None
        return NewKey(name, key.get_name(), key.fingerprint, path)
