#include "sim/cli/report/report.h"

#include "sim/run/prepare.h"

#include <stdlib.h>
#include <string.h>

/* What an entry adds to the totals. */
typedef struct {
    grade outcome;
    bool has_claims, compared;
    size_t baseline_index, agents_compared, unmatched;
    size_t changes[CHANGE_KIND_COUNT];
} entry_counts;

static void put_string(text *packed, const char *string)
{
    text_append(packed, string, strlen(string) + 1);
}

static const char *take_string(const char **cursor)
{
    const char *string = *cursor;
    *cursor += strlen(string) + 1;
    return string;
}

static void pack_entry(const report *all, const report_entry *entry, text *packed)
{
    static void (*const writers[FORM_COUNT])(const report_entry *, text *) = {
        [FORM_LINES] = lines_add,           [FORM_JSON] = json_entries_add,
        [FORM_JUNIT] = junit_add,           [FORM_ANNOTATIONS] = annotations_add,
        [FORM_PAGE_CARDS] = page_cards_add, [FORM_PAGE_ROWS] = page_rows_add};
    const baseline_comparison *comparison = &entry->run->comparison;
    entry_counts sum = {.outcome = entry->grade,
                        .has_claims = scenario_has_claims(&entry->run->source),
                        .compared = comparison->found,
                        .baseline_index = comparison->index,
                        .agents_compared = comparison->agents_compared,
                        .unmatched = comparison->unmatched.count};
    for (size_t i = 0; i < comparison->changes.count; i++)
        sum.changes[comparison->changes.items[i].kind]++;

    text_append(packed, &sum, sizeof sum);
    put_string(packed, entry->run->error.text);
    for (size_t i = 0; i < sum.unmatched; i++)
        put_string(packed, comparison->unmatched.items[i]);
    for (report_form form = 0; form < FORM_COUNT; form++) {
        if (all->wants[form])
            writers[form](entry, packed);
        put_string(packed, "");
    }
}

void report_pack(const report *all, suite_run ran, text *packed)
{
    report_entry entry = {.run = &ran};
    problem why;
    if (all->page && ran.replay.size > 0 && !page_attach_failure(all->page, &entry, &why))
        problem_set(&ran.error, "%s: %s", ran.file, why.text);
    entry_describe(&entry);
    pack_entry(all, &entry, packed);
    entry_free(&entry);
    suite_run_free(&ran);
}

const char *report_add(report *all, const text *packed)
{
    entry_counts sum;
    memcpy(&sum, packed->bytes, sizeof sum);
    const char *cursor = packed->bytes + sizeof sum;
    all->total++;
    all->counts[sum.outcome]++;
    all->with_claims += sum.has_claims;
    all->compared += sum.compared;
    all->agents_compared += sum.agents_compared;
    if (sum.compared)
        all->is_matched[sum.baseline_index] = true;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        all->changes[kind] += sum.changes[kind];
    const char *error = take_string(&cursor);
    for (size_t i = 0; i < sum.unmatched; i++)
        *LIST_ADD(&all->unmatched) = copy_text(take_string(&cursor));
    for (report_form form = 0; form < FORM_COUNT; form++)
        text_add(&all->parts[form], take_string(&cursor));
    return sum.outcome == GRADE_ERROR ? error : NULL;
}

void report_add_missing(report *all)
{
    for (size_t i = 0; all->earlier && i < all->earlier->runs.count; i++)
        if (!all->is_matched[i])
            *LIST_ADD(&all->unmatched) = baseline_describe_missing(all->earlier, i);
}

void report_add_error(report *all, const char *command, const char *error)
{
    test_suite none = {0};
    suite_run whole = {&none, "wayproof", .source.name = text_format("wayproof %s", command)};
    problem_set(&whole.error, "%s", error);
    report_entry entry = {.run = &whole};
    entry_describe(&entry);
    junit_add(&entry, &all->parts[FORM_JUNIT]);
    page_cards_add(&entry, &all->parts[FORM_PAGE_CARDS]);
    entry_free(&entry);
    free(whole.source.name);
    all->total++;
    all->counts[GRADE_ERROR]++;
}

void report_free(report *all)
{
    string_list_free(&all->unmatched);
    free(all->is_matched);
    for (report_form form = 0; form < FORM_COUNT; form++)
        free(all->parts[form].bytes);
}
