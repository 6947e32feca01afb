#!/usr/bin/env python3
"""Writes table.inc from the newest block data in the npm package minecraft-data.

    npm install --prefix build minecraft-data
    sim/blocks/generate_table.py build/node_modules/minecraft-data > sim/blocks/table.inc
"""

import itertools
import json
import re
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Generic, Hashable, Iterable, Sequence, TypeVar

Box = tuple[float, ...]
Shape = tuple[Box, ...]
Property = tuple[str, tuple[str, ...]]
Item = TypeVar("Item", bound=Hashable)

FORMER_NAMES = {
    "chain": "iron_chain",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "sign": "oak_sign",
    "wall_sign": "oak_wall_sign",
}

# blocks.c adds what depends on the state: waterlogging, and whether a campfire is lit.
TRAITS = {
    "WATER": "water bubble_column kelp kelp_plant seagrass tall_seagrass",
    "CLIMBABLE": "ladder vine *_vines *_vines_plant",
    "HARMS_INSIDE": """lava lava_cauldron fire soul_fire campfire soul_campfire cactus
        sweet_berry_bush wither_rose powder_snow""",
    "HARMS_ON_TOP": "magma_block cactus",
    "WEB": "cobweb",
    "BOUNCY": "slime_block",
    "SLOWING": "soul_sand honey_block",
    "STICKY": "honey_block",
    "PLANT": """*_sapling *_propagule *_grass *fern *bush *dandelion *flower poppy blue_orchid
        allium azure_bluet *_tulip oxeye_daisy wither_rose lily_of_the_valley *_eyeblossom lilac
        peony pitcher_plant pink_petals wildflowers *_mushroom *_fungus *_roots nether_sprouts
        wheat carrots potatoes beetroots torchflower_crop nether_wart sugar_cane *_stem
        small_dripleaf""",
}

SLIPPERINESS = {
    "slime_block": 0.8,
    "ice": 0.98,
    "packed_ice": 0.98,
    "frosted_ice": 0.98,
    "blue_ice": 0.989,
}

LEGACY_IDS = 256
LEGACY_VALUES = 16
LINE_WIDTH = 100


@dataclass
class Block:
    name: str
    first_state: int
    default_state: int
    properties: tuple[Property, ...]
    shapes: list[Shape]  # one for each state

    def states(self) -> list[dict[str, str]]:
        """In the game's order, in which the last property changes fastest."""
        names = [name for name, _ in self.properties]
        choices = itertools.product(*(values for _, values in self.properties))
        return [dict(zip(names, choice)) for choice in choices]

    def traits(self) -> str:
        found = [
            f"NAV_BLOCK_{trait}"
            for trait, patterns in TRAITS.items()
            if any(fnmatchcase(self.name, pattern) for pattern in patterns.split())
            and not (trait == "PLANT" and any(self.shapes))
        ]
        return " | ".join(found) or "0"


class Pool(Generic[Item]):
    """One flat array, in which each distinct run of items is stored once."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self.starts: dict[tuple[Item, ...], int] = {}

    def add(self, run: Sequence[Item]) -> int:
        if tuple(run) not in self.starts:
            self.starts[tuple(run)] = len(self.items)
            self.items += run
        return self.starts[tuple(run)]


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def read_blocks(data: Path, folders: dict[str, str]) -> list[Block]:
    collisions = read_json(data / folders["blockCollisionShapes"] / "blockCollisionShapes.json")
    blocks = []
    next_state = 0
    for entry in read_json(data / folders["blocks"] / "blocks.json"):
        count = entry["maxStateId"] - entry["minStateId"] + 1
        numbers = collisions["blocks"][entry["name"]]
        numbers = numbers if isinstance(numbers, list) else [numbers] * count
        block = Block(
            entry["name"],
            entry["minStateId"],
            entry["defaultState"],
            tuple((p["name"], tuple(p.get("values", ["true", "false"]))) for p in entry["states"]),
            [tuple(map(tuple, collisions["shapes"][str(number)])) for number in numbers],
        )
        if block.first_state != next_state or not count == len(numbers) == len(block.states()):
            sys.exit(f"the states and the shapes of {block.name} do not agree")
        next_state += count
        blocks.append(block)
    return blocks


def legacy_state(written: str, blocks: dict[str, Block]) -> int:
    """Properties and values that the game has since dropped give way to the defaults."""
    name, *words = re.findall(r"\w+", written.removeprefix("minecraft:"))
    block = blocks[FORMER_NAMES.get(name, name)]
    states = block.states()
    state = dict(states[block.default_state - block.first_state])
    for key, value in zip(words[::2], words[1::2]):
        if value in dict(block.properties).get(key, ()):
            state[key] = value
    return block.first_state + states.index(state)


def legacy_rows(listed: dict[str, str], blocks: dict[str, Block]) -> Iterable[str]:
    """An unlisted data value is read without its high bits, or else as the first one listed."""
    for number in range(LEGACY_IDS):
        row = []
        for value in range(LEGACY_VALUES):
            tries = (f"{number}:{v}" for v in (value, value & 7, value & 3, *range(LEGACY_VALUES)))
            key = next((key for key in tries if key in listed), None)
            row.append(legacy_state(listed[key], blocks) if key else 0)
        yield braces(*row)


def braces(*fields: object) -> str:
    return "{" + ",".join(map(str, fields)) + "}"


def box_text(box: Box) -> str:
    return braces(*(braces(*(f"{c:g}" for c in corner)) for corner in (box[:3], box[3:])))


def print_array(declaration: str, items: Iterable[object]) -> None:
    lines = [""]
    for item in items:
        if lines[-1] and len(f"{lines[-1]}{item},") > LINE_WIDTH:
            lines.append("")
        lines[-1] += f"{item},"
    print(f"\nstatic const {declaration} = {{", *lines, "};", sep="\n")


def print_kinds(blocks: list[Block]) -> None:
    boxes, values = Pool[Box](), Pool[str]()
    properties, state_shapes = Pool[Property](), Pool[int]()
    shapes: dict[Shape, int] = {(): 0}
    kinds = []
    for block in blocks:
        numbers = [shapes.setdefault(shape, len(shapes)) for shape in block.shapes]
        kinds.append(braces(
            json.dumps(block.name), block.first_state, len(numbers), block.default_state,
            properties.add(block.properties), len(block.properties), state_shapes.add(numbers),
            block.traits(), SLIPPERINESS.get(block.name, 0)))
    print_array("kind_row kinds[]", kinds)
    by_name = sorted(range(len(blocks)), key=lambda kind: blocks[kind].name)
    print_array("uint16_t kinds_by_name[]", by_name)
    print_array("property_row properties[]",
                (braces(json.dumps(name), values.add(run), len(run))
                 for name, run in properties.items))
    print_array("char *const values[]", map(json.dumps, values.items))
    print_array("uint16_t state_shapes[]", state_shapes.items)
    print_array("shape_row shapes[]", (braces(boxes.add(shape), len(shape)) for shape in shapes))
    print_array("nav_box boxes[]", map(box_text, boxes.items))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    package = Path(sys.argv[1])
    data = package / "minecraft-data" / "data"
    version, folders = list(read_json(data / "dataPaths.json")["pc"].items())[-1]
    blocks = read_blocks(data, folders)
    release = read_json(package / "package.json")["version"]

    print(f"/* Generated by generate_table.py from minecraft-data {release} (PrismarineJS, MIT).")
    print(f" * These are the blocks of the game's version {version}. Do not edit. */")
    print_kinds(blocks)
    print_array("former_name_row former_names[]",
                (braces(*map(json.dumps, pair)) for pair in FORMER_NAMES.items()))
    print_array(f"uint16_t legacy_states[{LEGACY_IDS}][{LEGACY_VALUES}]",
                legacy_rows(read_json(data / "pc/common/legacy.json")["blocks"],
                            {block.name: block for block in blocks}))


if __name__ == "__main__":
    main()
