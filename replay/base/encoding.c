#include "replay/base/encoding.h"

#include "replay/base/file.h"
#include "replay/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

enum {
    SAMPLE_SIZE = 64, /* bytes that ICU is shown; its time grows with them, and these are enough */
    DOUBTFUL_SCORE = 20, /* ICU gives UTF-16 as much for any bytes that have one NUL among them */
};

/* The Unicode encoding that ICU finds likeliest, or NULL. Its other candidates do not count, since
 * it ranks those by language: English with one accent in UTF-8 scores higher as Latin-1. */
static UConverter *open_converter(const char *bytes, size_t size, UErrorCode *status)
{
    UCharsetDetector *detector = must(ucsdet_open(status));
    ucsdet_setText(detector, bytes, size < SAMPLE_SIZE ? (int32_t)size : SAMPLE_SIZE, status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
    UConverter *converter = NULL;
    for (int32_t i = 0; i < count && !converter; i++) {
        const char *name = ucsdet_getName(matches[i], status);
        bool is_doubtful = strncmp(name, "UTF-16", 6) == 0 &&
                           ucsdet_getConfidence(matches[i], status) <= DOUBTFUL_SCORE;
        if (strncmp(name, "UTF-", 4) == 0 && !is_doubtful)
            converter = must(ucnv_open(name, status));
    }
    ucsdet_close(detector);
    return converter;
}

/* Ends the problem with the command that converts the file, which keeps the original as NAME~. */
static bool advise(const char *name, const char *encoding, problem *why)
{
    text advice = {0};
    text_printf(&advice, "%s; if it is %s (or else name its encoding after -f), ", why->text,
                encoding);
    if (path_is_plain_file(name)) {
        text_add(&advice, "run: f=");
        text_add_shell_word(&advice, name);
        text_printf(&advice,
                    "; iconv -f %s -t UTF-8 <\"$f\" >\"$f.utf8\" && mv -b -- \"$f.utf8\" \"$f\"",
                    encoding);
    } else {
        text_printf(&advice, "pipe it through: iconv -f %s -t UTF-8", encoding);
    }
    problem_set(why, "%s", advice.bytes);
    free(advice.bytes);
    return false;
}

/* `line` is that of the first fault, or 0 if it is not known. */
static bool refuse(const char *name, const char *bytes, size_t size, size_t line, problem *why)
{
    if (memchr(bytes, '\0', size)) {
        problem_set(why, "%s: this is not a text file: it holds a NUL character", name);
        return advise(name, "UTF-16LE", why);
    }
    problem_set(why, "%s%s%.0zu: the text is not UTF-8, UTF-16 or UTF-32", name, line ? ":" : "",
                line);
    return advise(name, "WINDOWS-1252", why);
}

/* Drops the byte order mark, and turns CRLF and CR into LF. Returns the last line's number. */
static size_t normalise(char *decoded)
{
    const char *from = decoded + (strncmp(decoded, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    size_t line = 1;
    for (; *from; from++) {
        if (from[0] == '\r' && from[1] == '\n')
            continue;
        *decoded = *from == '\r' ? '\n' : *from;
        line += *decoded++ == '\n';
    }
    *decoded = '\0';
    return line;
}

/* `decoded` is zeroed, and gets all that comes before the first fault. */
static bool convert(const char *name, const char *bytes, size_t size, text *decoded, problem *why)
{
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = open_converter(bytes, size, &status);
    if (!converter)
        return refuse(name, bytes, size, 0, why);
    int unit_bits = 8 * ucnv_getMinCharSize(converter);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    decoded->size =
        (size_t)ucnv_toAlgorithmic(UCNV_UTF8, converter, decoded->bytes, (int32_t)decoded->capacity,
                                   bytes, (int32_t)size, &status);
    ucnv_close(converter);
    if (U_SUCCESS(status))
        return strlen(decoded->bytes) == decoded->size || refuse(name, bytes, size, 0, why);
    if (unit_bits == 8)
        return refuse(name, bytes, size, normalise(decoded->bytes), why);
    if (status == U_TRUNCATED_CHAR_FOUND)
        return FAIL(why, "%s: the UTF-%d text stops in the middle of a character", name, unit_bits);
    return FAIL(why, "%s: a part of it is not UTF-%d text", name, unit_bits);
}

char *text_decode(const char *name, const void *bytes, size_t size, problem *why)
{
    assert(size <= TEXT_SIZE_LIMIT);
    text decoded = {.capacity = size + size / 2 + 1}; /* two bytes of UTF-16 may need three */
    decoded.bytes = allocate(decoded.capacity, 1);
    if (size > 0 && !convert(name, bytes, size, &decoded, why)) {
        free(decoded.bytes);
        return NULL;
    }
    normalise(decoded.bytes);
    return decoded.bytes;
}

char *text_file_read(const char *path, size_t size_limit, problem *why)
{
    text raw = {0};
    char *decoded =
        file_read(path, size_limit, &raw, why) ? text_decode(path, raw.bytes, raw.size, why) : NULL;
    free(raw.bytes);
    return decoded;
}
