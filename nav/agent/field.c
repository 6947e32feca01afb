#include "nav/agent/agent.h"

static bool fits(const kept_field *kept, const nav_graph *graph, const nav_search_def *def)
{
    return kept && kept->graph == graph && same_place(kept->target, def->targets[0]) &&
           kept->def.algorithm == def->algorithm && kept->def.distance == def->distance &&
           kept->def.require_sight == def->require_sight &&
           same_caution(&kept->def.caution, &def->caution);
}

void agent_drop_field(agent *self)
{
    kept_field *kept = self->field;
    self->field = NULL;
    if (!kept || --kept->users > 0)
        return;
    kept_field **link = &self->commons->fields;
    while (*link != kept)
        link = &(*link)->next;
    *link = kept->next;
    nav_field_destroy(kept->field);
    memory_free(&self->commons->allocator, kept);
}

/* NULL when memory runs out. */
static kept_field *find_or_make(agent_commons *commons, nav_graph *graph, const nav_search_def *def)
{
    for (kept_field *each = commons->fields; each; each = each->next) {
        if (def->algorithm == NAV_ALGORITHM_FLOW && fits(each, graph, def))
            return each;
    }
    kept_field made = {nav_field_create(graph), 0, commons->fields, graph, *def, def->targets[0]};
    kept_field *kept = made.field ? memory_copy(&commons->allocator, &made, sizeof made) : NULL;
    if (kept)
        commons->fields = kept;
    else
        nav_field_destroy(made.field);
    return kept;
}

void agent_lend_field(agent *self, const overlay *over, nav_search_def *def)
{
    bool flows = def->algorithm == NAV_ALGORITHM_FLOW;
    if (!flows && def->algorithm != NAV_ALGORITHM_DSTAR)
        return;

    /* A shared field cannot hold what bars this agent alone, and a plan that leaves out the
     * obstacles would undo what either kind has learnt. Nor can one be repaired for new limits. */
    bool personal = over->self.generation || over->shunned_count;
    if ((flows && personal) || !over->obstacles || def->escape || limits_apply(&over->limits)) {
        def->algorithm = NAV_ALGORITHM_ASTAR;
        return;
    }
    if (!fits(self->field, self->def.graph, def)) {
        agent_drop_field(self);
        self->field = find_or_make(self->commons, self->def.graph, def);
        if (!agent_allocated(self, self->field))
            return;
        self->field->users++;
    }
    def->field = self->field->field;
}
