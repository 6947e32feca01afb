/* What the stand-alone targets share. */
#ifndef FUZZ_TARGETS_TARGET_H
#define FUZZ_TARGETS_TARGET_H

#include "fuzz/libfuzzer.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* A fuzzing engine knows of no finding but a crash. */
static inline void require(bool holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "finding: %s\n", otherwise);
        abort();
    }
}

#endif
