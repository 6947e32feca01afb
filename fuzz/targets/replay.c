/* The replay reader, and what trusts it: the player and the explanations. */
#include "fuzz/targets/target.h"
#include "replay/explain/explain.h"
#include "replay/format/container.h"

#include <string.h>

enum { MEMORY_LIMIT = 1 << 24, GROWTH = 64 };

static void play(const replay *recording)
{
    player *playback = player_create(recording);
    const uint32_t ticks[] = {recording->last_tick, 0, recording->last_tick / 2};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        require(player_frame(playback, ticks[i]).tick == ticks[i], "it plays another tick");
        player_world(playback, ticks[i]);
    }
    player_destroy(playback);

    text said = {0};
    incident failure;
    if (explain_first_failure(recording, &failure))
        explain_fully(recording, &failure, &said);
    for (size_t i = 0; i < recording->events.count; i++)
        explain_event(recording, &recording->events.items[i], &said);
    free(said.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    problem why;
    replay *recording = replay_parse_within(bytes, size, "input.replay", MEMORY_LIMIT, &why);
    if (recording)
        play(recording);
    else
        require(strstr(why.text, "input.replay"), "the problem does not name the file");
    replay_close(recording);
    return 0;
}

static void write_mutated(text *out, chunk header, nav_random *random)
{
    text contents = {0};
    chunk_unpack(&header, &contents);
    uint8_t *end = bytes_reserve(&contents, GROWTH);
    contents.size = LLVMFuzzerMutate(end - contents.size, contents.size, contents.size + GROWTH);
    if (nav_random_below(random, 16) == 0)
        header.frame_count ^= 1U << nav_random_below(random, 32);
    ZSTD_CCtx *compressor = must(ZSTD_createCCtx());
    chunk_write(out, compressor, header, &contents);
    ZSTD_freeCCtx(compressor);
    free(contents.bytes);
}

/* Checksums would turn every plain mutation away, so this changes what one chunk holds and packs
 * it again. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    nav_random random = {seed};
    cursor in = {bytes, size, false};
    take_bytes(&in, MAGIC_SIZE + VERSION_SIZE);
    chunk chosen = {0}, each;
    const uint8_t *start = NULL, *end = NULL;
    uint32_t seen = 0;
    for (const uint8_t *at = in.at; chunk_read(&in, &each); at = in.at)
        if (each.size < MEMORY_LIMIT && nav_random_below(&random, ++seen) == 0) {
            chosen = each;
            start = at;
            end = in.at;
        }
    if (!start || nav_random_below(&random, 16) == 0)
        return LLVMFuzzerMutate(bytes, size, capacity);

    text out = {0};
    text_append(&out, bytes, (size_t)(start - bytes));
    write_mutated(&out, chosen, &random);
    text_append(&out, end, (size_t)(bytes + size - end));
    size = out.size < capacity ? out.size : capacity;
    memcpy(bytes, out.bytes, size);
    free(out.bytes);
    return size;
}
