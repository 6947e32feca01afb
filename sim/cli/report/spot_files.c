/* The files beside a page: for each spot its animation, and copies of its replay and scenario. */
#include "replay/format/playlist.h"
#include "sim/cli/report/spot_parts.h"
#include "sim/cli/terminal.h"
#include "sim/workers/pool.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLIP_LIMIT = 250, /* nobody watches more, and thousands would take an hour */
    DRAWING_SECONDS = 600
};

enum { FILE_SCENARIO, FILE_REPLAY, FILE_CLIP, FILE_PLAN, FILE_COUNT };

static const page_file kinds[FILE_COUNT] = {[FILE_SCENARIO] = {".json", OUTPUT_REPORTED},
                                            [FILE_REPLAY] = {".replay", OUTPUT_REPLAY},
                                            [FILE_CLIP] = {".gif", OUTPUT_GIF},
                                            [FILE_PLAN] = {".png", OUTPUT_PNG}};

typedef struct {
    const char *folder;
    const spot_report *found;
    spot_files *files;
    problem error; /* the first; or empty */
} filing;

/* What a worker sends back. */
typedef struct {
    spot_files files;
    problem error;
} filed_spot;

/* ---- In a worker ---- */

/* It is written anew, since it names its level's files from where it lies. */
static bool copy_scenario(const char *from, const char *to, problem *why)
{
    scenario source;
    if (!scenario_read(from, &source, why))
        return false;
    text contents = {0};
    scenario_write(&source, to, &contents);
    bool copied = output_write(to, OUTPUT_REPORTED, &contents, why);
    free(contents.bytes);
    scenario_free(&source);
    return copied;
}

static replay *copy_replay(const char *from, const char *to, problem *why)
{
    text bytes = {0};
    bool copied =
        file_read(from, SIZE_MAX, &bytes, why) && output_write(to, OUTPUT_REPLAY, &bytes, why);
    replay *recording = copied ? replay_parse(bytes.bytes, bytes.size, from, why) : NULL;
    free(bytes.bytes);
    return recording;
}

static void file_spot(void *user, size_t index, text *result)
{
    const filing *job = user;
    const spot *shown = &job->found->spots.items[index];
    filed_spot done = {.files = job->files[index]};
    spot_files *made = &done.files;
    char *paths[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++)
        paths[i] = text_format("%s/%s%s", job->folder, made->name, kinds[i].extension);

    problem *why = &done.error;
    made->has_scenario =
        shown->scenario && copy_scenario(shown->scenario, paths[FILE_SCENARIO], why);
    replay *recording = shown->replay ? copy_replay(shown->replay, paths[FILE_REPLAY], why) : NULL;
    made->has_replay = recording != NULL;
    if (recording && index < CLIP_LIMIT) {
        made->has_clip = spot_write_clip(shown, recording, paths[FILE_CLIP], why);
        made->has_plan = !job->found->world && spot_write_plan(recording, paths[FILE_PLAN], why);
    }
    text_append(result, &done, sizeof done);
    replay_close(recording);
    for (size_t i = 0; i < FILE_COUNT; i++)
        free(paths[i]);
}

/* ---- The whole ---- */

static void merge_spot(void *user, size_t index, const text *result, const char *crash)
{
    filing *job = user;
    filed_spot done = {.files = job->files[index]};
    if (crash)
        problem_set(&done.error, "drawing spot %zu: %s", index + 1, crash);
    else
        memcpy(&done, result->bytes, sizeof done);
    job->files[index] = done.files;
    if (!job->error.text[0])
        job->error = done.error;
    progress_show(index + 1, job->found->spots.count, 0);
}

/* Whether an earlier report had that spot. What has been read, or edited, stays. */
static bool remove_earlier(const char *folder, size_t number)
{
    bool had_it = false;
    for (size_t i = 0; i < FILE_COUNT; i++) {
        char *path = text_format("%s/spot-%zu%s", folder, number, kinds[i].extension);
        had_it |= path_is_plain_file(path);
        if (output_is_earlier_result(path, kinds[i].kind) && !file_was_read(path))
            remove(path);
        free(path);
    }
    return had_it;
}

static void choose_name(const char *folder, size_t number, spot_files *files)
{
    text name = {0};
    text_printf(&name, "spot-%zu", number);
    page_find_free_name(folder, kinds, FILE_COUNT, &name);
    snprintf(files->name, sizeof files->name, "%s", name.bytes);
    free(name.bytes);
}

static bool write_playlist(const filing *job, problem *why)
{
    playlist list = {0};
    for (uint32_t i = 0; i < job->found->spots.count; i++) {
        char *name = text_format("%s.replay", job->files[i].name);
        if (job->files[i].has_replay)
            playlist_add(&list, i + 1, job->found->spots.items[i].kind, name);
        free(name);
    }
    bool written = playlist_write(&list, job->folder, why);
    playlist_free(&list);
    return written;
}

bool spot_files_write(const char *folder, const spot_report *found, spot_files *files, problem *why)
{
    size_t count = found->spots.count;
    for (size_t number = 1; remove_earlier(folder, number) || number <= count;)
        number++;
    for (size_t i = 0; i < count; i++)
        choose_name(folder, i + 1, &files[i]);

    filing job = {folder, found, .files = files};
    bool ran = workers_run(
        &(batch){count, found->jobs, &job, file_spot, merge_spot, DRAWING_SECONDS}, why);
    progress_clear();
    return ran && write_playlist(&job, why) &&
           (!job.error.text[0] || FAIL(why, "%s", job.error.text));
}
