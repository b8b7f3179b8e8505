"""Usage: run_unittests.py FOLDER [PATTERN]. Runs Python tests, with an exit code for each outcome.

unittest's own main succeeds where it finds no test, and cannot tell CTest of a skip. Even one skip
means that the tests have not all passed.
"""

import sys
import unittest

SKIPPED = 77


def main(folder, pattern="test*.py"):
    tests = unittest.defaultTestLoader.discover(folder, pattern)
    result = unittest.TextTestRunner(verbosity=2).run(tests)
    if not result.wasSuccessful():
        return 1
    if result.skipped:
        return SKIPPED
    return 0 if result.testsRun > 0 else "no test was found"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
