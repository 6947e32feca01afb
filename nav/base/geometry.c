#include "nav/base/geometry.h"

double nav_distance(nav_vec3 a, nav_vec3 b)
{
    return vec_length(vec_sub(b, a));
}

nav_cell nav_cell_at(nav_vec3 point)
{
    return cell_of(point);
}

bool box_sweep(nav_box moving, nav_vec3 travel, nav_box fixed, interval *during)
{
    /* Whether they meet allows for contact. Where they meet does not, so that a box stopped
     * there touches and has not sunk in. */
    interval exact = {0, 1};
    interval deep = {0, 1};
    for (axis along = AXIS_X; along <= AXIS_Z; along++) {
        double near = *vec_part(&fixed.min, along) - *vec_part(&moving.max, along);
        double far = *vec_part(&fixed.max, along) - *vec_part(&moving.min, along);
        double speed = *vec_part(&travel, along);
        if (speed == 0) {
            if (near >= -CONTACT || far <= CONTACT)
                return false;
            continue;
        }
        double enter = (speed > 0 ? near : far) / speed;
        double leave = (speed > 0 ? far : near) / speed;
        double slack = CONTACT / fabs(speed);
        exact = (interval){greater(exact.min, enter), lesser(exact.max, leave)};
        deep = (interval){greater(deep.min, enter + slack), lesser(deep.max, leave - slack)};
    }
    *during = exact;
    return deep.min < deep.max;
}
