"""Running wayproof under caps, and making the world files that it is given."""

import json
import os
import resource
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

MIB = 1 << 20


class Outcome(NamedTuple):
    status: int
    output: str
    seconds: float  # of processor time
    mebibytes: float  # resident, at the peak


class Caps(NamedTuple):
    seconds: int
    mebibytes: int
    file_bytes: int = resource.RLIM_INFINITY


def run_capped(words: list[str], folder: Path, caps: Caps) -> Outcome:
    def impose() -> None:
        for limit, most in ((resource.RLIMIT_CPU, caps.seconds),
                            (resource.RLIMIT_AS, caps.mebibytes * MIB),
                            (resource.RLIMIT_FSIZE, caps.file_bytes)):
            resource.setrlimit(limit, (most, most))

    with subprocess.Popen(words, cwd=folder, preexec_fn=impose, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        assert child.stdout
        output = child.stdout.read().decode(errors="replace")
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return Outcome(child.returncode, output, usage.ru_utime + usage.ru_stime,
                   usage.ru_maxrss / 1024)


def scratch_folder() -> "tempfile.TemporaryDirectory[str]":
    os.environ["WAYPROOF_CACHE"] = "off"
    return tempfile.TemporaryDirectory(prefix="wayproof-limits-")


def write_json(path: Path, **keys: Any) -> None:
    path.write_text(json.dumps(keys))


def tag(kind: int, name: str, payload: bytes) -> bytes:
    """One named NBT value."""
    return bytes([kind]) + string(name) + payload


def string(words: str) -> bytes:
    return struct.pack(">H", len(words.encode())) + words.encode()


def compound_list(name: str, members: list[bytes]) -> bytes:
    return tag(9, name, struct.pack(">bi", 10, len(members)) + b"".join(m + b"\0" for m in members))
