/* The world as a plan would have left it, and the actions that are worth trying there.
 *
 * A preview is a second graph of the same mover, whose view has the plan's edits laid over it. So
 * the moves through an opened door or down a tunnel come from the same expander as any others. */
#ifndef NAV_GRAPH_BLOCKS_PREVIEW_H
#define NAV_GRAPH_BLOCKS_PREVIEW_H

#include "nav/graph/blocks/graph.h"

/* The graph's own, with no edits. All its users share it. NULL when memory runs out. */
block_graph *preview_begin(nav_graph *graph);

/* The mover sees an edit at once, and the nodes after preview_rebuild. False when memory runs out.
 */
bool preview_edit(block_graph *preview, nav_edit edit);
void preview_rebuild(block_graph *preview);

/* ---- tasks.c ---- */

enum { TASK_LIMIT = 32 };

typedef struct {
    uint32_t count;
    task items[TASK_LIMIT];
} task_list;

/* An agent leaves the world as it is, unless to change it saves this much. */
enum { DIG_TOLL = 10 * NAV_COST_PER_TICK, PLACE_TOLL = 20 * NAV_COST_PER_TICK };

void tasks_list(const mover *who, nav_stance from, bool may_build, task_list *tasks);

/* The same from a node, for a body that neither digs nor builds. The graph remembers them. */
void node_tasks(block_graph *graph, node_id node, task_list *tasks);

typedef enum { TASK_IMPOSSIBLE, TASK_GOES_ON, TASK_DONE } task_state;

/* The next action that the task needs, in the world as the mover now sees it. */
task_state task_next_action(const mover *who, nav_stance from, task doing, nav_action *action);

/* Grass, a flower or a vine stops no body, but may hide a block or take up a cell. This digs one
 * that is along the task's way, if there is any. */
bool task_find_clutter(const mover *who, nav_stance from, task doing, nav_action *action);

#endif
