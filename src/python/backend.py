"""Builds the module's wheel for pip, as PEP 517 and PEP 427 describe, with nothing but make."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path


def _name() -> str:
    header = Path("include/nqueens.h").read_text(encoding="utf-8")
    return "nqueens-" + str(re.findall(r'#define NQ_VERSION "(.*)"', header)[0])


def _make(*arguments: str) -> None:
    if not shutil.which("make"):
        sys.exit("nqueens needs make and a C compiler: install the packages make and gcc")
    if subprocess.run(["make", f"-j{len(os.sched_getaffinity(0))}", *arguments]).returncode:
        sys.exit("nqueens could not be built: the lines above name any missing packages")


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    build = os.environ.get("BUILD", "build/python")
    _make(f"BUILD={build}", f"{build}/libnqueens.so")
    name = _name()
    tag = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
    sources = [*Path("src/python/nqueens").glob("*.*"), Path(build, "libnqueens.so")]
    files = {f"nqueens/{source.name}": source.read_bytes() for source in sorted(sources)}
    files[f"{name}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: nqueens\nVersion: {name.split('-')[1]}\n"
        "Summary: Counts, lists and checks solutions of the n-queens problem\n"
        "Requires-Python: >=3.8\n"
    ).encode()
    files[f"{name}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: nqueens\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = f"{name}.dist-info/RECORD"
    lines = [_record_line(*file) for file in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    wheel = Path(wheel_directory, f"{name}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive = Path(sdist_directory, f"{_name()}.tar.gz")
    _make("dist", f"ARCHIVE={archive}")
    return archive.name
