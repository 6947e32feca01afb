#include "sim/run/headless_pilot.h"

#include "sim/judge/headless.h"
#include "sim/outside/binding.h"

void hands_serve(hands *self, const nav_graph *graph)
{
    const pathfinder *outside = graph ? pathfinder_of_graph(graph) : NULL;
    if (outside && outside->hello.is_headless)
        hands_make_headless(self, graph_is_steered_outside(graph));
}

void headless_move(const nav_graph *graph, uint32_t tag, const nav_world *world,
                   const nav_body_def *def, nav_body *body)
{
    own_move asked = binding_take_own_move(graph, tag);
    if (asked.halts)
        body->velocity.x = body->velocity.z = 0;
    if (asked.shift.x != 0 || asked.shift.z != 0)
        headless_shift(world, def, body, asked.shift);
}
