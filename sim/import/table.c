#include "sim/import/table.h"

#include "nav/nav.h"
#include "replay/base/encoding.h"
#include "replay/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LIMIT = 64, PARSER_BLOCK_SIZE = 1 << 16 };

bool table_open(table *self, const char *name, const void *bytes, size_t size, problem *why)
{
    *self = (table){0};
    self->contents = self->rest = text_decode(name, bytes, size, why);
    csv_init(&self->parser, 0);
    csv_set_blk_size(&self->parser, PARSER_BLOCK_SIZE);
    return self->contents != NULL;
}

void table_close(table *self)
{
    csv_free(&self->parser);
    free(self->letters.bytes);
    free(self->contents);
}

char *table_next_line(table *self)
{
    self->line = ++self->lines_read;
    return text_next_line(&self->rest);
}

/* `letters` is NULL for an empty field that has no quotes. */
static void on_field(void *letters, size_t size, void *context)
{
    table *self = context;
    (void)size;
    if ((!letters && self->separator == ' ') || self->fields_seen == TABLE_FIELD_LIMIT)
        return;
    const char *field = letters ? trim_spaces(letters) : "";
    self->starts[self->fields_seen++] = self->letters.size;
    text_append(&self->letters, field, strlen(field) + 1);
    if (*field)
        self->count = self->fields_seen;
}

static void on_row_end(int terminator, void *context)
{
    (void)terminator;
    ((table *)context)->is_whole = true;
}

/* The parser is strict, or a stray quote would swallow the fields and rows after it. Only a quote
 * in the midst of an unquoted field, as in 5" wide, is let through. */
static bool feed(table *self, const char *bytes, size_t size)
{
    enum { OPTIONS = CSV_APPEND_NULL | CSV_EMPTY_IS_NULL | CSV_REPALL_NL };
    for (size_t at = 0;; at++) {
        csv_set_opts(&self->parser, OPTIONS | CSV_STRICT);
        at += csv_parse(&self->parser, bytes + at, size - at, on_field, on_row_end, self);
        if (csv_error(&self->parser) == CSV_ENOMEM)
            out_of_memory();
        if (at == size || self->parser.quoted)
            return at == size;
        csv_set_opts(&self->parser, OPTIONS);
        csv_parse(&self->parser, bytes + at, 1, on_field, on_row_end, self);
    }
}

/* Returns how much of `rest` the row takes, which is none unless it is whole. */
static size_t parse_row(table *self, char *line, char separator)
{
    for (char *tab = line; separator == ' ' && (tab = strchr(tab, '\t'));)
        *tab = ' ';
    self->separator = separator;
    self->count = self->fields_seen = self->letters.size = 0;
    self->is_whole = false;
    csv_set_delim(&self->parser, (unsigned char)separator);
    bool valid = feed(self, line, strlen(line)) && feed(self, "\n", 1);
    size_t taken = 0;
    /* A comment ends with its line, whatever quotes it has. */
    while (valid && !self->is_whole && self->rest[taken] && line[strspn(line, " \t")] != '#') {
        size_t length = strcspn(self->rest + taken, "\n");
        valid = feed(self, self->rest + taken, length) && feed(self, "\n", 1);
        taken += length + (self->rest[taken + length] != '\0');
    }
    csv_fini(&self->parser, on_field, NULL, self);
    return self->is_whole ? taken : 0;
}

void table_split(table *self, char *line)
{
    const char *candidates = self->width ? (char[]){self->separator, '\0'} : "\t;|, ";
    size_t taken;
    do
        taken = parse_row(self, line, *candidates);
    while (self->fields_seen < 2 && *++candidates);
    for (const char *end = self->rest + taken; self->rest < end; self->lines_read++)
        text_next_line(&self->rest);
}

const char *table_field(const table *self, size_t index)
{
    return index > 0 && index <= self->count ? self->letters.bytes + self->starts[index - 1] : "";
}

bool table_check_row(const table *self, problem *why)
{
    if (!self->is_whole)
        return FAIL(why,
                    "field %zu opens a quote, and does not end by closing it; quote the whole "
                    "field, and write a quote within it as \"\"",
                    self->fields_seen);
    return !self->width || self->count <= self->width ||
           FAIL(why, "this row has %zu fields, and the header has %zu", self->count, self->width);
}

/* In 1,234 the comma could mark either decimals or thousands. */
static bool may_group_thousands(const char *field, const char *comma)
{
    field += strspn(field, "+-");
    return *field != '0' && comma - field <= 3 && strlen(comma + 1) == 3;
}

bool table_number(const char *field, const char *name, double *number, problem *why)
{
    static const char minus_sign[] = "\xE2\x88\x92";
    size_t length = strlen(field);
    if (length == 0)
        return FAIL(why, "%s is empty", name);
    char digits[NUMBER_LIMIT] = "";
    if (length < sizeof digits && strncmp(field, minus_sign, strlen(minus_sign)) == 0)
        stpcpy(stpcpy(digits, "-"), field + strlen(minus_sign));
    else if (length < sizeof digits)
        stpcpy(digits, field);
    char *comma = strchr(digits, ','), *end;
    if (comma && may_group_thousands(digits, comma))
        return FAIL(why, "%s is \"%s\", which is ambiguous; write it with a point or with no mark",
                    name, field);
    if (comma)
        *comma = '.';
    *number = strtod(digits, &end);
    return (end != digits && !*end && !strpbrk(digits, "xX") && isfinite(*number)) ||
           FAIL(why, "%s is \"%.40s\", which is not a number", name, field);
}

bool table_coordinate(const char *field, const char *name, double *number, problem *why)
{
    return table_number(field, name, number, why) &&
           (fabs(*number) <= NAV_COORDINATE_LIMIT ||
            FAIL(why, "%s is %s, which is past the limit of %d", name, field,
                 NAV_COORDINATE_LIMIT));
}
