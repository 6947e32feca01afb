#include "sim/oracle/signs.h"

#include <math.h>

static sign_listener *current;
static const void *current_user;

void signs_listen(sign_listener *listener, const void *user)
{
    current = listener;
    current_user = user;
}

void signs_give(sign topic, int64_t circumstance, int64_t degree)
{
    if (current)
        current(current_user, topic, circumstance, degree);
}

void signs_give_share(sign topic, int64_t circumstance, double used, double limit)
{
    if (used > 0 && limit > 0)
        signs_give(topic, circumstance, (int64_t)(SIGN_WHOLE_SHARE * fmin(used / limit, 1)));
}
