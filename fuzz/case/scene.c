#include "fuzz/case/scene.h"

#include "fuzz/case/body.h"
#include "fuzz/case/layout.h"
#include "fuzz/case/place.h"
#include "fuzz/case/shapes.h"
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/blocks/rules.h"
#include "sim/blocks/survival/survival.h"
#include "sim/judge/footing.h"
#include "sim/scenario/box_fills.h"
#include "sim/scenario/move.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* More than the stances of the largest small case, and of each column of a large one. */
enum { SCENE_WORK_LIMIT = 4000, WORK_PER_COLUMN = 3 };

static const struct {
    const char *letter;
    double cost;
} terrains[TERRAIN_COUNT] = {{".", 1}, {"@", 0}, {"S", 3}, {"G", 0.5}};

/* ---- Where things are ------------------------------------------------------------------------ */

static cell_span unturned_span(const scene *self)
{
    return (cell_span){.max = {self->size.x - 1, self->size.y - 1, self->size.z - 1}};
}

static nav_cell cell_sum(nav_cell a, nav_cell b)
{
    return (nav_cell){a.x + b.x, a.y + b.y, a.z + b.z};
}

static nav_cell world_cell(const scene *self, nav_cell cell)
{
    return cell_sum(orient_cell(self->turn, cell), self->offset);
}

static nav_vec3 world_point(const scene *self, nav_vec3 point)
{
    return vec3_add(orient_point(self->turn, point), cell_corner(self->offset));
}

static cell_span span_of(const scene *self)
{
    cell_span span = unturned_span(self);
    return span_between(world_cell(self, span.min), world_cell(self, span.max));
}

static void find_room(scene *self)
{
    const subject *of = self->subject;
    self->size = layout_size(of, self->source);
    self->turn = place_orientation(of, self->source);
    cell_span turned = orient_span(self->turn, unturned_span(self));
    nav_cell back = {-turned.min.x, 0, -turned.min.z};
    nav_cell size = cell_sum(cell_sum(turned.max, back), (nav_cell){1, 1, 1});
    nav_cell origin = place_origin(of, self->source, size);
    self->offset = of->kind == NAV_WORLD_SURFACES ? origin : cell_sum(origin, back);

    /* A way through a maze may pass half of its cells, and a small case has trips of twenty. */
    layout_plan plan = layout_plan_of(of, self->source);
    int32_t way = plan >= PLAN_POCKETS ? size.x * size.z / 2 : 0;
    self->scale = plan == PLAN_NONE ? 1 : 2 + (uint32_t)(size.x + size.z + way) / 20;
}

nav_cell scene_cell(const scene *self, voxel at)
{
    nav_cell own = {at.x, layout_level(self->subject, self->source, at.y), at.z};
    return world_cell(self, cell_sum(layout_corner(self->subject, self->source, at), own));
}

/* ---- Worlds ---------------------------------------------------------------------------------- */

static nav_diagonals diagonals_of(const subject *of, const fuzz_case *source)
{
    if (of->source)
        return nav_world_grid(of->source)->diagonals;
    return source->header.setting % 4 == 3 ? NAV_DIAGONALS_NONE : NAV_DIAGONALS_SWEPT;
}

static nav_world *build_grid(const scene *self)
{
    nav_grid_def def = nav_grid_defaults();
    def.columns = span_of(self).max.x + 1;
    def.rows = span_of(self).max.z + 1;
    size_t count = (size_t)def.columns * (size_t)def.rows;
    uint8_t *letters = memset(allocate(count, 1), terrains[TERRAIN_WALL].letter[0], count);
    block_box cells = layout_build(self->subject, self->source, 0);
    bool has_water = memchr(self->body.terrain.letters, 'W', NAV_TERRAIN_LIMIT) != NULL;
    FOR_EACH_CELL (cell, cells.span) {
        nav_cell at = world_cell(self, cell);
        block_state each = block_box_at(&cells, cell);
        letters[at.z * def.columns + at.x] =
            has_water && each == TERRAIN_DEAR ? 'W' : (uint8_t)terrains[each].letter[0];
    }
    free(cells.states);
    def.cells = letters;
    def.diagonals = diagonals_of(self->subject, self->source);
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        def.costs[(uint8_t)terrains[i].letter[0]] = terrains[i].cost;
    nav_world *world = must(nav_world_create_grid(&def));
    free(letters);
    return world;
}

static void settle(const subject *of, block_box *blocks, const cell_span *edited)
{
    blocks_exclude(blocks, edited ? *edited : blocks->span, &of->excluded);
    if (!of->any_blocks)
        blocks_settle(blocks, (settling){.excluded = &of->excluded, .edited = edited});
}

/* They settle before they are turned, so that a case is the same whichever way it lies. */
static block_box lay_blocks(const scene *self)
{
    block_box laid = layout_build(self->subject, self->source, SETTLING_MARGIN);
    settle(self->subject, &laid, NULL);
    block_box blocks = block_box_create(span_grown(span_of(self), SETTLING_MARGIN));
    block_state last = 0, turned = 0;
    const uint16_t *next = laid.states;
    FOR_EACH_CELL (cell, laid.span) {
        block_state state = *next++;
        if (!state)
            continue;
        turned = state == last ? turned : orient_state(self->turn, state);
        last = state;
        blocks.states[block_box_index(&blocks, world_cell(self, cell))] = (uint16_t)turned;
    }
    free(laid.states);
    return blocks;
}

static nav_world *build_blocks(const scene *self)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    rules_attach(world);
    nav_world_set_physics(world, self->subject->physics);
    block_box blocks = lay_blocks(self);
    block_box_write(&blocks, world);
    free(blocks.states);
    return world;
}

void scene_edit(const scene *self, scene_edits *so_far, nav_cell from, nav_cell to, material with,
                scenario_fills *fills)
{
    if (self->source->kind == NAV_WORLD_GRID) {
        scenario_add_fill(fills, from, to, terrains[with].letter);
        return;
    }
    if (!so_far->blocks.states)
        so_far->blocks = lay_blocks(self);
    block_box before = block_box_copy(&so_far->blocks);
    cell_span edited = span_between(from, to);
    block_box_fill(&so_far->blocks, edited, orient_state(self->turn, with));
    settle(self->subject, &so_far->blocks, &edited);
    scenario_fills_between(&before, &so_far->blocks, before.span, fills);
    free(before.states);
}

void scene_edits_free(scene_edits *edits)
{
    free(edits->blocks.states);
}

static scenario describe_shapes(const scene *self)
{
    scenario made = shapes_describe(self->subject, self->source);
    scenario_orient(&made, self->turn);
    scenario_shift(&made, self->offset);
    return made;
}

/* ---- Places to stand ------------------------------------------------------------------------- */

/* The true world, and not the bake, says where a body can be. */
static void footing_on_shapes(const scene *self, nav_cell at, scenario_points *places)
{
    for (at.y = 0; at.y <= self->size.y; at.y++) {
        nav_vec3 place = world_point(self, shapes_locate(self->subject, self->source, at));
        if (footing_settle(self->trial.world, &self->trial.body, &place))
            *LIST_ADD(places) = place;
    }
}

static void starts_in_column(const scene *self, nav_cell at, scenario_points *places)
{
    const trial *in = &self->trial;
    nav_cell column = world_cell(self, at);
    footing_in_column(in->world, &in->body, column.x, column.z, places);
    size_t kept = 0;
    for (size_t i = 0; i < places->count; i++)
        if (!subject_is_outside(self->subject) || trial_can_start(in, places->items[i]))
            places->items[kept++] = places->items[i];
    places->count = kept;
}

/* In the copy of the case that is on the same side as `side`. */
static bool find_place(const scene *self, voxel near, voxel side, nav_vec3 *place)
{
    voxel size = self->source->header.size;
    nav_cell corner = layout_corner(self->subject, self->source, side);
    bool on_shapes = self->source->kind == NAV_WORLD_SURFACES;
    scenario_points places = {0};
    for (int i = 0; i < size.x * size.z && places.count == 0; i++) {
        int column = (near.z * size.x + near.x + i) % (size.x * size.z);
        nav_cell at = cell_sum(corner, (nav_cell){column % size.x, 0, column / size.x});
        (on_shapes ? footing_on_shapes : starts_in_column)(self, at, &places);
    }
    double wanted = on_shapes ? shapes_locate(self->subject, self->source, voxel_cell(near)).y
                              : scene_cell(self, near).y;
    for (size_t i = 0; i < places.count; i++)
        if (i == 0 || fabs(places.items[i].y - wanted) < fabs(place->y - wanted))
            *place = places.items[i];
    free(places.items);
    return places.count > 0;
}

nav_vec3 scene_place(const scene *self, voxel near)
{
    nav_vec3 place = self->from;
    find_place(self, near, near, &place);
    return place;
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* Returns the body, which on surfaces goes with the world's profile. */
static nav_body_def set_world(scene *self, simulator *sim)
{
    nav_world_kind kind = self->source->kind;
    if (kind != NAV_WORLD_SURFACES) {
        simulator_set_world(sim, kind == NAV_WORLD_GRID ? build_grid(self) : build_blocks(self));
        scenario bare = {.tick_rate = NAV_BLOCK_TICK_RATE, .world = {.kind = kind}};
        return scenario_body_to_nav(&bare, self->body);
    }
    scenario bare = describe_shapes(self);
    problem why;
    simulator_set_world(sim, must(scenario_world_build(&bare.world, &why)));
    self->body = bare.check.body;
    nav_body_def body = scenario_body_to_nav(&bare, self->body);
    scenario_free(&bare);
    return body;
}

/* The last elements place them, whatever else those stand for. Half of all grids have none. */
static void add_threats(scene *self)
{
    static char ids[SCENE_THREAT_LIMIT][3] = {"t0", "t1", "t2"};
    const case_header *header = &self->source->header;
    size_t count =
        header->setting & SETTING_HAS_THREATS ? 1 + header->setting / 8U % SCENE_THREAT_LIMIT : 0;
    count = count < header->element_count ? count : header->element_count;
    for (size_t i = 0; i < count; i++) {
        element given = header->elements[header->element_count - 1 - i];
        nav_vec3 at = vec3_add(cell_corner(layout_corner(self->subject, self->source, given.at)),
                               (nav_vec3){given.at.x + given.time % 4 / 4.0, 0, given.at.z + 0.5});
        self->threat_ends[i] =
            vec3_add(cell_corner(scene_cell(self, given.to)), (nav_vec3){0.5, 0, 0.5});
        self->threats[i] = (scenario_threat){
            .id = ids[i],
            .at = world_point(self, at),
            .radius = 0.25 + given.variety % 8 * 0.4,
            .memory = given.variety & 8 ? 3 : 0,
            .against = (scenario_against)(given.variety / 32 % 4 % (SCENARIO_AGAINST_AIR + 1)),
            .path = {&self->threat_ends[i], .count = given.variety / 16 % 2},
            .speed = 1 + given.time / 4 % 4,
            .loop = given.time & 16,
            .enabled = true};
    }
    self->trial.threats = (scenario_threats){self->threats, .count = count};
}

/* In a large case it is given nothing to dig or build with, or no search would get far. */
static scenario_body body_for(const subject *of, const fuzz_case *source)
{
    fuzz_case bare = *source;
    if (source->kind == NAV_WORLD_BLOCKS && layout_plan_of(of, source) != PLAN_NONE)
        bare.kit = 0;
    return case_body(of, &bare);
}

scene_outcome scene_build(scene *self, simulator *sim, const subject *of, const fuzz_case *source,
                          problem *why)
{
    *self = (scene){of, source, .body = body_for(of, source)};
    find_room(self);
    nav_body_def body = set_world(self, sim);
    if (!trial_open(&self->trial, sim, body, of->agent.model,
                    of->oracle == SCENARIO_CHECK_REACHABILITY ? of->against : of->agent.model, why))
        return SCENE_FAILED;
    if (!find_place(self, source->header.from, (voxel){0}, &self->from))
        return SCENE_EMPTY;
    self->trial.work_limit = SCENE_WORK_LIMIT;
    if (self->scale > 1)
        self->trial.work_limit += WORK_PER_COLUMN * (uint64_t)(self->size.x * self->size.z);
    if (of->agent.stuck_timeout != nav_agent_defaults(NULL).stuck_timeout)
        self->trial.stuck_timeout = of->agent.stuck_timeout;
    self->to = self->from;
    find_place(self, source->header.to, source->header.size, &self->to);
    if (source->kind == NAV_WORLD_GRID)
        add_threats(self);
    return SCENE_BUILT;
}

scenario scene_describe(const scene *self, nav_vec3 from, nav_vec3 to)
{
    const subject *of = self->subject;
    bool on_shapes = of->kind == NAV_WORLD_SURFACES;
    scenario made = on_shapes ? describe_shapes(self) : scenario_defaults(of->kind);
    cell_span span = span_grown(span_of(self), SETTLING_MARGIN);
    if (!on_shapes)
        scenario_world_capture(self->trial.world, span.min, span.max, &made.world);
    for (size_t i = 0; i < self->trial.threats.count; i++)
        *LIST_ADD(&made.threats) = scenario_threat_copy(&self->threats[i]);
    made.check = (scenario_check){.given = true,
                                  .kind = of->oracle,
                                  .model = scenario_model_copy(of->agent.model),
                                  .against = scenario_model_copy(of->against),
                                  .from = from,
                                  .to = to,
                                  .body = self->body,
                                  .stuck_timeout = self->trial.stuck_timeout};
    subject_set_engine(of, &made);
    return made;
}
