#include "nav/world/world.h"

#define LONGEST_TIMETABLE 1e9 /* seconds */

platform *platform_of_solid(const nav_world *world, uint32_t solid)
{
    for (uint32_t i = 0; i < world->platforms.count; i++) {
        platform *each = &world->platforms.items[i];
        if (each->stops.count && each->solid == solid)
            return each;
    }
    return NULL;
}

static bool timetable_is_valid(const nav_stop *stops, uint32_t count, double lap)
{
    double departure = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!box_is_valid(stops[i].box) ||
            !in_range(stops[i].time, departure - CONTACT, LONGEST_TIMETABLE) ||
            !in_range(stops[i].pause, 0, LONGEST_TIMETABLE))
            return false;
        departure = stops[i].time + stops[i].pause;
    }
    return count > 0 &&
           (lap == 0 || in_range(lap, departure - stops[0].time - CONTACT, LONGEST_TIMETABLE));
}

static void note_edit(nav_world *world, const platform *changed)
{
    nav_box all = changed->stops.items[0].box;
    for (uint32_t i = 1; i < changed->stops.count; i++)
        all = box_union(all, changed->stops.items[i].box);
    world_note_edit(world, cells_spanned(all));
}

nav_error nav_solid_make_platform(nav_world *world, nav_solid solid, const nav_stop *stops,
                                  uint32_t count, double lap)
{
    const solid_slot *slot = world_solid(world, solid);
    if (!slot)
        return NAV_ERROR_STALE;
    if (world->kind != NAV_WORLD_SURFACES || slot->kind != NAV_SOLID_OBSTACLE ||
        platform_of_solid(world, solid.index) || !timetable_is_valid(stops, count, lap))
        return NAV_ERROR_ARGUMENT;
    uint32_t index = 0;
    while (index < world->platforms.count && world->platforms.items[index].stops.count)
        index++;
    if (index == NAV_PLATFORM_LIMIT || count > NAV_STOP_LIMIT)
        return NAV_ERROR_LIMIT;
    platform made = {platform_deck(slot->box), solid.index, .lap = lap};
    if (!ARRAY_RESERVE(&world->pool, &world->platforms, index + 1) ||
        !ARRAY_ASSIGN(&world->pool, &made.stops, stops, count))
        return NAV_ERROR_MEMORY;
    world->platforms.count += index == world->platforms.count;
    world->platforms.items[index] = made;
    note_edit(world, &made);
    return NAV_OK;
}

void platform_note_move(nav_world *world, uint32_t solid, nav_box box)
{
    platform *moved = platform_of_solid(world, solid);
    if (!moved)
        return;
    nav_vec3 stop = moved->stops.items[moved->passed].box.min;
    bool leaves =
        nav_distance(box.min, stop) > nav_distance(moved->deck.bounds.min, stop) + CONTACT;
    moved->deck.bounds = box;
    if (leaves && moved->lap == 0 && moved->passed + 1 < moved->stops.count) {
        moved->passed++;
        note_edit(world, moved);
    }
}

void platform_note_removal(nav_world *world, uint32_t solid)
{
    platform *removed = platform_of_solid(world, solid);
    if (!removed)
        return;
    note_edit(world, removed);
    memory_free(&world->pool, removed->stops.items);
    *removed = (platform){.deck.bounds.min.x = INFINITY};
}

uint32_t platform_stop_near(const platform *which, nav_vec3 place)
{
    const nav_stop *stops = which->stops.items;
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < which->stops.count; i++) {
        nav_box box = stops[i].box;
        double distance = nav_distance(place, vec(clamp(place.x, box.min.x, box.max.x), box.max.y,
                                                  clamp(place.z, box.min.z, box.max.z)));
        bool is_better = best < which->passed || stops[i].pause > stops[best].pause;
        if (distance < least || (distance == least && is_better)) {
            least = distance;
            best = i;
        }
    }
    return best;
}

double platform_time_between(const platform *which, uint32_t from, uint32_t to)
{
    double time = which->stops.items[to].time - which->stops.items[from].time;
    return from <= to ? time : which->lap > 0 ? time + which->lap : INFINITY;
}
