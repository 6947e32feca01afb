/* A stopping zone is the space that a body with momentum must still cross before it can be at rest.
 *
 * Reservations say who may go where, but only roughly: a leap swings wide of its straight way, and
 * a body on a ledge cannot stop wherever it is told to. So each agent publishes its zone, and goes
 * on only if its next zone meets no other. Then no two bodies meet in the air. */
#include "nav/agent/follower.h"

#define TURNED_ASIDE 0.1 /* a solid that moves the end of a stop less than this does no harm */
#define TOUCHING_RANGE 0.05
#define STEEPEST 12.0 /* the rise of any ground, for its length */

enum { USUAL_TICKS = 12, TICK_LIMIT = 100 }; /* that a stop takes */

typedef struct {
    nav_box bounds;
    nav_vec3 end;
    bool harmed;
    nav_hit conflict, threat;
} rehearsed_stop;

nav_hit solid_in_touch(const world_view *solids, const mover *who, const nav_body *body)
{
    nav_box box = with_reach_of_feet(who, motor_box(who, body));
    return view_overlap(solids, box_grow(box, TOUCHING_RANGE, TOUCHING_RANGE));
}

world_view follow_surroundings(const follow_context *context)
{
    world_view view = context->who->view;
    world_view solids = view_of_solids(view.world, context->self);
    view.obstacles = solids.obstacles;
    view.known = solids.known;
    view.self = solids.self;
    return view;
}

typedef struct {
    uint32_t own_id;
    nav_box box;
    nav_vec3 travel;
    nav_hit found;
} zone_query;

static bool note_zone(void *context, const indexed_box *other)
{
    zone_query *query = context;
    if (other->id == query->own_id ||
        (vec_length(query->travel) > 0 &&
         !box_sweep(query->box, query->travel, other->box, &(interval){0})))
        return true;
    query->found = (nav_hit){NAV_HIT_BODY, other->box, .tag = other->tag};
    return false;
}

static nav_hit find_zone_along(const follow_context *context, nav_box box, nav_vec3 travel)
{
    zone_query query = {context->self.index, box, travel, .found = {0}};
    if (context->zones && context->self.generation)
        box_index_visit(context->zones, box, travel, note_zone, &query);
    return query.found;
}

nav_hit stopping_zone_at(const follow_context *context, nav_box box)
{
    return find_zone_along(context, box, vec(0, 0, 0));
}

/* ---- Bodies that stop in a straight line ---- */

/* This tick's travel, and the run-out after it. */
static nav_vec3 straight_stop(follower self, const follow_context *context)
{
    const mover *who = context->who;
    nav_body body = *context->body;
    nav_vec3 travel = nav_body_drive(&who->body, &body, follower_steer(&self, who, context->body));
    travel = vec_advance(travel, body.heading, vehicle_run_out(&who->body, body.pace));
    if (vec_length(travel) > 0)
        travel.y = motor_walk_height(who, body.position, travel) - body.position.y;
    return travel;
}

nav_hit solid_along_ground(const mover *who, const world_view *solids, nav_vec3 feet,
                           nav_vec3 travel)
{
    travel.y = 0;
    double length = vec_length(travel);
    bool may_climb = motor_follows_slopes(who);
    double rise = may_climb ? STEEPEST * length + motor_step_height(who) : 0;
    nav_hit hit = view_sweep(solids, box_grow(stance_box(who, feet), 0, rise), travel);
    if (!hit.kind || !may_climb)
        return hit;
    int32_t pieces = floor_int(length / who->body.radius) + 1;
    nav_vec3 piece = vec_scale(travel, 1.0 / pieces);
    /* A round foot that rolls onto a stair touches whatever is flush with that. */
    nav_vec3 lift = vec(0, lesser(TOUCHING_RANGE, who->body.height / 4), 0);
    nav_body_def lifted = who->body;
    lifted.height -= lift.y;
    hit = (nav_hit){0};
    for (int32_t i = 0; i < pieces && !hit.kind; i++) {
        nav_vec3 next = vec_at_height(vec_add(feet, piece), motor_walk_height(who, feet, piece));
        hit = leg_sweep(solids, &lifted, vec_add(feet, lift), vec_add(next, lift));
        feet = next;
    }
    return hit;
}

static nav_hit find_solid_or_threat(const follow_context *context, nav_box box, nav_vec3 travel)
{
    const mover *who = context->who;
    world_view solids = view_of_solids(who->world, context->self);
    solids.skips_platforms = true;
    nav_vec3 feet = vec((box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2);
    nav_hit hit = solid_along_ground(who, &solids, feet, travel);
    if (hit.kind)
        return hit;
    return context->caution ? caution_barrier(context->caution, who, box, travel) : (nav_hit){0};
}

nav_hit stopping_barrier(const follow_context *context, nav_box box, nav_vec3 travel)
{
    nav_hit zone = find_zone_along(context, box, travel);
    return zone.kind ? zone : find_solid_or_threat(context, box, travel);
}

/* A body that is no vehicle has already looked along its own way, and need only mind the zones. */
static follow_result check_straight_stop(const follower *self, const follow_context *context,
                                         nav_hit *barrier)
{
    nav_box box = motor_box(context->who, context->body);
    nav_vec3 travel = straight_stop(*self, context);
    if (vec_length(travel) == 0)
        return FOLLOW_GOING;
    *barrier = find_zone_along(context, box, travel);
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_CROSSED;
    if (is_vehicle(&context->who->body))
        *barrier = find_solid_or_threat(context, box, travel);
    return barrier->kind != NAV_HIT_NOTHING ? FOLLOW_BARRED : FOLLOW_GOING;
}

/* ---- Bodies that coast ---- */

/* Runs copies of the follower and the body in `view`: on for one tick, and then to a halt. */
static rehearsed_stop rehearse(follower self, const follow_context *context, const world_view *view)
{
    const mover *who = context->who;
    nav_body body = *context->body;
    rehearsed_stop run = {.bounds = motor_box(who, &body)};
    for (int tick = 0; tick < TICK_LIMIT; tick++) {
        nav_box before = motor_box(who, &body);
        motor_step(view, &who->body, &body, follower_steer(&self, who, &body));
        nav_box after = motor_box(who, &body);
        run.bounds = box_union(run.bounds, after);
        run.harmed |= body_harm(view, after, body.grounded).kind != NAV_HIT_NOTHING;
        if (run.conflict.kind == NAV_HIT_NOTHING)
            run.conflict = stopping_zone_at(context, box_union(before, after));
        if (run.threat.kind == NAV_HIT_NOTHING && context->caution)
            run.threat = caution_barrier(context->caution, who, after, vec(0, 0, 0));
        if (follower_watch(&self, who, &body) && body_supported(&body))
            break;
        /* Each try is a rehearsal itself, which in a cobweb is a long one. */
        if (!body.webbed && (tick < USUAL_TICKS || tick % USUAL_TICKS == 0))
            follower_pause(&self, who, &body);
    }
    run.end = body.position;
    return run;
}

static bool bound_by_formula(follower self, const follow_context *context, nav_box *zone)
{
    const mover *who = context->who;
    steering now = {&who->view, &who->body, &self.current, &self.progress, context->body};
    return self.active && who->motor->bound_stop(who, &now, zone);
}

bool stopping_zone(const follower *self, const follow_context *context, nav_box *zone)
{
    if (!motor_coasts(context->who)) {
        nav_vec3 travel = straight_stop(*self, context);
        *zone = box_stretch(motor_box(context->who, context->body), travel);
        return vec_length(travel) > 0;
    }
    if (body_supported(context->body) && (!self->active || self->verdict >= LEG_DONE))
        return false;
    follow_context alone = {context->who, context->body, .zones = NULL};
    if (!bound_by_formula(*self, context, zone))
        *zone = rehearse(*self, &alone, &alone.who->view).bounds;
    return true;
}

bool stopping_nears_barrier(const follower *self, const follow_context *context)
{
    const mover *who = context->who;
    bool has_obstacles = context->solids && context->solids->obstacles;
    bool has_threats = follow_minds_threats(context);
    nav_box zone;
    if (!(has_obstacles || has_threats) || !stopping_zone(self, context, &zone))
        return false;
    if (has_threats && caution_bars(context->caution, who, zone, vec(0, 0, 0)))
        return true;
    world_view obstacles = has_obstacles ? *context->solids : (world_view){0};
    obstacles.self = NULL;
    return has_obstacles && !view_fits(&obstacles, zone);
}

follow_result stopping_check(const follower *self, const follow_context *context, nav_hit *barrier)
{
    if (!context->zones)
        return FOLLOW_GOING;
    if (!motor_coasts(context->who))
        return check_straight_stop(self, context, barrier);
    world_view solids = view_of_solids(context->who->world, context->self);
    nav_box bounds;
    if (bound_by_formula(*self, context, &bounds) && view_fits(&solids, bounds) &&
        stopping_zone_at(context, bounds).kind == NAV_HIT_NOTHING &&
        !(context->caution && caution_bars(context->caution, context->who, bounds, vec(0, 0, 0))))
        return FOLLOW_GOING;

    rehearsed_stop alone = rehearse(*self, context, &context->who->view);
    *barrier = alone.conflict;
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_CROSSED;

    /* A walk can go over a hurdle or an edge, and a leap in another style than was planned. */
    *barrier = alone.threat;
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_BARRED;

    nav_hit near = view_overlap(&solids, with_reach_of_feet(context->who, alone.bounds));
    if (near.kind == NAV_HIT_NOTHING)
        return FOLLOW_GOING;
    world_view all = follow_surroundings(context);
    rehearsed_stop among = rehearse(*self, context, &all);
    if (context->body->climbing) /* a solid that only keeps it from sinking is no barrier */
        among.end.y = lesser(among.end.y, alone.end.y);
    if (among.harmed <= alone.harmed && nav_distance(among.end, alone.end) < TURNED_ASIDE)
        return FOLLOW_GOING;
    *barrier = near;
    return FOLLOW_BARRED;
}
