/* Usage: planted DATA SCRATCH [NAME]
 *
 * Plants seeded faults in real levels, and counts those that an audit gives as just one finding.
 * The faults that fit in a level without meeting are planted together, and audited as one edit. It
 * also counts the snags of `full`, of which there must be none. */
#include "replay/base/file.h"
#include "replay/base/vector.h"
#include "sim/audit/audit.h"
#include "sim/judge/footing.h"
#include "tests/conformance/planted/plant.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FAULTS = 20, DRAWS = 200, LEAST_PERCENT = 95 };

/* A level that is too large to audit many times over is cropped, to `radius` round the start. */
static const struct level {
    const char *file;
    nav_vec3 start;
    int radius;
} levels[] = {
    {"worlds/cottage-v3.schem", {1, 1, 3}, 0},
    {"worlds/smallhouse.schem", {0.75, 1, 1}, 0},
    {"worlds/viking-house.schematic", {0.5, 1, 0.5}, 0},
    {"worlds/watchtower.nbt", {1.75, 14, 2}, 0},
    {"worlds/mansion.litematic", {36.5, 1, 35.5}, 0},
    {"worlds/island.litematic", {30.5, 41, 34.5}, 0},
    {"worlds/furniture-yard.schem", {98.5, 2, 18.5}, 40},
    {"worlds/forest-1.19.4", {72.5, 63, 53.5}, 30},
    {"maps/brc202d.map", {106.5, 0, 123.5}, 0},
    {"maps/Berlin_0_256.map", {153.5, 0, 86.5}, 0},
    {"levels/demo-level.json", {-5.25, 0.27, -3.75}, 0},
    {"levels/turbine.json", {-21.6, 18, 5.4}, 0},
    {"levels/complex.json", {-50.1, 0, -50.1}, 14},
    {"meshes/dungeon.json", {18.134, 9.998, -42.427}, 0},
    {"meshes/nav_test.json", {-28.2, -2.37, -19.5}, 0},
    {"meshes/undulating.json", {5047.12, 2.47, 5035.912}, 20},
};

static const char *const fault_names[FAULT_KIND_COUNT] = {"pit", "sealed door", "mistake", "hole"};
static const char *const due[FAULT_KIND_COUNT] = {"trap", "cut", "snag", "missed"};

typedef struct {
    const char *scratch;
    nav_vec3 start;
    planning_setup bare;
    stance_list sites;
    nav_random random;
    planted_fault faults[FAULTS]; /* of the edit in hand */
    size_t count, edits;
    size_t planted, found, others;
} trial_level;

static void require(bool ok, const problem *why)
{
    if (!ok) {
        fprintf(stderr, "planted: %s\n", why->text);
        exit(2);
    }
}

/* The level with the edit's faults, or what stood there before. It takes over `model`. */
static planning_setup build(const trial_level *self, bool is_faulty, scenario_model *model)
{
    planning_setup made = {scenario_copy(&self->bare.source),
                           scenario_agent_copy(&self->bare.agent), self->bare.body,
                           .sim = simulator_create()};
    made.agent.model = model;
    for (size_t i = 0; i < self->count; i++)
        plant(&made.source.world, self->faults[i], is_faulty);
    problem why;
    require(setup_load(&made, &why), &why);
    return made;
}

/* ---- Choosing sites -------------------------------------------------------------------------- */

static bool has_route(const planning_setup *in, nav_vec3 from, nav_vec3 to)
{
    nav_search_def query = search_between(NAV_ALGORITHM_ASTAR, from, &to);
    query.no_actions = true;
    nav_search_result plan = nav_search_run(in->sim->search, in->graph, &query);
    return plan.status == NAV_SEARCH_FOUND && plan.fall_damage == 0;
}

/* On surfaces nothing is cleared, so the ground must be open already, and nearly level. */
static bool is_open(const trial_level *self, planted_fault fault, double reach)
{
    const scenario_world *world = &self->bare.source.world;
    nav_box inner = box_grown(nav_world_bounds(self->bare.sim->world), -reach);
    if (world->bounds.given)
        inner = box_shared(
            inner, box_grown(box_of_cells(world->bounds.min, world->bounds.max), -reach - 2));
    inner.min.y = inner.max.y = fault.site.y;
    bool is_clear = box_holds(inner, fault.site);
    double side = world->profile.spacing, rise = world->profile.step_height / 2;
    int strides =
        world->kind == NAV_WORLD_SURFACES ? (int)((reach - world->profile.radius) / side) : 0;
    for (int z = -strides; is_clear && z <= strides; z++)
        for (int x = -strides; is_clear && x <= strides; x++) {
            nav_vec3 at = vec3_add(fault.site, (nav_vec3){x * side, 0, z * side});
            nav_box column = {{at.x - 0.01, at.y - rise, at.z - 0.01},
                              {at.x + 0.01, at.y + rise, at.z + 0.01}};
            is_clear = !strides || x * x + z * z > strides * strides ||
                       nav_graph_stances(self->bare.graph, column, NULL, 0) > 0;
        }
    return is_clear;
}

static bool is_apart(const trial_level *self, planted_fault fault)
{
    const scenario_world *world = &self->bare.source.world;
    double reach = plant_reach(world, fault);
    bool apart = level_distance(fault.site, self->start) > 1.5 * reach;
    for (size_t i = 0; i < self->count; i++)
        apart &=
            level_distance(fault.site, self->faults[i].site) >
            1.5 * (reach + plant_reach(world, self->faults[i])) + spots_reach(&self->bare.body);
    return apart && is_open(self, fault, reach);
}

/* A fault that no body would come to is none, so drops those that `full` has no round trip to. */
static void drop_remote(trial_level *self)
{
    for (size_t kept = SIZE_MAX; kept != self->count;) {
        planning_setup before = build(self, false, NULL);
        size_t all = self->count;
        self->count = 0;
        for (size_t i = 0; i < all; i++) {
            nav_vec3 entrance = plant_entrance(&before.source.world, self->faults[i]);
            if (has_route(&before, self->start, entrance) &&
                has_route(&before, entrance, self->start))
                self->faults[self->count++] = self->faults[i];
        }
        kept = all;
        setup_close(&before);
    }
}

/* Up to `most`, of the kinds from `first` on, in turn. */
static void choose_faults(trial_level *self, size_t most, fault_kind first, size_t kinds)
{
    self->count = 0;
    for (int draw = 0; self->count < most && draw < DRAWS * FAULTS; draw++) {
        planted_fault fault = {
            (fault_kind)(first + (self->planted + self->count + (size_t)draw / DRAWS) % kinds),
            self->sites.items[nav_random_below(&self->random, (uint32_t)self->sites.count)]
                .position,
            .variant = (uint32_t)nav_random_next(&self->random)};
        if (!nav_world_surfaces(self->bare.sim->world))
            fault.site = vec3_add(cell_corner(nav_cell_at(fault.site)), (nav_vec3){0.5, 0, 0.5});
        if (is_apart(self, fault))
            self->faults[self->count++] = fault;
    }
    drop_remote(self);
}

/* ---- Auditing -------------------------------------------------------------------------------- */

static void complain(const char *message)
{
    fprintf(stderr, "planted: %s\n", message);
}

static bool is_at(const spot *found, nav_vec3 site, double reach)
{
    for (size_t i = 0; i < found->places.count; i++)
        if (level_distance(found->places.items[i], site) <= reach &&
            fabs(found->places.items[i].y - site.y) <= reach)
            return true;
    return false;
}

static void score(trial_level *self, const audit_result *result)
{
    size_t at_faults = 0, fresh = 0;
    for (const planted_fault *fault = self->faults; fault < self->faults + self->count; fault++) {
        double reach = plant_reach(&self->bare.source.world, *fault);
        text kinds = {0};
        for (size_t i = 0; i < result->spots.count; i++) {
            const spot *found = &result->spots.items[i];
            if (!found->standing && is_at(found, fault->site, reach)) {
                text_printf(&kinds, "%s%s", kinds.size ? " and " : "", found->kind);
                at_faults++;
            }
        }
        bool is_found = strcmp(text_string(&kinds), due[fault->kind]) == 0;
        if (!is_found)
            printf("      the %s at %g,%g,%g, of variant %u, gave %s\n", fault_names[fault->kind],
                   fault->site.x, fault->site.y, fault->site.z, fault->variant % 48,
                   kinds.size ? kinds.bytes : "nothing");
        self->found += is_found;
        free(kinds.bytes);
    }
    for (size_t i = 0; i < result->spots.count; i++)
        fresh += !result->spots.items[i].standing;
    self->others += fresh > at_faults ? fresh - at_faults : 0;
    self->planted += self->count;
}

/* It takes over the models of the level before and after. */
static void audit_edit(trial_level *self, scenario_model *old, scenario_model *now)
{
    planning_setup before = build(self, false, old), after = build(self, true, now);
    audit_request asked = {
        &after, &before, {&self->start, .count = 1}, USUAL_FLAWS, .options.on_error = complain};
    audit_result result;
    problem why;
    require(audit_run(&asked, &result, &why), &why);
    score(self, &result);
    audit_result_free(&result);
    setup_close(&before);
    setup_close(&after);
}

/* Each has a name of its own, since a pathfinder is opened once for each name. */
static scenario_model *save_navmesh(trial_level *self, size_t fault_count, const char *state)
{
    char *name = text_format("navmesh:%s/%s-%zu-%s.obj", self->scratch, self->bare.source.name,
                             self->edits, state);
    text faces = plant_navmesh(&self->bare, self->faults, fault_count);
    problem why;
    require(file_write(strchr(name, ':') + 1, faces.bytes, faces.size, &why), &why);
    scenario_model *model = scenario_model_load(name, &why);
    require(model, &why);
    free(faces.bytes);
    free(name);
    return model;
}

/* On surfaces, half are for `full`, and half for a navmesh. */
static void plant_more(trial_level *self)
{
    nav_world_kind kind = self->bare.source.world.kind;
    if (kind != NAV_WORLD_SURFACES) {
        choose_faults(self, FAULTS - self->planted, FAULT_PIT, FAULT_HOLE);
        if (self->count > 0)
            audit_edit(self, plant_mistaken_model(kind), plant_mistaken_model(kind));
    } else if (self->planted < FAULTS / 2) {
        choose_faults(self, FAULTS / 2 - self->planted, FAULT_PIT, 2);
        if (self->count > 0)
            audit_edit(self, NULL, NULL);
    } else {
        choose_faults(self, FAULTS - self->planted, FAULT_MISTAKE, 2);
        if (self->count > 0)
            audit_edit(self, save_navmesh(self, 0, "whole"),
                       save_navmesh(self, self->count, "holed"));
    }
}

static trial_level try_level(const struct level *level, const char *data, const char *scratch)
{
    trial_level self = {scratch, level->start, .random = {1}};
    nav_vec3 start = level->start;
    char *path = text_format("%s/%s", data, level->file);
    char *around = text_format("%g,%g,%g,%d", start.x, start.y, start.z, level->radius);
    problem why;
    require(
        setup_open(&self.bare, path, level->radius ? around : NULL, (scenario_overrides){0}, &why),
        &why);
    nav_search_def everywhere = search_between(NAV_ALGORITHM_DIJKSTRA, start, NULL);
    nav_search_run(self.bare.sim->search, self.bare.graph, &everywhere);
    list_explored(self.bare.sim->search, &self.sites);
    require(self.sites.count > 0 || FAIL(&why, "%s: nothing is reached from its start", path),
            &why);
    while (self.planted < FAULTS && self.edits++ < DRAWS)
        plant_more(&self);
    printf("%-32s %zu of %zu found, each as one finding; %zu other new findings\n", level->file,
           self.found, self.planted, self.others);
    fflush(stdout);
    setup_close(&self.bare);
    free(self.sites.items);
    free(around);
    free(path);
    return self;
}

/* In the whole level, as it is. */
static size_t count_snags_of_full(const struct level *level, const char *data)
{
    char *path = text_format("%s/%s", data, level->file);
    nav_vec3 start = level->start;
    planning_setup whole;
    audit_request asked = {&whole, .starts = {&start, .count = 1}, 1U << FLAW_SNAG,
                           .options.on_error = complain};
    audit_result result;
    problem why;
    require(setup_open(&whole, path, NULL, (scenario_overrides){0}, &why) &&
                audit_run(&asked, &result, &why),
            &why);
    size_t count = result.spots.count + result.judged.errors;
    printf("%-32s %zu snags of full in %" PRIu64 " moves\n", "", count, result.judged.moves);
    fflush(stdout);
    audit_result_free(&result);
    setup_close(&whole);
    free(path);
    return count;
}

int main(int argc, char **argv)
{
    problem why;
    require((argc >= 3 || FAIL(&why, "usage: planted DATA SCRATCH [NAME]")) &&
                folder_make(argv[2], &why),
            &why);
    size_t planted = 0, found = 0, snags = 0;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (argc > 3 && !strstr(levels[i].file, argv[3]))
            continue;
        found += try_level(&levels[i], argv[1], argv[2]).found;
        planted += FAULTS;
        snags += count_snags_of_full(&levels[i], argv[1]);
    }
    printf("%zu of %zu planted faults were found, each as one finding\n", found, planted);
    return planted == 0 || snags > 0 || 100 * found < LEAST_PERCENT * planted;
}
