/* Tables of trips: a Moving AI .scen, or a table headed sx sy sz gx gy gz. */
#ifndef SIM_IMPORT_QUERY_TABLE_H
#define SIM_IMPORT_QUERY_TABLE_H

#include "nav/nav.h"
#include "replay/base/memory.h"
#include "replay/base/problem.h"

typedef struct {
    nav_vec3 from, to; /* as written; for a .scen, the centres of the cells, at y = 0 */
    size_t line;       /* in the file, from 1 */

    /* The published answer, where the table has one. */
    bool has_reachable, reachable;
    bool has_length; /* never of an unreachable goal */
    double length;
} query;

/* Release with free(queries.items). */
typedef LIST(query) query_table;

/* The contents decide which kind it is. A table with no rows is a problem. After a failure there
 * is nothing to free. */
bool query_table_load(const char *path, query_table *queries, problem *why);

/* The same from memory. `name` is for messages. */
bool query_table_load_bytes(const char *name, const void *bytes, size_t size, query_table *queries,
                            problem *why);

#endif
