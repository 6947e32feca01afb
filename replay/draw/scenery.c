#include "replay/draw/scenery.h"

#include "replay/draw/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double WATER_TRANSPARENCY = 0.27;
static const double TRACE_STEP = 1.0 / 32;

typedef struct {
    nav_cell origin;
    bool is_blank;   /* it holds nothing that is drawn */
    bool is_current; /* the mesh matches the blocks, under `cut` */
    world_cut cut;
    section_mesh mesh;
} section;

typedef struct {
    section *part;
    double depth;
} queued_section;

struct scenery {
    const nav_world *world;
    block_look *looks;
    LIST(section) sections; /* in the world's order */
    LIST(queued_section) queue;
    nav_box bounds;
    bool has_bounds;
};

/* ---- The cache ------------------------------------------------------------------------------- */

static void scan_section(scenery *land, section *part)
{
    nav_block_id blocks[NAV_SECTION_CELLS];
    nav_world_read_section(land->world, part->origin, blocks);
    unsigned xs = 0, ys = 0, zs = 0; /* a bit for each layer that holds something */
    for (unsigned at = 0; at < NAV_SECTION_CELLS; at++)
        if (land->looks[blocks[at]].box_count) {
            xs |= 1u << at % NAV_SECTION_SIZE;
            zs |= 1u << at / NAV_SECTION_SIZE % NAV_SECTION_SIZE;
            ys |= 1u << at / NAV_SECTION_SIZE / NAV_SECTION_SIZE;
        }
    part->is_blank = xs == 0;
    part->is_current = false;
    if (part->is_blank)
        return;
    nav_box held = {{__builtin_ctz(xs), __builtin_ctz(ys), __builtin_ctz(zs)},
                    {32 - __builtin_clz(xs), 32 - __builtin_clz(ys), 32 - __builtin_clz(zs)}};
    held = box_moved(held, cell_corner(part->origin));
    land->bounds =
        land->has_bounds ? box_including(box_including(land->bounds, held.min), held.max) : held;
    land->has_bounds = true;
}

static void adopt_new_sections(scenery *land)
{
    uint32_t count = nav_world_section_count(land->world);
    for (uint32_t index = (uint32_t)land->sections.count; index < count; index++) {
        section *part = LIST_ADD(&land->sections);
        part->origin = nav_world_section_origin(land->world, index);
        scan_section(land, part);
    }
}

scenery *scenery_create(const nav_world *world)
{
    scenery *land = allocate(1, sizeof *land);
    land->world = world;
    land->looks = looks_of_palette(world);
    adopt_new_sections(land);
    return land;
}

void scenery_destroy(scenery *land)
{
    if (!land)
        return;
    for (size_t i = 0; i < land->sections.count; i++)
        mesh_free(&land->sections.items[i].mesh);
    free(land->sections.items);
    free(land->queue.items);
    free(land->looks);
    free(land);
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* The part of the region that bears on the section's mesh, so that a cut which moves elsewhere
 * leaves the mesh alone. A layer more is kept below, where the stubs of a region may lie. */
static cut_region region_near(cut_region region, nav_cell origin)
{
    int32_t past = NAV_SECTION_SIZE + 1;
    nav_cell *corners[] = {&region.min, &region.max};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        *corners[i] = (nav_cell){clamp(corners[i]->x, origin.x - 1, origin.x + past),
                                 clamp(corners[i]->y, origin.y - 2, origin.y + past),
                                 clamp(corners[i]->z, origin.z - 1, origin.z + past)};
    return cut_region_holds(&region, region.min) ? region : (cut_region){0};
}

void scenery_touch(scenery *land, nav_cell from, nav_cell to)
{
    nav_box corners =
        box_including((nav_box){cell_corner(from), cell_corner(from)}, cell_corner(to));
    cut_region changed = {nav_cell_at(corners.min),
                          nav_cell_at(vec3_add(corners.max, (nav_vec3){1, 1, 1}))};
    for (size_t i = 0; i < land->sections.count; i++) {
        section *part = &land->sections.items[i];
        cut_region near = region_near(changed, part->origin);
        if (cut_region_holds(&near, near.min))
            scan_section(land, part);
    }
    adopt_new_sections(land);
}

nav_box scenery_bounds(const scenery *land)
{
    return land->bounds;
}

static void check_cut(section *part, const world_cut *cut)
{
    nav_cell origin = part->origin;
    world_cut near = {region_near(cut->slice, origin), region_near(cut->roof, origin),
                      region_near(cut->front, origin), region_near(cut->spared, origin)};
    if (memcmp(&near, &part->cut, sizeof near) != 0)
        part->is_current = false;
    part->cut = near;
}

/* Encloses what it will draw. A shape may leave its cell by less than 1. */
static nav_box section_box(const section *part)
{
    if (part->is_current)
        return part->mesh.bounds;
    double past = NAV_SECTION_SIZE + 1;
    return box_moved((nav_box){{-1, -1, -1}, {past, past, past}}, cell_corner(part->origin));
}

/* ---- Drawing --------------------------------------------------------------------------------- */

typedef struct {
    canvas *image;
    const camera *eye;
    texture_cache *patterns;
    screen_point x, y, z; /* where one step of a mesh leads on the screen */
    bool shades_height;   /* seen from above, there are no sides to show relief */
} painter;

static inline screen_point step_from(const painter *brush, screen_point from, mesh_vector steps)
{
    float x = steps.x, y = steps.y, z = steps.z;
    return (screen_point){from.x + x * brush->x.x + z * brush->z.x,
                          from.y + x * brush->x.y + y * brush->y.y + z * brush->z.y,
                          from.depth + x * brush->x.depth + y * brush->y.depth +
                              z * brush->z.depth};
}

static color shade_by_depth(color base, double depth)
{
    double nearness = -depth / (fabs(depth) + 6);
    return nearness > 0 ? color_mix(base, 0xffffff, color_share(0.3 * nearness))
                        : color_dim(base, color_share(1 + 0.55 * nearness));
}

static void draw_faces(const painter *brush, const section *part, const face_list *faces,
                       double transparency)
{
    screen_point origin = camera_project(brush->eye, cell_corner(part->origin));
    for (size_t i = 0; i < faces->count; i++) {
        const section_face *face = &faces->items[i];
        screen_point corners[4];
        corners[0] = step_from(brush, origin, face->origin);
        corners[1] = step_from(brush, corners[0], face->u);
        corners[2] = step_from(brush, corners[1], face->v);
        corners[3] = step_from(brush, corners[0], face->v);
        color base =
            brush->shades_height ? shade_by_depth(face->color, corners[0].depth) : face->color;
        paint fill = pattern_paint(brush->patterns, base, face->pattern, face->shade);
        fill.transparency = transparency;
        fill.texture.repeats = face->repeats;
        raster_polygon(brush->image, corners, 4, &fill);
    }
}

static bool box_would_show(const painter *brush, nav_box box)
{
    for (box_side side = 0; side < SIDE_COUNT; side++) {
        if (!camera_faces(brush->eye, side))
            continue;
        screen_point corners[4];
        camera_project_shape(brush->eye, box_side_shape(box, side), corners);
        if (raster_would_show(brush->image, corners, 4))
            return true;
    }
    return false;
}

static int nearest_first(const void *first, const void *second)
{
    const queued_section *a = first, *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->part > b->part) - (a->part < b->part);
}

static void queue_sections(scenery *land, const painter *brush, const world_cut *cut)
{
    land->queue.count = 0;
    for (size_t i = 0; i < land->sections.count; i++) {
        section *part = &land->sections.items[i];
        if (part->is_blank)
            continue;
        check_cut(part, cut);
        bool is_empty = part->is_current && part->mesh.face_count == 0;
        if (!is_empty && camera_cover(brush->eye, section_box(part), brush->image->clip).width)
            *LIST_ADD(&land->queue) =
                (queued_section){part, vec3_dot(cell_corner(part->origin), brush->eye->forward)};
    }
    if (land->queue.count)
        qsort(land->queue.items, land->queue.count, sizeof *land->queue.items, nearest_first);
}

void scenery_draw(scenery *land, canvas *image, const camera *eye, const world_cut *cut,
                  texture_cache *patterns)
{
    double step = 1.0 / MESH_STEPS;
    painter brush = {image,
                     eye,
                     patterns,
                     camera_project_offset(eye, (nav_vec3){step, 0, 0}),
                     camera_project_offset(eye, (nav_vec3){0, step, 0}),
                     camera_project_offset(eye, (nav_vec3){0, 0, step}),
                     eye->forward.y < -0.99};
    queue_sections(land, &brush, cut);

    /* Near sections hide far ones, which are then neither meshed nor drawn. */
    size_t shown = 0;
    for (size_t i = 0; i < land->queue.count; i++) {
        section *part = land->queue.items[i].part;
        if (!box_would_show(&brush, section_box(part)))
            continue;
        if (!part->is_current)
            mesh_build(&part->mesh, land->world, land->looks, part->origin, &part->cut);
        part->is_current = true;
        for (box_side side = 0; side < SIDE_COUNT; side++)
            if (camera_faces(eye, side))
                draw_faces(&brush, part, &part->mesh.solid[side], 0);
        draw_faces(&brush, part, &part->mesh.sheets, 0);
        land->queue.items[shown++].part = part;
    }
    while (shown > 0) {
        const section *part = land->queue.items[--shown].part;
        for (box_side side = 0; side < SIDE_COUNT; side++)
            if (camera_faces(eye, side))
                draw_faces(&brush, part, &part->mesh.water[side], WATER_TRANSPARENCY);
    }
}

/* ---- Lines of sight -------------------------------------------------------------------------- */

static bool draws_at(const scenery *land, const world_cut *cut, nav_cell cell, nav_vec3 point,
                     scenery_filter filter)
{
    const block_look *look = &land->looks[nav_world_block_at(land->world, cell)];
    if (filter == SCENERY_OPAQUE && (look->form != FORM_BOXES || look->pattern >= PATTERN_FRAME))
        return false;
    nav_vec3 inside = vec3_subtract(point, cell_corner(cell));
    cut_effect fate = cut_effect_on(cut, cell, look->fills_cell);
    if (fate == CUT_AWAY || (fate == CUT_TO_STUB && inside.y > CUT_STUB_HEIGHT))
        return false;
    for (uint32_t i = 0; i < look->box_count; i++)
        if (box_holds(look_box(look, i, cell), inside))
            return true;
    return false;
}

bool scenery_raycast(const scenery *land, const world_cut *cut, nav_vec3 from, nav_vec3 to,
                     scenery_filter filter, nav_cell *cell)
{
    nav_box bounds = land->bounds;
    bounds.max.y += 1;
    int steps = (int)(nav_distance(from, to) / TRACE_STEP) + 1;
    nav_vec3 step = vec3_scale(vec3_subtract(to, from), 1.0 / steps);
    for (int i = 0; i <= steps; i++) {
        nav_vec3 point = vec3_add(from, vec3_scale(step, i));
        if (!box_holds(bounds, point))
            continue;
        /* A fence reaches into the cell above its own. */
        *cell = nav_cell_at(point);
        for (int tries = 0; tries < 2; tries++, cell->y--)
            if (draws_at(land, cut, *cell, point, filter))
                return true;
    }
    return false;
}
