#include "sim/cli/report/report.h"

#include "sim/cli/workers.h"

#include <stdlib.h>

typedef struct {
    grade outcome;
    bool compared;
    size_t changes[CHANGE_KIND_COUNT];
} tally;

static tally tally_of(const report_entry *entry)
{
    const baseline_comparison *comparison = entry->comparison;
    tally sum = {entry_grade(entry), .compared = comparison && comparison->found};
    for (size_t i = 0; sum.compared && i < comparison->changes.count; i++)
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
    all->compared += sum.compared;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        all->changes[kind] += sum.changes[kind];
    const char *error = result_take_string(&cursor);
    for (report_form form = 0; form < FORM_COUNT; form++)
        text_add(&all->parts[form], result_take_string(&cursor));
    return sum.outcome == GRADE_ERROR ? error : NULL;
}

void report_free(report *all)
{
    for (report_form form = 0; form < FORM_COUNT; form++)
        free(all->parts[form].bytes);
}
