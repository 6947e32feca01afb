#include "sim/suite/baseline.h"

#include "replay/base/map.h"
#include "sim/json/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Far less than any tick, and far more than the rounding of a time. */
static const double ROUNDING = 1e-6;

/* ---- Reading ---- */

static bool refuse(const char *path, const cJSON *node, const char *lacking, problem *why)
{
    return FAIL(why, "%s:%d: expected %s; a baseline is what `wayproof run --json` prints", path,
                json_line(node), lacking);
}

static bool read_agent(const char *path, const cJSON *node, baseline_run *into, problem *why)
{
    const char *id = json_string(node, "id");
    const char *status = json_string(node, "status");
    const cJSON *time = json_member(node, "time");
    if (!id || !status || !cJSON_IsNumber(time))
        return refuse(path, node, "an agent with \"id\", \"status\" and \"time\"", why);
    bool arrived = strcmp(status, nav_status_name(NAV_STATUS_ARRIVED)) == 0;
    *LIST_ADD(&into->agents) = (baseline_agent){copy_text(id), arrived, time->valuedouble};
    return true;
}

static bool read_run(const char *path, const cJSON *node, baseline *into, problem *why)
{
    if (json_member(node, "error"))
        return true;
    const char *name = json_string(node, "name");
    const char *file = json_string(node, "file");
    const cJSON *seed = json_member(node, "seed");
    const cJSON *agents = json_member(node, "agents");
    if (!name || !file || !cJSON_IsNumber(seed) || !cJSON_IsArray(agents))
        return refuse(path, node, "a run with \"name\", \"file\", \"seed\" and \"agents\"", why);
    baseline_run *added = LIST_ADD(&into->runs);
    *added = (baseline_run){copy_text(name), copy_text(file), .seed = seed->valuedouble};
    for (const cJSON *agent = agents->child; agent; agent = agent->next)
        if (!read_agent(path, agent, added, why))
            return false;
    return true;
}

static int order_by_name_and_seed(const baseline_run *a, const baseline_run *b)
{
    int order = strcmp(a->name, b->name);
    return order ? order : (a->seed > b->seed) - (a->seed < b->seed);
}

/* The letter at this place from the end. The start of a path counts as a slash. */
static int letter_from_end(const char *path, size_t length, size_t place)
{
    return place < length ? (unsigned char)path[length - 1 - place] : place == length ? '/' : 0;
}

/* How many letters two paths end with in common. */
static size_t common_ending(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b), count = 0;
    while (count <= a_length &&
           letter_from_end(a, a_length, count) == letter_from_end(b, b_length, count))
        count++;
    return count;
}

/* Namesakes go by their paths read backward, so those that end most alike are neighbours. */
static int order_runs(const void *left, const void *right)
{
    const baseline_run *a = left, *b = right;
    int order = order_by_name_and_seed(a, b);
    if (order)
        return order;
    size_t place = common_ending(a->file, b->file);
    return letter_from_end(a->file, strlen(a->file), place) -
           letter_from_end(b->file, strlen(b->file), place);
}

bool baseline_load(baseline *self, const char *path, problem *why)
{
    cJSON *root = json_load(path, why);
    if (!root)
        return false;
    const cJSON *runs = json_member(root, "scenarios");
    bool valid = cJSON_IsArray(runs) || refuse(path, root, "a list of \"scenarios\"", why);
    for (const cJSON *each = valid ? runs->child : NULL; each && valid; each = each->next)
        valid = read_run(path, each, self, why);
    cJSON_Delete(root);
    if (self->runs.count > 0)
        qsort(self->runs.items, self->runs.count, sizeof *self->runs.items, order_runs);
    return valid;
}

void baseline_free(baseline *self)
{
    for (size_t i = 0; i < self->runs.count; i++) {
        baseline_run *each = &self->runs.items[i];
        for (size_t agent = 0; agent < each->agents.count; agent++)
            free(each->agents.items[agent].id);
        free(each->agents.items);
        free(each->name);
        free(each->file);
    }
    free(self->runs.items);
}

/* ---- Finding a run and an agent again ---- */

/* NULL unless there is such a run, and it has the name and the seed that are wanted. */
static const baseline_run *namesake_at(const baseline *self, size_t index,
                                       const baseline_run *wanted)
{
    const baseline_run *there = index < self->runs.count ? &self->runs.items[index] : NULL;
    return there && order_by_name_and_seed(there, wanted) == 0 ? there : NULL;
}

/* The suite may have been run from another folder, so a path only chooses among namesakes. */
static const baseline_run *find_run(const baseline *self, const char *file, const scenario *source)
{
    const baseline_run wanted = {source->name, (char *)file, .seed = (double)source->seed};
    size_t low = 0;
    for (size_t high = self->runs.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (order_runs(&self->runs.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const baseline_run *before = low > 0 ? namesake_at(self, low - 1, &wanted) : NULL;
    const baseline_run *after = namesake_at(self, low, &wanted);
    if (!before || !after)
        return before ? before : after;
    return common_ending(before->file, file) > common_ending(after->file, file) ? before : after;
}

bool baseline_has(const baseline *self, const char *file, const scenario *source)
{
    return find_run(self, file, source) != NULL;
}

static index_by_name *index_of_agents(const baseline_run *earlier)
{
    index_by_name *indices = NULL;
    for (size_t i = 0; i < earlier->agents.count; i++)
        shput(indices, earlier->agents.items[i].id, i);
    return indices;
}

/* ---- Comparing ---- */

/* Its message is NULL if nothing has changed. */
static baseline_change compare_agent(const baseline_agent *before, const agent_result *now,
                                     double slack)
{
    bool arrives = now->status == NAV_STATUS_ARRIVED;
    double delay = now->time - before->time;
    if (before->arrived && !arrives)
        return (baseline_change){
            CHANGE_NO_LONGER_ARRIVES, before,
            text_format("%s: no longer arrives: it ends %s, and took %g s before", now->id,
                        nav_status_name(now->status), before->time)};
    if (!before->arrived && arrives)
        return (baseline_change){CHANGE_NOW_ARRIVES, before,
                                 text_format("%s: now arrives, at %g s", now->id, now->time)};
    if (!arrives || fabs(delay) <= slack + ROUNDING)
        return (baseline_change){0};
    return (baseline_change){delay > 0 ? CHANGE_LATER : CHANGE_EARLIER, before,
                             text_format("%s: arrives %g s %s: at %g s, and %g s before", now->id,
                                         fabs(delay), delay > 0 ? "later" : "earlier", now->time,
                                         before->time)};
}

bool change_is_worse(change_kind kind)
{
    return kind == CHANGE_LATER || kind == CHANGE_NO_LONGER_ARRIVES;
}

/* `agent` is NULL for the run as a whole. */
static char *describe_unmatched(const char *name, double seed, const char *agent, bool is_new)
{
    return text_format("%s (seed %.0f)%s%s: %s", name, seed, agent ? ", agent " : "",
                       agent ? agent : "", is_new ? "not in the baseline" : "only in the baseline");
}

char *baseline_describe_missing(const baseline *self, size_t index)
{
    const baseline_run *run = &self->runs.items[index];
    return describe_unmatched(run->name, run->seed, NULL, false);
}

baseline_comparison baseline_compare(const baseline *self, const char *file, const scenario *source,
                                     run_result *result)
{
    const baseline_run *earlier = find_run(self, file, source);
    baseline_comparison comparison = {.found = earlier != NULL};
    if (!earlier) {
        *LIST_ADD(&comparison.unmatched) =
            describe_unmatched(source->name, (double)source->seed, NULL, true);
        return comparison;
    }
    comparison.index = (size_t)(earlier - self->runs.items);
    index_by_name *indices = index_of_agents(earlier);
    bool *is_matched = allocate(earlier->agents.count, sizeof *is_matched);
    for (size_t i = 0; i < result->agents.count; i++) {
        const agent_result *now = &result->agents.items[i];
        if (shgeti(indices, now->id) < 0) {
            *LIST_ADD(&comparison.unmatched) =
                describe_unmatched(earlier->name, earlier->seed, now->id, true);
            continue;
        }
        const baseline_agent *before = &earlier->agents.items[shget(indices, now->id)];
        is_matched[before - earlier->agents.items] = true;
        comparison.agents_compared++;
        baseline_change change = compare_agent(before, now, self->slack);
        if (!change.message)
            continue;
        *LIST_ADD(&comparison.changes) = change;
        if (change_is_worse(change.kind))
            *LIST_ADD(&result->failures) =
                (run_failure){FAILURE_BASELINE, result->ticks, copy_text(now->id), now->status,
                              copy_text(change.message)};
    }
    for (size_t i = 0; i < earlier->agents.count; i++)
        if (!is_matched[i])
            *LIST_ADD(&comparison.unmatched) = describe_unmatched(
                earlier->name, earlier->seed, earlier->agents.items[i].id, false);
    shfree(indices);
    free(is_matched);
    return comparison;
}

void baseline_comparison_free(baseline_comparison *comparison)
{
    string_list_free(&comparison->unmatched);
    for (size_t i = 0; i < comparison->changes.count; i++)
        free(comparison->changes.items[i].message);
    free(comparison->changes.items);
}

void baseline_comparison_write(const baseline_comparison *comparison, json_writer *json)
{
    static const char *const names[CHANGE_KIND_COUNT] = {[CHANGE_LATER] = "later",
                                                         [CHANGE_NO_LONGER_ARRIVES] =
                                                             "no_longer_arrives",
                                                         [CHANGE_EARLIER] = "earlier",
                                                         [CHANGE_NOW_ARRIVES] = "now_arrives"};
    if (!comparison->found) {
        json_write_null(json, "changes");
        return;
    }
    json_begin_array(json, "changes", JSON_LINES);
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const baseline_change *change = &comparison->changes.items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "agent", change->before->id);
        json_write_string(json, "change", names[change->kind]);
        json_write_number(json, "time_before", change->before->time);
        json_end(json);
    }
    json_end(json);
}
