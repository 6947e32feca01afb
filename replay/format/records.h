/* What a replay holds, as the recorder takes it and the reader gives it back.
 *
 * Frame 0 is the start, and frame N is the state after N ticks. Positions and velocities come back
 * rounded to 1/4096, and the way that controls face, by yaw or not, as a unit heading rounded to
 * 1/256; the shapes of blocks and hits are exact. A frame's hash covers the bits that rounding
 * drops. */
#ifndef REPLAY_FORMAT_RECORDS_H
#define REPLAY_FORMAT_RECORDS_H

#include "nav/nav.h"
#include "replay/base/text.h"

enum { REPLAY_VERSION = 3, REPLAY_ACTOR_LIMIT = 65536, REPLAY_NO_ACTOR = -1 };

#define REPLAY_ROUNDING 1e-3 /* more than a position is rounded by */

typedef enum {
    REPLAY_ACTOR_AGENT,
    REPLAY_ACTOR_ENTITY,
    REPLAY_ACTOR_OBSTACLE,
    REPLAY_ACTOR_THREAT
} replay_actor_kind;

/* Anything that has a position in each frame. Records, and the `tag` of a hit, name an actor by its
 * index. */
typedef struct {
    replay_actor_kind kind;
    const char *id;
    nav_vec3 size; /* of its box, whose base is centred on its position; a threat's x is 2 radii */
    double memory; /* a threat: the seconds for which the places that it leaves are remembered */
    double health; /* before any damage; 0 if nothing is known of it */
    bool breathes; /* its frames say how much air it has used */
    bool is_platform;    /* an obstacle that bodies ride */
    bool passes_through; /* an agent that does not collide with the others */
} replay_actor;

/* An actor in one frame. What does not apply to its kind is left zero. */
typedef struct {
    bool absent;           /* removed or disabled */
    nav_body body;         /* but for `fall`, `jump_timer` and `memory` */
    nav_agent_state agent; /* but for `standing` and `carry_to`; its controls led to this frame, and
                              their action has no `block` */
} replay_state;

/* The recorder sets each `tick` below: a record belongs to the next frame that is recorded, or to
 * the last one if no other follows. */

typedef enum {
    REPLAY_GOAL_TO,
    REPLAY_GOAL_NEAREST,
    REPLAY_GOAL_PURSUE,
    REPLAY_GOAL_FOLLOW,
    REPLAY_GOAL_WAIT
} replay_goal_kind;

/* A goal, a route or a reservation holds until the same actor's next. */
typedef struct {
    uint32_t tick;
    int32_t actor;
    replay_goal_kind kind;
    const nav_vec3 *targets;
    uint32_t target_count;
    int32_t quarry; /* PURSUE and FOLLOW: an actor */
    double distance;
} replay_goal;

typedef struct {
    uint32_t tick;
    int32_t actor;
    nav_path stages[NAV_STAGE_COUNT];
    const nav_stance *explored; /* the recorder may keep only the first of them */
    uint32_t explored_count;
} replay_route;

typedef struct {
    uint32_t tick;
    int32_t actor;
    const nav_vec3 *places; /* each is held with the actor's footprint */
    uint32_t place_count;
    int32_t waits_for; /* an actor, or REPLAY_NO_ACTOR */
} replay_reservation;

typedef struct {
    uint32_t tick;
    nav_cell from, to; /* inclusive */
    uint16_t value;    /* a nav_block_id, or on a grid a terrain letter */
} replay_edit;

typedef enum {
    REPLAY_EVENT_AGENT,   /* `detail`; an agent that is stopped gets a NAV_EVENT_FINISHED too */
    REPLAY_EVENT_FAILURE, /* `message`: an expectation or a check that did not hold */
    REPLAY_EVENT_NOTE,    /* `message`: a teleport, a door that opens, a line of a trace */
    REPLAY_EVENT_LOG, /* `message`: what a script wrote, after its level: "warn: no trees left" */
    REPLAY_EVENT_DAMAGE, /* `message`: "lost 3 health in a fall" */
    REPLAY_EVENT_ACTION  /* `action` and `answer`; if it is refused, `message` says why */
} replay_event_type;

typedef enum { REPLAY_ANSWER_BEGUN, REPLAY_ANSWER_DONE, REPLAY_ANSWER_REFUSED } replay_answer;

/* Why a goal has no route, as it was worked out when the run was recorded. */
typedef struct {
    const char *words; /* "; the nearest that can be reached is ..."; NULL if nothing is known */
    bool has_places;   /* and so the rest */
    nav_vec3 goal, nearest;
    nav_vec3 from, to; /* the step that is barred; if none is, both are `nearest` */
    nav_hit hit;       /* what bars it, unless that is a gap or a drop */
} replay_impasse;

typedef struct {
    uint32_t tick;
    int32_t actor; /* or REPLAY_NO_ACTOR, but not in an AGENT or ACTION event */
    replay_event_type type;
    const char *message; /* an agent's event may word its reason. The recorder takes NULL as "" */

    /* But for `agent` and `tag`. In any type of event, `hit` may hold the shape at fault: what last
     * stopped the body, or what harmed it. */
    nav_event detail;

    nav_action action; /* its `block` is what was used, dug or placed, or else air */
    replay_answer answer;
    const char *refusal; /* "out_of_reach", or empty; NULL in any other type of event */

    replay_impasse impasse; /* of an ending or a failure that is for want of a route */
} replay_event;

typedef enum {
    REPLAY_LAYER_WALKABLE,
    REPLAY_LAYER_ONLY_MODEL,    /* reached by the first of two models alone */
    REPLAY_LAYER_ONLY_AGAINST,  /* reached by the second alone */
    REPLAY_LAYER_REFUSED_LINKS, /* the end at which each goes wrong */
    REPLAY_LAYER_AREA, /* one of a grid's: each pair of stances ends a run of cells in a row */
    REPLAY_LAYER_CHOKEPOINTS,
    REPLAY_LAYER_FLOW,     /* each pair of stances is an arrow of a flow field */
    REPLAY_LAYER_TRIGGERS, /* each pair is the corners of a box that sets an event off */
    REPLAY_LAYER_COURSES   /* each pair is a leg of an obstacle's or a patrol's way */
} replay_layer_kind;

typedef struct {
    uint32_t from, to; /* indices into the layer's stances */
    nav_move_kind kind;
} replay_connection;

/* A view of the graph. It holds for the whole replay. */
typedef struct {
    replay_layer_kind kind;
    const char *label; /* for the legend: "only legacy reaches" */
    const nav_stance *stances;
    uint32_t stance_count;
    const replay_connection *connections;
    uint32_t connection_count;
} replay_layer;

typedef struct {
    nav_vec3 corners[3];
} replay_navmesh_face;

typedef struct {
    nav_vec3 ends[2];
    bool is_rim; /* no route crosses it; any other joins two polygons */
} replay_navmesh_edge;

/* The game's navmesh, on which routes were planned. Only a surface world has one. */
typedef struct {
    const replay_navmesh_face *faces;
    const replay_navmesh_edge *edges;
    uint32_t face_count, edge_count;
} replay_navmesh;

/* Static strings, in lower case. */
const char *replay_world_kind_name(nav_world_kind kind);
const char *replay_actor_kind_name(replay_actor_kind kind);
const char *replay_goal_kind_name(replay_goal_kind kind);
const char *replay_layer_kind_name(replay_layer_kind kind);
const char *replay_answer_name(replay_answer answer);

/* "digging" */
const char *replay_action_gerund(nav_action_kind kind);

/* "failure", "note", "log", "damage", "action", or the name of the agent's event. */
const char *replay_event_name(const replay_event *event);

/* The names of the keys that are down, which are static. */
typedef struct {
    const char *names[7];
    uint32_t count;
} replay_keys;

replay_keys replay_keys_down(const nav_controls *controls);

nav_box replay_actor_box(const replay_actor *actor, nav_pose pose, nav_vec3 position);
nav_vec3 replay_body_size(const nav_body_def *body);

/* Whether they have any pose but standing. */
bool replay_bodies_stoop(const nav_world *world);

/* The tallest pose that the world allows and has room for there; with no room for any, standing.
 * The box may be `slack` inside a shape. */
nav_pose replay_pose_at(const nav_world *world, const replay_actor *actor, nav_vec3 position,
                        double slack);

/* A block of the palette, with the traits and the shift that it has under the world's physics. */
nav_block_def replay_block(const nav_world *world, nav_block_id id);

/* Whether the actor is one, and not a box. */
bool replay_is_capsule(const nav_world *world, const replay_actor *actor);

/* Of the collider or the triangle that was hit, as the world has it; or NULL. A triangle of no
 * named part has a name that ends with that of its file. */
const char *replay_shape_name(const nav_world *world, const nav_hit *hit);
bool replay_names_a_file(const char *shape_name);

/* Appends what a sentence calls it: "Crate_17", "triangle 12 of yard.obj" or "collider 2". A long
 * name is cut short, and is not yet made printable. */
void replay_add_shape(const nav_world *world, const nav_hit *hit, text *out);

/* What is left, which is never below 0. */
double replay_health(const replay_actor *actor, const nav_body *body);
int32_t replay_air(const nav_body *body);

#endif
