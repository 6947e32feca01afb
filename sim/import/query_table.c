#include "sim/import/query_table.h"

#include "replay/base/file.h"
#include "sim/import/table.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TABLE_BYTE_LIMIT = 1 << 27, ROW_LIMIT = 1000000 };

typedef enum { SX, SY, SZ, GX, GY, GZ, REACHABLE, LENGTH, COLUMN_COUNT } column;

static const char *const column_names[COLUMN_COUNT] = {"sx", "sy", "sz",        "gx",
                                                       "gy", "gz", "reachable", "length"};

/* A .scen row is a bucket, a map's name, its width and height, and then these five. */
static const char *const scen_names[] = {"start x", "start y", "goal x", "goal y", "length"};
enum { SCEN_FIELDS = 9, SCEN_LENGTH = 4 };

typedef struct {
    enum { IN_TITLE, IN_SCEN, IN_TABLE } part;
    size_t columns[COLUMN_COUNT]; /* each one's index in a row, or 0 if it is absent */
    table rows;
    query_table *queries;
} query_reader;

static bool read_truth(const char *field, bool *truth, problem *why)
{
    static const char *const words[] = {"0",  "1",   "0.0", "1.0", "false", "true",
                                        "no", "yes", "n",   "y",   "f",     "t"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(field, words[i]) == 0) {
            *truth = i % 2;
            return true;
        }
    }
    return FAIL(why, "reachable is \"%.40s\", which is neither 1 nor 0", field);
}

/* Counts from the end, as the map's name may hold spaces. */
static bool read_scen_row(const table *row, query *trip, problem *why)
{
    if (row->count < SCEN_FIELDS)
        return FAIL(why, "a .scen row has %d fields, and this has %zu", SCEN_FIELDS, row->count);
    double at[SCEN_LENGTH];
    for (size_t i = 0; i < SCEN_LENGTH; i++) {
        const char *field = table_field(row, row->count - SCEN_LENGTH + i);
        if (!table_coordinate(field, scen_names[i], &at[i], why))
            return false;
        if (at[i] < 0 || at[i] != floor(at[i]))
            return FAIL(why, "%s is %s, which is not a cell", scen_names[i], field);
    }
    if (!table_number(table_field(row, row->count), scen_names[SCEN_LENGTH], &trip->length, why))
        return false;
    trip->from = (nav_vec3){at[0] + 0.5, 0, at[1] + 0.5};
    trip->to = (nav_vec3){at[2] + 0.5, 0, at[3] + 0.5};
    trip->has_reachable = true;
    trip->reachable = trip->has_length = trip->length > 0 || (at[0] == at[2] && at[1] == at[3]);
    return true;
}

static const char *field_of(const query_reader *reader, column which)
{
    return table_field(&reader->rows, reader->columns[which]);
}

static bool read_table_row(const query_reader *reader, query *trip, problem *why)
{
    double *coordinates[] = {&trip->from.x, &trip->from.y, &trip->from.z,
                             &trip->to.x,   &trip->to.y,   &trip->to.z};
    for (column i = SX; i <= GZ; i++)
        if (!table_coordinate(field_of(reader, i), column_names[i], coordinates[i], why))
            return false;
    const char *reachable = field_of(reader, REACHABLE);
    const char *length = field_of(reader, LENGTH);
    trip->has_reachable = *reachable != '\0';
    if (trip->has_reachable && !read_truth(reachable, &trip->reachable, why))
        return false;
    if (!*length || (trip->has_reachable && !trip->reachable))
        return true;
    if (!table_number(length, column_names[LENGTH], &trip->length, why))
        return false;
    trip->has_length = trip->length >= 0;
    return true;
}

/* A row that names fewer than half of the coordinates is a title. */
static bool read_header(query_reader *reader, problem *why)
{
    size_t columns[COLUMN_COUNT] = {0}, coordinates = 0;
    const char *repeated = NULL;
    for (size_t index = 1; index <= reader->rows.count; index++) {
        for (column i = SX; i < COLUMN_COUNT; i++) {
            if (strcasecmp(table_field(&reader->rows, index), column_names[i]) != 0)
                continue;
            repeated = columns[i] ? column_names[i] : repeated;
            coordinates += i <= GZ;
            columns[i] = index;
        }
    }
    if (coordinates < 3)
        return true;
    if (repeated)
        return FAIL(why, "the header has \"%s\" twice", repeated);
    for (column i = SX; i <= GZ; i++)
        if (!columns[i])
            return FAIL(why, "the header lacks the column \"%s\"", column_names[i]);
    memcpy(reader->columns, columns, sizeof columns);
    reader->rows.width = reader->rows.count;
    reader->part = IN_TABLE;
    return table_check_row(&reader->rows, why);
}

static bool is_scen_version(const char *line)
{
    static const char word[] = "version";
    line += strspn(line, " \t\"");
    return strncasecmp(line, word, strlen(word)) == 0 &&
           line[strlen(word) + strspn(line + strlen(word), "01. \t,;\"")] == '\0';
}

static bool read_line(query_reader *reader, char *line, problem *why)
{
    if (reader->part == IN_TITLE)
        line += strspn(line, "# "); /* the header may be written as a comment */
    if (reader->part != IN_TABLE && is_scen_version(line)) {
        reader->part = IN_SCEN;
        return true;
    }
    table_split(&reader->rows, line);
    if (reader->part == IN_TITLE)
        return read_header(reader, why);
    /* A comment, unless it is a spreadsheet's #VALUE! or #N/A. */
    const char *first = table_field(&reader->rows, 1);
    if (first[0] == '#' && !isupper((unsigned char)first[1]))
        return true;
    if (!table_check_row(&reader->rows, why))
        return false;
    if (reader->rows.count == 0)
        return true;
    if (reader->queries->count == ROW_LIMIT)
        return FAIL(why, "the table is over the limit of %d rows", ROW_LIMIT);
    query *trip = LIST_ADD(reader->queries);
    trip->line = reader->rows.line;
    return reader->part == IN_SCEN ? read_scen_row(&reader->rows, trip, why)
                                   : read_table_row(reader, trip, why);
}

static bool read_lines(query_reader *reader, const char *name, problem *why)
{
    for (char *line; (line = table_next_line(&reader->rows));)
        if (!read_line(reader, line, why))
            return FAIL_WITHIN(why, "%s:%zu", name, reader->rows.line);
    if (reader->part == IN_TITLE)
        return FAIL(why,
                    "%s: it has neither the header \"sx sy sz gx gy gz\" nor the line "
                    "\"version 1\" of a .scen",
                    name);
    return reader->queries->count > 0 || FAIL(why, "%s: the table has no rows", name);
}

bool query_table_load_bytes(const char *name, const void *bytes, size_t size, query_table *queries,
                            problem *why)
{
    *queries = (query_table){0};
    query_reader reader = {.queries = queries};
    bool ok = table_open(&reader.rows, name, bytes, size, why) && read_lines(&reader, name, why);
    table_close(&reader.rows);
    if (!ok) {
        free(queries->items);
        *queries = (query_table){0};
    }
    return ok;
}

bool query_table_load(const char *path, query_table *queries, problem *why)
{
    *queries = (query_table){0};
    text contents = {0};
    bool ok = file_read(path, TABLE_BYTE_LIMIT, &contents, why) &&
              query_table_load_bytes(path, contents.bytes, contents.size, queries, why);
    free(contents.bytes);
    return ok;
}
