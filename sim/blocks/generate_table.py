#!/usr/bin/env python3
"""Writes table.inc from the newest blocks and items in the npm package minecraft-data.

    npm install --prefix build minecraft-data
    sim/blocks/generate_table.py build/node_modules/minecraft-data > sim/blocks/table.inc
"""

import itertools
import json
import math
import re
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Callable, Generic, Hashable, Iterable, NamedTuple, Sequence, TypeVar

import natures

Box = tuple[float, ...]
Shape = tuple[Box, ...]
Property = tuple[str, tuple[str, ...]]
State = dict[str, str]
Item = TypeVar("Item", bound=Hashable)

FORMER_NAMES = {
    "chain": "iron_chain",
    "grass": "short_grass",
    "grass_path": "dirt_path",
    "sign": "oak_sign",
    "wall_sign": "oak_wall_sign",
}

# The blocks that have each trait, in the states that CONDITIONS allows.
TRAITS = {
    "WATER": "water bubble_column kelp kelp_plant seagrass tall_seagrass",
    "CLIMBABLE": "ladder vine *_vines *_vines_plant scaffolding",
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
    "LAVA": "lava",
    "FALLING": "water lava",
    "LIFT": "bubble_column",
    "WHIRLPOOL": "bubble_column",
    "SCAFFOLDING": "scaffolding",
    "PLATE": "scaffolding",
    "POWDER_SNOW": "powder_snow",
    "BUSH": "sweet_berry_bush",
    "BED": "*_bed",
    "SOFT": "hay_block honey_block",
    "SPIKE": "pointed_dripstone",
    "LADDER": "ladder",
    "HATCH": "*_trapdoor",
}

FIRST_FALLING_LEVEL = 8

CONDITIONS: dict[str, Callable[[State], bool]] = {
    "HARMS_INSIDE": lambda state: state.get("lit") != "false",
    "FALLING": lambda state: int(state["level"]) >= FIRST_FALLING_LEVEL,
    "LIFT": lambda state: state["drag"] == "false",
    "WHIRLPOOL": lambda state: state["drag"] == "true",
    "PLATE": lambda state: state["bottom"] == "true" and state["distance"] != "0",
    "SPIKE": lambda state: state["thickness"] == "tip" and state["vertical_direction"] == "up",
    "HATCH": lambda state: state["open"] == "true",
}

# The game judges these things by a block's shape, but for the blocks that are listed here.
ALWAYS_STOP_FLOW = """*_sign *_pressure_plate *_banner *_fence *_fence_gate *_wall *cake
    dead_*_coral dead_*_fan moving_piston turtle_egg dried_ghast conduit bamboo bell *lantern
    *_chain amethyst_cluster *_amethyst_bud sculk_vein *lightning_rod pointed_dripstone"""
NEVER_STOP_FLOW = "ladder snow end_rod chorus_* azalea flowering_azalea big_dripleaf scaffolding"
ALWAYS_SUFFOCATE = "farmland dirt_path soul_sand mud"
NEVER_SUFFOCATE = "*_leaves *glass mangrove_roots *copper_grate"
ALWAYS_STURDY = "soul_sand mud"
NEVER_STURDY = "*_leaves chorus_flower ice frosted_ice"

# What prismarine-physics 1.11.1 knows.
PRISMARINE_LACKS = {"SCAFFOLDING", "PLATE", "POWDER_SNOW", "BUSH"}
PRISMARINE_ONLY = {
    "CLIMBABLE": "ladder vine scaffolding",
    "HATCH": """iron_trapdoor acacia_trapdoor birch_trapdoor jungle_trapdoor oak_trapdoor
        dark_oak_trapdoor spruce_trapdoor crimson_trapdoor warped_trapdoor mangrove_trapdoor
        cherry_trapdoor""",
}

SHIFTS = {"bamboo": 0.25, "pointed_dripstone": 0.125}
SIDES = ("north", "east", "south", "west")
FACES = (*SIDES, "up", "down")
OPPOSITE = dict(zip(FACES, ("south", "west", "north", "east", "down", "up")))
FACE_PLANES = dict(zip(FACES, ((2, 0), (0, 1), (2, 1), (0, 0), (1, 1), (1, 0))))  # axis, place
CUBE = ((0, 0, 0, 1, 1, 1),)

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


class Form(NamedTuple):
    """All that a body can tell of one state."""

    shape: Shape
    traits: frozenset[str]
    prismarine_differs: frozenset[str]
    level: int
    facing: int
    sturdy_sides: int


class Fit(NamedTuple):
    """The block_fit of nature.h."""

    outline: Shape
    whole_faces: int
    sturdy_faces: int
    centre_faces: int
    support: str
    held_faces: int
    other_half: int
    is_replaceable: int


@cache
def is_among(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())


def is_bulky(shape: Shape) -> bool:
    """The game's test: the shape's bounds are a block tall, or their mean side is 35/48."""
    if not shape:
        return False
    sides = [max(box[i + 3] for box in shape) - min(box[i] for box in shape) for i in range(3)]
    return sum(sides) >= 35 / 16 or sides[1] >= 1


def face_bits(faces: Iterable[str]) -> int:
    return sum(1 << FACES.index(face) for face in faces)


@cache
def covered_faces(shape: Shape, width: float = 1) -> int:
    """A bit for each face in whose middle the boxes, which never overlap, cover such a square."""
    low, high = (1 - width) / 2, (1 + width) / 2

    def area(box: Box, axis: int, place: int) -> float:
        if not box[axis] <= place <= box[axis + 3]:
            return 0
        return math.prod(max(min(box[i + 3], high) - max(box[i], low), 0)
                         for i in range(3) if i != axis)

    return face_bits(face for face, plane in FACE_PLANES.items()
                     if sum(area(box, *plane) for box in shape) >= width * width)


@cache
def cut_to_cell(shape: Shape) -> Shape:
    boxes = (tuple(min(max(edge, 0), 1) for edge in box) for box in shape)
    return tuple(box for box in boxes if all(box[i] < box[i + 3] for i in range(3)))


def box_on(face: str, width: int, depth: int) -> Box:
    """In the middle of that face. The sizes are sixteenths."""
    axis, place = FACE_PLANES[face]
    box = [8 - width / 2] * 3 + [8 + width / 2] * 3
    box[axis], box[axis + 3] = (16 - depth, 16) if place else (0, depth)
    return tuple(edge / 16 for edge in box)


def other_half_of(state: State) -> str | None:
    if "part" in state:
        return state["facing"] if state["part"] == "foot" else OPPOSITE[state["facing"]]
    return {"lower": "up", "upper": "down"}.get(state.get("half", ""))


@dataclass
class Block:
    name: str
    first_state: int
    default_state: int
    properties: tuple[Property, ...]
    shapes: list[Shape]  # one for each state
    has_bounds: bool  # minecraft-data's "boundingBox"
    hardness: float
    materials: list[str]
    harvest_tools: list[int]  # the items that get its drop, if it needs one

    def states(self) -> list[State]:
        """In the game's order, in which the last property changes fastest."""
        names = [name for name, _ in self.properties]
        choices = itertools.product(*(values for _, values in self.properties))
        return [dict(zip(names, choice)) for choice in choices]

    def is_among(self, patterns: str) -> bool:
        return is_among(self.name, patterns)

    def first_match(self, rows: dict[str, str], otherwise: str) -> str:
        return next((key for key, patterns in rows.items() if self.is_among(patterns)), otherwise)

    def traits(self, state: State, shape: Shape) -> frozenset[str]:
        found = {
            trait for trait, patterns in TRAITS.items()
            if self.is_among(patterns) and (trait not in CONDITIONS or CONDITIONS[trait](state))
        }
        if any(self.shapes):
            found.discard("PLANT")
        if state.get("waterlogged") == "true":
            found.add("WATER")
        stops_by_shape = is_bulky(shape) and not self.is_among(NEVER_STOP_FLOW)
        if stops_by_shape or self.is_among(ALWAYS_STOP_FLOW):
            found.add("STOPS_FLOW")
        fills = "STOPS_FLOW" in found and shape == CUBE
        if self.is_among(ALWAYS_SUFFOCATE) or fills and not self.is_among(NEVER_SUFFOCATE):
            found.add("SUFFOCATES")
        return frozenset(found)

    def prismarine_traits(self, number: int, traits: frozenset[str]) -> frozenset[str]:
        found = {
            trait for trait in traits - PRISMARINE_LACKS - {"STOPS_FLOW"}
            if self.is_among(PRISMARINE_ONLY.get(trait, "*"))
        }
        if self.has_bounds:
            found.add("STOPS_FLOW")
        # The library takes the state's number for the water's level, whatever the block is.
        if "WATER" in traits and number >= FIRST_FALLING_LEVEL:
            found.add("FALLING")
        return frozenset(found)

    def sturdy_faces(self, state: State, shape: Shape, never: str) -> int:
        if self.is_among(never):
            return 0
        is_full = self.is_among(ALWAYS_STURDY) or self.name == "snow" and state["layers"] == "8"
        return covered_faces(CUBE if is_full else shape)

    def forms(self) -> Iterable[Form]:
        for number, (state, shape) in enumerate(zip(self.states(), self.shapes)):
            traits = self.traits(state, shape)
            is_spreading = self.is_among("water lava") and "FALLING" not in traits
            yield Form(
                shape,
                traits,
                traits ^ self.prismarine_traits(number, traits),
                int(state["level"]) if is_spreading else 0,
                SIDES.index(state["facing"]) if traits & {"LADDER", "HATCH"} else 0,
                self.sturdy_faces(state, shape, NEVER_STURDY) & face_bits(SIDES),
            )

    def held_faces(self, state: State) -> list[str]:
        mount = state.get("face") or state.get("attachment")
        if self.is_among(natures.ON_ANY_FACE):
            return [face for face in FACES if state.get(face) == "true"]
        if mount == "wall" or self.is_among(natures.HELD_FROM_BEHIND):
            return [OPPOSITE[state["facing"]]]
        if mount in ("single_wall", "double_wall") or self.name == "cocoa":
            return [state["facing"]]
        hangs = state.get("hanging") == "true" or state.get("vertical_direction") == "down"
        if hangs or mount == "ceiling" or self.is_among(natures.HELD_FROM_ABOVE):
            return ["up"]
        return ["down"]

    def outline(self, state: State, shape: Shape) -> Shape:
        if self.is_among(natures.NO_OUTLINE):
            return ()
        if self.is_among(natures.FULL_OUTLINE):
            return CUBE
        if self.name == "snow":
            return (box_on("down", 16, 2 * int(state["layers"])),)
        if self.is_among("*_fence_gate") and not shape:
            shape = self.shapes[self.states().index({**state, "open": "false"})]
        if cut_to_cell(shape):
            return cut_to_cell(shape)
        size = next(size for patterns, size in natures.OUTLINES.items() if self.is_among(patterns))
        return tuple(box_on(face, *size) for face in self.held_faces(state)) or CUBE

    def fits(self) -> Iterable[Fit]:
        is_plant = self.is_among(TRAITS["PLANT"]) and not any(self.shapes)
        needs = self.first_match(natures.SUPPORTS, "SOIL" if is_plant else "NONE")
        for state, shape in zip(self.states(), self.shapes):
            other_half = other_half_of(state)
            support = "NONE" if other_half == "down" else needs
            sturdy = self.sturdy_faces(state, shape, natures.NEVER_HOLD)
            yield Fit(
                self.outline(state, shape),
                covered_faces(shape),
                sturdy,
                0 if self.is_among(natures.NEVER_HOLD) else sturdy | covered_faces(shape, 1 / 8),
                f"SUPPORT_{support}",
                0 if support == "NONE" else face_bits(self.held_faces(state)),
                FACES.index(other_half) if other_half else len(FACES),
                int(self.is_among(natures.REPLACEABLE) or state.get("layers") == "1"),
            )

    def shift(self) -> float:
        """libnav wants such boxes as they are at x = 0, z = 0: off centre by the whole shift."""
        shift = SHIFTS.get(self.name, 0)
        for box in itertools.chain(*self.shapes) if shift else ():
            if not box[0] + box[3] == box[2] + box[5] == 1 - 2 * shift:
                sys.exit(f"the boxes of {self.name} are not those at the origin")
        return shift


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
            entry["boundingBox"] != "empty",
            entry["hardness"],
            entry["material"].split(";"),
            [int(item) for item in entry.get("harvestTools", ())],
        )
        if block.first_state != next_state or not count == len(numbers) == len(block.states()):
            sys.exit(f"the states and the shapes of {block.name} do not agree")
        next_state += count
        blocks.append(block)
    return blocks


def read_items(data: Path, folders: dict[str, str]) -> list[str]:
    entries = read_json(data / folders["items"] / "items.json")
    if [entry["id"] for entry in entries] != list(range(len(entries))):
        sys.exit("the items are not numbered in order")
    return [entry["name"] for entry in entries]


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


def trait_bits(traits: frozenset[str]) -> str:
    return "|".join(f"NAV_BLOCK_{trait}" for trait in sorted(traits)) or "0"


def print_array(declaration: str, items: Iterable[object]) -> None:
    lines = [""]
    for item in items:
        if lines[-1] and len(f"{lines[-1]}{item},") > LINE_WIDTH:
            lines.append("")
        lines[-1] += f"{item},"
    print(f"\nstatic const {declaration} = {{", *lines, "};", sep="\n")


def print_kinds(blocks: list[Block], boxes: Pool[Box]) -> None:
    values = Pool[str]()
    properties, state_forms = Pool[Property](), Pool[int]()
    shapes: dict[Shape, int] = {(): 0}
    forms: dict[Form, int] = {}
    kinds = []
    for block in blocks:
        numbers = [forms.setdefault(form, len(forms)) for form in block.forms()]
        kinds.append(braces(
            json.dumps(block.name), block.first_state, len(numbers), block.default_state,
            properties.add(block.properties), len(block.properties), state_forms.add(numbers),
            SLIPPERINESS.get(block.name, 0), block.shift()))
    print_array("kind_row kinds[]", kinds)
    by_name = sorted(range(len(blocks)), key=lambda kind: blocks[kind].name)
    print_array("uint16_t kinds_by_name[]", by_name)
    print_array("property_row properties[]",
                (braces(json.dumps(name), values.add(run), len(run))
                 for name, run in properties.items))
    print_array("char *const values[]", map(json.dumps, values.items))
    print_array("uint16_t state_forms[]", state_forms.items)
    trait_sets = Pool[str]()
    print_array("form_row forms[]", (
        braces(shapes.setdefault(form.shape, len(shapes)),
               trait_sets.add([braces(*map(trait_bits, (form.traits, form.prismarine_differs)))]),
               form.level, form.facing, form.sturdy_sides) for form in forms))
    print_array("traits_row trait_sets[]", trait_sets.items)
    print_array("shape_row shapes[]", (braces(boxes.add(shape), len(shape)) for shape in shapes))


def print_fits(blocks: list[Block], boxes: Pool[Box]) -> None:
    fits: dict[Fit, int] = {}
    state_fits = Pool[int]()
    print_array("uint16_t first_state_fits[]", (
        state_fits.add([fits.setdefault(fit, len(fits)) for fit in block.fits()])
        for block in blocks))
    print_array("uint16_t state_fits[]", state_fits.items)
    rows = [braces(f"boxes+{boxes.add(fit.outline)}", len(fit.outline), *fit[1:]) for fit in fits]
    print_array("nav_box boxes[]", map(box_text, boxes.items))
    print_array("block_fit fits[]", rows)


def tool_of(item: str) -> tuple[str, int, int]:
    """Its kind, speed and tier."""
    material, _, kind = item.rpartition("_")
    if kind not in natures.TOOLS:
        return "0", 0, 0
    return f"TOOL_{kind.upper()}", *natures.TOOL_MATERIALS.get(material, (1, 1))


def nature_row(block: Block, items: list[str], item: int) -> str:
    def by_material(rows: dict[str, Any]) -> Any:
        return next((rows[material] for material in block.materials if material in rows), None)

    tool = by_material(natures.QUICK_TOOLS)
    needed = {items[number].rpartition("_")[2] for number in block.harvest_tools}
    if needed - {tool, "sword", "shears"}:
        sys.exit(f"{block.name} needs a tool that is not quick on it")
    habits = [f"HABIT_{habit}" for habit, patterns in natures.HABITS.items()
              if block.is_among(patterns) and not block.is_among(natures.NEVER_BY_HAND)]
    speeds = (by_material(rows) or 1 for rows in (natures.SWORD_SPEEDS, natures.SHEARS_SPEEDS))
    family = block.first_match(natures.FAMILIES, "")
    return braces(*(f"{n:g}f" if n % 1 else int(n) for n in (block.hardness, *speeds)),
                  f"TOOL_{tool.upper()}" if tool else 0,
                  min((tool_of(items[number])[2] for number in block.harvest_tools), default=0),
                  f"FAMILY_{family}" if family else 0, "|".join(habits) or 0, item)


def print_natures(blocks: list[Block], items: list[str]) -> None:
    kinds = {block.name: kind for kind, block in enumerate(blocks)}
    placed = [natures.PLACED_AS.get(item, item) for item in items]
    print_array("item_nature items[]", (braces(json.dumps(item), kinds.get(name, 0), *tool_of(item))
                                        for item, name in zip(items, placed)))
    placing = {name: number for number, name in enumerate(placed) if name != "air"}
    print_array("block_nature natures[]", (
        nature_row(block, items, placing.get(block.name.replace("wall_", ""), 0))
        for block in blocks))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    package = Path(sys.argv[1])
    data = package / "minecraft-data" / "data"
    version, folders = list(read_json(data / "dataPaths.json")["pc"].items())[-1]
    blocks = read_blocks(data, folders)
    release = read_json(package / "package.json")["version"]

    print(f"/* Generated by generate_table.py from minecraft-data {release} (PrismarineJS, MIT).")
    print(f" * These are the blocks and items of the game's version {version}. Do not edit. */")
    boxes = Pool[Box]()
    print_kinds(blocks, boxes)
    print_fits(blocks, boxes)
    print_natures(blocks, read_items(data, folders))
    print_array("former_name_row former_names[]",
                (braces(*map(json.dumps, pair)) for pair in FORMER_NAMES.items()))
    print_array(f"uint16_t legacy_states[{LEGACY_IDS}][{LEGACY_VALUES}]",
                legacy_rows(read_json(data / "pc/common/legacy.json")["blocks"],
                            {block.name: block for block in blocks}))


if __name__ == "__main__":
    main()
