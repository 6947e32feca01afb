#!/usr/bin/env python3
"""A grid pathfinder's moves, with one deliberate mistake. docs/your-pathfinder.md finds it."""

import json
import math
import sys
from types import FrameType
from typing import Any

Message = dict[str, Any]
HELLO = {
    "version": 1,
    "name": "walker",
    "worlds": ["grid"],
    "offers": ["moves", "coverage"],
    "bodies": {"radius": "any", "radius_z": "any"},  # of any size, but none that flies
}
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
lines_run: set[int] = set()


def note_line(frame: FrameType, event: str, argument: object) -> Any:
    """Worlds that make this file run new lines are kept, and the fuzzer builds on them."""
    if frame.f_code.co_filename != __file__:
        return None
    lines_run.add(frame.f_lineno)
    return note_line


def cells_under(centre: float, radius: float) -> range:
    return range(math.floor(centre - radius + 1e-6), math.ceil(centre + radius - 1e-6))


class Walker:
    def __init__(self) -> None:
        self.letters: dict[tuple[int, int], str] = {}
        self.open_letters: set[str] = set()
        self.body: Message = {}

    def listen(self, message: Message) -> None:
        if message["type"] == "world":
            self.letters = {}
            self.open_letters = set(message["costs"])
        if message["type"] in ("world", "terrain"):
            for z, row in enumerate(message["rows"], message.get("row", 0)):
                for x, letter in enumerate(row, message.get("column", 0)):
                    self.letters[x, z] = letter
        if message["type"] == "body":
            self.body = message

    def fits(self, x: float, z: float) -> bool:
        return all(
            self.letters.get((column, row)) in self.open_letters
            for column in cells_under(x, self.body["radius"])
            for row in cells_under(z, self.body["radius_z"])
        )

    def can_step(self, x: float, z: float, dx: int, dz: int) -> bool:
        return self.fits(x + dx, z + dz)

    def answer(self, question: Message) -> Message:
        if question["type"] == "hello":
            return HELLO
        if question["type"] == "coverage":
            features = sorted(lines_run)
            lines_run.clear()
            sys.settrace(note_line)  # only now, since it is slow and only the fuzzer asks
            return {"features": features}
        x, y, z = question["from"]
        steps = [(dx, dz) for dx, dz in STEPS if self.can_step(x, z, dx, dz)]
        return {"moves": [{"to": [x + dx, y, z + dz]} for dx, dz in steps]}


def main() -> None:
    walker = Walker()
    for line in sys.stdin:
        message = json.loads(line)
        if "id" in message:
            print(json.dumps({"id": message["id"], **walker.answer(message)}), flush=True)
        else:
            walker.listen(message)


if __name__ == "__main__":
    main()
