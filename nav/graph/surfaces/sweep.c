#include "nav/graph/surfaces/sweep.h"

#include "nav/world/probe.h"

static const nav_allocator *allocator_of(const bake_sweep *sweep)
{
    return &sweep->body->view->world->allocator;
}

/* The first sample past `place`, or one past the last. */
static inline int32_t sample_after(const bake_sweep *sweep, sample_line line, double place)
{
    return (int32_t)clamp(place * sweep->per_length - line.first + 1, 0, line.count);
}

static inline int32_t sample_before(const bake_sweep *sweep, sample_line line, double place)
{
    return line.count - 1 -
           (int32_t)clamp(line.first + line.count - place * sweep->per_length, 0, line.count);
}

bool sweep_begin(bake_sweep *sweep, const box_walker *body, sample_line columns, sample_line rows)
{
    const surface_set *surfaces = &body->view->world->surfaces;
    double probe_radius = probe_of(body).radius;
    *sweep = (bake_sweep){body,
                          surfaces->def.profile.spacing,
                          {body->radius - SKIN, probe_radius - SKIN},
                          body->radius - probe_radius,
                          columns,
                          rows,
                          .shapes = surfaces->tree.shapes.items,
                          .per_length = 1 / surfaces->def.profile.spacing,
                          .row = -1};
    size_t shape_count = surfaces->tree.shapes.count;
    sweep->by_row = memory_zeroed(
        allocator_of(sweep),
        ((size_t)rows.count + 1 + (size_t)columns.count + 2 * shape_count) * sizeof(uint32_t));
    if (!sweep->by_row)
        return false;
    sweep->by_column = sweep->by_row + rows.count + 1;
    sweep->next_in_row = sweep->by_column + columns.count;
    sweep->places = sweep->next_in_row + shape_count;
    for (uint32_t i = 0; i < shape_count; i++) {
        const convex_shape *shape = &sweep->shapes[i];
        if (!(shape->layer & surfaces->def.profile.collision_mask))
            continue;
        int32_t row = sample_after(sweep, rows, shape->bounds.min.z - sweep->radii[BOX_OF_BODY]);
        sweep->next_in_row[i] = sweep->by_row[row];
        sweep->by_row[row] = i + 1;
    }
    return true;
}

void sweep_release(bake_sweep *sweep)
{
    memory_free(allocator_of(sweep), sweep->by_row);
    memory_free(allocator_of(sweep), sweep->in_row.items);
    memory_free(allocator_of(sweep), sweep->in_column.items);
}

static bool take_up(bake_sweep *sweep, const convex_shape *shape)
{
    if (!ARRAY_RESERVE(allocator_of(sweep), &sweep->in_row, (size_t)sweep->in_row.count + 1))
        return false;
    swept_shape *made = &sweep->in_row.items[sweep->in_row.count++];
    sweep->places[shape - sweep->shapes] = sweep->in_row.count;
    made->shape = shape;
    made->x = shape->bounds.min.x;
    made->low = shape->bounds.min.y;
    made->high = shape->bounds.max.y;
    made->grade = shape->grade;
    made->is_firm =
        shape->grade == FACE_WALKABLE ||
        (shape->grade == FACE_STEEP &&
         walker_ground_is_firm(sweep->body,
                               &(ground_contact){.footing.height = -INFINITY, .shape = shape}));
    made->last_row =
        sample_before(sweep, sweep->rows, shape->bounds.max.z + sweep->radii[BOX_OF_BODY]);
    relief_init(&made->relief, shape, sweep->radii);
    return true;
}

static void put_down(bake_sweep *sweep, uint32_t index)
{
    swept_shape *in_row = sweep->in_row.items;
    const convex_shape *gone = in_row[index].shape;
    if (index < --sweep->in_row.count)
        in_row[index] = in_row[sweep->in_row.count];
    sweep->places[in_row[index].shape - sweep->shapes] = index + 1;
    sweep->places[gone - sweep->shapes] = 0;
}

/* Finds where the row crosses a shape, and lists that under its first column. */
static void cross(bake_sweep *sweep, uint32_t index)
{
    swept_shape *each = &sweep->in_row.items[index];
    double z = sweep->at.z - each->shape->bounds.min.z;
    level_range under = relief_across(&each->relief, BOX_OF_BODY, z);
    int32_t first = sample_after(sweep, sweep->columns, each->x + under.west);
    each->last_column = sample_before(sweep, sweep->columns, each->x + under.east);
    if (first > each->last_column)
        return;
    each->next = sweep->by_column[first];
    sweep->by_column[first] = index + 1;
    each->z[LINE_NORTH] = z - sweep->rim;
    each->z[LINE_SOUTH] = z + sweep->rim;
    each->z[LINE_MIDDLE] = z;
    for (int line = 0; line < PROBE_LINES; line++)
        each->probed[line] = relief_across(&each->relief, BOX_OF_PROBE, each->z[line]);
}

bool sweep_next_row(bake_sweep *sweep)
{
    sweep->at.z = (sweep->rows.first + ++sweep->row) * sweep->spacing;
    sweep->column = -1;
    sweep->in_column.count = 0;
    for (uint32_t link = sweep->by_row[sweep->row]; link; link = sweep->next_in_row[link - 1]) {
        if (!take_up(sweep, &sweep->shapes[link - 1]))
            return false;
    }
    for (uint32_t i = 0; i < sweep->in_row.count;) {
        if (sweep->in_row.items[i].last_row + 1 < sweep->row)
            put_down(sweep, i);
        else
            cross(sweep, i++);
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    return ARRAY_RESERVE(allocator_of(sweep), &sweep->in_column, sweep->in_row.count);
}

bool sweep_next_column(bake_sweep *sweep)
{
    const swept_shape **here = sweep->in_column.items;
    uint32_t count = 0;
    int32_t column = sweep->column + 1;
    for (uint32_t i = 0; i < sweep->in_column.count; i++) {
        here[count] = here[i];
        count += here[i]->last_column >= column;
    }
    while (!count && column < sweep->columns.count && !sweep->by_column[column])
        column++;
    if (column == sweep->columns.count)
        return false;
    for (uint32_t link = sweep->by_column[column]; link; link = here[count - 1]->next)
        here[count++] = &sweep->in_row.items[link - 1];
    sweep->by_column[column] = 0;
    sweep->in_column.count = count;
    sweep->column = column;
    sweep->at.x = sweep_x(sweep, column);
    return true;
}
