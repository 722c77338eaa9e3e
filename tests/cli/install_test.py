"""Installs the build in FUSELOOP_BUILD, moves the installation, and uses it from outside."""

import csv
import json
import os
import pathlib
import re
import shlex
import shutil

from harness import ProgramTest, main, require

SOURCE = pathlib.Path(__file__).resolve().parents[2]
WITHOUT_SIMULATOR = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("box2d", "SFML")]
# Hides the machine's own copy of one package.
ONLY_IN = """macro(find_package name)
  if("${{name}}" STREQUAL "{name}")
    _find_package(${{ARGV}} PATHS "{folder}" NO_DEFAULT_PATH)
  else()
    _find_package(${{ARGV}})
  endif()
endmacro()
"""


class InstallTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", os.environ["FUSELOOP_BUILD"], "--prefix", "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved away")
        self.program = self.prefix / "bin/fuseloop"
        self.has_viewer = (self.prefix / "bin/fuseloop-view").exists()
        shutil.copytree(self.prefix / "share/doc/fuseloop/tests/consumer", self.folder / "lab")

    def configure(self, project, *options):
        self.call(
            "cmake",
            "-S",
            project,
            "-B",
            "build",
            "-G",
            "Ninja",
            "-DCMAKE_BUILD_TYPE=None",
            f"-DCMAKE_PREFIX_PATH={self.prefix}",
            *options,
        )

    def build(self, project, *options):
        self.configure(project, *options)
        self.call("cmake", "--build", "build")

    def assert_takes_screenshot(self, program, *words):
        if not self.has_viewer:
            return
        with self.subTest("screenshot"):
            require("xvfb-run")
            self.call(
                "xvfb-run", "-a", program, "view", *words, "--at", "1", "--screenshot", "a.png"
            )
            self.assertEqual((self.folder / "a.png").read_bytes()[1:4], b"PNG")

    def test_the_programs_need_nothing_of_the_checkout(self):
        installed = json.loads(self.call(self.program, "run", "showcase", "--json", "--out", "run"))
        self.assertEqual(installed["digest"], self.result("showcase")["digest"])
        self.call(self.program, "report", "run")
        self.assert_takes_screenshot(self.program, "showcase")
        self.assertEqual(
            (self.prefix / "share/fuseloop/scenario.schema.json").read_text(),
            self.fuseloop("schema"),
        )
        self.assertEqual([path for path in self.prefix.rglob("*") if path.is_symlink()], [])
        for path in self.prefix.rglob("*.cmake"):
            self.assertNotIn(f"{SOURCE}/", path.read_text())

        shutil.rmtree(self.prefix / "share")
        self.assertIn("bundled scenarios are missing", self.call(self.program, "list", code=2))

    def test_bash_completes_commands_options_and_scenarios(self):
        def offers(*words):
            return self.call(
                "bash",
                "-c",
                """
                source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _fuseloop "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
                """,
                self.prefix / "share/bash-completion/completions/fuseloop",
                self.program,
                *words,
            ).split()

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

    def test_only_the_public_headers_are_installed_with_all_that_they_include(self):
        root = self.prefix / "include/fuseloop"
        headers = {str(path.relative_to(root)) for path in root.rglob("*.hpp")}
        manual = (SOURCE / "docs/extending.md").read_text()
        shown = set(re.findall(r"`((?:cli|fusion|sim)/\S+\.hpp)`", manual))
        self.assertLessEqual(shown | {"cli/cli.hpp", "sim/run/simulation.hpp"}, headers)
        for header in headers:
            self.assertLessEqual(
                set(re.findall('#include "(.*)"', (root / header).read_text())), headers
            )
        private = re.compile("render/|sim/(experiment|playback|storage)/|forecast|cli/command")
        self.assertEqual(list(filter(private.search, headers)), [])

    def test_a_project_that_asks_for_the_first_version_finds_this_one(self):
        project = self.folder / "lab/onboard/CMakeLists.txt"
        project.write_text(project.read_text() + "find_package(fuseloop 0.1 REQUIRED)\n")
        self.configure("lab/onboard")

    def test_a_users_eigen_and_ours_do_not_meet(self):
        for file in self.prefix.rglob("*.cmake"):
            self.assertNotIn("EIGEN_", file.read_text())
        symbols = self.call("nm", "--extern-only", *self.prefix.rglob("*.a")).split()
        eigens = [symbol for symbol in symbols if re.match("_ZZ?NK?5Eigen", symbol)]
        self.assertNotEqual(eigens, [])
        self.assertEqual([symbol for symbol in eigens if not symbol.endswith(".fuseloop")], [])

    def test_the_wrong_version_of_a_library_is_named(self):
        project = self.folder / "lab/CMakeLists.txt"
        project.write_text(project.read_text().replace("OPTIONAL_COMPONENTS", ""))
        for name in ["box2d", "SFML"] if self.has_viewer else ["box2d"]:
            package = self.folder / name / f"{name}/{name}"
            package.parent.mkdir(parents=True)
            pathlib.Path(f"{package}Config.cmake").touch()
            pathlib.Path(f"{package}ConfigVersion.cmake").write_text("set(PACKAGE_VERSION 3.1.0)")
            only = self.folder / f"only_{name}.cmake"
            only.write_text(ONLY_IN.format(name=name, folder=package.parent))
            with self.assertRaisesRegex(AssertionError, rf"{name}\s+2\S+\s+\(found:\s+3\.1\.0\)"):
                self.configure("lab", f"-DCMAKE_PROJECT_INCLUDE={only}")

    def test_a_missing_library_is_named(self):
        with self.assertRaisesRegex(AssertionError, r"sim\s+needs\s+box2d"):
            self.build("lab", *WITHOUT_SIMULATOR)

    def test_an_outside_project_sweeps_its_own_methods(self):
        self.build("lab", "-DCMAKE_CXX_FLAGS=-march=native")
        lab = "build/lab"
        self.assertEqual(
            json.loads(self.call(lab, "run", "showcase", "--json"))["digest"],
            self.result("showcase")["digest"],
        )
        for kind, points in {"agent": 2, "expert": 2, "localizer": 6, "belief": 6}.items():
            with self.subTest(kind):
                text = self.call(
                    lab,
                    "sweep",
                    f"lab/sweeps/{kind}.toml",
                    "--seeds",
                    "1",
                    "--out",
                    kind,
                    "--set",
                    "expect=[]",
                    "--set",
                    "duration=10",
                )
                with open(self.folder / kind / "runs.csv", newline="") as runs:
                    digests = {run["digest"] for run in csv.DictReader(runs)}
                self.assertEqual(len(digests), points)
                repeat = shlex.split(text[text.index(f"{lab} run ") :].splitlines()[0])
                self.assertIn(json.loads(self.call(*repeat, "--json"))["digest"], digests)

        sbatch = self.folder / "sbatch"
        sbatch.write_text('#!/bin/sh\necho "$@" >>submitted; echo 1')
        sbatch.chmod(0o755)
        self.call(
            lab,
            "sweep",
            "starter",
            "--seeds",
            "1",
            "--slurm",
            "1",
            "--out",
            "cluster",
            PATH=str(self.folder),
        )
        self.assertRegex(
            (self.folder / "submitted").read_text(),
            "job-name=lab-sweep .*/build/lab sweep .*\n.*/build/lab merge ",
        )

        self.assertIn("The sideways acceleration that it minds.", self.call(lab, "schema"))
        self.assertIn(
            "must be a number from 0 to 1",
            self.call(lab, "check", "crowd", "--set", "localizer={type='nudge', gain=2}", code=2),
        )
        comfort = ["--set", "avoidance.experts.comfort.sigma=0.1"]
        self.call(lab, "run", "starter", *comfort, "--out", "run")
        self.call(lab, "report", "run")
        self.assertIn(">comfort<", (self.folder / "run/report.html").read_text())
        self.assert_takes_screenshot(lab, "starter", *comfort)

        agent = ["starter", "--set", "agent.type=potential"]
        result = json.loads(self.call(lab, "run", *agent, "--json"))
        self.assertEqual(result["outcome"], "goal_reached")
        self.assertGreater(result["metrics"]["potential.turn"], 0)
        self.assertIn("potential.turn_mean", (self.folder / "agent/summary.csv").read_text())
        (self.folder / "a.png").unlink(missing_ok=True)
        self.assert_takes_screenshot(lab, *agent)


if __name__ == "__main__":
    main()
