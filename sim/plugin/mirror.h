/* The world as a plugin sees it, built up from what the protocol tells. The messages come from
 * Wayproof itself, so they are not checked. */
#ifndef SIM_PLUGIN_MIRROR_H
#define SIM_PLUGIN_MIRROR_H

#include "sim/outside/protocol.h"
#include "sim/plugin/wayproof_plugin.h"

/* Takes in a message that needs no answer. Returns whether the plugin must prepare again. */
bool mirror_update(const char *type, const cJSON *message);

const wayproof_world *mirror_world(void);

double number_of(const cJSON *object, const char *key);
bool flag_of(const cJSON *object, const char *key);
wayproof_point point_from(const cJSON *list);

/* A new array of the "inventory", for the caller to free. Its names are the message's. */
wayproof_item *inventory_of(const cJSON *message, size_t *count);

/* Each fills one item from its JSON. */
typedef void item_reader(const cJSON *value, void *item);
item_reader take_point, take_box, take_link;

/* A new array, for the caller to free. */
void *list_of(const cJSON *object, const char *key, size_t item_size, item_reader *take,
              size_t *count);

#endif
