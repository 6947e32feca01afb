#include "sim/cli/report/report.h"
#include "sim/cli/terminal.h"

#include <stdlib.h>

void lines_add(const report_entry *entry, text *out)
{
    static const struct {
        terminal_colour colour;
        const char *word;
    } marks[GRADE_COUNT] = {[GRADE_PASSED] = {COLOUR_GREEN, "ok    "},
                            [GRADE_FAILED] = {COLOUR_RED, "FAIL  "},
                            [GRADE_KNOWN] = {COLOUR_YELLOW, "known "},
                            [GRADE_ERROR] = {COLOUR_RED, "ERROR "}};
    grade mark = entry_grade(entry);
    text title = entry_title(entry);
    text outcome = entry_outcome(entry);
    text details = entry_details(entry, "      ");
    text_add_coloured(out, marks[mark].colour, marks[mark].word);
    text_printf(out, "%s%s%s\n", text_string(&title), outcome.size ? ": " : "",
                text_string(&outcome));
    if (mark != GRADE_ERROR) /* whose cause goes to stderr */
        text_add(out, text_string(&details));
    free(title.bytes);
    free(outcome.bytes);
    free(details.bytes);
}

static void add_count(text *out, size_t count, const char *words)
{
    if (count > 0)
        text_printf(out, ", %zu %s", count, words);
}

text report_as_summary(const report *all)
{
    text out = {0};
    text_printf(&out, "%zu passed, %zu failed", all->counts[GRADE_PASSED],
                all->counts[GRADE_FAILED]);
    add_count(&out, all->counts[GRADE_KNOWN], "known to fail");
    add_count(&out, all->counts[GRADE_ERROR], "could not be run");
    text_add(&out, "\n");
    if (!all->earlier)
        return out;
    text_printf(&out, "%zu of %zu compared with the baseline: %zu later, %zu no longer arriving",
                all->compared, all->total, all->changes[CHANGE_LATER],
                all->changes[CHANGE_NO_LONGER_ARRIVES]);
    add_count(&out, all->changes[CHANGE_EARLIER], "earlier");
    add_count(&out, all->changes[CHANGE_NOW_ARRIVES], "newly arriving");
    text_add(&out, "\n");
    for (size_t i = 0; i < all->unmatched.count; i++) {
        text_add(&out, "      ");
        text_add_printable(&out, all->unmatched.items[i]);
        text_add(&out, "\n");
    }
    return out;
}
