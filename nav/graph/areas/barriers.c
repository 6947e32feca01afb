/* What threats and solids leave of a component. Most cells are either inside a threat or so far out
 * that no move between two such can clip it, and those are found a row at a time. Only the moves of
 * the few between are tested one by one. */
#include "nav/graph/areas/components.h"

#include "nav/graph/caution.h"

#define ROUNDING 1e-5
#define HALF_MOVE_SQUARED 0.5 /* of a diagonal: how much more an end's squared distance can be */

typedef struct {
    nav_box first;     /* the body, at the corner of the sector */
    bitboard standing; /* no threat is sure to forbid these */
    bitboard doubtful;
} classified_cells;

static nav_box body_in(const nav_graph *graph, nav_cell cell)
{
    return body_box(&graph->mover.body, grid_graph_position(graph, cell.x, cell.z));
}

static inline nav_box box_over(const nav_graph *graph, const component *where)
{
    return (nav_box){body_in(graph, where->extent.min).min, body_in(graph, where->extent.max).max};
}

bool barriers_touch(const barriers *over, const component *where)
{
    nav_box box = box_over(over->graph, where);
    return caution_bars(over->caution, &over->graph->mover, box, vec(0, 0, 0)) ||
           (over->solids && !view_fits(over->solids, box));
}

/* The bits of a row from `low` to `high`, neither of which need be whole or within it. */
static inline uint16_t bits_between(double low, double high)
{
    int32_t from_last = (int32_t)clamp(SECTOR_SIDE - low, 0, SECTOR_SIDE);
    int32_t from_first = (int32_t)clamp(high + 1, 0, SECTOR_SIDE);
    return (uint16_t)(UINT32_MAX << (SECTOR_SIDE - from_last) & ~(UINT32_MAX << from_first));
}

/* The cells of a row in which the body is nearer to `x` than the root of `squared`. */
static inline uint16_t bits_near(const nav_box *first, double x, double squared)
{
    double reach = sqrt(greater(squared, 0));
    return squared > 0 ? bits_between(x - reach - first->max.x, x + reach - first->min.x) : 0;
}

static double gap_to(double value, double low, double high)
{
    return value - clamp(value, low, high);
}

static bool classify_by_threat(void *context, const threat_zone *zone)
{
    classified_cells *self = context;
    const nav_box first = self->first;
    nav_vec3 centre = zone->def.position;
    double y = gap_to(centre.y, first.min.y, first.max.y);
    double inner = zone->def.radius - ROUNDING, outer = zone->def.radius + ROUNDING;
    for (int row = 0; row < SECTOR_SIDE; row++) {
        double z = gap_to(centre.z - row, first.min.z, first.max.z), aside = y * y + z * z;
        self->standing.rows[row] &= (uint16_t)~bits_near(&first, centre.x, inner * inner - aside);
        self->doubtful.rows[row] |=
            bits_near(&first, centre.x, outer * outer + HALF_MOVE_SQUARED - aside);
    }
    return true;
}

static bool classify_by_solid(void *context, const nav_hit *solid)
{
    classified_cells *self = context;
    nav_box near = box_grow(solid->box, 0.5 + ROUNDING, 0); /* half a move */
    nav_vec3 low = vec_sub(near.min, self->first.max), high = vec_sub(near.max, self->first.min);
    for (uint32_t rows = bits_between(low.z, high.z); rows; rows &= rows - 1)
        self->doubtful.rows[__builtin_ctz(rows)] |= bits_between(low.x, high.x);
    return true;
}

static bool is_barred(const barriers *over, nav_cell at, move_axis along)
{
    const mover *who = &over->graph->mover;
    bool westward = along == MOVES_SOUTH_WEST;
    nav_vec3 from = grid_graph_position(over->graph, at.x + westward, at.z);
    nav_vec3 to = grid_graph_position(over->graph, at.x + (along != MOVES_SOUTH && !westward),
                                      at.z + (along != MOVES_EAST));
    return caution_forbids(over->caution, who, from, to) ||
           (over->solids && !leg_is_clear(over->solids, &who->body, from, to));
}

move_boards barriers_leave(const barriers *over, const component *where)
{
    const nav_graph *graph = over->graph;
    classified_cells found = {body_in(graph, where->corner), .standing = where->cells};
    nav_box box = box_over(graph, where);
    caution_visit_barriers(over->caution, &graph->mover, box, classify_by_threat, &found);
    if (over->solids)
        view_visit(over->solids, box, classify_by_solid, &found);

    move_boards left = move_boards_among(&where->cells, grid_diagonal_rule(&graph->mover));
    move_boards_confine(&left, &found.standing);
    if (!bitboards_meet(&found.standing, &found.doubtful))
        return left;
    move_boards sure = left;
    bitboard safe;
    for (int z = 0; z < SECTOR_SIDE; z++)
        safe.rows[z] = (uint16_t)~found.doubtful.rows[z];
    move_boards_confine(&sure, &safe);
    for (move_axis along = MOVES_EAST; along < MOVE_AXES; along++) {
        for (int z = 0; z < SECTOR_SIDE; z++) {
            uint16_t *row = &left.of[along].rows[z];
            for (uint32_t moves = *row ^ sure.of[along].rows[z]; moves; moves &= moves - 1) {
                int x = __builtin_ctz(moves);
                if (is_barred(over, (nav_cell){where->corner.x + x, 0, where->corner.z + z}, along))
                    *row ^= (uint16_t)(1U << x);
            }
        }
    }
    return left;
}
