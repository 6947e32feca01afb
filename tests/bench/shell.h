/* Times the programs as a user runs them: by a shell command, in a folder of its own. */
#ifndef TESTS_BENCH_SHELL_H
#define TESTS_BENCH_SHELL_H

#include "tests/bench/race.h"

typedef struct {
    char *folder, *program;
    const char *command; /* it has $wayproof, and $top for the top of the tree */
} shell_job;

/* The folder is new, and goes with all that it holds when the job is closed. */
shell_job shell_job_open(const bench *session);
void shell_job_close(shell_job *job);

/* The course is a job, whose command must end with status 1, for failures or findings, or with 0.
 * The time is that of all its processes. */
runner shell_job_run;

/* The processor time of all that this process has waited for. */
double seconds_of_children(void);

#endif
