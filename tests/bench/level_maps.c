#include "tests/bench/level_maps.h"

#include "sim/import/mesh_file.h"

#include <math.h>
#include <stdlib.h>

enum { HILL_TILES = 52, TILE_SIDE = 2, TILES_PER_PILLAR = 40, HILL_TRIPS = 200 };

typedef LIST(nav_triangle) triangle_list;

static nav_vec3 on_the_hills(double x, double z)
{
    return (nav_vec3){x, 1.5 * sin(x / 5) + 1.5 * cos(z / 6), z};
}

static void add_quad(triangle_list *faces, nav_vec3 a, nav_vec3 b, nav_vec3 c, nav_vec3 d)
{
    *LIST_ADD(faces) = (nav_triangle){{a, b, c}, .layer = 1};
    *LIST_ADD(faces) = (nav_triangle){{a, c, d}, .layer = 1};
}

static nav_vec3 pillar_top(nav_vec3 foot)
{
    return (nav_vec3){foot.x, 8, foot.z};
}

/* Pillars keep to every fourth row of tiles, and trips to the rows midway between. */
static void make_hills(triangle_list *faces, query_table *trips)
{
    nav_random random = {1};
    for (int tile = 0; tile < HILL_TILES * HILL_TILES; tile++) {
        int row = tile / HILL_TILES;
        double x = TILE_SIDE * (tile % HILL_TILES), z = TILE_SIDE * row;
        const nav_vec3 at[] = {on_the_hills(x, z), on_the_hills(x, z + TILE_SIDE),
                               on_the_hills(x + TILE_SIDE, z + TILE_SIDE),
                               on_the_hills(x + TILE_SIDE, z)};
        if (row % 4 != 3 || nav_random_below(&random, TILES_PER_PILLAR / 4) != 0) {
            add_quad(faces, at[0], at[1], at[2], at[3]);
            continue;
        }
        for (int i = 0; i < 4; i++)
            add_quad(faces, at[i], at[(i + 1) % 4], pillar_top(at[(i + 1) % 4]), pillar_top(at[i]));
    }
    for (int i = 0; i < 2 * HILL_TRIPS; i++) {
        double column = 1 + (HILL_TILES - 2) * nav_random_unit(&random);
        double row = 4 * nav_random_below(&random, HILL_TILES / 4) + 1.5;
        query *trip = i % 2 ? &trips->items[i / 2] : LIST_ADD(trips);
        *(i % 2 ? &trip->to : &trip->from) = on_the_hills(TILE_SIDE * column, TILE_SIDE * row);
    }
}

static void load_level(const char *folder, const char *name, triangle_list *faces,
                       query_table *trips)
{
    char *mesh = text_format("%s/%s.obj", folder, name);
    char *pairs = text_format("%s/%s.pairs.tsv", folder, name);
    loaded_mesh loaded;
    problem why;
    bench_require(
        mesh_load(mesh, &(mesh_options){.placement = transform_identity()}, &loaded, &why) &&
            query_table_load(pairs, trips, &why),
        &why);
    for (size_t i = 0; i < loaded.triangles.count; i++) {
        loaded.triangles.items[i].layer = 1;
        *LIST_ADD(faces) = loaded.triangles.items[i];
    }
    loaded_mesh_free(&loaded);
    free(pairs);
    free(mesh);
}

bench_map level_open(const level *which)
{
    bench_map map = {0};
    triangle_list faces = {0};
    char *folder = bench_data_path(which->session, "meshes");
    if (folder)
        load_level(folder, which->name, &faces, &map.trips);
    else
        make_hills(&faces, &map.trips);
    nav_surfaces_def def = nav_surfaces_defaults();
    def.triangles = faces.items;
    def.triangle_count = (uint32_t)faces.count;
    def.profile = (nav_profile){.spacing = 0.3,
                                .radius = 0.6,
                                .height = 2,
                                .step_height = 0.9,
                                .max_slope = 45,
                                .collision_mask = 1};
    map.world = must(nav_world_create_surfaces(&def));
    free(faces.items);
    free(folder);
    return map;
}

void levels_measure(bench *session, void (*measure)(bench *session, const level *on))
{
    static const char *const names[] = {"nav_test", "dungeon", "undulating"};
    char *folder = bench_data_path(session, "meshes");
    for (size_t i = 0; i < (folder ? COUNT_OF(names) : 1); i++)
        measure(session, &(level){session, folder ? names[i] : "hills"});
    free(folder);
}
