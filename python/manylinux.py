"""Makes a folder of programs and modules independent of the libraries that it was built with."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

# What the policy manylinux_2_35 expects of every system: these libraries, up to these versions.
EVERYWHERE = re.compile(r"(ld-.*|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\+\+|atomic|z))\.so\.\d+")
NEWEST = {"GLIBC": (2, 35), "GLIBCXX": (3, 4, 30), "CXXABI": (1, 3, 13), "GCC": (12, 0, 0),
          "ZLIB": (1, 2, 9)}
PLATFORM = re.sub("[-.]", "_", sysconfig.get_platform())


def _output(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def _binaries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*"))
            if path.is_file() and path.read_bytes().startswith(b"\x7fELF")]


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def bundle_libraries(folder: Path) -> None:
    """Copies get names of their own, so that another package's copy never stands in for one."""
    found = {name: Path(path) for binary in _binaries(folder)
             for name, path in re.findall(r"(\S+) => (.+) \(0x", _output("ldd", binary))
             if not EVERYWHERE.fullmatch(Path(name).name)}
    libraries = folder / "lib"
    libraries.mkdir()
    copies = {}
    for name, path in found.items():
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
        copies[name] = name.replace(".so", f"-{digest}.so", 1)
        _output("patchelf", "--set-soname", copies[name],
                shutil.copyfile(path, libraries / copies[name]))
    for binary in _binaries(folder):
        for name in copies.keys() & _output("patchelf", "--print-needed", binary).split():
            _output("patchelf", "--replace-needed", name, copies[name], binary)
        # A compiler that is not the system's has its C++ library on the old path.
        paths = ["$ORIGIN/" + os.path.relpath(libraries, binary.parent),
                 *_output("patchelf", "--print-rpath", binary).splitlines()]
        _output("patchelf", "--force-rpath", "--set-rpath", ":".join(filter(None, paths)), binary)


def platform_tag(folder: Path) -> str:
    """The plain tag promises nothing, and is for what needs a newer system than the policy's."""
    library, version = platform.libc_ver()
    needs = _output("objdump", "--private-headers", *_binaries(folder))
    if library != "glibc" or "GLIBC_ABI_" in needs or any(
            _numbers(needed) > NEWEST[name]
            for name, needed in re.findall(rf"\b({'|'.join(NEWEST)})_([\d.]+)$", needs, re.M)):
        return PLATFORM
    major, minor = min(_numbers(version)[:2], NEWEST["GLIBC"])
    return PLATFORM.replace("linux", f"manylinux_{major}_{minor}")
