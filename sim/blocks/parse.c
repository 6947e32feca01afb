/* From "minecraft:oak_stairs[facing=east]" to a state. */
#include "sim/blocks/blocks.h"

#include "replay/base/suggest.h"
#include "replay/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WRITTEN_LIMIT = 512, SETTING_LIMIT = 32 };

typedef struct {
    const char *property, *value;
} setting;

/* The words point into `letters`. */
typedef struct {
    char letters[WRITTEN_LIMIT];
    const char *name;
    setting settings[SETTING_LIMIT];
    size_t setting_count;
} block_words;

static bool split_settings(char *list, block_words *words, problem *why)
{
    char *rest;
    for (char *item = strtok_r(list, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        char *equals = strchr(item, '=');
        if (!equals)
            return FAIL(why, "\"%s\" needs a value, as in [facing=east]", item);
        if (words->setting_count == SETTING_LIMIT)
            return FAIL(why, "the block has more than %d properties", SETTING_LIMIT);
        *equals = '\0';
        setting next = {trim_spaces(item), trim_spaces(equals + 1)};
        for (size_t i = 0; i < words->setting_count; i++)
            if (strcmp(words->settings[i].property, next.property) == 0)
                return FAIL(why, "the property \"%s\" is given twice", next.property);
        words->settings[words->setting_count++] = next;
    }
    return true;
}

static bool split(const char *written, block_words *words, problem *why)
{
    static const char prefix[] = "minecraft:";
    size_t length = strlen(written);
    if (length >= WRITTEN_LIMIT)
        return FAIL(why, "the block \"%.40s...\" is over %d characters", written,
                    WRITTEN_LIMIT - 1);
    for (size_t i = 0; i <= length; i++)
        words->letters[i] = (char)tolower((unsigned char)written[i]);
    words->setting_count = 0;

    char *name = trim_spaces(words->letters);
    if (strncmp(name, prefix, strlen(prefix)) == 0)
        name += strlen(prefix);
    char *open = strchr(name, '[');
    if (open) {
        char *close = strchr(open, ']');
        if (!close || close[1] != '\0')
            return FAIL(why, "the block \"%s\" should end at a \"]\"", written);
        *open = *close = '\0';
    }
    words->name = trim_spaces(name);
    return !open || split_settings(trim_spaces(open + 1), words, why);
}

static bool find_default(const char *name, block_state *state)
{
    block_kind kind;
    if (!block_kind_find(name, &kind))
        return false;
    *state = block_kind_describe(kind).default_state;
    return true;
}

static bool refuse_name(const char *name, problem *why)
{
    suggestion nearest = suggestion_for(name);
    for (block_kind kind = 0; kind < block_kind_count(); kind++)
        suggestion_consider(&nearest, block_kind_describe(kind).name);
    if (nearest.best)
        return FAIL(why, "unknown block \"%s\"; did you mean \"%s\"?", name, nearest.best);
    return FAIL(why, "unknown block \"%s\"", name);
}

static bool refuse_setting(block_state state, setting bad, problem *why)
{
    bool bad_value = block_property(state, bad.property) != NULL;
    suggestion nearest = suggestion_for(bad_value ? bad.value : bad.property);
    text known = {0};
    for (uint32_t i = 0;; i++) {
        const char *word = bad_value ? block_property_choice(state, bad.property, i)
                                     : block_property_name(state, i);
        if (!word)
            break;
        suggestion_consider(&nearest, word);
        text_printf(&known, "%s%s", i ? ", " : "", word);
    }
    text message = {0};
    if (bad_value)
        text_printf(&message, "has no %s \"%s\"", bad.property, bad.value);
    else
        text_printf(&message, "has no property \"%s\"", bad.property);
    text_printf(&message, " (it has %s)", known.size ? known.bytes : "none");
    if (nearest.best)
        text_printf(&message, "; did you mean \"%s\"?", nearest.best);
    problem_set(why, "%s %s", block_name(state), message.bytes);
    free(known.bytes);
    free(message.bytes);
    return false;
}

bool block_parse(const char *written, block_state *state, problem *why)
{
    block_words words;
    if (!split(written, &words, why))
        return false;
    if (!find_default(words.name, state))
        return refuse_name(words.name, why);
    for (size_t i = 0; i < words.setting_count; i++)
        if (!block_set_property(state, words.settings[i].property, words.settings[i].value))
            return refuse_setting(*state, words.settings[i], why);
    return true;
}

static bool apply_saved(block_state *state, setting saved)
{
    /* Before 1.17 one cauldron had all the levels of water. */
    if (strcmp(block_name(*state), "cauldron") == 0 && strcmp(saved.property, "level") == 0 &&
        strcmp(saved.value, "0") != 0)
        find_default("water_cauldron", state);
    if (!block_property(*state, saved.property) ||
        block_set_property(state, saved.property, saved.value))
        return true;
    /* Before 1.16 a wall's sides were true or false. */
    if (strcmp(saved.value, "true") == 0)
        return block_set_property(state, saved.property, "low");
    return strcmp(saved.value, "false") == 0 && block_set_property(state, saved.property, "none");
}

bool block_parse_saved(const char *written, block_state *state, problem *why)
{
    block_words words;
    if (!split(written, &words, why))
        return false;
    if (!find_default(words.name, state))
        return FAIL(why, "unknown block \"%s\"", words.name);
    for (size_t i = 0; i < words.setting_count; i++)
        if (!apply_saved(state, words.settings[i]))
            return FAIL(why, "unknown block \"%s[%s=%s]\"", words.name, words.settings[i].property,
                        words.settings[i].value);
    return true;
}

bool block_add_named(nav_world *world, const char *written, nav_block_id *id, problem *why)
{
    block_state state = 0;
    if (!block_parse(written, &state, why))
        return false;
    nav_error error = block_add(world, state, id);
    return error == NAV_OK || FAIL(why, "cannot add \"%s\": %s", written, nav_error_name(error));
}
