#include "sim/cli/report/report.h"

#include <stdlib.h>

/* Opens the element that holds the details, and returns its name. */
static const char *open_verdict(const report_entry *entry, text *out)
{
    static const char *const elements[GRADE_COUNT] = {[GRADE_PASSED] = "system-out",
                                                      [GRADE_FAILED] = "failure",
                                                      [GRADE_KNOWN] = "skipped",
                                                      [GRADE_ERROR] = "error"};
    const run_failure *first = entry->run->result.failures.items;
    text_printf(out, "<%s", elements[entry->grade]);
    if (entry->grade == GRADE_FAILED) {
        text_add_attribute(out, "type", failure_kind_name(first->kind));
        text_add_attribute(out, "message", first->message);
    } else if (entry->grade == GRADE_ERROR) {
        text_add_attribute(out, "type", "input");
        text_add_attribute(out, "message", entry->run->error.text);
    } else if (entry->grade == GRADE_KNOWN) {
        text_add_attribute(out, "message", entry->run->source.known_failure);
    }
    text_add(out, ">");
    return elements[entry->grade];
}

void junit_add(const report_entry *entry, text *out)
{
    text_add(out, "    <testcase");
    text_add_attribute(out, "name", text_string(&entry->title));
    text_add_attribute(out, "classname", entry->run->file);
    text_add_attribute(out, "file", entry->run->file);
    if (entry->details.size == 0) {
        text_add(out, "/>\n");
    } else {
        text_add(out, ">\n      ");
        const char *element = open_verdict(entry, out);
        text_add_markup(out, entry->details.bytes);
        text_printf(out, "</%s>\n    </testcase>\n", element);
    }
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
