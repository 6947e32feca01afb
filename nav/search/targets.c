#include "nav/search/targets.h"

#include "nav/graph/forecast.h"

#define LAST_WALK 1.0     /* the longest from a stance toward a target that lies between them */
#define CHECKED_RANGE 4.0 /* a wider range is assumed to hold a stance, without looking */
#define LISTED_RANGE 16.0 /* the same, for an algorithm that starts from those stances */

enum { ESTIMATED_TARGET_LIMIT = 32 }; /* past this many, an estimate costs more than it saves */

static bool sees_cell(const world_view *view, nav_vec3 eye, nav_cell cell)
{
    nav_vec3 centre = vec_add(cell_corner(cell), vec(0.5, 0.5, 0.5));
    for (int face = 0; face < 6; face++) {
        nav_vec3 outward = vec_along((axis)(face / 2), face % 2 ? -1 : 1);
        nav_vec3 spot = vec_advance(centre, outward, 0.499);
        if (vec_dot(vec_sub(eye, spot), outward) <= 0)
            continue;
        nav_hit hit = view_sight(view, eye, spot);
        if (hit.kind == NAV_HIT_NOTHING ||
            (hit_is_cell(&hit) && same_place(cell_corner(hit.cell), cell_corner(cell))))
            return true;
    }
    return false;
}

nav_vec3 figure_eye(const world_view *view, const nav_body_def *viewer, figure seen,
                    nav_vec3 target)
{
    nav_body_def def = *viewer;
    def.height = seen.height;
    return nav_pose_eye(
        &def, seen.pose == NAV_POSE_COUNT ? resting_pose(view, &def, target) : seen.pose, target);
}

bool sees_target(const world_view *view, nav_vec3 eye, nav_vec3 target, nav_vec3 other_eye)
{
    nav_vec3 inside = vec_add(target, vec(1e-4, 1e-4, 1e-4));
    world_view seen = *view;
    seen.is_sight = true;
    nav_hit solid = view_overlap(&seen, box_grow(box_of_point(inside), 1e-5, 1e-5));
    if (hit_is_cell(&solid))
        return sees_cell(view, eye, solid.cell);
    return view_sight(view, eye, other_eye).kind == NAV_HIT_NOTHING;
}

static bool is_in_sight(const target_set *targets, nav_vec3 feet, nav_vec3 target)
{
    if (!targets->def->require_sight)
        return true;
    const mover *who = &targets->graph->mover;
    world_view solids, view = who->view;
    if (overlay_solids(targets->over, who->world, &solids)) {
        view.obstacles = solids.obstacles;
        view.known = solids.known;
    }
    nav_vec3 eye = nav_pose_eye(&who->body, motor_place(who, feet).pose, feet);
    return sees_target(&view, eye, target, figure_eye(&view, &who->body, targets->seen, target));
}

static bool is_in_reach(const target_set *targets, nav_vec3 feet, nav_vec3 target)
{
    return nav_distance(feet, target) <= targets->def->distance + CONTACT &&
           is_in_sight(targets, feet, target);
}

/* Walks from the stance along `way`, as much of it as it can. */
static bool walk_into_reach(const target_set *targets, nav_vec3 from, nav_vec3 way, nav_vec3 target,
                            nav_vec3 *end)
{
    const mover *who = &targets->graph->mover;
    world_view view;
    const world_view *solids = overlay_solids(targets->over, who->world, &view);
    for (int eighths = 8; eighths > 0; eighths--) {
        *end = vec_advance(from, way, eighths / 8.0);
        end->y = motor_walk_height(who, from, vec_level(from, *end));
        if (is_in_reach(targets, *end, target) && motor_can_walk(who, from, *end) &&
            caution_toll(&targets->def->caution, who, from, *end) != TOLL_FORBIDDEN &&
            (!solids || leg_is_clear(solids, &who->body, from, *end)))
            return true;
    }
    return false;
}

static bool approach(const target_set *targets, nav_stance stance, nav_vec3 target, nav_vec3 *end)
{
    nav_vec3 from = stance.position;
    if (stance.mode != NAV_MODE_GROUND || level_distance(from, target) > LAST_WALK)
        return false;
    nav_vec3 way = vec_level(from, target);
    if (walk_into_reach(targets, from, way, target, end))
        return true;
    /* A wide body that is against a wall can still slide along it. */
    return targets->graph->mover.motor->slides_along_walls &&
           (walk_into_reach(targets, from, vec(way.x, 0, 0), target, end) ||
            walk_into_reach(targets, from, vec(0, 0, way.z), target, end));
}

/* The route goes on from the stand-in, if a straight walk brings the target itself into reach. A
 * solid or a threat that bars that walk does not make the stand-in do instead. */
static bool stands_in(const target_set *targets, const search_target *target, nav_vec3 *end)
{
    nav_vec3 from = target->stand_in, way = vec_level(from, target->position);
    if (walk_into_reach(targets, from, way, target->position, end))
        return true;
    nav_search_def heedless = *targets->def;
    heedless.caution = (nav_caution){0};
    target_set bare = *targets;
    bare.def = &heedless;
    bare.over = &(overlay){0};
    bool is_barred = walk_into_reach(&bare, from, way, target->position, end);
    *end = from;
    return !is_barred &&
           !caution_forbids(&targets->def->caution, &targets->graph->mover, from, from);
}

bool targets_serves(const target_set *targets, nav_stance stance, const search_target *target,
                    nav_vec3 *end)
{
    if (fabs(stance.position.x - target->position.x) > target->reach + CONTACT)
        return false;
    *end = stance.position;
    if (target->snapped)
        return same_place(*end, target->stand_in) && stands_in(targets, target, end);
    if (target->between_stances)
        return approach(targets, stance, target->position, end);
    return is_in_reach(targets, *end, target->position) &&
           !caution_forbids(&targets->def->caution, &targets->graph->mover, *end, *end);
}

static void add_end(target_set *targets, node_id node, search_target *target)
{
    nav_box at = box_of_point(graph_stance(targets->graph, node).position);
    target->ends = target->open ? box_union(target->ends, at) : at;
    target->open = true;
    graph_allocated(targets->graph, ARRAY_PUSH(targets->allocator, &targets->serving, node));
}

static nav_box surroundings(const target_set *targets, const search_target *target)
{
    return box_grow(box_of_point(target->position), target->reach + CONTACT,
                    targets->def->distance + CONTACT);
}

/* Opens the target if any stance serves it. */
static bool find_serving(target_set *targets, search_target *target)
{
    nav_graph *graph = targets->graph;
    graph_find(graph, surroundings(targets, target), &graph->nearby);
    for (uint32_t i = 0; i < graph->nearby.count; i++) {
        node_id node = graph->nearby.items[i];
        nav_vec3 end;
        if (!targets_serves(targets, graph_stance(graph, node), target, &end))
            continue;
        add_end(targets, node, target);
        if (!targets->all_listed) {
            target->ends = surroundings(targets, target);
            break;
        }
    }
    return target->open;
}

/* Opens it unless there is no stance to snap to, or that lacks the sight that is asked for. */
static void snap_target(target_set *targets, search_target *target)
{
    node_id node = graph_snap(targets->graph, target->position);
    if (node == NO_NODE)
        return;
    target->snapped = true;
    target->stand_in = graph_stance(targets->graph, node).position;
    target->reach = level_distance(target->position, target->stand_in);
    if (is_in_sight(targets, target->stand_in, target->position))
        add_end(targets, node, target);
}

static void find_ends(target_set *targets, search_target *target)
{
    if (find_serving(targets, target))
        return;
    if (graph_is_sampled(targets->graph)) {
        snap_target(targets, target);
        return;
    }
    target->between_stances = true;
    target->reach = LAST_WALK;
    find_serving(targets, target);
}

/* The stances that we find are ours, and an outside pathfinder may believe in others. */
static void open_on_trust(const target_set *targets, search_target *target)
{
    target->between_stances = target->open && (target->between_stances || target->snapped);
    target->snapped = false;
    target->open = true;
    target->reach = target->between_stances ? LAST_WALK : targets->def->distance;
    target->ends = surroundings(targets, target);
}

static bool starts_from_ends(const nav_graph *graph, nav_algorithm algorithm)
{
    return algorithm == NAV_ALGORITHM_BIDIRECTIONAL || algorithm == NAV_ALGORITHM_DSTAR ||
           algorithm == NAV_ALGORITHM_FLOW ||
           (algorithm == NAV_ALGORITHM_AREAS && !graph_is_sampled(graph));
}

bool targets_set(target_set *targets, nav_graph *graph, const nav_vec3 *positions, figure seen)
{
    const nav_search_def *def = targets->def;
    if (!ARRAY_RESERVE(targets->allocator, &targets->list, def->target_count))
        return false;
    targets->graph = graph;
    targets->seen = seen;
    targets->any_between_stances = false;
    targets->list.count = def->escape || def->find_air ? 0 : def->target_count;
    targets->serving.count = targets->open_count = targets->rejected_count = 0;
    targets->ends = box_of_point(def->from);

    double range = starts_from_ends(graph, def->algorithm) ? LISTED_RANGE : CHECKED_RANGE;
    bool is_checked = def->distance <= range * greater(graph_spacing(graph), 1);
    targets->all_listed = is_checked && def->algorithm != NAV_ALGORITHM_DIJKSTRA &&
                          def->algorithm != NAV_ALGORITHM_BFS;
    bool any_open = false;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        search_target *target = &targets->list.items[i];
        *target = (search_target){positions[i], def->distance, .open = !is_checked};
        target->ends = surroundings(targets, target);
        if (is_checked)
            find_ends(targets, target);
        if (target->open)
            targets->ends = any_open ? box_union(targets->ends, target->ends) : target->ends;
        any_open |= target->open;
        if (graph->pathfinder)
            open_on_trust(targets, target);
        targets->open_count += target->open;
        targets->any_between_stances |= target->between_stances || target->snapped;
    }
    targets->all_listed &= !graph->pathfinder;
    return true;
}

int32_t targets_match(const target_set *targets, nav_stance stance, nav_vec3 *end)
{
    const nav_search_def *def = targets->def;
    if (def->escape || def->find_air) {
        const mover *who = &targets->graph->mover;
        *end = stance.position;
        bool serves = (!def->escape || caution_leaves_room(&def->caution, who, *end, *end)) &&
                      (!def->find_air || can_breathe_at(who, *end));
        return serves ? 0 : -1;
    }
    for (uint32_t i = 0; i < targets->list.count; i++) {
        const search_target *target = &targets->list.items[i];
        if (target->open && targets_serves(targets, stance, target, end))
            return (int32_t)i;
    }
    return -1;
}

int32_t targets_match_in(const target_set *targets, nav_graph *graph, nav_stance stance,
                         nav_vec3 *end)
{
    target_set changed = *targets;
    changed.graph = graph;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        const search_target *target = &targets->list.items[i];
        search_target direct = {target->position, .reach = targets->def->distance};
        if (!target->is_rejected &&
            (targets_serves(&changed, stance, &direct, end) ||
             (target->open && targets_serves(&changed, stance, target, end))))
            return (int32_t)i;
    }
    return -1;
}

double targets_distance(const target_set *targets, nav_vec3 position)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        if (!targets->list.items[i].is_rejected)
            least = lesser(least, nav_distance(position, targets->list.items[i].position));
    }
    return least;
}

nav_cost targets_estimate(const target_set *targets, nav_vec3 position)
{
    if (targets->list.count > ESTIMATED_TARGET_LIMIT)
        return 0;
    nav_cost least = 0;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        nav_cost estimate =
            estimate_to_box(&targets->graph->mover, position, targets->list.items[i].ends);
        least = i == 0 || estimate < least ? estimate : least;
    }
    return least;
}
