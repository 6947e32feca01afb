/* Whether a failure needs its place, its size or its direction. */
#include "replay/base/vector.h"
#include "sim/findings/needs/inquiry.h"
#include "sim/scenario/move.h"

#include <stdlib.h>
#include <string.h>

/* Where nothing in or beside a small world is below zero, or in another chunk. */
static const nav_cell home = {2, 2, 2};

enum { CHUNK = 16, LONG_TRIP = 16, LARGE_WORLD = 32, TURNS = 4 };

static bool world_bounds(const inquiry *self, nav_box *bounds)
{
    problem why;
    if (!simulator_load(self->by->sim, &self->plainest, &why))
        return false;
    *bounds = nav_world_bounds(self->by->sim->world);
    return true;
}

/* ---- Place ----------------------------------------------------------------------------------- */

static scenario moved(const inquiry *self, nav_cell from, nav_cell to)
{
    scenario candidate = scenario_copy(&self->plainest);
    scenario_shift(&candidate, (nav_cell){to.x - from.x, to.y - from.y, to.z - from.z});
    return candidate;
}

/* The same place in a chunk near the origin. */
static int32_t brought_near(int32_t coordinate, bool keeps_sign)
{
    int32_t within = (coordinate % CHUNK + CHUNK) % CHUNK;
    if (!keeps_sign || coordinate >= CHUNK)
        return within + CHUNK;
    return coordinate >= -4 * CHUNK ? coordinate : within - 4 * CHUNK;
}

static const char *place_needed(const inquiry *self, nav_cell at)
{
    if (inquiry_probe(self, moved(self, at, (nav_cell){home.x, at.y, home.z})))
        return at.y <= 0 ? "negative coordinates" : "altitude";
    for (int keeps_sign = 0; keeps_sign <= 1; keeps_sign++) {
        nav_cell near = {brought_near(at.x, keeps_sign), at.y, brought_near(at.z, keeps_sign)};
        if (inquiry_probe(self, moved(self, at, near)))
            return keeps_sign ? "negative coordinates" : "chunk border";
    }
    return "distant coordinates";
}

/* One that is near zero stays, since the fault may lie in crossing that. */
static int32_t further_out(int32_t coordinate, int32_t chunks)
{
    return abs(coordinate) < CHUNK ? coordinate
                                   : coordinate + (coordinate < 0 ? -chunks : chunks) * CHUNK;
}

/* A marginal move fails here and there, as its numbers are rounded. A mistake about coordinates
 * shows at no place that is like home, and at others that are like its own. */
static bool is_rounding(const inquiry *self, nav_cell at)
{
    static const nav_cell others[] = {{18, 1, 34}, {34, 5, 2}, {2, 18, 18}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (inquiry_probe(self, moved(self, at, others[i])))
            return true;
    nav_cell alike = {further_out(at.x, 3), at.y, further_out(at.z, 1)};
    return !inquiry_probe(self, moved(self, at, alike));
}

/* The game sets bamboo and dripstone off centre by where they stand. */
static bool has_shifting_block(const nav_world *world)
{
    for (uint32_t id = 0; id < nav_world_palette_size(world); id++)
        if (nav_world_block_def(world, (nav_block_id)id).shift > 0)
            return true;
    return false;
}

void inquire_place(inquiry *self)
{
    nav_box bounds;
    if (self->plainest.world.kind != NAV_WORLD_BLOCKS || !world_bounds(self, &bounds))
        return;
    nav_cell at = nav_cell_at(bounds.min);
    bool shifts = has_shifting_block(self->by->sim->world);
    if (inquiry_adopt(self, moved(self, at, home)))
        return;
    bool is_chance = shifts || is_rounding(self, at);
    const char *place = is_chance ? "its place" : place_needed(self, at);
    fault_add(&self->fault, NEED_PLACE, place, place)->is_incidental = is_chance;
}

/* ---- Size ------------------------------------------------------------------------------------ */

/* The shrinker has made the experiment. Before it has, this is only a guess. */
void inquire_size(inquiry *self)
{
    const scenario_check *check = &self->plainest.check;
    nav_world_kind kind = self->plainest.world.kind;
    nav_box bounds;
    if (!inquiry_has_trip(self) || kind == NAV_WORLD_SURFACES || !world_bounds(self, &bounds))
        return;
    nav_vec3 span = vec3_subtract(bounds.max, bounds.min);
    double trip = nav_distance(check->from, check->to);
    bool is_long = trip > (kind == NAV_WORLD_GRID ? LARGE_WORLD : LONG_TRIP);
    if (!is_long && fmax(span.x, span.z) <= LARGE_WORLD)
        return;
    char *words = is_long ? text_format("a trip %.0f long", trip)
                          : text_format("a world %.0f across", fmax(span.x, span.z));
    fault_add(&self->fault, NEED_SIZE, "size", words);
    free(words);
}

/* ---- Direction ------------------------------------------------------------------------------- */

/* It is then put back home, so that its place has no say. */
static bool turned(const inquiry *self, orientation way, scenario *candidate)
{
    problem why;
    *candidate = scenario_copy(&self->plainest);
    if (!scenario_orient(candidate, way) || !simulator_load(self->by->sim, candidate, &why)) {
        scenario_free(candidate);
        return false;
    }
    nav_cell corner = nav_cell_at(nav_world_bounds(self->by->sim->world).min);
    if (candidate->world.kind == NAV_WORLD_BLOCKS)
        scenario_shift(candidate, (nav_cell){home.x - corner.x, 0, home.z - corner.z});
    return true;
}

static const char *heading_name(nav_vec3 way)
{
    static const char *const names[3][3] = {{"northwest", "north", "northeast"},
                                            {"west", "one way round", "east"},
                                            {"southwest", "south", "southeast"}};
    double least = fmax(fabs(way.x), fabs(way.z)) / 2;
    return names[1 + (way.z > least) - (way.z < -least)][1 + (way.x > least) - (way.x < -least)];
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A tie between two routes also falls one way only, so it is asked of single moves alone; and only
 * in plain surroundings, since elsewhere it would tell nothing apart. */
void inquire_direction(inquiry *self)
{
    const fault *so_far = &self->fault;
    if (!self->found.move.name[0] || self->plainest.world.kind == NAV_WORLD_SURFACES ||
        fault_has(so_far, NEED_BLOCK) || fault_has(so_far, NEED_PLACE) ||
        fault_has(so_far, NEED_SIZE))
        return;
    nav_vec3 way = vec3_subtract(self->found.move.to, self->found.move.from);
    const char *failing[TURNS] = {heading_name(way)};
    size_t count = 1;
    for (unsigned turns = 1; turns < TURNS; turns++) {
        scenario candidate;
        if (!turned(self, orientation_numbered(turns), &candidate))
            return;
        if (inquiry_probe(self, candidate))
            failing[count++] = heading_name(orient_point(orientation_numbered(turns), way));
    }
    if (count == TURNS || (way.x == 0 && way.z == 0))
        return;
    qsort(failing, count, sizeof *failing, compare_texts);
    text name = {0};
    for (size_t i = 0; i < count; i++)
        text_printf(&name, "%s%s", i ? " or " : "", failing[i]);
    char *words = text_format("to be heading %s", name.bytes);
    fault_add(&self->fault, NEED_DIRECTION, name.bytes, words);
    free(words);
    free(name.bytes);
}
