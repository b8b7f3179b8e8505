"""Builds the wheel with CMake (PEP 517), so that `pip install` has nothing to download."""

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


def _version() -> str:
    return str(re.findall(r"project\(fourfold VERSION (\S+)",
                          (ROOT / "CMakeLists.txt").read_text())[0])


def _metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: fourfold\nVersion: {_version()}\n"
            "Summary: Fast, exact Connect-4 solving\nLicense: MIT\nRequires-Python: >=3.9\n"
            'Provides-Extra: numpy\nRequires-Dist: numpy; extra == "numpy"\n'
            "Description-Content-Type: text/markdown\n\n" + (ROOT / "README.md").read_text("utf-8"))


def _tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"


def _compile() -> dict[str, bytes]:
    """The package's files, by their names in the wheel."""
    # pip hides the output, so a password prompt would look like a hang.
    subprocess.run(["sh", ROOT / "scripts" / "require-packages", "library", "python"], check=True,
                   env={**os.environ, "FOURFOLD_NO_SUDO": "1"})
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", ROOT, "-B", build, "-DFOURFOLD_TOOLS=OFF",
                        "-DFOURFOLD_PYTHON=ON", "-DCMAKE_UNITY_BUILD=ON",
                        f"-DPython3_EXECUTABLE={sys.executable}"], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        subprocess.run(["cmake", "--build", build, "--target", "fourfold_python", "-j", jobs],
                       check=True)
        folder = Path(build, "python")
        return {str(path.relative_to(folder)): path.read_bytes()
                for path in sorted((folder / "fourfold").rglob("*")) if path.is_file()}


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    files = _compile()
    info = f"fourfold-{_version()}.dist-info"
    files[f"{info}/METADATA"] = _metadata().encode()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = ("Wheel-Version: 1.0\nGenerator: fourfold\nRoot-Is-Purelib: false\n"
                              f"Tag: {_tag()}\n").encode()
    record = "".join(_record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel_name = f"fourfold-{_version()}-{_tag()}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"fourfold-{_version()}"
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{name}/{source}")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "PKG-INFO").write_text(_metadata(), "utf-8")
            archive.add(Path(folder, "PKG-INFO"), f"{name}/PKG-INFO")
    return f"{name}.tar.gz"
