"""Freezes how a release plays: its levels, its recordings, and random runs, each with a digest of its trace."""

import hashlib
import json
import random
import shutil
import tempfile
import tomllib
from pathlib import Path

TICKS_A_DIGEST = 60
RANDOM_TICKS = 900
TRIES = 5
FORMS = ["small", "big", "fire", "ice"]
OTHER_RULES = """
[physics]
jump_height = 5.5
fall_gravity = 1.6
run_speed = 12
air_control = 0.5
[player]
width = 0.6
safe_time = 6
[kinds.walker]
speed = 3.5
toughness = 2
"""


def freeze(tilehop, checkout, out):
    shutil.copytree(checkout / "levels", out / "levels")
    shutil.copytree(checkout / "tests/levels", out / "test-levels")
    cases = []
    for keys in ["release", "hold"]:
        for stored in sorted((checkout / "tests/runs" / keys).glob("*.toml")):
            cases.append(recording(tilehop, stored, keys, out))
    for level in sorted(out.glob("*levels/*.toml")):
        if level.name != "pack.toml":
            cases += random_runs(tilehop, level, out)
    (out / "traces.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def recording(tilehop, stored, keys, out):
    """A stored run is inputs alone. The solver is deterministic, so it writes the same run again in full."""
    level = "levels/" + stored.name.replace(".run", "")
    tilehop("check", level, "--keys", keys, "--save-runs", f"runs/{keys}", cwd=out)
    run = f"runs/{keys}/{stored.name}"
    return {"name": run, "recording": run, **summary(tilehop("replay", run, "--trace", cwd=out).splitlines())}


def random_runs(tilehop, level, out):
    """Runs in every form, from the start and from beside the level's things. Of a few tries, the liveliest is kept."""
    name = level.relative_to(out).as_posix()
    dice = random.Random(name)
    sights = places_of_interest(level)
    starts = [None, None] + sights["boss"] * 4 + dice.sample(sights["other"], min(6, len(sights["other"])))
    for number, start in enumerate(starts):
        head = f'[entry]\nform = "{FORMS[number % len(FORMS)]}"\n'
        head += f"checkpoint = {start}\n" if start else ""
        head += OTHER_RULES if number % 5 == 1 else ""
        tries = [f"inputs = {json.dumps(random_inputs(dice))}\n{head}" for _ in range(TRIES)]
        run, lines = max(((run, trace(tilehop, run, level)) for run in tries), key=lambda pair: liveliness(pair[1]))
        yield {"name": f"{name} {number}", "level": name, "written": run, **summary(lines)}


def places_of_interest(level):
    """Cells to stand in, one near each enemy, lift, item or boss."""
    file = tomllib.loads(level.read_text())
    rows = file["tiles"].strip("\n").split("\n")
    legend = {symbol: thing if isinstance(thing, str) else thing["kind"] for symbol, thing in file.get("legend", {}).items()}
    at = lambda x, y: rows[y][x] if y < len(rows) and x < len(rows[y]) else "."
    cells = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
    floors = [(x, y) for x, y in cells if y > 0 and at(x, y) + at(x, y - 1) in ("..", "::") and at(x, y + 1) in "#X=_"]
    things = [(x, y, legend.get(at(x, y), at(x, y))) for x, y in cells if at(x, y) not in '.#X=_~|o",THcl:@F ']
    things += [(thing["x"], thing["y"], thing["kind"]) for thing in file.get("objects", [])]
    places = {"boss": [], "other": []}
    for x, y, kind in things:
        if floors and kind != "sign":
            nearest = min(floors, key=lambda floor: abs(floor[0] - (x - 3)) + abs(floor[1] - y))
            group = places["boss" if kind in ("W", "boss") else "other"]
            group += [] if list(nearest) in group else [list(nearest)]
    return places


def random_inputs(dice):
    inputs, ticks = [], 0
    while ticks < RANDOM_TICKS:
        buttons = dice.choices([["right"], ["left"], [], ["left", "right"]], [55, 28, 15, 2])[0]
        chances = {"down": 0.08, "run": 0.5, "jump": 0.5, "fire": 0.3}
        buttons = buttons + [button for button, chance in chances.items() if dice.random() < chance]
        held = dice.choice([1, 3, 8, 14, 20, 28, 40])
        inputs.append(" ".join([str(held), *buttons]))
        ticks += held
    return inputs


def trace(tilehop, run, level):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "run.toml").write_text(run)
        return tilehop("replay", "run.toml", "--level", level, "--trace", cwd=folder).splitlines()


def liveliness(lines):
    return len(lines) + min(json.loads(lines[-1])["score"], 2000) / 3


def summary(lines):
    stretches = [lines[at : at + TICKS_A_DIGEST] for at in range(0, len(lines), TICKS_A_DIGEST)]
    digests = [hashlib.sha256("".join(stretch).encode()).hexdigest()[:6] for stretch in stretches]
    return {"digests": " ".join(digests), "last": lines[-1]}
