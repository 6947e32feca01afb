/* libtcod's A* for routes, and its Dijkstra for the nearest target.
 *
 * As it stands this uses libtcod's plain map mode. With -DWITH_CALLBACK it uses the other, in which
 * a callback prices each step, and so can mind the terrain and forbid cutting a corner. */
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>
#include <wayproof_plugin.h>

#ifdef WITH_CALLBACK
static const bool with_callback = true;
#else
static const bool with_callback = false;
#endif

static const wayproof_grid *grid;
static const wayproof_body *body;
static double cheapest;
static TCOD_map_t map; /* walkable where the body fits, centred on the cell */
static TCOD_path_t astar;
static TCOD_dijkstra_t dijkstra;

static double terrain_at(int x, int z)
{
    bool is_inside = x >= 0 && z >= 0 && x < grid->columns && z < grid->rows;
    return is_inside ? grid->costs[grid->cells[(size_t)z * (size_t)grid->columns + (size_t)x]] : 0;
}

static bool fits(double x, double z)
{
    double reach_x = body->radius - 1e-6, reach_z = body->radius_z - 1e-6;
    for (int row = (int)floor(z - reach_z); row < z + reach_z; row++)
        for (int column = (int)floor(x - reach_x); column < x + reach_x; column++)
            if (terrain_at(column, row) == 0)
                return false;
    return true;
}

/* libtcod multiplies it by the diagonal's cost. Its A* takes no step to cost less than 1, so the
 * cheapest ground is given that. */
static float price_step(int from_x, int from_z, int x, int z, void *user)
{
    (void)user;
    bool is_open = TCOD_map_is_walkable(map, x, z) && TCOD_map_is_walkable(map, x, from_z) &&
                   TCOD_map_is_walkable(map, from_x, z);
    return is_open ? (float)(terrain_at(x, z) / cheapest) : 0;
}

static void prepare(const wayproof_world *world)
{
    if (map) {
        TCOD_path_delete(astar);
        TCOD_dijkstra_delete(dijkstra);
        TCOD_map_delete(map);
    }
    grid = world->grid;
    body = world->body;
    cheapest = INFINITY;
    for (size_t letter = 0; letter < sizeof grid->costs / sizeof *grid->costs; letter++)
        cheapest = grid->costs[letter] > 0 ? fmin(cheapest, grid->costs[letter]) : cheapest;
    map = TCOD_map_new(grid->columns, grid->rows);
    for (int z = 0; z < grid->rows; z++)
        for (int x = 0; x < grid->columns; x++)
            TCOD_map_set_properties(map, x, z, true, fits(x + 0.5, z + 0.5));
    float diagonal = grid->diagonals == WAYPROOF_DIAGONALS_NONE ? 0 : (float)grid->diagonal_cost;
    if (with_callback) {
        astar = TCOD_path_new_using_function(grid->columns, grid->rows, price_step, NULL, diagonal);
        dijkstra =
            TCOD_dijkstra_new_using_function(grid->columns, grid->rows, price_step, NULL, diagonal);
    } else {
        astar = TCOD_path_new_using_map(map, diagonal);
        dijkstra = TCOD_dijkstra_new(map, diagonal);
    }
}

typedef struct {
    int x, z;
} cell;

/* False where the body does not fit. libtcod leaves that test to its caller. */
static bool cell_at(wayproof_point point, cell *found)
{
    *found = (cell){(int)floor(point.x), (int)floor(point.z)};
    return terrain_at(found->x, found->z) > 0 && TCOD_map_is_walkable(map, found->x, found->z);
}

/* A route ends at a cell's centre, and the body must be able to get near enough from there. */
static bool goal_at(wayproof_point target, double distance, cell *found)
{
    return cell_at(target, found) &&
           (fits(target.x, target.z) ||
            hypot(found->x + 0.5 - target.x, found->z + 0.5 - target.z) <= distance);
}

/* Both searches' routes are priced here, so that their costs can be compared. */
static void add_step(wayproof_answer *answer, cell *at, cell next)
{
    if (at->x != next.x || at->z != next.z)
        answer->cost += (at->x != next.x && at->z != next.z ? grid->diagonal_cost : 1) *
                        (with_callback ? terrain_at(next.x, next.z) : 1);
    answer->add(answer, (wayproof_point){next.x + 0.5, 0, next.z + 0.5}, 0);
    *at = next;
}

static void route(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    (void)world;
    cell at, end, next;
    if (!cell_at(trip->from, &at) || !goal_at(trip->targets[0], trip->distance, &end) ||
        !TCOD_path_compute(astar, at.x, at.z, end.x, end.z))
        return;
    answer->target = 0;
    add_step(answer, &at, at);
    for (int i = 0; i < TCOD_path_size(astar); i++) {
        TCOD_path_get(astar, i, &next.x, &next.z);
        add_step(answer, &at, next);
    }
}

static void nearest(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer)
{
    (void)world;
    cell at, end = {0}, next;
    if (!cell_at(trip->from, &at))
        return;
    TCOD_dijkstra_compute(dijkstra, at.x, at.z);
    float least = INFINITY;
    for (size_t i = 0; i < trip->target_count; i++) {
        float distance = goal_at(trip->targets[i], trip->distance, &next)
                             ? TCOD_dijkstra_get_distance(dijkstra, next.x, next.z)
                             : -1;
        if (distance >= 0 && distance < least) {
            least = distance;
            end = next;
            answer->target = (int32_t)i;
        }
    }
    if (answer->target < 0 || !TCOD_dijkstra_path_set(dijkstra, end.x, end.z))
        return;
    add_step(answer, &at, at);
    for (int i = 0; i < TCOD_dijkstra_size(dijkstra); i++) {
        TCOD_dijkstra_get(dijkstra, i, &next.x, &next.z);
        add_step(answer, &at, next);
    }
}

const wayproof_plugin *wayproof_plugin_entry(void)
{
    static const wayproof_plugin plugin = {WAYPROOF_PLUGIN_VERSION, "libtcod",
                                           WAYPROOF_GRID,           .prepare = prepare,
                                           .route = route,          .nearest = nearest};
    return &plugin;
}

void wayproof_plugin_hello(wayproof_hello *hello)
{
    /* To libtcod a body is in one cell, so it must be an odd number of them wide. */
    hello->bodies = "{\"radius\": [{\"max\": 0.5}, {\"min\": 1.05, \"max\": 1.5}],"
                    " \"radius_z\": [{\"max\": 0.5}, {\"min\": 1.05, \"max\": 1.5}]}";
    hello->optimal = with_callback; /* without it, it knows nothing of what ground costs */
}
