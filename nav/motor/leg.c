/* Legs and walks, whichever motor makes them. */
#include "nav/motor/shared.h"
#include "nav/world/walker.h"

#define TRUSTED_TICKS_PER_BLOCK 5.0

leg_verdict leg_watch(const steering *now)
{
    return is_carried(now->leg->move.kind) ? link_watch(now)
                                           : motor_for(now->view->world->kind)->watch(now);
}

nav_controls leg_steer(const steering *now)
{
    return is_carried(now->leg->move.kind) ? link_steer(now)
                                           : motor_for(now->view->world->kind)->steer(now);
}

bool motor_can_halt(const mover *who, const nav_body *body)
{
    nav_stance here = body_stance(body);
    leg halt = {here, {here, .kind = NAV_MOVE_WALK}};
    leg_progress progress = {.halts = true};
    if (!is_vehicle(&who->body))
        return who->motor->can_finish(who, &halt, body, progress);
    nav_body copy = *body;
    return vehicle_lines_up(who, &halt, &copy, &progress, NULL, NULL);
}

nav_hit leg_sweep(const world_view *view, const nav_body_def *def, nav_vec3 from, nav_vec3 to)
{
    double top = greater(from.y, to.y);
    const nav_vec3 corners[] = {from, vec_at_height(from, top), vec_at_height(to, top), to};
    nav_hit hit = {0};
    for (int i = 0; i < 3 && hit.kind == NAV_HIT_NOTHING; i++) {
        nav_vec3 travel = vec_sub(corners[i + 1], corners[i]);
        if (i == 1 || travel.y != 0)
            hit = view_sweep(view, body_box(def, corners[i]), travel);
    }
    return hit;
}

nav_hit move_sweep(const world_view *solids, const nav_body_def *def, const leg *made)
{
    if (is_link(made->move.kind))
        return link_sweep(solids, def, made);

    const motor *kind = motor_for(solids->world->kind);
    nav_hit hit = leg_sweep(solids, def, made->from.position, made->move.to.position);
    bool may_stray = kind->sweep_flight && !is_action(made->move.kind);
    return hit.kind == NAV_HIT_NOTHING && may_stray ? kind->sweep_flight(solids, def, made) : hit;
}

nav_move move_on_trust(const mover *who, nav_stance from, nav_stance to)
{
    leg trusted = {from, {.to = to}};
    double rise = leg_rise(&trusted);
    nav_vec3 span = leg_span(&trusted);

    nav_move_kind kind = level_kind(&trusted);
    if (greater(fabs(span.x), fabs(span.z)) > 1 && who->jump_height > 0)
        kind = NAV_MOVE_GAP;
    else if (fabs(rise) > who->motor->bump_height)
        kind = rise > 0 ? NAV_MOVE_JUMP : NAV_MOVE_DROP;

    double cost = level_cost(who, from.position, to.position) +
                  fabs(rise) * TRUSTED_TICKS_PER_BLOCK * NAV_COST_PER_TICK;
    return (nav_move){to, kind, .cost = (nav_cost)cost};
}

nav_move move_of_action(const mover *who, nav_stance from, nav_action action)
{
    nav_move move = {from,
                     action.kind == NAV_ACTION_USE   ? NAV_MOVE_USE
                     : action.kind == NAV_ACTION_DIG ? NAV_MOVE_DIG
                                                     : NAV_MOVE_PLACE,
                     .action = action};
    nav_box cell = box_of_cell(action.cell);
    if (move.kind == NAV_MOVE_PLACE && boxes_meet(stance_box(who, from.position), cell)) {
        move.kind = NAV_MOVE_TOWER;
        move.to = (nav_stance){vec_at_height(from.position, cell.max.y), NAV_MODE_GROUND};
    }
    return move;
}

double motor_walk_height(const mover *who, nav_vec3 from, nav_vec3 travel)
{
    nav_vec3 end = from;
    if (motor_follows_slopes(who))
        who->motor->follow_ground(&who->view, &who->body, from, travel, &end);
    return end.y;
}

bool motor_walk_reaches(const mover *who, nav_vec3 from, nav_vec3 to)
{
    NAV_ASSERT(motor_follows_slopes(who));
    nav_vec3 end;
    return who->motor->follow_ground(&who->view, &who->body, from, vec_level(from, to), &end) &&
           fabs(end.y - to.y) <= SAME_FLOOR;
}
