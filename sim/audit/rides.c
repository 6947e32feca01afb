#include "sim/audit/rides.h"

#include "replay/base/vector.h"
#include "sim/audit/gestures.h"
#include "sim/oracle/physics.h"
#include "sim/run/run.h"

#include <stdlib.h>

enum { SIDES = 4 };

/* The stance that is nearest to the middle of each side of the deck. */
static void add_landings(const auditor *self, const scenario_obstacle *platform, nav_vec3 stop,
                         scenario_points *landings)
{
    double reach = 2 * (self->nimble.radius + self->spacing);
    stance_list near = {0};
    for (size_t side = 0; side < SIDES; side++) {
        nav_vec3 out = vec3_scale(heading_of(self, side), 1 / self->spacing);
        nav_vec3 aim = {stop.x + out.x * (platform->size.x + reach) / 2, stop.y + platform->size.y,
                        stop.z + out.z * (platform->size.z + reach) / 2};
        list_stances(self->trial.against.graph, box_around(aim, reach / 2, self->step_height),
                     &near);
        const nav_stance *best = near.items;
        for (size_t i = 1; i < near.count; i++)
            if (nav_distance(near.items[i].position, aim) < nav_distance(best->position, aim))
                best = &near.items[i];
        if (near.count > 0)
            *LIST_ADD(landings) = best->position;
    }
    free(near.items);
}

static bool has_point(scenario_points points, nav_vec3 sought)
{
    for (size_t i = 0; i < points.count; i++)
        if (nav_distance(points.items[i], sought) == 0)
            return true;
    return false;
}

static bool is_beside(const auditor *self, const scenario_obstacle *platform, nav_vec3 stop,
                      nav_vec3 feet)
{
    double reach = 2 * (self->nimble.radius + self->spacing) + self->step_height;
    return box_holds(box_grown(scenario_obstacle_box(platform, stop), reach), feet);
}

size_t rides_stop_count(const scenario_obstacle *platform)
{
    return 1 + platform->path.count + platform->keyframes.count;
}

nav_vec3 rides_stop(const scenario_obstacle *platform, size_t index)
{
    if (index == 0)
        return platform->at;
    return platform->path.count ? platform->path.items[index - 1]
                                : platform->keyframes.items[index - 1].at;
}

/* Of each platform that has one at `feet`. The caller frees them. */
static scenario_points landings_from(const auditor *self, nav_vec3 feet)
{
    scenario_points all = {0};
    for (size_t i = 0; i < self->scenery.count; i++) {
        const scenario_obstacle *platform = &self->scenery.items[i];
        size_t stops = rides_stop_count(platform), before = all.count;
        bool is_near = false;
        for (size_t stop = 0; platform->platform && stop < stops; stop++)
            is_near |= is_beside(self, platform, rides_stop(platform, stop), feet);
        for (size_t stop = 0; is_near && stop < stops; stop++)
            add_landings(self, platform, rides_stop(platform, stop), &all);
        if (all.count > before &&
            !has_point((scenario_points){all.items + before, .count = all.count - before}, feet))
            all.count = before;
    }
    return all;
}

bool rides_join(const auditor *self, place from, place to)
{
    scenario_points landings = landings_from(self, from.at);
    bool joins = has_point(landings, to.at);
    free(landings.items);
    return joins;
}

/* Only our planners know of platforms. For any other, `full` shows what the body can do. */
static void try_ride(const auditor *self, place to, visit *made)
{
    const trial *in = &self->trial;
    bool is_promise = !nav_graph_pathfinder(in->model.graph);
    scenario ride = auditor_lend_scenario(self);
    scenario_agent *rider =
        auditor_add_agent(self, &ride, "bot", made->from.at, is_promise ? in->model.model : NULL);
    agent_send_to(rider, to.at);
    run_result result;
    problem why; /* a platform starts where the body would be */
    if (run_scenario(in->sim, &ride, (run_options){0}, &result, &why)) {
        const agent_result *ended = result.agents.items;
        bool has_failed = ended->status == NAV_STATUS_STUCK || ended->status == NAV_STATUS_FELL ||
                          ended->status == NAV_STATUS_HARMED;
        edge_flag flags = ended->status == NAV_STATUS_ARRIVED ? EDGE_MADE
                          : has_failed && is_promise          ? EDGE_SNAGGED
                                                              : 0;
        made->judged.routes += flags && is_promise;
        if (flags)
            *LIST_ADD(&made->edges) =
                (visit_edge){to, (uint8_t)(flags | (is_promise ? EDGE_PROMISED : 0)),
                             .trouble = ended->last_footing};
        run_result_free(&result);
    }
    setup_release_scenario(&ride);
}

void rides_try(auditor *self, visit *made)
{
    scenario_points landings = landings_from(self, made->from.at);
    if (landings.count > 0) {
        auditor_remove_obstacles(self);
        for (size_t i = 0; i < landings.count; i++)
            if (nav_distance(landings.items[i], made->from.at) > 0)
                try_ride(self, (place){landings.items[i], true}, made);
        auditor_place_obstacles(self);
    }
    free(landings.items);
}
