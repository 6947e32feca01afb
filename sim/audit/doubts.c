#include "sim/audit/doubts.h"

#include "sim/audit/short_trips.h"
#include "sim/audit/vicinity.h"
#include "sim/judge/footing.h"
#include "sim/oracle/heap.h"
#include "sim/workers/pool.h"

#include <stdlib.h>

enum {
    NEARBY_PLACES = 32,
    ASKED_PLACES = 6,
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
    bool is_better = is_known && regions_is_above(self->standing, index, self->trap->tier);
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
static void search_for_exit(escape *self)
{
    const auditor *by = &self->survey->auditor;
    visit_begin(&self->made, self->trap->to);
    if (short_trip_borrow(by, self->trap->from, &self->made)) {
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

static void try_to_escape(const survey *done, const regions *standing, const flaw *trap, text *out)
{
    escape work = {done, standing, trap, .out = out};
    search_for_exit(&work);
    free(work.made.edges.items);
    free(work.starts.items);
}

/* ---- Asking for a route to what seems to be missed ------------------------------------------- */

/* `centre`, and a few places of its region that are ever further from it. */
static place_indices spread_near(const survey *done, const regions *standing, place centre,
                                 region wanted)
{
    const place_graph *graph = &done->graph;
    place_indices met = {0}, chosen = {0};
    index_by_key *seen = NULL;
    *LIST_ADD(&met) = place_graph_find(graph, centre);
    for (size_t next = 0; next < met.count && next < NEARBY_PLACES; next++) {
        FOR_EACH_EDGE (way, graph, met.items[next]) {
            uint64_t key = way->to;
            if (standing->of[way->to] != wanted || hmgeti(seen, key) >= 0)
                continue;
            hmput(seen, key, 0);
            *LIST_ADD(&met) = way->to;
        }
    }
    for (size_t i = 0; i < met.count && chosen.count < ASKED_PLACES; i = 2 * i + 1)
        *LIST_ADD(&chosen) = met.items[i];
    hmfree(seen);
    free(met.items);
    return chosen;
}

/* A route that opens a trapdoor cannot end on it, so more than one trip is asked for, each way. */
static void ask_for_routes(const survey *done, const regions *standing, const flaw *missed,
                           text *out)
{
    const place_graph *graph = &done->graph;
    place_indices sides[2] = {spread_near(done, standing, missed->from, REGION_SERVED),
                              spread_near(done, standing, missed->to, REGION_MISSED)};
    size_t pairs = sides[0].count > sides[1].count ? sides[0].count : sides[1].count;
    visit made = {0};
    for (size_t way = 0; way < 2; way++) {
        place_indices starts = sides[way], ends = sides[1 - way];
        bool is_found = false;
        for (size_t i = 0; i < pairs && starts.count && ends.count && !is_found; i++) {
            visit_begin(&made, place_at(graph, starts.items[i % starts.count]));
            is_found = short_trip_try(&done->auditor, place_at(graph, ends.items[i % ends.count]),
                                      TRIP_WALKED, &made);
            survey_send(&done->auditor, &made, out);
        }
    }
    free(made.edges.items);
    free(sides[0].items);
    free(sides[1].items);
}

/* ---- Rounds of second looks ------------------------------------------------------------------ */

/* What a flaw was, when it last stood the test. */
typedef struct {
    uint64_t key; /* from key_of */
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

static uint64_t key_of(const flaw *tested)
{
    return (uint64_t)tested->places.items[0] * FLAW_KIND_COUNT + tested->kind;
}

static void look_again(void *user, size_t task, text *out)
{
    const inquiry *self = user;
    const flaw *doubted = &self->flaws->items[self->untested.items[task]];
    auditor_renew(&self->survey->auditor);
    if (doubted->kind == FLAW_TRAP)
        try_to_escape(self->survey, self->standing, doubted, out);
    else if (doubted->lacks != LACKS_WAY_ACROSS)
        ask_for_routes(self->survey, self->standing, doubted, out);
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
    test_by_place test = {key_of(doubted),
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
        const test_by_place *test = hmgetp_null(self->tests, key_of(each));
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
        flaws_find_traps(done, standing, flaws);
        flaws_find_misses(done, standing, flaws);
        list_untested(&work);
        going = workers_run(&(batch){work.untested.count, done->options.jobs, &work, look_again,
                                     take_look, done->options.timeout},
                            why);
    } while (going && work.untested.count > 0);
    free(work.untested.items);
    hmfree(work.tests);
    return going;
}
