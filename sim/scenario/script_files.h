/* A script's files. All are read before the run, which therefore never opens one. */
#ifndef SIM_SCENARIO_SCRIPT_FILES_H
#define SIM_SCENARIO_SCRIPT_FILES_H

#include "sim/scenario/scenario.h"

enum {
    SCRIPT_SIZE_LIMIT = 4 << 20, /* bytes, with its modules */
    SCRIPT_MODULE_LIMIT = 1000,
    MODULE_NAME_LIMIT = 200
};

/* Gives `script` the text at `path`, and the modules in that file's folder that it may require:
 * those that it names, or all of them if it works a name out. The caller frees it either way. */
bool script_files_read(const char *path, scenario_script *script, problem *why);

size_t script_size(const scenario_script *script);

/* The files that a module may be in, in order: for "lib.trees", lib/trees.lua and
 * lib/trees/init.lua. */
typedef struct {
    char names[2][MODULE_NAME_LIMIT + sizeof "/init.lua"];
} module_files;

/* False for a name that is too long, or could lead out of the script's folder. */
bool module_files_for(const char *name, size_t length, module_files *files);

/* NULL if the script has no module in that file. */
const scenario_module *script_module(const scenario_script *script, const char *file);

#endif
