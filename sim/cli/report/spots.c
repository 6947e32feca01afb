#include "sim/cli/report/spots.h"

#include "replay/format/playlist.h"
#include "sim/cli/report/spot_parts.h"

#include <stdlib.h>

static bool prepare_picture(const char *path, problem *why)
{
    char *folder = path_beside(path, ".");
    bool ready = folder_make(folder, why) && output_may_write(path, OUTPUT_PNG, why);
    free(folder);
    return ready;
}

bool spot_forms_may_write(const spot_forms *forms, problem *why)
{
    return reports_prepare(forms->junit, forms->page, why) &&
           (!forms->page || playlist_may_write(forms->page, why)) &&
           (!forms->png || prepare_picture(forms->png, why));
}

void spot_forms_withdraw(const spot_forms *forms, const char *command, const char *error)
{
    reports_withdraw(forms->junit, forms->page, command, error);
}

static bool write_playlist(const spot_report *found, problem *why)
{
    playlist list = {0};
    for (uint32_t i = 0; i < found->spots.count; i++)
        if (found->spots.items[i].replay)
            playlist_add(&list, i + 1, found->spots.items[i].kind, found->spots.items[i].replay);
    bool written = playlist_write(&list, found->folder, why);
    playlist_free(&list);
    return written;
}

/* The quick forms come first, and one that fails does not keep the others from being written. */
bool spot_forms_write(const spot_forms *forms, const spot_report *found, problem *why)
{
    if (forms->annotates) {
        text annotations = spots_as_annotations(found);
        annotations_print(&annotations, forms->json);
    }
    bool written = write_playlist(found, why);
    if (forms->junit)
        written &= reports_save_junit(forms->junit, spots_as_junit(found), why);
    text map = forms->png || (forms->page && found->world) ? spots_as_png(found) : (text){0};
    if (forms->png)
        written &= output_write(forms->png, OUTPUT_PNG, &map, why);
    if (forms->page)
        written &= spot_page_write(forms->page, found, &map, why);
    free(map.bytes);
    return written;
}
