/* The keys of a scenario, with their ranges and defaults. Rows are read and written in order. */
#include "sim/import/query_table.h"
#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

enum {
    ACTOR_LIMIT = 20000, /* of agents, of obstacles, of entities and of places */
    ITEM_LIMIT = 1000000,
    TIME_LIMIT = 1000000,
    DISTANCE_LIMIT = 1000000000,
    COUNT_LIMIT = 1000000000,
    SPEED_LIMIT = 1000,
    LATENCY_LIMIT = 60,
    TICK_RATE_LIMIT = 1000
};

#define SECONDS NUMBER(0, TIME_LIMIT)
#define DISTANCE NUMBER(0, DISTANCE_LIMIT)
#define HANDLING NUMBER(0.001, NAV_HANDLING_LIMIT)
#define POSITIONS(fewest) LIST_OF(&position_type, fewest, ITEM_LIMIT)
#define AGENT KIND(SCENARIO_ACTOR_AGENT)
#define OBSTACLE KIND(SCENARIO_ACTOR_OBSTACLE)
#define ENTITY KIND(SCENARIO_ACTOR_ENTITY)
#define THREAT KIND(SCENARIO_ACTOR_THREAT)

#define EFFECT(name) KEY(#name, nav_effects, name, WHOLE(0, NAV_EFFECT_LIMIT))

static const field effect_fields[] = {
    EFFECT(speed),      EFFECT(slowness),        EFFECT(slow_falling),
    EFFECT(levitation), EFFECT(depth_strider),   EFFECT(swift_sneak),
    EFFECT(haste),      EFFECT(water_breathing), END,
};

const value_type effects_type = {AS_RECORD(nav_effects, effect_fields)};

#define BODY_KEYS(record)                                                                          \
    KEY("radius", record, body.radius, NUMBER(0.001, NAV_BODY_SIZE_LIMIT / 2.0)),                  \
        KEY("height", record, body.height, NUMBER(0.001, NAV_BODY_SIZE_LIMIT)),                    \
        KEY("speed", record, body.speed, POSITIVE(SPEED_LIMIT)),                                   \
        KEY("collision_mask", record, body.collision_mask, &mask_type),                            \
        KEY("jump_boost", record, body.jump_boost, WHOLE(0, NAV_JUMP_BOOST_LIMIT)),                \
        BLOCK_KEY("effects", record, body.effects, &effects_type),                                 \
        GRID_KEY("radius_z", record, body.radius_z, NUMBER(0.001, NAV_BODY_SIZE_LIMIT / 2.0)),     \
        GRID_KEY("flying", record, body.flying, &bool_type),                                       \
        GRID_KEY("terrain", record, body.terrain, &own_terrain_type),                              \
        OFF_BLOCKS_KEY("turn_rate", record, body.turn_rate, HANDLING),                             \
        OFF_BLOCKS_KEY("acceleration", record, body.acceleration, HANDLING)

/* An entity has none of these: the world never harms it, and it never acts. */
#define PLAYER_KEYS(record)                                                                        \
    BLOCK_KEY("health", record, body.health, POSITIVE(NAV_HEALTH_LIMIT)),                          \
        BLOCK_KEY("invulnerable", record, body.invulnerable, &bool_type),                          \
        BLOCK_KEY("can_dig", record, body.can_dig, &bool_type),                                    \
        BLOCK_KEY("inventory", record, body.inventory, &inventory_type),                           \
        BLOCK_KEY("latency", record, body.latency, NUMBER(0, LATENCY_LIMIT))

/* ---- Goals and inputs ------------------------------------------------------------------------ */

#define TO KIND(SCENARIO_GOAL_TO)
#define TO_NEAREST KIND(SCENARIO_GOAL_TO_NEAREST)
#define TO_ENTITY KIND(SCENARIO_GOAL_TO_ENTITY)
#define FOLLOW KIND(SCENARIO_GOAL_FOLLOW)

static const field goal_fields[] = {
    SELECT(SCENARIO_GOAL_TO, "to", scenario_goal, to, &position_type),
    SELECT(SCENARIO_GOAL_TO_NEAREST, "to_nearest", scenario_goal, targets, POSITIONS(1)),
    SELECT(SCENARIO_GOAL_TO_ENTITY, "to_entity", scenario_goal, quarry, REFERENCE(ENTITY | AGENT)),
    SELECT(SCENARIO_GOAL_FOLLOW, "follow", scenario_goal, quarry, REFERENCE(ENTITY | AGENT)),
    SELECT(SCENARIO_GOAL_WAIT, "wait", scenario_goal, duration, SECONDS),
    NEED_OF(FOLLOW, "for", scenario_goal, duration, SECONDS),
    KEY_OF(TO | TO_NEAREST | FOLLOW, "distance", scenario_goal, distance, DISTANCE),
    KEY_OF(TO, "partial", scenario_goal, partial, &bool_type),
    KEY_OF(TO | TO_NEAREST, "max_cost", scenario_goal, max_cost, POSITIVE(DISTANCE_LIMIT)),
    KEY_OF(TO_NEAREST, "max_time_ms", scenario_goal, max_time_ms, POSITIVE(COUNT_LIMIT)),
    KEY_OF(TO_NEAREST, "validate_path", scenario_goal, validate_path, &bool_type),
    KEY_OF(TO_NEAREST, "validate_max_nodes", scenario_goal, validate_max_nodes,
           WHOLE(1, COUNT_LIMIT)),
    KEY_OF(TO_ENTITY, "attack_range", scenario_goal, distance, DISTANCE),
    KEY_OF(TO_NEAREST | TO_ENTITY, "require_los", scenario_goal, require_los, &bool_type),
    KEY_OF(TO_ENTITY, "timeout", scenario_goal, duration, SECONDS),
    KEY_OF(TO_ENTITY | FOLLOW, "repath_interval", scenario_goal, repath_interval, SECONDS),
    END,
};

static void start_goal(void *record, int kind)
{
    static const scenario_goal defaults[] = {
        {.kind = SCENARIO_GOAL_TO, .distance = 0.5},
        {.kind = SCENARIO_GOAL_TO_NEAREST,
         .distance = 2.5,
         .max_time_ms = 1000,
         .validate_path = true,
         .validate_max_nodes = 5000},
        {.kind = SCENARIO_GOAL_TO_ENTITY,
         .distance = 3,
         .require_los = true,
         .duration = 10,
         .repath_interval = 0.5},
        {.kind = SCENARIO_GOAL_FOLLOW, .distance = 3, .repath_interval = 0.5},
        {.kind = SCENARIO_GOAL_WAIT},
    };
    *(scenario_goal *)record = defaults[kind];
}

const value_type goal_type = {AS_RECORD(scenario_goal, goal_fields), .has_kinds = true,
                              .start = start_goal};

static const field input_fields[] = {
    NEED("ticks", scenario_input, ticks, WHOLE(1, COUNT_LIMIT)),
    KEY("heading", scenario_input, controls, &heading_type),
    KEY("yaw", scenario_input, controls, &yaw_type),
    BLOCK_KEY("pitch", scenario_input, controls.pitch, NUMBER(-90, 90)),
    KEY("throttle", scenario_input, controls.throttle, POSITIVE(1)),
    KEY("forward", scenario_input, controls.forward, &bool_type),
    BLOCK_KEY("back", scenario_input, controls.back, &bool_type),
    BLOCK_KEY("left", scenario_input, controls.left, &bool_type),
    BLOCK_KEY("right", scenario_input, controls.right, &bool_type),
    KEY("sprint", scenario_input, controls.sprint, &bool_type),
    KEY("jump", scenario_input, controls.jump, &bool_type),
    KEY("sneak", scenario_input, controls.sneak, &bool_type),
    BLOCK_KEY("use", scenario_input, use, &target_type),
    BLOCK_KEY("dig", scenario_input, dig, &target_type),
    BLOCK_KEY("place", scenario_input, place, &placement_type),
    END,
};

static bool finish_input(reader *in, const cJSON *node, void *record)
{
    const scenario_input *input = record;
    if (input->use.given + input->dig.given + input->place.given > 1)
        return REFUSE(in, node, "an input takes only one of \"use\", \"dig\" and \"place\"");
    return !json_member(node, "heading") || !json_member(node, "yaw") ||
           REFUSE(in, node, "an input takes \"heading\" or \"yaw\", not both");
}

static const value_type input_type = {AS_RECORD(scenario_input, input_fields),
                                      .finish = finish_input};

/* ---- Agents ---------------------------------------------------------------------------------- */

static const char *const threat_rule_names[] = {"ignore", "cost", "forbid", NULL};

/* The keys that `agents_from` shares. */
#define AGENT_SETTINGS                                                                             \
    BODY_KEYS(scenario_agent), PLAYER_KEYS(scenario_agent),                                        \
        BLOCK_KEY("velocity", scenario_agent, velocity, &velocity_type),                           \
        KEY("model", scenario_agent, model, &model_type),                                          \
        KEY("select_model", scenario_agent, select_model, &model_type),                            \
        KEY("algorithm", scenario_agent, algorithm, &algorithm_type),                              \
        KEY("avoid_agents", scenario_agent, avoid_agents, &bool_type),                             \
        KEY("auto_repath", scenario_agent, auto_repath, &bool_type),                               \
        KEY("start_time", scenario_agent, start_time, SECONDS),                                    \
        KEY("repath_delay", scenario_agent, repath_delay, SECONDS),                                \
        KEY("blocked_timeout", scenario_agent, blocked_timeout, SECONDS),                          \
        KEY("stuck_timeout", scenario_agent, stuck_timeout, POSITIVE(TIME_LIMIT)),                 \
        KEY("avoid_threats", scenario_agent, avoid_threats, &bool_type),                           \
        KEY("active_threats", scenario_agent, caution.active, CHOICE(threat_rule_names)),          \
        KEY("remembered_threats", scenario_agent, caution.remembered, CHOICE(threat_rule_names)),  \
        KEY("threat_cost", scenario_agent, caution.cost, NUMBER(0, NAV_COST_MULTIPLIER_LIMIT)),    \
        KEY("script", scenario_agent, script, &script_type)

static const field agent_fields[] = {
    NEED("id", scenario_agent, id, &id_type),
    NEED("at", scenario_agent, at, &position_type),
    AGENT_SETTINGS,
    KEY("goals", scenario_agent, goals, LIST_OF(&goal_type, 0, ITEM_LIMIT)),
    KEY("inputs", scenario_agent, inputs, LIST_OF(&input_type, 0, ITEM_LIMIT)),
    END,
};

static void start_agent(void *record, int kind UNUSED)
{
    *(scenario_agent *)record = (scenario_agent){.algorithm = NAV_ALGORITHM_DEFAULT,
                                                 .avoid_agents = true,
                                                 .avoid_threats = true,
                                                 .caution = nav_caution_defaults(),
                                                 .auto_repath = true,
                                                 .repath_delay = 0.5,
                                                 .blocked_timeout = 5,
                                                 .stuck_timeout = 8};
}

static bool finish_agent(reader *in, const cJSON *node, void *record)
{
    const scenario_agent *agent = record;
    if ((agent->goals.count > 0) + (agent->inputs.count > 0) + (agent->script.text != NULL) > 1)
        return REFUSE(in, node, "an agent takes only one of \"goals\", \"script\" and \"inputs\"");
    for (size_t i = 0; i < agent->goals.count; i++) {
        const char *quarry = agent->goals.items[i].quarry;
        if (quarry && strcmp(quarry, agent->id) == 0)
            return REFUSE(in, node, "\"%s\" cannot go after itself", quarry);
    }
    return check_fits_profile(in, node, agent->body);
}

const value_type agent_type = {AS_RECORD(scenario_agent, agent_fields), .start = start_agent,
                               .finish = finish_agent};

typedef struct {
    scenario_agent agent; /* first, so that AGENT_SETTINGS fits. Its id starts each of theirs */
    char *file;
    int32_t count; /* 0 is every row */
} agent_batch;

static const field batch_fields[] = {
    NEED("file", agent_batch, file, &file_type),
    KEY("count", agent_batch, count, WHOLE(1, ACTOR_LIMIT)),
    KEY("id", agent_batch, agent.id, &name_type),
    AGENT_SETTINGS,
    END,
};

static const value_type batch_type = {AS_RECORD(agent_batch, batch_fields), .start = start_agent};

static bool add_batch(reader *in, const cJSON *node, const agent_batch *batch,
                      const query_table *trips, scenario *self)
{
    size_t count = batch->count ? (size_t)batch->count : trips->count;
    if (count > trips->count)
        return REFUSE(in, node, "\"count\" is %zu, but %s ends at row %zu", count, batch->file,
                      trips->count);
    if (self->agents.count + count > ACTOR_LIMIT)
        return REFUSE(in, node, "that makes more than the limit of %d agents", ACTOR_LIMIT);
    for (size_t i = 0; i < count; i++) {
        const query *trip = &trips->items[i];
        if (!check_position(in, node, trip->from) || !check_position(in, node, trip->to))
            return FAIL_WITHIN(in->why, "%s:%zu", batch->file, trip->line);
        scenario_agent *agent = LIST_ADD(&self->agents);
        *agent = scenario_agent_copy(&batch->agent);
        free(agent->id);
        agent->id = text_format("%s-%zu", batch->agent.id ? batch->agent.id : "agent", i);
        agent->at = trip->from;
        if (!agent->script.text)
            scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = trip->to;
        else if (i > 0 && !count_script(in, node, &agent->script))
            return false;
        reader_note_id(in, node, agent->id);
    }
    return true;
}

/* `value` is the whole scenario. */
static bool read_agents_from(reader *in, const cJSON *node, const value_type *type UNUSED,
                             void *value)
{
    agent_batch batch = {0};
    query_table trips = {0};
    bool valid = read_record(in, node, &batch_type, &batch) &&
                 reader_may_open(in, node, batch.file) &&
                 (query_table_load(batch.file, &trips, in->why) || reader_blame(in, node)) &&
                 add_batch(in, node, &batch, &trips, value);
    free(trips.items);
    value_release(&batch_type, &batch);
    return valid;
}

/* ---- Obstacles, entities, threats and events ------------------------------------------------- */

static const field keyframe_fields[] = {
    NEED("time", scenario_keyframe, time, SECONDS),
    NEED("at", scenario_keyframe, at, &position_type),
    KEY("pause", scenario_keyframe, pause, SECONDS),
    END,
};

static const field obstacle_fields[] = {
    NEED("id", scenario_obstacle, id, &id_type),
    NEED("at", scenario_obstacle, at, &position_type),
    NEED("size", scenario_obstacle, size, &size_type),
    KEY("path", scenario_obstacle, path, POSITIONS(0)),
    KEY("speed", scenario_obstacle, speed, NUMBER(0, SPEED_LIMIT)),
    KEY("keyframes", scenario_obstacle, keyframes,
        LIST_OF(TYPE(AS_RECORD(scenario_keyframe, keyframe_fields)), 0, ITEM_LIMIT)),
    KEY("moving", scenario_obstacle, moving, &bool_type),
    KEY("loop", scenario_obstacle, loop, &bool_type),
    KEY("enabled", scenario_obstacle, enabled, &bool_type),
    KEY("platform", scenario_obstacle, platform, &bool_type),
    END,
};

static bool finish_obstacle(reader *in, const cJSON *node, void *record)
{
    const scenario_obstacle *obstacle = record;
    if (obstacle->platform && in->scenario->world.kind == NAV_WORLD_GRID)
        return REFUSE(in, node, "a grid has one level, so no body could stand on a \"platform\"");
    if (obstacle->keyframes.count == 0)
        return true;
    if (obstacle->path.count || json_member(node, "speed"))
        return REFUSE(in, node,
                      "an obstacle moves by \"keyframes\" or by \"path\" and \"speed\", not both");
    double departure = 0;
    for (size_t i = 0; i < obstacle->keyframes.count; i++) {
        const scenario_keyframe *frame = &obstacle->keyframes.items[i];
        if (frame->time < departure - SAME_TIME)
            return REFUSE(in, node,
                          "keyframes[%zu] is at %g s, but the one before lasts until %g s", i,
                          frame->time, departure);
        departure = frame->time + frame->pause;
    }
    return !obstacle->loop || departure * in->scenario->tick_rate >= 1 - SAME_TIME ||
           REFUSE(in, node, "keyframes that \"loop\" must last for a tick at least");
}

const value_type obstacle_type = {
    AS_RECORD(scenario_obstacle, obstacle_fields),
    DEFAULTS(scenario_obstacle, .size = {1, 1, 1}, .speed = 1, .enabled = true, .moving = true),
    .finish = finish_obstacle};

static const char *const behavior_names[] = {"still", "patrol", "wander", "flee", NULL};

static const field entity_fields[] = {
    NEED("id", scenario_entity, id, &id_type),
    KEY("type", scenario_entity, type, &name_type),
    NEED("at", scenario_entity, at, &position_type),
    KEY("behavior", scenario_entity, behavior, CHOICE(behavior_names)),
    KEY("path", scenario_entity, path, POSITIONS(0)),
    KEY("health", scenario_entity, health, POSITIVE(NAV_HEALTH_LIMIT)),
    BODY_KEYS(scenario_entity),
    END,
};

static bool finish_entity(reader *in, const cJSON *node, void *record)
{
    scenario_entity *entity = record;
    if (entity->path.count && !json_member(node, "behavior"))
        entity->behavior = SCENARIO_BEHAVIOR_PATROL;
    if ((entity->behavior == SCENARIO_BEHAVIOR_PATROL) != (entity->path.count > 0))
        return REFUSE(in, node, "the behavior \"patrol\" needs a \"path\", and no other takes one");
    return true;
}

const value_type entity_type = {AS_RECORD(scenario_entity, entity_fields), .finish = finish_entity};

static const char *const against_names[] = {"both", "ground", "air", NULL};

static const field threat_fields[] = {
    NEED("id", scenario_threat, id, &id_type),
    NEED("at", scenario_threat, at, &position_type),
    NEED("radius", scenario_threat, radius, NUMBER(0.001, NAV_COORDINATE_LIMIT)),
    KEY("against", scenario_threat, against, CHOICE(against_names)),
    KEY("memory", scenario_threat, memory, SECONDS),
    KEY("path", scenario_threat, path, POSITIONS(0)),
    KEY("speed", scenario_threat, speed, NUMBER(0, SPEED_LIMIT)),
    KEY("loop", scenario_threat, loop, &bool_type),
    KEY("enabled", scenario_threat, enabled, &bool_type),
    END,
};

const value_type threat_type = {
    AS_RECORD(scenario_threat, threat_fields),
    DEFAULTS(scenario_threat, .radius = 1, .speed = 1, .enabled = true)};

static bool read_subject(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!cJSON_IsString(node) || strcmp(node->valuestring, "*") != 0)
        return read_reference(in, node, type, value);
    if (!in->scenario->agents.count)
        return REFUSE(in, node, "\"*\" stands for every agent, and there are none");
    return read_string(in, node, type, value);
}

#define SUBJECT TYPE(AS_STRING, .read = read_subject, .actors = AGENT)
#define BOXES TYPE(AS_LIST(&box_type), .min = 1, .max = ITEM_LIMIT, .takes_one = true)

static const field event_fields[] = {
    SHOW("time", scenario_event, time, SECONDS),
    KEY("enters", scenario_event, enters, BOXES),
    KEY("agent", scenario_event, agent, SUBJECT),
    KEY("delay", scenario_event, delay, SECONDS),
    KEY("repeat", scenario_event, repeat, &bool_type),
    SELECT(SCENARIO_EVENT_ENABLE, "enable", scenario_event, id, REFERENCE(OBSTACLE | THREAT)),
    SELECT(SCENARIO_EVENT_DISABLE, "disable", scenario_event, id, REFERENCE(OBSTACLE | THREAT)),
    SELECT(SCENARIO_EVENT_REMOVE, "remove", scenario_event, id,
           REFERENCE(OBSTACLE | ENTITY | THREAT)),
    SELECT(SCENARIO_EVENT_FILL, "fill", scenario_event, fills, &fills_type),
    SELECT(SCENARIO_EVENT_REBAKE, "rebake", scenario_event, volumes, &volumes_type),
    SELECT(SCENARIO_EVENT_TELEPORT, "teleport", scenario_event, id,
           REFERENCE(AGENT | OBSTACLE | ENTITY | THREAT)),
    SELECT(SCENARIO_EVENT_START, "start", scenario_event, id, REFERENCE(OBSTACLE)),
    SELECT(SCENARIO_EVENT_STOP, "stop", scenario_event, id, REFERENCE(OBSTACLE)),
    NEED_OF(KIND(SCENARIO_EVENT_TELEPORT), "to", scenario_event, to, &position_type),
    END,
};

static bool finish_event(reader *in, const cJSON *node, void *record)
{
    const scenario_event *event = record;
    if (!event->enters.count && !json_member(node, "time"))
        return REFUSE(in, node, "an event needs a \"time\", or a box that an agent \"enters\"");
    if (!event->enters.count && (event->agent || event->delay > 0 || event->repeat))
        return REFUSE(in, node,
                      "\"agent\", \"delay\" and \"repeat\" apply to \"enters\", which is missing");
    return event->kind != SCENARIO_EVENT_REBAKE || in->scenario->world.kind == NAV_WORLD_SURFACES ||
           REFUSE(in, node, "only a world of colliders or meshes has a graph to \"rebake\"");
}

const value_type event_type = {AS_RECORD(scenario_event, event_fields), .has_kinds = true,
                               .finish = finish_event};

/* ---- Expectations and the check -------------------------------------------------------------- */

#define NEAR_DISTANCE 0.5

static const field near_fields[] = {
    NEED("at", scenario_near, at, &position_type),
    SHOW("distance", scenario_near, distance, DISTANCE),
    END,
};

static const field route_fields[] = {
    NEED("from", scenario_route, from, &position_type),
    NEED("to", scenario_route, to, &position_type),
    SHOW("reachable", scenario_route, reachable, &bool_type),
    KEY("max_length", scenario_route, max_length, OPTION(DISTANCE_LIMIT, false)),
    BLOCK_KEY("max_actions", scenario_route, max_actions, OPTION(COUNT_LIMIT, true)),
    END,
};

#define EXPECT(key, member, type)                                                                  \
    KEY_OF(KIND(SCENARIO_EXPECT_AGENT), key, scenario_expectation, member, type)

static const field expectation_fields[] = {
    SELECT(SCENARIO_EXPECT_AGENT, "agent", scenario_expectation, agent, SUBJECT),
    SELECT(
        SCENARIO_EXPECT_ROUTE, "route", scenario_expectation, route,
        TYPE(AS_RECORD(scenario_route, route_fields), DEFAULTS(scenario_route, .reachable = true))),
    SELECT(SCENARIO_EXPECT_CONNECTED, "connected", scenario_expectation, connected, POSITIONS(2)),
    ROW("blocks", offsetof(scenario_expectation, blocks), &fills_type,
        FIELD_SELECTS | FIELD_REQUIRED | FIELD_ON_BLOCKS, KIND(SCENARIO_EXPECT_BLOCKS)),
    EXPECT("status", statuses, &statuses_type),
    EXPECT("within", within, OPTION(TIME_LIMIT, false)),
    EXPECT("not_before", not_before, OPTION(TIME_LIMIT, false)),
    EXPECT("near", near,
           TYPE(AS_RECORD(scenario_near, near_fields), .optional = true,
                DEFAULTS(scenario_near, .distance = NEAR_DISTANCE))),
    EXPECT("target", target, OPTION(ITEM_LIMIT, true)),
    EXPECT("max_distance", max_distance, OPTION(DISTANCE_LIMIT, false)),
    EXPECT("max_repaths", max_repaths, OPTION(COUNT_LIMIT, true)),
    EXPECT("max_recoveries", max_recoveries, OPTION(COUNT_LIMIT, true)),
    EXPECT("max_fall", max_fall, OPTION(DISTANCE_LIMIT, false)),
    ROW("max_damage", offsetof(scenario_expectation, max_damage), OPTION(DISTANCE_LIMIT, false),
        FIELD_ON_BLOCKS, KIND(SCENARIO_EXPECT_AGENT)),
    EXPECT("max_under_threat", max_under_threat, OPTION(TIME_LIMIT, false)),
    EXPECT("avoids", avoids, BOXES),
    EXPECT("visits", visits, BOXES),
    EXPECT("positions", positions, LIST_OF(&point_type, 1, ITEM_LIMIT)),
    EXPECT("tolerance", tolerance, DISTANCE),
    ROW("refused", offsetof(scenario_expectation, refused), &refusals_type, FIELD_ON_BLOCKS,
        KIND(SCENARIO_EXPECT_AGENT)),
    END,
};

static bool finish_expectation(reader *in, const cJSON *node, void *record)
{
    const scenario_expectation *expectation = record;
    if (json_member(node, "tolerance") && !expectation->positions.count)
        return REFUSE(in, node, "\"tolerance\" applies to \"positions\", which is missing");
    if (expectation->kind == SCENARIO_EXPECT_AGENT && cJSON_GetArraySize(node) == 1)
        return REFUSE(in, node, "it expects nothing of the agent; add a key such as \"status\"");
    if (expectation->kind == SCENARIO_EXPECT_BLOCKS && !expectation->blocks.count)
        return REFUSE(in, node, "\"blocks\" is empty, so it could never fail");
    return true;
}

const value_type expectation_type = {
    AS_RECORD(scenario_expectation, expectation_fields), .has_kinds = true,
    DEFAULTS(scenario_expectation, .tolerance = 1e-6, .near.distance = NEAR_DISTANCE,
             .route.reachable = true),
    .finish = finish_expectation};

const char *const check_names[] = {
    "reachability", "phantom",       "missed",     "cost",     "physics",   "unwalkable",
    "clipping",     "harmful",       "unfollowed", "pipeline", "invariant", "nondeterministic",
    "stranded",     "false_arrival", "deadlock",   NULL,
};

static const field check_fields[] = {
    NEED("kind", scenario_check, kind, CHOICE(check_names)),
    SHOW("model", scenario_check, model, &model_type),
    SHOW("against", scenario_check, against, &model_type),
    SHOW("from", scenario_check, from, &position_type),
    SHOW("to", scenario_check, to, &position_type),
    BODY_KEYS(scenario_check),
    PLAYER_KEYS(scenario_check),
    KEY("stuck_timeout", scenario_check, stuck_timeout, POSITIVE(TIME_LIMIT)),
    KEY("needs", scenario_check, needs, &needs_type),
    KEY("earlier", scenario_check, earlier, &earlier_type),
    END,
};

static bool finish_check(reader *in, const cJSON *node, void *record)
{
    return ((scenario_check *)record)->kind >= SCENARIO_CHECK_PIPELINE ||
           (json_member(node, "from") && json_member(node, "to")) ||
           REFUSE(in, node, "this kind of check needs \"from\" and \"to\"");
}

/* ---- The whole ------------------------------------------------------------------------------- */

enum { FORMAT_VERSION = 1 };

static bool read_version(reader *in, const cJSON *node, const value_type *type UNUSED,
                         void *value UNUSED)
{
    if (!cJSON_IsNumber(node))
        return reader_expected(in, node, "a number");
    return node->valuedouble == FORMAT_VERSION ||
           REFUSE(in, node, "version %.15g is not supported; this program reads version %d",
                  node->valuedouble, FORMAT_VERSION);
}

static void write_version(writer *out, const char *key, const value_type *type UNUSED,
                          const void *value UNUSED)
{
    json_write_integer(&out->json, key, FORMAT_VERSION);
}

static bool read_tick_rate(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!read_number(in, node, type, value))
        return false;
    return in->scenario->world.kind != NAV_WORLD_BLOCKS ||
           node->valuedouble == NAV_BLOCK_TICK_RATE ||
           REFUSE(in, node, "a block world runs at %d ticks a second only", NAV_BLOCK_TICK_RATE);
}

enum { JITTER_LIMIT = 100 };

static const field jitter_fields[] = {
    KEY("position", scenario_jitter, position, NUMBER(0, JITTER_LIMIT)),
    KEY("start_time", scenario_jitter, start_time, SECONDS),
    KEY("event_time", scenario_jitter, event_time, SECONDS),
    END,
};

#define LINES_OF(type, most) TYPE(AS_LIST(type), .max = (most), .spread = true)

static const char *const traffic_names[] = {"priority", "reservations", NULL};

static const field scenario_fields[] = {
    SKIPPED("$schema"),
    SKIPPED("written_by"),
    SKIPPED("extends"),
    ROW("version", 0,
        TYPE(.read = read_version, .write = write_version,
             FORMS(WHOLE(FORMAT_VERSION, FORMAT_VERSION))),
        FIELD_SHOWN, 0),
    KEY("name", scenario, name, &name_type),
    KEY("description", scenario, description, &text_type),
    KEY("known_failure", scenario, known_failure, &name_type),
    KEY("spot", scenario, spot, &spot_type),
    KEY("seed", scenario, seed, &seed_type),
    KEY("jitter", scenario, jitter, TYPE(AS_RECORD(scenario_jitter, jitter_fields))),
    KEY("tick_rate", scenario, tick_rate,
        TYPE(.size = sizeof(double), .read = read_tick_rate, .write = write_number, .min = 1,
             .max = TICK_RATE_LIMIT)),
    KEY("max_time", scenario, max_time, POSITIVE(TIME_LIMIT)),
    KEY("budget", scenario, budget, WHOLE(1, COUNT_LIMIT)),
    KEY("traffic", scenario, traffic, CHOICE(traffic_names)),
    KEY("max_requests", scenario, max_requests, WHOLE(1, COUNT_LIMIT)),
    KEY("obstacle_slots", scenario, obstacle_slots, WHOLE(1, COUNT_LIMIT)),
    KEY("places", scenario, places,
        MAP_OF(scenario_place, &name_type, at, &point_type, ACTOR_LIMIT)),
    NEED("world", scenario, world, &world_type),
    KEY("agents", scenario, agents, LINES_OF(&agent_type, ACTOR_LIMIT)),
    ROW("agents_from", 0, TYPE(.read = read_agents_from, FORMS(&batch_type)), 0, 0),
    KEY("obstacles", scenario, obstacles, LINES_OF(&obstacle_type, ACTOR_LIMIT)),
    KEY("entities", scenario, entities, LINES_OF(&entity_type, ACTOR_LIMIT)),
    KEY("threats", scenario, threats, LINES_OF(&threat_type, ACTOR_LIMIT)),
    KEY("events", scenario, events, LINES_OF(&event_type, ITEM_LIMIT)),
    KEY("expect", scenario, expectations, LINES_OF(&expectation_type, ITEM_LIMIT)),
    KEY("check", scenario, check,
        TYPE(AS_RECORD(scenario_check, check_fields), .optional = true, .finish = finish_check)),
    END,
};

const value_type scenario_type = {
    HOLDS(scenario, scenario_fields), .write = write_record,
    DEFAULTS(scenario, .seed = 1, .tick_rate = NAV_BLOCK_TICK_RATE, .max_time = 60),
    .spread = true};
