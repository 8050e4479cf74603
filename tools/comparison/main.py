"""Gives bspwalk and ioquake3 the same work, and prints a row for each map and a total."""

import argparse
import statistics
import sys
from pathlib import Path

import checks
import engine
import maps

SPEED_SET = "oa_dm1 oa_dm3 oa_spirit3 oa_shouse oasago2 am_thornish oacmpctf3 oa_thor".split()


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/compare", description=__doc__)
    parser.add_argument("check", choices=checks.AGREEMENTS | checks.TIMINGS)
    parser.add_argument("maps", nargs="*", help="default: all the game's, or for a timing eight of OpenArena's")
    parser.add_argument("--game", default="openarena", type=maps.game_folder, help="openarena, nexuiz or a folder")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--entities", action="store_true", help="walks: with doors, lifts, jump pads and teleporters")
    parser.add_argument("--build", required=True, type=Path, help=argparse.SUPPRESS)
    return parser.parse_args()


def total(rows: list[checks.Row]) -> str:
    if "agree" in rows[0]:
        count = sum(row["cases"] for row in rows)
        return f"{100 * sum(row['agree'] for row in rows) / count:.3f}% of {count} cases agree"
    speedups = [row["speedup"] for row in rows]
    return f"{statistics.geometric_mean(speedups):.2f}x ioquake3 (worst map {min(speedups):.2f}x)"


def main() -> int:
    options = arguments()
    check = (checks.AGREEMENTS | checks.TIMINGS)[options.check]
    index = maps.index(options.game)
    on_speed_set = options.check in checks.TIMINGS and options.game == maps.GAMES["openarena"]
    names = [name.lower() for name in options.maps] or (SPEED_SET if on_speed_set else sorted(index))
    if missing := [name for name in names if name not in index] or ([] if names else ["any map"]):
        sys.exit(f"{options.game} lacks {', '.join(missing)}")

    rows, failed = [], 0
    for name in names:
        reference = engine.Engine(maps.Map(options.game, name, index[name]), options.build / "engine")
        out = options.build / "compare" / name
        out.mkdir(parents=True, exist_ok=True)
        try:
            rows.append(check(checks.Trial(reference, options.build / "bspwalk", out, options.seed, options.entities)))
            words = "  ".join(f"{key} {value:.6g}" for key, value in rows[-1].items())
        except engine.Refused as error:
            words = f"left out: {error}"
        except checks.Failed as error:
            failed += 1
            words = f"FAILED: {error}"
        print(f"{name:24} {words}", flush=True)
    if rows:
        print(f"{options.check}: {total(rows)} on {len(rows)} maps; details in {options.build / 'compare'}")
    return 1 if failed or not rows else 0


if __name__ == "__main__":
    sys.exit(main())
