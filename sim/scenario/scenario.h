/* A scenario as a plain value, with `extends`, `agents_from`, places and model files resolved.
 *
 * It owns every string, list and model in it, all from malloc. To build one, start from the
 * defaults and add to them:
 *
 *     scenario made = scenario_defaults(NAV_WORLD_BLOCKS);
 *     scenario_add_fill(&made.world.fills, corner, other_corner, "stone");
 *     scenario_agent *bot = scenario_add_agent(&made, "bot", start);
 *     scenario_add_goal(bot, SCENARIO_GOAL_TO)->to = end;
 *
 * Positions are in world coordinates, on grids too. Times are simulated seconds.
 * See also world.h (its nav_world) and override.h (what a command line changes). */
#ifndef SIM_SCENARIO_SCENARIO_H
#define SIM_SCENARIO_SCENARIO_H

#include "sim/import/mesh_file.h"
#include "sim/import/world_file.h"
#include "sim/json/writer.h"
#include "sim/scenario/model.h"

typedef LIST(nav_vec3) scenario_points;
typedef LIST(nav_box) scenario_boxes;

/* A number that may be left out. */
typedef struct {
    bool given;
    double value;
} scenario_option;

/* ---- The world ------------------------------------------------------------------------------- */

typedef struct {
    nav_cell from, to; /* inclusive, in any order */
    char *block;       /* "oak_stairs[facing=east]"; on a grid, one terrain letter */
} scenario_fill;

typedef LIST(scenario_fill) scenario_fills;

typedef struct {
    bool given;
    nav_cell min, max; /* inclusive */
} scenario_bounds;

typedef struct {
    char *letter;
    double multiplier;
} scenario_terrain_cost;

enum { SCENARIO_DEFAULT_LAYER = 1, SCENARIO_MESH_LIMIT = 10000 };

typedef struct {
    char *file; /* as seen from the working folder; or NULL, and then it has `triangles` */
    LIST(mesh_face) triangles;
    char *name; /* may be NULL */
    nav_vec3 position, rotation, scale;
    uint32_t layer;
    bool walkable;
    double cost;
    part_names exclude, unwalkable, obstacles; /* shell patterns */
} scenario_mesh;

/* As a mesh is placed. */
typedef struct {
    bool given;
    nav_vec3 position, rotation, scale;
} scenario_placement;

typedef struct {
    nav_box box;
    nav_vec3 rotation; /* degrees, about its centre */
} scenario_volume;

typedef LIST(scenario_volume) scenario_volumes;

typedef struct {
    bool given;
    double straight, diagonal;
} scenario_step_costs;

/* Unless it is given, it is the game's, or that which an outside pathfinder declares. */
typedef struct {
    bool given;
    nav_physics rules;
} scenario_physics;

/* Unless it is given, it is a box, or that which an outside pathfinder or body declares. */
typedef struct {
    bool given;
    nav_body_shape value;
} scenario_shape;

/* As nav_profile. */
typedef struct {
    double spacing, radius, height, step_height, max_slope;
    uint32_t collision_mask;
    scenario_shape shape;
} scenario_profile;

nav_profile scenario_profile_to_nav(scenario_profile profile);

/* It names the shape. */
scenario_profile scenario_profile_of(nav_profile profile);

typedef struct {
    nav_world_kind kind;
    char *file; /* as seen from the working folder; may be NULL */
    scenario_bounds bounds;
    scenario_physics physics;       /* of blocks */
    LIST(block_stand_in) stand_ins; /* for the file's unknown blocks */
    scenario_fills fills;
    LIST(nav_link) links; /* none is `relative` */
    LIST(char *) rows;    /* this and the next three are for grids */
    LIST(scenario_terrain_cost) costs;
    nav_diagonals diagonals;
    scenario_step_costs step_costs;
    LIST(nav_collider) colliders; /* this and the next three are for surfaces */
    LIST(scenario_mesh) meshes;
    scenario_volumes volumes;
    scenario_profile profile;
    scenario_placement navmesh; /* of the file that --model navmesh: names */
} scenario_world;

/* That which the world gives; or else that of its meshes, if they all have the same. */
scenario_placement scenario_navmesh_placement(const scenario_world *world);

typedef struct {
    char *name;
    nav_vec3 at;
} scenario_place;

/* ---- Agents ---------------------------------------------------------------------------------- */

typedef enum {
    SCENARIO_GOAL_TO,
    SCENARIO_GOAL_TO_NEAREST,
    SCENARIO_GOAL_TO_ENTITY,
    SCENARIO_GOAL_FOLLOW,
    SCENARIO_GOAL_WAIT
} scenario_goal_kind;

typedef struct {
    scenario_goal_kind kind;
    nav_vec3 to;                /* TO */
    scenario_points targets;    /* TO_NEAREST */
    char *quarry;               /* TO_ENTITY and FOLLOW: the id of an entity or another agent */
    double distance;            /* also `attack_range` */
    double duration;            /* `timeout`, `for` or `wait` */
    double repath_interval;     /* TO_ENTITY and FOLLOW */
    double max_cost;            /* TO and TO_NEAREST; 0 is no limit */
    double max_drop;            /* of one move; 0 is no limit. Only a script sets it */
    double max_time_ms;         /* TO_NEAREST */
    int32_t validate_max_nodes; /* TO_NEAREST */
    bool partial, validate_path, require_los;
} scenario_goal;

typedef struct {
    bool given;
    nav_cell at;
    char *block; /* to place, as a fill names it; NULL is any building block that it has */
} scenario_action;

/* Raw controls, stored for some ticks. */
typedef struct {
    int32_t ticks;
    nav_controls controls;           /* with no action, since block ids belong to a world */
    scenario_action use, dig, place; /* at most one is given */
} scenario_input;

typedef struct {
    char *file; /* from the script's folder: "lib/trees.lua" */
    char *text;
} scenario_module;

/* Lua, with all that it may require. To make one, set `text`. */
typedef struct {
    char *name; /* for messages: its file, as the scenario names it; may be NULL */
    char *text; /* NULL if there is no script */
    LIST(scenario_module) modules;
} scenario_script;

/* A size, speed or health of 0 is the usual one for the kind of world. */
typedef struct {
    double radius, height, speed;
    int32_t jump_boost;
    double radius_z; /* this and the next two are for grids */
    bool flying;
    nav_terrain terrain;            /* by letter; from the first letter of 0, all zero */
    double turn_rate, acceleration; /* off blocks; 0 is no limit */
    uint32_t collision_mask;        /* for surfaces */
    nav_effects effects;            /* this and the rest are for blocks */
    double health;
    bool invulnerable, can_dig;
    nav_item inventory[NAV_ITEM_LIMIT]; /* each kind once; from the first count of 0, all zero */
    double latency;
} scenario_body;

typedef struct {
    bool given;
    nav_vec3 value; /* in blocks a tick */
} scenario_velocity;

typedef struct {
    char *id;
    nav_vec3 at;
    scenario_velocity velocity; /* at the start; without it, that of a body at rest */
    scenario_body body;
    scenario_model *model;        /* NULL is `full` */
    scenario_model *select_model; /* NULL is the same as `model` */
    nav_algorithm algorithm;
    bool avoid_agents, avoid_threats, auto_repath;
    nav_caution caution; /* if it avoids threats */
    double repath_delay, blocked_timeout, stuck_timeout;
    double start_time;         /* it stands idle until then */
    LIST(scenario_goal) goals; /* it has at most one of these three */
    LIST(scenario_input) inputs;
    scenario_script script;
} scenario_agent;

/* ---- What else moves or happens -------------------------------------------------------------- */

#define SAME_TIME 1e-9 /* sums of times are rounded, and within this they are equal */

/* It is at `at` by `time`, and stays for `pause`. */
typedef struct {
    double time;
    nav_vec3 at;
    double pause;
} scenario_keyframe;

typedef LIST(scenario_keyframe) scenario_keyframes;

typedef struct {
    char *id;
    nav_vec3 at;   /* the centre of the box's base */
    nav_vec3 size; /* width, height, depth */
    scenario_points path;
    double speed;
    scenario_keyframes keyframes; /* in place of `path`; in order of time */
    bool loop, enabled, moving;
    bool platform; /* bodies ride it */
} scenario_obstacle;

typedef LIST(scenario_obstacle) scenario_obstacles;

typedef enum {
    SCENARIO_AGAINST_BOTH,
    SCENARIO_AGAINST_GROUND,
    SCENARIO_AGAINST_AIR
} scenario_against;

typedef struct {
    char *id;
    nav_vec3 at;
    double radius, memory;
    scenario_against against;
    scenario_points path;
    double speed;
    bool loop, enabled;
} scenario_threat;

typedef LIST(scenario_threat) scenario_threats;

typedef enum {
    SCENARIO_BEHAVIOR_STILL,
    SCENARIO_BEHAVIOR_PATROL,
    SCENARIO_BEHAVIOR_WANDER,
    SCENARIO_BEHAVIOR_FLEE
} scenario_behavior;

enum { SCENARIO_ENTITY_HEALTH = 20 };

typedef struct {
    char *id;
    char *type; /* what scripts know it as: "zombie"; may be NULL */
    nav_vec3 at;
    scenario_body body;
    scenario_behavior behavior;
    scenario_points path;
    double health; /* which only a script's attacks take; 0 is SCENARIO_ENTITY_HEALTH */
} scenario_entity;

typedef enum {
    SCENARIO_EVENT_ENABLE,  /* an obstacle or a threat */
    SCENARIO_EVENT_DISABLE, /* an obstacle or a threat */
    SCENARIO_EVENT_REMOVE,  /* an obstacle, an entity or a threat */
    SCENARIO_EVENT_FILL,
    SCENARIO_EVENT_REBAKE,   /* surfaces, within other volumes */
    SCENARIO_EVENT_TELEPORT, /* any actor */
    SCENARIO_EVENT_START,    /* an obstacle */
    SCENARIO_EVENT_STOP      /* an obstacle */
} scenario_event_kind;

typedef struct {
    scenario_event_kind kind;
    double time;
    char *id;
    nav_vec3 to;
    scenario_fills fills;
    scenario_volumes volumes;

    scenario_boxes enters; /* if any, it waits from `time` on for an agent to enter one */
    char *agent;           /* that agent; NULL or "*" is any */
    double delay;
    bool repeat;
} scenario_event;

/* ---- What must hold -------------------------------------------------------------------------- */

typedef enum {
    SCENARIO_EXPECT_AGENT,
    SCENARIO_EXPECT_ROUTE,
    SCENARIO_EXPECT_CONNECTED,
    SCENARIO_EXPECT_BLOCKS
} scenario_expectation_kind;

typedef struct {
    bool given;
    nav_vec3 at;
    double distance;
} scenario_near;

typedef struct {
    nav_vec3 from, to;
    bool reachable;
    scenario_option max_length, max_actions;
} scenario_route;

typedef struct {
    bool given;
    uint32_t reasons; /* bit 1 << refusal for each that must be met, as no other may be */
} scenario_refusals;

typedef struct {
    scenario_expectation_kind kind;
    char *agent;       /* an id, or "*" */
    uint32_t statuses; /* bit 1 << nav_status for each that is allowed; 0 gives none */
    scenario_option within, not_before, target;
    scenario_option max_distance, max_repaths, max_recoveries, max_fall, max_damage;
    scenario_option max_under_threat;
    scenario_near near;
    scenario_boxes avoids, visits;
    scenario_points positions;
    double tolerance;
    scenario_refusals refused;
    scenario_route route;      /* ROUTE */
    scenario_points connected; /* CONNECTED */
    scenario_fills blocks;     /* BLOCKS: what is there at the end */
} scenario_expectation;

/* An oracle, or the kind of finding that it gave. */
typedef enum {
    SCENARIO_CHECK_REACHABILITY,
    SCENARIO_CHECK_PHANTOM,
    SCENARIO_CHECK_MISSED,
    SCENARIO_CHECK_COST,
    SCENARIO_CHECK_PHYSICS,
    SCENARIO_CHECK_UNWALKABLE,
    SCENARIO_CHECK_CLIPPING,
    SCENARIO_CHECK_HARMFUL,
    SCENARIO_CHECK_UNFOLLOWED,
    SCENARIO_CHECK_PIPELINE, /* this one and those below need no `from` and `to` */
    SCENARIO_CHECK_INVARIANT,
    SCENARIO_CHECK_NONDETERMINISTIC,
    SCENARIO_CHECK_STRANDED,
    SCENARIO_CHECK_FALSE_ARRIVAL,
    SCENARIO_CHECK_DEADLOCK
} scenario_check_kind;

/* One thing without which a finding does not fail. sim/findings/fault.h gives the meanings. */
typedef struct {
    char *kind, *name;
    char *sort; /* may be NULL */
    string_list like;
} scenario_need;

typedef LIST(scenario_need) scenario_needs;

enum { SCENARIO_EARLIER_LIMIT = 4096 };

/* To add a key, add a member here and a row to `check_fields` in keys.c. */
typedef struct {
    bool given;
    scenario_check_kind kind;
    scenario_model *model, *against; /* NULL is `full` */
    nav_vec3 from, to;
    scenario_body body;
    double stuck_timeout; /* 0 is an agent's usual */
    scenario_needs needs; /* as the fuzzer found them */
    string_list earlier;  /* the texts of scenarios whose checks are made first, for their effect */
} scenario_check;

/* Where in its level an audit found what the scenario shows. It has no effect on a run. */
typedef struct {
    bool given;
    string_list kinds;
    nav_vec3 at;
    uint32_t places;
} scenario_spot;

/* ---- The whole ------------------------------------------------------------------------------- */

/* The most by which the seed may vary a run. See sim/run/jitter.c. */
typedef struct {
    double position, start_time, event_time;
} scenario_jitter;

typedef struct {
    char *name;          /* the reader's default is the file's name, less its extension */
    char *description;   /* may be NULL */
    char *known_failure; /* why it is expected to fail, or NULL */
    uint64_t seed;
    scenario_jitter jitter;
    double tick_rate, max_time;
    int32_t budget;                       /* work units a tick; 0 is libnav's default */
    int32_t max_requests, obstacle_slots; /* 0 is no limit */
    nav_traffic traffic;
    scenario_world world;
    LIST(scenario_place) places;
    LIST(scenario_agent) agents;
    scenario_obstacles obstacles;
    LIST(scenario_entity) entities;
    scenario_threats threats;
    LIST(scenario_event) events; /* as written, which need not be in order of time */
    LIST(scenario_expectation) expectations;
    scenario_check check;
    scenario_spot spot;
} scenario;

scenario scenario_defaults(nav_world_kind kind);
scenario scenario_copy(const scenario *original);

/* Leaves it zeroed. A zeroed scenario may be freed. */
void scenario_free(scenario *self);

/* These append an item that has its defaults, and copy the strings that they are given. The
 * pointer is good until that list next changes. */
void scenario_add_fill(scenario_fills *fills, nav_cell from, nav_cell to, const char *block);
scenario_mesh *scenario_add_mesh(scenario_world *world, const char *file); /* which may be NULL */
scenario_agent *scenario_add_agent(scenario *self, const char *id, nav_vec3 at);
scenario_goal *scenario_add_goal(scenario_agent *agent, scenario_goal_kind kind);
scenario_obstacle *scenario_add_obstacle(scenario *self, const char *id, nav_vec3 at);
scenario_entity *scenario_add_entity(scenario *self, const char *id, nav_vec3 at);
scenario_threat *scenario_add_threat(scenario *self, const char *id, nav_vec3 at);
scenario_event *scenario_add_event(scenario *self, scenario_event_kind kind, double time);
scenario_expectation *scenario_add_expectation(scenario *self, scenario_expectation_kind kind);

/* The agent's own, or the one that is the default in this world. */
nav_algorithm scenario_algorithm(const scenario *self, const scenario_agent *agent);

/* It owns nothing. */
scenario_goal scenario_goal_defaults(scenario_goal_kind kind);

scenario_agent scenario_agent_copy(const scenario_agent *original);
scenario_threat scenario_threat_copy(const scenario_threat *original);

/* Each releases what one part owns. Taking it out of its list is the caller's job. */
void scenario_fills_free(scenario_fills *fills);
void scenario_mesh_free(scenario_mesh *mesh);
void scenario_goal_free(scenario_goal *goal);
void scenario_agent_free(scenario_agent *agent);
void scenario_obstacle_free(scenario_obstacle *obstacle);
void scenario_entity_free(scenario_entity *entity);
void scenario_threat_free(scenario_threat *threat);
void scenario_event_free(scenario_event *event);
void scenario_expectation_free(scenario_expectation *expectation);

/* Agents, obstacles, entities and threats share one set of ids. */
typedef enum {
    SCENARIO_ACTOR_NONE,
    SCENARIO_ACTOR_AGENT,
    SCENARIO_ACTOR_OBSTACLE,
    SCENARIO_ACTOR_ENTITY,
    SCENARIO_ACTOR_THREAT
} scenario_actor_kind;

typedef struct {
    scenario_actor_kind kind;
    size_t index; /* in the list of its kind */
} scenario_actor;

/* NULL if there is no such actor. */
const char *scenario_actor_id(const scenario *self, scenario_actor actor);

/* Steps from a zeroed `actor` through them all, in the order of their kinds. False at the end. */
bool scenario_next_actor(const scenario *self, scenario_actor *actor);

scenario_actor scenario_find(const scenario *self, const char *id);

/* Moves all that has a position, but for a grid's rows and what a script says. */
void scenario_shift(scenario *self, nav_cell by);

/* The whole ticks that cover this time. */
uint32_t scenario_ticks_in(const scenario *self, double seconds);

/* With the centre of its base at `at`. */
nav_box scenario_obstacle_box(const scenario_obstacle *obstacle, nav_vec3 at);

/* Whether it goes anywhere while it is `moving`. */
bool scenario_obstacle_has_course(const scenario_obstacle *obstacle);

const char *scenario_check_name(scenario_check_kind kind);

/* The effects, by number from 0. The name that follows the last is NULL. */
const char *scenario_effect_name(size_t number);
int32_t scenario_effect_level(const nav_effects *effects, size_t number);

/* As an agent's `terrain`. */
void scenario_write_terrain(const nav_terrain *own, const char *key, json_writer *json);

/* As libnav takes them. The goal borrows its targets, and must not be a WAIT. */
nav_body_def scenario_body_to_nav(const scenario *self, scenario_body body);
nav_goal scenario_goal_to_nav(const scenario_goal *goal);
nav_threat_def scenario_threat_to_nav(const scenario_threat *threat);
nav_caution scenario_caution(const scenario_agent *agent);

/* ---- Files ----------------------------------------------------------------------------------- */

/* Readers check all that can be checked without the world's files, of which they open only a mesh
 * that may name places or obstacles. When they fail, `self` is left zeroed. */
bool scenario_read(const char *path, scenario *self, problem *why);

/* Opens no file: `extends`, `agents_from` and model files are errors. `name` is for messages. */
bool scenario_parse(const char *name, const void *bytes, size_t size, scenario *self, problem *why);

/* Appends text that reads back to an equal value, and names no file but the world's. That name is
 * made relative to `path`, where the text is to be kept; if `path` is NULL it loses its folders. */
void scenario_write(const scenario *self, const char *path, text *out);

#endif
