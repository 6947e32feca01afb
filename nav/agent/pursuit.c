/* Keeping up with a quarry that moves. */
#include "nav/agent/agent.h"

#define WORTH_REPLANNING 0.05
#define SETTLED_SECONDS 1.0 /* a quarry that is still for this long is not about to come out */
#define RANGE_SHARE 0.9     /* of a quarry on the move, it plans to well inside its range */
#define LONGEST_LEAD_SECONDS 4.0
#define LONGEST_STRAIGHT 48.0 /* testing the way is outside the budget, so it has a limit */
#define SWERVE_SECONDS 0.2    /* the least between two corrections of a straight run */
#define SWERVE_SHARE 0.25     /* of the way left: the quarry's end may drift this far unheeded */
#define CROWDED_SHARE 0.5     /* of its distance: any nearer, and a follower gives ground */

enum { LEAD_INTERVALS = 2, LEAD_HALVINGS = 4, INTERCEPT_ROUNDS = 8 };

/* The ticks until it could have the quarry in range, were both to keep straight on. */
static double ticks_to_intercept(const agent *self, nav_vec3 velocity)
{
    double speed = self->def.graph->who.top_speed;
    double longest = agent_ticks(self, LONGEST_LEAD_SECONDS);
    double too_soon = 0;
    for (int round = 0; round < INTERCEPT_ROUNDS; round++) {
        double ticks = (too_soon + longest) / 2;
        nav_vec3 there = vec_advance(self->quarry.position, velocity, ticks);
        if (level_distance(self->body.position, there) - self->job.goal.distance > speed * ticks)
            too_soon = ticks;
        else
            longest = ticks;
    }
    return longest;
}

/* Where a walk straight on from `from` would end. False if something would stop it. */
static bool walk_on(const mover *who, nav_vec3 from, nav_vec3 travel, nav_vec3 *end)
{
    *end = vec_add(from, travel);
    end->y = motor_walk_height(who, from, travel);
    return motor_can_walk(who, from, *end);
}

nav_vec3 pursuit_aim(const agent *self, double *distance)
{
    const quarry_track *quarry = &self->quarry;
    const nav_goal *goal = &self->job.goal;
    const mover *who = &self->def.graph->who;
    nav_vec3 velocity = vec_at_height(quarry->velocity, 0);
    double pace = vec_length(velocity);
    *distance = pace > 0 ? RANGE_SHARE * goal->distance : goal->distance;
    if (goal->kind == NAV_GOAL_FOLLOW || pace == 0 || pace > 2 * who->top_speed)
        return quarry->position;

    /* Behind a quarry it aims further still. Otherwise its route would run out before the next
     * plan, and it would stop each time just short. */
    double ticks = ticks_to_intercept(self, velocity);
    if (vec_dot(velocity, vec_level(self->body.position, quarry->position)) > 0)
        ticks = greater(ticks, LEAD_INTERVALS *
                                   (double)agent_ticks(self, lesser(goal->repath_interval, 1)));
    for (int halvings = 0; halvings < LEAD_HALVINGS; halvings++) {
        nav_vec3 ahead;
        if (walk_on(who, quarry->position, vec_scale(velocity, ticks), &ahead))
            return ahead;
        ticks /= 2;
    }
    return quarry->position;
}

/* ---- Going straight ---- */

/* Not once a move has failed or anything has been in its way: those call for a search. */
static bool may_go_straight(const nav_crowd *crowd, const agent *self)
{
    const errand *job = &self->job;
    return self->body.grounded && agent_holds_request(crowd, self) && !job->careful &&
           !job->recoveries && !job->barred_ticks && job->goal.max_cost == 0 &&
           self->def.graph->who.model.smoothing != NAV_SMOOTHING_NONE;
}

/* Whether the way is open and safe, on ground that is no dearer than usual. */
static bool find_straight(const agent *self, nav_vec3 to, nav_move line[2])
{
    const mover *who = &self->def.graph->who;
    nav_vec3 from = self->body.position;
    if (nav_distance(from, to) > LONGEST_STRAIGHT || ground_multiplier(who, from) > 1 ||
        ground_multiplier(who, to) > 1 || caution_toll(&self->def.caution, who, from, to) != 0)
        return false;
    line[0] = (nav_move){.to = {from, NAV_MODE_GROUND}};
    line[1] = (nav_move){
        {to, NAV_MODE_GROUND}, NAV_MOVE_SHORTCUT, .cost = (nav_cost)level_cost(who, from, to)};
    nav_route trial = {.stages[NAV_STAGE_PATH] = {line, 2, 2}};
    world_view view;
    route_context job = {&trial, self->def.graph,
                         overlay_solids(&(overlay){.obstacles = true}, who->world, &view),
                         self->def.caution};
    return shortcut_is_valid(&job, 0, 1, from, to, &line[1]);
}

static bool go_straight(nav_crowd *crowd, agent *self, nav_vec3 to, nav_reason reason)
{
    nav_move line[2];
    if (!may_go_straight(crowd, self) || !find_straight(self, to, line))
        return false;
    if (!route_set_path(self->route, (nav_path){line, 2})) {
        crowd->out_of_memory = true;
        return false;
    }
    planner_cancel(crowd, self);
    planner_note_view(crowd, self);
    self->explored.count = 0;
    self->quarry.aimed_at_tick = self->job.ticks;
    self->quarry.goes_straight = true;
    agent_set_off(crowd, self, NAV_STATUS_ARRIVED, reason);
    return true;
}

static nav_vec3 aim_of(const agent *self)
{
    double distance;
    return pursuit_aim(self, &distance);
}

static bool route_has_run_out(const agent *self)
{
    uint32_t count = nav_route_stage(self->route, NAV_STAGE_WIDENED).count;
    bool is_on_the_way =
        self->walker.waypoint + 1 < count || (self->walker.paused && !self->job.edged_closer);
    return !self->job.has_route || (self->walker.verdict == LEG_DONE && !is_on_the_way);
}

/* Between plans a straight run costs no search, so it may bend as the quarry does. */
static void swerve(nav_crowd *crowd, agent *self)
{
    quarry_track *quarry = &self->quarry;
    if (!quarry->goes_straight ||
        self->job.ticks - quarry->aimed_at_tick < agent_ticks(self, SWERVE_SECONDS))
        return;
    quarry->aimed_at_tick = self->job.ticks;
    nav_vec3 aim = aim_of(self);
    double drift = nav_distance(aim, self->state.standing);
    if (!self->job.has_route ||
        drift > WORTH_REPLANNING + SWERVE_SHARE * nav_distance(self->body.position, aim))
        go_straight(crowd, self, aim, NAV_REASON_QUARRY_MOVED);
}

/* ---- Following ---- */

/* A follower that is near enough stands, but gives ground to a quarry that walks at it. */
static void keep_distance(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    quarry_track *quarry = &self->quarry;
    nav_vec3 away = vec_level(quarry->position, self->body.position);
    double room = job->goal.distance - vec_length(away);
    bool comes_closer = vec_dot(quarry->velocity, away) > 0;
    if (quarry->gives_ground && comes_closer && !route_has_run_out(self) && !job->barred_ticks)
        return;

    nav_vec3 end;
    quarry->gives_ground = comes_closer && room > (1 - CROWDED_SHARE) * job->goal.distance &&
                           walk_on(&self->def.graph->who, self->body.position,
                                   vec_scale(vec_unit(away), room), &end) &&
                           go_straight(crowd, self, end, NAV_REASON_QUARRY_MOVED);
    if (quarry->gives_ground)
        return;
    planner_cancel(crowd, self);
    job->wanted = NAV_REASON_NONE;
    job->has_route = false;
    job->barred_ticks = job->waited_ticks = 0;
    self->traffic.rank.since = crowd->traffic.tick; /* it is in no hurry, and lets anyone by */
    self->state.status = NAV_STATUS_WAITING;
}

/* The stance is on the very rim of its range, and the body has settled a hair outside. */
static bool edge_closer(agent *self)
{
    errand *job = &self->job;
    if (job->has_route && job->edged_closer && self->walker.verdict < LEG_DONE)
        return true;
    if (!job->has_route || job->edged_closer || self->walker.verdict != LEG_DONE ||
        !same_place(self->quarry.position, self->quarry.planned_for) || self->walker.paused ||
        self->walker.waypoint + 1 < nav_route_stage(self->route, NAV_STAGE_WIDENED).count)
        return false;
    follow_context context = agent_following(self);
    nav_vec3 toward = vec_unit(vec_level(self->state.standing, self->quarry.position));
    follower_edge(&self->walker, &context, vec_advance(self->state.standing, toward, EDGE_CLOSER));
    job->edged_closer = true;
    return true;
}

static void close_in(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    bool due = job->ticks - job->planned_at_tick >= agent_ticks(self, job->goal.repath_interval);
    bool moved = nav_distance(self->quarry.position, self->quarry.planned_for) > WORTH_REPLANNING;

    if ((job->plans && job->wanted != NAV_REASON_NONE) || edge_closer(self))
        return;
    nav_reason reason = job->plans ? NAV_REASON_QUARRY_MOVED : NAV_REASON_NEW_GOAL;
    if (job->plans && !(due && (moved || route_has_run_out(self)))) {
        swerve(crowd, self);
    } else if (go_straight(crowd, self, aim_of(self), reason)) {
        planner_count_plan(self);
        crowd->stats.completed++;
    } else {
        agent_want_route(crowd, self, reason);
    }
}

void pursuit_think(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    bool follows = job->goal.kind == NAV_GOAL_FOLLOW;
    bool can_stop = follower_can_stop(&self->walker, &self->body);
    if (job->ticks >= agent_ticks(self, job->goal.duration) && (can_stop || !follows)) {
        agent_finish(crowd, self, follows ? NAV_STATUS_ARRIVED : NAV_STATUS_TIMEOUT,
                     (nav_event){0});
        return;
    }
    if (!self->quarry.known || job->escaping || job->perch.active ||
        self->state.status == NAV_STATUS_RECOVERING || !agent_can_halt(self))
        return;
    if (follows && agent_is_in_reach(self, 0))
        keep_distance(crowd, self);
    else
        close_in(crowd, self);
}

void pursuit_without_route(nav_crowd *crowd, agent *self)
{
    if (self->job.goal.kind == NAV_GOAL_PURSUE &&
        self->quarry.still_ticks >= agent_ticks(self, SETTLED_SECONDS)) {
        agent_finish(crowd, self, NAV_STATUS_UNREACHABLE,
                     (nav_event){.reason = NAV_REASON_NO_ROUTE});
        return;
    }
    self->job.wanted = NAV_REASON_NONE;
    self->state.status = NAV_STATUS_WAITING;
}
