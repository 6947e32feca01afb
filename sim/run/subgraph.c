#include "sim/run/subgraph.h"

#include "replay/base/vector.h"

#include <stdlib.h>

enum { MOVE_CAPACITY = NAV_OFFSET_COUNT_LIMIT };

/* Sets the count of a list, and makes room for that many. */
#define LIST_RESIZE(list, size)                                                                    \
    do {                                                                                           \
        (list)->count = (size);                                                                    \
        if ((list)->capacity < (list)->count) {                                                    \
            (list)->capacity = 2 * (list)->count;                                                  \
            (list)->items = reallocate((list)->items, (list)->capacity, sizeof *(list)->items);    \
        }                                                                                          \
    } while (0)

void list_moves(nav_graph *graph, nav_stance from, move_list *moves)
{
    uint32_t room = (uint32_t)moves->capacity;
    LIST_RESIZE(moves, nav_graph_moves(graph, from, moves->items, room));
    if (moves->count > room)
        nav_graph_moves(graph, from, moves->items, (uint32_t)moves->count);
}

void list_moves_into(nav_graph *graph, nav_stance to, move_list *moves)
{
    uint32_t room = (uint32_t)moves->capacity;
    LIST_RESIZE(moves, nav_graph_moves_into(graph, to, moves->items, room));
    if (moves->count > room)
        nav_graph_moves_into(graph, to, moves->items, (uint32_t)moves->count);
}

void list_stances(nav_graph *graph, nav_box box, stance_list *stances)
{
    uint32_t room = (uint32_t)stances->capacity;
    LIST_RESIZE(stances, nav_graph_stances(graph, box, stances->items, room));
    if (stances->count > room)
        nav_graph_stances(graph, box, stances->items, (uint32_t)stances->count);
}

void list_explored(const nav_search *search, stance_list *stances)
{
    LIST_RESIZE(stances, nav_search_explored(search, NULL, 0));
    nav_search_explored(search, stances->items, (uint32_t)stances->count);
}

void list_path(nav_path path, move_list *moves)
{
    LIST_RESIZE(moves, path.count);
    for (uint32_t i = 0; i < path.count; i++)
        moves->items[i] = path.moves[i];
}

void record_stances(recorder *writer, replay_layer_kind kind, const char *label, stance_list list)
{
    recorder_layer(writer,
                   &(replay_layer){kind, label, list.items, .stance_count = (uint32_t)list.count});
    free(list.items);
}

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

/* As comparing their floors, which most pairs are too far apart to need. */
static int compare_cells(double a, double b)
{
    return a == b || fabs(a - b) >= 1 ? compare(a, b) : compare(floor(a), floor(b));
}

int column_order(nav_vec3 a, nav_vec3 b)
{
    int order = compare_cells(a.x, b.x);
    return order ? order : compare_cells(a.z, b.z);
}

static int by_place(const void *left, const void *right)
{
    const nav_stance *a = left;
    const nav_stance *b = right;
    int order = column_order(a->position, b->position);
    order = order ? order : compare(a->position.y, b->position.y);
    order = order ? order : compare(a->position.x, b->position.x);
    order = order ? order : compare(a->position.z, b->position.z);
    return order ? order : compare(a->mode, b->mode);
}

static bool subgraph_find(const subgraph *part, nav_stance stance, uint32_t *index)
{
    const nav_stance *found = bsearch(&stance, part->stances, part->count, sizeof stance, by_place);
    if (found)
        *index = (uint32_t)(found - part->stances);
    return found != NULL;
}

static void connect_stances(subgraph *part, nav_graph *graph)
{
    part->first_connection = allocate(part->count + 1, sizeof *part->first_connection);
    for (uint32_t from = 0; from < part->count; from++) {
        nav_move moves[MOVE_CAPACITY];
        uint32_t count = nav_graph_moves(graph, part->stances[from], moves, MOVE_CAPACITY);
        uint32_t to;
        for (uint32_t i = 0; i < count && i < MOVE_CAPACITY; i++)
            if (subgraph_find(part, moves[i].to, &to))
                *LIST_ADD(&part->connections) = (replay_connection){from, to, moves[i].kind};
        part->first_connection[from + 1] = part->connections.count;
    }
}

bool subgraph_flood(subgraph *part, nav_graph *graph, nav_vec3 position)
{
    nav_stance stance;
    uint32_t start;
    if (!nav_graph_locate(graph, position, &stance) || !subgraph_find(part, stance, &start))
        return false;
    uint32_t *queue = allocate(part->count, sizeof *queue);
    uint32_t queued = 0;
    queue[queued++] = start;
    part->reached[start] = true;
    for (uint32_t next = 0; next < queued; next++) {
        const size_t *range = &part->first_connection[queue[next]];
        for (size_t i = range[0]; i < range[1] && i < part->connections.count; i++) {
            uint32_t to = part->connections.items[i].to;
            if (!part->reached[to])
                queue[queued++] = to;
            part->reached[to] = true;
        }
    }
    free(queue);
    return true;
}

nav_box box_of_all_stances(const nav_world *world)
{
    return box_grown(nav_world_bounds(world), 2); /* a stance may overhang, or top a fence */
}

subgraph subgraph_in_box(nav_graph *graph, nav_box box)
{
    subgraph part = {.count = nav_graph_stances(graph, box, NULL, 0)};
    part.stances = allocate(part.count, sizeof *part.stances);
    part.reached = allocate(part.count, sizeof *part.reached);
    nav_graph_stances(graph, box, part.stances, part.count);
    qsort(part.stances, part.count, sizeof *part.stances, by_place);
    connect_stances(&part, graph);
    return part;
}

void subgraph_free(subgraph *part)
{
    free(part->stances);
    free(part->connections.items);
    free(part->first_connection);
    free(part->reached);
}

replay_layer subgraph_layer(const subgraph *part, const char *label)
{
    return (replay_layer){REPLAY_LAYER_WALKABLE,   label,
                          part->stances,           part->count,
                          part->connections.items, (uint32_t)part->connections.count};
}

refused_links find_refused_links(const nav_world *world, nav_graph *graph)
{
    refused_links found = {0};
    uint32_t count;
    nav_world_links(world, &count);
    for (uint32_t i = 0; i < 2 * count; i++) {
        refused_link each = {.index = i / 2, .backward = i % 2};
        if (nav_graph_check_link(graph, each.index, each.backward, &each.check) != NAV_OK)
            out_of_memory();
        if (each.check.verdict != NAV_LINK_USABLE && each.check.verdict != NAV_LINK_ONE_WAY &&
            each.check.verdict != NAV_LINK_FOREIGN)
            *LIST_ADD(&found) = each;
    }
    return found;
}

void subgraph_record(const subgraph *part, const char *model_name, refused_links refused,
                     recorder *writer)
{
    char *legend = text_format("walkable for %s", model_name);
    replay_layer walkable = subgraph_layer(part, legend);
    recorder_layer(writer, &walkable);
    free(legend);

    stance_list faults = {0};
    for (size_t i = 0; i < refused.count; i++) {
        const nav_link_check *check = &refused.items[i].check;
        LIST_ADD(&faults)->position = check->verdict == NAV_LINK_NO_END ? check->to : check->from;
    }
    if (faults.count > 0)
        record_stances(writer, REPLAY_LAYER_REFUSED_LINKS, "", faults);
}
