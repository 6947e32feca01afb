/* The names of the API's enumerations. */
#include "nav/base/memory.h"

#define NAME_OF(names, value) ((size_t)(value) < COUNT_OF(names) ? (names)[value] : "unknown")

const char *nav_error_name(nav_error error)
{
    static const char *const names[] = {
        [NAV_OK] = "ok",
        [NAV_ERROR_MEMORY] = "out of memory",
        [NAV_ERROR_ARGUMENT] = "invalid argument",
        [NAV_ERROR_LIMIT] = "over a limit",
        [NAV_ERROR_STALE] = "stale handle",
    };
    return NAME_OF(names, error);
}

const char *nav_physics_name(nav_physics physics)
{
    static const char *const names[] = {
        [NAV_PHYSICS_JAVA] = "java", [NAV_PHYSICS_PRISMARINE] = "prismarine"};
    return NAME_OF(names, physics);
}

const char *nav_body_shape_name(nav_body_shape shape)
{
    static const char *const names[] = {[NAV_BODY_BOX] = "box", [NAV_BODY_CAPSULE] = "capsule"};
    return NAME_OF(names, shape);
}

const char *nav_pose_name(nav_pose pose)
{
    static const char *const names[] = {
        [NAV_POSE_STANDING] = "standing",
        [NAV_POSE_CROUCHING] = "crouching",
        [NAV_POSE_SWIMMING] = "swimming",
    };
    return NAME_OF(names, pose);
}

const char *nav_action_name(nav_action_kind kind)
{
    static const char *const names[] = {[NAV_ACTION_NONE] = "none",
                                        [NAV_ACTION_USE] = "use",
                                        [NAV_ACTION_DIG] = "dig",
                                        [NAV_ACTION_PLACE] = "place"};
    return NAME_OF(names, kind);
}

const char *nav_rejection_name(nav_rejection rejection)
{
    static const char *const names[] = {
        [NAV_REJECTION_UNSUPPORTED] = "unsupported",
        [NAV_REJECTION_STEEP] = "steep",
        [NAV_REJECTION_RISER] = "riser",
        [NAV_REJECTION_WALL] = "wall",
        [NAV_REJECTION_CEILING] = "ceiling",
        [NAV_REJECTION_OBSTACLE] = "obstacle",
        [NAV_REJECTION_OUTSIDE] = "outside",
    };
    return NAME_OF(names, rejection);
}

const char *nav_move_name(nav_move_kind kind)
{
    static const char *const names[] = {
        [NAV_MOVE_NONE] = "none",
        [NAV_MOVE_WALK] = "walk",
        [NAV_MOVE_DIAGONAL] = "diagonal",
        [NAV_MOVE_STEP] = "step",
        [NAV_MOVE_JUMP] = "jump",
        [NAV_MOVE_DROP] = "drop",
        [NAV_MOVE_GAP] = "gap",
        [NAV_MOVE_CLIMB] = "climb",
        [NAV_MOVE_SWIM] = "swim",
        [NAV_MOVE_SHORTCUT] = "shortcut",
        [NAV_MOVE_LINK_JUMP] = "link_jump",
        [NAV_MOVE_LINK_CLIMB] = "link_climb",
        [NAV_MOVE_USE] = "use",
        [NAV_MOVE_DIG] = "dig",
        [NAV_MOVE_PLACE] = "place",
        [NAV_MOVE_TOWER] = "tower",
        [NAV_MOVE_RIDE] = "ride",
    };
    return NAME_OF(names, kind);
}

const char *nav_link_verdict_name(nav_link_verdict verdict)
{
    static const char *const names[] = {
        [NAV_LINK_USABLE] = "usable",
        [NAV_LINK_ONE_WAY] = "it goes one way",
        [NAV_LINK_NO_START] = "there is nowhere to stand near its start",
        [NAV_LINK_NO_END] = "there is nowhere to stand near its end",
        [NAV_LINK_GOES_NOWHERE] = "both of its ends are at the same stance",
        [NAV_LINK_OBSTRUCTED] = "its trajectory is obstructed",
        [NAV_LINK_FOREIGN] = "it is an outside pathfinder's",
        [NAV_LINK_HARMFUL] = "its trajectory harms the body",
    };
    return NAME_OF(names, verdict);
}

const char *nav_algorithm_name(nav_algorithm algorithm)
{
    static const char *const names[] = {
        [NAV_ALGORITHM_ASTAR] = "astar",     [NAV_ALGORITHM_DIJKSTRA] = "dijkstra",
        [NAV_ALGORITHM_BFS] = "bfs",         [NAV_ALGORITHM_BIDIRECTIONAL] = "bidirectional",
        [NAV_ALGORITHM_JPS] = "jps",         [NAV_ALGORITHM_DSTAR] = "dstar",
        [NAV_ALGORITHM_FLOW] = "flow",       [NAV_ALGORITHM_AREAS] = "areas",
        [NAV_ALGORITHM_DEFAULT] = "default",
    };
    return NAME_OF(names, algorithm);
}

const char *nav_stage_name(nav_stage stage)
{
    static const char *const names[] = {
        [NAV_STAGE_PATH] = "path",
        [NAV_STAGE_SPARSE] = "sparse",
        [NAV_STAGE_WIDENED] = "widened",
    };
    return NAME_OF(names, stage);
}

const char *nav_status_name(nav_status status)
{
    static const char *const names[] = {
        [NAV_STATUS_IDLE] = "idle",
        [NAV_STATUS_PLANNING] = "planning",
        [NAV_STATUS_MOVING] = "moving",
        [NAV_STATUS_WAITING] = "waiting",
        [NAV_STATUS_RECOVERING] = "recovering",
        [NAV_STATUS_ARRIVED] = "arrived",
        [NAV_STATUS_UNREACHABLE] = "unreachable",
        [NAV_STATUS_BLOCKED] = "blocked",
        [NAV_STATUS_STUCK] = "stuck",
        [NAV_STATUS_TIMEOUT] = "timeout",
        [NAV_STATUS_STOPPED] = "stopped",
        [NAV_STATUS_LOST] = "lost",
        [NAV_STATUS_HARMED] = "harmed",
        [NAV_STATUS_FELL] = "fell",
    };
    return NAME_OF(names, status);
}

const char *nav_activity_name(nav_activity activity)
{
    static const char *const names[] = {
        [NAV_ACTIVITY_IDLE] = "idle",
        [NAV_ACTIVITY_MOVING] = "moving",
        [NAV_ACTIVITY_JUMPING] = "jumping",
        [NAV_ACTIVITY_CLIMBING] = "climbing",
    };
    return NAME_OF(names, activity);
}

const char *nav_event_name(nav_event_kind kind)
{
    static const char *const names[] = {
        [NAV_EVENT_ROUTE] = "route",           [NAV_EVENT_CHOSE] = "chose",
        [NAV_EVENT_STRUCK_OFF] = "struck_off", [NAV_EVENT_WAITS] = "waits",
        [NAV_EVENT_STALLED] = "stalled",       [NAV_EVENT_BACKED_OFF] = "backed_off",
        [NAV_EVENT_SHUNNED] = "shunned",       [NAV_EVENT_FINISHED] = "finished",
    };
    return NAME_OF(names, kind);
}

const char *nav_reason_name(nav_reason reason)
{
    static const char *const names[] = {
        [NAV_REASON_NONE] = "none",
        [NAV_REASON_NEW_GOAL] = "new_goal",
        [NAV_REASON_WORLD_CHANGED] = "world_changed",
        [NAV_REASON_QUARRY_MOVED] = "quarry_moved",
        [NAV_REASON_WAY_BARRED] = "way_barred",
        [NAV_REASON_DISPLACED] = "displaced",
        [NAV_REASON_NO_PROGRESS] = "no_progress",
        [NAV_REASON_MISSED_LANDING] = "missed_landing",
        [NAV_REASON_REROUTED] = "rerouted",
        [NAV_REASON_NO_STANCE] = "no_stance",
        [NAV_REASON_NO_ROUTE] = "no_route",
        [NAV_REASON_OUT_OF_WORK] = "out_of_work",
        [NAV_REASON_MODELS_DISAGREE] = "models_disagree",
        [NAV_REASON_NO_OTHER_WAY] = "no_other_way",
        [NAV_REASON_TOO_MANY_RECOVERIES] = "too_many_recoveries",
        [NAV_REASON_THREATENED] = "threatened",
        [NAV_REASON_CAUGHT] = "caught",
        [NAV_REASON_ESCAPED] = "escaped",
        [NAV_REASON_OBSTRUCTED] = "obstructed",
        [NAV_REASON_REOPENED] = "reopened",
        [NAV_REASON_NO_REQUEST] = "no request",
        [NAV_REASON_FALSE_ARRIVAL] = "false arrival",
        [NAV_REASON_FATAL_FALL] = "fatal fall",
        [NAV_REASON_DROWNED] = "drowned",
        [NAV_REASON_ACTION_FAILED] = "action_failed",
        [NAV_REASON_DEADLY] = "deadly",
        [NAV_REASON_SHORT_OF_AIR] = "short_of_air",
        [NAV_REASON_HURT] = "hurt",
    };
    return NAME_OF(names, reason);
}

bool nav_status_is_final(nav_status status)
{
    return status >= NAV_STATUS_ARRIVED;
}
