#include "sim/audit/exhibits.h"

#include "replay/base/vector.h"
#include "sim/audit/sentence.h"
#include "sim/audit/story.h"
#include "sim/findings/evidence.h"
#include "sim/findings/shrink/failure.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/oracle/check.h"
#include "sim/outside/binding.h"
#include "sim/scenario/world.h"
#include "sim/workers/pool.h"

#include <stdlib.h>

enum {
    SMALLEST_CROP = 3, /* each way, beyond the ends of the trip */
    SCENERY_CROP = 12,
    LARGEST_CROP = 96,
    VAST_PLACES = 50000,

    /* The flaws share the tries, so that hundreds take little longer than a few. */
    MOST_TRIES = 1500,
    SHARED_TRIES = 30000,
    OUTSIDE_COST = 10, /* of one that asks another program */
    FEWEST_TRIES = 10
};

/* One flaw, in a worker. */
typedef struct {
    auditor *by;
    const flaw *found;
    simulator *sim;        /* for the smaller worlds */
    scenario shown;        /* in the whole level, which it borrows */
    bool is_vast;          /* the level, which on blocks may be so whatever is reached of it */
    story_outcome outcome; /* of a story, as its replay has it; of no parts until then */
    bool is_refuted;       /* its bot gets there after all */
    uint32_t tries_left;
} exhibit;

/* If not, it is a story. */
static bool is_check(const flaw *found)
{
    return found->verdict.kind != FINDING_NONE;
}

/* ---- The scenario, in the whole level -------------------------------------------------------- */

static void cast_snag(exhibit *self)
{
    const scenario_agent *audited = &self->by->setup->agent;
    const verdict *found = &self->found->verdict;
    bool is_outside = scenario_model_is_external(audited->model);
    self->shown.check = (scenario_check){true,
                                         check_showing(found->kind, SCENARIO_CHECK_PHYSICS),
                                         scenario_model_copy(audited->model),
                                         .from = found->from,
                                         found->to,
                                         audited->body,
                                         .stuck_timeout = is_outside ? audited->stuck_timeout : 0};
}

/* ---- Smaller worlds -------------------------------------------------------------------------- */

static bool fails_alike(const exhibit *self, const scenario *candidate)
{
    if (is_check(self->found))
        return check_fails_like(self->sim, candidate, &self->found->verdict);
    story_outcome outcome;
    problem why;
    bool fails = simulator_load(self->sim, candidate, &why) &&
                 story_tell(self->sim, candidate, &outcome) &&
                 (self->outcome.count == 0 || story_outcomes_agree(&outcome, &self->outcome));
    outside_clear_misbehaviour();
    return fails;
}

static bool still_fails(void *user, const scenario *candidate)
{
    exhibit *self = user;
    if (self->tries_left == 0)
        return false;
    self->tries_left--;
    return fails_alike(self, candidate);
}

/* The least of some ever larger boxes that shows the flaw; or else the whole level. */
static scenario crop(const exhibit *self, int first_radius)
{
    const nav_world *world = self->by->trial.world;
    nav_vec3 from = self->found->from.at;
    nav_box trip = box_including((nav_box){from, from}, self->found->to.at);
    scenario bare = self->shown;
    bare.world = scenario_defaults(bare.world.kind).world;
    bare.world.navmesh = scenario_navmesh_placement(&self->shown.world);
    for (int radius = first_radius; radius <= LARGEST_CROP; radius *= 2) {
        nav_box box = box_grown(trip, radius);
        scenario cropped = scenario_copy(&bare);
        scenario_world_capture(world, nav_cell_at(box.min), nav_cell_at(box.max), &cropped.world);
        if (fails_alike(self, &cropped))
            return cropped;
        scenario_free(&cropped);
    }
    return scenario_copy(&self->shown);
}

/* A navmesh from a file must go on matching its level. A miss is no miss unless the body is seen to
 * get there, and a planner that bakes a navmesh for each world would miss a small one for being
 * small. */
static bool may_shrink(const exhibit *self, const scenario *cropped)
{
    const scenario_world *world = &cropped->world;
    const nav_graph *graph = self->by->trial.model.graph;
    bool is_whole = world->file || (world->meshes.count > 0 && world->meshes.items[0].file);
    if (is_whole || navmesh_of_graph(graph))
        return false;
    return self->found->kind != FLAW_MISSED ||
           (cropped->agents.count == STORY_AGENT_LIMIT &&
            !(world->kind == NAV_WORLD_SURFACES && nav_graph_pathfinder(graph)));
}

static scenario shrink(exhibit *self)
{
    scenario small = crop(self, SMALLEST_CROP);
    verdict found = self->found->verdict;
    problem why; /* it is then left as it is */
    if (!is_check(self->found)) {
        if (may_shrink(self, &small))
            shrink_scenario(&small, (shrink_test){still_fails, self, self->found->to.at}, &why);
        return small;
    }
    if (may_shrink(self, &small))
        shrink_finding(&(experiment){self->sim, .effort = self->tries_left}, &small, &found, &why);
    finding_present(self->sim, &small, &found);
    return small;
}

/* ---- The files ------------------------------------------------------------------------------- */

/* A replay holds its world, and a goal that has no route is searched for all over that. So a vast
 * level is cropped. */
static bool record(exhibit *self, text *bytes, problem *why)
{
    scenario scene = self->is_vast ? crop(self, SCENERY_CROP) : scenario_copy(&self->shown);
    simulator *sim = self->is_vast ? self->sim : self->by->trial.sim;
    bool is_loaded = !self->is_vast || simulator_load(sim, &scene, why);
    const verdict *found = &self->found->verdict;
    if (is_check(self->found)) /* which needs no agent, though a replay does */
        agent_send_to(auditor_add_agent(self->by, &scene, "bot", found->start, scene.check.model),
                      found->to);
    else if (is_loaded && !story_tell(sim, &scene, &self->outcome))
        self->is_refuted = self->outcome.parts[0].status == NAV_STATUS_ARRIVED;
    run_result result = {0};
    bool ran = is_loaded &&
               check_and_run(sim, &scene, (run_options){.replay_memory = bytes}, &result, why);
    run_result_free(&result);
    scenario_free(&scene);
    return ran;
}

/* "trap-at-6_-2_6.5", which is the same in each audit that finds it there. */
static char *name_of(const nav_world *world, const flaw *found)
{
    char *name = text_format("%s-at-%s", found->spot.kind, word_point(world, found->spot.at).text);
    for (char *comma; (comma = strchr(name, ','));)
        *comma = '_';
    return name;
}

static void mark_spot(const flaw *found, scenario *small)
{
    small->spot = (scenario_spot){true, .at = found->spot.at, (uint32_t)found->spot.places.count};
    for (flaw_kind kind = 0; kind < FLAW_KIND_COUNT; kind++)
        if (found->kinds >> kind & 1)
            *LIST_ADD(&small->spot.kinds) = copy_text(flaw_name(kind));
}

static bool save(exhibit *self, const char *folder, saved_bundle *saved, problem *why)
{
    text bytes = {0};
    bool is_saved = record(self, &bytes, why);
    if (is_saved && !self->is_refuted) {
        scenario small = shrink(self);
        mark_spot(self->found, &small);
        is_saved = evidence_add_unshrunk(&small, &bytes, folder, self->shown.name, saved, why);
        scenario_free(&small);
    }
    free(bytes.bytes);
    outside_clear_misbehaviour();
    return is_saved;
}

typedef struct {
    survey *survey;
    flaw_list *flaws;
    const char *folder;
} exhibition;

static uint32_t tries_for_each(const exhibition *all)
{
    bool is_outside =
        nav_graph_pathfinder(all->survey->auditor.trial.model.graph) || pathfinder_of_bodies();
    double tries = fmin(MOST_TRIES, SHARED_TRIES / (double)all->flaws->count);
    return (uint32_t)fmax(tries / (is_outside ? OUTSIDE_COST : 1), FEWEST_TRIES);
}

/* It sends three strings: the sentence, the stem of the files, and any error; or, if the flaw is
 * refuted, nothing. */
static void make_exhibit(void *user, size_t task, text *out)
{
    const exhibition *all = user;
    auditor *by = &all->survey->auditor;
    auditor_renew(by);
    exhibit work = {by,
                    &all->flaws->items[task],
                    simulator_create(),
                    auditor_lend_scenario(by),
                    .is_vast =
                        auditor_is_on_blocks(by) || all->survey->graph.nodes.count > VAST_PLACES,
                    .tries_left = tries_for_each(all)};
    work.shown.name = name_of(by->trial.world, work.found);
    work.shown.description = flaw_sentence(by, work.found);
    if (is_check(work.found))
        cast_snag(&work);
    else
        story_cast(by, work.found, &work.shown);

    auditor_remove_obstacles(by);
    saved_bundle saved = {0};
    problem why;
    bool is_saved = save(&work, all->folder, &saved, &why);
    auditor_place_obstacles(by);

    if (!work.is_refuted)
        text_printf(out, "%s%c%s%c%s", work.shown.description, 0, is_saved ? saved.stem : "", 0,
                    is_saved ? "" : why.text);
    saved_bundle_free(&saved);
    setup_release_scenario(&work.shown);
    simulator_destroy(work.sim);
}

static void take_exhibit(void *user, size_t task, const text *result, const char *crash)
{
    const exhibition *all = user;
    flaw *found = &all->flaws->items[task];
    if (!crash && result->size == 0) {
        found->kinds = 0;
        return;
    }
    const char *stem = crash ? "" : result->bytes + strlen(result->bytes) + 1;
    found->spot.explanation =
        crash ? flaw_sentence(&all->survey->auditor, found) : copy_text(result->bytes);
    if (*stem) {
        found->spot.scenario = text_format("%s.json", stem);
        found->spot.replay = text_format("%s.replay", stem);
    } else {
        survey_count_crash(all->survey, found->spot.at, crash ? crash : stem + 1);
    }
    survey_show_progress(all->survey, "spots saved", task + 1, all->flaws->count);
}

bool exhibits_make(survey *done, flaw_list *flaws, const char *folder, problem *why)
{
    exhibition all = {done, flaws, folder};
    bool ran = workers_run(&(batch){flaws->count, done->options.jobs, &all, make_exhibit,
                                    take_exhibit, done->options.timeout},
                           why);
    flaws_sweep(flaws);
    return ran;
}
