"""Packs the module for pip, as PEP 427, 517 and 660 describe, with nothing but make."""

from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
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


def _metadata() -> bytes:
    return (
        f"Metadata-Version: 2.2\nName: nqueens\nVersion: {_name().split('-')[1]}\n"
        "Summary: Counts, lists and checks solutions of the n-queens problem\n"
        "Requires-Python: >=3.8\n"
    ).encode()


def _build_package() -> list[Path]:
    """Builds the library, and returns it after the module's own files."""
    build = os.environ.get("BUILD", "build/python")
    _make(f"BUILD={build}", f"{build}/libnqueens.so")
    return [*sorted(Path("src/python/nqueens").glob("*.*")), Path(build, "libnqueens.so")]


def _write_wheel(wheel_directory: str, files: dict[str, bytes]) -> str:
    name = _name()
    tag = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
    files[f"{name}.dist-info/METADATA"] = _metadata()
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


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    files = {f"nqueens/{source.name}": source.read_bytes() for source in _build_package()}
    return _write_wheel(wheel_directory, files)


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """The wheel points at a package of links, since the library must lie beside the sources."""
    sources = _build_package()
    package = sources[-1].resolve().with_name("editable") / "nqueens"
    shutil.rmtree(package, ignore_errors=True)
    package.mkdir(parents=True)
    for source in sources:
        (package / source.name).symlink_to(source.resolve())
    return _write_wheel(wheel_directory, {"nqueens.pth": os.fsencode(package.parent) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive = Path(sdist_directory, f"{_name()}.tar.gz")
    _make("dist", f"ARCHIVE={archive}")
    with tarfile.open(fileobj=io.BytesIO(archive.read_bytes())) as plain:
        with tarfile.open(archive, "w:gz") as sdist:
            for member in plain:
                sdist.addfile(member, plain.extractfile(member) if member.isfile() else None)
            info = tarfile.TarInfo(f"{_name()}/PKG-INFO")
            info.size = len(_metadata())
            sdist.addfile(info, io.BytesIO(_metadata()))
    return archive.name
