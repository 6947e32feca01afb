/* What the files behind spots.h share. */
#ifndef SIM_CLI_REPORT_SPOT_PARTS_H
#define SIM_CLI_REPORT_SPOT_PARTS_H

#include "replay/format/replay.h"
#include "sim/cli/report/forms.h"
#include "sim/cli/report/spots.h"
#include "sim/run/label.h"

/* ---- Wording (spot_words.c). It is all printable. ---- */

grade spot_grade(const spot *told);

/* "12 places" */
label spot_size(const spot_report *found, const spot *told);

/* "4.5%" */
label spot_traffic(const spot *told);

/* "trap at 4.5,1,2.5" */
void spot_add_title(const spot_report *found, const spot *told, text *out);

/* "12 places, 4.5% of the traffic, known": those that it has, the first after `lead`. */
void spot_add_measures(const spot_report *found, const spot *told, const char *lead, text *out);

/* Lines, each after `indent`: its sentence, and the command that shows it. */
void spot_add_details(const spot *told, const char *indent, text *out);

/* ---- For CI (spot_ci.c). The caller frees the results. ---- */

text spots_as_junit(const spot_report *found);
text spots_as_annotations(const spot_report *found);

/* ---- Pictures (spot_pictures.c) ---- */

enum { CLIP_WIDTH = 720, CLIP_HEIGHT = 440 };

/* The level's map; or if they share no level, a picture of each. The caller frees it. */
text spots_as_png(const spot_report *found);

/* The moments around its failure. */
bool spot_write_clip(const spot *shown, const replay *recording, const char *path, problem *why);

/* The whole of its own world, from above. */
bool spot_write_plan(const replay *recording, const char *path, problem *why);

/* ---- The page's folder (spot_files.c) ---- */

/* The files of one spot there. */
typedef struct {
    char name[64]; /* less their extensions; it needs no escaping */
    bool has_scenario, has_replay, has_clip, has_plan;
} spot_files;

/* Fills in one for each spot, as far as it can, in the place of an earlier report's. */
bool spot_files_write(const char *folder, const spot_report *found, spot_files *files,
                      problem *why);

/* ---- The page (spot_page.c) ---- */

/* `map` is the PNG, if they share a level. */
bool spot_page_write(const char *folder, const spot_report *found, const text *map, problem *why);

#endif
