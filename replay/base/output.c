#include "replay/base/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

enum {
    END_SIZE = 512,         /* of each end of a file, in which its mark is looked for */
    SEALED_LIMIT = 1 << 26, /* no scenario is larger */
};

/* How each kind begins, and what it says near one end. One with a `sealer` has a seal instead. */
static const struct {
    const char *name, *opening, *mark, *sealer;
} kinds[] = {
    [OUTPUT_REPLAY] = {"a replay", REPLAY_MAGIC, .mark = ""},
    [OUTPUT_PNG] = {"a picture that Wayproof drew", "\x89PNG", .mark = OUTPUT_SIGNATURE},
    [OUTPUT_GIF] = {"an animation that Wayproof drew", "GIF", .mark = OUTPUT_SIGNATURE},
    [OUTPUT_SCHEMATIC] = {"a schematic that Wayproof wrote", "\x1f\x8b", .mark = OUTPUT_SIGNATURE},
    [OUTPUT_JUNIT] = {"a JUnit report of Wayproof's", "<?xml",
                      .mark = "<testsuites name=\"wayproof\""},
    [OUTPUT_PAGE] = {"a report of Wayproof's", "<!DOCTYPE",
                     .mark = "<title>Wayproof report</title>"},
    [OUTPUT_SCHEMA] = {"Wayproof's schema", "{", .mark = "\"title\": \"Wayproof scenario\""},
    [OUTPUT_PLAYLIST] = {"a list of spots that Wayproof wrote", PLAYLIST_HEADING, .mark = ""},
    [OUTPUT_SHARD] = {"a part of an audit", SHARD_MAGIC, .mark = ""},
    [OUTPUT_SHRUNK] = {"an unedited result of shrink", .sealer = "shrink"},
    [OUTPUT_TRIP] = {"an unedited trip from trace", .sealer = "trace"},
    [OUTPUT_REPORTED] = {"an unedited scenario of a report", .sealer = "report"},
};

/* `size` bytes, rounded up to blocks, from `offset`, which if negative counts from the end. */
static text peek(const char *path, long offset, size_t size)
{
    text part = {0};
    text_add(&part, "");
    FILE *file = fopen(path, "rb");
    if (!file)
        return part;
    fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET);
    char block[END_SIZE];
    for (size_t count; part.size < size && (count = fread(block, 1, sizeof block, file)) > 0;)
        text_append(&part, block, count);
    fclose(file);
    return part;
}

static bool holds(const text *part, const char *mark)
{
    size_t length = strlen(mark);
    for (size_t at = 0; at + length <= part->size; at++)
        if (memcmp(part->bytes + at, mark, length) == 0)
            return true;
    return false;
}

static bool bears_mark(const char *path, output_kind kind)
{
    text head = peek(path, 0, END_SIZE), tail = peek(path, -END_SIZE, END_SIZE);
    bool bears = strncmp(head.bytes, kinds[kind].opening, strlen(kinds[kind].opening)) == 0 &&
                 (holds(&head, kinds[kind].mark) || holds(&tail, kinds[kind].mark));
    free(head.bytes);
    free(tail.bytes);
    return bears;
}

/* `members` is a JSON object, less its opening brace. */
static text seal(const char *members, output_kind kind)
{
    text sealed = {0};
    text_printf(&sealed, "{\n  \"written_by\": \"wayproof %s %016" PRIx64 "\",", kinds[kind].sealer,
                (uint64_t)XXH3_64bits(members, strlen(members)));
    text_add(&sealed, members);
    return sealed;
}

static bool is_same(const text *a, const text *b)
{
    return a->size == b->size && memcmp(text_string(a), text_string(b), a->size) == 0;
}

static bool bears_seal(const char *path, output_kind kind)
{
    text whole = peek(path, 0, SEALED_LIMIT + 1);
    const char *comma = strchr(whole.bytes, ',');
    text resealed = seal(comma ? comma + 1 : "", kind);
    bool bears = whole.size <= SEALED_LIMIT && is_same(&whole, &resealed);
    free(resealed.bytes);
    free(whole.bytes);
    return bears;
}

bool output_equals(const char *path, const text *contents)
{
    if (!path_is_plain_file(path))
        return false;
    text whole = peek(path, 0, contents->size + 1);
    bool equal = is_same(&whole, contents);
    free(whole.bytes);
    return equal;
}

bool output_is_earlier_result(const char *path, output_kind kind)
{
    return path_is_plain_file(path) && (kinds[kind].sealer ? bears_seal : bears_mark)(path, kind);
}

bool output_may_write(const char *path, output_kind kind, problem *why)
{
    if (file_was_read(path))
        return FAIL(why, "%s: this is one of the inputs; write to another file", path);
    struct stat status;
    if (!path_is_plain_file(path) || stat(path, &status) != 0 || status.st_size == 0 ||
        output_is_earlier_result(path, kind))
        return true;
    return FAIL(why, "%s: this is not %s, so it is kept; write to another file, or delete it", path,
                kinds[kind].name);
}

bool output_write(const char *path, output_kind kind, const text *contents, problem *why)
{
    if (!output_may_write(path, kind, why))
        return false;
    if (!kinds[kind].sealer)
        return file_write(path, contents->bytes, contents->size, why);
    text sealed = seal(contents->bytes + 1, kind);
    bool written = file_write(path, sealed.bytes, sealed.size, why);
    free(sealed.bytes);
    return written;
}

bool output_open(const char *path, output_kind kind, draft *self, problem *why)
{
    return output_may_write(path, kind, why) && draft_open(path, DRAFT_IN_VIEW, self, why);
}
