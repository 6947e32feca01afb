#include "nav/crowd/member.h"

/* In strides. */
#define SIGHT 8.0     /* over which it surveys the traffic */
#define QUEUE_GAP 0.5 /* at which it all but stops behind another */
#define TURN_COST 0.5 /* of a right angle */

/* All round; and of those, the ones that it may go along, and push along. */
enum { HEADINGS = 24, FORWARD_HEADINGS = 9, PUSHING_HEADINGS = 5 };

/* Of agents in sight that go other ways. */
enum { THICK_IN_A_PASSAGE = 3, THICK_IN_THE_OPEN = 14 };

/* A whole number of ticks long, so that one step follows another at an even speed. */
static double step_length(const member *self)
{
    const mover *who = mover_of(self);
    double length = greater(self->stride.length, 2 * motor_stopping_distance(who, 0));
    return who->top_speed * greater(1, floor(length / who->top_speed + 0.5));
}

static double horizon(const member *self)
{
    return 4 * step_length(self);
}

static nav_vec3 way_to_aim(const member *self)
{
    return vec_level(last_stop(self).stance.position, self->avoidance.aim);
}

/* Straight on, a little to the right, a little to the left, and so on. */
static nav_vec3 heading_of(nav_vec3 forward, int index)
{
    static const double sines[] = {
        0, 0.258819045102521, 0.5, SQRT_2 / 2, 0.866025403784439, 0.965925826289068, 1};
    int turns = (index + 1) / 2, folded = turns > 6 ? 12 - turns : turns;
    return vec_advance(vec_scale(forward, turns > 6 ? -sines[6 - folded] : sines[6 - folded]),
                       vec_across(forward), index % 2 ? sines[folded] : -sines[folded]);
}

/* ---- Whether it is in the open ---- */

static bool can_walk(const member *self, nav_vec3 travel)
{
    return motor_try_walk(mover_of(self), last_stop(self).stance.position, travel, &(nav_vec3){0});
}

static bool has_room_along(const member *self, nav_vec3 travel)
{
    return can_walk(self, travel) || can_walk(self, vec_scale(travel, -1));
}

/* To step aside for another, whichever way that comes. */
static bool has_room(const member *self)
{
    return has_room_along(self, vec(self->stride.length, 0, 0)) &&
           has_room_along(self, vec(0, 0, self->stride.length));
}

/* The further it is off the leg, the further ahead it means to rejoin that. */
static nav_vec3 ahead_on_leg(const member *self, nav_path route, uint32_t waypoint)
{
    nav_vec3 here = last_stop(self).stance.position, end = route.moves[waypoint].to.position;
    nav_vec3 span = vec_level(end, route.moves[waypoint - 1].to.position), back = vec_unit(span);
    double left = lesser(vec_dot(vec_level(end, here), back), vec_length(span)) - horizon(self) -
                  8 * fabs(vec_dot(vec_level(end, here), vec_across(back)));
    return left > 0                      ? vec_advance(end, back, left)
           : waypoint + 1 == route.count ? home_nearest(self, here)
                                         : end;
}

static bool is_on_foot(nav_move move)
{
    return is_walking(move.kind) && move.to.mode == NAV_MODE_GROUND;
}

/* It turns a corner as soon as it can see round it. False if the way ahead is not all on foot. */
static bool find_aim(member *self, uint32_t *waypoint)
{
    nav_vec3 here = last_stop(self).stance.position;
    nav_path route = route_waypoints(self->agent.route);
    if (!is_on_route(self) || route.count == 1) {
        self->avoidance.aim = has_aim(self) ? home_nearest(self, here) : here;
        return true;
    }
    for (*waypoint += !*waypoint; is_on_foot(route.moves[*waypoint]); ++*waypoint) {
        nav_vec3 corner = route.moves[*waypoint].to.position;
        self->avoidance.aim = ahead_on_leg(self, route, *waypoint);
        if (*waypoint + 1 == route.count || nav_distance(here, corner) > horizon(self) ||
            (is_on_foot(route.moves[*waypoint + 1]) && !is_at(self, here, corner) &&
             !can_walk(self, vec_level(here, ahead_on_leg(self, route, *waypoint + 1)))))
            return true;
    }
    return false;
}

/* Counts those who cross its way, and thrice those who have stalled, in all and for each heading.
 * They count from further off on the right, so that streams keep to one side of each other. */
static int count_traffic(const member *self, nav_vec3 forward, int *by_heading)
{
    nav_vec3 here = feet_of(self), headings[FORWARD_HEADINGS];
    double stride = self->stride.length, sight = SIGHT * stride;
    int count = 0;
    for (int i = 0; i < FORWARD_HEADINGS; i++)
        headings[i] = heading_of(forward, i);
    nav_box home = home_ground(self).box;
    swept_box seen = swept_at(mover_of(self), vec_advance(here, forward, sight / 3));
    seen.box = box_grow(seen.box, 2 * sight / 3, sight);
    FOR_MEMBERS_NEAR (other, self->crowd, seen) {
        if (vec_dot(other->reservation.heading, forward) > 0.5 || !is_on_route(other) ||
            boxes_meet(home_ground(other).box, home))
            continue;
        nav_vec3 offset = vec_level(here, feet_of(other));
        int weight = has_passed(other, other->jam.moved_at, 1) ? 3 : 1;
        count += weight;
        for (int i = 0; i < FORWARD_HEADINGS; i++) { /* with no branches, which would be guesses */
            double aside = offset.z * headings[i].x - offset.x * headings[i].z;
            double ahead = offset.x * headings[i].x + offset.z * headings[i].z;
            by_heading[i] +=
                weight * ((aside >= -stride / 2) & (aside <= 3 * stride) & (ahead > 0));
        }
    }
    return count;
}

/* In a thick crowd a guide does best. But that is slow for a body that is many nodes wide, so where
 * there is room such a one only makes for the lane with the least traffic. */
static bool needs_guide(member *self)
{
    avoidance_state *own = &self->avoidance;
    if (!has_aim(self) || !has_passed(self, own->surveyed_at, 2))
        return has_aim(self) && own->wants_guide;
    nav_vec3 forward = vec_unit(way_to_aim(self));
    int traffic[FORWARD_HEADINGS] = {0};
    own->surveyed_at = self->crowd->tick;
    own->crossing = count_traffic(self, forward, traffic);
    own->is_thick = own->crossing >= THICK_IN_THE_OPEN;
    double least = INFINITY;
    for (int i = 0; i < FORWARD_HEADINGS; i++) {
        double cost = (1 + traffic[i] * own->is_thick) / vec_dot(heading_of(forward, i), forward);
        own->lane = cost < least ? i : own->lane;
        least = lesser(cost, least);
    }
    nav_vec3 side = vec_scale(vec_across(forward), SIGHT * self->stride.length);
    bool is_busy_here = own->crossing >= THICK_IN_A_PASSAGE;
    if (is_busy_here && has_passed(self, own->measured_at, (uint32_t)SIGHT)) {
        own->measured_at = self->crowd->tick;
        own->is_in_passage = !has_room_along(self, side);
    }
    own->wants_guide = (own->is_thick && !is_wide(self)) || (is_busy_here && own->is_in_passage);
    return own->wants_guide;
}

/* Only a guide weighs threats, or keeps to the moves of a model that does not smooth. */
static bool may_leave_graph(const member *self)
{
    const mover *who = mover_of(self);
    return (who->model.smoothing == NAV_SMOOTHING_SWEPT || who->is_outside) && !self->knot &&
           self->avoidance.off_until <= self->crowd->tick && self->agent.body.grounded &&
           !self->agent.body.wet && !self->agent.recovery.count &&
           !caution_applies(&self->agent.def.caution, who->world);
}

void avoidance_review(member *self)
{
    avoidance_state *own = &self->avoidance;
    uint32_t waypoint = self->agent.follower.waypoint;
    own->is_on &= is_stepping(self);
    bool has_space =
        own->is_on ? !own->met_walls || has_room(self) : may_leave_graph(self) && has_room(self);
    bool is_open = has_space && find_aim(self, &waypoint) && !needs_guide(self) &&
                   (own->is_on || can_walk(self, way_to_aim(self)));
    own->met_walls = false;
    if (is_open)
        follower_set_waypoint(&self->agent.follower, waypoint);
    else if (own->is_on)
        avoidance_break_off(self);
    own->is_on = is_open;
}

void avoidance_break_off(member *self)
{
    if (!is_in_the_open(self))
        return;
    self->avoidance.off_until = self->crowd->tick + UINT64_C(4) * self->stride.ticks;
    self->avoidance.is_on = false;
    stepping_find_graph(self);
    guidance_begin(self);
}

void avoidance_note_failure(member *self)
{
    bool has_way = self->guidance.guided && !is_parked(self);
    bool is_walled = self->avoidance.met_walls &&
                     (!has_room(self) || (has_way && !can_walk(self, self->guidance.wish.travel)));
    if (is_walled || (has_way && self->reservation.holder == NO_INDEX &&
                      (self->reservation.barrier.kind || has_passed(self, self->jam.moved_at, 1))))
        avoidance_break_off(self);
}

/* ---- Its choices ---- */

typedef struct {
    double length;
    const member *ends_at; /* may be NULL */
} free_run;

/* A neighbour as seen from the agent's box, which can then be taken for a point. */
typedef struct {
    const member *who;
    nav_box box;
    nav_vec3 drift;       /* how far it goes while the agent goes its reach */
    nav_vec3 apart, size; /* twice the way between their centres, and their sizes together */
} hindrance;

typedef struct {
    nav_box box; /* the agent's own */
    double reach;
    hindrance others[NEIGHBOUR_LIMIT];
    uint32_t count;
} outlook;

static nav_vec3 velocity_of(const member *self)
{
    nav_vec3 travel = self->reservation.steps[0].ground.travel;
    return self->reservation.count
               ? vec_scale(vec_unit(travel), lesser(vec_length(travel), mover_of(self)->top_speed))
               : vec_at_height(self->agent.body.velocity, 0);
}

/* The neighbours either go on as they are going, or stay at their last stops. */
static void look_round(const chooser *list, double reach, bool they_move, outlook *seen)
{
    const mover *who = mover_of(list->self);
    nav_box own = seen->box = stance_box(who, list->from.stance.position);
    seen->reach = reach;
    seen->count = 0;
    for (const neighbour *other = list->neighbours; other < list->neighbours + list->count;
         other++) {
        nav_box box = they_move ? body_ground(other->who).box : other->standing;
        nav_vec3 drift =
            they_move ? vec_scale(velocity_of(other->who), reach / who->top_speed) : vec(0, 0, 0);
        nav_vec3 near = vec_level(own.max, box.min), far = vec_level(own.min, box.max);
        seen->others[seen->count++] =
            (hindrance){other->who, box, drift, vec_add(near, far), vec_sub(far, near)};
    }
}

/* A quick test with no branches, which most fail. */
static inline bool may_meet(const hindrance *other, nav_vec3 closing)
{
    double x = other->apart.x - closing.x, z = other->apart.z - closing.z;
    double along_x = fabs(closing.x), along_z = fabs(closing.z);
    double aslant =
        fabs(x * closing.z - z * closing.x) - (other->size.x * along_z + other->size.z * along_x);
    return greater(aslant, greater(fabs(x) - other->size.x - along_x,
                                   fabs(z) - other->size.z - along_z)) <= CONTACT;
}

/* How far it could go along a heading before it met one of them. */
static free_run run_along(const outlook *seen, nav_vec3 heading)
{
    nav_vec3 travel = vec_scale(heading, seen->reach);
    free_run run = {seen->reach, NULL};
    for (const hindrance *other = seen->others; other < seen->others + seen->count; other++) {
        nav_vec3 closing = vec_sub(travel, other->drift);
        interval during;
        if (may_meet(other, closing) && box_sweep(seen->box, closing, other->box, &during) &&
            during.min * seen->reach < run.length)
            run = (free_run){during.min * seen->reach, other->who};
    }
    return run;
}

/* An aim that is over the horizon is only a direction. */
static nav_vec3 find_forward(const member *self)
{
    nav_vec3 way = way_to_aim(self);
    return heading_of(vec_unit(way),
                      vec_length(way) < horizon(self) - CONTACT ? 0 : self->avoidance.lane);
}

static void offer_heading(chooser *list, nav_vec3 heading, double length, double nearer)
{
    double cost = (double)mover_of(list->self)->straight_cost;
    nav_move move = {{vec_advance(list->from.stance.position, heading, length), NAV_MODE_GROUND},
                     NAV_MOVE_SHORTCUT,
                     .cost = 1 + (nav_cost)(length * cost)};
    choices_offer(list, (choice){move, {move.to, NO_NODE, false}, .unproven = false},
                  (nav_cost)(nearer * cost));
}

/* `run` is how far it foresees going. With no aim of its own, it leaves room at its pusher's. */
static void offer_step(chooser *list, nav_vec3 heading, double length, double run)
{
    const member *self = list->self;
    if (list->aim.pusher && !self->guidance.guided) {
        nav_vec3 end = vec_advance(list->from.stance.position, heading, length);
        double room =
            lesser(level_distance(end, list->aim.pusher->avoidance.aim), 2 * self->stride.length);
        offer_heading(list, heading, length, room / 2);
        return;
    }
    nav_vec3 way = way_to_aim(self), going = vec_unit(vec_at_height(self->agent.body.velocity, 0));
    double nearer = vec_length(way) < horizon(self) - CONTACT
                        ? vec_length(way) - nav_distance(vec_scale(heading, run), way)
                        : run * vec_dot(heading, find_forward(self));
    double turn = TURN_COST * vec_dot(going, vec_sub(going, heading));
    offer_heading(list, heading, length,
                  nearer - turn * clamp(nearer - length / 4, 0, self->stride.length));
}

/* Behind one that goes its way it slows down with the gap, so that a queue moves evenly and has
 * slack. A step that is shorter than a tick's travel is a slow one. */
static double choose_length(const member *self, nav_vec3 heading, free_run run)
{
    const member *ahead = run.ends_at;
    double tick = mover_of(self)->top_speed;
    double pace = (run.length - QUEUE_GAP * self->stride.length) / (2 * self->stride.ticks);
    if (!ahead)
        return run.length;
    if (motor_has_momentum(mover_of(self)))
        return run.length < self->stride.length ? 0 : run.length / 2;
    bool queues = !self->avoidance.crossing && is_busy(ahead) &&
                  vec_dot(ahead->reservation.heading, heading) > 0;
    return queues && pace < tick ? greater(pace, tick / 16) : tick * floor(run.length / 2 / tick);
}

/* It may push whoever stands in the way of a whole step. */
static void offer_ways_home(chooser *list)
{
    const member *self = list->self;
    double reach = lesser(vec_length(way_to_aim(self)), horizon(self));
    double whole = lesser(reach, step_length(self));
    nav_vec3 forward = find_forward(self);
    outlook moving, stopped;
    look_round(list, reach, true, &moving);
    choices_narrow(list, whole);
    look_round(list, whole, false, &stopped);
    for (int i = 0; i < FORWARD_HEADINGS; i++) {
        nav_vec3 heading = heading_of(forward, i);
        free_run run = run_along(&moving, heading), room = run_along(&stopped, heading);
        double length = lesser(room.length, choose_length(self, heading, run));
        if (length > mover_of(self)->top_speed / 100)
            offer_step(list, heading, length, run.length);
        if (room.ends_at && i < PUSHING_HEADINGS)
            offer_step(list, heading, whole, whole);
    }
}

static void offer_ways_aside(chooser *list)
{
    double unit = (list->aim.pusher->stride.length + list->self->stride.length) / 5;
    for (int i = 0; i < HEADINGS; i++) {
        nav_vec3 heading = heading_of(vec_unit(list->aim.way.travel), i);
        for (int units = 1; units <= 4; units++) {
            nav_vec3 end = vec_advance(list->from.stance.position, heading, units * unit);
            if (!swept_boxes_meet(swept_at(mover_of(list->self), end), list->aim.way))
                offer_step(list, heading, units * unit, units * unit);
        }
    }
}

/* Boxes that stand in rows and columns can be pushed one by one. */
static void offer_rows(chooser *list)
{
    nav_vec3 from = list->from.stance.position;
    double stride = list->self->stride.length;
    nav_cell at = cell_of(vec(from.x / stride + 0.5, 0, from.z / stride + 0.5));
    cell_range around = {{at.x - 1, 0, at.z - 1}, {at.x + 1, 0, at.z + 1}};
    outlook moving;
    if (!list->aim.pusher)
        look_round(list, 2.5 * stride, true, &moving);
    FOR_CELLS (cell, around) {
        nav_vec3 travel = vec_level(from, vec_scale(cell_corner(cell), stride));
        double length = vec_length(travel);
        double run = list->aim.pusher ? 0 : run_along(&moving, vec_unit(travel)).length;
        if (length > ON_NODE * stride)
            offer_step(list, vec_unit(travel), length, greater(length, run));
    }
}

void avoidance_offer(chooser *list)
{
    const member *self = list->self, *pusher = list->aim.pusher;
    bool is_thick =
        pusher ? pusher->avoidance.is_thick || self->avoidance.is_thick
               : self->avoidance.is_thick && vec_length(way_to_aim(self)) > self->stride.length;
    choices_find_neighbours(list,
                            pusher ? self->stride.length : horizon(self) * (is_thick ? 0.5 : 1.25));
    if (is_thick && is_wide(self) && !self->avoidance.met_walls)
        offer_rows(list);
    else
        (pusher ? offer_ways_aside : offer_ways_home)(list);
}

bool avoidance_try_walk(member *self, choice *option)
{
    const mover *who = mover_of(self);
    nav_vec3 from = last_stop(self).stance.position, *end = &option->move.to.position;
    bool is_allowed = motor_try_walk(who, from, vec_level(from, *end), end) &&
                      ground_multiplier(who, *end) <= ground_multiplier(who, from);
    nav_box middle = box_grow(stance_box(who, *end), -0.9 * who->body.radius, 0);
    is_allowed &= !motor_coasts(who) || view_supports(&who->view, middle); /* and not a brink */
    option->end.stance = option->move.to;
    self->avoidance.met_walls |= !is_allowed;
    return is_allowed;
}
