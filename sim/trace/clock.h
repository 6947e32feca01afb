/* Times as logs print them. */
#ifndef SIM_TRACE_CLOCK_H
#define SIM_TRACE_CLOCK_H

#include <stdbool.h>

/* "12:30:05.25", or an ISO 8601 date and time with or without a zone. The seconds are counted from
 * a fixed moment, which for a time alone is midnight. False if `field` is neither. */
bool clock_parse(const char *field, double *seconds, bool *has_date);

#endif
