#include "nav/agent/agent.h"
#include "nav/graph/forecast.h"

#define WORTHWHILE_SAVING 1.0 /* of length: for less, it keeps the route that it has */
#define LEAST_HEADROOM 1.25
#define LONGEST_PATIENCE 0.8 /* of `blocked_timeout`, so that it looks round before it gives up */

#define FAR (2.0 * NAV_COORDINATE_LIMIT)
static const nav_box EVERYWHERE = {{-FAR, -FAR, -FAR}, {FAR, FAR, FAR}};

enum { FREE_REPATHS = 2, DOUBLING_LIMIT = 10 };

/* The route's leg that ends at `index`, or what is left of it. */
static leg leg_ahead(const agent *self, nav_path route, uint32_t index)
{
    leg ahead = {route.moves[index - 1].to, route.moves[index]};
    if (index == self->follower.waypoint && is_walking(ahead.move.kind) && self->body.grounded)
        ahead.from.position = self->body.position;
    return ahead;
}

static uint32_t first_leg_ahead(const agent *self)
{
    return self->follower.waypoint ? self->follower.waypoint : 1;
}

/* How far above its ends a leg may take the body: by a jump, or over a rise in the ground. */
static double leg_headroom(const mover *who)
{
    return greater(who->jump_height, LEAST_HEADROOM);
}

static bool leg_comes_near(const mover *who, const leg *ahead, nav_box box)
{
    return is_link(ahead->move.kind) || boxes_meet(leg_box(&who->body, ahead), box);
}

/* ---- Plans ---- */

void review_note_plan(agent *self)
{
    const agent_commons *commons = self->commons;
    self->review.plan = (plan_watch){.obstacle_revision = commons->rebuild.revision,
                                     .terrain_revision = commons->world->revision,
                                     .threat_revision = commons->world->threats.revision,
                                     .news_count = commons->rebuild.news_count};
}

void review_note_no_way_round(agent *self, bool only_obstacles)
{
    self->review.plan.through = true;
    self->review.plan.only_obstacles = only_obstacles;
}

void review_note_route(agent *self)
{
    self->review.route_revision = self->def.graph->revision;
}

void review_note_graph(agent *self)
{
    self->review.route_is_broken = false;
}

/* ---- Health and air ---- */

/* What the body will have lost in all, by the end of the route. */
static double foresee_damage(const agent *self, uint32_t first_leg)
{
    nav_path route = route_waypoints(self->route);
    if (!graph_minds_vitals(self->def.graph) || first_leg >= route.count)
        return self->body.vitals.damage;
    nav_path rest = {route.moves + first_leg - 1, route.count - first_leg + 1};
    return self->body.vitals.damage +
           forecast_damage(forecast_path(&self->def.graph->mover, self->body.vitals,
                                         self->body.position, rest));
}

void review_note_vitals(agent *self)
{
    self->review.damage_foreseen = foresee_damage(self, 1);
    self->review.damage_seen = self->body.vitals.damage;
    self->review.was_held_under = false;
}

static bool is_worse_than_foreseen(const agent *self)
{
    bool has_landed = self->follower.verdict != LEG_UNDER_WAY && !self->follower.paused;
    return foresee_damage(self, self->follower.waypoint ? self->follower.waypoint + has_landed
                                                        : 1) > self->review.damage_foreseen;
}

/* A plan allows neither for a wait under water nor for damage that is not the route's own. */
static void review_vitals(agent *self)
{
    review_state *review = &self->review;
    nav_vitals now = self->body.vitals;
    bool is_held_up = self->state.status != NAV_STATUS_MOVING || self->orders.stepping;
    review->was_held_under = now.breath > 0 && (review->was_held_under || is_held_up);
    bool was_hurt = now.damage != review->damage_seen && now.breath == 0;
    if (!(was_hurt || review->was_held_under) || is_held_up || !self->trip.has_route ||
        self->trip.is_fixed_path || !graph_minds_vitals(self->def.graph) || !agent_can_stop(self))
        return;
    review->was_held_under = false;
    review->damage_seen = now.damage;
    if (is_worse_than_foreseen(self))
        trip_want_route(self, was_hurt ? NAV_REASON_HURT : NAV_REASON_SHORT_OF_AIR);
}

/* ---- Edits of the terrain ---- */

/* A forecast takes it that no shortcut goes under water. */
static bool is_flooded(const nav_graph *graph, const leg *checked)
{
    if (checked->move.kind != NAV_MOVE_SHORTCUT || !graph_minds_vitals(graph))
        return false;
    nav_vec3 from = checked->from.position, way = vec_sub(checked->move.to.position, from);
    int32_t samples = floor_int(vec_length(way)) + 1;
    for (int32_t i = 1; i <= samples; i++) {
        if (!can_breathe_at(&graph->mover, vec_advance(from, way, (double)i / samples)))
            return true;
    }
    return false;
}

bool review_leg_survives(const agent *self, const leg *checked)
{
    nav_graph *graph = self->def.graph;
    const mover *who = &graph->mover;
    nav_move move;
    node_id from = graph_node_at(graph, checked->from);
    if (checked->move.kind != NAV_MOVE_SHORTCUT &&
        graph_edge_between(graph, from, graph_node_at(graph, checked->move.to), &move) &&
        move.kind == checked->move.kind && move.style == checked->move.style)
        return true;
    if (is_link(checked->move.kind) || is_flooded(graph, checked))
        return false;
    nav_body body = motor_place(who, checked->from.position);
    return view_fits(&who->view, motor_box(who, &body)) && leg_is_feasible(who, checked, &body);
}

/* At speed a body may run over a new hole, or into it, by a hair that a start from rest hides. */
static bool leg_in_hand_survives(const agent *self)
{
    const mover *who = agent_mover(self);
    const follower *own = &self->follower;
    bool is_running = motor_has_momentum(who) && own->active && !own->paused &&
                      !self->orders.stepping && own->verdict < LEG_DONE &&
                      is_walking(own->current.move.kind);
    return !is_running || who->motor->can_finish(who, &own->current, &self->body, own->progress);
}

/* A body may get along a spoilt shortcut by scraping past a new wall, and through a cobweb. */
static bool shortcut_survives(const agent *self, nav_path route, uint32_t index)
{
    nav_move move = route.moves[index];
    const uint32_t *origins = self->route->origins.items;
    route_context context = {self->route, self->def.graph, .limits = self->limits};
    return move.kind != NAV_MOVE_SHORTCUT || !motor_has_momentum(agent_mover(self)) ||
           self->def.graph->pathfinder ||
           shortcut_is_valid(&context, origins[index - 1], origins[index],
                             route.moves[index - 1].to.position, move.to.position, &move);
}

/* It leaves the graph once the deck has left its stop for good, with the body aboard or not. */
static bool is_ride_in_hand(const agent *self, uint32_t index)
{
    return index == self->follower.waypoint && self->follower.current.move.kind == NAV_MOVE_RIDE;
}

static bool route_survives_edits(const agent *self, nav_box edited)
{
    const mover *who = agent_mover(self);
    edited = box_grow(edited, 1 + view_overhang(&who->view), 2 + leg_headroom(who));
    nav_path route = route_waypoints(self->route);
    bool is_touched = false;
    for (uint32_t i = first_leg_ahead(self); i < route.count; i++) {
        leg ahead = leg_ahead(self, route, i);
        if (!leg_comes_near(who, &ahead, edited) || is_ride_in_hand(self, i))
            continue;
        if (!review_leg_survives(self, &ahead) || !shortcut_survives(self, route, i) ||
            (i == self->follower.waypoint && !leg_in_hand_survives(self)))
            return false;
        is_touched = true;
    }
    /* A route that gives up short of its goal may now go further. */
    return self->trip.reaches_goal && !(is_touched && is_worse_than_foreseen(self)) &&
           !hands_are_forestalled(self);
}

/* ---- Obstacles ---- */

/* Whether a published obstacle bars the part of the route that is in `region`. */
static bool route_is_barred_in(const agent *self, nav_box region)
{
    const mover *who = agent_mover(self);
    world_view view;
    overlay over = {.obstacles = true, .known = &self->commons->rebuild.published};
    if (!overlay_solids(&over, who->world, &view))
        return false;
    nav_path route = route_waypoints(self->route);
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

/* No way through the box is shorter than straight there and straight on, unless it takes a link. */
static bool could_save_way(const agent *self, nav_box opened)
{
    if (self->commons->world->links.count > 0)
        return true;
    nav_path route = route_waypoints(self->route);
    nav_vec3 at = self->body.position;
    double left = 0;
    for (uint32_t i = first_leg_ahead(self); i < route.count; i++) {
        left += nav_distance(at, route.moves[i].to.position);
        at = route.moves[i].to.position;
    }
    double through = distance_to_box(self->body.position, opened) + distance_to_box(at, opened);
    return greater(through, level_distance(self->body.position, at)) + WORTHWHILE_SAVING < left;
}

/* Doors that take turns could send it to and fro for ever, so it grows slower to react to them. */
static uint32_t patience(const agent *self)
{
    uint32_t turns = self->review.repaths;
    uint32_t doublings = turns > FREE_REPATHS ? turns - FREE_REPATHS : 0;
    double delay = self->def.repath_delay;
    if (doublings)
        delay = greater(delay, 0.25) * (1U << lesser_int((int32_t)doublings, DOUBLING_LIMIT));
    return agent_ticks(self, delay);
}

static void take_in(agent *self, obstacle_news news, uint64_t tags)
{
    plan_watch *watch = &self->review.plan;
    bool reopens = news.vacated && self->route->obstacles_met & tags &&
                   (watch->through || could_save_way(self, news.box));
    bool obstructs = !news.vacated && !watch->through && route_is_barred_in(self, news.box);
    if (!reopens && !obstructs)
        return;
    if (watch->reason == NAV_REASON_NONE) {
        watch->noticed_at_tick = self->trip.ticks;
        watch->where = news.box;
    }
    watch->where = box_union(watch->where, news.box);
    if (watch->reason != NAV_REASON_REOPENED)
        watch->reason = reopens ? NAV_REASON_REOPENED : NAV_REASON_OBSTRUCTED;
}

static void review_news(agent *self)
{
    const rebuilder *source = &self->commons->rebuild;
    uint64_t *reviewed = &self->review.plan.news_count;
    if (source->news_count - *reviewed > NEWS_REMEMBERED) {
        take_in(self, (obstacle_news){EVERYWHERE, .vacated = false}, UINT64_MAX);
        take_in(self, (obstacle_news){EVERYWHERE, .vacated = true}, UINT64_MAX);
        *reviewed = source->news_count;
    }
    while (*reviewed < source->news_count) {
        obstacle_news news = source->news[(*reviewed)++ % NEWS_REMEMBERED];
        take_in(self, news, tag_bit(news.tag));
    }
}

bool review_is_due(const agent *self)
{
    return agent_is_busy(self) && self->trip.has_route && !self->trip.is_fixed_path &&
           !self->hands.is_at_work &&
           (self->review.route_revision != self->def.graph->revision ||
            (self->def.auto_repath &&
             self->review.plan.news_count != self->commons->rebuild.news_count));
}

static void review_edits(agent *self, nav_box edited)
{
    bool survives = route_survives_edits(self, edited);
    self->review.route_is_broken = !survives && !self->def.auto_repath && self->trip.reaches_goal;
    review_note_route(self);
    breath_note_route(self);
    if (!survives && self->def.auto_repath)
        trip_want_route(self, NAV_REASON_WORLD_CHANGED);
}

void review_route(agent *self)
{
    if (self->def.auto_repath)
        review_news(self);
    uint64_t reviewed = self->review.route_revision;
    if (reviewed != self->def.graph->revision)
        review_edits(self, nav_world_edited_since(self->commons->world, reviewed));
}

void review_section(agent *self)
{
    review_edits(self, EVERYWHERE);
}

/* A route that waits at a door needs no other once that has opened, unless it goes out of its way:
 * it was planned to pass through as little as it could. */
static bool has_only_door_opened(const agent *self)
{
    const plan_watch *watch = &self->review.plan;
    return watch->through && !self->trip.goal.require_sight &&
           !route_is_barred_in(self, EVERYWHERE) && !could_save_way(self, watch->where);
}

bool review_calls_for_stop(const agent *self)
{
    const plan_watch *watch = &self->review.plan;
    return watch->reason != NAV_REASON_NONE &&
           self->trip.ticks - watch->noticed_at_tick > patience(self);
}

void review_think(agent *self)
{
    review_vitals(self);
    review_state *review = &self->review;
    nav_reason reason = review->plan.reason;
    bool stands_idle = review->plan.through && self->state.status == NAV_STATUS_WAITING &&
                       review->repaths <= FREE_REPATHS;
    if (reason == NAV_REASON_NONE || !self->trip.has_route ||
        (!stands_idle && self->trip.ticks - review->plan.noticed_at_tick < patience(self)) ||
        !agent_can_stop(self))
        return;
    review->plan.reason = NAV_REASON_NONE;

    /* What was in its way may have gone again by now. */
    if (reason == NAV_REASON_OBSTRUCTED ? !route_is_barred_in(self, review->plan.where)
                                        : has_only_door_opened(self)) {
        review->plan.through = false;
        return;
    }
    review->repaths++;
    trip_want_route(self, reason);
}

bool review_has_waited_enough(agent *self, uint32_t waited_ticks)
{
    review_state *review = &self->review;
    if (!self->dismount.active && review->plan.through && review->plan.only_obstacles &&
        self->commons->rebuild.revision == review->plan.obstacle_revision &&
        self->def.graph->revision == review->plan.terrain_revision)
        return false; /* the same search would give the same answer */
    uint32_t wait = patience(self);
    uint32_t longest = agent_ticks(
        self, greater(LONGEST_PATIENCE * self->def.blocked_timeout, self->def.repath_delay));
    if (waited_ticks <= (self->def.blocked_timeout > 0 && longest < wait ? longest : wait))
        return false;
    review->repaths += !review->plan.through;
    return true;
}
