#include "tests/conformance/planted/plant.h"

#include "replay/base/vector.h"

#include <stdlib.h>
#include <string.h>

#define WALL 0.2
#define HOLE_RADIUS 1.5

/* Forward and to the side are turned by the variant's quarters. */
static nav_vec3 offset_from(planted_fault fault, double forward, double up, double side)
{
    nav_vec3 offset = {forward, up, side};
    for (uint32_t quarter = 0; quarter < fault.variant % 4; quarter++)
        offset = (nav_vec3){-offset.z, up, offset.x};
    return vec3_add(fault.site, offset);
}

static uint32_t choice_of(planted_fault fault, uint32_t count)
{
    return fault.variant / 4 % count;
}

/* ---- Blocks and grids: a lot five cells square is cleared, and built on ---------------------- */

static void fill(scenario_world *world, planted_fault fault, nav_vec3 from, nav_vec3 to,
                 const char *block)
{
    scenario_add_fill(&world->fills, nav_cell_at(offset_from(fault, from.x, from.y, from.z)),
                      nav_cell_at(offset_from(fault, to.x, to.y, to.z)), block);
}

static void plant_in_blocks(scenario_world *world, planted_fault fault, bool is_faulty)
{
    static const char *const seals[] = {"barrel", "iron_bars", "cobblestone_wall", "glass"};
    static const char *const unseen[] = {"sea_lantern", "crimson_fence", "wither_rose"};
    fill(world, fault, (nav_vec3){-2, -1, -2}, (nav_vec3){2, -1, 2}, "stone");
    fill(world, fault, (nav_vec3){-2, 0, -2}, (nav_vec3){2, 3, 2}, "air");
    if (fault.kind == FAULT_PIT) {
        double depth = 2 + choice_of(fault, 2), width = choice_of(fault, 4) >= 2;
        fill(world, fault, (nav_vec3){-2, -depth - 1, -2}, (nav_vec3){2, -1, 2}, "stone");
        if (is_faulty)
            fill(world, fault, (nav_vec3){0, -depth, 0}, (nav_vec3){width, -1, width}, "air");
    } else if (fault.kind == FAULT_DOOR) {
        fill(world, fault, (nav_vec3){-1, 0, -1}, (nav_vec3){1, 3, 1}, "bricks");
        fill(world, fault, (nav_vec3){0, 0, 0}, (nav_vec3){1, 1, 0}, "air");
        if (is_faulty)
            fill(world, fault, (nav_vec3){1, 0, 0}, (nav_vec3){1, 0, 0},
                 seals[choice_of(fault, COUNT_OF(seals))]);
    } else if (is_faulty) {
        fill(world, fault, (nav_vec3){0}, (nav_vec3){0},
             unseen[choice_of(fault, COUNT_OF(unseen))]);
    }
}

/* A pit is a closed room that a link leads into. The mistake is to slip between two corners. */
static void plant_on_grid(scenario_world *world, planted_fault fault, bool is_faulty)
{
    fill(world, fault, (nav_vec3){-2, 0, -2}, (nav_vec3){2, 0, 2}, ".");
    if (fault.kind == FAULT_MISTAKE) {
        fill(world, fault, (nav_vec3){1, 0, 0}, (nav_vec3){1, 0, 0}, "@");
        fill(world, fault, (nav_vec3){0, 0, 1}, (nav_vec3){0, 0, 1}, is_faulty ? "@" : ".");
        return;
    }
    fill(world, fault, (nav_vec3){-1, 0, -1}, (nav_vec3){1, 0, 1}, "@");
    fill(world, fault, (nav_vec3){0}, (nav_vec3){is_faulty ? 0 : 1, 0, 0}, ".");
    if (fault.kind == FAULT_PIT) {
        nav_link *in = LIST_ADD(&world->links);
        *in = nav_link_defaults(NAV_LINK_JUMP);
        in->from = offset_from(fault, -2, 0, 0);
        in->to = fault.site;
    }
}

/* ---- Surfaces: a pen of three walls, with a door or a ramp for its fourth -------------------- */

static double pen_half_width(const scenario_world *world)
{
    return world->profile.radius + world->profile.spacing;
}

static double ramp_height(const scenario_world *world)
{
    return 1.5 * world->profile.step_height + 0.1;
}

static nav_collider *add_box(scenario_world *world, planted_fault fault, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 corner = offset_from(fault, from.x, from.y, from.z);
    nav_collider *added = LIST_ADD(&world->colliders);
    *added = (nav_collider){
        box_including((nav_box){corner, corner}, offset_from(fault, to.x, to.y, to.z)),
        .layer = SCENARIO_DEFAULT_LAYER};
    return added;
}

static void plant_on_surfaces(scenario_world *world, planted_fault fault, bool is_faulty)
{
    double half = pen_half_width(world), out = half + WALL, rise = ramp_height(world);
    double tall = rise + world->profile.height, sunk = -world->profile.step_height;
    if (fault.kind == FAULT_MISTAKE && is_faulty) /* a crate that the navmesh has not heard of */
        add_box(world, fault, (nav_vec3){-half, sunk, -half}, (nav_vec3){half, tall, half});
    if (fault.kind != FAULT_PIT && fault.kind != FAULT_DOOR)
        return;
    add_box(world, fault, (nav_vec3){-out, sunk, -out}, (nav_vec3){-half, tall, out});
    add_box(world, fault, (nav_vec3){-out, sunk, -out}, (nav_vec3){out, tall, -half});
    add_box(world, fault, (nav_vec3){-out, sunk, half}, (nav_vec3){out, tall, out});
    if (fault.kind == FAULT_DOOR) /* a roof, or a body might drop in */
        add_box(world, fault, (nav_vec3){-out, tall, -out}, (nav_vec3){out, tall + WALL, out});
    if (fault.kind == FAULT_DOOR && is_faulty)
        add_box(world, fault, (nav_vec3){half, sunk, -WALL / 2}, (nav_vec3){out, tall, WALL / 2});
    if (fault.kind == FAULT_PIT && is_faulty) {
        nav_collider *ramp = add_box(world, fault, (nav_vec3){half, sunk, -out},
                                     (nav_vec3){half + 1.5 * rise, rise, out});
        ramp->slope_axis = fault.variant % 2 ? NAV_SLOPE_Z : NAV_SLOPE_X;
        ramp->slope_rise = fault.variant % 4 < 2 ? -rise : rise;
    }
}

/* ---- Any of them ----------------------------------------------------------------------------- */

void plant(scenario_world *world, planted_fault fault, bool is_faulty)
{
    if (world->kind == NAV_WORLD_BLOCKS)
        plant_in_blocks(world, fault, is_faulty);
    else if (world->kind == NAV_WORLD_GRID)
        plant_on_grid(world, fault, is_faulty);
    else
        plant_on_surfaces(world, fault, is_faulty);
}

double plant_reach(const scenario_world *world, planted_fault fault)
{
    if (world->kind != NAV_WORLD_SURFACES)
        return 3;
    if (fault.kind == FAULT_HOLE)
        return HOLE_RADIUS;
    double ramp = fault.kind == FAULT_PIT ? 1.5 * ramp_height(world) : WALL;
    return pen_half_width(world) + ramp + world->profile.radius;
}

nav_vec3 plant_entrance(const scenario_world *world, planted_fault fault)
{
    return world->kind == NAV_WORLD_SURFACES && fault.kind == FAULT_PIT
               ? offset_from(fault, plant_reach(world, fault), 0, 0)
               : fault.site;
}

scenario_model *plant_mistaken_model(nav_world_kind kind)
{
    const char *model =
        kind == NAV_WORLD_GRID
            ? "{\"diagonals\": \"unchecked\"}"
            : "{\"treat_as\": {\"sea_lantern\": \"air\", \"crimson_fence\": \"oak_slab\", "
              "\"wither_rose\": \"poppy\"}}";
    problem why;
    return must(scenario_model_parse("mistaken", model, strlen(model), &why));
}

static bool is_in_hole(nav_vec3 point, const planted_fault *faults, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (faults[i].kind == FAULT_HOLE && nav_distance(point, faults[i].site) <= HOLE_RADIUS)
            return true;
    return false;
}

static uint32_t neighbour_toward(const nav_bake *bake, uint32_t from, double x, double z)
{
    for (int i = 0; from != NAV_NO_POINT && i < NAV_BAKE_DIRECTIONS; i++) {
        uint32_t to = bake->points[from].neighbours[i];
        if (to == NAV_NO_POINT)
            continue;
        nav_vec3 way = vec3_subtract(bake->points[to].position, bake->points[from].position);
        if (fabs(way.x - x) + fabs(way.z - z) < 1e-6)
            return to;
    }
    return NAV_NO_POINT;
}

text plant_navmesh(const planning_setup *level, const planted_fault *faults, size_t count)
{
    const nav_bake *bake = nav_graph_baked(level->graph);
    double side = level->source.world.profile.spacing;
    text out = {0};
    for (uint32_t i = 0; i < bake->point_count; i++) {
        nav_vec3 at = bake->points[i].position;
        text_printf(&out, "v %.6f %.6f %.6f\n", at.x, at.y, at.z);
    }
    for (uint32_t i = 0; i < bake->point_count; i++) {
        uint32_t east = neighbour_toward(bake, i, side, 0),
                 south = neighbour_toward(bake, i, 0, side);
        uint32_t across = neighbour_toward(bake, east, 0, side);
        if (across != NAV_NO_POINT && across == neighbour_toward(bake, south, side, 0) &&
            !is_in_hole(bake->points[i].position, faults, count))
            text_printf(&out, "f %u %u %u %u\n", i + 1, south + 1, across + 1, east + 1);
    }
    return out;
}
