#include "sim/audit/accepted.h"

#include "sim/audit/vicinity.h"
#include "sim/suite/suite.h"

#include <stdlib.h>

#define SAME_PLACE 0.75 /* in spacings */
#define GROWTH 0.2      /* by which an edit nearby may swell a spot, with no new fault */

static bool load_one(const char *path, known_spots *known, problem *why)
{
    scenario saved;
    if (!scenario_read(path, &saved, why))
        return false;
    const scenario_spot *was = &saved.spot;
    bool is_valid = was->given || FAIL(why, "%s has no \"spot\", so no audit wrote it", path);
    known_spot *added = LIST_ADD(known);
    *added = (known_spot){.at = was->at, was->places};
    for (size_t i = 0; is_valid && i < was->kinds.count; i++) {
        added->kinds |= flaw_bit(was->kinds.items[i]);
        is_valid = flaw_bit(was->kinds.items[i]) ||
                   FAIL(why, "%s: \"%s\" is no kind of spot", path, was->kinds.items[i]);
    }
    scenario_free(&saved);
    return is_valid;
}

bool accepted_load(const char *path, known_spots *known, problem *why)
{
    string_list files = {0};
    char *operand = copy_text(path);
    problem none; /* a folder that is still empty accepts nothing */
    suite_gather(&files, &operand, 1, false, &none);
    bool loaded = true;
    for (size_t i = 0; loaded && i < files.count; i++)
        loaded = load_one(files.items[i], known, why);
    string_list_free(&files);
    free(operand);
    return loaded;
}

void accepted_mark_known(known_spots known, double spacing, flaw_list *flaws)
{
    FOR_EACH (flaw, each, flaws) {
        spot *found = &each->spot;
        vicinity places = {.reach = SAME_PLACE * spacing};
        for (size_t i = 0; known.count > 0 && i < found->places.count; i++)
            vicinity_add(&places, found->places.items[i], 0);
        FOR_EACH (const known_spot, was, &known)
            if (!found->standing && (each->kinds & ~was->kinds) == 0 &&
                (double)found->places.count <= (1 + GROWTH) * (double)was->place_count &&
                vicinity_find(&places, was->at) != NO_PLACE)
                found->standing = "known";
        vicinity_free(&places);
    }
}

static bool is_old(const flaw *found, const vicinity *old)
{
    scenario_points places = found->spot.places;
    size_t shared = 0;
    for (size_t i = 0; i < places.count; i++) {
        uint32_t kinds = vicinity_find(old, places.items[i]);
        shared += kinds != NO_PLACE && (found->kinds & ~kinds) == 0;
    }
    return (double)places.count <= (1 + GROWTH) * (double)shared;
}

void accepted_mark_old(const flaw_list *before, double spacing, flaw_list *flaws)
{
    for (flaw_kind kind = 0; kind < FLAW_KIND_COUNT; kind++) {
        vicinity old = {.reach = SAME_PLACE * spacing};
        FOR_EACH (const flaw, each, before)
            for (size_t i = 0; each->kind == kind && i < each->spot.places.count; i++)
                vicinity_add(&old, each->spot.places.items[i], each->kinds);
        FOR_EACH (flaw, each, flaws)
            if (each->kind == kind && !each->spot.standing && is_old(each, &old))
                each->spot.standing = "old";
        vicinity_free(&old);
    }
}
