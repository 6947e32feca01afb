/* Parts of a graph, listed for an oracle, a report or a replay. */
#ifndef SIM_RUN_SUBGRAPH_H
#define SIM_RUN_SUBGRAPH_H

#include "replay/base/memory.h"
#include "replay/format/recorder.h"

typedef LIST(nav_move) move_list;
typedef LIST(nav_stance) stance_list;

/* Each replaces what the list held. */
void list_moves(nav_graph *graph, nav_stance from, move_list *moves);
void list_moves_into(nav_graph *graph, nav_stance to, move_list *moves);
void list_stances(nav_graph *graph, nav_box box, stance_list *stances);
void list_explored(const nav_search *search, stance_list *stances);
void list_path(nav_path path, move_list *moves);

/* Records a layer of these stances, and frees them. */
void record_stances(recorder *writer, replay_layer_kind kind, const char *label, stance_list list);

/* Records a layer for each area and one for the chokepoints. It does nothing but on a grid. */
void record_areas(recorder *writer, const nav_world *world, nav_graph *graph);

/* The part that lies in a box. */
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
