/* The keys of a link. */
#include "replay/base/vector.h"
#include "sim/scenario/schema.h"

static const char *const kind_names[] = {
    [NAV_LINK_JUMP] = "jump", [NAV_LINK_CLIMB] = "climb", NULL};

static const field link_fields[] = {
    NEED("kind", nav_link, kind, CHOICE(kind_names)),
    NEED("from", nav_link, from, &position_type),
    SHOW("to", nav_link, to, &position_type),
    KEY("offset", nav_link, to, &displacement_type),
    KEY("arc_height", nav_link, arc_height, NUMBER(0, NAV_LINK_SPAN_LIMIT)),
    KEY("duration", nav_link, duration, POSITIVE(NAV_LINK_DURATION_LIMIT)),
    KEY("bidirectional", nav_link, bidirectional, &bool_type),
    END,
};

static void start_link(void *record, int kind UNUSED)
{
    *(nav_link *)record = nav_link_defaults(NAV_LINK_JUMP);
}

static bool finish_link(reader *in, const cJSON *node, void *record)
{
    nav_link *link = record;
    bool relative = json_member(node, "offset");
    if (relative == (json_member(node, "to") != NULL))
        return REFUSE(in, node, "a link takes either \"to\" or \"offset\"");
    if (relative)
        link->to = vec3_add(link->from, link->to);
    double span = nav_distance(link->from, link->to);
    if (span > NAV_LINK_SPAN_LIMIT)
        return REFUSE(in, node, "its ends are %.15g apart, over the limit of %d", span,
                      NAV_LINK_SPAN_LIMIT);
    return check_position(in, node, link->to);
}

static const value_type link_type = {AS_RECORD(nav_link, link_fields), .start = start_link,
                                     .finish = finish_link};
const value_type links_type = {AS_LIST(&link_type), .max = NAV_LINK_LIMIT, .spread = true};
