"""What the tests in Python share. FUSELOOP_PROGRAM names the program."""
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

PROGRAM = os.environ["FUSELOOP_PROGRAM"]
PATIENCE = 120

WALL = """format = 1
duration = 20
[world]
size = [16, 10]
[robot]
start = [3, 5, 0]
[task]
type = "wander"
"""


class ProgramTest(unittest.TestCase):
    """Each test has a scratch folder, with a small scenario in wall.toml."""

    environment = os.environ

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "wall.toml").write_text(WALL)

    def call(self, *words, code=0, **variables):
        done = subprocess.run(words, cwd=self.folder, env={**self.environment, **variables},
                              capture_output=True, text=True, timeout=PATIENCE, check=False)
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stderr if code == 2 else done.stdout

    def fuseloop(self, *words, **options):
        return self.call(PROGRAM, *words, **options)

    def result(self, *words):
        return json.loads(self.fuseloop("run", *words, "--json"))
