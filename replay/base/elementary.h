/* Elementary functions from + - * / and sqrt alone. libm's give other bits on other processors.
 * These are good to a few units in the last place, and take the same special values. */
#ifndef REPLAY_BASE_ELEMENTARY_H
#define REPLAY_BASE_ELEMENTARY_H

typedef struct {
    double sine, cosine;
} angle;

angle angle_of_degrees(double degrees); /* exact at every right angle */
angle angle_of_radians(
    double radians); /* past a million, it loses a digit with each power of ten */

double elementary_atan2(double y, double x);
double elementary_exp(double x);
double elementary_log(double x);

/* Its relative error grows with the logarithm of the result. Whole results are exact for whole
 * arguments. */
double elementary_pow(double base, double exponent);

#endif
