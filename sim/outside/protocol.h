/* The messages of the protocol, as text. docs/protocol.md describes them. */
#ifndef SIM_OUTSIDE_PROTOCOL_H
#define SIM_OUTSIDE_PROTOCOL_H

#include "replay/base/memory.h"
#include "sim/blocks/rules.h"
#include "sim/json/document.h"
#include "sim/json/writer.h"
#include "sim/outside/bodies.h"
#include "sim/outside/labels.h"

enum {
    PROTOCOL_VERSION = 1,
    PROTOCOL_NAME_LIMIT = 48,
    PROTOCOL_MOVE_LIMIT = 1024,
    PROTOCOL_STATE_LIMIT = 8192, /* bytes of JSON */
    PROTOCOL_ACTION_LIMIT = 64   /* of each kind, for one move or point */
};

typedef enum {
    OFFER_MOVES,
    OFFER_ROUTES,
    OFFER_NEAREST,
    OFFER_CONTROLS,
    OFFER_COVERAGE,
    OFFER_STEP,
    OFFER_COUNT
} offer;

enum {
    OFFERS_OF_PLANNERS = 1U << OFFER_MOVES | 1U << OFFER_ROUTES | 1U << OFFER_NEAREST,
    OFFERS_OF_PATHFINDERS = OFFERS_OF_PLANNERS | 1U << OFFER_CONTROLS
};

/* What it need not heed, and is judged on only if it says that it does. */
typedef enum { HEED_OBSTACLES, HEED_THREATS, HEED_AGENTS } heed;

/* Adapters may hold "traits" to the words that it first had, so the rest are "more_traits". */
enum { PROTOCOL_FIRST_TRAITS = 2 * NAV_BLOCK_PLANT - 1 };

/* Each ends with NULL. */
extern const char *const offer_names[], *const world_names[], *const side_names[];
extern const char *const diagonal_rule_names[], *const helm_status_names[], *const heed_names[];

/* -1 if the word is NULL, or none of them. */
int index_among(const char *word, const char *const *names);

/* ---- What it is told (sync.c) ---- */

/* What a pathfinder knows. Zeroed, it knows nothing. */
typedef struct {
    nav_world *world;
    uint64_t revision, fingerprint;
    nav_physics physics;
    uint32_t palette_size, link_count;
    text body, threats;     /* as last told */
    nav_body_def told_body; /* these two spare most questions the writing of them */
    uint32_t told_threats;
    uint32_t timed_blocks; /* of the palette, whose ticks to dig it knows for that body */
} sync_state;

/* Appends the lines that bring it up to date, if any are needed. */
void sync_update(sync_state *known, nav_world *world, const nav_body_def *body, text *out);
void sync_reset(sync_state *known);

/* An object that has its "type", and is still open. */
json_writer begin_message(const char *type);
void write_box(json_writer *json, const char *key, nav_box box);
void write_names(json_writer *json, const char *key, const char *const *names, uint32_t bits);

/* As json_write_vec3, but it spends no time on finding the fewest digits: steps are many. */
void write_point_quickly(json_writer *json, const char *key, nav_vec3 point);

void write_cell(json_writer *json, const char *key, nav_cell cell);

/* Leaves out those with a count of 0. */
void write_inventory(json_writer *json, const nav_item items[NAV_ITEM_LIMIT]);

/* ---- What it is asked (questions.c) ---- */

/* What a pilot on blocks is told of one agent's hands. */
typedef struct {
    nav_item inventory[NAV_ITEM_LIMIT];
    LIST(action_answer) answers; /* since it was last asked: done or refused */
} hands_news;

/* One tick of one body, for the user's own physics. It borrows all that it points to. */
typedef struct {
    nav_vec3 at, velocity;
    bool grounded;
    const char *state; /* JSON, or NULL */
    nav_vec3 move;
    bool jump;
    const nav_hit *solids;
    uint32_t solid_count;
    double limit; /* an answer that takes it further is no step */
} stepping;

/* Each is one line with no `id`, for the caller to free. */
char *question_plain(const char *type);
char *question_of_hello(const char *source); /* with the options for that program */
char *question_of_moves(nav_vec3 from);
char *question_of_step(const stepping *asked);
char *question_of_route(const nav_trip *trip, bool nearest);

/* `player` and `news` are NULL off blocks. */
char *question_of_controls(const nav_trip *trip, uint32_t agent, uint32_t tick,
                           const nav_body *body, const nav_body_def *player,
                           const hands_news *news);

/* ---- What it answers (answers.c) ---- */

typedef struct {
    char name[PROTOCOL_NAME_LIMIT + 1];
    uint32_t worlds, offers; /* a bit for each nav_world_kind and offer */
    bool declares_physics;
    nav_physics physics; /* by which its bodies move among blocks */
    bool declares_shape;
    nav_body_shape shape; /* of its bodies on surfaces */
    bool declares_cells, thinks_in_cells;
    bool is_optimal;      /* it promises that its routes are the cheapest */
    bool is_headless;     /* on blocks, it speaks to the server with no game client */
    uint32_t heeds;       /* a bit for each heed */
    body_families bodies; /* which a copy of the greeting borrows */
} greeting;

typedef struct {
    nav_vec3 at, velocity;
    bool grounded, has_hit;
    nav_vec3 hit_at, hit_normal;
    text state; /* JSON as it was written; empty for none */
} stepped;

/* What a headless bot does to its own body, before a step. */
typedef struct {
    nav_vec3 shift; /* level */
    bool halts;
} own_move;

/* Whatever an answer can hold. Its lists keep their memory from one to the next. */
typedef struct {
    /* These five are set before it is read. */
    nav_world *world; /* whose palette gains the blocks that are to be placed */
    uint32_t target_count;
    bool is_headless;
    const stepping *asked_step;
    const char *line; /* that was parsed */

    greeting hello;
    LIST(nav_step) steps;
    LIST(nav_action) actions; /* of the steps; or of the point or the tick that is being read */
    LIST(nav_vec3) points;
    LIST(nav_way_action) way_actions;
    LIST(move_label) labels; /* one for each step, or for each point */
    bool has_labelled;       /* in this answer or an earlier one */
    LIST(uint32_t) features;
    nav_helm helm; /* a route's answer is in `helm.way` */
    own_move own_move;
    stepped step;
} outside_answer;

typedef bool answer_reader(const cJSON *root, outside_answer *into, problem *why);
answer_reader read_hello, read_moves, read_route, read_nearest, read_controls, read_coverage,
    read_step;

#endif
