#include "sim/soak/soak.h"

#include "sim/oracle/cells.h"
#include "sim/outside/binding.h"
#include "sim/soak/ground.h"
#include "sim/workers/pool.h"

#include <stdlib.h>
#include <string.h>

static bool needs_centres(const soak *self, const scenario_model *model)
{
    const nav_world *world = self->who.sim->world;
    return !self->queries_file && nav_world_kind_of(world) == NAV_WORLD_BLOCKS &&
           scenario_model_is_external(model) && thinks_in_cells(model, nav_world_physics(world));
}

static bool open_against(soak *self, problem *why)
{
    const traveller *who = &self->who;
    bool is_outside = nav_graph_pathfinder(who->graph) != NULL;
    if (!self->against && !is_outside)
        return true;
    if (self->against && !(self->against_model = scenario_model_load(self->against, why)))
        return false;
    const nav_graph *graph = simulator_graph(who->sim, who->body, self->against_model, why);
    if (!graph)
        return false;
    self->against_name = planner_name(graph, self->against_model);
    self->chooser.starts_upright = is_outside || nav_graph_pathfinder(graph);
    self->chooser.no_actions = self->chooser.starts_upright;
    self->chooser.keeps_to_centres =
        needs_centres(self, self->setup->agent.model) || needs_centres(self, self->against_model);
    if (is_outside)
        self->chooser.graph = simulator_graph(who->sim, who->body, NULL, why);
    return self->chooser.graph != NULL;
}

static bool prepare(soak *self, const char *world, problem *why)
{
    const planning_setup *setup = self->setup;
    self->who = self->chooser =
        (traveller){setup->sim, setup->graph, setup->body, setup->agent.algorithm,
                    .standing = standing_obstacles(&setup->source)};
    if (!open_against(self, why))
        return false;
    pathfinders_stop_all();
    self->failures.reach = spots_reach(&setup->body);
    if (self->from && !ground_reached(&self->chooser, *self->from, &self->chooser.starts, why))
        return FAIL_WITHIN(why, "--from");
    if (!self->queries_file)
        return trip_choose(&self->chooser, self->seed, 0, &(trip){0}) ||
               FAIL(why, "%s: found no two places that this body can walk between", world);
    if (!query_table_load(self->queries_file, &self->queries, why))
        return false;
    self->trips = self->trips < self->queries.count ? self->trips : self->queries.count;
    return true;
}

static void count_trip(soak_totals *sum, const trip_outcome *outcome)
{
    const agent_result *agent = &outcome->agent;
    tally_add(&sum->judged, outcome->judged);
    sum->rated += !outcome->is_excused;
    sum->arrived += outcome->arrived;
    sum->failed += outcome->failed;
    sum->against_arrived += outcome->against_arrived;
    sum->against_errors += outcome->against_error.text[0] != '\0';
    sum->recoveries += agent->recoveries;
    sum->recovered_trips += agent->recoveries > 0;
    sum->distance += agent->distance;
    sum->damage += agent->damage;
    sum->actions += agent->actions_done;
    sum->acting_trips += agent->actions_done > 0;
    sum->damaged_trips += agent->damage > 0;
    if (agent->waypoints > 0) {
        sum->routes++;
        sum->routes_by_waypoints[agent->waypoints < SOAK_WAYPOINT_LIMIT ? agent->waypoints
                                                                        : SOAK_WAYPOINT_LIMIT]++;
    }
}

static const char *status_of_failure(const trip_outcome *outcome)
{
    if (outcome->is_declined)
        return "declined";
    bool arrived_by_guess = outcome->agent.status == NAV_STATUS_ARRIVED && !outcome->arrived;
    return arrived_by_guess ? failure_kind_name(FAILURE_UNKNOWN_BLOCK)
                            : nav_status_name(outcome->agent.status);
}

static void keep_failure(soak *self, const trip_outcome *outcome)
{
    failures_add(&self->failures,
                 (failed_trip){outcome->walked, status_of_failure(outcome), outcome->failed_at,
                               copy_text(outcome->explanation.text), copy_text(outcome->stem),
                               .made_files = outcome->made_files});
}

static void walk_trip(void *user, size_t number, text *result)
{
    trip_outcome outcome;
    soak_walk(user, number, &outcome);
    text_append(result, &outcome, sizeof outcome);
}

static void merge_trip(void *user, size_t number, const text *result, const char *crash)
{
    soak *self = user;
    trip_outcome outcome = {0};
    if (crash) {
        problem_set(&outcome.error, "trip %zu: %s", number + 1, crash);
        self->totals.judged.errors++;
        *LIST_ADD(&self->crashed) = number;
    } else {
        memcpy(&outcome, result->bytes, sizeof outcome);
        count_trip(&self->totals, &outcome);
    }
    if (outcome.failed && !outcome.error.text[0])
        keep_failure(self, &outcome);
    self->totals.walked++;
    self->on_trip(self->user, number, &outcome);
}

/* A crash leaves no replay, but its scenario can be written, unless the planner is what crashes. */
static void save_crashed(void *user, size_t task, text *stem)
{
    const soak *self = user;
    trip_outcome outcome = {0};
    soak_save_crashed(self, self->crashed.items[task], &outcome);
    text_add(stem, outcome.stem);
}

static void merge_crashed(void *user, size_t task, const text *stem, const char *crash)
{
    const soak *self = user;
    if (!crash && stem->size > 0)
        self->on_crash_saved(self->user, self->crashed.items[task], stem->bytes);
}

bool soak_run(soak *self, const char *world, problem *why)
{
    self->totals.judged.worlds = 1;
    if (!prepare(self, world, why))
        return false;
    process_catch_interrupts();
    batch walks = {self->trips, self->jobs, self, walk_trip, merge_trip, self->timeout};
    bool walked = workers_run(&walks, why) || process_was_interrupted();
    self->spots = failures_group(&self->failures, self->totals.walked);
    batch saves = {self->crashed.count, self->jobs,    self,
                   save_crashed,        merge_crashed, self->timeout};
    return walked && workers_run(&saves, why);
}

scenario_points soak_ground(soak *self)
{
    if (self->chooser.starts.count == 0)
        self->chooser.starts = ground_everywhere(&self->chooser);
    return self->chooser.starts;
}

void soak_free(soak *self)
{
    scenario_model_destroy(self->against_model);
    free(self->who.standing.items);
    free(self->chooser.starts.items);
    failures_free(&self->failures);
    spots_free(&self->spots);
    free(self->queries.items);
    free(self->crashed.items);
}

size_t soak_median_waypoints(const soak_totals *totals)
{
    size_t waypoints = 0;
    for (size_t seen = 0; 2 * seen < totals->routes; seen += totals->routes_by_waypoints[waypoints])
        waypoints++;
    return waypoints;
}
