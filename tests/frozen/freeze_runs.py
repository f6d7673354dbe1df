"""Freezes how a release plays: its levels, its recordings, and random runs, each with a digest of its trace."""

import hashlib
import itertools
import json
import random
import shutil
import tempfile
import tomllib
from pathlib import Path

TICKS_A_DIGEST = 60
RANDOM_TICKS = 900
TRIES = 5
KINDS_VISITED = 3
FORMS = ["small", "big", "fire", "ice"]
MOVES = ["wall_jump", "dash", "double_jump", "glide", "pound"]
BOSSES = {"W", "boss", "bramble", "scorpion", "crab", "golem", "king"}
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
    for source, copy in [("levels", "levels"), ("tests/levels", "test-levels"), ("packs/two-by-two", "co-op-levels")]:
        shutil.copytree(checkout / source, out / copy)
    tilehop("check", "levels", "--save-runs", "runs", cwd=out)
    cases = [recording(tilehop, run, out) for run in sorted([*out.glob("runs/*"), *out.glob("home/*.run.toml")])]
    for run in sorted(out.glob("co-op-levels/*.run.toml")):
        cases.append(stored_run(tilehop, run, "co-op-levels", "proof", out))
    for goal in ["secret", "gem-3"]:
        for run in sorted((checkout / "tests/runs" / goal).iterdir()):
            cases.append(stored_run(tilehop, run, "levels", goal, out))
    for level in sorted(out.glob("*levels/*.toml")):
        if level.name != "pack.toml" and not level.name.endswith(".run.toml"):
            cases += random_runs(tilehop, level, out)
    (out / "traces.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


def recording(tilehop, run, out):
    name = run.relative_to(out).as_posix()
    return {"name": name, "recording": name, **summary(tilehop("replay", name, "--trace", cwd=out).splitlines())}


def stored_run(tilehop, run, folder, goal, out):
    """These are inputs alone. They go where the recordings do not: to gems, to secret exits, and two by two."""
    level, text = f"{folder}/{run.name.replace('.run', '')}", run.read_text()
    return {"name": f"{level} {goal}", "level": level, "written": text, **summary(trace(tilehop, text, out / level))}


def random_runs(tilehop, level, out):
    """Runs in every form, from the start and from beside the level's things. Of a few tries, the liveliest is kept."""
    name = level.relative_to(out).as_posix()
    dice = random.Random(name)
    places = places_of_interest(level)
    kinds = dice.sample(sorted(places), min(KINDS_VISITED, len(places)))
    starts = [None] + [dice.choice(places[kind]) for kind in kinds + sorted(BOSSES & set(places)) * 2]
    if name.startswith("co-op"):
        parties = list(zip(starts * 2, itertools.cycle([2, 3, 4])))
    else:
        parties = [(start, 1) for start in starts] + [(starts[-1], dice.choice([2, 2, 3, 4]))] * name.startswith("levels")
    for number, (start, heroes) in enumerate(parties):
        head = f'[entry]\nform = "{dice.choice(FORMS)}"\n'
        head += f"checkpoint = {start}\n" if start else ""
        # Moves change each other and lifts, so some runs have only a few.
        moves = MOVES if dice.random() < 0.7 else dice.sample(MOVES, dice.randrange(3))
        head += "[moves]\n" + "".join(f"{move} = true\n" for move in moves)
        head += OTHER_RULES if dice.random() < 0.15 else ""
        tries = [random_party(dice, heroes) + head for _ in range(TRIES)]
        run, lines = max(((run, trace(tilehop, run, level)) for run in tries), key=lambda pair: liveliness(pair[1]))
        yield {"name": f"{name} {number}", "level": name, "written": run, **summary(lines)}


def places_of_interest(level):
    """For each kind of enemy, lift, item, ladder or water, the cells to stand in that are near one."""
    file = tomllib.loads(level.read_text())
    rows = file["tiles"].strip("\n").split("\n")
    legend = {symbol: thing if isinstance(thing, str) else thing["kind"] for symbol, thing in file.get("legend", {}).items()}
    at = lambda x, y: rows[y][x] if y < len(rows) and x < len(rows[y]) else "."
    cells = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
    floors = [(x, y) for x, y in cells if y > 0 and at(x, y) + at(x, y - 1) in ("..", "::") and at(x, y + 1) in "#X=_"]
    things = [(x, y, legend.get(at(x, y), at(x, y))) for x, y in cells if at(x, y) not in '.#X=_~|o",THcl:@F ']
    things += [(thing["x"], thing["y"], thing["kind"]) for thing in file.get("objects", [])]
    places = {}
    for x, y, kind in things:
        if floors and kind != "sign":
            nearest = min(floors, key=lambda floor: abs(floor[0] - (x - 3)) + abs(floor[1] - y))
            places.setdefault(kind, []).append(list(nearest))
    return places


def random_party(dice, heroes):
    text = f"inputs = {json.dumps(random_inputs(dice))}\n"
    partners = [random_inputs(dice, away=0.05) for _ in range(heroes - 1)]
    return text + (f"partners = {json.dumps(partners)}\n" if partners else "")


def random_inputs(dice, away=0):
    inputs, ticks = [], 0
    while ticks < RANDOM_TICKS:
        buttons = dice.choices([["right"], ["left"], [], ["left", "right"]], [55, 28, 15, 2])[0]
        chances = {"up": 0.25, "down": 0.12, "run": 0.5, "jump": 0.5, "fire": 0.25, "dash": 0.2, "away": away}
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
    ticks = [json.loads(line) for line in lines]
    return len(ticks) + min(ticks[-1]["score"], 2000) / 3 + 100 * len({tick["state"] for tick in ticks})


def summary(lines):
    stretches = [lines[at : at + TICKS_A_DIGEST] for at in range(0, len(lines), TICKS_A_DIGEST)]
    digests = [hashlib.sha256("".join(stretch).encode()).hexdigest()[:6] for stretch in stretches]
    return {"digests": " ".join(digests), "last": lines[-1]}
