"""Builds the package with CMake (PEP 517 and 660), so that pip has nothing to download."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "cmake", "data", "include",
           "lib", "python", "scripts")
VERSION = re.findall(r"project\(fourfold VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"fourfold-{VERSION}"
INFO = f"{NAME}.dist-info"
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def _metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: fourfold\nVersion: {VERSION}\n"
            "Summary: Fast, exact Connect-4 solving\nLicense: MIT\nRequires-Python: >=3.9\n"
            'Provides-Extra: numpy\nRequires-Dist: numpy; extra == "numpy"\n'
            "Description-Content-Type: text/markdown\n\n" + (ROOT / "README.md").read_text("utf-8"))


def _compile(build: Path) -> Path:
    """Returns the folder that holds the package."""
    # pip hides the output, so a password prompt would look like a hang.
    subprocess.run(["sh", ROOT / "scripts" / "require-packages", "library", "python"], check=True,
                   env={**os.environ, "FOURFOLD_NO_SUDO": "1"})
    subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DFOURFOLD_TOOLS=OFF",
                    "-DFOURFOLD_PYTHON=ON", f"-DPython3_EXECUTABLE={sys.executable}"], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    subprocess.run(["cmake", "--build", build, "--target", "fourfold_python", "-j", jobs],
                   check=True)
    return build / "python"


def _dist_info() -> dict[str, bytes]:
    wheel = f"Wheel-Version: 1.0\nGenerator: fourfold\nRoot-Is-Purelib: false\nTag: {TAG}\n"
    return {f"{INFO}/METADATA": _metadata().encode(), f"{INFO}/WHEEL": wheel.encode(),
            f"{INFO}/LICENSE": (ROOT / "LICENSE").read_bytes()}


def _write_wheel(folder: str, files: dict[str, bytes]) -> str:
    record = ""
    with zipfile.ZipFile(Path(folder, f"{NAME}-{TAG}.whl"), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in (files | _dist_info()).items():
            wheel.writestr(name, data)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            record += f"{name},sha256={digest},{len(data)}\n"
        wheel.writestr(f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n")
    return f"{NAME}-{TAG}.whl"


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    Path(metadata_directory, INFO).mkdir(exist_ok=True)
    for name, data in _dist_info().items():
        Path(metadata_directory, name).write_bytes(data)
    return INFO


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        folder = _compile(Path(build))
        return _write_wheel(wheel_directory, {
            str(path.relative_to(folder)): path.read_bytes()
            for path in sorted((folder / "fourfold").rglob("*")) if path.is_file()})


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    folder = _compile(ROOT / f"build-{TAG}")
    return _write_wheel(wheel_directory, {"fourfold.pth": os.fsencode(folder) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "PKG-INFO").write_text(_metadata(), "utf-8")
            archive.add(Path(folder, "PKG-INFO"), f"{NAME}/PKG-INFO")
    return f"{NAME}.tar.gz"
