#!/usr/bin/env python3
"""Usage: confirm.py [--callback] FINDING.json...

Repeats each finding's trip with libtcod and plain geometry, and no Wayproof. Exits 1 unless each is
confirmed.
"""

import ctypes
import ctypes.util
import heapq
import json
import math
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

tcod = ctypes.CDLL(ctypes.util.find_library("tcod"))
for maker in ("map_new", "path_new_using_map", "path_new_using_function", "dijkstra_new",
              "dijkstra_new_using_function"):
    getattr(tcod, f"TCOD_{maker}").restype = ctypes.c_void_p
tcod.TCOD_path_compute.restype = tcod.TCOD_dijkstra_path_set.restype = ctypes.c_bool
Pricer = ctypes.CFUNCTYPE(ctypes.c_float, *[ctypes.c_int] * 4, ctypes.c_void_p)


def cell_of(position: list[float]) -> Cell:
    return math.floor(position[0]), math.floor(position[-1])


class Grid:
    """The scenario's world after all of its edits, for its one body."""

    def __init__(self, scenario: Json) -> None:
        world = scenario["world"]
        body = {**scenario["agents"][0], **scenario["check"]}
        self.radii = (body.get("radius", 0.3), body.get("radius_z", body.get("radius", 0.3)))
        self.costs: dict[str, float] = {".": 1, "G": 1, "S": 1, **world.get("costs", {})}
        self.size = len(world["rows"][0]), len(world["rows"])
        self.letters = {(x, z): letter for z, row in enumerate(world["rows"])
                        for x, letter in enumerate(row)}
        steps = {"straight": 1, "diagonal": math.sqrt(2), **world.get("step_costs", {})}
        has_diagonals = world.get("diagonals") != "none"
        self.diagonal: float = steps["diagonal"] / steps["straight"] if has_diagonals else 0
        events = sorted(scenario.get("events", []), key=lambda event: float(event.get("time", 0)))
        for edit in [world, *events]:
            for fill in edit.get("fill", []):
                self.paint(fill)

    def paint(self, fill: Json) -> None:
        xs, zs = zip(*(cell_of(fill.get(end) or fill["at"]) for end in ("from", "to")))
        for x, z in self.letters:
            if min(xs) <= x <= max(xs) and min(zs) <= z <= max(zs):
                self.letters[x, z] = fill["block"]

    def ground(self, cell: Cell) -> float:
        return self.costs.get(self.letters.get(cell, "@"), 0)

    def wall_under(self, x: float, z: float) -> Cell | None:
        columns, rows = (range(math.floor(at - radius + 1e-6), math.ceil(at + radius - 1e-6))
                         for at, radius in zip((x, z), self.radii))
        return next(((c, r) for c in columns for r in rows if not self.ground((c, r))), None)

    def wall_between(self, a: Cell, b: Cell) -> Cell | None:
        """A step is to a neighbour, so the body can meet no wall but at its ends or its middle."""
        walls = (self.wall_under(a[0] + (b[0] - a[0]) * t + 0.5, a[1] + (b[1] - a[1]) * t + 0.5)
                 for t in (0, 0.5, 1))
        return next(filter(None, walls), None)

    def fits(self, cell: Cell) -> bool:
        return not self.wall_between(cell, cell)

    def nearest(self, position: list[float]) -> Cell:
        wanted = cell_of(position)
        return min((math.dist(at, wanted), at) for at in self.letters if self.fits(at))[1]

    def price(self, a: Cell, b: Cell) -> float:
        return self.ground(b) * (self.diagonal if a[0] != b[0] and a[1] != b[1] else 1)

    def neighbours(self, at: Cell) -> Iterator[Cell]:
        for to in ((at[0] + x, at[1] + z) for x in (-1, 0, 1) for z in (-1, 0, 1)):
            if to != at and self.price(at, to) and not self.wall_between(at, to):
                yield to

    def cheapest(self, start: Cell, end: Cell) -> float | None:
        done: set[Cell] = set()
        waiting = [(0.0, start)]
        while waiting:
            cost, at = heapq.heappop(waiting)
            if at == end:
                return cost
            if at not in done:
                done.add(at)
                for to in self.neighbours(at):
                    heapq.heappush(waiting, (cost + self.price(at, to), to))
        return None


def read_route(search: ctypes.c_void_p, start: Cell, size: Callable[..., int],
               get: Callable[..., None]) -> list[Cell]:
    route = [start]
    for index in range(size(search)):
        x, z = ctypes.c_int(), ctypes.c_int()
        get(search, index, ctypes.byref(x), ctypes.byref(z))
        route.append((x.value, z.value))
    return route


def routes_of(grid: Grid, start: Cell, end: Cell, with_callback: bool) -> dict[str, list[Cell]]:
    """By search. One that has no route is left out."""
    def price(from_x: int, from_z: int, x: int, z: int, user: object) -> float:
        is_open = all(map(grid.fits, [(x, z), (from_x, z), (x, from_z)]))
        return grid.ground((x, z)) / min(grid.costs.values()) if is_open else 0

    pricer, diagonal = Pricer(price), ctypes.c_float(grid.diagonal)
    walkable = ctypes.c_void_p(tcod.TCOD_map_new(*grid.size))
    for cell in grid.letters:
        tcod.TCOD_map_set_properties(walkable, *cell, True, grid.fits(cell))
    astar, dijkstra = map(ctypes.c_void_p, (
        tcod.TCOD_path_new_using_function(*grid.size, pricer, None, diagonal),
        tcod.TCOD_dijkstra_new_using_function(*grid.size, pricer, None, diagonal),
    ) if with_callback else (
        tcod.TCOD_path_new_using_map(walkable, diagonal),
        tcod.TCOD_dijkstra_new(walkable, diagonal),
    ))
    routes = {}
    if tcod.TCOD_path_compute(astar, *start, *end):
        routes["A*"] = read_route(astar, start, tcod.TCOD_path_size, tcod.TCOD_path_get)
    tcod.TCOD_dijkstra_compute(dijkstra, *start)
    if tcod.TCOD_dijkstra_path_set(dijkstra, *end):
        routes["Dijkstra"] = read_route(dijkstra, start, tcod.TCOD_dijkstra_size,
                                        tcod.TCOD_dijkstra_get)
    return routes


def trips_of(scenario: Json, grid: Grid) -> list[tuple[Cell, Cell]]:
    """A whole run may have one from wherever its agent is put to wherever it is sent."""
    check, agent = scenario["check"], scenario["agents"][0]
    if check["kind"] not in ("stranded", "invariant", "false_arrival"):
        return [(cell_of(check["from"]), cell_of(check["to"]))]
    starts = [agent["at"]]
    ends: list[list[float]] = []
    for event in scenario.get("events", []):
        if "teleport" in event:
            (starts if event["teleport"] == agent["id"] else ends).append(event["to"])
    for goal in agent["goals"]:
        ends += [goal["to"]] if "to" in goal else goal.get("to_nearest", [])
    for entity in scenario.get("entities", []):
        ends += [entity["at"], *entity.get("path", [])]
    return [(grid.nearest(start), grid.nearest(end))
            for start in starts + ends[:len(agent["goals"]) - 1] for end in ends]


def fault_in(grid: Grid, start: Cell, end: Cell, kind: str, with_callback: bool) -> str | None:
    routes, least = routes_of(grid, start, end, with_callback), grid.cheapest(start, end)
    if kind == "missed":
        is_missed = least is not None and grid.fits(start) and len(routes) < 2
        return "there is a way, and a search finds none" if is_missed else None
    costs = {}
    for name, route in routes.items():
        steps = list(zip(route, route[1:]))
        costs[name] = sum(grid.price(a, b) / (1 if with_callback else grid.ground(b))
                          for a, b in steps if grid.ground(b))
        for a, b in steps:
            wall = grid.wall_between(a, b)
            if wall and kind != "cost":
                return f"{name} steps from {a} to {b}, through the wall at {wall}"
    if with_callback and least is not None:
        costs["a plain search"] = least
    if kind == "cost" and costs and max(costs.values()) > min(costs.values()) * 1.0001:
        return ", ".join(f"{name} costs {cost:.2f}" for name, cost in costs.items())
    return None


def main() -> int:
    status = 0
    for file in (Path(word) for word in sys.argv[1:] if word != "--callback"):
        scenario = json.loads(file.read_text())
        grid, kind = Grid(scenario), scenario["check"]["kind"]
        faults = (fault_in(grid, *trip, kind, "--callback" in sys.argv)
                  for trip in trips_of(scenario, grid))
        fault = next(filter(None, faults), None)
        print("confirmed" if fault else "NOT SO   ", f"{file.stem}: {fault or 'no such fault'}")
        status |= not fault
    return status


if __name__ == "__main__":
    sys.exit(main())
