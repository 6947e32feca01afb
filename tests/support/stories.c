#include "tests/support/stories.h"

#include "tests/support/check.h"
#include "tests/support/program.h"

const char STUCK_IN_A_TUNNEL[] =
    "{'name': 'tunnel', 'world': {'fill': ["
    "  {'from': [0,0,0], 'to': [17,5,2], 'block': 'stone'},"
    "  {'from': [6,1,1], 'to': [16,4,1], 'block': 'air'},"
    "  {'from': [1,2,1], 'to': [5,4,1], 'block': 'air'},"
    "  {'from': [6,3,1], 'to': [6,4,1], 'block': 'oak_leaves'}]},"
    " 'agents': [{'id': 'bot', 'at': [10.5,1,1.5], 'model': 'legacy', 'goals': [{'to': "
    "[2.5,2,1.5]}]},"
    "            {'id': 'other', 'at': [15.5,1,1.5]}],"
    " 'events': [{'time': 0.5, 'fill': [{'at': [12,1,1], 'block': 'gold_block'}]}]}";

const char *story_record(const char *json)
{
    const char *path = scratch_path("story.replay");
    program_result result = WAYPROOF("run", scratch_json("story.json", json), "--record", path);
    if (result.status > 1)
        fail_msg("%s%s", result.out, result.err);
    return path;
}

story story_open(const char *json, view_request request)
{
    problem why;
    story opened = {.recording = replay_open(story_record(json), &why)};
    if (opened.recording)
        opened.scene = scene_create(opened.recording);
    if (!opened.scene || !scene_open(opened.scene, &request, &opened.view, &why))
        fail_msg("%s", why.text);
    return opened;
}

void story_close(story *opened)
{
    scene_destroy(opened->scene);
    replay_close(opened->recording);
}

screen_point story_pixel(const story *opened, nav_vec3 point)
{
    camera eye = scene_camera(opened->scene, &opened->view);
    return camera_project(&eye, point);
}
