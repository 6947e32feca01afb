#include "fuzz/case/populate/populate.h"

#include "fuzz/case/populate/builder.h"
#include "sim/outside/binding.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_TIME = 40, LONGEST_SCALE = 5 };

/* ---- Settings ---- */

static void set_caps(builder *self, element given)
{
    self->made.max_requests = given.variety % 4;
    self->made.obstacle_slots = given.time % 4;
    if (self->made.agents.count <= (size_t)self->made.max_requests)
        add_group(self, given);
}

static void use_plain_reservations(builder *self, element given)
{
    (void)given;
    self->made.traffic = NAV_TRAFFIC_RESERVATIONS;
}

static void set_budget(builder *self, element given)
{
    self->made.budget = 8 + given.variety;
}

static void set_algorithm(builder *self, element given)
{
    some_agent(self, given)->algorithm = (nav_algorithm)(given.variety % NAV_ALGORITHM_COUNT);
}

static void set_manner(builder *self, element given)
{
    scenario_agent *agent = some_agent(self, given);
    agent->auto_repath = given.variety % 4 != 0;
    agent->repath_delay = given.variety / 4 % 4 / 4.0;
    agent->blocked_timeout = given.variety >= 192 ? LONG_WAIT : 1 + given.variety / 16 % 4;
    agent->caution.active = given.time & 64 ? NAV_THREATS_COSTLY : NAV_THREATS_FORBIDDEN;
    agent->caution.remembered = given.time & 128 ? NAV_THREATS_FORBIDDEN : NAV_THREATS_COSTLY;
}

static void loosen_goal(builder *self, element given)
{
    scenario_goal *goal = &self->made.agents.items[0].goals.items[0];
    if (goal->kind != SCENARIO_GOAL_TO)
        return;
    goal->partial = given.variety & 1;
    goal->distance = (1 + given.time % 8) / 4.0;
    goal->to.x += given.variety & 2 ? 0.3 : 0;
    goal->to.z -= given.variety & 4 ? 0.4 : 0;
}

/* ---- The whole ---- */

/* What a pathfinder must heed, or be, for a feature to be a fair test of it. */
typedef enum { FOR_ANY, FOR_COMPANY, FOR_AGENTS, FOR_OBSTACLES, FOR_THREATS, FOR_OURS } audience;

static const struct {
    feature *add;
    audience fair;
} features[] = {
    {add_other_agent, FOR_AGENTS},
    {add_trip, FOR_ANY},
    {add_choice, FOR_ANY},
    {add_quarry, FOR_ANY},
    {add_crate, FOR_OBSTACLES},
    {add_patrol, FOR_OBSTACLES},
    {add_door, FOR_OBSTACLES},
    {add_edit, FOR_ANY},
    {add_teleport, FOR_ANY},
    {set_budget, FOR_ANY},
    {set_algorithm, FOR_ANY},
    {set_manner, FOR_ANY},
    {loosen_goal, FOR_ANY},
    {add_group, FOR_AGENTS},
    {add_pursuer, FOR_AGENTS},
    {add_shuttle, FOR_OBSTACLES},
    {add_trigger, FOR_OBSTACLES},
    {add_link, FOR_OURS},
    {remove_quarry, FOR_ANY},
    {add_script, FOR_OURS},
    {set_caps, FOR_OURS},
    {use_plain_reservations, FOR_OBSTACLES},
    {add_unseen_crate, FOR_OURS},
    {add_edit, FOR_ANY},
    {add_threat, FOR_THREATS},
    {add_throng, FOR_OURS},
    [FEATURE_MEMBER] = {add_member, FOR_COMPANY},
};

/* Where the follower is ours, so is the sidestep, and the pathfinder need know nothing of it. */
static bool is_fair(const scene *in, audience fair)
{
    const pathfinder *outside = pathfinder_of_graph(in->trial.model.graph);
    return !outside || fair == FOR_ANY ||
           (fair == FOR_COMPANY && !graph_is_steered_outside(in->trial.model.graph)) ||
           ((fair == FOR_COMPANY || fair == FOR_AGENTS) &&
            pathfinder_heeds(outside, HEED_AGENTS)) ||
           (fair != FOR_OURS &&
            pathfinder_heeds(outside, fair == FOR_THREATS ? HEED_THREATS : HEED_OBSTACLES));
}

/* A small engine deadlocks by design. So unless the user asked for it, the check is not for that.
 */
static void settle_engine(const subject *of, scenario *made)
{
    subject_set_engine(of, made);
    if ((made->traffic != NAV_TRAFFIC_PRIORITY && !of->traffic_is_set) ||
        made->max_requests != of->max_requests)
        made->check.kind = SCENARIO_CHECK_STRANDED;
}

scenario scene_populate(const scene *in)
{
    const case_header *header = &in->source->header;
    builder self = {in, scene_describe(in, in->from, in->to), .way = aim_at_trip(in)};
    while (self.made.threats.count > 0 && !is_fair(in, FOR_THREATS))
        scenario_threat_free(&self.made.threats.items[--self.made.threats.count]);
    self.made.seed = header->choice;
    self.made.max_time = MAX_TIME * fmin(in->scale, LONGEST_SCALE);
    scenario_add_goal(add_agent(&self, in->from), SCENARIO_GOAL_TO)->to = in->to;
    for (size_t i = 0; i < header->element_count; i++) {
        size_t drawn = header->elements[i].feature % COUNT_OF(features);
        if (is_fair(in, features[drawn].fair))
            features[drawn].add(&self, header->elements[i]);
    }
    settle_engine(in->subject, &self.made);
    free(self.way.items);
    scene_edits_free(&self.edits);
    return self.made;
}
