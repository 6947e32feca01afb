/* Why something failed, as one line for the user: "FILE:LINE: cause; the way to mend it".
 * A function that can fail takes a `problem *` last, and returns false or NULL. */
#ifndef REPLAY_BASE_PROBLEM_H
#define REPLAY_BASE_PROBLEM_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char text[1024];
} problem;

void problem_set(problem *why, const char *format, ...) PRINTF_LIKE(2);

/* Puts "CONTEXT: " before the text. */
void problem_prefix(problem *why, const char *format, ...) PRINTF_LIKE(2);

/* For `return FAIL(why, ...)`. Macros, so that static analysis sees the false. */
#define FAIL(...) (problem_set(__VA_ARGS__), false)
#define FAIL_WITHIN(...) (problem_prefix(__VA_ARGS__), false)

#endif
