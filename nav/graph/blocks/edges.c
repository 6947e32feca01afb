/* The movement expander: which stances are worth trying from a node. The motor decides on each. */
#include "nav/graph/blocks/graph.h"

#include <stdlib.h>

#define SHALLOW 1.5 /* every stance this far down is tried; below it, only the first */

typedef struct {
    block_graph *graph;
    mover *who;
    lattice_point at;
    nav_stance from;
    uint32_t first_edge;
    double step_height;
    nav_hit floor; /* a shape that it stands on, if any */
    nav_pose pose;
    bool is_wet;
} expansion;

static nav_stance stance_of(const expansion *job, node_id node)
{
    return node_stance(&job->graph->nodes.items[node]);
}

/* By whole cells. */
static lattice_point offset_by(lattice_point at, int32_t x, int32_t z)
{
    return (lattice_point){at.x + 2 * x, at.z + 2 * z};
}

/* The ground multiplies the time that a move takes, and not the damage that it does. */
static nav_cost cost_into(const block_graph *graph, node_id to, nav_cost cost)
{
    double multiplier = graph->nodes.items[to].multiplier;
    if (multiplier == 1)
        return cost;
    nav_cost time = cost % COST_PER_DAMAGE;
    return cost - time + (nav_cost)((double)time * multiplier * (1 + 1e-6)) + 1;
}

static graph_edge edge_of(const block_graph *graph, node_id to, nav_move move)
{
    return (graph_edge){to, (uint8_t)move.kind, (uint8_t)move.style,
                        cost_into(graph, to, move.cost)};
}

bool edge_try(block_graph *graph, node_id from, graph_edge *edge)
{
    if (edge_is_move(edge) || edge->kind == EDGE_REFUSED)
        return edge_is_move(edge);
    NAV_ASSERT(edge->to != from && edge->to < graph->nodes.count);
    nav_move move;
    mover *who = &graph->base.mover;
    if (who->motor->admit(who, node_stance(&graph->nodes.items[from]),
                          node_stance(&graph->nodes.items[edge->to]),
                          (candidate_kind)(edge->kind - EDGE_UNTRIED), &move))
        *edge = edge_of(graph, edge->to, move);
    else
        edge->kind = EDGE_REFUSED;
    return edge_is_move(edge);
}

static void add_edge(expansion *job, graph_edge edge)
{
    block_graph *graph = job->graph;
    for (uint32_t i = job->first_edge; i < graph->edges.count; i++) {
        graph_edge *known = &graph->edges.items[i];
        if (known->to != edge.to)
            continue;
        if (edge.kind == EDGE_UNTRIED + BY_LIFT && !edge_is_move(known))
            *known = edge; /* which is tried as a neighbour too */
        return;
    }
    graph_allocated(&graph->base, ARRAY_PUSH(&graph->base.allocator, &graph->edges, edge));
}

static void add_candidate(expansion *job, node_id to, candidate_kind by)
{
    nav_cost least = move_least_cost(job->who, job->from.position, stance_of(job, to).position, by);
    add_edge(job, (graph_edge){to, (uint8_t)(EDGE_UNTRIED + by),
                               .cost = cost_into(job->graph, to, least)});
}

/* Lists the stances of a column from `rise` above the start down to the first that a body falling
 * at most `drop` would come to. */
static const node_list *find_candidates(expansion *job, lattice_point at, double rise, double drop)
{
    const mover *who = job->who;
    node_list *found = &job->graph->candidates;
    double y = job->from.position.y;
    found->count = 0;
    column_find(job->graph, at, y - lesser(SHALLOW, drop), y + rise, found);
    for (uint32_t i = 0; i < found->count; i++) {
        if (stance_of(job, found->items[i]).position.y <= y + HANG_HEIGHT)
            return found;
    }

    nav_box box = pose_box(&who->body, job->pose, lattice_position(at, y));
    drop = lesser(drop, y - who->world->bounds.min.y);
    if (drop <= SHALLOW ||
        (job->floor.kind && boxes_meet(job->floor.box, box_ahead(box, AXIS_Y, -SHALLOW))) ||
        !view_fits(&who->view, box))
        return found;
    double floor = y + view_clip(&who->view, box, AXIS_Y, -drop, NULL);
    if (floor > y - SHALLOW)
        return found;
    uint32_t shallow_count = found->count;
    column_find(job->graph, at, floor - CONTACT, y - SHALLOW - CONTACT, found);
    if (found->count > shallow_count) {
        found->items[shallow_count] = found->items[found->count - 1];
        found->count = shallow_count + 1;
    }
    return found;
}

/* Whether a model with offsets of its own leaves this move to the usual tests. */
static bool is_beyond_offsets(const expansion *job, nav_stance to)
{
    const mover *who = job->who;
    double rise = to.position.y - job->from.position.y;
    bool has_jump_height = (uint32_t)who->body.jump_boost < who->model.jump_height_count;
    return job->from.mode != NAV_MODE_GROUND || to.mode != NAV_MODE_GROUND || rise < -1 ||
           (rise > 1 && has_jump_height);
}

static void try_column(expansion *job, lattice_point at)
{
    mover *who = job->who;
    bool on_ground = job->from.mode == NAV_MODE_GROUND;
    double rise = greater(SHALLOW, on_ground ? mover_ledge_limit(who) + HANG_HEIGHT : 0);
    if (who->model.swim && who->view.traits & NAV_BLOCK_WATER)
        rise = greater(rise, on_ground ? mover_water_limit(who) : HIGHEST_BANK);
    double drop = greater(who->model.max_drop, who->model.swim ? WATER_DROP_LIMIT : SHALLOW);
    const node_list *candidates = find_candidates(job, at, rise, drop);
    for (uint32_t i = 0; i < candidates->count; i++) {
        nav_stance to = stance_of(job, candidates->items[i]);
        if (!same_place(to.position, job->from.position) &&
            (!who->model.offset_count || is_beyond_offsets(job, to)))
            add_candidate(job, candidates->items[i], BY_NEIGHBOUR);
    }
}

static void try_neighbours(expansion *job)
{
    try_column(job, job->at);
    for (int32_t length = 1; length <= 2; length++) {
        for (int32_t z = -length; z <= length; z += length) {
            for (int32_t x = -length; x <= length; x += length) {
                if (x || z)
                    try_column(job, (lattice_point){job->at.x + x, job->at.z + z});
            }
        }
    }
}

static bool offset_is_allowed(const expansion *job, nav_cell offset, nav_stance to)
{
    const mover *who = job->who;
    bool diagonal = offset.x && offset.z;
    bool has_jump_height = (uint32_t)who->body.jump_boost < who->model.jump_height_count;
    if ((diagonal && who->model.diagonals == NAV_DIAGONALS_NONE) ||
        (has_jump_height && offset.y > mover_ledge_limit(who)))
        return false;
    bool tested = (diagonal && who->model.diagonals == NAV_DIAGONALS_SWEPT) ||
                  (offset.y && who->model.headroom);
    return !tested || leg_is_clear(&who->view, &who->body, job->from.position, to.position);
}

static void try_offsets(expansion *job)
{
    const nav_model *model = &job->who->model;
    for (uint32_t i = 0; i < model->offset_count; i++) {
        nav_cell offset = model->offsets[i];
        double y = job->from.position.y + offset.y;
        const node_list *found =
            column_nodes(job->graph, offset_by(job->at, offset.x, offset.z), y, y);
        if (!found->count || !(offset.x || offset.y || offset.z))
            continue;
        nav_stance to = stance_of(job, found->items[0]);
        if (offset_is_allowed(job, offset, to))
            add_edge(job,
                     edge_of(job->graph, found->items[0], move_on_trust(job->who, job->from, to)));
    }
}

/* The highest ground in the way of a leap, or INFINITY if a wall is. */
static double highest_between(expansion *job, int32_t x, int32_t z, double drop)
{
    const mover *who = job->who;
    double y = job->from.position.y;
    double highest = -INFINITY;
    int32_t steps = greater_int(abs(x), abs(z));
    for (int32_t step = 1; step < steps && highest < y - job->step_height; step++) {
        double share = (double)step / steps;
        lattice_point at =
            offset_by(job->at, floor_int(x * share + 0.5), floor_int(z * share + 0.5));
        nav_vec3 chest = vec_advance(job->from.position, vec(x, 0, z), share);
        chest.y += who->jump_height + 0.01;
        if (who->model.headroom && view_block(&who->view, cell_of(chest))->form == FORM_CUBE)
            return INFINITY;
        const node_list *found =
            column_nodes(job->graph, at, y - drop - job->step_height, y + job->step_height);
        for (uint32_t i = 0; i < found->count; i++) {
            nav_stance stance = stance_of(job, found->items[i]);
            if (stance.mode == NAV_MODE_GROUND &&
                !job->graph->nodes.items[found->items[i]].is_prone)
                highest = greater(highest, stance.position.y);
        }
    }
    return highest;
}

/* Whether a walk could lead to a stance of the column, from `low` to `high`. */
static bool has_footing_in(expansion *job, lattice_point at, double low, double high)
{
    const node_list *found = column_nodes(job->graph, at, low, high);
    for (uint32_t i = 0; i < found->count; i++) {
        if (!job->graph->nodes.items[found->items[i]].is_prone)
            return true;
    }
    return false;
}

/* The same at the height `y`, x and z whole cells from `at`. */
static bool has_ground_at(expansion *job, lattice_point at, int32_t x, int32_t z, double y)
{
    return has_footing_in(job, offset_by(at, x, z), y, y);
}

/* Whether the ground goes on from `at`, one cell along either axis of the leap x,z. A slanting leap
 * from or to there would be shorter, and on rough terrain these are most of the candidates. */
static bool has_nearer_ground(expansion *job, lattice_point at, double y, int32_t x, int32_t z)
{
    return x && z &&
           (has_ground_at(job, at, x > 0 ? 1 : -1, 0, y) ||
            has_ground_at(job, at, 0, z > 0 ? 1 : -1, y));
}

/* Tries the leap x,z to the stances of a column that are well above `dip`; or, if a body could
 * step down into that, too far above it to jump to. False if the column is empty. */
static bool try_landings(expansion *job, lattice_point at, int32_t x, int32_t z, double dip,
                         double drop)
{
    mover *who = job->who;
    bool is_shallow = dip >= job->from.position.y - job->step_height;
    double lowest = dip + (is_shallow ? who->jump_height : job->step_height);
    const node_list *candidates =
        find_candidates(job, at, who->jump_height, lesser(drop, job->from.position.y - dip));
    for (uint32_t i = 0; i < candidates->count; i++) {
        nav_stance to = stance_of(job, candidates->items[i]);
        if (to.mode != NAV_MODE_SWIM && to.position.y > lowest &&
            !has_nearer_ground(job, at, to.position.y, -x, -z))
            add_candidate(job, candidates->items[i], BY_GAP);
    }
    return candidates->count > 0;
}

/* One half cell back along a leap, if that is what it takes to be on the primary lattice. */
static int32_t back_to_primary(const mover *who, int32_t coordinate, int32_t along)
{
    return is_primary_line(who, coordinate) ? coordinate : coordinate - (along > 0) + (along < 0);
}

/* A leap is tried only over ground that is below both of its ends, and on the slant well below. */
static void try_gap(expansion *job, int32_t x, int32_t z)
{
    const mover *who = job->who;
    double drop = x && z ? lesser(who->model.max_drop, SAFE_FALL) : who->model.max_drop;
    double dip = highest_between(job, x, z, lesser(drop, 1));
    if (dip >= job->from.position.y - (x && z ? job->step_height : CONTACT))
        return;
    if (dip == -INFINITY)
        dip = highest_between(job, x, z, drop);

    /* From a point that is not primary, whole cells lead between the stances of ordinary ground. */
    lattice_point at = offset_by(job->at, x, z);
    lattice_point nearer = {back_to_primary(who, at.x, x), back_to_primary(who, at.z, z)};
    if (!try_landings(job, at, x, z, dip, drop) && (nearer.x != at.x || nearer.z != at.z))
        try_landings(job, nearer, x, z, dip, drop);
}

/* What the cell next to the start allows of the leaps that set off toward it. */
typedef struct {
    bool straight, slanting;
} leap_options;

static leap_options options_toward(expansion *job, int32_t x, int32_t z)
{
    const nav_model *model = &job->who->model;
    double y = job->from.position.y;
    return (leap_options){
        highest_between(job, 2 * x, 2 * z, lesser(model->max_drop, 1)) < y - CONTACT,
        model->diagonals != NAV_DIAGONALS_NONE && !has_ground_at(job, job->at, x, z, y)};
}

/* The width of the gap between two blocks' nearest edges, squared. */
static int32_t gap_width_squared(int32_t x, int32_t z)
{
    int32_t gap_x = greater_int(abs(x) - 1, 0);
    int32_t gap_z = greater_int(abs(z) - 1, 0);
    return gap_x * gap_x + gap_z * gap_z;
}

static void try_gaps(expansion *job)
{
    const int32_t widest = job->who->model.max_gap;
    const leap_options west = options_toward(job, -1, 0), east = options_toward(job, 1, 0);
    const leap_options north = options_toward(job, 0, -1), south = options_toward(job, 0, 1);
    for (int32_t z = -widest - 1; z <= widest + 1; z++) {
        leap_options along = z < 0 ? north : south;
        int32_t first = (z ? along.slanting && west.slanting : west.straight) ? -widest - 1 : 0;
        int32_t last = (z ? along.slanting && east.slanting : east.straight) ? widest + 1 : 0;
        for (int32_t x = first; x <= last; x++) {
            if ((x || along.straight) && in_range(gap_width_squared(x, z), 1, widest * widest))
                try_gap(job, x, z);
        }
    }
}

static bool is_wall(const expansion *job, int32_t x, int32_t z)
{
    nav_vec3 chest = vec_add(job->from.position, vec(x, job->who->jump_height + 0.01, z));
    return view_block(&job->who->view, cell_of(chest))->form == FORM_CUBE;
}

/* Whether a leap could pass there, and a walk could not. */
static bool is_void(expansion *job, int32_t x, int32_t z)
{
    double y = job->from.position.y;
    return !is_wall(job, x, z) &&
           !has_footing_in(job, offset_by(job->at, x, z), y - 1, y + job->step_height);
}

/* Leaps round a post or the end of a wall that is dead ahead, to the first ground beyond it. */
static void try_post(expansion *job, int32_t x, int32_t z)
{
    double y = job->from.position.y;
    bool has_met_wall = false, is_left_open = true, is_right_open = true;
    for (int32_t cells = 1; cells <= job->who->model.max_gap + 1; cells++) {
        int32_t along_x = cells * x, along_z = cells * z;
        lattice_point at = offset_by(job->at, along_x, along_z);
        if (is_wall(job, along_x, along_z)) {
            has_met_wall = true;
            is_left_open &= is_void(job, along_x + z, along_z - x);
            is_right_open &= is_void(job, along_x - z, along_z + x);
            if (!is_left_open && !is_right_open)
                return;
        } else if (has_footing_in(job, at, y - SHALLOW, y + 1)) {
            if (has_met_wall)
                try_landings(job, at, along_x, along_z, -INFINITY, SHALLOW);
            return;
        }
    }
}

/* The ways out of a lift into one column. Open water is left only at the top or on the level: from
 * anywhere else the body could as well have swum. */
static void try_lift_exits(expansion *job, lattice_point at, double top)
{
    double y = job->from.position.y;
    const node_list *found = column_nodes(job->graph, at, y - HANG_HEIGHT, top + SHALLOW);
    for (uint32_t i = 0; i < found->count; i++) {
        nav_stance to = stance_of(job, found->items[i]);
        if (!same_place(to.position, job->from.position) &&
            (to.mode != NAV_MODE_SWIM || to.position.y > top - SHALLOW || to.position.y < y + 0.5))
            add_candidate(job, found->items[i], BY_LIFT);
    }
}

static void try_lift(expansion *job, int32_t x, int32_t z)
{
    const mover *who = job->who;
    for (int32_t cells = 1; cells <= WIDEST_LIFT; cells++) {
        lattice_point lift = offset_by(job->at, cells * x, cells * z);
        nav_vec3 feet = lattice_position(lift, job->from.position.y);
        double height = who->motor->lift_height(who, feet);
        if (height == 0 && job->from.mode == NAV_MODE_GROUND) { /* it may be on the lift's bank */
            feet.y--;
            height = who->motor->lift_height(who, feet);
        }
        if (height == 0)
            return;
        double top = floor_int(feet.y) + height;
        try_lift_exits(job, offset_by(lift, x, z), top);
        try_lift_exits(job, offset_by(lift, z, x), top);
        try_lift_exits(job, offset_by(lift, -z, -x), top);
        if (cells == 1)
            try_lift_exits(job, job->at, top);
    }
}

static expansion begin_expansion(block_graph *graph, node_id node)
{
    mover *who = &graph->base.mover;
    const block_node *start = &graph->nodes.items[node];
    NAV_ASSERT(start->exists);
    nav_stance from = node_stance(start);
    nav_hit floor = {0};
    if (from.mode == NAV_MODE_GROUND)
        view_clip(&who->view, box_grow(box_of_point(from.position), 0.01, 0), AXIS_Y, -0.01,
                  &floor);
    nav_body body = motor_place(who, from.position);
    return (expansion){
        graph, who,       start->at, from, graph->edges.count, motor_step_height(who),
        floor, body.pose, body.wet};
}

edge_list node_edges_toward(block_graph *graph, node_id node, nav_vec3 aim)
{
    expansion job = begin_expansion(graph, node);
    nav_vec3 way = vec_level(job.from.position, aim);
    int32_t x = (way.x > 0) - (way.x < 0), z = (way.z > 0) - (way.z < 0);
    try_offsets(&job);
    try_column(&job, (lattice_point){job.at.x + x, job.at.z + z});
    try_column(&job, offset_by(job.at, x, z));
    uint32_t count = graph->edges.count - job.first_edge;
    graph->edges.count = job.first_edge; /* they are no node's */
    return (edge_list){count ? graph->edges.items + job.first_edge : NULL, count};
}

void node_expand(block_graph *graph, node_id node)
{
    NAV_ASSERT(!graph->nodes.items[node].expanded);
    const mover *who = &graph->base.mover;
    expansion job = begin_expansion(graph, node);
    try_offsets(&job);
    try_neighbours(&job);
    bool leaps = job.from.mode == NAV_MODE_GROUND && !job.is_wet && job.pose != NAV_POSE_SWIMMING;
    if (leaps)
        try_gaps(&job);
    for (int32_t side = 0; side < 4; side++) {
        int32_t x = side < 2 ? 2 * side - 1 : 0, z = side < 2 ? 0 : 2 * side - 5;
        if (leaps && who->model.headroom)
            try_post(&job, x, z);
        if (who->model.swim && who->view.traits & NAV_BLOCK_LIFT)
            try_lift(&job, x, z);
    }
}
