#include "replay/draw/map/relief.h"
#include "replay/draw/surfaces.h"

enum { WALL_WIDTH = 4, WALL_STEP_LIMIT = 1 << 14 }; /* pixels */

/* ---- Floors ---------------------------------------------------------------------------------- */

typedef struct {
    relief *out;
    color own;
    double base; /* of the collider that it is the top of */
    bool faces_down;
} face;

/* The highest that is under the ceiling wins, and failing any, the highest that is over it. With no
 * ceiling, what faces down is the roof of a level that is modelled from the inside. */
static void draw_floor(void *user, int x, int y, float depth)
{
    const face *self = user;
    relief *out = self->out;
    int at = y * out->image.width + x;
    double ceiling = relief_ceiling(out, relief_point(out, x, y)), height = -depth;
    bool is_higher = depth < out->image.depths[at];
    bool has_floor = !isinf(out->image.depths[at]) && out->tags[at] != TAG_SOLID;
    if (height <= ceiling && !(self->faces_down && isinf(ceiling))) {
        if (is_higher || !has_floor)
            relief_set(out, at, self->own, height, TAG_UNREACHED);
    } else if (is_higher && !has_floor) {
        relief_set(out, at, self->own, out->storey->is_top ? height : ceiling, TAG_SOLID);
    }
}

static void draw_solid(void *user, int x, int y, float depth)
{
    const face *self = user;
    relief *out = self->out;
    double ceiling = relief_ceiling(out, relief_point(out, x, y));
    if (self->base < ceiling && ceiling < -depth)
        relief_set(out, y * out->image.width + x, self->own, -depth, TAG_SOLID);
}

static void draw_face(face shape, const nav_vec3 *corners, int count, pixel_function *draw)
{
    screen_point projected[4];
    for (int i = 0; i < count; i++)
        projected[i] = camera_project(&shape.out->eye, corners[i]);
    raster_visit(&shape.out->image, projected, count, draw, &shape);
}

/* ---- Walls ----------------------------------------------------------------------------------- */

static void stamp_wall(relief *self, nav_vec3 point)
{
    screen_point centre = camera_project(&self->eye, point);
    if (!(fabsf(centre.x) < WALL_STEP_LIMIT && fabsf(centre.y) < WALL_STEP_LIMIT))
        return;
    rectangle area = {(int)(centre.x + 0.5f) - WALL_WIDTH / 2,
                      (int)(centre.y + 0.5f) - WALL_WIDTH / 2, WALL_WIDTH, WALL_WIDTH};
    area = rectangle_overlap(area, self->image.clip);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            relief_set(self, y * self->image.width + x, 0, point.y, TAG_SOLID);
}

static nav_vec3 between(nav_vec3 from, nav_vec3 to, double share)
{
    return vec3_add(from, vec3_scale(vec3_subtract(to, from), share));
}

static double level_distance(nav_vec3 a, nav_vec3 b)
{
    return nav_distance(vec3_raised(a, -a.y), vec3_raised(b, -b.y));
}

/* An upright triangle has no area from above, so it is drawn as a line where the ceiling cuts it.
 * That height varies, so it goes along the longest edge, and tries the span across at each step. */
static void draw_wall(relief *self, const nav_vec3 corners[3])
{
    int longest = 0;
    for (int i = 1; i < 3; i++)
        if (level_distance(corners[i], corners[(i + 1) % 3]) >
            level_distance(corners[longest], corners[(longest + 1) % 3]))
            longest = i;
    nav_vec3 start = corners[longest], end = corners[(longest + 1) % 3];
    nav_vec3 apex = corners[(longest + 2) % 3];
    double before = level_distance(start, apex),
           turn = before / (before + level_distance(apex, end));
    int steps = (int)fmin(level_distance(start, end) * self->eye.scale + 1, WALL_STEP_LIMIT);
    for (int i = 0; i < steps; i++) {
        double share = (i + 0.5) / steps;
        nav_vec3 one = between(start, end, share);
        nav_vec3 other = share < turn ? between(start, apex, share / turn)
                                      : between(apex, end, (share - turn) / (1 - turn));
        double cut = (relief_ceiling(self, one) - one.y) / (other.y - one.y);
        if (cut >= 0 && cut <= 1)
            stamp_wall(self, between(one, other, cut));
    }
}

/* ---- The world ------------------------------------------------------------------------------- */

static bool is_met(const nav_surfaces_def *geometry, uint32_t layer)
{
    return layer & geometry->profile.collision_mask;
}

static bool is_steep(const nav_triangle *triangle)
{
    nav_vec3 normal = surfaces_normal(triangle->corners);
    return 10 * normal.y * normal.y < vec3_dot(normal, normal);
}

static void draw_colliders(relief *self, const nav_surfaces_def *geometry, pixel_function *draw)
{
    for (uint32_t i = 0; i < geometry->collider_count; i++) {
        const nav_collider *each = &geometry->colliders[i];
        nav_vec3 top[4];
        surfaces_top_of(each, top);
        if (!each->trigger && is_met(geometry, each->layer))
            draw_face((face){self, SURFACE_GROUND_TINT, each->box.min.y, false}, top, 4, draw);
    }
}

static void draw_triangle(relief *self, const nav_triangle *triangle)
{
    face shape = {self, triangle->obstacle ? SURFACE_UNWALKABLE_TINT : SURFACE_GROUND_TINT,
                  .faces_down = surfaces_normal(triangle->corners).y < 0};
    draw_face(shape, triangle->corners, 3, draw_floor);
}

void relief_survey_surfaces(relief *self, const nav_surfaces_def *geometry)
{
    const nav_triangle *triangles = geometry->triangles;
    for (uint32_t i = 0; i < geometry->triangle_count; i++)
        if (is_met(geometry, triangles[i].layer))
            draw_triangle(self, &triangles[i]);
    draw_colliders(self, geometry, draw_floor);
    draw_colliders(self, geometry, draw_solid);
    for (uint32_t i = 0; i < geometry->triangle_count; i++)
        if (is_met(geometry, triangles[i].layer) && is_steep(&triangles[i]))
            draw_wall(self, triangles[i].corners);
}
