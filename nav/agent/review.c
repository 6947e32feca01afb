/* Checking routes against what has changed, so that only those affected are requested again. */
#include "nav/agent/agent.h"

#define WORTHWHILE_SAVING 1.0 /* of length: for less, it keeps the route that it has */
#define NEARLY_IN_RANGE 0.25
#define LONGEST_PATIENCE 0.8 /* of `blocked_timeout`, so that it looks round before it gives up */

enum { FREE_CHANGES_OF_MIND = 2, DOUBLING_LIMIT = 10 };

/* The route's leg that ends at `index`, or what is left of it. */
static leg leg_ahead(const agent *self, nav_path route, uint32_t index)
{
    leg ahead = {route.moves[index - 1].to, route.moves[index]};
    if (index == self->walker.waypoint && is_walking(ahead.move.kind) && self->body.grounded)
        ahead.from.position = self->body.position;
    return ahead;
}

static uint32_t first_leg_ahead(const agent *self)
{
    return self->walker.waypoint ? self->walker.waypoint : 1;
}

/* How far above its ends a leg may take the body: by a jump, or over a rise in the ground. */
static double leg_headroom(const mover *who)
{
    return greater(who->jump_height, 1.25);
}

static bool leg_comes_near(const mover *who, const leg *ahead, nav_box box)
{
    nav_box way =
        box_union(stance_box(who, ahead->from.position), stance_box(who, ahead->move.to.position));
    return is_link(ahead->move.kind) || boxes_meet(way, box);
}

/* ---- Edits of the terrain ---- */

bool review_leg_survives(agent *self, const leg *checked)
{
    nav_graph *graph = self->def.graph;
    const mover *who = &graph->who;
    nav_move move;
    node_id from = graph_node_at(graph, checked->from);
    if (checked->move.kind != NAV_MOVE_SHORTCUT &&
        graph_edge_between(graph, from, graph_node_at(graph, checked->move.to), &move) &&
        move.kind == checked->move.kind && move.style == checked->move.style)
        return true;
    if (is_link(checked->move.kind))
        return false;
    nav_body body = motor_place(who, checked->from.position);
    return view_fits(&who->view, motor_box(who, &body)) && leg_is_feasible(who, checked, &body);
}

static bool route_survives_edits(agent *self)
{
    const mover *who = &self->def.graph->who;
    nav_box edited =
        box_grow(world_edits_since(who->world, self->job.route_revision), 1, 2 + leg_headroom(who));
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    for (uint32_t i = first_leg_ahead(self); i < route.count; i++) {
        leg ahead = leg_ahead(self, route, i);
        if (leg_comes_near(who, &ahead, edited) && !review_leg_survives(self, &ahead))
            return false;
    }
    /* A route that gives up short of its goal may now go further. */
    return self->job.ending == NAV_STATUS_ARRIVED;
}

static void review_edits(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    bool survives = route_survives_edits(self);
    job->route_broken = !survives && !self->def.auto_repath && job->ending == NAV_STATUS_ARRIVED;
    job->route_revision = self->def.graph->revision;
    if (!survives && self->def.auto_repath)
        agent_want_route(crowd, self, NAV_REASON_WORLD_CHANGED);
}

/* ---- Obstacles ---- */

/* Whether a published obstacle bars the part of the route that is in `region`. */
static bool route_is_barred_in(const nav_crowd *crowd, const agent *self, nav_box region)
{
    const mover *who = &self->def.graph->who;
    world_view view;
    overlay over = {.obstacles = true, .known = &crowd->rebuild.published};
    if (!overlay_solids(&over, who->world, &view))
        return false;
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    for (uint32_t i = first_leg_ahead(self); i < route.count; i++) {
        leg ahead = leg_ahead(self, route, i);
        if (!leg_comes_near(who, &ahead, box_grow(region, 1, leg_headroom(who))))
            continue;
        nav_hit hit = move_sweep(&view, &who->body, &ahead);
        if (hit.kind != NAV_HIT_NOTHING && boxes_meet(hit.box, region))
            return true;
    }
    return false;
}

static double distance_to_box(nav_vec3 point, nav_box box)
{
    return level_distance(
        point, vec(clamp(point.x, box.min.x, box.max.x), 0, clamp(point.z, box.min.z, box.max.z)));
}

/* No way through the box is shorter than straight there and straight on. */
static bool could_save_way(const agent *self, nav_box opened)
{
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    nav_vec3 at = self->body.position;
    double left = 0;
    for (uint32_t i = first_leg_ahead(self); i < route.count; i++) {
        left += nav_distance(at, route.moves[i].to.position);
        at = route.moves[i].to.position;
    }
    double through = distance_to_box(self->body.position, opened) + distance_to_box(at, opened);
    return greater(through, level_distance(self->body.position, at)) + WORTHWHILE_SAVING < left;
}

/* Doors that take turns could send it to and fro for ever, so it grows slower to heed them. */
static uint32_t patience(const agent *self)
{
    uint32_t turns = self->job.watch.changes_of_mind;
    uint32_t doublings = turns > FREE_CHANGES_OF_MIND ? turns - FREE_CHANGES_OF_MIND : 0;
    double delay = self->def.repath_delay;
    if (doublings)
        delay = greater(delay, 0.25) * (1U << lesser_int((int32_t)doublings, DOUBLING_LIMIT));
    return agent_ticks(self, delay);
}

static void plan_to_repath(agent *self, nav_reason reason, nav_box where)
{
    route_watch *watch = &self->job.watch;
    if (watch->reason == NAV_REASON_NONE) {
        watch->noticed_at_tick = self->job.ticks;
        watch->where = where;
    }
    watch->where = box_union(watch->where, where);
    if (watch->reason != NAV_REASON_REOPENED)
        watch->reason = reason;
}

static void heed(const nav_crowd *crowd, agent *self, obstacle_news news, uint64_t tags)
{
    const route_watch *watch = &self->job.watch;
    if (!news.vacated) {
        if (!watch->through && route_is_barred_in(crowd, self, news.box))
            plan_to_repath(self, NAV_REASON_OBSTRUCTED, news.box);
    } else if (watch->met & tags) {
        if (watch->through || could_save_way(self, news.box))
            plan_to_repath(self, NAV_REASON_REOPENED, news.box);
    }
}

static nav_box everywhere(void)
{
    return box_grow(box_of_point(vec(0, 0, 0)), 2.0 * NAV_COORDINATE_LIMIT,
                    2.0 * NAV_COORDINATE_LIMIT);
}

static void review_news(const nav_crowd *crowd, agent *self)
{
    const rebuilder *source = &crowd->rebuild;
    uint64_t first = self->job.watch.news_count;
    self->job.watch.news_count = source->news_count;
    if (source->news_count - first > NEWS_REMEMBERED) {
        heed(crowd, self, (obstacle_news){everywhere(), .vacated = false}, UINT64_MAX);
        heed(crowd, self, (obstacle_news){everywhere(), .vacated = true}, UINT64_MAX);
        return;
    }
    for (uint64_t i = first; i < source->news_count; i++) {
        obstacle_news news = source->news[i % NEWS_REMEMBERED];
        heed(crowd, self, news, tag_bit(news.tag));
    }
}

bool review_is_due(const nav_crowd *crowd, const agent *self)
{
    const errand *job = &self->job;
    return agent_is_busy(self) && job->has_route && !job->as_given &&
           (job->route_revision != self->def.graph->revision ||
            (self->def.auto_repath && job->watch.news_count != crowd->rebuild.news_count));
}

void review_route(nav_crowd *crowd, agent *self)
{
    if (self->def.auto_repath)
        review_news(crowd, self);
    if (self->job.route_revision != self->def.graph->revision)
        review_edits(crowd, self);
}

void review_think(nav_crowd *crowd, agent *self)
{
    route_watch *watch = &self->job.watch;
    nav_reason reason = watch->reason;
    bool stands_idle = watch->through && self->state.status == NAV_STATUS_WAITING &&
                       watch->changes_of_mind <= FREE_CHANGES_OF_MIND;
    if (reason == NAV_REASON_NONE || !self->job.has_route ||
        (!stands_idle && self->job.ticks - watch->noticed_at_tick < patience(self)) ||
        !follower_can_stop(&self->walker, &self->body))
        return;
    watch->reason = NAV_REASON_NONE;

    /* A door may have opened again by now; and a route that waits at one needs no other, if that is
     * the one that has opened. */
    bool obstructed = reason == NAV_REASON_OBSTRUCTED;
    if ((obstructed || watch->through) &&
        !route_is_barred_in(crowd, self, obstructed ? watch->where : everywhere()) &&
        (obstructed || !self->job.goal.require_sight)) {
        watch->through = false;
        return;
    }
    watch->changes_of_mind++;
    agent_want_route(crowd, self, reason);
}

bool review_has_waited_enough(const nav_crowd *crowd, agent *self, uint32_t waited_ticks)
{
    route_watch *watch = &self->job.watch;
    if (!self->job.perch.active && watch->through && watch->only_obstacles &&
        crowd->rebuild.revision == watch->revision &&
        self->def.graph->revision == watch->terrain_revision)
        return false; /* the same search would give the same answer */
    uint32_t wait = patience(self);
    uint32_t longest = agent_ticks(
        self, greater(LONGEST_PATIENCE * self->def.blocked_timeout, self->def.repath_delay));
    if (waited_ticks <= (self->def.blocked_timeout > 0 && longest < wait ? longest : wait))
        return false;
    watch->changes_of_mind += !watch->through;
    return true;
}

nav_hit review_find_screen(const agent *self)
{
    const mover *who = &self->def.graph->who;
    const errand *job = &self->job;
    if (!job->goal.require_sight || job->ending != NAV_STATUS_ARRIVED)
        return (nav_hit){0};
    nav_vec3 target = agent_destination(self);
    if (nav_distance(self->body.position, target) > job->goal.distance + NEARLY_IN_RANGE ||
        agent_is_in_reach(self, NEARLY_IN_RANGE))
        return (nav_hit){0};
    world_view obstacles = view_of_solids(who->world, (nav_solid){0});
    nav_vec3 eye = nav_body_eye(&who->body, self->body.position);
    double height = agent_pursues(self) ? self->quarry.height : who->body.height;
    nav_hit screen =
        view_sight(&obstacles, eye, nav_body_eye(&(nav_body_def){.height = height}, target));
    /* A block is looked at, and not over. */
    return screen.kind != NAV_HIT_NOTHING ? screen : view_sight(&obstacles, eye, target);
}
