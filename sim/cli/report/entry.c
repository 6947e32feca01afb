/* One run of one scenario as a report tells of it, and the wording that the reports share. */
#include "sim/cli/report/report.h"
#include "sim/outside/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LINES_SHOWN = 8 };

static grade grade_of(const suite_run *ran)
{
    if (ran->error.text[0])
        return GRADE_ERROR;
    for (size_t i = 0; i < ran->result.failures.count; i++)
        if (!ran->source.known_failure ||
            ran->result.failures.items[i].kind >= FAILURE_UNKNOWN_BLOCK)
            return GRADE_FAILED;
    return ran->result.failures.count > 0 ? GRADE_KNOWN : GRADE_PASSED;
}

static void add_outcome(const suite_run *ran, text *out)
{
    const run_result *result = &ran->result;
    size_t counts[NAV_STATUS_COUNT] = {0};
    for (size_t i = 0; i < result->agents.count; i++)
        counts[result->agents.items[i].status]++;
    for (nav_status status = 0; status < NAV_STATUS_COUNT; status++) {
        if (counts[status] == 0)
            continue;
        if (result->agents.count == 1)
            text_add_printable(out, result->agents.items[0].id);
        else
            text_printf(out, "%zu", counts[status]);
        text_printf(out, " %s, ", nav_status_name(status));
    }
    if (result->agents.count > 0)
        text_printf(out, "%g s", result->ticks / ran->source.tick_rate);
}

static void add_line(text *out, const char *label, const char *line)
{
    if (!line)
        return;
    text_add(out, label);
    text_add_printable(out, line);
    text_add(out, "\n");
}

static void add_remainder(text *out, size_t count)
{
    if (count > LINES_SHOWN)
        text_printf(out, "and %zu more\n", count - LINES_SHOWN);
}

/* Changes for the worse are among the failures. */
static void add_improvements(const baseline_comparison *comparison, text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const baseline_change *change = &comparison->changes.items[i];
        if (!change_is_worse(change->kind) && count++ < LINES_SHOWN)
            add_line(out, "", change->message);
    }
    add_remainder(out, count);
}

/* However many there are, it shows that the verdict rests on a guess. */
static void add_failures(const run_result *result, text *out)
{
    const run_failure *guess = run_result_find(result, FAILURE_UNKNOWN_BLOCK);
    for (size_t i = 0; i < result->failures.count && i < LINES_SHOWN; i++) {
        const run_failure *shown = &result->failures.items[i];
        if (i + 1 == LINES_SHOWN && guess && guess > shown)
            shown = guess;
        add_line(out, "", shown->message);
    }
    add_remainder(out, result->failures.count);
}

static void add_damage(const run_result *result, text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < result->agents.count; i++) {
        const agent_result *agent = &result->agents.items[i];
        if (agent->damage == 0 || count++ >= LINES_SHOWN)
            continue;
        text_add_printable(out, agent->id);
        text_printf(out, " took %g damage\n", agent->damage);
    }
    add_remainder(out, count);
}

static void add_option(text *out, const char *name, const char *value)
{
    if (!value)
        return;
    text_printf(out, " --%s ", name);
    text_add_shell_word(out, value);
}

static void add_view_command(const suite_run *ran, text *out)
{
    const test_suite *suite = ran->suite;
    text_add(out, "see it: wayproof view ");
    text_add_shell_word(out, ran->replay_path ? ran->replay_path : ran->file);
    if (!ran->replay_path) {
        add_option(out, "model", suite->overrides.model);
        add_option(out, "against", suite->overrides.against);
        add_option(out, "physics", suite->overrides.physics);
        for (size_t i = 0; i < suite->overrides.setting_count; i++)
            add_option(out, "set", suite->overrides.settings[i]);
        arguments_repeat(out);
        if (suite->seed_given || suite->seeds > 1)
            text_printf(out, " --seed %" PRIu64, ran->source.seed);
    }
    text_add(out, "\n");
}

static void add_details(const suite_run *ran, text *out)
{
    const run_result *result = &ran->result;
    bool failed = result->failures.count > 0;
    add_line(out, failed ? "known failure: " : "passes with this seed, though known to fail: ",
             ran->source.known_failure);
    add_failures(result, out);
    add_damage(result, out);
    for (size_t i = 0; i < result->notes.count; i++)
        add_line(out, "note: ", result->notes.items[i]);
    add_improvements(&ran->comparison, out);
    add_line(out, "", ran->explanation.bytes);
    if (failed && result->failures.items[0].kind != FAILURE_VACUOUS) /* which has nothing to see */
        add_view_command(ran, out);
}

void entry_describe(report_entry *entry)
{
    const suite_run *ran = entry->run;
    entry->name = ran->source.name ? ran->source.name : ran->file;
    entry->grade = grade_of(ran);
    text_add_printable(&entry->title, entry->name);
    if (ran->source.name && ran->suite->seeds > 1)
        text_printf(&entry->title, " (seed %" PRIu64 ")", ran->source.seed);
    if (entry->grade == GRADE_ERROR) {
        add_line(&entry->details, "", ran->error.text);
    } else {
        add_outcome(ran, &entry->outcome);
        add_details(ran, &entry->details);
    }
}

void entry_free(report_entry *entry)
{
    free(entry->title.bytes);
    free(entry->outcome.bytes);
    free(entry->details.bytes);
    free(entry->attachment);
    free(entry->account.bytes);
}
