/* Routes that keep off a script's blacklist, and take no drop if it forbids them. */
#include "replay/base/vector.h"
#include "sim/run/scripted.h"

#include <stdlib.h>

#define DEEPEST_STEP 1.25 /* a body can jump back up it, so it is no drop */
#define THREAT_RADIUS 0.2 /* it meets a body in its cell, and none that passes through the next */

enum { SEARCH_WORK_LIMIT = 1000000 };

static nav_vec3 middle_of(nav_cell cell)
{
    return box_centre(box_of_cells(cell, cell));
}

/* A body may always leave the cell that it is in. */
static bool is_at(nav_cell cell, nav_vec3 feet)
{
    nav_vec3 offset = vec3_subtract(feet, middle_of(cell));
    return fabs(offset.x) < 0.6 && fabs(offset.z) < 0.6 && fabs(offset.y + 0.5) < 1;
}

/* Whether the feet come within the circle that fills the cell's floor. */
static bool crosses(nav_cell cell, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 way = vec3_subtract(to, from), offset = vec3_subtract(middle_of(cell), from);
    double squared = way.x * way.x + way.z * way.z;
    double along = squared > 0 ? (way.x * offset.x + way.z * offset.z) / squared : 1;
    nav_vec3 miss = vec3_subtract(vec3_scale(way, fmax(0, fmin(along, 1))), offset);
    return miss.x * miss.x + miss.z * miss.z < 0.24 && fmin(from.y, to.y) < cell.y + 0.9 &&
           fmax(from.y, to.y) > cell.y - 0.5;
}

static bool is_drop(nav_vec3 from, nav_move move)
{
    bool falls = move.kind == NAV_MOVE_DROP || move.kind == NAV_MOVE_GAP ||
                 move.kind == NAV_MOVE_JUMP || move.kind == NAV_MOVE_LINK_JUMP;
    return falls && from.y - move.to.position.y > DEEPEST_STEP + JUDGE_ROUNDING;
}

bool limits_allow(const route_limits *self, nav_path path, uint32_t first, nav_vec3 feet)
{
    for (uint32_t i = first ? first : 1; i < path.count; i++) {
        nav_vec3 from = path.moves[i - 1].to.position;
        if (self->forbids_drops && is_drop(from, path.moves[i]))
            return false;
        for (size_t j = 0; j < self->cells.count; j++)
            if (crosses(self->cells.items[j], from, path.moves[i].to.position) &&
                !is_at(self->cells.items[j], feet))
                return false;
    }
    return true;
}

/* ---- The search ---- */

static nav_search_def search_for(const agent *who, const scenario_goal *goal, const nav_vec3 *one)
{
    const nav_body *body = &who->walker->body;
    nav_search_def def = search_between(NAV_ALGORITHM_ASTAR, body->position, one);
    if (goal->kind == SCENARIO_GOAL_TO_NEAREST) {
        def.targets = goal->targets.items;
        def.target_count = (uint32_t)goal->targets.count;
    }
    def.distance = goal->distance;
    def.require_sight = goal->require_los;
    def.partial = goal->partial;
    def.vitals = body->vitals;
    def.avoid_obstacles = true;
    def.max_work = SEARCH_WORK_LIMIT;
    def.caution = scenario_caution(who->source);
    return def;
}

/* The cells are threats for as long as the search takes, so no other agent learns of them. */
static nav_search_result search_round(const route_limits *self, run *in, nav_graph *graph,
                                      nav_search_def def)
{
    nav_threat *threats = allocate(self->cells.count, sizeof *threats);
    nav_threat_def ball = nav_threat_defaults();
    ball.radius = THREAT_RADIUS;
    ball.memory = 0;
    for (size_t i = 0; i < self->cells.count; i++) {
        ball.position = middle_of(self->cells.items[i]);
        if (!is_at(self->cells.items[i], def.from))
            run_require(in, nav_threat_add(in->world, &ball, &threats[i]), "a blacklist");
        def.caution.active = NAV_THREATS_FORBIDDEN;
    }
    nav_search_result found = nav_search_run(in->sim->search, graph, &def);
    for (size_t i = self->cells.count; i-- > 0;)
        nav_threat_remove(in->world, threats[i]);
    free(threats);
    return found;
}

/* NULL if the run is broken. */
static nav_graph *limited_graph(const route_limits *self, run *in, const agent *who, bool may_swim)
{
    const scenario_model *own = who->source->model;
    scenario_model *model =
        own ? scenario_model_copy(own) : scenario_model_create(SCENARIO_MODEL_FULL);
    if (self->forbids_drops)
        model->rules.max_drop = fmin(model->rules.max_drop, DEEPEST_STEP);
    model->rules.swim &= may_swim;
    nav_graph *graph = simulator_graph(in->sim, who->walker->def, model, &in->why);
    scenario_model_destroy(model);
    in->broken |= !graph;
    return graph;
}

nav_search_result limits_find_way(const route_limits *self, run *in, const agent *who,
                                  const scenario_goal *goal)
{
    nav_search_def def =
        search_for(who, goal, who->quarry ? &who->quarry->body.position : &goal->to);

    /* A model that swims drops into water from any height, so the second try keeps out of it. */
    for (int tries = 0; tries < 1 + self->forbids_drops; tries++) {
        nav_graph *graph = limited_graph(self, in, who, tries == 0);
        if (!graph)
            break;
        nav_search_result found = search_round(self, in, graph, def);
        if (found.status != NAV_SEARCH_FOUND && !(goal->partial && found.path.count > 1))
            break;
        if (limits_allow(self, found.path, 0, def.from))
            return found;
    }
    return (nav_search_result){.status = NAV_SEARCH_UNREACHABLE};
}
