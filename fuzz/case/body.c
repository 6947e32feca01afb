#include "fuzz/case/body.h"

#include "fuzz/case/served.h"
#include "sim/blocks/items.h"

enum { FLIER_ODDS = 11 };

/* The worlds are low, so it takes a frail body to die in one. */
static void vary_block_body(const subject *of, const case_header *header, scenario_body *body)
{
    static const int32_t boosts[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 4};
    static const double healths[16] = {[11] = 1, 2, 3, 5};
    static const nav_effects effects[16] = {[8] = {.speed = 1, .swift_sneak = 3},
                                            {.speed = 2},
                                            {.slowness = 1, .water_breathing = 1},
                                            {.slowness = 3},
                                            {.slow_falling = 1},
                                            {.depth_strider = 3},
                                            {.depth_strider = 1, .swift_sneak = 1},
                                            {.levitation = 1}};
    size_t constitution = header->setting / 16;
    if (!of->boost_is_set)
        body->jump_boost = boosts[header->build % COUNT_OF(boosts)];
    if (!of->effects_are_set)
        body->effects = effects[header->build / COUNT_OF(boosts)];
    if (!of->health_is_set) {
        body->health = healths[constitution];
        body->invulnerable = constitution == COUNT_OF(healths) - 1;
    }
}

static void add_item(scenario_body *body, const char *name, uint16_t count)
{
    nav_item *slot = &body->inventory[body->inventory[0].count > 0];
    problem why;
    if (name && count > 0 && item_parse(name, &slot->kind, &why))
        slot->count = count;
}

/* Most bodies only open doors, since a search that digs and builds takes far longer. */
static void vary_hands(const subject *of, uint8_t kit, scenario_body *body)
{
    static const double latencies[8] = {[4] = 0.05, 0.15, 0.3, 0.75};
    static const struct {
        bool can_dig;
        uint16_t blocks;
        const char *tool;
    } kits[32] = {[22] = {true, 0, NULL},
                  {true, 0, "iron_pickaxe"},
                  {true, 0, "diamond_pickaxe"},
                  {true, 1, "iron_shovel"},
                  {true, 3, "golden_pickaxe"},
                  {true, 16, "iron_pickaxe"},
                  {false, 1, NULL},
                  {false, 2, NULL},
                  {false, 4, NULL},
                  {false, 16, NULL}};
    size_t choice = kit % COUNT_OF(kits);
    if (!of->latency_is_set)
        body->latency = latencies[kit / COUNT_OF(kits)];
    if (!of->digging_is_set)
        body->can_dig = kits[choice].can_dig;
    if (!of->inventory_is_set) {
        add_item(body, kits[choice].tool, 1);
        add_item(body, "cobblestone", kits[choice].blocks);
    }
}

/* The grid's letters are . S and G, and W in place of S for a body that names it. */
static void vary_terrain(const subject *of, uint8_t kit, scenario_body *body)
{
    static const nav_terrain terrains[16] = {
        [12] = {"W", {1}}, {"GW", {0, 2}}, {"S", {0}}, {".GS", {2, 4, 0.25}}};
    if (!of->terrain_is_set)
        body->terrain = terrains[kit % COUNT_OF(terrains)];
}

void case_vary_handling(const subject *of, uint8_t kit, scenario_body *body)
{
    static const struct {
        double turn_rate, acceleration;
    } kinds[16] = {[10] = {45, 0}, {360, 0}, {0, 2}, {90, 8}, {180, 1.5}, {720, 40}};
    /* They change no move of a graph but a ride, so they matter only where a body is driven. */
    if (body->turn_rate > 0 || body->acceleration > 0 || of->oracle == SCENARIO_CHECK_REACHABILITY)
        return;
    body->turn_rate = kinds[kit / COUNT_OF(kinds)].turn_rate;
    body->acceleration = kinds[kit / COUNT_OF(kinds)].acceleration;
}

scenario_body case_body(const subject *of, const fuzz_case *source)
{
    static const double radii[8] = {0, 0, 0, 0, 0.2, 0.5, 0.7, 1.2};
    static const double depths[8] = {0, 0, 0, 0, 0, 0.3, 0.9, 1.5};
    scenario_body body = of->agent.body;
    if (source->kind == NAV_WORLD_BLOCKS) {
        vary_block_body(of, &source->header, &body);
        vary_hands(of, source->kit, &body);
    }
    if (source->kind == NAV_WORLD_GRID && body.radius == 0) {
        size_t shape = source->header.build / COUNT_OF(radii);
        body.radius = radii[source->header.build % COUNT_OF(radii)];
        body.radius_z = body.radius_z > 0 ? body.radius_z : depths[shape % COUNT_OF(depths)];
        body.flying |= shape % FLIER_ODDS == FLIER_ODDS - 1;
    }
    if (source->kind == NAV_WORLD_GRID) {
        vary_terrain(of, source->kit, &body);
        case_vary_handling(of, source->kit, &body);
    }
    if (source->kind != NAV_WORLD_SURFACES) {
        scenario bare = {.tick_rate = NAV_BLOCK_TICK_RATE, .world = {.kind = source->kind}};
        bare.check.body = body;
        served_keep_to(of, source, &bare);
        body = bare.check.body;
    }
    return body;
}
