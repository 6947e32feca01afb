/* A method is one way of running a search. This is what it provides, and what it is given. */
#ifndef NAV_SEARCH_METHOD_H
#define NAV_SEARCH_METHOD_H

#include "nav/graph/forecast.h"
#include "nav/search/enclosure.h"
#include "nav/search/frontier.h"
#include "nav/search/search.h"

#define ALGORITHM_BIT(name) (1U << NAV_ALGORITHM_##name)

typedef struct {
    uint32_t algorithms; /* an ALGORITHM_BIT for each that it implements */

    /* Whether it can take the query, as things stand. This is asked again before each slice of
     * work, and plain A* starts afresh if it no longer can. NULL takes any. */
    bool (*serves)(const nav_search *search);

    /* Of its own state, which is zeroed when first needed and then kept from search to search. What
     * it takes from the search's allocator is freed with the search. */
    size_t state_size;

    /* Each returns the search's status. `advance` goes on until it has an answer, or
     * `search->expanded` has reached `until`. */
    nav_search_status (*begin)(nav_search *search);
    nav_search_status (*advance)(nav_search *search, uint64_t until);

    /* Appends the nodes from the start to `search->end` to the empty `search->nodes`, or none if
     * that way will not do after all. False when memory runs out. */
    bool (*trace)(nav_search *search);

    /* Only for a method that can trace a way to any node that it has reached. */
    bool (*has_reached)(const nav_search *search, node_id node);

    /* Whether it has a way there with which a route may stop short. NULL if it cannot tell. */
    bool (*may_stop_at)(const nav_search *search, node_id node);

    bool keeps_costs;    /* `search->open` has the least cost to each node that it has explored */
    bool makes_own_path; /* it sets the start, the path and the target itself, and has no `trace` */
} search_method;

/* In order of preference. The last is plain A*, which serves every query, and the one before it
 * takes over from any other whose answer the body could not afford. */
enum { SEARCH_METHOD_COUNT = 10 };
extern const search_method *const SEARCH_METHODS[SEARCH_METHOD_COUNT];

typedef struct action_search action_search;

struct nav_search {
    nav_allocator allocator; /* it is a pool */

    /* The query, which methods only read. */
    nav_graph *graph;
    nav_search_def def; /* but for its targets, which are in `targets` */
    nav_cost cost_limit;
    overlay over;
    target_set targets;

    /* The method at work, and what it began from. */
    const search_method *method;
    void *state, *states[SEARCH_METHOD_COUNT]; /* its own; and those of all that have been used */
    uint64_t revision;                         /* of the world */
    nav_move entry;
    node_id start;           /* may be NO_NODE */
    overlay_costs costs;     /* made afresh for each slice of work */
    frontier open;           /* empty at the beginning, for the method to use as it likes */
    landmark_goal landmarks; /* not set at the beginning */
    enclosure goal_side;
    bool is_wary;   /* an answer that ignored health and air would not do */
    bool had_route; /* and that answer was a route */

    /* The second stage, of actions.h. */
    action_search *actions;                /* NULL until it is needed */
    bool tries_actions, has_tried_actions; /* it is under way; it has begun */
    nav_search_status plain_status;        /* the method's own answer */
    uint64_t plain_revision;               /* of the world, when it was given */

    /* The answer so far. */
    nav_search_status status;
    uint64_t expanded;
    bool met_solid;
    node_id end; /* may be NO_NODE */
    int32_t target;
    node_list explored, nodes;
    move_list path;
    forecast outcome; /* of the path, if the graph minds vitals */
};

/* For a method that cannot go on: starts again with plain A*. Returns the status. */
nav_search_status search_fall_back(nav_search *search);

/* Ends the path, which has room for one more move, with a walk to `end` unless it is there. */
void search_add_last_walk(nav_search *search, nav_vec3 end);

/* Whether a method can start from the stances that serve the targets. */
static inline bool search_knows_ends(const nav_search *search)
{
    return search->targets.all_listed;
}

/* A route that falls short of its target is not worth drowning for, and leaves air to get back. */
static inline bool search_may_stop_short(const nav_search *search, forecast end)
{
    return end.drowning == 0 && 2 * end.breath <= NAV_BREATH_TICKS &&
           !forecast_is_deadly(&search->graph->mover, search->def.vitals, end);
}

static inline nav_search_status running_if(bool has_memory)
{
    return has_memory ? NAV_SEARCH_RUNNING : NAV_SEARCH_OUT_OF_MEMORY;
}

/* Counts a unit of work. False when memory has run out. */
static inline bool search_count_expansion(nav_search *search, node_id node)
{
    search->expanded++;
    return ARRAY_PUSH(&search->allocator, &search->explored, node) &&
           !search->graph->mover.out_of_memory;
}

/* How far a place is from the straight way to the targets, for breaking ties. */
static inline double search_deviation(const nav_search *search, nav_vec3 position)
{
    nav_box ends = search->targets.ends;
    return deviation_from_line(search->entry.to.position,
                               vec_scale(vec_add(ends.min, ends.max), 0.5), position);
}

#endif
