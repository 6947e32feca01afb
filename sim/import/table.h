/* Rows and numbers of tables, as people and spreadsheets write them. */
#ifndef SIM_IMPORT_TABLE_H
#define SIM_IMPORT_TABLE_H

#include "replay/base/problem.h"

#include <stddef.h>

enum { TABLE_FIELD_LIMIT = 256 };

typedef struct {
    char *fields[TABLE_FIELD_LIMIT];
    size_t count; /* up to the last that is not empty */
} table_row;

/* Judged from a header. A space stands for any run of blanks. */
char table_separator(const char *line);

/* Cuts `line` up in place. Fields lose their quotes and the blanks around them. */
table_row table_split(char *line, char separator);

/* A decimal comma is taken where it is unambiguous. `name` is for messages. */
bool table_number(const char *field, const char *name, double *number, problem *why);

/* The same, within NAV_COORDINATE_LIMIT. */
bool table_coordinate(const char *field, const char *name, double *number, problem *why);

#endif
