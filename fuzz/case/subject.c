#include "fuzz/case/subject.h"

#include "fuzz/case/served.h"
#include "sim/judge/guesses.h"
#include "sim/run/bake_cache.h"
#include "sim/run/setup.h"
#include "sim/scenario/world.h"

#include <stdlib.h>
#include <string.h>

enum { SOURCE_PLACE_LIMIT = 1 << 16 };

typedef struct {
    subject *subject;
    nav_random random;
    uint32_t seen;
} sampler;

/* Reservoir sampling: each place is as likely as any other to be kept. */
static void sample(sampler *self, nav_cell place)
{
    uint32_t slot = nav_random_below(&self->random, ++self->seen);
    if (self->seen <= SOURCE_PLACE_LIMIT)
        *LIST_ADD(&self->subject->source_places) = place;
    else if (slot < SOURCE_PLACE_LIMIT)
        self->subject->source_places.items[slot] = place;
}

static bool has_box(const nav_world *world, nav_cell cell)
{
    return nav_world_block_def(world, nav_world_block_at(world, cell)).box_count > 0;
}

static void sample_blocks(sampler *self, const nav_world *world)
{
    for (uint32_t section = 0; section < nav_world_section_count(world); section++) {
        nav_cell origin = nav_world_section_origin(world, section);
        for (int32_t i = 0; i < NAV_SECTION_CELLS; i++) {
            nav_cell cell = {origin.x + i % NAV_SECTION_SIZE,
                             origin.y + i / (NAV_SECTION_SIZE * NAV_SECTION_SIZE),
                             origin.z + i / NAV_SECTION_SIZE % NAV_SECTION_SIZE};
            nav_cell feet = {cell.x, cell.y + 1, cell.z}, head = {cell.x, cell.y + 2, cell.z};
            if (has_box(world, cell) && !has_box(world, feet) && !has_box(world, head))
                sample(self, feet);
        }
    }
}

/* Open ground is all alike, so these are the cells that lie before a change of terrain. */
static void sample_grid(sampler *self, const nav_grid_def *grid)
{
    const uint8_t *cell = grid->cells;
    for (int32_t z = 0; z < grid->rows; z++)
        for (int32_t x = 0; x < grid->columns; x++, cell++)
            if (grid->costs[*cell] > 0 && (x + 1 == grid->columns || cell[1] != *cell))
                sample(self, (nav_cell){x, 0, z});
}

/* A crop would have stone in its place, and pass the guess off as a fact. */
static bool knows_every_block(const nav_world *world, const char *path, problem *why)
{
    guesses unknown = guesses_of(world);
    nav_hit guess = guess_anywhere(&unknown);
    if (guess.kind)
        problem_set(why, "%s has %s", path, guess_describe(&unknown, guess).text);
    free(unknown.is_unknown);
    return !guess.kind;
}

static bool open_source(subject *self, const scenario *source, const char *path, problem *why)
{
    self->source = scenario_world_build(&source->world, why);
    if (!self->source || !scenario_patterns_match(&source->world, why) ||
        !knows_every_block(self->source, path, why))
        return false;
    sampler places = {.subject = self};
    if (self->kind == NAV_WORLD_GRID) {
        sample_grid(&places, nav_world_grid(self->source));
    } else if (self->kind == NAV_WORLD_SURFACES) {
        bake_outcome cache;
        if (!bake_through_cache(self->source, true, &cache, why))
            return false;
        const nav_bake *bake = nav_world_baked(self->source);
        for (uint32_t i = 0; i < bake->point_count; i++)
            sample(&places, nav_cell_at(bake->points[i].position));
    } else {
        sample_blocks(&places, self->source);
        palette_adopt(&self->palette, self->source);
    }
    return places.seen > 0 || FAIL(why, "%s has nowhere to stand", path);
}

static bool starts_with(const char *setting, const char *prefix)
{
    return strncmp(setting, prefix, strlen(prefix)) == 0;
}

static bool is_set(const scenario_overrides *overrides, const char *key)
{
    for (size_t i = 0; i < overrides->setting_count; i++)
        if (strncmp(overrides->settings[i], key, strlen(key)) == 0)
            return true;
    return false;
}

static bool open_models(subject *self, const scenario *source, const scenario_overrides *overrides,
                        problem *why)
{
    if (!scenario_planning_agent(source, overrides, &self->agent, why)) {
        self->agent = (scenario_agent){0};
        return false;
    }
    if (overrides->against && !(self->against = scenario_model_load(overrides->against, why)))
        return false;
    scenario_body body = self->agent.body;
    for (size_t i = 0; i < overrides->setting_count; i++)
        self->profile_is_set |= starts_with(overrides->settings[i], "profile.") &&
                                !starts_with(overrides->settings[i], "profile.shape=");
    self->boost_is_set = is_set(overrides, "jump_boost");
    self->effects_are_set = is_set(overrides, "effects") ||
                            memcmp(&body.effects, &(nav_effects){0}, sizeof body.effects) != 0;
    self->health_is_set = is_set(overrides, "invulnerable") || body.health > 0 || body.invulnerable;
    /* Somebody else's pathfinder may never have heard of digging, so it has not missed a route for
     * want of that. */
    bool is_compared = subject_is_outside(self) && self->oracle == SCENARIO_CHECK_REACHABILITY;
    self->digging_is_set = is_compared || is_set(overrides, "can_dig") || body.can_dig;
    self->inventory_is_set =
        is_compared || is_set(overrides, "inventory") || body.inventory[0].count > 0;
    self->terrain_is_set = is_set(overrides, "terrain") || body.terrain.letters[0];
    self->latency_is_set = is_set(overrides, "latency") || body.latency > 0;
    if (self->kind == NAV_WORLD_BLOCKS) {
        palette_favour(&self->palette, self->agent.model);
        palette_favour(&self->palette, self->against);
    }
    return true;
}

static void note_engine(subject *self, const scenario *source, const scenario_overrides *overrides)
{
    self->traffic_is_set = is_set(overrides, "traffic=");
    self->traffic = source->traffic;
    self->budget = is_set(overrides, "budget=") ? source->budget : 0;
    self->max_requests = is_set(overrides, "max_requests=") ? source->max_requests : 0;
    self->obstacle_slots = is_set(overrides, "obstacle_slots=") ? source->obstacle_slots : 0;
}

void subject_set_engine(const subject *self, scenario *made)
{
    made->traffic = self->traffic_is_set ? self->traffic : made->traffic;
    made->budget = self->budget ? self->budget : made->budget;
    made->max_requests = self->max_requests ? self->max_requests : made->max_requests;
    made->obstacle_slots = self->obstacle_slots ? self->obstacle_slots : made->obstacle_slots;
}

bool subject_open(subject *self, scenario_check_kind oracle, nav_world_kind kind, const char *from,
                  const char *around, const scenario_overrides *overrides, problem *why)
{
    *self = (subject){.oracle = oracle};
    scenario source = from ? (scenario){0} : scenario_defaults(kind);
    if (from && !scenario_open(from, around, &source, why))
        return false;
    self->kind = source.world.kind;
    self->palette = palette_create(self->kind);
    bool opened = scenario_override_world(&source, overrides, why) &&
                  setup_meet_adapters(&source, overrides, why) &&
                  open_models(self, &source, overrides, why) &&
                  (!from || open_source(self, &source, from, why));
    note_engine(self, &source, overrides);
    self->physics = source.world.physics.rules;
    self->profile = source.world.profile;
    self->profile_is_set |= from || self->agent.body.radius > 0 || self->agent.body.height > 0;
    scenario_free(&source);
    return opened && served_is_possible(self, why);
}

static bool exclude(subject *self, const char *pattern, problem *why)
{
    if (!kind_set_add_matching(&self->excluded, pattern))
        return FAIL(why, "--exclude \"%s\" matches no block", pattern);
    const material needed[] = {self->palette.solid, 0};
    for (size_t i = 0; i < COUNT_OF(needed); i++)
        if (kind_set_has(&self->excluded, block_kind_of(needed[i])))
            return FAIL(why,
                        "--exclude \"%s\" matches %s, which worlds are built of and shrunk to; "
                        "narrow the pattern",
                        pattern, block_name(needed[i]));
    return true;
}

bool subject_choose_blocks(subject *self, bool any_blocks, const char *const *excluded,
                           size_t excluded_count, problem *why)
{
    if (self->kind != NAV_WORLD_BLOCKS && (any_blocks || excluded_count > 0))
        return FAIL(why, "--%s is for block worlds", any_blocks ? "any-blocks" : "exclude");
    self->any_blocks = any_blocks;
    for (size_t i = 0; i < excluded_count; i++)
        if (!exclude(self, excluded[i], why))
            return false;
    return true;
}

void subject_close(subject *self)
{
    scenario_agent_free(&self->agent);
    scenario_model_destroy(self->against);
    palette_free(&self->palette);
    nav_world_destroy(self->source);
    free(self->source_places.items);
}
