#include "sim/findings/evidence.h"

#include "replay/base/output.h"
#include "replay/draw/picture.h"
#include "replay/explain/explain.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/import/world_file.h"
#include "sim/oracle/check.h"
#include "sim/outside/arguments.h"
#include "sim/workers/process.h"

#include <stdlib.h>
#include <string.h>

enum { RECORDING_SECONDS = 60 };
enum { FEW_BLOCKS = 12 }; /* each of so few has a part in the failure, so none is cut away */

static const struct {
    const char *extension;
    output_kind kind;
} parts[EVIDENCE_PART_COUNT] = {[EVIDENCE_INPUT] = {.extension = ".input"},
                                [EVIDENCE_SCHEMATIC] = {".schem", OUTPUT_SCHEMATIC},
                                [EVIDENCE_REPLAY] = {".replay", OUTPUT_REPLAY},
                                [EVIDENCE_PICTURE] = {".png", OUTPUT_PNG},
                                [EVIDENCE_SCENARIO] = {".json", OUTPUT_SHRUNK}};

static void write_scenario(evidence *self, const scenario *source, const char *folder)
{
    char *path = text_format("%s/scenario", folder);
    scenario_write(source, path, &self->contents[EVIDENCE_SCENARIO]);
    free(path);
}

bool evidence_gather(evidence *self, simulator *sim, const scenario *source, const char *folder,
                     problem *why)
{
    evidence_free(self);
    write_scenario(self, source, folder);
    if (!simulator_load(sim, source, why))
        return false;
    self->blocks = count_blocks(sim->world);
    problem too_wide; /* for a schematic, which the rest can do without */
    if (source->world.kind == NAV_WORLD_BLOCKS && self->blocks > 0)
        world_encode_schematic(sim->world, &self->contents[EVIDENCE_SCHEMATIC], &too_wide);
    return true;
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

bool evidence_record(evidence *self, simulator *sim, const scenario *source, problem *why)
{
    text *bytes = &self->contents[EVIDENCE_REPLAY];
    run_result result;
    if (!check_and_run(sim, source, (run_options){.replay_memory = bytes}, &result, why)) {
        bytes->size = 0;
        return false;
    }
    replay *recording = replay_parse(bytes->bytes, bytes->size, "its replay", why);
    bool drawn = recording != NULL;
    if (recording) {
        self->explanation = explanation_of(source, recording, &result);
        view_request request = {.caption = self->explanation,
                                .no_cutaway = self->blocks <= FEW_BLOCKS};
        drawn = picture_encode_png(recording, &request, &self->contents[EVIDENCE_PICTURE], why);
    }
    replay_close(recording);
    run_result_free(&result);
    return drawn;
}

typedef struct {
    evidence *files;
    simulator *sim;
    const scenario *source;
} recording_job;

/* It sends the size of the replay, the replay and the picture. */
static void record_in_worker(void *user)
{
    const recording_job *job = user;
    const text *contents = job->files->contents;
    problem why;
    worker_limit_time(RECORDING_SECONDS);
    if (!evidence_record(job->files, job->sim, job->source, &why))
        return;
    text message = {0};
    text_append(&message, &contents[EVIDENCE_REPLAY].size, sizeof(size_t));
    for (evidence_part part = EVIDENCE_REPLAY; part <= EVIDENCE_PICTURE; part++)
        text_append(&message, contents[part].bytes, contents[part].size);
    worker_send(message.bytes, message.size);
    free(message.bytes);
}

void evidence_record_apart(evidence *self, simulator *sim, const scenario *source)
{
    text message = {0};
    process_run_worker(record_in_worker, &(recording_job){self, sim, source}, &message);
    size_t size;
    if (message.size > sizeof size) {
        memcpy(&size, message.bytes, sizeof size);
        const char *start = message.bytes + sizeof size;
        text_append(&self->contents[EVIDENCE_REPLAY], start, size);
        text_append(&self->contents[EVIDENCE_PICTURE], start + size,
                    message.size - sizeof size - size);
    }
    free(message.bytes);
}

bool evidence_add_to(evidence *self, const char *folder, const char *name, saved_bundle *saved,
                     problem *why)
{
    bundle_file files[EVIDENCE_PART_COUNT];
    size_t count = 0;
    for (evidence_part part = 0; part < EVIDENCE_PART_COUNT; part++)
        if (self->contents[part].size > 0)
            files[count++] = (bundle_file){parts[part].extension, &self->contents[part]};
    if (!bundle_save(folder, name, files, count, saved, why))
        return false;
    for (evidence_part part = 0; part < EVIDENCE_PART_COUNT; part++)
        if (self->contents[part].size > 0)
            self->paths[part] = text_format("%s%s", saved->stem, parts[part].extension);
    return true;
}

bool evidence_add_unshrunk(const scenario *source, const text *replay_bytes, const char *folder,
                           const char *name, saved_bundle *saved, problem *why)
{
    evidence bare = {0};
    write_scenario(&bare, source, folder);
    if (replay_bytes)
        text_append(&bare.contents[EVIDENCE_REPLAY], replay_bytes->bytes, replay_bytes->size);
    bool added = evidence_add_to(&bare, folder, name, saved, why);
    evidence_free(&bare);
    return added;
}

static char *path_of_part(const char *scenario_path, evidence_part part)
{
    int stem = (int)(strlen(scenario_path) - path_json_extension(scenario_path));
    return part == EVIDENCE_SCENARIO
               ? copy_text(scenario_path)
               : text_format("%.*s%s", stem, scenario_path, parts[part].extension);
}

bool evidence_may_save_as(const char *path, nav_world_kind kind, problem *why)
{
    bool may = output_may_write(path, OUTPUT_SHRUNK, why);
    bool is_again = output_is_earlier_result(path, OUTPUT_SHRUNK);
    evidence_part first = kind == NAV_WORLD_BLOCKS ? EVIDENCE_SCHEMATIC : EVIDENCE_REPLAY;
    for (evidence_part part = first; part < EVIDENCE_SCENARIO && may; part++) {
        char *beside = path_of_part(path, part);
        may = output_may_write(beside, parts[part].kind, why) &&
              (is_again || !output_is_earlier_result(beside, parts[part].kind) ||
               FAIL(why,
                    "%s: this belongs to another result, so it is kept; write to another name, or "
                    "delete it",
                    beside));
        free(beside);
    }
    return may;
}

bool evidence_save_as(evidence *self, const char *path, problem *why)
{
    char *folder = path_beside(path, ".");
    bool saved = folder_make(folder, why);
    free(folder);
    for (evidence_part part = 0; part < EVIDENCE_PART_COUNT && saved; part++) {
        if (self->contents[part].size == 0)
            continue;
        self->paths[part] = path_of_part(path, part);
        saved = output_write(self->paths[part], parts[part].kind, &self->contents[part], why);
    }
    return saved;
}

void evidence_write(const evidence *self, json_writer *json)
{
    json_write_integer(json, "blocks", (int64_t)self->blocks);
    json_write_string(json, "scenario", self->paths[EVIDENCE_SCENARIO]);
    json_write_string(json, "replay", self->paths[EVIDENCE_REPLAY]);
    json_write_string(json, "picture", self->paths[EVIDENCE_PICTURE]);
    json_write_string(json, "schematic", self->paths[EVIDENCE_SCHEMATIC]);
    json_write_string(json, "explanation", self->explanation);
}

void evidence_describe(const evidence *self, text *out)
{
    const char *replay_path = self->paths[EVIDENCE_REPLAY];
    text_add(out, "    ");
    text_add_printable(out, self->explanation);
    text_add(out, replay_path ? "\n    wayproof view " : "\n    wayproof run ");
    text_add_shell_word(out, replay_path ? replay_path : self->paths[EVIDENCE_SCENARIO]);
    if (!replay_path)
        arguments_repeat_with_models(out);
    text_add(out, "\n");
}

void evidence_free(evidence *self)
{
    for (evidence_part part = 0; part < EVIDENCE_PART_COUNT; part++) {
        free(self->contents[part].bytes);
        free(self->paths[part]);
    }
    free(self->explanation);
    *self = (evidence){0};
}
