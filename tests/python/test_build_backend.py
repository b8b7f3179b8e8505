"""The hooks that pip calls. To save a build, they are handed the package under test."""

import importlib.metadata
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path
from unittest import mock

import fourfold

BACKEND = Path(__file__).resolve().parents[2] / "python" / "build_backend.py"


class Hooks(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.backend = {"__file__": str(BACKEND)}
        with mock.patch.object(sys, "path", [*sys.path, str(BACKEND.parent)]):
            exec(BACKEND.read_text(), self.backend)

    def test_metadata_needs_no_build(self):
        del self.backend["_compile"]
        for kind in ("wheel", "editable"):
            name = self.backend[f"prepare_metadata_for_build_{kind}"](str(self.folder))
            self.assertEqual(importlib.metadata.Distribution.at(self.folder / name).version,
                             fourfold.__version__)

    def test_an_editable_wheel_leads_to_the_built_package(self):
        self.backend["_compile"] = lambda source: Path(fourfold.__file__).parent
        with zipfile.ZipFile(self.folder / self.backend["build_editable"](self.folder)) as wheel:
            wheel.extractall(self.folder)
        program = "import site; site.addsitedir('.'); import fourfold; print(fourfold.__file__)"
        found = subprocess.check_output([sys.executable, "-BIS", "-c", program], cwd=self.folder)
        self.assertTrue(Path(found.decode().strip()).samefile(fourfold.__file__))
