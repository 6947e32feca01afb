/* Where agents are, where they will be, and the ground that they hold in between. */
#include "nav/crowd/traffic.h"

enum { STRIDE_EDGE_LIMIT = 16 };

stride_measure measure_stride(const nav_graph *graph)
{
    const mover *who = &graph->who;
    double width = 2 * greater(who->body.radius, body_radius_z(&who->body));
    uint32_t edges =
        (uint32_t)clamp((width - CONTACT) / graph_spacing(graph) + 1, 1, STRIDE_EDGE_LIMIT);
    double length = edges * graph_spacing(graph);
    return (stride_measure){edges, (uint32_t)lesser(length / who->top_speed + 1, 1e6), length,
                            (nav_cost)level_cost(who, vec(0, 0, 0), vec(length, 0, 0))};
}

swath ground_ahead(const agent *self, uint32_t index)
{
    const step *reserved = &self->traffic.steps[index];
    if (index > 0 || !is_walking(reserved->way.move.kind))
        return reserved->ground;
    return swath_of_move(mover_of(self), self->body.position, reserved->way.move);
}

bool has_reserved(const agent *self, swath ground)
{
    for (uint32_t i = 0; i < self->traffic.step_count; i++) {
        if (swaths_meet(ground_ahead(self, i), ground))
            return true;
    }
    return false;
}

bool stands_in(const agent *self, swath ground)
{
    const traffic_state *own = &self->traffic;
    bool may_cruise_on = !own->yields || !follower_can_stop(&self->walker, &self->body);
    return swaths_meet(berth_ground(self), ground) ||
           (!own->stepping && may_cruise_on && has_reserved(self, ground));
}

void claims_update(nav_crowd *crowd, const agent *self)
{
    nav_box all = motor_box(mover_of(self), &self->body);
    for (uint32_t i = 0; i < self->traffic.step_count; i++)
        all = box_union(all, swath_bounds(self->traffic.steps[i].ground));
    strips_put(&crowd->traffic.claims, self->index, all);
}

typedef struct {
    nav_crowd *crowd;
    const agent *self;
    swath ground;
    agent_test *test;
    void *context;
    agent *found;
} claim_query;

static bool try_claim(void *context, uint32_t index)
{
    claim_query *query = context;
    agent *other = &query->crowd->agents.items[index];
    if (other != query->self && query->test(other, query->ground, query->context))
        query->found = other;
    return !query->found;
}

agent *claims_find(nav_crowd *crowd, const agent *self, swath ground, agent_test *test,
                   void *context)
{
    claim_query query = {crowd, self, ground, test, context, NULL};
    strips_visit(&crowd->traffic.claims, swath_bounds(ground), try_claim, &query);
    return query.found;
}

nav_caution firm_caution(const agent *self)
{
    return self->job.escaping ? caution_relaxed(self->def.caution) : self->def.caution;
}

overlay firm_overlay(const nav_crowd *crowd, const agent *self)
{
    overlay over = self->job.over;
    over.obstacles = over.firm_only = true;
    over.self = crowd->traffic.has_firm ? self->def.solid : (nav_solid){0};
    over.caution = firm_caution(self);
    return over;
}

const world_view *firm_solids(const nav_crowd *crowd, const agent *self, world_view *view)
{
    if (!crowd->traffic.has_firm && !crowd->def.world->whereabouts.registered.boxes.count)
        return NULL;
    overlay over = firm_overlay(crowd, self);
    return overlay_solids(&over, crowd->def.world, view);
}

nav_hit body_hit(const agent *self)
{
    const solid_slot *body = world_solid(mover_of(self)->world, self->def.solid);
    return (nav_hit){NAV_HIT_BODY, body->box, .tag = body->tag};
}

void note_held_by(agent *self, const agent *other)
{
    self->traffic.held = body_hit(other);
    self->traffic.held_by = other->traffic.yields ? other->index : NO_INDEX;
}
