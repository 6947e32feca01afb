#include "sim/scenario/reader.h"

#include "replay/base/file.h"
#include "replay/base/suggest.h"
#include "sim/scenario/actor_map.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { CHAIN_LIMIT = 16, LISTED_WORD_LIMIT = 20 };

/* ---- Sources --------------------------------------------------------------------------------- */

bool source_load(source *self, const char *path, problem *why)
{
    *self = (source){.root = json_load(path, why), .origin = SOURCE_FILE};
    if (!self->root)
        return false;
    self->name = copy_text(path);
    struct stat status;
    if (stat(path, &status) == 0) {
        self->device = status.st_dev;
        self->inode = status.st_ino;
    }
    return true;
}

bool source_parse(source *self, const char *name, const void *bytes, size_t size, problem *why)
{
    *self = (source){.root = json_decode(name, bytes, size, why), .origin = SOURCE_MEMORY};
    if (self->root)
        self->name = copy_text(name);
    return self->root != NULL;
}

void source_free(source *self)
{
    free(self->name);
    cJSON_Delete(self->root);
    *self = (source){0};
}

char *file_stem(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *stem = copy_text(slash && slash[1] ? slash + 1 : path);
    static const char *const extensions[] = {".json", ".jsonc", ".model"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(stem, extensions[i]) && strlen(stem) > strlen(extensions[i]))
            stem[strlen(stem) - strlen(extensions[i])] = '\0';
    return stem;
}

char *reader_path(const reader *in, const char *name)
{
    return in->source->origin == SOURCE_FILE ? path_beside(in->source->name, name)
                                             : copy_text(name);
}

bool reader_may_open(reader *in, const cJSON *node, const char *path)
{
    if (in->source->origin == SOURCE_MEMORY)
        return REFUSE(in, node, "this text must stand alone, so it cannot use the file \"%s\"",
                      path);
    struct stat status;
    if (stat(path, &status) != 0)
        return REFUSE(in, node, "%s: %s", path, strerror(errno));
    return S_ISREG(status.st_mode) || REFUSE(in, node, "%s: it is not a plain file", path);
}

static bool check_chain(reader *in, const cJSON *node, const source *opened)
{
    int length = 0;
    for (const source *link = opened->named_by; link; link = link->named_by) {
        if (link->origin == SOURCE_FILE && link->device == opened->device &&
            link->inode == opened->inode)
            return REFUSE(in, node, "a cycle: %s leads back to itself", link->name);
        if (++length > CHAIN_LIMIT)
            return REFUSE(in, node, "more than %d files extend one another", CHAIN_LIMIT);
    }
    return true;
}

bool reader_open(reader *in, const cJSON *node, source *opened)
{
    *opened = (source){0};
    if (!cJSON_IsString(node))
        return reader_expected(in, node, "a file's name");
    char *path = reader_path(in, node->valuestring);
    bool loaded = reader_may_open(in, node, path) &&
                  (source_load(opened, path, in->why) || reader_blame(in, node));
    free(path);
    opened->named_by = in->source;
    if (loaded && check_chain(in, node, opened))
        return true;
    source_free(opened);
    return false;
}

/* ---- Messages -------------------------------------------------------------------------------- */

size_t reader_enter(reader *in, const char *key)
{
    size_t length = in->key_path.size;
    text_add(&in->key_path, length ? "." : "");
    text_add(&in->key_path, key);
    return length;
}

size_t reader_enter_item(reader *in, size_t index)
{
    size_t length = in->key_path.size;
    text_printf(&in->key_path, "[%zu]", index);
    return length;
}

void reader_leave(reader *in, size_t length)
{
    in->key_path.size = length;
    in->key_path.bytes[length] = '\0';
}

static char *locate(const reader *in, const cJSON *node)
{
    if (in->source->origin == SOURCE_ARGUMENT)
        return copy_text(in->source->name);
    return text_format("%s:%d%s%s", in->source->name, json_line(node),
                       in->key_path.size ? ": " : "", text_string(&in->key_path));
}

bool reader_blame(reader *in, const cJSON *node)
{
    char *where = locate(in, node);
    problem_prefix(in->why, "%s", where);
    free(where);
    return false;
}

void reader_complain(reader *in, const cJSON *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->why->text, sizeof in->why->text, format, arguments);
    va_end(arguments);
    reader_blame(in, node);
}

bool reader_expected(reader *in, const cJSON *node, const char *what)
{
    if (cJSON_IsString(node))
        return REFUSE(in, node, "expected %s, found the string \"%.60s\"", what, node->valuestring);
    return REFUSE(in, node, "expected %s, found %s", what, json_type_name(node));
}

static void describe_unknown(const char *what, const char *word, known_words known, problem *why)
{
    text advice = {0};
    const char *nearest = suggest_among(word, known.items, known.count);
    if (nearest)
        text_printf(&advice, "; did you mean \"%s\"?", nearest);
    else if (known.count == 0)
        text_add(&advice, "; there are none");
    else if (known.count <= LISTED_WORD_LIMIT)
        for (size_t i = 0; i < known.count; i++)
            text_printf(&advice, "%s%s", i ? ", " : "; choose from ", known.items[i]);
    problem_set(why, "unknown %s \"%.200s\"%s", what, word, text_string(&advice));
    free(advice.bytes);
    free(known.items);
}

bool reader_unknown(reader *in, const cJSON *node, const char *what, const char *word,
                    known_words known)
{
    describe_unknown(what, word, known, in->why);
    return reader_blame(in, node);
}

/* ---- Ids ------------------------------------------------------------------------------------- */

static mention mention_at(const reader *in, const cJSON *node, const char *id, unsigned actors)
{
    return (mention){copy_text(id), locate(in, node), actors};
}

void reader_note_id(reader *in, const cJSON *node, const char *id)
{
    *LIST_ADD(&in->ids) = mention_at(in, node, id, 0);
}

void reader_note_reference(reader *in, const cJSON *node, unsigned actors)
{
    *LIST_ADD(&in->references) = mention_at(in, node, node->valuestring, actors);
}

static bool allows(const mention *reference, scenario_actor_kind kind)
{
    return reference->actors >> kind & 1U;
}

static void describe_missing(const scenario *self, const mention *reference, const char *wanted,
                             problem *why)
{
    known_words known = {0};
    for (scenario_actor each = {0}; scenario_next_actor(self, &each);)
        if (allows(reference, each.kind))
            *LIST_ADD(&known) = scenario_actor_id(self, each);
    describe_unknown(wanted, reference->id, known, why);
}

static bool check_reference(const scenario *self, const actor_map *actors, const mention *reference,
                            problem *why)
{
    static const char *const nouns[] = {NULL, "agent", "obstacle", "entity", "threat"};
    scenario_actor_kind found = actor_map_find(actors, reference->id).kind;
    if (allows(reference, found))
        return true;
    text wanted = {0};
    for (scenario_actor_kind kind = SCENARIO_ACTOR_AGENT; kind < COUNT_OF(nouns); kind++)
        if (allows(reference, kind))
            text_printf(&wanted, "%s%s", wanted.size ? " or " : "", nouns[kind]);
    if (found == SCENARIO_ACTOR_NONE)
        describe_missing(self, reference, wanted.bytes, why);
    else
        problem_set(why, "\"%s\" is %s %s, and this takes an %s", reference->id,
                    found == SCENARIO_ACTOR_THREAT ? "a" : "an", nouns[found],
                    text_string(&wanted));
    free(wanted.bytes);
    return FAIL_WITHIN(why, "%s", reference->where);
}

bool reader_check_ids(reader *in)
{
    index_by_name *seen = NULL;
    bool valid = true;
    for (size_t i = 0; valid && i < in->ids.count; i++) {
        const mention *given = &in->ids.items[i];
        valid = shgeti(seen, given->id) < 0 ||
                FAIL(in->why, "%s: duplicate id \"%s\", first given at %s", given->where, given->id,
                     in->ids.items[shget(seen, given->id)].where);
        shput(seen, given->id, i);
    }
    shfree(seen);
    actor_map actors = actor_map_of(in->scenario);
    for (size_t i = 0; valid && i < in->references.count; i++)
        valid = check_reference(in->scenario, &actors, &in->references.items[i], in->why);
    actor_map_free(&actors);
    return valid;
}

static void mentions_free(mentions *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].id);
        free(list->items[i].where);
    }
    free(list->items);
}

void reader_free(reader *in)
{
    free(in->key_path.bytes);
    shfree(in->places);
    mentions_free(&in->ids);
    mentions_free(&in->references);
}
