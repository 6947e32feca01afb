/* With one model, every search must give what the reference Dijkstra gives. */
#include "sim/oracle/oracles.h"
#include "sim/oracle/overlay.h"
#include "sim/oracle/reference.h"
#include "sim/oracle/sliced_search.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

enum { RANGE_COUNT = 2, EDIT_COUNT = 4, TOLL_PRECISION = 10000, LARGEST_SLICE = 64 };

enum {
    LAST_BREATH = NAV_BREATH_TICKS + 19, /* the most that the game lets a body use unhurt */
    SHORT_BREATH = NAV_BREATH_TICKS - 30 /* so that the air can run out in a small world */
};

/* What each algorithm keeps from one search to the next, for each range round the target. */
typedef struct {
    nav_field *of[RANGE_COUNT][NAV_ALGORITHM_COUNT];
} kept_fields;

typedef struct {
    const trial *trial;
    nav_vec3 from;
    nav_stance start;
    nav_vitals used;
    reference_caution wary;
    reference_table tables[2]; /* by reference_measure */
} answers;

static bool answers_open(answers *self, const trial *in, nav_vec3 from, nav_vitals used,
                         reference_caution wary)
{
    *self = (answers){.trial = in, .from = from, .used = used, .wary = wary};
    nav_graph *graph = in->model.graph;
    if (!nav_graph_locate(graph, from, &self->start))
        return false;
    if (wary.trial)
        self->from = self->start.position; /* or a threat might send the search to another stance */
    return reference_explore(in, self->start, used, MEASURE_COST, wary,
                             &self->tables[MEASURE_COST]) &&
           reference_explore(in, self->start, used, MEASURE_MOVES, wary,
                             &self->tables[MEASURE_MOVES]);
}

static void answers_close(answers *self)
{
    free(self->tables[MEASURE_COST].items);
    free(self->tables[MEASURE_MOVES].items);
}

/* Whether the path leaves the start and ends in range, by moves that the graph has at that cost. */
static bool is_sound(const answers *known, nav_path path, const nav_search_def *query)
{
    bool sound = path.count > 0 && same_stance(path.moves[0].to, known->start) &&
                 reference_is_within(path.moves[path.count - 1].to.position, query->targets[0],
                                     query->distance);
    move_list moves = {0};
    for (uint32_t step = 1; sound && step < path.count; step++) {
        nav_move taken = path.moves[step];
        list_moves(known->trial->model.graph, path.moves[step - 1].to, &moves);
        sound = false;
        for (size_t i = 0; i < moves.count; i++)
            sound |= same_stance(moves.items[i].to, taken.to) && moves.items[i].cost == taken.cost;
        sound &=
            reference_toll(known->wary, path.moves[step - 1].to.position, taken.to.position) >= 0;
    }
    free(moves.items);
    return sound;
}

/* The least that a sound path can take: as if the body never slowed down for a turn. */
static double least_damage(const answers *known, nav_path path)
{
    nav_vitals used = known->used;
    for (uint32_t step = 1; step < path.count; step++) {
        nav_strain strain;
        nav_graph_strain(known->trial->model.graph, path.moves[step - 1].to, path.moves[step],
                         &strain);
        used = reference_suffer(used, strain, strain.cruising_breath, LAST_BREATH);
    }
    return used.damage;
}

static nav_cost whole_cost(const answers *known, nav_search_result found)
{
    nav_path path = found.path;
    nav_cost cost = nav_path_cost(path) +
                    (nav_cost)found.drowning_damage * NAV_DAMAGE_TICKS * NAV_COST_PER_TICK;
    for (uint32_t step = 1; step < path.count; step++)
        cost += reference_toll(known->wary, path.moves[step - 1].to.position,
                               path.moves[step].to.position);
    return cost;
}

/* `areas` promises a route, and not the best. */
static bool is_too_dear(const answers *known, const nav_search_def *query, nav_search_result found,
                        nav_cost least)
{
    nav_cost rounding = known->wary.trial ? least / TOLL_PRECISION : 0;
    return query->algorithm != NAV_ALGORITHM_AREAS && whole_cost(known, found) > least + rounding;
}

static verdict accuse(const answers *known, const nav_search_def *query, const char *symptom)
{
    static const char *const rules[] = {"ignored", "costly", "forbidden"};
    const char *algorithm = nav_algorithm_name(query->algorithm);
    verdict found = verdict_of(FINDING_COST, "%s %s", algorithm, symptom);
    found = verdict_about(found, known->from, query->targets[0]);
    verdict_say(&found, "under %s, %s", known->trial->model.name,
                word_span(known->trial->world, found.from, found.to).text);
    if (query->distance > TRIAL_SAME_PLACE)
        verdict_say(&found, " or within %g of it", query->distance);
    if (known->wary.trial)
        verdict_say(&found, ", with threats %s and their marks %s", rules[query->caution.active],
                    rules[query->caution.remembered]);
    if (known->used.breath)
        verdict_say(&found, ", with air for %d ticks", NAV_BREATH_TICKS - known->used.breath);
    verdict_say(&found, ", %s ", algorithm);
    return found;
}

static verdict judge_route(const answers *known, const nav_search_def *query,
                           nav_search_result result)
{
    verdict found = {0};
    if (!is_sound(known, result.path, query)) {
        found = accuse(known, query, "false route");
        verdict_say(&found, "gives a route that the graph does not have");
        return found;
    }
    double admitted = result.fall_damage + result.drowning_damage;
    double damage = least_damage(known, result.path), health = known->trial->body.health;
    if (damage >= health) {
        found = accuse(known, query, "deadly route");
        verdict_say(&found, "gives a route that takes %g health, of the body's %g", damage, health);
    } else if (damage > admitted) {
        found = accuse(known, query, "hidden damage");
        verdict_say(&found, "gives a route that takes %g health, and says %g", damage, admitted);
    }
    return found;
}

static verdict compare(const answers *known, const nav_search_def *query, nav_search_result result)
{
    reference_measure measure =
        query->algorithm == NAV_ALGORITHM_BFS ? MEASURE_MOVES : MEASURE_COST;
    const reference_entry *best =
        reference_best(&known->tables[measure], query->targets[0], query->distance);
    bool has_route = result.status == NAV_SEARCH_FOUND;
    verdict found = has_route ? judge_route(known, query, result) : (verdict){0};
    if (found.kind || !best)
        return found;
    double damage = result.fall_damage + result.drowning_damage;
    if (!has_route) {
        found = accuse(known, query, "no route");
        verdict_say(&found, "finds no route, and the reference finds one");
    } else if (measure == MEASURE_MOVES &&
               result.path.count - 1 + (nav_cost)damage * NAV_DAMAGE_TICKS > best->least) {
        found = accuse(known, query, "longer route");
        verdict_say(&found, "takes %u moves, and the reference %u", result.path.count - 1,
                    (unsigned)(best->least - (nav_cost)best->used.damage * NAV_DAMAGE_TICKS));
        if (damage > 0)
            verdict_say(&found, "; they take %g and %g health", damage, best->used.damage);
    } else if (measure == MEASURE_COST && is_too_dear(known, query, result, best->least)) {
        found = accuse(known, query, "dearer route");
        verdict_say(&found, "finds a route of %.7g ticks, and the reference one of %.7g",
                    (double)whole_cost(known, result) / NAV_COST_PER_TICK,
                    (double)best->least / NAV_COST_PER_TICK);
    }
    return found;
}

static verdict judge_existence(const answers *known, const nav_search_def *query, bool exists)
{
    const trial *in = known->trial;
    verdict found = {0};
    if (exists !=
        (nav_search_exists(in->sim->search, in->model.graph, query) == NAV_SEARCH_FOUND)) {
        found = accuse(known, query, "existence");
        verdict_say(&found, "is right, but the existence check says that there is %s route",
                    exists ? "no" : "a");
    }
    return found;
}

static verdict judge_target(const answers *known, nav_vec3 to, const kept_fields *kept)
{
    static const double distances[RANGE_COUNT] = {TRIAL_SAME_PLACE, 1.6};
    const trial *in = known->trial;
    verdict found = {0};

    /* A target between stances is reached by a last walk, of which the reference knows nothing. */
    if (!has_stance_at(in->model.graph, to))
        return found;

    /* The slices depend on the graph alone, so that a scenario repeats them. */
    nav_random slices = {known->tables[MEASURE_COST].count};
    for (size_t i = 0; i < COUNT_OF(distances); i++)
        for (nav_algorithm each = 0; each < NAV_ALGORITHM_COUNT && !found.kind; each++) {
            nav_search_def query = trial_query(in, each, known->from, &to, distances[i]);
            query.max_work = 0;
            query.no_actions = true; /* of which the reference knows nothing */
            query.field = kept->of[i][each];
            query.caution = known->wary.caution;
            query.vitals = known->used;
            nav_search_result result =
                sliced_search(in->sim->search, in->model.graph, &query, &slices);
            found = compare(known, &query, result);
            if (!found.kind && each == NAV_ALGORITHM_ASTAR)
                found = judge_existence(known, &query, result.status == NAV_SEARCH_FOUND);
        }
    return found;
}

static nav_vec3 some_place(const answers *known, nav_random *random)
{
    const reference_table *table = &known->tables[MEASURE_COST];
    return table->items[nav_random_below(random, (uint32_t)table->count)].stance.position;
}

/* Repaints a cell at a time, with a wall or with some other cell's terrain, and asks again from
 * some other start. It puts all back afterwards. The edits depend on the graph alone. */
static verdict judge_edits(const answers *original, nav_vec3 to, const kept_fields *kept)
{
    const trial *in = original->trial;
    const nav_grid_def *grid = nav_world_grid(in->world);
    uint32_t area = (uint32_t)(grid->columns * grid->rows);
    nav_random random = {original->tables[MEASURE_COST].count};
    nav_cell cells[EDIT_COUNT];
    uint8_t letters[EDIT_COUNT];
    verdict found = {0};
    int made = 0;
    for (; made < EDIT_COUNT && !found.kind; made++) {
        int32_t index = (int32_t)nav_random_below(&random, area);
        cells[made] = (nav_cell){index % grid->columns, 0, index / grid->columns};
        letters[made] = grid->cells[index];
        uint8_t letter = grid->cells[nav_random_below(&random, area)];
        nav_world_paint(in->world, cells[made], cells[made],
                        letter == letters[made] ? '@' : letter);

        answers known;
        if (answers_open(&known, in, some_place(original, &random), original->used, original->wary))
            found = judge_target(&known, to, kept);
        answers_close(&known);
    }
    if (found.kind) {
        found.from = found.start = original->from;
        verdict_say(&found, ", after %d random edits of the grid", made);
    }
    while (made-- > 0)
        nav_world_paint(in->world, cells[made], cells[made], letters[made]);
    return found;
}

static verdict judge_all(const answers *known, nav_vec3 to)
{
    static const nav_algorithm keepers[] = {NAV_ALGORITHM_DSTAR, NAV_ALGORITHM_FLOW};
    const size_t count = RANGE_COUNT * COUNT_OF(keepers);
    kept_fields kept = {0};
    for (size_t i = 0; i < count; i++)
        kept.of[i % RANGE_COUNT][keepers[i / RANGE_COUNT]] =
            must(nav_field_create(known->trial->model.graph));
    verdict found = judge_target(known, to, &kept);
    if (!found.kind && nav_world_grid(known->trial->world) && known->tables[MEASURE_COST].count)
        found = judge_edits(known, to, &kept);
    for (size_t i = 0; i < count; i++)
        nav_field_destroy(kept.of[i % RANGE_COUNT][keepers[i / RANGE_COUNT]]);
    return found;
}

static nav_vec3 dearest_place(const reference_table *table)
{
    const reference_entry *dearest = &table->items[0];
    for (size_t i = 1; i < table->count; i++)
        if (table->items[i].least > dearest->least)
            dearest = &table->items[i];
    return dearest->stance.position;
}

static verdict judge_setting_off(const trial *self, nav_vec3 from, nav_vec3 to, bool surveys,
                                 nav_vitals used, reference_caution wary)
{
    answers known;
    verdict found = {0};
    if (answers_open(&known, self, from, used, wary)) {
        found = judge_all(&known, to);
        if (!found.kind && surveys && known.tables[MEASURE_COST].count)
            found = judge_all(&known, dearest_place(&known.tables[MEASURE_COST]));
    }
    answers_close(&known);
    return found;
}

static bool starts_under_water(const trial *self, nav_vec3 from)
{
    nav_stance start;
    nav_move back;
    nav_strain strain;
    nav_graph *graph = self->model.graph;
    if (nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
        !nav_graph_locate(graph, from, &start) || !nav_graph_moves_into(graph, start, &back, 1))
        return false;
    return nav_graph_strain(graph, back.to, (nav_move){.to = start}, &strain) &&
           !strain.ends_in_air;
}

static verdict judge_trip(const trial *self, nav_vec3 from, nav_vec3 to, bool surveys,
                          reference_caution wary)
{
    verdict found = judge_setting_off(self, from, to, surveys, (nav_vitals){0}, wary);
    if (found.kind || !starts_under_water(self, from))
        return found;
    return judge_setting_off(self, from, to, surveys, (nav_vitals){.breath = SHORT_BREATH}, wary);
}

typedef struct {
    nav_search_status status;
    nav_cost cost;
    uint64_t expanded;
} search_summary;

static search_summary summary_of(nav_search_result result)
{
    return (search_summary){result.status, nav_path_cost(result.path), result.expanded};
}

static search_summary summarise(const trial *self, nav_search_def query)
{
    return summary_of(trial_search(self, &self->model, query));
}

static bool is_same_search(search_summary a, search_summary b)
{
    return a.status == b.status && a.cost == b.cost && a.expanded == b.expanded;
}

static uint32_t blocks_placed(nav_path path)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < path.count; i++)
        count += path.moves[i].action.kind == NAV_ACTION_PLACE;
    return count;
}

static double ticks_in_all(nav_search_result plan)
{
    return (double)nav_path_cost(plan.path) / NAV_COST_PER_TICK +
           plan.drowning_damage * NAV_DAMAGE_TICKS;
}

/* Actions may only make a route cheaper, and however the work is sliced. */
static verdict judge_actions(const trial *self, nav_search_def query, search_summary whole)
{
    const answers known = {self, .from = query.from};
    nav_search *search = self->sim->search;
    nav_search_begin(search, self->model.graph, &query);
    while (nav_search_advance(search, 1 + whole.expanded % LARGEST_SLICE) == NAV_SEARCH_RUNNING)
        continue;
    nav_search_result acting = nav_search_finish(search);
    bool is_steady = is_same_search(whole, summary_of(acting));
    uint32_t placed = blocks_placed(acting.path);
    double ticks = acting.status == NAV_SEARCH_FOUND ? ticks_in_all(acting) : INFINITY;
    query.no_actions = true;
    nav_search_result plain = trial_search(self, &self->model, query);

    verdict found = {0};
    if (placed > self->body.hands.blocks) {
        found = accuse(&known, &query, "too many blocks");
        verdict_say(&found, "places %u blocks, and the body has %u", placed,
                    self->body.hands.blocks);
    } else if (plain.status == NAV_SEARCH_FOUND && ticks > ticks_in_all(plain)) {
        found = accuse(&known, &query, "worse with actions");
        verdict_say(&found, "finds a route of %.7g ticks, and without actions one of %.7g", ticks,
                    ticks_in_all(plain));
    } else if (!is_steady) {
        found = accuse(&known, &query, "unsteady in slices");
        verdict_say(&found, "searches differently when its work is sliced");
    }
    return found;
}

/* On blocks, A* tries moves only as it needs them, and the reference leaves none untried. So it is
 * asked before the reference too, and must answer the same. */
static verdict judge_from_cold(const trial *self, nav_vec3 from, nav_vec3 to, bool surveys)
{
    if (nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
        nav_graph_pathfinder(self->model.graph))
        return judge_trip(self, from, to, surveys, (reference_caution){0});
    nav_search_def query = trial_query(self, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE);
    search_summary cold = summarise(self, query);
    verdict found = judge_trip(self, from, to, surveys, (reference_caution){0});
    search_summary built = summarise(self, query);
    if (!found.kind && !is_same_search(cold, built)) {
        found = accuse(&(answers){self, .from = from}, &query, "unsteady");
        verdict_say(&found, "searches differently once the graph is built");
    }
    return found.kind || !has_stance_at(self->model.graph, to) ? found
                                                               : judge_actions(self, query, built);
}

/* Once with no threats, and then with each at every point of its path in turn, a second apart, so
 * that the searches meet marks of several ages. */
verdict cost_judge(const trial *self, nav_vec3 from, nav_vec3 to, bool surveys)
{
    static const nav_caution cautions[] = {{NAV_THREATS_FORBIDDEN, NAV_THREATS_COSTLY, 10},
                                           {NAV_THREATS_COSTLY, NAV_THREATS_FORBIDDEN, 1.5}};
    verdict found = judge_from_cold(self, from, to, surveys);
    if (found.kind || !self->threats.count || nav_world_kind_of(self->world) != NAV_WORLD_GRID)
        return found;
    overlay placed = {.world = self->world};
    overlay_add_threats(&placed, self->threats);
    do {
        for (size_t i = 0; i < COUNT_OF(cautions) && !found.kind; i++)
            found = judge_trip(self, from, to, surveys, (reference_caution){self, cautions[i]});
    } while (!found.kind && overlay_step(&placed));
    overlay_remove(&placed);
    return found;
}
