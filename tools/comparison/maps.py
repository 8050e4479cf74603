"""Finds a game's maps, and reads the few lumps that cases are made from."""

import re
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path

Vector = tuple[float, ...]
Entity = dict[str, str]

GAMES = {"openarena": Path("/usr/lib/openarena/baseoa"), "nexuiz": Path("/usr/share/games/nexuiz/data")}
ENTITY_LUMP, LEAF_LUMP, MODEL_LUMP = 0, 4, 7
PLACES = ("info_player_deathmatch", "info_player_start", "team_ctf", "item_", "weapon_", "ammo_")
MOVERS = ("func_door", "func_plat", "func_button", "func_train", "func_bobbing", "func_rotating", "trigger_push",
          "trigger_teleport")


def game_folder(name: str) -> Path:
    return GAMES.get(name, Path(name)).absolute()


def index(game: Path) -> dict[str, Path | zipfile.Path]:
    """Where each map is. Later archives win, then loose files."""
    found: dict[str, Path | zipfile.Path] = {}
    for archive in sorted(filter(zipfile.is_zipfile, game.glob("*.pk3")), key=lambda path: path.name.lower()):
        members = zipfile.ZipFile(archive)
        for member in members.namelist():
            if match := re.fullmatch(r"maps/([^/]+)\.bsp", member, re.I):
                found[match[1].lower()] = zipfile.Path(members, member)
    found.update((path.stem.lower(), path) for path in game.glob("maps/*.bsp"))
    return found


def vector(text: str) -> Vector:
    try:
        return (*map(float, text.split()), 0.0, 0.0, 0.0)[:3]
    except ValueError:
        return (0.0, 0.0, 0.0)


class Map:
    def __init__(self, game: Path, name: str, file: Path | zipfile.Path) -> None:
        self.game, self.name, self.data = game, name, file.read_bytes()
        text = self.lump(ENTITY_LUMP).split(b"\0")[0].decode("latin-1")
        self.entities: list[Entity] = [
            {key.lower(): value for key, value in re.findall(r'"([^"]*)"\s*"([^"]*)"', block)}
            for block in re.findall(r'\{((?:\s*"[^"]*")*)\s*\}', text)
        ]

    def lump(self, number: int) -> bytes:
        offset, length = struct.unpack_from("<ii", self.data, 8 + 8 * number)
        return self.data[offset:offset + length]

    def places(self) -> list[Vector]:
        """Where the map's author expects a player: spawn points and pick-ups."""
        return [vector(entity["origin"]) for entity in self.entities
                if "origin" in entity and entity.get("classname", "").lower().startswith(PLACES)]

    def beside_movers(self) -> Iterator[Vector]:
        """Spots on top of, and on each side of, every mover, jump pad and teleporter."""
        for entity in self.entities:
            if entity.get("classname") in MOVERS and entity.get("model", "").startswith("*"):
                bounds = struct.unpack_from("<6f", self.lump(MODEL_LUMP), 40 * int(entity["model"][1:]))
                x0, y0, z0, x1, y1, z1 = (b + o for b, o in zip(bounds, 2 * vector(entity.get("origin", ""))))
                x, y = (x0 + x1) / 2, (y0 + y1) / 2
                yield from [(x, y, z1 + 20)] * 2
                yield from ((u, v, z0 + 20) for u, v in ((x0 - 30, y), (x1 + 30, y), (x, y0 - 30), (x, y1 + 30)))

    def leaf_centres(self) -> list[Vector]:
        """Of the leaves that lie inside the level."""
        return [tuple((low + high) / 2 for low, high in zip(leaf[2:5], leaf[5:8]))
                for leaf in struct.iter_unpack("<12i", self.lump(LEAF_LUMP)) if leaf[0] >= 0]
