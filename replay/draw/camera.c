#include "replay/draw/camera.h"

#include <math.h>

camera camera_at(camera_pose pose, rectangle viewport)
{
    double yaw = pose.yaw * M_PI / 180, pitch = pose.pitch * M_PI / 180;
    double east = sin(yaw), north = cos(yaw), down = sin(pitch), level = cos(pitch);
    return (camera){
        .target = pose.target,
        .right = {north, 0, east},
        .up = {east * down, level, -north * down},
        .forward = {east * level, -down, -north * level},
        .scale = fmax(viewport.height, 1) / pose.span,
        .centre_x = viewport.x + viewport.width / 2.0,
        .centre_y = viewport.y + viewport.height / 2.0,
    };
}

screen_point camera_project_offset(const camera *eye, nav_vec3 offset)
{
    return (screen_point){(float)(vec3_dot(offset, eye->right) * eye->scale),
                          (float)(vec3_dot(offset, eye->up) * -eye->scale),
                          (float)vec3_dot(offset, eye->forward)};
}

screen_point camera_project(const camera *eye, nav_vec3 point)
{
    screen_point at = camera_project_offset(eye, vec3_subtract(point, eye->target));
    return (screen_point){at.x + (float)eye->centre_x, at.y + (float)eye->centre_y, at.depth};
}

nav_vec3 camera_unproject(const camera *eye, double x, double y)
{
    nav_vec3 across = vec3_scale(eye->right, (x - eye->centre_x) / eye->scale);
    nav_vec3 above = vec3_scale(eye->up, (eye->centre_y - y) / eye->scale);
    return vec3_add(eye->target, vec3_add(across, above));
}

static double extent_along(nav_box box, nav_vec3 axis)
{
    nav_vec3 size = vec3_subtract(box.max, box.min);
    return fabs(size.x * axis.x) + fabs(size.y * axis.y) + fabs(size.z * axis.z);
}

rectangle camera_cover(const camera *eye, nav_box box, rectangle clip)
{
    screen_point centre = camera_project(eye, box_centre(box));
    double half_width = extent_along(box, eye->right) * eye->scale / 2;
    double half_height = extent_along(box, eye->up) * eye->scale / 2;
    double left = fmax(floor(centre.x - half_width), clip.x);
    double top = fmax(floor(centre.y - half_height), clip.y);
    double right = fmin(ceil(centre.x + half_width), clip.x + clip.width);
    double bottom = fmin(ceil(centre.y + half_height), clip.y + clip.height);
    if (!(left < right && top < bottom))
        return (rectangle){0};
    return (rectangle){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

/* A line misses a box only if they lie apart across the line and one of the box's edges. */
bool camera_sees_at(const camera *eye, nav_box box, double x, double y)
{
    nav_vec3 ray = eye->forward;
    nav_vec3 offset = vec3_subtract(camera_unproject(eye, x, y), box_centre(box));
    const nav_vec3 axes[] = {{0, ray.z, -ray.y}, {-ray.z, 0, ray.x}, {ray.y, -ray.x, 0}};
    for (int i = 0; i < 3; i++)
        if (fabs(vec3_dot(offset, axes[i])) > extent_along(box, axes[i]) / 2)
            return false;
    return true;
}

void camera_fit(camera_pose *pose, nav_box box, double aspect)
{
    camera eye = camera_at(*pose, (rectangle){0});
    pose->target = box_centre(box);
    pose->span = fmax(extent_along(box, eye.up), extent_along(box, eye.right) / aspect);
}

parallelogram box_side_shape(nav_box box, box_side side)
{
    nav_vec3 size = vec3_subtract(box.max, box.min);
    nav_vec3 x = {size.x, 0, 0}, y = {0, size.y, 0}, z = {0, 0, size.z};
    switch (side) {
    case SIDE_WEST:
        return (parallelogram){box.min, z, y};
    case SIDE_EAST:
        return (parallelogram){vec3_add(box.min, x), z, y};
    case SIDE_BOTTOM:
        return (parallelogram){box.min, x, z};
    case SIDE_TOP:
        return (parallelogram){vec3_add(box.min, y), x, z};
    case SIDE_NORTH:
        return (parallelogram){box.min, x, y};
    default:
        return (parallelogram){vec3_add(box.min, z), x, y};
    }
}

nav_cell box_side_normal(box_side side)
{
    static const nav_cell normals[SIDE_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                                 {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    return normals[side];
}

double box_side_light(box_side side)
{
    static const double lights[SIDE_COUNT] = {0.62, 0.62, 0.5, 1, 0.8, 0.8};
    return lights[side];
}

bool camera_faces(const camera *eye, box_side side)
{
    return vec3_dot(cell_corner(box_side_normal(side)), eye->forward) < -1e-6;
}

void camera_project_shape(const camera *eye, parallelogram shape, screen_point corners[4])
{
    nav_vec3 along = vec3_add(shape.origin, shape.u);
    corners[0] = camera_project(eye, shape.origin);
    corners[1] = camera_project(eye, along);
    corners[2] = camera_project(eye, vec3_add(along, shape.v));
    corners[3] = camera_project(eye, vec3_add(shape.origin, shape.v));
}
