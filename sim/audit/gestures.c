/* A gesture starts at rest. It ends on the next stance that the body passes over, or where the body
 * comes down or is stopped. In each heading the body first walks, and does more only at a rim:
 * where that did not get it to the next place on the level. */
#include "sim/audit/gestures.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"

#include <stdlib.h>

#define STANDSTILL 1e-4  /* a tick */
#define RESTING 0.03     /* the level speed from which a body slides no more than a hair */
#define JUMP_HEIGHT 1.25 /* a fall of no more is no brink, as the body can come back */

enum { GESTURE_SECONDS = 60, RUN_UP_TICKS = 12, ALWAYS = 1 << 16 };

/* What came of walking. */
typedef enum {
    MET_GROUND = 1 << 0,
    MET_WALL = 1 << 1,
    MET_BRINK = 1 << 2, /* a deep fall, harm or the void */
    MET_HOLD = 1 << 3   /* it began afloat, or on a ladder */
} encounter;

typedef struct {
    unsigned after; /* the encounters that it is worth trying after */
    int air_ticks;  /* for which it holds its keys, once it is off the ground */
    bool jump, sprint, sneak;
    bool from_edge; /* it jumps on the last tick that it has a floor */
} gesture;

static const gesture WALK = {0};

static const gesture on_blocks[] = {
    {MET_WALL | MET_HOLD, 12, .jump = true},
    {MET_WALL | MET_HOLD, .sneak = true}, /* which also sinks */
    {MET_BRINK, 6, .from_edge = true},
    {MET_BRINK, ALWAYS, .from_edge = true},
    {MET_BRINK, 4, .sprint = true, .from_edge = true},
    {MET_BRINK, ALWAYS, .sprint = true, .from_edge = true},
};

/* A capsule can be steered as it falls. */
static const gesture elsewhere[] = {{MET_BRINK, .air_ticks = ALWAYS}};

/* A gesture, and how it is made. */
typedef struct {
    gesture how;
    nav_vec3 heading;
    double reach; /* if above 0, it goes so far whatever stances it passes */
    bool uses;
    nav_cell door;
} venture;

typedef struct {
    nav_body body;
    int air_ticks;
    bool is_harmed, has_leaked;
    bool has_place;
    place end;
} venture_end;

/* Ventures from one place. */
typedef struct {
    const auditor *by;
    visit *made;
    nav_body start;
    LIST(venture) ventures; /* that made each edge */
    venture leak;           /* the first that did */
    scenario_agent *recorded;
} outing;

nav_vec3 heading_of(const auditor *self, size_t index)
{
    static const double compass[HEADING_COUNT][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                     {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    return (nav_vec3){compass[index][0] * self->spacing, 0, compass[index][1] * self->spacing};
}

/* ---- One gesture ----------------------------------------------------------------------------- */

static void record(scenario_agent *agent, nav_controls keys)
{
    scenario_input *last =
        agent->inputs.count ? &agent->inputs.items[agent->inputs.count - 1] : NULL;
    if (last && !last->use.given && last->controls.forward == keys.forward &&
        last->controls.jump == keys.jump && last->controls.sneak == keys.sneak)
        last->ticks++;
    else
        *LIST_ADD(&agent->inputs) = (scenario_input){.ticks = 1, .controls = keys};
}

/* False once the body is lost. */
static bool step(const outing *self, venture_end *now, nav_controls keys)
{
    const auditor *by = self->by;
    step_outcome outcome =
        judge_step(by->trial.world, &by->nimble, (nav_solid){0}, &now->body, keys);
    now->is_harmed = outcome.harm.kind || outcome.death;
    now->has_leaked = now->body.position.y < by->void_level;
    return !now->is_harmed && !now->has_leaked;
}

static nav_controls keys_for(const outing *self, const venture *tried)
{
    const nav_body_def *def = &self->by->nimble;
    double length = nav_distance(tried->heading, (nav_vec3){0});
    nav_controls keys = {tried->heading.x, tried->heading.z, .forward = length > 0,
                         .sprint = tried->how.sprint, .sneak = tried->how.sneak};
    /* So that a tick ends on each stance. Inputs have no throttle. */
    if (!auditor_is_on_blocks(self->by) && !self->recorded) {
        double ticks = length * def->tick_rate / def->speed;
        keys.throttle = ticks / ceil(ticks);
    }
    return keys;
}

/* Leaves the body where one more tick would take it off its floor. False if it meets no edge. */
static bool run_to_edge(const outing *self, venture_end *now, nav_controls keys)
{
    for (int tick = 0; tick < RUN_UP_TICKS && now->body.grounded; tick++) {
        venture_end ahead = *now;
        if (!step(self, &ahead, keys) || !ahead.body.grounded)
            return true;
        *now = ahead;
        if (self->recorded)
            record(self->recorded, keys);
    }
    return false;
}

static bool is_start(const outing *self, place where)
{
    return nav_distance(where.at, self->made->from.at) == 0;
}

/* For a body that has not left the ground. */
static bool has_got_somewhere(const outing *self, const venture *tried, nav_vec3 last,
                              venture_end *now)
{
    const auditor *by = self->by;
    now->has_place = tried->reach == 0 && auditor_stance_under(by, &now->body, &now->end) &&
                     !is_start(self, now->end);
    /* This is enough to take it right off a brink that it has met at a slant. */
    double reach = tried->reach > 0 ? tried->reach : 2 * by->spacing + 3 * by->nimble.radius;
    return now->has_place || nav_distance(last, now->body.position) < STANDSTILL ||
           nav_distance(self->start.position, now->body.position) >= reach;
}

static venture_end perform(const outing *self, const venture *tried)
{
    venture_end now = {.body = self->start};
    nav_controls keys = keys_for(self, tried);
    self->made->gestures++;
    if (tried->how.from_edge && !run_to_edge(self, &now, keys))
        return now;
    keys.jump = tried->how.jump || tried->how.from_edge;
    for (int tick = 0; tick < GESTURE_SECONDS * self->by->nimble.tick_rate; tick++) {
        nav_vec3 last = now.body.position;
        if (self->recorded)
            record(self->recorded, keys);
        if (!step(self, &now, keys))
            break;
        bool is_held = nav_body_supported(&now.body);
        now.air_ticks += !is_held;
        if (is_held && (now.air_ticks > 0 ? level_distance(last, now.body.position) < RESTING
                                          : has_got_somewhere(self, tried, last, &now)))
            break;
        /* On land a held key would jump again; in water and on ladders it means "up". */
        keys.jump &= now.body.wet || now.body.climbing;
        if (now.air_ticks > 0 && (is_held || now.air_ticks > tried->how.air_ticks))
            keys = (nav_controls){0};
    }
    return now;
}

static bool has_edge_to(const visit *made, place end)
{
    for (size_t i = 0; i < made->edges.count; i++)
        if (nav_distance(made->edges.items[i].to.at, end.at) == 0)
            return true;
    return false;
}

/* Gives `end` its place, and notes what the venture has shown. */
static void conclude(outing *self, const venture *tried, venture_end *end)
{
    visit *made = self->made;
    if (end->has_leaked && !(made->flags & PLACE_LEAKS)) {
        made->flags |= PLACE_LEAKS;
        self->leak = *tried;
    }
    if (!end->has_place && !end->is_harmed && nav_body_supported(&end->body))
        end->has_place =
            auditor_place_of(self->by, &end->body, &end->end) && !is_start(self, end->end);
    if (!end->has_place || has_edge_to(made, end->end))
        return;
    nav_vitals used = end->body.vitals;
    *LIST_ADD(&made->edges) = (visit_edge){end->end, EDGE_MADE | EDGE_GESTURE,
                                           .taken = toll_of(used.damage, used.breath)};
    *LIST_ADD(&self->ventures) = *tried;
}

static venture_end try_venture(outing *self, venture tried)
{
    venture_end end = perform(self, &tried);
    conclude(self, &tried, &end);
    return end;
}

/* ---- From one place -------------------------------------------------------------------------- */

static encounter encounter_of(const outing *self, nav_vec3 heading, const venture_end *walked)
{
    nav_vec3 way = vec3_subtract(walked->body.position, self->start.position);
    bool is_ahead = vec3_dot(way, heading) >= 0.75 * vec3_dot(heading, heading);
    if (walked->is_harmed || walked->has_leaked ||
        (walked->air_ticks > 0 && (-way.y > JUMP_HEIGHT || !walked->body.grounded)))
        return MET_BRINK;
    if (!walked->has_place || !is_ahead)
        return self->start.grounded ? MET_WALL : MET_HOLD;
    return MET_GROUND;
}

static void try_others(outing *self, nav_vec3 heading, encounter met)
{
    bool has_momentum = auditor_is_on_blocks(self->by);
    const gesture *all = has_momentum ? on_blocks : elsewhere;
    for (size_t i = 0; i < (has_momentum ? COUNT_OF(on_blocks) : COUNT_OF(elsewhere)); i++)
        if (all[i].after & met)
            try_venture(self, (venture){.how = all[i], .heading = heading});
}

static void try_headings(outing *self)
{
    for (size_t i = 0; i < HEADING_COUNT; i++) {
        nav_vec3 heading = heading_of(self->by, i);
        venture_end walked = try_venture(self, (venture){.how = WALK, .heading = heading});
        try_others(self, heading, encounter_of(self, heading, &walked));
    }
    if (self->start.wet || self->start.climbing)
        try_others(self, (nav_vec3){0}, MET_HOLD);
}

/* ---- Doors ----------------------------------------------------------------------------------- */

/* The world is left as it was, so the body must end where it can be with the door as it was. */
static venture_end perform_after_use(const outing *self, const venture *tried)
{
    nav_world *world = self->by->trial.world;
    const nav_rules *rules = nav_world_rules(world);
    nav_outcome use =
        rules->foresee(rules->user, world, nav_world_blocks(world), &self->by->nimble, &self->start,
                       (nav_action){NAV_ACTION_USE, .cell = tried->door});
    if (!use.allowed)
        return (venture_end){.is_harmed = true};
    nav_mark mark = nav_world_mark(world);
    for (uint32_t i = 0; i < use.edit_count; i++)
        if (nav_world_fill(world, use.edits[i].cell, use.edits[i].cell, use.edits[i].block))
            out_of_memory();
    venture_end end = perform(self, tried);
    if (nav_world_rewind(world, mark))
        out_of_memory();
    end.is_harmed |= nav_body_overlap(world, &self->by->nimble, end.body.position).kind != 0;
    return end;
}

static void try_through(outing *self, venture tried)
{
    venture_end used = perform_after_use(self, &tried);
    if (!used.is_harmed &&
        nav_distance(used.body.position, perform(self, &tried).body.position) > 0.25)
        conclude(self, &tried, &used);
}

/* Through it, out past it, down it, or up a ladder and out. */
static void try_door(outing *self, nav_cell door)
{
    enum { SIDES = 4, LONGEST = 2 };
    for (int reach = 1; reach <= LONGEST; reach++)
        for (size_t side = 0; side <= SIDES; side++) {
            nav_vec3 heading = side < SIDES ? heading_of(self->by, side) : (nav_vec3){0};
            try_through(self, (venture){WALK, heading, reach, true, door});
            try_through(self, (venture){on_blocks[0], heading, reach, true, door});
        }
}

static void try_doors(outing *self)
{
    enum { SIDE = 3, LEVELS = 4 };
    nav_world *world = self->by->trial.world;
    const nav_rules *rules = nav_world_rules(world);
    nav_cell feet = nav_cell_at(self->start.position);
    for (int i = 0; rules && i < SIDE * SIDE * LEVELS; i++) {
        nav_cell cell = {feet.x + i % SIDE - 1, feet.y + i / (SIDE * SIDE) - 1,
                         feet.z + i / SIDE % SIDE - 1};
        nav_block_id block = nav_world_block_at(world, cell);
        if (block != NAV_AIR && rules->least_ticks(rules->user, world, &self->by->nimble,
                                                   NAV_ACTION_USE, block) != NAV_NEVER)
            try_door(self, cell);
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

static outing outing_from(const auditor *self, visit *made)
{
    nav_vec3 feet = auditor_feet_at(self, made->from);
    return (outing){self, made, .start = nav_body_at(self->trial.world, &self->nimble, feet)};
}

static bool is_submerged(const outing *self)
{
    venture_end now = {.body = self->start};
    return self->start.wet && step(self, &now, (nav_controls){0}) && now.body.vitals.breath > 0;
}

void gestures_explore(const auditor *self, visit *made)
{
    outing out = outing_from(self, made);
    made->flags |= is_submerged(&out) ? PLACE_SUBMERGED : 0;

    /* A stance of the planner's own leads to the one of `full` that it stands for. */
    conclude(&out, &(venture){0}, &(venture_end){.body = out.start});
    try_headings(&out);
    try_doors(&out);
    free(out.ventures.items);
}

void gestures_use_doors(const auditor *self, visit *made)
{
    outing out = outing_from(self, made);
    try_doors(&out);
    free(out.ventures.items);
}

static void record_venture(outing *self, const venture *tried, scenario_agent *agent)
{
    self->recorded = agent;
    if (!tried->uses) {
        perform(self, tried);
        return;
    }
    scenario_input *use = LIST_ADD(&agent->inputs);
    *use = (scenario_input){.ticks = 1, .use = {.given = true, .at = tried->door}};
    *LIST_ADD(&agent->inputs) =
        (scenario_input){.ticks = 1 + (int32_t)self->by->nimble.hands.latency_ticks};
    perform_after_use(self, tried);
}

bool gestures_record(const auditor *self, place from, const place *to, scenario_agent *agent)
{
    visit made = {.from = from};
    outing out = outing_from(self, &made);
    try_headings(&out);
    try_doors(&out);
    const venture *found = !to && made.flags & PLACE_LEAKS ? &out.leak : NULL;
    for (size_t i = 0; to && i < made.edges.count; i++)
        if (!found && nav_distance(made.edges.items[i].to.at, to->at) <= self->spacing / 2)
            found = &out.ventures.items[i];
    bool is_found = found != NULL;
    if (is_found)
        record_venture(&out, found, agent);
    free(out.ventures.items);
    free(made.edges.items);
    return is_found;
}
