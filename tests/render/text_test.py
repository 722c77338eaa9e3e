"""A user's text stays text wherever it is written, as Python's own parsers read it."""

import csv
import json
import os
import sqlite3
from html.parser import HTMLParser
from xml.etree import ElementTree

from harness import PROGRAM, ProgramTest, main

SHELL = "'; touch escaped; '$(touch escaped)`touch escaped`"
MARKUP = "</title></text>]]><script>&amp;"
CONTROLS = "\x1b[2J\x07\x9b\r\uffff"
NAME = f'=1+1,;../../{SHELL}{MARKUP}"); DROP TABLE runs; --{CONTROLS}'
KEYED = f"@../../{SHELL}{MARKUP}); DROP TABLE runs; --"
SCENARIO = f"""format = 1
description = {json.dumps(NAME)}
duration = 3
avoidance.type = "none"
task.type = "drive"
expect = [{{ metric = "collisions", max = 0 }}]
obstacles.{json.dumps(NAME)} = {{ type = "disc", at = [3, 0], radius = 0.5 }}
obstacles.{json.dumps(KEYED)} = {{ type = "discs", file = "../posts.csv" }}
"""


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


class TextTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.outer, self.folder = self.folder, self.folder / "work"
        self.folder.mkdir()
        (self.outer / "posts.csv").write_text("x,y,radius\n9,9,1\n")
        self.file = f"{SHELL} <b>&.toml"
        (self.folder / self.file).write_text(SCENARIO)

    def fuseloop(self, *words, **options):
        printed = super().fuseloop(*words, **options)
        self.assertNotRegex(printed, "[\x00-\x08\x0b-\x1f\x7f-\x9f]")
        return printed

    def assert_wrote_only(self, *names):
        self.assertCountEqual(os.listdir(self.outer), ["posts.csv", "wall.toml", "work"])
        self.assertCountEqual(os.listdir(self.folder), [self.file, *names])

    def table(self, file):
        with open(self.folder / file, newline="") as stream:
            return list(csv.reader(stream))

    def report(self, name):
        self.fuseloop("report", name)
        for figure in (self.folder / name / "figures").iterdir():
            ElementTree.parse(figure)
        page = Tags((self.folder / name / "report.html").read_text())
        self.assertFalse(page.tags & {"script", "b"})
        return page.text

    def repeat(self, printed):
        """Gives the first printed command to a shell."""
        command = next(line for line in printed.splitlines() if f"{PROGRAM} run " in line)
        return json.loads(self.call("sh", "-c", command + " --json", code=1))

    def test_in_the_terminal(self):
        self.assertIn("\\x1b[2J\\x07\\u009b", self.fuseloop("check", self.file))
        self.fuseloop("check", self.file, "--resolved")
        self.assertIn(
            "would overlap =1+1",
            self.fuseloop("run", self.file, "--set", "robot.start=[3,0]", code=2),
        )
        self.fuseloop("run", CONTROLS, code=2)

    def test_in_a_run_folder_and_its_report(self):
        self.fuseloop("run", self.file, "--out", "run", code=1)
        self.assertEqual(self.table("run/events.csv")[1][2], "with " + NAME)
        live = self.report("run")
        result = self.folder / "run/result.json"
        result.write_text(result.read_text().replace('"digest": "', '"digest": "<b>'))
        for text in live, self.report("run"):
            self.assertIn("collision_moving with " + NAME.removesuffix(CONTROLS), text)
        self.assert_wrote_only("run")

    def test_in_a_sweep(self):
        key = f'obstacles."{KEYED}".height'
        values = [NAME, " =1", "-nan(A1)", "+1", "@a", "\tb"]
        printed = self.fuseloop(
            "sweep",
            self.file,
            "--seeds",
            "1",
            "--out",
            SHELL,
            "--vary",
            f"{key}=1,2",
            "--vary",
            "description=" + ",".join(map(json.dumps, values)),
            code=1,
        )
        for table in "runs.csv", "summary.csv":
            rows = self.table(f"{SHELL}/{table}")
            self.assertEqual(rows[0][:2], [key, "description"])
            self.assertEqual([row[1] for row in rows[1:7]], ["'" + value for value in values])
        database = sqlite3.connect(self.folder / SHELL / "sweep.sqlite")
        stored = database.execute("SELECT * FROM points JOIN runs USING (point)")
        self.assertEqual((stored.description[1][0], stored.fetchall()[0][2]), (key, NAME))
        database.close()
        self.assertIn(MARKUP, self.report(SHELL))
        self.assertEqual(self.repeat(printed)["metrics"]["collisions"], 1)
        self.assert_wrote_only(SHELL)

    def test_in_junit(self):
        printed = self.fuseloop("test", self.file, "--set", f"description={SHELL[1:]}", code=1)
        self.assertEqual(self.repeat(printed)["scenario"] + ".toml", self.file)
        self.fuseloop("test", self.file, "--set", "robot.start=[3,0]", "--junit", "out.xml", code=2)
        error = ElementTree.parse(self.folder / "out.xml").find(".//error")
        self.assertIn(NAME.removesuffix(CONTROLS), error.text)
        self.assert_wrote_only("out.xml")

    def test_in_the_scripts_for_sbatch(self):
        stand_in = self.folder / "bin/sbatch"  # It runs the job at once, as its only task.
        stand_in.parent.mkdir()
        stand_in.write_text(
            "#!/bin/sh\nfor last; do :; done\n"
            'SLURM_ARRAY_TASK_ID=1 sh -c "${last#--wrap=}" >/dev/null 2>&1\necho 7\n'
        )
        stand_in.chmod(0o755)
        self.fuseloop(
            "sweep",
            self.file,
            "--seeds",
            "1",
            "--slurm",
            "1",
            "--out",
            SHELL + "\n#",
            PATH=f"{stand_in.parent}:{os.environ['PATH']}",
        )
        self.assertEqual(len(self.table(SHELL + "\n#/runs.csv")), 2)
        self.assert_wrote_only("bin", SHELL + "\n#")

    def test_a_link_in_a_folder_does_not_lead_a_write_out_of_it(self):
        self.fuseloop(
            "sweep",
            self.file,
            "--seeds",
            "2",
            "--vary",
            "robot.max_speed=1,1.5",
            "--out",
            "sweep",
            code=1,
        )
        self.report("sweep")
        figure = next((self.folder / "sweep/figures").iterdir())
        for name in figure, ".runs.csv", "summary.csv", "plan/point-1.toml":
            link = self.folder / "sweep" / name
            link.unlink(missing_ok=True)
            link.symlink_to(self.outer / "escaped")
        self.fuseloop("report", "sweep")
        (self.folder / "sweep/figures").rename(self.folder / "sweep/old")
        (self.folder / "sweep/figures").symlink_to(self.outer)
        self.assertIn("in the way", self.fuseloop("report", "sweep", code=2))
        self.assert_wrote_only("sweep")


if __name__ == "__main__":
    main()
