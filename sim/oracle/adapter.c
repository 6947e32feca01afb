#include "sim/oracle/adapter.h"

#include "replay/base/text.h"
#include "sim/oracle/exercises.h"
#include "sim/run/outside_body.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FAREWELL_SECONDS                                                                           \
    10.0 /* a runtime that is still compiling is slow to end on a busy machine */
#define BEYOND_THE_LEVEL 100

/* In each, a floor of 9 by 7, and far from it an island. */
static const char *const worlds[] = {
    [NAV_WORLD_BLOCKS] = "{\"world\": {\"fill\": ["
                         "{\"from\": [0,0,0], \"to\": [8,0,6], \"block\": \"stone\"},"
                         "{\"from\": [18,0,0], \"to\": [22,0,6], \"block\": \"stone\"}]}}",
    [NAV_WORLD_GRID] = "{\"world\": {\"rows\": [\".........@@@@@@@@@.....\","
                       "\".........@@@@@@@@@.....\", \".........@@@@@@@@@.....\","
                       "\".........@@@@@@@@@.....\", \".........@@@@@@@@@.....\","
                       "\".........@@@@@@@@@.....\", \".........@@@@@@@@@.....\"]}}",
    [NAV_WORLD_SURFACES] = "{\"world\": {\"colliders\": ["
                           "{\"min\": [0,0,0], \"max\": [9,1,7]},"
                           "{\"min\": [18,0,0], \"max\": [23,1,7]}]}}"};

static const char yard[] = "{\"world\": {\"colliders\": ["
                           "{\"min\": [0,0,0], \"max\": [12,1,7]},"
                           "{\"min\": [10,1,0], \"max\": [11,4,7]}]}}";

/* One round of all the exercises. */
typedef struct {
    const scenario_model *model;
    const adapter_level *level; /* or NULL */
    adapter_report *report;
    simulator *sim;
} round_of_exercises;

static bool note(adapter_report *report, const char *name, bool passed, const problem *why)
{
    *LIST_ADD(&report->steps) =
        (adapter_step){copy_text(name), passed ? NULL : copy_text(why->text)};
    return passed;
}

static bool open_trial(const round_of_exercises *self, const scenario *source, scenario_body body,
                       trial *opened, problem *why)
{
    bool finds_paths = self->report->hello.offers & OFFERS_OF_PATHFINDERS;
    return simulator_load(self->sim, source, why) &&
           trial_open(opened, self->sim, scenario_body_to_nav(source, body),
                      finds_paths ? self->model : NULL, NULL, why);
}

static bool lay_out(const round_of_exercises *self, const char *world, fixture *given, problem *why)
{
    scenario source;
    if (!scenario_parse("adapter", world, strlen(world), &source, why))
        return false;
    double y = source.world.kind == NAV_WORLD_GRID ? 0 : 1;
    *given = (fixture){.start = {1.5, y, 2.5}, {3.5, y, 2.5}, {7.5, y, 4.5}, {20.5, y, 3.5}};
    source.world.physics.rules = self->report->hello.physics;
    source.world.profile.shape.value = self->report->hello.shape;
    scenario_body body = bodies_plainest(&self->report->hello.bodies, &source);
    scenario_profile *profile = &source.world.profile;
    profile->radius = body.radius > 0 ? body.radius : profile->radius;
    profile->height = body.height > 0 ? body.height : profile->height;
    bool laid = open_trial(self, &source, body, &given->in, why);
    scenario_free(&source);
    return laid;
}

static bool lay_out_level(const round_of_exercises *self, fixture *given, problem *why)
{
    const adapter_level *level = self->level;
    *given = (fixture){.start = level->trips[0].from, .far = level->trips[0].to, .level = level};
    if (!open_trial(self, level->source, level->body, &given->in, why))
        return false;
    given->near = given->island = given->start;
    given->island.x +=
        ceil(nav_world_bounds(given->in.world).max.x - given->start.x) + BEYOND_THE_LEVEL;
    return true;
}

/* These three are false as soon as the adapter misbehaves. */

static bool run_those_for(const round_of_exercises *self, const exercise *each, uint32_t settings,
                          fixture *given, problem *why)
{
    bool behaves = true;
    for (; behaves && each->name; each++) {
        if (!(self->report->hello.offers & each->offers) || !(settings & each->settings) ||
            (each->needs_barriers && given->in.body.flying))
            continue;
        bool passed = each->run(given, why);
        behaves = outside_went_well(why);
        char *name =
            text_format("%s: %s", world_names[nav_world_kind_of(given->in.world)], each->name);
        self->report->fails_an_exercise |= !note(self->report, name, passed && behaves, why);
        free(name);
    }
    return behaves;
}

static bool run_in_our_worlds(const round_of_exercises *self, problem *why)
{
    const greeting *hello = &self->report->hello;
    fixture given;
    for (nav_world_kind kind = 0; kind < COUNT_OF(worlds); kind++) {
        if (!(hello->worlds >> kind & 1) || !(hello->offers & OFFERS_OF_PATHFINDERS))
            continue;
        if (!lay_out(self, worlds[kind], &given, why))
            return note(self->report, world_names[kind], false, why);
        uint32_t settings = SETTING_FLOOR | (kind == NAV_WORLD_SURFACES ? 0 : SETTING_CELLS);
        if (!run_those_for(self, pathfinder_exercises, settings, &given, why))
            return false;
    }
    if (!(hello->offers >> OFFER_STEP & 1))
        return true;
    return lay_out(self, yard, &given, why)
               ? run_those_for(self, body_exercises, SETTING_YARD, &given, why)
               : note(self->report, "surfaces", false, why);
}

static bool run_in_level(const round_of_exercises *self, problem *why)
{
    fixture given;
    if (!lay_out_level(self, &given, why))
        return note(self->report, "the level", false, why);
    return run_those_for(self, pathfinder_exercises, SETTING_LEVEL, &given, why) &&
           (!nav_world_surfaces(given.in.world) ||
            run_those_for(self, body_exercises, SETTING_LEVEL, &given, why));
}

/* Appends all that is said to `said`. */
static bool run_exercises(round_of_exercises self, text *said, problem *why)
{
    self.sim = simulator_create();
    transcript_begin(&(scenario){0}, said);
    bool behaves = (self.level ? run_in_level : run_in_our_worlds)(&self, why);
    transcript_end(said);
    simulator_destroy(self.sim);
    return behaves;
}

static cJSON *answer_in(const char *line)
{
    const char *tab = strchr(line, '\t');
    problem why;
    cJSON *root = tab ? json_parse("", tab + 1, strlen(tab + 1), &why) : NULL;
    cJSON_DeleteItemFromObjectCaseSensitive(root, "id");
    return root;
}

static bool say_the_same(const char *first, const char *second, problem *why)
{
    cJSON *a = answer_in(first), *b = answer_in(second);
    bool same = cJSON_Compare(a, b, true);
    cJSON_Delete(a);
    cJSON_Delete(b);
    int asked = (int)strcspn(first, "\t");
    return same ||
           FAIL(why, "asked %.*s, it answered %.300s and then %.300s", asked < 300 ? asked : 300,
                first, first + asked + 1, second + strcspn(second, "\t") + 1);
}

/* The questions are the same for as long as the answers are. */
static bool answers_again(round_of_exercises round, const text *before, problem *why)
{
    adapter_report again = {.hello = round.report->hello};
    round.report = &again;
    text said = {0};
    bool same = run_exercises(round, &said, why);
    char *copy = copy_text(text_string(before)), *first = copy, *second = said.bytes;
    for (char *a, *b;
         same && second && (a = text_next_line(&first)) && (b = text_next_line(&second));)
        same = say_the_same(a, b, why);
    free(copy);
    free(said.bytes);
    adapter_report_free(&again);
    return same;
}

bool adapter_greet(const scenario_model *model, adapter_report *report)
{
    problem why;
    const pathfinder *outside = pathfinder_open(model->command, &why);
    *report = (adapter_report){0};
    if (outside)
        report->hello = outside->hello;
    bool greeted = outside && (!pathfinder_offers(outside, OFFER_STEP) ||
                               outside_body_use(model->command, &why));
    return note(report, "hello", greeted, &why);
}

void adapter_examine(const scenario_model *model, const adapter_level *level,
                     adapter_report *report)
{
    const round_of_exercises round = {model, level, report, NULL};
    problem why;
    pathfinder *outside = must(pathfinder_open(model->command, &why));
    text said = {0};
    if (run_exercises(round, &said, &why)) {
        note(report, "the same answers when asked again", answers_again(round, &said, &why), &why);
        if (!outside->navmesh) { /* which has no process */
            note(
                report, "an end when its input closes",
                pathfinder_stop(outside, FAREWELL_SECONDS) ||
                    FAIL(&why, "it was still running after %g s, and was killed", FAREWELL_SECONDS),
                &why);
            note(report, "the same answers from a new process", answers_again(round, &said, &why),
                 &why);
        }
    }
    free(said.bytes);
}

void adapter_report_free(adapter_report *report)
{
    for (size_t i = 0; i < report->steps.count; i++) {
        free(report->steps.items[i].name);
        free(report->steps.items[i].fault);
    }
    free(report->steps.items);
}
