#include "sim/soak/failures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *scenario_of(const failed_trip *failed)
{
    return text_format("%s.json", failed->stem);
}

static char *replay_of(const failed_trip *failed)
{
    return text_format("%s.replay", failed->stem);
}

static void drop_files(failed_trip *failed)
{
    if (failed->stem && failed->made_files) {
        char *paths[] = {scenario_of(failed), replay_of(failed)};
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            remove(paths[i]);
            free(paths[i]);
        }
    }
    free(failed->stem);
    failed->stem = NULL;
}

static bool is_shown_already(const soak_failures *self, const failed_trip *added)
{
    for (size_t i = 0; i < self->with_files.count; i++) {
        const failed_trip *shown = &self->trips.items[self->with_files.items[i]];
        if (nav_distance(shown->at, added->at) < self->reach &&
            strcmp(shown->status, added->status) == 0)
            return true;
    }
    return false;
}

void failures_add(soak_failures *self, failed_trip added)
{
    if (is_shown_already(self, &added))
        drop_files(&added);
    else
        *LIST_ADD(&self->with_files) = self->trips.count;
    *LIST_ADD(&self->trips) = added;
}

/* ---- Grouping ---- */

typedef LIST(size_t) index_list;
typedef LIST(index_list) group_list; /* each of trips, in order */

/* Of the trips whose status is that of trip `first`. */
static void add_groups(const soak_failures *self, size_t first, bool *is_grouped,
                       group_list *groups)
{
    const failed_trip *trips = self->trips.items;
    index_list alike = {0};
    scenario_points points = {0};
    for (size_t i = first; i < self->trips.count; i++) {
        if (strcmp(trips[i].status, trips[first].status) != 0)
            continue;
        *LIST_ADD(&alike) = i;
        *LIST_ADD(&points) = trips[i].at;
        is_grouped[i] = true;
    }
    uint32_t *numbers = allocate(points.count, sizeof *numbers);
    size_t base = groups->count;
    spots_group(points, self->reach, numbers);
    for (size_t i = 0; i < alike.count; i++) {
        size_t number = base + numbers[i];
        index_list *group = number < groups->count ? &groups->items[number] : LIST_ADD(groups);
        *LIST_ADD(group) = alike.items[i];
    }
    free(numbers);
    free(points.items);
    free(alike.items);
}

static int largest_first(const void *left, const void *right)
{
    const index_list *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->items[0] > b->items[0]) - (a->items[0] < b->items[0]);
}

static void add_spot(soak_failures *self, index_list group, size_t trip_count, spot_list *spots)
{
    const failed_trip *first = &self->trips.items[group.items[0]];
    spot made = {first->status,
                 first->at,
                 .traffic = (double)group.count / (double)trip_count,
                 .explanation = copy_text(first->explanation),
                 .scenario = scenario_of(first),
                 .replay = replay_of(first)};
    for (size_t i = 0; i < group.count; i++) {
        failed_trip *each = &self->trips.items[group.items[i]];
        *LIST_ADD(&made.places) = each->at;
        each->spot = spots->count;
        if (each != first)
            drop_files(each);
    }
    *LIST_ADD(spots) = made;
}

spot_list failures_group(soak_failures *self, size_t trip_count)
{
    group_list groups = {0};
    bool *is_grouped = allocate(self->trips.count, sizeof *is_grouped);
    for (size_t i = 0; i < self->trips.count; i++)
        if (!is_grouped[i])
            add_groups(self, i, is_grouped, &groups);
    free(is_grouped);
    if (groups.count > 1)
        qsort(groups.items, groups.count, sizeof *groups.items, largest_first);

    spot_list spots = {0};
    for (size_t i = 0; i < groups.count; i++) {
        add_spot(self, groups.items[i], trip_count, &spots);
        free(groups.items[i].items);
    }
    free(groups.items);
    return spots;
}

void failures_free(soak_failures *self)
{
    for (size_t i = 0; i < self->trips.count; i++) {
        free(self->trips.items[i].explanation);
        free(self->trips.items[i].stem);
    }
    free(self->trips.items);
    free(self->with_files.items);
}
