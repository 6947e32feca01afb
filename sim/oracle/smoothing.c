/* A search goes round dear ground, and the shortcuts that are then made must keep off it too. */
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/ground.h"
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"

#define NEAR_ENOUGH 0.5
#define SAMPLE_LENGTH 0.1
#define STRAYING_LIMIT 0.75 /* of length: more than the corner of a cell */
#define COST_ROUNDING 1e-3

enum { SAMPLES_A_SPACING = 5 };

/* ---- Grids ---- */

/* The length of it that lies on ground that is dearer than `limit`. */
static double length_dearer_than(const trial *self, nav_path path, double limit)
{
    double length = 0;
    for (uint32_t i = 1; i < path.count; i++) {
        nav_vec3 from = path.moves[i - 1].to.position, to = path.moves[i].to.position;
        int samples = (int)(nav_distance(from, to) / SAMPLE_LENGTH);
        for (int sample = 0; sample < samples && path.moves[i].kind < NAV_MOVE_LINK_JUMP;
             sample++) {
            nav_vec3 at =
                vec3_add(from, vec3_scale(vec3_subtract(to, from), (sample + 0.5) / samples));
            length += optimal_ground_cost(self, at) > limit ? SAMPLE_LENGTH : 0;
        }
    }
    return length;
}

static double dearest_under(const trial *self, nav_vec3 feet)
{
    nav_box box = box_grown(nav_body_box(&self->body, feet), -JUDGE_ROUNDING);
    nav_cell low = nav_cell_at(box.min), high = nav_cell_at(box.max), cell = {0};
    double dearest = 0;
    for (cell.z = low.z; cell.z <= high.z; cell.z++)
        for (cell.x = low.x; cell.x <= high.x; cell.x++)
            dearest = fmax(dearest, optimal_ground_cost(self, cell_corner(cell)));
    return dearest;
}

static double strayed_on_grid(const trial *self, nav_path path, nav_path smoothed)
{
    double dearest = 0;
    for (uint32_t i = 0; i < path.count; i++)
        dearest = fmax(dearest, dearest_under(self, path.moves[i].to.position));
    double strayed = length_dearer_than(self, smoothed, dearest);
    return strayed < STRAYING_LIMIT ? 0 : strayed;
}

/* ---- Surfaces ---- */

/* A point may also pay for a narrow shape beside it, which shows only in what its moves cost. That
 * is the mean of their two ends. */
static double dearest_on_surfaces(const trial *self, nav_path path)
{
    double dearest = 0, unit = NAV_COST_PER_TICK * self->body.tick_rate / self->body.speed;
    for (uint32_t i = 0; i < path.count; i++) {
        nav_move move = path.moves[i];
        double here = ground_under(self, move.to.position).cost;
        double length = i ? nav_distance(path.moves[i - 1].to.position, move.to.position) : 0;
        double mean =
            length > 0 && move.kind < NAV_MOVE_LINK_JUMP ? (double)move.cost / unit / length : here;
        dearest = fmax(dearest, fmax(here, 2 * mean - fmin(here, mean)));
    }
    return dearest * (1 + COST_ROUNDING);
}

/* The longest stretch of a straight walk on ground that is dearer than `limit`. */
static double stretch_dearer_than(const trial *self, nav_vec3 from, nav_vec3 to, double limit)
{
    double stride = nav_world_surfaces(self->world)->profile.spacing / SAMPLES_A_SPACING;
    double length = level_distance(from, to), stretch = 0, longest = 0;
    ground under = ground_under(self, from);
    for (int i = 1; i * stride < length; i++) {
        under = ground_after(
            self, under, vec3_add(from, vec3_scale(vec3_subtract(to, from), i * stride / length)));
        stretch = under.cost > limit ? stretch + stride : 0;
        longest = fmax(longest, stretch);
    }
    return longest;
}

/* A level is known only at its samples, so less than a spacing does not count. */
static double strayed_on_surfaces(const trial *self, nav_path path, nav_path smoothed)
{
    double dearest = dearest_on_surfaces(self, path), strayed = 0;
    for (uint32_t i = 1; i < smoothed.count; i++)
        if (smoothed.moves[i].kind == NAV_MOVE_SHORTCUT)
            strayed = fmax(strayed, stretch_dearer_than(self, smoothed.moves[i - 1].to.position,
                                                        smoothed.moves[i].to.position, dearest));
    return strayed < nav_world_surfaces(self->world)->profile.spacing ? 0 : strayed;
}

verdict smoothing_judge(const trial *self, nav_vec3 from, nav_vec3 to)
{
    if (nav_world_kind_of(self->world) == NAV_WORLD_BLOCKS ||
        !scenario_model_equal(self->model.model, NULL))
        return (verdict){0};
    nav_path path = trial_search(self, &self->model,
                                 trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, NEAR_ENOUGH))
                        .path;
    nav_route *route = trial_route(self, path);
    double strayed = (nav_world_grid(self->world) ? strayed_on_grid : strayed_on_surfaces)(
        self, path, nav_route_stage(route, NAV_STAGE_WIDENED));
    nav_route_destroy(route);
    if (strayed == 0)
        return (verdict){0};
    verdict found = verdict_of(FINDING_COST, "dearer shortcut");
    verdict_say(&found, "%s goes round dear ground %s, and then its shortcuts cross %.2g of it",
                self->model.name, word_span(self->world, from, to).text, strayed);
    return found;
}
