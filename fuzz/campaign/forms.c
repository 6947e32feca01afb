#include "fuzz/campaign/forms.h"

#include "replay/base/vector.h"

#include <stdlib.h>

#define CROP_OVERHANG 16.0 /* beyond the level, where shapes may have been added */

static char *copy_path(const finding *entry, evidence_part part)
{
    return entry->files.paths[part] ? copy_text(entry->files.paths[part]) : NULL;
}

static spot spot_of(const finding *entry)
{
    const verdict *found = &entry->verdict;
    return (spot){finding_name(found->kind),
                  found->move.name[0] ? found->move.from : found->from,
                  .explanation = copy_text(entry->files.explanation),
                  .scenario = copy_path(entry, EVIDENCE_SCENARIO),
                  .replay = copy_path(entry, EVIDENCE_REPLAY),
                  .standing = entry->known ? "known" : NULL,
                  .cause = entry->cause};
}

/* Those that fail the command come first. */
static spot_list spots_of(const finding_set *findings)
{
    spot_list spots = {0};
    for (int known = 0; known <= 1; known++)
        for (size_t i = 0; i < findings->found.count; i++)
            if (findings->found.items[i].known == known)
                *LIST_ADD(&spots) = spot_of(&findings->found.items[i]);
    return spots;
}

/* Only a crop of surfaces stays where it was cut from; one of blocks or a grid is moved and turned.
 * And a crash, or a fault that is known from another world, has no place even there. */
static bool lie_in_source(const subject *of, spot_list spots)
{
    if (!of->source || of->kind != NAV_WORLD_SURFACES)
        return false;
    nav_box around = box_grown(nav_world_bounds(of->source), CROP_OVERHANG);
    for (size_t i = 0; i < spots.count; i++)
        if (!spots.items[i].replay || !box_holds(around, spots.items[i].at))
            return false;
    return true;
}

static scenario_points ground_of(const nav_world *level)
{
    const nav_bake *bake = nav_world_baked(level);
    scenario_points ground = {0};
    for (uint32_t i = 0; i < bake->point_count; i++)
        *LIST_ADD(&ground) = bake->points[i].position;
    return ground;
}

bool forms_write(const spot_forms *forms, const campaign_report *made, const char *from,
                 const char *error, problem *why)
{
    const subject *of = made->plan->subject;
    text summary = {0};
    report_summarise(made, &summary);
    spot_report found = {"fuzz",
                         from,
                         summary.bytes,
                         error,
                         made->findings->folder,
                         .spots = spots_of(made->findings),
                         .jobs = made->plan->jobs};
    scenario_points ground = {0};
    if (lie_in_source(of, found.spots)) {
        ground = ground_of(of->source);
        found.world = of->source;
        found.ground = (map_places){ground.items, ground.count};
        found.spacing = of->profile.spacing;
    }
    bool written = spot_forms_write(forms, &found, why);
    free(ground.items);
    spots_free(&found.spots);
    free(summary.bytes);
    return written;
}
