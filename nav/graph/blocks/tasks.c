/* Which actions are worth trying from a stance: those that make way for one step. */
#include "nav/graph/blocks/preview.h"

/* What is in the way of a step. */
typedef struct {
    const mover *who;
    nav_box soles;
    double lintel; /* what it cannot remove above this height, it can duck under */
    bool may_dig;

    bool is_fixed; /* something there cannot be removed */
    nav_action first;
    nav_cost least;
} obstruction;

/* Doors go first, and then it digs from the top down, which uncovers each block in turn. */
static bool goes_before(nav_action a, nav_action b)
{
    return b.kind == NAV_ACTION_NONE || a.kind < b.kind ||
           (a.kind == b.kind && a.cell.y > b.cell.y);
}

static bool note_obstacle(void *context, const nav_hit *shape)
{
    obstruction *found = context;
    const block_type *type = &found->who->view.types[shape->block];
    bool opens = type->traits & BLOCK_OPENS;
    bool digs = found->may_dig && type->dig_ticks != NAV_NEVER;
    if (!(opens || digs) || boxes_meet(shape->box, found->soles)) {
        found->is_fixed |= shape->box.min.y < found->lintel - CONTACT;
        return !found->is_fixed;
    }
    nav_action action = {opens ? NAV_ACTION_USE : NAV_ACTION_DIG, shape->cell, shape->block};
    if (!opens) /* the rest may drop by themselves */
        found->least = (nav_cost)greater((double)found->least,
                                         (double)type->dig_ticks * NAV_COST_PER_TICK + DIG_TOLL);
    found->first = goes_before(action, found->first) ? action : found->first;
    return true;
}

/* Fire or a berry bush has no shape, and is in the way all the same. */
static void note_harm(obstruction *found, nav_box way)
{
    const mover *who = found->who;
    nav_hit harm = found->may_dig && who->model.avoid_harm
                       ? view_find(&who->view, cells_met(way), NAV_BLOCK_HARMS_INSIDE)
                       : (nav_hit){0};
    if (harm.kind != NAV_HIT_NOTHING)
        note_obstacle(found, &harm);
}

/* The body goes up, across and down. */
static obstruction find_obstruction(const mover *who, nav_stance from, nav_vec3 aim)
{
    nav_vec3 feet = from.position;
    double top = greater(feet.y, aim.y);
    nav_box start = stance_box(who, feet), end = stance_box(who, aim);
    obstruction found = {
        who, box_between_heights(start, feet.y - 0.01, feet.y),
        top + pose_height(&who->body, who->model.crouch ? NAV_POSE_CROUCHING : NAV_POSE_STANDING),
        .may_dig = who->body.hands.can_dig && from.mode != NAV_MODE_SWIM};
    const nav_box parts[] = {
        box_between_heights(start, start.max.y, top + who->body.height),
        box_between_heights(box_union(start, end), top, top + who->body.height),
        box_between_heights(end, aim.y, top)};
    for (size_t i = 0; i < COUNT_OF(parts) && !found.is_fixed; i++) {
        if (parts[i].max.y <= parts[i].min.y)
            continue;
        view_visit(&who->view, parts[i], note_obstacle, &found);
        note_harm(&found, parts[i]);
    }
    return found;
}

static nav_cell cell_under(nav_vec3 feet)
{
    return cell_of(vec_at_height(feet, feet.y - 0.5));
}

task_state task_next_action(const mover *who, nav_stance from, task doing, nav_action *action)
{
    obstruction found = find_obstruction(who, from, doing.aim);
    *action = found.first;
    nav_cell floor = cell_under(doing.aim);
    if (!action->kind && doing.kind != TASK_CLEAR &&
        view_block(&who->view, floor)->form != FORM_CUBE)
        *action = (nav_action){NAV_ACTION_PLACE, floor, NAV_AIR};
    return found.is_fixed ? TASK_IMPOSSIBLE : action->kind ? TASK_GOES_ON : TASK_DONE;
}

bool task_find_clutter(const mover *who, nav_stance from, task doing, nav_action *action)
{
    nav_box start = stance_box(who, from.position);
    cell_range cells = cells_met(box_union(start, stance_box(who, doing.aim)));
    *action = (nav_action){0};
    FOR_CELLS (cell, cells) {
        nav_block_id id = reader_block_id(&(block_reader){.view = &who->view}, cell);
        const block_type *type = &who->view.types[id];
        if (id != NAV_AIR && type->form == FORM_EMPTY && type->dig_ticks != NAV_NEVER &&
            !(type->traits & (BLOCK_FLUID | BLOCK_ONE_WAY)) &&
            (!action->kind || boxes_meet(start, box_of_cell(cell))))
            *action = (nav_action){NAV_ACTION_DIG, cell, id};
    }
    return action->kind != NAV_ACTION_NONE;
}

typedef struct {
    const mover *who;
    nav_stance from;
    bool may_build, is_wet;
    task_list *tasks;
} task_survey;

static void consider(task_survey *list, task_kind kind, nav_vec3 aim)
{
    bool builds = kind != TASK_CLEAR;
    if (builds && view_block(&list->who->view, cell_under(aim))->form != FORM_EMPTY)
        return;
    obstruction found = find_obstruction(list->who, list->from, aim);
    NAV_ASSERT(list->tasks->count < TASK_LIMIT);
    if (!found.is_fixed && (found.first.kind || builds))
        list->tasks->items[list->tasks->count++] =
            (task){kind, aim, found.least + (builds ? PLACE_TOLL : 0)};
}

/* The top of what a body would stand on at about that height, such as a carpet; or -INFINITY. */
static double floor_near(const mover *who, nav_vec3 feet)
{
    double step = motor_step_height(who), reach = step + 0.5 - 2 * CONTACT;
    nav_box probe = box_grow(box_of_point(vec_at_height(feet, feet.y + step)), 0.01, 0);
    double fall = view_clip(&who->view, probe, AXIS_Y, -reach, NULL);
    return fall > -reach ? feet.y + step + fall : -INFINITY;
}

static void consider_side(task_survey *list, nav_vec3 beside)
{
    const mover *who = list->who;
    for (int32_t rise = 1; rise >= -1; rise--) {
        nav_vec3 aim = vec_at_height(beside, beside.y + rise);
        double floor = floor_near(who, aim);
        if (floor > -INFINITY)
            consider(list, TASK_CLEAR, vec_at_height(aim, floor));
        if (floor > -INFINITY && floor <= aim.y)
            continue;

        /* Through a wall or a hatch it may drop, climb or swim on; and no tower starts on a slab.
         */
        bool is_hatch = view_spans(&who->view, stance_box(who, aim), BLOCK_OPENS);
        if (rise == 0 ? floor == -INFINITY || list->may_build : rise < 0 && is_hatch)
            consider(list, TASK_CLEAR, aim);
        if (list->may_build && (rise == 0 || (rise > 0 && list->is_wet)))
            consider(list, TASK_BRIDGE, aim);
    }
}

void tasks_list(const mover *who, nav_stance from, bool may_build, task_list *tasks)
{
    tasks->count = 0;
    nav_vec3 feet = from.position;
    lattice_point at = {floor_int(2 * feet.x), floor_int(2 * feet.z)};
    bool is_primary = is_primary_line(who, at.x) && is_primary_line(who, at.z) &&
                      same_place(lattice_position(at, feet.y), feet);
    if (!is_primary ||
        !(may_build || who->body.hands.can_dig ||
          view_spans(&who->view, box_grow(stance_box(who, feet), 1, 2), BLOCK_OPENS)))
        return;

    nav_body body = motor_place(who, feet);
    task_survey list = {who, from, may_build, body.wet, tasks};
    double level = floor_int(feet.y + 0.4);
    for (int32_t side = 0; side < 4; side++) {
        int32_t x = side < 2 ? 2 * side - 1 : 0, z = side < 2 ? 0 : 2 * side - 5;
        consider_side(&list, vec(feet.x + x, level, feet.z + z));
    }
    if (may_build && from.mode == NAV_MODE_GROUND)
        consider(&list, TASK_TOWER, vec_at_height(feet, level + 1));
    if (body.climbing || body.wet) {
        consider(&list, TASK_CLEAR, vec_at_height(feet, level + 1 + 2 * HANG_HEIGHT));
        consider(&list, TASK_CLEAR, vec_at_height(feet, level - 1));
    }
}

static void remember_tasks(block_graph *graph, node_id node, const task_list *tasks)
{
    const nav_allocator *allocator = &graph->base.allocator;
    NAV_ASSERT(tasks->count < TASK_LIMIT);
    bool room = true;
    uint32_t run = graph->tasks.count * TASK_LIMIT + tasks->count;
    for (uint32_t i = 0; room && i < tasks->count; i++)
        room = ARRAY_PUSH(allocator, &graph->tasks, tasks->items[i]);
    graph_allocated(&graph->base, room && table_insert(allocator, &graph->task_runs, node, run));
}

void node_tasks(block_graph *graph, node_id node, task_list *tasks)
{
    block_node *from = &graph->nodes.items[node];
    tasks->count = 0;
    if (from->has_no_task)
        return;
    uint32_t run = table_find(&graph->task_runs, node);
    if (run != NO_INDEX) {
        for (; tasks->count < run % TASK_LIMIT; tasks->count++)
            tasks->items[tasks->count] = graph->tasks.items[run / TASK_LIMIT + tasks->count];
        return;
    }
    tasks_list(&graph->base.mover, node_stance(from), false, tasks);
    from->has_no_task = tasks->count == 0;
    if (tasks->count)
        remember_tasks(graph, node, tasks);
}
