"""The real window, on an X server of the test's own, with real key and mouse events."""

import json
import os
import re
import shutil
import subprocess
import time

from harness import PATIENCE, PROGRAM, WALL, ProgramTest, main, require


class ViewerTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        require("Xvfb", "xdotool")
        server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1024x640x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ],
            stdout=subprocess.PIPE,
            text=True,
        )
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.environment = {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip()}

    def open(self, *words):
        self.viewer = subprocess.Popen(
            [PROGRAM, "view", *words, "--width", "1024", "--height", "640"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(self.viewer.stdout.close)
        self.addCleanup(self.viewer.wait)
        self.addCleanup(self.viewer.kill)
        self.window = self.xdotool("search", "--sync", "--name", ", seed ").split()[0]
        self.xdotool("windowmove", self.window, 0, 0, "mousemove", 300, 200)

    def close(self):
        self.xdotool("key", "q")
        return self.viewer.communicate(timeout=PATIENCE)[0]

    def xdotool(self, *words):
        return self.call("xdotool", *map(str, words))

    def wait(self, look, is_right):
        deadline = time.monotonic() + PATIENCE / 4
        while not is_right(seen := look()):
            self.assertLess(time.monotonic(), deadline, seen)
            time.sleep(0.05)
        return seen

    def expect(self, pattern):
        """Waits for a title that matches."""
        self.wait(
            lambda: self.xdotool("getwindowname", self.window),
            lambda title: re.search(pattern, title.strip()),
        )

    def picture(self):
        """A checksum of the map, as the server has it."""
        require("ffmpeg")
        return self.call(
            "ffmpeg",
            "-f",
            "x11grab",
            "-draw_mouse",
            "0",
            "-video_size",
            "600x340",
            "-i",
            self.environment["DISPLAY"] + "+14,50",
            "-frames:v",
            "1",
            "-f",
            "md5",
            "-",
        )

    def test_a_watched_run_has_the_digest_of_the_headless_one(self):
        self.open("showcase", "--keys", " ")
        self.xdotool("key", "Right", "period", "period", "comma")
        self.expect(r"seed 1: 5\.1 s, paused")
        self.xdotool("key", "End")
        self.expect("goal_reached")
        self.xdotool("mousemove", 400, 621, "mousedown", 1, "mousemove", 0, 621, "mouseup", 1)
        self.expect(r" 0\.0 s, paused")
        self.xdotool("key", "n")
        self.expect("seed 2")
        self.xdotool("key", "p", "space", *["plus"] * 6)
        self.expect("seed 1.*goal_reached")
        self.assertIn(self.result("showcase")["digest"], self.close())

    def test_zoom_pan_and_layers_change_the_picture_and_can_be_undone(self):
        self.open("wall.toml", "--at", "5", "--keys", " ")
        # A new title follows a new frame, so these make sure of one in the window's final place.
        for key, time_shown in ("period", r"5\.1"), ("comma", r"5\.0"):
            self.xdotool("key", key)
            self.expect(time_shown + " s, paused")
        seen = [self.picture()]
        for change in (
            ["click", 4],
            ["mousedown", 1, "mousemove", 350, 250, "mouseup", 1],
            ["key", 1],
        ):
            self.xdotool(*change)
            seen.append(self.wait(self.picture, lambda picture: picture not in seen))
        self.xdotool("key", 1, 0)
        self.wait(self.picture, seen[0].__eq__)

    def test_an_edit_is_reloaded_at_the_same_moment_and_a_broken_one_keeps_the_run(self):
        self.open("wall.toml", "--at", "7", "--keys", " ")
        (self.folder / "wall.toml").write_text("seed = 9\n" + WALL)
        self.expect(r"seed 9: 7\.0 s, paused$")
        (self.folder / "wall.toml").write_text("sed = 4\n" + WALL)
        self.expect(r"seed 9: 7\.0 s, paused \(error\)")
        (self.folder / "wall.toml").write_text("seed = 4\n" + WALL)
        self.expect(r"seed 4: 7\.0 s, paused$")

    def test_a_drive_at_a_wall_is_kept_safe_and_can_be_repeated(self):
        self.open("wall.toml", "--drive", "--keys", " ", "--speed", "10")
        self.xdotool("keydown", "Up", "key", "space")
        self.expect("driving, completed")
        self.xdotool("keyup", "Up", "key", "s")
        printed = self.close()
        repeated = self.result("drive-1")
        self.assertIn(repeated["digest"], printed)
        self.assertGreater(repeated["metrics"]["distance"], 9)
        self.assertEqual(repeated["metrics"]["collisions"], 0)

    def test_a_run_folder_shows_its_stored_run_when_the_scenario_gives_another(self):
        stored = self.result("wall.toml", "--out", "run")
        scenario = self.folder / "run/scenario.toml"
        scenario.write_text(scenario.read_text().replace("duration = 20", "duration = 5"))
        self.open("run", "--keys", " ")
        self.xdotool("key", "End")
        self.expect(r"20\.0 s.*completed")
        self.assertIn(stored["digest"], self.close())

    def test_screenshots_and_films(self):
        require("ffmpeg", "ffprobe")
        for file, frames in ("a.png", 1), ("a.gif", 3), ("a.mp4", 6):
            words = [
                "view",
                "wall.toml",
                "--at",
                "1",
                "--until",
                "1.2",
                "--width",
                "1024",
                "--screenshot" if frames == 1 else "--record",
                file,
            ]
            self.fuseloop(*words)
            stream = json.loads(
                self.call("ffprobe", "-count_frames", "-show_streams", "-of", "json", file)
            )["streams"][0]
            self.assertEqual((stream["width"], int(stream["nb_read_frames"])), (1024, frames))
            self.assertIn("already exists", self.fuseloop(*words, code=2))
        self.assertIn(
            "ffmpeg", self.fuseloop("view", "wall.toml", "--record", "b.mp4", code=2, PATH=".")
        )
        self.assertIn("--at", self.fuseloop("view", "wall.toml", "--at", "nan", code=2))

    def test_without_a_display_it_says_what_else_to_do(self):
        for display in "", self.environment["DISPLAY"] + ".7":  # Our server has no such screen.
            message = self.fuseloop("view", "wall.toml", code=2, DISPLAY=display)
            self.assertRegex(message, "fuseloop report.*xvfb-run")

    def test_the_program_itself_needs_no_graphics(self):
        self.assertNotRegex(self.call("ldd", PROGRAM), "sfml|libX11|libGL|libxcb")
        alone = shutil.copy(PROGRAM, self.folder)
        self.assertIn("SFML", self.call(alone, "view", "wall.toml", code=2))


if __name__ == "__main__":
    main()
