/* What all the algorithms share: a search's lifetime, its slices of work, and its result. */
#include "nav/search/search.h"

#include "nav/graph/surfaces/graph.h"
#include "nav/search/field.h"
#include "nav/search/outside_search.h"
#include "nav/search/plain_grid.h"

/* Costs are rounded, which must not put a route over a limit that it just meets. For each step. */
enum { ROUNDING_ALLOWANCE = 8 };

static const search_method *const methods[NAV_ALGORITHM_COUNT] = {
    [NAV_ALGORITHM_ASTAR] = &plain_grid_method,
    [NAV_ALGORITHM_DIJKSTRA] = &plain_grid_method,
    [NAV_ALGORITHM_BFS] = &best_first_method,
    [NAV_ALGORITHM_BIDIRECTIONAL] = &bidirectional_method,
    [NAV_ALGORITHM_JPS] = &jump_point_method,
    [NAV_ALGORITHM_DSTAR] = &field_method,
    [NAV_ALGORITHM_FLOW] = &field_method,
    [NAV_ALGORITHM_AREAS] = &areas_method,
};

nav_search_def nav_search_defaults(void)
{
    return (nav_search_def){
        .size = sizeof(nav_search_def), .distance = 0.5, .caution = nav_caution_defaults()};
}

static void forget_result(nav_search *search)
{
    frontier_clear(&search->open);
    search->status = NAV_SEARCH_UNREACHABLE;
    search->explored.count = 0;
    search->met_solid = search->has_bearing = false;
    search->start = search->end = NO_NODE;
    search->target = -1;
}

nav_search *nav_search_create(const nav_allocator *allocator)
{
    nav_allocator chosen = allocator_or_default(allocator);
    nav_search *search = memory_zeroed(&chosen, sizeof *search);
    if (search) {
        search->allocator = chosen;
        forget_result(search);
    }
    return search;
}

void nav_search_destroy(nav_search *search)
{
    if (!search)
        return;
    nav_allocator allocator = search->allocator;
    frontier_release(&search->open, &allocator);
    frontier_release(&search->backward, &allocator);
    grid_memory_release(&search->cells, &allocator);
    lanes_release(&search->lanes, &allocator);
    area_search_release(&search->areas, &allocator);
    nav_field_destroy(search->own_field);
    memory_free(&allocator, search->targets.list.items);
    memory_free(&allocator, search->targets.serving.items);
    memory_free(&allocator, search->explored.items);
    memory_free(&allocator, search->trail.items);
    memory_free(&allocator, search->postponed.items);
    memory_free(&allocator, search->path.items);
    memory_free(&allocator, search);
}

static void set_out(nav_search *search, const search_method *method)
{
    nav_graph *graph = search->graph;
    forget_result(search);
    search->revision = graph->revision;
    search->method = &best_first_method;
    search->costs = overlay_costs_of(graph, &search->over);
    if (method == &asking_method && method->set_out(search))
        return;
    const world_view *solids = search->costs.has_solids ? &search->costs.solids : NULL;
    search->start =
        graph_enter(graph, search->def.from, solids, &search->over.caution, &search->entry);
    if (search->start == NO_NODE) {
        search->entry.kind = NAV_MOVE_NONE;
        search->met_solid = solids != NULL;
        return;
    }
    search->met_solid = solids && targets_any_between_stances(&search->targets);
    bool aimless = !targets_any_open(&search->targets);
    if (aimless && search->targets.list.count && !search->def.partial)
        return;
    search->status = NAV_SEARCH_RUNNING;
    if (!aimless && method->set_out(search))
        search->method = method;
    else
        best_first_method.set_out(search);
}

nav_search_status search_fall_back(nav_search *search)
{
    set_out(search, &best_first_method);
    return search->status;
}

static bool search_def_is_valid(const nav_search_def *def, const nav_graph *graph)
{
    bool valid = def->size == sizeof *def && def->algorithm < NAV_ALGORITHM_COUNT &&
                 vec_in_world(def->from) && in_range(def->distance, 0, NAV_COORDINATE_LIMIT) &&
                 def->target_count <= INT32_MAX && (def->targets || !def->target_count) &&
                 caution_is_valid(&def->caution) && def->max_cost >= 0 &&
                 (!def->field || def->field->graph == graph);
    for (uint32_t i = 0; valid && i < def->target_count; i++)
        valid = vec_in_world(def->targets[i]);
    return valid;
}

static nav_cost cost_limit_of(const mover *who, double max_cost)
{
    const nav_grid_def *grid = nav_world_grid(who->world);
    double steps = grid ? max_cost / grid->straight_cost : max_cost;
    double limit = steps * (double)(who->straight_cost + ROUNDING_ALLOWANCE);
    return max_cost > 0 && limit < 1e18 ? (nav_cost)limit : NAV_COST_UNLIMITED;
}

static const search_method *method_for(nav_search *search)
{
    if (search->graph->pathfinder)
        return outside_search_prepare(search);
    nav_algorithm algorithm = search->def.algorithm;
    if (search->graph->who.world->kind == NAV_WORLD_BLOCKS &&
        (algorithm == NAV_ALGORITHM_ASTAR || algorithm == NAV_ALGORITHM_JPS ||
         algorithm == NAV_ALGORITHM_AREAS))
        return &block_method;
    return algorithm == NAV_ALGORITHM_AREAS && graph_is_sampled(search->graph) ? &beacon_method
                                                                               : methods[algorithm];
}

nav_error search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def,
                       const overlay *over, double target_height)
{
    search->graph = graph;
    search->expanded = 0;
    forget_result(search);
    if (!search_def_is_valid(def, graph))
        return NAV_ERROR_ARGUMENT;
    search->def = *def;
    search->def.targets = NULL;
    search->over = *over;
    search->over.caution = def->escape ? (nav_caution){.cost = 0} : def->caution;
    graph_refresh(graph);
    search->cost_limit = cost_limit_of(&graph->who, def->max_cost);
    if (targets_set(&search->targets, &search->allocator, graph, def, &search->over, target_height))
        set_out(search, method_for(search));
    else
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    if (graph->who.out_of_memory)
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return search->status == NAV_SEARCH_OUT_OF_MEMORY ? NAV_ERROR_MEMORY : NAV_OK;
}

nav_error nav_search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def)
{
    return search_begin(search, graph, def, &(overlay){.obstacles = def->avoid_obstacles},
                        graph->who.body.height);
}

static bool is_on_plain_grid(const nav_search *search)
{
    return search->method == &plain_grid_method || search->method == &jump_point_method;
}

/* Makes the trail into the path. False if an edit has since taken away one of its moves. */
static bool follow_trail(nav_search *search)
{
    nav_graph *graph = search->graph;
    const node_list *trail = &search->trail;
    search->path.count = 0;
    if (!ARRAY_RESERVE(&search->allocator, &search->path, (size_t)trail->count + 1)) {
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
        return true;
    }
    nav_move *moves = search->path.items;
    moves[0] = (nav_move){.to = graph_stance(graph, trail->items[0])};
    if (is_on_plain_grid(search) && search->revision == graph->revision) {
        plain_grid_moves(graph, trail, moves);
    } else if (!surface_graph_moves(graph, trail, moves)) {
        for (uint32_t i = 1; i < trail->count; i++) {
            if (!graph_edge_between(graph, trail->items[i - 1], trail->items[i], &moves[i]))
                return false;
        }
    }
    search->path.count = trail->count;
    return true;
}

static bool trace_path(nav_search *search)
{
    search->trail.count = search->path.count = 0;
    if (search->method->trace(search))
        return search->trail.count && follow_trail(search);
    search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

/* Builds the path that was found. False if the world has changed so that it no longer serves. */
static bool arrive(nav_search *search)
{
    const mover *who = &search->graph->who;
    if (!trace_path(search))
        return false;
    if (search->status != NAV_SEARCH_FOUND)
        return true;
    if (search->def.max_cost > 0 &&
        nav_path_cost((nav_path){search->path.items, search->path.count}) > search->cost_limit) {
        search->status = NAV_SEARCH_UNREACHABLE;
        return true;
    }
    nav_stance last = search->path.items[search->path.count - 1].to;
    nav_vec3 end;
    search->target = targets_match(&search->targets, who, last, &end);
    if (search->target >= 0 && !same_place(end, last.position))
        search->path.items[search->path.count++] =
            (nav_move){{end, NAV_MODE_GROUND},
                       NAV_MOVE_WALK,
                       .cost = (nav_cost)level_cost(who, last.position, end)};
    return search->target >= 0;
}

/* Whether it has a way from the start to every stance that it has explored. */
static bool spreads_from_start(const nav_search *search)
{
    return search->method == &best_first_method || search->method == &plain_grid_method ||
           search->method == &block_method;
}

/* A search carries on through edits, and starts again only if they might have made its answer
 * wrong, or if it needs the nearest stance and has not looked for it. */
static void confirm_answer(nav_search *search)
{
    bool stands = search->status != NAV_SEARCH_FOUND || arrive(search);
    if (search->status == NAV_SEARCH_UNREACHABLE)
        stands = search->revision == search->graph->revision &&
                 (!search->def.partial || spreads_from_start(search));
    if (!stands)
        search_fall_back(search);
}

nav_search_status nav_search_advance(nav_search *search, uint64_t budget)
{
    if (search->status != NAV_SEARCH_RUNNING)
        return search->status;
    graph_refresh(search->graph);
    search->costs = overlay_costs_of(search->graph, &search->over);
    uint64_t limit = search->def.max_work ? search->def.max_work : UINT64_MAX;
    uint64_t until = budget < limit - search->expanded ? search->expanded + budget : limit;
    do {
        search->status = search->method->advance(search, until);
        search->met_solid |= search->costs.met_solid;
        if (search->method != &asking_method)
            confirm_answer(search);
    } while (search->status == NAV_SEARCH_RUNNING && search->expanded < until);
    if (search->status == NAV_SEARCH_RUNNING && search->expanded >= limit)
        search->status = NAV_SEARCH_OUT_OF_WORK;
    return search->status;
}

static node_id nearest_explored(const nav_search *search)
{
    node_id nearest = search->start;
    double least = INFINITY;
    for (uint32_t i = 0; search->targets.list.count && i < search->explored.count; i++) {
        node_id node = search->explored.items[i];
        double distance =
            targets_distance(&search->targets, graph_stance(search->graph, node).position);
        if (distance < least) {
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}

static void trace_best_effort(nav_search *search)
{
    if (spreads_from_start(search)) {
        search->end = nearest_explored(search);
        trace_path(search);
    } else if (ARRAY_ASSIGN(&search->allocator, &search->trail, &search->start, 1)) {
        follow_trail(search);
    }
}

nav_search_result nav_search_finish(nav_search *search)
{
    if (search->start == NO_NODE || search->status == NAV_SEARCH_OUT_OF_MEMORY) {
        search->path.count = 0;
    } else if (search->status != NAV_SEARCH_FOUND && search->method != &asking_method) {
        graph_refresh(search->graph);
        trace_best_effort(search);
    }
    return (nav_search_result){
        search->status, {search->path.items, search->path.count}, search->target, search->expanded};
}

nav_search_result nav_search_run(nav_search *search, nav_graph *graph, const nav_search_def *def)
{
    nav_search_begin(search, graph, def);
    nav_search_advance(search, UINT64_MAX);
    return nav_search_finish(search);
}

uint32_t nav_search_explored(const nav_search *search, nav_stance *stances, uint32_t capacity)
{
    for (uint32_t i = 0; i < search->explored.count && i < capacity; i++)
        stances[i] = graph_stance(search->graph, search->explored.items[i]);
    return search->explored.count;
}

uint64_t search_work(const nav_search *search)
{
    return search->expanded;
}

int32_t search_found_target(const nav_search *search)
{
    return search->target;
}

const overlay *search_overlay(const nav_search *search)
{
    return &search->over;
}

nav_move search_entry(const nav_search *search)
{
    return search->entry;
}

bool search_met_solid(const nav_search *search)
{
    nav_stance usual;
    return search->met_solid ||
           (search->costs.has_solids && nav_graph_locate(search->graph, search->def.from, &usual) &&
            !same_place(usual.position, search->entry.to.position));
}

void search_reject_target(nav_search *search)
{
    search->targets.list.items[search->target].open = false;
    search->target = -1;
    search->status =
        targets_any_open(&search->targets) ? NAV_SEARCH_RUNNING : NAV_SEARCH_UNREACHABLE;
}

bool search_has_reached(nav_search *search, nav_vec3 position)
{
    node_list *nearby = &search->graph->nearby;
    graph_find(search->graph, box_grow(box_of_point(position), 0.25, 0.95), nearby);
    for (uint32_t i = 0; i < nearby->count; i++) {
        node_id node = nearby->items[i];
        if (is_on_plain_grid(search) ? plain_grid_has_closed(search, node)
                                     : frontier_find(&search->open, node) != NULL)
            return true;
    }
    return false;
}
