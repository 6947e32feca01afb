#include "sim/run/setup.h"

#include "sim/outside/arguments.h"
#include "sim/outside/pathfinder.h"
#include "sim/run/outside_body.h"

#include <string.h>

/* The outside programs of a command line: a model, a select_model, an `against` and a body. */
typedef struct {
    const greeting *items[4];
    size_t count;
} greetings;

static bool adopt_physics(scenario_physics *physics, greetings heard, problem *why)
{
    const greeting *chooser = NULL;
    for (size_t i = 0; i < heard.count; i++) {
        const greeting *each = heard.items[i];
        if (!each->declares_physics)
            continue;
        if (chooser && chooser->physics != each->physics)
            return FAIL(why,
                        "%s declares the physics %s, and %s declares %s; choose one with --physics",
                        chooser->name, nav_physics_name(chooser->physics), each->name,
                        nav_physics_name(each->physics));
        chooser = each;
        *physics = (scenario_physics){true, each->physics};
    }
    return true;
}

static bool adopt_shape(scenario_shape *shape, greetings heard, problem *why)
{
    const greeting *chooser = NULL;
    for (size_t i = 0; i < heard.count; i++) {
        const greeting *each = heard.items[i];
        if (!each->declares_shape)
            continue;
        if (chooser && chooser->shape != each->shape)
            return FAIL(why,
                        "%s declares the shape %s, and %s declares %s; choose one with --set "
                        "profile.shape=SHAPE",
                        chooser->name, nav_body_shape_name(chooser->shape), each->name,
                        nav_body_shape_name(each->shape));
        chooser = each;
        *shape = (scenario_shape){true, each->shape};
    }
    shape->given |= pathfinder_of_bodies() != NULL; /* so that the fuzzer tries it on no other */
    return true;
}

static bool greet(const scenario_model *model, greetings *heard, problem *why)
{
    if (!model || !model->command)
        return true;
    const pathfinder *opened = pathfinder_open(model->command, why);
    if (opened)
        heard->items[heard->count++] = &opened->hello;
    return opened != NULL;
}

/* Only a command line can name a pathfinder, and it says the same of every agent. */
static bool greet_pathfinders(const scenario *source, const scenario_overrides *overrides,
                              greetings *heard, problem *why)
{
    if (!overrides->model && !overrides->against && !overrides->setting_count)
        return true;
    scenario_agent agent;
    if (!scenario_planning_agent(source, overrides, &agent, why))
        return false;
    scenario_model *against =
        overrides->against ? scenario_model_load(overrides->against, why) : NULL;
    bool greeted = (against || !overrides->against) && greet(agent.model, heard, why) &&
                   greet(agent.select_model, heard, why) && greet(against, heard, why);
    scenario_model_destroy(against);
    scenario_agent_free(&agent);
    return greeted;
}

bool setup_meet_adapters(scenario *source, const scenario_overrides *overrides, problem *why)
{
    scenario_world *world = &source->world;
    greetings heard = {0};
    if (!greet_pathfinders(source, overrides, &heard, why) ||
        !arguments_are_all_used(heard.count > 0, why) || !outside_body_use(arguments_body(), why) ||
        !outside_body_serves(world->kind, why))
        return false;
    if (pathfinder_of_bodies())
        heard.items[heard.count++] = &pathfinder_of_bodies()->hello;
    if (world->kind == NAV_WORLD_BLOCKS && !world->physics.given)
        return adopt_physics(&world->physics, heard, why);
    if (world->kind == NAV_WORLD_SURFACES && !world->profile.shape.given)
        return adopt_shape(&world->profile.shape, heard, why);
    return true;
}

bool setup_override(scenario *source, const scenario_overrides *overrides, problem *why)
{
    return scenario_override(source, overrides, why) && setup_meet_adapters(source, overrides, why);
}

bool setup_describe(planning_setup *self, const char *world, const char *around,
                    scenario_overrides overrides, problem *why)
{
    *self = (planning_setup){.sim = simulator_create()};
    scenario_agent agent;
    if (!scenario_open(world, around, &self->source, why) ||
        !scenario_override_world(&self->source, &overrides, why) ||
        !setup_meet_adapters(&self->source, &overrides, why) ||
        !scenario_planning_agent(&self->source, &overrides, &agent, why))
        return false;
    self->agent = agent;
    self->body = scenario_body_to_nav(&self->source, agent.body);
    return true;
}

bool setup_load(planning_setup *self, problem *why)
{
    if (simulator_load(self->sim, &self->source, why))
        self->graph = simulator_graph(self->sim, self->body, self->agent.model, why);
    return self->graph != NULL;
}

bool setup_open(planning_setup *self, const char *world, const char *around,
                scenario_overrides overrides, problem *why)
{
    return setup_describe(self, world, around, overrides, why) && setup_load(self, why);
}

void setup_close(planning_setup *self)
{
    simulator_destroy(self->sim);
    scenario_agent_free(&self->agent);
    scenario_free(&self->source);
}

scenario_obstacles standing_obstacles(const scenario *source)
{
    scenario_obstacles standing = {0};
    for (size_t i = 0; i < source->obstacles.count; i++) {
        const scenario_obstacle *each = &source->obstacles.items[i];
        bool stands = each->enabled && !(each->moving && scenario_obstacle_has_course(each));
        for (size_t j = 0; stands && j < source->events.count; j++)
            stands =
                !source->events.items[j].id || strcmp(source->events.items[j].id, each->id) != 0;
        if (stands)
            *LIST_ADD(&standing) = *each;
    }
    return standing;
}

scenario setup_lend_scenario(const planning_setup *self, scenario_obstacles obstacles)
{
    const scenario *base = &self->source;
    scenario lent = {.seed = base->seed,
                     .tick_rate = base->tick_rate,
                     .max_time = base->max_time,
                     .budget = base->budget,
                     .max_requests = base->max_requests,
                     .obstacle_slots = base->obstacle_slots,
                     .traffic = base->traffic,
                     .world = base->world,
                     .obstacles = obstacles};
    /* Whatever an adapter comes to declare. */
    lent.world.physics.given = lent.world.kind == NAV_WORLD_BLOCKS;
    return lent;
}

void setup_release_scenario(scenario *lent)
{
    lent->world = (scenario_world){0};
    lent->obstacles = (scenario_obstacles){0};
    scenario_free(lent);
}
