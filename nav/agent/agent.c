/* One agent's state machine. */
#include "nav/agent/agent.h"

#include "nav/agent/course.h"
#include "nav/crowd/traffic.h"
#include "nav/world/walker.h"

#define CLEAR_OF_BARRIER 1.5 /* having come this far, it is no longer held up by the same thing */

/* How finely a body with momentum can be placed: at rest, and in height on a ladder or in water. */
#define SETTLING_SLACK 0.01
#define HANGING_SLACK 0.2

#define JOSTLING 0.05 /* a body that is as near as this may have spoiled a move */

enum { STAGGER_TICKS = 6 };

void agent_report(nav_crowd *crowd, const agent *self, nav_event_kind kind, nav_event event)
{
    event.kind = kind;
    event.agent = (nav_agent){self->index, self->generation};
    event.tag = self->def.tag;
    event.status = self->state.status;
    event.target = kind == NAV_EVENT_STRUCK_OFF ? event.target : self->state.target;
    crowd->out_of_memory |= !ARRAY_PUSH(&crowd->allocator, &crowd->events, event);
}

follow_context agent_following(const agent *self)
{
    return (follow_context){&self->def.graph->who,
                            &self->body,
                            nav_route_stage(self->route, NAV_STAGE_WIDENED),
                            .trusting = self->job.as_given,
                            .is_foreign = self->def.graph->pathfinder,
                            .self = self->def.solid};
}

bool agent_can_halt(const agent *self)
{
    follow_context context = agent_following(self);
    return follower_can_halt(&self->walker, &context);
}

const box_index *agent_courses(const nav_crowd *crowd, const agent *self)
{
    const nav_world *world = crowd->def.world;
    bool has_company = self->def.solid.generation && world->whereabouts.bodies.boxes.count > 1;
    bool may_meet = has_company || world->whereabouts.obstacles.boxes.count > 0;
    return may_meet && motor_has_momentum(&self->def.graph->who) ? &crowd->courses : NULL;
}

void agent_finish(nav_crowd *crowd, agent *self, nav_status status, nav_event event)
{
    planner_cancel(crowd, self);
    self->job.wanted = NAV_REASON_NONE;
    self->state.status = status;
    traffic_note_finish(crowd, self);
    agent_report(crowd, self, NAV_EVENT_FINISHED, event);
}

void agent_want_route(nav_crowd *crowd, agent *self, nav_reason reason)
{
    planner_cancel(crowd, self);
    self->job.wanted = reason;
    self->job.asked_at_revision = crowd->def.world->whereabouts.revision;
    self->job.has_route = false;
    self->state.status = NAV_STATUS_PLANNING;
}

void agent_set_off(nav_crowd *crowd, agent *self, nav_status ending, nav_reason reason)
{
    errand *job = &self->job;
    follow_context context = agent_following(self);
    job->wanted = NAV_REASON_NONE;
    job->has_route = true;
    job->route_revision = self->def.graph->revision;
    job->ending = ending;
    job->edged_closer = false;
    self->state.status = NAV_STATUS_MOVING;
    self->state.standing = context.route.moves[context.route.count - 1].to.position;
    if (!self->traffic.stepping)
        follower_start(&self->walker, &context);
    traffic_note_route(crowd, self);
    agent_report(crowd, self, NAV_EVENT_ROUTE, (nav_event){.reason = reason});
}

nav_vec3 agent_destination(const agent *self)
{
    if (agent_pursues(self))
        return self->quarry.position;
    return self->targets.items[self->state.target > 0 ? self->state.target : 0];
}

/* On surfaces, the node that a target snaps to stands for it, however short the goal's distance,
 * unless the route goes on from there to a fixed target. */
static bool is_at_snapped(const agent *self, nav_vec3 target)
{
    nav_graph *graph = self->def.graph;
    nav_vec3 feet = self->body.position;
    if (!graph_is_sampled(graph) || level_distance(feet, target) > 2 * graph_spacing(graph))
        return false;
    bool ends_here = self->job.has_route && nav_distance(feet, self->state.standing) <= SAME_FLOOR;
    if (!ends_here && !agent_pursues(self) && !graph->pathfinder)
        return false;
    node_id node = graph_snap(graph, target);
    return node != NO_NODE && nav_distance(feet, graph_stance(graph, node).position) <= SAME_FLOOR;
}

bool agent_is_in_reach(const agent *self, double slack)
{
    const mover *who = &self->def.graph->who;
    const nav_goal *goal = &self->job.goal;
    nav_vec3 target = agent_destination(self);
    bool is_near = nav_distance(self->body.position, target) <= goal->distance + slack;
    if (!(is_near || is_at_snapped(self, target)) || !nav_body_supported(&self->body))
        return false;
    /* Whether it has arrived is a fact and not a plan, so this looks at the true world. */
    world_view truth = body_view(who->world, &who->body, (nav_solid){0});
    double height = agent_pursues(self) ? self->quarry.height : who->body.height;
    return !goal->require_sight ||
           sees_target(&truth, &who->body, self->body.position, target, height);
}

static bool has_arrived(const agent *self)
{
    const errand *job = &self->job;
    if (job->as_given || job->goal.kind == NAV_GOAL_FOLLOW ||
        (job->goal.kind == NAV_GOAL_NEAREST && self->state.target < 0) ||
        (job->goal.kind == NAV_GOAL_PURSUE && !self->quarry.known))
        return false;
    return agent_is_in_reach(self, 1e-9) && follower_can_stop(&self->walker, &self->body);
}

void agent_think(nav_crowd *crowd, agent *self)
{
    graph_refresh(self->def.graph);
    if (pilot_has_helm(self)) {
        pilot_tick(crowd, self);
        return;
    }
    if (self->displaced) {
        self->displaced = false;
        self->walker = (follower){0};
        traffic_withdraw(self);
        if (agent_is_busy(self) && self->job.as_given)
            agent_finish(crowd, self, NAV_STATUS_STUCK,
                         (nav_event){.reason = NAV_REASON_DISPLACED});
        else if (agent_is_busy(self))
            agent_want_route(crowd, self, NAV_REASON_DISPLACED);
    }
    if (!agent_is_busy(self))
        return;
    if (self->job.as_given && !self->job.has_route)
        agent_set_off(crowd, self, NAV_STATUS_ARRIVED, NAV_REASON_NEW_GOAL);
    if (has_arrived(self)) {
        agent_finish(crowd, self, NAV_STATUS_ARRIVED, (nav_event){0});
        return;
    }
    if (!perch_think(crowd, self)) {
        review_think(crowd, self);
        danger_think(crowd, self);
    }
    if (agent_pursues(self))
        pursuit_think(crowd, self);
    self->job.ticks++;
}

void agent_wait_for_way(nav_crowd *crowd, agent *self, nav_hit barrier)
{
    errand *job = &self->job;
    nav_event event = {.reason = NAV_REASON_WAY_BARRED, .hit = barrier};
    if (!job->barred_ticks)
        job->barred_at = self->body.position;
    job->barrier = barrier;
    self->state.status = NAV_STATUS_WAITING;
    if (!job->barred_ticks++)
        agent_report(crowd, self, NAV_EVENT_WAITS, event);
    if (self->def.blocked_timeout > 0 &&
        job->barred_ticks > agent_ticks(self, self->def.blocked_timeout)) {
        agent_finish(crowd, self, NAV_STATUS_BLOCKED, event);
        return;
    }

    /* Two who meet head-on must not both dodge at the same moment, perhaps the same way. */
    uint32_t stagger =
        barrier.kind == NAV_HIT_BODY && barrier.tag < self->def.tag ? STAGGER_TICKS : 0;
    job->waited_ticks++;
    if (self->def.auto_repath && !job->as_given &&
        (barrier.kind == NAV_HIT_OBSTACLE
             ? review_has_waited_enough(crowd, self, job->waited_ticks)
             : job->waited_ticks > agent_ticks(self, self->def.repath_delay) + stagger)) {
        job->waited_ticks = 0;
        agent_want_route(crowd, self, NAV_REASON_WAY_BARRED);
    }
}

void agent_fail_leg(nav_crowd *crowd, agent *self)
{
    const mover *who = &self->def.graph->who;
    world_view bodies = view_of_solids(who->world, self->def.solid);
    bodies.obstacles = false;
    nav_hit jostler =
        view_overlap(&bodies, box_grow(motor_box(who, &self->body), JOSTLING, JOSTLING));
    if (jostler.kind == NAV_HIT_NOTHING || self->job.as_given || !self->def.auto_repath) {
        recovery_begin(crowd, self);
        return;
    }
    /* The move is not to blame, and the time spent pressing on was a wait. */
    agent_wait_for_way(crowd, self, jostler);
    self->job.barred_ticks += self->walker.progress.idle_ticks;
    self->walker = (follower){0};
    if (agent_is_busy(self))
        agent_want_route(crowd, self, NAV_REASON_WAY_BARRED);
}

static bool is_as_close_as_can_be(const agent *self)
{
    nav_goal_kind kind = self->job.goal.kind;
    bool is_fixed =
        kind == NAV_GOAL_PURSUE ? self->quarry.still_ticks > 0 : kind != NAV_GOAL_FOLLOW;
    nav_vec3 feet = self->body.position, target = agent_destination(self), level_with = feet;
    if (self->body.climbing || self->body.wet)
        level_with.y += clamp(target.y - feet.y, -HANGING_SLACK, HANGING_SLACK);
    double slack = SETTLING_SLACK + nav_distance(feet, target) - nav_distance(level_with, target);
    return is_fixed && self->job.edged_closer && agent_is_in_reach(self, slack);
}

static void reach_route_end(nav_crowd *crowd, agent *self, const follow_context *context)
{
    errand *job = &self->job;
    if (job->escaping) {
        job->escaping = false;
        agent_want_route(crowd, self, NAV_REASON_ESCAPED);
        return;
    }
    nav_hit screen = review_find_screen(self);
    if (screen.kind != NAV_HIT_NOTHING) {
        agent_wait_for_way(crowd, self, screen);
        return;
    }
    if (agent_pursues(self) && !is_as_close_as_can_be(self))
        return; /* until the quarry is in reach, or has moved */
    if (job->ending != NAV_STATUS_ARRIVED || job->as_given) {
        agent_finish(crowd, self, job->ending, job->last_word);
    } else if (agent_is_in_reach(self, 1e-9) || is_as_close_as_can_be(self)) {
        agent_finish(crowd, self, NAV_STATUS_ARRIVED, (nav_event){0});
    } else if (!job->edged_closer) {
        /* The stance is on the very rim of the goal, and the body has settled a hair outside. */
        nav_vec3 toward = vec_level(self->state.standing, agent_destination(self));
        double distance = lesser(EDGE_CLOSER, vec_length(toward));
        job->edged_closer = true;
        follower_edge(&self->walker, context,
                      vec_advance(self->state.standing, vec_unit(toward), distance));
    } else {
        recovery_begin(crowd, self);
    }
}

static void follow_route(nav_crowd *crowd, agent *self, follow_context *context)
{
    errand *job = &self->job;
    world_view view;
    context->solids = overlay_solids(&(overlay){true, self->def.solid, .shunned_count = 0},
                                     context->who->world, &view);
    context->caution = job->escaping || job->as_given ? NULL : &self->def.caution;
    context->held = self->traffic.held;
    context->courses = agent_courses(crowd, self);

    nav_hit barrier = {0};
    follow_result result = FOLLOW_BARRED;
    if (job->edged_closer) {
        result = follower_settle(&self->walker, context) ? FOLLOW_ENDED : FOLLOW_GOING;
    } else if (job->route_broken) {
        follower_settle(&self->walker, context);
        follower_pause(&self->walker, context);
    } else {
        result = follower_advance(&self->walker, context, &barrier);
    }
    context->solids = NULL;

    switch (result) {
    case FOLLOW_GOING:
        self->state.status = NAV_STATUS_MOVING;
        break;
    case FOLLOW_ENDED:
        reach_route_end(crowd, self, context);
        break;
    case FOLLOW_BARRED:
    case FOLLOW_CROSSED:
        self->traffic.step_count = 0;
        agent_wait_for_way(crowd, self, barrier);
        break;
    case FOLLOW_DOUBTFUL:
        job->careful = true;
        agent_want_route(crowd, self, NAV_REASON_DISPLACED);
        break;
    case FOLLOW_FAILED:
        agent_fail_leg(crowd, self);
        break;
    }
}

/* With no route to follow. On a ladder or in water, that takes keys for ever. */
static void come_to_rest(agent *self, const follow_context *context)
{
    follower *walker = &self->walker;
    bool is_over = follower_settle(walker, context);
    if (is_over && (self->body.grounded || walker->verdict != LEG_DONE))
        walker->active = false;
    bool holds_on = !self->body.grounded && self->state.status != NAV_STATUS_IDLE;
    if (walker->active ? walker->verdict != LEG_NEAR : holds_on)
        follower_pause(walker, context);
}

/* False if it has set the controls itself, and the follower is not to steer. */
static bool choose_leg(nav_crowd *crowd, agent *self)
{
    follow_context context = agent_following(self);
    if (level_distance(self->body.position, self->job.barred_at) > CLEAR_OF_BARRIER)
        self->job.barred_ticks = self->job.waited_ticks = 0;
    if (self->job.perch.active && agent_is_busy(self)) {
        self->state.controls = perch_act(crowd, self);
        self->state.move = self->state.controls.forward ? NAV_MOVE_WALK : NAV_MOVE_NONE;
        return false;
    }
    if (self->traffic.stepping) {
        steps_act(crowd, self);
    } else if (self->state.status == NAV_STATUS_RECOVERING) {
        recovery_continue(crowd, self);
    } else if (agent_is_busy(self) && self->job.has_route) {
        follow_route(crowd, self, &context);
    } else {
        come_to_rest(self, &context);
    }
    return true;
}

static void steer(agent *self)
{
    follow_context context = agent_following(self);
    follower *walker = &self->walker;
    self->state.controls = follower_steer(walker, &context);
    self->state.waypoint = walker->waypoint;
    self->state.move =
        walker->active && !walker->paused ? walker->current.move.kind : NAV_MOVE_NONE;
}

static void publish_course(nav_crowd *crowd, const agent *self)
{
    const solid_slot *body = world_solid(crowd->def.world, self->def.solid);
    if (!body)
        return;
    follow_context context = agent_following(self);
    const perch *down = &self->job.perch;
    nav_box bounds = down->course;
    bool gets_down = down->active && down->ticks_left > 0 && agent_is_busy(self);
    uint32_t id = self->def.solid.index;
    if (!agent_courses(crowd, self) ||
        !(gets_down || course_bounds(&self->walker, &context, &bounds)))
        box_index_remove(&crowd->courses, id);
    else if (box_index_reserve(&crowd->courses, &crowd->allocator, id + 1))
        box_index_put(&crowd->courses, id, bounds, body->tag);
    else
        crowd->out_of_memory = true;
}

void agent_act(nav_crowd *crowd, agent *self)
{
    bool follows = !pilot_has_helm(self) && choose_leg(crowd, self);
    /* This comes first, since steering moves the follower on a tick before the body has moved. */
    if (motor_has_momentum(&self->def.graph->who))
        publish_course(crowd, self);
    if (follows)
        steer(self);
}
