#include "sim/cli/command.h"
#include "sim/cli/report/report.h"
#include "sim/json/document.h"

#include <stdlib.h>
#include <string.h>

#define SPECIAL_IN_MESSAGE "%\r\n"
#define SPECIAL_IN_PROPERTY "%\r\n:,"

static void add_encoded(text *out, const char *string, const char *special)
{
    for (; *string; string++) {
        if (strchr(special, *string))
            text_printf(out, "%%%02X", (unsigned)*string);
        else
            text_append(out, string, 1);
    }
}

/* GitHub shows an annotation in a diff only if its path is written from the top of the checkout. */
static text path_in_workspace(const char *file)
{
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *top = realpath(workspace ? workspace : ".", NULL);
    char *whole = realpath(file, NULL);
    size_t length = top ? strlen(top) : 0;
    bool is_inside = top && whole && strncmp(whole, top, length) == 0 && whole[length] == '/';
    text path = {0};
    text_add_printable(&path, is_inside ? whole + length + 1 : file);
    free(top);
    free(whole);
    return path;
}

void annotation_add(const char *file, long line, const char *title, const char *message, text *out)
{
    text_add(out, "::error ");
    if (file) {
        text path = path_in_workspace(file);
        text_add(out, "file=");
        add_encoded(out, text_string(&path), SPECIAL_IN_PROPERTY);
        text_printf(out, ",line=%ld,", line > 0 ? line : 1);
        free(path.bytes);
    }
    text_add(out, "title=");
    add_encoded(out, title, SPECIAL_IN_PROPERTY);
    text_add(out, "::");
    add_encoded(out, message, SPECIAL_IN_MESSAGE);
    text_add(out, "\n");
}

/* GitHub reads both streams, and with --json there is no room on stdout. */
void annotations_print(text *waiting, bool beside_json)
{
    if (beside_json) {
        fputs(text_string(waiting), stderr);
        free(waiting->bytes);
        *waiting = (text){0};
    } else {
        command_print(waiting);
    }
}

/* ---- Of `run` ---- */

/* Of a message that starts "FILE:LINE:"; or else 0. */
static long line_of_error(const report_entry *entry)
{
    size_t length = strlen(entry->run->file);
    if (strncmp(entry->run->error.text, entry->run->file, length) != 0 ||
        entry->run->error.text[length] != ':')
        return 0;
    return strtol(entry->run->error.text + length + 1, NULL, 10);
}

static bool has_text(const cJSON *object, const char *key, const char *wanted)
{
    const char *value = json_string(object, key);
    return value && wanted && strcmp(value, wanted) == 0;
}

/* The expectation that failed, or else the agent at fault, or else NULL. */
static const cJSON *find_cause(const cJSON *root, const run_failure *failure)
{
    const char *key = failure_kind_name(failure->kind);
    if (failure->kind == FAILURE_CHECK || failure->kind == FAILURE_NOW_PASSES)
        return json_member(root, failure->kind == FAILURE_CHECK ? "check" : "known_failure");
    const cJSON *list = json_member(root, "expect");
    for (const cJSON *each = list ? list->child : NULL; each; each = each->next)
        if (json_member(each, key) &&
            (has_text(each, "agent", failure->actor) || has_text(each, "agent", "*")))
            return json_member(each, key);
    list = json_member(root, "agents");
    for (const cJSON *each = list ? list->child : NULL; each; each = each->next)
        if (has_text(each, "id", failure->actor))
            return each;
    return json_member(root, "expect");
}

static long line_of_failure(const report_entry *entry)
{
    problem why;
    cJSON *root = json_load(entry->run->file, &why);
    const cJSON *cause = root ? find_cause(root, entry->run->result.failures.items) : NULL;
    long line = cause ? json_line(cause) : 0;
    cJSON_Delete(root);
    return line;
}

void annotations_add(const report_entry *entry, text *out)
{
    if (entry->grade != GRADE_FAILED && entry->grade != GRADE_ERROR)
        return;
    long line = entry->grade == GRADE_ERROR ? line_of_error(entry) : line_of_failure(entry);
    char *message = text_format("%.*s", (int)entry->details.size - 1, entry->details.bytes);
    annotation_add(entry->run->file, line, text_string(&entry->title), message, out);
    free(message);
}
