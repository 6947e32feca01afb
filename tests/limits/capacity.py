"""Usage: capacity.py WAYPROOF [NAME...]

Runs a scenario at each size that docs/limits.md promises, and prints what it took.
"""

import random
import struct
import sys
import zlib
from pathlib import Path

from capped import Caps, compound_list, run_capped, scratch_folder, string, tag, write_json

CAPS = Caps(seconds=120, mebibytes=2048)
SECTOR = 4096


def section(level: int, names: list[str], cells: bytes) -> bytes:
    palette = compound_list("palette", [tag(8, "Name", string(name)) for name in names])
    data = tag(12, "data", struct.pack(">i", len(cells) // 8) + cells)
    return tag(1, "Y", struct.pack(">b", level)) + tag(10, "block_states", palette + data + b"\0")


def full_region(folder: Path) -> None:
    """Every section of every chunk holds blocks, and one has a cave across the whole region."""
    draw = random.Random(1)
    rock = ["stone", "andesite", "granite", "coal_ore", "air"]
    cells = bytes(draw.choice(b"\x00\x00\x00\x01\x12\x30") for _ in range(2048))
    cave = cells[:128] + b"\x44" * 1920
    sections = compound_list("sections", [section(level, rock, cave if level == 4 else cells)
                                          for level in range(-4, 20)])
    table, body = b"", bytearray()
    for index in range(1024):
        corner = [tag(3, name, struct.pack(">i", at))
                  for name, at in (("xPos", index % 32), ("zPos", index // 32))]
        chunk = tag(10, "", b"".join(corner) + tag(8, "Status", string("full")) + sections + b"\0")
        packed = zlib.compress(chunk, 1)
        stored = struct.pack(">ib", len(packed) + 1, 2) + packed
        stored += bytes(-len(stored) % SECTOR)
        table += struct.pack(">I", (2 + len(body) // SECTOR) << 8 | len(stored) // SECTOR)
        body += stored
    (folder / "r.0.0.mca").write_bytes(table + bytes(SECTOR) + body)
    write_json(folder / "a.json", world={"file": "r.0.0.mca"}, max_time=300, agents=[
        {"id": "bot", "at": [0.5, 65, 0.5], "goals": [{"to": [511.5, 65, 511.5]}]}])


def large_grid(folder: Path) -> None:
    """4096 by 4096, in rooms of 64 by 64 with a door in each wall."""
    across = ("@" * 30 + "...." + "@" * 30) * 64
    rows = [across if row % 64 == 63 else "." * 4096 if 30 <= row % 64 < 34
            else ("." * 63 + "@") * 64 for row in range(4096)]
    (folder / "a.map").write_text("type octile\nheight 4096\nwidth 4096\nmap\n" + "\n".join(rows))
    write_json(folder / "a.json", world={"file": "a.map"}, max_time=3000, agents=[
        {"id": "bot", "at": [0, 0], "goals": [{"to": [4090, 4090]}]}])


def large_mesh(folder: Path) -> None:
    """Two million triangles of rolling ground, 200 across, sampled coarsely to save time."""
    side = 1001
    swell = [abs(step % 100 - 50) / 100 for step in range(side)]
    with (folder / "a.obj").open("w") as obj:
        for row in range(side):
            obj.writelines(f"v {column / 5} {swell[row] + swell[column]:.2f} {row / 5}\n"
                           for column in range(side))
        for first in range(1, side * (side - 1), side):
            obj.writelines(f"f {at} {at + 1} {at + side + 1} {at + side}\n"
                           for at in range(first, first + side - 1))
    write_json(folder / "a.json", world={"file": "a.obj", "profile": {"spacing": 2}}, max_time=300,
               agents=[{"id": "bot", "at": [10, 0.01, 10], "goals": [{"to": [190, 0, 190]}]}])


def large_crowd(folder: Path) -> None:
    """10,000 agents, three cells apart: half go east, and half cross their way going south."""
    starts = [(number % 100 * 3, number // 100 * 3, (number + number // 100) % 2)
              for number in range(10000)]
    write_json(folder / "a.json", world={"rows": ["." * 320] * 320}, agents=[
        {"id": f"{x},{z}", "at": [x, z], "goals": [{"to": [x + 12 * east, z + 12 - 12 * east]}]}
        for x, z, east in starts])


def wide_floor(folder: Path) -> None:
    """Two floors, too far apart to leap and too wide to explore, so that the search gives up."""
    floors = [{"from": [x, 0, 0], "to": [x + side, 0, side], "block": "stone"}
              for x, side in ((0, 3000), (3020, 300))]
    write_json(folder / "a.json", world={"fill": floors},
               agents=[{"id": "bot", "at": [0.5, 1, 0.5], "goals": [{"to": [3100.5, 1, 5.5]}]}],
               expect=[{"agent": "bot", "status": "unreachable"}])


def main(wayproof: str, names: list[str]) -> int:
    status = 0
    for make in full_region, large_grid, large_mesh, large_crowd, wide_floor:
        if names and make.__name__ not in names:
            continue
        with scratch_folder() as folder:
            make(Path(folder))
            ran = run_capped([wayproof, "run", "a.json"], Path(folder), CAPS)
        print(f"{make.__name__:12} {ran.seconds:5.1f} s {ran.mebibytes:5.0f} MiB  "
              + (ran.output.splitlines()[0] if ran.status == 0 else ran.output[:2000]), flush=True)
        status |= ran.status != 0
    return status


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve()), sys.argv[2:]))
