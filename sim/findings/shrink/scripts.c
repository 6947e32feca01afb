/* Takes lines out of the scripts of a scenario that has a check. Any other keeps its scripts whole:
 * an `assert` alone on its line would fail just as well, and show nothing. */
#include "sim/findings/shrink/passes.h"

/* Lines are numbered across all scripts. */
static size_t count_lines(const scenario *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->agents.count; i++)
        for (const char *at = source->agents.items[i].script.text; at && *at; at++)
            count += *at == '\n' || at[1] == '\0';
    return count;
}

static void erase_lines(scenario *source, size_t first, size_t count)
{
    size_t line = 0;
    for (size_t i = 0; i < source->agents.count; i++) {
        char *kept = source->agents.items[i].script.text;
        for (const char *at = kept; at && *at; at++) {
            if (line < first || line >= first + count)
                *kept++ = *at;
            line += *at == '\n' || at[1] == '\0';
        }
        if (kept)
            *kept = '\0';
    }
}

bool shrink_scripts(shrinker *self)
{
    return self->best.check.given && shrink_list(self, count_lines(&self->best), erase_lines);
}
