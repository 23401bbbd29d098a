#!/usr/bin/python3
"""Runs clang-tidy on the given sources, or on all, skipping those that passed with the same inputs."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "rasterbeat" / "tidy"
TIDY = "clang-tidy-16"
COMMANDS = "compile_commands.json"
VERSION = subprocess.check_output([TIDY, "--version"])


def fingerprint(command: str) -> str:
    """Covers the flags, the settings and every file of ours that the source includes, wherever it is."""
    words = shlex.split(command)
    del words[words.index("-o"):words.index("-o") + 2]
    rule = subprocess.check_output([*words, "-MM"], text=True).replace("\\\n", "")
    digest = hashlib.sha256(VERSION + command.replace(str(ROOT), "").encode())
    for name in [str(ROOT / ".clang-tidy"), *shlex.split(rule)[1:]]:
        digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def browser_flags(command: str) -> list[str]:
    """Those that Emscripten adds by itself."""
    compiler = shlex.split(command)[0]
    flags = subprocess.check_output([compiler, "--cflags"], text=True) if compiler.endswith("em++") else ""
    return [f"--extra-arg={flag}" for flag in flags.split()]


def passes(build: Path, entry: dict[str, str]) -> bool:
    mark = PASSED / fingerprint(entry["command"])
    if not mark.exists():
        command = [TIDY, "--quiet", "-p", str(build), *browser_flags(entry["command"]), entry["file"]]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if result.returncode != 0:
            print(result.stdout, flush=True)
            return False
        mark.touch()
    return True


def main() -> int:
    chosen = [Path(name).resolve() for name in sys.argv[1:]] or [ROOT]
    # The browser's build adds the sources that the desktop's lacks.
    entries: dict[str, tuple[Path, dict[str, str]]] = {}
    for commands in [ROOT / "build" / COMMANDS, *ROOT.glob(f"build/wasm/{COMMANDS}")]:
        for entry in json.loads(commands.read_text()):
            if any(Path(entry["file"]).is_relative_to(path) for path in chosen):
                entries.setdefault(entry["file"], (commands.parent, entry))
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda job: passes(*job), entries.values())).count(False)
    print(f"clang-tidy: {len(entries)} files, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
