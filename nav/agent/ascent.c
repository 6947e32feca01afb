#include "nav/agent/agent.h"
#include "nav/graph/forecast.h"
#include "nav/search/search.h"

enum {
    LOOK_PERIOD = 10,
    SPARE_TICKS = 50, /* of air, for turning round, and until it next looks */
    LONGEST_ASCENT_TICKS = 500,
    CLAIMED_MOVES = 3,
    LEAN_TICKS = 60,
    MAKING_WAY_TICKS = 80,
    BREATHER_TICKS = NAV_BREATH_TICKS / 4, /* that a full breath takes */
    WORK_LIMIT = 2000, /* an agent whose trip is over has no share of the budget */
    RETREAT_LIMIT = 2
};

#define NO_WAY UINT32_MAX
#define DEEPEST_BOB 1.0

/* ---- Looking for air: each returns the ticks until the body would breathe, or NO_WAY ---- */

static const nav_controls STRAIGHT_UP = {.jump = true};

/* Out of the water, `jump` would be a leap. It goes no further than to air, so that it has come to
 * rest when it lets go. */
static nav_controls keys_held(const mover *who, nav_controls keys, const nav_body *body)
{
    keys.jump &= body->wet;
    keys.forward = keys.forward && !can_breathe_at(who, body->position);
    return keys;
}

/* Steps a copy of the body. False if it meets harm. */
static bool hold(const mover *who, const world_view *view, nav_body *body, nav_controls keys)
{
    body->vitals.breath = 1;
    motor_step(view, &who->body, body, keys_held(who, keys, body));
    return !seems_harmful(who, body->position, body->grounded);
}

/* It bobs while it breathes, and a current may carry it out of the water meanwhile. */
static bool can_stay(const mover *who, const world_view *view, nav_body body, nav_controls keys)
{
    double lowest = body.position.y - DEEPEST_BOB;
    for (int ticks = 0; ticks < BREATHER_TICKS; ticks++) {
        if (!hold(who, view, &body, keys) || body.position.y < lowest)
            return false;
    }
    return true;
}

static uint32_t try_holding(const agent *self, nav_controls keys)
{
    const mover *who = agent_mover(self);
    follow_context context = agent_following(self);
    world_view view = follow_surroundings(&context);
    nav_body body = self->body;
    for (uint32_t ticks = 0; ticks < (keys.forward ? LEAN_TICKS : LONGEST_ASCENT_TICKS); ticks++) {
        double height = body.position.y;
        bool is_safe = hold(who, &view, &body, keys);
        if (!is_safe || (!keys.forward && ticks > LOOK_PERIOD && body.position.y <= height))
            break;
        if (body.vitals.breath <= 1)
            return can_stay(who, &view, body, keys) ? ticks : NO_WAY;
    }
    return NO_WAY;
}

static bool is_safe_to_rise(const agent *self)
{
    follow_context context = agent_following(self);
    world_view view = follow_surroundings(&context);
    return can_stay(context.who, &view, self->body, STRAIGHT_UP);
}

/* Air that no stance has may be had over an edge, or beside what is overhead. */
static uint32_t try_leaning(const agent *self, nav_controls *keys)
{
    static const nav_vec3 ways[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    uint32_t ticks = NO_WAY;
    for (size_t i = 0; i < 2 * COUNT_OF(ways) && ticks == NO_WAY; i++) {
        nav_vec3 way = ways[i / 2];
        *keys = (nav_controls){way.x, way.z, .forward = true, .sneak = i % 2 == 0, .jump = i % 2};
        ticks = try_holding(self, *keys);
    }
    return ticks;
}

/* Leaves the path in `way_to_air`. It goes round the bodies of others, unless `own` is none. */
static uint32_t search_for_air(agent *self, nav_solid own, nav_caution caution)
{
    agent_commons *commons = self->commons;
    if (!commons->air_search)
        commons->air_search = nav_search_create(&commons->allocator);
    if (!agent_allocated(self, commons->air_search))
        return NO_WAY;
    nav_search_def def = nav_search_defaults();
    def.algorithm = NAV_ALGORITHM_DIJKSTRA;
    def.from = self->body.position;
    def.find_air = true;
    def.caution = caution;
    def.max_work = WORK_LIMIT;
    search_begin(commons->air_search, self->def.graph, &def,
                 &(overlay){.obstacles = true, .self = own}, (figure){0});
    nav_search_advance(commons->air_search, UINT64_MAX);
    nav_search_result result = nav_search_finish(commons->air_search);
    nav_path path = result.path;
    if (!agent_allocated(self, result.status != NAV_SEARCH_OUT_OF_MEMORY) ||
        result.status != NAV_SEARCH_FOUND ||
        !agent_allocated(
            self, ARRAY_ASSIGN(&commons->allocator, &self->way_to_air, path.moves, path.count)))
        return NO_WAY;
    return (uint32_t)forecast_dive(&self->def.graph->mover, path, 0) + 1;
}

static uint32_t ticks_of_air(const agent *self)
{
    return (uint32_t)greater_int(NAV_BREATH_TICKS - self->body.vitals.breath, SPARE_TICKS);
}

/* It keeps out of threats if it has the air for that. */
static uint32_t try_swimming(agent *self, nav_solid own)
{
    uint32_t ticks = caution_forbids_any(&self->def.caution, self->commons->world)
                         ? search_for_air(self, own, self->def.caution)
                         : NO_WAY;
    return ticks <= ticks_of_air(self) ? ticks : search_for_air(self, own, (nav_caution){0});
}

/* For a body whose `best` way round the others is too long. It calls on them if that is quicker. */
static uint32_t try_calling(agent *self, uint32_t best)
{
    ascent_state *own = &self->ascent;
    uint32_t through = try_swimming(self, (nav_solid){0});
    own->is_hemmed_in = through != NO_WAY && through + MAKING_WAY_TICKS < best;
    if (!own->is_hemmed_in) {
        if (own->swimmer.active)
            try_swimming(self, self->def.solid); /* which puts that way back */
        return best;
    }
    own->swimmer = (follower){0};
    own->keys = is_safe_to_rise(self) ? STRAIGHT_UP : (nav_controls){0};
    return through + MAKING_WAY_TICKS;
}

/* Sets off by the simplest way that is in time, or else by the quickest. */
static uint32_t look_for_air(agent *self)
{
    ascent_state *own = &self->ascent;
    uint32_t air_left = ticks_of_air(self);
    own->ticks_kept = 0;
    own->swimmer = (follower){0};
    own->keys = STRAIGHT_UP;
    uint32_t best = try_holding(self, STRAIGHT_UP);

    uint32_t swimming = best <= air_left ? NO_WAY : try_swimming(self, self->def.solid);
    if (swimming < best) {
        best = swimming;
        follower_start(&own->swimmer, agent_mover(self), &self->body, self->way_to_air.items[0].to);
    }
    nav_controls keys;
    uint32_t leaning = best <= air_left ? NO_WAY : try_leaning(self, &keys);
    if (leaning < best) {
        best = leaning;
        own->swimmer = (follower){0};
        own->keys = keys;
    }
    if (best == NO_WAY && !is_safe_to_rise(self))
        own->keys = (nav_controls){0};
    own->is_hemmed_in = false;
    return best > air_left && agent_has_company(self) ? try_calling(self, best) : best;
}

/* ---- Deciding to go ---- */

static bool has_air_ahead(const agent *self)
{
    nav_path route = route_waypoints(self->route);
    for (uint32_t i = route.count; i-- > self->follower.waypoint;) {
        if (can_breathe_at(agent_mover(self), route.moves[i].to.position))
            return true;
    }
    return false;
}

/* Whether it is on a route whose plan has allowed for its air. A chase may go on past its route. */
static bool is_provided_for(const agent *self)
{
    if (self->trip.is_fixed_path && agent_is_busy(self))
        return true;
    bool ends_with_route = !agent_pursues(self) ||
                           (self->trip.goal.kind == NAV_GOAL_PURSUE &&
                            self->pursuit.still_ticks > 0 && self->follower.verdict < LEG_DONE);
    return self->state.status == NAV_STATUS_MOVING && !self->orders.stepping &&
           (ends_with_route || has_air_ahead(self));
}

/* An agent that goes back and forth to what bars its way never waits there for long enough. */
static void leave_trip(agent *self)
{
    bool is_barred = self->state.status == NAV_STATUS_WAITING && self->waiting.barred_ticks;
    if (is_barred && self->def.blocked_timeout > 0 && self->ascent.retreats++ == RETREAT_LIMIT) {
        trip_finish(self, NAV_STATUS_BLOCKED,
                    (nav_event){.reason = NAV_REASON_WAY_BARRED, .hit = self->waiting.barrier});
        return;
    }
    self->ascent.has_left_trip = true;
    trip_put_off(self);
}

/* Something else may have given its trip a new route meanwhile. */
static bool goes_on(agent *self)
{
    if (!agent_is_busy(self))
        return self->body.vitals.breath > 0;
    if (self->state.status == NAV_STATUS_RECOVERING && self->body.vitals.breath == 0)
        trip_want_route(self, NAV_REASON_SHORT_OF_AIR);
    return self->state.status == NAV_STATUS_RECOVERING;
}

bool ascent_think(agent *self)
{
    ascent_state *own = &self->ascent;
    int32_t used = self->body.vitals.breath;

    /* In a long passage there is no refuge near, and to go for air early is the way to clear it. */
    bool is_urged = self->refuge.is_lacking;
    if (used == 0 || self->state.status == NAV_STATUS_MOVING || is_urged)
        own->patience = 0;
    if (own->is_under_way)
        return own->is_under_way = goes_on(self);
    if (used == 0 || self->state.status == NAV_STATUS_IDLE ||
        !graph_minds_vitals(self->def.graph) || is_provided_for(self) ||
        ++own->ticks_kept < LOOK_PERIOD + own->patience)
        return false;

    uint32_t ticks = look_for_air(self);
    int32_t slack =
        ticks == NO_WAY ? SPARE_TICKS : NAV_BREATH_TICKS - SPARE_TICKS - used - (int32_t)ticks;
    own->patience = (uint32_t)greater_int(slack / 4, 0);
    own->is_under_way =
        ticks > 0 && (slack <= 0 || (is_urged && ticks != NO_WAY && !own->is_hemmed_in));
    if (own->is_under_way && agent_is_busy(self))
        leave_trip(self);
    return own->is_under_way;
}

void ascent_break_off(agent *self)
{
    self->ascent.is_under_way = false;
}

/* ---- Going ---- */

bool ascent_claims(const agent *self, nav_box *zone)
{
    const ascent_state *own = &self->ascent;
    if (!own->is_under_way || !own->swimmer.active)
        return false;
    const mover *who = agent_mover(self);
    *zone = motor_box(who, &self->body);
    uint32_t first = own->swimmer.waypoint;
    for (uint32_t i = first; i < self->way_to_air.count && i < first + CLAIMED_MOVES; i++)
        *zone = box_union(*zone, stance_box(who, self->way_to_air.items[i].to.position));
    return true;
}

nav_controls ascent_steer(agent *self)
{
    ascent_state *own = &self->ascent;
    nav_path way = {self->way_to_air.items, self->way_to_air.count};
    if (own->is_hemmed_in)
        distress_call(self, way);
    else
        distress_renew(self);
    if (!agent_run_errand(self, &own->swimmer, way) && ++own->ticks_kept >= LOOK_PERIOD)
        look_for_air(self);
    return own->swimmer.active ? follower_steer(&own->swimmer, agent_mover(self), &self->body)
                               : keys_held(agent_mover(self), own->keys, &self->body);
}
