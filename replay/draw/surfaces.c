#include "replay/draw/surfaces.h"

#include "replay/draw/marks.h"

#include <stdlib.h>

enum { LAYERS_SEEN_THROUGH = 16 };

static const nav_vec3 SUN = {-0.36, 0.8, 0.48};
static const double NUDGE = 0.01;

nav_vec3 surfaces_normal(const nav_vec3 *corners)
{
    return vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
}

/* A face that is wound as a ceiling, but has nothing at all below it, is a floor. */
static bool is_lowest_floor(const nav_world *world, const nav_vec3 *corners, nav_vec3 normal)
{
    if (normal.y > 0 || 2 * normal.y * normal.y < vec3_dot(normal, normal))
        return false;
    nav_vec3 middle = vec3_scale(vec3_add(corners[0], vec3_add(corners[1], corners[2])), 1.0 / 3);
    nav_vec3 bottom = {middle.x, nav_world_bounds(world).min.y - 1, middle.z};
    return nav_world_sight(world, vec3_raised(middle, -NUDGE), bottom).kind == NAV_HIT_NOTHING;
}

static bool shows_its_back(const nav_world *world, const nav_triangle *face, nav_vec3 looking)
{
    nav_vec3 normal = surfaces_normal(face->corners);
    return vec3_dot(normal, looking) > 0 && !is_lowest_floor(world, face->corners, normal);
}

static bool is_back(const nav_world *world, nav_hit hit, nav_vec3 looking)
{
    return hit.kind == NAV_HIT_TRIANGLE &&
           shows_its_back(world, &nav_world_surfaces(world)->triangles[hit.tag], looking);
}

bool surfaces_stands_on_back(const nav_world *world, nav_vec3 feet)
{
    const nav_profile *profile = &nav_world_surfaces(world)->profile;
    nav_vec3 down = {0, -profile->step_height - 2 * profile->radius, 0};
    return is_back(world, nav_world_sight(world, vec3_raised(feet, NUDGE), vec3_add(feet, down)),
                   down);
}

/* ---- Choosing the cut ------------------------------------------------------------------------ */

bool surfaces_hide(const render_pass *pass, surface_cut cut, nav_vec3 point)
{
    nav_vec3 forward = pass->eye.forward;
    double top = fmin(cut.level, nav_world_bounds(pass->world).max.y);
    nav_vec3 end = vec3_add(point, vec3_scale(forward, (top - point.y) / forward.y));
    for (int layer = 0; layer < LAYERS_SEEN_THROUGH && point.y < top; layer++) {
        nav_hit hit = nav_world_sight(pass->world, point, end);
        if (!cut.backs || !is_back(pass->world, hit, forward))
            return hit.kind != NAV_HIT_NOTHING;
        point = vec3_add(point, vec3_scale(vec3_subtract(end, point), hit.fraction));
        point = vec3_subtract(point, vec3_scale(forward, NUDGE));
    }
    return false;
}

/* No cut if the agent and most of its trip show; else one over the trip, or else the agent. */
static double choose_level(const render_pass *pass, surface_cut cut)
{
    nav_box body = pass_subject_box(pass);
    double height = body.max.y - body.min.y, highest = body.min.y;
    nav_vec3 trip[TRIP_SAMPLES];
    for (size_t i = 0; i < TRIP_SAMPLES; i++)
        trip[i] = pass_trip_sample(pass, i);
    int hidden = 0;
    for (size_t i = 0; i < TRIP_SAMPLES; i++) {
        hidden += surfaces_hide(pass, cut, vec3_raised(trip[i], height / 2));
        highest = fmax(highest, trip[i].y);
    }
    if (3 * hidden <= TRIP_SAMPLES && !surfaces_hide(pass, cut, box_centre(body)))
        return cut.level;
    cut.level = fmin(cut.level, highest + height);
    return surfaces_hide(pass, cut, box_centre(body)) ? fmin(cut.level, body.max.y) : cut.level;
}

surface_cut surfaces_choose_cut(const render_pass *pass)
{
    const view *seen = pass->view;
    surface_cut cut = {seen->has_slice ? (double)seen->slice + 1 : INFINITY,
                       seen->cutaway && pass->scene->floor.faces_up};
    if (seen->cutaway && seen->agent != REPLAY_NO_ACTOR)
        cut.level = choose_level(pass, cut);
    return cut;
}

/* ---- Framing --------------------------------------------------------------------------------- */

static nav_vec3 as_seen(const camera *eye, nav_vec3 point)
{
    return (nav_vec3){vec3_dot(point, eye->right), vec3_dot(point, eye->up),
                      vec3_dot(point, eye->forward)};
}

void surfaces_fit(const nav_world *world, camera_pose *pose, double aspect)
{
    const nav_surfaces_def *geometry = nav_world_surfaces(world);
    camera eye = camera_at(*pose, (rectangle){0, 0, 1, 1});
    nav_box seen = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < geometry->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            seen = box_including(seen, as_seen(&eye, geometry->triangles[i].corners[corner]));
    for (uint32_t i = 0; i < geometry->collider_count; i++)
        for (unsigned corner = 0; corner < 8; corner++)
            seen =
                box_including(seen, as_seen(&eye, box_corner(geometry->colliders[i].box, corner)));
    if (seen.min.x > seen.max.x)
        return;
    nav_vec3 centre = box_centre(seen);
    pose->target = vec3_add(vec3_add(vec3_scale(eye.right, centre.x), vec3_scale(eye.up, centre.y)),
                            vec3_scale(eye.forward, centre.z));
    pose->span = fmax(seen.max.y - seen.min.y, (seen.max.x - seen.min.x) / aspect);
}

/* ---- Faces ----------------------------------------------------------------------------------- */

typedef struct {
    const render_pass *pass;
    surface_cut cut;
    nav_box bounds;
    double least_upright; /* the y of a unit normal at the steepest slope that can be walked */
} painter;

int surfaces_keep_below(double level, const nav_vec3 *corners, int count,
                        nav_vec3 kept[SURFACE_CORNER_LIMIT])
{
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        nav_vec3 from = corners[i], to = corners[(i + 1) % count];
        if (from.y <= level)
            kept[kept_count++] = from;
        if ((from.y < level && to.y > level) || (from.y > level && to.y < level))
            kept[kept_count++] = vec3_add(
                from, vec3_scale(vec3_subtract(to, from), (level - from.y) / (to.y - from.y)));
    }
    return kept_count;
}

/* Higher ground is lighter, which tells storeys apart in a parallel view. */
static color shade(const painter *self, nav_vec3 normal, double y, bool walkable)
{
    double side = vec3_dot(normal, self->pass->eye.forward) > 0 ? -1 : 1;
    normal = vec3_scale(normal, side / sqrt(vec3_dot(normal, normal)));
    double rise = (y - self->bounds.min.y) / fmax(self->bounds.max.y - self->bounds.min.y, 1);
    rise = normal.y >= self->least_upright ? rise : 0.5;
    color tint = !walkable                         ? SURFACE_UNWALKABLE_TINT
                 : normal.y >= self->least_upright ? SURFACE_GROUND_TINT
                                                   : SURFACE_WALL_TINT;
    return color_dim(tint,
                     color_share((0.68 + 0.32 * vec3_dot(normal, SUN)) * (0.78 + 0.22 * rise)));
}

static void draw_face(const painter *self, const nav_vec3 *corners, int count, bool walkable)
{
    nav_vec3 normal = surfaces_normal(corners), kept[SURFACE_CORNER_LIMIT];
    int kept_count = surfaces_keep_below(self->cut.level, corners, count, kept);
    if (kept_count < 3 || !(vec3_dot(normal, normal) > 0))
        return;
    screen_point projected[SURFACE_CORNER_LIMIT];
    for (int i = 0; i < kept_count; i++)
        projected[i] = camera_project(&self->pass->eye, kept[i]);
    double middle = (corners[0].y + corners[2].y) / 2;
    raster_polygon(self->pass->image, projected, kept_count,
                   &(paint){.color = shade(self, normal, middle, walkable)});
}

static double top_at(const nav_collider *collider, nav_vec3 corner)
{
    bool is_far = collider->slope_axis == NAV_SLOPE_X ? corner.x == collider->box.max.x
                                                      : corner.z == collider->box.max.z;
    return collider->box.max.y -
           (is_far == (collider->slope_rise > 0) ? 0 : fabs(collider->slope_rise));
}

void surfaces_top_of(const nav_collider *collider, nav_vec3 top[4])
{
    static const unsigned corners[] = {0, 1, 5, 4};
    for (int i = 0; i < 4; i++) {
        top[i] = box_corner(collider->box, corners[i]);
        top[i].y = top_at(collider, top[i]);
    }
}

/* A side goes as two triangles, since a ramp's may come to a point. */
static void draw_collider(const painter *self, nav_collider collider)
{
    if (collider.slope_rise == 0 && collider.box.min.y < self->cut.level)
        collider.box.max.y = fmin(collider.box.max.y, self->cut.level); /* so that it has a lid */
    nav_vec3 top[4], base[4];
    surfaces_top_of(&collider, top);
    for (int i = 0; i < 4; i++)
        base[i] = (nav_vec3){top[i].x, collider.box.min.y, top[i].z};
    draw_face(self, top, 4, true);
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        draw_face(self, (nav_vec3[]){base[i], base[next], top[next]}, 3, true);
        draw_face(self, (nav_vec3[]){base[i], top[i], top[next]}, 3, true);
    }
}

/* Darkens the pixels at which depth stops changing evenly: creases, and the rims of things. */
static void darken_edges(const render_pass *pass)
{
    canvas *image = pass->image;
    rectangle area = rectangle_inset(image->clip, 1);
    float threshold = (float)(0.7 / pass->eye.scale);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int at = y * image->width + area.x, end = at + area.width; at < end; at++) {
            const float *depth = &image->depths[at];
            float across = depth[-1] + depth[1] - 2 * *depth;
            float down = depth[-image->width] + depth[image->width] - 2 * *depth;
            if (fabsf(across) > threshold || fabsf(down) > threshold)
                image->pixels[at] = color_dim(image->pixels[at], color_share(0.7));
        }
}

static double least_upright(const nav_profile *profile)
{
    return cos(profile->max_slope * M_PI / 180) - 1e-9;
}

bool surfaces_shows_ground(const render_pass *pass, surface_cut cut, const nav_triangle *face)
{
    const nav_profile *profile = &nav_world_surfaces(pass->world)->profile;
    nav_vec3 normal = surfaces_normal(face->corners);
    return !face->obstacle && face->layer & profile->collision_mask &&
           fabs(normal.y) >= least_upright(profile) * sqrt(vec3_dot(normal, normal)) &&
           !(cut.backs && shows_its_back(pass->world, face, pass->eye.forward));
}

/* Triggers, and shapes on layers that the bake does not meet, are only outlined. */
void surfaces_draw(const render_pass *pass)
{
    const nav_surfaces_def *geometry = nav_world_surfaces(pass->world);
    const painter self = {pass, surfaces_choose_cut(pass), nav_world_bounds(pass->world),
                          least_upright(&geometry->profile)};
    uint32_t mask = geometry->profile.collision_mask;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        const nav_triangle *each = &geometry->triangles[i];
        if (!self.cut.backs || !shows_its_back(pass->world, each, pass->eye.forward))
            draw_face(&self, each->corners, 3, !each->obstacle && each->layer & mask);
    }
    for (uint32_t i = 0; i < geometry->collider_count; i++)
        if (!geometry->colliders[i].trigger && geometry->colliders[i].layer & mask)
            draw_collider(&self, geometry->colliders[i]);
    darken_edges(pass);
    for (uint32_t i = 0; i < geometry->collider_count; i++)
        if (geometry->colliders[i].trigger || !(geometry->colliders[i].layer & mask))
            mark_outline(pass, geometry->colliders[i].box,
                         (mark_style){THEME_FAINT_INK, 1.2, .dashed = true});
}
