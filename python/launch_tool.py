#!python
"""pip puts a copy of this on the PATH for each tool, which itself lies inside the package."""

import importlib.util
import os
import signal
import sys

package = importlib.util.find_spec("fourfold")
assert package and package.origin
tool = os.path.join(os.path.dirname(package.origin), "bin", "@TOOL@")
# Python ignores these, and the tool would inherit that.
for number in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(number, signal.SIG_DFL)
os.execv(tool, [tool, *sys.argv[1:]])
