"""Installs the build in FUSELOOP_BUILD, moves the installation, and uses it as an outsider would."""
import csv
import json
import os
import pathlib
import re
import shlex
import shutil
import unittest

from harness import ProgramTest

SOURCE = pathlib.Path(__file__).resolve().parents[2]
WITHOUT_SIMULATOR = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("box2d", "SFML")]


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", os.environ["FUSELOOP_BUILD"], "--prefix", "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved away")
        self.program = self.prefix / "bin/fuseloop"
        self.has_viewer = (self.prefix / "bin/fuseloop-view").exists()
        shutil.copytree(self.prefix / "share/doc/fuseloop/tests/consumer", self.folder / "lab")

    def build(self, project, *options):
        self.call("cmake", "-S", project, "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                  f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)
        self.call("cmake", "--build", "build")

    def assert_takes_screenshot(self, program, *words):
        if self.has_viewer:
            self.call("xvfb-run", "-a", program, "view", *words, "--at", "1", "--screenshot", "a.png")
            self.assertEqual((self.folder / "a.png").read_bytes()[1:4], b"PNG")

    def test_the_programs_need_nothing_of_the_checkout(self):
        installed = json.loads(self.call(self.program, "run", "showcase", "--json", "--out", "run"))
        self.assertEqual(installed["digest"], self.result("showcase")["digest"])
        self.call(self.program, "report", "run")
        self.assert_takes_screenshot(self.program, "showcase")
        self.assertEqual((self.prefix / "share/fuseloop/scenario.schema.json").read_text(),
                         self.fuseloop("schema"))
        self.assertEqual([path for path in self.prefix.rglob("*") if path.is_symlink()], [])
        for path in self.prefix.rglob("*.cmake"):
            self.assertNotIn(f"{SOURCE}/", path.read_text())

        shutil.rmtree(self.prefix / "share")
        self.assertIn("bundled scenarios are missing", self.call(self.program, "list", code=2))

    def test_bash_completes_commands_options_and_scenarios(self):
        def offers(*words):
            return self.call("bash", "-c", """
                source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _fuseloop "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
                """, self.prefix / "share/bash-completion/completions/fuseloop", self.program,
                *words).split()

        self.assertEqual(offers("s"), ["sweep", "schema"])
        self.assertEqual(offers("sweep", "starter", "--dr"), ["--dry-run"])
        self.assertEqual(offers("run", "--json", "sla"), ["slalom"])
        self.assertEqual(offers("run", "w"), ["workshop_route", "wall.toml"])
        self.assertEqual(offers("run", "--out", "sla"), [])

    def test_fusion_links_without_the_simulator(self):
        self.build("lab/onboard", *WITHOUT_SIMULATOR)
        self.assertRegex(self.call("build/onboard"), r"speed 0\.00 m/s, gap 0\.[0-9][0-9] m")
        self.assertNotRegex(self.call("ldd", "build/onboard"), "box2d|sfml")

    def test_the_libraries_define_none_of_box2ds_symbols(self):
        symbols = self.call("nm", "--demangle", "--defined-only", *self.prefix.rglob("*.a"))
        self.assertIn(" T fuseloop::", symbols)
        # Weak symbols are only copies of what Box2D's headers define inline.
        self.assertEqual(re.findall(r" [BDRT] b2.*", symbols), [])

    def test_a_missing_library_is_named(self):
        with self.assertRaisesRegex(AssertionError, r"sim\s+needs\s+box2d"):
            self.build("lab", *WITHOUT_SIMULATOR)

    def test_an_outside_project_sweeps_its_own_methods(self):
        self.build("lab")
        lab = "build/lab"
        self.assertEqual(json.loads(self.call(lab, "run", "starter", "--json"))["digest"],
                         self.result("starter")["digest"])
        for kind, points in {"expert": 2, "localizer": 6, "belief": 6}.items():
            with self.subTest(kind):
                text = self.call(lab, "sweep", f"lab/sweeps/{kind}.toml", "--seeds", "1", "--out", kind,
                                 "--set", "expect=[]", "--set", "duration=10")
                with open(self.folder / kind / "runs.csv", newline="") as runs:
                    digests = {run["digest"] for run in csv.DictReader(runs)}
                self.assertEqual(len(digests), points)
                repeat = shlex.split(text[text.index(f"{lab} run "):].splitlines()[0])
                self.assertIn(json.loads(self.call(*repeat, "--json"))["digest"], digests)

        sbatch = self.folder / "sbatch"
        sbatch.write_text('#!/bin/sh\necho "$@" >>submitted; echo 1')
        sbatch.chmod(0o755)
        self.call(lab, "sweep", "starter", "--seeds", "1", "--slurm", "1", "--out", "cluster",
                  PATH=str(self.folder))
        self.assertRegex((self.folder / "submitted").read_text(),
                         "job-name=lab-sweep .*/build/lab sweep .*\n.*/build/lab merge ")

        self.assertIn("The sideways acceleration that it minds.", self.call(lab, "schema"))
        self.assertIn("must be a number from 0 to 1", self.call(
            lab, "check", "crowd", "--set", "localizer={type='nudge', gain=2}", code=2))
        comfort = ["--set", "avoidance.experts.comfort.sigma=0.1"]
        self.call(lab, "run", "starter", *comfort, "--out", "run")
        self.call(lab, "report", "run")
        self.assertIn(">comfort<", (self.folder / "run/report.html").read_text())
        self.assert_takes_screenshot(lab, "starter", *comfort)


if __name__ == "__main__":
    unittest.main()
