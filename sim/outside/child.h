/* A process that is spoken to in lines. Nothing it does can block, flood or outlive this one. */
#ifndef SIM_OUTSIDE_CHILD_H
#define SIM_OUTSIDE_CHILD_H

#include "replay/base/text.h"

enum { CHILD_OUTPUT_LIMIT = 16 << 20 }; /* bytes on each stream, in one exchange */

typedef struct child child;

typedef enum { CHILD_ANSWERED, CHILD_ENDED, CHILD_HUNG, CHILD_FLOODED } child_outcome;

/* Runs a shell command. NULL if no process can be made. */
child *child_start(const char *command, problem *why);

/* Closes its input, gives it a moment to end, and then kills it with all that it started. A fork of
 * the process that started it only lets go. Returns whether it ended by itself. Accepts NULL. */
bool child_stop(child *self, double grace_seconds);

/* Whether this process started it, and is not a fork of that one. */
bool child_is_ours(const child *self);

/* Sends `lines`, and replaces `answer` with the next line that comes back, or with what there is of
 * one. It hangs if `patience` seconds pass in which it neither reads nor finishes the line. */
child_outcome child_exchange(child *self, const text *lines, double patience, text *answer);

/* "signal 11" or "exit status 1", once it has ENDED. The caller frees it. */
char *child_describe_end(const child *self);

/* The end of what it wrote to stderr in the last exchange. */
const char *child_last_words(const child *self);

#endif
