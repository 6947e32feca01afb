#include "fuzz/case/shapes.h"

#include "fuzz/case/body.h"
#include "fuzz/case/layout.h"
#include "fuzz/case/served.h"
#include "replay/base/vector.h"
#include "sim/scenario/world.h"

#include <stdlib.h>

enum { CROP_MARGIN = 2 };

/* Takes a number below `count` off the low end of `variety`. */
static uint32_t take(uint32_t *variety, uint32_t count)
{
    uint32_t taken = *variety % count;
    *variety /= count;
    return taken;
}

#define ONE_OF(variety, ...)                                                                       \
    ((const double[]){__VA_ARGS__})[take(variety, COUNT_OF(((const double[]){__VA_ARGS__})))]

/* ---- The profile, and where cells lie -------------------------------------------------------- */

static scenario_profile profile_of(const subject *of, const fuzz_case *source)
{
    static const scenario_profile profiles[4] = {
        {0.5, 0.18, 0.5, 0.4, 45, SCENARIO_DEFAULT_LAYER, {0}},
        {0.5, 0.18, 0.5, 0.4, 30, SCENARIO_DEFAULT_LAYER, {0}},
        {0.3, 0.35, 1, 0.45, 45, SCENARIO_DEFAULT_LAYER, {0}},
        {0.75, 0.1, 0.4, 0.15, 60, SCENARIO_DEFAULT_LAYER, {0}},
    };
    scenario_profile chosen =
        of->profile_is_set ? of->profile : profiles[source->header.build % COUNT_OF(profiles)];
    bool is_capsule = __builtin_parity(source->header.build ^ source->header.setting);
    chosen.shape = of->profile.shape.given || of->source || subject_is_outside(of)
                       ? of->profile.shape
                       : (scenario_shape){true, is_capsule ? NAV_BODY_CAPSULE : NAV_BODY_BOX};
    return chosen;
}

/* A cell is about two samples wide and a step high, so block worlds' structures serve here. */
static nav_box cell_box(const subject *of, const fuzz_case *source, nav_cell at)
{
    static const nav_vec3 origins[4] = {
        {0, 0, 0}, {-2.25, -1, -3.25}, {0.13, 0.07, -0.31}, {5000.1, 300, -7000}};
    scenario_profile profile = profile_of(of, source);
    uint32_t setting = source->header.setting;
    nav_vec3 origin = origins[take(&setting, COUNT_OF(origins))];
    double width = profile.spacing * ONE_OF(&setting, 2, 2, 1.7, 2.6);
    double height = fmax(profile.step_height, 0.1) * ONE_OF(&setting, 0.875, 0.5, 1, 1.05);
    if (of->source) {
        size_t index = (size_t)source->header.setting << 8 | source->header.choice;
        voxel size = source->header.size;
        origin = vec3_subtract(
            cell_corner(of->source_places.items[index * of->source_places.count >> 16]),
            (nav_vec3){size.x * width / 2, size.y * height / 2, size.z * width / 2});
    }
    return (nav_box){
        vec3_add(origin, (nav_vec3){at.x * width, at.y * height, at.z * width}),
        vec3_add(origin, (nav_vec3){(at.x + 1) * width, (at.y + 1) * height, (at.z + 1) * width})};
}

nav_vec3 shapes_locate(const subject *of, const fuzz_case *source, nav_cell at)
{
    nav_box cell = cell_box(of, source, at);
    return (nav_vec3){box_centre(cell).x, cell.min.y, box_centre(cell).z};
}

/* ---- Shapes ---------------------------------------------------------------------------------- */

/* By shares of the cell's sides. */
static nav_vec3 point_in(nav_box cell, double x, double y, double z)
{
    return (nav_vec3){cell.min.x * (1 - x) + cell.max.x * x, cell.min.y * (1 - y) + cell.max.y * y,
                      cell.min.z * (1 - z) + cell.max.z * z};
}

static nav_box upright_in(nav_box cell, shape_kind kind, uint32_t variety)
{
    bool along_x = take(&variety, 2);
    double across = ONE_OF(&variety, 0, 0.24, 0.5, 0.77);
    double thickness = ONE_OF(&variety, 0.01, 0.05, 0.2);
    double top = ONE_OF(&variety, 0.5, 1, 2, 4);
    double start = kind == SHAPE_POST ? ONE_OF(&variety, 0, 0.24, 0.5, 0.77) : 0;
    double end = kind == SHAPE_POST ? start + thickness : 1;
    return along_x ? (nav_box){point_in(cell, start, 0, across),
                               point_in(cell, end, top, across + thickness)}
                   : (nav_box){point_in(cell, across, 0, start),
                               point_in(cell, across + thickness, top, end)};
}

static nav_collider collider_in(nav_box cell, shape_kind kind, uint32_t variety)
{
    nav_collider made = {.box = cell, .layer = SCENARIO_DEFAULT_LAYER, .cost = 1};
    if (kind == SHAPE_SLAB) {
        made.box.max = point_in(cell, 1, ONE_OF(&variety, 0.02, 0.3, 0.6, 0.9, 1.1, 1.2, 1.5), 1);
    } else if (kind == SHAPE_TILE) {
        double x = ONE_OF(&variety, 1, 0.999, 0.95, 0.8, 0.5);
        made.box.max = point_in(cell, x, 1, ONE_OF(&variety, 1, 0.999, 0.95, 0.8, 0.5));
    } else if (kind == SHAPE_RAMP) {
        made.slope_axis = take(&variety, 2) ? NAV_SLOPE_X : NAV_SLOPE_Z;
        made.box.max = point_in(cell, 1, ONE_OF(&variety, 1, 1, 2, 3, 5), 1);
        made.slope_rise = (made.box.max.y - cell.min.y) * ONE_OF(&variety, 1, -1, 1, -1, 0.5, -0.5);
    } else if (kind == SHAPE_WALL || kind == SHAPE_POST) {
        made.box = upright_in(cell, kind, variety);
    } else if (kind == SHAPE_GHOST) {
        made.trigger = take(&variety, 2);
        made.layer <<= !made.trigger;
    }
    made.cost = ONE_OF(&variety, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 5, 0.5);
    return made;
}

static void add_triangles(scenario_world *world, nav_box cell, shape_kind kind, uint32_t variety)
{
    nav_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        double y = kind == SHAPE_TERRAIN ? ONE_OF(&variety, 0, 1, 1, 0.5, 2)
                                         : ONE_OF(&variety, 0, 1, 2, 5);
        double pull = kind == SHAPE_TERRAIN ? 0 : ONE_OF(&variety, 0, 0.45);
        corners[i] = point_in(cell, i < 2 ? pull : 1 - pull, y, i == 1 || i == 2);
    }
    scenario_mesh *mesh =
        world->meshes.count ? world->meshes.items : scenario_add_mesh(world, NULL);
    *LIST_ADD(&mesh->triangles) = (mesh_face){{corners[0], corners[1], corners[2]}};
    if (kind == SHAPE_TERRAIN)
        *LIST_ADD(&mesh->triangles) = (mesh_face){{corners[0], corners[2], corners[3]}};
}

static void add_shape(scenario_world *world, nav_box cell, uint32_t variety)
{
    shape_kind kind = (shape_kind)take(&variety, SHAPE_KIND_COUNT);
    if (kind >= SHAPE_TERRAIN)
        add_triangles(world, cell, kind, variety);
    else if (kind != SHAPE_NONE)
        *LIST_ADD(&world->colliders) = collider_in(cell, kind, variety);
}

/* ---- The whole ------------------------------------------------------------------------------- */

static void take_crop(const subject *of, const fuzz_case *source, scenario_world *world)
{
    nav_box crop = {cell_box(of, source, (nav_cell){0}).min,
                    cell_box(of, source, voxel_cell(source->header.size)).min};
    crop.min.y -= 1;
    crop.max.y += 1;
    nav_box around = box_grown(crop, CROP_MARGIN);
    scenario_world_capture(of->source, nav_cell_at(around.min), nav_cell_at(around.max), world);
    world->volumes.count = world->links.count = 0;
    LIST_ADD(&world->volumes)->box = crop;
}

/* In a large world a row of plain boxes is one box, or there would be tens of thousands. */
static void add_shapes(const subject *of, const fuzz_case *source, scenario_world *world)
{
    block_box cells = layout_build(of, source, 0);
    bool joins_rows = layout_plan_of(of, source) != PLAN_NONE;
    FOR_EACH_CELL (at, cells.span) {
        uint32_t shape = block_box_at(&cells, at);
        if (!shape)
            continue;
        nav_box box = cell_box(of, source, at);
        while (joins_rows && shape == SHAPE_BOX &&
               block_box_at(&cells, (nav_cell){at.x + 1, at.y, at.z}) == shape)
            at.x++;
        box.max = cell_box(of, source, at).max;
        add_shape(world, box, shape);
    }
    free(cells.states);
}

/* What the user has set stays as it is. */
static void vary_body(scenario *made, uint32_t variety)
{
    const scenario_profile *profile = &made->world.profile;
    scenario_body *body = &made->check.body;
    double share = ONE_OF(&variety, 1, 1, 1, 0.6);
    double speed = ONE_OF(&variety, 2, 2, 5, 12);
    made->tick_rate = ONE_OF(&variety, 20, 20, 5, 60);
    body->radius = body->radius > 0 || share == 1 ? body->radius : share * profile->radius;
    body->speed = body->speed > 0 ? body->speed : speed;
}

scenario shapes_describe(const subject *of, const fuzz_case *source)
{
    scenario made = scenario_defaults(NAV_WORLD_SURFACES);
    if (of->source)
        take_crop(of, source, &made.world);
    made.world.profile = profile_of(of, source);
    made.check.body = of->agent.body;
    vary_body(&made, source->header.build / 4U);
    case_vary_handling(of, source->kit, &made.check.body);
    served_keep_to(of, source, &made);
    add_shapes(of, source, &made.world);
    return made;
}
