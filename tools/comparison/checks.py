"""The checks. Each gives one row of figures for a map, and leaves its input and the cases that differ in a folder."""

import json
import math
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

import cases
from engine import Engine, Run, Size, numbers, shared_environment
from maps import Vector

Row = dict[str, float]

PICTURE_SIZE, FRAME_SIZE, LOAD_SIZE = (640, 360), (1280, 720), (320, 180)
BLOCK, BLOCK_TOLERANCE, WRONG_BLOCKS = 8, 12, 0.02
STARTS_IN_A_RUN = 50  # each start takes one of the engine's 64 file handles


class Failed(Exception):
    pass


@dataclass
class Trial:
    engine: Engine
    program: Path
    out: Path
    seed: str
    with_movers: bool

    def save(self, name: str, text: str) -> Path:
        (self.out / name).write_text(text)
        return self.out / name

    def ours(self, verb: str, *words: object, given: str = "") -> Run:
        """bspwalk starts with no cache and no settings."""
        level = self.engine.level
        command = [str(word) for word in (self.program, verb, level.name, "--game", level.game, *words)]
        with tempfile.TemporaryDirectory() as scratch:
            into, out, errors = (Path(scratch, name) for name in ("in", "out", "errors"))
            into.write_text(given)
            environment = shared_environment() | {"XDG_CACHE_HOME": scratch, "XDG_CONFIG_HOME": scratch}
            with open(into) as stdin, open(out, "w") as stdout, open(errors, "w") as stderr:
                started = time.monotonic()
                process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment)
                _, status, usage = os.wait4(process.pid, 0)
                seconds = time.monotonic() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                raise Failed(f"exit {process.returncode}: {errors.read_text('latin-1')[-300:].strip()}")
            return Run(out.read_text().splitlines(), started, seconds, usage.ru_maxrss / 1024)

    def our_views(self, verb: str, views: str, size: Size, *words: object) -> Run:
        return self.ours(verb, "--views", self.save("views.txt", views), "--size", f"{size[0]}x{size[1]}",
                         "--no-entities", *words)

    def our_answers(self, verb: str, given: str, *words: object) -> list[Vector]:
        rows = numbers(self.ours(verb, *words, given=given).lines)
        if len(rows) != given.count("\n") or not all(math.isfinite(value) for row in rows for value in row):
            raise Failed("an answer is missing or not finite")
        return rows


def blocks(path: Path) -> list[list[float]]:
    """Each band's block means. Square roots lift the darks, where most of a map is."""
    bands = Image.open(path).convert("RGB").split()
    return [[255 * math.sqrt((mean + 4) / 259) for mean in band.convert("F").reduce(BLOCK).getdata()] for band in bands]


def look_alike(ours: Path, theirs: Path) -> bool:
    gaps = [[abs(a - b) for a, b in zip(*bands)] for bands in zip(blocks(ours), blocks(theirs))]
    return statistics.fmean(max(block) > BLOCK_TOLERANCE for block in zip(*gaps)) <= WRONG_BLOCKS


def pictures(trial: Trial) -> Row:
    count, folder = 8, trial.out / "pictures"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    views = cases.views(trial.engine, trial.seed, count)
    trial.engine.draw(views, PICTURE_SIZE, 0, out=folder)
    trial.our_views("shot", views, PICTURE_SIZE, "--out", folder)
    pairs = [(folder / f"{i:04}.png", folder / f"{i:04}.ppm") for i in range(count)]
    alike = [pair for pair in pairs if look_alike(*pair)]
    for ours, theirs in alike:
        ours.unlink()
        theirs.unlink()
    return {"cases": count, "agree": len(alike)}


def same_hit(ours: Vector, theirs: Vector) -> bool:
    return ours[7:9] == theirs[7:9] if ours[7] or theirs[7] else math.dist(ours[1:4], theirs[1:4]) <= 0.25


def traces(trial: Trial) -> Row:
    queries = "".join(cases.traces(trial.engine, trial.seed, 3000, kind) for kind in cases.TRACE_KINDS)
    rows = list(zip(queries.splitlines(), trial.our_answers("trace", queries), trial.engine.trace(queries)))
    wrong = [f"{line}  # ioquake3 {theirs} ours {ours}\n" for line, ours, theirs in rows if not same_hit(ours, theirs)]
    trial.save("traces-differ.txt", "".join(wrong))
    return {"cases": len(rows), "agree": len(rows) - len(wrong)}


def walks(trial: Trial) -> Row:
    count = 50
    script = cases.walks(trial.engine, trial.seed, count, trial.with_movers)
    answers = trial.our_answers("replay", script, *([] if trial.with_movers else ["--no-entities"]))
    rows = list(zip(script.splitlines(), answers, trial.engine.replay(script, trial.with_movers)))
    each = [rows[i:i + cases.WALK_LINES] for i in range(0, len(rows), cases.WALK_LINES)]
    wrong = [walk for walk in each if any(math.dist(ours[:3], theirs[:3]) > 1 for _, ours, theirs in walk)]
    trial.save("walks-differ.txt", "".join(f"{line}  # ioquake3 {theirs} ours {ours}\n"
                                           for walk in wrong for line, ours, theirs in walk))
    return {"cases": len(each), "agree": len(each) - len(wrong)}


def routes(trial: Trial) -> Row:
    """A case is a route from `reach`. It agrees if in ioquake3 it ends touching its item."""
    run = trial.ours("reach", "--json", "--seed", trial.seed)
    items = [item for item in json.loads("\n".join(run.lines))["items"] if item["route"]]
    wrong = []
    for first in range(0, len(items), STARTS_IN_A_RUN):
        batch, line = items[first:first + STARTS_IN_A_RUN], 0
        answers = trial.engine.replay("".join(item["route"] for item in batch), True)
        for item in batch:
            line += item["route"].count("\n")
            x, y, z = (player - place for player, place in zip(answers[line - 1], item["origin"]))
            if not (-50 <= x <= 44 and abs(y) <= 36 and abs(z) <= 36):
                wrong.append(f"# entity {item['entity']}\n{item['route']}")
    trial.save("routes-differ.txt", "".join(wrong))
    return {"cases": len(items), "agree": len(items) - len(wrong), "seconds": run.seconds}


def timed(their_seconds: float, our_seconds: float) -> Row:
    return {"ioquake3_ms": 1000 * their_seconds, "our_ms": 1000 * our_seconds, "speedup": their_seconds / our_seconds}


def load(trial: Trial, empty_cache: bool = False) -> Row:
    """From the start of the process to a finished frame: the best of three, in turn. Ours also saves it and exits."""
    view = cases.views(trial.engine, trial.seed, 1)
    theirs, ours = [], []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as cache:  # the two programs have no shader in common
            if empty_cache:
                os.environ["MESA_SHADER_CACHE_DIR"] = cache
            theirs.append(trial.engine.draw(view, LOAD_SIZE, 0))
            ours.append(trial.our_views("shot", view, LOAD_SIZE, "--out", trial.out / "first.png"))
    row = timed(min(float(run.lines[0]) - run.started for run in theirs), min(run.seconds for run in ours))
    return row | {"ioquake3_mib": theirs[-1].peak_mib, "our_mib": ours[-1].peak_mib}


def cold(trial: Trial) -> Row:
    """`load` on a first visit, when the driver has no shader in its cache."""
    return load(trial, empty_cache=True)


def frames(trial: Trial, rounds: int = 1, renderers: tuple[str, ...] = ("opengl1", "opengl2")) -> Row:
    """Mean frame time, against whichever of the engine's renderers is faster on this map."""
    views = cases.views(trial.engine, trial.seed, 12)
    theirs = ours = math.inf
    for _ in range(2):  # in turn, keeping the better, because a machine's speed drifts
        for renderer in renderers:
            lines = trial.engine.draw(views, FRAME_SIZE, rounds, renderer).lines
            theirs = min(theirs, statistics.fmean(map(float, lines[1:])))
        lines = trial.our_views("bench", views, FRAME_SIZE, "--rounds", rounds, "--json").lines
        ours = min(ours, json.loads("".join(lines))["frame_ms"]["mean"] / 1000)
    return timed(theirs, ours)


def submit(trial: Trial) -> Row:
    """Frame time with a driver that draws nothing: the CPU's share, which bounds the rate on a real GPU."""
    os.environ["GALLIUM_NOOP"] = "1"
    return frames(trial, 50, ("opengl1",))  # the second renderer crashes on this driver


def sweeps(trial: Trial) -> Row:
    count, rounds, speedups = 20000, 5, []
    row: Row = {}
    for kind in cases.TRACE_KINDS:
        queries = cases.traces(trial.engine, trial.seed, count, kind)
        theirs = trial.engine.trace_seconds(queries, rounds)
        lines = trial.ours("bench", "--traces", trial.save(f"{kind}s.txt", queries), "--rounds", rounds, "--json").lines
        ours = json.loads("".join(lines))["trace_seconds"]
        speedups.append(theirs / ours)
        row |= {f"our_{kind}_ns": 1e9 * ours / count, f"{kind}_speedup": theirs / ours}
    return row | {"speedup": statistics.geometric_mean(speedups)}


Check = Callable[[Trial], Row]
AGREEMENTS: dict[str, Check] = {"pictures": pictures, "traces": traces, "walks": walks, "routes": routes}
TIMINGS: dict[str, Check] = {"load": load, "cold": cold, "frames": frames, "submit": submit, "sweeps": sweeps}
