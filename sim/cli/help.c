/* A command's table of options, for people and for tools. */
#include "sim/cli/command.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 22 };

static const char *or_empty(const char *string)
{
    return string ? string : "";
}

static void print_plain(const command *chosen, const command_option *options, size_t count)
{
    printf("usage: wayproof %s [OPTIONS]%s%s\n\n%s.\n\nOptions:\n", chosen->name,
           *chosen->operands ? " " : "", chosen->operands, chosen->summary);
    for (size_t i = 0; i < count; i++) {
        int width = printf("  --%s %s", options[i].name, or_empty(options[i].value));
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", options[i].help);
    }
    printf("%-*s print this help\n", HELP_COLUMN, "  --help");
    printf("\nExample:\n  wayproof %s %s\n", chosen->name, chosen->example);
}

/* Prints the request, and then the words so that they come out as they would be typed. */
static void roff(const char *request, const char *words)
{
    fputs(request, stdout);
    for (const char *at = words; *at; at++) {
        const char *name = *at == '\\' ? "rs" : *at == '\'' ? "aq" : *at == '`' ? "ga" : NULL;
        if (name)
            printf("\\(%s", name);
        else
            printf("%s%c", *at == '-' ? "\\" : "", *at);
    }
}

static void print_roff(const command *chosen, const command_option *options, size_t count)
{
    roff(".SS wayproof ", chosen->name);
    roff(" [OPTIONS] ", chosen->operands);
    roff("\n", chosen->summary);
    fputs(".", stdout);
    for (size_t i = 0; i < count; i++) {
        roff("\n.TP\n\\fB\\-\\-", options[i].name);
        roff(options[i].value ? "\\fR \\fI" : "", or_empty(options[i].value));
        roff("\\fR\n\\&", options[i].help);
    }
    roff("\n.PP\nExample:\n.IP\n.EX\nwayproof ", chosen->name);
    roff(" ", chosen->example);
    fputs("\n.EE\n", stdout);
}

static void print_table(const command_option *options, size_t count)
{
    for (size_t i = 0; i < count; i++)
        printf("--%s:%s:%s:%s\n", options[i].name, or_empty(options[i].value),
               or_empty(options[i].choices), options[i].help);
    puts("--help:::print this help");
}

bool help_print(const char *form, const command *chosen, const command_option *options,
                size_t option_count)
{
    if (!form)
        print_plain(chosen, options, option_count);
    else if (strcmp(form, "roff") == 0)
        print_roff(chosen, options, option_count);
    else if (strcmp(form, "table") == 0)
        print_table(options, option_count);
    else
        return false;
    return true;
}
