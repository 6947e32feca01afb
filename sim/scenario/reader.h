/* A reader's position, for messages, and the ids to check at the end. Private to this folder. */
#ifndef SIM_SCENARIO_READER_H
#define SIM_SCENARIO_READER_H

#include "replay/base/map.h"
#include "sim/json/document.h"
#include "sim/scenario/scenario.h"

#include <sys/types.h>

/* A JSON document, and the chain of those that led to it. */
typedef struct source {
    char *name;
    cJSON *root;
    enum { SOURCE_MEMORY, SOURCE_FILE, SOURCE_ARGUMENT } origin;
    const struct source *named_by;
    dev_t device;
    ino_t inode;
} source;

/* An id as it was written. */
typedef struct {
    char *id;
    char *where;
    unsigned actors; /* for a reference, a bit for each scenario_actor_kind that it may name */
} mention;

typedef LIST(mention) mentions;

typedef struct {
    const source *source;
    const scenario *scenario; /* as read so far; NULL for a model alone */
    text key_path;            /* "agents[0].goals[1].to" */
    mentions ids, references;
    index_by_name *places; /* it catches up with the scenario's as it is used */
    double filled_cells;
    size_t script_bytes;
    problem *why;
} reader;

/* After a failure a source holds nothing, and may still be freed. */
bool source_load(source *self, const char *path, problem *why);
bool source_parse(source *self, const char *name, const void *bytes, size_t size, problem *why);
void source_free(source *self);

/* The file's name with no folder, and less ".json" or ".model.json". The caller frees it. */
char *file_stem(const char *path);

void reader_free(reader *in);

/* These lengthen the key path, and return the length that reader_leave goes back to. */
size_t reader_enter(reader *in, const char *key);
size_t reader_enter_item(reader *in, size_t index);
void reader_leave(reader *in, size_t length);

/* Sets the problem to "FILE:LINE: KEY: cause". */
void reader_complain(reader *in, const cJSON *node, const char *format, ...) PRINTF_LIKE(3);
#define REFUSE(...) (reader_complain(__VA_ARGS__), false)

/* Puts "FILE:LINE: KEY: " before a problem that something else has set. Returns false. */
bool reader_blame(reader *in, const cJSON *node);

/* Refuses a value of the wrong type. Returns false. */
bool reader_expected(reader *in, const cJSON *node, const char *what);

/* Refuses `word`, and offers the nearest of `known` or else all of them. It frees the list, and
 * returns false. */
typedef LIST(const char *) known_words;
bool reader_unknown(reader *in, const cJSON *node, const char *what, const char *word,
                    known_words known);

/* The file that a string names, as seen from the working folder. The caller frees it. */
char *reader_path(const reader *in, const char *name);

/* Fails unless `path` is a plain file that this reader may open. */
bool reader_may_open(reader *in, const cJSON *node, const char *path);

/* Loads the JSON file that the string `node` names, refusing a cycle. */
bool reader_open(reader *in, const cJSON *node, source *opened);

void reader_note_id(reader *in, const cJSON *node, const char *id);
void reader_note_reference(reader *in, const cJSON *node, unsigned actors);

/* No id was given twice, and each reference names an actor of a kind that it may. */
bool reader_check_ids(reader *in);

#endif
