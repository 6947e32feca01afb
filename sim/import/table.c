#include "sim/import/table.h"

#include "nav/nav.h"
#include "replay/base/encoding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_LIMIT = 64 };

char table_separator(const char *line)
{
    const char *separator = "\t;|, ";
    while (*separator != ' ' && !strchr(line, *separator))
        separator++;
    return *separator;
}

static char *unquoted(char *field)
{
    field = trim_spaces(field);
    size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return field;
    field[length - 1] = '\0';
    return trim_spaces(field + 1);
}

static char *field_end(char *field, char separator)
{
    char *at = field + strspn(field, " ");
    bool quotable = *at == '"', quoted = false;
    for (; *at && (quoted || !(*at == separator || (separator == ' ' && *at == '\t'))); at++)
        quoted ^= quotable && *at == '"';
    return at;
}

table_row table_split(char *line, char separator)
{
    table_row result = {0};
    for (size_t i = 0; i < TABLE_FIELD_LIMIT && *line; i++) {
        if (separator == ' ')
            line += strspn(line, " \t");
        char *end = field_end(line, separator);
        char *next = *end ? end + 1 : end;
        *end = '\0';
        result.fields[i] = unquoted(line);
        if (*result.fields[i])
            result.count = i + 1;
        line = next;
    }
    return result;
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
