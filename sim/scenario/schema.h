/* How each part of a scenario looks in memory and in JSON. Private to this folder.
 *
 * One table of fields drives reading, writing, copying and freeing, so that a new key is a member
 * in scenario.h and a row in keys.c. */
#ifndef SIM_SCENARIO_SCHEMA_H
#define SIM_SCENARIO_SCHEMA_H

#include "sim/json/writer.h"
#include "sim/scenario/reader.h"

#define UNUSED __attribute__((unused))

typedef struct value_type value_type;

typedef struct {
    json_writer json;
    const scenario *scenario; /* NULL for a model alone */
    const char *path;         /* where the text is to be kept; may be NULL */
    index_by_point *places;
} writer;

/* `value` holds something already, which a read replaces. After a failure it can still be freed. */
typedef bool value_reader(reader *in, const cJSON *node, const value_type *type, void *value);
typedef void value_writer(writer *out, const char *key, const value_type *type, const void *value);

typedef enum {
    STORED_PLAIN,  /* bytes that own nothing */
    STORED_STRING, /* a char pointer */
    STORED_MODEL,  /* a scenario_model pointer */
    STORED_LIST,   /* a LIST of `item` */
    STORED_RECORD  /* a struct of `fields` */
} storage;

typedef enum {
    FIELD_REQUIRED = 1 << 0,
    FIELD_SELECTS = 1 << 1,   /* this key decides the record's kind */
    FIELD_SHOWN = 1 << 2,     /* written even when it has its default */
    FIELD_ON_BLOCKS = 1 << 3, /* in any other kind of world it can only be false */
    FIELD_ON_GRIDS = 1 << 4,
    FIELD_OFF_BLOCKS = 1 << 5
} field_flag;

typedef struct {
    const char *key; /* NULL ends a table */
    size_t offset;
    const value_type *type;
    unsigned flags;
    unsigned kinds; /* KIND bits of the records that take it; 0 is all */
} field;

#define KIND(kind) (1U << (kind))

struct value_type {
    size_t size;
    value_reader *read;  /* NULL if something else reads it */
    value_writer *write; /* NULL if it is never written */

    double min, max;                   /* of a number, or of the length of a list or a string */
    const char *const *names;          /* a choice: the name of each value, then NULL */
    const char *(*name_of)(int value); /* or the same from a function */
    const value_type *item;            /* a list */

    /* For the JSON Schema, if `read` takes other than the rest says: each form, then NULL. */
    const value_type *const *forms;

    /* A record. All but `fields` may be NULL. */
    const field *fields;
    const void *defaults;
    void (*start)(void *record, int kind); /* sets the defaults that are not constants */
    bool (*finish)(reader *in, const cJSON *node, void *record);

    storage stored;
    unsigned actors;       /* a reference: KIND bits of the actors that it may name */
    bool above_min, whole; /* a number */
    bool takes_one;        /* a list for which a lone item may stand */
    bool has_kinds;        /* a record that starts with the enum of its kind */
    bool optional;         /* it starts with `bool given` */
    bool spread;           /* it is written on several lines even when it would fit on one */
};

/* ---- Ownership (schema.c) -------------------------------------------------------------------- */

/* Any LIST. */
typedef struct {
    char *items;
    size_t count, capacity;
} any_list;

any_list list_load(const void *list);
void *list_append(void *list, size_t item_size);

/* Overwrites `value`, and releases nothing. */
void record_start(const value_type *type, void *value, int kind);
int record_kind(const value_type *type, const void *value);
bool field_applies(const field *row, int kind);

/* Overwrites `copy`, and releases nothing. */
void value_copy(const value_type *type, void *copy, const void *original);
void value_release(const value_type *type, void *value);
bool value_equal(const value_type *type, const void *a, const void *b);

/* ---- Single values (values.c) ---------------------------------------------------------------- */

value_reader read_bool, read_number, read_whole, read_option, read_choice, read_string,
    read_reference;
value_writer write_bool, write_number, write_whole, write_option, write_choice, write_string;

/* NULL past the last. */
const char *choice_name(const value_type *type, int value);

extern const value_type bool_type, text_type, name_type, id_type, file_type, seed_type;
extern const value_type algorithm_type, physics_type, statuses_type;
extern const value_type skipped_type; /* a key that something else reads */

/* Each is the address of a static type. */
#define TYPE(...) (&(const value_type){__VA_ARGS__})
#define FORMS(...) .forms = ((const value_type *const[]){__VA_ARGS__, NULL})
#define AS_NUMBER .size = sizeof(double), .read = read_number, .write = write_number
/* An int32_t or a uint32_t, and never negative. */
#define AS_WHOLE .size = sizeof(uint32_t), .read = read_whole, .write = write_whole, .whole = true
#define AS_STRING .stored = STORED_STRING, .size = sizeof(char *), .write = write_string
#define NUMBER(low, high) TYPE(AS_NUMBER, .min = (low), .max = (high))
#define POSITIVE(high) TYPE(AS_NUMBER, .above_min = true, .max = (high))
#define WHOLE(low, high) TYPE(AS_WHOLE, .min = (low), .max = (high))
#define OPTION(high, is_whole)                                                                     \
    TYPE(.size = sizeof(scenario_option), .read = read_option, .write = write_option,              \
         .optional = true, .max = (high), .whole = (is_whole))
#define CHOICE(words)                                                                              \
    TYPE(.size = sizeof(int), .read = read_choice, .write = write_choice, .names = (words))
#define REFERENCE(kinds) TYPE(AS_STRING, .read = read_reference, .actors = (kinds))

/* ---- Lists, maps and records (containers.c) -------------------------------------------------- */

value_reader read_list, read_map, read_record;
value_writer write_list, write_map, write_record;

/* Parts of read_record, for records that are gathered from more than one object. */
bool check_keys(reader *in, const cJSON *node, const field *fields);
const field *field_find(const field *fields, const char *key);
bool read_field(reader *in, const cJSON *member, const field *row, void *record);
bool read_fields(reader *in, const cJSON *node, const value_type *type, void *record);

#define AS_LIST(of)                                                                                \
    .stored = STORED_LIST, .size = sizeof(any_list), .read = read_list, .write = write_list,       \
    .item = (of)
#define LIST_OF(of, fewest, most) TYPE(AS_LIST(of), .min = (fewest), .max = (most))

/* A list that is written as an object. An item is a record that starts with its name and has one
 * more field. Reading adds to the list, and replaces the items that it names again. */
#define MAP_OF(record, name_as, member, value_as, most)                                            \
    TYPE(.stored = STORED_LIST, .size = sizeof(any_list), .read = read_map, .write = write_map,    \
         .max = (most),                                                                            \
         .item = TYPE(.stored = STORED_RECORD, .size = sizeof(record),                             \
                      .fields = (const field[]){ROW("name", 0, name_as, 0, 0),                     \
                                                KEY("value", record, member, value_as), END}))

#define HOLDS(record, rows) .stored = STORED_RECORD, .size = sizeof(record), .fields = (rows)
#define AS_RECORD(record, rows) HOLDS(record, rows), .read = read_record, .write = write_record
#define DEFAULTS(record, ...) .defaults = (&(const record){__VA_ARGS__})

/* The rows of a table. */
/* clang-format off */
#define ROW(key, offset, type, flags, kinds) {key, offset, type, flags, kinds}
#define END {0}
/* clang-format on */
#define KEY(key, record, member, type) ROW(key, offsetof(record, member), type, 0, 0)
#define NEED(key, record, member, type) ROW(key, offsetof(record, member), type, FIELD_REQUIRED, 0)
#define SHOW(key, record, member, type) ROW(key, offsetof(record, member), type, FIELD_SHOWN, 0)
#define BLOCK_KEY(key, record, member, type)                                                       \
    ROW(key, offsetof(record, member), type, FIELD_ON_BLOCKS, 0)
#define GRID_KEY(key, record, member, type)                                                        \
    ROW(key, offsetof(record, member), type, FIELD_ON_GRIDS, 0)
#define OFF_BLOCKS_KEY(key, record, member, type)                                                  \
    ROW(key, offsetof(record, member), type, FIELD_OFF_BLOCKS, 0)
#define KEY_OF(kinds, key, record, member, type) ROW(key, offsetof(record, member), type, 0, kinds)
#define NEED_OF(kinds, key, record, member, type)                                                  \
    ROW(key, offsetof(record, member), type, FIELD_REQUIRED, kinds)
#define SELECT(kind, key, record, member, type)                                                    \
    ROW(key, offsetof(record, member), type, FIELD_SELECTS | FIELD_REQUIRED, KIND(kind))
#define SKIPPED(key) ROW(key, 0, &skipped_type, 0, 0)

/* ---- Geometry (geometry.c) ------------------------------------------------------------------- */

/* Coordinates or a place; written as the place if one fits. */
extern const value_type position_type;
extern const value_type point_type;               /* the same, but always written as coordinates */
extern const value_type corner_type, vector_type; /* of any height; the second is never a place */
extern const value_type cell_type, box_type, size_type, offset_type, velocity_type;
extern const value_type heading_type, yaw_type; /* each is a whole nav_controls */
extern const value_type displacement_type;      /* from one position to another; never written */

/* Whether its height suits the kind of world. */
bool check_position(reader *in, const cJSON *node, nav_vec3 point);

/* ---- The tables (keys.c, world_keys.c, model_keys.c) ----------------------------------------- */

extern const value_type scenario_type, agent_type, goal_type, obstacle_type, entity_type;
extern const value_type threat_type, event_type, expectation_type, effects_type;
extern const value_type world_type, fills_type, links_type, own_terrain_type;
extern const value_type model_record_type, model_type; /* a model, and a pointer to one */
extern const char *const check_names[], *const model_base_names[3];

/* script_keys.c. Reading counts a script once toward the limit on them all; so must each copy. */
extern const value_type script_type;
bool count_script(reader *in, const cJSON *node, const scenario_script *script);

/* action_keys.c. A target and a placement are each a scenario_action. */
extern const value_type inventory_type, target_type, placement_type, refusals_type;

/* finding_keys.c */
extern const value_type needs_type, earlier_type, spot_type;

/* surface_keys.c */
extern const value_type colliders_type, mesh_type, meshes_type, volumes_type, profile_type,
    mask_type, navmesh_type;
bool check_fits_profile(reader *in, const cJSON *node, scenario_body body);

nav_world_kind world_kind_of(const cJSON *world);
scenario_model *read_model_source(const source *from, problem *why);
scenario_model *read_model_argument(const char *option, const char *name, problem *why);

#endif
