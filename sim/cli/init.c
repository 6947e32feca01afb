#include "replay/base/embed.h"
#include "replay/base/output.h"
#include "sim/cli/commands.h"
#include "sim/scenario/json_schema.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

EMBED(char, blocks_starter, "sim/cli/starters/blocks.json");
EMBED(char, grid_starter, "sim/cli/starters/grid.json");
EMBED(char, surfaces_starter, "sim/cli/starters/surfaces.json");

static const struct starter {
    const char *kind, *text;
} starters[] = {{"blocks", blocks_starter}, {"grid", grid_starter}, {"surfaces", surfaces_starter}};

static bool is_wanted(const struct starter *each, const char *kind)
{
    return !kind || strcmp(kind, each->kind) == 0;
}

static void tell(const char *deed, const char *path, const char *remark)
{
    text line = {0};
    text_printf(&line, "%-7s", deed);
    text_add_printable(&line, path);
    text_printf(&line, "%s\n", remark);
    command_print(&line);
}

/* Only an earlier schema is replaced: a starter is the user's from the moment it is written. */
static bool write_one(const char *folder, const char *stem, const text *contents, problem *why)
{
    char *path =
        text_format("%s%s%s.json", folder, path_has_extension(folder, "/") ? "" : "/", stem);
    struct stat status;
    bool stays = lstat(path, &status) == 0 && !(path_is_json_of(path, ".schema") &&
                                                output_is_earlier_result(path, OUTPUT_SCHEMA));
    bool written = stays || output_write(path, OUTPUT_SCHEMA, contents, why);
    if (written)
        tell(stays ? "kept" : "wrote", path, stays ? ", which was there already" : "");
    free(path);
    return written;
}

static bool write_all(const char *folder, const char *kind, problem *why)
{
    bool written = folder_make(folder, why);
    for (size_t i = 0; written && i < COUNT_OF(starters); i++) {
        text starter = {0};
        text_add(&starter, starters[i].text);
        written =
            !is_wanted(&starters[i], kind) || write_one(folder, starters[i].kind, &starter, why);
        free(starter.bytes);
    }
    text schema = json_schema_of_scenarios();
    written = written && write_one(folder, "scenario.schema", &schema, why);
    free(schema.bytes);
    return written;
}

static exit_status init_main(command_line line)
{
    const char *kind = NULL;
    const command_option options[] = {{"world", "KIND", "write one alone: blocks, grid or surfaces",
                                       .word = &kind, .choices = "blocks grid surfaces"}};
    operand_list operands = command_parse(line, options, COUNT_OF(options));
    const char *folder = operands.count > 0 ? operands.items[0] : "scenarios";
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(starters); i++)
        is_known |= is_wanted(&starters[i], kind);
    if (!is_known)
        return command_misused(line, "--world %s: choose from blocks, grid and surfaces", kind);

    problem why;
    if (!write_all(folder, kind, &why))
        return command_refuse(&why);
    text advice = {0};
    text_add(&advice, "\nNext: wayproof run ");
    text_add_shell_word(&advice, folder);
    text_add(&advice, "\n");
    command_print(&advice);
    return EXIT_HELD;
}

const command init_command = {"init", "[FOLDER]",
                              "Write a commented starter scenario for each kind of world",
                              "scenarios", init_main};
