/* Finding the scenario files that a command line names. */
#ifndef SIM_CLI_SUITE_H
#define SIM_CLI_SUITE_H

#include "sim/cli/command.h"

typedef LIST(char *) file_list;

/* Adds `path`, or if it is a folder every .json under it, in byte order. Hidden files in a folder
 * are passed over. So are models and schemas, even by name, since a shell's *.json brings them
 * along. A path that cannot be read is added, so that it is reported in its turn. */
void suite_add(file_list *files, const char *path);
void suite_add_with_models(file_list *files, const char *path);

/* Keeps the files whose path, or whose scenario's name, contains `part`. */
void suite_filter(file_list *files, const char *part);

/* A file name with no folder and no extension, which no other file in the list gets. The caller
 * frees it. */
char *suite_unique_stem(const file_list *files, size_t index);

void suite_free(file_list *files);

#endif
