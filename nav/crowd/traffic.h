/* Traffic: how agents that have solids share the ground.
 *
 * An agent cruises along its route, and reserves a short stretch ahead (cruise.c). Under plain
 * reservations it waits where that is taken. By priority it begins to go step by step, about a
 * body's width at a time, until the way is clear again.
 *
 * Steps are handed out as in Okumura's PIBT (push.c): the agent with precedence takes the best of
 * its choices (choices.c), and whoever stands there must first take a step of its own. In a passage
 * too narrow for that, the two back out together to where they can pass (passing.c).
 *
 * There are no rounds. Each step is planned as if all earlier ones were over, and on the way waits
 * only for the earlier ones that are not (steps.c). So no two bodies meet, no ring of agents waits
 * for itself, and agents may differ in size and speed. */
#ifndef NAV_CROWD_TRAFFIC_H
#define NAV_CROWD_TRAFFIC_H

#include "nav/agent/agent.h"

#define ON_NODE 0.08

/* ---- For the rest of the agent ---- */

/* After the searches and before agents act. Does up to `budget` units of work, and returns them. */
uint64_t traffic_tick(nav_crowd *crowd, uint64_t budget);
void traffic_release(nav_crowd *crowd);

void traffic_add(agent *self);
void traffic_note_goal(nav_crowd *crowd, agent *self);
void traffic_note_route(nav_crowd *crowd, agent *self);
void traffic_note_finish(nav_crowd *crowd, agent *self);
void traffic_note_graph(agent *self);

/* Stops stepping, and gives up all that it has reserved. */
void traffic_withdraw(agent *self);
void traffic_remove(nav_crowd *crowd, agent *self);

/* Takes the place of following the route, for an agent that is stepping. */
void steps_act(nav_crowd *crowd, agent *self);

nav_reservation traffic_reservation(const agent *self);

/* ---- traffic.c ---- */

/* Gives a stepping agent its status, which may be that it is blocked. */
void traffic_judge_wait(nav_crowd *crowd, agent *self);

/* ---- claims.c: who is where ---- */

static inline uint64_t later_tick(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline const mover *mover_of(const agent *self)
{
    return &self->def.graph->who;
}

static inline bool has_settled(const agent *self)
{
    return self->state.status == NAV_STATUS_ARRIVED;
}

/* It has arrived, and is in its place. */
static inline bool is_parked(const agent *self)
{
    return has_settled(self) && !self->state.aside;
}

static inline bool outranks(precedence a, precedence b)
{
    if (a.since != b.since)
        return a.since < b.since;
    return a.way != b.way ? a.way > b.way : a.index < b.index;
}

/* A body with momentum never stops exactly where it means to. */
static inline bool is_at(const agent *self, nav_vec3 position, nav_vec3 place)
{
    double slack = mover_of(self)->motor->precision;
    return level_distance(position, place) < slack && fabs(position.y - place.y) < 0.25;
}

static inline bool is_home(const agent *self, berth place)
{
    return is_at(self, place.stance.position, self->traffic.home.position);
}

/* Where it will be once its steps are taken. berth_of is for an agent that is stepping. */
static inline berth berth_of(const agent *self)
{
    const traffic_state *own = &self->traffic;
    return own->step_count ? own->steps[own->step_count - 1].end : own->foothold;
}

static inline swath berth_ground(const agent *self)
{
    bool goes_on = self->traffic.stepping && self->traffic.step_count;
    return swath_at(mover_of(self), goes_on ? berth_of(self).stance.position : self->body.position);
}

stride_measure measure_stride(const nav_graph *graph);

/* Wider than its graph's spacing, so that in a jam there is no slack between it and the next. */
static inline bool is_wide(const agent *self)
{
    return self->traffic.stride.edges > 1;
}

/* The part of a reserved step that is still ahead of it. */
swath ground_ahead(const agent *self, uint32_t index);
bool has_reserved(const agent *self, swath ground);

/* Whether it would still be in the way of a new step, once those that it has are taken. */
bool stands_in(const agent *self, swath ground);

void claims_update(nav_crowd *crowd, const agent *self);

/* The first other agent near `ground` for which `test` is true, or NULL. */
typedef bool agent_test(agent *other, swath ground, void *context);
agent *claims_find(nav_crowd *crowd, const agent *self, swath ground, agent_test *test,
                   void *context);

/* What the agent goes round for good: obstacles, threats, and bodies that do not yield. */
overlay firm_overlay(const nav_crowd *crowd, const agent *self);

/* Parts of that, which are quicker to come by. The first returns `view`, or NULL if there are none.
 */
const world_view *firm_solids(const nav_crowd *crowd, const agent *self, world_view *view);
nav_caution firm_caution(const agent *self);

nav_hit body_hit(const agent *self);
void note_held_by(agent *self, const agent *other);

/* ---- cruise.c ---- */

void cruise_reserve(nav_crowd *crowd, agent *self);
void cruise_resume_if_clear(nav_crowd *crowd, agent *self);

/* ---- steps.c ---- */

/* Makes it a stepping agent with a foothold. False if it cannot stop, or is far from any node. */
bool steps_join(nav_crowd *crowd, agent *self);

/* Lets go of the steps that are over. */
void steps_review(nav_crowd *crowd, agent *self);
bool is_due_a_step(const agent *self);

/* ---- homing.c ---- */

void homing_begin(nav_crowd *crowd, agent *self);

/* Makes the guide cover the berth, with up to `budget` units of work, and returns them. */
uint64_t homing_prepare(nav_crowd *crowd, agent *self, uint64_t budget);
/* Indices in the route's path: for one that cruises, and for one that steps. */
uint32_t progress_in_path(const agent *self);
uint32_t progress_to_beacon(const agent *self);

/* In edges, unless the beacon is far. */
uint32_t beacon_lead(const agent *self);
guide_reading bearing_from(const agent *self, node_id node);
bool is_coarsely_guided(const agent *self);

/* For an agent that has a lattice: whether there is room for a stride every way round a node. */
bool is_in_the_open(const agent *self, node_id node);

/* How many times to follow a bearing's `next` for one stride. */
uint32_t bearings_in_a_stride(const agent *self);
swath wish_from(const agent *self, berth from);

/* ---- tolls.c: for a guide's terms, whose context is a toll_booth ---- */

typedef struct {
    nav_crowd *crowd;
    const agent *self;
} toll_booth;

nav_cost toll_at_node(const void *context, uint32_t node, nav_vec3 heading);
nav_cost toll_at_junction(const void *context, uint32_t place, nav_vec3 heading);

/* For the two junctions that a diagonal stride brushes. */
nav_cost toll_past_corners(const void *context, uint32_t place, int direction);

/* ---- choices.c ---- */

typedef enum {
    AIM_HOME,
    AIM_CLEAR_OF, /* out of the other's way, and homeward if it can */
    AIM_BACK_FROM,
    AIM_UP_TO
} aim_kind;

typedef struct {
    aim_kind kind;
    const agent *other;
    berth other_at;
} step_aim;

/* Pushes its choices onto the crowd's stack, best first. */
void choices_list(nav_crowd *crowd, agent *self, step_aim aim);

/* Whether the body can make the move, other agents aside. If not, `barrier` may say why. */
bool choice_is_open(const nav_crowd *crowd, const agent *self, const choice *option,
                    nav_hit *barrier);

/* ---- passing.c ---- */

/* Whether `other`, from where it is, can get out of the way of an agent that goes home from its own
 * place, without passing it. */
bool can_get_clear(nav_crowd *crowd, const agent *other, berth other_at, const agent *self,
                   berth self_at);

/* Whether there is room for the two to pass, somewhere behind the first. */
bool has_room_behind(nav_crowd *crowd, const agent *self, const agent *other);

/* ---- push.c ---- */

void push_decide(nav_crowd *crowd, agent *self);

#endif
