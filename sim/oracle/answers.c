#include "sim/oracle/answers.h"

#include "sim/judge/judge.h"
#include "sim/oracle/signs.h"
#include "sim/oracle/sliced_search.h"
#include "sim/run/label.h"

#include <math.h>
#include <stdlib.h>

#define NEARNESS_ROUNDING 1e-3

enum {
    TOLL_PRECISION = 10000,
    LAST_BREATH = NAV_BREATH_TICKS + 19 /* the most that the game lets a body use unhurt */
};

bool answers_open(answers *self, const trial *in, nav_vec3 from, nav_vitals used,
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

void answers_close(answers *self)
{
    free(self->tables[MEASURE_COST].items);
    free(self->tables[MEASURE_MOVES].items);
}

nav_vec3 answers_dearest_place(const answers *self)
{
    const reference_table *table = &self->tables[MEASURE_COST];
    reference_entry dearest = {.stance = self->start};
    for (size_t i = 0; i < table->count; i++)
        if (table->items[i].least > dearest.least)
            dearest = table->items[i];
    return dearest.stance.position;
}

nav_search_def answers_query(const answers *self, nav_algorithm algorithm, const nav_vec3 *to,
                             double distance)
{
    nav_search_def query = trial_query(self->trial, algorithm, self->from, to, distance);
    query.max_work = 0;
    query.no_actions = true; /* of which the reference knows nothing */
    query.caution = self->wary.caution;
    query.avoid_obstacles = self->wary.trial != NULL;
    query.vitals = self->used;
    return query;
}

static bool is_end(const answers *known, const nav_search_def *query, nav_vec3 at, uint32_t target)
{
    const trial *in = known->trial;
    if (!reference_is_within(at, query->targets[target], query->distance))
        return false;
    if (!query->require_sight)
        return true;
    nav_body body = nav_body_at(in->world, &in->body, at);
    destination to = {query->targets[target], query->distance, .needs_sight = true};
    return judge_arrival(in->world, &in->body, &body, to) != ARRIVAL_OUT_OF_SIGHT;
}

static const reference_entry *best_end(const answers *known, const nav_search_def *query,
                                       reference_measure measure)
{
    const reference_table *table = &known->tables[measure];
    const reference_entry *best = NULL;
    for (size_t i = 0; i < table->count; i++)
        for (uint32_t target = 0; target < query->target_count; target++)
            if ((!best || table->items[i].least < best->least) &&
                is_end(known, query, table->items[i].stance.position, target))
                best = &table->items[i];
    return best;
}

/* Whether the path leaves the start and ends in range, by moves that the graph has at that cost. */
static bool is_sound(const answers *known, nav_search_result found, const nav_search_def *query)
{
    nav_path path = found.path;
    bool sound =
        path.count > 0 && same_stance(path.moves[0].to, known->start) &&
        (uint32_t)found.target < query->target_count &&
        is_end(known, query, path.moves[path.count - 1].to.position, (uint32_t)found.target);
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

verdict answers_accuse(const answers *known, const nav_search_def *query, const char *symptom)
{
    static const char *const rules[] = {"ignored", "costly", "forbidden"};
    const char *algorithm = nav_algorithm_name(query->algorithm);
    verdict found = verdict_of(FINDING_COST, "%s %s", algorithm, symptom);
    found = verdict_about(found, known->from, query->targets[0]);
    verdict_say(&found, "under %s, %s", known->trial->model.name,
                word_span(known->trial->world, found.from, found.to).text);
    for (uint32_t i = 1; i < query->target_count; i++)
        verdict_say(&found, " or to %s", word_point(known->trial->world, query->targets[i]).text);
    if (query->distance > TRIAL_SAME_PLACE)
        verdict_say(&found, " or within %g%s of it", query->distance,
                    query->require_sight ? " and in sight" : "");
    if (known->wary.trial && known->trial->threats.count)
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
    if (!is_sound(known, result, query)) {
        found = answers_accuse(known, query, "false route");
        verdict_say(&found, "gives a route that the graph does not have");
        return found;
    }
    double admitted = result.fall_damage + result.drowning_damage;
    double damage = least_damage(known, result.path), health = known->trial->body.health;
    if (damage >= health) {
        found = answers_accuse(known, query, "deadly route");
        verdict_say(&found, "gives a route that takes %g health, of the body's %g", damage, health);
    } else if (damage > admitted) {
        found = answers_accuse(known, query, "hidden damage");
        verdict_say(&found, "gives a route that takes %g health, and says %g", damage, admitted);
    }
    return found;
}

static verdict compare(const answers *known, const nav_search_def *query, nav_search_result result)
{
    reference_measure measure =
        query->algorithm == NAV_ALGORITHM_BFS ? MEASURE_MOVES : MEASURE_COST;
    const reference_entry *best = best_end(known, query, measure);
    bool has_route = result.status == NAV_SEARCH_FOUND;
    verdict found = has_route ? judge_route(known, query, result) : (verdict){0};
    if (found.kind || !best)
        return found;
    double damage = result.fall_damage + result.drowning_damage;
    if (!has_route) {
        found = answers_accuse(known, query, "no route");
        verdict_say(&found, "finds no route, and the reference finds one");
    } else if (measure == MEASURE_MOVES &&
               result.path.count - 1 + (nav_cost)damage * NAV_DAMAGE_TICKS > best->least) {
        found = answers_accuse(known, query, "longer route");
        verdict_say(&found, "takes %u moves, and the reference %u", result.path.count - 1,
                    (unsigned)(best->least - (nav_cost)best->used.damage * NAV_DAMAGE_TICKS));
        if (damage > 0)
            verdict_say(&found, "; they take %g and %g health", damage, best->used.damage);
    } else if (measure == MEASURE_COST && is_too_dear(known, query, result, best->least)) {
        found = answers_accuse(known, query, "dearer route");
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
        found = answers_accuse(known, query, "existence");
        verdict_say(&found, "is right, but the existence check says that there is %s route",
                    exists ? "no" : "a");
    }
    return found;
}

/* With no route, a partial search goes as near as can be. Health and air may hold it back. */
static verdict judge_nearness(const answers *known, const nav_search_def *query, nav_path path)
{
    const reference_table *table = &known->tables[MEASURE_COST];
    double nearest = INFINITY;
    for (size_t i = 0; i < table->count; i++) {
        if (table->items[i].used.damage > 0 || table->items[i].used.breath > 0)
            return (verdict){0};
        nearest = fmin(nearest, nav_distance(table->items[i].stance.position, query->targets[0]));
    }
    nav_vec3 end = path.count ? path.moves[path.count - 1].to.position : known->start.position;
    if (reference_is_within(end, query->targets[0], nearest + NEARNESS_ROUNDING))
        return (verdict){0};
    verdict found = answers_accuse(known, query, "not nearest");
    verdict_say(&found, "has no route, and stops %.3g away though it could come within %.3g",
                nav_distance(end, query->targets[0]), nearest);
    return found;
}

/* Before a search gives up, it looks from the goal's side. What it concludes there must hold. */
static verdict judge_in_haste(const answers *known, nav_search_def query, bool exists)
{
    const trial *in = known->trial;
    query.max_work = 1 + known->tables[MEASURE_COST].count / 2;
    nav_search_result hasty = trial_search(in, &in->model, query);
    if (hasty.status != NAV_SEARCH_UNREACHABLE)
        return (verdict){0};
    if (!exists)
        return query.partial ? judge_nearness(known, &query, hasty.path) : (verdict){0};
    verdict found = answers_accuse(known, &query, "no route in haste");
    verdict_say(&found, "finds a route, and with less work is sure that there is none");
    return found;
}

verdict answers_judge(const answers *self, const nav_search_def *query)
{
    /* The slices depend on the graph alone, so that a scenario repeats them. */
    nav_random slices = {self->tables[MEASURE_COST].count * NAV_ALGORITHM_COUNT + query->algorithm};
    const trial *in = self->trial;
    nav_search_result result = sliced_search(in->sim->search, in->model.graph, query, &slices);
    bool has_route = result.status == NAV_SEARCH_FOUND;
    trial_count(in, (judged_tally){.costs = has_route});
    signs_give(SIGN_SEARCH, query->algorithm * 4 + has_route * 2 + (query->field != NULL),
               (int64_t)log2(1 + (double)result.expanded));
    verdict found = compare(self, query, result);
    if (!found.kind && query->partial && !has_route)
        found = judge_nearness(self, query, result.path);
    if (!found.kind && query->algorithm == NAV_ALGORITHM_ASTAR)
        found = judge_existence(self, query, has_route);
    if (!found.kind && query->algorithm == NAV_ALGORITHM_ASTAR &&
        nav_world_kind_of(in->world) == NAV_WORLD_BLOCKS)
        found = judge_in_haste(self, *query, has_route);
    return found;
}
