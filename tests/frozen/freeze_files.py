"""Freezes what a release stores, by playing it in a pty: a config, a save, a server's folder and unsaved work."""

import fcntl
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios
import time
import tomllib
from pathlib import Path

# Stored files name their home. The tests put theirs in its place.
HOME = Path("/tmp/tilehop-frozen")
ENVIRONMENT = {"PATH": os.environ["PATH"], "HOME": str(HOME), "TERM": "xterm-kitty", "LANG": "C.UTF-8"}
ENVIRONMENT |= {"XDG_CONFIG_HOME": str(HOME / "config"), "XDG_DATA_HOME": str(HOME / "data")}
SAVE = HOME / "data/tilehop/save.toml"


def level(name, floor=6):
    return f"name = '{name}'\ntiles = '''\n@.o{'.' * (floor - 4)}F\n{'#' * floor}\n'''\n"


INPUTS = {
    "short.toml": level("Short"),
    "draft.toml": level("Draft"),
    "fast.toml": "[physics]\nwalk_speed = 6\n",
    "pond/pack.toml": "title = 'Pond Life'\nlevels = ['reeds.toml', 'lilies.toml']\n[kinds.walker]\nspeed = 3\n",
    "pond/reeds.toml": level("Reeds", 7),
    "pond/lilies.toml": level("Lilies", 8),
    "served/dash.toml": level("Dash", 9),
}


class Terminal:
    """Answers as kitty does, so that keys have releases. It waits by the clock, and reads no screen."""

    def __init__(self, *command):
        self.pty, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        streams = {"stdin": inside, "stdout": inside, "stderr": inside}
        self.program = subprocess.Popen(["setsid", "--ctty", *command], cwd=HOME, env=ENVIRONMENT, **streams)
        self.wait(3)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(2)
        self.program.kill()
        self.program.wait()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while select.select([self.pty], [], [], max(0, end - time.monotonic()))[0] and time.monotonic() < end:
            output = os.read(self.pty, 1 << 16)
            for question, answer in [(b"\x1b[?u", b"\x1b[?11u"), (b"\x1b[6n", b"\x1b[24;80R"), (b"\x1b[c", b"\x1b[?62c")]:
                os.write(self.pty, answer * output.count(question))

    def press(self, key):
        os.write(self.pty, f"\x1b[{ord(key)}u".encode())

    def release(self, key):
        os.write(self.pty, f"\x1b[{ord(key)};1:3u".encode())

    def hold(self, key, seconds):
        self.press(key)
        self.wait(seconds)
        self.release(key)

    def tap(self, keys):
        for key in keys:
            self.hold(key, 0.05)
            self.wait(0.4)


def win_first_level(command, saves, run):
    """Presses the keys of a recording by the clock, until that happens to be exact enough."""
    keys = {"left": "a", "right": "d", "down": "s", "run": "x", "jump": " ", "fire": "f"}
    while not any("ticks" in save.read_text() for save in saves.glob("*.toml")):
        for save in saves.glob("*.toml"):
            save.unlink()
        with Terminal(*command) as terminal:
            terminal.tap("\r\r\r")
            held, due = set(), time.monotonic()
            for ticks, *buttons in map(str.split, tomllib.loads(run.read_text())["inputs"]):
                for button in held - set(buttons):
                    terminal.release(keys[button])
                for button in set(buttons) - held:
                    terminal.press(keys[button])
                held, due = set(buttons), due + int(ticks) / 60
                terminal.wait(due - time.monotonic())
            terminal.wait(3)


def walk_to_flag(*command, menus=""):
    with Terminal(*command) as terminal:
        terminal.tap(menus)
        terminal.hold("d", 3)


def play_locally(binary, first_run):
    win_first_level([binary], SAVE.parent, first_run)
    walk_to_flag(binary, "play", "pond", menus="\r")
    walk_to_flag(binary, "play", "short.toml")
    walk_to_flag(binary, "play", "short.toml", "--config", "fast.toml")
    with Terminal(binary) as terminal:
        terminal.tap("sssss\r" + "ssddsddsasd")  # Settings: 256 colours, characters, quieter, the bell
    with Terminal(binary, "edit", "draft.toml") as terminal:
        terminal.tap(" ")
        terminal.wait(3)


def play_on_server(binary, first_run):
    def ssh(port, name, key):
        options = [f"IdentityFile={key}", "IdentitiesOnly=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null"]
        return ["ssh", "-F", "none", "-p", port, *(f"-o{option}" for option in options), f"{name}@127.0.0.1"]

    def serve(*arguments):
        command = [binary, "serve", "--listen", "127.0.0.1:0", "--data-dir", "server", *arguments]
        server = subprocess.Popen(command, cwd=HOME, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True)
        return server, next(found[1] for line in server.stderr if (found := re.search(r"127.0.0.1:(\d+)", line)))

    for name in ["ann", "bob"]:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", HOME / name], check=True)
    server, port = serve()
    win_first_level(ssh(port, "ann", "ann"), HOME / "server/players", first_run)
    server.terminate()
    server.wait()
    server, port = serve("--levels", "served")
    for name, key in [("ann", "ann"), ("bob", "bob"), ("cat", "none")]:
        walk_to_flag(*ssh(port, name, key), menus="\r")
    server.terminate()
    server.wait()


def freeze(binary, out):
    HOME.mkdir()
    for name, text in INPUTS.items():
        (HOME / name).parent.mkdir(exist_ok=True)
        (HOME / name).write_text(text)
    run = lambda *arguments: subprocess.check_output([binary, *arguments], cwd=HOME, env=ENVIRONMENT, text=True)
    run("init")
    first_level = tomllib.loads((out / "levels/pack.toml").read_text())["levels"][0]["file"]
    first_run = out / "runs/hold" / first_level.replace(".toml", ".run.toml")
    play_locally(binary, first_run)
    play_on_server(binary, first_run)
    (HOME / "times.txt").write_text(run("times", "--data-dir", "server"))
    shutil.move(HOME, out / "home")
