#include "fuzz/case/populate.h"

#include "fuzz/case/aim.h"
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/outside/binding.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_TIME = 40,
    LONG_WAIT = 25, /* longer than a breath */
    LONGEST_SCALE = 5,
    BODY_SPACING = 3 /* radii between the centres of two that start */
};

typedef struct {
    const scene *scene;
    scenario made;
    aimed_way way; /* of the first agent */
    scene_edits edits;
    double edited_at;
} builder;

typedef struct {
    char text[3];
} actor_id;

static actor_id next_id(const builder *self)
{
    size_t count = self->made.agents.count + self->made.obstacles.count +
                   self->made.entities.count + self->made.threats.count;
    return (actor_id){
        {(char)('a' + count % 26), count < 26 ? '\0' : (char)('0' + count / 26), '\0'}};
}

static nav_vec3 place(const builder *self, spot near)
{
    return scene_place(self->scene, near);
}

/* Left to chance, most things would be nowhere near anybody's way, or come too late. */
static bool is_aimed(element given)
{
    return given.feature >= 96;
}

static milestone aim_of(const builder *self, element given)
{
    return aim_along(&self->way, (uint8_t)(given.at.x * 37 + given.at.z * 101 + 128));
}

static nav_vec3 site_of(const builder *self, element given)
{
    return is_aimed(given) ? aim_of(self, given).at : place(self, given.at);
}

/* Before the first agent gets there; or else within the few seconds that most trips take. */
static double time_of(const builder *self, element given)
{
    double span = is_aimed(given) ? aim_of(self, given).seconds + 0.2 : 3.2;
    return floor(span * 20 * (given.time % 64) / 64) / 20;
}

/* The larger of the body's two. */
static double body_radius(const builder *self)
{
    return fmax(self->scene->trial.body.radius, self->scene->trial.body.radius_z);
}

static bool is_clear_of_agents(const builder *self, nav_vec3 at, double reach)
{
    for (size_t i = 0; i < self->made.agents.count; i++)
        if (level_distance(self->made.agents.items[i].at, at) < reach)
            return false;
    return true;
}

static scenario_agent *add_agent(builder *self, nav_vec3 at)
{
    scenario_agent agent = scenario_agent_copy(&self->scene->subject->agent);
    free(agent.id);
    agent.id = copy_text(next_id(self).text);
    agent.at = at;
    agent.body = self->scene->body;
    *LIST_ADD(&self->made.agents) = agent;
    return &self->made.agents.items[self->made.agents.count - 1];
}

static scenario_agent *some_agent(builder *self, element given)
{
    scenario_agent *agent = &self->made.agents.items[given.time % self->made.agents.count];
    return agent->script.text ? self->made.agents.items : agent; /* a script takes no goals */
}

static void add_other_agent(builder *self, element given)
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
static void add_group(builder *self, element given)
{
    for (int i = 0; i <= 1 + given.variety % 4; i++) {
        spot size = self->scene->source->header.size;
        element member = {.at = given.at, .to = given.to, .variety = 9};
        member.at.x = (uint8_t)((given.at.x + i) % size.x);
        member.to.z = (uint8_t)((given.to.z + (given.variety & 4 ? 0 : i)) % size.z);
        if (given.variety & 8 && i % 2)
            member = (element){.at = member.to, .to = member.at, .variety = member.variety};
        add_other_agent(self, member);
    }
}

static void add_trip(builder *self, element given)
{
    scenario_agent *agent = some_agent(self, given);
    if (given.variety % 4 == 0)
        scenario_add_goal(agent, SCENARIO_GOAL_WAIT)->duration = 0.5;
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = place(self, given.to);
}

static void add_choice(builder *self, element given)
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

/* It may take the place of the first agent's trip, and start where that would have ended. */
static void add_quarry(builder *self, element given)
{
    scenario_agent *agent = some_agent(self, given);
    bool replaces_trip = given.variety & 1 && agent == self->made.agents.items &&
                         agent->goals.count == 1 && !agent->goals.items[0].quarry;
    agent->goals.count -= replaces_trip;
    const scenario_entity *entity =
        add_entity(self, replaces_trip ? self->scene->to : place(self, given.to), given);
    scenario_goal *goal = scenario_add_goal(agent, given.variety & 4 ? SCENARIO_GOAL_FOLLOW
                                                                     : SCENARIO_GOAL_TO_ENTITY);
    goal->quarry = copy_text(entity->id);
    goal->distance = given.variety & 8 ? 1.5 : 0.75;
    goal->duration = given.variety & 2 ? 3 : given.variety & 4 ? 8 : self->made.max_time / 2;
}

/* The only goal of a new agent. */
static void add_pursuer(builder *self, element given)
{
    size_t count = self->made.agents.count;
    add_other_agent(self, (element){.at = given.at, .variety = given.variety & 8 ? 1 : 0});
    if (self->made.agents.count == count)
        return;
    const char *quarry = self->made.agents.items[0].id;
    if (given.variety % 4 != 0)
        quarry = add_entity(self, place(self, given.to), given)->id;
    scenario_goal *goal =
        scenario_add_goal(&self->made.agents.items[count],
                          given.variety % 8 == 0 ? SCENARIO_GOAL_FOLLOW : SCENARIO_GOAL_TO_ENTITY);
    goal->quarry = copy_text(quarry);
    goal->distance = 1 + given.time % 5 / 2.0;
    goal->duration = given.variety % 4 ? self->made.max_time / 2 : 4;
    goal->require_los &= (given.time & 8) != 0;
    goal->repath_interval = given.time / 16 % 4 / 4.0;
}

/* NULL if it would start on an agent. */
static scenario_obstacle *add_box(builder *self, element given)
{
    static const nav_vec3 sizes[] = {{1, 2, 1}, {0.5, 1, 0.5}, {2, 2, 0.25}, {0.8, 0.5, 1.5}};
    nav_vec3 at = site_of(self, given);
    if (!is_clear_of_agents(self, at, 1 + 1.5 * body_radius(self)))
        return NULL;
    scenario_obstacle *obstacle = scenario_add_obstacle(&self->made, next_id(self).text, at);
    obstacle->size = sizes[given.variety % COUNT_OF(sizes)];
    /* A platform's top is level with the ground. */
    obstacle->platform = self->made.world.kind == NAV_WORLD_SURFACES && given.variety >= 192;
    obstacle->at.y -= obstacle->platform ? obstacle->size.y : 0;
    return obstacle;
}

/* Where an obstacle is when it is at the element's other place. */
static nav_vec3 far_end(const builder *self, const scenario_obstacle *obstacle, element given)
{
    nav_vec3 end = place(self, given.to);
    end.y -= obstacle->platform ? obstacle->size.y : 0;
    return end;
}

static void add_crate(builder *self, element given)
{
    const trial *in = &self->scene->trial;
    const scenario_obstacle *crate = add_box(self, given);
    if (crate && (given.time >= 192 || nav_body_at(in->world, &in->body, crate->at).wet))
        self->made.agents.items[0].blocked_timeout = LONG_WAIT;
}

/* It has the only slot, so searches know of no other obstacle, and agents must recover from them.
 * If it goes, the next one takes the slot. */
static void add_unseen_crate(builder *self, element given)
{
    if (self->made.obstacles.count == 0) {
        nav_vec3 far_away =
            vec3_add(nav_world_bounds(self->scene->trial.world).max, (nav_vec3){4, 0, 4});
        far_away.y = self->scene->from.y;
        scenario_obstacle *decoy = scenario_add_obstacle(&self->made, next_id(self).text, far_away);
        decoy->size = (nav_vec3){1, 1, 1};
        if (given.time % 4 == 0)
            scenario_add_event(&self->made, SCENARIO_EVENT_REMOVE, 0.05)->id = copy_text(decoy->id);
    }
    self->made.obstacle_slots = 1;
    add_box(self, given);
}

static void add_patrol(builder *self, element given)
{
    scenario_obstacle *obstacle = add_box(self, given);
    if (!obstacle)
        return;
    *LIST_ADD(&obstacle->path) = far_end(self, obstacle, given);
    obstacle->speed = 0.5 + given.time % 8 / 2.0;
    obstacle->loop = given.variety & 4;
}

static void add_door(builder *self, element given)
{
    static const scenario_event_kind kinds[] = {SCENARIO_EVENT_ENABLE, SCENARIO_EVENT_DISABLE,
                                                SCENARIO_EVENT_REMOVE};
    scenario_obstacle *obstacle = add_box(self, given);
    if (!obstacle)
        return;
    scenario_event_kind kind = kinds[given.variety / 4 % COUNT_OF(kinds)];
    obstacle->enabled = kind != SCENARIO_EVENT_ENABLE;
    scenario_add_event(&self->made, kind, time_of(self, given))->id = copy_text(obstacle->id);
}

/* It goes there, pauses, and comes back; with no time for the way, it jumps. */
static void add_shuttle(builder *self, element given)
{
    scenario_obstacle *obstacle = add_box(self, given);
    if (!obstacle)
        return;
    double way = given.time % 4 / 2.0, pause = 0.25 + given.time / 4 % 8 / 2.0;
    *LIST_ADD(&obstacle->keyframes) =
        (scenario_keyframe){way, far_end(self, obstacle, given), pause};
    if (given.variety & 8)
        *LIST_ADD(&obstacle->keyframes) = (scenario_keyframe){2 * way + pause, obstacle->at, pause};
    obstacle->loop = given.variety & 4;
    if (given.variety / 16 % 4 == 0) {
        obstacle->moving = given.variety & 64;
        scenario_add_event(&self->made,
                           obstacle->moving ? SCENARIO_EVENT_STOP : SCENARIO_EVENT_START,
                           time_of(self, given))
            ->id = copy_text(obstacle->id);
    }
}

static bool has_movable_event(const builder *self)
{
    size_t count = self->made.events.count;
    return count > 0 && self->made.events.items[count - 1].kind != SCENARIO_EVENT_FILL;
}

/* The latest event, or else that of a new door, waits for an agent to come by. */
static void add_trigger(builder *self, element given)
{
    if (!has_movable_event(self) || given.time & 128)
        add_door(self, given);
    if (!has_movable_event(self))
        return;
    scenario_event *event = &self->made.events.items[self->made.events.count - 1];
    *LIST_ADD(&event->enters) =
        box_grown((nav_box){place(self, given.to), place(self, given.to)}, 1);
    event->time = 0;
    event->delay = given.time % 4 / 2.0;
    event->repeat = given.variety & 64;
    if (given.variety & 128 && !event->agent)
        event->agent = copy_text(some_agent(self, given)->id);
}

/* A grid has its own. */
static void add_threat(builder *self, element given)
{
    if (self->made.world.kind == NAV_WORLD_GRID)
        return;
    scenario_threat *threat =
        scenario_add_threat(&self->made, next_id(self).text, site_of(self, given));
    threat->radius = 0.25 + given.variety % 8 * 0.4;
}

static void add_link(builder *self, element given)
{
    nav_link link = nav_link_defaults(given.variety & 1 ? NAV_LINK_CLIMB : NAV_LINK_JUMP);
    link.from = place(self, given.at);
    link.to = place(self, given.to);
    link.duration = 0.25 + time_of(self, given) / 2;
    link.bidirectional = given.variety & 2;
    *LIST_ADD(&self->made.world.links) = link;
}

/* Edits keep the world as the game would only in the order in which they were drawn. Surfaces
 * cannot be edited, and get a link. */
static void add_edit(builder *self, element given)
{
    if (self->scene->source->kind == NAV_WORLD_SURFACES) {
        if (!subject_is_outside(self->scene->subject))
            add_link(self, given);
        return;
    }
    scenario_fills fills = {0};
    aim_edit(self->scene, &self->edits, site_of(self, given), given.variety, &fills);
    self->edited_at = fmax(self->edited_at, time_of(self, given));
    if (fills.count > 0)
        scenario_add_event(&self->made, SCENARIO_EVENT_FILL, self->edited_at)->fills = fills;
}

static void add_teleport(builder *self, element given)
{
    scenario_event *event =
        scenario_add_event(&self->made, SCENARIO_EVENT_TELEPORT, time_of(self, given));
    const scenario *made = &self->made;
    const char *id = some_agent(self, given)->id;
    if (given.variety % 4 == 1 && made->obstacles.count > 0)
        id = made->obstacles.items[0].id;
    if (given.variety % 4 == 2 && made->entities.count > 0)
        id = made->entities.items[0].id;
    event->id = copy_text(id);
    event->to = place(self, given.to);
}

static void remove_quarry(builder *self, element given)
{
    if (self->made.entities.count > 0)
        scenario_add_event(&self->made, SCENARIO_EVENT_REMOVE, time_of(self, given))->id =
            copy_text(self->made.entities.items[0].id);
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

static void add_script(builder *self, element given)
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

/* ---- Settings ---- */

static void set_caps(builder *self, element given)
{
    self->made.max_requests = given.variety % 4;
    self->made.obstacle_slots = given.time % 4;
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

/* What a pathfinder must heed, or be, for a feature to be a fair test of it. */
typedef enum { FOR_ANY, FOR_OBSTACLES, FOR_THREATS, FOR_OURS } audience;

static const struct {
    void (*add)(builder *, element);
    audience fair;
} features[] = {
    {add_other_agent, FOR_OBSTACLES},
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
    {add_group, FOR_OBSTACLES},
    {add_pursuer, FOR_OBSTACLES},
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
};

static bool is_fair(const scene *in, audience fair)
{
    const pathfinder *outside = pathfinder_of_graph(in->trial.model.graph);
    return !outside || fair == FOR_ANY ||
           (fair != FOR_OURS &&
            pathfinder_heeds(outside, fair == FOR_THREATS ? HEED_THREATS : HEED_OBSTACLES));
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
        size_t feature = header->elements[i].feature % COUNT_OF(features);
        if (is_fair(in, features[feature].fair))
            features[feature].add(&self, header->elements[i]);
    }
    free(self.way.items);
    scene_edits_free(&self.edits);
    return self.made;
}
