#include "sim/cli/companion.h"

#include "replay/base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *companion_path(const char *program)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = self ? path_beside(self, program) : NULL;
    if (!path || access(path, F_OK) != 0) {
        free(path);
        path = copy_text(program);
    }
    free(self);
    return path;
}

exit_status companion_start(const char *program, char *const *arguments)
{
    char *path = companion_path(program);
    LIST(char *) words = {0};
    *LIST_ADD(&words) = path;
    for (; *arguments; arguments++)
        *LIST_ADD(&words) = *arguments;
    *LIST_ADD(&words) = NULL;

    fflush(NULL);
    execvp(path, words.items);
    problem why;
    if (errno == ENOENT)
        problem_set(&why, "%s is neither beside wayproof nor on PATH; `make deps all` builds it",
                    program);
    else
        problem_set(&why, "%s: %s", path, strerror(errno));
    free(words.items);
    free(path);
    return command_refuse(&why);
}
