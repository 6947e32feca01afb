/* The place of an incident as two small text maps, a character to a cell. */
#include "replay/explain/explain.h"

#include "replay/base/vector.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_WIDTH = 6, HALF_HEIGHT = 4, WIDTH = 2 * HALF_WIDTH + 1, HEIGHT = 2 * HALF_HEIGHT + 1 };

static const struct {
    char symbol;
    const char *meaning;
} LEGEND[] = {
    {'@', "the agent"},       {'X', "the shape at fault"},
    {'E', "the move's end"},  {'G', "its goal"},
    {'*', "its route"},       {'o', "another actor"},
    {'#', "solid"},           {'+', "partly solid"},
    {'.', "floor"},           {'~', "water"},
    {'H', "climbable"},       {'!', "harmful"},
    {'^', "a bubble lift"},   {'v', "a whirlpool"},
    {'=', "flowing water"},   {'R', "the refused cell"},
    {'J', "the jam's front"}, {'N', "the nearest it can get"},
};

typedef enum { VIEW_PLAN, VIEW_ALONG_X, VIEW_ALONG_Z } view_kind;

typedef struct {
    view_kind kind;
    nav_cell centre;
    char rows[HEIGHT][WIDTH];
} view;

static nav_cell cell_of(const view *map, int32_t row, int32_t column)
{
    const nav_cell at = map->centre;
    const int32_t right = column - HALF_WIDTH;
    const int32_t down = row - HALF_HEIGHT;
    if (map->kind == VIEW_PLAN)
        return (nav_cell){at.x + right, at.y, at.z + down};
    if (map->kind == VIEW_ALONG_X)
        return (nav_cell){at.x + right, at.y - down, at.z};
    return (nav_cell){at.x, at.y - down, at.z + right};
}

/* The side view shows one slice, and `project` brings what is off it onto it. */
static void mark(view *map, nav_cell cell, char symbol, bool project)
{
    const nav_cell at = map->centre;
    const bool along_z = map->kind == VIEW_ALONG_Z;
    int32_t column = HALF_WIDTH + (along_z ? cell.z - at.z : cell.x - at.x);
    int32_t row = HALF_HEIGHT + (map->kind == VIEW_PLAN ? cell.z - at.z : at.y - cell.y);
    bool in_slice = map->kind == VIEW_PLAN ? abs(cell.y - at.y) <= HALF_HEIGHT
                    : along_z              ? cell.x == at.x
                                           : cell.z == at.z;
    if ((project || in_slice) && column >= 0 && column < WIDTH && row >= 0 && row < HEIGHT)
        map->rows[row][column] = symbol;
}

static char block_symbol(const nav_world *world, nav_cell cell)
{
    nav_block_def block = replay_block(world, nav_world_block_at(world, cell));
    if (block.traits & (NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP))
        return '!';
    if (block.traits & NAV_BLOCK_CLIMBABLE)
        return 'H';
    if (block.traits & (NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL))
        return block.traits & NAV_BLOCK_LIFT ? '^' : 'v';
    if (block.level > 0 || block.traits & NAV_BLOCK_FALLING)
        return '=';
    if (block.box_count == 0)
        return block.traits & NAV_BLOCK_WATER ? '~' : ' ';
    const nav_box box = block.boxes[0];
    double volume = (box.max.x - box.min.x) * (box.max.y - box.min.y) * (box.max.z - box.min.z);
    return volume >= 1 ? '#' : '+';
}

/* From above, a cell shows what is at the feet, or else at the head, or else the floor. */
static char plan_symbol(const nav_world *world, nav_cell cell)
{
    const nav_grid_def *grid = nav_world_grid(world);
    if (grid) {
        if (cell.x < 0 || cell.z < 0 || cell.x >= grid->columns || cell.z >= grid->rows)
            return ' ';
        return grid->costs[grid->cells[cell.z * grid->columns + cell.x]] > 0 ? '.' : '#';
    }
    char feet = block_symbol(world, cell);
    char head = block_symbol(world, (nav_cell){cell.x, cell.y + 1, cell.z});
    char below = block_symbol(world, (nav_cell){cell.x, cell.y - 1, cell.z});
    if (feet != ' ' || head != ' ')
        return feet != ' ' ? feet : head;
    return below == '#' || below == '+' ? '.' : below;
}

static void mark_plans(view *map, const replay *recording, const incident *failure)
{
    const replay_route *route = replay_route_at(recording, failure->actor, failure->tick);
    for (uint32_t i = 0; route && i < route->stages[NAV_STAGE_PATH].count; i++)
        mark(map, nav_cell_at(route->stages[NAV_STAGE_PATH].moves[i].to.position), '*', false);
    const replay_goal *goal = replay_goal_at(recording, failure->actor, failure->tick);
    for (uint32_t i = 0; goal && i < goal->target_count; i++)
        mark(map, nav_cell_at(goal->targets[i]), 'G', false);
    if (failure->impasse.has_places)
        mark(map, nav_cell_at(failure->impasse.nearest), 'N', false);
    if (failure->move.kind != NAV_MOVE_NONE)
        mark(map, nav_cell_at(failure->move.to.position), 'E', true);
}

/* Of a shape that spans several cells, the one that is nearest. */
static nav_cell hit_cell(const nav_hit *hit, nav_vec3 from)
{
    if (hit->kind == NAV_HIT_BLOCK || hit->kind == NAV_HIT_WALL)
        return hit->cell;
    const nav_box box = box_grown(hit->box, -0.01);
    return nav_cell_at((nav_vec3){fmax(box.min.x, fmin(from.x, box.max.x)),
                                  fmax(box.min.y, fmin(from.y, box.max.y)),
                                  fmax(box.min.z, fmin(from.z, box.max.z))});
}

static view draw_view(view_kind kind, const replay *recording, const incident *failure,
                      player *playback)
{
    const nav_vec3 feet = {failure->position.x, failure->level, failure->position.z};
    const nav_cell own = nav_cell_at(feet);
    const nav_vec3 centre = failure->impasse.has_places ? failure->impasse.from : feet;
    view map = {.kind = kind, .centre = nav_cell_at(centre)};
    const nav_world *world = player_world(playback, failure->tick);
    for (int32_t row = 0; row < HEIGHT; row++)
        for (int32_t column = 0; column < WIDTH; column++)
            map.rows[row][column] =
                (kind == VIEW_PLAN ? plan_symbol : block_symbol)(world, cell_of(&map, row, column));

    mark_plans(&map, recording, failure);
    const replay_state *states = player_frame(playback, failure->tick).states;
    for (size_t i = 0; i < recording->actors.count; i++)
        if (!states[i].absent && (int32_t)i != failure->actor)
            mark(&map, nav_cell_at(states[i].body.position), 'o', false);
    const double height = incident_height(failure, &recording->actors.items[failure->actor]);
    for (int32_t up = 0; up < fmin(height, HEIGHT); up++)
        mark(&map, (nav_cell){own.x, own.y + up, own.z}, '@', false);
    if (failure->hit.kind != NAV_HIT_NOTHING && failure->cause != CAUSE_JAM)
        mark(&map, hit_cell(&failure->hit, centre), 'X', true);
    for (uint32_t i = 0; i < failure->jam.count; i++) {
        const jam_wait wait = failure->jam.waits[i];
        mark(&map, nav_cell_at(states[wait.agent].body.position), 'J', false);
        mark(&map, nav_cell_at(states[wait.awaited].body.position), 'J', false);
    }
    if (failure->refusal)
        mark(&map, failure->refusal->action.cell, 'R', true);
    mark(&map, own, '@', false);
    return map;
}

/* The side view looks across the way that the body was going. */
static view_kind side_for(const incident *failure)
{
    nav_vec3 from = failure->impasse.has_places ? failure->impasse.from : failure->position;
    nav_vec3 toward = from;
    if (failure->impasse.has_places)
        toward = failure->impasse.to;
    else if (failure->move.kind != NAV_MOVE_NONE)
        toward = failure->move.to.position;
    else if (failure->hit.kind != NAV_HIT_NOTHING)
        toward = box_centre(failure->hit.box);
    return fabs(toward.z - from.z) > fabs(toward.x - from.x) ? VIEW_ALONG_Z : VIEW_ALONG_X;
}

static void end_line(text *out)
{
    while (out->size > 0 && out->bytes[out->size - 1] == ' ')
        out->size--;
    text_add(out, "\n");
}

static void add_views(text *out, const view *maps, size_t count)
{
    enum { LABEL = 8 };
    for (const view *map = maps; map < maps + count; map++) {
        const nav_cell left = cell_of(map, 0, 0);
        const bool along_z = map->kind == VIEW_ALONG_Z;
        const int32_t first = along_z ? left.z : left.x;
        char *title =
            text_format("%s, %c %d to %d", map->kind == VIEW_PLAN ? "from above" : "from the side",
                        along_z ? 'z' : 'x', first, first + WIDTH - 1);
        text_printf(out, "%*c  %-*s", LABEL, map->kind == VIEW_PLAN ? 'z' : 'y', 2 * WIDTH + 1,
                    title);
        free(title);
    }
    end_line(out);
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (const view *map = maps; map < maps + count; map++) {
            const nav_cell left = cell_of(map, row, 0);
            text_printf(out, "%*d  ", LABEL, map->kind == VIEW_PLAN ? left.z : left.y);
            for (int32_t column = 0; column < WIDTH; column++)
                text_printf(out, "%c ", map->rows[row][column]);
            text_add(out, " ");
        }
        end_line(out);
    }
}

static void add_legend(text *out, const view *maps, size_t count)
{
    enum { PER_LINE = 4 };
    size_t shown = 0;
    for (size_t i = 0; i < COUNT_OF(LEGEND); i++) {
        bool used = false;
        for (size_t map = 0; map < count; map++)
            used = used || memchr(maps[map].rows, LEGEND[i].symbol, sizeof maps[map].rows);
        if (used)
            text_printf(out, "%s%c %s", shown++ % PER_LINE ? "   " : "\n          ",
                        LEGEND[i].symbol, LEGEND[i].meaning);
    }
    end_line(out);
}

void explain_map(const replay *recording, const incident *failure, text *out)
{
    /* Letters are a cell wide, which is too coarse for surfaces. */
    if (failure->actor == REPLAY_NO_ACTOR || nav_world_surfaces(recording->world))
        return;
    player *playback = player_create(recording);
    view maps[2] = {draw_view(VIEW_PLAN, recording, failure, playback)};
    size_t count = 1;
    if (!nav_world_grid(recording->world))
        maps[count++] = draw_view(side_for(failure), recording, failure, playback);
    player_destroy(playback);
    add_views(out, maps, count);
    add_legend(out, maps, count);
}
