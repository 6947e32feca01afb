#include "sim/import/grid_map.h"

#include "replay/base/encoding.h"
#include "replay/base/file.h"
#include "replay/base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAP_BYTE_LIMIT = 1 << 28 };

typedef struct {
    char *rest;
    size_t line;
} line_reader;

/* The next line that is not blank, without the spaces around it. */
static char *next_line(line_reader *reader)
{
    for (char *line = text_next_line(&reader->rest); line; line = text_next_line(&reader->rest)) {
        reader->line++;
        line = trim_spaces(line);
        if (*line)
            return line;
    }
    return NULL;
}

/* A line that does not start with `key` is none of its business. */
static bool read_side(const char *line, const char *key, int32_t *side, problem *why)
{
    size_t length = strlen(key);
    if (strncasecmp(line, key, length) != 0 || !isblank((unsigned char)line[length]))
        return true;
    if (*side)
        return FAIL(why, "the %s is given twice", key);
    char *end;
    double number = strtod(line + length, &end);
    if (*end || !(number >= 1 && number <= NAV_GRID_SIDE_LIMIT) || number != (int32_t)number)
        return FAIL(why, "\"%.40s\": the %s must be a whole number from 1 to %d", line, key,
                    NAV_GRID_SIDE_LIMIT);
    *side = (int32_t)number;
    return true;
}

/* The type, and any title, are passed over. */
static bool read_header(line_reader *reader, nav_grid_def *grid, problem *why)
{
    for (const char *line = next_line(reader); line; line = next_line(reader)) {
        if (strcasecmp(line, "map") == 0)
            return (grid->rows && grid->columns) ||
                   FAIL(why, "\"map\" comes before the %s", grid->rows ? "width" : "height");
        if (!read_side(line, "height", &grid->rows, why) ||
            !read_side(line, "width", &grid->columns, why))
            return false;
    }
    return FAIL(why, "this is not a Moving AI map, which starts with the lines \"type octile\", "
                     "\"height H\", \"width W\" and \"map\"");
}

static bool check_row(const char *row, int32_t columns, problem *why)
{
    size_t length = 0;
    while (isgraph((unsigned char)row[length]))
        length++;
    if (row[length])
        return FAIL(why, "column %zu is not a terrain letter", length);
    return length == (size_t)columns ||
           FAIL(why, "this row has %zu cells, but the width is %d", length, columns);
}

static bool read_rows(line_reader *reader, const nav_grid_def *grid, text *cells, problem *why)
{
    for (int32_t count = 0; count < grid->rows; count++) {
        const char *row = next_line(reader);
        if (!row)
            return FAIL(why, "the map ends after %d rows, but the height is %d", count, grid->rows);
        if (!check_row(row, grid->columns, why))
            return false;
        text_add(cells, row);
    }
    return !next_line(reader) || FAIL(why, "the map has more rows than its height, %d", grid->rows);
}

bool grid_map_load_bytes(const char *name, const void *bytes, size_t size, nav_grid_def *grid,
                         problem *why)
{
    *grid = nav_grid_defaults();
    grid->rows = grid->columns = 0;
    char *decoded = text_decode(name, bytes, size, why);
    if (!decoded)
        return false;
    line_reader reader = {.rest = decoded};
    text cells = {0};
    bool ok = read_header(&reader, grid, why) && read_rows(&reader, grid, &cells, why);
    free(decoded);
    if (ok) {
        grid->cells = (const uint8_t *)cells.bytes;
        return true;
    }
    free(cells.bytes);
    return reader.line ? FAIL_WITHIN(why, "%s:%zu", name, reader.line)
                       : FAIL_WITHIN(why, "%s", name);
}

bool grid_map_load(const char *path, nav_grid_def *grid, problem *why)
{
    text contents = {0};
    bool ok = file_read(path, MAP_BYTE_LIMIT, &contents, why) &&
              grid_map_load_bytes(path, contents.bytes, contents.size, grid, why);
    free(contents.bytes);
    return ok;
}

void grid_map_free(nav_grid_def *grid)
{
    free((void *)grid->cells);
    grid->cells = NULL;
}
