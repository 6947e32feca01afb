#include "fuzz/campaign/isolate.h"

#include "replay/base/memory.h"
#include "sim/outside/pathfinder.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

void limit_processor_time(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
}

void leave_interrupts_to_parent(void)
{
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
}

char *describe_death(int wait_status)
{
    if (WIFEXITED(wait_status))
        return text_format("exit status %d", WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    return number == SIGPROF ? copy_text("hang") : text_format("signal %d", number);
}

static _Noreturn void work_in_child(isolated_work *work, void *user, int seconds, int out)
{
    leave_interrupts_to_parent();
    limit_processor_time(seconds);
    text result = {0};
    work(user, &result);
    pathfinders_stop_all();
    for (size_t sent = 0; sent < result.size;) {
        ssize_t count = write(out, result.bytes + sent, result.size - sent);
        if (count < 0)
            _exit(1);
        sent += (size_t)count;
    }
    _exit(0);
}

int isolate(isolated_work *work, void *user, int seconds, text *result)
{
    int ends[2];
    fflush(NULL);
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        out_of_memory();
    if (child == 0) {
        close(ends[0]);
        work_in_child(work, user, seconds, ends[1]);
    }
    close(ends[1]);
    char bytes[4096];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) != 0;) {
        if (count > 0)
            text_append(result, bytes, (size_t)count);
        else if (errno != EINTR)
            break;
    }
    close(ends[0]);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
