"""Seeded views, traces and walks for a map, in bspwalk's text formats. Only ioquake3 is asked where they fit."""

import math
import random

from engine import Engine
from maps import Vector

PLAYER = "box -15 -15 -24 15 15 32"
TRACE_KINDS = {"step": (32, PLAYER), "sweep": (1024, PLAYER), "ray": (8192, "ray")}  # the longest, and the shape
WALK_LINES = 13


def dice(engine: Engine, seed: str, purpose: str) -> random.Random:
    return random.Random(f"{engine.level.name}/{seed}/{purpose}")


def heading(pitch: float, yaw: float) -> Vector:
    pitch, yaw = math.radians(pitch), math.radians(yaw)
    return (math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), -math.sin(pitch))


def segment(start: Vector, direction: Vector, length: float, shape: str) -> str:
    end = [s + length * d for s, d in zip(start, direction)]
    return " ".join(f"{c:.3f}" for c in (*start, *end)) + f" {shape}\n"


def standing_room(engine: Engine, places: list[Vector]) -> list[Vector]:
    """These places, or else the map's own, raised a little, where a player fits."""
    spots: list[Vector] = [(x, y, z + lift) for x, y, z in places or engine.level.places() for lift in (10, 26)]
    spots = spots or engine.level.leaf_centres()
    hits = engine.trace("".join(segment(spot, (0, 0, -1), 0.5, PLAYER) for spot in spots))
    return [spot for spot, hit in zip(spots, hits) if not hit[7]] or spots


def views(engine: Engine, seed: str, count: int) -> str:
    """Each looks along the longest of eight random lines of sight, so that few face a wall."""
    roll, spots = dice(engine, seed, "views"), standing_room(engine, [])
    eyes = [(x, y, z + 16) for x, y, z in (roll.choice(spots) for _ in range(count))]
    tries = [(eye, roll.uniform(-25, 15), roll.uniform(0, 360)) for eye in eyes for _ in range(8)]
    hits = engine.trace("".join(segment(eye, heading(pitch, yaw), 8192, "ray") for eye, pitch, yaw in tries))
    best = [tries[max(range(i, i + 8), key=lambda k: hits[k][0] % 1)] for i in range(0, len(tries), 8)]
    return "".join(f"{x:.2f} {y:.2f} {z:.2f} {pitch:.2f} {yaw:.2f} {roll.uniform(0, 20):.3f}\n"
                   for (x, y, z), pitch, yaw in best)


def traces(engine: Engine, seed: str, count: int, kind: str) -> str:
    roll, spots = dice(engine, seed, kind), standing_room(engine, [])

    def anywhere() -> Vector:
        return heading(math.degrees(math.asin(roll.uniform(-1, 1))), roll.uniform(0, 360))

    # Starts are spread by a first sweep; most end up touching something, where a walker spends its time.
    spread = "".join(segment(roll.choice(spots), anywhere(), roll.uniform(0, 1500), PLAYER) for _ in range(count))
    longest, shape = TRACE_KINDS[kind]
    return "".join(segment(hit[1:4], anywhere(), roll.uniform(0.25, longest), shape) for hit in engine.trace(spread))


def walks(engine: Engine, seed: str, count: int, near_movers: bool) -> str:
    """Each is about three seconds of running, strafing, jumping and crouching."""
    roll, lines = dice(engine, seed, "walks"), []
    spots = standing_room(engine, list(engine.level.beside_movers()) if near_movers else [])
    for _ in range(count):
        lines.append("start {:.2f} {:.2f} {:.2f}\n".format(*roll.choice(spots)))
        yaw = roll.uniform(0, 360)
        for _ in range(WALK_LINES - 1):
            yaw = (yaw + roll.gauss(0, 25)) % 360
            keys = [roll.choice(choices)
                    for choices in ([127] * 6 + [0, -127], [0, 0, 0, 127, -127], [0] * 6 + [127, 127, -127])]
            angles = [round(angle * 16 / 45) * 45 / 16 for angle in (roll.uniform(-20, 20), yaw)]  # exact in 16 bits
            lines.append("{} {} {} {} {} {}\n".format(roll.randint(15, 45), *keys, *angles))
    return "".join(lines)
