/* Files as people save them give what the clean file gives, or a message that names the cause. */
#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "replay/base/output.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>

#define SAMPLES "tests/forms/samples/"
#define YARD SAMPLES "yard.json"
#define ROOMS SAMPLES "rooms.map"

/* A sample, and a command whose output depends on all of it. "{}" stands for the file. */
typedef struct {
    const char *file;
    const char *words[8];
} sample;

static const char yard[] = YARD, rooms[] = ROOMS, rooms_scen[] = SAMPLES "rooms.scen";

static const sample scenario_file = {"yard.json", {"run", "{}"}};
static const sample model_file = {"timid.model.json", {"run", yard, "--model", "{}"}};
static const sample map_file = {"rooms.map", {"path", "{}", "--queries", rooms_scen}};
static const sample scen_file = {"rooms.scen", {"path", rooms, "--queries", "{}"}};
static const sample table_file = {"trips.tsv", {"path", yard, "--queries", "{}"}};
static const sample obj_file = {"ramp.obj", {"path", "{}", "--from", "1,0,1", "--to", "7,1.125,2"}};
static const sample *const samples[] = {&scenario_file, &model_file, &map_file,
                                        &scen_file,     &table_file, &obj_file};

static program_result run_on(const sample *of, const char *name, const text *contents)
{
    const char *path = scratch_file(name, "");
    problem why;
    assert_true(file_write(path, contents->bytes, contents->size, &why));
    const char *words[COUNT_OF(of->words) + 2] = {0};
    size_t count = 0;
    for (; of->words[count]; count++)
        words[count] = strcmp(of->words[count], "{}") == 0 ? path : of->words[count];
    words[count] = "--json";
    return program_run(words);
}

/* The sample's text with each `old` replaced. An empty `old` stands for its start. */
static text edited(const sample *of, const char *old, const char *new)
{
    char *path = text_format(SAMPLES "%s", of->file);
    const char *rest = contents_of(path);
    free(path);
    text out = {0};
    assert_non_null(strstr(rest, old));
    for (const char *found = strstr(rest, old); found; found = *old ? strstr(rest, old) : NULL) {
        text_printf(&out, "%.*s%s", (int)(found - rest), rest, new);
        rest = found + strlen(old);
    }
    text_add(&out, rest);
    return out;
}

/* Its output, less the lines that name the file or time the work. It frees `contents`. */
static char *outcome(const sample *of, const char *name, text contents)
{
    program_result result = run_on(of, name, &contents);
    free(contents.bytes);
    assert_string_equal(result.err, "");
    assert_in_range(result.status, 0, 1);
    text kept = {0};
    for (const char *line = result.out; *line; line += strcspn(line, "\n") + 1) {
        char *copy = text_format("%.*s\n", (int)strcspn(line, "\n"), line);
        if (!strstr(copy, "seconds\"") && !strstr(copy, "\"file\""))
            text_add(&kept, copy);
        free(copy);
    }
    return kept.bytes;
}

static void assert_reads_alike(const sample *of, const char *name, text contents)
{
    char *clean = outcome(of, of->file, edited(of, "", ""));
    char *varied = outcome(of, name, contents);
    assert_string_equal(varied, clean);
    free(clean);
    free(varied);
}

static void assert_same(const sample *of, const char *old, const char *new)
{
    assert_reads_alike(of, of->file, edited(of, old, new));
}

static void assert_refused(const sample *of, const char *old, const char *new, const char *cause)
{
    text contents = edited(of, old, new);
    program_result result = run_on(of, of->file, &contents);
    free(contents.bytes);
    assert_exits(result, 2);
    assert_contains(result.err, of->file);
    assert_contains(result.err, cause);
}

/* It frees `utf8`. */
static text encoded(text utf8, const char *encoding)
{
    text out = {.bytes = allocate(utf8.size, 4)};
    char *from = utf8.bytes, *to = out.bytes;
    size_t room = 4 * utf8.size;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &utf8.size, &to, &room), 0);
    iconv_close(converter);
    out.size = (size_t)(to - out.bytes);
    free(utf8.bytes);
    return out;
}

TEST(the_commands_notice_a_change_in_each_sample)
{
    static const char *const changes[][2] = {
        {"0.25", "2"},          {"\"none\"", "\"swept\""},
        {"...@...", ".@.@..."}, {"0\t3\t3\t3\t3", "0\t3\t2\t3\t2"},
        {"2.5\t", "3.5\t"},     {"8 1.5 0", "8 1.6 0"}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const sample *of = samples[i];
        char *clean = outcome(of, of->file, edited(of, "", ""));
        char *changed = outcome(of, of->file, edited(of, changes[i][0], changes[i][1]));
        assert_string_not_equal(clean, changed);
        free(clean);
        free(changed);
    }
}

TEST(any_file_may_come_from_any_editor)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const sample *of = samples[i];
        assert_same(of, "", "\xEF\xBB\xBF");
        assert_same(of, "\n", "\r\n");
        assert_same(of, "\n", "\r");
        assert_same(of, "\n", " \n\n");
        static const char *const wide[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
        for (size_t k = 0; k < COUNT_OF(wide); k++) {
            assert_reads_alike(of, of->file, encoded(edited(of, "\n", "\r\n"), wide[k]));
            assert_reads_alike(of, of->file, encoded(edited(of, "", "\xEF\xBB\xBF"), wide[k]));
        }

        text unended = edited(of, "", "");
        unended.size--;
        char *name = text_format("Mes scènes (2)/été %s", of->file);
        for (char *letter = strchr(name, '.'); *letter; letter++)
            *letter = (char)toupper((unsigned char)*letter);
        assert_reads_alike(of, name, unended);
        free(name);
    }
}

/* Runs the command that a refusal ends with. */
static void follow_advice(program_result refusal)
{
    assert_exits(refusal, 2);
    assert_contains(refusal.err, "run: ");
    assert_int_equal(system(strstr(refusal.err, "run: ") + strlen("run: ")), 0);
}

TEST(the_advised_command_converts_a_file_from_windows_1252)
{
    static const char *const folders[] = {"plain", "l'été $HOME \"2\"", "caf\xE9\t100%"};
    static const char *const titles[] = {"// café €\n", "// café €\n", "Café €\n",
                                         "Café €\n",    "Café €\n",    "# café €\n"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const sample *of = samples[i];
        char *name = text_format("%s/%s", folders[i % COUNT_OF(folders)], of->file);
        text old = encoded(edited(of, "", titles[i]), "WINDOWS-1252");
        follow_advice(run_on(of, name, &old));
        text converted = {0}, clean = edited(of, "", titles[i]);
        text_add(&converted, contents_of(scratch_path(name)));
        assert_string_equal(converted.bytes, clean.bytes);
        assert_reads_alike(of, name, converted);

        char *backup = text_format("%s~", scratch_path(name));
        assert_true(output_equals(backup, &old));
        free(backup);
        free(clean.bytes);
        free(old.bytes);
        free(name);
    }
}

TEST(the_advised_command_converts_utf16_that_cannot_be_told)
{
    text old = encoded(edited(&table_file, "", "Маршрутыподворувечером\n"), "UTF-16LE");
    follow_advice(run_on(&table_file, "unmarked.tsv", &old));
    free(old.bytes);
    text converted = {0};
    text_add(&converted, contents_of(scratch_path("unmarked.tsv")));
    assert_reads_alike(&table_file, "unmarked.tsv", converted);
}

TEST(the_advice_names_the_file_that_needs_it)
{
    const char *module =
        scratch_file("words.lua", "-- This first line is long enough to look like "
                                  "plain ASCII to a detector.\nreturn 'caf\xE9'\n");
    scratch_file("main.lua", "assert(require('words') == 'café')\n");
    const char *path =
        scratch_json("scripted.json", "{'world': {'rows': ['...']}, 'agents': "
                                      "[{'id': 'a', 'at': [0, 0], 'script': 'main.lua'}]}");
    program_result refusal = WAYPROOF("run", path);
    assert_contains(refusal.err, module);
    assert_contains(refusal.err, "words.lua:2: ");
    follow_advice(refusal);
    assert_exits(WAYPROOF("run", path), 0);
}

TEST(json_may_be_written_by_hand)
{
    assert_same(&scenario_file, ",\n", ", // and \"so\" on\n/* more */");
    assert_same(&scenario_file, "}]", ",},]");
    assert_same(&scenario_file, "[9, 0, 5]", "[9.0, 0.0, 5e0]");
    assert_same(&scenario_file, "7,", "7.0,");
    assert_same(&scenario_file, "[8.5, 1, 0.5]", "{\"z\": 0.5, \"x\": 8.5, \"y\": 1}");
    assert_same(&scenario_file, "oak_stairs[facing=east]", "Minecraft:OAK_Stairs[Facing=East]");
    assert_same(&model_file, "\n}", ", // the end\n}");
    assert_same(&model_file, "\"max_gap\": 0", "\"max_gap\": 0.0");
    assert_same(&model_file, "stone", "minecraft:Stone");
}

TEST(tables_may_come_from_a_spreadsheet)
{
    assert_same(&table_file, "", "Trips round the yard\t\t\n\t\t\n");
    assert_same(&table_file, "\t", ",");
    assert_same(&table_file, "\t", " ; ");
    assert_same(&table_file, ".5", ",5");
    assert_same(&table_file, "\t1\t", "\t\"1.0\"\t");
    assert_same(&table_file, "sx\tsy", "SX\tSy");
    assert_same(&table_file, "\n", "\n\t\t\t\n");
    assert_same(&scen_file, "version 1", "version 1.0");
    assert_same(&scen_file, "\t", " ");
    assert_same(&scen_file, "rooms.map", "my maps/rooms.map");
    assert_same(&map_file, "height 4\nwidth 7", "Width 7.0\nHeight 4");
}

TEST(meshes_may_come_from_any_exporter)
{
    assert_same(&obj_file, "f 1 2 3 4", "vt 0 0\nvn 0 1 0\nusemtl a\nf 1/1/1 2//1 \\\n 3/1 -1");
    assert_same(&obj_file, "1.5", "1,5");
    assert_same(&obj_file, "v 4 0 3", "v\t4.000000  -0.0 3e0 0.5 0.5 0.5 # with a colour");
}

TEST(nothing_is_misread_in_silence)
{
    assert_refused(&scenario_file, "\"seed\": 7", "\"seed\": 7, \"seed\": 8",
                   "duplicate key \"seed\"");
    assert_refused(&scenario_file, "[0.5, 1, 0.5]", "[4.5, 1, 0.5]", "starts inside a wall");
    assert_refused(&scenario_file, "\"agent\": \"bot\"", "\"agent\": \"Bot\"",
                   "did you mean \"bot\"");
    assert_refused(&scenario_file, "[9, 0, 5]", "[9.5, 0, 5]", "not a whole number");
    assert_refused(&scenario_file, "30", "\"30\"", "expected a number");
    assert_refused(&model_file, "{\"stone\": 3}", "{\"stone\": 3, \"STONE\": 1}", "given twice");
    assert_refused(&map_file, "height 4", "height 5", "ends after 4 rows");
    assert_refused(&scen_file, "\t3\t3\t3\t3", "\t3\t3", "has 9 fields");
    assert_refused(&table_file, "8.5", "8,500", "ambiguous");
    assert_refused(&table_file, "2.5", "#N/A", "not a number");
    assert_refused(&obj_file, "f 2 6 3", "f 2 7 3", "names vertex 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commands_notice_a_change_in_each_sample),
        cmocka_unit_test(any_file_may_come_from_any_editor),
        cmocka_unit_test(the_advised_command_converts_a_file_from_windows_1252),
        cmocka_unit_test(the_advised_command_converts_utf16_that_cannot_be_told),
        cmocka_unit_test(the_advice_names_the_file_that_needs_it),
        cmocka_unit_test(json_may_be_written_by_hand),
        cmocka_unit_test(tables_may_come_from_a_spreadsheet),
        cmocka_unit_test(meshes_may_come_from_any_exporter),
        cmocka_unit_test(nothing_is_misread_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
