/* The rules for hands, as the judge applies them. */
#include "sim/blocks/items.h"
#include "sim/judge/hands.h"
#include "tests/support/check.h"

/* A stone floor whose top is at y = 1, and a body that stays where it is put. */
typedef struct {
    nav_world *world;
    nav_body_def def;
    nav_body body;
    hands *hands;
    bool sneaks;
    nav_box bystander;

    int answer_counts[ANSWER_REFUSED + 1];
    action_answer last;
} yard;

static yard here;

static nav_block_id id_of(const char *block)
{
    nav_block_id id = NAV_AIR;
    problem why;
    assert_true(block_add_named(here.world, block, &id, &why));
    return id;
}

static void fill(nav_cell from, nav_cell to, const char *block)
{
    assert_int_equal(nav_world_fill(here.world, from, to, id_of(block)), NAV_OK);
}

static void put(int x, int y, int z, const char *block)
{
    fill((nav_cell){x, y, z}, (nav_cell){x, y, z}, block);
}

static void check_block(int x, int y, int z, const char *block)
{
    nav_block_def is =
        nav_world_block_def(here.world, nav_world_block_at(here.world, (nav_cell){x, y, z}));
    nav_block_def wanted = nav_world_block_def(here.world, id_of(block));
    if (strcmp(is.name, wanted.name) != 0 || strcmp(is.state, wanted.state) != 0)
        fail_msg("%d,%d,%d is %s[%s], not %s", x, y, z, is.name, is.state, block);
}

static void stand(double x, double y, double z)
{
    here.body = (nav_body){{x, y, z}, .grounded = true, .vitals = here.body.vitals};
}

static int clear_away(void **unused)
{
    (void)unused;
    hands_destroy(here.hands);
    nav_world_destroy(here.world);
    here = (yard){0};
    return 0;
}

static void begin(void)
{
    clear_away(NULL);
    here.world = nav_world_create_blocks(NULL);
    rules_attach(here.world);
    here.def = nav_body_defaults(NAV_WORLD_BLOCKS);
    here.def.hands.can_dig = true;
    fill((nav_cell){-8, 0, -8}, (nav_cell){8, 0, 8}, "stone");
    stand(0.5, 1, 0.5);
}

static item_kind item_of(const char *name)
{
    item_kind kind = 0;
    problem why;
    assert_true(item_parse(name, &kind, &why));
    return kind;
}

/* Before the first tick. */
static void give(const char *item, uint16_t count)
{
    nav_item *slot = here.def.hands.items;
    while (slot->count)
        slot++;
    *slot = (nav_item){item_of(item), count};
}

static nav_action use(int x, int y, int z)
{
    return (nav_action){NAV_ACTION_USE, .cell = {x, y, z}};
}

static nav_action dig(int x, int y, int z)
{
    return (nav_action){NAV_ACTION_DIG, .cell = {x, y, z}};
}

static nav_action place(int x, int y, int z, const char *block)
{
    return (nav_action){NAV_ACTION_PLACE, {x, y, z}, id_of(block)};
}

static const nav_action IDLE = {0};

static void hold(nav_action action, int ticks)
{
    if (!here.hands)
        here.hands = hands_create(here.world, &here.def);
    for (int tick = 0; tick < ticks; tick++) {
        nav_controls controls = {.sneak = here.sneaks, .action = action};
        hands_report report = hands_step(here.hands, &here.body, controls, &here.bystander, 1);
        for (size_t i = 0; i < report.answer_count; i++) {
            here.last = report.answers[i];
            here.answer_counts[here.last.kind]++;
        }
    }
}

static int ticks_until_answered(nav_action action)
{
    int ticks = 0;
    here.last.kind = ANSWER_BEGUN;
    for (; here.last.kind == ANSWER_BEGUN; ticks++) {
        assert_true(ticks < 200000);
        hold(action, 1);
    }
    return ticks;
}

static int ticks_until_still(void)
{
    int ticks = 0;
    for (; hands_are_waiting(here.hands); ticks++)
        hold(IDLE, 1);
    return ticks;
}

/* Sees an action through, from rest and to rest, and gives "none" or the refusal. */
static const char *attempt(nav_action action)
{
    hold(IDLE, 5);
    ticks_until_answered(action);
    ticks_until_still();
    return refusal_name(here.last.reason);
}

#define assert_done(action) assert_string_equal(attempt(action), "none")
#define assert_refused(action, reason) assert_string_equal(attempt(action), reason)

static nav_outcome foresee(nav_action action)
{
    const nav_rules *rules = nav_world_rules(here.world);
    return rules->foresee(rules->user, here.world, nav_world_blocks(here.world), &here.def,
                          &here.body, action);
}

static uint32_t least_ticks(nav_action_kind kind, nav_block_id block)
{
    const nav_rules *rules = nav_world_rules(here.world);
    return rules->least_ticks(rules->user, here.world, &here.def, kind, block);
}

/* ---- Items ----------------------------------------------------------------------------------- */

TEST(items_are_read_by_name_and_only_plain_cubes_build)
{
    assert_string_equal(item_name(item_of("Minecraft:Iron_Pickaxe")), "iron_pickaxe");
    item_kind kind;
    problem why;
    assert_false(item_parse("iron_pickax", &kind, &why));
    assert_contains(why.text, "did you mean \"iron_pickaxe\"");
    assert_false(item_parse("wall_torch", &kind, &why));
    assert_contains(why.text, "its item is \"torch\"");
    assert_false(item_parse("air", &kind, &why));

    const char *plain[] = {"cobblestone", "dirt", "oak_log", "glass", "netherrack"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_true(item_is_building_block(item_of(plain[i])));
    const char *others[] = {"sand", "magma_block", "oak_slab", "ice",   "slime_block",
                            "tnt",  "furnace",     "wheat",    "shears"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(item_is_building_block(item_of(others[i])));
}

/* ---- Reach and sight ------------------------------------------------------------------------- */

TEST(reach_is_to_the_nearest_part_of_the_outline)
{
    begin();
    put(5, 2, 0, "dirt");
    stand(0.49, 1, 0.5);
    assert_refused(dig(5, 2, 0), "out_of_reach");
    stand(0.51, 1, 0.5);
    assert_done(dig(5, 2, 0));
    put(5, 2, 0, "oak_fence");
    assert_refused(dig(5, 2, 0), "out_of_reach");
    assert_refused(dig(INT32_MAX, INT32_MIN, 0), "out_of_reach");
}

TEST(a_block_that_shows_through_a_crack_is_in_sight)
{
    begin();
    fill((nav_cell){2, 1, -3}, (nav_cell){2, 5, 3}, "stone");
    put(3, 2, 0, "dirt");
    assert_refused(dig(3, 2, 0), "out_of_sight");
    /* From a little higher, over a path that lacks only the top sixteenth. */
    put(2, 2, 0, "dirt_path");
    assert_refused(dig(3, 2, 0), "out_of_sight");
    stand(0.5, 1.25, 0.5);
    assert_done(dig(3, 2, 0));
}

TEST(plants_stop_a_ray_and_water_does_not)
{
    begin();
    put(3, 2, 0, "dirt");
    fill((nav_cell){2, 1, -3}, (nav_cell){2, 5, 3}, "water");
    assert_int_equal(rules_check(here.world, &here.def, &here.body, dig(3, 2, 0)), REFUSAL_NONE);
    fill((nav_cell){2, 1, -3}, (nav_cell){2, 5, 3}, "tall_grass");
    assert_refused(dig(3, 2, 0), "out_of_sight");
}

TEST(eyes_inside_an_outline_see_only_that_block)
{
    begin();
    put(0, 1, 0, "tall_grass[half=lower]");
    put(0, 2, 0, "tall_grass[half=upper]");
    put(1, 2, 0, "dirt");
    assert_refused(dig(1, 2, 0), "out_of_sight");
    assert_done(dig(0, 2, 0));
    check_block(0, 1, 0, "air");
    assert_done(dig(1, 2, 0));
}

/* ---- Digging --------------------------------------------------------------------------------- */

TEST(a_dig_takes_the_games_time)
{
    static const struct {
        const char *block, *tool;
        int ticks, haste;
        bool wet, aloft;
    } digs[] = {
        {"dirt", .ticks = 15},
        {"stone", .ticks = 151}, /* in float, 150 shares fall just short */
        {"stone", "wooden_pickaxe", .ticks = 23},
        {"stone", "iron_pickaxe", .ticks = 8},
        {"stone", "iron_shovel", .ticks = 151},
        {"stone", "diamond_pickaxe", 5, .haste = 2},
        {"stone", "diamond_pickaxe", 29, .wet = true},
        {"stone", "diamond_pickaxe", 29, .aloft = true},
        {"stone", "diamond_pickaxe", 141, .wet = true, .aloft = true},
        {"iron_ore", "stone_pickaxe", .ticks = 23},
        {"iron_ore", "golden_pickaxe", .ticks = 25}, /* quick, but it gets no drop */
        {"obsidian", "diamond_pickaxe", .ticks = 188},
        {"oak_log", "diamond_axe", .ticks = 8},
        {"cobweb", "wooden_sword", .ticks = 8},
        {"oak_leaves", "shears", .ticks = 1},
        {"bamboo", "iron_sword", .ticks = 1},
        {"poppy", .ticks = 1},
    };
    for (size_t i = 0; i < COUNT_OF(digs); i++) {
        begin();
        give("stick", 1);
        if (digs[i].tool)
            give(digs[i].tool, 1);
        here.def.effects.haste = digs[i].haste;
        here.body.grounded = !digs[i].aloft;
        put(0, 2, 0, digs[i].wet ? "water" : "air");
        put(2, 1, 0, digs[i].block);
        assert_int_equal(foresee(dig(2, 1, 0)).ticks, digs[i].ticks + (digs[i].ticks > 1 ? 5 : 0));
        assert_int_equal(ticks_until_answered(dig(2, 1, 0)), digs[i].ticks);
        assert_int_equal(here.answer_counts[ANSWER_BEGUN], digs[i].ticks > 1);
        check_block(2, 1, 0, "air");
    }
}

TEST(a_dig_starts_over_and_five_ticks_pass_before_the_next)
{
    begin();
    fill((nav_cell){2, 1, 0}, (nav_cell){2, 2, 0}, "dirt");
    hold(dig(2, 1, 0), 14);
    hold(dig(2, 2, 0), 14);
    hold(IDLE, 1);
    assert_int_equal(ticks_until_answered(dig(2, 2, 0)), 15);
    assert_int_equal(ticks_until_answered(dig(2, 1, 0)), 20);
    hold(dig(2, 1, 0), 20);
    assert_int_equal(here.answer_counts[ANSWER_REFUSED], 0);
}

TEST(a_held_action_is_refused_again_for_a_new_reason_or_after_it_has_worked)
{
    begin();
    put(7, 1, 0, "iron_trapdoor");
    hold(use(7, 1, 0), 8);
    stand(5.5, 1, 0.5);
    hold(use(7, 1, 0), 8);
    assert_int_equal(here.last.reason, REFUSAL_NO_USE);
    assert_int_equal(here.answer_counts[ANSWER_REFUSED], 2);

    begin();
    put(7, 1, 0, "dirt");
    hold(dig(7, 1, 0), 3);
    stand(5.5, 1, 0.5);
    hold(dig(7, 1, 0), 3);
    stand(0.5, 1, 0.5);
    hold(dig(7, 1, 0), 3);
    assert_int_equal(here.answer_counts[ANSWER_REFUSED], 2);
}

TEST(some_digs_are_refused)
{
    begin();
    nav_block_id unknown;
    nav_world_add_block(here.world, &(nav_block_def){.name = "mod:ore"}, &unknown);
    nav_world_fill(here.world, (nav_cell){0, 1, 2}, (nav_cell){0, 1, 2}, unknown);
    put(2, 1, 0, "bedrock");
    put(-2, 1, 0, "water");
    assert_refused(dig(0, 1, 2), "unbreakable");
    assert_refused(dig(2, 1, 0), "unbreakable");
    assert_refused(dig(-2, 1, 0), "nothing_there");
    hold(dig(1, 1, 1), 30);
    assert_int_equal(here.answer_counts[ANSWER_REFUSED], 4);
    assert_int_equal(least_ticks(NAV_ACTION_DIG, unknown), NAV_NEVER);

    begin();
    here.def.hands.can_dig = false;
    assert_refused(dig(1, 0, 0), "cannot_dig");
    assert_int_equal(least_ticks(NAV_ACTION_DIG, id_of("dirt")), NAV_NEVER);
}

/* ---- Using ----------------------------------------------------------------------------------- */

TEST(doors_gates_and_trapdoors_open_but_for_iron)
{
    begin();
    put(2, 1, 0, "copper_door[half=lower]");
    put(2, 2, 0, "copper_door[half=upper]");
    assert_done(use(2, 2, 0));
    check_block(2, 1, 0, "copper_door[half=lower,open=true]");
    check_block(2, 2, 0, "copper_door[half=upper,open=true]");
    put(0, 1, 2, "oak_fence_gate[facing=north]");
    assert_done(use(0, 1, 2));
    check_block(0, 1, 2, "oak_fence_gate[facing=south,open=true]");
    assert_done(use(0, 1, 2));
    check_block(0, 1, 2, "oak_fence_gate[facing=south]");
    put(-2, 1, 0, "iron_trapdoor");
    assert_refused(use(-2, 1, 0), "no_use");
    assert_refused(use(1, 0, 0), "no_use");
}

TEST(sneaking_skips_a_use_only_with_something_in_hand)
{
    begin();
    give("dirt", 1);
    here.sneaks = true;
    put(2, 1, 0, "oak_trapdoor");
    assert_refused(use(2, 1, 0), "sneaking");
    assert_done(place(0, 1, 2, "dirt"));
    assert_done(use(2, 1, 0));
}

TEST(a_held_button_repeats_every_four_ticks)
{
    begin();
    put(2, 1, 0, "oak_trapdoor");
    hold(use(2, 1, 0), 4);
    check_block(2, 1, 0, "oak_trapdoor[open=true]");
    hold(use(2, 1, 0), 1);
    check_block(2, 1, 0, "oak_trapdoor");
    hold(IDLE, 1);
    hold(use(2, 1, 0), 1);
    check_block(2, 1, 0, "oak_trapdoor[open=true]");
}

/* ---- Placing --------------------------------------------------------------------------------- */

TEST(placing_takes_from_the_inventory)
{
    begin();
    give("torch", 1);
    give("dirt", 1);
    give("cobblestone", 1);
    assert_refused(place(2, 1, 0, "stone"), "not_in_inventory");
    assert_done(place(2, 1, 0, "air"));
    assert_int_equal(here.last.action.block, id_of("dirt"));
    assert_refused(place(2, 1, 0, "air"), "occupied");
    assert_done(place(0, 1, 2, "air"));
    check_block(0, 1, 2, "cobblestone");
    assert_refused(place(-2, 1, 0, "air"), "not_in_inventory");
    assert_done(place(1, 1, 0, "wall_torch[facing=west]"));
    assert_int_equal(here.body.vitals.blocks, 2);
    size_t count;
    assert_int_equal(hands_inventory(here.hands, &count)[2].count, 0);
    assert_int_equal(count, 3);
}

TEST(a_block_needs_a_face_that_can_be_seen_and_has_no_use)
{
    begin();
    give("dirt", 9);
    assert_refused(place(2, 3, 0, "dirt"), "no_face");
    put(2, 3, 0, "short_grass");
    assert_done(place(2, 3, 0, "dirt"));
    put(0, 1, 2, "crafting_table");
    assert_refused(place(0, 2, 2, "dirt"), "no_face");
    here.sneaks = true;
    assert_done(place(0, 2, 2, "dirt"));
    stand(8.99, 1, 0.5);
    assert_refused(place(9, 0, 0, "dirt"), "out_of_sight");
    stand(9.01, 1, 0.5);
    assert_done(place(9, 0, 0, "dirt"));
}

TEST(no_block_goes_inside_a_body)
{
    begin();
    give("dirt", 1);
    give("oak_slab", 1);
    here.bystander = nav_body_box(&here.def, (nav_vec3){3.2, 1, 0.5});
    assert_refused(place(2, 1, 0, "dirt"), "body_in_the_way");
    stand(0.5, 1.99, 0.5);
    assert_refused(place(0, 1, 0, "dirt"), "body_in_the_way");
    assert_int_equal(here.body.vitals.blocks, 0);
    assert_done(place(0, 1, 0, "oak_slab[type=double]"));
    check_block(0, 1, 0, "oak_slab[type=bottom]");
    stand(0.5, 3, 0.5);
    assert_done(place(0, 2, 0, "dirt"));
}

TEST(a_placed_block_takes_its_state_from_where_it_is)
{
    begin();
    const char *items[] = {"oak_door", "red_bed", "ladder", "oak_slab", "poppy"};
    for (size_t i = 0; i < COUNT_OF(items); i++)
        give(items[i], 1);
    put(2, 2, 0, "dirt");
    assert_refused(place(2, 1, 0, "oak_door"), "occupied");
    assert_done(place(-2, 1, 0, "oak_door[facing=east,half=upper,open=true]"));
    check_block(-2, 2, 0, "oak_door[facing=east,half=upper]");
    assert_done(place(0, 1, 2, "red_bed[facing=south]"));
    check_block(0, 1, 3, "red_bed[facing=south,part=head]");
    assert_refused(place(0, 1, -2, "ladder"), "no_support");
    assert_refused(place(0, 1, -2, "poppy"), "no_support");
    assert_done(place(1, 2, 0, "ladder"));
    check_block(1, 2, 0, "ladder[facing=west]");
    put(0, 1, -2, "water");
    assert_done(place(0, 1, -2, "oak_slab"));
    check_block(0, 1, -2, "oak_slab[waterlogged=true]");
}

/* ---- Latency --------------------------------------------------------------------------------- */

TEST(the_hand_is_judged_at_the_click_and_the_world_at_its_answer)
{
    begin();
    give("dirt", 2);
    here.def.hands.latency_ticks = 6;
    hold(place(0, 1, 0, "dirt"), 6);
    check_block(0, 1, 0, "air");
    stand(0.5, 2, 20.5);
    hold(IDLE, 1);
    check_block(0, 1, 0, "dirt");

    stand(0.5, 2, 0.5);
    hold(place(2, 1, 0, "dirt"), 1);
    assert_int_equal(here.body.vitals.blocks, 2);
    put(2, 1, 0, "dirt");
    assert_int_equal(ticks_until_still(), 6);
    assert_int_equal(here.last.reason, REFUSAL_OCCUPIED);
    assert_int_equal(here.body.vitals.blocks, 1);

    hold(dig(2, 1, 0), 16);
    put(2, 1, 0, "stone");
    assert_int_equal(ticks_until_still(), 5);
    assert_int_equal(here.last.reason, REFUSAL_NOTHING_THERE);
}

/* ---- What follows ---------------------------------------------------------------------------- */

TEST(what_loses_its_support_drops)
{
    static const char *const stacks[][2] = {{"poppy", "red_carpet"},
                                            {"torch", "air"},
                                            {"snow", "air"},
                                            {"rail", "air"},
                                            {"lantern", "air"},
                                            {"cactus", "cactus"},
                                            {"sugar_cane", "sugar_cane"},
                                            {"scaffolding", "scaffolding"},
                                            {"lilac", "lilac[half=upper]"},
                                            {"iron_door", "iron_door[half=upper]"}};
    for (size_t i = 0; i < COUNT_OF(stacks); i++) {
        begin();
        put(2, 1, 0, "dirt");
        put(2, 2, 0, stacks[i][0]);
        put(2, 3, 0, stacks[i][1]);
        assert_done(dig(2, 1, 0));
        check_block(2, 2, 0, "air");
        check_block(2, 3, 0, "air");
    }
}

TEST(only_what_the_dug_block_held_drops)
{
    begin();
    put(2, 3, 0, "dirt");
    put(2, 3, -1, "ladder[facing=north]");
    put(3, 3, 0, "ladder[facing=north]");
    put(2, 2, 0, "lantern[hanging=true]");
    fill((nav_cell){2, 1, 1}, (nav_cell){2, 3, 1}, "vine[north=true]");
    put(1, 3, 0, "sand");
    stand(2.5, 1, -1.5);
    assert_done(dig(2, 3, 0));
    check_block(2, 3, -1, "air");
    check_block(2, 2, 0, "air");
    check_block(2, 1, 1, "air");
    check_block(3, 3, 0, "ladder[facing=north]");
    check_block(1, 3, 0, "sand");
}

TEST(scaffolding_is_held_from_the_side)
{
    begin();
    give("scaffolding", 9);
    const nav_cell arch[] = {{2, 1, -1}, {2, 2, -1}, {2, 1, 1}, {2, 2, 1}, {2, 2, 0}};
    for (size_t i = 0; i < COUNT_OF(arch); i++)
        assert_done(place(arch[i].x, arch[i].y, arch[i].z, "scaffolding"));
    assert_done(dig(2, 1, 1));
    check_block(2, 2, 1, "scaffolding[distance=2,bottom=true]");
    assert_done(dig(2, 1, -1));
    check_block(2, 2, 1, "air");
}

TEST(sand_falls_and_breaks_on_a_torch)
{
    begin();
    put(2, 1, 0, "dirt");
    put(2, 2, 0, "sand");
    put(2, 3, 0, "gravel");
    assert_int_equal(foresee(dig(2, 1, 0)).settle_ticks, 10);
    ticks_until_answered(dig(2, 1, 0));
    hold(IDLE, 7);
    check_block(2, 1, 0, "air");
    hold(IDLE, 1);
    check_block(2, 1, 0, "sand");
    assert_int_equal(ticks_until_still(), 2);
    check_block(2, 2, 0, "gravel");
    check_block(2, 3, 0, "air");

    put(0, 1, 2, "torch");
    put(0, 2, 2, "dirt");
    put(0, 3, 2, "anvil");
    assert_done(dig(0, 2, 2));
    check_block(0, 1, 2, "torch");
    check_block(0, 2, 2, "air");
    check_block(0, 3, 2, "air");
}

TEST(neighbours_rejoin)
{
    begin();
    give("dirt", 1);
    give("oak_stairs", 1);
    put(2, 1, 0, "oak_fence");
    put(2, 1, 2, "glass_pane");
    put(3, 1, 1, "cobblestone_wall[east=low]");
    assert_done(place(2, 1, 1, "dirt"));
    check_block(2, 1, 0, "oak_fence[south=true]");
    check_block(2, 1, 2, "glass_pane[north=true]");
    check_block(3, 1, 1, "cobblestone_wall[east=low,west=low,up=false]");
    assert_done(dig(2, 1, 1));
    check_block(2, 1, 0, "oak_fence");
    check_block(3, 1, 1, "cobblestone_wall[east=low,up=true]");

    put(-2, 1, 0, "oak_stairs[facing=north]");
    assert_done(place(-2, 1, -1, "oak_stairs[facing=west]"));
    check_block(-2, 1, 0, "oak_stairs[facing=north,shape=outer_left]");
}

static bool lets_loose(nav_action action)
{
    bool is_allowed = foresee(action).allowed;
    assert_done(action);
    assert_int_equal(is_allowed, !here.last.lets_fluid_loose);
    return !is_allowed;
}

TEST(fluid_is_let_loose_from_beside_or_above)
{
    static const struct {
        const char *dug, *other;
        nav_cell at;
        bool loose;
    } digs[] = {
        {"dirt", "water", {3, 1, 0}, true},
        {"dirt", "lava", {2, 2, 0}, true},
        {"dirt", "water", {2, 0, 0}, false},
        {"dirt", "water", {3, 2, 0}, false},
        {"dirt", "water[level=7]", {3, 1, 0}, false},
        {"poppy", "water", {3, 1, 0}, true},
        {"dirt", "oak_stairs[facing=east,waterlogged=true]", {3, 1, 0}, true},
        {"dirt", "oak_stairs[facing=west,waterlogged=true]", {3, 1, 0}, false},
        {"oak_slab[waterlogged=true]", "stone", {2, 0, 0}, true},
        {"ice", "stone", {2, 0, 0}, true},
        {"ice", "air", {2, 0, 0}, false},
        {"kelp", "water", {3, 1, 0}, false},
    };
    for (size_t i = 0; i < COUNT_OF(digs); i++) {
        begin();
        put(2, 1, 0, digs[i].dug);
        fill(digs[i].at, digs[i].at, digs[i].other);
        if (lets_loose(dig(2, 1, 0)) != digs[i].loose)
            fail_msg("digging %s by %s", digs[i].dug, digs[i].other);
    }
    check_block(2, 1, 0, "water");
}

TEST(fluid_that_sand_holds_back_is_told_of_at_once)
{
    begin();
    put(2, 1, 0, "dirt");
    fill((nav_cell){2, 2, 0}, (nav_cell){2, 4, 0}, "sand");
    put(2, 5, 0, "water");
    assert_true(lets_loose(dig(2, 1, 0)));
    assert_int_equal(here.last.fluid.y, 5);
    assert_int_equal(here.answer_counts[ANSWER_DONE], 1);
}

/* ---- Foresight ------------------------------------------------------------------------------- */

enum {
    SIDE = 7,
    MARGIN = 2,
    CELLS = (SIDE + 2 * MARGIN) * (SIDE + 2 * MARGIN) * (SIDE + 2 * MARGIN)
};

static nav_cell nth_cell(int index)
{
    const int side = SIDE + 2 * MARGIN;
    return (nav_cell){index % side - MARGIN, index / side % side - MARGIN,
                      index / side / side - MARGIN};
}

static nav_cell any_cell(nav_random *random)
{
    int32_t x = (int32_t)nav_random_below(random, SIDE),
            y = (int32_t)nav_random_below(random, SIDE);
    return (nav_cell){x, y, (int32_t)nav_random_below(random, SIDE)};
}

static nav_block_id any_block(nav_random *random)
{
    static const char *const kinds[] = {
        "dirt",         "dirt",           "sand",       "sand",           "gravel", "oak_door",
        "oak_trapdoor", "oak_fence_gate", "ice",        "vine",           "torch",  "ladder",
        "scaffolding",  "oak_fence",      "oak_stairs", "mud_brick_wall", "snow",   "kelp",
        "water",        "lilac",          "red_bed"};
    block_kind kind = (block_kind)nav_random_below(random, block_kind_count());
    if (nav_random_below(random, 4))
        block_kind_find(kinds[nav_random_below(random, COUNT_OF(kinds))], &kind);
    block_kind_info info = block_kind_describe(kind);
    block_state state = info.first_state + nav_random_below(random, info.state_count);
    if (nav_random_below(random, 4))
        block_set_property(&state, "waterlogged", "false");
    nav_block_id id;
    assert_int_equal(block_add(here.world, state, &id), NAV_OK);
    return id;
}

static nav_action any_action(nav_random *random)
{
    nav_action action = {NAV_ACTION_USE + nav_random_below(random, 3), .cell = any_cell(random)};
    while (action.kind != NAV_ACTION_PLACE && !nav_world_block_at(here.world, action.cell))
        action.cell = any_cell(random);
    here.def.hands.items[0] = (nav_item){item_of("dirt"), 1};
    if (action.kind == NAV_ACTION_PLACE && nav_random_below(random, 2)) {
        action.block = any_block(random);
        problem why;
        item_parse(nav_world_block_def(here.world, action.block).name,
                   &here.def.hands.items[0].kind, &why);
    }
    return action;
}

/* Returns how many cells changed. */
static uint32_t check_foresight(nav_action action)
{
    refusal foreseen = rules_check(here.world, &here.def, &here.body, action);
    nav_outcome outcome = foresee(action);
    if (outcome.allowed && action.kind != NAV_ACTION_PLACE)
        assert_true(least_ticks(action.kind, nav_world_block_at(here.world, action.cell)) <=
                    outcome.ticks);
    nav_block_id expected[CELLS];
    for (int i = 0; i < CELLS; i++) {
        nav_cell cell = nth_cell(i);
        expected[i] = nav_world_block_at(here.world, cell);
        for (uint32_t j = 0; j < outcome.edit_count; j++)
            if (memcmp(&outcome.edits[j].cell, &cell, sizeof cell) == 0)
                expected[i] = outcome.edits[j].block;
    }
    int ticks = ticks_until_answered(action), settle_ticks = ticks_until_still();
    if (here.last.reason == REFUSAL_BODY_IN_THE_WAY)
        return 0;
    assert_int_equal(here.last.reason, foreseen);
    assert_int_equal(outcome.allowed, here.last.kind == ANSWER_DONE && !here.last.lets_fluid_loose);
    if (here.last.lets_fluid_loose)
        return 0;
    for (int i = 0; i < CELLS; i++)
        assert_int_equal(nav_world_block_at(here.world, nth_cell(i)), expected[i]);
    if (outcome.allowed) {
        assert_true((uint32_t)ticks <= outcome.ticks + here.def.hands.latency_ticks);
        assert_int_equal(settle_ticks, outcome.settle_ticks);
    }
    return outcome.edit_count;
}

TEST(the_judge_does_what_was_foreseen)
{
    nav_random random = {1};
    int cascades = 0;
    for (int round = 0; round < 40; round++) {
        begin();
        give("dirt", 1);
        give("golden_pickaxe", 1);
        here.def.hands.latency_ticks = nav_random_below(&random, 3);
        for (int i = 0; i < 120; i++) {
            nav_cell cell = any_cell(&random);
            nav_world_fill(here.world, cell, cell, any_block(&random));
        }
        for (int i = 0; i < 50; i++) {
            nav_cell feet = any_cell(&random);
            stand(feet.x + nav_random_unit(&random), feet.y, feet.z + 0.5);
            cascades += check_foresight(any_action(&random)) > 1;
            hands_destroy(here.hands);
            here.hands = NULL;
        }
    }
    assert_true(cascades > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_are_read_by_name_and_only_plain_cubes_build),
        cmocka_unit_test(reach_is_to_the_nearest_part_of_the_outline),
        cmocka_unit_test(a_block_that_shows_through_a_crack_is_in_sight),
        cmocka_unit_test(plants_stop_a_ray_and_water_does_not),
        cmocka_unit_test(eyes_inside_an_outline_see_only_that_block),
        cmocka_unit_test(a_dig_takes_the_games_time),
        cmocka_unit_test(a_dig_starts_over_and_five_ticks_pass_before_the_next),
        cmocka_unit_test(a_held_action_is_refused_again_for_a_new_reason_or_after_it_has_worked),
        cmocka_unit_test(some_digs_are_refused),
        cmocka_unit_test(doors_gates_and_trapdoors_open_but_for_iron),
        cmocka_unit_test(sneaking_skips_a_use_only_with_something_in_hand),
        cmocka_unit_test(a_held_button_repeats_every_four_ticks),
        cmocka_unit_test(placing_takes_from_the_inventory),
        cmocka_unit_test(a_block_needs_a_face_that_can_be_seen_and_has_no_use),
        cmocka_unit_test(no_block_goes_inside_a_body),
        cmocka_unit_test(a_placed_block_takes_its_state_from_where_it_is),
        cmocka_unit_test(the_hand_is_judged_at_the_click_and_the_world_at_its_answer),
        cmocka_unit_test(what_loses_its_support_drops),
        cmocka_unit_test(only_what_the_dug_block_held_drops),
        cmocka_unit_test(scaffolding_is_held_from_the_side),
        cmocka_unit_test(sand_falls_and_breaks_on_a_torch),
        cmocka_unit_test(neighbours_rejoin),
        cmocka_unit_test(fluid_is_let_loose_from_beside_or_above),
        cmocka_unit_test(fluid_that_sand_holds_back_is_told_of_at_once),
        cmocka_unit_test(the_judge_does_what_was_foreseen),
    };
    return cmocka_run_group_tests(tests, NULL, clear_away);
}
