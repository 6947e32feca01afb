#include "nav/search/targets.h"

#define LAST_WALK 1.0      /* the longest from a stance toward a target that lies between them */
#define SURVEYED_RANGE 4.0 /* a wider range is assumed to hold a stance, without looking */
#define LISTED_RANGE 16.0  /* the same, for an algorithm that starts from those stances */

enum { ESTIMATED_TARGET_LIMIT = 32 }; /* past this many, an estimate costs more than it saves */

static bool sees_block(const world_view *view, nav_vec3 eye, nav_cell cell)
{
    nav_vec3 centre = vec_add(cell_corner(cell), vec(0.5, 0.5, 0.5));
    for (int face = 0; face < 6; face++) {
        nav_vec3 outward = vec_along((axis)(face / 2), face % 2 ? -1 : 1);
        nav_vec3 spot = vec_advance(centre, outward, 0.499);
        if (vec_dot(vec_sub(eye, spot), outward) <= 0)
            continue;
        nav_hit hit = view_sight(view, eye, spot);
        bool terrain = hit.kind == NAV_HIT_BLOCK || hit.kind == NAV_HIT_WALL;
        if (hit.kind == NAV_HIT_NOTHING ||
            (terrain && same_place(cell_corner(hit.cell), cell_corner(cell))))
            return true;
    }
    return false;
}

bool sees_target(const world_view *view, const nav_body_def *def, nav_vec3 feet, nav_vec3 target,
                 double height)
{
    nav_vec3 eye = nav_body_eye(def, feet);
    nav_vec3 inside = vec_add(target, vec(1e-4, 1e-4, 1e-4));
    nav_hit solid = view_overlap(view, box_grow(box_of_point(inside), 1e-5, 1e-5));
    if (solid.kind == NAV_HIT_BLOCK || solid.kind == NAV_HIT_WALL)
        return sees_block(view, eye, solid.cell);
    nav_vec3 other_eye = nav_body_eye(&(nav_body_def){.height = height}, target);
    return view_sight(view, eye, other_eye).kind == NAV_HIT_NOTHING;
}

static bool is_in_sight(const target_set *targets, const mover *who, nav_vec3 feet, nav_vec3 target)
{
    if (!targets->require_sight)
        return true;
    world_view solids, view = who->view;
    if (overlay_solids(targets->over, who->world, &solids)) {
        view.obstacles = solids.obstacles;
        view.known = solids.known;
    }
    return sees_target(&view, &who->body, feet, target, targets->height);
}

static bool is_in_reach(const target_set *targets, const mover *who, nav_vec3 feet, nav_vec3 target)
{
    return nav_distance(feet, target) <= targets->distance + CONTACT &&
           is_in_sight(targets, who, feet, target);
}

/* Walks from the stance along `way`, as much of it as it can. */
static bool walk_into_reach(const target_set *targets, const mover *who, nav_vec3 from,
                            nav_vec3 way, nav_vec3 target, nav_vec3 *end)
{
    world_view view;
    const world_view *solids = overlay_solids(targets->over, who->world, &view);
    for (int eighths = 8; eighths > 0; eighths--) {
        *end = vec_advance(from, way, eighths / 8.0);
        end->y = motor_walk_height(who, from, vec_level(from, *end));
        if (is_in_reach(targets, who, *end, target) && motor_can_walk(who, from, *end) &&
            !caution_forbids(&targets->caution, who, from, *end) &&
            (!solids || leg_is_clear(solids, &who->body, from, *end)))
            return true;
    }
    return false;
}

static bool approach(const target_set *targets, const mover *who, nav_stance stance,
                     nav_vec3 target, nav_vec3 *end)
{
    nav_vec3 from = stance.position;
    if (stance.mode != NAV_MODE_GROUND || level_distance(from, target) > LAST_WALK)
        return false;
    nav_vec3 way = vec_level(from, target);
    if (walk_into_reach(targets, who, from, way, target, end))
        return true;
    /* A wide body that is against a wall can still slide along it. */
    return who->world->kind == NAV_WORLD_GRID &&
           (walk_into_reach(targets, who, from, vec(way.x, 0, 0), target, end) ||
            walk_into_reach(targets, who, from, vec(0, 0, way.z), target, end));
}

/* The route goes on from the stand-in, if a straight walk brings the target itself into reach. */
static bool stands_in(const target_set *targets, const mover *who, const search_target *target,
                      nav_vec3 *end)
{
    nav_vec3 from = target->stand_in;
    if (!walk_into_reach(targets, who, from, vec_level(from, target->position), target->position,
                         end))
        *end = from;
    return !caution_forbids(&targets->caution, who, from, from);
}

static bool serves(const target_set *targets, const mover *who, nav_stance stance,
                   const search_target *target, nav_vec3 *end)
{
    if (fabs(stance.position.x - target->position.x) > target->reach + CONTACT)
        return false;
    *end = stance.position;
    if (target->snapped)
        return same_place(*end, target->stand_in) && stands_in(targets, who, target, end);
    if (target->between_stances)
        return approach(targets, who, stance, target->position, end);
    return is_in_reach(targets, who, *end, target->position) &&
           !caution_forbids(&targets->caution, who, *end, *end);
}

static void add_end(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                    node_id node, search_target *target)
{
    nav_box at = box_of_point(graph_stance(graph, node).position);
    target->ends = target->open ? box_union(target->ends, at) : at;
    target->open = true;
    graph_allocated(graph, ARRAY_PUSH(allocator, &targets->serving, node));
}

static nav_box surroundings(const target_set *targets, const search_target *target)
{
    return box_grow(box_of_point(target->position), target->reach + CONTACT,
                    targets->distance + CONTACT);
}

/* Opens the target if any stance serves it. */
static bool survey(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                   search_target *target)
{
    graph_find(graph, surroundings(targets, target), &graph->nearby);
    for (uint32_t i = 0; i < graph->nearby.count; i++) {
        node_id node = graph->nearby.items[i];
        nav_vec3 end;
        if (!serves(targets, &graph->who, graph_stance(graph, node), target, &end))
            continue;
        add_end(targets, allocator, graph, node, target);
        if (!targets->all_listed) {
            target->ends = surroundings(targets, target);
            break;
        }
    }
    return target->open;
}

/* Opens it unless there is no stance to snap to, or that lacks the sight that is asked for. */
static void snap_target(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                        search_target *target)
{
    const mover *who = &graph->who;
    node_id node = graph_snap(graph, target->position);
    if (node == NO_NODE)
        return;
    target->snapped = true;
    target->stand_in = graph_stance(graph, node).position;
    target->reach = level_distance(target->position, target->stand_in);
    if (is_in_sight(targets, who, target->stand_in, target->position))
        add_end(targets, allocator, graph, node, target);
}

static void find_ends(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                      search_target *target)
{
    if (survey(targets, allocator, graph, target))
        return;
    if (graph_is_sampled(graph)) {
        snap_target(targets, allocator, graph, target);
        return;
    }
    target->between_stances = true;
    target->reach = LAST_WALK;
    survey(targets, allocator, graph, target);
}

static bool starts_from_ends(nav_algorithm algorithm)
{
    return algorithm == NAV_ALGORITHM_BIDIRECTIONAL || algorithm == NAV_ALGORITHM_DSTAR ||
           algorithm == NAV_ALGORITHM_FLOW || algorithm == NAV_ALGORITHM_AREAS;
}

bool targets_set(target_set *targets, const nav_allocator *allocator, nav_graph *graph,
                 const nav_search_def *def, const overlay *over, double height)
{
    if (!ARRAY_RESERVE(allocator, &targets->list, def->target_count))
        return false;
    targets->list.count = def->escape ? 0 : def->target_count;
    targets->caution = def->caution;
    targets->over = over;
    targets->escape = def->escape;
    targets->distance = def->distance;
    targets->require_sight = def->require_sight;
    targets->height = height;
    targets->serving.count = 0;
    targets->ends = box_of_point(def->from);

    double range = starts_from_ends(def->algorithm) ? LISTED_RANGE : SURVEYED_RANGE;
    bool surveyed = def->distance <= range * greater(graph_spacing(graph), 1);
    targets->all_listed =
        surveyed && def->algorithm != NAV_ALGORITHM_DIJKSTRA && def->algorithm != NAV_ALGORITHM_BFS;
    bool any_open = false;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        search_target *target = &targets->list.items[i];
        *target = (search_target){def->targets[i], def->distance, .open = !surveyed};
        target->ends = surroundings(targets, target);
        if (surveyed)
            find_ends(targets, allocator, graph, target);
        if (target->open)
            targets->ends = any_open ? box_union(targets->ends, target->ends) : target->ends;
        any_open |= target->open;
    }
    return true;
}

bool targets_any_open(const target_set *targets)
{
    for (uint32_t i = 0; i < targets->list.count; i++) {
        if (targets->list.items[i].open)
            return true;
    }
    return false;
}

bool targets_any_between_stances(const target_set *targets)
{
    for (uint32_t i = 0; i < targets->list.count; i++) {
        if (targets->list.items[i].between_stances)
            return true;
    }
    return false;
}

int32_t targets_match(const target_set *targets, const mover *who, nav_stance stance, nav_vec3 *end)
{
    if (targets->escape) {
        *end = stance.position;
        return caution_leaves_room(&targets->caution, who, *end, *end) ? 0 : -1;
    }
    for (uint32_t i = 0; i < targets->list.count; i++) {
        const search_target *target = &targets->list.items[i];
        if (target->open && serves(targets, who, stance, target, end))
            return (int32_t)i;
    }
    return -1;
}

nav_cost targets_estimate(const target_set *targets, const mover *who, nav_vec3 position)
{
    if (targets->list.count > ESTIMATED_TARGET_LIMIT)
        return 0;
    nav_cost least = 0;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        nav_cost estimate = estimate_to_box(who, position, targets->list.items[i].ends);
        least = i == 0 || estimate < least ? estimate : least;
    }
    return least;
}

double targets_distance(const target_set *targets, nav_vec3 position)
{
    double nearest = INFINITY;
    for (uint32_t i = 0; i < targets->list.count; i++)
        nearest = lesser(nearest, nav_distance(position, targets->list.items[i].position));
    return nearest;
}
