#include "nav/graph/surfaces/scanline.h"

#include "nav/world/probe.h"

/* The first sample past `place`, or one past the last. */
static inline int32_t sample_after(const scanline *scan, sample_line line, double place)
{
    return (int32_t)clamp(place * scan->per_length - line.first + 1, 0, line.count);
}

static inline int32_t sample_before(const scanline *scan, sample_line line, double place)
{
    return line.count - 1 -
           (int32_t)clamp(line.first + line.count - place * scan->per_length, 0, line.count);
}

bool scanline_begin(scanline *scan, const nav_allocator *pool, const surface_walker *body,
                    sample_line columns, sample_line rows)
{
    const surface_set *surfaces = &body->view->world->surfaces;
    surface_walker probe = probe_of(body);
    *scan = (scanline){pool,
                       body,
                       probe,
                       walker_greatest_lift(body),
                       surfaces->def.profile.spacing,
                       {body->radius - SKIN, probe.radius - SKIN},
                       body->radius - probe.radius,
                       columns,
                       rows,
                       .shapes = surfaces->tree.shapes.items,
                       .per_length = 1 / surfaces->def.profile.spacing,
                       .row = -1};
    size_t shape_count = surfaces->tree.shapes.count;
    scan->by_row = memory_zeroed(
        scan->pool,
        ((size_t)rows.count + 1 + (size_t)columns.count + 2 * shape_count) * sizeof(uint32_t));
    if (!scan->by_row)
        return false;
    scan->by_column = scan->by_row + rows.count + 1;
    scan->next_in_row = scan->by_column + columns.count;
    scan->active = scan->next_in_row + shape_count;
    for (uint32_t i = 0; i < shape_count; i++) {
        const convex_shape *shape = &scan->shapes[i];
        if (!(shape->layer & surfaces->def.profile.collision_mask))
            continue;
        int32_t row = sample_after(scan, rows, shape->bounds.min.z - scan->radii[BOX_OF_BODY]);
        scan->next_in_row[i] = scan->by_row[row];
        scan->by_row[row] = i + 1;
    }
    return true;
}

static bool activate(scanline *scan, const convex_shape *shape)
{
    if (!ARRAY_RESERVE(scan->pool, &scan->in_row, (size_t)scan->in_row.count + 1))
        return false;
    active_shape *made = &scan->in_row.items[scan->in_row.count++];
    scan->active[shape - scan->shapes] = scan->in_row.count;
    made->shape = shape;
    made->x = shape->bounds.min.x;
    made->low = shape->bounds.min.y;
    made->high = shape->bounds.max.y;
    made->grade = shape->grade;
    made->bears_probe = shape->grade == FACE_WALKABLE ||
                        (shape->grade == FACE_STEEP && walker_is_bevel(scan->body, shape));
    made->last_row =
        sample_before(scan, scan->rows, shape->bounds.max.z + scan->radii[BOX_OF_BODY]);
    shape_expand(shape, scan->radii, &made->expanded);
    return true;
}

static void deactivate(scanline *scan, uint32_t index)
{
    active_shape *in_row = scan->in_row.items;
    const convex_shape *gone = in_row[index].shape;
    NAV_ASSERT(scanline_find(scan, gone) == &in_row[index]);
    if (index < --scan->in_row.count)
        in_row[index] = in_row[scan->in_row.count];
    scan->active[in_row[index].shape - scan->shapes] = index + 1;
    scan->active[gone - scan->shapes] = 0;
}

/* Finds where the row crosses a shape, and lists that under its first column. */
static void cut_by_row(scanline *scan, uint32_t index)
{
    active_shape *each = &scan->in_row.items[index];
    double z = scan->at.z - each->shape->bounds.min.z;
    interval under = expanded_across(&each->expanded, BOX_OF_BODY, z);
    int32_t first = sample_after(scan, scan->columns, each->x + under.min);
    each->last_column = sample_before(scan, scan->columns, each->x + under.max);
    if (first > each->last_column)
        return;
    each->next = scan->by_column[first];
    scan->by_column[first] = index + 1;
    each->z[LINE_NORTH] = z - scan->probe_offset;
    each->z[LINE_SOUTH] = z + scan->probe_offset;
    each->z[LINE_MIDDLE] = z;
    for (int line = 0; line < PROBE_LINES; line++)
        each->probed[line] = expanded_across(&each->expanded, BOX_OF_PROBE, each->z[line]);
}

bool scanline_next_row(scanline *scan)
{
    NAV_ASSERT(scan->row + 1 < scan->rows.count);
    scan->at.z = (scan->rows.first + ++scan->row) * scan->spacing;
    scan->column = -1;
    scan->in_column.count = 0;
    for (uint32_t link = scan->by_row[scan->row]; link; link = scan->next_in_row[link - 1]) {
        if (!activate(scan, &scan->shapes[link - 1]))
            return false;
    }
    for (uint32_t i = 0; i < scan->in_row.count;) {
        if (scan->in_row.items[i].last_row + 1 < scan->row)
            deactivate(scan, i);
        else
            cut_by_row(scan, i++);
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    return ARRAY_RESERVE(scan->pool, &scan->in_column, scan->in_row.count) &&
           ARRAY_RESERVE(scan->pool, &scan->tops[BOX_OF_BODY], scan->in_row.count) &&
           ARRAY_RESERVE(scan->pool, &scan->tops[BOX_OF_PROBE], scan->in_row.count);
}

bool scanline_next_column(scanline *scan)
{
    const active_shape **here = scan->in_column.items;
    uint32_t count = 0;
    int32_t column = scan->column + 1;
    for (uint32_t i = 0; i < scan->in_column.count; i++) {
        here[count] = here[i];
        count += here[i]->last_column >= column;
    }
    while (!count && column < scan->columns.count && !scan->by_column[column])
        column++;
    if (column == scan->columns.count)
        return false;
    for (uint32_t link = scan->by_column[column]; link;) {
        const active_shape *each = &scan->in_row.items[link - 1];
        uint32_t at = count++;
        for (; at > 0 && here[at - 1]->shape > each->shape; at--)
            here[at] = here[at - 1];
        here[at] = each;
        link = each->next;
    }
    NAV_ASSERT(count <= scan->in_row.count);
    scan->by_column[column] = 0;
    scan->in_column.count = count;
    scan->column = column;
    scan->at.x = scanline_x(scan, column);
    return true;
}
