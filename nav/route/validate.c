/* The validator: sweeps the body's box along a shortcut, and checks its footing. */
#include "nav/move/link.h"
#include "nav/route/route.h"

#define STRIDE 0.25
#define HIGHEST_HURDLE 1.25 /* higher ledges and deeper drops keep a waypoint of their own */
#define DEEPEST_STRIDE 2.0

/* The hardest and dearest of what the replaced moves do. */
typedef struct {
    double rise, drop;
    double highest_toll, total_toll;
    nav_cost cost;
    bool level;
} allowance;

static const nav_move *path_of(const route_job *job)
{
    return job->route->stages[NAV_STAGE_PATH].items;
}

bool move_can_be_skipped(const route_job *job, uint32_t index)
{
    const nav_move *move = &path_of(job)[index];
    nav_stance from = move[-1].to;
    double rise = move->to.position.y - from.position.y;
    return from.mode == NAV_MODE_GROUND && move->to.mode == NAV_MODE_GROUND &&
           move->kind != NAV_MOVE_GAP && !is_link(move->kind) &&
           in_range(rise, -DEEPEST_STRIDE, HIGHEST_HURDLE);
}

static bool measure_allowance(const route_job *job, uint32_t first, uint32_t last,
                              allowance *allowed)
{
    const mover *who = job->who;
    const nav_move *path = path_of(job);
    *allowed = (allowance){.rise = STEP_HEIGHT,
                           .drop = STEP_HEIGHT,
                           .level = true,
                           .highest_toll = material_toll(who, path[first].to.position)};
    for (uint32_t i = first + 1; i <= last; i++) {
        if (!move_can_be_skipped(job, i))
            return false;
        nav_vec3 from = path[i - 1].to.position;
        nav_vec3 to = path[i].to.position;
        double toll = material_toll(who, to);
        allowed->rise = greater(allowed->rise, to.y - from.y);
        allowed->drop = greater(allowed->drop, from.y - to.y);
        allowed->level &= from.y == to.y;
        allowed->highest_toll = greater(allowed->highest_toll, toll);
        allowed->total_toll += toll * level_distance(from, to);
        allowed->cost += path[i].cost;
    }
    return true;
}

/* The common shortcut of a shortcut: it looks at cells, and forgets that the body has a width. */
static bool cells_are_open(const mover *who, nav_vec3 from, nav_vec3 to)
{
    int32_t samples = floor_int(level_distance(from, to) / STRIDE) + 1;
    for (int32_t i = 1; i < samples; i++) {
        nav_vec3 feet = vec_advance(from, vec_level(from, to), (double)i / samples);
        nav_box line = box_grow(box_of_point(feet), 1e-5, 0);
        nav_cell cell = cell_of(feet);
        nav_box column = box_between_heights(box_of_cell(cell), feet.y, feet.y + who->body.height);
        bool floored = who->world->kind == NAV_WORLD_GRID || !who->model.require_floor ||
                       view_supports(&who->view, box_between_heights(line, feet.y, feet.y + 1));
        if (!floored || !view_fits(&who->view, column))
            return false;
    }
    return true;
}

/* Takes one stride: up over what is in the way, along, and down onto what is there. */
static bool stride(const mover *who, const allowance *allowed, nav_vec3 *feet, nav_vec3 step,
                   bool *hurdles)
{
    const world_view *view = &who->view;
    nav_box box = body_box(&who->body, *feet);
    double rise = 0;
    for (;;) {
        nav_hit hit = view_sweep(view, box_shift(box, vec(0, rise, 0)), step);
        if (hit.kind == NAV_HIT_NOTHING)
            break;
        rise = hit.box.max.y - feet->y;
        if (rise > allowed->rise + CONTACT ||
            view_clip(view, box, AXIS_Y, rise, NULL) < rise - CONTACT)
            return false;
    }
    *hurdles |= rise > STEP_HEIGHT;
    *feet = vec_add(*feet, vec_at_height(step, rise));

    /* The middle of the feet must have ground under it too, so that it does not skirt a brink. */
    box = body_box(&who->body, *feet);
    double deepest = allowed->drop + 1e-3;
    nav_box middle = box_grow(box, -who->body.radius / 2, 0);
    if (view_clip(view, middle, AXIS_Y, -deepest - rise, NULL) <= -deepest - rise &&
        view_clip(view, middle, AXIS_Y, -2 * deepest, NULL) <= -2 * deepest)
        return false;
    double drop = view_clip(view, box, AXIS_Y, -deepest, NULL);
    feet->y += drop;
    return drop > -deepest && !seems_harmful(who, *feet, true);
}

static double toll_under_box(const mover *who, nav_vec3 feet)
{
    double highest = 0;
    cell_range cells = cells_met(box_between_heights(body_box(&who->body, feet), 0, 1));
    FOR_CELLS (cell, cells)
        highest = greater(highest, material_toll(who, vec(cell.x + 0.5, feet.y, cell.z + 0.5)));
    return highest;
}

/* Follows the ground along the line. `flat` says that it is already known to be level and clear. */
static bool ground_allows(const mover *who, const allowance *allowed, nav_vec3 from, nav_vec3 to,
                          bool flat, bool *hurdles)
{
    double length = level_distance(from, to);
    int32_t strides = floor_int(length / STRIDE) + 1;
    nav_vec3 step = vec_scale(vec_level(from, to), 1.0 / strides);
    double highest_toll =
        greater(allowed->highest_toll, greater(toll_under_box(who, from), toll_under_box(who, to)));
    double total_toll = 0;
    nav_vec3 feet = from;
    for (int32_t i = 0; i < strides; i++) {
        if (flat)
            feet = vec_add(feet, step);
        else if (!stride(who, allowed, &feet, step, hurdles))
            return false;
        if (toll_under_box(who, feet) > highest_toll)
            return false;
        total_toll += material_toll(who, feet) * length / strides;
    }
    /* Sampling and widening both blur the sum, by up to a cell of the dearest ground. */
    return fabs(feet.y - to.y) < 1e-3 && total_toll <= allowed->total_toll + allowed->highest_toll;
}

static bool misses_solids(const route_job *job, nav_vec3 from, nav_vec3 to)
{
    if (!job->solids)
        return true;
    nav_box box = body_box(&job->who->body, vec_at_height(from, lesser(from.y, to.y)));
    box.max.y += fabs(to.y - from.y);
    return view_passes(job->solids, box, vec_level(from, to));
}

/* A move at a time, as the search counts it. */
static nav_cost threat_toll_along(const route_job *job, nav_vec3 from, nav_vec3 to)
{
    int32_t pieces = floor_int(nav_distance(from, to)) + 1;
    nav_vec3 piece = vec_scale(vec_sub(to, from), 1.0 / pieces);
    nav_cost total = 0;
    for (int32_t i = 0; i < pieces; i++)
        total += caution_toll(&job->caution, job->who, vec_advance(from, piece, i),
                              vec_advance(from, piece, i + 1));
    return total;
}

static bool threats_allow(const route_job *job, uint32_t first, uint32_t last, nav_vec3 from,
                          nav_vec3 to)
{
    if (!caution_applies(&job->caution, job->who->world))
        return true;
    if (!caution_leaves_room(&job->caution, job->who, from, to))
        return false;
    nav_cost toll = threat_toll_along(job, from, to);
    const nav_move *path = path_of(job);
    for (uint32_t i = first; i < last && toll > 0; i++)
        toll -= caution_toll(&job->caution, job->who, path[i].to.position, path[i + 1].to.position);
    return toll <= 0;
}

/* Tolls are for what is at the feet, and miss a cobweb that catches the head or breaks a fall. */
static bool is_snared(const mover *who, const allowance *allowed, const leg *tried, nav_body body)
{
    return who->view.traits & NAV_BLOCK_WEB &&
           leg_rehearse(who, &who->view, tried, body).ticks >
               2 * (double)allowed->cost / NAV_COST_PER_TICK + who->body.tick_rate;
}

static bool passes_something_high(const mover *who, nav_vec3 from, nav_vec3 to)
{
    return !view_passes(&who->view, box_above_steps(&who->body, from), vec_level(from, to));
}

static bool sweep_allows(const mover *who, const allowance *allowed, nav_vec3 from,
                         nav_move *shortcut)
{
    nav_vec3 to = shortcut->to.position;
    bool plain = true;
    bool flat = walk_is_clear(who, from, to, &plain);
    bool hurdles = false;
    if ((!flat && (allowed->level || who->world->kind == NAV_WORLD_GRID)) ||
        !ground_allows(who, allowed, from, to, flat, &hurdles))
        return false;
    shortcut->style = hurdles ? WALK_WITH_HURDLES : WALK_PLAIN;
    if (flat && plain)
        return true;
    nav_body body = body_at(&who->view, &who->body, from);
    leg tried = {{from, NAV_MODE_GROUND}, *shortcut};

    /* A body that does not get over what is high might scrape round it or under it, which is no way
     * to plan. */
    if (from.y == to.y && (hurdles || passes_something_high(who, from, to)) &&
        leg_rehearse(who, &who->view, &tried, body).rise <= STEP_HEIGHT)
        return false;
    return leg_is_feasible(who, &tried, &body) && !is_snared(who, allowed, &tried, body);
}

bool shortcut_is_valid(const route_job *job, uint32_t first, uint32_t last, nav_vec3 from,
                       nav_vec3 to, nav_move *shortcut)
{
    const mover *who = job->who;
    allowance allowed;
    if (!measure_allowance(job, first, last, &allowed) || !misses_solids(job, from, to) ||
        !threats_allow(job, first, last, from, to))
        return false;
    nav_move move = {{to, NAV_MODE_GROUND}, NAV_MOVE_SHORTCUT, .cost = allowed.cost};
    bool valid = is_on_surfaces(who) ? surface_shortcut_is_valid(job, from, to)
                 : who->model.smoothing == NAV_SMOOTHING_SAMPLED
                     ? allowed.level && cells_are_open(who, from, to)
                     : sweep_allows(who, &allowed, from, &move);
    if (valid)
        *shortcut = move;
    return valid;
}
