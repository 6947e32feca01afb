/* What all the methods share: a search's lifetime, its slices of work, and its result. */
#include "nav/graph/outside/graph.h"
#include "nav/search/actions.h"
#include "nav/search/field.h"

/* Costs are rounded, which must not put a route over a limit that it just meets. For each step. */
enum { ROUNDING_ALLOWANCE = 8 };

enum { SURVIVAL = SEARCH_METHOD_COUNT - 2, PLAIN_ASTAR };

nav_search_def nav_search_defaults(void)
{
    return (nav_search_def){.size = sizeof(nav_search_def),
                            NAV_ALGORITHM_DEFAULT,
                            .distance = 0.5,
                            .caution = nav_caution_defaults()};
}

static void forget_result(nav_search *search)
{
    frontier_clear(&search->open);
    search->status = NAV_SEARCH_UNREACHABLE;
    search->explored.count = 0;
    search->method = SEARCH_METHODS[PLAIN_ASTAR];
    search->met_solid = search->landmarks.is_set = false;
    search->tries_actions = search->has_tried_actions = search->goal_side.is_shut = false;
    search->start = search->end = NO_NODE;
    search->target = -1;
    search->outcome = (forecast){0};
}

nav_search *nav_search_create(const nav_allocator *allocator)
{
    nav_search *search = pool_create(allocator, sizeof *search);
    if (search) {
        search->targets = (target_set){&search->allocator, .def = &search->def, &search->over};
        forget_result(search);
    }
    return search;
}

void nav_search_destroy(nav_search *search)
{
    pool_destroy(search);
}

static bool can_serve(const search_method *method, const nav_search *search)
{
    return method->algorithms >> search->def.algorithm & 1 &&
           (!method->serves || method->serves(search));
}

/* Finds the stance to start from. False if the search is over already. */
static bool enter_graph(nav_search *search)
{
    const world_view *solids = search->costs.has_solids ? &search->costs.solids : NULL;
    search->start =
        graph_enter(search->graph, search->def.from, solids, &search->over.caution, &search->entry);
    search->met_solid = solids && (search->start == NO_NODE || search->targets.any_between_stances);
    if (search->start == NO_NODE) {
        search->entry.kind = NAV_MOVE_NONE;
        return false;
    }
    return search->targets.open_count || !search->targets.list.count || search->def.partial;
}

/* Starts with the first method from `choice` on that can serve. */
static nav_search_status start(nav_search *search, size_t choice)
{
    forget_result(search);
    search->revision = search->graph->revision;
    search->costs = overlay_costs_of(search->graph, &search->over);
    if (!search->targets.open_count)
        choice = SURVIVAL;
    while (!can_serve(SEARCH_METHODS[choice], search))
        choice++;
    const search_method *method = SEARCH_METHODS[choice];
    if (!method->makes_own_path && !enter_graph(search))
        return NAV_SEARCH_UNREACHABLE;
    if (method->state_size && !search->states[choice]) {
        search->states[choice] = memory_zeroed(&search->allocator, method->state_size);
        if (!search->states[choice])
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
    search->method = method;
    search->state = search->states[choice];
    return method->begin(search);
}

nav_search_status search_fall_back(nav_search *search)
{
    search->is_wary = search->had_route = false;
    return start(search, SURVIVAL);
}

/* For a search that may just have had its method's answer. */
static void turn_to_actions(nav_search *search)
{
    bool is_answered =
        search->status == NAV_SEARCH_FOUND || search->status == NAV_SEARCH_UNREACHABLE;
    if (!is_answered || !actions_may_help(search))
        return;
    search->plain_status = search->status;
    search->plain_revision = search->graph->revision;
    search->status = actions_begin(search);
    search->tries_actions = search->has_tried_actions = search->status == NAV_SEARCH_RUNNING;
}

static bool search_def_is_valid(const nav_search_def *def, const nav_graph *graph)
{
    bool valid = def->size == sizeof *def && def->algorithm <= NAV_ALGORITHM_DEFAULT &&
                 vec_in_world(def->from) && in_range(def->distance, 0, NAV_COORDINATE_LIMIT) &&
                 def->target_count <= INT32_MAX && (def->targets || !def->target_count) &&
                 caution_is_valid(&def->caution) && def->max_cost >= 0 && def->vitals.damage >= 0 &&
                 def->vitals.breath >= 0 && (!def->field || def->field->graph == graph);
    for (uint32_t i = 0; valid && i < def->target_count; i++)
        valid = vec_in_world(def->targets[i]);
    return valid;
}

static nav_cost cost_limit_of(const nav_graph *graph, double max_cost)
{
    double steps = max_cost / graph->mover.cost_unit;
    double limit = steps * (double)(graph->mover.straight_cost + ROUNDING_ALLOWANCE);
    return max_cost > 0 && limit < 1e18 ? (nav_cost)limit : NAV_COST_UNLIMITED;
}

nav_error search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def,
                       const overlay *over, figure seen)
{
    search->graph = graph;
    search->expanded = 0;
    search->is_wary = search->had_route = false;
    forget_result(search);
    if (!search_def_is_valid(def, graph))
        return NAV_ERROR_ARGUMENT;
    search->def = *def;
    search->def.targets = NULL;
    if (!def->max_work && def->target_count)
        search->def.max_work = graph->kind->most_work;
    if (def->algorithm == NAV_ALGORITHM_DEFAULT)
        search->def.algorithm = graph_is_sampled(graph) ? NAV_ALGORITHM_AREAS : NAV_ALGORITHM_ASTAR;
    search->over = *over;
    search->over.caution = def->escape ? (nav_caution){.cost = 0} : def->caution;
    graph_refresh(graph);
    search->cost_limit = cost_limit_of(graph, def->max_cost);
    bool room = targets_set(&search->targets, graph, def->targets, seen);
    search->status = room ? start(search, 0) : NAV_SEARCH_OUT_OF_MEMORY;
    turn_to_actions(search);
    if (graph->mover.out_of_memory)
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return search->status == NAV_SEARCH_OUT_OF_MEMORY ? NAV_ERROR_MEMORY : NAV_OK;
}

nav_error nav_search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def)
{
    return search_begin(search, graph, def, &(overlay){.obstacles = def->avoid_obstacles},
                        figure_like(&graph->mover.body));
}

/* Builds the path to `search->end`. False if there is none, an edit has since taken away one of its
 * moves, or memory runs out. */
static bool trace_path(nav_search *search)
{
    nav_graph *graph = search->graph;
    node_list *nodes = &search->nodes;
    nodes->count = search->path.count = 0;
    bool room = search->status == NAV_SEARCH_FOUND || search->method->has_reached
                    ? search->method->trace(search)
                    : ARRAY_PUSH(&search->allocator, nodes, search->start);
    if (!room || !ARRAY_RESERVE(&search->allocator, &search->path, (size_t)nodes->count + 1))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    if (search->status == NAV_SEARCH_OUT_OF_MEMORY || !nodes->count)
        return false;

    NAV_ASSERT(nodes->items[0] == search->start);
    nav_move *moves = search->path.items;
    moves[0] = (nav_move){.to = graph_stance(graph, search->start)};
    bool is_made = search->revision == graph->revision && graph->kind->moves_along &&
                   graph->kind->moves_along(graph, nodes, moves);
    for (uint32_t i = 1; !is_made && i < nodes->count; i++) {
        if (!graph_edge_between(graph, nodes->items[i - 1], nodes->items[i], &moves[i]))
            return false;
    }
    search->path.count = nodes->count;
    return true;
}

void search_add_last_walk(nav_search *search, nav_vec3 end)
{
    NAV_ASSERT(search->path.count > 0 && search->path.count < search->path.capacity);
    nav_vec3 last = search->path.items[search->path.count - 1].to.position;
    if (!same_place(end, last))
        search->path.items[search->path.count++] =
            (nav_move){{end, NAV_MODE_GROUND},
                       NAV_MOVE_WALK,
                       .cost = (nav_cost)level_cost(&search->graph->mover, last, end)};
}

static nav_path path_so_far(const nav_search *search)
{
    return (nav_path){search->path.items, search->path.count};
}

static bool would_kill(const nav_search *search)
{
    return forecast_is_deadly(&search->graph->mover, search->def.vitals, search->outcome);
}

/* Builds the path that was found. False if the world has changed so that it no longer serves. */
static bool arrive(nav_search *search)
{
    if (!trace_path(search))
        return search->status == NAV_SEARCH_OUT_OF_MEMORY;
    if (graph_minds_vitals(search->graph))
        search->outcome = forecast_path(&search->graph->mover, search->def.vitals,
                                        search->entry.to.position, path_so_far(search));
    if (search->is_wary && search->revision != search->graph->revision && would_kill(search))
        return false;
    if (search->def.max_cost > 0 && cost_less_damage(nav_path_cost(path_so_far(search)),
                                                     search->outcome.falls) > search->cost_limit) {
        search->status = NAV_SEARCH_UNREACHABLE;
        return true;
    }
    nav_vec3 end;
    search->target =
        targets_match(&search->targets, search->path.items[search->path.count - 1].to, &end);
    if (search->target >= 0)
        search_add_last_walk(search, end);
    if (!outside_add_actions(search->graph, &search->allocator, &search->path))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return search->target >= 0;
}

/* In a straight line, to any of the targets. */
static node_id nearest_explored(const nav_search *search)
{
    node_id nearest = search->start;
    double least = INFINITY;
    for (uint32_t i = 0; search->targets.list.count && i < search->explored.count; i++) {
        node_id node = search->explored.items[i];
        if (search->method->may_stop_at && !search->method->may_stop_at(search, node))
            continue;
        nav_vec3 position = graph_stance(search->graph, node).position;
        double distance = targets_distance(&search->targets, position);
        nearest = distance < least ? node : nearest;
        least = lesser(least, distance);
    }
    return nearest;
}

/* Builds the path of a search that has found no target. False if it had to be cut back, for the
 * sake of the body's health or air. */
static bool stop_short(nav_search *search)
{
    if (search->method->has_reached)
        search->end = nearest_explored(search);
    search->outcome = (forecast){0};
    if (!trace_path(search) || !graph_minds_vitals(search->graph))
        return true;
    mover *who = &search->graph->mover;
    const nav_path whole = path_so_far(search);
    forecast so_far = forecast_begin(who, search->def.vitals, whole.moves[0].to.position);
    search->path.count = 1;
    for (uint32_t i = 1; i < whole.count; i++) {
        so_far = forecast_after_move(who, so_far, whole, i);
        if (search_may_stop_short(search, so_far)) {
            search->path.count = i + 1;
            search->outcome = so_far;
        }
    }
    return search->path.count == whole.count;
}

/* The other methods know of falls only by their cost, and of air nothing. */
static bool needs_survival_search(nav_search *search)
{
    if (search->status == NAV_SEARCH_RUNNING || !graph_minds_vitals(search->graph) ||
        search->method == SEARCH_METHODS[SURVIVAL])
        return false;
    bool counts_moves = search->def.algorithm == NAV_ALGORITHM_BFS;
    if (search->status == NAV_SEARCH_FOUND)
        return would_kill(search) || search->outcome.drowning > 0 ||
               (counts_moves && search->outcome.falls > 0);

    /* They hold the cost of a fall against `max_cost`. */
    return search->status == NAV_SEARCH_UNREACHABLE &&
           ((search->def.max_cost > 0 && !counts_moves) ||
            (search->def.partial && !stop_short(search)));
}

/* A search carries on through edits, and starts again only if they might have made its answer
 * wrong, if it needs the nearest stance and its method has not looked for that, or if the body
 * cannot afford the answer. */
static void confirm_answer(nav_search *search)
{
    bool stands = search->status != NAV_SEARCH_FOUND || arrive(search);
    if (search->status == NAV_SEARCH_UNREACHABLE)
        stands = (search->revision == search->graph->revision || search->goal_side.is_shut) &&
                 (!search->def.partial || search->method->has_reached);
    if (!stands) {
        search->status = search_fall_back(search);
    } else if (needs_survival_search(search)) {
        search->is_wary = true;
        search->had_route = search->status == NAV_SEARCH_FOUND;
        search->status = start(search, SURVIVAL);
    }
}

/* For a method that is still running. */
static nav_search_status look_from_goal(nav_search *search)
{
    double nearest = 0;
    if (search->def.partial) {
        if (!search->method->has_reached || search->revision != search->graph->revision)
            return NAV_SEARCH_RUNNING;
        nav_stance best = graph_stance(search->graph, nearest_explored(search));
        nearest = targets_distance(&search->targets, best.position);
    }
    return !enclosure_look(search, nearest) ? NAV_SEARCH_OUT_OF_MEMORY
           : search->goal_side.is_shut      ? NAV_SEARCH_UNREACHABLE
                                            : NAV_SEARCH_RUNNING;
}

static void advance_method(nav_search *search, uint64_t until)
{
    uint64_t look = enclosure_next_look(search);
    search->costs = overlay_costs_of(search->graph, &search->over);
    search->status = can_serve(search->method, search)
                         ? search->method->advance(search, until < look ? until : look)
                         : search_fall_back(search);
    if (search->status == NAV_SEARCH_RUNNING && search->expanded == look)
        search->status = look_from_goal(search);
    search->met_solid |= search->costs.met_solid;
    if (!search->method->makes_own_path)
        confirm_answer(search);
    turn_to_actions(search);
}

/* Its moves are those of worlds foreseen, so the graph cannot say whether they are still there. */
static bool edits_near_route_with_actions(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    nav_box reach =
        graph_reach_of(graph, nav_world_edited_since(graph->mover.world, search->plain_revision));
    for (uint32_t i = 0; i < search->path.count; i++) {
        if (box_holds(reach, search->path.items[i].to.position))
            return true;
    }
    return false;
}

/* Unless actions do better, the method's answer stands. Edits may have made either wrong since. */
static void conclude_actions(nav_search *search, nav_search_status status)
{
    search->tries_actions = false;
    bool has_plain_route = search->plain_status == NAV_SEARCH_FOUND;
    bool stands =
        status == NAV_SEARCH_UNREACHABLE || (status == NAV_SEARCH_OUT_OF_WORK && has_plain_route);
    search->status = stands ? search->plain_status : status;
    if (search->plain_revision == search->graph->revision)
        return;
    search->costs = overlay_costs_of(search->graph, &search->over);
    if (stands ? !has_plain_route || !arrive(search)
               : status == NAV_SEARCH_FOUND && edits_near_route_with_actions(search)) {
        search->status = search_fall_back(search);
        turn_to_actions(search);
    }
}

static void advance_actions(nav_search *search, uint64_t until, uint64_t limit)
{
    nav_search_status status = actions_advance(search, until);
    if (status != NAV_SEARCH_RUNNING || search->expanded >= limit)
        conclude_actions(search, status == NAV_SEARCH_RUNNING ? NAV_SEARCH_OUT_OF_WORK : status);
}

nav_search_status nav_search_advance(nav_search *search, uint64_t budget)
{
    if (search->status != NAV_SEARCH_RUNNING)
        return search->status;
    graph_refresh(search->graph);
    uint64_t limit = search->def.max_work ? search->def.max_work : UINT64_MAX;
    uint64_t until = budget < limit - search->expanded ? search->expanded + budget : limit;
    do {
        if (!search->tries_actions)
            advance_method(search, until);
        if (search->tries_actions && search->status == NAV_SEARCH_RUNNING)
            advance_actions(search, until, limit);
        NAV_ASSERT(search->expanded <= until);
    } while (search->status == NAV_SEARCH_RUNNING && search->expanded < until);
    if (search->status == NAV_SEARCH_RUNNING && search->expanded >= limit)
        search->status = NAV_SEARCH_OUT_OF_WORK;
    return search->status;
}

nav_search_result nav_search_finish(nav_search *search)
{
    if (search->start == NO_NODE || search->status == NAV_SEARCH_OUT_OF_MEMORY) {
        search->path.count = 0;
    } else if (search->status != NAV_SEARCH_FOUND && !search->method->makes_own_path &&
               !(search->tries_actions && search->plain_status == NAV_SEARCH_FOUND)) {
        graph_refresh(search->graph);
        stop_short(search);
        if (search->def.partial && search->has_tried_actions)
            actions_get_nearer(search);
    }
    return (nav_search_result){search->status,
                               path_so_far(search),
                               search->target,
                               search->expanded,
                               search->outcome.falls,
                               search->outcome.drowning,
                               .deadly =
                                   search->status == NAV_SEARCH_UNREACHABLE && search->had_route};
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

search_progress search_so_far(const nav_search *search)
{
    return (search_progress){search->expanded, search->target, &search->over, search->entry};
}

bool search_has_left_out_actions(const nav_search *search)
{
    return search->def.no_actions && actions_are_possible(search);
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
    NAV_ASSERT(search->status == NAV_SEARCH_FOUND && search->target >= 0);
    search_target *target = &search->targets.list.items[search->target];
    search->targets.open_count -= target->open;
    search->targets.rejected_count++;
    target->open = false;
    target->is_rejected = true;
    search->target = -1;
    search->had_route = false;
    search->status = search->targets.open_count ? NAV_SEARCH_RUNNING : NAV_SEARCH_UNREACHABLE;
    turn_to_actions(search);
}

bool search_has_reached(nav_search *search, nav_vec3 position)
{
    if (!search->method->has_reached || search->status == NAV_SEARCH_OUT_OF_MEMORY)
        return false;
    node_list *nearby = &search->graph->nearby;
    graph_find(search->graph, box_grow(box_of_point(position), 0.25, 0.95), nearby);
    for (uint32_t i = 0; i < nearby->count; i++) {
        if (search->method->has_reached(search, nearby->items[i]))
            return true;
    }
    return false;
}
