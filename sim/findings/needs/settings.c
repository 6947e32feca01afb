/* The settings and the parts of a scenario that a failure needs. */
#include "sim/findings/needs/inquiry.h"
#include "sim/findings/shrink/shrink.h"

#include "sim/blocks/items.h"

#include <stdlib.h>
#include <string.h>

typedef enum { OF_BODY, OF_AGENT, OF_GOAL, OF_WORLD, OF_SCENARIO } owner_kind;
typedef enum {
    AS_NUMBER,
    AS_DEPTH,
    AS_WHOLE,
    AS_FLAG,
    AS_ITEMS,
    AS_TRAFFIC,
    AS_NAME_ALONE,
    AS_LIST
} value_form;

typedef struct {
    const char *name;
    owner_kind owner;
    value_form form;
    size_t offset, size;
} setting;

#define MEMBER(record, member) offsetof(record, member), sizeof(((record *)0)->member)
/* clang-format off */
#define BODY(member, form) {#member, OF_BODY, form, MEMBER(scenario_body, member)}
#define EFFECT(member) {#member, OF_BODY, AS_WHOLE, MEMBER(scenario_body, effects.member)}
#define AGENT(member, form) {#member, OF_AGENT, form, MEMBER(scenario_agent, member)}
#define GOAL(member, form) {#member, OF_GOAL, form, MEMBER(scenario_goal, member)}
#define WORLD(name, member, form) {name, OF_WORLD, form, MEMBER(scenario, member)}
#define WHOLE(name, member, form) {name, OF_SCENARIO, form, MEMBER(scenario, member)}
/* clang-format on */

/* Events come before the actors that they name. */
static const setting settings[] = {
    WHOLE("events", events.count, AS_LIST),
    WHOLE("obstacles", obstacles.count, AS_LIST),
    WHOLE("entities", entities.count, AS_LIST),
    WHOLE("threats", threats.count, AS_LIST),
    WHOLE("links", world.links.count, AS_LIST),
    WHOLE("budget", budget, AS_WHOLE),
    WHOLE("max_requests", max_requests, AS_WHOLE),
    WHOLE("obstacle_slots", obstacle_slots, AS_WHOLE),
    WHOLE("traffic", traffic, AS_TRAFFIC),
    WHOLE("stuck_timeout", check.stuck_timeout, AS_NUMBER),
    WORLD("tick_rate", tick_rate, AS_NUMBER),
    WORLD("the grid's diagonals", world.diagonals, AS_NAME_ALONE),
    GOAL(partial, AS_FLAG),
    GOAL(max_cost, AS_NUMBER),
    AGENT(algorithm, AS_NAME_ALONE),
    AGENT(avoid_agents, AS_FLAG),
    AGENT(avoid_threats, AS_FLAG),
    AGENT(auto_repath, AS_FLAG),
    AGENT(repath_delay, AS_NUMBER),
    AGENT(blocked_timeout, AS_NUMBER),
    AGENT(stuck_timeout, AS_NUMBER),
    AGENT(start_time, AS_NUMBER),
    BODY(jump_boost, AS_WHOLE),
    EFFECT(speed),
    EFFECT(slowness),
    EFFECT(slow_falling),
    EFFECT(levitation),
    EFFECT(depth_strider),
    EFFECT(swift_sneak),
    EFFECT(haste),
    EFFECT(water_breathing),
    BODY(health, AS_NUMBER),
    BODY(invulnerable, AS_FLAG),
    BODY(latency, AS_NUMBER),
    BODY(inventory, AS_ITEMS),
    BODY(can_dig, AS_FLAG),
    BODY(turn_rate, AS_NUMBER),
    BODY(acceleration, AS_NUMBER),
    {"its own terrain", OF_BODY, AS_NAME_ALONE, MEMBER(scenario_body, terrain)},
    BODY(flying, AS_FLAG),
    {"radius", OF_BODY, AS_DEPTH, MEMBER(scenario_body, radius_z)},
    BODY(radius, AS_NUMBER),
    BODY(height, AS_NUMBER),
    BODY(speed, AS_NUMBER)};

/* The records that have the setting are numbered from 0. NULL past the last. */
static char *value_in(scenario *source, const setting *which, size_t index)
{
    size_t agents = source->agents.count;
    if (which->owner >= OF_WORLD)
        return index == 0 ? (char *)source + which->offset : NULL;
    if (which->owner == OF_GOAL) {
        for (size_t i = 0; i < agents; index -= source->agents.items[i++].goals.count)
            if (index < source->agents.items[i].goals.count)
                return (char *)&source->agents.items[i].goals.items[index] + which->offset;
        return NULL;
    }
    if (index < agents) {
        scenario_agent *agent = &source->agents.items[index];
        return (which->owner == OF_BODY ? (char *)&agent->body : (char *)agent) + which->offset;
    }
    return which->owner == OF_BODY && index == agents ? (char *)&source->check.body + which->offset
                                                      : NULL;
}

/* The first that is not as in `usual`, which has one agent with one goal; or NULL. */
static const char *unusual_value(scenario *source, scenario *usual, const setting *which)
{
    const char *value;
    for (size_t i = 0; (value = value_in(source, which, i)); i++)
        if (memcmp(value, value_in(usual, which, 0), which->size) != 0)
            break;
    return value;
}

/* `view` borrows its lists, and may have cut them short. */
static bool adopt_view(inquiry *self, const scenario *view)
{
    return scenario_reads_back(view) && inquiry_adopt(self, scenario_copy(view));
}

static bool can_do_without(inquiry *self, scenario *usual, const setting *which)
{
    if (which->form == AS_LIST) {
        scenario view = self->plainest;
        memset(value_in(&view, which, 0), 0, which->size);
        return adopt_view(self, &view);
    }
    scenario candidate = scenario_copy(&self->plainest);
    char *value;
    for (size_t i = 0; (value = value_in(&candidate, which, i)); i++)
        memcpy(value, value_in(usual, which, 0), which->size);
    return inquiry_adopt(self, candidate);
}

static void describe_value(const setting *which, const void *value, text *out)
{
    text_add(out, which->name);
    if (which->form == AS_NUMBER)
        text_printf(out, " %g", *(const double *)value);
    else if (which->form == AS_DEPTH) /* one fault shows with either radius */
        text_printf(out, "_z %g", *(const double *)value);
    else if (which->form == AS_WHOLE)
        text_printf(out, " %d", *(const int32_t *)value);
    else if (which->form == AS_FLAG && !*(const bool *)value)
        text_add(out, " false");
    else if (which->form == AS_TRAFFIC) /* which has but one unusual value */
        text_add(out, " reservations");
    const nav_item *items = value;
    for (size_t i = 0; which->form == AS_ITEMS && i < NAV_ITEM_LIMIT && items[i].count; i++)
        text_printf(out, "%s %d %s", i ? "," : " of", items[i].count, item_name(items[i].kind));
}

static bool inquire_company(inquiry *self)
{
    size_t count = self->plainest.agents.count;
    for (size_t i = 0; count > 1 && i < count; i++) {
        scenario view = self->plainest;
        view.agents.items += i;
        view.agents.count = 1;
        if (adopt_view(self, &view))
            return true;
    }
    if (count > 1)
        fault_add(&self->fault, NEED_PART, "company", "more than one agent");
    return false;
}

static void inquire_terrain(inquiry *self)
{
    scenario level = scenario_copy(&self->plainest);
    bool has_costs = false;
    for (size_t i = 0; i < level.world.costs.count; i++) {
        double *multiplier = &level.world.costs.items[i].multiplier;
        has_costs |= *multiplier > 0 && *multiplier != 1;
        *multiplier = *multiplier > 0 ? 1 : 0;
    }
    if (!has_costs)
        scenario_free(&level);
    else if (!inquiry_probe(self, level))
        fault_add(&self->fault, NEED_PART, "terrain", "ground of differing cost");
}

/* An edit may only have built the world that fails, which would then fail if it began so. */
static bool fold_edits(inquiry *self)
{
    const scenario *source = &self->plainest;
    if (!inquiry_has_trip(self))
        return false;
    for (size_t made = source->events.count; made > 0; made--) {
        scenario view = *source;
        view.events.count = 0;
        scenario candidate = scenario_copy(&view);
        for (size_t i = 0; i < made; i++) {
            const scenario_fills *fills = &source->events.items[i].fills;
            for (size_t j = 0; j < fills->count; j++)
                scenario_add_fill(&candidate.world.fills, fills->items[j].from, fills->items[j].to,
                                  fills->items[j].block);
        }
        if (inquiry_adopt(self, candidate))
            return true;
    }
    return false;
}

bool inquire_settings(inquiry *self)
{
    nav_world_kind world = self->plainest.world.kind;
    scenario usual = scenario_defaults(world);
    scenario_add_goal(scenario_add_agent(&usual, "usual", (nav_vec3){0}), SCENARIO_GOAL_TO);
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const setting *which = &settings[i];
        if (!unusual_value(&self->plainest, &usual, which))
            continue;
        bool is_edits =
            which->owner == OF_SCENARIO && which->offset == offsetof(scenario, events.count);
        if (can_do_without(self, &usual, which) || (is_edits && fold_edits(self))) {
            changed = true;
            continue;
        }
        if (is_edits && inquiry_has_trip(self)) {
            fault_add(&self->fault, NEED_EDIT, "edit", "an edit while the pathfinder is in use");
            continue;
        }
        text words = {0};
        describe_value(which, unusual_value(&self->plainest, &usual, which), &words);
        need *added = fault_add(&self->fault, which->form == AS_LIST ? NEED_PART : NEED_SETTING,
                                which->name, words.bytes);
        /* These only go to make up the shape of the world, as the body meets it. */
        added->is_incidental =
            which->owner == OF_WORLD || (world == NAV_WORLD_SURFACES && which->owner == OF_BODY);
        free(words.bytes);
    }
    scenario_free(&usual);
    changed |= inquire_company(self);
    inquire_terrain(self);
    for (size_t i = 0; i < self->plainest.agents.count; i++)
        if (self->plainest.agents.items[i].script.text) { /* which is all that the agent does */
            fault_add(&self->fault, NEED_PART, "script", "its script")->is_incidental = true;
            break;
        }
    return changed;
}
