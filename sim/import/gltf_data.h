/* A glTF file's tables, and the numbers in its buffers. Private to this folder. */
#ifndef SIM_IMPORT_GLTF_DATA_H
#define SIM_IMPORT_GLTF_DATA_H

#include "replay/base/text.h"
#include "sim/import/mesh_builder.h"
#include "sim/json/document.h"

typedef enum {
    GLTF_SCENES,
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_BUFFERS,
    GLTF_TABLE_COUNT
} gltf_table;

typedef struct {
    const char *path; /* NULL if no other file may be opened */
    cJSON *root;
    LIST(const cJSON *) tables[GLTF_TABLE_COUNT]; /* cJSON would walk a list for each look-up */
    byte_span packed;                             /* the binary chunk of a .glb */
    text *buffers;                                /* each is loaded when it is first needed */
    size_t numbers_read; /* which bounds the work that a small file can ask for */
} gltf_file;

typedef LIST(double) gltf_numbers;

/* Its problems name the file, unlike those of the functions below. `data` is borrowed. Call
 * gltf_close whether or not it succeeds. */
bool gltf_open(gltf_file *file, const mesh_builder *builder, byte_span data, problem *why);
void gltf_close(gltf_file *file);

/* Checks that `reference`, which may be NULL, is the number of an item in the table. */
bool gltf_index(const gltf_file *file, gltf_table table, const cJSON *reference, size_t *index,
                problem *why);

/* The item that it refers to, or NULL. */
const cJSON *gltf_item(const gltf_file *file, gltf_table table, const cJSON *reference,
                       problem *why);

/* Leaves `value` as it is if the key is missing. */
bool gltf_whole(const cJSON *object, const char *key, size_t *value, problem *why);

/* An accessor's elements, of `width` 1 or 3. The caller frees `numbers->items` either way. */
bool gltf_read_accessor(gltf_file *file, const cJSON *reference, size_t width,
                        gltf_numbers *numbers, problem *why);

#endif
