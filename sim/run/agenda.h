/* What falls due on which tick. Of one tick's items, the first to be added is the first taken. */
#ifndef SIM_RUN_AGENDA_H
#define SIM_RUN_AGENDA_H

#include "replay/base/memory.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t tick, item;
    size_t serial;
} agenda_entry;

/* Zeroed, it is empty. */
typedef struct {
    LIST(agenda_entry) heap;
    size_t added, taken; /* so far */
} agenda;

void agenda_add(agenda *self, uint32_t tick, uint32_t item);

/* False if nothing more is due by this tick. */
bool agenda_take(agenda *self, uint32_t tick, uint32_t *item);
void agenda_free(agenda *self);

#endif
