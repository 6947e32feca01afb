#include "sim/run/crossing.h"

#include "replay/base/vector.h"
#include "replay/format/records.h"
#include "sim/judge/flood.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLOOD_LIMIT = 20000, RIM_LIMIT = 2048, CROSSING_LIMIT = 512, SEARCH_LIMIT = 2 };

/* What these add to a crossing's length when crossings are compared, in radii of the body. */
#define SHARE_WEIGHT 8.0     /* for a shape that bars every one of them */
#define ELSEWHERE_WEIGHT 2.0 /* for one that does not start at the nearest place */

#define DETOUR_WEIGHT 0.02 /* for each length from there, which breaks ties */
#define WALL_DEPTH 2.0     /* within which the other side of a door is looked for */

typedef struct {
    double rank;
    crossing way;
    nav_mode mode;  /* at its start */
    bool is_unsure; /* its start may not be reachable */
} candidate;

typedef LIST(candidate) candidates;

static int by_rank(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int order = column_order(a->way.from, b->way.from);
    return order ? order : (a->way.from.y > b->way.from.y) - (a->way.from.y < b->way.from.y);
}

static void sort(candidates *list)
{
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, by_rank);
}

/* ---- The two sides ---- */

static stance_flood leading_to(nav_graph *graph, stance_list ends)
{
    stance_flood found = {0};
    move_list moves = {0};
    for (size_t i = 0; i < ends.count; i++)
        flood_add(&found, ends.items[i]);
    for (size_t next = 0; next < found.queue.count && found.queue.count < FLOOD_LIMIT; next++) {
        list_moves_into(graph, found.queue.items[next], &moves);
        for (size_t i = 0; i < moves.count; i++)
            flood_add(&found, moves.items[i].to);
    }
    free(moves.items);
    return found;
}

static bool is_surrounded(move_list moves)
{
    enum { NEIGHBOURS = 8 };
    size_t walks = 0;
    FOR_EACH (const nav_move, move, &moves)
        walks += move->kind == NAV_MOVE_WALK || move->kind == NAV_MOVE_DIAGONAL;
    return walks >= NEIGHBOURS;
}

/* The stances at a side's edge, each as a `from`. The nearest counts as one, since the goal may be
 * over or under the middle of a floor. */
static candidates rim_of(const divide *sides, const nav_stance *side, size_t count)
{
    candidates rim = {0};
    for (size_t i = 0; i < count; i++)
        *LIST_ADD(&rim) = (candidate){nav_distance(side[i].position, sides->nearest),
                                      .way.from = side[i].position, .mode = side[i].mode};
    sort(&rim);
    move_list moves = {0};
    size_t kept = 0;
    for (size_t i = 0; i < rim.count && i < FLOOD_LIMIT && kept < RIM_LIMIT; i++) {
        list_moves(sides->graph, (nav_stance){rim.items[i].way.from, rim.items[i].mode}, &moves);
        if (i == 0 || !is_surrounded(moves))
            rim.items[kept++] = rim.items[i];
    }
    rim.count = kept;
    free(moves.items);
    return rim;
}

/* Adds what lies just outside the far rim and was not listed as reached. Hands may yet get there.
 */
static void add_unsure(const divide *sides, stance_flood *known, candidates far, candidates *near)
{
    for (size_t i = 0; i < sides->reached.count; i++)
        flood_add(known, sides->reached.items[i]);
    size_t first = known->queue.count;
    stance_list around = {0};
    FOR_EACH (const candidate, each, &far) {
        nav_box spot = {each->way.from, each->way.from};
        list_stances(sides->graph, box_grown(spot, WALL_DEPTH), &around);
        for (size_t i = 0; i < around.count; i++)
            if (around.items[i].position.y == spot.min.y)
                flood_add(known, around.items[i]);
    }
    candidates unsure = rim_of(sides, known->queue.items + first, known->queue.count - first);
    for (size_t i = 0; i < unsure.count; i++) {
        unsure.items[i].is_unsure = true;
        *LIST_ADD(near) = unsure.items[i];
    }
    free(unsure.items);
    free(around.items);
}

/* Leads it to the nearest place on the far rim. Its rank becomes its length, and a little more. */
static void aim(const divide *sides, candidate *self, candidates far)
{
    double detour =
        fmin(self->rank, ELSEWHERE_WEIGHT * sides->body->radius) + DETOUR_WEIGHT * self->rank;
    self->rank = INFINITY;
    for (size_t i = 0; i < far.count; i++) {
        double rank = nav_distance(self->way.from, far.items[i].way.from) + detour;
        if (rank < self->rank) {
            self->rank = rank;
            self->way.to = far.items[i].way.from;
        }
    }
}

/* Many lead to a place that juts out, such as a doorway, and only the best of them counts. */
static void keep_one_for_each_end(candidates *ranked)
{
    size_t kept = 0;
    FOR_EACH (const candidate, each, ranked) {
        bool is_new = kept < CROSSING_LIMIT;
        for (const candidate *old = ranked->items; is_new && old < ranked->items + kept; old++)
            is_new =
                old->is_unsure != each->is_unsure || nav_distance(old->way.to, each->way.to) > 0;
        if (is_new)
            ranked->items[kept++] = *each;
    }
    ranked->count = kept;
}

static candidates list_crossings(const divide *sides)
{
    stance_flood beyond = leading_to(sides->graph, sides->ends);
    candidates near = rim_of(sides, sides->reached.items, sides->reached.count);
    candidates far = rim_of(sides, beyond.queue.items, beyond.queue.count);
    if (nav_world_rules(sides->world) && beyond.queue.count < FLOOD_LIMIT)
        add_unsure(sides, &beyond, far, &near);
    for (size_t i = 0; i < near.count; i++)
        aim(sides, &near.items[i], far);
    sort(&near);
    keep_one_for_each_end(&near);
    free(far.items);
    flood_free(&beyond);
    return near;
}

/* ---- The choice ---- */

/* Blocks of one kind are one thing, and so are shapes of one name. */
static bool are_one_thing(const nav_world *world, const nav_hit *a, const nav_hit *b)
{
    const char *first = replay_shape_name(world, a), *second = replay_shape_name(world, b);
    if (first && second)
        return strcmp(first, second) == 0;
    return a->kind == b->kind && a->block == b->block && a->tag == b->tag;
}

static void try_crossing(const divide *sides, crossing *way)
{
    nav_body_def thin = *sides->body;
    thin.radius /= 4;
    thin.radius_z /= 4;
    way->bar = barrier_between(sides->world, sides->body, way->from, way->to);
    way->is_narrow = way->bar.kind == BARRIER_SHAPE &&
                     !barrier_between(sides->world, &thin, way->from, way->to).kind;
}

/* What there is to get over. One block says nothing of its wall's height. */
static double height_of(const nav_body_def *body, const crossing *way)
{
    const barrier *bar = &way->bar;
    double most = way->is_narrow ? body->height / 2 : 2 * body->height;
    if (bar->kind != BARRIER_SHAPE)
        return fmin(bar->size, most);
    return bar->hit.kind == NAV_HIT_BLOCK ? most : fmin(fabs(bar->hit.box.max.y - bar->at.y), most);
}

/* A door is what there is little of along a wall, and a low thing is sooner a mistake than a tall
 * one. Obstacles come last, for there is no route even without them. */
static double strength_of(const divide *sides, candidates all, const crossing *way)
{
    const barrier *bar = &way->bar;
    if (bar->hit.kind == NAV_HIT_OBSTACLE)
        return INFINITY;
    size_t alike = 0;
    for (size_t i = 0; i < all.count; i++)
        alike += !bar->hit.kind || bar->kind == BARRIER_LEDGE ||
                 are_one_thing(sides->world, &bar->hit, &all.items[i].way.bar.hit);
    return height_of(sides->body, way) +
           SHARE_WEIGHT * sides->body->radius * (double)alike / (double)all.count;
}

static bool can_reach(const divide *sides, nav_search *search, nav_vec3 place)
{
    nav_search_def query = sides->query;
    query.targets = &place;
    query.target_count = 1;
    query.distance = sides->body->radius;
    query.require_sight = query.partial = false;
    return nav_search_run(search, sides->graph, &query).status == NAV_SEARCH_FOUND;
}

static crossing first_reachable(const divide *sides, nav_search *search, candidates ranked)
{
    int searches = 0;
    FOR_EACH (const candidate, each, &ranked)
        if (!each->is_unsure ||
            (searches++ < SEARCH_LIMIT && can_reach(sides, search, each->way.from)))
            return each->way;
    crossing direct = {sides->nearest, .to = sides->ends.items[0].position};
    try_crossing(sides, &direct);
    return direct;
}

crossing weakest_crossing(const divide *sides, nav_search *search)
{
    candidates all = list_crossings(sides);
    FOR_EACH (candidate, each, &all)
        try_crossing(sides, &each->way);
    FOR_EACH (candidate, each, &all)
        each->rank += strength_of(sides, all, &each->way);
    sort(&all);
    crossing weakest = first_reachable(sides, search, all);
    free(all.items);
    return weakest;
}
