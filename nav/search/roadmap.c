#include "nav/search/roadmap.h"

uint32_t roadmap_find(const roadmap *map, nav_vec3 position)
{
    return table_find(&map->by_position, hash_add_point(0, position));
}

bool roadmap_add_place(roadmap *map, nav_stance stance, node_id node)
{
    /* A body that coasts comes to rest only near a place, but is known to be where it starts. */
    double slack = map->places.count && motor_coasts(map->who) ? map->who->motor->precision : 0;
    roadmap_place place = {stance, node, box_grow(stance_box(map->who, stance.position), slack, 0),
                           .first_into = NO_INDEX, .onward = NO_INDEX};
    return roadmap_find(map, stance.position) != NO_INDEX ||
           (ARRAY_PUSH(map->pool, &map->places, place) &&
            table_insert(map->pool, &map->by_position, hash_add_point(0, stance.position),
                         map->places.count - 1));
}

bool roadmap_add_road(roadmap *map, uint32_t from, nav_move move, node_id node)
{
    if (!roadmap_add_place(map, move.to, node))
        return false;
    uint32_t to = roadmap_find(map, move.to.position), index = map->roads.count;
    roadmap_place *start = &map->places.items[from], *end = &map->places.items[to];
    road added = {{to, (uint8_t)move.kind, (uint16_t)move.style, move.cost}, from, end->first_into};
    if (!ARRAY_PUSH(map->pool, &map->roads, added))
        return false;
    start->first_road = start->end_road ? start->first_road : index;
    start->end_road = index + 1;
    end->first_into = index;
    return true;
}

static bool set_onward(roadmap *map, uint32_t place, uint32_t onward)
{
    if (map->places.items[place].onward != NO_INDEX)
        return true;
    map->places.items[place].onward = onward;
    map->places.items[place].roads_left = map->places.items[onward].roads_left + (onward != place);
    return ARRAY_PUSH(map->pool, &map->goals, place);
}

bool roadmap_add_goal(roadmap *map, uint32_t place)
{
    return place == NO_INDEX || set_onward(map, place, place);
}

/* A breadth-first search back from the goals, whose list is its queue. */
bool roadmap_finish(roadmap *map, roadmap_goal goal)
{
    for (uint32_t i = 0; i < map->goals.count; i++) {
        uint32_t place = map->goals.items[i], into = map->places.items[place].first_into;
        for (; into != NO_INDEX; into = map->roads.items[into].next_into) {
            if (!set_onward(map, map->roads.items[into].from, place))
                return false;
        }
    }
    map->goal = map->places.items[0].onward == NO_INDEX ? GOAL_NONE : goal;
    return true;
}

leg roadmap_leg(const roadmap *map, const road *taken)
{
    graph_edge edge = taken->edge;
    return (leg){map->places.items[taken->from].stance,
                 {map->places.items[edge.to].stance, (nav_move_kind)edge.kind, edge.style,
                  .cost = edge.cost}};
}
