#include "sim/audit/accepted.h"

#include "sim/audit/vicinity.h"
#include "sim/suite/suite.h"

#include <stdlib.h>

enum { SPARE_PLACES = 8 }; /* by which even a small spot may grow */

static bool load_one(const char *path, flaw_list *accepted, problem *why)
{
    scenario saved;
    if (!scenario_read(path, &saved, why))
        return false;
    const scenario_spot *was = &saved.spot;
    bool is_valid = was->given || FAIL(why, "%s has no \"spot\", so no audit wrote it", path);
    flaw *known = LIST_ADD(accepted);
    *LIST_ADD(&known->spot.places) = was->at;
    known->place_count = was->places;
    for (size_t i = 0; is_valid && i < was->kinds.count; i++) {
        known->kinds |= flaw_bit(was->kinds.items[i]);
        is_valid = flaw_bit(was->kinds.items[i]) ||
                   FAIL(why, "%s: \"%s\" is no kind of spot", path, was->kinds.items[i]);
    }
    scenario_free(&saved);
    return is_valid;
}

bool accepted_load(const char *path, flaw_list *accepted, problem *why)
{
    string_list files = {0};
    char *operand = copy_text(path);
    problem none; /* a folder that is still empty accepts nothing */
    suite_gather(&files, &operand, 1, false, &none);
    bool loaded = true;
    for (size_t i = 0; loaded && i < files.count; i++)
        loaded = load_one(files.items[i], accepted, why);
    string_list_free(&files);
    free(operand);
    return loaded;
}

static bool covers(const flaw *known, const flaw *found)
{
    size_t size = known->place_count ? known->place_count : known->spot.places.count;
    return (found->kinds & ~known->kinds) == 0 &&
           found->spot.places.count <= 2 * size + SPARE_PLACES;
}

void accepted_apply(const flaw_list *accepted, const char *standing, double reach, flaw_list *flaws)
{
    for (flaw_kind kind = 0; kind < FLAW_KIND_COUNT; kind++) {
        vicinity known = {.reach = reach};
        for (uint32_t index = 0; index < accepted->count; index++) {
            const flaw *each = &accepted->items[index];
            for (size_t i = 0; each->kinds >> kind & 1 && i < each->spot.places.count; i++)
                vicinity_add(&known, each->spot.places.items[i], index);
        }
        for (flaw *each = flaws->items; each < flaws->items + flaws->count; each++) {
            spot *found = &each->spot;
            for (size_t i = 0; each->kind == kind && !found->standing && i < found->places.count;
                 i++) {
                uint32_t near = vicinity_find(&known, found->places.items[i]);
                if (near != NO_PLACE && covers(&accepted->items[near], each))
                    found->standing = standing;
            }
        }
        vicinity_free(&known);
    }
}
