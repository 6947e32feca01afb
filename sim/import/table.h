/* Rows and numbers of tables, as people and spreadsheets write them. libcsv splits the rows. */
#ifndef SIM_IMPORT_TABLE_H
#define SIM_IMPORT_TABLE_H

#include "replay/base/text.h"

#include <csv.h>

enum { TABLE_FIELD_LIMIT = 256 }; /* any more in a row are passed over */

/* A table that is being read, and its latest row. Fields are indexed from 1. */
typedef struct {
    size_t line;    /* on which the row begins, from 1 */
    char separator; /* a space stands for any run of blanks */
    size_t count;   /* of fields, up to the last that is not empty */
    size_t width;   /* of the header, or 0 if there is none */

    /* Private to table.c. */
    char *contents, *rest;
    size_t lines_read, fields_seen, starts[TABLE_FIELD_LIMIT];
    text letters; /* of the fields, each with a NUL after it */
    bool is_whole;
    struct csv_parser parser;
} table;

/* Decodes the bytes of the file `name`. The caller closes the table either way. */
bool table_open(table *self, const char *name, const void *bytes, size_t size, problem *why);
void table_close(table *self);

/* The first line of the next row, or NULL at the end. */
char *table_next_line(table *self);

/* Makes that line the latest row, along with any lines that a quoted field runs on to. Until there
 * is a header, each row's separator is the first of tab, semicolon, bar, comma and space to split
 * it. */
void table_split(table *self, char *line);

/* With no quotes, and no blanks around it. "" at index 0 and past the row's end. */
const char *table_field(const table *self, size_t index);

/* Fails if the row has a quote that is not closed, or more fields than the header. Titles and
 * comments need not pass. */
bool table_check_row(const table *self, problem *why);

/* A decimal comma is taken where it is unambiguous. `name` is for messages. */
bool table_number(const char *field, const char *name, double *number, problem *why);

/* The same, within NAV_COORDINATE_LIMIT. */
bool table_coordinate(const char *field, const char *name, double *number, problem *why);

#endif
