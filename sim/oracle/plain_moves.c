/* A model that offers too little breaks no promise, and agrees with itself. But some moves are so
 * plain that `full` must have them, and these rules share no code with it. */
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"

#include <stdlib.h>

#define JUMP_HEADROOM 1.3
#define COST_ROUNDING 1e-3

/* As the docs have them for `full`. An easy gap may also be leapt upward, or on the slant. */
enum { HIGHEST_LEDGE = 1, SAFE_DROP = 3, DEEPEST_DROP = 10, WIDEST_GAP = 3, EASY_GAP = 2 };

/* A survey judges the rim of what a start leads to, within this range, and a few other stances. */
enum { RIM_RANGE = 8, SURVEY_STANCES = 2 };

static const nav_vec3 directions[] = {{1, 0, 0}, {0, 0, 1},  {-1, 0, 0},  {0, 0, -1},
                                      {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}, {1, 0, -1}};
enum { STRAIGHT_DIRECTIONS = 4 };

static bool is_clear(const trial *self, nav_vec3 from, nav_vec3 to)
{
    return !nav_body_sweep(self->world, &self->body, NAV_POSE_STANDING, from,
                           vec3_subtract(to, from))
                .kind;
}

static verdict overlooks(const trial *self, const char *ability, nav_vec3 from, nav_vec3 to)
{
    verdict found = verdict_of(FINDING_MISSED, "overlooked %s", ability);
    verdict_say(&found, "a plain %s takes the body %s, but %s ", ability,
                word_span(self->world, from, to).text, self->model.name);
    return verdict_about(found, from, to);
}

/* ---- Grids: each step that is clear, at the cost of the cell that it enters ---- */

static verdict judge_step_on_grid(const trial *self, nav_stance from, size_t direction,
                                  const move_list *moves)
{
    const nav_grid_def *grid = nav_world_grid(self->world);
    bool is_diagonal = direction >= STRAIGHT_DIRECTIONS;
    nav_vec3 to = vec3_add(from.position, directions[direction]);
    if ((is_diagonal && grid->diagonals == NAV_DIAGONALS_NONE) ||
        !is_clear(self, from.position, to))
        return (verdict){0};
    size_t index = 0;
    while (index < moves->count && (moves->items[index].kind >= NAV_MOVE_LINK_JUMP ||
                                    nav_distance(moves->items[index].to.position, to) > 0))
        index++;
    if (index == moves->count) {
        verdict found = overlooks(self, is_diagonal ? "diagonal" : "walk", from.position, to);
        verdict_say(&found, "has no such move");
        return found;
    }
    double due = (is_diagonal ? grid->diagonal_cost : grid->straight_cost) *
                 optimal_ground_cost(self, to) * self->body.tick_rate / self->body.speed;
    double ticks = (double)moves->items[index].cost / NAV_COST_PER_TICK;
    if (fabs(ticks - due) <= COST_ROUNDING * due)
        return (verdict){0};
    verdict found = verdict_of(FINDING_COST, "mispriced step");
    verdict_say(&found, "%s prices the step %s at %.5g ticks, and its terrain makes it %.5g",
                self->model.name, word_span(self->world, from.position, to).text, ticks, due);
    return verdict_about(found, from.position, to);
}

static verdict judge_grid(const trial *self, nav_stance from)
{
    verdict found = {0};
    move_list moves = {0};
    list_moves(self->model.graph, from, &moves);
    for (size_t i = 0; i < COUNT_OF(directions) && !found.kind; i++)
        found = judge_step_on_grid(self, from, i, &moves);
    free(moves.items);
    return found;
}

/* ---- Blocks: a route, wherever there is nothing but room and firm ground ---- */

/* Whether no block near either place does more than take up room, but for `allowed` traits. */
static bool is_ordinary(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t allowed)
{
    allowed |= NAV_BLOCK_STOPS_FLOW | NAV_BLOCK_SUFFOCATES | NAV_BLOCK_PLANT;
    nav_box near = box_grown(box_including((nav_box){from, from}, to), 1);
    nav_cell low = nav_cell_at(near.min), high = nav_cell_at(vec3_raised(near.max, 2)), cell;
    for (cell.y = low.y; cell.y <= high.y; cell.y++)
        for (cell.z = low.z; cell.z <= high.z; cell.z++)
            for (cell.x = low.x; cell.x <= high.x; cell.x++) {
                nav_block_def block =
                    nav_world_block_def(self->world, nav_world_block_at(self->world, cell));
                if (block.traits & ~allowed || block.level > 0 ||
                    block.slipperiness > USUAL_SLIPPERINESS)
                    return false;
            }
    return true;
}

/* On a flat top that is as wide as its cell. */
static bool is_firm(const trial *self, nav_vec3 feet)
{
    nav_hit floor = judge_solid_at(self->world, &self->body, vec3_raised(feet, -1e-3));
    return floor.kind && floor.box.max.x - floor.box.min.x == 1 &&
           floor.box.max.z - floor.box.min.z == 1 && is_clear(self, feet, feet);
}

static bool has_room(const trial *self, nav_vec3 from, nav_vec3 to, double top)
{
    nav_vec3 over_start = {from.x, top, from.z}, over_end = {to.x, top, to.z};
    return is_clear(self, from, over_start) && is_clear(self, over_start, over_end) &&
           is_clear(self, over_end, to);
}

/* Between the nearest edges of their columns. */
static double gap_between(nav_vec3 from, nav_vec3 to)
{
    nav_vec3 gap = {fmax(fabs(to.x - from.x) - 1, 0), 0, fmax(fabs(to.z - from.z) - 1, 0)};
    return nav_distance(gap, (nav_vec3){0});
}

/* Whether the ground ends on both of its sides that face `to`. */
static bool is_at_corner(const trial *self, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 along_x = {from.x + (to.x > from.x ? 1 : -1), from.y, from.z};
    nav_vec3 along_z = {from.x, from.y, from.z + (to.z > from.z ? 1 : -1)};
    return is_clear(self, along_x, vec3_raised(along_x, -1)) &&
           is_clear(self, along_z, vec3_raised(along_z, -1));
}

static bool is_plain_gap(const trial *self, nav_vec3 from, nav_vec3 to)
{
    double gap = gap_between(from, to), rise = to.y - from.y;
    if (rise < -1 || self->body.effects.slowness)
        return false;
    if (from.x == to.x || from.z == to.z)
        return gap <= (rise > 0 ? EASY_GAP : WIDEST_GAP);
    return gap <= EASY_GAP && rise <= 0 && is_at_corner(self, from, to);
}

/* What takes the body from one firm place to another in the next column or beyond; or NULL. */
static const char *plain_way(const trial *self, nav_vec3 from, nav_vec3 to)
{
    double rise = to.y - from.y, across = level_distance(from, to);
    bool leaps = across >= 2;
    if (across == 0 || rise > HIGHEST_LEDGE || (leaps && !is_plain_gap(self, from, to)) ||
        !has_room(self, from, to, fmax(from.y, to.y)) || !is_firm(self, from) || !is_firm(self, to))
        return NULL;
    if (across == 1 && rise < -1 && nav_body_at(self->world, &self->body, to).wet)
        return is_ordinary(self, from, to, NAV_BLOCK_WATER) ? "dive" : NULL;
    if (rise < -fmin(DEEPEST_DROP, SAFE_DROP + self->body.health - 1) ||
        !is_ordinary(self, from, to, 0))
        return NULL;
    if (!leaps && rise <= judge_step_height(self->world, &self->body))
        return rise > 0 ? "step" : rise < 0 ? "drop" : across > 1 ? "diagonal" : "walk";
    bool can_jump = has_room(self, from, to, from.y + JUMP_HEADROOM) && !self->body.jump_boost;
    return !can_jump ? NULL : leaps ? "gap" : "jump";
}

/* The same between two of the model's own stances, if either is on a ladder or in still water. */
static const char *plain_way_in_medium(const trial *self, nav_stance from, nav_stance to)
{
    nav_vec3 start = from.position, end = to.position;
    bool climbs = from.mode == NAV_MODE_CLIMB || to.mode == NAV_MODE_CLIMB;
    bool swims = from.mode == NAV_MODE_SWIM || to.mode == NAV_MODE_SWIM;
    double across = level_distance(start, end), rise = end.y - start.y;
    bool lands = to.mode == NAV_MODE_GROUND;
    bool is_beside = across == 1 && (lands ? rise > 0 && rise < 1 : swims && rise == 0);
    if (climbs == swims || !(is_beside || (across == 0 && fabs(rise) <= 1)) ||
        (lands && !is_firm(self, end)) ||
        !has_room(self, start, end, fmax(start.y, end.y) + (is_beside ? JUMP_HEADROOM : 0)) ||
        !is_ordinary(self, start, end,
                     climbs ? NAV_BLOCK_CLIMBABLE | NAV_BLOCK_LADDER : NAV_BLOCK_WATER))
        return NULL;
    return climbs ? "climb" : "swim";
}

/* Raw controls have the last word, so that a slip in these rules is no finding. */
static verdict judge_way(const trial *self, const char *ability, nav_stance from, nav_stance to)
{
    nav_search_def query = trial_query(self, NAV_ALGORITHM_ASTAR, from.position, &to.position,
                                       FOOTING_HEIGHT_TOLERANCE);
    query.no_actions = true;
    if (!ability)
        return (verdict){0};
    nav_search_result plan = trial_search(self, &self->model, query);
    nav_move move = {to, .kind = gap_between(from.position, to.position) > 0 ? NAV_MOVE_GAP
                                                                             : NAV_MOVE_WALK};
    if (plan.status != NAV_SEARCH_UNREACHABLE || plan.deadly ||
        !controls_can_do(self, from.position, from, move))
        return (verdict){0};
    verdict found = overlooks(self, ability, from.position, to.position);
    verdict_say(&found, "finds no way");
    return found;
}

/* Those at the centres of the columns round `near`. */
static scenario_points list_places(const trial *self, nav_vec3 near, int32_t range)
{
    scenario_points all = {0}, column = {0};
    nav_cell centre = nav_cell_at(near);
    nav_box bounds = nav_world_bounds(self->world);
    for (int32_t z = centre.z - range; z <= centre.z + range; z++)
        for (int32_t x = centre.x - range; x <= centre.x + range; x++) {
            if (x < bounds.min.x || x >= bounds.max.x || z < bounds.min.z || z >= bounds.max.z)
                continue;
            footing_in_column(self->world, &self->body, x, z, &column);
            for (size_t i = 0; i < column.count; i++)
                *LIST_ADD(&all) = column.items[i];
        }
    free(column.items);
    return all;
}

static bool has_plain_ways(const trial *self, nav_stance from)
{
    nav_vec3 at = from.position;
    return !self->body.effects.levitation && at.x == floor(at.x) + 0.5 && at.z == floor(at.z) + 0.5;
}

static verdict judge_ways_to(const trial *self, nav_stance from, scenario_points places)
{
    verdict found = {0};
    for (size_t i = 0; i < places.count && from.mode == NAV_MODE_GROUND && !found.kind; i++)
        found = judge_way(self, plain_way(self, from.position, places.items[i]), from,
                          (nav_stance){.position = places.items[i]});
    return found;
}

static verdict judge_blocks(const trial *self, nav_stance from)
{
    nav_vec3 at = from.position;
    if (!has_plain_ways(self, from))
        return (verdict){0};
    scenario_points places = list_places(self, at, WIDEST_GAP + 1);
    verdict found = judge_ways_to(self, from, places);
    free(places.items);
    stance_list near = {0};
    list_stances(self->model.graph, box_grown((nav_box){at, at}, 1), &near);
    for (size_t i = 0; i < near.count && !found.kind; i++)
        found =
            judge_way(self, plain_way_in_medium(self, from, near.items[i]), from, near.items[i]);
    free(near.items);
    return found;
}

static bool is_among(stance_list stances, nav_vec3 place)
{
    for (size_t i = 0; i < stances.count; i++)
        if (nav_distance(stances.items[i].position, place) <= FOOTING_HEIGHT_TOLERANCE)
            return true;
    return false;
}

/* A move that is missed matters most where it is the only way on. */
static verdict judge_rim(const trial *self, stance_list reached, nav_vec3 centre)
{
    stance_list near = {0};
    for (size_t i = 0; i < reached.count; i++)
        if (level_distance(reached.items[i].position, centre) <= 2 * RIM_RANGE)
            *LIST_ADD(&near) = reached.items[i];
    scenario_points places = list_places(self, centre, RIM_RANGE);
    size_t kept = 0;
    for (size_t i = 0; i < places.count; i++)
        if (!is_among(near, places.items[i]))
            places.items[kept++] = places.items[i];
    places.count = kept;

    verdict found = {0};
    for (size_t i = 0; i < near.count && !found.kind; i++)
        if (has_plain_ways(self, near.items[i]))
            found = judge_ways_to(self, near.items[i], places);
    free(places.items);
    free(near.items);
    return found;
}

static bool owes_plain_moves(const trial *self)
{
    return scenario_model_equal(self->model.model, NULL);
}

static verdict judge_stance(const trial *self, nav_stance from)
{
    if (nav_world_surfaces(self->world))
        return plain_walks_judge(self, from);
    return nav_world_grid(self->world) ? judge_grid(self, from) : judge_blocks(self, from);
}

verdict plain_moves_judge(const trial *self, nav_vec3 from)
{
    nav_stance start;
    return owes_plain_moves(self) && nav_graph_locate(self->model.graph, from, &start)
               ? judge_stance(self, start)
               : (verdict){0};
}

verdict plain_moves_survey(const trial *self, nav_vec3 from, uint32_t choice)
{
    verdict found = {0};
    if (!owes_plain_moves(self))
        return found;
    nav_random random = {choice};
    stance_list stances = {0};
    trial_explore(self, &self->model, from, &stances);
    if (stances.count > 0 && !nav_world_grid(self->world)) {
        from = stances.items[nav_random_below(&random, (uint32_t)stances.count)].position;
        found =
            (nav_world_surfaces(self->world) ? plain_walks_survey : judge_rim)(self, stances, from);
    }
    list_stances(self->model.graph, box_grown((nav_box){from, from}, RIM_RANGE), &stances);
    for (size_t i = 0; i < SURVEY_STANCES && i < stances.count && !found.kind; i++)
        found =
            judge_stance(self, stances.items[nav_random_below(&random, (uint32_t)stances.count)]);
    free(stances.items);
    return found;
}
