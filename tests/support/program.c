#include "tests/support/program.h"

#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char *folder;
static LIST(char *) strings;

static char *keep(char *string)
{
    *LIST_ADD(&strings) = string;
    return string;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        folder = text_format("%s/wayproof-test-XXXXXX", variable_or("TMPDIR", "/tmp"));
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
    }
    return keep(text_format("%s/%s", folder, name));
}

const char *scratch_file(const char *name, const char *contents)
{
    const char *path = scratch_path(name);
    problem why;
    if (!folder_make(keep(path_beside(path, ".")), &why) ||
        !file_write(path, contents, strlen(contents), &why))
        fail_msg("%s", why.text);
    return path;
}

const char *scratch_json(const char *name, const char *json)
{
    char *contents = keep(copy_text(json));
    for (char *quote = strchr(contents, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return scratch_file(name, contents);
}

const char *contents_of(const char *path)
{
    text contents = {0};
    problem why;
    if (!file_read(path, SIZE_MAX, &contents, &why))
        fail_msg("%s", why.text);
    keep(contents.bytes);
    return text_string(&contents);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

program_result program_run(const char *const *arguments)
{
    LIST(char *) words = {0};
    *LIST_ADD(&words) = keep(text_format("%s/wayproof", variable_or("WAYPROOF_BUILD", "build")));
    for (; *arguments; arguments++)
        *LIST_ADD(&words) = keep(copy_text(*arguments));
    *LIST_ADD(&words) = NULL;

    setenv("WAYPROOF_CACHE", "off", 0);
    const char *out = scratch_path(".stdout");
    const char *err = scratch_path(".stderr");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child;
    int error = posix_spawn(&child, words.items[0], &files, NULL, words.items, environ);
    posix_spawn_file_actions_destroy(&files);
    free(words.items);
    assert_int_equal(error, 0);

    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (program_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            contents_of(out), contents_of(err)};
}
