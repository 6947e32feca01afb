/* Just enough of Lua's lexer to tell code from comments and strings. */
#ifndef SIM_SCENARIO_LUA_TOKENS_H
#define SIM_SCENARIO_LUA_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    enum { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SIGN } kind; /* a sign is one character */
    const char *start; /* a string includes its quotes or brackets */
    size_t length;
} token;

/* Reads the token at `*cursor` or after it, and moves on. It accepts any text. */
token token_next(const char **cursor);

bool token_is(token read, const char *spelling);

#endif
