/* A model that offers too little breaks no promise, and agrees with itself. But some moves are so
 * plain that `full` must have them, and these rules share no code with it. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"

#include <stdlib.h>

#define USUAL_SLIPPERINESS 0.6
#define JUMP_HEADROOM 1.3
#define COST_ROUNDING 1e-3

enum { HIGHEST_LEDGE = 1, DEEPEST_DROP = 3, WIDEST_GAP = 2 };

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

/* What takes the body from one firm place to another in the next column or beyond; or NULL. */
static const char *plain_way(const trial *self, nav_vec3 from, nav_vec3 to)
{
    double rise = to.y - from.y, across = level_distance(from, to);
    if (rise > HIGHEST_LEDGE || rise < -DEEPEST_DROP || !is_firm(self, from) ||
        !is_firm(self, to) || !has_room(self, from, to, fmax(from.y, to.y)) ||
        !is_ordinary(self, from, to, 0))
        return NULL;
    bool can_jump = has_room(self, from, to, from.y + JUMP_HEADROOM) && !self->body.jump_boost;
    if (across >= 2)
        return can_jump && rise <= 0 && rise >= -1 && !self->body.effects.slowness ? "gap" : NULL;
    if (rise > judge_step_height(self->world, &self->body))
        return can_jump ? "jump" : NULL;
    return rise > 0 ? "step" : rise < 0 ? "drop" : across > 1 ? "diagonal" : "walk";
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
    if (!ability || trial_search(self, &self->model, query).status != NAV_SEARCH_UNREACHABLE ||
        !controls_can_do(self, from.position, from, (nav_move){.to = to}))
        return (verdict){0};
    verdict found = overlooks(self, ability, from.position, to.position);
    verdict_say(&found, "finds no way");
    return found;
}

static verdict judge_column(const trial *self, nav_stance from, nav_vec3 offset)
{
    nav_cell column = nav_cell_at(vec3_add(from.position, offset));
    scenario_points places = {0};
    footing_in_column(self->world, &self->body, column.x, column.z, &places);
    verdict found = {0};
    for (size_t i = 0; i < places.count && !found.kind; i++)
        found = judge_way(self, plain_way(self, from.position, places.items[i]), from,
                          (nav_stance){.position = places.items[i]});
    free(places.items);
    return found;
}

static verdict judge_blocks(const trial *self, nav_stance from)
{
    verdict found = {0};
    nav_vec3 at = from.position;
    if (self->body.effects.levitation || at.x != floor(at.x) + 0.5 || at.z != floor(at.z) + 0.5)
        return found;
    for (size_t i = 0; i < COUNT_OF(directions) && from.mode == NAV_MODE_GROUND; i++)
        for (int gap = 0; gap <= (i < STRAIGHT_DIRECTIONS ? WIDEST_GAP : 0) && !found.kind; gap++)
            found = judge_column(self, from, vec3_scale(directions[i], gap + 1));
    stance_list near = {0};
    list_stances(self->model.graph, box_grown((nav_box){at, at}, 1), &near);
    for (size_t i = 0; i < near.count && !found.kind; i++)
        found =
            judge_way(self, plain_way_in_medium(self, from, near.items[i]), from, near.items[i]);
    free(near.items);
    return found;
}

verdict plain_moves_judge(const trial *self, nav_vec3 from)
{
    nav_stance start;
    nav_world_kind kind = nav_world_kind_of(self->world);
    if (kind == NAV_WORLD_SURFACES || !scenario_model_equal(self->model.model, NULL) ||
        !nav_graph_locate(self->model.graph, from, &start))
        return (verdict){0};
    return kind == NAV_WORLD_GRID ? judge_grid(self, start) : judge_blocks(self, start);
}
