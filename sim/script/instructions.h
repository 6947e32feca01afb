/* What a script's instructions cost. Lua reports only how many have run, and a few kinds can take
 * far longer than the rest. So the place that the script has come to stands for all since the last
 * report, and they are charged for what could be slow there. Private to this folder. */
#ifndef SIM_SCRIPT_INSTRUCTIONS_H
#define SIM_SCRIPT_INSTRUCTIONS_H

#include "sim/script/sandbox.h"

/* Notes the lines that have `..`, `...` or a comparison. `chunk` is the name that the text is
 * compiled under. */
void instructions_survey(sandbox *box, const char *chunk, const char *source);

/* From now on the thread pays for its instructions. */
void instructions_meter(lua_State *thread);
void instructions_forget(sandbox *box);

#endif
