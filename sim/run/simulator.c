#include "sim/run/simulator.h"

#include "sim/blocks/rules.h"
#include "sim/judge/judge.h"
#include "sim/outside/binding.h"
#include "sim/run/bake_cache.h"
#include "sim/run/label.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMO_ENTRIES = 1 << 18 };

typedef struct cached_graph {
    nav_body_def body;
    scenario_model *model;
    nav_graph *graph;
    const nav_pathfinder *outside; /* of an external model */
} cached_graph;

simulator *simulator_create(void)
{
    simulator *self = allocate(1, sizeof *self);
    self->memo = must(nav_memo_create(NULL, MEMO_ENTRIES));
    self->search = must(nav_search_create(NULL));
    return self;
}

void simulator_destroy(simulator *self)
{
    if (!self)
        return;
    nav_search_destroy(self->search);
    simulator_set_world(self, NULL);
    nav_memo_destroy(self->memo);
    free(self->graphs.items);
    free(self);
}

void simulator_set_world(simulator *self, nav_world *world)
{
    for (size_t i = 0; i < self->graphs.count; i++) {
        nav_graph_destroy(self->graphs.items[i].graph);
        binding_close(self->graphs.items[i].outside);
        scenario_model_destroy(self->graphs.items[i].model);
    }
    self->graphs.count = 0;
    free(self->unknown.is_unknown);
    self->unknown = (guesses){0};
    pathfinders_forget_world(self->world);
    nav_world_destroy(self->world);
    self->world = world;
    self->navmesh = scenario_navmesh_placement(&(scenario_world){0});
    self->section_count = world ? nav_world_section_count(world) : 0;
    if (world && nav_world_kind_of(world) == NAV_WORLD_BLOCKS && !nav_world_rules(world))
        rules_attach(world);
}

/* Shapes that are written out in a scenario are few, and quicker to bake than to keep. */
static bool has_mesh_file(const scenario_world *world)
{
    for (size_t i = 0; i < world->meshes.count; i++)
        if (world->meshes.items[i].file)
            return true;
    return false;
}

bool simulator_load(simulator *self, const scenario *source, problem *why)
{
    simulator_set_world(self, NULL); /* first, so that two large worlds are never held at once */
    simulator_set_world(self, scenario_world_build(&source->world, why));
    self->navmesh = scenario_navmesh_placement(&source->world);
    bake_outcome cache;
    return self->world &&
           (source->world.kind != NAV_WORLD_SURFACES ||
            bake_through_cache(self->world, has_mesh_file(&source->world), &cache, why));
}

static bool same_hands(const nav_hands *a, const nav_hands *b)
{
    return a->can_dig == b->can_dig && a->blocks == b->blocks &&
           a->latency_ticks == b->latency_ticks && memcmp(a->items, b->items, sizeof a->items) == 0;
}

static bool same_terrain(const nav_terrain *a, const nav_terrain *b)
{
    for (size_t i = 0; i < NAV_TERRAIN_LIMIT; i++)
        if (a->letters[i] != b->letters[i] || a->costs[i] != b->costs[i])
            return false;
    return true;
}

static bool same_body(nav_body_def a, nav_body_def b)
{
    return a.radius == b.radius && a.height == b.height && a.speed == b.speed &&
           a.tick_rate == b.tick_rate && a.jump_boost == b.jump_boost && a.radius_z == b.radius_z &&
           a.flying == b.flying && a.collision_mask == b.collision_mask && a.health == b.health &&
           a.invulnerable == b.invulnerable && a.tolerance == b.tolerance &&
           a.turn_rate == b.turn_rate && a.acceleration == b.acceleration &&
           same_terrain(&a.terrain, &b.terrain) && same_hands(&a.hands, &b.hands) &&
           memcmp(&a.effects, &b.effects, sizeof a.effects) == 0;
}

/* Any other fault is for the making of its graph to tell. */
static bool bake_for_body(nav_world *world, nav_body_def body, problem *why)
{
    return nav_world_bake_for(world, body.radius, body.height) != NAV_ERROR_LIMIT ||
           FAIL(why,
                "a body of radius %g and height %g would take the level past %d points for one "
                "size of body, or %d for all; give the agents fewer different sizes, or raise the "
                "profile's \"spacing\"",
                body.radius, body.height, NAV_BAKE_POINT_LIMIT, NAV_BAKE_TOTAL_LIMIT);
}

static nav_graph *make_graph(simulator *self, nav_body_def body, const scenario_model *model,
                             const nav_pathfinder *outside, problem *why)
{
    bool is_baked = bake_afresh(self->world, why) && bake_for_body(self->world, body, why);
    nav_model *rules = is_baked ? scenario_model_to_nav(model, why) : NULL;
    if (!rules)
        return NULL;
    nav_graph_def def = nav_graph_defaults(self->world);
    def.body = body;
    def.model = *rules;
    def.memo = self->memo;
    def.pathfinder = outside;
    nav_graph *graph = nav_graph_create(&def);
    free(rules);
    if (!graph)
        problem_set(why, "the model %s cannot plan for a body of radius %g, height %g and speed %g",
                    scenario_model_name(model), body.radius, body.height, body.speed);
    return graph;
}

nav_graph *simulator_new_graph(simulator *self, nav_body_def body, const scenario_model *model,
                               problem *why)
{
    return make_graph(self, body, model, NULL, why);
}

nav_graph *simulator_graph(simulator *self, nav_body_def body, const scenario_model *model,
                           problem *why)
{
    for (size_t i = 0; i < self->graphs.count; i++) {
        const cached_graph *known = &self->graphs.items[i];
        if (same_body(known->body, body) && scenario_model_equal(known->model, model))
            return known->graph;
    }
    const nav_pathfinder *outside = NULL;
    if (scenario_model_is_external(model) &&
        !(outside = binding_open(model, self->world, body, self->navmesh, why)))
        return NULL;
    nav_graph *graph = make_graph(self, body, model, outside, why);
    if (graph)
        *LIST_ADD(&self->graphs) = (cached_graph){body, scenario_model_copy(model), graph, outside};
    else
        binding_close(outside);
    return graph;
}

bool simulator_renew_graphs(simulator *self, graph_handover *hand_over, void *context, problem *why)
{
    for (size_t i = 0; i < self->graphs.count; i++) {
        cached_graph *known = &self->graphs.items[i];
        nav_graph *graph = make_graph(self, known->body, known->model, known->outside, why);
        if (!graph)
            return false;
        hand_over(context, known->graph, graph);
        nav_graph_destroy(known->graph);
        known->graph = graph;
    }
    return true;
}

nav_search_def search_between(nav_algorithm algorithm, nav_vec3 from, const nav_vec3 *to)
{
    nav_search_def def = nav_search_defaults();
    def.algorithm = algorithm;
    def.from = from;
    def.targets = to;
    def.target_count = to ? 1 : 0;
    def.avoid_obstacles = false;
    return def;
}

nav_search_result simulator_plan(simulator *self, nav_graph *graph, nav_algorithm algorithm,
                                 nav_vec3 from, nav_vec3 to)
{
    nav_search_def def = search_between(algorithm, from, &to);
    nav_search_result plan = nav_search_run(self->search, graph, &def);
    bool has_memory = plan.status != NAV_SEARCH_OUT_OF_MEMORY && nav_graph_error(graph) == NAV_OK;
    if (!has_memory ||
        (plan.status == NAV_SEARCH_OUT_OF_WORK && plan.expanded == NAV_BLOCK_WORK_LIMIT)) {
        fprintf(stderr,
                "wayproof: the search from %s to %s %s after %llu stances, so it is not known "
                "whether there is a route\n",
                point_label(from).text, point_label(to).text,
                has_memory ? "gave up" : "ran out of memory", (unsigned long long)plan.expanded);
        exit(2);
    }
    return plan;
}

double plan_ticks(nav_search_result plan, const nav_body_def *body)
{
    double ticks = (double)nav_path_cost(plan.path) / NAV_COST_PER_TICK;
    double for_damage = plan.fall_damage * NAV_DAMAGE_TICKS;
    ticks -= ticks >= for_damage ? for_damage : 0; /* a move taken on trust pays none */
    for (uint32_t i = 1; body->speed > 0 && i < plan.path.count;
         i++) { /* cheap ground is no quicker */
        const nav_move *move = &plan.path.moves[i];
        double length = nav_distance(move[-1].to.position, move->to.position);
        if (move->kind == NAV_MOVE_WALK || move->kind == NAV_MOVE_DIAGONAL)
            ticks += fmax(0, length / body->speed * body->tick_rate -
                                 (double)move->cost / NAV_COST_PER_TICK);
    }
    return ticks + nav_path_handling_ticks(plan.path, body);
}

bool plan_ends_short(const nav_graph *graph, nav_search_result plan, nav_vec3 to)
{
    return plan.status == NAV_SEARCH_FOUND && graph_is_routed_outside(graph) &&
           !route_leads_to(plan.path, to);
}

const guesses *simulator_guesses(simulator *self)
{
    if (!self->unknown.world)
        self->unknown = guesses_of(self->world);
    return &self->unknown;
}

nav_hit simulator_guess_behind(simulator *self, nav_body_def body, nav_vec3 from, nav_vec3 to,
                               nav_search_result plan)
{
    problem why;
    nav_graph *full =
        simulator_guesses(self)->is_unknown ? simulator_graph(self, body, NULL, &why) : NULL;
    return full ? guess_behind_plan(&self->unknown, full, &body, from, to, plan) : (nav_hit){0};
}
