"""Tests a released binary from outside, under qemu or Wine if it is another system's. `.ci/release` runs this."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
FROZEN = SOURCE / "tests/frozen"
sys.path.append(str(FROZEN))

from freeze_runs import summary
from freeze_terminal import Terminal, wait_until

# No single Windows code page holds all of these.
NAME = "Zoë Жук 山"
LEVEL = "tiles = '''\n..........\n@.......F.\n###..#####\n'''\n"
PATIENCE = 600


def setUpModule():
    global home, environment, binary
    home = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory())) / NAME
    shutil.copytree(FROZEN, home / "frozen")
    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(home), "USER": NAME}
    binary = [*filter(None, [options.qemu]), shutil.copy(options.binary, home)]
    if options.binary.suffix == ".exe":
        binary.insert(0, "wine64")
        start_wine()


def start_wine():
    """Left to itself, Wine would start and stop its services for every command."""
    environment.update(WINEPREFIX=str(home / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
    (home / "wine").mkdir()
    quietly = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver64", "--persistent"], check=True, **quietly)
    unittest.addModuleCleanup(subprocess.run, ["wineserver64", "--kill"], **quietly)
    subprocess.run(["wine64", "wineboot", "--init"], check=True, timeout=PATIENCE, **quietly)


def run(command):
    return subprocess.run(
        command, cwd=home, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE
    )


def output(command):
    result = run(command)
    assert result.returncode == 0, f"{command} ended with {result.returncode}:\n{result.stdout}{result.stderr}"
    return result.stdout


def tilehop(*arguments):
    return output([*binary, *arguments])


def native(*arguments):
    return output([options.native, *arguments])


def write(name, text):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(text)
    return name


def write_pack(folder):
    write(f"{folder}/pack.toml", "levels = ['côte/été.toml']")
    write(f"{folder}/côte/été.toml", LEVEL)
    return folder


def frozen_cases():
    for traces in sorted(FROZEN.glob("*/traces.jsonl")):
        for line in traces.read_text().splitlines():
            yield traces.parent.name, json.loads(line)


def replay_arguments(release, case):
    if "recording" in case:
        return ["replay", f"frozen/{release}/{case['recording']}", "--trace"]
    return ["replay", write("run.toml", case["written"]), "--level", f"frozen/{release}/{case['level']}", "--trace"]


def is_as_frozen(trace, case):
    """Later releases have added fields at the end of each line, which are left out."""
    fields = len(case["last"].split(","))
    lines = [",".join(line.removesuffix("}").split(",")[:fields]) + "}" for line in trace.splitlines()]
    return summary(lines) == {"digests": case["digests"], "last": case["last"]}


class Release(unittest.TestCase):
    def test_the_frozen_runs_are_exact_to_the_tick(self):
        changed = tomllib.loads((FROZEN / "changed.toml").read_text())
        cases = list(frozen_cases())
        chosen = cases[:: options.every]
        self.assertTrue(chosen)
        print(f"{len(chosen)} of {len(cases)} runs", end=" ... ", file=sys.stderr, flush=True)
        for release, case in chosen:
            name = f"{release}/{case['name']}"
            with self.subTest(name):
                arguments = replay_arguments(release, case)
                trace = tilehop(*arguments)
                if name in changed:
                    self.assertFalse(is_as_frozen(trace, case), "it is in changed.toml, but plays as it did")
                    self.assertTrue(trace == native(*arguments), "it plays differently on x86-64 Linux")
                else:
                    self.assertTrue(is_as_frozen(trace, case), "it does not play as it did")

    def test_check_passes_a_good_pack_and_names_a_bad_file(self):
        self.assertIn("lamp-lane", tilehop("check", "frozen/7d01540/home/moths"))
        result = run([*binary, "check", write("ошибка.toml", "tiles = 3")])
        self.assertEqual(result.returncode, 1)
        self.assertIn("ошибка.toml:1", result.stderr)

    def test_a_solved_run_wins_on_x86_64_linux_too(self):
        tilehop("check", write("跳.toml", LEVEL), "--solve", "--save-runs", "решения")
        self.assertIn('"won"', native("replay", "решения/跳.run.toml", "--trace").splitlines()[-1])

    def test_a_map_is_imported_as_on_x86_64_linux(self):
        shutil.copytree(SOURCE / "tests/maps", home / "карты")
        tilehop("import", "карты/json-template.tmx", "-o", "карты/地图.toml")
        imported = (home / "карты/地图.toml").read_bytes()
        native("import", "карты/json-template.tmx", "-o", "карты/地图.toml", "--force")
        self.assertEqual(imported, (home / "карты/地图.toml").read_bytes())

    def test_a_map_is_imported_with_its_art(self):
        shutil.copytree(SOURCE / "tests/maps", home / "絵")
        shutil.copy(FROZEN / "7d01540/home/moths/sprites/slime.png", home / "絵/t.png")
        tilehop("import", "絵/json-template.tmx", "--art", "-o", "絵のパック")
        self.assertTrue(list((home / "絵のパック").rglob("*.png")))
        native("check", "絵のパック")

    def test_an_exported_pack_opens_here_and_on_x86_64_linux(self):
        tilehop("init", "--pack", "набор")
        for pack in ["набор", write_pack("île")]:
            tilehop("export", pack, "-o", f"{pack}.zip")
            tilehop("check", f"{pack}.zip")
            native("check", f"{pack}.zip")

    def test_a_game_is_saved(self):
        def is_saved():
            return any("été.toml" in save.read_text() for save in home.rglob("tilehop/save.toml") if "frozen" not in save.parts)

        self.press_until(["play", write_pack("игра")], "Enter", is_saved)

    def test_the_editor_saves(self):
        self.press_until(["edit", "新しい.toml"], "C-s", (home / "新しい.toml").exists)
        tilehop("check", "新しい.toml")

    def test_a_server_answers_ssh_and_keeps_its_database(self):
        log = home / "serve.log"
        with log.open("w") as errors:
            command = [*binary, "serve", "--listen", "127.0.0.1:0", "--data-dir", "сервер"]
            server = subprocess.Popen(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=errors, stderr=errors)
        with server:
            try:
                port = wait_until(lambda: re.search(r"listening on 127.0.0.1:(\d+)\n", log.read_text()), log.read_text)[1]
                ssh = ["ssh", "-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"]
                self.assertIn("race", output([*ssh, "-p", port, "127.0.0.1", "help"]))
                tilehop("admin", "players", "--data-dir", "сервер")
            finally:
                server.kill()

    def press_until(self, arguments, key, is_done):
        """Goes by files and not by the screen, because Wine's console shows escape sequences as text."""
        with Terminal([*binary, *arguments], home, environment) as terminal:
            # Until the game has taken over the terminal, Ctrl-S would stop its output.
            wait_until(lambda: terminal.text().strip(), lambda: "nothing was drawn")
            wait_until(lambda: terminal.tap(key) or is_done(), terminal.text)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("binary", type=Path)
parser.add_argument("--native", required=True, help="the same release for x86-64 Linux, to compare with")
parser.add_argument("--qemu", help="the emulator that runs the binary")
parser.add_argument("--every", type=int, default=1, metavar="N", help="replay only every Nth frozen run")
options, rest = parser.parse_known_args()
unittest.main(argv=[parser.prog, *rest], verbosity=2)
