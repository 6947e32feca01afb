/* Where agents are, where they will be, and the ground that they hold in between. */
#include "nav/agent/traffic/traffic.h"

enum { STRIDE_EDGE_LIMIT = 16 };

berth berth_of(const agent *self)
{
    const traffic_state *own = &self->traffic;
    return own->step_count ? own->steps[own->step_count - 1].end : own->foothold;
}

swath berth_ground(const agent *self)
{
    bool goes_on = self->traffic.stepping && self->traffic.step_count;
    return swath_at(mover_of(self), goes_on ? berth_of(self).stance.position : self->body.position);
}

uint32_t stride_edges(const agent *self)
{
    const nav_body_def *body = &mover_of(self)->body;
    double width = 2 * greater(body->radius, body_radius_z(body));
    double edges = (width - CONTACT) / graph_spacing(self->def.graph);
    return (uint32_t)clamp(edges + 1, 1, STRIDE_EDGE_LIMIT);
}

double stride_length(const agent *self)
{
    return stride_edges(self) * graph_spacing(self->def.graph);
}

nav_cost stride_cost(const agent *self)
{
    return (nav_cost)level_cost(mover_of(self), vec(0, 0, 0), vec(stride_length(self), 0, 0));
}

uint32_t stride_ticks(const agent *self)
{
    return (uint32_t)lesser(stride_length(self) / body_top_speed(&mover_of(self)->body) + 1, 1e6);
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
    nav_box all = body_box(&mover_of(self)->body, self->body.position);
    for (uint32_t i = 0; i < self->traffic.step_count; i++)
        all = box_union(all, swath_bounds(self->traffic.steps[i].ground));
    box_index_put(&crowd->traffic.claims, self->index, all, self->index);
}

typedef struct {
    nav_crowd *crowd;
    const agent *self;
    swath ground;
    agent_test *test;
    void *context;
    agent *found;
} claim_query;

static bool try_claim(void *context, const indexed_box *claim)
{
    claim_query *query = context;
    agent *other = &query->crowd->agents.items[claim->id];
    if (other != query->self && query->test(other, query->ground, query->context))
        query->found = other;
    return !query->found;
}

agent *claims_find(nav_crowd *crowd, const agent *self, swath ground, agent_test *test,
                   void *context)
{
    claim_query query = {crowd, self, ground, test, context, NULL};
    box_index_visit(&crowd->traffic.claims, ground.box, ground.travel, try_claim, &query);
    return query.found;
}

overlay firm_overlay(const nav_crowd *crowd, const agent *self)
{
    overlay over = self->job.over;
    over.obstacles = over.firm_only = true;
    over.self = crowd->traffic.has_firm ? self->def.solid : (nav_solid){0};
    over.caution = self->job.escaping ? caution_relaxed(self->def.caution) : self->def.caution;
    return over;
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
