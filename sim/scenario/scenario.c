#include "sim/scenario/scenario.h"

#include "sim/blocks/items.h"
#include "sim/scenario/external.h"
#include "sim/scenario/schema.h"

#include <assert.h>
#include <math.h>
#include <string.h>

scenario scenario_defaults(nav_world_kind kind)
{
    scenario made;
    record_start(&scenario_type, &made, 0);
    record_start(&world_type, &made.world, (int)kind);
    return made;
}

scenario scenario_copy(const scenario *original)
{
    scenario copy;
    value_copy(&scenario_type, &copy, original);
    return copy;
}

void scenario_free(scenario *self)
{
    value_release(&scenario_type, self);
    *self = (scenario){0};
}

/* ---- Parts ----------------------------------------------------------------------------------- */

static void *add_record(void *list, const value_type *type, int kind)
{
    void *record = list_append(list, type->size);
    record_start(type, record, kind);
    return record;
}

void scenario_add_fill(scenario_fills *fills, nav_cell from, nav_cell to, const char *block)
{
    *LIST_ADD(fills) = (scenario_fill){from, to, copy_text(block)};
}

scenario_mesh *scenario_add_mesh(scenario_world *world, const char *file)
{
    scenario_mesh *mesh = add_record(&world->meshes, &mesh_type, 0);
    mesh->file = file ? copy_text(file) : NULL;
    return mesh;
}

scenario_agent *scenario_add_agent(scenario *self, const char *id, nav_vec3 at)
{
    scenario_agent *agent = add_record(&self->agents, &agent_type, 0);
    agent->id = copy_text(id);
    agent->at = at;
    return agent;
}

nav_algorithm scenario_algorithm(const scenario *self, const scenario_agent *agent)
{
    if (agent->algorithm != NAV_ALGORITHM_DEFAULT)
        return agent->algorithm;
    return self->world.kind == NAV_WORLD_SURFACES ? NAV_ALGORITHM_AREAS : NAV_ALGORITHM_ASTAR;
}

scenario_goal *scenario_add_goal(scenario_agent *agent, scenario_goal_kind kind)
{
    return add_record(&agent->goals, &goal_type, (int)kind);
}

scenario_obstacle *scenario_add_obstacle(scenario *self, const char *id, nav_vec3 at)
{
    scenario_obstacle *obstacle = add_record(&self->obstacles, &obstacle_type, 0);
    obstacle->id = copy_text(id);
    obstacle->at = at;
    return obstacle;
}

scenario_entity *scenario_add_entity(scenario *self, const char *id, nav_vec3 at)
{
    scenario_entity *entity = add_record(&self->entities, &entity_type, 0);
    entity->id = copy_text(id);
    entity->at = at;
    return entity;
}

scenario_threat *scenario_add_threat(scenario *self, const char *id, nav_vec3 at)
{
    scenario_threat *threat = add_record(&self->threats, &threat_type, 0);
    threat->id = copy_text(id);
    threat->at = at;
    return threat;
}

scenario_event *scenario_add_event(scenario *self, scenario_event_kind kind, double time)
{
    scenario_event *event = add_record(&self->events, &event_type, (int)kind);
    event->time = time;
    return event;
}

scenario_expectation *scenario_add_expectation(scenario *self, scenario_expectation_kind kind)
{
    return add_record(&self->expectations, &expectation_type, (int)kind);
}

scenario_threat scenario_threat_copy(const scenario_threat *original)
{
    scenario_threat copy;
    value_copy(&threat_type, &copy, original);
    return copy;
}

scenario_goal scenario_goal_defaults(scenario_goal_kind kind)
{
    scenario_goal goal;
    record_start(&goal_type, &goal, (int)kind);
    return goal;
}

scenario_agent scenario_agent_copy(const scenario_agent *original)
{
    scenario_agent copy;
    value_copy(&agent_type, &copy, original);
    return copy;
}

void scenario_fills_free(scenario_fills *fills)
{
    value_release(&fills_type, fills);
}

void scenario_mesh_free(scenario_mesh *mesh)
{
    value_release(&mesh_type, mesh);
}

void scenario_goal_free(scenario_goal *goal)
{
    value_release(&goal_type, goal);
}

void scenario_agent_free(scenario_agent *agent)
{
    value_release(&agent_type, agent);
}

void scenario_obstacle_free(scenario_obstacle *obstacle)
{
    value_release(&obstacle_type, obstacle);
}

void scenario_entity_free(scenario_entity *entity)
{
    value_release(&entity_type, entity);
}

void scenario_threat_free(scenario_threat *threat)
{
    value_release(&threat_type, threat);
}

void scenario_event_free(scenario_event *event)
{
    value_release(&event_type, event);
}

void scenario_expectation_free(scenario_expectation *expectation)
{
    value_release(&expectation_type, expectation);
}

/* ---- Look-ups -------------------------------------------------------------------------------- */

const char *scenario_actor_id(const scenario *self, scenario_actor actor)
{
    size_t i = actor.index;
    switch (actor.kind) {
    case SCENARIO_ACTOR_AGENT:
        return i < self->agents.count ? self->agents.items[i].id : NULL;
    case SCENARIO_ACTOR_OBSTACLE:
        return i < self->obstacles.count ? self->obstacles.items[i].id : NULL;
    case SCENARIO_ACTOR_ENTITY:
        return i < self->entities.count ? self->entities.items[i].id : NULL;
    case SCENARIO_ACTOR_THREAT:
        return i < self->threats.count ? self->threats.items[i].id : NULL;
    default:
        return NULL;
    }
}

bool scenario_next_actor(const scenario *self, scenario_actor *actor)
{
    actor->index++;
    while (actor->kind <= SCENARIO_ACTOR_THREAT && !scenario_actor_id(self, *actor))
        *actor = (scenario_actor){actor->kind + 1, 0};
    return actor->kind <= SCENARIO_ACTOR_THREAT;
}

scenario_actor scenario_find(const scenario *self, const char *id)
{
    for (scenario_actor each = {0}; scenario_next_actor(self, &each);)
        if (strcmp(scenario_actor_id(self, each), id) == 0)
            return each;
    return (scenario_actor){SCENARIO_ACTOR_NONE, 0};
}

uint32_t scenario_ticks_in(const scenario *self, double seconds)
{
    /* 0.15 s is 3 ticks at 20 a second, though the product rounds to a little more. */
    double ticks = ceil(seconds * self->tick_rate - 1e-9);
    return ticks <= 0 ? 0 : ticks < INT32_MAX ? (uint32_t)ticks : INT32_MAX;
}

nav_box scenario_obstacle_box(const scenario_obstacle *obstacle, nav_vec3 at)
{
    nav_vec3 size = obstacle->size;
    return (nav_box){{at.x - size.x / 2, at.y, at.z - size.z / 2},
                     {at.x + size.x / 2, at.y + size.y, at.z + size.z / 2}};
}

bool scenario_obstacle_has_course(const scenario_obstacle *obstacle)
{
    return obstacle->keyframes.count > 0 || (obstacle->path.count > 0 && obstacle->speed > 0);
}

const char *scenario_check_name(scenario_check_kind kind)
{
    return check_names[kind];
}

const char *scenario_effect_name(size_t number)
{
    return effects_type.fields[number].key;
}

int32_t scenario_effect_level(const nav_effects *effects, size_t number)
{
    int32_t level;
    memcpy(&level, (const char *)effects + effects_type.fields[number].offset, sizeof level);
    return level;
}

static nav_hands hands_of(const scenario *self, const scenario_body *body)
{
    nav_hands made = {.can_dig = body->can_dig,
                      .latency_ticks = scenario_ticks_in(self, body->latency)};
    for (size_t i = 0; i < NAV_ITEM_LIMIT && body->inventory[i].count > 0; i++) {
        made.items[i] = body->inventory[i];
        if (item_is_building_block(made.items[i].kind))
            made.blocks += made.items[i].count;
    }
    return made;
}

nav_body_def scenario_body_to_nav(const scenario *self, scenario_body body)
{
    nav_body_def def = nav_body_defaults(self->world.kind);
    if (self->world.kind == NAV_WORLD_SURFACES) {
        def.radius = self->world.profile.radius;
        def.height = self->world.profile.height;
        def.collision_mask = body.collision_mask;
    }
    def.radius = body.radius > 0 ? body.radius : def.radius;
    def.height = body.height > 0 ? body.height : def.height;
    if (self->world.kind == NAV_WORLD_SURFACES)
        def.tolerance = external_body_tolerance(def.radius);
    def.speed = body.speed > 0 ? body.speed : def.speed;
    def.tick_rate = self->tick_rate;
    def.jump_boost = body.jump_boost;
    def.radius_z = body.radius_z;
    def.flying = body.flying;
    def.terrain = body.terrain;
    def.turn_rate = body.turn_rate;
    def.acceleration = body.acceleration;
    def.effects = body.effects;
    def.health = body.health > 0 ? body.health : def.health;
    def.invulnerable = body.invulnerable;
    def.hands = hands_of(self, &body);
    return def;
}

nav_threat_def scenario_threat_to_nav(const scenario_threat *threat)
{
    static const nav_threat_reach reaches[] = {[SCENARIO_AGAINST_BOTH] = NAV_AGAINST_BOTH,
                                               [SCENARIO_AGAINST_GROUND] = NAV_AGAINST_GROUND,
                                               [SCENARIO_AGAINST_AIR] = NAV_AGAINST_AIR};
    nav_threat_def def = nav_threat_defaults();
    def.position = threat->at;
    def.radius = threat->radius;
    def.against = reaches[threat->against];
    def.memory = threat->memory;
    return def;
}

nav_caution scenario_caution(const scenario_agent *agent)
{
    return agent->avoid_threats ? agent->caution : (nav_caution){.cost = 0};
}

nav_goal scenario_goal_to_nav(const scenario_goal *goal)
{
    static const nav_goal_kind kinds[] = {
        [SCENARIO_GOAL_TO] = NAV_GOAL_TO,
        [SCENARIO_GOAL_TO_NEAREST] = NAV_GOAL_NEAREST,
        [SCENARIO_GOAL_TO_ENTITY] = NAV_GOAL_PURSUE,
        [SCENARIO_GOAL_FOLLOW] = NAV_GOAL_FOLLOW,
    };
    assert(goal->kind < COUNT_OF(kinds));
    bool single = goal->kind == SCENARIO_GOAL_TO;
    nav_goal made = nav_goal_defaults(kinds[goal->kind]);
    made.targets = single ? &goal->to : goal->targets.items;
    made.target_count = single ? 1 : (uint32_t)goal->targets.count;
    made.distance = goal->distance;
    made.require_sight = goal->require_los;
    made.partial = goal->partial;
    made.max_cost = goal->max_cost;
    made.max_drop = goal->max_drop;
    made.validate = goal->validate_path;
    made.select_max_work = (uint64_t)ceil(goal->max_time_ms * NAV_WORK_PER_MILLISECOND);
    made.validate_max_work = (uint64_t)goal->validate_max_nodes;
    made.duration = goal->duration;
    made.repath_interval = goal->repath_interval;
    return made;
}
