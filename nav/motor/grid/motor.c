/* The body on a grid: a box that slides along what it meets. */
#include "nav/motor/shared.h"

static nav_body place(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    (void)view;
    (void)def;
    return (nav_body){.position = position, .grounded = true};
}

static nav_hit step(const world_view *view, const nav_body_def *def, nav_body *body,
                    const nav_controls *controls)
{
    nav_vec3 wanted = level_travel(def, body, controls);
    nav_box box = body_box(def, body->position);
    bool moves = is_vehicle(def) ? body->pace > 0 : controls->forward;
    nav_hit hit = moves ? view_sweep(view, box, wanted) : (nav_hit){0};

    nav_vec3 moved = wanted;
    if (hit.kind != NAV_HIT_NOTHING) {
        nav_vec3 rest = vec_scale(wanted, 1 - hit.fraction);
        moved = vec_scale(wanted, hit.fraction);
        moved.x += view_clip(view, box_shift(box, moved), AXIS_X, rest.x, NULL);
        moved.z += view_clip(view, box_shift(box, moved), AXIS_Z, rest.z, NULL);
    }
    body->position = vec_add(body->position, moved);
    body->grounded = true;
    note_travel(body, moved, hit);
    return hit;
}

static bool can_finish(const mover *who, const leg *tried, const nav_body *start,
                       leg_progress so_far)
{
    nav_body body = *start;
    return (!is_vehicle(&who->body) || vehicle_lines_up(who, tried, &body, &so_far, NULL, NULL)) &&
           leg_is_clear(&who->view, &who->body, body.position, tried->move.to.position);
}

static nav_move_kind name_move(const mover *who, nav_stance from, nav_move move)
{
    (void)who;
    return leg_is_long(&(leg){from, move}) ? NAV_MOVE_SHORTCUT : move.kind;
}

static bool can_walk(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return fabs(to.y - from.y) <= CONTACT &&
           view_passes(&who->view, stance_box(who, from), vec_level(from, to));
}

static double terrain_multiplier(const mover *who, nav_vec3 feet)
{
    nav_cell cell = cell_of(feet);
    return view_grid_cost(&who->view, cell.x, cell.z);
}

static bool allows_shortcut(const mover *who, const world_view *solids,
                            const shortcut_limits *limits, leg *shortcut)
{
    (void)solids;
    if (who->model.smoothing == NAV_SMOOTHING_SAMPLED)
        return limits->level && cells_are_open(who, shortcut, false);
    return can_walk(who, shortcut->from.position, shortcut->move.to.position) &&
           cells_are_affordable(who, limits, shortcut, NULL, NULL);
}

const motor grid_motor = {
    .defaults = {sizeof(nav_body_def), .radius = 0.3, .height = 1, .speed = 4,
                 .tick_rate = NAV_BLOCK_TICK_RATE},
    .accepts = constant_speed_accepts,
    .box = upright_box,
    .place = place,
    .step = step,
    .top_speed = constant_top_speed,
    .bump_height = CONSTANT_SPEED_BUMP_HEIGHT,
    .precision = CONTACT,
    .slides_along_walls = true,
    .steer = constant_speed_steer,
    .watch = constant_speed_watch,
    .can_finish = can_finish,
    .name_move = name_move,
    .can_walk = can_walk,
    .ground_multiplier = terrain_multiplier,
    .allows_shortcut = allows_shortcut,
};
