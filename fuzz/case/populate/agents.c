/* Agents, their goals and their quarries. */
#include "fuzz/case/populate/builder.h"

enum { THRONG = 9 };
enum { BODY_SPACING = 3 }; /* radii between the centres of two that start */

void add_other_agent(builder *self, element given)
{
    nav_vec3 at = site_of(self, given);
    if (!is_clear_of_agents(self, at, BODY_SPACING * body_radius(self)))
        return;
    scenario_agent *agent = add_agent(self, at);
    agent->avoid_agents = given.variety % 8 != 0;
    if (given.variety / 8 % 4 != 0)
        scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = place(self, given.to);
    agent->start_time = given.variety >= 224 ? time_of(self, given) : 0;
}

/* Agents in a row, who all go to the far ends of each other's trips, or all to one place. */
void add_group(builder *self, element given)
{
    for (int i = 0; i <= 1 + given.variety % 4; i++) {
        voxel size = self->scene->source->header.size;
        element member = {.at = given.at, .to = given.to, .variety = 9};
        member.at.x = (uint8_t)((given.at.x + i) % size.x);
        member.to.z = (uint8_t)((given.to.z + (given.variety & 4 ? 0 : i)) % size.z);
        if (given.variety & 8 && i % 2)
            member = (element){.at = member.to, .to = member.at, .variety = member.variety};
        add_other_agent(self, member);
    }
}

/* More searches than there are slots, by agents that pass through each other. The last has only a
 * little way to go. */
void add_throng(builder *self, element given)
{
    slow_searches(self, given);
    for (int left = self->made.agents.count < THRONG ? THRONG : 0; left > 0; left--) {
        scenario_agent *agent = add_agent(self, self->scene->from);
        agent->avoid_agents = false;
        agent->algorithm = left > 1 ? NAV_ALGORITHM_DIJKSTRA : NAV_ALGORITHM_ASTAR;
        scenario_add_goal(agent, SCENARIO_GOAL_TO)->to =
            left > 1 ? self->scene->to : self->way.items[self->way.count > 2 ? 2 : 0].at;
    }
}

void add_trip(builder *self, element given)
{
    scenario_agent *agent = some_agent(self, given);
    if (given.variety % 4 == 0)
        scenario_add_goal(agent, SCENARIO_GOAL_WAIT)->duration = 0.5;
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = place(self, given.to);
}

void add_choice(builder *self, element given)
{
    scenario_goal *goal = scenario_add_goal(some_agent(self, given), SCENARIO_GOAL_TO_NEAREST);
    *LIST_ADD(&goal->targets) = place(self, given.at);
    *LIST_ADD(&goal->targets) = place(self, given.to);
    goal->distance = given.variety & 1 ? 0.5 : goal->distance;
    goal->validate_path = given.variety & 2;
    goal->require_los = given.variety & 4;
}

/* Half are slow enough that a pursuer has no excuse. */
static scenario_entity *add_entity(builder *self, nav_vec3 at, element given)
{
    scenario_entity *entity = scenario_add_entity(&self->made, next_id(self).text, at);
    double speed = self->scene->trial.body.speed;
    entity->body = self->scene->body;
    entity->body.speed = given.time & 1 ? (speed > 0 ? speed : 4) / 3 : entity->body.speed;
    entity->type = copy_text("mob");
    entity->behavior = (scenario_behavior)(given.variety / 16 % (SCENARIO_BEHAVIOR_FLEE + 1));
    if (entity->behavior == SCENARIO_BEHAVIOR_PATROL) {
        *LIST_ADD(&entity->path) = site_of(self, given);
        *LIST_ADD(&entity->path) = at;
    }
    return entity;
}

/* An agent that goes to and fro, and rests at each end, which no entity does. */
static const char *add_errand_runner(builder *self, nav_vec3 at, element given)
{
    enum { LEGS = 6 };
    scenario_agent *runner = add_agent(self, at);
    runner->avoid_agents = false;
    for (int leg = 0; leg < LEGS; leg++) {
        scenario_add_goal(runner, SCENARIO_GOAL_WAIT)->duration =
            0.3 * (1 + given.variety / 16 % 4);
        scenario_goal *trip = scenario_add_goal(runner, SCENARIO_GOAL_TO);
        trip->to = leg % 2 ? at : place(self, given.at);
        trip->partial = true;
    }
    return runner->id;
}

static const char *add_prey(builder *self, nav_vec3 at, element given)
{
    bool rests = given.to.z % 4 == 1 && !subject_is_outside(self->scene->subject);
    return rests ? add_errand_runner(self, at, given) : add_entity(self, at, given)->id;
}

/* It may take the place of the first agent's trip, and start where that would have ended. */
void add_quarry(builder *self, element given)
{
    ptrdiff_t index = some_agent(self, given) - self->made.agents.items;
    scenario_agent *first = self->made.agents.items;
    bool replaces_trip =
        given.variety & 1 && index == 0 && first->goals.count == 1 && !first->goals.items[0].quarry;
    first->goals.count -= replaces_trip;
    const char *quarry =
        add_prey(self, replaces_trip ? self->scene->to : place(self, given.to), given);
    scenario_goal *goal =
        scenario_add_goal(&self->made.agents.items[index],
                          given.variety & 4 ? SCENARIO_GOAL_FOLLOW : SCENARIO_GOAL_TO_ENTITY);
    goal->quarry = copy_text(quarry);
    goal->distance = given.variety & 8 ? 1.5 : 0.75;
    goal->duration = given.variety & 2 ? 3 : given.variety & 4 ? 8 : self->made.max_time / 2;
}

/* The only goal of a new agent. */
void add_pursuer(builder *self, element given)
{
    size_t count = self->made.agents.count;
    add_other_agent(self, (element){.at = given.at, .variety = given.variety & 8 ? 1 : 0});
    if (self->made.agents.count == count)
        return;
    const char *quarry = self->made.agents.items[0].id;
    if (given.variety % 4 != 0)
        quarry = add_prey(self, place(self, given.to), given);
    scenario_goal *goal =
        scenario_add_goal(&self->made.agents.items[count],
                          given.variety % 8 == 0 ? SCENARIO_GOAL_FOLLOW : SCENARIO_GOAL_TO_ENTITY);
    goal->quarry = copy_text(quarry);
    goal->distance = 1 + given.time % 5 / 2.0;
    goal->duration = given.variety % 4 ? self->made.max_time / 2 : 4;
    goal->require_los &= (given.time & 8) != 0;
    goal->repath_interval = given.time / 16 % 4 / 4.0;
}

/* ---- Scripts, whose lines each stand alone so that the shrinker can drop any ---- */

static void write_point(text *script, const char *name, nav_vec3 point)
{
    text_printf(script, "local %s = {x = %.17g, y = %.17g, z = %.17g} ", name, point.x, point.y,
                point.z);
}

/* Each asserts what the API promises however the trip goes. */
static const char *const statements[] = {
    "assert(hexis.navigate.to(B) == hexis.navigate.arrived())",
    "hexis.navigate.to(A, {timeout = 500}) assert(not hexis.navigate.is_navigating())",
    "hexis.navigate.start_async(A, {distance = 0.5}) hexis.wait(0.3)",
    "hexis.navigate.start_async(B, {distance = 0.5}) hexis.navigate.stop() assert(not "
    "hexis.navigate.is_navigating())",
    "R = hexis.navigate.to_nearest{targets = {A, B}, distance = 1} assert(not R.success or "
    "R.standing_pos)",
    "R = hexis.mining.find_nearest_reachable{targets = {A, B}} assert(not R.success or R.target)",
    "hexis.combat.hunt{type = 'mob', attack_range = 1.5, timeout = 2}",
    "for _, each in ipairs(hexis.world.get_nearby_entities(50)) do "
    "hexis.navigate.to_entity{entity = each.id, timeout = 2} hexis.wait(0.5) end",
};

void add_script(builder *self, element given)
{
    size_t count = self->made.agents.count;
    add_other_agent(self, (element){.at = given.at, .variety = 1});
    if (self->made.agents.count == count)
        return;
    text script = {0};
    for (unsigned digits = (unsigned)given.time << 8U | given.variety, left = 4; left > 0; left--) {
        write_point(&script, "A", self->scene->to);
        write_point(&script, "B", place(self, given.to));
        text_printf(&script, "%s\n", statements[digits % COUNT_OF(statements)]);
        digits /= COUNT_OF(statements);
    }
    self->made.agents.items[count].script.text = script.bytes;
}
