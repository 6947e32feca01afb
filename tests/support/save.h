/* Saving a scenario over whatever is there, as no command may. */
#ifndef TESTS_SUPPORT_SAVE_H
#define TESTS_SUPPORT_SAVE_H

#include "replay/base/file.h"
#include "sim/scenario/scenario.h"

#include <stdlib.h>

static inline bool scenario_save(const scenario *self, const char *path, problem *why)
{
    text written = {0};
    scenario_write(self, path, &written);
    bool saved = file_write(path, written.bytes, written.size, why);
    free(written.bytes);
    return saved;
}

#endif
