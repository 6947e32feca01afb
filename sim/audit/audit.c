#include "sim/audit/audit.h"

#include "replay/base/vector.h"
#include "sim/audit/accepted.h"
#include "sim/audit/confirm.h"
#include "sim/audit/cuts.h"
#include "sim/audit/doubts.h"
#include "sim/audit/exhibits.h"
#include "sim/audit/traffic.h"

#include <stdlib.h>

/* Empty when zeroed. */
typedef struct {
    survey survey;
    regions standing;
    flaw_list flaws;
} audited_level;

static void level_free(audited_level *self)
{
    flaws_free(&self->flaws);
    regions_free(&self->standing);
    survey_close(&self->survey);
}

static void keep_kinds(flaw_list *flaws, unsigned kinds)
{
    for (size_t i = 0; i < flaws->count; i++)
        flaws->items[i].kinds &= kinds;
    flaws_sweep(flaws);
}

static bool find_flaws(audited_level *self, const planning_setup *setup, const audit_request *asked,
                       problem *why)
{
    survey *done = &self->survey;
    bool going = survey_open(done, setup, asked->options, why);
    for (size_t i = 0; going && i < asked->starts.count; i++)
        going = survey_add_start(done, asked->starts.items[i], why);
    if (!going || !doubts_settle_reach(done, &self->standing, &self->flaws, why))
        return false;
    flaws_find_snags(done, &self->standing, &self->flaws);
    flaws_find_leaks(done, &self->standing, &self->flaws);
    keep_kinds(&self->flaws, asked->kinds);
    if (!flaws_confirm(done, &self->flaws, why))
        return false;
    flaws_merge(&self->flaws, &done->graph, spots_reach(&setup->body));
    traffic_measure(&done->graph, &self->standing, &self->flaws);
    return true;
}

/* Whatever changed within a stride of a new spot. */
static void blame_changes(const level_changes *changes, const survey *now, flaw *found)
{
    const auditor *by = &now->auditor;
    for (size_t i = 0; i < found->spot.places.count; i++) {
        nav_box body = nav_body_box(&by->nimble, found->spot.places.items[i]);
        changes_name(changes, box_grown(body, by->spacing / 2), &found->culprits);
    }
    if (found->culprits.count == 0)
        changes_name(changes,
                     box_including((nav_box){found->from.at, found->from.at}, found->to.at),
                     &found->culprits);
}

static bool compare_with_before(audited_level *now, const audit_request *asked, problem *why)
{
    audited_level old = {0};
    bool compared =
        find_flaws(&old, asked->before, asked, why) || FAIL_WITHIN(why, "before the edit");
    if (compared) {
        level_changes changes = changes_between(&old.survey.auditor, &now->survey.auditor);
        accepted_mark_old(&old.flaws, now->survey.graph.spacing, &now->flaws);
        FOR_EACH (flaw, each, &now->flaws)
            if (!each->spot.standing)
                blame_changes(&changes, &now->survey, each);
        if (asked->kinds >> FLAW_CUT & 1)
            cuts_find((surveyed_level){&old.survey, &old.standing},
                      (surveyed_level){&now->survey, &now->standing}, &changes, &now->flaws);
        changes_free(&changes);
    }
    now->survey.judged.worlds++;
    now->survey.judged.errors += old.survey.judged.errors;
    level_free(&old);
    return compared;
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_rank(const void *left, const void *right)
{
    const spot *a = &((const flaw *)left)->spot, *b = &((const flaw *)right)->spot;
    int order = (a->standing != NULL) - (b->standing != NULL);
    order = order ? order : compare_numbers(b->traffic, a->traffic);
    order = order ? order : compare_numbers(a->at.x, b->at.x);
    order = order ? order : compare_numbers(a->at.z, b->at.z);
    order = order ? order : compare_numbers(a->at.y, b->at.y);
    return order ? order : strcmp(a->kind, b->kind);
}

static void gather_ground(const audited_level *level, audit_result *result)
{
    const place_graph *graph = &level->survey.graph;
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        const node *each = &graph->nodes.items[i];
        if (level->standing.of[i] == REGION_UNREACHED)
            continue;
        *LIST_ADD(&result->ground) = each->at;
        result->undecided += level->standing.of[i] == REGION_UNDECIDED;
        if (each->flags & PLACE_GUESSED && !result->guess.text[0])
            result->guess = guess_describe(simulator_guesses(level->survey.auditor.trial.sim),
                                           auditor_guess_beside(&level->survey.auditor, each->at));
    }
    for (size_t i = 0; i < graph->starts.count; i++)
        *LIST_ADD(&result->starts) = place_at(graph, graph->starts.items[i]).at;
}

static void gather_result(audited_level *level, audit_result *result)
{
    gather_ground(level, result);
    result->spacing = level->survey.graph.spacing;
    result->judged = level->survey.judged;
    result->gestures = level->survey.gestures;
    for (size_t i = 0; i < level->flaws.count; i++) {
        *LIST_ADD(&result->spots) = level->flaws.items[i].spot;
        level->flaws.items[i].spot = (spot){0};
    }
}

bool audit_run(const audit_request *asked, audit_result *result, problem *why)
{
    *result = (audit_result){0};
    known_spots known = {0};
    audited_level level = {0};
    bool done = (!asked->known || accepted_load(asked->known, &known, why)) &&
                find_flaws(&level, asked->level, asked, why) &&
                (!asked->before || compare_with_before(&level, asked, why));
    if (done && level.flaws.count > 0) {
        accepted_mark_known(known, level.survey.graph.spacing, &level.flaws);
        qsort(level.flaws.items, level.flaws.count, sizeof(flaw), by_rank);
        done = !asked->out || exhibits_make(&level.survey, &level.flaws, asked->out, why);
    }
    if (done)
        gather_result(&level, result);
    level_free(&level);
    free(known.items);
    return done;
}

bool audit_shard(const audit_request *asked, shard_number shard, string_list *paths,
                 audit_result *result, problem *why)
{
    *result = (audit_result){0};
    const planning_setup *levels[] = {asked->level, asked->before};
    bool saved = true;
    for (size_t i = 0; saved && i < COUNT_OF(levels) && levels[i]; i++) {
        survey part;
        char *path = NULL;
        saved = survey_open(&part, levels[i], asked->options, why) &&
                survey_save_part(&part, shard, asked->out, &path, why);
        *LIST_ADD(paths) = path;
        tally_add(&result->judged, part.judged);
        result->gestures += part.gestures;
        survey_close(&part);
    }
    return saved;
}

void audit_result_free(audit_result *result)
{
    free(result->ground.items);
    free(result->starts.items);
    spots_free(&result->spots);
}
