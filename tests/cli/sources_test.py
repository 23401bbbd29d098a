"""Songs from gzip files, zips and URLs, and the songs of replays."""

import functools
import gzip
import http.server
import json
import shutil
import threading
import unittest
import zipfile

from program import MIDI, MOD, ProgramTest


class Sources(ProgramTest):
    def setUp(self):
        super().setUp()
        self.requests = requests = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_request(self, *_):
                requests.append(self.path)

            def log_error(self, *_):
                pass

        handler = functools.partial(Handler, directory=self.folder)
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}/"

        (self.folder / "a.mod.gz").write_bytes(gzip.compress(MOD.read_bytes()))
        self.zip("one.zip", {"a.mod": MOD.read_bytes(), "notes.txt": b"hello"})
        self.zip("two.zip", {"b.mid": MIDI.read_bytes(), "Папка/a b.mod": MOD.read_bytes()})

    def zip(self, name, members):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as pack:
            for member, content in members.items():
                pack.writestr(member, content)

    def results(self, song):
        self.call("render", song, "-o", "a.wav", "--seconds", 0.2)
        self.call("record", song, "-o", "a.png", "--size", "160x120")
        files = [(self.folder / name).read_bytes() for name in ("a.wav", "a.png")]
        return self.json("info", song), self.json("chart", song), self.json("check", song)["hash"], files

    def test_every_command_gives_what_the_plain_file_does(self):
        plain = self.results(MOD)
        for song in ("a.mod.gz", "one.zip", "two.zip/Папка/a b.mod", self.url + "a.mod.gz#top",
                     self.url + "two.zip#Папка/a b.mod"):
            self.assertTrue(self.results(song) == plain, song)

    def test_check_takes_every_song_of_a_zip_and_downloads_it_once(self):
        lines = self.call("check", ".", self.url + "two.zip", "--json")[0].splitlines()
        self.assertEqual([json.loads(line)["song"] for line in lines],
                         ["./a.mod.gz", "./one.zip/a.mod", "./two.zip/b.mid", "./two.zip/Папка/a b.mod",
                          self.url + "two.zip#b.mid", self.url + "two.zip#Папка/a b.mod"])
        self.assertEqual(self.requests, ["/two.zip"])

    def test_what_gives_no_song_is_explained(self):
        self.zip("none.zip", {"notes.txt": b"hello"})
        self.zip("bad.zip", {"\x1b[2J.mid": b""})
        (self.folder / "bomb.mid.gz").write_bytes(gzip.compress(bytes(1 << 20)) * 1000)
        for song, message in (("two.zip", "two.zip: it holds 2 songs: name one, such as two.zip/b.mid"),
                              ("two.zip/c.mid", "it holds no song c.mid"),
                              ("a.mod.gz/c.mid", "a.mod.gz is neither a folder nor a zip file"),
                              ("none.zip", "none.zip: it holds no MIDI or tracker songs"),
                              ("bad.zip", "bad.zip/ [2J.mid: the file is empty"),
                              ("bomb.mid.gz", "bomb.mid.gz: it unpacks to more than the limit of 64 MiB"),
                              (self.url + "c.mid", "c.mid: the server answered with status 404"),
                              (MIDI.as_uri(), "only http and https")):
            self.assertIn(message, self.call("info", song, status=1)[1])
        errors = self.call("check", "two.zip/b.mid", "--save-replay", "two.zip", status=1)[1]
        self.assertIn("input too", errors)

    def test_a_replay_finds_its_song_in_a_zip_and_never_downloads(self):
        self.zip("own.zip", {"c.mod": MOD.read_bytes() + b"\0"})
        self.call("check", "own.zip", "--save-replay", "a.rbr")
        self.call("record", "a.rbr", "-o", "a.png")
        self.call("check", self.url + "own.zip?key=secret", "--save-replay", "b.rbr")
        self.assertNotIn(b"secret", (self.folder / "b.rbr").read_bytes())
        (self.folder / "own.zip").rename(self.folder / "moved.zip")
        self.assertIn("is not found", self.call("record", "b.rbr", "-o", "a.png", status=1)[1])
        self.assertEqual(len(self.requests), 1)
        self.call("record", "b.rbr", "-o", "a.png", "--song", self.url + "moved.zip")

    def test_a_replay_finds_its_song_in_the_library(self):
        shutil.copy(MIDI, self.folder / "c.mid")
        self.call("check", "c.mid", "--save-replay", "a.rbr")
        self.call("record", "a.rbr", "-o", "beside.png")
        shutil.copy(MOD, self.folder / "c.mid")
        self.call("record", "a.rbr", "-o", "listed.png")
        self.assertEqual((self.folder / "listed.png").read_bytes(), (self.folder / "beside.png").read_bytes())

    def test_options_that_a_replay_has_settled_are_refused(self):
        self.call("check", MOD, "--save-replay", "a.rbr")
        for option in ("--difficulty=normal", "--bot=idle", "--mode=hop", "--part=0", "--dialect=hss",
                       "--arrangement=all"):
            errors = self.call("record", "a.rbr", "-o", "a.png", option, status=2)[1]
            self.assertIn(option.split("=")[0], errors)
        for option in ("--difficulty=hard", "--autoplay", "--save-replay=b.rbr"):
            self.call("play", "a.rbr", option, status=2)
        self.assertIn("--song", self.call("record", MOD, "-o", "a.png", "--song", MOD, status=2)[1])
        self.assertFalse((self.folder / "a.png").exists())


if __name__ == "__main__":
    unittest.main()
