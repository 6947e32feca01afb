/* "Did you mean": the known word that is nearest to one that the user typed.
 *
 *     suggestion nearest = suggestion_for(typed);
 *     for (each known word) suggestion_consider(&nearest, word);
 *     if (nearest.best) ... */
#ifndef REPLAY_BASE_SUGGEST_H
#define REPLAY_BASE_SUGGEST_H

#include <stddef.h>

/* Both words are borrowed. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while no word is near enough to be a likely slip */
    size_t distance;
} suggestion;

suggestion suggestion_for(const char *typed);

/* Letter case is ignored, and the first of equally near words wins. */
void suggestion_consider(suggestion *nearest, const char *word);

/* The same over an array. */
const char *suggest_among(const char *typed, const char *const *words, size_t count);

#endif
