#include "nav/graph/caution.h"

#define LAST_RESORT_COST 100
#define DRIFT_MARGIN 0.1 /* a body may drift off its line, or settle a little off its stance */

nav_caution nav_caution_defaults(void)
{
    return (nav_caution){NAV_THREATS_FORBIDDEN, NAV_THREATS_COSTLY, .cost = 10};
}

bool caution_is_valid(const nav_caution *caution)
{
    return caution->active <= NAV_THREATS_FORBIDDEN &&
           caution->remembered <= NAV_THREATS_FORBIDDEN &&
           in_range(caution->cost, 0, NAV_COST_MULTIPLIER_LIMIT);
}

static bool any_ruled(const nav_caution *caution, const nav_world *world, nav_threat_rule rule)
{
    return (caution->active == rule && world->threats.active.count) ||
           (caution->remembered == rule && world->threats.remembered.count);
}

bool caution_forbids_any(const nav_caution *caution, const nav_world *world)
{
    return any_ruled(caution, world, NAV_THREATS_FORBIDDEN);
}

bool caution_applies(const nav_caution *caution, const nav_world *world)
{
    return caution_forbids_any(caution, world) || any_ruled(caution, world, NAV_THREATS_COSTLY);
}

nav_caution caution_relaxed(nav_caution caution)
{
    if (caution.active == NAV_THREATS_FORBIDDEN || caution.remembered == NAV_THREATS_FORBIDDEN)
        caution.cost = greater(caution.cost, LAST_RESORT_COST);
    caution.active = caution.active ? NAV_THREATS_COSTLY : NAV_THREATS_IGNORED;
    caution.remembered = caution.remembered ? NAV_THREATS_COSTLY : NAV_THREATS_IGNORED;
    return caution;
}

/* Visits the threats that the box meets, and then the marks, as far as each are asked for. */
static inline void visit_zones(const nav_world *world, const nav_body_def *body, bool threats,
                               bool marks, nav_box box, nav_vec3 travel, zone_visitor *visit,
                               void *context)
{
    uint32_t against = body->flying ? NAV_AGAINST_AIR : NAV_AGAINST_GROUND;
    if ((!threats || zones_visit(&world->threats.active, against, box, travel, visit, context)) &&
        marks)
        zones_visit(&world->threats.remembered, against, box, travel, visit, context);
}

void caution_visit_barriers(const nav_caution *caution, const mover *who, nav_box box,
                            zone_visitor *visit, void *context)
{
    visit_zones(who->world, &who->body, caution->active == NAV_THREATS_FORBIDDEN,
                caution->remembered == NAV_THREATS_FORBIDDEN, box, vec(0, 0, 0), visit, context);
}

static bool note_latest_change(void *context, const threat_zone *zone)
{
    uint64_t *latest = context;
    *latest = zone->changed_at > *latest ? zone->changed_at : *latest;
    return true;
}

bool caution_meets_change(const nav_caution *caution, const mover *who, nav_box box,
                          nav_vec3 travel, uint64_t revision)
{
    uint64_t latest = 0;
    visit_zones(who->world, &who->body, caution->active != NAV_THREATS_IGNORED,
                caution->remembered == NAV_THREATS_FORBIDDEN, box, travel, note_latest_change,
                &latest);
    return latest > revision;
}

/* The first of the strongest zones that a box meets. A threat has a strength of 1. */
typedef struct {
    const threat_map *map;
    const threat_zone *zone;
    double strength;
} worst_zone;

static bool note_worst(void *context, const threat_zone *zone)
{
    worst_zone *worst = context;
    double strength = zone->generation ? 1 : mark_strength(worst->map, zone);
    if (strength > worst->strength)
        *worst = (worst_zone){worst->map, zone, strength};
    return strength < 1;
}

/* Among those to which the caution applies `rule`. */
static inline worst_zone find_worst(const nav_world *world, const nav_caution *caution,
                                    nav_threat_rule rule, const nav_body_def *body, nav_box box,
                                    nav_vec3 travel)
{
    worst_zone worst = {.map = &world->threats};
    visit_zones(world, body, caution->active == rule, caution->remembered == rule, box, travel,
                note_worst, &worst);
    return worst;
}

static nav_hit hit_of(worst_zone met)
{
    if (!met.zone)
        return (nav_hit){0};
    const nav_threat_def *def = &met.zone->def;
    return (nav_hit){NAV_HIT_THREAT,
                     box_grow(box_of_point(def->position), def->radius, def->radius),
                     .tag = def->tag};
}

/* A body that keeps to the ground may take a step anywhere on its way, so it counts as at both
 * heights throughout. */
static worst_zone find_forbidden(const nav_caution *caution, const mover *who, nav_box box,
                                 nav_vec3 travel)
{
    if (travel.y != 0 && motor_follows_slopes(who)) {
        box = box_union(box, box_shift(box, vec(0, travel.y, 0)));
        travel.y = 0;
    }
    return find_worst(who->world, caution, NAV_THREATS_FORBIDDEN, &who->body, box, travel);
}

nav_hit caution_barrier(const nav_caution *caution, const mover *who, nav_box box, nav_vec3 travel)
{
    return hit_of(find_forbidden(caution, who, box, travel));
}

bool caution_bars(const nav_caution *caution, const mover *who, nav_box box, nav_vec3 travel)
{
    return find_forbidden(caution, who, box, travel).zone;
}

typedef struct {
    const nav_caution *caution;
    const mover *who;
} flight_query;

static nav_hit test_for_barrier(const void *context, nav_box box, nav_vec3 travel)
{
    const flight_query *query = context;
    return caution_barrier(query->caution, query->who, box, travel);
}

nav_hit caution_flight_barrier(const nav_caution *caution, const mover *who, const leg *made)
{
    if (!caution_forbids_any(caution, who->world) || is_action(made->move.kind))
        return (nav_hit){0};
    flight_query query = {caution, who};
    if (is_link(made->move.kind))
        return link_test(who, made, test_for_barrier, &query);
    return who->motor->test_flight ? who->motor->test_flight(who, made, test_for_barrier, &query)
                                   : (nav_hit){0};
}

bool caution_leaves_room(const nav_caution *caution, const mover *who, nav_vec3 from, nav_vec3 to)
{
    nav_box box = box_grow(stance_box(who, from), DRIFT_MARGIN, DRIFT_MARGIN);
    return !caution_bars(caution, who, box, vec_sub(to, from));
}

nav_hit caution_barrier_with_room(const nav_caution *caution, const mover *who, nav_box box,
                                  nav_vec3 travel)
{
    nav_box wide = box_grow(box, DRIFT_MARGIN, 0);
    bool keeps_room = motor_coasts(who) && !caution_bars(caution, who, wide, vec(0, 0, 0));
    return caution_barrier(caution, who, keeps_room ? wide : box, travel);
}

nav_cost caution_toll(const nav_caution *caution, const mover *who, nav_vec3 from, nav_vec3 to)
{
    nav_box box = stance_box(who, from);
    nav_vec3 travel = vec_sub(to, from);
    if (caution_barrier_with_room(caution, who, box, travel).kind != NAV_HIT_NOTHING)
        return TOLL_FORBIDDEN;
    double strength =
        find_worst(who->world, caution, NAV_THREATS_COSTLY, &who->body, box, travel).strength;
    if (strength == 0)
        return 0;
    return (nav_cost)(strength * caution->cost * vec_length(travel) * (double)who->straight_cost);
}

nav_exposure nav_world_exposure(const nav_world *world, const nav_body_def *def, nav_vec3 from,
                                nav_vec3 to)
{
    const nav_caution apart = {NAV_THREATS_FORBIDDEN, NAV_THREATS_COSTLY, .cost = 0};
    nav_box box = body_box(def, from);
    nav_vec3 travel = vec_sub(to, from);
    return (nav_exposure){hit_of(find_worst(world, &apart, apart.active, def, box, travel)),
                          find_worst(world, &apart, apart.remembered, def, box, travel).strength};
}
