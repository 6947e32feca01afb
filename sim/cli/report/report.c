#include "sim/cli/report/report.h"

#include "sim/workers/pool.h"

#include <stdlib.h>

typedef struct {
    grade outcome;
    bool has_claims, compared;
    size_t baseline_index, agents_compared, unmatched;
    size_t changes[CHANGE_KIND_COUNT];
} tally;

static tally tally_of(const report_entry *entry)
{
    const baseline_comparison *comparison = entry->comparison;
    tally sum = {.outcome = entry_grade(entry), .has_claims = entry->has_claims};
    if (!comparison)
        return sum;
    sum.compared = comparison->found;
    sum.baseline_index = comparison->index;
    sum.agents_compared = comparison->agents_compared;
    sum.unmatched = comparison->unmatched.count;
    for (size_t i = 0; i < comparison->changes.count; i++)
        sum.changes[comparison->changes.items[i].kind]++;
    return sum;
}

void report_pack(const report *all, const report_entry *entry, text *packed)
{
    static void (*const writers[FORM_COUNT])(const report_entry *, text *) = {
        [FORM_LINES] = lines_add,           [FORM_JSON] = json_entries_add,
        [FORM_JUNIT] = junit_add,           [FORM_ANNOTATIONS] = annotations_add,
        [FORM_PAGE_CARDS] = page_cards_add, [FORM_PAGE_ROWS] = page_rows_add};
    tally sum = tally_of(entry);
    text_append(packed, &sum, sizeof sum);
    result_put_string(packed, entry->error ? entry->error : "");
    for (size_t i = 0; i < sum.unmatched; i++)
        result_put_string(packed, entry->comparison->unmatched.items[i]);
    for (report_form form = 0; form < FORM_COUNT; form++) {
        if (all->wants[form])
            writers[form](entry, packed);
        result_put_string(packed, "");
    }
}

const char *report_add(report *all, const text *packed)
{
    const char *cursor = packed->bytes;
    tally sum;
    result_take(&cursor, &sum, sizeof sum);
    all->total++;
    all->counts[sum.outcome]++;
    all->with_claims += sum.has_claims;
    all->compared += sum.compared;
    all->agents_compared += sum.agents_compared;
    if (sum.compared)
        all->is_matched[sum.baseline_index] = true;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        all->changes[kind] += sum.changes[kind];
    const char *error = result_take_string(&cursor);
    for (size_t i = 0; i < sum.unmatched; i++)
        *LIST_ADD(&all->unmatched) = copy_text(result_take_string(&cursor));
    for (report_form form = 0; form < FORM_COUNT; form++)
        text_add(&all->parts[form], result_take_string(&cursor));
    return sum.outcome == GRADE_ERROR ? error : NULL;
}

void report_add_missing(report *all)
{
    for (size_t i = 0; all->earlier && i < all->earlier->runs.count; i++)
        if (!all->is_matched[i])
            *LIST_ADD(&all->unmatched) = baseline_describe_missing(all->earlier, i);
}

void report_add_error(report *all, const char *error)
{
    report_entry entry = {
        .file = "wayproof", .name = "wayproof run", .result = &(run_result){0}, .error = error};
    junit_add(&entry, &all->parts[FORM_JUNIT]);
    page_cards_add(&entry, &all->parts[FORM_PAGE_CARDS]);
    all->total++;
    all->counts[GRADE_ERROR]++;
}

void report_free(report *all)
{
    for (size_t i = 0; i < all->unmatched.count; i++)
        free(all->unmatched.items[i]);
    free(all->unmatched.items);
    free(all->is_matched);
    for (report_form form = 0; form < FORM_COUNT; form++)
        free(all->parts[form].bytes);
}
