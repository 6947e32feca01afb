#include "replay/base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { WORD_LIMIT = 64, SHORTEST_TELLING_PART = 3 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. Three rows of the table are kept. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][WORD_LIMIT + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t changed = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

static bool is_part_of(const char *part, const char *whole)
{
    size_t length = strlen(part);
    for (; length >= SHORTEST_TELLING_PART && *whole; whole++)
        if (strncasecmp(whole, part, length) == 0)
            return true;
    return false;
}

suggestion suggestion_for(const char *typed)
{
    return (suggestion){.typed = typed, .distance = SIZE_MAX};
}

void suggestion_consider(suggestion *nearest, const char *word)
{
    size_t typed_length = strlen(nearest->typed), word_length = strlen(word);
    if (typed_length > WORD_LIMIT || word_length > WORD_LIMIT)
        return;
    size_t distance = edit_distance(nearest->typed, typed_length, word, word_length);
    bool likely = distance <= (typed_length + 2) / 3 || is_part_of(nearest->typed, word) ||
                  is_part_of(word, nearest->typed);
    if (likely && distance < nearest->distance) {
        nearest->best = word;
        nearest->distance = distance;
    }
}

const char *suggest_among(const char *typed, const char *const *words, size_t count)
{
    suggestion nearest = suggestion_for(typed);
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&nearest, words[i]);
    return nearest.best;
}
