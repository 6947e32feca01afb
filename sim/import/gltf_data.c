#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for resolv.h */
#include "sim/import/gltf_data.h"

#include "replay/base/file.h"

#include <ctype.h>
#include <math.h>
#include <resolv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, NUMBER_LIMIT = 12 * MESH_TRIANGLE_LIMIT };
enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static const char *const table_keys[GLTF_TABLE_COUNT] = {"scenes",    "nodes",       "meshes",
                                                         "accessors", "bufferViews", "buffers"};

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

/* ---- The container --------------------------------------------------------------------------- */

static bool split_chunks(byte_span data, byte_span *json, byte_span *packed, problem *why)
{
    if (data.size < HEADER_BYTES || little_endian(data.bytes + 8, 4) > data.size)
        return FAIL(why, "the file is cut short");
    if (little_endian(data.bytes + 4, 4) != 2)
        return FAIL(why, "unsupported: version %u of .glb; export glTF 2",
                    little_endian(data.bytes + 4, 4));
    *json = (byte_span){0};
    size_t end = little_endian(data.bytes + 8, 4);
    for (size_t at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end;) {
        const uint8_t *header = data.bytes + at;
        byte_span chunk = {header + CHUNK_HEADER_BYTES, little_endian(header, 4)};
        if (chunk.size > end - at - CHUNK_HEADER_BYTES)
            return FAIL(why, "the chunk at byte %zu runs past the end of the file", at);
        if (memcmp(header + 4, "JSON", 4) == 0)
            *json = chunk;
        else if (memcmp(header + 4, "BIN", 4) == 0)
            *packed = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    while (json->size > 0 && json->bytes[json->size - 1] == 0) /* some exporters pad with these */
        json->size--;
    return json->size > 0 || FAIL(why, "it has no JSON chunk");
}

static bool check_features(const cJSON *root, problem *why)
{
    const char *version = cJSON_GetStringValue(json_member(json_member(root, "asset"), "version"));
    if (!version)
        return FAIL(why, "this is not glTF, which has an \"asset\" with a \"version\"");
    if (strncmp(version, "2.", 2) != 0)
        return FAIL(why, "unsupported: glTF %.20s; export glTF 2", version);
    for (const cJSON *each = json_first(root, "extensionsRequired"); each; each = each->next)
        if (cJSON_IsString(each) && strstr(each->valuestring, "_compression"))
            return FAIL(why, "unsupported: %.60s; export the meshes uncompressed",
                        each->valuestring);
    return true;
}

bool gltf_open(gltf_file *file, const mesh_builder *builder, byte_span data, problem *why)
{
    *file = (gltf_file){.path = builder->may_open_files ? builder->name : NULL};
    byte_span json = data;
    bool is_packed = data.size >= 4 && memcmp(data.bytes, "glTF", 4) == 0;
    if (is_packed && !split_chunks(data, &json, &file->packed, why))
        return FAIL_WITHIN(why, "%s", builder->name);
    file->root = is_packed ? json_parse(builder->name, (const char *)json.bytes, json.size, why)
                           : json_decode(builder->name, json.bytes, json.size, why);
    if (!file->root)
        return false;
    for (gltf_table table = 0; table < GLTF_TABLE_COUNT; table++)
        for (const cJSON *item = json_first(file->root, table_keys[table]); item; item = item->next)
            *LIST_ADD(&file->tables[table]) = item; // NOLINT(bugprone-sizeof-expression)
    file->buffers = allocate(file->tables[GLTF_BUFFERS].count, sizeof *file->buffers);
    return check_features(file->root, why) || FAIL_WITHIN(why, "%s", builder->name);
}

void gltf_close(gltf_file *file)
{
    for (size_t i = 0; i < file->tables[GLTF_BUFFERS].count; i++)
        free(file->buffers[i].bytes);
    free(file->buffers);
    for (gltf_table table = 0; table < GLTF_TABLE_COUNT; table++)
        free(file->tables[table].items);
    cJSON_Delete(file->root);
}

/* ---- Tables ---------------------------------------------------------------------------------- */

static bool is_whole(const cJSON *value)
{
    return cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble <= INT32_MAX &&
           value->valuedouble == floor(value->valuedouble);
}

bool gltf_whole(const cJSON *object, const char *key, size_t *value, problem *why)
{
    const cJSON *member = json_member(object, key);
    if (member && !is_whole(member))
        return FAIL(why, "\"%s\" must be a whole number from 0 to %d", key, INT32_MAX);
    if (member)
        *value = (size_t)member->valuedouble;
    return true;
}

bool gltf_index(const gltf_file *file, gltf_table table, const cJSON *reference, size_t *index,
                problem *why)
{
    if (!reference || !is_whole(reference))
        return FAIL(why, "expected the number of one of the %s", table_keys[table]);
    *index = (size_t)reference->valuedouble;
    return *index < file->tables[table].count ||
           FAIL(why, "it names %s[%zu], but there are %zu", table_keys[table], *index,
                file->tables[table].count);
}

const cJSON *gltf_item(const gltf_file *file, gltf_table table, const cJSON *reference,
                       problem *why)
{
    size_t index;
    return gltf_index(file, table, reference, &index, why) ? file->tables[table].items[index]
                                                           : NULL;
}

/* ---- Buffers --------------------------------------------------------------------------------- */

static bool decode_data_uri(const char *uri, text *out, problem *why)
{
    static const char marker[] = ";base64,";
    const char *start = strstr(uri, marker);
    if (!start)
        return FAIL(why, "its data is not in base64");
    start += strlen(marker);
    int count = (int)strcspn(start, "="); /* some exporters leave the padding out */
    char *padded = text_format("%.*s%.*s", count, start, -count & 3, "===");
    out->bytes = allocate((size_t)count + 1, 1);
    int size = b64_pton(padded, (uint8_t *)out->bytes, (size_t)count);
    free(padded);
    out->size = size > 0 ? (size_t)size : 0;
    return size >= 0 || FAIL(why, "its base64 is damaged");
}

/* "a%20b.bin" names the file "a b.bin". The caller frees it. */
static char *unescape(const char *uri)
{
    char *name = copy_text(uri), *end = name;
    for (; *uri; uri++) {
        bool escaped =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *end++ = (char)(escaped ? strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += escaped ? 2 : 0;
    }
    *end = '\0';
    return name;
}

static bool load_uri(const gltf_file *file, const char *uri, text *out, problem *why)
{
    if (strncmp(uri, "data:", strlen("data:")) == 0)
        return decode_data_uri(uri, out, why);
    if (!file->path || strstr(uri, "://"))
        return FAIL(why, "\"%.200s\" is not a file beside this one", uri);
    char *name = unescape(uri);
    char *path = path_beside(file->path, name);
    struct stat status;
    bool ok = stat(path, &status) != 0 || S_ISREG(status.st_mode)
                  ? file_read(path, MESH_BYTE_LIMIT, out, why)
                  : FAIL(why, "%s: it is not a plain file", path);
    free(path);
    free(name);
    return ok;
}

static bool open_buffer(gltf_file *file, const cJSON *reference, byte_span *bytes, problem *why)
{
    size_t index;
    if (!gltf_index(file, GLTF_BUFFERS, reference, &index, why))
        return false;
    const char *uri =
        cJSON_GetStringValue(json_member(file->tables[GLTF_BUFFERS].items[index], "uri"));
    text *loaded = &file->buffers[index];
    if (uri && !loaded->bytes && !load_uri(file, uri, loaded, why))
        return FAIL_WITHIN(why, "buffers[%zu]", index);
    *bytes = uri ? (byte_span){(const uint8_t *)loaded->bytes, loaded->size} : file->packed;
    return true;
}

/* ---- Accessors ------------------------------------------------------------------------------- */

typedef struct {
    size_t type, width, count;
    bool normalized;
} element_layout;

/* 0 for a type that glTF does not have. */
static size_t component_bytes(size_t type)
{
    if (type == UNSIGNED_INT || type == FLOAT)
        return 4;
    return type >= BYTE && type <= UNSIGNED_SHORT ? 1 + (type >= SHORT) : 0;
}

static double component_at(const uint8_t *bytes, element_layout layout)
{
    size_t size = component_bytes(layout.type);
    uint32_t bits = little_endian(bytes, size);
    if (layout.type == FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    double span = (double)(UINT64_C(1) << 8 * size);
    double past_largest = layout.type == BYTE || layout.type == SHORT ? span / 2 : span;
    double value = bits >= past_largest ? bits - span : bits;
    return layout.normalized ? fmax(value / (past_largest - 1), -1) : value;
}

/* `owner` names a view, and an offset into it. */
static bool read_elements(gltf_file *file, const cJSON *owner, element_layout layout,
                          double *numbers, problem *why)
{
    size_t size = component_bytes(layout.type);
    if (size == 0)
        return FAIL(why, "its \"componentType\" is not one of glTF's");
    const cJSON *view = gltf_item(file, GLTF_VIEWS, json_member(owner, "bufferView"), why);
    size_t start = 0, length = 0, offset = 0, stride = size * layout.width;
    byte_span buffer;
    if (!view || !gltf_whole(view, "byteOffset", &start, why) ||
        !gltf_whole(view, "byteLength", &length, why) ||
        !gltf_whole(view, "byteStride", &stride, why) ||
        !gltf_whole(owner, "byteOffset", &offset, why) ||
        !open_buffer(file, json_member(view, "buffer"), &buffer, why))
        return false;
    if (start + length > buffer.size)
        return FAIL(why, "its view ends at byte %zu of a buffer of %zu", start + length,
                    buffer.size);
    if (stride < size * layout.width)
        return FAIL(why, "its view's \"byteStride\" is less than the size of an element");
    if (layout.count &&
        offset + (uint64_t)(layout.count - 1) * stride + size * layout.width > length)
        return FAIL(why, "its %zu elements run past the end of its view", layout.count);
    for (size_t i = 0; i < layout.count; i++)
        for (size_t k = 0; k < layout.width; k++)
            *numbers++ =
                component_at(buffer.bytes + start + offset + i * stride + k * size, layout);
    return true;
}

/* A sparse accessor replaces some of its elements. */
static bool apply_sparse(gltf_file *file, const cJSON *sparse, element_layout whole,
                         double *numbers, problem *why)
{
    const cJSON *indices = json_member(sparse, "indices");
    element_layout places = {.width = 1}, values = whole;
    if (!gltf_whole(sparse, "count", &places.count, why) ||
        !gltf_whole(indices, "componentType", &places.type, why))
        return false;
    if (places.count > whole.count)
        return FAIL(why, "it replaces %zu of %zu elements", places.count, whole.count);
    values.count = places.count;
    double *at = allocate(places.count, (1 + whole.width) * sizeof *at);
    double *replacements = at + places.count;
    bool ok = read_elements(file, indices, places, at, why) &&
              read_elements(file, json_member(sparse, "values"), values, replacements, why);
    for (size_t i = 0; ok && i < places.count; i++) {
        ok = (at[i] >= 0 && at[i] < (double)whole.count) ||
             FAIL(why, "it replaces element %.0f of %zu", at[i], whole.count);
        if (ok)
            memcpy(numbers + (size_t)at[i] * whole.width, replacements + i * whole.width,
                   whole.width * sizeof *numbers);
    }
    free(at);
    return ok;
}

static bool read_accessor(gltf_file *file, const cJSON *accessor, size_t width,
                          gltf_numbers *numbers, problem *why)
{
    element_layout layout = {.width = width,
                             .normalized = cJSON_IsTrue(json_member(accessor, "normalized"))};
    const char *wanted = width == 1 ? "SCALAR" : "VEC3";
    const char *shape = cJSON_GetStringValue(json_member(accessor, "type"));
    if (!shape || strcmp(shape, wanted) != 0)
        return FAIL(why, "its \"type\" must be %s", wanted);
    if (!gltf_whole(accessor, "componentType", &layout.type, why) ||
        !gltf_whole(accessor, "count", &layout.count, why))
        return false;
    if (layout.count > (NUMBER_LIMIT - file->numbers_read) / width)
        return FAIL(why, "the meshes hold more than the limit of %d numbers", NUMBER_LIMIT);
    numbers->count = numbers->capacity = layout.count * width;
    numbers->items = allocate(numbers->count, sizeof *numbers->items);
    file->numbers_read += numbers->count;
    const cJSON *sparse = json_member(accessor, "sparse");
    bool starts_as_zeros = sparse && !json_member(accessor, "bufferView");
    return (starts_as_zeros || read_elements(file, accessor, layout, numbers->items, why)) &&
           (!sparse || apply_sparse(file, sparse, layout, numbers->items, why));
}

bool gltf_read_accessor(gltf_file *file, const cJSON *reference, size_t width,
                        gltf_numbers *numbers, problem *why)
{
    size_t index;
    return gltf_index(file, GLTF_ACCESSORS, reference, &index, why) &&
           (read_accessor(file, file->tables[GLTF_ACCESSORS].items[index], width, numbers, why) ||
            FAIL_WITHIN(why, "accessors[%zu]", index));
}
