#include "sim/audit/confirm.h"

#include "replay/base/vector.h"
#include "sim/audit/gestures.h"
#include "sim/audit/promises.h"
#include "sim/audit/rides.h"
#include "sim/audit/short_trips.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/physics.h"
#include "sim/outside/binding.h"
#include "sim/run/barrier.h"
#include "sim/workers/pool.h"

#include <stdlib.h>

/* It holds no pointer. */
typedef struct {
    bool holds;
    place from, to;
    verdict verdict;
    shortcoming lacks;
} showing;

typedef struct {
    survey *survey;
    flaw_list *flaws;
} hearing;

static showing show_snag(const survey *done, const flaw *doubted)
{
    const auditor *by = &done->auditor;
    trial patient = by->trial;
    patient.is_hasty = patient.spares_controls = false;
    showing shown = {0};
    for (size_t i = 0; i < doubted->snags.count && !shown.holds; i++) {
        shown.from = place_at(&done->graph, doubted->snags.items[i].from);
        shown.to = place_at(&done->graph, doubted->snags.items[i].to);
        nav_vec3 from = auditor_feet_at(by, shown.from), to = shown.to.at;
        workers_renew_timeout();
        /* The check leaves obstacles out, and rides have had a whole run already. */
        shown.holds = rides_join(by, shown.from, shown.to) || auditor_is_obstructed(by, from, to);
        if (!shown.holds)
            shown.verdict = verdict_about(physics_judge(&patient, from, to), from, to);
        shown.holds |= shown.verdict.kind || outside_misbehaviour();
    }
    return shown;
}

/* The first stance along a heading that a navmesh has a polygon right under. */
static bool find_shore(const auditor *by, nav_vec3 from, nav_vec3 heading, place *shore)
{
    enum { STRIDE_LIMIT = 64 };
    for (int strides = 0; strides < STRIDE_LIMIT; strides++) {
        nav_box next = box_around(vec3_add(from, heading), by->spacing / 2, by->step_height);
        nav_stance found;
        if (!nav_graph_stances(by->trial.against.graph, next, &found, 1))
            return false;
        from = found.position;
        *shore = (place){from, true};
        if (auditor_gap_to_navmesh(by, from) < by->spacing / 2)
            return true;
    }
    return false;
}

static nav_vec3 deepest_of(const auditor *by, scenario_points hole)
{
    nav_vec3 deepest = hole.items[0];
    double most = 0;
    for (size_t i = 0; i < hole.count; i++) {
        double gap = auditor_gap_to_navmesh(by, hole.items[i]);
        deepest = gap > most ? hole.items[i] : deepest;
        most = fmax(most, gap);
    }
    return deepest;
}

/* Routes stretch a good way past a navmesh's polygons, so a small hole shows only as a detour.
 * The strip along a wall makes none. */
static showing show_hole(const auditor *by, scenario_points hole)
{
    nav_vec3 middle = deepest_of(by, hole);
    showing shown = {.lacks = LACKS_WAY_ACROSS};
    for (size_t i = 0; i < HEADING_COUNT && !shown.holds; i++) {
        nav_vec3 heading = heading_of(by, i);
        shown.holds =
            find_shore(by, middle, heading, &shown.from) &&
            find_shore(by, middle, vec3_scale(heading, -1), &shown.to) &&
            !barrier_between(by->trial.world, &by->nimble, shown.from.at, shown.to.at).kind &&
            short_trip_length(by, shown.from, shown.to) >
                nav_distance(shown.from.at, shown.to.at) + PILOT_GOAL_DISTANCE;
    }
    for (size_t i = 0; i < hole.count && !shown.holds; i++) {
        shown.from = (place){hole.items[i], true};
        shown.holds = promises_find_detour(by, shown.from, &shown.to);
    }
    return shown;
}

static showing show_miss(const auditor *by, const flaw *doubted)
{
    showing shown = {true, doubted->from, doubted->to, .lacks = LACKS_WAY_THERE};
    if (doubted->lacks == LACKS_WAY_ACROSS)
        return show_hole(by, doubted->spot.places);
    if (isinf(short_trip_length(by, shown.from, shown.to)))
        return shown;
    shown.lacks = LACKS_WAY_BACK;
    shown.holds = isinf(short_trip_length(by, shown.to, shown.from));
    return shown;
}

static void hear(void *user, size_t task, text *out)
{
    const hearing *self = user;
    const flaw *doubted = &self->flaws->items[task];
    auditor_renew(&self->survey->auditor);
    showing shown = {true, doubted->from, .to = doubted->to};
    if (doubted->kind == FLAW_SNAG)
        shown = show_snag(self->survey, doubted);
    if (doubted->kind == FLAW_MISSED)
        shown = show_miss(&self->survey->auditor, doubted);
    shown.verdict = misbehaviour_or(shown.verdict, shown.from.at, shown.to.at);
    outside_clear_misbehaviour();
    text_append(out, &shown, sizeof shown);
}

static void take_showing(void *user, size_t task, const text *result, const char *crash)
{
    const hearing *self = user;
    flaw *doubted = &self->flaws->items[task];
    showing shown = {0};
    if (!crash)
        memcpy(&shown, result->bytes, sizeof shown);
    if (shown.verdict.kind == FINDING_CRASH)
        crash = shown.verdict.explanation;
    if (crash)
        survey_count_crash(self->survey, doubted->spot.at, crash);
    doubted->kinds = shown.holds && !crash ? doubted->kinds : 0;
    doubted->from = shown.from;
    doubted->to = shown.to;
    doubted->verdict = shown.verdict;
    doubted->lacks = shown.lacks;
    survey_show_progress(self->survey, "spots confirmed", task + 1, self->flaws->count);
}

bool flaws_confirm(survey *done, flaw_list *flaws, problem *why)
{
    bool ran = workers_run(&(batch){flaws->count, done->options.jobs, &(hearing){done, flaws}, hear,
                                    take_showing, done->options.timeout},
                           why);
    flaws_sweep(flaws);
    return ran;
}
