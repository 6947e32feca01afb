#include "replay/format/compare.h"

#include "replay/format/player.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each of these returns true, having filled in `found`, if the two differ. */

static bool words_differ(replay_difference *found, const char *field, const char *first,
                         const char *second)
{
    if (strcmp(first, second) == 0)
        return false;
    found->field = field;
    snprintf(found->first, sizeof found->first, "%s", first);
    snprintf(found->second, sizeof found->second, "%s", second);
    return true;
}

static bool numbers_differ(replay_difference *found, const char *field, double first, double second)
{
    if (first == second)
        return false;
    found->field = field;
    snprintf(found->first, sizeof found->first, "%.13g", first);
    snprintf(found->second, sizeof found->second, "%.13g", second);
    return true;
}

static bool flags_differ(replay_difference *found, const char *field, bool first, bool second)
{
    return first != second &&
           words_differ(found, field, first ? "true" : "false", second ? "true" : "false");
}

#define NUMBER(name, member) numbers_differ(found, name, a->member, b->member)
#define FLAG(name, member) flags_differ(found, name, a->member, b->member)
#define AXIS(name, member, axis)                                                                   \
    numbers_differ(found, name "." #axis, (a->member).axis, (b->member).axis)
#define VECTOR(name, member)                                                                       \
    (AXIS(name, member, x) || AXIS(name, member, y) || AXIS(name, member, z))

static bool bodies_differ(replay_difference *found, const nav_body *a, const nav_body *b)
{
    return VECTOR("position", position) || VECTOR("velocity", velocity) ||
           FLAG("grounded", grounded) || FLAG("climbing", climbing) || FLAG("wet", wet) ||
           FLAG("webbed", webbed) || FLAG("bumped", bumped);
}

static bool controls_differ(replay_difference *found, const nav_controls *a, const nav_controls *b)
{
    return FLAG("forward", forward) || FLAG("sprint", sprint) || FLAG("jump", jump) ||
           FLAG("sneak", sneak) || FLAG("carried", carried) || NUMBER("heading.x", heading_x) ||
           NUMBER("heading.z", heading_z) || NUMBER("throttle", throttle);
}

static bool decisions_differ(replay_difference *found, const nav_agent_state *a,
                             const nav_agent_state *b)
{
    return words_differ(found, "status", nav_status_name(a->status), nav_status_name(b->status)) ||
           NUMBER("target", target) || NUMBER("repaths", repaths) ||
           NUMBER("recoveries", recoveries) || NUMBER("waypoint", waypoint) ||
           words_differ(found, "move", nav_move_name(a->move), nav_move_name(b->move));
}

static bool actions_differ(replay_difference *found, const nav_action *a, const nav_action *b)
{
    return words_differ(found, "action", nav_action_name(a->kind), nav_action_name(b->kind)) ||
           VECTOR("action", cell);
}

/* What version 3 of the format added. */
static bool additions_differ(replay_difference *found, const replay_state *a, const replay_state *b)
{
    return FLAG("back", agent.controls.back) || FLAG("left", agent.controls.left) ||
           FLAG("right", agent.controls.right) || NUMBER("pitch", agent.controls.pitch) ||
           actions_differ(found, &a->agent.controls.action, &b->agent.controls.action) ||
           FLAG("sprinting", body.sprinting) || FLAG("swimming", body.swimming) ||
           words_differ(found, "pose", nav_pose_name(a->body.pose), nav_pose_name(b->body.pose)) ||
           NUMBER("damage", body.vitals.damage) ||
           numbers_differ(found, "air", NAV_BREATH_TICKS - a->body.vitals.breath,
                          NAV_BREATH_TICKS - b->body.vitals.breath);
}

/* Causes come before their effects: what the agent decided, what it pressed, where it went. */
static bool states_differ(replay_difference *found, const replay_state *a, const replay_state *b,
                          bool with_additions)
{
    return FLAG("absent", absent) || decisions_differ(found, &a->agent, &b->agent) ||
           controls_differ(found, &a->agent.controls, &b->agent.controls) ||
           (with_additions && additions_differ(found, a, b)) ||
           bodies_differ(found, &a->body, &b->body);
}

static bool actors_differ(replay_difference *found, const replay *first, const replay *second)
{
    if (numbers_differ(found, "actor_count", (double)first->actors.count,
                       (double)second->actors.count))
        return true;
    for (size_t i = 0; i < first->actors.count; i++) {
        const replay_actor *a = &first->actors.items[i];
        const replay_actor *b = &second->actors.items[i];
        if (words_differ(found, "id", a->id, b->id) ||
            words_differ(found, "kind", replay_actor_kind_name(a->kind),
                         replay_actor_kind_name(b->kind)) ||
            VECTOR("size", size)) {
            found->actor = a->id;
            return true;
        }
    }
    return false;
}

static bool grids_differ(replay_difference *found, const nav_grid_def *a, const nav_grid_def *b)
{
    if (NUMBER("world.columns", columns) || NUMBER("world.rows", rows))
        return true;
    for (int32_t i = 0; i < a->columns * a->rows; i++) {
        if (a->cells[i] == b->cells[i])
            continue;
        const int32_t column = i % a->columns;
        const int32_t row = i / a->columns;
        snprintf(found->first, sizeof found->first, "'%c' at %d,%d", a->cells[i], column, row);
        snprintf(found->second, sizeof found->second, "'%c' at %d,%d", b->cells[i], column, row);
        found->field = "world";
        return true;
    }
    return false;
}

static void name_block(const nav_world *world, nav_cell cell, char *name, size_t size)
{
    nav_block_def block = nav_world_block_def(world, nav_world_block_at(world, cell));
    const char *state = block.state ? block.state : "";
    snprintf(name, size, "%s%s%s%s at %d,%d,%d", block.name, *state ? "[" : "", state,
             *state ? "]" : "", cell.x, cell.y, cell.z);
}

/* Two palettes may number the same blocks differently. */
static bool same_block(const nav_world *a, nav_block_id in_a, const nav_world *b, nav_block_id in_b)
{
    nav_block_def first = nav_world_block_def(a, in_a);
    nav_block_def second = nav_world_block_def(b, in_b);
    return strcmp(first.name, second.name) == 0 &&
           strcmp(first.state ? first.state : "", second.state ? second.state : "") == 0;
}

/* Looks only where `listed`, which is one of the two, has sections. */
static bool sections_differ(replay_difference *found, const nav_world *a, const nav_world *b,
                            const nav_world *listed)
{
    enum { SIDE = NAV_SECTION_SIZE };
    for (uint32_t section = 0; section < nav_world_section_count(listed); section++) {
        const nav_cell origin = nav_world_section_origin(listed, section);
        nav_block_id in_a[NAV_SECTION_CELLS];
        nav_block_id in_b[NAV_SECTION_CELLS];
        nav_world_read_section(a, origin, in_a);
        nav_world_read_section(b, origin, in_b);
        for (int32_t i = 0; i < NAV_SECTION_CELLS; i++) {
            bool as_before = i > 0 && in_a[i] == in_a[i - 1] && in_b[i] == in_b[i - 1];
            if (as_before || same_block(a, in_a[i], b, in_b[i]))
                continue;
            nav_cell cell = {origin.x + i % SIDE, origin.y + i / (SIDE * SIDE),
                             origin.z + i / SIDE % SIDE};
            name_block(a, cell, found->first, sizeof found->first);
            name_block(b, cell, found->second, sizeof found->second);
            found->field = "world";
            return true;
        }
    }
    return false;
}

static bool surfaces_differ(replay_difference *found, const nav_world *a, const nav_world *b)
{
    char *first = text_format("surfaces %016" PRIx64, nav_world_fingerprint(a));
    char *second = text_format("surfaces %016" PRIx64, nav_world_fingerprint(b));
    bool differ = words_differ(found, "world", first, second);
    free(first);
    free(second);
    return differ;
}

static bool worlds_differ(replay_difference *found, const nav_world *a, const nav_world *b)
{
    const nav_grid_def *grid_a = nav_world_grid(a);
    const nav_grid_def *grid_b = nav_world_grid(b);
    if (grid_a && grid_b)
        return grids_differ(found, grid_a, grid_b);
    if (nav_world_surfaces(a) && nav_world_surfaces(b))
        return surfaces_differ(found, a, b);
    return words_differ(found, "world", replay_world_kind_name(nav_world_kind_of(a)),
                        replay_world_kind_name(nav_world_kind_of(b))) ||
           words_differ(found, "physics", nav_physics_name(nav_world_physics(a)),
                        nav_physics_name(nav_world_physics(b))) ||
           sections_differ(found, a, b, a) || sections_differ(found, a, b, b);
}

/* The edit at `index` in words, or NULL if it is not made at `tick`. The caller frees it. */
static char *describe_edit(const replay *recording, size_t index, uint32_t tick)
{
    if (index >= recording->edits.count || recording->edits.items[index].tick != tick)
        return NULL;
    const replay_edit *edit = &recording->edits.items[index];
    text out = {0};
    text_printf(&out, "%d,%d,%d to %d,%d,%d of ", edit->from.x, edit->from.y, edit->from.z,
                edit->to.x, edit->to.y, edit->to.z);
    if (nav_world_grid(recording->world)) {
        text_printf(&out, "'%c'", edit->value);
    } else {
        nav_block_def block = nav_world_block_def(recording->world, edit->value);
        text_printf(&out, block.state && *block.state ? "%s[%s]" : "%s", block.name, block.state);
    }
    return out.bytes;
}

/* Compares the edits of the tick in `found`, which start at `*next`. */
static bool edits_differ(replay_difference *found, const replay *first, const replay *second,
                         size_t *next)
{
    for (;; ++*next) {
        char *a = describe_edit(first, *next, found->tick);
        char *b = describe_edit(second, *next, found->tick);
        bool differ = words_differ(found, "edit", a ? a : "none", b ? b : "none");
        bool last = differ || !a;
        free(a);
        free(b);
        if (last)
            return differ;
    }
}

/* The answer to an action that is next from `*next`, in words, or NULL if no more is given at
 * `tick`. The caller frees it. */
static char *describe_next_answer(const replay *recording, size_t *next, uint32_t tick)
{
    while (*next < recording->events.count && recording->events.items[*next].tick <= tick) {
        const replay_event *event = &recording->events.items[(*next)++];
        if (event->type != REPLAY_EVENT_ACTION)
            continue;
        const nav_cell cell = event->action.cell;
        return text_format("%s for %s's %s at %d,%d,%d",
                           *event->refusal ? event->refusal : replay_answer_name(event->answer),
                           recording->actors.items[event->actor].id,
                           nav_action_name(event->action.kind), cell.x, cell.y, cell.z);
    }
    return NULL;
}

/* The same for answers, with a place in the events of each. */
static bool answers_differ(replay_difference *found, const replay *first, const replay *second,
                           size_t next[2])
{
    for (;;) {
        char *a = describe_next_answer(first, &next[0], found->tick);
        char *b = describe_next_answer(second, &next[1], found->tick);
        bool differ = words_differ(found, "answer", a ? a : "none", b ? b : "none");
        bool last = differ || !a;
        free(a);
        free(b);
        if (last)
            return differ;
    }
}

/* What two replays can be compared by, of all that one may hold. */
typedef struct {
    bool additions, hashes;
} common_ground;

static common_ground ground_of(const replay *first, const replay *second, player *a, player *b)
{
    /* Two versions that part at the very start may only be hashing different things. */
    bool same_version = strcmp(first->recorded_by, second->recorded_by) == 0;
    return (common_ground){.additions = *first->recorded_by && *second->recorded_by,
                           .hashes =
                               same_version || player_frame(a, 0).hash == player_frame(b, 0).hash};
}

static bool frames_differ(replay_difference *found, const replay *first, replay_frame a,
                          replay_frame b, common_ground shared)
{
    for (size_t i = 0; i < first->actors.count; i++) {
        if (states_differ(found, &a.states[i], &b.states[i], shared.additions)) {
            found->actor = first->actors.items[i].id;
            return true;
        }
    }
    if (!shared.hashes || a.hash == b.hash)
        return false;
    found->field = "hash";
    snprintf(found->first, sizeof found->first, "%016" PRIx64, a.hash);
    snprintf(found->second, sizeof found->second, "%016" PRIx64, b.hash);
    return true;
}

bool replay_compare(const replay *first, const replay *second, replay_difference *difference)
{
    *difference = (replay_difference){0};
    if (numbers_differ(difference, "tick_rate", first->tick_rate, second->tick_rate) ||
        actors_differ(difference, first, second) ||
        worlds_differ(difference, first->world, second->world))
        return true;

    const replay *shorter = first->last_tick < second->last_tick ? first : second;
    player *a = player_create(first);
    player *b = player_create(second);
    const common_ground shared = ground_of(first, second, a, b);
    size_t next_edit = 0, next_events[2] = {0};
    bool differ = false;
    for (uint32_t tick = 0; !differ && tick <= shorter->last_tick; tick++) {
        difference->tick = tick;
        differ =
            answers_differ(difference, first, second, next_events) ||
            edits_differ(difference, first, second, &next_edit) ||
            frames_differ(difference, first, player_frame(a, tick), player_frame(b, tick), shared);
    }
    player_destroy(a);
    player_destroy(b);
    if (differ || shorter->damaged)
        return differ;
    difference->tick++;
    return numbers_differ(difference, "last_tick", first->last_tick, second->last_tick);
}

void replay_difference_describe(const replay_difference *difference, const char *first_name,
                                const char *second_name, text *out)
{
    char *line = text_format("tick %u: %s%s %s is %s in %s and %s in %s", difference->tick,
                             difference->actor ? difference->actor : "the",
                             difference->actor ? "'s" : "", difference->field, difference->first,
                             first_name, difference->second, second_name);
    text_add_printable(out, line);
    free(line);
}
