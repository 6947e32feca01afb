#include "fuzz/case/served.h"

#include "sim/outside/pathfinder.h"

#include <math.h>

enum { TRIES = 1024, NAMED_VALUE_ODDS = 4, STACK = 16 };

/* A model, an `against` and a --body. */
typedef struct {
    const pathfinder *items[3];
    size_t count;
} adapters;

static adapters adapters_of(const subject *of)
{
    adapters found = {0};
    const scenario_model *models[] = {of->agent.model, of->against};
    problem why;
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (models[i] && models[i]->command)
            found.items[found.count++] = must(pathfinder_open(models[i]->command, &why));
    const pathfinder *mover = pathfinder_of_bodies();
    if (mover && bodies_are_declared(&mover->hello.bodies, of->kind))
        found.items[found.count++] = mover;
    return found;
}

/* One that declares none may never have heard of any key. Hands cannot trip up a pathfinder that
 * does not use them, so they alone are varied. */
static body_range hands[] = {
    {BODY_CAN_DIG, 0, INFINITY}, {BODY_ANY_ITEM, 0, INFINITY}, {BODY_LATENCY, 0, INFINITY}};
static const body_family undeclared = {ALL_WORLDS, {hands, .count = COUNT_OF(hands)}};

static const body_family *draw_family(const pathfinder *from, nav_world_kind kind,
                                      nav_random *random)
{
    const body_families *declared = &from->hello.bodies;
    const body_family *drawn = declared->items;
    for (uint32_t i = 0, seen = 0; i < declared->count; i++)
        if (declared->items[i].worlds >> kind & 1 && nav_random_below(random, ++seen) == 0)
            drawn = &declared->items[i];
    return drawn;
}

static bool is_set(const subject *of, uint32_t key)
{
    const scenario_body *set = &of->agent.body;
    bool is_sized = of->kind == NAV_WORLD_SURFACES && of->profile_is_set;
    const bool plain[BODY_FIRST_EFFECT] = {[BODY_RADIUS] = is_sized || set->radius > 0,
                                           [BODY_RADIUS_Z] = set->radius_z > 0,
                                           [BODY_HEIGHT] = is_sized || set->height > 0,
                                           [BODY_SPEED] = set->speed > 0,
                                           [BODY_FLYING] = set->flying,
                                           [BODY_JUMP_BOOST] = of->boost_is_set,
                                           [BODY_HEALTH] = of->health_is_set,
                                           [BODY_INVULNERABLE] = of->health_is_set,
                                           [BODY_CAN_DIG] = of->digging_is_set,
                                           [BODY_LATENCY] = of->latency_is_set,
                                           [BODY_TERRAIN] = of->terrain_is_set,
                                           [BODY_TURN_RATE] = set->turn_rate > 0,
                                           [BODY_ACCELERATION] = set->acceleration > 0};
    return key < BODY_FIRST_EFFECT ? plain[key]
           : key < BODY_ANY_ITEM   ? of->effects_are_set
                                   : of->inventory_is_set;
}

/* An end or the middle of one of the key's ranges. Where it is open, `drawn` serves. */
static double draw_value(const body_family *family, uint32_t key, double drawn, nav_random *random)
{
    body_range range = {0};
    for (uint32_t i = 0, seen = 0; i < family->ranges.count; i++)
        if (family->ranges.items[i].key == key && nav_random_below(random, ++seen) == 0)
            range = family->ranges.items[i];
    if (isinf(range.max))
        return fmax(range.min,
                    key >= BODY_FIRST_ITEM ? nav_random_below(random, STACK + 1) : drawn);
    value_form form = body_key_facts(key).form;
    bool can_be_least = range.min > 0 || (form != VALUE_SIZE && key != BODY_SPEED);
    double middle = (range.min + range.max) / 2;
    const double values[] = {range.max, form == VALUE_WHOLE ? floor(middle) : middle, range.min};
    return values[nav_random_below(random, can_be_least ? 3 : 2)];
}

static void fit_key(const subject *of, const body_family *family, uint32_t key, scenario *made,
                    nav_random *random)
{
    if (is_set(of, key) || !body_key_applies(key, of->kind))
        return;
    scenario_body *body = &made->check.body;
    nav_body_def whole = scenario_body_to_nav(made, *body);
    double drawn = body_value(&whole, key), value = drawn;
    if (!family_names(family, key)) {
        if (key != BODY_SPEED)
            body_set(body, key, 0);
        return;
    }
    if (!family_allows(family, key, drawn) || nav_random_below(random, NAMED_VALUE_ODDS) == 0)
        value = draw_value(family, key, drawn, random);
    if (value != drawn)
        body_set(body, key, value);
}

static void fit_inventory(const subject *of, const body_family *family, scenario *made,
                          nav_random *random)
{
    if (family_names(family, BODY_ANY_ITEM))
        return;
    scenario_body drawn = made->check.body;
    for (size_t i = 0; i < NAV_ITEM_LIMIT && drawn.inventory[i].count > 0; i++)
        fit_key(of, family, BODY_FIRST_ITEM + (uint32_t)drawn.inventory[i].kind, made, random);
    for (size_t i = 0; i < family->ranges.count; i++)
        if (family->ranges.items[i].key >= BODY_FIRST_ITEM)
            fit_key(of, family, family->ranges.items[i].key, made, random);
}

/* On surfaces the world is baked for the body. */
static void fit_profile(const subject *of, const body_family *family, scenario *made)
{
    scenario_body *body = &made->check.body;
    scenario_profile *profile = &made->world.profile;
    if (of->profile_is_set) {
        body->radius = of->agent.body.radius;
        return;
    }
    nav_body_def usual = nav_body_defaults(NAV_WORLD_SURFACES);
    nav_body_def whole = scenario_body_to_nav(made, *body);
    profile->radius = family_names(family, BODY_RADIUS) ? whole.radius : usual.radius;
    profile->height = family_names(family, BODY_HEIGHT) ? whole.height : usual.height;
    if (profile->step_height >= profile->height)
        profile->step_height = profile->height / 2;
    body->radius = body->height = 0;
}

static void fit(const subject *of, const body_family *family, scenario *made, nav_random *random)
{
    for (uint32_t key = 0; key < BODY_ANY_ITEM; key++)
        fit_key(of, family, key, made, random);
    fit_inventory(of, family, made, random);
    if (of->kind == NAV_WORLD_SURFACES)
        fit_profile(of, family, made);
}

static bool all_serve(adapters asked, const scenario *made, problem *why)
{
    nav_body_def body = scenario_body_to_nav(made, made->check.body);
    for (size_t i = 0; i < asked.count; i++)
        if (!pathfinder_serves(asked.items[i], made->world.kind, &body, why))
            return false;
    return true;
}

/* Each adapter has its say, and the last has the most. Those that declare nothing come last at
 * first, so they get an unusual body only if another insists on it. */
static bool find_body(const subject *of, nav_random random, scenario *made, problem *why)
{
    adapters asked = adapters_of(of);
    for (size_t attempt = 0; attempt < TRIES; attempt++) {
        scenario tried = *made;
        bool has_undeclared = false;
        for (size_t i = 0; i < asked.count; i++) {
            const pathfinder *each = asked.items[(attempt + i) % asked.count];
            if (bodies_are_declared(&each->hello.bodies, of->kind))
                fit(of, draw_family(each, of->kind, &random), &tried, &random);
            else
                has_undeclared = true;
        }
        if (has_undeclared && attempt < TRIES / 2)
            fit(of, &undeclared, &tried, &random);
        if (all_serve(asked, &tried, why)) {
            *made = tried;
            return true;
        }
    }
    return false;
}

void served_keep_to(const subject *of, const fuzz_case *source, scenario *made)
{
    const case_header *header = &source->header;
    nav_random random = {(uint64_t)source->kit << 16 | (uint64_t)header->setting << 8 |
                         header->build};
    problem why;
    find_body(of, random, made, &why); /* if it fails, so does the case, with the same words */
}

bool served_is_possible(const subject *of, problem *why)
{
    scenario bare = {.tick_rate = NAV_BLOCK_TICK_RATE,
                     .world = {.kind = of->kind, .profile = of->profile},
                     .check.body = of->agent.body};
    return find_body(of, (nav_random){0}, &bare, why);
}
