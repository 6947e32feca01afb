#include "fuzz/case/examine.h"
#include "fuzz/case/layout.h"
#include "fuzz/case/leads.h"
#include "fuzz/case/mutate.h"
#include "fuzz/case/place.h"
#include "fuzz/case/populate/populate.h"
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/blocks/survival/survival.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/run/run.h"
#include "sim/scenario/move.h"
#include "sim/scenario/world.h"
#include "tests/support/check.h"
#include "tests/support/game_rules.h"

#include <math.h>
#include <stdlib.h>

static const nav_world_kind kinds[] = {NAV_WORLD_BLOCKS, NAV_WORLD_GRID, NAV_WORLD_SURFACES};

static subject subject_of(scenario_check_kind oracle, nav_world_kind kind, const char *model)
{
    subject made;
    problem why;
    if (!subject_open(&made, oracle, kind, NULL, NULL, &(scenario_overrides){.model = model}, &why))
        fail_msg("%s", why.text);
    return made;
}

static void assert_survives_encoding(const fuzz_case *original)
{
    uint8_t once[CASE_BYTE_LIMIT], twice[CASE_BYTE_LIMIT];
    fuzz_case decoded;
    size_t size = case_encode(original, once);
    case_decode(original->kind, once, size, &decoded);
    assert_int_equal(case_encode(&decoded, twice), size);
    assert_memory_equal(once, twice, size);
}

TEST(any_bytes_are_a_case_that_can_be_examined)
{
    nav_random random = {1};
    simulator *sim = simulator_create();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        subject of = subject_of(SCENARIO_CHECK_REACHABILITY, kinds[i], NULL);
        for (size_t size = 0; size < CASE_BYTE_LIMIT + 200; size += 1 + size / 8) {
            uint8_t bytes[CASE_BYTE_LIMIT + 200];
            for (size_t j = 0; j < size; j++)
                bytes[j] = (uint8_t)nav_random_next(&random);
            fuzz_case decoded;
            case_decode(kinds[i], bytes, size, &decoded);
            assert_survives_encoding(&decoded);
            decoded.layout.length %= 4; /* for the sake of time */
            decoded.layout.breadth = 0;
            verdict found;
            problem why;
            assert_true(case_examine(sim, &of, &decoded, &found, &(judged_tally){0}, &why));
            assert_string_equal(found.explanation, "");
        }
        subject_close(&of);
    }
    simulator_destroy(sim);
}

/* A scenario that cannot be run would pass the pipeline check unseen. */
static void assert_reads_back_and_starts(simulator *sim, const scenario *whole)
{
    text written = {0};
    scenario_write(whole, NULL, &written);
    scenario read;
    problem why;
    run *started = NULL;
    run_result result = {0};
    if (!scenario_parse("case", written.bytes, written.size, &read, &why) ||
        !simulator_load(sim, &read, &why))
        fail_msg("%s\n%s", why.text, written.bytes);
    read.check.given = false;
    if (!(started = run_create(sim, &read, (run_options){0}, &why)) ||
        !run_start(started, NULL, &why) || !run_finish(started, &result, &why))
        fail_msg("%s\n%s", why.text, written.bytes);
    run_destroy(started);
    run_result_free(&result);
    scenario_free(&read);
    free(written.bytes);
}

TEST(mutated_cases_keep_their_encoding_and_make_valid_scenarios)
{
    nav_random random = {2};
    simulator *sim = simulator_create();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        subject of = subject_of(SCENARIO_CHECK_PIPELINE, kinds[i], NULL);
        fuzz_case changing;
        case_generate(&of, &random, &changing);
        int standing = 0;
        for (int round = 0; round < 400; round++) {
            case_mutate(&of, &random, &changing);
            assert_survives_encoding(&changing);
            scenario whole;
            if (!case_describe(sim, &of, &changing, &(verdict){0}, &whole))
                continue;
            standing++;
            assert_reads_back_and_starts(sim, &whole);
            scenario_free(&whole);
        }
        assert_true(standing > 300);
        subject_close(&of);
    }
    simulator_destroy(sim);
}

TEST(the_palette_reaches_every_shape_and_trait)
{
    palette blocks = palette_create(NAV_WORLD_BLOCKS);
    assert_int_equal(blocks.shapes.count, block_shape_count());
    assert_true(block_state_count() <= UINT16_MAX + 1);
    uint32_t traits = 0;
    block_label storage;
    for (size_t i = 0; i < blocks.classes.count; i++)
        traits |= block_definition(blocks.classes.items[i], &storage).traits;
    assert_int_equal(traits, 2 * NAV_BLOCK_SUFFOCATES - 1);
    palette_free(&blocks);
}

typedef struct {
    int with_effects, frail, invulnerable;
} body_tally;

static body_tally bodies_in_200(scenario_overrides overrides)
{
    subject of;
    problem why;
    assert_true(
        subject_open(&of, SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL, NULL, &overrides, &why));
    simulator *sim = simulator_create();
    nav_random random = {4};
    body_tally tally = {0};
    for (int i = 0; i < 200; i++) {
        fuzz_case made;
        scene built;
        case_generate(&of, &random, &made);
        assert_int_not_equal(scene_build(&built, sim, &of, &made, &why), SCENE_FAILED);
        tally.with_effects +=
            memcmp(&built.body.effects, &(nav_effects){0}, sizeof(nav_effects)) != 0;
        tally.frail += built.trial.body.health < 20;
        tally.invulnerable += built.body.invulnerable;
    }
    simulator_destroy(sim);
    subject_close(&of);
    return tally;
}

TEST(bodies_vary_in_what_is_not_set)
{
    body_tally any = bodies_in_200((scenario_overrides){0});
    assert_in_range(any.with_effects, 70, 130);
    assert_in_range(any.frail, 25, 75);
    assert_in_range(any.invulnerable, 3, 30);
    const char *settings[] = {"health=20", "effects={}"};
    body_tally set = bodies_in_200((scenario_overrides){.settings = settings, .setting_count = 2});
    assert_int_equal(set.with_effects + set.frail + set.invulnerable, 0);
}

static int azaleas_in_1000(const char *model)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, model);
    nav_random random = {3};
    int count = 0;
    for (int i = 0; i < 1000; i++)
        count += strcmp(block_name(palette_pick(&of.palette, &random)), "azalea") == 0;
    subject_close(&of);
    return count;
}

TEST(the_palette_favours_the_blocks_that_a_model_names)
{
    assert_in_range(azaleas_in_1000("full"), 1, 60);
    assert_in_range(azaleas_in_1000("scenarios/models/azalea-as-air.model.json"), 300, 500);
}

/* ---- Worlds that can exist ---- */

static void assert_kept(nav_world *world)
{
    problem why;
    if (!game_keeps(world, &why))
        fail_msg("%s", why.text);
}

/* One in four is of bytes that no mutator made. */
static fuzz_case any_small_case(const subject *of, nav_random *random)
{
    fuzz_case made;
    case_generate(of, random, &made);
    made.layout.plan = PLAN_NONE;
    if (nav_random_below(random, 4) == 0)
        for (size_t i = 0; i < CASE_CELL_LIMIT; i++)
            if (nav_random_below(random, 3) == 0)
                made.cells[i] = (material)nav_random_below(random, block_state_count());
    return made;
}

static void edit_at_random(const scene *in, nav_random *random)
{
    scene_edits so_far = {0};
    for (int count = 0; count < 3; count++) {
        scenario_fills fills = {0};
        nav_cell from = scene_cell(in, in->source->header.from), to = from;
        from.x += (int32_t)nav_random_below(random, 3) - 1;
        from.y -= (int32_t)nav_random_below(random, 2);
        scene_edit(in, &so_far, from, to,
                   count == 1 ? 0 : palette_pick(&in->subject->palette, random), &fills);
        problem why;
        assert_true(scenario_fills_apply(&fills, in->trial.world, &why));
        assert_kept(in->trial.world);
        scenario_fills_free(&fills);
    }
    scene_edits_free(&so_far);
}

TEST(the_game_would_keep_every_world_and_every_edit)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL), loose = of;
    loose.any_blocks = true;
    simulator *sim = simulator_create();
    nav_random random = {5};
    int unkept = 0;
    for (int i = 0; i < 400; i++) {
        fuzz_case made = any_small_case(&of, &random);
        scene in;
        problem why;
        scene_build(&in, sim, &loose, &made, &why);
        unkept += !game_keeps(sim->world, &why);
        scene_build(&in, sim, &of, &made, &why);
        assert_kept(sim->world);
        edit_at_random(&in, &random);
    }
    assert_in_range(unkept, 200, 390);
    simulator_destroy(sim);
    subject_close(&of);
}

static bool has_block(const scenario *source, const char *part)
{
    for (size_t i = 0; i < source->world.fills.count; i++)
        if (strstr(source->world.fills.items[i].block, part))
            return true;
    return false;
}

TEST(a_crop_that_cuts_a_pool_is_given_a_basin)
{
    subject of;
    problem why;
    assert_true(subject_open(&of, SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS,
                             "scenarios/game/dive-over-a-sill.json", NULL, &(scenario_overrides){0},
                             &why));
    simulator *sim = simulator_create();
    nav_random random = {11};
    int wet = 0;
    for (int i = 0; i < 50; i++) {
        fuzz_case made;
        scenario shown;
        case_generate(&of, &random, &made);
        made.layout.length = made.layout.breadth = 0;
        if (!case_describe(sim, &of, &made, &(verdict){0}, &shown))
            continue;
        assert_kept(sim->world);
        wet += has_block(&shown, "water");
        scenario_free(&shown);
    }
    assert_in_range(wet, 15, 50);
    simulator_destroy(sim);
    subject_close(&of);
}

TEST(settling_keeps_a_lone_block_of_almost_every_kind)
{
    static const kind_set none;
    text lost = {0};
    for (block_kind kind = 1; kind < block_kind_count(); kind++) {
        nav_cell middle = {0};
        block_box blocks =
            block_box_create(span_grown((cell_span){middle, middle}, SETTLING_MARGIN));
        block_box_fill(&blocks, (cell_span){middle, middle},
                       block_kind_describe(kind).default_state);
        blocks_settle(&blocks, (settling){.excluded = &none});
        nav_world *world = nav_world_create_blocks(NULL);
        block_box_write(&blocks, world);
        assert_kept(world);
        if (block_box_at(&blocks, middle) <= palette_named("stone") && kind > 1)
            text_printf(&lost, "%s ", block_kind_describe(kind).name);
        nav_world_destroy(world);
        free(blocks.states);
    }
    assert_string_equal(lost.bytes,
                        "moving_piston cactus_flower nether_portal attached_pumpkin_stem "
                        "attached_melon_stem pitcher_crop frosted_ice frogspawn ");
    free(lost.bytes);
}

TEST(excluded_blocks_are_not_even_added_by_repair)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL);
    const char *patterns[] = {"minecraft:*sand*", "WATER", "*dirt*"};
    problem why;
    assert_true(subject_choose_blocks(&of, false, patterns, COUNT_OF(patterns), &why));
    simulator *sim = simulator_create();
    nav_random random = {6};
    for (int i = 0; i < 150; i++) {
        fuzz_case made = any_small_case(&of, &random);
        scenario shown;
        if (!case_describe(sim, &of, &made, &(verdict){0}, &shown))
            continue;
        assert_kept(sim->world);
        assert_false(has_block(&shown, "sand") || has_block(&shown, "dirt") ||
                     has_block(&shown, "water[") || has_block(&shown, "waterlogged=true"));
        scenario_free(&shown);
    }
    assert_false(subject_choose_blocks(&of, false, (const char *[]){"lader"}, 1, &why));
    assert_false(subject_choose_blocks(&of, false, (const char *[]){"s*"}, 1, &why));
    simulator_destroy(sim);
    subject_close(&of);
}

static bool still_has_block(void *part, const scenario *candidate)
{
    return has_block(candidate, part);
}

TEST(a_world_shrinks_to_one_block_and_what_that_needs)
{
    static const struct {
        char *block;
        uint64_t most;
    } sought[] = {{"ladder", 2},  {"oak_door", 3},      {"lava", 6},    {"cactus", 3},
                  {"red_bed", 2}, {"bubble_column", 6}, {"lily_pad", 7}};
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL);
    simulator *sim = simulator_create();
    nav_random random = {7};
    size_t shrunk[COUNT_OF(sought)] = {0};
    for (size_t done = 0; done < 2 * COUNT_OF(sought);) {
        fuzz_case made;
        scenario shown;
        problem why;
        case_generate(&of, &random, &made);
        if (!case_describe(sim, &of, &made, &(verdict){0}, &shown))
            continue;
        size_t i = 0;
        while (i < COUNT_OF(sought) && (shrunk[i] == 2 || !has_block(&shown, sought[i].block)))
            i++;
        if (i < COUNT_OF(sought)) {
            shrink_test test = {still_has_block, sought[i].block, .focus = shown.check.from};
            assert_true(shrink_scenario(&shown, test, &why) && simulator_load(sim, &shown, &why));
            assert_kept(sim->world);
            assert_in_range(count_blocks(sim->world), 2, sought[i].most);
            shrunk[i]++;
            done++;
        }
        scenario_free(&shown);
    }
    simulator_destroy(sim);
    subject_close(&of);
}

/* ---- Places, turns and sizes ---- */

static bool is_solid_at(block_state state, nav_vec3 point)
{
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    for (uint32_t i = 0; i < def.box_count; i++)
        if (box_holds(def.boxes[i], point))
            return true;
    return false;
}

static orientation orientation_inverse(orientation way)
{
    return way.is_mirrored ? way : orientation_numbered((4U - way.quarters) % 4);
}

/* False if its boxes would not simply go along, were it turned or moved: bamboo and dripstone stand
 * off centre by their coordinates, and cakes, candles, eggs and pickles have no facing to turn. */
static bool state_keeps_its_shape(block_state state)
{
    static const char *const lopsided[] = {"bites", "candles", "hatch", "pickles"};
    for (size_t i = 0; i < COUNT_OF(lopsided); i++)
        if (block_property(state, lopsided[i]))
            return false;
    block_label storage;
    return block_definition(state, &storage).shift == 0;
}

TEST(a_state_turns_as_its_boxes_do)
{
    nav_random random = {8};
    for (block_state state = 1; state < block_state_count(); state++) {
        orientation way = orientation_numbered(1 + nav_random_below(&random, 7));
        block_state turned = orient_state(way, state);
        assert_int_equal(orient_state(orientation_inverse(way), turned), state);
        for (int i = 0; i < 4 && state_keeps_its_shape(state); i++) {
            nav_vec3 point = {.x = (nav_random_below(&random, 32) + 0.3) / 32};
            point.y = (nav_random_below(&random, 32) + 0.3) / 32;
            point.z = (nav_random_below(&random, 32) + 0.3) / 32;
            nav_vec3 there = vec3_subtract(orient_point(way, point),
                                           cell_corner(orient_cell(way, (nav_cell){0})));
            if (is_solid_at(state, point) != is_solid_at(turned, there))
                fail_msg("%s is not %s", block_format(turned).text, block_format(state).text);
        }
    }
}

/* -1 if there is no route. */
static nav_cost cost_between(const trial *in, nav_vec3 from, nav_vec3 to)
{
    nav_search_result plan =
        trial_search(in, &in->model, trial_query(in, NAV_ALGORITHM_ASTAR, from, &to, 0.25));
    return plan.status == NAV_SEARCH_FOUND ? nav_path_cost(plan.path) : -1;
}

/* False if the two worlds would differ in more than their place, turn and mirror. */
static bool move_elsewhere(const scene *here, nav_random *random, fuzz_case *moved)
{
    *moved = *here->source;
    place_draw(random, moved);
    if (here->body.radius_z > 0) /* an oblong body does not turn with its world */
        moved->layout.orientation &= (uint8_t)~1U;
    for (size_t i = 0; moved->kind == NAV_WORLD_BLOCKS && i < CASE_CELL_LIMIT; i++)
        if (moved->cells[i] && !state_keeps_its_shape(moved->cells[i]))
            return false;
    return true;
}

/* Of a point in the same case at the origin. */
static nav_vec3 point_in(const scene *there, nav_vec3 point)
{
    return vec3_add(orient_point(there->turn, point), cell_corner(there->offset));
}

TEST(a_case_elsewhere_is_its_scenario_turned_and_moved)
{
    simulator *sim = simulator_create(), *other_sim = simulator_create();
    nav_random random = {9};
    for (size_t i = 0; i < 2; i++) {
        subject of = subject_of(SCENARIO_CHECK_REACHABILITY, kinds[i], NULL);
        int routes = 0;
        for (int round = 0; round < 60; round++) {
            fuzz_case made, moved;
            scene here, there;
            problem why;
            case_generate(&of, &random, &made);
            made.layout = (case_layout){0};
            made.kit = 0;
            if (scene_build(&here, sim, &of, &made, &why) != SCENE_BUILT ||
                !move_elsewhere(&here, &random, &moved))
                continue;
            assert_int_equal(scene_build(&there, other_sim, &of, &moved, &why), SCENE_BUILT);
            nav_vec3 from = point_in(&there, here.from);
            nav_vec3 to = point_in(&there, here.to);
            bool has_route = cost_between(&here.trial, here.from, here.to) >= 0;
            assert_int_equal(cost_between(&there.trial, from, to) >= 0, has_route);
            routes += has_route;

            scenario shown = scene_describe(&here, here.from, here.to);
            assert_true(scenario_orient(&shown, there.turn));
            if (kinds[i] == NAV_WORLD_BLOCKS) {
                scenario_shift(&shown, there.offset);
                for (size_t j = 0; j < shown.world.fills.count; j++)
                    assert_true(
                        scenario_fill_is_there(&shown.world.fills.items[j], other_sim->world));
                assert_true(nav_distance(shown.check.to, to) < 1e-6);
            } else {
                assert_true(simulator_load(sim, &shown, &why));
                assert_true(trial_open(&here.trial, sim,
                                       scenario_body_to_nav(&shown, shown.check.body), NULL, NULL,
                                       &why));
                assert_int_equal(cost_between(&here.trial, shown.check.from, shown.check.to) >= 0,
                                 has_route);
            }
            scenario_free(&shown);
        }
        assert_in_range(routes, 20, 59);
        subject_close(&of);
    }
    simulator_destroy(sim);
    simulator_destroy(other_sim);
}

/* As under feedback, each case comes from the last. */
TEST(a_short_campaign_meets_every_place_turn_and_plan)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL);
    nav_random random = {10};
    fuzz_case changing;
    case_generate(&of, &random, &changing);
    unsigned plans = 0, turns = 0;
    int large = 0, negative = 0, far = 0;
    int32_t lowest = 0, highest = 0, longest = 0, widest = 0;
    for (int round = 0; round < 2000; round++) {
        case_mutate(&of, &random, &changing);
        nav_cell size = layout_size(&of, &changing), origin = place_origin(&of, &changing, size);
        plans |= 1U << layout_plan_of(&of, &changing);
        turns |= 1U << changing.layout.orientation;
        large += layout_plan_of(&of, &changing) != PLAN_NONE;
        negative += origin.x < 0;
        far += abs(origin.z) > 1 << 23;
        lowest = origin.y < lowest ? origin.y : lowest;
        highest = origin.y + size.y > highest ? origin.y + size.y : highest;
        longest = size.x > longest ? size.x : longest;
        widest = size.z > widest ? size.z : widest;
    }
    assert_int_equal(plans, (1 << PLAN_COUNT) - 1);
    assert_int_equal(turns, (1 << ORIENTATION_COUNT) - 1);
    assert_in_range(large, 50, 300);
    assert_in_range(negative, 500, 1200);
    assert_in_range(far, 100, 400);
    assert_int_equal(lowest - SETTLING_MARGIN, GAME_LOWEST_Y);
    assert_in_range(highest + SETTLING_MARGIN, GAME_HIGHEST_Y - 4, GAME_HIGHEST_Y);
    assert_true(longest > 256 && widest >= 60);
    subject_close(&of);
}

static fuzz_case flat_case(const subject *of, layout_plan plan, uint8_t length, uint8_t breadth)
{
    fuzz_case made = {of->kind, .header = {.size = {1, 1, 1}},
                      .layout = {.orientation = 5, .plan = (uint8_t)plan, length, breadth}};
    case_resize(&made, (nav_cell){3, 6, 3});
    if (of->kind != NAV_WORLD_GRID)
        case_fill(&made, (nav_cell){0}, (nav_cell){2, 0, 2}, of->palette.solid);
    return made;
}

TEST(every_plan_has_a_way_from_end_to_end)
{
    simulator *sim = simulator_create();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        subject of = subject_of(SCENARIO_CHECK_PHYSICS, kinds[i], NULL);
        for (unsigned each = 2 * PLAN_STRETCH; each < 2 * PLAN_COUNT; each++) {
            fuzz_case made = flat_case(&of, each / 2, each % 2 ? 8 : 30, each % 2 ? 8 : 0);
            scene in;
            problem why;
            assert_int_equal(scene_build(&in, sim, &of, &made, &why), SCENE_BUILT);
            assert_true(in.scale > 1 && nav_distance(in.from, in.to) > 25);
            assert_true(cost_between(&in.trial, in.from, in.to) > 0);
            if (kinds[i] == NAV_WORLD_BLOCKS)
                assert_kept(sim->world);
        }
        subject_close(&of);
    }
    simulator_destroy(sim);
}

typedef struct {
    simulator *sim;
    int tries;
} distance_test;

static bool has_long_route(void *user, const scenario *candidate)
{
    distance_test *test = user;
    test->tries++;
    trial in;
    problem why;
    scenario_check check = candidate->check;
    return nav_distance(check.from, check.to) >= 40 && simulator_load(test->sim, candidate, &why) &&
           trial_open(&in, test->sim, scenario_body_to_nav(candidate, check.body), NULL, NULL,
                      &why) &&
           cost_between(&in, check.from, check.to) > 0;
}

TEST(a_large_case_shrinks_to_the_length_that_it_needs)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL);
    distance_test test = {.sim = simulator_create()};
    fuzz_case made = flat_case(&of, PLAN_ROOMS, 60, 1);
    scenario shown;
    problem why;
    assert_true(case_describe(test.sim, &of, &made, &(verdict){0}, &shown));
    assert_true(count_blocks(test.sim->world) > 2000);
    assert_true(
        shrink_scenario(&shown, (shrink_test){has_long_route, &test, shown.check.from}, &why));
    assert_true(has_long_route(&test, &shown));
    assert_in_range(count_blocks(test.sim->world), 8, 45);
    assert_in_range(test.tries, 1, 2000);
    assert_kept(test.sim->world);
    scenario_free(&shown);
    simulator_destroy(test.sim);
    subject_close(&of);
}

static int count_tries(uint8_t choice)
{
    nav_random random = {1};
    int tries = 0;
    for (const fuzz_case *drawn; (drawn = leads_draw(&random)); tries++)
        assert_int_equal(drawn->header.choice, choice);
    return tries;
}

TEST(a_record_is_followed_up_by_how_near_and_how_cheap_it_was)
{
    enum { UNUSED = 31 }; /* a circumstance that no oracle gives */
    leads_conclude(1);
    for (nav_random random = {1}; leads_draw(&random);)
        continue;
    static const struct {
        int share, effort, tries;
    } runs[] = {{20, 1, 20}, {20, 1, 0}, {40, 4, 10}, {30, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        leads_note(&(fuzz_case){.header.choice = (uint8_t)i}, SIGN_QUEUE, UNUSED, runs[i].share);
        leads_conclude(runs[i].effort);
        assert_int_equal(count_tries((uint8_t)i), runs[i].tries);
    }
}

TEST(a_tall_case_repeats_one_layer)
{
    subject of = subject_of(SCENARIO_CHECK_PHYSICS, NAV_WORLD_BLOCKS, NULL);
    fuzz_case tall = {NAV_WORLD_BLOCKS, .header.size = {1, 3, 1}, .cells = {1, 2, 3},
                      .layout = {.layer = 1, .height = 2}};
    static const material column[] = {1, 2, 2, 2, 3};
    block_box built = layout_build(&of, &tall, 0);
    assert_int_equal(built.span.max.y + 1, COUNT_OF(column));
    assert_memory_equal(built.states, column, sizeof column);
    free(built.states);
    subject_close(&of);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_are_a_case_that_can_be_examined),
        cmocka_unit_test(mutated_cases_keep_their_encoding_and_make_valid_scenarios),
        cmocka_unit_test(the_palette_reaches_every_shape_and_trait),
        cmocka_unit_test(bodies_vary_in_what_is_not_set),
        cmocka_unit_test(the_palette_favours_the_blocks_that_a_model_names),
        cmocka_unit_test(the_game_would_keep_every_world_and_every_edit),
        cmocka_unit_test(a_crop_that_cuts_a_pool_is_given_a_basin),
        cmocka_unit_test(settling_keeps_a_lone_block_of_almost_every_kind),
        cmocka_unit_test(excluded_blocks_are_not_even_added_by_repair),
        cmocka_unit_test(a_world_shrinks_to_one_block_and_what_that_needs),
        cmocka_unit_test(a_state_turns_as_its_boxes_do),
        cmocka_unit_test(a_case_elsewhere_is_its_scenario_turned_and_moved),
        cmocka_unit_test(a_short_campaign_meets_every_place_turn_and_plan),
        cmocka_unit_test(every_plan_has_a_way_from_end_to_end),
        cmocka_unit_test(a_large_case_shrinks_to_the_length_that_it_needs),
        cmocka_unit_test(a_record_is_followed_up_by_how_near_and_how_cheap_it_was),
        cmocka_unit_test(a_tall_case_repeats_one_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
