"""Runs Debian's ioquake3 on one job, through the modules in this folder, with no window and no network."""

import os
import re
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import entities
from maps import Map, Vector

Size = tuple[int, int]

INSTALLED = Path("/usr/lib/ioquake3")
TIME_LIMIT = 600
EARLY_SETTINGS = {"net_enabled": 0, "com_standalone": 1, "com_zonemegs": 128, "com_hunkmegs": 1024, "ttycon": 0}
SETTINGS = {
    "com_introplayed": 1, "com_maxfps": 0, "sv_pure": 0, "bot_enable": 0, "vm_game": 0, "vm_cgame": 0, "vm_ui": 0,
    "s_initsound": 0, "cl_voip": 0, "con_notifytime": -1, "r_mode": -1, "r_fullscreen": 0, "r_swapinterval": 0,
    # The picture to match: full-size textures, trilinear filtering, no hardware gamma, finest patches.
    "r_picmip": 0, "r_roundimagesdown": 0, "r_texturebits": 32, "r_texturemode": "GL_LINEAR_MIPMAP_LINEAR",
    "r_ignorehwgamma": 1, "r_overbrightbits": 0, "r_mapoverbrightbits": 2, "r_subdivisions": 4,
    "r_lodcurveerror": 10000, "r_flares": 0, "r_clear": 0,
    # The second renderer's extra effects change the picture and cost it time.
    "r_hdr": 0, "r_postprocess": 0, "r_tonemap": 0, "r_autoexposure": 0, "r_normalmapping": 0,
    "r_specularmapping": 0, "r_deluxemapping": 0, "r_sunshadows": 0,
}


class Refused(Exception):
    pass


@dataclass
class Run:
    """A finished process."""

    lines: list[str]
    started: float  # on the monotonic clock
    seconds: float
    peak_mib: float


def shared_environment() -> dict[str, str]:
    """Both programs keep the driver's shader cache from run to run."""
    return {"MESA_SHADER_CACHE_DIR": str(Path.home() / ".cache"), **os.environ}


def numbers(lines: list[str]) -> list[Vector]:
    return [tuple(map(float, line.split())) for line in lines]


def packed_traces(queries: str) -> bytes:
    rows = (line.split() for line in queries.splitlines())
    return b"".join(struct.pack("<12f", *map(float, row[:6] + (row[7:] or ["0"] * 6))) for row in rows)


def wait(process: "subprocess.Popen[bytes]", log: Path) -> float:
    """Returns the peak memory. The engine falls back to its menu after an error, so the log is watched for one."""
    deadline = time.monotonic() + TIME_LIMIT
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        text = log.read_bytes()
        if time.monotonic() > deadline or b"*\nERROR: " in text or b"Can't find map" in text:
            os.kill(process.pid, 9)
        time.sleep(0.05)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    return float(ended[2].ru_maxrss) / 1024


@dataclass
class Engine:
    level: Map
    modules: Path

    def run(self, job: str, given: bytes, size: Size = (64, 64), rounds: int = 1, out: Path = Path(),
            renderer: str = "opengl1", with_movers: bool = False) -> Run:
        game = self.level.game
        suffix = next(INSTALLED.glob("renderer_opengl1_*.so")).name.removeprefix("renderer_opengl1_")
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch)
            (mod := home / game.name).mkdir()
            for module in self.modules.glob("*.so"):
                (mod / f"{module.stem}{suffix}").symlink_to(module)
            settings = {**SETTINGS, "r_customwidth": size[0], "r_customheight": size[1], "cl_renderer": renderer}
            (mod / "default.cfg").write_text("// empty\n")
            (mod / "autoexec.cfg").write_text("".join(f"set {key} {value}\n" for key, value in settings.items()))
            (home / "in").write_bytes(given)
            (home / "portals").write_text("".join(entities.portal_lines(self.level)))
            (home / "tokens").write_text("".join(entities.tokens(self.level, with_movers)), encoding="latin-1")
            told = {"KIND": job, "MAP": f"maps/{self.level.name}.bsp", "WIDTH": size[0], "HEIGHT": size[1],
                    "ROUNDS": rounds, "OUT": out, "GAME": INSTALLED / "baseq3" / f"qagame{suffix}",
                    **{name.upper(): home / name for name in ("in", "portals", "tokens", "report")}}
            environment = shared_environment() | {"HOME": scratch, "SDL_VIDEODRIVER": "offscreen"}
            environment |= {f"JOB_{key}": str(value) for key, value in told.items()}
            early = {"fs_basepath": game.parent, "fs_homepath": home, "com_basegame": game.name,
                     "fs_basegame": game.name, **EARLY_SETTINGS}
            command = [str(INSTALLED / ("ioq3ded" if job == "move" else "ioquake3"))]
            command += [str(word) for pair in early.items() for word in ("+set", *pair)] + ["+devmap", self.level.name]
            with open(home / "log", "w") as log:
                started = time.monotonic()
                process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
                peak_mib = wait(process, home / "log")
            if process.returncode or not (home / "report").exists():
                text = (home / "log").read_text("latin-1")
                causes = re.findall(r"(?m)^(?:ERROR: |Can't find map|----- \w+ Shutdown \().*", text)
                raise Refused(f"ioquake3 ({renderer}): {(causes or text.splitlines() or ['no output'])[-1]}")
            return Run((home / "report").read_text().splitlines(), started, time.monotonic() - started, peak_mib)

    def draw(self, views: str, size: Size, rounds: int, renderer: str = "opengl1", out: Path | None = None) -> Run:
        """The first line is the clock after the first frame, and each other is a frame's seconds."""
        packed = b"".join(struct.pack("<6f", *view) for view in numbers(views.splitlines()))
        return self.run("shot" if out else "bench", packed, size, rounds, out or Path(), renderer)

    def trace(self, queries: str) -> list[Vector]:
        return numbers(self.run("trace", packed_traces(queries)).lines[1:])

    def trace_seconds(self, queries: str, rounds: int) -> float:
        """For the fastest round, less the cost of calling from a module."""
        return float(self.run("trace", packed_traces(queries), rounds=rounds).lines[0])

    def replay(self, script: str, with_movers: bool) -> list[Vector]:
        return numbers(self.run("move", script.encode(), with_movers=with_movers).lines)
