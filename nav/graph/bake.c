/* The bake: stands the profile's body on every storey of every column. */
#include "nav/graph/bake.h"
#include "nav/move/support.h"

#define LEAST_SPACING 1e-4
#define LEAST_STOREY 1e-3

enum { COLUMNS_PER_STRETCH = 12 }; /* of a row, whose shapes are gathered together */

typedef struct {
    const nav_world *world;
    treader body;
    shared_bake *bake;
    ARRAY(bake_footing) footings; /* by point */
} baker;

/* The part of the geometry's bounds that the volumes reach. It may be inside out. */
static nav_box area_to_bake(const nav_world *world)
{
    const nav_surfaces_def *def = &world->surfaces.def;
    nav_box bounds = world->bounds;
    nav_box volumes = def->volume_count ? def->volumes[0] : bounds;
    for (uint32_t i = 1; i < def->volume_count; i++)
        volumes = box_union(volumes, def->volumes[i]);
    return (nav_box){
        vec(greater(bounds.min.x, volumes.min.x), 0, greater(bounds.min.z, volumes.min.z)),
        vec(lesser(bounds.max.x, volumes.max.x), 0, lesser(bounds.max.z, volumes.max.z))};
}

static tread try_sample(const baker *self, const treader *body, nav_vec3 ground,
                        const ground_survey *under)
{
    treader probe = probe_of(body);
    tread stood = tread_fit(&probe, ground);
    if (stood.done && !tread_is_firm(&probe, under))
        return (tread){.why = NAV_REJECTION_STEEP};
    if (stood.done)
        stood = support_stand(body, ground);
    if (stood.done && !surfaces_enclose(&self->world->surfaces, stood.feet))
        return (tread){.why = NAV_REJECTION_OUTSIDE};
    return stood;
}

/* Keeps the column that starts at the index `first` in order, and free of doubles. */
static nav_error add_point(baker *self, uint32_t first, nav_vec3 position, bake_footing footing)
{
    shared_bake *bake = self->bake;
    uint32_t at = first;
    while (at < bake->points.count && bake->points.items[at].position.y < position.y - SAME_FLOOR)
        at++;
    if (at < bake->points.count && bake->points.items[at].position.y <= position.y + SAME_FLOOR)
        return NAV_OK;
    if (bake->points.count == NAV_BAKE_POINT_LIMIT)
        return NAV_ERROR_LIMIT;
    const nav_allocator *allocator = &self->world->allocator;
    if (!ARRAY_RESERVE(allocator, &bake->points, bake->points.count + 1) ||
        !ARRAY_PUSH(allocator, &self->footings, footing))
        return NAV_ERROR_MEMORY;
    bake_footing *place = &self->footings.items[at];
    memory_move(place + 1, place, (bake->points.count - at) * sizeof *place);
    *place = footing;
    nav_bake_point *point = &bake->points.items[at];
    memory_move(point + 1, point, (bake->points.count++ - at) * sizeof *point);
    point->position = position;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++)
        point->neighbours[direction] = NAV_NO_POINT;
    return NAV_OK;
}

/* From the bottom of the world to its top. */
static nav_box columns_between(const baker *self, double first_x, double last_x, double z)
{
    nav_box bounds = self->world->bounds;
    return (nav_box){vec(first_x, bounds.min.y, z), vec(last_x, bounds.max.y, z)};
}

static nav_error sample_column(baker *self, const treader *in_stretch, double x, double z)
{
    handful near;
    treader body = treader_near(in_stretch, columns_between(self, x, x, z), &near);
    treader probe = probe_of(&body);
    nav_box bounds = self->world->bounds;
    uint32_t first = self->bake->points.count;
    nav_vec3 at = vec(x, bounds.max.y, z);
    nav_error error = NAV_OK;
    for (int storey = 0; error == NAV_OK; storey++) {
        ground_survey under = tread_survey(&probe, at, 0, at.y - bounds.min.y);
        if (!under.shape)
            break;
        if (storey == NAV_BAKE_STOREY_LIMIT)
            return NAV_ERROR_LIMIT;
        at.y = under.ground.height;
        tread stood = try_sample(self, &body, at, &under);
        if (stood.done)
            error = add_point(self, first, stood.feet,
                              (bake_footing){is_on_footing(&under) ? under.shape : NULL, at.y,
                                             tread_ceiling(&body, stood.feet)});
        else
            self->bake->report.rejected_points[stood.why]++;
        /* Whatever is less than a step below is part of the same ground. */
        at.y -= greater(lesser(probe.step, probe.height / 2), LEAST_STOREY);
    }
    return error;
}

static nav_error sample_row(baker *self, double first_column, int32_t columns, double z)
{
    double spacing = self->bake->spacing;
    nav_error error = NAV_OK;
    for (int32_t column = 0; column < columns && error == NAV_OK;) {
        int32_t end = lesser_int(column + COLUMNS_PER_STRETCH, columns);
        handful near;
        treader body = treader_near(&self->body,
                                    columns_between(self, (first_column + column) * spacing,
                                                    (first_column + end - 1) * spacing, z),
                                    &near);
        for (; column < end && near.count && error == NAV_OK; column++)
            error = sample_column(self, &body, (first_column + column) * spacing, z);
        column = end;
    }
    return error;
}

static nav_error sample_all(baker *self)
{
    double spacing = self->bake->spacing;
    if (spacing < LEAST_SPACING)
        return NAV_ERROR_LIMIT;
    nav_box area = box_grow(area_to_bake(self->world), CONTACT, 0);
    double first_column = ceil(area.min.x / spacing);
    double first_row = ceil(area.min.z / spacing);
    double columns = floor(area.max.x / spacing) - first_column + 1;
    double rows = floor(area.max.z / spacing) - first_row + 1;
    if (columns < 1 || rows < 1)
        return NAV_OK;
    if (columns * rows > NAV_BAKE_SAMPLE_LIMIT)
        return NAV_ERROR_LIMIT;

    nav_error error = NAV_OK;
    for (int32_t row = 0; row < rows && error == NAV_OK; row++)
        error = sample_row(self, first_column, (int32_t)columns, (first_row + row) * spacing);
    return error;
}

nav_error nav_world_bake(nav_world *world)
{
    if (world->kind != NAV_WORLD_SURFACES)
        return NAV_ERROR_ARGUMENT;
    if (world->surfaces.bake)
        return NAV_OK;
    const nav_profile *profile = &world->surfaces.def.profile;
    world_view view = {.world = world, .terrain = true};
    baker self = {world, treader_of(&view, profile->radius, profile->height),
                  .bake = bake_allocate(world)};
    nav_error error = self.bake ? sample_all(&self) : NAV_ERROR_MEMORY;
    if (error == NAV_OK && !bake_connect(self.bake, &self.body, self.footings.items))
        error = NAV_ERROR_MEMORY;
    memory_free(&world->allocator, self.footings.items);
    if (error == NAV_OK)
        error = bake_install(world, self.bake);
    if (error != NAV_OK)
        bake_let_go(&world->allocator, self.bake);
    return error;
}
