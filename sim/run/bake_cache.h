/* Bakes of surface worlds, kept between commands in files that are named by their fingerprints.
 *
 * The folder is $WAYPROOF_CACHE, or else wayproof/ under $XDG_CACHE_HOME or ~/.cache. The value
 * "off" turns the cache off. It changes speed alone, never a result. */
#ifndef SIM_RUN_BAKE_CACHE_H
#define SIM_RUN_BAKE_CACHE_H

#include "nav/nav.h"
#include "replay/base/problem.h"

#define BAKE_CACHE_VARIABLE "WAYPROOF_CACHE"

enum { BAKE_CACHE_FILE_LIMIT = 64 }; /* past this, those that were used longest ago go */

typedef enum {
    BAKE_UNCACHED, /* the cache is off, or the bake was not to be kept */
    BAKE_REUSED,
    BAKE_SAVED,
    BAKE_REPAIRED, /* saved in place of a damaged file */
    BAKE_UNSAVED   /* the cache could not be written: see `error` */
} bake_cache_use;

typedef struct {
    bake_cache_use use;
    problem error;
} bake_outcome;

const char *bake_cache_use_name(bake_cache_use use);

/* The world's file, which need not exist, or NULL if the cache is off. The caller frees it. */
char *bake_cache_path(const nav_world *world);

/* Bakes with no regard to the cache. Does nothing if the world has a bake, or needs none. */
bool bake_afresh(nav_world *world, problem *why);

/* Gives a surface world its bake, from the cache if it can. A new one is saved if `keep` is set.
 * It fails only if the world cannot be baked. */
bool bake_through_cache(nav_world *world, bool keep, bake_outcome *cache, problem *why);

#endif
