#include "tests/bench/shell.h"

#include <stdlib.h>
#include <sys/resource.h>

shell_job shell_job_open(const bench *session)
{
    char *folder = bench_build_path(session, "bench-XXXXXX");
    char *program = bench_build_path(session, "wayproof");
    shell_job job = {mkdtemp(folder), .program = realpath(program, NULL)};
    problem why;
    bench_require((job.folder && job.program) || FAIL(&why, "cannot run %s in %s", program, folder),
                  &why);
    free(program);
    return job;
}

static void run_in_folder(const shell_job *job, const char *command)
{
    char *script = text_format(
        "top=$PWD wayproof=$2; cd \"$1\" || exit; %s; [ $? -le 1 ] && echo done", command);
    free(program_output((char *[]){"sh", "-c", script, "sh", job->folder, job->program, NULL}));
    free(script);
}

void shell_job_close(shell_job *job)
{
    run_in_folder(job, "cd \"$top\" && rm -r \"$1\"");
    free(job->folder);
    free(job->program);
}

double seconds_of_children(void)
{
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

void shell_job_run(const void *course, lap *made)
{
    const shell_job *job = course;
    double start = seconds_of_children();
    run_in_folder(job, job->command);
    made->seconds = seconds_of_children() - start;
}
