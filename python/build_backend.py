"""Builds the package with CMake (PEP 517 and 660), so that pip has nothing to download."""

import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import manylinux

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "cmake", "data", "include",
           "lib", "python", "scripts", "tools", "web")
VERSION = re.findall(r"project\(fourfold VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"fourfold-{VERSION}"
INFO = f"{NAME}.dist-info"
PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
ABI = f"{PYTHON}-{PYTHON}{sys.abiflags}"
TAG = f"{ABI}-{manylinux.PLATFORM}"


def _metadata() -> str:
    return (f"Metadata-Version: 2.1\nName: fourfold\nVersion: {VERSION}\n"
            "Summary: Fast, exact Connect-4 solving\nLicense: MIT\nRequires-Python: >=3.9\n"
            'Provides-Extra: numpy\nRequires-Dist: numpy; extra == "numpy"\n'
            'Provides-Extra: pandas\nRequires-Dist: pandas; extra == "pandas"\n'
            "Description-Content-Type: text/markdown\n\n" + (ROOT / "README.md").read_text("utf-8"))


def _require(*groups: str) -> None:
    # pip hides the output, so a password prompt would look like a hang.
    subprocess.run(["sh", ROOT / "scripts" / "require-packages", *groups], check=True,
                   env={**os.environ, "FOURFOLD_NO_SUDO": "1"})


def _compile(source: Path) -> Path:
    """Returns the package, which has the tools in its bin and libexec."""
    _require("tools", "python")
    build = source / f"build-{TAG}"
    subprocess.run(["cmake", "-S", source, "-B", build, "-DFOURFOLD_PYTHON=ON",
                    f"-DPython3_EXECUTABLE={sys.executable}", "-DFOURFOLD_MPI=OFF",
                    *shlex.split(os.environ.get("CMAKE_FLAGS", ""))], check=True)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    subprocess.run(["cmake", "--build", build, "-j", jobs, "--target", "fourfold_python",
                    "connect4_programs"], check=True)
    package = build / "python" / "fourfold"
    for name in ("bin", "libexec"):
        if not (package / name).exists():
            (package / name).symlink_to(build / name)
    return package


def _launchers(package: Path) -> dict[str, bytes]:
    text = (ROOT / "python" / "launch_tool.py").read_text()
    return {f"{NAME}.data/scripts/{tool.name}": text.replace("@TOOL@", tool.name).encode()
            for tool in sorted(package.glob("bin/*"))}


def _dist_info(tag: str = TAG) -> dict[str, bytes]:
    wheel = f"Wheel-Version: 1.0\nGenerator: fourfold\nRoot-Is-Purelib: false\nTag: {tag}\n"
    return {f"{INFO}/METADATA": _metadata().encode(), f"{INFO}/WHEEL": wheel.encode(),
            f"{INFO}/LICENSE": (ROOT / "LICENSE").read_bytes()}


def _write_wheel(folder: str, files: dict[str, bytes], tag: str = TAG) -> str:
    record = ""
    with zipfile.ZipFile(Path(folder, f"{NAME}-{tag}.whl"), "w") as wheel:
        for name, data in (files | _dist_info(tag)).items():
            entry = zipfile.ZipInfo(name)
            is_program = data.startswith((b"\x7fELF", b"#!"))
            entry.external_attr = (0o100755 if is_program else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
            record += f"{name},sha256={digest},{len(data)}\n"
        wheel.writestr(f"{INFO}/RECORD", f"{record}{INFO}/RECORD,,\n")
    return f"{NAME}-{tag}.whl"


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    Path(metadata_directory, INFO).mkdir(exist_ok=True)
    for name, data in _dist_info().items():
        Path(metadata_directory, name).write_bytes(data)
    return INFO


prepare_metadata_for_build_editable = prepare_metadata_for_build_wheel


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    _require("wheel")
    with tempfile.TemporaryDirectory() as scratch:
        # The checkout may be read-only, and ccache knows a build by its place in the sources.
        for name in SOURCES:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, Path(scratch, name))
            else:
                shutil.copy(ROOT / name, scratch)
        package = Path(scratch, "fourfold")
        shutil.copytree(_compile(Path(scratch)), package)
        manylinux.bundle_libraries(package)
        files = {str(path.relative_to(scratch)): path.read_bytes()
                 for path in sorted(package.rglob("*")) if path.is_file()}
        return _write_wheel(wheel_directory, files | _launchers(package),
                            f"{ABI}-{manylinux.platform_tag(package)}")


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    package = _compile(ROOT)
    files = {"fourfold.pth": os.fsencode(package.parent) + b"\n"}
    return _write_wheel(wheel_directory, files | _launchers(package))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "PKG-INFO").write_text(_metadata(), "utf-8")
            archive.add(Path(folder, "PKG-INFO"), f"{NAME}/PKG-INFO")
    return f"{NAME}.tar.gz"
