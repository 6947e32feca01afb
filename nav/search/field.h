/* A field: the cost from each node to a set of ends, worked out backward and repaired after a
 * change, as in Koenig and Likhachev's D* Lite. With an estimate toward one start it is D* Lite.
 * With none it spreads evenly, serves every start at once, and is a flow field.
 *
 * It has a loop of its own, since no node is ever closed: a cost may rise as well as fall, queued
 * priorities grow old as the start moves, and it stops by the state of the start. */
#ifndef NAV_SEARCH_FIELD_H
#define NAV_SEARCH_FIELD_H

#include "nav/base/heap.h"
#include "nav/search/overlay.h"
#include "nav/search/records.h"

/* Something of the overlay's that bears on the edges near it. */
typedef struct {
    nav_box box;
    double strength;
} overlay_item;

typedef ARRAY(overlay_item) overlay_items;

struct nav_field {
    nav_allocator allocator; /* it is a pool, or has its search's */
    nav_graph *graph;
    bool out_of_memory;

    /* What it is a field of. With no ends it is empty. */
    node_list ends;
    overlay over;
    bool focused;

    /* A node is queued while these differ: its cost when it was last expanded (g), and the least
     * that its successors now offer (rhs), with that successor as parent. */
    node_records settled, offered;
    node_list known; /* those in `offered`, in the order in which they came */
    min_heap open;   /* whose `tie` is the cost with which the node was queued */
    nav_vec3 focus;
    nav_cost key_modifier; /* the estimates between each focus and the next, summed (km) */

    /* The world as it last took it in. */
    uint64_t revision;
    double least_multiplier;
    overlay_items items_seen, items_now;
    node_list link_starts, nearby;
    overlay_costs costs;
};

/* Makes it the field of these, in the world as it is now, keeping all that it can of what it knows.
 * Returns whether it had to change. */
bool field_aim(nav_field *field, const node_list *ends, const overlay *over, bool focused);

/* Forgets all but its ends, and queues those. */
void field_restart(nav_field *field);

/* Takes in edits, and what has come, moved or gone in the overlay. Returns whether anything had. */
bool field_repair(nav_field *field);

/* Works out afresh what each node's successors offer it. */
void field_reconsider(nav_field *field, const node_list *nodes);

void field_move_focus(nav_field *field, nav_vec3 position);

/* Whether no more work could change the node's cost. */
bool field_is_final(nav_field *field, node_id node);

/* Expands a node, and returns it. NO_NODE if the field is complete. */
node_id field_expand(nav_field *field);

/* What the way by this edge costs the node that it leaves. */
nav_cost field_cost_by(nav_field *field, node_id node, graph_edge edge);

static inline bool field_allocated(nav_field *field, bool succeeded)
{
    field->out_of_memory |= !succeeded;
    return succeeded;
}

#endif
