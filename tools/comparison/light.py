"""light.py PROGRAM [MAP...] compiles the sources of OpenArena's mappack, and compares their light with q3map2's."""

import random
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from PIL import Image

from maps import GAMES, Map

GAME = GAMES["openarena"]
PACK = GAME / "z_oacmp-volume1-v3.pk3"
VIEWS, BLOCK = 8, 10
COLUMNS = ("colour", "hue", "red", "green", "blue")

Colour = tuple[int, ...]


def choose_views(level: Map) -> str:
    """Level views from spawn points and items, the same on every run."""
    dice = random.Random(level.name)
    places = dice.sample(level.places(), VIEWS)
    return "".join(f"{x} {y} {z + 26} 0 {dice.randrange(360)}\n" for x, y, z in places)


def draw_blocks(program: str, bsp: Path, views: Path) -> list[Colour]:
    """The mean colour of each block of each view."""
    out = bsp.parent / "pictures"
    subprocess.run([program, "shot", bsp, "--game", GAME, "--mode", "lightmap", "--no-entities", "--size", "320x180",
                    "--views", views, "--out", out], check=True, capture_output=True)
    data = b"".join(Image.open(path).convert("RGB").reduce(BLOCK).tobytes() for path in sorted(out.iterdir()))
    return [tuple(data[i:i + 3]) for i in range(0, len(data), 3)]


def channels(blocks: list[Colour], less_grey: bool) -> list[float]:
    return [value - less_grey * sum(block) / 3 for block in blocks for value in block]


def compare(program: str, name: str, folder: Path) -> list[float]:
    """Correlations of all channels, and of their differences from grey; then each channel's share of the released."""
    source, views = folder / f"{name}.map", folder / "views"
    compiled, released = folder / "ours" / f"{name}.bsp", folder / "theirs" / f"{name}.bsp"
    compiled.parent.mkdir()
    released.parent.mkdir()
    source.write_bytes(zipfile.Path(PACK, f"sources/maps/{name}.map").read_bytes())
    released.write_bytes(zipfile.Path(PACK, f"maps/{name}.bsp").read_bytes())
    views.write_text(choose_views(Map(GAME, name, released)))
    subprocess.run([program, "compile", source, "--game", GAME, "--fast", "--out", compiled],
                   check=True, capture_output=True)
    ours, theirs = draw_blocks(program, compiled, views), draw_blocks(program, released, views)
    return [*(statistics.correlation(channels(ours, hue), channels(theirs, hue)) for hue in (False, True)),
            *(sum(block[i] for block in ours) / sum(block[i] for block in theirs) for i in range(3))]


def show(label: str, row: list[float]) -> None:
    print(f"{label:12}" + "".join(f"{value:8.2f}" for value in row), flush=True)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    names = sys.argv[2:] or sorted(Path(name).stem for name in zipfile.ZipFile(PACK).namelist()
                                   if name.startswith("sources/maps/") and name.endswith(".map"))
    print(" " * 12 + "".join(f"{column:>8}" for column in COLUMNS))
    rows = []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(compare(sys.argv[1], name, Path(folder)))
        show(name, rows[-1])
    columns = list(zip(*rows))
    show("mean", [statistics.fmean(column) for column in columns])
    show("least", [min(column) for column in columns])
    show("most", [max(column) for column in columns])


if __name__ == "__main__":
    main()
