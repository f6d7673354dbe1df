"""Freezes what a release stores, by playing it: a config, packs, a save, unsaved work and a server's folder."""

import contextlib
import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from freeze_terminal import PATIENCE, Terminal, wait_until

# Stored files name their home. The tests put theirs in its place.
HOME = Path("/tmp/tilehop-frozen")
ENVIRONMENT = {"PATH": os.environ["PATH"], "HOME": str(HOME), "LANG": "C.UTF-8"}
ENVIRONMENT |= {"XDG_CONFIG_HOME": str(HOME / "config"), "XDG_DATA_HOME": str(HOME / "data")}


def level(name, row, more=""):
    """Walking right is all there is to do. Any time earns silver."""
    tiles = f"tiles = '''\n{row}\n{'#' * len(row)}\n'''"
    return f"name = '{name}'\n{tiles}\nmedals = {{ gold = 0.1, silver = 300, bronze = 600 }}\n{more}"


POND = """title = 'Pond Life'
levels = [
    { file = 'reeds.toml', world = 'The Shallows' },
    { file = 'weir.toml' },
    { file = 'grotto.toml', secret_of = 'weir.toml' },
    { file = 'mud.toml' },
    { file = 'lilies.toml', world = 'The Deeps' },
    { file = 'pearl.toml', gems = 2 },
]
"""
INPUTS = {
    "short.toml": level("Short", "@.o..F"),
    "draft.toml": level("Draft", "@.o..F"),
    "hop.toml": level("Hop", "@.o...F"),
    "thorns.toml": level("Thorns", "@.^^^.F"),
    "fast.toml": "[physics]\nwalk_speed = 6\n",
    "pond/pack.toml": POND,
    "pond/reeds.toml": level("Reeds", "g..@.o.g.g.F"),
    "pond/weir.toml": level("Weir", "F..@.o..1", "legend.1 = { kind = 'flag', secret = true }\n"),
    "pond/grotto.toml": level("Grotto", "@.o....F"),
    "pond/mud.toml": level("Mud", "@.o.....F"),
    "pond/lilies.toml": level("Lilies", "@.g.f.!........^^^..&.F"),
    "pond/pearl.toml": level("Pearl", "@.o......F"),
    "brook/pack.toml": "title = 'Brook'\nlevels = [{ file = 'ford.toml', world = 'Upstream' }]\n",
    "brook/ford.toml": level("Ford", "@.oo..F"),
    "served/pack.toml": "title = 'Home Straight'\nlevels = ['dash.toml', 'amble.toml']\n",
    "served/dash.toml": level("Dash", "@.o.g...F"),
    "served/amble.toml": level("Amble", "@.o.......F"),
}


def run(*command, **options):
    return subprocess.check_output(command, cwd=HOME, env=ENVIRONMENT, text=True, timeout=PATIENCE, **options)


def start(*command):
    return Terminal(command, HOME, ENVIRONMENT)


def enter(terminal, name):
    """Presses on through results and stories, until the status line names the level."""
    wait_until(lambda: re.search(f"(★|score ).*{name}", terminal.text()) or terminal.tap("Enter"), terminal.text)


def win(terminal, name):
    enter(terminal, name)
    terminal.walk_until("Coins")


def set_records(binary):
    for config in ["config.toml", "fast.toml"]:
        with start(binary, "play", "short.toml", "--config", config) as terminal:
            win(terminal, "Short")
            terminal.quit()
    with start(binary, "play", "brook") as terminal:
        terminal.choose("New game")
        win(terminal, "Ford")
        terminal.quit()
    with start(binary, "play", "pond") as terminal:
        terminal.choose("New game")
        for name in ["Reeds", "Weir", "Grotto"]:
            win(terminal, name)
        enter(terminal, "Mud")
        terminal.quit()


def skip_levels(binary):
    """Then a death past a checkpoint leaves the pond's game midway."""
    with start(binary, "play", "pond") as terminal:
        terminal.choose("Settings", "Assists", "Skip levels")
        terminal.tap("q", "q")
        terminal.choose("Continue")
        enter(terminal, "Mud")
        terminal.tap("p")
        terminal.choose("Skip")
        enter(terminal, "Lilies")
        terminal.walk_until("♥ 4")
        terminal.quit()
    with start(binary) as terminal:
        terminal.choose("New game")
        enter(terminal, "First Steps")
        terminal.tap("p")
        terminal.choose("Skip")
        terminal.wait_for("Skittle Lane")
        terminal.quit()


def change_settings(binary):
    with start(binary) as terminal:
        terminal.choose("Settings")
        terminal.change("Key mode", "Right", "Right")
        terminal.choose("Keys", "Dash")
        terminal.wait_for("Press the new key")
        terminal.tap("u", "q")
        terminal.change("Colour", "Right", "Right")
        terminal.change("Volume", "Left")
        terminal.change("Music", "Left", "Left")
        terminal.choose("Terminal bell", "Mute", "Ghost", "Assists")
        terminal.change("Game speed", "Left", "Left")
        terminal.choose("Invincibility", "Extra dashes", "Always run")
        terminal.tap("q")
        terminal.change("Painter", "Left")
        terminal.quit()


def make_things(binary):
    run(binary, "init", "--pack", "moths")
    run(binary, "export", "moths", "-o", "moths.zip")
    run(binary, "check", "moths", "--save-runs", ".")
    with start(binary, "play", "thorns.toml", "--record", "assisted.run.toml") as terminal:
        win(terminal, "Thorns")
        terminal.quit()
    with start(binary, "edit", "draft.toml") as terminal:
        terminal.wait_for("draft.toml")
        terminal.tap("Space")
        wait_until(lambda: list(HOME.glob("data/tilehop/recovery/*.json")), terminal.text)


@contextlib.contextmanager
def serving(binary):
    """Gives a function that makes the command to log in."""
    with tempfile.NamedTemporaryFile() as log:
        command = [binary, "serve", "--listen", "127.0.0.1:0", "--data-dir", "server", "--levels", "served", "--allow-publishing"]
        server = subprocess.Popen(command, cwd=HOME, env=ENVIRONMENT, stderr=log)

        def ssh(name, key, *words):
            options = [f"IdentityFile={key}", "IdentitiesOnly=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"]
            return ["ssh", "-F", "none", "-p", port, *(f"-o{option}" for option in options), f"{name}@127.0.0.1", *words]

        try:
            logged = Path(log.name).read_text
            port = wait_until(lambda: re.search(r"127.0.0.1:(\d+)\s", logged()), logged)[1]
            yield ssh
        finally:
            server.terminate()
            server.wait(PATIENCE)


def set_times(ssh):
    for name, key in [("ann", "ann"), ("bob", "bob"), ("cat", "none"), ("dan", "dan")]:
        with start(*ssh(name, key)) as terminal:
            terminal.choose("New game")
            win(terminal, "Dash")
            terminal.quit()
    with start(*ssh("annie", "ann")) as terminal:
        terminal.choose("Settings", "Other players")
        terminal.wait_for("hidden")
        terminal.quit()


def publish(ssh):
    code = run(*ssh("ann", "ann", "publish"), input=INPUTS["hop.toml"]).strip()
    with start(*ssh("bob", "bob", "-t", "play", code)) as terminal:
        win(terminal, "Hop")
        terminal.tap("q")
        terminal.wait_for("Clear rate")
        terminal.tap("f")
        terminal.wait_for("with yours")
        terminal.quit()


def fill_shelf(ssh):
    with start(*ssh("ann", "ann")) as terminal, contextlib.closing(sqlite3.connect(HOME / "server/tilehop.db")) as database:
        terminal.choose("Your shelf", "Editor", "New level")
        terminal.wait_for("theme")
        terminal.tap("Secret", "Enter", "Enter")
        terminal.wait_for("secret.toml")
        terminal.tap("C-s")
        terminal.wait_for("Saved secret.toml")
        terminal.tap("Space")
        wait_until(lambda: database.execute("SELECT * FROM spares").fetchall(), terminal.text)


def record_co_op(ssh):
    with start(*ssh("ann", "ann", "-t", "coop", "den")) as ann, start(*ssh("bob", "bob", "-t", "coop", "den")) as bob:
        for player in [ann, bob]:
            player.wait_for("Players, 2 of")
        for player in [ann, bob]:
            player.tap("Enter")
        bob.wait_for("●")
        bob.tap("Space")
        ann.walk_until("clear!")
        (HOME / "co-op.run.toml").write_text(run(*ssh("ann", "ann", "recording", "den")))


def host(binary):
    for name in ["ann", "bob", "dan"]:
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", name)
    with serving(binary) as ssh:
        for step in [set_times, publish, fill_shelf, record_co_op]:
            step(ssh)
    run(binary, "admin", "ban", "dan", "--data-dir", "server")
    for command in [["times"], ["admin", "players"], ["admin", "levels"]]:
        (HOME / f"{command[-1]}.txt").write_text(run(binary, *command, "--data-dir", "server"))


def freeze(binary, out):
    HOME.mkdir()
    try:
        for name, text in INPUTS.items():
            (HOME / name).parent.mkdir(exist_ok=True)
            (HOME / name).write_text(text)
        run(binary, "init")
        # Records come first, since an assisted run sets none.
        for step in [set_records, skip_levels, change_settings, make_things, host]:
            step(binary)
    finally:
        shutil.move(HOME, out / "home")
