#include "sim/audit/audit.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/report/spots.h"
#include "sim/cli/terminal.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *world, *since, *shard;
    word_list starts, checks;
    planning_options planning;
    spot_forms forms;
    audit_request asked;
    planning_setup level, before;
} audit_job;

/* ---- The request ----------------------------------------------------------------------------- */

static void show_error(const char *message)
{
    progress_clear();
    command_warn(message);
}

static bool add_kinds(const char *list, unsigned *kinds, problem *why)
{
    char *names = copy_text(list), *rest;
    bool is_valid = true;
    for (char *name = strtok_r(names, ", ", &rest); name && is_valid;
         name = strtok_r(NULL, ", ", &rest)) {
        unsigned bits = strcmp(name, "all") == 0 ? ALL_FLAWS : flaw_bit(name);
        *kinds |= bits;
        is_valid = bits != 0;
    }
    free(names);
    return (is_valid && *kinds) ||
           FAIL(why, "--check is all, or some of snag, trap, missed, cut and leak, not \"%s\"",
                list);
}

static bool choose_kinds(audit_job *job, problem *why)
{
    unsigned *kinds = &job->asked.kinds;
    for (size_t i = 0; i < job->checks.count; i++)
        if (!add_kinds(job->checks.items[i], kinds, why))
            return false;
    if (job->checks.count == 0)
        *kinds = USUAL_FLAWS;
    return job->since || !(*kinds >> FLAW_CUT & 1) || (*kinds & USUAL_FLAWS) == USUAL_FLAWS ||
           FAIL(why, "--check cut compares two levels, so it needs --since");
}

static bool choose_starts(audit_job *job, problem *why)
{
    const scenario *source = &job->level.source;
    scenario_points *starts = &job->asked.starts;
    for (size_t i = 0; i < job->starts.count; i++)
        if (!scenario_parse_position(source, job->starts.items[i], LIST_ADD(starts), why))
            return FAIL_WITHIN(why, "--from");
    for (size_t i = 0; job->starts.count == 0 && i < source->agents.count; i++)
        *LIST_ADD(starts) = source->agents.items[i].at;
    return starts->count > 0 || job->shard ||
           FAIL(why, "%s has no agent to start from; say where with --from", job->world);
}

/* It is the level that was edited, so the same agent is audited in both. */
static bool open_before(audit_job *job, problem *why)
{
    planning_setup *before = &job->before;
    if (!setup_describe(before, job->since, job->planning.around,
                        planning_overrides(&job->planning), why))
        return false;
    if (before->source.world.kind != job->level.source.world.kind)
        return FAIL(why, "--since %s: it is another kind of world than %s", job->since, job->world);
    scenario_agent_free(&before->agent);
    before->agent = scenario_agent_copy(&job->level.agent);
    before->body = scenario_body_to_nav(&before->source, before->agent.body);
    job->asked.before = before;
    return setup_load(before, why);
}

static bool prepare(audit_job *job, problem *why)
{
    const spot_forms *forms = &job->forms;
    if (job->shard && (job->asked.options.parts || job->asked.known || forms->png || forms->page ||
                       forms->junit || forms->annotates))
        return FAIL(why, "a shard finds nothing by itself: give --known, --png, --report, --junit "
                         "and --annotate to the audit that has --merge");
    spot_forms_withdraw(forms, "audit", "the audit did not finish");
    job->asked.level = &job->level;
    return choose_kinds(job, why) &&
           setup_open(&job->level, job->world, job->planning.around,
                      planning_overrides(&job->planning), why) &&
           choose_starts(job, why) && (!job->since || open_before(job, why)) &&
           spot_forms_may_write(forms, why);
}

/* ---- The result ------------------------------------------------------------------------------ */

static size_t count_failing(const audit_result *result)
{
    size_t count = 0;
    for (size_t i = 0; i < result->spots.count; i++)
        count += !result->spots.items[i].standing;
    return count;
}

static void write_counts(const audit_result *result, json_writer *json)
{
    tally_write(result->judged, json);
    json_write_integer(json, "gestures", (int64_t)result->gestures);
    outside_body_write(json);
}

static void write_spot(const spot *self, json_writer *json)
{
    json_write_string(json, "kind", self->kind);
    json_write_vec3(json, "at", self->at);
    json_write_integer(json, "places", (int64_t)self->places.count);
    json_write_number(json, "traffic", self->traffic);
    json_write_bool(json, "known", self->standing != NULL);
    json_write_string(json, "explanation", self->explanation);
    json_write_string(json, "scenario", self->scenario);
    json_write_string(json, "replay", self->replay);
}

static void print_json(const audit_result *result, const char *error)
{
    json_writer json = json_object(JSON_LINES);
    json_write_integer(&json, "places", (int64_t)result->ground.count);
    json_write_integer(&json, "undecided", (int64_t)result->undecided);
    write_counts(result, &json);
    if (error)
        json_write_string(&json, "error", error);
    json_begin_array(&json, "findings", JSON_LINES);
    for (size_t i = 0; i < result->spots.count; i++) {
        json_begin_object(&json, NULL, JSON_LINES);
        write_spot(&result->spots.items[i], &json);
        json_end(&json);
    }
    command_print_json(&json);
}

static void count_kind(const audit_result *result, flaw_kind kind, text *out)
{
    size_t count = 0;
    for (size_t i = 0; i < result->spots.count; i++)
        count += strcmp(result->spots.items[i].kind, flaw_name(kind)) == 0;
    text_printf(out, "%s%zu %s", out->bytes[out->size - 1] == ' ' ? "" : ", ", count,
                flaw_name(kind));
}

static text summarise(const audit_job *job, const audit_result *result)
{
    text out = {0};
    size_t count = result->spots.count, failing = count_failing(result);
    text_printf(&out, "%zu spot%s", count, plural(count));
    if (failing < count || job->since)
        text_printf(&out, " (%zu new)", failing);
    text_add(&out, ": ");
    for (flaw_kind kind = 0; kind < FLAW_KIND_COUNT; kind++)
        if (job->asked.kinds >> kind & 1 && (kind != FLAW_CUT || job->since))
            count_kind(result, kind, &out);
    text_printf(&out,
                "\nthe body reached %zu place%s, by %" PRIu64 " gestures and the promises of ",
                result->ground.count, plural(result->ground.count), result->gestures);
    text_add_printable(&out, planner_name(job->level.graph, job->level.agent.model));
    text_add(&out, "\n");
    if (result->undecided > 0)
        text_printf(&out,
                    "from %zu of them any way back is through a part that is cropped or missing\n",
                    result->undecided);
    outside_body_describe(&out);
    tally_describe(result->judged, &out);
    return out;
}

/* Why it proves less than an audit should, or NULL. */
static const char *shortfall_of(const audit_result *result)
{
    if (result->judged.errors > 0)
        return "some places could not be audited";
    if (tally_is_empty(result->judged) && count_failing(result) == 0)
        return "nothing was judged: the planner has no move or route from the start";
    return result->guess.text[0] ? result->guess.text : NULL;
}

static exit_status status_of(const audit_job *job, const audit_result *result, const char *error)
{
    if (error && error != result->guess.text)
        return EXIT_BAD_INPUT;
    return planning_check_patterns(&job->level,
                                   error || count_failing(result) ? EXIT_FOUND : EXIT_HELD);
}

static exit_status report(const audit_job *job, const audit_result *result)
{
    text summary = summarise(job, result);
    spot_report found = {"audit",
                         job->world,
                         summary.bytes,
                         shortfall_of(result),
                         job->asked.out,
                         result->spots,
                         job->level.sim->world,
                         {result->ground.items, result->ground.count},
                         {result->starts.items, result->starts.count},
                         result->spacing,
                         .jobs = job->asked.options.jobs};
    if (job->forms.json) {
        print_json(result, found.error);
    } else {
        text out = {0};
        spots_describe(&found, &out);
        text_add(&out, summary.bytes);
        command_print(&out);
    }
    if (found.error)
        command_warn(found.error);
    problem why;
    bool is_written = spot_forms_write(&job->forms, &found, &why);
    free(summary.bytes);
    return is_written ? status_of(job, result, found.error) : command_refuse(&why);
}

static exit_status refuse(const audit_job *job, const problem *why)
{
    spot_forms_withdraw(&job->forms, "audit", why->text);
    return command_refuse(why);
}

static exit_status audit_whole(const audit_job *job)
{
    audit_result result;
    problem why;
    bool done = audit_run(&job->asked, &result, &why);
    progress_clear();
    exit_status status = done ? report(job, &result) : refuse(job, &why);
    audit_result_free(&result);
    return status;
}

static void print_parts(const audit_job *job, string_list paths, const audit_result *result)
{
    if (job->forms.json) {
        json_writer json = json_object(JSON_LINES);
        write_counts(result, &json);
        json_begin_array(&json, "parts", JSON_INLINE);
        for (size_t i = 0; i < paths.count; i++)
            json_write_string(&json, NULL, paths.items[i]);
        command_print_json(&json);
        return;
    }
    text out = {0};
    for (size_t i = 0; i < paths.count; i++) {
        text_add(&out, "saved ");
        text_add_printable(&out, paths.items[i]);
        text_add(&out, "\n");
    }
    tally_describe(result->judged, &out);
    text_add(&out, "this is no verdict: put every shard's parts in one folder, and audit with "
                   "--merge FOLDER\n");
    command_print(&out);
}

static exit_status audit_part(const audit_job *job)
{
    shard_number shard;
    audit_result result = {0};
    string_list paths = {0};
    problem why;
    bool done = shard_parse(job->shard, &shard, &why) &&
                audit_shard(&job->asked, shard, &paths, &result, &why);
    progress_clear();
    if (done)
        print_parts(job, paths, &result);
    string_list_free(&paths);
    return done ? EXIT_HELD : command_refuse(&why);
}

static exit_status audit_main(command_line line)
{
    audit_job job = {.asked = {.out = "audit-findings",
                               .options = {.timeout = USUAL_TIMEOUT,
                                           .on_progress = progress_show_stage,
                                           .on_error = show_error}}};
    const command_option options[] = {
        {"from", "P", "start here; may be repeated (default: the agents' starts)",
         .words = &job.starts},
        {"check", "KINDS", "all, or some of snag,trap,missed,cut,leak (default: all but leak)",
         .words = &job.checks, .choices = "all snag trap missed cut leak"},
        {"since", "WORLD", "the level before an edit: only what is new fails it",
         .word = &job.since},
        {"known", "DIR", "the spots whose scenarios are here do not fail it",
         .word = &job.asked.known},
        {"out", "DIR", "keep each spot's files here (default: audit-findings)",
         .word = &job.asked.out},
        MAP_OPTIONS(&job.forms),
        SPOT_CI_OPTIONS(&job.forms),
        {"shard", "I/N", "do the Ith of N parts of the work, and save it in --out",
         .word = &job.shard},
        {"merge", "DIR", "take the work from the shards' parts that are here",
         .word = &job.asked.options.parts},
        JOBS_OPTION(&job.asked.options.jobs),
        TIMEOUT_OPTION(&job.asked.options.timeout),
        JSON_OPTION(&job.forms.json),
        PLANNING_OPTIONS(&job.planning),
        AROUND_OPTION(&job.planning),
    };
    job.world = command_parse(line, options, COUNT_OF(options)).items[0];
    problem why;
    exit_status status = !prepare(&job, &why) ? refuse(&job, &why)
                         : job.shard          ? audit_part(&job)
                                              : audit_whole(&job);
    setup_close(&job.before);
    setup_close(&job.level);
    free(job.asked.starts.items);
    free(job.starts.items);
    free(job.checks.items);
    free(job.planning.settings.items);
    return status;
}

const command audit_command = {"audit", "WORLD",
                               "Find every place in a level where an agent can get stuck",
                               "level.json --from 3,0,8 --png map.png", audit_main};
