#include "nav/agent/agent.h"
#include "nav/graph/forecast.h"

#define WORTH_REPLANNING 0.05
#define SETTLED_SECONDS 1.0 /* a quarry that is still for this long is not about to come out */
#define RANGE_SHARE 0.9     /* of a quarry on the move, it plans to well inside its range */
#define LONGEST_LEAD_SECONDS 4.0
#define LONGEST_STRAIGHT 48.0 /* testing the way is outside the budget, so it has a limit */
#define REAIM_SECONDS 0.2     /* the least between two corrections of a straight run */
#define REAIM_SHARE 0.25      /* of the way left: how far its aim may drift uncorrected */
#define CROWDED_SHARE 0.5     /* of its distance: any nearer, and a follower gives ground */
#define AT_ROUTE_END 0.5
#define LONGEST_START_SECONDS 0.75

enum { LEAD_INTERVALS = 2, LEAD_HALVINGS = 4, INTERCEPT_ROUNDS = 8 };

void pursuit_set_quarry(agent *self, nav_vec3 position, double height)
{
    pursuit_state *quarry = &self->pursuit;
    quarry->still_ticks = same_place(quarry->position, position) ? quarry->still_ticks + 1 : 0;
    quarry->velocity = quarry->known ? vec_sub(position, quarry->position) : vec(0, 0, 0);
    quarry->position = position;
    quarry->figure = (figure){height, NAV_POSE_COUNT};
    quarry->known = true;
}

void pursuit_set_quarry_pose(agent *self, nav_pose pose)
{
    self->pursuit.figure.pose = pose;
}

void pursuit_note_search(agent *self)
{
    self->pursuit.planned_for = self->pursuit.position;
    self->pursuit.goes_straight = false;
}

/* What a vehicle loses in turning toward a place, and in getting up to speed. */
static double ticks_to_start(const agent *self, nav_vec3 toward)
{
    const mover *who = agent_mover(self);
    if (!is_vehicle(&who->body))
        return 0;
    nav_vec3 way = vec_unit(vec_level(self->body.position, toward));
    return vehicle_turn_ticks(&who->body, self->body.heading, way) +
           vehicle_run_out(&who->body, who->top_speed - self->body.pace) / who->top_speed;
}

/* The ticks until it could have the quarry in range, were both to keep straight on. */
static double ticks_to_intercept(const agent *self, nav_vec3 velocity)
{
    double speed = agent_mover(self)->top_speed;
    double longest = agent_ticks(self, LONGEST_LEAD_SECONDS);
    double too_soon = 0;
    for (int round = 0; round < INTERCEPT_ROUNDS; round++) {
        double ticks = (too_soon + longest) / 2;
        nav_vec3 there = vec_advance(self->pursuit.position, velocity, ticks);
        double run = speed * greater(ticks - ticks_to_start(self, there), 0);
        if (level_distance(self->body.position, there) - self->trip.goal.distance > run)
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
    const pursuit_state *quarry = &self->pursuit;
    const nav_goal *goal = &self->trip.goal;
    const mover *who = agent_mover(self);
    nav_vec3 velocity = vec_at_height(quarry->velocity, 0);
    double pace = vec_length(velocity);
    *distance = pace > 0 ? RANGE_SHARE * goal->distance : goal->distance;
    if (goal->kind == NAV_GOAL_FOLLOW || pace == 0 || pace > 2 * who->top_speed)
        return quarry->position;

    /* Behind a quarry it aims further still. Otherwise its route would run out before the next
     * plan, and it would stop each time just short. */
    double ticks = ticks_to_intercept(self, velocity);
    if (vec_dot(velocity, vec_level(self->body.position, quarry->position)) > 0) {
        ticks = greater(ticks, LEAD_INTERVALS *
                                   (double)agent_ticks(self, lesser(goal->repath_interval, 1)));
        ticks += who->top_run_out / who->top_speed; /* a vehicle brakes for the end of its route */
    }
    for (int halvings = 0; halvings < LEAD_HALVINGS; halvings++) {
        nav_vec3 ahead;
        if (walk_on(who, quarry->position, vec_scale(velocity, ticks), &ahead))
            return ahead;
        ticks /= 2;
    }
    return quarry->position;
}

/* ---- Going straight ---- */

/* Whether the way is open and safe, on ground that is no dearer than usual. */
static bool find_straight(const agent *self, nav_vec3 to, nav_move line[2])
{
    const mover *who = agent_mover(self);
    nav_vec3 from = agent_resting_place(self);
    if (nav_distance(from, to) > LONGEST_STRAIGHT || ground_multiplier(who, from) > 1 ||
        ground_multiplier(who, to) > 1 || caution_toll(&self->def.caution, who, from, to) != 0)
        return false;
    line[0] = (nav_move){.to = {from, NAV_MODE_GROUND}};
    line[1] = (nav_move){
        {to, NAV_MODE_GROUND}, NAV_MOVE_SHORTCUT, .cost = (nav_cost)level_cost(who, from, to)};
    nav_route trial = {.stages[NAV_STAGE_PATH] = {line, 2, 2}};
    world_view view;
    route_context context = {&trial, self->def.graph,
                             overlay_solids(&(overlay){.obstacles = true}, who->world, &view),
                             self->def.caution, self->limits};
    return shortcut_is_valid(&context, 0, 1, from, to, &line[1]);
}

static bool go_straight(agent *self, nav_vec3 to, nav_reason reason)
{
    /* Not once a move has failed or anything has been in its way: those call for a search. */
    bool may = self->body.grounded && self->orders.may_plan && !self->recovery.unsmoothed &&
               !self->recovery.count && !self->waiting.barred_ticks &&
               self->trip.goal.max_cost == 0 &&
               agent_mover(self)->model.smoothing != NAV_SMOOTHING_NONE;
    nav_move line[2];
    if (!may || !find_straight(self, to, line) ||
        !agent_allocated(self, route_set_path(self->route, (nav_path){line, 2})))
        return false;

    planner_cancel(self);
    review_note_plan(self);
    self->explored.count = 0;
    self->pursuit.aimed_at_tick = self->trip.ticks;
    self->pursuit.goes_straight = true;
    trip_set_off(self, reason, NULL);
    return true;
}

static nav_vec3 aim_of(const agent *self)
{
    double distance;
    return pursuit_aim(self, &distance);
}

static bool route_has_run_out(const agent *self)
{
    uint32_t count = route_waypoints(self->route).count;
    bool is_on_the_way = self->follower.waypoint + 1 < count || hands_have_work(self) ||
                         (self->follower.paused && !self->trip.edged_closer);
    return !self->trip.has_route || (self->follower.verdict == LEG_DONE && !is_on_the_way);
}

/* Between plans a straight run costs no search, so it may bend as the quarry does. */
static void reaim(agent *self)
{
    pursuit_state *quarry = &self->pursuit;
    if (!quarry->goes_straight ||
        self->trip.ticks - quarry->aimed_at_tick < agent_ticks(self, REAIM_SECONDS))
        return;
    quarry->aimed_at_tick = self->trip.ticks;
    nav_vec3 aim = aim_of(self);
    double drift = nav_distance(aim, self->state.standing);
    if (!self->trip.has_route ||
        drift > WORTH_REPLANNING + REAIM_SHARE * nav_distance(self->body.position, aim))
        go_straight(self, aim, NAV_REASON_QUARRY_MOVED);
}

/* ---- Following ---- */

/* A follower that is near enough stands, but gives ground to a quarry that walks at it. */
static void keep_distance(agent *self)
{
    pursuit_state *quarry = &self->pursuit;
    nav_vec3 away = vec_level(quarry->position, self->body.position);
    double room = self->trip.goal.distance - vec_length(away);
    bool comes_closer = vec_dot(quarry->velocity, away) > 0;
    if (quarry->gives_ground && comes_closer && !route_has_run_out(self) &&
        !self->waiting.barred_ticks)
        return;

    nav_vec3 end;
    quarry->gives_ground =
        comes_closer && room > (1 - CROWDED_SHARE) * self->trip.goal.distance &&
        walk_on(agent_mover(self), self->body.position, vec_scale(vec_unit(away), room), &end) &&
        go_straight(self, end, NAV_REASON_QUARRY_MOVED);
    if (quarry->gives_ground)
        return;
    trip_stop_planning(self);
    trip_drop_route(self);
    waiting_forget(self);
    self->commons->notify(self, AGENT_LINGERS);
    self->state.status = NAV_STATUS_WAITING;
}

/* Whether it has come to the end of a route to a quarry that has not moved, and takes a last small
 * step toward it. */
static bool edge_closer(agent *self)
{
    if (self->trip.has_route && self->trip.edged_closer && self->follower.verdict < LEG_DONE)
        return true;
    /* In a crowd, the follower's last leg may have been any step on the way. */
    if (!self->trip.has_route || self->trip.edged_closer || self->follower.verdict != LEG_DONE ||
        nav_distance(self->body.position, self->state.standing) > AT_ROUTE_END ||
        !same_place(self->pursuit.position, self->pursuit.planned_for) || self->follower.paused ||
        hands_have_work(self) || self->follower.waypoint + 1 < route_waypoints(self->route).count)
        return false;
    trip_edge_closer(self, INFINITY);
    return true;
}

/* A new plan starts from rest, which may take the air that the route in hand has to spare. */
static bool is_committed_to_dive(const agent *self)
{
    return self->body.vitals.breath > NAV_BREATH_TICKS / 3 && !route_has_run_out(self) &&
           graph_minds_vitals(self->def.graph);
}

/* A route may begin with a halt, or a step back to a stance. A body that got a new one before it
 * had made that up would never get away. */
static bool is_setting_off(const agent *self)
{
    return !route_has_run_out(self) &&
           planner_ticks_since_plan(self) < agent_ticks(self, LONGEST_START_SECONDS) &&
           nav_distance(self->body.position, route_waypoints(self->route).moves[0].to.position) <
               graph_spacing(self->def.graph);
}

static void close_in(agent *self)
{
    bool due =
        planner_ticks_since_plan(self) >= agent_ticks(self, self->trip.goal.repath_interval) &&
        !is_setting_off(self);
    bool moved = nav_distance(self->pursuit.position, self->pursuit.planned_for) > WORTH_REPLANNING;

    if ((self->planner.plans && self->trip.wanted != NAV_REASON_NONE) || edge_closer(self) ||
        is_committed_to_dive(self))
        return;
    nav_reason reason = self->planner.plans ? NAV_REASON_QUARRY_MOVED : NAV_REASON_NEW_GOAL;
    if (self->planner.plans && !(due && (moved || route_has_run_out(self)))) {
        reaim(self);
    } else if (go_straight(self, aim_of(self), reason)) {
        planner_count_plan(self);
        self->pursuit.planned_for = self->pursuit.position;
        self->commons->stats.completed++;
    } else {
        trip_want_route(self, reason);
    }
}

void pursuit_think(agent *self)
{
    bool follows = self->trip.goal.kind == NAV_GOAL_FOLLOW;
    bool can_stop = agent_can_stop(self);
    if (self->trip.ticks >= agent_ticks(self, self->trip.goal.duration) && (can_stop || !follows)) {
        trip_finish(self, follows ? NAV_STATUS_ARRIVED : NAV_STATUS_TIMEOUT, (nav_event){0});
        return;
    }
    if (!self->pursuit.known || self->danger.escaping || self->dismount.active ||
        self->hands.is_at_work || self->state.status == NAV_STATUS_RECOVERING ||
        !agent_can_halt(self))
        return;
    if (follows && trip_is_in_reach(self, 0))
        keep_distance(self);
    else
        close_in(self);
}

bool pursuit_may_yet_succeed(const agent *self)
{
    nav_goal_kind kind = self->trip.goal.kind;
    return kind == NAV_GOAL_FOLLOW ||
           (kind == NAV_GOAL_PURSUE &&
            self->pursuit.still_ticks < agent_ticks(self, SETTLED_SECONDS));
}

void pursuit_without_route(agent *self, nav_reason reason)
{
    if (!pursuit_may_yet_succeed(self)) {
        trip_finish(self, NAV_STATUS_UNREACHABLE, (nav_event){.reason = reason});
        return;
    }
    trip_stop_planning(self);
    self->state.status = NAV_STATUS_WAITING;
}
