/* What the search with actions keeps. A label is one way to a stance, with all that it has changed.
 *
 * Two ways to one stance are compared by what they cost and use up, and not by what they leave
 * behind. So every route that is found can be walked, but one that needs a particular earlier edit
 * can be missed. */
#ifndef NAV_SEARCH_BLOCKS_LABELS_H
#define NAV_SEARCH_BLOCKS_LABELS_H

#include "nav/base/heap.h"
#include "nav/graph/blocks/preview.h"
#include "nav/search/actions.h"

typedef struct {
    nav_move move;   /* that leads to it */
    nav_cost length; /* of the whole way, with its tolls and without its damage */
    forecast state;
    uint32_t placed;       /* blocks, with those of the search's vitals */
    uint32_t last_edit;    /* or NO_INDEX */
    uint32_t parent, next; /* labels: the one that it came from, and another of the same stance */
    bool has_reshaped;     /* it has dug or built */
    bool is_beaten, is_expanded;
} action_label;

typedef struct {
    nav_edit edit;
    uint32_t previous;
} linked_edit;

typedef struct {
    uint32_t label;
    task task;
} queued_task;

/* In the queue, this marks an index in `tasks`. */
#define QUEUED_TASK (UINT32_C(1) << 31)

struct action_search {
    nav_search *search;
    nav_cost to_beat; /* the cost of the route that has no actions, or NAV_COST_UNLIMITED */
    nav_box site;     /* it builds nothing outside this */
    nav_box reach; /* round a cell at the origin: the stances whose moves an edit of it affects */
    uint32_t pass;
    double greed; /* what it reckons a length of 1 to a target at, in steps; 0 finds the cheapest */
    uint64_t previews; /* on this pass */

    bool is_seeded; /* see seeds.c */
    move_list lead; /* the method's way to the seed of the route, if it is */

    ARRAY(action_label) labels;
    ARRAY(linked_edit) edits;
    ARRAY(queued_task) tasks;
    index_table first_labels; /* by the hash of a position */
    min_heap open;
    uint32_t queued; /* ever: the newest goes first among equals */

    block_graph *preview; /* for this slice of work */
    uint32_t shown;       /* the last of the edits that it has */

    uint32_t found;
    int32_t target;
    nav_vec3 end;
};

static inline nav_cost label_cost(const action_label *way)
{
    return way->length + cost_of_damage(forecast_damage(way->state));
}

/* Whether a way that is no better than this, to that position, could be of no use. */
bool labels_rule_out(const action_search *self, const action_label *best, nav_vec3 position);

/* Like all that follow, these are false when memory runs out. The first keeps a way only for others
 * to go on from. The second queues it, unless it is ruled out. */
bool labels_keep(action_search *self, action_label way);
bool labels_offer(action_search *self, action_label way);
bool labels_offer_tasks(action_search *self, uint32_t label, const task_list *tasks);
bool labels_task_is_needless(const action_search *self, queued_task queued);

/* Adds an edit to the way, and to the preview, which must be showing that way. */
bool labels_edit(action_search *self, action_label *way, nav_edit edit);
bool labels_show(action_search *self, const action_label *way);

/* Whether the way has changed anything that the moves from its end might depend on. */
bool labels_edits_are_near(const action_search *self, const action_label *way);

/* ---- seeds.c ---- */

/* Whether the method's work can stand for all the ways that have no action. */
bool seeds_serve(const nav_search *search);
bool seeds_offer(action_search *self);
bool seeds_beat(const action_search *self, const action_label *way, nav_vec3 position);

/* Sets `lead` for a way, and adds its falls to that. UNREACHABLE if the body cannot go so. */
nav_search_status seeds_find_lead(action_search *self, action_label *way);

/* ---- expand.c ---- */

/* The graph in which to go on from a way. NULL when memory runs out. */
nav_graph *graph_for_way(action_search *self, const action_label *way);

/* The first offers a label's moves and tasks. The second does a task, and offers where it leads. */
bool expand_label(action_search *self, uint32_t index);
bool expand_task(action_search *self, queued_task queued);

#endif
