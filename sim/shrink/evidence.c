#include "sim/shrink/evidence.h"

#include "replay/base/file.h"
#include "replay/draw/picture.h"
#include "replay/explain/explain.h"
#include "sim/cli/command.h"
#include "sim/import/world_file.h"
#include "sim/run/run.h"
#include "sim/shrink/shrink.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_BLOCKS = 12 }; /* each of so few has a part in the failure, so none is cut away */

static char *with_extension(const char *path, const char *extension)
{
    size_t stem = strlen(path) - (path_has_extension(path, ".json") ? strlen(".json") : 0);
    return text_format("%.*s%s", (int)stem, path, extension);
}

bool evidence_save(stage *on, const scenario *source, const char *path, evidence *kept,
                   problem *why)
{
    *kept = (evidence){.scenario = copy_text(path)};
    char *folder = path_beside(path, ".");
    bool saved =
        folder_make(folder, why) && scenario_save(source, path, why) && stage_load(on, source, why);
    free(folder);
    if (!saved)
        return false;
    kept->blocks = count_blocks(stage_world(on));
    if (source->world.kind != NAV_WORLD_BLOCKS || kept->blocks == 0)
        return true;
    kept->schematic = with_extension(path, ".schem");
    return world_save_schematic(stage_world(on), kept->schematic, why);
}

static char *explanation_of(const scenario *source, const replay *recording,
                            const run_result *result)
{
    const run_failure *first = result->failures.count > 0 ? result->failures.items : NULL;
    text said = {0};
    incident failure;
    if (first && first->kind == FAILURE_STATUS && explain_first_failure(recording, &failure))
        explain_briefly(recording, &failure, &said);
    else if (first && first->kind == FAILURE_CHECK && source->description)
        text_add(&said, source->description);
    else
        text_add(&said, first ? first->message : "it passes");
    return said.bytes;
}

bool evidence_record(stage *on, const scenario *source, evidence *kept, problem *why)
{
    kept->replay = with_extension(kept->scenario, ".replay");
    run_result result;
    if (!run_scenario(on, source, (run_options){.replay_path = kept->replay}, &result, why))
        return false;
    replay *recording = replay_open(kept->replay, why);
    bool drawn = recording != NULL;
    if (recording) {
        kept->explanation = explanation_of(source, recording, &result);
        kept->picture = with_extension(kept->scenario, ".png");
        view_request request = {.caption = kept->explanation,
                                .no_cutaway = kept->blocks <= FEW_BLOCKS};
        drawn = picture_write_png(recording, &request, kept->picture, why);
    }
    replay_close(recording);
    run_result_free(&result);
    return drawn;
}

void evidence_write(const evidence *kept, json_writer *json)
{
    json_write_integer(json, "blocks", (int64_t)kept->blocks);
    json_write_string(json, "scenario", kept->scenario);
    json_write_string(json, "replay", kept->replay);
    json_write_string(json, "picture", kept->picture);
    json_write_string(json, "schematic", kept->schematic);
    json_write_string(json, "explanation", kept->explanation);
}

void evidence_describe(const evidence *kept, text *out)
{
    text_add(out, "    ");
    text_add_printable(out, kept->explanation);
    text_add(out, kept->replay ? "\n    wayproof view " : "\n    wayproof run ");
    text_add_shell_word(out, kept->replay ? kept->replay : kept->scenario);
    text_add(out, "\n");
}

void evidence_free(evidence *kept)
{
    free(kept->scenario);
    free(kept->replay);
    free(kept->picture);
    free(kept->schematic);
    free(kept->explanation);
    *kept = (evidence){0};
}
