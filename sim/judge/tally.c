#include "sim/judge/tally.h"

#include <inttypes.h>

void tally_add(judged_tally *sum, judged_tally more)
{
    sum->worlds += more.worlds;
    sum->moves += more.moves;
    sum->routes += more.routes;
    sum->declined += more.declined;
    sum->errors += more.errors;
    sum->costs += more.costs;
    sum->crowds += more.crowds;
    sum->crowds_too_large += more.crowds_too_large;
}

bool tally_is_empty(judged_tally self)
{
    return self.moves == 0 && self.routes == 0;
}

static bool has_crowds(judged_tally self)
{
    return self.crowds + self.crowds_too_large > 0;
}

void tally_write(judged_tally self, json_writer *json)
{
    json_begin_object(json, "judged", JSON_INLINE);
    json_write_integer(json, "worlds", (int64_t)self.worlds);
    json_write_integer(json, "moves", (int64_t)self.moves);
    json_write_integer(json, "routes", (int64_t)self.routes);
    json_write_integer(json, "declined", (int64_t)self.declined);
    json_write_integer(json, "errors", (int64_t)self.errors);
    if (has_crowds(self)) {
        json_write_integer(json, "crowds", (int64_t)self.crowds);
        json_write_integer(json, "crowds_too_large", (int64_t)self.crowds_too_large);
    }
    json_end(json);
}

void tally_describe(judged_tally self, text *out)
{
    if (has_crowds(self))
        text_printf(out,
                    "judged %" PRIu64 " crowd%s for deadlock; %" PRIu64 " too large to search\n",
                    self.crowds, plural(self.crowds), self.crowds_too_large);
    text_printf(out, "judged %" PRIu64 " world%s, %" PRIu64 " move%s and %" PRIu64 " route%s",
                self.worlds, plural(self.worlds), self.moves, plural(self.moves), self.routes,
                plural(self.routes));
    text_printf(out, "; %" PRIu64 " declined, %" PRIu64 " could not be run\n", self.declined,
                self.errors);
}
