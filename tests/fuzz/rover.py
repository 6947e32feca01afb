#!/usr/bin/env python3
"""A careful A* for grids and for whole blocks, with the one fault that its argument names."""

import heapq
import json
import math
import sys
from typing import Any, Iterator

Message = dict[str, Any]
Cell = tuple[int, int, int]
FAULT = sys.argv[1]
HELLO = {"version": 1, "name": "rover", "worlds": ["grid", "blocks"], "offers": ["routes"],
         "optimal": True}
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
CUBE = [{"min": [0, 0, 0], "max": [1, 1, 1]}]


def cell_of(point: list[float]) -> Cell:
    x, y, z = (int(each) if FAULT == "truncates" else math.floor(each) for each in point)
    return x, y, z


class Rover:
    def __init__(self) -> None:
        self.world: Message = {}
        self.palette: list[Message] = []
        self.cells: dict[Cell, Any] = {}
        self.has_planned = False

    def listen(self, message: Message) -> None:
        if message["type"] == "world":
            self.world, self.palette, self.cells, self.has_planned = message, [], {}, False
        if FAULT == "ignores-edits" and self.has_planned:
            return
        if message["type"] == "palette":
            self.palette += message["blocks"]
        for z, row in enumerate(message.get("rows", []), message.get("row", 0)):
            for x, letter in enumerate(row, message.get("column", 0)):
                self.cells[x, 0, z] = letter
        for x, y, z, length, block in message.get("runs", []):
            for along in range(length):
                self.cells[x + along, y, z] = block

    def terrain(self, x: int, z: int) -> float:
        return float(self.world["costs"].get(self.cells.get((x, 0, z)), 0))

    def steps_on_grid(self, x: int, z: int) -> Iterator[tuple[Cell, float]]:
        corners = [] if self.world["diagonals"] == "none" else [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        for dx, dz in SIDES + corners:
            if self.terrain(x + dx, z) and self.terrain(x, z + dz) and self.terrain(x + dx, z + dz):
                yield (x + dx, 0, z + dz), math.hypot(dx, dz) * self.terrain(x + dx, z + dz)

    def is_air(self, x: int, z: int, low: int, high: int) -> bool:
        return not any(self.cells.get((x, y, z)) for y in range(low, high + 1))

    def is_floor(self, x: int, y: int, z: int) -> bool:
        block = self.palette[self.cells.get((x, y, z), 0)]
        return bool(block["boxes"] == CUBE and not block["traits"] and block["slipperiness"] < 0.7)

    def steps_on_blocks(self, x: int, y: int, z: int) -> Iterator[tuple[Cell, float]]:
        for dx, dz in SIDES if self.is_floor(x, y - 1, z) and self.is_air(x, z, y, y + 1) else []:
            for rise in (0, 1, -1):
                top = y + 1 + max(rise, 0)
                if (self.is_floor(x + dx, y + rise - 1, z + dz) and self.is_air(x, z, y, top)
                        and self.is_air(x + dx, z + dz, y + rise, top)):
                    yield (x + dx, y + rise, z + dz), math.hypot(1, rise)

    def search(self, start: Cell, goal: Cell) -> list[Cell]:
        weight = 2 if FAULT == "overestimates" else 0.5
        heap: list[tuple[float, float, Cell, Cell]] = [(0, 0, start, start)]
        parents: dict[Cell, Cell] = {}
        closed: set[Cell] = set()
        while heap and not (FAULT == "gives-up-soon" and len(closed) > 500):
            _, cost, at, parent = heapq.heappop(heap)
            key = (at[0] % 64, at[1], at[2] % 64) if FAULT == "packs-tightly" else at
            if key in closed:
                continue
            closed.add(key)
            parents[at] = parent
            if at == goal:
                route = [at]
                while route[-1] != start:
                    route.append(parents[route[-1]])
                return route[::-1]
            on_grid = self.world["kind"] == "grid"
            steps = self.steps_on_grid(at[0], at[2]) if on_grid else self.steps_on_blocks(*at)
            for to, step in steps:
                estimate = cost + step + weight * math.dist(to, goal)
                heapq.heappush(heap, (estimate, cost + step, to, at))
        return []

    def answer(self, question: Message) -> Message:
        if question["type"] == "hello":
            return HELLO
        self.has_planned = True
        route = self.search(cell_of(question["from"]), cell_of(question["to"]))
        return {"found": bool(route), "points": [[x + 0.5, y, z + 0.5] for x, y, z in route]}


def main() -> None:
    rover = Rover()
    for line in sys.stdin:
        message = json.loads(line)
        if "id" in message:
            print(json.dumps({"id": message["id"], **rover.answer(message)}), flush=True)
        else:
            rover.listen(message)


if __name__ == "__main__":
    main()
