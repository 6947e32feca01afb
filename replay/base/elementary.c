#include "replay/base/elementary.h"

#include <math.h>
#include <stdbool.h>

/* Each constant is in two parts. The first is short, so that its whole multiples are exact. */
#define RIGHT_ANGLE_HEAD 0x1.921fb544p+0
#define RIGHT_ANGLE_TAIL 0x1.0b4611a626331p-34
#define LOG_2_HEAD 0x1.62e42feep-1
#define LOG_2_TAIL 0x1.a39ef35793c76p-33

enum { SERIES_TERMS = 10 }; /* past the last bit, for the small arguments that a series is given */

/* `radians` is at most 45 degrees. */
static angle angle_past(double right_angles, double radians)
{
    if (isnan(radians))
        return (angle){radians, radians};
    double sine = 1, cosine = 1;
    for (int n = 2 * SERIES_TERMS; n > 0; n -= 2) {
        sine = 1 - sine * radians * radians / (n * (n + 1));
        cosine = 1 - cosine * radians * radians / (n * (n - 1));
    }
    angle made = {sine * radians, cosine};
    for (int left = ((int)fmod(right_angles, 4) + 4) % 4; left > 0; left--)
        made = (angle){made.cosine, -made.sine};
    return made;
}

angle angle_of_degrees(double degrees)
{
    double turn = fmod(degrees, 360); /* exact */
    double quarters = floor(turn / 90 + 0.5);
    return angle_past(quarters, (turn - 90 * quarters) * (M_PI / 180));
}

angle angle_of_radians(double radians)
{
    double turn = fabs(radians) < 1e6 ? radians : fmod(radians, 2 * M_PI);
    double quarters = floor(turn / M_PI_2 + 0.5);
    return angle_past(quarters, turn - quarters * RIGHT_ANGLE_HEAD - quarters * RIGHT_ANGLE_TAIL);
}

/* x + x^3 s / 3 + x^5 s^2 / 5 + ...: atanh for a sign of 1, and atan for -1. */
static double odd_series(double x, double sign)
{
    double sum = 0;
    for (int n = 4 * SERIES_TERMS + 1; n > 1; n -= 2)
        sum = sign * x * x * (1.0 / n + sum);
    return x + x * sum;
}

static double atan_up_to_one(double x)
{
    return x > M_SQRT2 - 1 ? M_PI_4 + odd_series((x - 1) / (x + 1), -1) : odd_series(x, -1);
}

double elementary_atan2(double y, double x)
{
    double rise = fabs(y), run = fabs(x);
    double acute = rise == run  ? (rise == 0 ? 0 : M_PI_4)
                   : rise < run ? atan_up_to_one(rise / run)
                                : M_PI_2 - atan_up_to_one(run / rise);
    return copysign(signbit(x) ? M_PI - acute : acute, y);
}

double elementary_exp(double x)
{
    if (!(fabs(x) < 1000))
        return x > 0 ? INFINITY : x < 0 ? 0 : x;
    double doublings = floor(x / M_LN2 + 0.5);
    double rest = x - doublings * LOG_2_HEAD - doublings * LOG_2_TAIL;
    double sum = 1;
    for (int n = 2 * SERIES_TERMS; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

double elementary_log(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < M_SQRT1_2) {
        rest *= 2;
        doublings--;
    }
    return doublings * LOG_2_HEAD +
           (2 * odd_series((rest - 1) / (rest + 1), 1) + doublings * LOG_2_TAIL);
}

static double power_by_squaring(double base, unsigned exponent)
{
    double product = 1;
    for (; exponent > 0; exponent /= 2) {
        product *= exponent % 2 ? base : 1;
        base *= base;
    }
    return product;
}

static double power_of_positive(double base, double exponent)
{
    double size = fabs(exponent);
    if (base == 1 || exponent == 0.5)
        return sqrt(base);
    if (size == floor(size) && (size <= 64 || (base == 2 && size < 1024))) {
        double product = power_by_squaring(base, (unsigned)size);
        return exponent < 0 ? 1 / product : product;
    }
    return elementary_exp(exponent * elementary_log(base));
}

double elementary_pow(double base, double exponent)
{
    bool is_whole = exponent == floor(exponent);
    if (base < 0 && isfinite(base) && !is_whole)
        return NAN;
    double size = power_of_positive(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
