/* The supervisor of every child process: it starts them, carries their bytes and ends them. Nothing
 * that a child does can block this process, and none outlives it, however it ends.
 *
 * A child is a shell command, or a worker: a fork of this process that runs one function. */
#ifndef SIM_WORKERS_PROCESS_H
#define SIM_WORKERS_PROCESS_H

#include "replay/base/text.h"

#include <sys/types.h>

enum { WORKER_LIMIT = 256 }; /* that one command may run at once */

/* How long a command has to end by itself, when nobody has a reason to choose. */
#define PROCESS_GRACE_SECONDS 0.25

typedef struct {
    int signal, status; /* the signal that ended it; or else its exit status */
    bool hung;          /* it used up the time of worker_limit_time */
    bool was_killed;    /* by process_stop */
} process_end;

static inline bool process_failed(process_end end)
{
    return end.signal || end.status;
}

typedef enum { PIPE_INPUT, PIPE_OUTPUT, PIPE_ERRORS, PIPE_GUARD, PIPE_COUNT } pipe_role;

typedef struct process {
    text output;        /* what it has written, and nobody has taken yet */
    size_t input_taken; /* bytes of the last process_write that it has accepted */
    text error_tail;    /* a command's stderr is passed on to ours, and its end is kept here */
    size_t error_bytes; /* and it is counted here, since the last process_write */
    process_end end;    /* once process_has_ended */

    /* The rest is private. */
    struct process *next;
    pid_t parent, id, guard;
    int pipes[PIPE_COUNT]; /* our ends; -1 once closed */
    text input;
    text unsettled; /* of its stderr: what may be the start of the secret */
    size_t relayed;
    bool has_ended;
    char *secret; /* of a command whose streams are only logs; else NULL */
} process;

/* Both are NULL if no process can be made. A worker exits with success when `work` returns. */
typedef void worker_function(void *user);
process *process_start_worker(worker_function *work, void *user, problem *why);
process *process_start_command(const char *command, problem *why);

/* A command with no input or output until process_attach: both of its streams are taken as its
 * stderr, and not counted. `variables` are "NAME=VALUE", and end with NULL. `secret` is blotted out
 * of what it logs. */
process *process_start_logged(const char *command, char *const *variables, const char *secret,
                              problem *why);

/* Takes over a connected socket, as its input and its output. */
void process_attach(process *self, int socket);

/* Whether it has closed its output, and so will say no more. */
static inline bool process_is_mute(const process *self)
{
    return self->pipes[PIPE_OUTPUT] < 0;
}

/* Closes its input, waits that long for it to end, kills it with all that it started, and frees it.
 * One that is not ours is only freed. Accepts NULL. */
process_end process_stop(process *self, double grace_seconds);

/* False in a worker that has only inherited it. */
bool process_is_ours(const process *self);

/* Once a worker has, all that it wrote is in `output`. */
bool process_has_ended(process *self);

/* "signal 11", "exit status 2" or "hang". The caller frees it. */
char *process_describe_end(process_end end);

/* Sends what it can at once. process_poll sends the rest, unless another write comes first. */
void process_write(process *self, const void *bytes, size_t size);

/* Waits that long at most for any of them, and moves whatever bytes can move. False if none did.
 * There are WORKER_LIMIT at most, and any may be NULL. */
bool process_poll(process *const *children, size_t count, int milliseconds);

/* Replaces `taken` with the first `size` bytes of its output, and drops `gap` more. */
void process_take(process *self, size_t size, size_t gap, text *taken);

/* Replaces `message` with the next that the worker has sent. False if none has come whole. */
bool process_take_message(process *self, text *message);

/* Runs a worker to its end, for work that may crash. `reply`, unless it is NULL, gets its
 * first message, if any. */
process_end process_run_worker(worker_function *work, void *user, text *reply);

/* From now on SIGINT and SIGTERM are only noted here, and workers ignore them. */
void process_catch_interrupts(void);
int process_interruptions(void);

static inline bool process_was_interrupted(void)
{
    return process_interruptions() > 0;
}

/* The program of this name beside the running one; or else the bare name. The caller frees it. */
char *program_path(const char *program);

/* ---- In a worker ---- */

/* Sends a message to the parent. Outside a worker it does nothing. */
void worker_send(const void *bytes, size_t size);

/* Waits for the bytes of one process_write, and exits if the parent has no more to say. */
void worker_receive(void *bytes, size_t size);

/* It counts as hung after this much more processor time. 0 is no limit. */
void worker_limit_time(int seconds);

_Noreturn void worker_exit(void);

#endif
