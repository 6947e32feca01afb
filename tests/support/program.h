/* Running `wayproof` as a user does, on files in a scratch folder. A fault here fails the test. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include <stdbool.h>

/* Every string returned here lives until the test program ends, and so does the folder. */

/* The path of `name` in this test program's scratch folder. */
const char *scratch_path(const char *name);

/* Writes a file there, making its folders, and returns its path. */
const char *scratch_file(const char *name, const char *contents);

/* The same, with each ' in `json` written as ", which keeps JSON readable in C strings. */
const char *scratch_json(const char *name, const char *json);

const char *contents_of(const char *path);
bool file_exists(const char *path);

typedef struct {
    int status; /* 128 plus the signal, if one ended it */
    const char *out, *err;
} program_result;

/* WAYPROOF("run", path, "--json") */
#define WAYPROOF(...) program_run((const char *[]){__VA_ARGS__, NULL})
program_result program_run(const char *const *arguments);

/* On a mismatch it shows what the program printed. */
#define assert_exits(result, expected)                                                             \
    do {                                                                                           \
        program_result seen = (result);                                                            \
        if (seen.status != (expected))                                                             \
            fail_msg("exit status %d, not %d\n%s%s", seen.status, expected, seen.out, seen.err);   \
    } while (0)

#endif
