"""A map's entities, in the forms that the engine's modules read."""

import math
from collections.abc import Iterator

from maps import Map, Vector, vector

DESTINATIONS = ("target_position", "misc_teleporter_dest", "info_notnull", "target_location")
MOVING_PARTS = ("func_", "trigger_push", "trigger_teleport", "trigger_multiple", "target_push", "target_teleporter",
                "target_relay", "target_delay", "path_corner", *DESTINATIONS)


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(v: list[float]) -> Vector:
    length = math.hypot(*v) or 1.0
    return tuple(c / length for c in v)


def portal_lines(level: Map) -> Iterator[str]:
    """Mirrors and cameras, for client.c."""
    named = {entity["targetname"]: entity for entity in level.entities if "targetname" in entity}
    for entity in level.entities:
        if entity.get("classname") != "misc_portal_surface":
            continue
        surface = eye = vector(entity.get("origin", ""))
        spin, swing, roll, ahead = 0, 0, 0, unit([1, 0, 0])
        if "target" in entity:
            if not (camera := named.get(entity["target"])):
                continue
            eye, flags = vector(camera.get("origin", "")), int(camera.get("spawnflags", 0))
            spin, swing = 25 if flags & 1 else 75 if flags & 2 else 0, int(not flags & 4)
            roll = int(float(camera.get("roll", 0)))
            if "target" in camera and (aim := named.get(camera["target"])):
                ahead = unit([a - b for a, b in zip(vector(aim.get("origin", "")), eye)])
            else:
                yaw = math.radians(float(camera.get("angle", 0)))
                ahead = (math.cos(yaw), math.sin(yaw), 0.0)
        flattest = min(range(3), key=lambda axis: abs(ahead[axis]))
        side = unit([ahead[flattest] * c - (axis == flattest) for axis, c in enumerate(ahead)])
        yield " ".join(map(str, (spin, swing, roll, *surface, *eye, *ahead, *side, *cross(ahead, side)))) + "\n"


def tokens(level: Map, with_movers: bool) -> Iterator[str]:
    """What the game may spawn, a token to a line, for server.c."""
    kept, destinations = [], set()
    for entity in level.entities[1:] if with_movers else []:
        kind, name = entity.get("classname", ""), entity.get("targetname", "").lower()
        if kind in DESTINATIONS:  # the game picks among namesakes at random, so only the first is left
            if not name or name in destinations:
                continue
            destinations.add(name)
        if kind.startswith(MOVING_PARTS):
            kept.append(entity)
    world = {"classname": "worldspawn", "gravity": level.entities[0].get("gravity", "800")}
    far_away = {"classname": "info_player_deathmatch", "origin": "60000 60000 60000"}
    for entity in [world, far_away, *kept]:
        yield "{\n" + "".join(f"{key}\n{value}\n" for key, value in entity.items() if "\n" not in value) + "}\n"
