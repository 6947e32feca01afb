/* The options of every command that plans. */
#ifndef SIM_CLI_PLANNING_H
#define SIM_CLI_PLANNING_H

#include "sim/cli/command.h"
#include "sim/outside/arguments.h"
#include "sim/outside/binding.h"
#include "sim/run/bake_cache.h"
#include "sim/run/outside_body.h"
#include "sim/run/setup.h"
#include "sim/workers/pool.h"

/* Ready when zeroed. Release with free(settings.items). */
typedef struct {
    const char *model, *against, *body, *around, *physics;
    word_list settings;
} planning_options;

// clang-format off
#define PATIENCE_OPTION                                                                            \
    {"patience", "S", "wait S seconds for an outside pathfinder's answer (default: 10)",           \
     .variable = PATIENCE_VARIABLE}

#define ADAPTER_OPTION                                                                             \
    {"option", "KEY=VALUE", "tell this to your pathfinder or body; may be repeated",               \
     .take = arguments_take_option}

#define SET_OPTION(destination)                                                                    \
    {"set", "KEY=VALUE", "set an agent key, profile.KEY, traffic or a limit; may be repeated",    \
     .words = (destination)}

#define PLANNING_OPTIONS(into)                                                                     \
    {"model", "M",                                                                                 \
     "plan by full, legacy, a file, navmesh:FILE, exec:CMD, socket:CMD or plugin:FILE",            \
     .word = &(into)->model, .take = arguments_take_model, .choices = "full legacy"},              \
    {"against", "M", "the model that a check or a soak compares it with",                          \
     .word = &(into)->against, .take = arguments_take_against, .choices = "full legacy"},          \
    {"body", "M", "on surfaces: step the bodies by exec:CMD, socket:CMD or plugin:FILE",           \
     .word = &(into)->body, .take = arguments_take_body},                                          \
    ADAPTER_OPTION,                                                                                \
    {"physics", "NAME", "on blocks: java or prismarine, whatever a file or an adapter says",       \
     .word = &(into)->physics, .choices = "java prismarine"},                                      \
    PATIENCE_OPTION,                                                                               \
    SET_OPTION(&(into)->settings),                                                                 \
    {"cache", "DIR", "keep the bakes of surface worlds here; \"off\" keeps none",                  \
     .variable = BAKE_CACHE_VARIABLE}

#define AROUND_OPTION(into)                                                                        \
    {"around", "P,R", "crop the world to R blocks each way from P", .word = &(into)->around}

#define JOBS_OPTION(destination)                                                                   \
    {"jobs", "N", "use N processes (default: one for each core)",                                  \
     .whole = (destination), .least = 1, .most = WORKER_LIMIT}

#define TIMEOUT_OPTION(destination)                                                                \
    {"timeout", "S", "give up on a run after S real seconds (default: 600; 0: never)",             \
     .number = (destination)}
// clang-format on

enum { USUAL_TIMEOUT = 600 };

/* It borrows from `options`. */
scenario_overrides planning_overrides(const planning_options *options);

/* Tells the user if the world has a part that can never take effect, and is so not the one that
 * they meant. It returns `status`, or then at least EXIT_FOUND. */
exit_status planning_check_patterns(const planning_setup *setup, exit_status status);

#endif
