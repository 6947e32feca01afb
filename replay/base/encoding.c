#include "replay/base/encoding.h"

#include "replay/base/file.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    LAST_CODE_POINT = 0x10FFFF
};

typedef struct {
    size_t unit_size;
    bool big_endian;
} encoding;

static uint32_t unit_at(const uint8_t *bytes, encoding form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.unit_size; i++)
        unit = unit << 8 | bytes[form.big_endian ? i : form.unit_size - 1 - i];
    return unit;
}

/* Our files start with a mark or with ASCII, which only the right wide encoding reads as such. */
static encoding detect(const uint8_t *bytes, size_t size)
{
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        uint32_t first = size >= wide[i].unit_size ? unit_at(bytes, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80))
            return wide[i];
    }
    return (encoding){1, false};
}

static void add_utf8(text *out, uint32_t code_point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point > 0xFFFF);
    uint8_t bytes[4];
    for (size_t i = trailing; i > 0; i--, code_point >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code_point & 0x3F));
    bytes[0] = (uint8_t)(leads[trailing] | code_point);
    text_append(out, bytes, trailing + 1);
}

static bool add_wide(const uint8_t *bytes, size_t size, encoding form, text *out, problem *why)
{
    if (size % form.unit_size != 0)
        return FAIL(why, "the UTF-%zu text stops in the middle of a character", form.unit_size * 8);
    for (size_t at = 0; at < size; at += form.unit_size) {
        uint32_t unit = unit_at(bytes + at, form);
        if (form.unit_size == 2 && unit - HIGH_SURROGATE < SURROGATE_COUNT && at + 2 < size) {
            uint32_t low = unit_at(bytes + at + 2, form) - LOW_SURROGATE;
            if (low < SURROGATE_COUNT) {
                unit = 0x10000 + (unit - HIGH_SURROGATE) * SURROGATE_COUNT + low;
                at += 2;
            }
        }
        if (unit > LAST_CODE_POINT || unit - HIGH_SURROGATE < 2 * SURROGATE_COUNT)
            return FAIL(why, "byte %zu is not UTF-%zu text", at, form.unit_size * 8);
        add_utf8(out, unit);
    }
    return true;
}

/* Drops the mark and turns CRLF and CR into LF, from `start` on. */
static void tidy(text *out, size_t start)
{
    const char *from = out->bytes + start;
    char *to = out->bytes + start;
    if (strncmp(from, "\xEF\xBB\xBF", 3) == 0)
        from += 3;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    out->size = (size_t)(to - out->bytes);
}

bool text_decode(const void *bytes, size_t size, text *out, problem *why)
{
    size_t start = out->size;
    text_add(out, "");
    if (size == 0)
        return true;
    encoding form = detect(bytes, size);
    if (form.unit_size == 1)
        text_append(out, bytes, size);
    else if (!add_wide(bytes, size, form, out, why))
        return false;
    if (memchr(out->bytes + start, '\0', out->size - start))
        return FAIL(why, "this is not a text file: it holds a NUL character");
    tidy(out, start);
    return true;
}

bool text_file_read(const char *path, size_t size_limit, text *out, problem *why)
{
    text raw = {0};
    bool ok = file_read(path, size_limit, &raw, why) &&
              (text_decode(raw.bytes, raw.size, out, why) || FAIL_WITHIN(why, "%s", path));
    free(raw.bytes);
    return ok;
}

void text_add_as_utf8(text *out, const char *string)
{
    text_add(out, "");
    while (*string) {
        uint32_t code_point;
        size_t length = utf8_decode(string, &code_point);
        add_utf8(out, length ? code_point : (uint8_t)*string);
        string += length ? length : 1;
    }
}

char *text_next_line(char **cursor)
{
    char *line = *cursor;
    if (*line == '\0')
        return NULL;
    char *end = line + strcspn(line, "\n");
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

static size_t space_length(const char *at)
{
    if (*at == ' ' || *at == '\t')
        return 1;
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

char *trim_spaces(char *string)
{
    while (space_length(string))
        string += space_length(string);
    char *end = string;
    for (char *at = string; *at;) {
        if (space_length(at))
            at += space_length(at);
        else
            end = ++at;
    }
    *end = '\0';
    return string;
}
