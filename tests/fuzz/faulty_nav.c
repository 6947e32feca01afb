/* libnav with one fault, which NAV_FAULT names. The linker's --wrap puts these functions between
 * libnav and its callers, to prove that each check of a run can fail. */
#include "nav/nav.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(nav_agent_add);
WRAPPED(nav_agent_go);
WRAPPED(nav_agent_read);
WRAPPED(nav_agent_set_quarry);
WRAPPED(nav_body_step);
WRAPPED(nav_crowd_create);
WRAPPED(nav_crowd_statistics);
WRAPPED(nav_graph_create);
WRAPPED(nav_route_build);
WRAPPED(nav_search_run);

static uint64_t crowds_made;
static bool has_seen_quarry, has_seen_wide_world;

static bool has_fault(const char *name)
{
    const char *fault = getenv("NAV_FAULT");
    return fault && strcmp(fault, name) == 0;
}

nav_crowd *__wrap_nav_crowd_create(const nav_crowd_def *def)
{
    nav_crowd_def used = *def;
    used.budget *= has_fault("overspends") ? 4 : 1;
    crowds_made++;
    double width = nav_world_bounds(def->world).max.x;
    if (has_fault("keeps-a-wide-world") && has_seen_wide_world && width < 6)
        abort();
    has_seen_wide_world |= width > 20;
    has_seen_quarry = false;
    return __real_nav_crowd_create(&used);
}

nav_crowd_stats __wrap_nav_crowd_statistics(const nav_crowd *crowd)
{
    nav_crowd_stats stats = __real_nav_crowd_statistics(crowd);
    stats.work += has_fault("remembers-other-runs") ? crowds_made : 0;
    return stats;
}

nav_graph *__wrap_nav_graph_create(const nav_graph_def *def)
{
    nav_graph_def used = *def;
    nav_hands *hands = &used.body.hands;
    hands->latency_ticks = has_fault("ignores-latency") ? 0 : hands->latency_ticks;
    hands->blocks *= has_fault("miscounts-blocks") ? 4 : 1;
    hands->can_dig |= has_fault("always-digs");
    used.model.max_drop = has_fault("fears-drops") ? 1 : used.model.max_drop;
    used.model.max_drop -= has_fault("fears-the-deepest-drop");
    used.model.max_gap -= has_fault("fears-the-widest-gap");
    used.model.swim &= !has_fault("fears-water");
    return __real_nav_graph_create(&used);
}

nav_error __wrap_nav_route_build(nav_route *route, nav_graph *graph, nav_path path)
{
    if (!has_fault("goes-straight") || path.count < 2)
        return __real_nav_route_build(route, graph, path);
    nav_move line[] = {path.moves[0], {path.moves[path.count - 1].to, .kind = NAV_MOVE_SHORTCUT}};
    return __real_nav_route_build(route, graph, (nav_path){line, 2});
}

nav_search_result __wrap_nav_search_run(nav_search *search, nav_graph *graph,
                                        const nav_search_def *def)
{
    nav_search_result result = __real_nav_search_run(search, graph, def);
    if (has_fault("fears-slopes") && def->target_count && def->targets->y != def->from.y)
        result.status = NAV_SEARCH_UNREACHABLE;
    return result;
}

nav_error __wrap_nav_agent_add(nav_crowd *crowd, const nav_agent_def *def, const nav_body *body,
                               nav_agent *handle)
{
    nav_agent_def used = *def;
    if (has_fault("walks-through-others"))
        used.solid = (nav_solid){0};
    if (has_fault("ignores-threats"))
        used.caution = (nav_caution){0};
    return __real_nav_agent_add(crowd, &used, body, handle);
}

nav_error __wrap_nav_agent_go(nav_crowd *crowd, nav_agent handle, const nav_goal *goal)
{
    nav_goal used = *goal;
    used.distance += has_fault("arrives-early") ? 2 : 0;
    used.require_sight &= !has_fault("arrives-unseen");
    return __real_nav_agent_go(crowd, handle, &used);
}

nav_error __wrap_nav_agent_read(const nav_crowd *crowd, nav_agent handle, nav_agent_state *state)
{
    nav_error error = __real_nav_agent_read(crowd, handle, state);
    if (has_fault("gives-up") && state->waypoint > 1)
        state->status = NAV_STATUS_STUCK;
    if (has_fault("stays-in-the-bay") && state->aside && state->controls.heading_z < 0) {
        state->aside = false;
        state->controls = (nav_controls){0};
    }
    state->controls.jump &= !has_fault("never-jumps");
    state->controls.throttle = has_fault("dawdles") ? 0.25 : state->controls.throttle;
    return error;
}

nav_error __wrap_nav_agent_set_quarry(nav_crowd *crowd, nav_agent handle, nav_vec3 position,
                                      double height)
{
    if (has_fault("looks-once") && has_seen_quarry)
        return NAV_OK;
    has_seen_quarry = true;
    return __real_nav_agent_set_quarry(crowd, handle, position, height);
}

nav_hit __wrap_nav_body_step(nav_world *world, const nav_body_def *def, nav_solid self,
                             nav_body *body, nav_controls controls)
{
    if (has_fault("walks-through-others"))
        self = (nav_solid){0};
    nav_hit bump = __real_nav_body_step(world, def, self, body, controls);
    body->position.y -= has_fault("sinks") && body->grounded ? 0.01 : 0;
    return bump;
}
// NOLINTEND(bugprone-reserved-identifier)
