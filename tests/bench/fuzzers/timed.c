/* Runs a libFuzzer target: PROGRAM RUNS. It prints the processor time that took. */
#include "fuzz/libfuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void print_seconds(void)
{
    printf("%.6f\n", (double)clock() / CLOCKS_PER_SEC);
}

int main(int argc, char **argv)
{
    if (argc != 2 || atexit(print_seconds) != 0 || !freopen("/dev/null", "w", stderr))
        return 2;
    char runs[32];
    snprintf(runs, sizeof runs, "-runs=%s", argv[1]);
    char *list[] = {argv[0],           runs,          "-seed=1",      "-max_len=2048",
                    "-mutate_depth=3", "-entropic=0", "-verbosity=0", NULL};
    char **words = list;
    int count = (int)(sizeof list / sizeof *list) - 1;
    return LLVMFuzzerRunDriver(&count, &words, LLVMFuzzerTestOneInput);
}
