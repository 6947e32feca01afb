#include "sim/cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static bool is_terminal(int stream)
{
    const char *kind = getenv("TERM");
    return isatty(stream) && !(kind && strcmp(kind, "dumb") == 0);
}

void text_add_coloured(text *out, terminal_colour colour, const char *words)
{
    const char *no_colour = getenv("NO_COLOR");
    if (is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour))
        text_printf(out, "\033[%dm%s\033[0m", (int)colour, words);
    else
        text_add(out, words);
}

static void draw_bar(size_t done, size_t total)
{
    char bar[BAR_WIDTH + 1] = {0};
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i * total < done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %zu of %zu", bar, done, total);
}

void progress_show(size_t done, size_t total, size_t failed)
{
    if (!is_terminal(STDERR_FILENO))
        return;
    draw_bar(done, total);
    fprintf(stderr, ", %zu failed\033[K", failed);
}

void progress_show_stage(const char *stage, size_t done, size_t total)
{
    if (!is_terminal(STDERR_FILENO))
        return;
    draw_bar(done, total);
    fprintf(stderr, " %s\033[K", stage);
}

void progress_clear(void)
{
    if (is_terminal(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}
