"""What the rules for hands need to know of blocks, and minecraft-data lacks.

These lists are ours, and have not been checked against the game. generate_table.py reads them, and
nature.h says what each word means. A block may have several habits; in the other tables, the first
row that it matches decides.
"""

TOOLS = ("pickaxe", "axe", "shovel", "hoe", "sword", "shears")

# The speed and the tier of what a tool is made of.
TOOL_MATERIALS = {
    "wooden": (2, 1), "golden": (12, 1), "stone": (4, 2), "copper": (5, 2), "iron": (6, 3),
    "diamond": (8, 4), "netherite": (9, 4),
}

# The tool, the sword's speed and the shears' speed, by "material" as minecraft-data spells it.
# It has a tier in place of the tool for ores and metals, all of which are a pickaxe's.
QUICK_TOOLS = {
    "mineable/pickaxe": "pickaxe", "incorrect_for_wooden_tool": "pickaxe", "mineable/axe": "axe",
    "mineable/shovel": "shovel", "mineable/hoe": "hoe", "sword_instantly_mines": "axe",
}
SWORD_SPEEDS = {
    "coweb": 15, "leaves": 1.5, "plant": 1.5, "gourd": 1.5, "sword_instantly_mines": 1e6,
}
SHEARS_SPEEDS: dict[str, float] = {"coweb": 15, "leaves": 15, "wool": 5, "vine_or_glow_lichen": 2}

# Items that are placed as a block of another name.
PLACED_AS = {
    "wheat_seeds": "wheat", "carrot": "carrots", "potato": "potatoes", "wheat": "air",
    "beetroot_seeds": "beetroots", "pumpkin_seeds": "pumpkin_stem", "melon_seeds": "melon_stem",
    "cocoa_beans": "cocoa", "sweet_berries": "sweet_berry_bush", "glow_berries": "cave_vines",
    "redstone": "redstone_wire", "string": "tripwire",
}

FAMILIES = {
    "STAIRS": "*_stairs",
    "DOOR": "*_door",
    "TRAPDOOR": "*_trapdoor",
    "GATE": "*_fence_gate",
    "TALL_PLANT": "sunflower lilac tall_grass large_fern rose_bush peony pitcher_plant",
    "CHEST": "chest trapped_chest *copper_chest",
    "SCAFFOLDING": "scaffolding",
    "CACTUS": "cactus",
    "ICE": "ice frosted_ice",
    "VINE": "vine",
    "BRICK_FENCE": "nether_brick_fence",
    "WOODEN_FENCE": "*_fence",
    "PANE": "*_pane *_bars",
    "WALL": "*_wall",
    "UNJOINABLE": "*_leaves *shulker_box *pumpkin jack_o_lantern melon barrier",
}

HABITS = {
    "OPENS": "*_door *_trapdoor *_fence_gate",
    "HAS_USE": """*_door *_trapdoor *_fence_gate *chest barrel *shulker_box *furnace smoker
        crafting_table cartography_table smithing_table enchanting_table loom stonecutter grindstone
        *anvil brewing_stand beacon hopper dispenser dropper crafter *_bed *_button lever repeater
        comparator daylight_detector note_block bell *_sign *cake dragon_egg flower_pot potted_*
        decorated_pot""",
    "FALLS": "sand red_sand gravel suspicious_* *_concrete_powder *anvil dragon_egg",
    "SOIL": """grass_block *dirt podzol mycelium *moss_block mud muddy_mangrove_roots farmland sand
        red_sand soul_sand soul_soil *_nylium""",
    "STALK": """cactus sugar_cane bamboo bamboo_sapling kelp kelp_plant *_vines *_vines_plant
        big_dripleaf* pale_hanging_moss pointed_dripstone chorus_* *_hanging_sign""",
    "RESTLESS": "tnt sponge *piston *pumpkin jack_o_lantern spawner trial_spawner infested_*",
}
NEVER_BY_HAND = "iron_door iron_trapdoor"

REPLACEABLE = """*air water lava bubble_column fire soul_fire short_grass tall_grass *_dry_grass
    fern large_fern dead_bush bush *seagrass vine glow_lichen resin_clump light structure_void
    warped_roots crimson_roots hanging_roots nether_sprouts leaf_litter"""
NEVER_HOLD = "*_leaves chorus_flower"

# What a block needs of the block that holds it. Any other plant needs SOIL.
SUPPORTS = {
    "NONE": "potted_* *_wall_hanging_sign",
    "ANY": """*_carpet *_sign *_banner *cake fire soul_fire cocoa piston_head chorus_* sea_pickle
        bell vine""",
    "CENTRE": """torch soul_torch copper_torch redstone_torch *candle *_pressure_plate lantern
        soul_lantern *copper_lantern spore_blossom cactus_flower""",
    "FACE": """*_door *rail redstone_wire repeater comparator snow ladder *wall_torch lever *_button
        tripwire_hook *_coral *_fan amethyst_cluster *_amethyst_bud glow_lichen sculk_vein
        resin_clump pointed_dripstone hanging_roots pale_hanging_moss *_vines *_vines_plant kelp
        kelp_plant *seagrass *_mushroom leaf_litter scaffolding""",
    "WATER": "lily_pad frogspawn",
    "SOIL": "cactus bamboo azalea flowering_azalea big_dripleaf pitcher_crop",
}
ON_ANY_FACE = "vine glow_lichen sculk_vein resin_clump"
HELD_FROM_BEHIND = """ladder *wall_torch *_wall_sign *_wall_banner *_wall_fan tripwire_hook
    amethyst_cluster *_amethyst_bud piston_head"""
HELD_FROM_ABOVE = """*_hanging_sign hanging_roots pale_hanging_moss spore_blossom weeping_vines*
    cave_vines*"""

# An outline is the collision shape, cut to its cell, but for these blocks and all that have no
# such shape. Theirs is a box on each face that holds them: its width and depth, in sixteenths.
NO_OUTLINE = "*air water lava bubble_column light moving_piston"
FULL_OUTLINE = FAMILIES["TALL_PLANT"] + """ cobweb powder_snow soul_sand mud honey_block kelp_plant
    nether_portal end_gateway sweet_berry_bush firefly_bush"""
OUTLINES = {
    ON_ANY_FACE + " fire soul_fire redstone_wire leaf_litter": (16, 1),
    "*rail tripwire frogspawn": (16, 2),
    "pink_petals wildflowers": (16, 3),
    "wheat carrots potatoes beetroots nether_wart kelp": (16, 8),
    "*_pressure_plate": (14, 1),
    "*_button": (6, 2),
    "*_wall_sign *_wall_banner": (14, 2),
    "*wall_torch lever tripwire_hook *_mushroom": (6, 6),
    "*torch": (4, 10),
    "*_sign *_banner *_vines *_vines_plant *_stem": (8, 16),
    "sugar_cane tall_seagrass pale_hanging_moss": (12, 16),
    "*_fan nether_sprouts spore_blossom": (12, 4),
    """*dandelion *flower poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy wither_rose
        lily_of_the_valley *_eyeblossom *_fungus""": (6, 10),
    "*": (12, 13),
}
