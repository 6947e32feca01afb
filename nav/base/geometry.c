#include "nav/base/geometry.h"

double nav_distance(nav_vec3 a, nav_vec3 b)
{
    return vec_length(vec_sub(b, a));
}

nav_cell nav_cell_at(nav_vec3 point)
{
    return cell_of(point);
}

bool box_passage(nav_box moving, nav_vec3 travel, nav_box fixed, passage *during)
{
    /* Whether they meet allows for contact. Where they meet does not, so that a box stopped at
     * `enter` touches and has not sunk in. */
    passage exact = {0, 1};
    passage deep = {0, 1};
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
        exact = (passage){greater(exact.enter, enter), lesser(exact.leave, leave)};
        deep = (passage){greater(deep.enter, enter + slack), lesser(deep.leave, leave - slack)};
    }
    *during = exact;
    return deep.enter < deep.leave;
}
