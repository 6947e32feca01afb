#include "sim/findings/sightings.h"

#include "replay/base/map.h"
#include "replay/base/vector.h"
#include "sim/findings/sorts.h"

#include <string.h>
#include <xxhash.h>

enum { EAGER_SIGHTINGS = 2, FAR = 1 << 12, LONG_TRIP = 16 };

/* They are numbered on from the sorts of block. */
typedef enum {
    WITH_ANYTHING = SORT_COUNT,
    WITH_PLAIN_BLOCKS,
    WITH_NEGATIVE_PLACE,
    WITH_FAR_PLACE,
    WITH_LONG_TRIP,
    WITH_BOOST,
    WITH_EFFECT,
    WITH_HEALTH,
    WITH_HANDS,
    WITH_LATENCY,
    WITH_SIZE,
    WITH_TERRAIN,
    WITH_HANDLING,
    WITH_COUNT
} circumstance;

typedef struct sighting_count {
    uint64_t key, value;
} sighting_count;

static uint64_t key_of(const verdict *symptom, unsigned with)
{
    const char *words[] = {symptom->cause, symptom->move.name, symptom->move.label,
                           symptom->hazard};
    uint64_t key = (uint64_t)symptom->kind * WITH_COUNT + with;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        key = XXH3_64bits_withSeed(words[i], strlen(words[i]), key);
    return key;
}

static uint64_t count(sightings *self, uint64_t key)
{
    uint64_t now = hmget(self->counts, key) + 1;
    hmput(self->counts, key, now);
    return now;
}

uint64_t sightings_count(sightings *self, const verdict *symptom)
{
    return count(self, key_of(symptom, WITH_ANYTHING));
}

uint64_t sightings_so_far(sightings *self, const verdict *symptom)
{
    uint64_t key = key_of(symptom, WITH_ANYTHING);
    return hmget(self->counts, key);
}

static uint64_t sorts_around(const nav_world *world, nav_vec3 feet)
{
    uint64_t found = 0;
    nav_cell at = nav_cell_at(feet);
    for (int i = 0; i < 3 * 3 * 4 && nav_world_kind_of(world) == NAV_WORLD_BLOCKS; i++) {
        nav_cell cell = {at.x + i % 3 - 1, at.y + i / 9 - 1, at.z + i / 3 % 3 - 1};
        found |= 1ULL << sort_of_def(nav_world_block_def(world, nav_world_block_at(world, cell)));
    }
    return found & ~(1ULL << SORT_CUBE | 1ULL << SORT_EMPTY);
}

static uint64_t circumstances_of(const verdict *symptom, const nav_world *world, scenario_body body)
{
    bool has_move = symptom->move.name[0];
    nav_vec3 from = has_move ? symptom->move.from : symptom->start;
    nav_vec3 to = has_move ? symptom->move.to : symptom->to;
    uint64_t found = sorts_around(world, from) | sorts_around(world, to);
    const bool holds[WITH_COUNT] = {
        [WITH_ANYTHING] = true,
        [WITH_PLAIN_BLOCKS] = found == 0,
        [WITH_NEGATIVE_PLACE] = from.x < 0 || from.y < 0 ||
                                from.z<0, [WITH_FAR_PLACE] = fabs(from.x)> FAR ||
                                fabs(from.z) > FAR,
        [WITH_LONG_TRIP] = nav_distance(symptom->from, symptom->to) > LONG_TRIP,
        [WITH_BOOST] = body.jump_boost > 0,
        [WITH_EFFECT] = memcmp(&body.effects, &(nav_effects){0}, sizeof body.effects) != 0,
        [WITH_HEALTH] = body.health > 0 || body.invulnerable,
        [WITH_HANDS] = body.can_dig || body.inventory[0].count > 0,
        [WITH_LATENCY] = body.latency > 0,
        [WITH_SIZE] = body.radius > 0 || body.height > 0 || body.flying,
        [WITH_TERRAIN] = body.terrain.letters[0] != 0,
        [WITH_HANDLING] = body.turn_rate > 0 || body.acceleration > 0};
    for (unsigned with = SORT_COUNT; with < WITH_COUNT; with++)
        found |= (uint64_t)holds[with] << with;
    return found;
}

bool sightings_note(sightings *self, const verdict *symptom, const nav_world *world,
                    scenario_body body)
{
    uint64_t present = circumstances_of(symptom, world, body);
    bool is_news = false;
    for (unsigned with = 0; with < WITH_COUNT; with++) {
        if (!(present >> with & 1))
            continue;
        uint64_t seen = count(self, key_of(symptom, with));
        is_news |= seen <= EAGER_SIGHTINGS || (seen & (seen - 1)) == 0;
    }
    return is_news;
}

void sightings_free(sightings *self)
{
    hmfree(self->counts);
}
