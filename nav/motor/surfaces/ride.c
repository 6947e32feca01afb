/* Riding a platform. The body has no clock, so it goes by where the deck is: it makes for the other
 * side while the deck is near its stop, never steps where there is nothing to stand on, and goes
 * back to wait when the deck leaves without it.
 *
 * A vehicle can neither chase a deck nor jump back from one. So it crosses only to or from a deck
 * that stands at its stop, and if that will come round again, only once it has waited for it. */
#include "nav/motor/surfaces/body.h"

/* In radii. */
#define WIDEST_GAP 0.7 /* to cross; a capsule would slip from a brink at much more */
#define DECK_MARGIN 1.25
#define TEST_STRIDE 0.125

#define LEAD_SECONDS 1.0 /* before it comes on the level, a deck is near */
#define SPARE_SECONDS 10.0
#define SPARE_TICKS 2.0

enum { VEHICLE_LEGS = 3 }; /* onto the deck, across it and off, each after a turn */

typedef struct {
    const platform *platform;
    uint32_t boarding, alighting; /* stops */
    surface_walker body;
} ride;

static ride ride_of(const world_view *view, const nav_body_def *def, const platform *which,
                    const leg *ridden)
{
    ride made = {which, platform_stop_near(which, ridden->from.position),
                 platform_stop_near(which, ridden->move.to.position),
                 walker_of(view, def->radius, def->height)};
    made.body.deck = &which->deck;
    return made;
}

static nav_box stop_box(const ride *self, uint32_t stop)
{
    return self->platform->stops.items[stop].box;
}

static double clamp_or_centre(double value, double low, double high)
{
    return low < high ? clamp(value, low, high) : (low + high) / 2;
}

/* The place on a deck that is nearest to one beside it, with the whole body aboard. */
static nav_vec3 spot_on(nav_box deck, nav_vec3 place, double radius)
{
    nav_box inner = box_grow(deck, -DECK_MARGIN * radius, 0);
    return vec(clamp_or_centre(place.x, inner.min.x, inner.max.x), deck.max.y,
               clamp_or_centre(place.z, inner.min.z, inner.max.z));
}

static bool has_ground(const surface_walker *body, nav_vec3 place)
{
    surface_walker probe = probe_of(body);
    return walker_floor(&probe, place, body->step, walker_greatest_lift(body)) > -INFINITY;
}

static bool is_safe_step(const surface_walker *body, nav_vec3 to, nav_vec3 heading)
{
    return has_ground(body, to) ||
           has_ground(body, vec_advance(to, heading, WIDEST_GAP * body->radius));
}

static nav_vec3 travel_on_from(const platform *which, uint32_t stop)
{
    uint32_t next = platform_next_stop(which, stop);
    return next < which->stops.count
               ? vec_sub(which->stops.items[next].box.min, which->stops.items[stop].box.min)
               : vec(0, 0, 0);
}

/* Of the deck, a second, between a stop and the next. */
static nav_vec3 velocity_on_from(const platform *which, uint32_t stop)
{
    nav_vec3 travel = travel_on_from(which, stop);
    if (vec_length(travel) == 0)
        return travel;
    double time = platform_time_between(which, stop, platform_next_stop(which, stop)) -
                  which->stops.items[stop].pause;
    return vec_scale(travel, 1 / greater(time, CONTACT));
}

static nav_vec3 velocity_into(const platform *which, uint32_t stop)
{
    return velocity_on_from(which, (stop + which->stops.count - 1) % which->stops.count);
}

/* ---- The controller ---- */

static const platform *platform_of(const nav_world *world, const leg *ridden)
{
    uint32_t index = ridden->move.style;
    return index < world->platforms.count && world->platforms.items[index].stops.count
               ? &world->platforms.items[index]
               : NULL;
}

static nav_vec3 offset_from(const ride *self, uint32_t stop)
{
    return vec_sub(self->platform->deck.bounds.min, stop_box(self, stop).min);
}

static bool is_near(const ride *self, const steering *now, uint32_t stop)
{
    nav_vec3 offset = offset_from(self, stop);
    if (is_vehicle(now->def))
        return vec_length(offset) <= CONTACT &&
               (now->progress->was_settled || self->platform->lap == 0);
    return fabs(offset.y) <= self->body.step / 2 + CONTACT &&
           vec_length(offset) <=
               LEAD_SECONDS *
                   greater(now->def->speed, vec_length(velocity_into(self->platform, stop)));
}

static bool is_aboard(const ride *self, const steering *now)
{
    nav_box deck = self->platform->deck.bounds;
    return box_holds(box_between_heights(deck, deck.max.y - now->def->tolerance - SAME_FLOOR,
                                         deck.max.y + now->def->height / 2),
                     now->body->position);
}

static nav_vec3 choose_aim(const ride *self, const steering *now)
{
    nav_vec3 feet = now->body->position, from = now->leg->from.position,
             to = now->leg->move.to.position;
    double radius = now->def->radius, near = now->def->tolerance + CONTACT;
    nav_vec3 way_in = vec_add(spot_on(stop_box(self, self->boarding), from, radius),
                              offset_from(self, self->boarding));
    nav_vec3 way_out = vec_add(spot_on(stop_box(self, self->alighting), to, radius),
                               offset_from(self, self->alighting));
    leg_progress *progress = now->progress;
    if (!is_aboard(self, now)) {
        if (progress->landed && nav_distance(feet, to) < nav_distance(feet, from))
            return to;
        progress->was_settled &= !progress->launched;
        progress->launched = progress->landed = false;
        return is_near(self, now, self->boarding) ? way_in : from;
    }
    /* It goes straight in and straight out, as there may be a door at either end. */
    progress->was_settled &= progress->launched || level_distance(feet, way_in) > near;
    progress->launched |= level_distance(feet, way_in) <= near;
    progress->landed |= progress->launched && level_distance(feet, way_out) <= near;
    return !progress->launched                                       ? way_in
           : progress->landed && is_near(self, now, self->alighting) ? to
                                                                     : way_out;
}

/* How much of `length` has ground under it. */
static double measure_safe(const ride *self, nav_vec3 feet, nav_vec3 heading, double length)
{
    double safe = 0;
    while (safe < length) {
        double next = lesser(safe + TEST_STRIDE * self->body.radius, length);
        if (!is_safe_step(&self->body, vec_advance(feet, heading, next), heading))
            break;
        safe = next;
    }
    return safe;
}

/* The deck may leave at any moment, so it creeps over the edge of that. */
static double measure_room(const ride *self, const steering *now, nav_vec3 aim)
{
    nav_vec3 feet = now->body->position, way = vec_level(feet, aim);
    nav_box deck = box_between_heights(self->platform->deck.bounds, feet.y - 1, feet.y + 1);
    double stride = TEST_STRIDE * now->def->radius, length = vec_length(way), to_edge = stride;
    while (to_edge < length &&
           box_holds(deck, vec_advance(feet, vec_unit(way), to_edge)) == box_holds(deck, feet))
        to_edge += stride;
    bool stops_at_once = now->def->acceleration == 0;
    return measure_safe(self, feet, vec_unit(way),
                        stops_at_once ? length : lesser(length, to_edge));
}

/* While it waits it turns the way that it will go. Once it faces that with the deck away, it has
 * settled, and has the whole of the next pause to cross in. */
static nav_controls steer_vehicle(const ride *self, const steering *now, nav_vec3 aim)
{
    leg_progress *progress = now->progress;
    const nav_body *body = now->body;
    if (level_distance(body->position, aim) > now->def->tolerance + CONTACT ||
        vehicle_rolls(now->def, body))
        return vehicle_steer_to(now, aim, measure_room(self, now, aim));
    uint32_t stop = progress->landed ? self->alighting : self->boarding;
    nav_vec3 landing = progress->landed ? now->leg->move.to.position : now->leg->from.position;
    nav_vec3 inward = vec_level(landing, spot_on(stop_box(self, stop), landing, now->def->radius));
    nav_vec3 way = vec_scale(vec_unit(inward), progress->landed ? -1 : 1);
    progress->was_settled =
        vehicle_can_face(now->def, body, way) && vec_length(offset_from(self, stop)) > CONTACT;
    return (nav_controls){way.x, way.z, .forward = false};
}

nav_controls ride_steer(const steering *now)
{
    if (!platform_of(now->view->world, now->leg))
        return (nav_controls){0};
    ride self = ride_of(now->view, now->def, platform_of(now->view->world, now->leg), now->leg);
    nav_vec3 aim = choose_aim(&self, now);
    if (is_vehicle(now->def))
        return steer_vehicle(&self, now, aim);
    nav_controls controls = constant_speed_steer_to(now, aim);
    nav_vec3 travel = constant_speed_travel(now->def, &controls);
    /* At a brink it edges on by less, since a whole tick's travel may be wider than the gap. */
    double length = vec_length(travel);
    double safe = measure_safe(&self, now->body->position, vec_unit(travel), length);
    if (safe < length)
        controls.throttle = safe / constant_top_speed(now->def);
    return safe > 0 ? controls : (nav_controls){0};
}

leg_verdict ride_watch(const steering *now)
{
    const platform *which = platform_of(now->view->world, now->leg);
    nav_vec3 feet = now->body->position, to = now->leg->move.to.position;
    if (level_distance(feet, to) <= now->def->tolerance + CONTACT &&
        fabs(feet.y - to.y) <= SAME_HEIGHT + now->def->tolerance)
        return LEG_DONE;
    if (!which)
        return LEG_STALLED;
    if (feet.y < lesser(lesser(now->leg->from.position.y, to.y), which->deck.bounds.max.y) -
                     now->def->height)
        return LEG_MISSED;
    ride self = ride_of(now->view, now->def, which, now->leg);
    if (self.boarding < which->passed && !now->progress->landed && !is_aboard(&self, now))
        return LEG_STALLED;
    /* It may have just missed the platform, and then be too late to step off as well. */
    const nav_stop *last = &which->stops.items[which->stops.count - 1];
    double timetable = which->lap > 0 ? 3 * which->lap : last->time;
    double walk = vec_length(vec_sub(last->box.max, last->box.min)) / now->def->speed;
    double handling = VEHICLE_LEGS * nav_path_handling_ticks((nav_path){0}, now->def);
    return now->progress->ticks++ >
                   (timetable + 2 * walk + SPARE_SECONDS) * now->def->tick_rate + handling
               ? LEG_STALLED
               : LEG_UNDER_WAY;
}

/* ---- What a planner admits ---- */

/* The length of the way that has no ground under it. INFINITY if the body cannot go that way. */
static double measure_gap(const surface_walker *body, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 travel = vec_level(from, to);
    int32_t strides = floor_int(vec_length(travel) / (TEST_STRIDE * body->radius)) + 1;
    double gap = 0;
    for (int32_t i = 1; i <= strides; i++)
        gap += has_ground(body, vec_advance(from, travel, (double)i / strides))
                   ? 0
                   : vec_length(travel) / strides;
    return walk_reaches(walker_walk(body, from, travel), to) ? gap : INFINITY;
}

static bool is_out_of_its_way(const mover *who, const platform *which, nav_vec3 feet)
{
    for (uint32_t i = 0; i < which->stops.count; i++) {
        if (box_sweep(which->stops.items[i].box, travel_on_from(which, i), stance_box(who, feet),
                      &(interval){0}))
            return false;
    }
    return true;
}

/* For how long a deck that moves so is near enough to its stop to be stepped onto. */
static double time_in_reach(const surface_walker *body, nav_vec3 velocity, double gap)
{
    double level = level_distance(velocity, vec(0, 0, 0)) / (WIDEST_GAP * body->radius - gap);
    double hurry = greater(level, fabs(velocity.y) / greater(body->step / 2, CONTACT));
    return hurry > 0 ? 1 / hurry : 0;
}

/* A vehicle all but stops at the deck's edge. If the deck leaves on the level, it is enough to be
 * over that, whether on the way in or out. */
static double vehicle_crossing_ticks(const mover *who, double gap, double way, bool leaves_level)
{
    double margin = DECK_MARGIN * who->body.radius;
    double length =
        leaves_level ? greater(way - margin, margin + gap) + TEST_STRIDE * who->body.radius : way;
    double lost = leaves_level ? vehicle_lost_ticks(&who->body, length)
                               : 2 * vehicle_lost_ticks(&who->body, length / 2);
    return length / who->top_speed + lost;
}

/* Where a deck comes on the level, the body is at the brink by then, and has only the gap to cross.
 */
static bool stays_long_enough(const mover *who, const surface_walker *body, const platform *which,
                              uint32_t stop, double gap, double way)
{
    if (platform_next_stop(which, stop) == which->stops.count)
        return true;
    nav_vec3 coming = velocity_into(which, stop), going = velocity_on_from(which, stop);
    if (is_vehicle(&who->body))
        return which->stops.items[stop].pause * who->body.tick_rate >=
               vehicle_crossing_ticks(who, gap, way, going.y == 0) + SPARE_TICKS;
    double time = which->stops.items[stop].pause + time_in_reach(body, coming, gap) +
                  time_in_reach(body, going, gap);
    bool comes_level = coming.y == 0 && (stop > 0 || which->lap > 0);
    return time * who->body.tick_rate >= (comes_level ? gap : way) / who->top_speed + SPARE_TICKS;
}

bool ride_can_board(const mover *who, uint32_t index, uint32_t stop, nav_vec3 feet)
{
    const platform *which = &who->world->platforms.items[index];
    convex_shape deck = platform_deck(which->stops.items[stop].box);
    surface_walker body = walker_of(&who->view, who->body.radius, who->body.height);
    body.deck = &deck;
    nav_vec3 spot = spot_on(deck.bounds, feet, body.radius);
    if (stop < which->passed || platform_stop_near(which, feet) != stop ||
        !is_out_of_its_way(who, which, feet))
        return false;
    double gap = greater(measure_gap(&body, feet, spot), measure_gap(&body, spot, feet));
    return gap < (WIDEST_GAP - TEST_STRIDE) * body.radius &&
           stays_long_enough(who, &body, which, stop, gap, level_distance(feet, spot));
}

/* What a rider who stands at `spot` at the first stop is carried into. */
static nav_hit sweep_carried(const world_view *view, const nav_body_def *def, const ride *self,
                             nav_vec3 spot)
{
    nav_hit hit = {0};
    for (uint32_t stop = self->boarding;
         stop != self->alighting && stop < self->platform->stops.count && !hit.kind;
         stop = platform_next_stop(self->platform, stop)) {
        nav_vec3 travel = travel_on_from(self->platform, stop);
        hit = view_sweep(view, body_box(def, spot), travel);
        spot = vec_add(spot, travel);
    }
    return hit;
}

/* Where it waits to get off, as the deck is at the stop where it got on. */
static nav_vec3 way_out_of(const ride *self, const leg *ridden)
{
    nav_box first = stop_box(self, self->boarding), last = stop_box(self, self->alighting);
    return vec_add(spot_on(last, ridden->move.to.position, self->body.radius),
                   vec_sub(first.min, last.min));
}

nav_hit ride_sweep(const world_view *view, const nav_body_def *def, const leg *ridden)
{
    const platform *which = platform_of(view->world, ridden);
    if (!which)
        return (nav_hit){0};
    ride self = ride_of(view, def, which, ridden);
    world_view others = *view; /* a lift that is on its way is in its own shaft */
    others.ridden = which;
    return sweep_carried(&others, def, &self, way_out_of(&self, ridden));
}

nav_hit ride_sweep_walks(const world_view *view, const nav_body_def *def, const leg *ridden)
{
    const platform *which = platform_of(view->world, ridden);
    if (!which)
        return (nav_hit){0};
    ride self = ride_of(view, def, which, ridden);
    nav_vec3 from = ridden->from.position, to = ridden->move.to.position;
    nav_vec3 way_in = spot_on(stop_box(&self, self.boarding), from, def->radius);
    nav_vec3 alighted = spot_on(stop_box(&self, self.alighting), to, def->radius);
    nav_hit hit = leg_sweep(view, def, from, way_in);
    hit = hit.kind ? hit : leg_sweep(view, def, way_in, way_out_of(&self, ridden));
    return hit.kind ? hit : leg_sweep(view, def, alighted, to);
}

bool ride_admit(const mover *who, leg *ridden)
{
    const platform *which = &who->world->platforms.items[ridden->move.style];
    ride self = ride_of(&who->view, &who->body, which, ridden);
    double carried = platform_time_between(which, self.boarding, self.alighting);
    nav_vec3 from = ridden->from.position, to = ridden->move.to.position;
    nav_vec3 way_in = spot_on(stop_box(&self, self.boarding), from, self.body.radius),
             alighted = spot_on(stop_box(&self, self.alighting), to, self.body.radius);
    nav_vec3 way_out = way_out_of(&self, ridden);
    if (carried == INFINITY || sweep_carried(&who->view, &who->body, &self, way_in).kind ||
        sweep_carried(&who->view, &who->body, &self, way_out).kind ||
        !view_passes(&who->view, stance_box(who, way_in), vec_level(way_in, way_out)))
        return false;
    /* On average it waits for half a lap. */
    double walked = level_distance(from, way_in) + level_distance(way_in, way_out) +
                    level_distance(alighted, to);
    double ticks = (which->lap / 2 + carried) * who->body.tick_rate + walked / who->top_speed;
    if (is_vehicle(&who->body)) {
        /* It lets a deck go that is there before it, and may not be ready to get off in time. */
        double across = motor_ticks_from_rest(who, level_distance(way_in, way_out)) +
                        vehicle_half_turn_ticks(&who->body);
        double laps = across > carried * who->body.tick_rate ? 1.5 : 0.5;
        ticks += laps * which->lap * who->body.tick_rate + across;
    }
    ridden->move.cost = (nav_cost)(lesser(ticks, 1e9) * NAV_COST_PER_TICK) + 1;
    return true;
}
