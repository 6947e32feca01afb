/* wayproof-plugin, the process in which `plugin:FILE.so` runs. */
#include "sim/plugin/host.h"

#include <unistd.h>

static counter_ranges counters;

/* A plugin built with -fsanitize=fuzzer-no-link calls these, which libFuzzer would supply. Only the
 * counters are of use: the fuzzer mutates worlds, and has no bytes to match a comparison against.
 */
// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,readability-non-const-parameter)
void __sanitizer_cov_8bit_counters_init(uint8_t *first, uint8_t *end);
void __sanitizer_cov_8bit_counters_init(uint8_t *first, uint8_t *end)
{
    if (counters.count == 0 || counters.items[counters.count - 1].first != first)
        *LIST_ADD(&counters) = (counter_range){first, end};
}

#define IGNORED_HOOK(name)                                                                         \
    void __sanitizer_cov_##name(void);                                                             \
    void __sanitizer_cov_##name(void)                                                              \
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
