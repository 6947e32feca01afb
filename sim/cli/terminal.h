/* Colour and progress, which appear only on a terminal. */
#ifndef SIM_CLI_TERMINAL_H
#define SIM_CLI_TERMINAL_H

#include "replay/base/text.h"

typedef enum { COLOUR_RED = 31, COLOUR_GREEN = 32, COLOUR_YELLOW = 33 } terminal_colour;

/* For text that is bound for stdout. NO_COLOR turns the colour off. */
void text_add_coloured(text *out, terminal_colour colour, const char *words);

/* Draws a bar on stderr, over the last one. Clear it before printing anything else. */
void progress_show(size_t done, size_t total, size_t failed);

/* The same for one stage of some work. `stage` says what is counted: "places explored". */
void progress_show_stage(const char *stage, size_t done, size_t total);

void progress_clear(void);

#endif
