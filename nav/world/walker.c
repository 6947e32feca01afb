#include "nav/world/walker.h"

/* A change in the ground is crossed by one hop of this length, from just before to just after.
 * It is shorter than the skin, so that leaving one shape and meeting the next are two changes. */
#define HOP (0.8 * SKIN)

#define STEEPEST_LIFT 4.0 /* as a gradient: 76 degrees */

box_walker walker_of(const world_view *view, double radius, double height)
{
    return (box_walker){view, radius, height,
                        .step = view->world->surfaces.def.profile.step_height};
}

double walker_greatest_lift(const box_walker *who)
{
    double gradient = who->view->world->surfaces.steepest_gradient;
    return who->step + SQRT_2 * who->radius * lesser(gradient, STEEPEST_LIFT);
}

static nav_box box_at(const box_walker *who, nav_vec3 feet)
{
    double radius = who->radius - SKIN;
    return (nav_box){vec(feet.x - radius, feet.y, feet.z - radius),
                     vec(feet.x + radius, feet.y + who->height, feet.z + radius)};
}

box_walker walker_near(const box_walker *who, nav_box feet, shape_cache *near)
{
    const world_view *view = who->view;
    const surface_set *surfaces = &view->world->surfaces;
    nav_box region = box_grow(feet, who->radius + STEP_SLACK, 2 * (who->step + STEP_SLACK));
    region.max.y += greater(who->height - who->step, 0);
    box_walker quicker = *who;
    if (view->terrain) {
        uint32_t layers = view->layers ? view->layers : surfaces->def.profile.collision_mask;
        shape_cache_fill(near, &surfaces->tree, layers, region, who->near);
        quicker.near = near;
    }
    return quicker;
}

/* As view_visit_surfaces, for a visitor that never ends the visit. */
static inline void visit_near(const box_walker *who, nav_box box, nav_vec3 travel,
                              convex_visitor *visit, void *context)
{
    nav_box region = box_stretch(box, travel);
    const shape_cache *near = shape_cache_around(who->near, &region);
    if (!near) {
        view_visit_surfaces(who->view, box, travel, visit, context);
        return;
    }
    nav_vec3 half_size = vec_scale(vec_sub(region.max, region.min), 0.5);
    nav_vec3 centre = vec_add(region.min, half_size);
    for (uint32_t i = 0; i < near->count; i++) {
        if (bounds_touch(&near->shapes[i]->bounds, &region) &&
            shape_may_cut(near->shapes[i], centre, half_size))
            visit(context, near->shapes[i]);
    }
}

typedef struct {
    nav_box box;
    nav_vec3 heading;
    double lowest, highest;
    bool moves;
    ground_contact found;
} survey;

static bool survey_shape(void *context, const convex_shape *shape)
{
    survey *state = context;
    ground_contact *found = &state->found;
    shape_span span;
    if (shape->grade == FACE_FORBIDDEN || shape->bounds.max.y <= found->footing.height ||
        !(state->moves ? shape_span_under(shape, state->box, state->heading, &span)
                       : shape_span_at(shape, &state->box, &span)) ||
        !in_range(span.top.height, state->lowest, state->highest) ||
        span.bottom >= state->box.min.y - SKIN)
        return true;
    if (span.top.height > found->ground.height) {
        found->ground = span.top;
        found->shape = shape;
    }
    if (shape->grade == FACE_WALKABLE && span.top.height > found->footing.height)
        found->footing = span.top;
    return true;
}

static ground_contact survey_along(const box_walker *who, nav_vec3 feet, nav_vec3 heading,
                                   double up, double down)
{
    survey state = {box_at(who, feet),
                    heading,
                    feet.y - down - STEP_SLACK,
                    feet.y + up + STEP_SLACK,
                    heading.x != 0 || heading.z != 0,
                    .found = {.ground.height = -INFINITY, .footing.height = -INFINITY}};
    visit_near(who, box_between_heights(state.box, state.lowest, state.highest), vec(0, 0, 0),
               survey_shape, &state);
    return state.found;
}

ground_contact walker_find_ground(const box_walker *who, nav_vec3 feet, double up, double down)
{
    return survey_along(who, feet, vec(0, 0, 0), up, down);
}

bool walker_ground_is_firm(const box_walker *who, const ground_contact *under)
{
    const convex_shape *shape = under->shape;
    return is_on_footing(under) ||
           (shape && shape->bounds.max.y - shape->bounds.min.y <= who->step + STEP_SLACK);
}

typedef struct {
    nav_box box;
    nav_vec3 travel;
    const convex_shape *ground; /* which it is known to stay on top of; may be NULL */
    double fraction;            /* of the travel, before it meets anything */
    const convex_shape *met;    /* NULL if nothing, or a solid */
    nav_hit solid;              /* set only if that is what it meets */
} lookout;

static bool is_met_sooner(lookout *state, const convex_shape *shape)
{
    passage during;
    if (!shape_passage(shape, state->box, state->travel, &during) ||
        during.enter >= state->fraction)
        return false;
    state->fraction = during.enter;
    return true;
}

static bool look_at_surface(void *context, const convex_shape *shape)
{
    lookout *state = context;
    if (shape != state->ground && state->fraction > 0 && is_met_sooner(state, shape))
        state->met = shape;
    return true;
}

static bool look_at_solid(void *context, const nav_hit *solid)
{
    lookout *state = context;
    if (is_met_sooner(state, &(convex_shape){.bounds = solid->box})) {
        state->met = NULL;
        state->solid = *solid;
    }
    return true;
}

static void look_for_solids(const box_walker *who, lookout *seen)
{
    if (who->view->obstacles || who->view->self) {
        world_view solids = *who->view;
        solids.terrain = false;
        view_visit(&solids,
                   box_grow(box_stretch(seen->box, seen->travel), 2 * CONTACT, 2 * CONTACT),
                   look_at_solid, seen);
    }
}

static void look_ahead(const box_walker *who, nav_vec3 feet, nav_vec3 travel,
                       const convex_shape *ground, lookout *seen)
{
    seen->box = box_grow(box_at(who, feet), 0, -SKIN);
    seen->travel = travel;
    seen->ground = ground;
    seen->fraction = 1;
    visit_near(who, seen->box, travel, look_at_surface, seen);
    look_for_solids(who, seen);
}

nav_rejection walker_name_barrier(const box_walker *who, double feet, const convex_shape *shape,
                                  double bottom)
{
    if (shape->grade == FACE_FORBIDDEN)
        return NAV_REJECTION_OBSTACLE;
    if (bottom + who->height > feet + STEP_SLACK)
        return NAV_REJECTION_CEILING;
    if (shape->grade == FACE_STEEP && shape->normal.y > STEP_SLACK)
        return NAV_REJECTION_STEEP;
    bool is_low = shape->bounds.max.y <= feet + greater(who->height, 2 * who->step);
    return is_low ? NAV_REJECTION_RISER : NAV_REJECTION_WALL;
}

static nav_rejection name_barrier(const box_walker *who, nav_vec3 feet, const convex_shape *shape)
{
    shape_span span;
    if (!shape || shape->grade == FACE_FORBIDDEN)
        return NAV_REJECTION_OBSTACLE;
    if (!shape_span_under(shape, box_at(who, feet), vec(0, 0, 0), &span))
        return NAV_REJECTION_WALL;
    return walker_name_barrier(who, feet.y, shape, span.bottom);
}

static bool is_stopped(const box_walker *who, nav_vec3 feet, const lookout *seen,
                       walk_result *result)
{
    if (seen->fraction > 0)
        return false;
    result->hit = seen->met ? shape_hit(seen->met) : seen->solid;
    result->why = name_barrier(who, feet, seen->met);
    return true;
}

/* Whether the box of `sized` is in anything at `feet`. What that is, is named for `who`. */
static bool is_in_anything(const box_walker *who, const box_walker *sized, nav_vec3 feet,
                           walk_result *result)
{
    lookout seen;
    look_ahead(sized, feet, vec(0, 0, 0), NULL, &seen);
    return is_stopped(who, feet, &seen, result);
}

walk_result walker_fit(const box_walker *who, nav_vec3 feet)
{
    walk_result result = {.feet = feet};
    result.done = !is_in_anything(who, who, feet, &result);
    return result;
}

/* False, with the reason, if a box that comes from the height of `feet` has nothing to stand on. */
static bool can_stand(const box_walker *who, nav_vec3 feet, const ground_contact *under,
                      walk_result *result)
{
    bool has_ground = under->ground.height >= feet.y - who->step - STEP_SLACK;
    if (has_ground && fabs(under->ground.height - under->footing.height) <= who->step + STEP_SLACK)
        return true;
    result->why = has_ground ? NAV_REJECTION_STEEP : NAV_REJECTION_UNSUPPORTED;
    if (!has_ground)
        is_in_anything(who, who, feet, result);
    return false;
}

walk_result walker_rest(const box_walker *who, nav_vec3 feet, double lift)
{
    walk_result result = {.feet = feet};
    ground_contact under = walker_find_ground(who, feet, lift, 2 * who->step);
    if (!can_stand(who, feet, &under, &result))
        return result;
    return walker_fit(who, vec_at_height(feet, under.ground.height));
}

/* How far it can go before the ground changes, or leaves its footing more than a step away. */
static double steady_run(const box_walker *who, const ground_contact *under)
{
    double run = lesser(under->ground.run, under->footing.run);
    double parting = under->ground.slope - under->footing.slope;
    if (parting == 0)
        return run;
    double limit = (who->step + STEP_SLACK + CONTACT) * (parting > 0 ? 1 : -1);
    return lesser(run, (limit - (under->ground.height - under->footing.height)) / parting);
}

/* The checked lift or lowering, at `feet`, to the ground there. */
static bool can_change_level(const box_walker *who, nav_vec3 feet, double ground,
                             walk_result *result)
{
    if (fabs(ground - feet.y) <= STEP_SLACK)
        return true;
    result->stepped = true;
    box_walker tall = *who;
    tall.height += greater(feet.y - ground, 0);
    return !is_in_anything(who, &tall, vec_at_height(feet, ground), result);
}

walk_result walker_walk(const box_walker *who, nav_vec3 feet, nav_vec3 travel)
{
    double length = vec_length(travel);
    nav_vec3 heading = vec_unit(travel);
    walk_result result = {.feet = feet};
    double last_footing = feet.y;
    for (double gone = 0; !result.done;) {
        gone = lesser(gone + HOP, length);
        nav_vec3 at = vec_at_height(vec_advance(feet, heading, gone), result.feet.y);
        ground_contact under = survey_along(who, at, heading, who->step, 2 * who->step);
        bool on_footing = is_on_footing(&under);
        if (who->is_probe && !on_footing)
            under.footing = (incline){walker_ground_is_firm(who, &under) ? last_footing : -INFINITY,
                                      0, INFINITY};
        if (!can_stand(who, at, &under, &result) ||
            !can_change_level(who, at, under.ground.height, &result))
            return result;

        at.y = under.ground.height;
        nav_vec3 way = vec_at_height(heading, under.ground.slope);
        double run = clamp(steady_run(who, &under), 0, length - gone);
        lookout seen;
        look_ahead(who, at, vec_scale(way, run), under.shape, &seen);
        if (is_stopped(who, at, &seen, &result))
            return result;
        run *= seen.fraction;
        result.done = run == length - gone;
        if (!result.done)
            run = greater(run - HOP / 2, 0);
        gone += run;
        result.feet = vec_advance(at, way, run);
        last_footing = on_footing ? result.feet.y : last_footing;
    }
    result.feet = vec_at_height(vec_add(feet, travel), result.feet.y);
    return result;
}

/* ---- Easy ground ----
 *
 * Nothing can stop a box if all that it passes over is walkable and no more than half a step above
 * its feet, and one shape, no more than half a step below, is under it from first to last. */

typedef struct {
    nav_box way; /* all that the box could pass through */
    double highest;
    bool is_easy;
} prospect;

/* No part of the shape within the box, as seen from above, is higher. */
static double roof_over(const convex_shape *shape, const nav_box *box)
{
    nav_vec3 normal = shape->normal;
    if (!shape->corners)
        return shape->bounds.max.y;
    double x = (normal.x > 0 ? box->min.x : box->max.x) - shape->corners->x;
    double z = (normal.z > 0 ? box->min.z : box->max.z) - shape->corners->z;
    return shape->corners->y - (normal.x * x + normal.z * z) / normal.y;
}

static bool judge_prospect(void *context, const convex_shape *shape)
{
    prospect *ahead = context;
    bool is_walkable = shape->grade == FACE_WALKABLE;
    shape_span span;
    if (!(is_walkable && roof_over(shape, &ahead->way) < ahead->highest - STEP_SLACK) &&
        shape_span_at(shape, &ahead->way, &span) &&
        in_range(ahead->way.min.y, span.bottom, span.top.height))
        ahead->is_easy &= is_walkable && span.top.height <= ahead->highest;
    return true;
}

bool walker_walk_gentle(const box_walker *who, nav_vec3 *feet, nav_vec3 travel)
{
    double leeway = lesser(who->step, who->height / 2) / 2;
    nav_box start = box_at(who, *feet), tall = box_grow(start, 0, leeway);
    prospect ahead = {box_stretch(tall, travel), feet->y + leeway, .is_easy = true};
    visit_near(who, ahead.way, vec(0, 0, 0), judge_prospect, &ahead);
    if (!ahead.is_easy)
        return false;

    nav_vec3 end = vec_add(*feet, travel);
    ground_contact under = walker_find_ground(who, end, leeway, leeway);
    shape_span before;
    if (!under.shape || !shape_span_at(under.shape, &start, &before) ||
        before.top.height < feet->y - leeway)
        return false;
    lookout seen = {tall, travel, .fraction = 1};
    look_for_solids(who, &seen);
    if (seen.fraction < 1)
        return false;
    *feet = vec_at_height(end, under.ground.height);
    return true;
}
