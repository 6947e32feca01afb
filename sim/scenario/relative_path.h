/* Keeps a file's name true when the text that names it moves. Private to this folder. */
#ifndef SIM_SCENARIO_RELATIVE_PATH_H
#define SIM_SCENARIO_RELATIVE_PATH_H

/* `target` as seen from the folder that holds `file`, or with no folders if `file` is NULL. Neither
 * need exist. The caller frees the result. */
char *relative_path(const char *target, const char *file);

#endif
