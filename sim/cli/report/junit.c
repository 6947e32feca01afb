#include "sim/cli/report/report.h"

#include <stdlib.h>

/* Opens the element that holds the details, and returns its name. */
static const char *open_verdict(const report_entry *entry, text *out)
{
    static const char *const elements[GRADE_COUNT] = {[GRADE_PASSED] = "system-out",
                                                      [GRADE_FAILED] = "failure",
                                                      [GRADE_KNOWN] = "skipped",
                                                      [GRADE_ERROR] = "error"};
    grade outcome = entry_grade(entry);
    const run_failure *first = entry->result->failures.items;
    text_printf(out, "<%s", elements[outcome]);
    if (outcome == GRADE_FAILED) {
        text_add_attribute(out, "type", failure_kind_name(first->kind));
        text_add_attribute(out, "message", first->message);
    } else if (outcome == GRADE_ERROR) {
        text_add_attribute(out, "type", "input");
        text_add_attribute(out, "message", entry->error);
    } else if (outcome == GRADE_KNOWN) {
        text_add_attribute(out, "message", entry->known_failure);
    }
    text_add(out, ">");
    return elements[outcome];
}

void junit_add(const report_entry *entry, text *out)
{
    text title = entry_title(entry);
    text details = entry_details(entry, "");
    text_add(out, "    <testcase");
    text_add_attribute(out, "name", text_string(&title));
    text_add_attribute(out, "classname", entry->file);
    text_add_attribute(out, "file", entry->file);
    if (details.size == 0) {
        text_add(out, "/>\n");
    } else {
        text_add(out, ">\n      ");
        const char *element = open_verdict(entry, out);
        text_add_markup(out, details.bytes);
        text_printf(out, "</%s>\n    </testcase>\n", element);
    }
    free(title.bytes);
    free(details.bytes);
}

text report_as_junit(const report *all)
{
    char *totals = text_format("name=\"wayproof\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                               all->total, all->counts[GRADE_FAILED], all->counts[GRADE_ERROR]);
    text out = {0};
    text_printf(
        &out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
        totals, totals, all->counts[GRADE_KNOWN], text_string(&all->parts[FORM_JUNIT]));
    free(totals);
    return out;
}
