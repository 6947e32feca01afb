/* A campaign's findings in the forms that `audit` and `soak` have for their spots. */
#ifndef FUZZ_CAMPAIGN_FORMS_H
#define FUZZ_CAMPAIGN_FORMS_H

#include "fuzz/campaign/report.h"
#include "sim/cli/report/spots.h"

/* `from` names the user's world, and `error` says why the campaign is no proof. Either may be NULL.
 */
bool forms_write(const spot_forms *forms, const campaign_report *made, const char *from,
                 const char *error, problem *why);

#endif
