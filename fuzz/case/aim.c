#include "fuzz/case/aim.h"

#include "replay/base/vector.h"

#include <stdlib.h>

enum { EDIT_LIMIT = 3, CRATE_LIMIT = 2, REMOTE = 16 };

aimed_way aim_at_trip(const scene *in)
{
    aimed_way way = {0};
    *LIST_ADD(&way) = (milestone){.at = in->from};
    problem why;
    planner ours = {.graph = simulator_graph(in->trial.sim, in->trial.body, NULL, &why)};
    if (!ours.graph)
        return way;
    nav_search_def query = trial_query(&in->trial, NAV_ALGORITHM_ASTAR, in->from, &in->to, 0.5);
    query.partial = query.no_actions = true;
    nav_path path = trial_search(&in->trial, &ours, query).path;
    double speed = in->trial.body.speed > 0 ? in->trial.body.speed : 5, seconds = 0;
    for (uint32_t i = 1; i < path.count; i++) {
        seconds += nav_distance(path.moves[i - 1].to.position, path.moves[i].to.position) / speed;
        *LIST_ADD(&way) = (milestone){path.moves[i].to.position, seconds};
    }
    return way;
}

static int32_t between(nav_random *random, int32_t low, int32_t high)
{
    return low + (int32_t)nav_random_below(random, (uint32_t)(high - low + 1));
}

void aim_edit(const scene *in, scene_edits *so_far, nav_vec3 place, uint64_t variety,
              scenario_fills *fills)
{
    enum { SOLID, EMPTY, ANY, HARM };
    static const struct {
        int32_t low, high; /* from the feet */
        int32_t stray;     /* the most by which it lies to one side */
        int with;
    } edits[] = {{-4, -1, 0, EMPTY}, {-1, -1, 0, HARM}, {0, 1, 0, SOLID}, {0, 2, 0, SOLID},
                 {-4, -1, 0, EMPTY}, {0, 2, 2, EMPTY},  {0, 1, 1, EMPTY}, {-1, -1, 3, SOLID},
                 {-1, -1, 0, ANY},   {0, 0, 1, ANY},    {2, 2, 0, SOLID}, {-1, 3, 4, ANY}};
    nav_random random = {variety};
    const palette *blocks = &in->subject->palette;
    size_t kind = nav_random_below(&random, COUNT_OF(edits));
    nav_cell from = nav_cell_at(vec3_raised(place, 0.25));
    from.x += between(&random, -edits[kind].stray, edits[kind].stray);
    from.z += between(&random, -edits[kind].stray, edits[kind].stray);
    nav_cell to = from;
    int32_t reach = between(&random, 0, 3) / 2;
    bool along_x = between(&random, 0, 1);
    *(along_x ? &from.x : &from.z) -= reach;
    *(along_x ? &to.x : &to.z) += reach;
    if (blocks->kind == NAV_WORLD_BLOCKS) {
        int32_t one = between(&random, edits[kind].low, edits[kind].high);
        from.y += edits[kind].with == ANY ? one : edits[kind].low;
        to.y += edits[kind].with == ANY ? one : edits[kind].high;
    }
    material with = edits[kind].with == HARM    ? palette_nuisance(blocks, &random).material
                    : edits[kind].with == ANY   ? palette_pick(blocks, &random)
                    : edits[kind].with == SOLID ? blocks->solid
                                                : 0;
    scene_edit(in, so_far, from, to, with, fills);

    /* Whoever heeds only the last edit, or the box round them all, is misled by one far away. */
    if (blocks->kind == NAV_WORLD_BLOCKS && fills->count > 0 && between(&random, 0, 3) == 0) {
        nav_cell remote = nav_cell_at(nav_world_bounds(in->trial.world).min);
        remote.x -= between(&random, REMOTE, 2 * REMOTE);
        remote.z -= REMOTE;
        scenario_add_fill(fills, remote, remote, "stone");
    }
}

/* On the way; or on the straight line, where an opening would shorten that. */
static nav_vec3 some_place(const scene *in, const aimed_way *way, nav_random *random)
{
    uint8_t share = (uint8_t)nav_random_next(random);
    if (nav_random_below(random, 3))
        return aim_along(way, share).at;
    return vec3_add(in->from, vec3_scale(vec3_subtract(in->to, in->from), share / 256.0));
}

static void add_edits(const scene *in, const aimed_way *way, nav_random *random, scenario *changes)
{
    scene_edits so_far = {0};
    for (int32_t count = between(random, 1, EDIT_LIMIT); count > 0; count--) {
        scenario_fills fills = {0};
        for (int32_t parts = between(random, 1, 3); parts > 0; parts--) {
            nav_vec3 place = some_place(in, way, random);
            aim_edit(in, &so_far, place, nav_random_next(random), &fills);
        }
        /* A little apart, so that an agent on that trip has a plan for each to spoil. */
        double time = 0.1 * (double)(changes->events.count + 1);
        if (fills.count > 0)
            scenario_add_event(changes, SCENARIO_EVENT_FILL, time)->fills = fills;
    }
    scene_edits_free(&so_far);
}

static void add_crates(const scene *in, const aimed_way *way, nav_random *random, scenario *changes)
{
    static const char *const ids[CRATE_LIMIT] = {"crate", "barrel"};
    static const nav_vec3 sizes[] = {{1, 2, 1}, {0.4, 1, 0.4}, {2.6, 2, 0.3}, {0.3, 2, 2.6}};
    for (int32_t count = between(random, 1, CRATE_LIMIT); count > 0; count--) {
        scenario_obstacle *crate =
            scenario_add_obstacle(changes, ids[count - 1], some_place(in, way, random));
        crate->size = sizes[nav_random_below(random, COUNT_OF(sizes))];
        for (int32_t stops = between(random, 0, 2); stops > 0; stops--)
            *LIST_ADD(&crate->path) = some_place(in, way, random);
    }
}

void aim_changes(const scene *in, scenario *changes)
{
    const subject *of = in->subject;
    const case_header *header = &in->source->header;
    nav_random random = {(uint64_t)header->choice << 16 | (uint64_t)header->setting << 8 |
                         header->build};
    bool is_own_physics = of->oracle == SCENARIO_CHECK_PHYSICS && !subject_is_outside(of);
    bool takes_crates = of->oracle == SCENARIO_CHECK_REACHABILITY && !subject_is_outside(of);
    bool takes_edits = of->kind != NAV_WORLD_SURFACES;
    if (!(takes_crates || takes_edits) || nav_random_below(&random, is_own_physics ? 8 : 2))
        return;
    aimed_way way = aim_at_trip(in);
    if (takes_crates && (!takes_edits || between(&random, 0, 2) == 0))
        add_crates(in, &way, &random, changes);
    else
        add_edits(in, &way, &random, changes);
    free(way.items);
}
