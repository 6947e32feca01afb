#include "sim/audit/doubts.h"

#include "sim/audit/promises.h"
#include "sim/audit/vicinity.h"
#include "sim/judge/footing.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/heap.h"
#include "sim/workers/pool.h"

#include <stdlib.h>

enum {
    ESCAPE_STARTS = 400,
    ESCAPE_POSITIONS = 1500,
    FINE_ESCAPE_POSITIONS = 6000 /* off blocks, where a body has few gestures */
};

/* ---- Getting out of a trap ------------------------------------------------------------------- */

typedef struct {
    const survey *survey;
    const regions *standing;
    const flaw *trap;
    place_indices starts;
    visit made; /* from one start at a time */
    text *out;
} escape;

static void send_edge(escape *self, size_t start, place end, const nav_body *body)
{
    visit_begin(&self->made, place_at(&self->survey->graph, self->starts.items[start]));
    *LIST_ADD(&self->made.edges) =
        (visit_edge){end, EDGE_MADE, .taken = toll_of(body->vitals.damage, body->vitals.breath)};
    visit_write(&self->made, self->out);
}

/* A stance that is new to the survey is left for that to explore. */
static bool is_out(void *user, size_t start, const nav_body *body)
{
    escape *self = user;
    const auditor *by = &self->survey->auditor;
    place end;
    if (!footing_at(by->trial.world, &by->nimble, body->position) ||
        !auditor_place_of(by, body, &end))
        return false;
    const place_graph *graph = &self->survey->graph;
    uint32_t index = place_graph_find(graph, end);
    bool is_known = index != NO_PLACE && graph->nodes.items[index].is_reached;
    bool is_better = is_known && self->standing->of[index] > self->trap->region;
    if (is_better || (!is_known && end.is_stance))
        send_edge(self, start, end, body);
    return is_better;
}

/* A way out is likeliest where the body came in. */
static void choose_starts(escape *self)
{
    const place_graph *graph = &self->survey->graph;
    const flaw *trap = self->trap;
    rank_heap nearest = {0};
    vicinity brink = {.reach = 2 * spots_reach(&self->survey->auditor.nimble)};
    for (size_t i = 0; i < trap->brink.count; i++)
        vicinity_add(&brink, place_at(graph, trap->brink.items[i]).at, trap->brink.items[i]);
    for (size_t i = 0; i < trap->places.count; i++) {
        nav_vec3 at = trap->spot.places.items[i];
        uint32_t near = vicinity_find(&brink, at);
        double distance = near == NO_PLACE ? brink.reach + nav_distance(at, trap->to.at)
                                           : nav_distance(at, place_at(graph, near).at);
        heap_push(&nearest, (heap_entry){distance, trap->places.items[i]});
    }
    while (nearest.count > 0 && self->starts.count < ESCAPE_STARTS)
        *LIST_ADD(&self->starts) = (uint32_t)heap_pop(&nearest);
    vicinity_free(&brink);
    free(nearest.items);
}

/* The last visit that it sends has the count of its gestures. */
static void try_to_escape(escape *self)
{
    const auditor *by = &self->survey->auditor;
    visit_begin(&self->made, self->trap->to);
    if (promises_borrow_route(by, self->trap->from, &self->made)) {
        survey_send(by, &self->made, self->out);
        return;
    }
    choose_starts(self);
    scenario_points feet = {0};
    for (size_t i = 0; i < self->starts.count; i++)
        *LIST_ADD(&feet) =
            auditor_feet_at(by, place_at(&self->survey->graph, self->starts.items[i]));
    roam_tally tried = controls_roam(
        &by->trial,
        (roam){feet, by->spacing / 2,
               auditor_is_on_blocks(by) ? ESCAPE_POSITIONS : FINE_ESCAPE_POSITIONS, is_out, self});
    visit_begin(&self->made, self->trap->to);
    self->made.gestures = tried.gestures;
    self->made.flags = tried.is_exhaustive ? PLACE_EXHAUSTED : 0;
    survey_send(by, &self->made, self->out);
    free(feet.items);
}

/* ---- Rounds of second looks ------------------------------------------------------------------ */

/* What a flaw was, when it last stood the test. */
typedef struct {
    uint32_t key; /* its first place */
    struct {
        size_t place_count;
        escape_effort effort;
    } value;
} test_by_place;

typedef struct {
    survey *survey;
    const regions *standing;
    flaw_list *flaws;
    place_indices untested;
    test_by_place *tests;
} inquiry;

static void look_again(void *user, size_t task, text *out)
{
    const inquiry *self = user;
    const flaw *doubted = &self->flaws->items[self->untested.items[task]];
    const auditor *by = &self->survey->auditor;
    auditor_renew(&self->survey->auditor);
    escape work = {self->survey, self->standing, doubted, .out = out};
    if (doubted->kind == FLAW_TRAP)
        try_to_escape(&work);
    for (int way = 0; way < 2 && doubted->kind == FLAW_MISSED && doubted->lacks != LACKS_WAY_ACROSS;
         way++) {
        visit_begin(&work.made, way ? doubted->to : doubted->from);
        promises_try_trip(by, way ? doubted->from : doubted->to, &work.made);
        survey_send(by, &work.made, out);
    }
    free(work.made.edges.items);
    free(work.starts.items);
}

static void take_look(void *user, size_t task, const text *result, const char *crash)
{
    inquiry *self = user;
    const flaw *doubted = &self->flaws->items[self->untested.items[task]];
    visit made = {0};
    if (crash)
        survey_count_crash(self->survey, doubted->spot.at, crash);
    for (cursor in = visits_in(result); visit_read(&made, &in);)
        survey_take(self->survey, &made);
    test_by_place test = {doubted->places.items[0],
                          {doubted->places.count, {made.gestures, made.flags & PLACE_EXHAUSTED}}};
    hmputs(self->tests, test);
    free(made.edges.items);
    survey_show_progress(self->survey, "spots looked at again", task + 1, self->untested.count);
}

/* Lists those that are new, or have changed since their test, and gives the rest their efforts. */
static void list_untested(inquiry *self)
{
    self->untested.count = 0;
    for (uint32_t i = 0; i < self->flaws->count; i++) {
        flaw *each = &self->flaws->items[i];
        const test_by_place *test = hmgetp_null(self->tests, each->places.items[0]);
        if (test && test->value.place_count == each->places.count)
            each->effort = test->value.effort;
        else
            *LIST_ADD(&self->untested) = i;
    }
}

bool doubts_settle_reach(survey *done, regions *standing, flaw_list *flaws, problem *why)
{
    inquiry work = {done, standing, .flaws = flaws};
    bool going;
    do {
        going = survey_spread(done, why);
        if (!going)
            break;
        regions_free(standing);
        flaws_free(flaws);
        *standing = regions_find(&done->graph, &done->auditor.nimble);
        flaws_find_traps_and_misses(done, standing, flaws);
        list_untested(&work);
        going = workers_run(&(batch){work.untested.count, done->options.jobs, &work, look_again,
                                     take_look, done->options.timeout},
                            why);
    } while (going && work.untested.count > 0);
    free(work.untested.items);
    hmfree(work.tests);
    return going;
}
