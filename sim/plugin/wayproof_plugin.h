/* Wayproof's plugin interface. A plugin includes this header alone, and links with nothing of ours:
 *
 *     cc -shared -fPIC mine.c -o mine.so
 *     wayproof adapter plugin:mine.so
 *
 * It runs in a process of its own, on one thread, and may keep its state in globals. All that it is
 * passed is Wayproof's, and lasts for the call; the world lasts until the next `prepare`.
 *
 * Y is up, and a position is the centre of the feet. On a grid x is the column, z the row and y 0,
 * so that a cell's centre is at column + 0.5, row + 0.5. A cost of 1 is a length of 1 on plain
 * ground. Within a version, structs grow only at their ends, and wayproof_plugin not at all. */
#ifndef WAYPROOF_PLUGIN_H
#define WAYPROOF_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WAYPROOF_PLUGIN_VERSION 1

typedef struct {
    double x, y, z;
} wayproof_point;

typedef struct {
    wayproof_point min, max;
} wayproof_box;

typedef struct {
    int32_t x, y, z;
} wayproof_cell;

/* ---- The world ------------------------------------------------------------------------------- */

enum { WAYPROOF_BLOCKS = 1 << 0, WAYPROOF_GRID = 1 << 1, WAYPROOF_SURFACES = 1 << 2 };

enum {
    WAYPROOF_WATER = 1 << 0,
    WAYPROOF_CLIMBABLE = 1 << 1,
    WAYPROOF_HARMS_INSIDE = 1 << 2,
    WAYPROOF_HARMS_ON_TOP = 1 << 3,
    WAYPROOF_WEB = 1 << 4,
    WAYPROOF_BOUNCY = 1 << 5,
    WAYPROOF_SLOWING = 1 << 6,
    WAYPROOF_STICKY = 1 << 7,
    WAYPROOF_PLANT = 1 << 8
};

/* A block's `more_traits`. The protocol's page says what each means. */
enum {
    WAYPROOF_LAVA = 1 << 9,
    WAYPROOF_FALLING = 1 << 10,
    WAYPROOF_LIFT = 1 << 11,
    WAYPROOF_WHIRLPOOL = 1 << 12,
    WAYPROOF_SCAFFOLDING = 1 << 13,
    WAYPROOF_PLATE = 1 << 14,
    WAYPROOF_POWDER_SNOW = 1 << 15,
    WAYPROOF_BUSH = 1 << 16,
    WAYPROOF_BED = 1 << 17,
    WAYPROOF_SOFT = 1 << 18,
    WAYPROOF_SPIKE = 1 << 19,
    WAYPROOF_LADDER = 1 << 20,
    WAYPROOF_HATCH = 1 << 21,
    WAYPROOF_STOPS_FLOW = 1 << 22,
    WAYPROOF_SUFFOCATES = 1 << 23
};

/* Toward -z, +x, +z and -x. */
enum { WAYPROOF_NORTH, WAYPROOF_EAST, WAYPROOF_SOUTH, WAYPROOF_WEST };

/* The rules by which bodies move among blocks: the game's client, or prismarine-physics. */
enum { WAYPROOF_JAVA = 1, WAYPROOF_PRISMARINE };

typedef struct {
    const char *name, *state;  /* "oak_stairs", "facing=east,half=bottom,..." */
    const wayproof_box *boxes; /* from the cell's lowest corner */
    size_t box_count;
    uint32_t traits;
    double slipperiness;

    uint32_t more_traits;
    int32_t level;         /* of its fluid: 0 is full, and 7 the shallowest */
    int32_t facing;        /* of a ladder or a hatch */
    uint32_t sturdy_sides; /* 1 << side, for each that falling fluid runs down */
    double shift;          /* above 0 if its place moves its boxes: see `shift_at` */

    double hardness;   /* the game's; -1 never breaks */
    int32_t dig_ticks; /* for this body on dry ground, with the pause after; -1 if it cannot */
    bool opens;        /* a hand opens and shuts it */
} wayproof_block;

enum { WAYPROOF_NO_CORNER_CUTTING, WAYPROOF_DIAGONALS_ALWAYS, WAYPROOF_DIAGONALS_NONE };

typedef struct {
    int32_t columns, rows;
    const unsigned char *cells; /* a letter for each, row by row */
    double costs[256];          /* by letter: a multiplier, or 0 for wall */
    int32_t diagonals;
    double diagonal_cost;
} wayproof_grid;

/* A solid box. With a rise it is a ramp, whose top is at max.y at one end and |rise| lower at the
 * other; a positive rise climbs toward +x, or +z. */
typedef struct {
    wayproof_box box;
    double slope_rise;
    bool slopes_along_z;
} wayproof_collider;

typedef struct {
    wayproof_point corners[3]; /* wound either way */
    bool walkable;             /* if not, it only blocks */
} wayproof_triangle;

/* What else is known of a collider or a triangle. */
typedef struct {
    double cost;      /* a multiplier for the ground that it is */
    const char *name; /* may be NULL */
} wayproof_detail;

/* Of every body on surfaces. Each is upright, and a box never turns. */
enum { WAYPROOF_BOX = 1, WAYPROOF_CAPSULE };

typedef struct {
    const wayproof_collider *colliders;
    const wayproof_triangle *triangles;
    const wayproof_box *volumes; /* if any, ours plans only within them */
    size_t collider_count, triangle_count, volume_count;
    double spacing, step_height, max_slope; /* the last in degrees */

    int32_t shape;
    const wayproof_detail *collider_details, *triangle_details; /* one for each, in their order */
} wayproof_surfaces;

typedef struct {
    wayproof_point from, to;
    bool bidirectional;
} wayproof_link;

/* By level: 0 is none. */
typedef struct {
    int32_t speed, slowness, slow_falling, levitation;
    int32_t depth_strider, swift_sneak, haste, water_breathing;
} wayproof_effects;

typedef struct {
    const char *name; /* "cobblestone", "iron_pickaxe" */
    uint32_t count;
} wayproof_item;

/* An upright box; or on surfaces, of their `shape`. */
typedef struct {
    double radius, radius_z, height; /* half its width, half its depth */
    double speed;                    /* a second; in a block world, 0 is the game's */
    double tick_rate;
    int32_t jump_boost;
    bool flying;

    double health; /* at the start, in half hearts. From here to `latency`, 0 off blocks */
    bool invulnerable;
    wayproof_effects effects;

    bool can_dig;
    const wayproof_item *inventory; /* at the start */
    size_t item_count;
    double latency; /* seconds before the world answers an action */

    /* On a grid: 256 costs by letter, to use in place of the grid's. NULL if it has none of its
     * own. For a flier, a letter that it does not name is 1. */
    const double *terrain;

    /* Off blocks: degrees a second, and speed gained or lost in a second. 0 is no limit. */
    double turn_rate, acceleration;
} wayproof_body;

typedef struct {
    wayproof_point at;
    double radius;
} wayproof_threat;

typedef struct {
    uint32_t kind;
    wayproof_box bounds; /* as it began */

    const wayproof_block *(*block_at)(int32_t x, int32_t y, int32_t z); /* never gives NULL */
    const wayproof_grid *grid;                                          /* NULL for other kinds */
    const wayproof_surfaces *surfaces;                                  /* the same */

    const wayproof_body *body;
    const wayproof_link *links;
    const wayproof_threat *threats;
    size_t link_count, threat_count;

    int32_t physics; /* that is in force; 0 off blocks */
    wayproof_point (*shift_at)(int32_t x, int32_t y, int32_t z); /* add it to that block's boxes */

    uint64_t revision; /* from 1; it grows with each new world or edit, and not with another body */
} wayproof_world;

/* ---- Questions and answers ------------------------------------------------------------------- */

/* What is wanted: to be within `distance` of a target. A `route` has one. */
typedef struct {
    wayproof_point from;
    const wayproof_point *targets;
    size_t target_count;
    double distance;
    bool require_los;
    bool partial; /* with no route, it would go as near as it can */
    bool avoid_threats;
    const wayproof_box *obstacles;
    size_t obstacle_count;
    const wayproof_link *failed; /* moves at which the body has stuck on this trip */
    size_t failed_count;
    uint32_t blocks_used; /* for a route: the building blocks that the body has placed so far */
} wayproof_trip;

enum { WAYPROOF_USE = 1, WAYPROOF_DIG, WAYPROOF_PLACE };

/* What the world has said to an action. */
typedef struct {
    int32_t action;
    wayproof_cell at;
    const char *refusal; /* such as "out_of_reach"; NULL if it was done */
} wayproof_result;

/* The usual body is 1.8, 1.5 and 0.6 tall in these. On land the last is a crawl. */
enum { WAYPROOF_STANDING, WAYPROOF_CROUCHING, WAYPROOF_SWIMMING };

typedef struct {
    uint32_t agent;
    uint32_t tick;           /* 0 begins a new goal */
    wayproof_point velocity; /* a tick */
    bool grounded, climbing, wet, webbed, bumped;
    int32_t jump_timer;

    int32_t pose; /* from here to `answer_count`, 0 off blocks */
    bool sprinting, swimming;
    double fall;   /* how far it has come down since something held it */
    double health; /* that is left */
    int32_t air;   /* ticks, from 300; at -20 it is hurt */

    const wayproof_item *inventory; /* that is left */
    const wayproof_result *answers; /* since the last question about this agent */
    size_t item_count, answer_count;

    wayproof_point facing; /* of a vehicle, once it has been steered: level, and of length 1 */
} wayproof_motion;

enum { WAYPROOF_MOVING, WAYPROOF_WAITING, WAYPROOF_ARRIVED, WAYPROOF_UNREACHABLE, WAYPROOF_STUCK };

/* It starts empty, with `target` at -1. */
typedef struct wayproof_answer {
    /* Adds a move, whose cost may be 0 to leave that to Wayproof; or the next point of a route. */
    void (*add)(struct wayproof_answer *answer, wayproof_point to, double cost);

    int32_t target; /* set it to the index of the one that the route reaches */
    double cost;    /* of the whole route; 0 means its length */

    int32_t status; /* this and the rest are for `controls` */
    double heading_x, heading_z;
    double throttle; /* off blocks, the share of its speed; 0 is all */
    bool forward, sprint, jump, sneak;

    const char *error; /* if it cannot answer; it must outlast the call */

    bool back, left, right; /* for `controls`, on blocks */
    bool has_yaw;           /* it faces `yaw`, and its heading is not read */
    double yaw;             /* degrees: 0 faces +z, and 90 faces -x */
    double pitch;           /* from -90 to 90, which is straight down */

    /* On blocks. In `controls` it is the tick's one action, and a dig is held until it is done.
     * Elsewhere it is done before the body sets off for the next place to be added: uses first,
     * then digs, then places. `block` is what to place, or NULL for any building block. */
    void (*act)(struct wayproof_answer *answer, int32_t action, wayproof_cell at,
                const char *block);

    /* Gives your own name, of up to 64 bytes, to the next move or point to be added. */
    void (*label)(struct wayproof_answer *answer, const char *name);

    /* For `controls` of a headless bot: it stops dead, and moves itself, before the step. */
    bool halt;
    double shift_x, shift_z;
} wayproof_answer;

enum { WAYPROOF_STATE_LIMIT = 2048 };

/* One tick of one body, for a plugin that is a --body. It comes filled in, and is changed in place.
 * What it becomes must depend on nothing but itself and the world. */
typedef struct {
    wayproof_point move; /* the level travel that the controls ask for, in this tick */
    bool jump;
    const wayproof_box *obstacles; /* the solids near it: obstacles, platforms and other bodies */
    size_t obstacle_count;

    wayproof_point at, velocity; /* the second is a tick's. Gravity is yours to apply */
    bool grounded;

    /* Whatever else you keep for this body. The size is 0 for one that was just placed. */
    size_t state_size;
    unsigned char state[WAYPROOF_STATE_LIMIT];

    bool has_hit; /* set these three if something stopped it sideways */
    wayproof_point hit_at, hit_normal;

    const char *error; /* if it cannot answer; it must outlast the call */
} wayproof_step;

/* Leave NULL whatever is not offered. */
typedef struct {
    uint32_t version; /* WAYPROOF_PLUGIN_VERSION */
    const char *name;
    uint32_t worlds; /* the kinds that it knows */

    /* Before the first question about a new world, edited terrain or another body. */
    void (*prepare)(const wayproof_world *world);

    void (*moves)(const wayproof_world *world, wayproof_point from, wayproof_answer *answer);
    void (*route)(const wayproof_world *world, const wayproof_trip *trip, wayproof_answer *answer);
    void (*nearest)(const wayproof_world *world, const wayproof_trip *trip,
                    wayproof_answer *answer);
    void (*controls)(const wayproof_world *world, const wayproof_trip *trip,
                     const wayproof_motion *motion, wayproof_answer *answer);
} wayproof_plugin;

/* The one function that a plugin must define. */
__attribute__((visibility("default"))) const wayproof_plugin *wayproof_plugin_entry(void);

enum { WAYPROOF_IN_CELLS = 1, WAYPROOF_IN_POINTS };

enum {
    WAYPROOF_HEEDS_OBSTACLES = 1 << 0,
    WAYPROOF_HEEDS_THREATS = 1 << 1,
    WAYPROOF_HEEDS_AGENTS = 1 << 2
};

/* One of a crowd. They come in an array, so this struct does not grow. */
typedef struct {
    uint32_t agent;                         /* as in wayproof_motion */
    bool is_yours;                          /* you are asked for its controls while it has a goal */
    bool is_solid;                          /* if not, it and the others pass through each other */
    wayproof_point at, velocity;            /* the second is a tick's */
    double radius, radius_z, height, speed; /* as in wayproof_body */
} wayproof_agent;

/* Every agent of a run, whether or not it has a goal. */
typedef struct {
    uint32_t tick; /* 0 begins a new run */
    const wayproof_agent *agents;
    size_t agent_count;
} wayproof_crowd;

/* One --option KEY=VALUE. */
typedef struct {
    const char *key, *value;
} wayproof_option;

/* What else it may say of itself. All but the options starts zeroed, which declares nothing. */
typedef struct {
    int32_t physics; /* for the block worlds that name none */
    int32_t thinks;  /* on blocks: in cells, whose centres alone it can be sent to, or in points */
    int32_t shape;   /* for the surface worlds that name none */

    const wayproof_option *options; /* to read; they last as long as the process */
    size_t option_count;
    const char *error; /* if it cannot start, as with a bad option; it must outlast the call */

    void (*step)(const wayproof_world *world, wayproof_step *step); /* set it to be a --body */

    /* Those that it serves, in JSON as the protocol has them, such as
     * "{\"radius\": {\"max\": 0.5}, \"flying\": [false, true]}". It must outlast the call. */
    const char *bodies;
    bool optimal;   /* it promises that its routes are the cheapest */
    bool headless;  /* on blocks, it speaks to the server with no game client */
    uint32_t heeds; /* what it minds of a trip and a world, beyond the terrain */

    /* If it steers and heeds agents, this is called on each tick, before that tick's `controls`. */
    void (*crowd)(const wayproof_world *world, const wayproof_crowd *crowd);
} wayproof_hello;

/* A plugin may define this too. It is called once, before any question. */
__attribute__((visibility("default"))) void wayproof_plugin_hello(wayproof_hello *hello);

#ifdef __cplusplus
}
#endif

#endif
