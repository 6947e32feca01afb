#include "sim/cli/report/entry.h"

#include <inttypes.h>
#include <string.h>

enum { LINES_SHOWN = 8 };

grade entry_grade(const report_entry *entry)
{
    if (entry->error)
        return GRADE_ERROR;
    for (size_t i = 0; i < entry->result->failures.count; i++) {
        failure_kind kind = entry->result->failures.items[i].kind;
        if (!entry->known_failure || kind >= FAILURE_UNKNOWN_BLOCK)
            return GRADE_FAILED;
    }
    return entry->result->failures.count > 0 ? GRADE_KNOWN : GRADE_PASSED;
}

text entry_title(const report_entry *entry)
{
    text out = {0};
    text_add_printable(&out, entry->name);
    if (entry->shows_seed)
        text_printf(&out, " (seed %" PRIu64 ")", entry->seed);
    return out;
}

text entry_outcome(const report_entry *entry)
{
    const run_result *result = entry->result;
    text out = {0};
    if (entry->error || result->agents.count == 0)
        return out;
    size_t counts[NAV_STATUS_COUNT] = {0};
    for (size_t i = 0; i < result->agents.count; i++)
        counts[result->agents.items[i].status]++;
    for (nav_status status = 0; status < NAV_STATUS_COUNT; status++) {
        if (counts[status] == 0)
            continue;
        if (result->agents.count == 1)
            text_add_printable(&out, result->agents.items[0].id);
        else
            text_printf(&out, "%zu", counts[status]);
        text_printf(&out, " %s, ", nav_status_name(status));
    }
    text_printf(&out, "%g s", entry->seconds);
    return out;
}

static void add_line(text *out, const char *indent, const char *label, const char *line)
{
    if (!line)
        return;
    text_printf(out, "%s%s", indent, label);
    text_add_printable(out, line);
    text_add(out, "\n");
}

static void add_remainder(text *out, const char *indent, size_t count)
{
    if (count > LINES_SHOWN)
        text_printf(out, "%sand %zu more\n", indent, count - LINES_SHOWN);
}

/* Changes for the worse are among the failures. */
static void add_improvements(const baseline_comparison *comparison, const char *indent, text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const baseline_change *change = &comparison->changes.items[i];
        if (!change_is_worse(change->kind) && count++ < LINES_SHOWN)
            add_line(out, indent, "", change->message);
    }
    add_remainder(out, indent, count);
}

/* However many there are, it shows that the verdict rests on a guess. */
static void add_failures(const run_result *result, const char *indent, text *out)
{
    const run_failure *guess = run_result_find(result, FAILURE_UNKNOWN_BLOCK);
    for (size_t i = 0; i < result->failures.count && i < LINES_SHOWN; i++) {
        const run_failure *shown = &result->failures.items[i];
        if (i + 1 == LINES_SHOWN && guess && guess > shown)
            shown = guess;
        add_line(out, indent, "", shown->message);
    }
    add_remainder(out, indent, result->failures.count);
}

text entry_details(const report_entry *entry, const char *indent)
{
    text out = {0};
    if (entry->error) {
        add_line(&out, indent, "", entry->error);
        return out;
    }
    size_t count = entry->result->failures.count;
    add_line(&out, indent,
             count > 0 ? "known failure: " : "passes with this seed, though known to fail: ",
             entry->known_failure);
    add_failures(entry->result, indent, &out);
    for (size_t i = 0; i < entry->result->notes.count; i++)
        add_line(&out, indent, "note: ", entry->result->notes.items[i]);
    if (entry->comparison)
        add_improvements(entry->comparison, indent, &out);
    add_line(&out, indent, "", entry->explanation);
    add_line(&out, indent, "see it: ", entry->command);
    return out;
}

/* XML has no way to hold control characters, or U+FFFE and U+FFFF. */
static void add_escaped(text *out, const char *string, const char *special)
{
    while (*string) {
        uint32_t character = 0;
        size_t size = utf8_decode(string, &character);
        if (size == 0 || (character < ' ' && character != '\n' && character != '\t') ||
            character == 0xFFFE || character == 0xFFFF)
            text_add(out, "&#xFFFD;");
        else if (strchr(special, *string))
            text_printf(out, "&#%u;", character);
        else
            text_append(out, string, size);
        string += size ? size : 1;
    }
}

void text_add_markup(text *out, const char *string)
{
    add_escaped(out, string, "&<>");
}

void text_add_attribute(text *out, const char *name, const char *value)
{
    text_printf(out, " %s=\"", name);
    add_escaped(out, value, "&<>\"\n\t");
    text_add(out, "\"");
}
