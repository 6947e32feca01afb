#include "sim/judge/verdict.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *finding_name(finding_kind kind)
{
    static const char *const names[FINDING_KIND_COUNT] = {
        "none",     "phantom",       "missed",     "cost",      "unwalkable",
        "clipping", "harmful",       "unfollowed", "invariant", "nondeterministic",
        "stranded", "false_arrival", "deadlock",   "crash"};
    return names[kind];
}

verdict verdict_of(finding_kind kind, const char *cause_format, ...)
{
    verdict made = {.kind = kind};
    va_list arguments;
    va_start(arguments, cause_format);
    vsnprintf(made.cause, sizeof made.cause, cause_format, arguments);
    va_end(arguments);
    for (char *space = made.cause; (space = strchr(space, ' '));)
        *space = '-';
    return made;
}

verdict verdict_about(verdict found, nav_vec3 from, nav_vec3 to)
{
    found.from = found.start = from;
    found.to = to;
    return found;
}

void verdict_say(verdict *self, const char *format, ...)
{
    size_t used = strlen(self->explanation);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->explanation + used, sizeof self->explanation - used, format, arguments);
    va_end(arguments);
}

bool verdict_same_cause(const verdict *found, const verdict *sought)
{
    return !sought->cause[0] || (strcmp(found->cause, sought->cause) == 0 &&
                                 strcmp(found->move.name, sought->move.name) == 0 &&
                                 strcmp(found->move.label, sought->move.label) == 0 &&
                                 strcmp(found->hazard, sought->hazard) == 0);
}

bool verdict_same_fault(const verdict *found, const verdict *sought)
{
    return found->kind == sought->kind && verdict_same_cause(found, sought);
}

scenario_check_kind check_oracle(scenario_check_kind kind)
{
    if (kind < SCENARIO_CHECK_PHYSICS)
        return SCENARIO_CHECK_REACHABILITY;
    return kind < SCENARIO_CHECK_PIPELINE ? SCENARIO_CHECK_PHYSICS : SCENARIO_CHECK_PIPELINE;
}

scenario_check_kind check_showing(finding_kind kind, scenario_check_kind oracle)
{
    for (scenario_check_kind each = 0; each <= SCENARIO_CHECK_DEADLOCK; each++)
        if (strcmp(scenario_check_name(each), finding_name(kind)) == 0)
            return each;
    return check_oracle(oracle);
}
