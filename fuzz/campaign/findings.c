#include "fuzz/campaign/findings.h"

#include "fuzz/campaign/isolate.h"
#include "fuzz/case/examine.h"
#include "replay/base/file.h"
#include "sim/oracle/check.h"
#include "sim/oracle/conduct.h"
#include "sim/outside/seat.h"
#include "sim/scenario/external.h"
#include "sim/shrink/failure.h"
#include "sim/shrink/shrink.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Shrinking stops at a local minimum, so a cause gets several tries, and more while it is poor. */
enum { SHRINKS = 3, SHRINKS_IF_POOR = 10, SMALL_ENOUGH = 8 };

enum { SHRINK_SECONDS = 120, CRASH_SECONDS = 2 };

sighting *sighting_of(sighting_list *seen, const verdict *symptom)
{
    size_t i = 0;
    while (i < seen->count && !verdict_same_fault(&seen->items[i].symptom, symptom))
        i++;
    if (i == seen->count)
        LIST_ADD(seen)->symptom = *symptom;
    return &seen->items[i];
}

finding_book book_open(const subject *of, const char *folder)
{
    return (finding_book){of, folder, .stage = stage_create()};
}

void book_close(finding_book *self)
{
    for (size_t i = 0; i < self->findings.count; i++) {
        scenario_free(&self->findings.items[i].shown);
        evidence_free(&self->findings.items[i].files);
        saved_bundle_free(&self->findings.items[i].saved);
    }
    free(self->findings.items);
    free(self->accepted.items);
    free(self->borne_out.items);
    stage_destroy(self->stage);
}

/* ---- Known findings -------------------------------------------------------------------------- */

static void replace_model(scenario_model **model, const scenario_model *with)
{
    scenario_model_destroy(*model);
    *model = scenario_model_copy(with);
}

static bool accept_file(finding_book *self, const char *path, problem *why)
{
    scenario known;
    if (!scenario_read(path, &known, why))
        return false;
    const subject *of = self->subject;
    bool read = true;
    if (known.check.given && check_oracle(known.check.kind) == of->oracle) {
        replace_model(&known.check.model, of->agent.model);
        replace_model(&known.check.against, of->against);
        for (size_t i = 0; i < known.agents.count; i++)
            replace_model(&known.agents.items[i].model, of->agent.model);
        read = (stage_load(self->stage, &known, why) &&
                check_repeat(self->stage, &known, LIST_ADD(&self->accepted), why)) ||
               FAIL_WITHIN(why, "%s", path);
    }
    scenario_free(&known);
    return read;
}

bool book_accept(finding_book *self, const char *folder, problem *why)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return FAIL(why, "%s: %s", folder, strerror(errno));
    bool read = true;
    for (struct dirent *entry; read && (entry = readdir(listing));) {
        char *path = text_format("%s/%s", folder, entry->d_name);
        if (path_json_extension(path) && !path_is_json_of(path, ".model"))
            read = accept_file(self, path, why);
        free(path);
    }
    closedir(listing);
    return read;
}

/* ---- Files ----------------------------------------------------------------------------------- */

static void name_after(scenario *shown, const verdict *found)
{
    free(shown->name);
    shown->name = text_format("%s-%s", finding_name(found->kind), found->cause);
}

/* A crash can have no replay. It gets the bytes that caused it, for a corpus. */
static bool save_finding(const finding_book *book, finding *entry, problem *why)
{
    evidence *files = &entry->files;
    name_after(&entry->shown, &entry->verdict);
    if (!evidence_gather(files, book->stage, &entry->shown, book->folder, why))
        return false;
    if (entry->verdict.kind == FINDING_CRASH) {
        uint8_t bytes[CASE_BYTE_LIMIT];
        text_append(&files->contents[EVIDENCE_INPUT], bytes, case_encode(&entry->source, bytes));
    } else {
        /* An outside pathfinder that misbehaves just now costs the replay, and not the finding. */
        evidence_record(files, book->stage, &entry->shown, why);
    }
    free(files->explanation);
    files->explanation = copy_text(entry->verdict.explanation);
    return evidence_add_to(files, book->folder, entry->shown.name, &entry->saved, why);
}

/* Shrinking can take minutes, and the campaign may be killed meanwhile. So a new finding is saved
 * first as it was found. */
static void save_unshrunk(const finding_book *book, const scenario *shown, const verdict *found,
                          saved_bundle *saved)
{
    scenario named = scenario_copy(shown);
    name_after(&named, found);
    text written = {0};
    scenario_write(&named, NULL, &written);
    char *name = text_format("%s.unshrunk", named.name);
    problem why; /* which saving it for good will meet too, and tell */
    bundle_save(book->folder, name, &(bundle_file){".json", &written}, 1, saved, &why);
    free(name);
    free(written.bytes);
    scenario_free(&named);
}

/* ---- Filing ---------------------------------------------------------------------------------- */

static finding *find(const finding_book *self, const verdict *sought)
{
    for (size_t i = 0; i < self->findings.count; i++)
        if (verdict_same_fault(&self->findings.items[i].verdict, sought))
            return &self->findings.items[i];
    return NULL;
}

/* Takes over `shown`. The best has an agent that fails for good, and then the fewest blocks. */
static finding *enter(finding_book *self, const suspect *sent, scenario shown, bool arrives)
{
    problem why;
    uint64_t blocks =
        stage_load(self->stage, &shown, &why) ? count_blocks(stage_world(self->stage)) : UINT64_MAX;
    finding *entry = find(self, &sent->symptom);
    if (!entry) {
        entry = LIST_ADD(&self->findings);
        entry->first_run = sent->run;
        for (size_t i = 0; i < self->accepted.count; i++)
            entry->known |= verdict_same_fault(&self->accepted.items[i], &sent->symptom);
    }
    bool is_better =
        arrives != entry->arrives ? !arrives && blocks <= SMALL_ENOUGH : blocks < entry->blocks;
    if (entry->shrinks++ == 0 || is_better) {
        entry->arrives = arrives;
        scenario_free(&entry->shown);
        entry->shown = shown;
        entry->verdict = sent->symptom;
        entry->source = sent->source;
        entry->blocks = blocks;
        if (!save_finding(self, entry, &why))
            self->error = why;
    } else {
        scenario_free(&shown);
    }
    return entry;
}

typedef struct {
    const finding_book *book;
    const suspect *sent;
    bool in_a_hurry;
} inquiry;

static bool is_worth_shrinking(const inquiry *asked, const verdict *found)
{
    const finding *entry = find(asked->book, found);
    if (!entry)
        return true;
    bool is_poor = entry->blocks > SMALL_ENOUGH || entry->arrives;
    if (subject_is_outside(asked->book->subject) && !is_poor)
        return false; /* every try is a round of questions */
    return !asked->in_a_hurry && entry->shrinks < (is_poor ? SHRINKS_IF_POOR : SHRINKS);
}

typedef struct {
    verdict verdict;
    bool arrives;
    char unshrunk[PATH_MAX]; /* a file to remove once the finding is saved; or empty */
} reply;

/* The result is a reply and then its scenario; or nothing, if there is no news; or an empty reply
 * alone, if a hasty suspicion proves false. */
static void confirm_and_shrink(void *user, text *result)
{
    const inquiry *asked = user;
    stage *on = asked->book->stage;
    const verdict *symptom = &asked->sent->symptom;
    scenario shown;
    verdict found = {0};
    saved_bundle unshrunk = {0};
    problem why;
    if (!case_describe(on, asked->book->subject, &asked->sent->source, symptom, &shown))
        return;
    if (!stage_load(on, &shown, &why) || !check_repeat(on, &shown, &found, &why) || !found.kind) {
        if (symptom->is_hasty) {
            text_append(result, &(reply){0}, sizeof(reply));
            return;
        }
        found = verdict_of(FINDING_NONDETERMINISTIC, "not repeated");
        verdict_say(&found, "this was seen once, and not when it was checked again: %s",
                    symptom->explanation);
    } else if (!is_worth_shrinking(asked, &found)) {
        return;
    } else {
        if (!find(asked->book, &found))
            save_unshrunk(asked->book, &shown, &found, &unshrunk);
        if (!shrink_check(on, &shown, &found, &why))
            _exit(EXIT_FAILURE); /* so that it is filed as it was found */
    }
    reply made = {found, .arrives = found.kind != FINDING_CRASH && witness_arrives(on, &shown)};
    if (unshrunk.made.count > 0)
        snprintf(made.unshrunk, sizeof made.unshrunk, "%s", unshrunk.made.items[0]);
    text_append(result, &made, sizeof made);
    scenario_write(&shown, NULL, result);
}

/* Each look starts an outside pathfinder afresh, which may take a second. */
static bool is_worth_a_look(finding_book *self, const verdict *symptom, bool in_a_hurry)
{
    bool once = in_a_hurry || conduct_is_slow_to_repeat(symptom);
    return !subject_is_outside(self->subject) ||
           sighting_of(&self->borne_out, symptom)->count < (once ? 1 : SHRINKS);
}

const finding *book_file_suspect(finding_book *self, const suspect *sent, bool in_a_hurry)
{
    if (!is_worth_a_look(self, &sent->symptom, in_a_hurry))
        return NULL;
    inquiry asked = {self, sent, in_a_hurry};
    text result = {0};
    int death = isolate(confirm_and_shrink, &asked, SHRINK_SECONDS, &result);
    if (!death && result.size == sizeof(reply)) {
        free(result.bytes);
        return NULL;
    }
    sighting_of(&self->borne_out, &sent->symptom)->count++;
    const finding *entry = NULL;
    suspect confirmed = *sent;
    scenario shown;
    problem why;
    if (!death && result.size > sizeof(reply) &&
        scenario_parse("finding", result.bytes + sizeof(reply), result.size - sizeof(reply), &shown,
                       &why)) {
        scenario_supply_external(&shown, self->subject->agent.model, self->subject->against);
        reply got;
        memcpy(&got, result.bytes, sizeof got);
        confirmed.symptom = got.verdict;
        entry = enter(self, &confirmed, shown, got.arrives);
        if (got.unshrunk[0] && !self->error.text[0])
            remove(got.unshrunk);
    } else if ((death || result.size > 0) &&
               case_describe(self->stage, self->subject, &sent->source, &sent->symptom, &shown)) {
        verdict_say(&confirmed.symptom, " (shrinking it failed)");
        entry = enter(self, &confirmed, shown, true);
    }
    free(result.bytes);
    return entry;
}

typedef struct {
    stage *stage;
    const scenario *candidate;
    int wait_status;
} crash_test;

static void repeat_check(void *user, text *result)
{
    (void)result;
    const crash_test *test = user;
    verdict found;
    problem why;
    if (stage_load(test->stage, test->candidate, &why))
        check_repeat(test->stage, test->candidate, &found, &why);
}

static bool still_crashes(void *user, const scenario *candidate)
{
    crash_test *test = user;
    test->candidate = candidate;
    text nothing = {0};
    return isolate(repeat_check, test, CRASH_SECONDS, &nothing) == test->wait_status;
}

const finding *book_file_crash(finding_book *self, const fuzz_case *source, uint64_t run,
                               int wait_status)
{
    char *death = describe_death(wait_status);
    suspect sent = {verdict_of(FINDING_CRASH, "%s", death), *source, run};
    verdict_say(&sent.symptom, "the check died on this world (%s)", death);
    bool is_hang = strcmp(death, "hang") == 0;
    free(death);
    if (find(self, &sent.symptom))
        return NULL;
    scenario shown;
    if (!case_describe(self->stage, self->subject, source, &(verdict){0}, &shown))
        shown = scenario_defaults(NAV_WORLD_BLOCKS);

    /* Each try at a hang costs the whole time limit. */
    crash_test test = {self->stage, .wait_status = wait_status};
    problem why;
    finding *entry = enter(self, &sent, scenario_copy(&shown), false);
    if (is_hang || !still_crashes(&test, &shown)) {
        scenario_free(&shown);
        return entry;
    }
    shrink_scenario(&shown, (shrink_test){still_crashes, &test, shown.check.from}, &why);
    entry->shrinks = 0; /* so that this takes its place, whatever the count of blocks */
    return enter(self, &sent, shown, false);
}

static int by_kind_and_cause(const void *a, const void *b)
{
    const verdict *first = &((const finding *)a)->verdict, *second = &((const finding *)b)->verdict;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    return strcmp(first->cause, second->cause);
}

void book_sort(finding_book *self)
{
    if (self->findings.count > 1)
        qsort(self->findings.items, self->findings.count, sizeof(finding), by_kind_and_cause);
}
