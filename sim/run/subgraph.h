/* The part of a graph that lies in a box, listed for a report or a replay. */
#ifndef SIM_RUN_SUBGRAPH_H
#define SIM_RUN_SUBGRAPH_H

#include "replay/base/memory.h"
#include "replay/format/recorder.h"

typedef struct {
    nav_stance *stances; /* by column, then by height */
    uint32_t count;
    LIST(replay_connection) connections; /* by `from` */
    size_t *first_connection;            /* of each stance, and one past the last */
    bool *reached;                       /* by subgraph_flood */
} subgraph;

/* A box that holds every stance of the world. */
nav_box box_of_all_stances(const nav_world *world);

subgraph subgraph_in_box(nav_graph *graph, nav_box box);
void subgraph_free(subgraph *part);

/* Marks all that can be reached from `position`. False if that is not in the subgraph. */
bool subgraph_flood(subgraph *part, nav_graph *graph, nav_vec3 position);

/* Orders places by the columns that hold them. */
int column_order(nav_vec3 a, nav_vec3 b);

/* It borrows from both. */
replay_layer subgraph_layer(const subgraph *part, const char *label);

/* A direction of a link that a graph does not have. */
typedef struct {
    uint32_t index;
    bool backward;
    nav_link_check check;
} refused_link;

typedef LIST(refused_link) refused_links;

/* The caller frees the items. */
refused_links find_refused_links(const nav_world *world, nav_graph *graph);

/* Records the subgraph as the walkable layer, and where each refused link goes wrong. */
void subgraph_record(const subgraph *part, const char *model_name, refused_links refused,
                     recorder *writer);

#endif
