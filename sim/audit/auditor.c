#include "sim/audit/auditor.h"

#include "replay/base/vector.h"
#include "sim/import/world_file.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/cells.h"
#include "sim/outside/binding.h"
#include "sim/run/blame.h"
#include "sim/run/label.h"

#include <stdlib.h>

#define SAME_FLOOR 0.13 /* a body that floats or climbs is within half a cell of a stance */

enum { TRIP_SECONDS = 60, RIDE_SECONDS = 600 };

/* A platform that waits for an event is taken to have had it. */
static scenario_obstacles scenery_of(const scenario *source, scenario_obstacles standing)
{
    scenario_obstacles all = {0};
    for (size_t i = 0, kept = 0; i < source->obstacles.count; i++) {
        scenario_obstacle each = source->obstacles.items[i];
        bool stands = kept < standing.count && standing.items[kept].id == each.id;
        kept += stands;
        each.moving |= !stands;
        each.enabled = true;
        if (stands || each.platform)
            *LIST_ADD(&all) = each;
    }
    return all;
}

static bool open_trial(auditor *self, problem *why)
{
    const planning_setup *setup = self->setup;
    if (!trial_open(&self->trial, setup->sim, setup->body, setup->agent.model, NULL, why))
        return false;
    self->trial.stuck_timeout = setup->agent.stuck_timeout;
    self->trial.spares_controls = self->trial.is_hasty = true;
    return true;
}

bool auditor_open(auditor *self, const planning_setup *setup, problem *why)
{
    const nav_world *world = setup->sim->world;
    const nav_surfaces_def *level = nav_world_surfaces(world);
    const scenario_model *model = setup->agent.model;
    *self = (auditor){setup,
                      .nimble = setup->body,
                      .spacing = level ? level->profile.spacing : 1,
                      .step_height = judge_step_height(world, &setup->body),
                      .void_level = nav_world_bounds(world).min.y - setup->body.height,
                      .standing = standing_obstacles(&setup->source)};
    self->nimble.turn_rate = self->nimble.acceleration = 0;
    self->scenery = scenery_of(&setup->source, self->standing);
    auditor_place_obstacles(self);
    if (!open_trial(self, why))
        return false;
    self->keeps_to_centres = auditor_is_on_blocks(self) && scenario_model_is_external(model) &&
                             thinks_in_cells(model, nav_world_physics(world));
    return true;
}

void auditor_close(auditor *self)
{
    auditor_remove_obstacles(self);
    free(self->standing.items);
    free(self->scenery.items);
}

static void keep_nothing(void *context, const nav_graph *old, nav_graph *graph)
{
    (void)context;
    (void)old;
    (void)graph;
}

void auditor_renew(auditor *self)
{
    problem why;
    /* These graphs have been made before, so only memory can be lacking. */
    if (auditor_is_on_blocks(self) &&
        !(simulator_renew_graphs(self->trial.sim, keep_nothing, NULL, &why) &&
          open_trial(self, &why)))
        out_of_memory();
}

void auditor_remove_obstacles(auditor *self)
{
    if (self->placed.world)
        overlay_remove(&self->placed);
    self->placed = (overlay){0};
}

void auditor_place_obstacles(auditor *self)
{
    self->placed = (overlay){.world = self->setup->sim->world};
    overlay_add_obstacles(&self->placed, self->standing);
}

bool auditor_is_obstructed(const auditor *self, nav_vec3 from, nav_vec3 to)
{
    if (self->standing.count == 0)
        return false;
    const trial *in = &self->trial;
    return nav_body_overlap(in->world, &in->body, to).kind == NAV_HIT_OBSTACLE ||
           blame_sweep(in->world, &in->body, from, to).kind == NAV_HIT_OBSTACLE;
}

nav_hit auditor_guess_beside(const auditor *self, nav_vec3 feet)
{
    nav_body_def wider = self->nimble;
    wider.radius += 1;
    return guess_touched(simulator_guesses(self->trial.sim), &wider, feet, feet);
}

static bool is_within_crop(const auditor *self, nav_vec3 feet, double margin)
{
    scenario_bounds crop = self->setup->source.world.bounds;
    nav_box inner = box_grown(box_of_cells(crop.min, crop.max), -margin);
    if (nav_world_grid(self->trial.world))
        feet.y = inner.min.y = inner.max.y = 0;
    return !crop.given || box_holds(inner, feet);
}

bool auditor_is_at_border(const auditor *self, nav_vec3 feet)
{
    double reach = self->spacing + self->nimble.radius;
    bool borders = !is_within_crop(self, feet, reach);
    for (unsigned corner = 0; corner < 8 && auditor_is_on_blocks(self); corner++)
        borders |= world_is_ungenerated_at(
            self->trial.world, box_corner(box_grown((nav_box){feet, feet}, reach), corner));
    return borders;
}

bool auditor_stance_under(const auditor *self, const nav_body *body, place *found)
{
    /* No wall fits between two bodies that are so near. */
    double level = fmin(self->spacing, self->trial.body.radius) / 2;
    double height = body->grounded ? SAME_FLOOR : 0.5;
    nav_vec3 reach = {level, height, level};
    nav_box around = {vec3_subtract(body->position, reach), vec3_add(body->position, reach)};
    nav_stance under;
    if (nav_graph_stances(self->trial.against.graph, around, &under, 1) != 1 ||
        auditor_is_obstructed(self, body->position, under.position))
        return false;
    *found = (place){under.position, true};
    return true;
}

bool auditor_place_of(const auditor *self, const nav_body *body, place *found)
{
    if (auditor_stance_under(self, body, found))
        return true;
    /* Locating rehearses the way there. From a perch it may lead down, to another place. */
    nav_vec3 feet = body->position;
    nav_stance near;
    bool is_located = nav_graph_locate(self->trial.against.graph, feet, &near) &&
                      !auditor_is_obstructed(self, feet, near.position) &&
                      (!body->grounded || nav_world_surfaces(self->trial.world) ||
                       fabs(near.position.y - feet.y) <= self->step_height);
    *found = (place){is_located ? near.position : feet, is_located};
    return is_located || (body->grounded && is_within_crop(self, feet, 0) &&
                          footing_at(self->trial.world, &self->nimble, feet));
}

nav_vec3 auditor_feet_at(const auditor *self, place where)
{
    if (where.is_stance)
        footing_settle(self->trial.world, &self->nimble, &where.at);
    return where.at;
}

bool auditor_can_ask(const auditor *self)
{
    problem unused;
    return graph_can_plan(self->trial.model.graph, &unused);
}

bool auditor_can_name(const auditor *self, place where)
{
    return (!self->keeps_to_centres || is_at_cell_centre(where.at)) &&
           trial_can_start(&self->trial, auditor_feet_at(self, where));
}

double auditor_gap_to_navmesh(const auditor *self, nav_vec3 feet)
{
    const navmesh_planner *navmesh = navmesh_of_graph(self->trial.model.graph);
    return navmesh ? navmesh_planner_gap(navmesh, feet) : 0;
}

/* One in the same cell, for a planner that thinks in those. */
static bool move_to_centre(const auditor *self, place *start)
{
    nav_vec3 centre = {floor(start->at.x) + 0.5, start->at.y, floor(start->at.z) + 0.5};
    nav_vec3 reach = {0, self->step_height, 0};
    nav_stance found;
    if (!nav_graph_stances(self->trial.against.graph,
                           (nav_box){vec3_subtract(centre, reach), vec3_add(centre, reach)}, &found,
                           1))
        return false;
    *start = (place){found.position, true};
    return auditor_can_name(self, *start);
}

bool auditor_find_start(const auditor *self, nav_vec3 position, place *found, problem *why)
{
    nav_world *world = self->trial.world;
    label named = word_point(world, position);
    if (!is_within_crop(self, position, 0))
        return FAIL(why, "the start, %s, is outside the crop", named.text);
    nav_hit inside = nav_body_overlap(world, &self->nimble,
                                      nav_body_at(world, &self->nimble, position).position);
    if (inside.kind)
        return FAIL(why, "a body at the start, %s, would be inside %s", named.text,
                    hit_label(world, inside).text);
    landing end = judge_landing(world, &self->nimble, nav_body_at(world, &self->nimble, position));
    if (end.falls_out || end.harm.kind || end.death || !auditor_place_of(self, &end.body, found))
        return FAIL(why, "a body at the start, %s, %s", named.text,
                    end.falls_out                ? "falls out of the world"
                    : end.harm.kind || end.death ? "comes to harm"
                                                 : "has nowhere to rest");
    return auditor_can_name(self, *found) || move_to_centre(self, found) ||
           FAIL(why, "%s cannot start at %s: choose the centre of a cell, with room to stand",
                self->trial.model.name, named.text);
}

scenario auditor_lend_scenario(const auditor *self)
{
    scenario lent = setup_lend_scenario(self->setup, self->scenery);
    lent.max_time = self->scenery.count > self->standing.count ? RIDE_SECONDS : TRIP_SECONDS;
    return lent;
}

scenario_agent *auditor_add_agent(const auditor *self, scenario *to, const char *id, nav_vec3 at,
                                  const scenario_model *model)
{
    scenario_agent *added = scenario_add_agent(to, id, at);
    added->body = self->setup->agent.body;
    added->model = scenario_model_copy(model);
    added->stuck_timeout = self->setup->agent.stuck_timeout;
    added->avoid_agents = false;
    return added;
}

void agent_send_to(scenario_agent *agent, nav_vec3 to)
{
    scenario_goal *goal = scenario_add_goal(agent, SCENARIO_GOAL_TO);
    goal->to = to;
    if (!scenario_model_is_external(agent->model))
        goal->distance = FOOTING_HEIGHT_TOLERANCE;
}
