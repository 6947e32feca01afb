#include "sim/findings/known.h"

#include "replay/base/file.h"
#include "sim/scenario/external.h"
#include "sim/scenario/world.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* ---- Files that do not say what their fault needs -------------------------------------------- */

/* The experiments are made on the build on trial, where a regression may have given the scenario
 * another reason to fail. So all that the file says of its old reason must still hold. */
static bool fails_as_it_did(const scenario *source, const verdict *found)
{
    scenario_check_kind kind = source->check.kind;
    if (kind != check_oracle(kind) && kind != check_showing(found->kind, kind))
        return false;
    const char *name = finding_name(found->kind), *said = source->description;
    size_t length = strlen(name);
    if (strncmp(source->name, name, length) != 0 || source->name[length] != '-' || !said)
        return true; /* the fuzzer did not name it */
    /* Earlier versions never blamed the keys. The move comes before any label or semicolon. */
    if (found->blame == BLAME_STEERING)
        return strncmp(said, found->explanation, strcspn(said, "(;")) == 0;
    return strncmp(source->name + length + 1, found->cause, strlen(found->cause)) == 0;
}

/* For the same reason its blocks vouch only for its own cause, and for other hazards than its own
 * only if the commonest will do. */
static void trust_less(fault *self)
{
    self->needs_cause |= fault_has(self, NEED_BLOCK) && !fault_has(self, NEED_MODEL);
    for (size_t i = 0; i < self->count; i++) {
        need *each = &self->needs[i];
        each->beside = 0;
        bool is_general = each->sort <= SORT_LAVA && each->like & 1U << SORT_FLAME;
        if (each->kind == NEED_BLOCK && sort_harms(each->sort) && !is_general)
            each->covers &= 1U << each->sort;
    }
}

/* ---- Loading --------------------------------------------------------------------------------- */

/* The agent of a finding is there only for its replay. */
static scenario without_witness(const scenario *source)
{
    scenario view = *source;
    if (check_oracle(source->check.kind) != SCENARIO_CHECK_PIPELINE)
        view.agents.count = view.expectations.count = 0;
    return scenario_copy(&view);
}

/* A new fault may stop the body before it gets to the old one, which is then not shown to be
 * mended. It is of no kind if the file does not say how it failed. */
static verdict recorded_verdict(const scenario *source, verdict now)
{
    for (now.kind = FINDING_CRASH - 1; now.kind > FINDING_NONE; now.kind--)
        if (strcmp(finding_name(now.kind), scenario_check_name(source->check.kind)) == 0)
            break;
    return now;
}

static bool examine_known(known_fault *known, examiner *by, problem *why)
{
    const scenario *source = &known->source;
    bool is_recorded = fault_recall(source->check.needs, &known->fault);
    bool may_crash = !builds_are_outside(&by->builds);
    dossier about = {.asked = EXAMINE_VERDICT, .is_apart = may_crash};
    about.verdict.is_hasty = is_recorded;
    scenario shown = without_witness(source);
    examiner_ask(by, &about, &shown);
    verdict found = about.verdict;
    bool counts =
        about.outcome == EXAMINED_FAILURE && (is_recorded || fails_as_it_did(source, &found));
    if (counts && is_recorded && strcmp(failure_name(&found), known->fault.failure) != 0)
        found = recorded_verdict(source, found);
    if (counts && !is_recorded) {
        about = (dossier){.asked = EXAMINE_THOROUGHLY, .is_apart = found.kind == FINDING_CRASH};
        about.verdict.is_hasty = found.kind != FINDING_CRASH;
        examiner_ask(by, &about, &shown);
        counts = about.outcome == EXAMINED_FAILURE;
        known->fault = about.fault;
        trust_less(&known->fault);
    }
    scenario_free(&shown);
    known->verdict = counts ? found : (verdict){0};
    *why = about.why;
    return about.outcome != EXAMINED_ERROR;
}

static bool is_for_hunt(const known_faults *self, scenario *source)
{
    scenario_physics *physics = &source->world.physics;
    if (source->world.kind == NAV_WORLD_BLOCKS && !physics->given)
        *physics = (scenario_physics){true, self->physics};
    if (source->world.kind == NAV_WORLD_SURFACES && !source->world.profile.shape.given)
        source->world.profile.shape = self->shape;
    return source->check.given && check_oracle(source->check.kind) == self->oracle &&
           (!physics->given || physics->rules == self->physics);
}

/* It goes to the examiner as text, and may be saved in another folder. */
static bool stand_alone(scenario *source, problem *why)
{
    bool has_file = source->world.file;
    for (size_t i = 0; i < source->world.meshes.count; i++)
        has_file |= source->world.meshes.items[i].file != NULL;
    if (!has_file)
        return true;
    nav_world *world = scenario_world_build(&source->world, why);
    if (!world)
        return false;
    nav_box bounds = nav_world_bounds(world);
    scenario_world_capture(world, nav_cell_at(bounds.min), nav_cell_at(bounds.max), &source->world);
    nav_world_destroy(world);
    return true;
}

static bool load_one(known_faults *self, const char *path, examiner *by, problem *why)
{
    scenario source;
    if (!scenario_read(path, &source, why))
        return false;
    if (!is_for_hunt(self, &source)) {
        scenario_free(&source);
        return true;
    }
    scenario_replace_models(&source, by->builds.model, by->builds.against);
    known_fault *known = LIST_ADD(&self->faults);
    known->source = source;
    return (stand_alone(&known->source, why) && examine_known(known, by, why)) ||
           FAIL_WITHIN(why, "%s", path);
}

static int is_scenario(const struct dirent *entry)
{
    return path_json_extension(entry->d_name) && !path_is_json_of(entry->d_name, ".model");
}

bool known_load(known_faults *self, const char *folder, examiner *by, problem *why)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_scenario, alphasort);
    if (count < 0)
        return FAIL(why, "%s: %s", folder, strerror(errno));
    bool read = true;
    for (int i = 0; i < count; i++) {
        char *path = text_format("%s/%s", folder, entries[i]->d_name);
        read = read && load_one(self, path, by, why);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return read;
}

const known_fault *known_explaining(const known_faults *self, const fault *seen)
{
    for (size_t i = 0; i < self->faults.count; i++) {
        const known_fault *each = &self->faults.items[i];
        if (each->verdict.kind && fault_explains(&each->fault, seen))
            return each;
    }
    return NULL;
}

void known_free(known_faults *self)
{
    for (size_t i = 0; i < self->faults.count; i++)
        scenario_free(&self->faults.items[i].source);
    free(self->faults.items);
}
