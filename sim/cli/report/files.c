/* A report's JUnit file and its page, on disk. */
#include "sim/cli/command.h"
#include "sim/cli/report/report.h"

#include <stdlib.h>
#include <unistd.h>

/* NULL if there is no page. The caller frees it. */
static char *index_of(const char *page)
{
    return page ? text_format("%s/index.html", page) : NULL;
}

bool reports_prepare(const char *junit, const char *page, problem *why)
{
    char *junit_folder = path_beside(junit ? junit : "", "."), *index = index_of(page);
    bool ready = folder_make(junit_folder, why) && (!page || folder_make(page, why)) &&
                 (!junit || output_may_write(junit, OUTPUT_JUNIT, why)) &&
                 (!index || output_may_write(index, OUTPUT_PAGE, why));
    free(junit_folder);
    free(index);
    return ready;
}

static bool save(const char *path, output_kind kind, text document, problem *why)
{
    bool written = !path || output_write(path, kind, &document, why);
    free(document.bytes);
    return written;
}

bool reports_save_junit(const char *junit, text document, problem *why)
{
    return save(junit, OUTPUT_JUNIT, document, why);
}

bool reports_save_page(const char *page, text document, problem *why)
{
    char *index = index_of(page);
    bool written = save(index, OUTPUT_PAGE, document, why);
    free(index);
    return written;
}

/* Frees the document. On a full disk, it leaves the file empty. */
static void replace_earlier(const char *path, output_kind kind, text document)
{
    problem why;
    if (!path || file_was_read(path) || !output_is_earlier_result(path, kind))
        free(document.bytes);
    else if (!save(path, kind, document, &why) && truncate(path, 0) != 0)
        command_warn(why.text);
}

void reports_withdraw(const char *junit, const char *page, const char *by, const char *error)
{
    char *index = index_of(page);
    report instead = {0};
    report_add_error(&instead, by, error);
    replace_earlier(junit, OUTPUT_JUNIT, report_as_junit(&instead));
    replace_earlier(index, OUTPUT_PAGE, report_as_page(&instead));
    report_free(&instead);
    free(index);
}
