"""Reports, as headless Chromium reads them."""

import html
import json
import re
from xml.etree import ElementTree

from harness import ProgramTest, main, require

MARKUP = "<img src=x><b>&amp;\"'"
# Added to a copy of the page. It measures with the browser's own fonts and layout.
PROBE = """<script>
const all = (query, root = document) => [...root.querySelectorAll(query)];
const touch = (a, b) =>
  a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
const crowded = all("svg").flatMap(svg => {
  const frame = svg.getBoundingClientRect();
  const labels = all("text", svg).filter(text => text.textContent);
  const boxes = labels.map(text => text.getBoundingClientRect());
  return labels.filter((_, i) =>
      boxes[i].left < frame.left - 1 || boxes[i].right > frame.right + 1 ||
      boxes.slice(0, i).some(other => touch(other, boxes[i]))).map(text => text.textContent);
});
document.title = JSON.stringify({
  crowded,
  figures: all("figure").filter(figure => figure.offsetHeight > 60).map(figure => figure.id),
  foreign: all("img, b, script, link").length - 1,
  outside: all("[href]").filter(node => !node.getAttribute("href").startsWith("data:")).length,
  too_wide: document.documentElement.scrollWidth > innerWidth,
  text: document.querySelector("main").textContent,
});
</script>"""


class ReportTest(ProgramTest):
    def read(self, name):
        require("chromium")
        probed = self.folder / "probed.html"
        probed.write_text((self.folder / name / "report.html").read_text() + PROBE)
        # The sandbox does not start as root, or in most containers.
        document = self.call(
            "chromium",
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--window-size=1100,900",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={self.folder}/profile",
            "--dump-dom",
            probed.as_uri(),
        )
        page = json.loads(html.unescape(re.search("<title>(.*?)</title>", document, re.S)[1]))
        self.assertEqual(
            [page[key] for key in ("crowded", "foreign", "outside", "too_wide")], [[], 0, 0, False]
        )
        files = list((self.folder / name / "figures").iterdir())
        self.assertCountEqual([file.stem for file in files], page["figures"])
        for file in files:
            self.assertEqual(
                ElementTree.parse(file).getroot().tag, "{http://www.w3.org/2000/svg}svg"
            )
        return page

    def test_a_run_has_every_figure_and_markup_stays_text(self):
        (self.folder / f"{MARKUP}.toml").write_text(
            f'format = 1\nextends = "showcase"\ndescription = {json.dumps("</p>" + MARKUP)}\n'
        )
        result = self.result(f"{MARKUP}.toml", "--out", "run")
        self.assertIn("run/report.html", self.fuseloop("report", "run"))
        page = self.read("run")
        self.assertEqual(
            page["figures"],
            [
                "map",
                "errors",
                "belief",
                "camera",
                "closest-decision",
                "closest-opinions",
                "closest-products",
            ],
        )
        self.assertTrue(page["text"].startswith(f"{MARKUP}\n</p>{MARKUP}"))
        self.assertIn(result["digest"], page["text"])
        self.assertIn(f"position_rmse{result['metrics']['position_rmse']:.3f}", page["text"])

    def test_a_run_that_ends_badly_shows_why(self):
        self.fuseloop(
            "report",
            "starter",
            "--set",
            "duration=4",
            "--out",
            "run",
            "--set",
            "events=[{at=1, do='fault', kind='stuck', sector=4}]",
        )
        page = self.read("run")
        self.assertIn("end-decision", page["figures"])
        self.assertIn("sector 4 is distrusted", page["text"])

    def test_a_sweep_has_curves_heat_maps_comparisons_and_commands(self):
        self.fuseloop(
            "sweep",
            "wall.toml",
            "--vary",
            "robot.max_speed=0.5,1,2",
            "--vary",
            "description=plain,<b>bold",
            "--seeds",
            "3",
            "--out",
            "sweep",
        )
        tables = (self.folder / "sweep/summary.csv").read_text()
        self.fuseloop("report", "sweep")
        page = self.read("sweep")
        self.assertLessEqual({"distance", "distance-heat", "distance-paired"}, set(page["figures"]))
        self.assertIn("description=<b>bold", page["text"])
        self.assertIn("fuseloop run ", page["text"])
        self.assertEqual((self.folder / "sweep/summary.csv").read_text(), tables)

    def test_the_papers_figures_take_one_command_each(self):
        ElementTree.fromstring(self.fuseloop("draw-schemes"))
        for scenario, figure in ("table_1", "products"), ("table_3", "posterior"):
            self.fuseloop("report", scenario, "--out", scenario)
            ElementTree.parse(self.folder / scenario / f"figures/snapshot-1-{figure}.svg")

    def test_an_hour_stays_under_five_megabytes(self):
        self.result(
            "wall.toml",
            "--set",
            "duration=3600",
            "--set",
            "avoidance.memory=false",
            "--out",
            "hour",
        )
        self.fuseloop("report", "hour")
        self.assertLess((self.folder / "hour/report.html").stat().st_size, 5e6)

    def test_only_its_own_files_are_replaced(self):
        self.assertIn("--out", self.fuseloop("report", "wall.toml", code=2))
        self.fuseloop("report", "wall.toml", "--out", "run")
        self.fuseloop("report", "run")
        (self.folder / "run/report.html").write_text("mine")
        self.assertIn("left as it is", self.fuseloop("report", "run", code=2))
        self.assertEqual((self.folder / "run/report.html").read_text(), "mine")


if __name__ == "__main__":
    main()
