#include "sim/judge/guesses.h"

#include "replay/base/memory.h"
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/import/world_file.h"
#include "sim/judge/flood.h"

#include <stdlib.h>

#define CONTACT 1e-3
#define BESIDE 1.0 /* from a body's box: as near as a block must be to change its next move */

enum { MOVE_CAPACITY = 256, STANCE_CAPACITY = 64 };

guesses guesses_of(const nav_world *world)
{
    guesses made = {.world = world};
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS)
        made.id_count = nav_world_palette_size(world);
    for (uint32_t id = 0; id < made.id_count; id++) {
        const char *name = nav_world_block_def(world, (nav_block_id)id).name;
        block_kind kind;
        if (block_kind_find(name, &kind) || strcmp(name, WORLD_UNGENERATED_BLOCK) == 0)
            continue;
        if (!made.is_unknown)
            made.is_unknown = allocate(made.id_count, sizeof *made.is_unknown);
        made.is_unknown[id] = true;
    }
    return made;
}

static nav_hit guess_in(const guesses *self, nav_box box)
{
    nav_cell min = nav_cell_at(box.min), max = nav_cell_at(box.max), at;
    for (at.y = min.y; at.y <= max.y; at.y++)
        for (at.z = min.z; at.z <= max.z; at.z++)
            for (at.x = min.x; at.x <= max.x; at.x++) {
                nav_block_id id = nav_world_block_at(self->world, at);
                if (id < self->id_count && self->is_unknown[id])
                    return (nav_hit){NAV_HIT_BLOCK, box_of_cells(at, at), .cell = at, .block = id};
            }
    return (nav_hit){0};
}

nav_hit guess_anywhere(const guesses *self)
{
    enum { LAST = NAV_SECTION_SIZE - 1 };
    nav_hit found = {0};
    for (uint32_t i = 0;
         self->is_unknown && !found.kind && i < nav_world_section_count(self->world); i++) {
        nav_vec3 origin = cell_corner(nav_world_section_origin(self->world, i));
        found = guess_in(self, (nav_box){origin, vec3_add(origin, (nav_vec3){LAST, LAST, LAST})});
    }
    return found;
}

nav_hit guess_touched(const guesses *self, const nav_body_def *body, nav_vec3 from, nav_vec3 to)
{
    nav_hit found = {0};
    if (!self->is_unknown)
        return found;
    int steps = 1 + (int)(nav_distance(from, to) / body->radius);
    for (int step = 0; step <= steps && !found.kind; step++) {
        nav_vec3 feet = vec3_add(from, vec3_scale(vec3_subtract(to, from), (double)step / steps));
        found = guess_in(self, box_grown(nav_body_box(body, feet), CONTACT));
    }
    return found;
}

static nav_hit guess_beside(const guesses *self, const nav_body_def *body, nav_vec3 feet)
{
    return guess_in(self, box_grown(nav_body_box(body, feet), BESIDE));
}

typedef uint32_t move_lister(nav_graph *graph, nav_stance at, nav_move *moves, uint32_t capacity);

static nav_hit guess_beside_flood(const guesses *self, nav_graph *graph, const nav_body_def *body,
                                  nav_vec3 end, move_lister *list)
{
    stance_flood reached = {0};
    nav_stance first[STANCE_CAPACITY];
    uint32_t count =
        nav_graph_stances(graph, box_grown((nav_box){end, end}, BESIDE), first, STANCE_CAPACITY);
    for (uint32_t i = 0; i < count && i < STANCE_CAPACITY; i++)
        flood_add(&reached, first[i]);

    nav_hit found = guess_beside(self, body, end);
    for (size_t next = 0; next < reached.queue.count && !found.kind; next++) {
        nav_move moves[MOVE_CAPACITY];
        found = guess_beside(self, body, reached.queue.items[next].position);
        count = list(graph, reached.queue.items[next], moves, MOVE_CAPACITY);
        for (uint32_t i = 0; i < count && i < MOVE_CAPACITY; i++)
            flood_add(&reached, moves[i].to);
    }
    flood_free(&reached);
    return found;
}

nav_hit guess_behind_plan(const guesses *self, nav_graph *graph, const nav_body_def *body,
                          nav_vec3 from, nav_vec3 to, nav_search_result plan)
{
    nav_hit found = {0};
    if (!self->is_unknown)
        return found;
    if (plan.status != NAV_SEARCH_FOUND)
        return guess_beside_flood(self, graph, body, from, nav_graph_moves).kind
                   ? guess_beside_flood(self, graph, body, to, nav_graph_moves_into)
                   : found;
    for (uint32_t i = 0; i < plan.path.count && !found.kind; i++)
        found = guess_touched(self, body, plan.path.moves[i ? i - 1 : 0].to.position,
                              plan.path.moves[i].to.position);
    return found;
}

problem guess_describe(const guesses *self, nav_hit guess)
{
    problem said;
    problem_set(&said,
                "the unknown block %s at %d,%d,%d, which is solid only by guess; say what it "
                "stands for in the world's \"unknown_blocks\"",
                nav_world_block_def(self->world, guess.block).name, guess.cell.x, guess.cell.y,
                guess.cell.z);
    return said;
}
