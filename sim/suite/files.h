/* Finding the scenario files that a command line names. */
#ifndef SIM_SUITE_FILES_H
#define SIM_SUITE_FILES_H

#include "replay/base/memory.h"
#include "replay/base/problem.h"

typedef LIST(char *) file_list;

/* Adds each path, or if it is a folder every .json and .jsonc under it, in byte order, but for
 * hidden files and schemas. A path that cannot be read is added, so that it is reported in its
 * turn. False if some operand gives nothing, unless it is the schema that a shell's *.json brings
 * along. */
bool suite_gather(file_list *files, char *const *paths, size_t count, bool with_models,
                  problem *why);

/* Keeps the files whose path, or whose scenario's name, contains `part`. */
void suite_filter(file_list *files, const char *part);

/* A file name with no folder and no extension, which no other file in the list gets. The caller
 * frees it. */
char *suite_unique_stem(const file_list *files, size_t index);

void suite_free(file_list *files);

#endif
