#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for timegm and tm_gmtoff */
#include "sim/trace/clock.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DIGITS "0123456789"

enum { START_OF_2000 = 946684800 }; /* a near origin keeps fractions of a second precise */

bool clock_parse(const char *field, double *seconds, bool *has_date)
{
    struct tm date = {0}, clock = {0};
    const char *at = strptime(field, "%Y-%m-%d", &date);
    *has_date = at && strspn(field, DIGITS) == 4 && (*at == 'T' || *at == ' ');
    at = *has_date ? at + 1 : field;

    /* strptime has no hours past 23, which a stopwatch shows, and no fractions. */
    size_t digits = strspn(at, DIGITS);
    int hours = digits == 1 || digits == 2 ? (int)strtol(at, NULL, 10) : -1;
    if (hours < 0 || !(at = strptime(at + digits, ":%M:%S", &clock)))
        return false;
    *seconds = (hours * 60 + clock.tm_min) * 60 + clock.tm_sec;
    double place = 1;
    if (*at == '.' || *at == ',')
        while (*++at >= '0' && *at <= '9')
            *seconds += (*at - '0') * (place /= 10);
    if (*at && !(at = strptime(at, "%z", &clock)))
        return false;
    *seconds -= (double)clock.tm_gmtoff;
    if (*has_date)
        *seconds += (double)(timegm(&date) - START_OF_2000);
    return *at == '\0';
}
