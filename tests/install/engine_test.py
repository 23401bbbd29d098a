"""Builds programs on the engine by the recipes of docs/installing.md."""

import re
import shutil
import unittest

from prefix import ROOT, InstalledTest, recipe

DISC = ".###.\n#####\n#####\n#####\n.###.\n"
DRAW = ROOT / "tests" / "install" / "draw.cpp"
FIRST = ROOT / "examples" / "first.cpp"


class EngineTest(InstalledTest):
    component = "engine"

    def setUp(self):
        super().setUp()
        self.env |= {"CCACHE_BASEDIR": str(self.folder), "CCACHE_NOHASHDIR": "1", "CMAKE_GENERATOR": "Ninja"}

    def hide_the_synthesiser(self):
        self.env["PKG_CONFIG_LIBDIR"] = str(self.folder)

    def configure(self, source, lines, *options, status=0):
        shutil.copy(source, self.folder)
        heading = "" if "project(" in lines else "cmake_minimum_required(VERSION 3.25)\nproject(draw CXX)\n"
        (self.folder / "CMakeLists.txt").write_text(heading + lines)
        return self.call("cmake", "-B", "build", *options, status=status)

    def find(self, source, lines, status=0):
        return self.configure(source, lines, f"-DCMAKE_PREFIX_PATH={self.prefix}", status=status)

    def fetch(self, source, lines):
        """The repository holds the checkout as it is now, committed or not."""
        git = ("git", "--git-dir=engine.git", f"--work-tree={ROOT}", "-c", "user.name=test", "-c",
               "user.email=test@localhost", "-c", "commit.gpgsign=false")
        self.call("git", "init", "--bare", "--initial-branch=main", "engine.git")
        self.call(*git, "add", "--all")
        self.call(*git, "commit", "--no-verify", "--message=Snapshot")
        self.configure(source, lines.replace("/path/to/rasterbeat", str(self.folder / "engine.git")))

    def pkg_config_path(self):
        return str(next(self.prefix.rglob("pkgconfig")))

    def compile(self, source, command):
        shutil.copy(source, self.folder)
        self.call("sh", "-ec", command.replace("g++", '"$CXX"'), PKG_CONFIG_PATH=self.pkg_config_path())

    def expect_disc(self, program):
        self.assertEqual(self.call(program), DISC)
        self.assertNotRegex(self.call("ldd", program), "fluidsynth|xmp|sqlite|SDL")

    def expect_film(self, program):
        """It needs no assets, and its picture moves."""
        for seconds in ("1", "1.2"):
            self.call(program, "--record", f"{seconds}.png", "--seconds", seconds)
        self.assertNotEqual((self.folder / "1.png").read_bytes(), (self.folder / "1.2.png").read_bytes())

    def test_the_first_program_by_find_package(self):
        self.find(FIRST, recipe("find_package", "first.cpp"))
        self.call("cmake", "--build", "build")
        self.expect_film("build/first")

    def test_the_first_program_by_pkg_config(self):
        self.compile(FIRST, recipe("pkg-config", "first.cpp"))
        self.expect_film("./first")

    def test_a_whole_game_needs_only_what_is_installed(self):
        self.compile(FIRST.with_name("halo.cpp"), recipe("pkg-config", "first.cpp").replace("first", "halo"))
        self.expect_film("./halo")

    def test_a_window_needs_no_synthesiser_or_database(self):
        needs = self.call("pkg-config", "--libs", "rasterbeat-app", PKG_CONFIG_PATH=self.pkg_config_path())
        self.assertIn("-lSDL2", needs)
        self.assertNotRegex(needs, "fluidsynth|xmp|sqlite")

    def test_drawing_by_find_package(self):
        self.hide_the_synthesiser()
        self.find(DRAW, recipe("find_package", "draw.cpp"))
        self.call("cmake", "--build", "build")
        self.expect_disc("build/draw")

    def test_drawing_by_fetch_content(self):
        self.hide_the_synthesiser()
        lines = recipe("FetchContent").replace("first", "draw")
        self.fetch(DRAW, lines.replace("include(", "set(RASTERBEAT_MODULES gfx)\ninclude("))
        self.call("cmake", "--build", "build")
        self.expect_disc("build/draw")

    def test_drawing_by_pkg_config(self):
        self.compile(DRAW, recipe("pkg-config", "draw.cpp"))
        self.expect_disc("./draw")

    def test_fetch_content_leaves_out_the_tests_and_the_game(self):
        self.fetch(FIRST, recipe("FetchContent"))
        sources = self.call("ninja", "-C", "build", "-t", "commands")
        self.assertEqual(set(re.findall(r"-c \S*rasterbeat-src/(\w+)/", sources)), {"src"})
        self.assertIn("/src/audio/", sources)

    def test_a_missing_library_is_named(self):
        self.hide_the_synthesiser()
        output = self.find(DRAW, "find_package(rasterbeat REQUIRED)", status=1)
        self.assertRegex(output, r"needs\s+the\s+library\s+fluidsynth")

    def test_an_unknown_module_is_named(self):
        output = self.find(DRAW, "find_package(rasterbeat REQUIRED COMPONENTS physics)", status=1)
        self.assertIn("'physics' is not installed", output)


if __name__ == "__main__":
    unittest.main()
