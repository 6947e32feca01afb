/* The hash of a run's state. Fields are hashed one by one, so no padding or byte order shows. */
#include "replay/base/vector.h"
#include "sim/run/state.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
    uint8_t bytes[128];
    size_t size;
} fields;

static void add_word(fields *all, uint64_t word)
{
    for (int shift = 0; shift < 64; shift += 8)
        all->bytes[all->size++] = (uint8_t)(word >> shift);
}

static void add_number(fields *all, double value)
{
    value += 0.0; /* -0 equals 0, and must hash as it does */
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    add_word(all, bits);
}

static void add_vector(fields *all, nav_vec3 vector)
{
    add_number(all, vector.x);
    add_number(all, vector.y);
    add_number(all, vector.z);
}

static void add_flags(fields *all, const bool *flags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        all->bytes[all->size++] = flags[i];
}

static uint64_t hash_walker(const walker *who, uint64_t hash)
{
    const nav_body *body = &who->body;
    const bool flags[] = {body->grounded, body->climbing, body->wet,
                          body->webbed,   body->bumped,   who->retired};
    fields all = {.size = 0};
    add_vector(&all, body->position);
    add_vector(&all, body->velocity);
    add_number(&all, body->fall);
    add_word(&all, (uint64_t)(uint32_t)body->jump_timer << 32 | who->state.status);
    add_word(&all, (uint64_t)who->state.repaths << 32 | who->state.recoveries);
    add_word(&all, (uint64_t)(uint32_t)who->state.target << 32 | who->state.waypoint);
    add_flags(&all, flags, COUNT_OF(flags));
    return XXH3_64bits_withSeed(all.bytes, all.size, hash);
}

/* What only a body among blocks has. */
static uint64_t hash_player(const nav_body *body, uint64_t hash)
{
    const nav_body_memory *memory = &body->memory;
    const bool flags[] = {body->sprinting,       body->swimming,      memory->has_support,
                          memory->lost_support,  memory->was_forward, memory->was_sneaking,
                          memory->eyes_were_wet, memory->glanced};
    fields all = {.size = 0};
    add_number(&all, body->vitals.damage);
    add_word(&all, (uint64_t)(uint32_t)body->vitals.breath << 32 | body->pose);
    add_word(&all, (uint64_t)(uint32_t)memory->tap_ticks << 32 | memory->held_by);
    add_vector(&all, cell_corner(memory->support));
    add_flags(&all, flags, COUNT_OF(flags));
    return XXH3_64bits_withSeed(all.bytes, all.size, hash);
}

static uint64_t hash_whereabouts(nav_vec3 position, bool present, uint64_t hash)
{
    fields all = {.size = 0};
    add_vector(&all, position);
    add_word(&all, present);
    return XXH3_64bits_withSeed(all.bytes, all.size, hash);
}

uint64_t hash_answer(const action_answer *answer, uint64_t hash)
{
    fields all = {.size = 0};
    add_vector(&all, cell_corner(answer->action.cell));
    add_word(&all, (uint64_t)answer->kind << 32 | answer->action.kind);
    add_word(&all, answer->reason);
    return XXH3_64bits_withSeed(all.bytes, all.size, hash);
}

/* A block goes by its name, since its number depends on what earlier runs added to the palette. */
uint64_t hash_edit(const nav_world *world, nav_edit edit, uint64_t hash)
{
    nav_block_def block = nav_world_block_def(world, edit.block);
    const char *state = block.state ? block.state : "";
    hash = hash_whereabouts(cell_corner(edit.cell), true, hash);
    hash = XXH3_64bits_withSeed(block.name, strlen(block.name), hash);
    return XXH3_64bits_withSeed(state, strlen(state), hash);
}

uint64_t run_hash(const run *self)
{
    fields all = {.size = 0};
    add_word(&all, self->result.ticks);
    add_word(&all, self->timeline.taken);
    add_word(&all, self->result.stats.work);
    uint64_t hash = XXH3_64bits_withSeed(all.bytes, all.size, self->result.hash);
    for (size_t i = 0; i < self->walker_count; i++)
        hash = hash_walker(&self->walkers[i], hash);
    for (size_t i = 0; self->source->world.kind == NAV_WORLD_BLOCKS && i < self->walker_count; i++)
        hash = hash_player(&self->walkers[i].body, hash);
    for (size_t i = 0; i < self->source->obstacles.count; i++)
        hash = hash_whereabouts(self->obstacles[i].position, solid_exists(self->obstacles[i].solid),
                                hash);
    for (size_t i = 0; i < self->source->threats.count; i++)
        hash = hash_whereabouts(self->threats[i].position, threat_is_on(&self->threats[i]), hash);
    return hash;
}
