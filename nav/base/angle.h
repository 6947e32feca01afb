/* Trigonometry from + - * / and sqrt alone, so that it gives the same bits everywhere. Angles are
 * in turns, of which whole ones can be dropped without rounding. */
#ifndef NAV_BASE_ANGLE_H
#define NAV_BASE_ANGLE_H

#define RADIANS_PER_TURN 6.283185307179586

typedef struct {
    double sine, cosine;
} rotation;

/* Exact at each quarter turn. What is not finite counts as 0. */
rotation rotation_by(double turns);

/* The angle, from -0.5 to 0.5 and good to 1e-9, whose sine and cosine are in this ratio. */
double turns_of(double sine, double cosine);

#endif
