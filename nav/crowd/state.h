/* What agents and their crowd keep for the sake of traffic. See traffic.h. */
#ifndef NAV_CROWD_STATE_H
#define NAV_CROWD_STATE_H

#include "nav/crowd/guide.h"
#include "nav/crowd/strips.h"
#include "nav/crowd/swath.h"
#include "nav/search/records.h"

/* Who has been under way longest goes first, and among those, who has the longest way. */
typedef struct {
    uint64_t since; /* a tick */
    uint32_t way, index;
} precedence;

/* A place to be at rest, and how it lies to the graph. */
typedef struct {
    nav_stance stance;
    node_id node; /* NO_NODE if there is none near */
    bool on_node;
} berth;

typedef struct {
    leg way;
    berth end;
    swath ground;
    uint64_t order;  /* where two steps share ground, the lower crosses it first */
    precedence rank; /* of the agent for whose sake it is taken */
    bool is_clear;   /* nobody is left on its ground, or has to cross that first */
} step;

enum { STEP_LIMIT = NAV_RESERVATION_LIMIT };

typedef enum {
    GUIDE_STALE,
    GUIDE_COARSE,  /* on a lattice, round other agents alone */
    GUIDE_ROUND,   /* whatever is in the way */
    GUIDE_THROUGH, /* there was no way round, so it leads up to what the agent must wait for */
    GUIDE_LOST
} guide_mode;

/* A full step, which is about as long as the body is wide. */
typedef struct {
    uint32_t edges, ticks;
    double length;
    nav_cost cost;
} stride_measure;

typedef struct {
    bool stepping;
    bool yields; /* it is one of those that make way for each other */
    precedence rank;
    stride_measure stride;

    /* What it has reserved: its next steps, or while it cruises, the next stretch of its route. */
    step steps[STEP_LIMIT];
    uint32_t step_count;
    uint32_t cue;   /* the follower's waypoint among the steps; or in the route, when it reserved */
    berth foothold; /* where it stands, when it has no step */
    nav_move entry; /* from there to the node */
    bool has_foothold;

    /* Where it is going: the end of its route, or once it has arrived, the place that it keeps. */
    bool has_home;
    nav_stance home;
    node_id home_node;
    uint32_t home_exits; /* the edges out of that node */
    guide *map;          /* may be NULL */
    lattice *grid;       /* so may this, which is shared by all on one graph */
    guide_mode map_mode;
    bool guided;         /* the guide covers its berth */
    node_id guided_from; /* the berth that this was last found of */
    uint64_t map_revision, map_tick;
    uint32_t beacon;    /* an index in the route's path */
    uint32_t lead;      /* how far ahead it was put, in edges */
    uint32_t paved;     /* the index up to which the lattice is known to follow the path */
    bool beacon_is_far; /* so that only a coarse guide should make for it */
    bool beacon_is_home;
    uint32_t trouble_at; /* another: it steps until it is past this */
    uint32_t scouted;    /* and another: up to here, nobody was parked in a passage */
    nav_vec3 heading;    /* a unit vector, or zero */
    swath wish;          /* where it would go next from its berth */

    nav_hit held;                  /* what keeps it from its best step */
    uint32_t held_by;              /* an agent's index, if that is one who yields; or NO_INDEX */
    uint64_t moved_at, gained_at;  /* the ticks when it last moved, and got further than ever */
    uint64_t stirred_at, hoped_at; /* the same, for anybody in the jam that it is part of */
    uint64_t humbled_at;           /* and when it last lost its precedence */
    double least_left;
    uint32_t behind;     /* the agent that it last had to let go first */
    uint32_t calm_steps; /* taken in a row, with nobody in the way */
    uint64_t retry_at;

    uint32_t leading;   /* the agent that it is backing out of a passage with, or NO_INDEX */
    uint64_t led_until; /* until this tick it moves only when told to */
    precedence leaders_rank;
    bool deciding;        /* it is in the chain of pushes that is being tried */
    uint64_t cornered_at; /* on this tick it was pushed, and had nowhere to go */
} traffic_state;

typedef struct {
    nav_move move;
    berth end;
    nav_cost gain;  /* how much nearer home it leaves the agent, less a share of its cost */
    nav_cost score; /* the least is tried first */
    bool unproven;  /* it is no edge of the graph */
} choice;

typedef struct {
    node_id node;
    uint32_t parent, depth;
} survey_entry;

typedef struct {
    uint64_t tick, next_order;
    strip_index claims;    /* by agent: round its body and all that it has reserved */
    bool has_firm;         /* some body in the world does not yield */
    bool has_plugs;        /* somebody is parked where there are at most two ways out */
    ARRAY(uint32_t) queue; /* every agent's index, by precedence */
    uint32_t next_to_guide;
    bool is_short_of_work; /* on the last tick, some guide was left unfinished */

    /* Scratch. */
    ARRAY(choice) choices;     /* a stack, with a run for each agent in the chain */
    ARRAY(uint32_t) committed; /* the agents given a step for the present chain's sake */
    node_list nodes;
    ARRAY(nav_box) trail;
    ARRAY(survey_entry) survey;
    node_records surveyed;
} traffic_control;

#endif
