#include "sim/script/pattern.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { CAPTURE_LIMIT = 32, DEPTH_LIMIT = 200 }; /* past these, Lua raises an error */

typedef struct {
    const char *start, *end; /* `end` is NULL while it is open */
    bool is_position;
} capture;

typedef struct {
    pattern_meter *meter;
    capture captures[CAPTURE_LIMIT];
    int capture_count, depth;
} matcher;

static bool is_in_class(unsigned char letter, unsigned char name)
{
    static const char names[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *known = name ? strchr(names, tolower(name)) : NULL;
    return known ? (tests[known - names](letter) != 0) != (isupper(name) != 0) : letter == name;
}

/* From the [ to the ]. */
static bool is_in_set(unsigned char letter, const char *open, const char *close)
{
    bool negated = open[1] == '^';
    for (const char *at = open + 1 + negated; at < close; at++) {
        bool holds = letter == (unsigned char)*at;
        if (*at == '%') {
            holds = is_in_class(letter, (unsigned char)*++at);
        } else if (at[1] == '-' && at + 2 < close) {
            holds = letter >= (unsigned char)at[0] && letter <= (unsigned char)at[2];
            at += 2;
        }
        if (holds)
            return !negated;
    }
    return negated;
}

/* An item matches one character. NULL if it is cut short. */
static const char *past_item(pattern_meter *meter, const char *item)
{
    if (*item != '[')
        return *item != '%' ? item + 1 : item + 1 < meter->pattern_end ? item + 2 : NULL;
    const char *at = item + 1 + (item[1] == '^');
    for (const char *first = at; at < meter->pattern_end; at += *at == '%' ? 2 : 1, meter->steps--)
        if (*at == ']' && at > first)
            return at + 1;
    return NULL;
}

static bool item_takes(pattern_meter *meter, const char *item, const char *past, const char *at)
{
    meter->steps -= past - item;
    if (at >= meter->subject_end || meter->steps < 0)
        return false;
    if (*item == '[')
        return is_in_set((unsigned char)*at, item, past - 1);
    return *item == '%' ? is_in_class((unsigned char)*at, (unsigned char)item[1])
                        : *item == '.' || *item == *at;
}

static const char *match_rest(matcher *self, const char *at, const char *pattern);

/* Tries each number of repeats that the sign after the item allows, in Lua's order. */
static const char *match_repeated(matcher *self, const char *at, const char *item, const char *sign)
{
    const char *end = NULL;
    if (*sign == '-') {
        while (!(end = match_rest(self, at, sign + 1)) && item_takes(self->meter, item, sign, at))
            at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((*sign != '?' || count == 0) && item_takes(self->meter, item, sign, at + count))
        count++;
    for (; !end && count >= (*sign == '+') && self->meter->steps >= 0; count--)
        end = match_rest(self, at + count, sign + 1);
    return end;
}

static const char *match_opening(matcher *self, const char *at, const char *pattern)
{
    if (self->capture_count == CAPTURE_LIMIT)
        return NULL;
    bool is_position = pattern[1] == ')';
    self->captures[self->capture_count++] = (capture){at, is_position ? at : NULL, is_position};
    const char *end = match_rest(self, at, pattern + 1 + is_position);
    self->capture_count--;
    return end;
}

static const char *match_closing(matcher *self, const char *at, const char *pattern)
{
    int open = self->capture_count - 1;
    while (open >= 0 && self->captures[open].end)
        open--;
    if (open < 0)
        return NULL;
    self->captures[open].end = at;
    const char *end = match_rest(self, at, pattern + 1);
    self->captures[open].end = NULL;
    return end;
}

/* %bxy, %f[set] and %1. Each moves `*pattern` past itself. */

static const char *match_balanced(pattern_meter *meter, const char *at, const char **pattern)
{
    const char *pair = *pattern + 2;
    if (pair + 2 > meter->pattern_end || at >= meter->subject_end || *at != pair[0])
        return NULL;
    *pattern = pair + 2;
    for (int open = 1; ++at < meter->subject_end; meter->steps--) {
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *match_frontier(pattern_meter *meter, const char *at, const char **pattern)
{
    const char *set = *pattern + 2;
    const char *past = *set == '[' ? past_item(meter, set) : NULL;
    if (!past)
        return NULL;
    *pattern = past;
    unsigned char before = at > meter->subject ? (unsigned char)at[-1] : 0;
    bool crosses =
        !is_in_set(before, set, past - 1) && is_in_set((unsigned char)*at, set, past - 1);
    return crosses ? at : NULL;
}

static const char *match_again(matcher *self, const char *at, const char **pattern)
{
    int index = (*pattern)[1] - '1';
    *pattern += 2;
    if (index < 0 || index >= self->capture_count)
        return NULL;
    capture earlier = self->captures[index];
    if (!earlier.end || earlier.is_position)
        return NULL;
    ptrdiff_t length = earlier.end - earlier.start;
    self->meter->steps -= length;
    bool same =
        length <= self->meter->subject_end - at && memcmp(earlier.start, at, (size_t)length) == 0;
    return same ? at + length : NULL;
}

static const char *match_items(matcher *self, const char *at, const char *pattern)
{
    pattern_meter *meter = self->meter;
    while (at && pattern < meter->pattern_end && --meter->steps >= 0) {
        if (*pattern == '(' || *pattern == ')')
            return (*pattern == '(' ? match_opening : match_closing)(self, at, pattern);
        if (*pattern == '$' && pattern + 1 == meter->pattern_end)
            return at == meter->subject_end ? at : NULL;
        if (*pattern == '%' && (pattern[1] == 'b' || pattern[1] == 'f')) {
            at = (pattern[1] == 'b' ? match_balanced : match_frontier)(meter, at, &pattern);
        } else if (*pattern == '%' && isdigit((unsigned char)pattern[1])) {
            at = match_again(self, at, &pattern);
        } else {
            const char *past = past_item(meter, pattern);
            bool takes = past && item_takes(meter, pattern, past, at);
            bool repeats = past && *past && strchr("*+-?", *past);
            if (takes && repeats)
                return match_repeated(self, at, pattern, past);
            if (!takes && (!repeats || *past == '+'))
                return NULL;
            at += takes;
            pattern = past + repeats;
        }
    }
    return meter->steps >= 0 ? at : NULL;
}

static const char *match_rest(matcher *self, const char *at, const char *pattern)
{
    if (self->depth > 2 * DEPTH_LIMIT)
        self->meter->steps = -1;
    if (--self->meter->steps < 0)
        return NULL;
    self->depth++;
    const char *end = match_items(self, at, pattern);
    self->depth--;
    return end;
}

const char *pattern_try(pattern_meter *meter, const char *at)
{
    matcher self;
    self.meter = meter;
    self.capture_count = self.depth = 0;
    return match_rest(&self, at, meter->pattern);
}
