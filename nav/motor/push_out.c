/* Freeing a body from what has appeared around it, or moved into it. */
#include "nav/motor/shared.h"

/* A body that is deeper than this in blocks is buried, and not beside a way out. */
#define DEEPEST_IN_TERRAIN 3.0

static double distance_past(nav_box box, nav_box shape, axis along, double sign)
{
    return sign > 0 ? *vec_part(&shape.max, along) - *vec_part(&box.min, along)
                    : *vec_part(&box.max, along) - *vec_part(&shape.min, along);
}

/* The same for a shape that may be a ramp or a triangle, and so much smaller than its box. */
static double distance_out(const world_view *view, nav_box box, const nav_hit *shape, axis along,
                           double sign)
{
    double past = distance_past(box, shape->box, along, sign);
    interval during;
    bool is_exact = (hit_is_surface(shape) || view_rounds(view, box, shape)) &&
                    view_sweep_shape(view, box, vec_along(along, sign * past), shape, &during);
    return is_exact ? past * during.max : past;
}

/* How far the box must go that way to be free, or INFINITY if it cannot. It may go on through the
 * terrain that it is in, but through nothing else, and it leaves an obstacle by the nearer side. */
static double way_out(const world_view *view, nav_box start, axis along, double sign)
{
    world_view terrain = view_without_solids(view);
    bool in_terrain = !view_fits(&terrain, start);

    double distance = 0;
    for (;;) {
        nav_hit hit = view_overlap(view, box_shift(start, vec_along(along, sign * distance)));
        if (hit.kind == NAV_HIT_NOTHING)
            break;
        distance = distance_out(view, start, &hit, along, sign);
        bool allowed = hit_is_cell(&hit) || hit_is_surface(&hit)
                           ? in_terrain && distance <= DEEPEST_IN_TERRAIN
                           : boxes_meet(start, hit.box) &&
                                 distance <= distance_past(start, hit.box, along, -sign) + CONTACT;
        if (!allowed)
            return INFINITY;
    }
    bool tunnels = !in_terrain && !view_passes(&terrain, start, vec_along(along, sign * distance));
    return tunnels ? INFINITY : distance;
}

/* Where there are slopes, a level push out of a solid follows the ground, up a ramp or a step. */
static bool walk_out(const world_view *view, const nav_body_def *def, nav_vec3 feet, axis along,
                     double sign, nav_vec3 *push)
{
    const motor *kind = motor_for(view->world->kind);
    if (!kind->follow_ground || along == AXIS_Y)
        return false;
    world_view solids = *view;
    solids.terrain = false;
    double distance = way_out(&solids, body_box(def, feet), along, sign);
    if (distance == 0 || distance == INFINITY)
        return false;
    world_view terrain = {
        .world = view->world, .terrain = true, .layers = view->layers, .is_round = view->is_round};
    nav_vec3 end;
    bool done = kind->follow_ground(&terrain, def, feet, vec_along(along, sign * distance), &end);
    *push = vec_sub(end, feet);
    return done && view_fits(view, body_box(def, end));
}

static bool find_shortest_push(const world_view *view, const nav_body_def *def, nav_vec3 feet,
                               nav_vec3 *push)
{
    static const axis axes[] = {AXIS_X, AXIS_Z, AXIS_Y};
    int axis_count = motor_for(view->world->kind)->falls ? 3 : 2;
    double shortest = INFINITY;
    for (int way = 0; way < 2 * axis_count; way++) {
        double sign = way % 2 ? -1 : 1;
        axis along = axes[way / 2];
        nav_vec3 walked;
        bool walks = walk_out(view, def, feet, along, sign, &walked);
        double distance =
            walks ? vec_length(walked) : way_out(view, body_box(def, feet), along, sign);
        if (distance < shortest) {
            shortest = distance;
            *push = walks ? walked : vec_along(along, sign * distance);
        }
    }
    return shortest < INFINITY;
}

static world_view view_of_body(const nav_world *world, const nav_body_def *def, nav_solid self,
                               nav_vec3 feet)
{
    world_view view = body_view(world, def, self);
    view.terrain = !is_over_grid(world, feet.y);
    return view;
}

nav_hit nav_body_overlap(const nav_world *world, const nav_body_def *def, nav_vec3 position)
{
    world_view view = view_of_body(world, def, (nav_solid){0}, position);
    const motor *kind = motor_for(world->kind);
    nav_hit hit = view_overlap(&view, body_box(def, position));
    if (hit.kind == NAV_HIT_NOTHING)
        return hit;
    nav_body body = kind->place(&view, def, position);
    return body.pose == NAV_POSE_STANDING ? hit : view_overlap(&view, kind->box(def, &body));
}

/* prismarine-physics lets a body walk into a box that hangs over from a cell that it is not in yet.
 */
static bool take_unless_overhanging(void *context, const nav_hit *shape)
{
    if (shape->kind == NAV_HIT_BLOCK &&
        box_overhangs(box_shift(shape->box, vec_scale(cell_corner(shape->cell), -1))))
        return true;
    *(nav_hit *)context = *shape;
    return false;
}

static nav_hit find_intrusion(const world_view *view, nav_box box)
{
    if (view->world->physics != NAV_PHYSICS_PRISMARINE)
        return view_overlap(view, box);
    nav_hit hit = {0};
    view_visit(view, box, take_unless_overhanging, &hit);
    return hit;
}

nav_hit nav_body_intrusion(const nav_world *world, const nav_body_def *def, nav_vec3 position)
{
    nav_hit hit = nav_body_overlap(world, def, position);
    if (hit.kind != NAV_HIT_BLOCK || world->physics != NAV_PHYSICS_PRISMARINE)
        return hit;
    world_view view = body_view(world, def, (nav_solid){0});
    return find_intrusion(&view, body_box(def, position));
}

nav_hit nav_body_sweep(const nav_world *world, const nav_body_def *def, nav_pose pose,
                       nav_vec3 from, nav_vec3 travel)
{
    world_view view = body_view(world, def, (nav_solid){0});
    return view_sweep(&view, pose_box(def, pose, from), travel);
}

nav_hit nav_body_sight(const nav_world *world, const nav_body_def *def, nav_vec3 from, nav_vec3 to)
{
    world_view view = body_view(world, def, (nav_solid){0});
    return view_sight(&view, from, to);
}

bool nav_body_push_out(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body)
{
    const motor *kind = motor_for(world->kind);
    world_view view = view_of_body(world, def, self, body->position);
    if (find_intrusion(&view, kind->box(def, body)).kind == NAV_HIT_NOTHING)
        return true;
    nav_pose stooped = kind->place(&view, def, body->position).pose;
    if (stooped > body->pose && !view.obstacles && !view.self) {
        body->pose = stooped;
        return true;
    }
    nav_vec3 push = {0};
    if (!find_shortest_push(&view, def, body->position, &push))
        /* Bodies do not crush. */
        return nav_body_intrusion(world, def, body->position).kind == NAV_HIT_NOTHING;
    body->position = vec_add(body->position, push);
    if (view.self)
        nav_solid_move(world, self, kind->box(def, body));
    return true;
}
