/* Keeping a stepping agent's guide aimed at a subgoal: a stance some way ahead on its path, or its
 * home. */
#ifndef NAV_CROWD_GUIDANCE_H
#define NAV_CROWD_GUIDANCE_H

#include "nav/crowd/guide.h"
#include "nav/crowd/reservation.h"

/* Each is tried when the one before has failed. */
typedef enum {
    GUIDANCE_STALE,
    GUIDANCE_COARSE,  /* on a coarse graph, round other agents alone */
    GUIDANCE_ROUND,   /* whatever is in the way */
    GUIDANCE_THROUGH, /* there was no way round, so it leads up to what the agent must wait for */
    GUIDANCE_LOST
} guidance_mode;

/* Who stood at a junction when somebody last looked. */
typedef struct {
    uint64_t stale_at; /* a tick */
    uint32_t who;      /* a member's index, or NO_INDEX */
    float toll;        /* in strides, for one who comes from any side */
    float heading_x, heading_z;
} occupant;

/* All the members that have one graph share this. */
typedef struct {
    nav_allocator allocator; /* it is a pool */
    coarse_graph graph;
    ARRAY(occupant) occupants; /* by junction */
    uint32_t users;
} shared_coarse;

typedef struct {
    bool guided; /* the guide covers its last stop */
    guidance_mode mode;
    guide *map;            /* may be NULL */
    shared_coarse *coarse; /* so may this */
    uint64_t revision, begun_at;
    bool aims_home;
    swept_box wish; /* where it would go next from its last stop */
    /* Private: */
    node_id guided_from; /* the node of that stop */
    uint32_t subgoal;    /* an index in the path */
    uint32_t lead;       /* how far ahead that was put, in edges */
    uint32_t followed;   /* the index up to which the coarse graph is known to follow the path */
    bool aims_far;       /* so that only a coarse guide should make for the subgoal */
} guidance_state;

void guidance_begin(member *self);
void guidance_end(member *self);
void guidance_note_route(member *self);
void guidance_note_graph(member *self);
void guidance_note_step(member *self);
void guidance_make_stale(member *self);
void guidance_release(member *self);

/* Makes the guide cover the last stop, with up to `budget` units of work, and returns them. */
uint64_t guidance_prepare(member *self, uint64_t budget);

guide_reading guidance_read(const member *self, node_id node);
bool guidance_is_coarse(const member *self);

/* Whether its guide is coarse, and there is room for a stride every way round a node. */
bool guidance_is_in_the_open(const member *self, node_id node);

/* How many times to follow a reading's `next` for one stride. */
uint32_t readings_in_a_stride(const member *self);
swept_box guidance_wish_from(const member *self, stop from);

/* The index in the path that it is nearest to: for one that cruises, and for one that steps. */
uint32_t path_index_cruising(const member *self);
uint32_t path_index_stepping(const member *self);

/* How far ahead a subgoal is put, in edges, unless it is far. */
uint32_t subgoal_lead(const member *self);

/* ---- tolls.c: the `guide_costs` of a member, which is their context ---- */

nav_cost toll_at_node(const void *context, uint32_t node, nav_vec3 heading);
nav_cost toll_at_junction(const void *context, uint32_t place, nav_vec3 heading);

/* For the two junctions that a diagonal stride brushes. */
nav_cost toll_past_corners(const void *context, uint32_t place, int direction);

#endif
