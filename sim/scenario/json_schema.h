/* JSON Schemas (draft 7) for editors, made from the tables that the reader goes by. They hold all
 * that can be said of one value alone; the reader also checks how values fit together. */
#ifndef SIM_SCENARIO_JSON_SCHEMA_H
#define SIM_SCENARIO_JSON_SCHEMA_H

#include "replay/base/text.h"

/* The caller frees `bytes`. */
text json_schema_of_scenarios(void);
text json_schema_of_models(void);

#endif
