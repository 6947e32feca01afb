#include "sim/trace/clock.h"

#include <ctype.h>

/* Takes from `least` to `most` digits. */
static bool take_digits(const char **at, int least, int most, int *value)
{
    int count = 0;
    for (*value = 0; count < most && isdigit((unsigned char)**at); count++)
        *value = *value * 10 + *(*at)++ - '0';
    return count >= least;
}

static bool take(const char **at, char expected)
{
    if (**at != expected)
        return false;
    ++*at;
    return true;
}

static bool take_date(const char **at, int *days)
{
    int year, month, day;
    if (!take_digits(at, 4, 4, &year) || !take(at, '-') || !take_digits(at, 2, 2, &month) ||
        !take(at, '-') || !take_digits(at, 2, 2, &day) || !(take(at, 'T') || take(at, ' ')))
        return false;
    /* Counting years from March puts the leap day last. */
    const int from_march = (month + 9) % 12;
    year -= month < 3;
    *days = 365 * year + year / 4 - year / 100 + year / 400 + (153 * from_march + 2) / 5 + day;
    return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

static bool take_time(const char **at, double *seconds)
{
    int hour, minute, second;
    if (!take_digits(at, 1, 2, &hour) || !take(at, ':') || !take_digits(at, 2, 2, &minute) ||
        !take(at, ':') || !take_digits(at, 2, 2, &second))
        return false;
    *seconds = (hour * 60 + minute) * 60 + second;
    if (take(at, '.') || take(at, ',')) {
        double place = 1;
        for (int digit; take_digits(at, 1, 1, &digit);)
            *seconds += digit * (place /= 10);
    }
    return minute < 60 && second <= 60;
}

static bool take_zone(const char **at, double *seconds)
{
    const int sign = take(at, '+') ? 1 : take(at, '-') ? -1 : 0;
    if (sign == 0) {
        take(at, 'Z');
        return true;
    }
    int hours, minutes;
    if (!take_digits(at, 2, 2, &hours))
        return false;
    take(at, ':');
    take_digits(at, 0, 2, &minutes);
    *seconds -= sign * (hours * 60 + minutes) * 60;
    return true;
}

bool clock_parse(const char *field, double *seconds, bool *has_date)
{
    enum { DAYS_TO_2000 = 730426 }; /* a near origin keeps fractions of a second precise */
    const char *at = field;
    int days = 0;
    *has_date = take_date(&at, &days);
    if (!*has_date)
        at = field;
    if (!take_time(&at, seconds) || !take_zone(&at, seconds))
        return false;
    if (*has_date)
        *seconds += (days - DAYS_TO_2000) * 86400.0;
    return *at == '\0';
}
