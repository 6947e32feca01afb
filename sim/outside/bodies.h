/* The bodies that an adapter serves, as its `hello` declares them. docs/protocol.md has the forms.
 *
 * A declaration is a list of families. A family gives each key of a body its values, and a key that
 * it leaves out has the usual one. */
#ifndef SIM_OUTSIDE_BODIES_H
#define SIM_OUTSIDE_BODIES_H

#include "replay/base/memory.h"
#include "sim/json/document.h"
#include "sim/json/writer.h"
#include "sim/scenario/scenario.h"

enum { BODY_EFFECT_COUNT = sizeof(nav_effects) / sizeof(int32_t) };

/* Each is a number: a flag is 0 or 1, an effect its level, and an item its count. */
typedef enum {
    BODY_RADIUS,
    BODY_RADIUS_Z,
    BODY_HEIGHT,
    BODY_SPEED,
    BODY_FLYING,
    BODY_JUMP_BOOST,
    BODY_HEALTH,
    BODY_INVULNERABLE,
    BODY_CAN_DIG,
    BODY_LATENCY,
    BODY_TERRAIN, /* a flag: whether it has any */
    BODY_TURN_RATE,
    BODY_ACCELERATION,
    BODY_FIRST_EFFECT,
    BODY_ANY_ITEM = BODY_FIRST_EFFECT + BODY_EFFECT_COUNT,
    BODY_FIRST_ITEM /* plus an item_kind */
} body_key;

/* An adapter that serves "any" body may be older than these, so it must name them. */
static inline bool body_key_must_be_named(uint32_t key)
{
    return key >= BODY_TERRAIN && key <= BODY_ACCELERATION;
}

typedef enum {
    VALUE_AMOUNT,
    VALUE_SIZE,
    VALUE_WHOLE,
    VALUE_FLAG
} value_form; /* a size is above 0 */

enum { ALL_WORLDS = 1U << NAV_WORLD_BLOCKS | 1U << NAV_WORLD_GRID | 1U << NAV_WORLD_SURFACES };

typedef struct {
    const char *name;
    value_form form;
    uint32_t worlds; /* a bit for each nav_world_kind in which it means something */
    double most;
} body_facts;

body_facts body_key_facts(uint32_t key);
bool body_key_applies(uint32_t key, nav_world_kind kind);
double body_value(const nav_body_def *body, uint32_t key);
void body_set(scenario_body *body, uint32_t key, double value); /* 0 is the usual */

/* Both ends count. `max` may be infinite. */
typedef struct {
    uint32_t key;
    double min, max;
} body_range;

typedef struct {
    uint32_t worlds; /* a bit for each nav_world_kind that it is for */
    LIST(body_range) ranges;
} body_family;

/* Empty, it declares nothing. */
typedef LIST(body_family) body_families;

/* Replaces `into`, which must be freed whether or not this succeeds. `declared` may be NULL. */
bool bodies_read(const cJSON *declared, body_families *into, problem *why);
void bodies_free(body_families *self);

/* As a list that bodies_read would take; null if nothing is declared. */
void bodies_write(const body_families *self, const char *key, json_writer *json);
void family_write_key(const body_family *family, uint32_t key, json_writer *json);

bool family_names(const body_family *self, uint32_t key);
bool family_allows(const body_family *self, uint32_t key, double value);

/* Whether any family is for that kind of world. */
bool bodies_are_declared(const body_families *self, nav_world_kind kind);

/* Whether any family names a turn rate or an acceleration. */
bool bodies_name_handling(const body_families *self);

/* One that declares nothing is refused no body. `name` is the adapter's, for the message. */
bool bodies_serve(const body_families *self, const char *name, nav_world_kind kind,
                  const nav_body_def *body, problem *why);

/* The one that differs least from the usual body of that scenario's world. */
scenario_body bodies_plainest(const body_families *self, const scenario *in);

#endif
