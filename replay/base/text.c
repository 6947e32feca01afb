#include "replay/base/text.h"

#include "replay/base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/utf8.h>

static char *extend(text *out, size_t size)
{
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size) + 32;
        out->bytes = reallocate(out->bytes, out->capacity, 1);
    }
    char *start = out->bytes + out->size;
    out->size += size;
    out->bytes[out->size] = '\0';
    return start;
}

void text_append(text *out, const void *bytes, size_t size)
{
    char *start = extend(out, size);
    if (size)
        memcpy(start, bytes, size);
}

void text_add(text *out, const char *string)
{
    text_append(out, string, strlen(string));
}

__attribute__((format(printf, 2, 0))) static void add_formatted(text *out, const char *format,
                                                                va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length > 0 ? (size_t)length : 0;
    vsnprintf(extend(out, size), size + 1, format, arguments);
}

void text_printf(text *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(out, format, arguments);
    va_end(arguments);
}

char *text_format(const char *format, ...)
{
    text out = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&out, format, arguments);
    va_end(arguments);
    return out.bytes;
}

const char *text_string(const text *in)
{
    return in->bytes ? in->bytes : "";
}

void text_add_at_most(text *out, const char *string, size_t limit)
{
    size_t length = strnlen(string, limit);
    while (length > 0 && (string[length] & 0xc0) == 0x80)
        length--;
    text_append(out, string, length);
    text_add(out, string[length] ? "..." : "");
}

void text_add_big_endian(text *out, uint64_t value, size_t size)
{
    while (size-- > 0) {
        uint8_t byte = (uint8_t)(value >> 8 * size);
        text_append(out, &byte, 1);
    }
}

void text_add_number(text *out, double value)
{
    char digits[32] = "null";
    for (int precision = 15; isfinite(value) && precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    text_add(out, digits);
}

size_t utf8_decode(const char *string, uint32_t *code_point)
{
    int32_t length = 0;
    UChar32 character;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion" /* within ICU's macro */
    U8_NEXT((const uint8_t *)string, length, -1, character);
#pragma GCC diagnostic pop
    *code_point = (uint32_t)character;
    return character < 0 ? 0 : (size_t)length;
}

/* The last two ranges would reorder the text that follows them. */
static bool is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0) ||
           (code_point >= 0x202A && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* GitHub's runner takes "##[" anywhere in a log, and "::" at the start of a line, for commands. */
static bool opens_log_command(const char *string)
{
    return strncmp(string, "##[", 3) == 0;
}

static bool opens_line_command(const text *out, const char *string)
{
    if (strncmp(string, "::", 2) != 0)
        return false;
    for (size_t i = out->size; i > 0 && out->bytes[i - 1] != '\n'; i--)
        if (isgraph((unsigned char)out->bytes[i - 1]))
            return false;
    return true;
}

void text_add_json_string(text *out, const char *string)
{
    text_add(out, "\"");
    while (*string) {
        uint32_t code_point;
        size_t length = utf8_decode(string, &code_point);
        if (!length)
            text_add(out, "\\ufffd");
        else if (code_point == '"' || code_point == '\\')
            text_printf(out, "\\%c", *string);
        else if (is_control(code_point) || opens_log_command(string))
            text_printf(out, "\\u%04x", (unsigned)code_point);
        else
            text_append(out, string, length);
        string += length ? length : 1;
    }
    text_add(out, "\"");
}

void text_add_printable(text *out, const char *string)
{
    while (*string) {
        uint32_t code_point;
        size_t length = utf8_decode(string, &code_point);
        if (length && !is_control(code_point) && !opens_log_command(string) &&
            !opens_line_command(out, string)) {
            text_append(out, string, length);
            string += length;
        } else {
            text_printf(out, "\\x%02x", (unsigned char)*string++);
        }
    }
}

static bool is_printable(const char *string)
{
    text shown = {0};
    text_add_printable(&shown, string);
    free(shown.bytes);
    return shown.size == strlen(string);
}

void text_add_shell_word(text *out, const char *word)
{
    bool plain = word[0] != '\0';
    for (const char *at = word; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("+,-./:=@_", *at));
    if (plain) {
        text_add(out, word);
    } else if (is_printable(word)) {
        text_add(out, "'");
        for (const char *at = word; *at; at++)
            text_printf(out, *at == '\'' ? "'\\'%c" : "%c", *at);
        text_add(out, "'");
    } else {
        text_add(out, "\"$(printf '");
        for (const unsigned char *at = (const unsigned char *)word; *at; at++)
            text_printf(out, isalnum(*at) || strchr("./", *at) ? "%c" : "\\%03o", *at);
        text_add(out, "')\"");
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
