/* The ground that a box covers as it goes along a level line. */
#ifndef NAV_GRAPH_SWEPT_BOX_H
#define NAV_GRAPH_SWEPT_BOX_H

#include "nav/motor/motor.h"

typedef struct {
    nav_box box; /* at the start, and tall enough for all the way */
    nav_vec3 travel;
} swept_box;

static inline swept_box swept_at(const mover *who, nav_vec3 feet)
{
    return (swept_box){.box = stance_box(who, feet)};
}

/* All that the body passes through on a move, or on the rest of it. */
static inline swept_box swept_by_move(const mover *who, nav_vec3 from, nav_move move)
{
    nav_vec3 to = move.to.position;
    double lift = 0;
    if (move.kind == NAV_MOVE_LINK_JUMP)
        lift = link_of(who->world, move).arc_height;
    else if (move.kind == NAV_MOVE_JUMP || move.kind == NAV_MOVE_GAP ||
             (move.kind == NAV_MOVE_CLIMB && level_distance(from, to) > 0.25))
        lift = who->jump_height;

    /* One that swims under a low roof meets nobody who stands on that. */
    nav_vec3 middle = vec_scale(vec_add(from, to), 0.5);
    bool is_low = move.kind == NAV_MOVE_SWIM && fabs(to.y - from.y) < 0.25 &&
                  !view_fits(&who->view, stance_box(who, middle));
    double height = is_low ? pose_height(&who->body, NAV_POSE_SWIMMING) : who->body.height;
    double top = greater(from.y, to.y) + lift + height;
    double swing = who->motor->swing ? who->motor->swing(&(leg){{from, NAV_MODE_GROUND}, move}) : 0;
    return (swept_box){
        box_between_heights(box_grow(stance_box(who, from), swing, 0), lesser(from.y, to.y), top),
        vec_level(from, to)};
}

static inline nav_box swept_bounds(swept_box ground)
{
    return box_stretch(ground.box, ground.travel);
}

/* Whether a line along the travel of `a` parts them. Only one that is aslant can do what the
 * bounds have not. */
static inline bool is_parted_aslant(const swept_box *a, const swept_box *b)
{
    double x = -a->travel.z, z = a->travel.x;
    if (x == 0 || z == 0)
        return false;
    const nav_box *p = &a->box, *q = &b->box;
    double drift = b->travel.x * x + b->travel.z * z;
    double twice_apart = (p->min.x + p->max.x - q->min.x - q->max.x) * x +
                         (p->min.z + p->max.z - q->min.z - q->max.z) * z - drift;
    double breadths = (p->max.x - p->min.x + (q->max.x - q->min.x) - 2 * CONTACT) * fabs(x) +
                      (p->max.z - p->min.z + (q->max.z - q->min.z) - 2 * CONTACT) * fabs(z) +
                      fabs(drift);
    return fabs(twice_apart) >= breadths;
}

/* As for boxes, those that only touch do not meet. From above each is a hexagon, so a line that
 * parts them runs along an axis or a travel. */
static ALWAYS_INLINE bool swept_boxes_meet(swept_box a, swept_box b)
{
    return boxes_meet(swept_bounds(a), swept_bounds(b)) && !is_parted_aslant(&a, &b) &&
           !is_parted_aslant(&b, &a);
}

#endif
