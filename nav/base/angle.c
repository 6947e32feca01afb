#include "nav/base/angle.h"

#include "nav/base/geometry.h"

#define TAN_EIGHTH_PI 0.41421356237309503

/* Taylor's series, which within an eighth of a turn are good to the last bit or two. */
static rotation small_rotation(double x)
{
    double square = x * x, sine = 0, cosine = 0;
    static const double sine_terms[] = {
        -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0, 1 / 362880.0,
        -1 / 5040.0,          1 / 120.0,        -1 / 6.0,        1};
    static const double cosine_terms[] = {
        1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
        1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -0.5};
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        sine = sine * square + sine_terms[i];
        cosine = cosine * square + cosine_terms[i];
    }
    return (rotation){x * sine, 1 + cosine * square};
}

rotation rotation_by(double turns)
{
    if (!(fabs(turns) < 1e15))
        turns = 0;
    int64_t quarters = (int64_t)(4 * turns + (turns < 0 ? -0.5 : 0.5));
    rotation rest = small_rotation((turns - (double)quarters / 4) * RADIANS_PER_TURN);
    if (quarters & 1)
        rest = (rotation){rest.cosine, -rest.sine};
    return quarters & 2 ? (rotation){-rest.sine, -rest.cosine} : rest;
}

double turns_of(double sine, double cosine)
{
    double low = lesser(fabs(sine), fabs(cosine)), high = greater(fabs(sine), fabs(cosine));
    if (!(high > 0))
        return 0;
    /* The series is slow near an eighth of a turn, so such an angle is measured from there. */
    bool is_steep = low > TAN_EIGHTH_PI * high;
    double tangent = is_steep ? (low - high) / (low + high) : low / high;
    double sum = 0;
#pragma GCC unroll 9
    for (int power = 17; power > 0; power -= 2)
        sum = 1.0 / power - sum * (tangent * tangent);
    double turns = tangent * sum * (1 / RADIANS_PER_TURN) + (is_steep ? 0.125 : 0);
    turns = fabs(sine) > fabs(cosine) ? 0.25 - turns : turns;
    turns = cosine < 0 ? 0.5 - turns : turns;
    return sine < 0 ? -turns : turns;
}
