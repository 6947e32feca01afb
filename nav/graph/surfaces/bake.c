/* The bake: stands the profile's body on every storey of every column. */
#include "nav/graph/surfaces/column.h"
#include "nav/world/probe.h"

#define LEAST_SPACING 1e-4
#define LEAST_STOREY 1e-3

typedef struct {
    const nav_world *world;
    box_walker body;
    shared_bake *bake;
    footing_list row, row_before;
    uint32_t calm_capacity;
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

/* Keeps the column that starts at the index `first` of the row in order, and free of doubles. */
static nav_error add_footing(baker *self, uint32_t first, const bake_footing *footing)
{
    footing_list *row = &self->row;
    uint32_t at = first;
    while (at < row->count && row->items[at].feet < footing->feet - SAME_FLOOR)
        at++;
    if (at < row->count && row->items[at].feet <= footing->feet + SAME_FLOOR)
        return NAV_OK;
    if (self->bake->points.count + row->count == NAV_BAKE_POINT_LIMIT)
        return NAV_ERROR_LIMIT;
    if (!ARRAY_RESERVE(&self->world->allocator, row, (size_t)row->count + 1))
        return NAV_ERROR_MEMORY;
    for (uint32_t i = row->count++; i > at; i--)
        row->items[i] = row->items[i - 1];
    row->items[at] = *footing;
    return NAV_OK;
}

static nav_error sample_column(baker *self, bake_column *column)
{
    const box_walker *body = &self->body;
    uint32_t first = self->row.count;
    double height = self->world->bounds.max.y;
    nav_error error = column_enter(column) ? NAV_OK : NAV_ERROR_MEMORY;
    column_sample sample;
    for (int storey = 0; error == NAV_OK && column_try_below(column, height, &sample); storey++) {
        if (storey == NAV_BAKE_STOREY_LIMIT)
            return NAV_ERROR_LIMIT;
        if (sample.stands)
            error = add_footing(self, first, &sample.footing);
        else
            self->bake->report.rejected_points[sample.why]++;
        /* Whatever is less than a step below is part of the same ground. */
        height =
            sample.footing.ground - greater(lesser(body->step, body->height / 2), LEAST_STOREY);
    }
    return error;
}

/* Makes the row's points, and connects those of the row before. False when memory runs out. */
static bool finish_row(baker *self, const bake_sweep *sweep)
{
    const nav_allocator *allocator = &self->world->allocator;
    shared_bake *bake = self->bake;
    size_t total = (size_t)bake->points.count + self->row.count;
    if (!ARRAY_RESERVE(allocator, &bake->points, total) ||
        (total >= self->calm_capacity && !array_grow(allocator, &bake->calm, &self->calm_capacity,
                                                     total + 1, sizeof *bake->calm)) ||
        !ARRAY_RESERVE(allocator, &self->row, (size_t)self->row.count + 1))
        return false;
    footing_list row = self->row;
    for (bake_footing *each = row.items; each < row.items + row.count; each++) {
        each->point = bake->points.count++;
        nav_bake_point *point = &bake->points.items[each->point];
        point->position = vec(sweep_x(sweep, each->column), each->feet, sweep->at.z);
        for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++)
            point->neighbours[direction] = NAV_NO_POINT;
    }
    row.items[row.count].column = NO_COLUMN;
    bake_connect_row(bake, sweep, &self->row_before, &row);
    self->row = self->row_before;
    self->row.count = 0;
    self->row_before = row;
    return true;
}

static nav_error sample_row(baker *self, bake_sweep *sweep, bake_column *column)
{
    nav_error error = sweep_next_row(sweep) ? NAV_OK : NAV_ERROR_MEMORY;
    while (error == NAV_OK && sweep_next_column(sweep))
        error = sample_column(self, column);
    return error == NAV_OK && !finish_row(self, sweep) ? NAV_ERROR_MEMORY : error;
}

static nav_error sample_lattice(baker *self, sample_line columns, sample_line rows)
{
    bake_sweep sweep;
    bake_column column = {&sweep, probe_of(&self->body), .lift = walker_greatest_lift(&self->body)};
    nav_error error = sweep_begin(&sweep, &self->body, columns, rows) ? NAV_OK : NAV_ERROR_MEMORY;
    for (int32_t row = 0; row < rows.count && error == NAV_OK; row++)
        error = sample_row(self, &sweep, &column);
    if (error == NAV_OK && !finish_row(self, &sweep))
        error = NAV_ERROR_MEMORY;
    sweep_release(&sweep);
    const void *spent[] = {column.probed.items, column.near.items, self->row.items,
                           self->row_before.items};
    for (size_t i = 0; i < COUNT_OF(spent); i++)
        memory_free(&self->world->allocator, spent[i]);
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
    return sample_lattice(self, (sample_line){first_column, (int32_t)columns},
                          (sample_line){first_row, (int32_t)rows});
}

nav_error nav_world_bake(nav_world *world)
{
    if (world->kind != NAV_WORLD_SURFACES)
        return NAV_ERROR_ARGUMENT;
    if (world->surfaces.bake)
        return NAV_OK;
    const nav_profile *profile = &world->surfaces.def.profile;
    world_view view = {.world = world, .terrain = true};
    baker self = {world, walker_of(&view, profile->radius, profile->height),
                  .bake = bake_allocate(world)};
    nav_error error = self.bake ? sample_all(&self) : NAV_ERROR_MEMORY;
    if (error == NAV_OK) {
        bake_confirm_calm(self.bake);
        error = bake_install(world, self.bake);
    }
    if (error != NAV_OK)
        bake_let_go(&world->allocator, self.bake);
    return error;
}
