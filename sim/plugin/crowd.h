/* The `crowd` message, for a plugin that has asked for it. */
#ifndef SIM_PLUGIN_CROWD_H
#define SIM_PLUGIN_CROWD_H

#include "sim/plugin/mirror.h"

void plugin_tell_crowd(const wayproof_hello *hello, const cJSON *message);

#endif
