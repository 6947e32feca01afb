#include "sim/oracle/signs.h"

static sign_listener *current;

void signs_listen(sign_listener *listener)
{
    current = listener;
}

void signs_give(sign topic, int64_t circumstance, int64_t degree)
{
    if (current)
        current(topic, circumstance, degree);
}

void signs_give_share(sign topic, int64_t circumstance, double used, double limit)
{
    if (used > 0 && limit > 0)
        signs_give(topic, circumstance, used < limit ? (int64_t)(8 * used / limit) : 8);
}
