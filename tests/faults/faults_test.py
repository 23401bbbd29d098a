"""What goes wrong around a command. Each fault ends in one line, the old file as it was, and no other."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from program import MIDI, MOD, PROGRAM, ProgramTest

SMALL = ["--size", "160x120"]
WRITERS = {"a.wav": ["render", MOD, "--seconds", 2, "-o"],
           "a.png": ["record", MOD, *SMALL, "-o"],
           "a.gif": ["record", MOD, *SMALL, "--seconds", 1, "-o"],
           "a.mp4": ["record", MOD, *SMALL, "--seconds", 1, "-o"],
           "chart.png": ["chart", MOD, "-o"],
           "a.rbr": ["check", MOD, "--save-replay"]}
LONG_WRITERS = {"a.wav": ["render", MIDI, "-o"],
                "a.gif": ["record", MOD, "--seconds", 7000, "-o"],
                "a.mp4": ["record", MOD, "--seconds", 7000, "-o"]}


class Faults(ProgramTest):
    def launch(self, *words, **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": self.env}
        process = self.enterContext(subprocess.Popen([PROGRAM, *map(str, words)], cwd=self.folder, text=True,
                                                     start_new_session=True, **defaults | options))
        self.addCleanup(process.kill)
        return process

    def overwrite(self, name, words, **options):
        for file in self.folder.iterdir():
            file.unlink()
        (self.folder / name).write_text("old")
        return self.launch(*words, name, **options)

    def expect_end(self, process, name, cause, status=1):
        errors = process.communicate(timeout=120)[1]
        self.assertEqual(process.returncode, status, errors)
        self.assertRegex(errors, rf"\Arasterbeat: .*{name}: .*{cause}.*\n\Z")
        self.assertEqual({file.name: file.read_bytes() for file in self.folder.iterdir()}, {name: b"old"})
        with self.assertRaises(ProcessLookupError, msg="ffmpeg lives on"):
            os.killpg(process.pid, 0)

    def wait_for_output(self, process):
        while sum(file.stat().st_size for file in self.folder.iterdir()) <= len("old"):
            self.assertIsNone(process.poll())
            time.sleep(0.01)

    def with_ffmpeg(self, script):
        """An environment whose ffmpeg runs `script` first."""
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "ffmpeg").write_text(f'#!/bin/sh\n{script}\nexec {shutil.which("ffmpeg")} "$@"\n')
        (folder / "ffmpeg").chmod(0o755)
        return self.env | {"PATH": f"{folder}:{self.env['PATH']}"}

    def closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def test_room_runs_out_early_or_at_the_last_byte(self):
        for name, words in WRITERS.items():
            self.call(*words, name)
            for room in (100, (self.folder / name).stat().st_size - 1):
                def cap():
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

                with self.subTest(name, room=room):
                    self.expect_end(self.overwrite(name, words, preexec_fn=cap), name, "File too large")

    def test_the_disk_is_full(self):
        for name, words in WRITERS.items():
            (self.folder / name).symlink_to("/dev/full")
            self.assertRegex(self.call(*words, name, status=1)[1], rf"\A.*{name}: .*No space left.*\n\Z")
        self.assertEqual({file.name for file in self.folder.iterdir()}, set(WRITERS))

    def test_ffmpeg_is_missing(self):
        for name in ("a.gif", "a.mp4"):
            process = self.overwrite(name, WRITERS[name], env=self.env | {"PATH": "/nowhere"})
            self.expect_end(process, name, "apt install ffmpeg")

    def test_ffmpeg_dies(self):
        deaths = [("a.gif", "echo 'Unknown encoder' >&2; echo more >&2; exit 1", "Unknown encoder"),
                  ("a.gif", "cat >/dev/null; exit 3", "status 3"),
                  ("a.gif", "yes complaint | head -c 1000000 >&2; exit 1", "complaint"),
                  ("a.mp4", "head -c 99999 >/dev/null; kill -KILL $$", "Killed"),
                  ("a.mp4", "kill -TERM $$", "Terminated"),
                  ("a.mp4", 'case "$*" in *aac*) kill -KILL $$; esac', "Killed")]
        for name, script, cause in deaths:
            with self.subTest(script):
                process = self.overwrite(name, WRITERS[name], env=self.with_ffmpeg(script))
                self.expect_end(process, name, cause)

    def test_an_interrupt(self):
        def heed():
            signal.signal(number, signal.SIG_DFL)

        # A terminal sends Ctrl-C to ffmpeg as well.
        senders = {signal.SIGINT: os.killpg, signal.SIGTERM: os.kill, signal.SIGHUP: os.kill}
        for name, words in LONG_WRITERS.items():
            for number, send in senders.items():
                with self.subTest(name, signal=number):
                    process = self.overwrite(name, words, preexec_fn=heed)
                    self.wait_for_output(process)
                    send(process.pid, number)
                    self.expect_end(process, name, "interrupted", -number)

    def test_an_interrupt_while_ffmpeg_is_awaited(self):
        for script in ("kill -TERM $PPID; exec sleep 999",
                       'case "$*" in *aac*) kill -TERM $PPID; exec sleep 999; esac'):
            process = self.overwrite("a.mp4", WRITERS["a.mp4"], env=self.with_ffmpeg(script))
            self.expect_end(process, "a.mp4", "interrupted", -signal.SIGTERM)

    def test_the_reader_of_an_output_file_goes(self):
        process = self.launch("render", MOD, "-o", "/dev/stdout")
        process.stdout.buffer.read(99)
        process.stdout.close()
        self.assertEqual(process.stderr.read(), "rasterbeat: /dev/stdout: cannot be written: Broken pipe\n")
        self.assertEqual(process.wait(), 1)

    def test_the_reader_of_a_listing_goes(self):
        for words in (["info", MOD, "--notes"], ["chart", MOD], ["check", MOD, "--save-replay", "a.rbr"]):
            process = self.launch(*words, stdout=self.closed_pipe())
            self.assertEqual((process.communicate()[1], process.returncode), ("", -signal.SIGPIPE))
        self.call("replay", "a.rbr", "--verify")

    def test_a_listing_meets_a_full_disk(self):
        for words in (["info", MOD], ["info", MOD, "--notes"], ["chart", MOD, "--json"],
                      ["check", MOD, "none"], ["--help"]):
            with open("/dev/full", "w") as full:
                process = self.launch(*words, stdout=full)
            self.assertEqual(process.communicate()[1],
                             "rasterbeat: standard output: cannot be written: No space left on device\n")
            self.assertEqual(process.returncode, 1)

    def test_messages_that_go_nowhere_change_no_result(self):
        warned = ["record", MOD, "--display", "mono", *SMALL, "--seconds", 1, "-o", "a.gif"]
        with open("/dev/full", "w") as full:
            for errors in (full, self.closed_pipe()):
                self.assertEqual(self.launch(*warned, stderr=errors).wait(), 0)
                self.assertEqual([file.name for file in self.folder.iterdir()], ["a.gif"])
                self.assertEqual(self.launch("info", "none", stderr=errors).wait(), 1)


if __name__ == "__main__":
    unittest.main()
