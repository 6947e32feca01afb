/* wayproof-fuzz, which `wayproof fuzz` starts. */
#include "fuzz/campaign/forms.h"
#include "fuzz/case/examine.h"
#include "replay/base/file.h"
#include "replay/format/playlist.h"
#include "replay/format/records.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 10, STEERED_SECONDS = 60, DEFAULT_OVERLOOKED_WORLDS = 10 };

typedef struct {
    const char *check, *world, *from, *known, *since, *out, *until;
    planning_options planning;
    uint64_t overlooked_worlds;
    word_list excluded;
    bool overlooked_given, any_blocks;
    spot_forms forms;
    campaign plan;
} request;

static bool read_options(command_line line, request *asked, problem *why)
{
    campaign *plan = &asked->plan;
    const command_option options[] = {
        {"check", "C", "reachability (the default), physics (the default with --body) or pipeline",
         .word = &asked->check, .choices = "reachability physics pipeline"},
        PLANNING_OPTIONS(&asked->planning),
        {"world", "KIND", "blocks (the default), grid or surfaces", .word = &asked->world,
         .choices = "blocks grid surfaces"},
        {"from", "WORLD", "mutate crops of this world", .word = &asked->from},
        AROUND_OPTION(&asked->planning),
        {"any-blocks", NULL, "also build worlds that the game would not keep",
         .flag = &asked->any_blocks},
        {"exclude", "PATTERN", "never use these blocks, as in '*_door'; may be repeated",
         .words = &asked->excluded},
        {"time", "S", "stop after S seconds (without --runs: 10; 60 with --body, or if it steers)",
         .number = &plan->seconds, .least = 0.001},
        {"cpu", "S", "stop each job once it has itself used S seconds of processor time",
         .number = &plan->cpu_seconds, .least = 0.001},
        {"runs", "N", "stop after N runs, in one job unless --jobs is given", .whole = &plan->runs,
         .most = INT_MAX},
        {"until", "KIND", "stop at the first finding of this kind, or of \"any\"",
         .word = &asked->until},
        {"seed", "N", "seed the mutator (default: 1)", .whole = &plan->seed},
        JOBS_OPTION(&plan->jobs),
        {"corpus", "DIR", "start from the inputs here, and add new ones", .word = &plan->corpus},
        {"blind", NULL, "generate each world afresh, with no feedback", .flag = &plan->blind},
        {"overlooked", "N", "physics: measure what the model overlooks in N worlds (default: 10)",
         .whole = &asked->overlooked_worlds, .given = &asked->overlooked_given},
        {"known", "DIR", "the faults that these scenarios show do not fail it",
         .word = &asked->known},
        {"since", "M", "an older build of --model: only what that passes is new, and fails it",
         .word = &asked->since},
        {"out", "DIR", "write the findings here (default: findings)", .word = &asked->out},
        JSON_OPTION(&asked->forms.json),
        MAP_OPTIONS(&asked->forms),
        SPOT_CI_OPTIONS(&asked->forms),
    };
    if (!command_try_parse(line, options, COUNT_OF(options), &(operand_list){0}, why))
        return false;
    if (!asked->check)
        asked->check = asked->planning.body ? "physics" : "reachability";
    bool counts_runs = plan->runs != UINT64_MAX;
    plan->jobs = plan->jobs == 0 && counts_runs ? 1 : workers_for_jobs(plan->jobs);
    return true;
}

static bool choose_oracle(const char *name, scenario_check_kind *oracle, problem *why)
{
    static const scenario_check_kind oracles[] = {SCENARIO_CHECK_REACHABILITY,
                                                  SCENARIO_CHECK_PHYSICS, SCENARIO_CHECK_PIPELINE};
    for (size_t i = 0; i < COUNT_OF(oracles); i++) {
        *oracle = oracles[i];
        if (strcmp(name, scenario_check_name(*oracle)) == 0)
            return true;
    }
    return FAIL(why, "--check is reachability, physics or pipeline, not \"%s\"", name);
}

static bool choose_world(const char *name, nav_world_kind *kind, problem *why)
{
    for (*kind = NAV_WORLD_BLOCKS; *kind <= NAV_WORLD_SURFACES; ++*kind)
        if (strcmp(name, replay_world_kind_name(*kind)) == 0)
            return true;
    return FAIL(why, "--world is blocks, grid or surfaces, not \"%s\"", name);
}

static bool choose_until(const char *name, uint32_t *kinds, problem *why)
{
    for (finding_kind kind = FINDING_NONE + 1; name && kind < FINDING_KIND_COUNT; kind++)
        if (strcmp(name, "any") == 0 || strcmp(name, finding_name(kind)) == 0)
            *kinds |= 1U << kind;
    return !name || *kinds ||
           FAIL(why, "--until is \"any\" or a kind of finding, such as phantom, not \"%s\"", name);
}

/* With no --world, an outside pathfinder is tried on the first kind that it knows. */
static bool choose_world_for(const char *name, nav_world_kind *kind, problem *why)
{
    scenario_model *model = name ? scenario_model_load(name, why) : NULL;
    bool chosen = true;
    if (model && model->command) {
        const pathfinder *outside = pathfinder_open(model->command, why);
        chosen = outside != NULL;
        for (*kind = 0; chosen && !(outside->hello.worlds >> *kind & 1);)
            ++*kind;
    }
    scenario_model_destroy(model);
    return chosen;
}

/* One that cannot even be started is an error, and no finding. */
static bool can_be_tried(const subject *of, const scenario_model *model, problem *why)
{
    if (!scenario_model_is_external(model))
        return true;
    const pathfinder *outside = pathfinder_of_model(model, of->kind, why);
    if (outside && outside->navmesh)
        return FAIL(why, "a navmesh serves only its own level, and fuzz makes up levels; use soak");
    return outside &&
           (of->oracle != SCENARIO_CHECK_REACHABILITY || pathfinder_can_plan(outside, why));
}

static bool open_subject(const request *asked, subject *of, problem *why)
{
    nav_world_kind kind = asked->planning.body ? NAV_WORLD_SURFACES : NAV_WORLD_BLOCKS;
    if (asked->world && !choose_world(asked->world, &kind, why))
        return false;
    if (!asked->world && !asked->planning.body &&
        !(choose_world_for(asked->planning.against, &kind, why) &&
          choose_world_for(asked->planning.model, &kind, why)))
        return false;
    if (asked->planning.around && !asked->from)
        return FAIL(why, "--around crops the world of --from, which is not given");
    if (asked->plan.blind && asked->plan.corpus)
        return FAIL(why, "--blind keeps no corpus, so it cannot go with --corpus");
    scenario_overrides overrides = planning_overrides(&asked->planning);
    scenario_check_kind oracle;
    if (!choose_oracle(asked->check, &oracle, why) ||
        !subject_open(of, oracle, kind, asked->from, asked->planning.around, &overrides, why) ||
        !subject_choose_blocks(of, asked->any_blocks, asked->excluded.items, asked->excluded.count,
                               why) ||
        !can_be_tried(of, of->agent.model, why) || !can_be_tried(of, of->against, why))
        return false;
    pathfinders_stop_all();
    return !asked->world || of->kind == kind ||
           FAIL(why, "%s is not the kind of world that --world names", asked->from);
}

static bool open_older(const request *asked, const subject *of, scenario_model **older,
                       problem *why)
{
    if (!asked->since)
        return true;
    *older = scenario_model_load(asked->since, why);
    bool opened = *older && can_be_tried(of, *older, why);
    pathfinders_stop_all();
    return opened || FAIL_WITHIN(why, "--since");
}

/* Before any time is spent. */
static bool prepare_folder(const char *path, problem *why)
{
    return folder_make(path, why) &&
           (access(path, W_OK) == 0 || FAIL(why, "%s: cannot write to this folder", path)) &&
           playlist_may_write(path, why);
}

static void measure_overlooked(const request *asked, campaign_report *made)
{
    const subject *of = asked->plan.subject;
    if (of->oracle != SCENARIO_CHECK_PHYSICS || of->kind != NAV_WORLD_BLOCKS ||
        subject_is_outside(of))
        return;
    nav_random random = {asked->plan.seed};
    for (; made->overlooked_worlds < asked->overlooked_worlds && !process_was_interrupted();
         made->overlooked_worlds++)
        case_count_overlooked(made->findings->sim, of, &random, &made->overlooked);
}

static int is_input(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* With --runs 0 the corpus is all that there is to judge. */
static bool prepare_corpus(const campaign *plan, problem *why)
{
    if (!plan->corpus || plan->runs > 0)
        return !plan->corpus || folder_make(plan->corpus, why);
    struct dirent **entries;
    int count = scandir(plan->corpus, &entries, is_input, NULL);
    if (count < 0)
        return FAIL(why, "%s: %s; --runs 0 runs a corpus that exists", plan->corpus,
                    strerror(errno));
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count > 0 ||
           FAIL(why, "%s: the corpus is empty, so --runs 0 judges nothing", plan->corpus);
}

/* A crash that is known still takes its world with it. */
static bool was_mostly_judged(const campaign_tally *tally, const char *whose, problem *why)
{
    return 2 * tally->judged.errors <= tally->runs ||
           FAIL(why, "too little was judged: %s crashed in %" PRIu64 " of %" PRIu64 " runs", whose,
                tally->judged.errors, tally->runs);
}

/* Whether having no new finding would mean what it seems to. */
static bool is_proof(const request *asked, const campaign_report *made, problem *why)
{
    const campaign *plan = &asked->plan;
    if (process_was_interrupted())
        return FAIL(why, "the campaign was interrupted, so it is no pass");
    if (plan->runs == 0 && !plan->corpus)
        return (asked->overlooked_given && made->overlooked.tops > 0) ||
               FAIL(why, "nothing was judged: --runs 0 needs a --corpus, or --overlooked for a "
                         "model of Wayproof's own on blocks");
    if (!was_mostly_judged(&made->tally, "the check", why) ||
        !was_mostly_judged(&made->older_tally, "the older build", why))
        return false;
    if (made->tally.judged.worlds == 0)
        return FAIL(why, "nothing was judged: no input gave a world with a place to stand");
    return !tally_is_empty(made->tally.judged) ||
           FAIL(why,
                "nothing was judged: in %" PRIu64 " world%s the model gave no move and no route",
                made->tally.judged.worlds, plural(made->tally.judged.worlds));
}

static exit_status refuse(const request *asked, const problem *why)
{
    spot_forms_withdraw(&asked->forms, "fuzz", why->text);
    return command_refuse(why);
}

static exit_status publish(const request *asked, campaign_report *made)
{
    if (made->findings->error.text[0])
        return refuse(asked, &made->findings->error);
    if (made->mended && made->mended->error.text[0])
        return refuse(asked, &made->mended->error);
    measure_overlooked(asked, made);
    report_print(made, asked->forms.json);

    problem error = made->tally.error, why;
    bool has_new = report_count_new(made) > 0;
    bool is_sound = !error.text[0] && (has_new || is_proof(asked, made, &error));
    exit_status status = !is_sound ? command_refuse(&error) : has_new ? EXIT_FOUND : EXIT_HELD;
    bool written =
        forms_write(&asked->forms, made, asked->from, is_sound ? NULL : error.text, &why);
    return written ? status : command_refuse(&why);
}

static finding_set findings_for(const subject *of, simulator *sim, const char *folder)
{
    return (finding_set){sim, folder, .examiner.builds = {of->agent.model, .against = of->against},
                         .known = {of->oracle, of->physics, .shape = of->profile.shape}};
}

/* The two builds change places, for a hunt of half the length. The corpus is left to the newer. */
static bool seek_mended(const request *asked, scenario_model *older, finding_set *mended,
                        campaign_tally *tally, problem *why)
{
    campaign plan = asked->plan;
    subject before = *plan.subject;
    if (before.against && scenario_model_equal(before.against, before.agent.model))
        before.against = older;
    mended->examiner.builds = (examined_builds){older, before.against, true, before.agent.model};
    mended->skips_shared = true;
    before.agent.model = older;
    plan.subject = &before;
    plan.runs = plan.runs == UINT64_MAX ? plan.runs : (plan.runs + 1) / 2;
    plan.seconds /= 2;
    plan.cpu_seconds /= 2;
    plan.corpus = plan.runs == 0 ? plan.corpus : NULL;
    plan.until = 0;
    bool done = campaign_run(&plan, mended, tally, why);
    findings_finish(mended);
    return done;
}

static bool has_met_until(const campaign_report *made)
{
    for (size_t i = 0; i < made->findings->found.count; i++) {
        const finding *each = &made->findings->found.items[i];
        if (!each->known && made->plan->until >> each->verdict.kind & 1)
            return true;
    }
    return false;
}

static exit_status fuzz(const request *asked, scenario_model *older)
{
    const campaign *plan = &asked->plan;
    simulator *sim = simulator_create();
    char *mended_folder = text_format("%s/mended", asked->out);
    finding_set findings = findings_for(plan->subject, sim, asked->out);
    finding_set mended = findings_for(plan->subject, sim, mended_folder);
    findings.examiner.builds.has_other = asked->since != NULL;
    findings.examiner.builds.other = older;
    findings.wanted_kinds = plan->until;
    campaign_report made = {plan, &findings, .since = asked->since};
    problem why;
    bool done =
        (!asked->known || known_load(&findings.known, asked->known, &findings.examiner, &why)) &&
        prepare_corpus(plan, &why) && prepare_folder(asked->out, &why) &&
        spot_forms_may_write(&asked->forms, &why) &&
        campaign_run(plan, &findings, &made.tally, &why);
    findings_finish(&findings);
    if (done && asked->since && !process_was_interrupted() && !has_met_until(&made)) {
        made.mended = &mended;
        done = seek_mended(asked, older, &mended, &made.older_tally, &why);
    }
    exit_status status = done ? publish(asked, &made) : refuse(asked, &why);
    findings_free(&findings);
    findings_free(&mended);
    free(mended_folder);
    simulator_destroy(sim);
    return status;
}

/* A body, or a pathfinder that steers, costs an exchange for each tick of each trip. */
static double default_seconds(const subject *of)
{
    problem why;
    const pathfinder *outside = scenario_model_is_external(of->agent.model)
                                    ? pathfinder_of_model(of->agent.model, of->kind, &why)
                                    : NULL;
    return pathfinder_of_bodies() || (outside && pathfinder_offers(outside, OFFER_CONTROLS))
               ? STEERED_SECONDS
               : DEFAULT_SECONDS;
}

static exit_status fuzz_main(command_line line)
{
    subject of = {0};
    request asked = {.out = "findings",
                     .overlooked_worlds = DEFAULT_OVERLOOKED_WORLDS,
                     .plan = {&of, .seed = 1, .runs = UINT64_MAX}};
    problem why;
    bool well_asked = read_options(line, &asked, &why);
    spot_forms_withdraw(&asked.forms, "fuzz",
                        well_asked ? "the campaign has not finished" : why.text);
    scenario_model *older = NULL;
    bool ready = well_asked && choose_until(asked.until, &asked.plan.until, &why) &&
                 open_subject(&asked, &of, &why) && open_older(&asked, &of, &older, &why);
    if (ready && asked.plan.seconds == 0 && asked.plan.cpu_seconds == 0 &&
        asked.plan.runs == UINT64_MAX)
        asked.plan.seconds = default_seconds(&of);
    exit_status status = ready        ? fuzz(&asked, older)
                         : well_asked ? refuse(&asked, &why)
                                      : command_misused(line, "%s", why.text);
    scenario_model_destroy(older);
    subject_close(&of);
    free(asked.planning.settings.items);
    free(asked.excluded.items);
    return status;
}

int main(int argc, char **argv)
{
    command self = fuzz_command;
    self.main = fuzz_main;
    return (int)command_run(&self, argc, argv);
}
