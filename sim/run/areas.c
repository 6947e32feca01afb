/* The areas and chokepoints of a grid, as layers of a replay. */
#include "sim/run/subgraph.h"

#include <stdlib.h>

static void add_cell(stance_list *list, int32_t column, int32_t row)
{
    *LIST_ADD(list) = (nav_stance){{column + 0.5, 0, row + 0.5}, NAV_MODE_GROUND};
}

void record_areas(recorder *writer, const nav_world *world, nav_graph *graph)
{
    const nav_grid_def *grid = nav_world_grid(world);
    nav_areas areas;
    if (!grid)
        return;
    if (nav_graph_areas(graph, &areas) != NAV_OK)
        out_of_memory();

    stance_list *runs = allocate(areas.area_count, sizeof *runs);
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint32_t *area_of = areas.area_of + (size_t)row * (size_t)grid->columns;
        for (int32_t first = 0, last = 0; first < grid->columns; first = ++last) {
            while (last + 1 < grid->columns && area_of[last + 1] == area_of[first])
                last++;
            if (area_of[first] == NAV_NO_AREA)
                continue;
            add_cell(&runs[area_of[first]], first, row);
            add_cell(&runs[area_of[first]], last, row);
        }
    }
    for (uint32_t area = 0; area < areas.area_count; area++)
        record_stances(writer, REPLAY_LAYER_AREA, "", runs[area]);
    free(runs);

    stance_list cells = {0};
    for (uint32_t i = 0; i < areas.chokepoint_count; i++) {
        const nav_chokepoint *narrows = &areas.chokepoints[i];
        for (uint32_t j = 0; j < narrows->cell_count; j++)
            add_cell(&cells, narrows->cells[j].x, narrows->cells[j].z);
    }
    record_stances(writer, REPLAY_LAYER_CHOKEPOINTS, "", cells);
}
