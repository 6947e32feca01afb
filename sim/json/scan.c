#include "sim/json/scan.h"

#include "sim/json/document.h"
#include "sim/json/writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { NUMBER_LENGTH_LIMIT = 63 }; /* cJSON reads no further */

typedef struct {
    const char *name;
    char *at;
    int line;
    json_lines *lines;
    problem *why;
} scanner;

static bool refuse(const scanner *scan, const char *cause)
{
    return FAIL(scan->why, "%s:%d: %s", scan->name, scan->line, cause);
}

static bool expected(const scanner *scan, const char *what)
{
    if (!*scan->at)
        return FAIL(scan->why, "%s:%d: expected %s, but the text ends", scan->name, scan->line,
                    what);
    size_t length = 1 + strcspn(scan->at + 1, " \t\n,:]}");
    return FAIL(scan->why, "%s:%d: expected %s, found %.*s", scan->name, scan->line, what,
                length < 40 ? (int)length : 40, scan->at);
}

static void blank_until(scanner *scan, const char *end)
{
    for (; scan->at < end; scan->at++) {
        scan->line += *scan->at == '\n';
        *scan->at = ' ';
    }
}

static bool skip_space(scanner *scan)
{
    for (;;) {
        blank_until(scan, scan->at + strspn(scan->at, " \t\r\n"));
        if (strncmp(scan->at, "\xC2\xA0", 2) == 0) { /* a no-break space, pasted from a page */
            blank_until(scan, scan->at + 2);
        } else if (strncmp(scan->at, "\xEF\xBB\xBF", 3) == 0) { /* a byte order mark */
            blank_until(scan, scan->at + 3);
        } else if (strncmp(scan->at, "//", 2) == 0) {
            blank_until(scan, scan->at + strcspn(scan->at, "\n"));
        } else if (strncmp(scan->at, "/*", 2) == 0) {
            const char *end = strstr(scan->at + 2, "*/");
            if (!end)
                return refuse(scan, "this comment is never closed");
            blank_until(scan, end + 2);
        } else {
            return true;
        }
    }
}

/* The code unit of a \uXXXX at `at`, or -1. */
static long unicode_escape(const char *at)
{
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, DIGITS "abcdefABCDEF") < 4)
        return -1;
    return strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

static bool scan_escape(scanner *scan)
{
    if (scan->at[1] && strchr("\"\\/bfnrt", scan->at[1])) {
        scan->at += 2;
        return true;
    }
    long unit = unicode_escape(scan->at);
    if (unit < 0)
        return refuse(scan, "a backslash starts no valid escape; write \\\\, or / in a file name");
    if (unit == 0)
        return refuse(scan, "a string cannot hold \\u0000");
    scan->at += 6;
    if (unit < 0xD800 || unit >= 0xE000)
        return true;
    long low = unicode_escape(scan->at);
    if (unit >= 0xDC00 || low < 0xDC00 || low >= 0xE000)
        return refuse(scan, "a \\u escape is half of a surrogate pair");
    scan->at += 6;
    return true;
}

static bool scan_string(scanner *scan)
{
    for (scan->at++; *scan->at != '"';) {
        uint32_t character;
        size_t length = utf8_decode(scan->at, &character);
        if (!length)
            return refuse(scan, "this string is not UTF-8");
        if (character == '\0' || character == '\n')
            return refuse(scan, "this string is not closed on its line");
        if (character < ' ')
            return refuse(scan, "a string holds a raw control character; write a tab as \\t");
        if (character != '\\')
            scan->at += length;
        else if (!scan_escape(scan))
            return false;
    }
    scan->at++;
    return true;
}

static bool skip_digits(char **at)
{
    size_t count = strspn(*at, DIGITS);
    *at += count;
    return count > 0;
}

static bool scan_number(scanner *scan)
{
    char *end = scan->at + (*scan->at == '-');
    bool valid = !(end[0] == '0' && strspn(end, DIGITS) > 1) && skip_digits(&end);
    if (valid && *end == '.') {
        end++;
        valid = skip_digits(&end);
    }
    if (valid && (*end == 'e' || *end == 'E')) {
        end += end[1] == '+' || end[1] == '-' ? 2 : 1;
        valid = skip_digits(&end);
    }
    if (!valid)
        return expected(scan, "a number such as 7, 0.5 or -1e3");
    if (end - scan->at > NUMBER_LENGTH_LIMIT || !isfinite(strtod(scan->at, NULL)))
        return refuse(scan, "this number is too large or too long");
    scan->at = end;
    return true;
}

static bool take(scanner *scan, const char *word)
{
    size_t length = strlen(word);
    bool found = strncmp(scan->at, word, length) == 0;
    scan->at += found ? length : 0;
    return found;
}

static bool scan_key(scanner *scan)
{
    if (*scan->at != '"')
        return expected(scan, "a key in straight double quotes");
    return scan_string(scan) && skip_space(scan) &&
           (take(scan, ":") || expected(scan, "a colon")) && skip_space(scan);
}

static bool scan_value(scanner *scan, int line, int depth);

static bool scan_members(scanner *scan, int depth)
{
    if (depth >= JSON_DEPTH_LIMIT)
        return FAIL(scan->why, "%s:%d: values are nested more than %d deep", scan->name, scan->line,
                    JSON_DEPTH_LIMIT);
    bool is_object = *scan->at++ == '{';
    const char *closer = is_object ? "}" : "]";
    if (!skip_space(scan))
        return false;
    while (!take(scan, closer)) {
        int line = scan->line;
        if ((is_object && !scan_key(scan)) || !scan_value(scan, line, depth + 1))
            return false;
        char *comma = scan->at;
        if (*comma == *closer)
            continue;
        if (!take(scan, ","))
            return expected(scan, is_object ? "a comma or }" : "a comma or ]");
        if (!skip_space(scan))
            return false;
        if (*scan->at == *closer)
            *comma = ' ';
    }
    return true;
}

/* Also skips the space after it. */
static bool scan_value(scanner *scan, int line, int depth)
{
    if (scan->lines->count == JSON_VALUE_LIMIT)
        return FAIL(scan->why, "%s:%d: there are more than %d values", scan->name, scan->line,
                    JSON_VALUE_LIMIT);
    *LIST_ADD(scan->lines) = line;
    bool valid;
    if (*scan->at == '{' || *scan->at == '[')
        valid = scan_members(scan, depth);
    else if (*scan->at == '"')
        valid = scan_string(scan);
    else if (*scan->at && strchr("+-." DIGITS, *scan->at))
        valid = scan_number(scan);
    else
        valid = take(scan, "true") || take(scan, "false") || take(scan, "null") ||
                expected(scan, "a JSON value");
    return valid && skip_space(scan);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the scanner writes through its copy */
bool json_scan(const char *name, char *source, json_lines *lines, problem *why)
{
    scanner scan = {.name = name, .at = source, .line = 1, .lines = lines, .why = why};
    return skip_space(&scan) && scan_value(&scan, scan.line, 0) &&
           (!*scan.at || expected(&scan, "nothing after the first value"));
}
