/* wayproof-plugin, the process in which `plugin:FILE.so` runs. */
#include "sim/plugin/host.h"

#include <stdbool.h>
#include <unistd.h>

static counter_ranges counters;

static void add_counters(counter_range range)
{
    if (counters.count == 0 || counters.items[counters.count - 1].first != range.first)
        *LIST_ADD(&counters) = range;
}

/* For the kinds of coverage that call a hook, and have no counters of their own. */
static uint8_t shared_counters[1 << 16];
static bool are_shared_counters_used;

static void count_place(uintptr_t place)
{
    uint8_t *counter = &shared_counters[place % sizeof shared_counters];
    if (*counter < UINT8_MAX)
        ++*counter;
}

static void use_shared_counters(void)
{
    if (!are_shared_counters_used)
        add_counters((counter_range){shared_counters, shared_counters + sizeof shared_counters});
    are_shared_counters_used = true;
}

/* A plugin built with -fsanitize-coverage or -fsanitize=fuzzer-no-link calls these, which libFuzzer
 * would supply. Only what has run is of use: the fuzzer mutates worlds, and has no bytes to match a
 * comparison against. */
// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-non-const-parameter)
#define HOOK(name, ...)                                                                            \
    void __sanitizer_cov_##name(__VA_ARGS__);                                                      \
    void __sanitizer_cov_##name(__VA_ARGS__)

HOOK(8bit_counters_init, uint8_t *first, uint8_t *end)
{
    add_counters((counter_range){first, end});
}

HOOK(bool_flag_init, uint8_t *first, uint8_t *end)
{
    add_counters((counter_range){first, end});
}

HOOK(trace_pc_guard_init, uint32_t *first, uint32_t *end)
{
    static uint32_t places;
    use_shared_counters();
    for (uint32_t *guard = first; guard < end && !*guard; guard++)
        *guard = ++places;
}

HOOK(trace_pc_guard, uint32_t *guard)
{
    count_place(*guard);
}

/* GCC's only kind. Libraries are loaded anywhere, but side by side, so a place counts from the
 * first. */
HOOK(trace_pc, void)
{
    static uintptr_t first;
    uintptr_t place = (uintptr_t)__builtin_return_address(0);
    if (!first) {
        first = place;
        use_shared_counters();
    }
    count_place((uint32_t)(place - first) * 2654435761U >> 16);
}

#define IGNORED_HOOK(name)                                                                         \
    HOOK(name, void)                                                                               \
    {                                                                                              \
    }

IGNORED_HOOK(pcs_init)
IGNORED_HOOK(trace_pc_indir)
IGNORED_HOOK(trace_switch)
IGNORED_HOOK(trace_cmp1)
IGNORED_HOOK(trace_cmp2)
IGNORED_HOOK(trace_cmp4)
IGNORED_HOOK(trace_cmp8)
IGNORED_HOOK(trace_const_cmp1)
IGNORED_HOOK(trace_const_cmp2)
IGNORED_HOOK(trace_const_cmp4)
IGNORED_HOOK(trace_const_cmp8)
IGNORED_HOOK(trace_cmpf)
IGNORED_HOOK(trace_cmpd)
IGNORED_HOOK(trace_div4)
IGNORED_HOOK(trace_div8)
IGNORED_HOOK(trace_gep)

extern _Thread_local uintptr_t __sancov_lowest_stack;
_Thread_local uintptr_t __sancov_lowest_stack;
// NOLINTEND(*-reserved-identifier,cert-dcl*,readability-non-const-parameter)

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("wayproof starts this program itself, for --model plugin:FILE.so\n", stderr);
        return 2;
    }
    /* Whatever the plugin prints goes to stderr, and so cannot be taken for an answer. */
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    if (!answers || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return 2;
    setvbuf(stdout, NULL, _IONBF, 0);
    counters.count = 0; /* those so far are this program's own, if it was built with any */
    int status = plugin_serve(argv[1], &counters, stdin, answers);
    fclose(answers);
    return status;
}
