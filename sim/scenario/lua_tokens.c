#include "sim/scenario/lua_tokens.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* The end of the [==[ long string ]==] that starts here, or NULL if none does. */
static const char *past_long_bracket(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

static const char *past_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static const char *past_spaces_and_comments(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\n\r\v\f");
        if (at[0] != '-' || at[1] != '-')
            return at;
        const char *end = past_long_bracket(at + 2);
        at = end ? end : at + strcspn(at, "\n\r");
    }
}

token token_next(const char **cursor)
{
    const char *start = past_spaces_and_comments(*cursor);
    const char *end =
        *start == '"' || *start == '\'' ? past_quoted(start) : past_long_bracket(start);
    token read = {TOKEN_STRING, start, 0};
    if (!end) {
        read.kind = !*start ? TOKEN_END : is_in_word(*start) ? TOKEN_WORD : TOKEN_SIGN;
        end = start + (read.kind != TOKEN_END);
        while (read.kind == TOKEN_WORD && is_in_word(*end))
            end++;
    }
    read.length = (size_t)(end - start);
    *cursor = end;
    return read;
}

bool token_is(token read, const char *spelling)
{
    return read.length == strlen(spelling) && memcmp(read.start, spelling, read.length) == 0;
}
