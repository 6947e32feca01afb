#include "fuzz/case/scene.h"

#include "fuzz/case/body.h"
#include "fuzz/case/shapes.h"
#include "sim/blocks/blocks.h"
#include "sim/blocks/rules.h"
#include "sim/blocks/survival/survival.h"
#include "sim/judge/footing.h"
#include "sim/scenario/box_fills.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdlib.h>

/* Several times the stances of the largest case. */
enum { SCENE_WORK_LIMIT = 4000 };

static const struct {
    const char *letter;
    double cost;
} terrains[TERRAIN_COUNT] = {{".", 1}, {"@", 0}, {"S", 3}, {"G", 0.5}};

/* Most worlds lie at the origin. The rest cross zero or the seams of sections, or lie far out. */
static nav_cell origin_of(const fuzz_case *source)
{
    static const nav_cell origins[16] = {{0}, {-4, -3, -5}, {12, 13, 11}, {999997, 60, -2000003}};
    bool is_grid = source->kind == NAV_WORLD_GRID;
    return origins[is_grid ? 0 : source->header.setting % COUNT_OF(origins)];
}

static nav_diagonals diagonals_of(const subject *of, const fuzz_case *source)
{
    if (of->source)
        return nav_world_grid(of->source)->diagonals;
    return source->header.setting % 4 == 3 ? NAV_DIAGONALS_NONE : NAV_DIAGONALS_SWEPT;
}

static nav_world *build_grid(const scene *self)
{
    spot size = self->source->header.size;
    uint8_t letters[CASE_CELL_LIMIT];
    for (int i = 0; i < size.x * size.z; i++)
        letters[i] = (uint8_t)terrains[self->source->cells[i]].letter[0];
    nav_grid_def def = nav_grid_defaults();
    def.columns = size.x;
    def.rows = size.z;
    def.cells = letters;
    def.diagonals = diagonals_of(self->subject, self->source);
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        def.costs[(uint8_t)terrains[i].letter[0]] = terrains[i].cost;
    return must(nav_world_create_grid(&def));
}

static cell_span span_of(const scene *self)
{
    spot size = self->source->header.size;
    nav_cell last = scene_cell(self, (spot){size.x - 1, size.y - 1, size.z - 1});
    return span_grown((cell_span){self->origin, last}, SETTLING_MARGIN);
}

static void settle(const subject *of, block_box *blocks, const cell_span *edited)
{
    blocks_exclude(blocks, edited ? *edited : blocks->span, &of->excluded);
    if (!of->any_blocks)
        blocks_settle(blocks, (settling){.excluded = &of->excluded, .edited = edited});
}

static block_box lay_blocks(const scene *self)
{
    block_box blocks = block_box_create(span_of(self));
    cell_span own = span_grown(blocks.span, -SETTLING_MARGIN);
    const material *next = self->source->cells;
    FOR_EACH_CELL (cell, own)
        blocks.states[block_box_index(&blocks, cell)] = *next++;
    settle(self->subject, &blocks, NULL);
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
    block_box_fill(&so_far->blocks, edited, with);
    settle(self->subject, &so_far->blocks, &edited);
    scenario_fills_between(&before, &so_far->blocks, before.span, fills);
    free(before.states);
}

void scene_edits_free(scene_edits *edits)
{
    free(edits->blocks.states);
}

nav_cell scene_cell(const scene *self, spot at)
{
    return (nav_cell){self->origin.x + at.x, self->origin.y + at.y, self->origin.z + at.z};
}

/* The true world, and not the bake, says where a body can be. */
static void footing_on_shapes(const scene *self, spot at, scenario_points *places)
{
    for (at.y = 0; at.y <= self->source->header.size.y; at.y++) {
        nav_vec3 place = shapes_locate(self->subject, self->source, at);
        if (footing_settle(self->trial.world, &self->trial.body, &place))
            *LIST_ADD(places) = place;
    }
}

static void starts_in_column(const scene *self, int32_t x, int32_t z, scenario_points *places)
{
    const trial *in = &self->trial;
    footing_in_column(in->world, &in->body, self->origin.x + x, self->origin.z + z, places);
    size_t kept = 0;
    for (size_t i = 0; i < places->count; i++)
        if (!subject_is_outside(self->subject) || trial_can_start(in, places->items[i]))
            places->items[kept++] = places->items[i];
    places->count = kept;
}

static bool find_place(const scene *self, spot near, nav_vec3 *place)
{
    spot size = self->source->header.size;
    bool on_shapes = self->source->kind == NAV_WORLD_SURFACES;
    scenario_points places = {0};
    for (int i = 0; i < size.x * size.z && places.count == 0; i++) {
        int column = (near.z * size.x + near.x + i) % (size.x * size.z);
        if (on_shapes)
            footing_on_shapes(
                self, (spot){(uint8_t)(column % size.x), 0, (uint8_t)(column / size.x)}, &places);
        else
            starts_in_column(self, column % size.x, column / size.x, &places);
    }
    double wanted =
        on_shapes ? shapes_locate(self->subject, self->source, near).y : self->origin.y + near.y;
    for (size_t i = 0; i < places.count; i++)
        if (i == 0 || fabs(places.items[i].y - wanted) < fabs(place->y - wanted))
            *place = places.items[i];
    free(places.items);
    return places.count > 0;
}

nav_vec3 scene_place(const scene *self, spot near)
{
    nav_vec3 place = self->from;
    find_place(self, near, &place);
    return place;
}

/* Returns the body, which on surfaces goes with the world's profile. */
static nav_body_def set_world(scene *self, simulator *sim)
{
    nav_world_kind kind = self->source->kind;
    if (kind != NAV_WORLD_SURFACES) {
        simulator_set_world(sim, kind == NAV_WORLD_GRID ? build_grid(self) : build_blocks(self));
        scenario bare = {.tick_rate = NAV_BLOCK_TICK_RATE, .world = {.kind = kind}};
        return scenario_body_to_nav(&bare, self->body);
    }
    scenario bare = shapes_describe(self->subject, self->source);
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
    size_t count = header->setting & 4 ? 1 + header->setting / 8U % SCENE_THREAT_LIMIT : 0;
    count = count < header->element_count ? count : header->element_count;
    for (size_t i = 0; i < count; i++) {
        element given = header->elements[header->element_count - 1 - i];
        self->threat_ends[i] = (nav_vec3){given.to.x + 0.5, 0, given.to.z + 0.5};
        self->threats[i] = (scenario_threat){
            .id = ids[i],
            .at = {given.at.x + given.time % 4 / 4.0, 0, given.at.z + 0.5},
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

scene_outcome scene_build(scene *self, simulator *sim, const subject *of, const fuzz_case *source,
                          problem *why)
{
    *self = (scene){of, source, origin_of(source), .body = case_body(of, source)};
    nav_body_def body = set_world(self, sim);
    if (!trial_open(&self->trial, sim, body, of->agent.model,
                    of->oracle == SCENARIO_CHECK_REACHABILITY ? of->against : of->agent.model, why))
        return SCENE_FAILED;
    if (!find_place(self, source->header.from, &self->from))
        return SCENE_EMPTY;
    self->trial.work_limit = SCENE_WORK_LIMIT;
    if (of->agent.stuck_timeout != nav_agent_defaults(NULL).stuck_timeout)
        self->trial.stuck_timeout = of->agent.stuck_timeout;
    self->to = scene_place(self, source->header.to);
    if (source->kind == NAV_WORLD_GRID)
        add_threats(self);
    return SCENE_BUILT;
}

scenario scene_describe(const scene *self, nav_vec3 from, nav_vec3 to)
{
    const subject *of = self->subject;
    bool on_shapes = of->kind == NAV_WORLD_SURFACES;
    scenario made = on_shapes ? shapes_describe(of, self->source) : scenario_defaults(of->kind);
    if (!on_shapes)
        scenario_world_capture(self->trial.world, span_of(self).min, span_of(self).max,
                               &made.world);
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
    return made;
}
