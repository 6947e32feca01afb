#include "sim/outside/bodies.h"

#include "sim/blocks/items.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 1e-6 /* a size may have been through a float */

enum {
    BLOCKS = 1U << NAV_WORLD_BLOCKS,
    GRID = 1U << NAV_WORLD_GRID,
    SURFACES = 1U << NAV_WORLD_SURFACES
};

body_facts body_key_facts(uint32_t key)
{
    static const body_facts plain[BODY_FIRST_EFFECT] = {
        [BODY_RADIUS] = {"radius", VALUE_SIZE, ALL_WORLDS, NAV_BODY_SIZE_LIMIT / 2.0},
        [BODY_RADIUS_Z] = {"radius_z", VALUE_SIZE, GRID, NAV_BODY_SIZE_LIMIT / 2.0},
        [BODY_HEIGHT] = {"height", VALUE_SIZE, BLOCKS | SURFACES, NAV_BODY_SIZE_LIMIT},
        [BODY_SPEED] = {"speed", VALUE_AMOUNT, ALL_WORLDS, 1000},
        [BODY_FLYING] = {"flying", VALUE_FLAG, GRID, 1},
        [BODY_JUMP_BOOST] = {"jump_boost", VALUE_WHOLE, BLOCKS, NAV_JUMP_BOOST_LIMIT},
        [BODY_HEALTH] = {"health", VALUE_SIZE, BLOCKS, NAV_HEALTH_LIMIT},
        [BODY_INVULNERABLE] = {"invulnerable", VALUE_FLAG, BLOCKS, 1},
        [BODY_CAN_DIG] = {"can_dig", VALUE_FLAG, BLOCKS, 1},
        [BODY_LATENCY] = {"latency", VALUE_AMOUNT, BLOCKS, 60},
        [BODY_TERRAIN] = {"terrain", VALUE_FLAG, GRID, 1},
        [BODY_TURN_RATE] = {"turn_rate", VALUE_AMOUNT, GRID | SURFACES, NAV_HANDLING_LIMIT},
        [BODY_ACCELERATION] = {"acceleration", VALUE_AMOUNT, GRID | SURFACES, NAV_HANDLING_LIMIT}};
    if (key < BODY_FIRST_EFFECT)
        return plain[key];
    if (key < BODY_ANY_ITEM)
        return (body_facts){scenario_effect_name(key - BODY_FIRST_EFFECT), VALUE_WHOLE, BLOCKS,
                            NAV_EFFECT_LIMIT};
    return (body_facts){key == BODY_ANY_ITEM ? "inventory"
                                             : item_name((item_kind)(key - BODY_FIRST_ITEM)),
                        VALUE_WHOLE, BLOCKS, UINT16_MAX};
}

bool body_key_applies(uint32_t key, nav_world_kind kind)
{
    return body_key_facts(key).worlds >> kind & 1;
}

double body_value(const nav_body_def *body, uint32_t key)
{
    const double plain[BODY_FIRST_EFFECT] = {
        [BODY_RADIUS] = body->radius,
        [BODY_RADIUS_Z] = body->radius_z > 0 ? body->radius_z : body->radius,
        [BODY_HEIGHT] = body->height,
        [BODY_SPEED] = body->speed,
        [BODY_FLYING] = body->flying,
        [BODY_JUMP_BOOST] = body->jump_boost,
        [BODY_HEALTH] = body->health,
        [BODY_INVULNERABLE] = body->invulnerable,
        [BODY_CAN_DIG] = body->hands.can_dig,
        [BODY_LATENCY] = body->hands.latency_ticks / body->tick_rate,
        [BODY_TERRAIN] = body->terrain.letters[0] != 0,
        [BODY_TURN_RATE] = body->turn_rate,
        [BODY_ACCELERATION] = body->acceleration};
    if (key < BODY_FIRST_EFFECT)
        return plain[key];
    if (key < BODY_ANY_ITEM)
        return scenario_effect_level(&body->effects, key - BODY_FIRST_EFFECT);
    for (size_t i = 0; i < NAV_ITEM_LIMIT && body->hands.items[i].count > 0; i++)
        if (BODY_FIRST_ITEM + (uint32_t)body->hands.items[i].kind == key)
            return body->hands.items[i].count;
    return 0;
}

static void set_item(nav_item items[NAV_ITEM_LIMIT], nav_item item)
{
    nav_item kept[NAV_ITEM_LIMIT] = {0};
    size_t count = 0;
    for (size_t i = 0; i < NAV_ITEM_LIMIT && items[i].count > 0; i++)
        if (items[i].kind != item.kind)
            kept[count++] = items[i];
    if (item.count > 0 && count < NAV_ITEM_LIMIT)
        kept[count] = item;
    memcpy(items, kept, sizeof kept);
}

static void set_effect(nav_effects *effects, size_t number, int32_t level)
{
    int32_t levels[BODY_EFFECT_COUNT];
    memcpy(levels, effects, sizeof levels);
    levels[number] = level;
    memcpy(effects, levels, sizeof levels);
}

void body_set(scenario_body *body, uint32_t key, double value)
{
    double *const amounts[BODY_FIRST_EFFECT] = {
        [BODY_RADIUS] = &body->radius,       [BODY_RADIUS_Z] = &body->radius_z,
        [BODY_HEIGHT] = &body->height,       [BODY_SPEED] = &body->speed,
        [BODY_HEALTH] = &body->health,       [BODY_LATENCY] = &body->latency,
        [BODY_TURN_RATE] = &body->turn_rate, [BODY_ACCELERATION] = &body->acceleration};
    bool *const flags[BODY_FIRST_EFFECT] = {[BODY_FLYING] = &body->flying,
                                            [BODY_INVULNERABLE] = &body->invulnerable,
                                            [BODY_CAN_DIG] = &body->can_dig};
    value = fmin(value, body_key_facts(key).most);
    if (key >= BODY_FIRST_ITEM)
        set_item(body->inventory, (nav_item){(item_kind)(key - BODY_FIRST_ITEM), (uint16_t)value});
    else if (key == BODY_ANY_ITEM)
        return;
    else if (key >= BODY_FIRST_EFFECT)
        set_effect(&body->effects, key - BODY_FIRST_EFFECT, (int32_t)value);
    else if (key == BODY_TERRAIN)
        body->terrain = value > 0 ? (nav_terrain){"SW", {0, 1}} : (nav_terrain){0};
    else if (amounts[key])
        *amounts[key] = value;
    else if (flags[key])
        *flags[key] = value > 0;
    else
        body->jump_boost = (int32_t)value;
}

/* ---- Whether a body is served ---------------------------------------------------------------- */

bool family_names(const body_family *self, uint32_t key)
{
    for (size_t i = 0; i < self->ranges.count; i++)
        if (self->ranges.items[i].key == key)
            return true;
    return false;
}

static bool allows_within(const body_family *family, uint32_t key, double value, double tolerance)
{
    for (size_t i = 0; i < family->ranges.count; i++) {
        body_range range = family->ranges.items[i];
        if (range.key == key && value >= range.min - tolerance && value <= range.max + tolerance)
            return true;
    }
    return false;
}

bool family_allows(const body_family *self, uint32_t key, double value)
{
    return allows_within(self, key, value, TOLERANCE);
}

bool bodies_are_declared(const body_families *self, nav_world_kind kind)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i].worlds >> kind & 1)
            return true;
    return false;
}

bool bodies_name_handling(const body_families *self)
{
    for (size_t i = 0; i < self->count; i++)
        if (family_names(&self->items[i], BODY_TURN_RATE) ||
            family_names(&self->items[i], BODY_ACCELERATION))
            return true;
    return false;
}

static bool serves_key(const body_family *family, nav_world_kind kind, const nav_body_def *body,
                       uint32_t key)
{
    if (!body_key_applies(key, kind) ||
        (key >= BODY_ANY_ITEM && family_names(family, BODY_ANY_ITEM)))
        return true;
    double value = body_value(body, key);
    if (family_names(family, key)) /* a latency has been rounded to ticks */
        return allows_within(family, key, value,
                             key == BODY_LATENCY ? 1 / body->tick_rate - TOLERANCE : TOLERANCE);
    if (key == BODY_SPEED || (kind == NAV_WORLD_SURFACES && !body_key_must_be_named(key)))
        return true; /* these are the level's to say */
    nav_body_def usual = nav_body_defaults(kind);
    usual.radius_z = body->radius;
    return fabs(value - body_value(&usual, key)) <= TOLERANCE;
}

/* Of the keys at which the body is not of the family: how many, and the first. */
typedef struct {
    size_t count;
    uint32_t first;
} misfit;

static misfit misfit_in(const body_family *family, nav_world_kind kind, const nav_body_def *body)
{
    LIST(uint32_t) keys = {0};
    for (uint32_t key = 0; key < BODY_ANY_ITEM; key++)
        *LIST_ADD(&keys) = key;
    for (size_t i = 0; i < NAV_ITEM_LIMIT && body->hands.items[i].count > 0; i++)
        *LIST_ADD(&keys) = BODY_FIRST_ITEM + (uint32_t)body->hands.items[i].kind;
    for (size_t i = 0; i < family->ranges.count; i++)
        if (family->ranges.items[i].key >= BODY_FIRST_ITEM)
            *LIST_ADD(&keys) = family->ranges.items[i].key;
    misfit found = {0};
    for (size_t i = 0; i < keys.count; i++)
        if (!serves_key(family, kind, body, keys.items[i]) && found.count++ == 0)
            found.first = keys.items[i];
    free(keys.items);
    return found;
}

static bool refuse(const body_family *nearest, uint32_t key, const char *name,
                   const nav_body_def *body, problem *why)
{
    double value = body_value(body, key);
    text said = {0};
    text_add_printable(&said, name);
    text_printf(&said, " serves no body with %s%s ",
                key > BODY_ANY_ITEM        ? "inventory."
                : key >= BODY_FIRST_EFFECT ? "effects."
                                           : "",
                body_key_facts(key).name);
    if (body_key_facts(key).form == VALUE_FLAG)
        text_add(&said, value > 0 ? "true" : "false");
    else
        text_printf(&said, "%g", value);
    json_writer json = json_object(JSON_INLINE);
    family_write_key(nearest, key, &json);
    if (family_names(nearest, key))
        problem_set(why, "%s: the nearest of its \"bodies\" has %.600s", said.bytes,
                    json.out.bytes + 1);
    else
        problem_set(why, "%s: the nearest of its \"bodies\" leaves that key out", said.bytes);
    free(json.out.bytes);
    free(said.bytes);
    return false;
}

bool bodies_serve(const body_families *self, const char *name, nav_world_kind kind,
                  const nav_body_def *body, problem *why)
{
    const body_family *nearest = NULL;
    misfit least = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (!(self->items[i].worlds >> kind & 1))
            continue;
        misfit each = misfit_in(&self->items[i], kind, body);
        if (!nearest || each.count < least.count) {
            nearest = &self->items[i];
            least = each;
        }
    }
    return least.count == 0 || refuse(nearest, least.first, name, body, why);
}

scenario_body bodies_plainest(const body_families *self, const scenario *in)
{
    nav_world_kind kind = in->world.kind;
    nav_body_def usual = scenario_body_to_nav(in, (scenario_body){0});
    scenario_body best = {0};
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < self->count; i++) {
        const body_family *family = &self->items[i];
        scenario_body body = {0};
        for (size_t j = 0; j < family->ranges.count; j++) {
            body_range range = family->ranges.items[j];
            nav_body_def so_far = scenario_body_to_nav(in, body);
            if (!serves_key(family, kind, &so_far, range.key))
                body_set(&body, range.key,
                         fmin(fmax(body_value(&so_far, range.key), range.min), range.max));
        }
        size_t changes = misfit_in(family, kind, &usual).count;
        if (family->worlds >> kind & 1 && changes < fewest) {
            best = body;
            fewest = changes;
        }
    }
    return best;
}
