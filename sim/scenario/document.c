/* Whole scenarios to and from text, and the files that they extend. */
#include "sim/scenario/schema.h"
#include "sim/scenario/surfaces.h"

#include <stdlib.h>
#include <string.h>

/* `base` and the sources that it was named by are the layers of one scenario. This gives the
 * topmost that has the key, or NULL. */
static const source *layer_with(const source *base, const char *key)
{
    const source *found = NULL;
    for (const source *layer = base; layer; layer = layer->named_by)
        if (json_member(layer->root, key))
            found = layer;
    return found;
}

/* A key comes from the topmost layer that has it, but a map gathers its entries from them all, and
 * neither a name nor a mark of failure is inherited. */
static bool takes_from(const source *base, const source *layer, const field *row)
{
    if (strcmp(row->key, "name") == 0 || strcmp(row->key, "known_failure") == 0)
        return !layer->named_by;
    return row->type->read == read_map || layer == layer_with(base, row->key);
}

/* Places and obstacles from meshes are added after the scenario's own, which win a clash of names.
 */
static bool add_from_meshes(reader *in, const source *world, const field *row, scenario *self)
{
    if (world->origin != SOURCE_FILE)
        return true;
    bool added = (strcmp(row->key, "world") != 0 || surfaces_add_places(self, in->why)) &&
                 (strcmp(row->key, "entities") != 0 || surfaces_add_obstacles(self, in->why));
    return added || FAIL_WITHIN(in->why, "%s", world->name);
}

static bool read_layers(reader *in, const source *base, scenario *self)
{
    const source *world = layer_with(base, "world");
    if (!world)
        return REFUSE(in, base->root, "the key \"world\" is missing");
    self->world.kind = world_kind_of(json_member(world->root, "world"));

    /* A misspelt key of the world explains more than the errors that follow from it. */
    in->source = world;
    size_t outer = reader_enter(in, "world");
    if (!check_keys(in, json_member(world->root, "world"), world_type.fields))
        return false;
    reader_leave(in, outer);

    for (const field *row = scenario_type.fields; row->key; row++) {
        for (in->source = base; in->source; in->source = in->source->named_by) {
            const cJSON *member = json_member(in->source->root, row->key);
            if (member && takes_from(base, in->source, row) && !read_field(in, member, row, self))
                return false;
        }
        if (!add_from_meshes(in, world, row, self))
            return false;
    }
    return reader_check_ids(in);
}

/* Opens each file that is extended in turn, and reads once they are all open. */
static bool read_extending(reader *in, const source *layer, scenario *self)
{
    in->source = layer;
    if (!check_keys(in, layer->root, scenario_type.fields))
        return false;
    const cJSON *extends = json_member(layer->root, "extends");
    if (!extends)
        return read_layers(in, layer, self);
    source parent;
    size_t outer = reader_enter(in, "extends");
    bool valid = reader_open(in, extends, &parent);
    reader_leave(in, outer);
    valid = valid && read_extending(in, &parent, self);
    in->source = layer;
    source_free(&parent);
    return valid;
}

/* Frees `top`. */
static bool read_source(source *top, scenario *self, problem *why)
{
    *self = scenario_defaults(NAV_WORLD_BLOCKS);
    self->name = file_stem(top->name);
    reader in = {.scenario = self, .why = why};
    bool valid = read_extending(&in, top, self);
    if (!valid)
        scenario_free(self);
    reader_free(&in);
    source_free(top);
    return valid;
}

bool scenario_read(const char *path, scenario *self, problem *why)
{
    source top;
    *self = (scenario){0};
    return source_load(&top, path, why) && read_source(&top, self, why);
}

bool scenario_parse(const char *name, const void *bytes, size_t size, scenario *self, problem *why)
{
    source top;
    *self = (scenario){0};
    return source_parse(&top, name, bytes, size, why) && read_source(&top, self, why);
}

void scenario_write(const scenario *self, const char *path, text *out)
{
    writer output = {.scenario = self, .path = path};
    for (size_t i = self->places.count; i-- > 0;) /* the first name for a point wins */
        hmput(output.places, point_key(self->places.items[i].at), i);
    write_record(&output, NULL, &scenario_type, self);
    hmfree(output.places);
    text_add(out, output.json.out.bytes);
    free(output.json.out.bytes);
}
