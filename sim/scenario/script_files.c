#include "sim/scenario/script_files.h"

#include "replay/base/encoding.h"
#include "replay/base/file.h"
#include "sim/scenario/lua_tokens.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { ENTRY_LIMIT = 100000 }; /* in a folder that is taken whole */

bool module_files_for(const char *name, size_t length, module_files *files)
{
    if (length == 0 || length > MODULE_NAME_LIMIT || memchr(name, '\0', length))
        return false;
    char stem[MODULE_NAME_LIMIT + 1] = {0};
    for (size_t i = 0; i < length; i++)
        stem[i] = name[i] == '.' || name[i] == '\\' ? '/' : name[i];
    if (stem[0] == '/' || strstr(stem, "//"))
        return false;
    snprintf(files->names[0], sizeof files->names[0], "%s.lua", stem);
    snprintf(files->names[1], sizeof files->names[1], "%s/init.lua", stem);
    return true;
}

const scenario_module *script_module(const scenario_script *script, const char *file)
{
    for (size_t i = 0; i < script->modules.count; i++)
        if (strcmp(script->modules.items[i].file, file) == 0)
            return &script->modules.items[i];
    return NULL;
}

size_t script_size(const scenario_script *script)
{
    size_t size = script->text ? strlen(script->text) : 0;
    for (size_t i = 0; i < script->modules.count; i++)
        size += strlen(script->modules.items[i].text);
    return size;
}

typedef struct {
    scenario_script *script;
    const char *path;
    char *folder; /* its real path, ending in a slash */
    size_t size, entries;
    bool has_routes, has_libraries, computes_names;
    problem *why;
} collector;

static char *read_source(collector *self, const char *path)
{
    char *source = text_file_read(path, SCRIPT_SIZE_LIMIT, self->why);
    self->size += source ? strlen(source) : 0;
    return source;
}

static bool is_plain_file_within(const char *path, const char *folder)
{
    char *real = realpath(path, NULL);
    struct stat status;
    bool within = real && strncmp(real, folder, strlen(folder)) == 0 && stat(real, &status) == 0 &&
                  S_ISREG(status.st_mode);
    free(real);
    return within;
}

/* A module that is not there is no error until it is required. */
static bool add_module(collector *self, const char *file)
{
    char *path = path_beside(self->path, file);
    bool wanted = !script_module(self->script, file) && is_plain_file_within(path, self->folder);
    char *source = wanted ? read_source(self, path) : NULL;
    free(path);
    if (!source)
        return !wanted;
    *LIST_ADD(&self->script->modules) = (scenario_module){copy_text(file), source};
    if (self->size > SCRIPT_SIZE_LIMIT || self->script->modules.count > SCRIPT_MODULE_LIMIT)
        return FAIL(self->why, "%s: with its modules, it is over the limit of %d bytes or %d files",
                    self->path, SCRIPT_SIZE_LIMIT, SCRIPT_MODULE_LIMIT);
    return true;
}

/* What follows `require`, if it is one of "name", ("name") and pcall's , "name"). */
static bool read_plain_name(const char *cursor, token *name)
{
    *name = token_next(&cursor);
    if (token_is(*name, "(") || token_is(*name, ",")) {
        *name = token_next(&cursor);
        if (!token_is(token_next(&cursor), ")"))
            return false;
    }
    return name->kind == TOKEN_STRING && name->length >= 2 && name->start[0] != '[' &&
           !memchr(name->start, '\\', name->length);
}

static bool add_folder(collector *self, const char *prefix);

/* hexis.routes and hexis.script.load_lib each take modules from a folder of their own. */
static bool add_folder_for(collector *self, token word)
{
    bool is_routes = token_is(word, "routes");
    bool *has_folder = is_routes ? &self->has_routes : &self->has_libraries;
    if (*has_folder || !(is_routes || token_is(word, "load_lib")))
        return true;
    *has_folder = true;
    return add_folder(self, is_routes ? "routes/" : "lib/");
}

static bool add_required(collector *self, const char *source)
{
    for (token read = token_next(&source); read.kind != TOKEN_END; read = token_next(&source)) {
        token name;
        module_files files;
        if (!add_folder_for(self, read))
            return false;
        if (!token_is(read, "require"))
            continue;
        if (!read_plain_name(source, &name))
            self->computes_names = true;
        else if (module_files_for(name.start + 1, name.length - 2, &files) &&
                 !(add_module(self, files.names[0]) && add_module(self, files.names[1])))
            return false;
    }
    return true;
}

static bool add_entry(collector *self, const char *prefix, const char *name)
{
    if (++self->entries > ENTRY_LIMIT)
        return FAIL(self->why, "%s: its folder has over %d files", self->path, ENTRY_LIMIT);
    char *path = text_format("%s%s%s", self->folder, prefix, name);
    char *inner = text_format("%s%s/", prefix, name);
    const char *file = path + strlen(self->folder);
    struct stat status;
    bool added = true;
    if (name[0] != '.' && strlen(file) <= MODULE_NAME_LIMIT && lstat(path, &status) == 0)
        added = S_ISDIR(status.st_mode)
                    ? add_folder(self, inner)
                    : !path_has_extension(name, ".lua") || add_module(self, file);
    free(inner);
    free(path);
    return added;
}

static bool add_folder(collector *self, const char *prefix)
{
    char *path = text_format("%s%s", self->folder, prefix);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added && add_entry(self, prefix, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(path);
    return added;
}

bool script_files_read(const char *path, scenario_script *script, problem *why)
{
    collector self = {script, path, path_real_folder(path), .why = why};
    script->text = read_source(&self, path);
    bool whole = script->text && add_required(&self, script->text);
    for (size_t i = 0; whole && i < script->modules.count; i++)
        whole = add_required(&self, script->modules.items[i].text);
    if (whole && self.computes_names && !add_folder(&self, ""))
        whole = FAIL_WITHIN(why, "a script that works out a module's name takes its whole folder");
    free(self.folder);
    return whole;
}
