"""The installed game, what the shell and the desktop know of it, and its Debian package."""

import re
import shutil
import unittest

from prefix import BUILD, ROOT, InstalledTest, recipe

COMPLETE = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_rasterbeat "$1" "${@: -1}" "${@: -2:1}"; printf '%s\\n' "${COMPREPLY[@]}" """


class GameTest(InstalledTest):
    component = "game"

    def setUp(self):
        super().setUp()
        self.program = self.prefix / "bin" / "rasterbeat"
        self.share = self.prefix / "share"

    def options_by_command(self):
        listing = self.call(self.program, "--help").split("Subcommands:")[1]
        names = re.findall(r"^  (\w+)", listing, re.M)
        helps = {name: self.call(self.program, name, "--help") for name in names}
        self.assertIn("record", helps)
        return {name: set(",".join(re.findall(r"^  (-\S+)", text, re.M)).split(","))
                for name, text in helps.items()}

    def complete(self, *words):
        script = self.share / "bash-completion" / "completions" / "rasterbeat"
        return set(self.call("bash", "-c", COMPLETE, "bash", script, self.program, *words).split())

    def test_every_mode_finds_its_assets_through_a_link(self):
        (self.folder / "link").symlink_to(self.program)
        for mode in ("ride", "bounce", "raid", "hop"):
            self.call("./link", "record", "--mode", mode, "--at", "0", "-o", f"{mode}.png")
            self.assertEqual((self.folder / f"{mode}.png").read_bytes()[1:4], b"PNG")

    def test_the_map_in_the_manual_can_be_finished(self):
        (self.folder / "map.tmx").write_text(recipe("<map", page="levels.md"))
        self.assertRegex(self.call(self.program, "check", "map.tmx"), "^cleared raid")

    def test_the_manual_page_has_every_option_under_its_command(self):
        page = (self.share / "man" / "man6" / "rasterbeat.6").read_text()
        page = page.replace("\\-", "-").replace("\\&", "")
        parts = dict(re.findall(r'^\.SS "rasterbeat (\w+)(.*?)(?=^\.S[SH])', page, re.M | re.S))
        listed = {name: set(", ".join(["-h", "--help", *re.findall(r"\\fB(-.*?)\\fR", text)]).split(", "))
                  for name, text in parts.items()}
        self.assertEqual(listed, self.options_by_command())
        self.assertIn("easy|normal|hard|expert", parts["play"])

    def test_completion_offers_every_command_and_its_options(self):
        commands = self.options_by_command()
        self.assertEqual(self.complete(""), set(commands))
        for name, options in commands.items():
            self.assertEqual(self.complete(name, "-"), options)

    def test_completion_offers_choices_and_files(self):
        (self.folder / "real.mid").touch()
        self.assertEqual(self.complete("rea"), {"real.mid"})
        self.assertEqual(self.complete("real.mid", "--mode", "r"), {"ride", "raid"})
        self.assertEqual(self.complete("check", "--difficulty", "=", "e"), {"easy", "expert"})
        self.assertEqual(self.complete("record", "--bot", "="), {"perfect", "human", "random", "idle"})
        self.assertEqual(self.complete("record", "-o", ""), set())

    @unittest.skipUnless(shutil.which("desktop-file-validate"), "needs desktop-file-utils")
    def test_the_desktop_entry_is_valid(self):
        entry = self.share / "applications" / "rasterbeat.desktop"
        self.assertEqual(self.call("desktop-file-validate", entry), "")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_the_package_holds_the_game_and_names_what_it_needs(self):
        package = self.call(ROOT / "packaging" / "make-deb", BUILD, self.folder).splitlines()[-1]
        needs = {need.split()[0] for need in self.call("dpkg-deb", "--field", package, "Depends").split(",")}
        self.assertLessEqual({"libsdl2-2.0-0", "libfluidsynth3", "ffmpeg", "fluid-soundfont-gm"}, needs)
        self.call("dpkg-deb", "--extract", package, ".")
        self.call("usr/bin/rasterbeat", "record", "--at", "0", "-o", "frame.png")
        for name in ("icons/hicolor/64x64/apps/rasterbeat.png", "mime/packages/rasterbeat.xml",
                     "man/man6/rasterbeat.6.gz", "doc/rasterbeat/copyright"):
            self.assertTrue((self.folder / "usr" / "share" / name).is_file(), name)


if __name__ == "__main__":
    unittest.main()
