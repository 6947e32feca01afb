#include "sim/scenario/move.h"

#include "replay/base/vector.h"
#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

static void map_point(nav_vec3 *point, point_map map)
{
    *point = map.of(map.context, *point);
}

static void map_cell(nav_cell *cell, point_map map)
{
    *cell = nav_cell_at(map.of(map.context, box_centre(box_of_cells(*cell, *cell))));
}

static void map_box(nav_box *box, point_map map)
{
    nav_vec3 corner = map.of(map.context, box->min);
    *box = box_including((nav_box){corner, corner}, map.of(map.context, box->max));
}

static void map_fills(scenario_fills *fills, point_map map)
{
    for (size_t i = 0; i < fills->count; i++) {
        scenario_fill *fill = &fills->items[i];
        map_cell(&fill->from, map);
        map_cell(&fill->to, map);
        cell_span span = span_between(fill->from, fill->to);
        fill->from = span.min;
        fill->to = span.max;
    }
}

static bool is_all(nav_vec3 vector, double value)
{
    return vector.x == value && vector.y == value && vector.z == value;
}

static bool is_placed(const scenario_mesh *mesh)
{
    return mesh->file || !is_all(mesh->position, 0) || !is_all(mesh->rotation, 0) ||
           !is_all(mesh->scale, 1);
}

static void map_mesh(scenario_mesh *mesh, point_map map)
{
    if (is_placed(mesh))
        map_point(&mesh->position, map);
    else
        for (size_t i = 0; i < 3 * mesh->triangles.count; i++)
            map_point(&mesh->triangles.items[i / 3].corners[i % 3], map);
}

/* Finds the positions by the tables of keys, so that none is forgotten. */
static void map_value(const value_type *type, void *value, point_map map)
{
    if (type == &position_type || type == &point_type || type == &corner_type) {
        map_point(value, map);
    } else if (type == &cell_type) {
        map_cell(value, map);
    } else if (type == &box_type || type == volumes_type.item || type == colliders_type.item) {
        map_box(value, map); /* each begins with one */
    } else if (type == &fills_type) {
        map_fills(value, map);
    } else if (type == &world_type) {
        scenario_world *world = value;
        map_value(&fills_type, &world->fills, map);
        map_value(&links_type, &world->links, map);
        map_value(&colliders_type, &world->colliders, map);
        map_value(&volumes_type, &world->volumes, map);
        for (size_t i = 0; i < world->meshes.count; i++)
            map_mesh(&world->meshes.items[i], map);
    } else if (type->stored == STORED_LIST) {
        any_list list = list_load(value);
        for (size_t i = 0; i < list.count; i++)
            map_value(type->item, list.items + i * type->item->size, map);
    } else if (type->stored == STORED_RECORD) {
        for (const field *row = type->fields; row->key; row++)
            map_value(row->type, (char *)value + row->offset, map);
    }
}

void scenario_map_points(scenario *self, point_map map)
{
    map_value(&scenario_type, self, map);
}

static nav_vec3 shifted(const void *by, nav_vec3 point)
{
    return vec3_add(point, cell_corner(*(const nav_cell *)by));
}

void scenario_shift(scenario *self, nav_cell by)
{
    scenario_map_points(self, (point_map){shifted, &by});
}

/* ---- Turning --------------------------------------------------------------------------------- */

static bool are_upright(const scenario_volumes *volumes)
{
    for (size_t i = 0; i < volumes->count; i++)
        if (!is_all(volumes->items[i].rotation, 0))
            return false;
    return true;
}

static bool can_be_oriented(const scenario *self)
{
    bool can = !self->world.file && !self->world.navmesh.given && are_upright(&self->world.volumes);
    for (size_t i = 0; i < self->world.meshes.count; i++)
        can &= !is_placed(&self->world.meshes.items[i]);
    for (size_t i = 0; i < self->events.count; i++)
        can &= are_upright(&self->events.items[i].volumes);
    for (size_t i = 0; i < self->agents.count; i++)
        can &= !self->agents.items[i].script.text && self->agents.items[i].inputs.count == 0;
    return can;
}

static void orient_blocks(scenario_fills *fills, orientation way)
{
    for (size_t i = 0; i < fills->count; i++) {
        block_state state;
        problem why;
        if (block_parse(fills->items[i].block, &state, &why) && orient_state(way, state) != state) {
            free(fills->items[i].block);
            fills->items[i].block = copy_text(block_format(orient_state(way, state)).text);
        }
    }
}

static void orient_shapes(scenario_world *world, orientation way)
{
    for (size_t i = 0; i < world->colliders.count; i++) {
        nav_collider *ramp = &world->colliders.items[i];
        if (ramp->slope_rise == 0)
            continue;
        bool along_x = ramp->slope_axis == NAV_SLOPE_X;
        nav_vec3 uphill = orient_point(way, (nav_vec3){along_x, 0, !along_x});
        ramp->slope_axis = uphill.x != 0 ? NAV_SLOPE_X : NAV_SLOPE_Z;
        ramp->slope_rise *= uphill.x + uphill.z;
    }
    for (size_t i = 0; way.is_mirrored && i < world->meshes.count; i++)
        for (size_t j = 0; j < world->meshes.items[i].triangles.count; j++) {
            mesh_face *face = &world->meshes.items[i].triangles.items[j];
            *face = (mesh_face){{face->corners[0], face->corners[2], face->corners[1]}};
        }
}

/* Returns how far the turned grid has to move to start at 0,0. */
static nav_cell orient_rows(scenario_world *grid, orientation way)
{
    cell_span was = {
        .max = {(int32_t)strlen(grid->rows.items[0]) - 1, 0, (int32_t)grid->rows.count - 1}};
    cell_span now = orient_span(way, was);
    string_list old = {grid->rows.items, grid->rows.count, grid->rows.capacity};
    memset(&grid->rows, 0, sizeof grid->rows);
    for (int32_t z = now.min.z; z <= now.max.z; z++)
        *LIST_ADD(&grid->rows) = allocate((size_t)(now.max.x - now.min.x) + 2, 1);
    FOR_EACH_CELL (cell, was) {
        nav_cell to = orient_cell(way, cell);
        grid->rows.items[to.z - now.min.z][to.x - now.min.x] = old.items[cell.z][cell.x];
    }
    string_list_free(&old);
    return (nav_cell){-now.min.x, 0, -now.min.z};
}

static void turn_body(const scenario *self, scenario_body *body)
{
    double radius = scenario_body_to_nav(self, *body).radius;
    if (body->radius_z > 0) {
        body->radius = body->radius_z;
        body->radius_z = radius;
    }
}

static void swap_widths(scenario *self)
{
    turn_body(self, &self->check.body);
    for (size_t i = 0; i < self->agents.count; i++)
        turn_body(self, &self->agents.items[i].body);
    for (size_t i = 0; i < self->entities.count; i++)
        turn_body(self, &self->entities.items[i].body);
    for (size_t i = 0; i < self->obstacles.count; i++) {
        nav_vec3 *size = &self->obstacles.items[i].size;
        *size = (nav_vec3){size->z, size->y, size->x};
    }
}

static nav_vec3 oriented(const void *way, nav_vec3 point)
{
    return orient_point(*(const orientation *)way, point);
}

bool scenario_orient(scenario *self, orientation way)
{
    if (!can_be_oriented(self))
        return false;
    point_map map = {oriented, &way};
    scenario_map_points(self, map);
    for (size_t i = 0; i < self->agents.count; i++)
        map_point(&self->agents.items[i].velocity.value, map);
    if (way.quarters % 2)
        swap_widths(self);
    if (self->world.kind == NAV_WORLD_GRID) {
        scenario_shift(self, orient_rows(&self->world, way));
    } else if (self->world.kind == NAV_WORLD_SURFACES) {
        orient_shapes(&self->world, way);
    } else {
        orient_blocks(&self->world.fills, way);
        for (size_t i = 0; i < self->events.count; i++)
            orient_blocks(&self->events.items[i].fills, way);
        for (size_t i = 0; i < self->expectations.count; i++)
            orient_blocks(&self->expectations.items[i].blocks, way);
    }
    return true;
}
