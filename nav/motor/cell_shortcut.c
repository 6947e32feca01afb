/* The tests of a shortcut that look at the cells along it. */
#include "nav/motor/shared.h"

#define SAMPLE_SPACING 0.25

static int32_t count_samples(const leg *shortcut)
{
    return floor_int(vec_length(leg_span(shortcut)) / SAMPLE_SPACING) + 1;
}

bool cells_are_open(const mover *who, const leg *shortcut, bool needs_floor)
{
    int32_t samples = count_samples(shortcut);
    for (int32_t i = 1; i < samples; i++) {
        nav_vec3 feet =
            vec_advance(shortcut->from.position, leg_span(shortcut), (double)i / samples);
        nav_box line = box_grow(box_of_point(feet), 1e-5, 0);
        nav_box column =
            box_between_heights(box_of_cell(cell_of(feet)), feet.y, feet.y + who->body.height);
        bool floored = !needs_floor ||
                       view_supports(&who->view, box_between_heights(line, feet.y, feet.y + 1));
        if (!floored || !view_fits(&who->view, column))
            return false;
    }
    return true;
}

static double dearest_under(const mover *who, nav_vec3 feet)
{
    double highest = 0;
    cell_range cells = cells_met(box_between_heights(stance_box(who, feet), 0, 1));
    FOR_CELLS (cell, cells)
        highest = greater(highest, ground_multiplier(who, vec(cell.x + 0.5, feet.y, cell.z + 0.5)));
    return highest;
}

bool cells_are_affordable(const mover *who, const shortcut_limits *limits, const leg *shortcut,
                          ground_follower *follow, void *context)
{
    nav_vec3 feet = shortcut->from.position, end = shortcut->move.to.position;
    double length = level_distance(feet, end);
    int32_t samples = count_samples(shortcut);
    nav_vec3 step = vec_scale(leg_span(shortcut), 1.0 / samples);
    double dearest = greater(limits->highest_multiplier, greater(dearest_under(who, limits->first),
                                                                 dearest_under(who, limits->last)));

    double weighted_length = 0;
    for (int32_t i = 0; i < samples; i++) {
        if (!follow)
            feet = vec_add(feet, step);
        else if (!follow(context, &feet, step))
            return false;
        if (dearest_under(who, feet) > dearest)
            return false;
        weighted_length += ground_multiplier(who, feet) * length / samples;
    }
    /* Sampling and widening both blur the sum, by up to a cell of the dearest ground. */
    return fabs(feet.y - end.y) < 1e-3 &&
           weighted_length <= limits->weighted_length + limits->highest_multiplier;
}
