"""What the tests in Python share. FUSELOOP_PROGRAM names the program."""

import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

PROGRAM = os.environ["FUSELOOP_PROGRAM"]
PATIENCE = 120
SKIPPED = 77  # The exit code that CTest reports as a skip.

WALL = """format = 1
duration = 20
[world]
size = [16, 10]
[robot]
start = [3, 5, 0]
[task]
type = "wander"
"""


def require(*programs):
    """Skips the test unless they are installed. A snap will not do: it has a /tmp of its own."""
    for program in programs:
        path = shutil.which(program)
        if path is None or path.startswith("/snap/"):
            raise unittest.SkipTest(f"{program} is not installed, or only as a snap")


def main():
    """Runs the script's tests. A failure counts before a skip."""
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIPPED if result.skipped else 0)


class ProgramTest(unittest.TestCase):
    """Each test has a scratch folder, with a small scenario in wall.toml."""

    environment = os.environ

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name)
        (self.folder / "wall.toml").write_text(WALL)

    def call(self, *words, code=0, **variables):
        done = subprocess.run(
            words,
            cwd=self.folder,
            env={**self.environment, **variables},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stderr if code == 2 else done.stdout

    def fuseloop(self, *words, **options):
        return self.call(PROGRAM, *words, **options)

    def result(self, *words):
        return json.loads(self.fuseloop("run", *words, "--json"))
