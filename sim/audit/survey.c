/* The body first explores, in waves: each task follows its gestures as far as the edges of its
 * tile, and what lies beyond is left to the next wave. Then it tries the promises at all the places
 * that were found. Results are taken in the order of their tiles, so the count of jobs does not
 * show. */
#include "sim/audit/survey.h"

#include "replay/base/vector.h"
#include "sim/audit/gestures.h"
#include "sim/audit/promises.h"
#include "sim/audit/rides.h"
#include "sim/judge/footing.h"
#include "sim/outside/binding.h"
#include "sim/run/label.h"
#include "sim/workers/pool.h"

#include <stdlib.h>

enum {
    OWN_TILE_BITS = 5,
    OUTSIDE_TILE_BITS =
        3, /* such a program is slow, and even a small level should use every core */
    VISITS_TO_A_TIMEOUT = 16,
    ERROR_LIMIT = 20
};

bool survey_open(survey *self, const planning_setup *setup, survey_options options, problem *why)
{
    *self = (survey){.options = options, .judged.worlds = 1};
    if (!auditor_open(&self->auditor, setup, why))
        return false;
    self->graph.spacing = self->auditor.spacing;
    return !options.parts || (self->parts = parts_load(options.parts, setup, why));
}

void survey_close(survey *self)
{
    auditor_close(&self->auditor);
    place_graph_free(&self->graph);
    parts_free(self->parts);
    free(self->snags.items);
    free(self->unexplored.items);
    free(self->untried.items);
}

/* ---- Tiles ----------------------------------------------------------------------------------- */

static int tile_side(const survey *self)
{
    bool is_outside =
        nav_graph_pathfinder(self->auditor.trial.model.graph) || pathfinder_of_bodies();
    return 1 << (is_outside ? OUTSIDE_TILE_BITS : OWN_TILE_BITS);
}

static tile tile_of(const survey *self, place where)
{
    nav_cell column = place_column(self->graph.spacing, where);
    double side = tile_side(self);
    return (tile){(int32_t)floor(column.x / side), (int32_t)floor(column.z / side)};
}

static int compare_tiles(tile a, tile b)
{
    return a.z != b.z ? (a.z > b.z) - (a.z < b.z) : (a.x > b.x) - (a.x < b.x);
}

typedef struct {
    tile tile;
    uint32_t index;
} seed;

static int compare_seeds(const void *left, const void *right)
{
    const seed *a = left, *b = right;
    int order = compare_tiles(a->tile, b->tile);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* ---- In a worker ----------------------------------------------------------------------------- */

void survey_send(const auditor *by, visit *made, text *out)
{
    problem why;
    if (!outside_went_well(&why)) {
        visit_begin(made, made->from);
        made->judged.errors = 1;
        problem_set(&made->error, "at %s: %s", word_point(by->trial.world, made->from.at).text,
                    why.text);
    }
    visit_write(made, out);
}

static void make_visit(auditor *by, visit_pass pass, place from, visit *made, text *out)
{
    static size_t count;
    if (++count % VISITS_TO_A_TIMEOUT == 0)
        workers_renew_timeout();
    visit_begin(made, from);
    if (pass == PASS_EXPLORE) {
        made->flags |= auditor_guess_beside(by, from.at).kind ? PLACE_GUESSED : 0;
        made->flags |= auditor_is_at_border(by, from.at) ? PLACE_BORDERS : 0;
        gestures_explore(by, made);
    } else {
        promises_try(by, made);
        rides_try(by, made);
    }
    survey_send(by, made, out);
}

/* One pass over some places, with a task for each tile. */
typedef struct {
    survey *survey;
    visit_pass pass;
    LIST(seed) seeds;    /* by tile */
    LIST(size_t) firsts; /* of each tile's seeds, and one past the last */
} wave;

typedef struct {
    LIST(place) queue;
    index_by_key *seen;
} tile_flood;

static void flood_on(const survey *self, tile within, const visit *made, tile_flood *flood)
{
    for (size_t i = 0; i < made->edges.count; i++) {
        place end = made->edges.items[i].to;
        uint64_t key = place_key(self->graph.spacing, end);
        if (compare_tiles(tile_of(self, end), within) != 0 || hmgeti(flood->seen, key) >= 0)
            continue;
        hmput(flood->seen, key, 0);
        uint32_t known = place_graph_find(&self->graph, end);
        if (known == NO_PLACE || !self->graph.nodes.items[known].is_reached)
            *LIST_ADD(&flood->queue) = end;
    }
}

static void visit_tile(void *user, size_t task, text *out)
{
    const wave *all = user;
    survey *self = all->survey;
    const seed *first = &all->seeds.items[all->firsts.items[task]];
    tile_flood flood = {0};
    for (const seed *each = first; each < &all->seeds.items[all->firsts.items[task + 1]]; each++)
        *LIST_ADD(&flood.queue) = place_at(&self->graph, each->index);

    auditor_renew(&self->auditor);
    part_tile *saved = parts_open_tile(self->parts, first->tile);
    visit made = {0};
    for (size_t i = 0; i < flood.queue.count; i++) {
        if (part_tile_recall(saved, all->pass, flood.queue.items[i], &made))
            visit_write(&made, out);
        else
            make_visit(&self->auditor, all->pass, flood.queue.items[i], &made, out);
        if (all->pass == PASS_EXPLORE)
            flood_on(self, first->tile, &made, &flood);
    }
    part_tile_close(saved);
    free(made.edges.items);
    free(flood.queue.items);
    hmfree(flood.seen);
}

/* ---- Taking in the results ------------------------------------------------------------------- */

static void reach(survey *self, uint32_t index)
{
    node *reached = &self->graph.nodes.items[index];
    if (reached->is_reached)
        return;
    reached->is_reached = true;
    self->reached_count++;
    *LIST_ADD(&self->unexplored) = index;
    *LIST_ADD(&self->untried) = index;
}

void survey_show_progress(const survey *self, const char *stage, size_t done, size_t total)
{
    if (self->options.on_progress)
        self->options.on_progress(stage, done, total);
}

static void count_error(survey *self, const char *message)
{
    if (self->judged.errors++ < ERROR_LIMIT)
        self->options.on_error(message);
}

static void count_visit(survey *self, const visit *made)
{
    judged_tally judged = made->judged;
    judged.errors = 0;
    tally_add(&self->judged, judged);
    self->gestures += made->gestures;
    if (made->judged.errors)
        count_error(self, made->error.text);
}

void survey_take(survey *self, const visit *made)
{
    count_visit(self, made);
    place_graph *graph = &self->graph;
    uint32_t from = place_graph_intern(graph, made->from);
    graph->nodes.items[from].at = made->from.at; /* of those that are alike, the one visited */
    graph->nodes.items[from].flags |= made->flags;
    FOR_EACH (const visit_edge, each, &made->edges) {
        uint32_t to = place_graph_intern(graph, each->to);
        if (to != from)
            place_graph_connect(graph, from, to, each);
        if (each->flags & EDGE_MADE)
            reach(self, to);
        if (each->flags & EDGE_SNAGGED)
            *LIST_ADD(&self->snags) = (snag){from, to, each->trouble};
    }
}

void survey_count_crash(survey *self, nav_vec3 near, const char *crash)
{
    problem error;
    problem_set(&error, "near %s: %s", word_point(self->auditor.trial.world, near).text, crash);
    count_error(self, error.text);
}

static void take_tile(void *user, size_t task, const text *result, const char *crash)
{
    const wave *all = user;
    survey *self = all->survey;
    if (crash) {
        survey_count_crash(
            self, place_at(&self->graph, all->seeds.items[all->firsts.items[task]].index).at,
            crash);
        return;
    }
    visit made = {0};
    for (cursor in = visits_in(result); visit_read(&made, &in);) {
        made.flags |= PLACE_EXPLORED;
        self->explored_count += all->pass == PASS_EXPLORE;
        survey_take(self, &made);
    }
    free(made.edges.items);
    if (all->pass == PASS_EXPLORE)
        survey_show_progress(self, "places explored", self->explored_count, self->reached_count);
    else
        survey_show_progress(self, "tiles judged", task + 1, all->firsts.count - 1);
}

/* Empties `pending`. A tile's task may have explored a place since it was put there. */
static bool run_wave(survey *self, visit_pass pass, place_indices *pending, problem *why)
{
    wave all = {.survey = self, .pass = pass};
    for (size_t i = 0; i < pending->count; i++) {
        uint32_t index = pending->items[i];
        if (pass == PASS_PROMISE || !(self->graph.nodes.items[index].flags & PLACE_EXPLORED))
            *LIST_ADD(&all.seeds) = (seed){tile_of(self, place_at(&self->graph, index)), index};
    }
    pending->count = 0;
    if (all.seeds.count > 0)
        qsort(all.seeds.items, all.seeds.count, sizeof(seed), compare_seeds);
    for (size_t i = 0; i < all.seeds.count; i++)
        if (i == 0 || compare_tiles(all.seeds.items[i - 1].tile, all.seeds.items[i].tile) != 0)
            *LIST_ADD(&all.firsts) = i;
    *LIST_ADD(&all.firsts) = all.seeds.count;
    bool ran = workers_run(&(batch){all.firsts.count - 1, self->options.jobs, &all, visit_tile,
                                    take_tile, self->options.timeout},
                           why);
    free(all.seeds.items);
    free(all.firsts.items);
    return ran && (self->judged.errors < ERROR_LIMIT ||
                   FAIL(why, "the audit was given up, after so many errors"));
}

bool survey_add_start(survey *self, nav_vec3 position, problem *why)
{
    place start;
    if (!auditor_find_start(&self->auditor, position, &start, why))
        return false;
    uint32_t index = place_graph_intern(&self->graph, start);
    *LIST_ADD(&self->graph.starts) = index;
    reach(self, index);
    return true;
}

bool survey_spread(survey *self, problem *why)
{
    pathfinders_stop_all();
    bool going = true;
    while (going && self->untried.count > 0)
        going = self->unexplored.count > 0 ? run_wave(self, PASS_EXPLORE, &self->unexplored, why)
                                           : run_wave(self, PASS_PROMISE, &self->untried, why);
    return going;
}

/* ---- A shard --------------------------------------------------------------------------------- */

typedef struct {
    survey *survey;
    LIST(tile) tiles;
    part_writer *writer;
} shard_job;

static nav_box box_of_tile(const survey *self, tile which)
{
    double side = tile_side(self) * self->graph.spacing;
    nav_box box = box_of_all_stances(self->auditor.trial.world);
    nav_box columns = {{which.x * side, box.min.y, which.z * side},
                       {(which.x + 1) * side, box.max.y, (which.z + 1) * side}};
    return box_grown(columns, self->graph.spacing / 2);
}

static void visit_whole_tile(void *user, size_t task, text *out)
{
    const shard_job *job = user;
    survey *self = job->survey;
    auditor *by = &self->auditor;
    auditor_renew(by);
    stance_list stances = {0};
    list_stances(by->trial.against.graph, box_of_tile(self, job->tiles.items[task]), &stances);
    visit made = {0};
    for (size_t i = 0; i < stances.count; i++) {
        place from = {stances.items[i].position, true};
        if (compare_tiles(tile_of(self, from), job->tiles.items[task]) != 0 ||
            !footing_at(by->trial.world, &by->nimble, from.at))
            continue;
        for (visit_pass pass = 0; pass < PASS_COUNT; pass++)
            make_visit(by, pass, from, &made, out);
    }
    free(made.edges.items);
    free(stances.items);
}

static void save_tile(void *user, size_t task, const text *result, const char *crash)
{
    const shard_job *job = user;
    survey *self = job->survey;
    if (crash) {
        survey_count_crash(self, box_centre(box_of_tile(self, job->tiles.items[task])), crash);
        return;
    }
    visit made = {0};
    for (cursor in = visits_in(result); visit_read(&made, &in);)
        count_visit(self, &made);
    free(made.edges.items);
    part_add_tile(job->writer, job->tiles.items[task], result);
    survey_show_progress(self, "tiles visited", task + 1, job->tiles.count);
}

bool survey_save_part(survey *self, shard_number shard, const char *folder, char **path,
                      problem *why)
{
    shard_job job = {self, .writer = part_create(folder, self->auditor.setup, shard, path, why)};
    if (!job.writer)
        return false;
    nav_box all = box_of_all_stances(self->auditor.trial.world);
    tile low = tile_of(self, (place){.at = all.min}), high = tile_of(self, (place){.at = all.max});
    /* They are dealt out by diagonals, so that each shard has its share of any part. */
    for (tile each = low; each.z <= high.z; each.z++)
        for (each.x = low.x; each.x <= high.x; each.x++)
            if ((uint64_t)(each.x - low.x + each.z - low.z) % shard.count == shard.index)
                *LIST_ADD(&job.tiles) = each;
    pathfinders_stop_all();
    bool ran = workers_run(&(batch){job.tiles.count, self->options.jobs, &job, visit_whole_tile,
                                    save_tile, self->options.timeout},
                           why);
    free(job.tiles.items);
    bool is_whole = ran && (self->judged.errors == 0 || FAIL(why, "some visits failed"));
    problem unsaved;
    return part_close(job.writer, is_whole, is_whole ? why : &unsaved) && is_whole;
}
