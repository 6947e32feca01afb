/* An outside pathfinder that says that it is optimal must give a cheapest route. A grid says what
 * any route costs. Elsewhere only the pathfinder knows, so it is held to its own word. */
#include "replay/base/vector.h"
#include "sim/judge/judge.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/reference.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"

#include <stdlib.h>
#include <string.h>

/* Of the whole: enough for a library whose diagonal is 1.4. */
#define COST_TOLERANCE 0.0102
#define NEAR_ENOUGH 0.5

double optimal_ground_cost(const trial *self, nav_vec3 feet)
{
    const nav_grid_def *grid = nav_world_grid(self->world);
    nav_cell cell = nav_cell_at(feet);
    if (cell.x < 0 || cell.z < 0 || cell.x >= grid->columns || cell.z >= grid->rows)
        return 1;
    /* Worked out afresh, since libnav's own answer is what is being judged. */
    uint8_t letter = grid->cells[(size_t)cell.z * (size_t)grid->columns + (size_t)cell.x];
    const nav_terrain *own = &self->body.terrain;
    const uint8_t *named = memchr(own->letters, letter, sizeof own->letters);
    double cost = named               ? own->costs[named - own->letters]
                  : self->body.flying ? 1
                                      : grid->costs[letter];
    return cost > 0 ? cost : 1;
}

/* A long leg pays for each cell that it enters, as its steps would. */
static double price_on_grid(const trial *self, nav_path path)
{
    const nav_grid_def *grid = nav_world_grid(self->world);
    double price = 0;
    for (uint32_t i = 1; i < path.count; i++) {
        nav_vec3 from = path.moves[i - 1].to.position, to = path.moves[i].to.position;
        nav_vec3 way = vec3_subtract(to, from);
        int steps = (int)ceil(fmax(fabs(way.x), fabs(way.z)));
        double length = fabs(way.x) == fabs(way.z) ? fabs(way.x) * grid->diagonal_cost
                                                   : nav_distance(from, to) * grid->straight_cost;
        for (int step = 1; step <= steps; step++)
            price += length / steps *
                     optimal_ground_cost(self, vec3_add(from, vec3_scale(way, 1.0 * step / steps)));
    }
    return price;
}

static verdict judge_price(const trial *self, const planner *by, nav_path route, double price,
                           double least)
{
    trial_count(self, (judged_tally){.costs = 1});
    if (price <= least * (1 + COST_TOLERANCE))
        return (verdict){0};
    nav_vec3 from = route.moves[0].to.position, to = route.moves[route.count - 1].to.position;
    verdict found = verdict_of(FINDING_COST, "not optimal");
    verdict_say(&found, "%s says that it is optimal, but its route %s costs %.5g, and ", by->name,
                word_span(self->world, from, to).text, price);
    return found;
}

/* By the textbook Dijkstra over the moves of `graph`, in lengths of plain ground; or negative. */
static double least_over(const trial *self, nav_graph *graph, nav_path route)
{
    trial in = *self;
    in.model.graph = graph;
    nav_stance start;
    reference_table table = {0};
    const reference_entry *best = NULL;
    if (nav_graph_locate(graph, route.moves[0].to.position, &start) &&
        nav_distance(start.position, route.moves[0].to.position) <= TRIAL_SAME_PLACE &&
        reference_explore(&in, start, (nav_vitals){0}, MEASURE_COST, (reference_caution){0},
                          &table))
        best = reference_best(&table, route.moves[route.count - 1].to.position, 0);
    double least = best ? (double)best->least / NAV_COST_PER_TICK : -1;
    free(table.items);
    return least;
}

static verdict judge_on_grid(const trial *self, const planner *by, nav_graph *ours, nav_path route)
{
    double least = least_over(self, ours, route) * self->body.speed / self->body.tick_rate;
    verdict found = {0};
    if (least >= 0)
        found = judge_price(self, by, route, price_on_grid(self, route), least);
    if (found.kind)
        verdict_say(&found, "the reference finds one of %.5g", least);
    return found;
}

static nav_search_result ask(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    return trial_search(self, by, trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, NEAR_ENOUGH));
}

/* The ticks of its route, which must end at that very place; or infinity. */
static double ticks_between(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    nav_search_result plan = ask(self, by, from, to);
    bool is_there = plan.status == NAV_SEARCH_FOUND && !path_acts(plan.path) &&
                    nav_distance(plan.path.moves[plan.path.count - 1].to.position, to) == 0;
    return is_there ? (double)nav_path_cost(plan.path) / NAV_COST_PER_TICK : INFINITY;
}

/* No route of its own by way of a third place may be cheaper. Ours says which place is likely. */
static verdict judge_by_detour(const trial *self, const planner *by, const planner *ours,
                               nav_path route)
{
    nav_vec3 from = route.moves[0].to.position, to = route.moves[route.count - 1].to.position;
    nav_path guide = ask(self, ours, from, to).path;
    nav_vec3 via = guide.count > 2 ? guide.moves[guide.count / 2].to.position : from;
    double least = ticks_between(self, by, from, via) + ticks_between(self, by, via, to);
    verdict found = {0};
    if (guide.count > 2 && isfinite(least))
        found =
            judge_price(self, by, route, (double)nav_path_cost(route) / NAV_COST_PER_TICK, least);
    if (found.kind)
        verdict_say(&found, "its own two by way of %s cost %.5g, in ticks",
                    word_point(self->world, via).text, least);
    return found;
}

verdict optimal_judge(const trial *self, const planner *by, nav_vec3 from, nav_vec3 to)
{
    problem why;
    if (!graph_is_routed_outside(by->graph) || !pathfinder_of_graph(by->graph)->hello.is_optimal)
        return (verdict){0};
    planner ours = {.graph = simulator_graph(self->sim, self->body, NULL, &why)};
    nav_search_result plan = ask(self, by, from, to);
    if (!ours.graph || plan.status != NAV_SEARCH_FOUND || plan.path.count < 2)
        return (verdict){0};
    move_list kept = {0};
    list_path(plan.path, &kept);
    nav_path route = {kept.items, (uint32_t)kept.count};
    verdict found = nav_world_grid(self->world) ? judge_on_grid(self, by, ours.graph, route)
                                                : judge_by_detour(self, by, &ours, route);
    free(kept.items);
    return verdict_about(found, from, to);
}
