/* The earlier worlds that a failure needs. Each try starts the pathfinder afresh, so they are few.
 */
#include "sim/findings/needs/needs.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/oracle/earlier.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRIES_TO_DROP = 40,
    TRIES_TO_SHRINK = 40, /* for each world */
    WORLDS_TO_SHRINK = 2,
    ROUNDS = 4 /* a replay asks less than the hunt did, so a leak may take it several times over */
};

typedef struct {
    const experiment *by;
    scenario *source;
    const verdict *sought;
    size_t index; /* of the earlier world that is being shrunk */
    int tries_left;
} history_test;

/* It borrows the texts. */
static bool fails_after(const history_test *test, const scenario *last, char **worlds, size_t count)
{
    scenario view = *last;
    view.check.earlier = (string_list){worlds, count, count};
    verdict found;
    problem why;
    return experiment_judge(test->by, &view, &found, &why) && found.kind == test->sought->kind &&
           strcmp(found.cause, test->sought->cause) == 0;
}

static void drop(string_list *worlds, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        free(worlds->items[i]);
    worlds->count -= count;
    memmove(worlds->items + first, worlds->items + first + count,
            (worlds->count - first) * sizeof *worlds->items);
}

/* Keeps the shortest tail that will do, of lengths that grow fourfold. */
static bool keep_tail(const history_test *test)
{
    string_list *worlds = &test->source->check.earlier;
    for (size_t length = 2;; length *= 4) {
        size_t kept = length < worlds->count ? length : worlds->count;
        if (fails_after(test, test->source, worlds->items + worlds->count - kept, kept)) {
            drop(worlds, 0, worlds->count - kept);
            return true;
        }
        if (kept == worlds->count)
            return false;
    }
}

static char *text_of(const scenario *world)
{
    text written = {0};
    scenario_write(world, NULL, &written);
    return written.bytes;
}

/* The hunt asked of many trips in each world, and a stale answer is likely to be for this one. */
static void ask_same_trip(scenario *source)
{
    for (size_t i = 0; i < source->check.earlier.count; i++) {
        scenario world = earlier_world(source, i);
        world.check.from = source->check.from;
        world.check.to = source->check.to;
        free(source->check.earlier.items[i]);
        source->check.earlier.items[i] = text_of(&world);
        scenario_free(&world);
    }
}

static bool find_history(const history_test *test)
{
    string_list *worlds = &test->source->check.earlier;
    if (keep_tail(test))
        return true;
    if (test->sought->kind != FINDING_CRASH) {
        ask_same_trip(test->source);
        return keep_tail(test);
    }
    size_t once = worlds->count;
    for (size_t i = 0; worlds->count < ROUNDS * once && worlds->count < SCENARIO_EARLIER_LIMIT;
         i++) {
        char *again = copy_text(worlds->items[i]);
        *LIST_ADD(worlds) = again;
    }
    return fails_after(test, test->source, worlds->items, worlds->count);
}

static void drop_needless(history_test *test)
{
    string_list *worlds = &test->source->check.earlier;
    char **fewer = allocate(worlds->count, sizeof *fewer);
    test->tries_left = TRIES_TO_DROP;
    for (size_t span = (worlds->count + 1) / 2; span > 0; span /= 2)
        for (size_t first = 0;
             first + span <= worlds->count && span < worlds->count && test->tries_left-- > 0;) {
            size_t left = worlds->count - span;
            for (size_t i = 0; i < left; i++)
                fewer[i] = worlds->items[i < first ? i : i + span];
            if (fails_after(test, test->source, fewer, left))
                drop(worlds, first, span);
            else
                first += span;
        }
    free(fewer);
}

static bool fails_as_last(void *user, const scenario *candidate)
{
    history_test *test = user;
    const string_list *worlds = &candidate->check.earlier;
    return test->tries_left-- > 0 && fails_after(test, candidate, worlds->items, worlds->count);
}

static bool fails_as_earlier(void *user, const scenario *candidate)
{
    history_test *test = user;
    const string_list *worlds = &test->source->check.earlier;
    if (test->tries_left-- <= 0)
        return false;
    char *was = worlds->items[test->index];
    worlds->items[test->index] = text_of(candidate);
    bool fails = fails_after(test, test->source, worlds->items, worlds->count);
    free(worlds->items[test->index]);
    worlds->items[test->index] = was;
    return fails;
}

static void shrink_worlds(history_test *test)
{
    scenario *source = test->source;
    string_list *worlds = &source->check.earlier;
    problem why;
    test->tries_left = TRIES_TO_SHRINK;
    shrink_scenario(source, (shrink_test){fails_as_last, test, source->check.from}, &why);
    for (test->index = 0; test->index < worlds->count && worlds->count <= WORLDS_TO_SHRINK;
         test->index++) {
        scenario world = earlier_world(source, test->index);
        test->tries_left = TRIES_TO_SHRINK;
        shrink_scenario(&world, (shrink_test){fails_as_earlier, test, world.check.from}, &why);
        free(worlds->items[test->index]);
        worlds->items[test->index] = text_of(&world);
        scenario_free(&world);
    }
}

bool needs_history(const experiment *by, scenario *source, verdict *found, fault *made)
{
    verdict sought = *found;
    history_test test = {by, source, .sought = &sought};
    if (source->check.earlier.count == 0 || !find_history(&test))
        return false;
    drop_needless(&test);
    shrink_worlds(&test);
    problem why;
    if (!experiment_judge(by, source, found, &why) || !found->kind)
        *found = sought;

    size_t count = source->check.earlier.count;
    char *words = count == 1 ? copy_text("an earlier world, which is saved with it")
                             : text_format("%zu earlier worlds, which are saved with it", count);
    *made = (fault){0};
    fault_add(made, NEED_HISTORY, "earlier world", words);
    fault_complete(made, found);
    free(words);
    return true;
}
