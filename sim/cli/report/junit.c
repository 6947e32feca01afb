#include "sim/cli/report/report.h"

#include <stdlib.h>

static void add_verdict(const junit_case *added, text *out)
{
    static const char *const elements[GRADE_COUNT] = {[GRADE_PASSED] = "system-out",
                                                      [GRADE_FAILED] = "failure",
                                                      [GRADE_KNOWN] = "skipped",
                                                      [GRADE_ERROR] = "error"};
    text_printf(out, "      <%s", elements[added->grade]);
    if (added->type)
        text_add_attribute(out, "type", added->type);
    if (added->message)
        text_add_attribute(out, "message", added->message);
    text_add_element(out, ">", added->details, "</");
    text_printf(out, "%s>\n", elements[added->grade]);
}

void junit_add_case(const junit_case *added, text *out)
{
    text_add(out, "    <testcase");
    text_add_attribute(out, "name", added->name);
    text_add_attribute(out, "classname", added->file);
    text_add_attribute(out, "file", added->file);
    if (added->details) {
        text_add(out, ">\n");
        add_verdict(added, out);
        text_add(out, "    </testcase>\n");
    } else {
        text_add(out, "/>\n");
    }
}

text junit_document(const text *cases, const size_t counts[GRADE_COUNT])
{
    size_t total = 0;
    for (grade each = 0; each < GRADE_COUNT; each++)
        total += counts[each];
    char *totals = text_format("name=\"wayproof\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                               total, counts[GRADE_FAILED], counts[GRADE_ERROR]);
    text out = {0};
    text_printf(
        &out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
        totals, totals, counts[GRADE_KNOWN], text_string(cases));
    free(totals);
    return out;
}

/* ---- Of `run` ---- */

void junit_add(const report_entry *entry, text *out)
{
    const suite_run *ran = entry->run;
    junit_case added = {text_string(&entry->title), ran->file, entry->grade,
                        .details = entry->details.bytes};
    if (entry->grade == GRADE_FAILED) {
        added.type = failure_kind_name(ran->result.failures.items[0].kind);
        added.message = ran->result.failures.items[0].message;
    } else if (entry->grade == GRADE_ERROR) {
        added.type = "input";
        added.message = ran->error.text;
    } else if (entry->grade == GRADE_KNOWN) {
        added.message = ran->source.known_failure;
    }
    junit_add_case(&added, out);
}

text report_as_junit(const report *all)
{
    return junit_document(&all->parts[FORM_JUNIT], all->counts);
}
