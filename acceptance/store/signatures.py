"""SSH signatures on a record's `SHA256SUMS`, made and checked by `ssh-keygen -Y`.

The first signer signs that list. Each further one signs a list of their own, whose one entry is
`SHA256SUMS`, under a comment that says who they are. So a countersignature changes no file, and
`sha256sum -c` reads every list.

A signature proves only that some key signed. Whose key that is has to be known from outside the
record, so the signer's home folder keeps a list of what was signed there.
"""

import hashlib
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from acceptance.model import Signature, UsageError
from acceptance.store import checksums

NAME = f"{checksums.NAME}.sig"
SIGNER = "SIGNER"
"""The fingerprints of those who made the record. It is a signed file, so a lost signature shows."""
NAMESPACE = "accept-record"

_FURTHER = f"{checksums.NAME}.by-"
_FINGERPRINT = re.compile(r"SHA256:[A-Za-z0-9+/]{43}")


class Receipt(NamedTuple):
    """One record that this user signed."""

    record: str
    checksum: str
    key: str


def own_key() -> Path:
    """It is made on first use."""
    key = _home() / "signing_key"
    if not key.exists():
        key.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _ssh_keygen(f"No key could be made in {key}", "-q", "-ted25519", "-N", "", "-f", key)
    return key


def fingerprint(key: str | Path) -> str:
    """`key` is a key's file, or its fingerprint already."""
    if _FINGERPRINT.fullmatch(str(key)):
        return str(key)
    return _ssh_keygen(f"{key} is neither an SSH key nor a fingerprint", "-lf", key).split()[1]


def sign(folder: Path, key: Path, name: str = checksums.NAME) -> None:
    _ssh_keygen(f"{key} could not sign", "-Y", "sign", "-n", NAMESPACE, "-f", key, folder / name)
    (folder / f"{name}.sig").chmod(0o444)


def key_that_signed(folder: Path, name: str = checksums.NAME) -> str:
    """Its fingerprint. Empty unless that list has a signature that holds."""
    listed, signature = folder / name, folder / f"{name}.sig"
    if not (signature.is_file() and listed.is_file()):
        return ""
    argv = ["ssh-keygen", "-Y", "check-novalidate", "-n", NAMESPACE, "-s", str(signature)]
    done = subprocess.run(argv, input=listed.read_bytes(), capture_output=True)
    return _FINGERPRINT.findall(done.stdout.decode())[-1] if done.returncode == 0 else ""


def list_of(key: str) -> str:
    """Named after the key, so that those made on two copies of a record can be put together."""
    return _FURTHER + hashlib.sha256(key.encode()).hexdigest()[:12]


def countersign(folder: Path, signer: Signature, key: Path) -> list[Path]:
    """Returns the two new files. A key that cannot sign leaves neither."""
    name = list_of(signer.key)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        (draft := Path(scratch, name)).write_bytes(_statement(folder, signer))
        draft.chmod(0o444)
        sign(draft.parent, key, name)
        return [Path(scratch, new).rename(folder / new) for new in (name, f"{name}.sig")]


def countersignatures(folder: Path) -> dict[str, Signature | None]:
    """By the name of their lists. None for one that does not hold, or is of another record."""
    names = sorted({path.name.removesuffix(".sig") for path in folder.glob(f"{_FURTHER}*")})
    return {name: _countersignature(folder, name) for name in names}


def _countersignature(folder: Path, name: str) -> Signature | None:
    if not ((key := key_that_signed(folder, name)) and name == list_of(key)):
        return None
    comment, _, entry = (folder / name).read_bytes().partition(b"\n")
    try:
        signer = Signature.model_validate_json(comment.removeprefix(b"# "))
        holds = entry == _entry(folder) and signer.key == key and signer.time.tzinfo
    except (ValidationError, FileNotFoundError):
        return None
    return signer if holds else None


def _statement(folder: Path, signer: Signature) -> bytes:
    return f"# {signer.model_dump_json()}\n".encode() + _entry(folder)


def _entry(folder: Path) -> bytes:
    return checksums.as_text({checksums.NAME: checksums.of_file(folder / checksums.NAME)}).encode()


def receipts() -> list[Receipt]:
    path = _home() / "signed"
    lines = map(str.split, path.read_text().splitlines() if os.path.isfile(path) else [])
    return [Receipt(*words) for words in lines if len(words) == len(Receipt._fields)]


def keep(receipt: Receipt) -> None:
    _home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with (_home() / "signed").open("a") as stream:
        print(*receipt, file=stream)


def _home() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "accept")


def _ssh_keygen(failure: str, *arguments: str | Path) -> str:
    """It asks for a passphrase on the terminal by itself."""
    done = subprocess.run(
        ["ssh-keygen", *arguments], stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise UsageError(f"{failure}: {' '.join(done.stderr.split())}")
    return done.stdout
