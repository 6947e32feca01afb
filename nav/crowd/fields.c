/* The fields that agents keep from one plan to the next: its own for each that uses D* Lite, and
 * one flow field among all that have the same goal. */
#include "nav/agent/agent.h"

struct kept_field {
    nav_field *field;
    uint32_t users;
    const nav_graph *graph;
    nav_search_def def; /* but for its start and its targets */
    nav_vec3 target;
};

static bool fits(const kept_field *kept, const nav_graph *graph, const nav_search_def *def)
{
    return kept && kept->graph == graph && same_place(kept->target, def->targets[0]) &&
           kept->def.algorithm == def->algorithm && kept->def.distance == def->distance &&
           kept->def.require_sight == def->require_sight &&
           same_caution(&kept->def.caution, &def->caution);
}

void agent_drop_field(const nav_allocator *allocator, agent *self)
{
    kept_field *kept = self->kept;
    self->kept = NULL;
    if (kept && --kept->users == 0) {
        nav_field_destroy(kept->field);
        memory_free(allocator, kept);
    }
}

/* NULL when memory runs out. */
static kept_field *find_or_make(nav_crowd *crowd, nav_graph *graph, const nav_search_def *def)
{
    for (uint32_t i = 0; def->algorithm == NAV_ALGORITHM_FLOW && i < crowd->agents.count; i++) {
        if (fits(crowd->agents.items[i].kept, graph, def))
            return crowd->agents.items[i].kept;
    }
    kept_field made = {nav_field_create(graph), 0, graph, *def, def->targets[0]};
    kept_field *kept = made.field ? memory_copy(&crowd->allocator, &made, sizeof made) : NULL;
    if (!kept)
        nav_field_destroy(made.field);
    return kept;
}

void agent_lend_field(nav_crowd *crowd, agent *self, const overlay *over, nav_search_def *def)
{
    bool flows = def->algorithm == NAV_ALGORITHM_FLOW;
    if (!flows && def->algorithm != NAV_ALGORITHM_DSTAR)
        return;

    /* A shared field cannot hold what bars this agent alone, and a plan that leaves out the
     * obstacles would undo what either kind has learnt. */
    bool personal = over->self.generation || over->shunned_count;
    if ((flows && personal) || !over->obstacles || def->escape) {
        def->algorithm = NAV_ALGORITHM_ASTAR;
        return;
    }
    if (!fits(self->kept, self->def.graph, def)) {
        agent_drop_field(&crowd->allocator, self);
        self->kept = find_or_make(crowd, self->def.graph, def);
        crowd->out_of_memory |= !self->kept;
        if (!self->kept)
            return;
        self->kept->users++;
    }
    def->field = self->kept->field;
}

nav_field *agent_field(const agent *self)
{
    return self->kept ? self->kept->field : NULL;
}
