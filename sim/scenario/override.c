#include "sim/scenario/override.h"

#include "replay/base/file.h"
#include "sim/import/world_file.h"
#include "sim/scenario/external.h"
#include "sim/scenario/schema.h"
#include "sim/scenario/surfaces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PROFILE_PREFIX "profile."

/* ---- Arguments as JSON ----------------------------------------------------------------------- */

/* "2.4" as a number, or "1, 2, 3" as a list. NULL for anything else. */
static cJSON *parse_numbers(const char *argument)
{
    double numbers[3];
    for (int count = 1; count <= (int)COUNT_OF(numbers); count++) {
        char *end;
        numbers[count - 1] = strtod(argument, &end);
        if (end == argument || !isfinite(numbers[count - 1]))
            break;
        end += strspn(end, " ");
        if (!*end)
            return must(count == 1 ? cJSON_CreateNumber(numbers[0])
                                   : cJSON_CreateDoubleArray(numbers, count));
        if (*end != ',')
            break;
        argument = end + 1;
    }
    return NULL;
}

/* An argument is numbers, JSON, or else a word that needs no quotes. */
static cJSON *parse_argument(const char *name, const char *argument, problem *why)
{
    if ((*argument && strchr("[{\"", *argument)) || strcmp(argument, "true") == 0 ||
        strcmp(argument, "false") == 0)
        return json_parse(name, argument, strlen(argument), why);
    cJSON *numbers = parse_numbers(argument);
    return numbers ? numbers : must(cJSON_CreateString(argument));
}

bool scenario_parse_position(const scenario *self, const char *argument, nav_vec3 *position,
                             problem *why)
{
    source from = {.name = text_format("\"%s\"", argument), .origin = SOURCE_ARGUMENT};
    from.root = parse_argument(from.name, argument, why);
    reader in = {.source = &from, .scenario = self, .why = why};
    bool valid = from.root && position_type.read(&in, from.root, &position_type, position);
    bool is_name = cJSON_IsString(from.root) && self->places.count && !strchr(argument, ',');
    bool is_whole = cJSON_GetArraySize(from.root) == 3;
    if (!valid && !is_name && !is_whole)
        problem_set(why, "%s is not a position; write %s", from.name,
                    self->world.kind == NAV_WORLD_GRID ? "column,row" : "x,y,z");
    reader_free(&in);
    source_free(&from);
    return valid;
}

/* ---- WORLD and --around ---------------------------------------------------------------------- */

static void clip_fills(scenario_fills *fills, cell_range bounds)
{
    size_t kept = 0;
    for (size_t i = 0; i < fills->count; i++) {
        scenario_fill fill = fills->items[i];
        cell_range cells = {fill.from, fill.from};
        cell_range_include(&cells, fill.to);
        if (cell_range_clip(&cells, bounds))
            fills->items[kept++] = (scenario_fill){cells.min, cells.max, fill.block};
        else
            free(fill.block);
    }
    fills->count = kept;
}

static bool parse_around(const scenario *self, const char *around, cell_range *bounds, problem *why)
{
    const char *comma = strrchr(around, ',');
    char *end = NULL;
    double radius = comma ? strtod(comma + 1, &end) : 0;
    if (!comma || end == comma + 1 || *end || !(radius >= 0 && radius <= NAV_COORDINATE_LIMIT))
        return FAIL(why, "write a position and then a radius, such as 10,64,-20,32");
    char *position = text_format("%.*s", (int)(comma - around), around);
    nav_vec3 centre;
    bool valid = scenario_parse_position(self, position, &centre, why);
    free(position);
    if (!valid)
        return false;
    int32_t reach = (int32_t)ceil(radius);
    nav_cell cell = nav_cell_at(centre);
    *bounds = (cell_range){{cell.x - reach, cell.y - reach, cell.z - reach},
                           {cell.x + reach, cell.y + reach, cell.z + reach}};
    int32_t height = self->world.kind == NAV_WORLD_GRID ? 0 : NAV_HEIGHT_LIMIT;
    cell_range space = {{-NAV_COORDINATE_LIMIT, -height, -NAV_COORDINATE_LIMIT},
                        {NAV_COORDINATE_LIMIT, height, NAV_COORDINATE_LIMIT}};
    return cell_range_clip(bounds, space);
}

static bool crop(scenario *self, const char *around, problem *why)
{
    scenario_world *world = &self->world;
    cell_range bounds;
    if (!parse_around(self, around, &bounds, why))
        return false;
    clip_fills(&world->fills, bounds);
    if (world->bounds.given &&
        !cell_range_clip(&bounds, (cell_range){world->bounds.min, world->bounds.max}))
        return FAIL(why, "that is outside the world's \"bounds\"");
    world->bounds = (scenario_bounds){true, bounds.min, bounds.max};
    return true;
}

bool scenario_open(const char *path, const char *around, scenario *self, problem *why)
{
    if (path_json_extension(path)) {
        if (!scenario_read(path, self, why))
            return false;
    } else if (is_mesh_file(path)) {
        *self = scenario_defaults(NAV_WORLD_SURFACES);
        self->name = file_stem(path);
        scenario_add_mesh(&self->world, path);
        if (!surfaces_add_places(self, why)) {
            scenario_free(self);
            return false;
        }
    } else {
        *self = scenario_defaults(is_grid_file(path) ? NAV_WORLD_GRID : NAV_WORLD_BLOCKS);
        self->name = file_stem(path);
        self->world.file = copy_text(path);
    }
    if (!around || crop(self, around, why))
        return true;
    scenario_free(self);
    return FAIL_WITHIN(why, "--around %s", around);
}

/* ---- --model, --against, --set and --physics ------------------------------------------------- */

static bool set_key(reader *in, const cJSON *member, scenario *self)
{
    const field *row = field_find(agent_type.fields, member->string);
    if (row->type == &id_type)
        return REFUSE(in, member, "the agents cannot all have one id");

    /* Reading into a spare agent checks the value even when there is no agent to take it. */
    scenario_agent spare;
    record_start(&agent_type, &spare, 0);
    bool valid = read_field(in, member, row, &spare) && reader_check_ids(in);
    for (size_t i = 0; valid && i < self->agents.count; i++) {
        scenario_agent *agent = &self->agents.items[i];
        value_release(row->type, (char *)agent + row->offset);
        value_copy(row->type, (char *)agent + row->offset, (char *)&spare + row->offset);
        valid = agent_type.finish(in, member, agent);
    }
    scenario_agent_free(&spare);

    size_t body = offsetof(scenario_agent, body);
    if (valid && row->offset >= body && row->offset < body + sizeof(scenario_body))
        memcpy((char *)&self->check.body + (row->offset - body), (char *)&spare + row->offset,
               row->type->size);
    if (valid && row->offset == offsetof(scenario_agent, stuck_timeout))
        self->check.stuck_timeout = spare.stuck_timeout;
    return valid;
}

static bool is_for_profile(const char *setting)
{
    return strncmp(setting, PROFILE_PREFIX, strlen(PROFILE_PREFIX)) == 0;
}

static bool set_profile_key(reader *in, const cJSON *member, scenario *self)
{
    if (self->world.kind != NAV_WORLD_SURFACES)
        return REFUSE(in, member, "only a world of surfaces has a profile");
    return read_field(in, member, field_find(profile_type.fields, member->string),
                      &self->world.profile);
}

/* The keys of the scenario itself that say what sort of engine its agents run in. */
static bool is_for_engine(const char *setting)
{
    static const char *const keys[] = {"traffic=", "budget=", "max_requests=", "obstacle_slots="};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strncmp(setting, keys[i], strlen(keys[i])) == 0)
            return true;
    return false;
}

static bool is_for_agents(const char *setting)
{
    return !is_for_profile(setting) && !is_for_engine(setting);
}

static bool apply_setting(scenario *self, const char *setting, problem *why)
{
    const char *equals = strchr(setting, '=');
    if (!equals)
        return FAIL(why, "--set %s: write KEY=VALUE, such as radius=0.4", setting);
    source from = {.name = text_format("--set %s", setting),
                   .root = must(cJSON_CreateObject()),
                   .origin = SOURCE_ARGUMENT};
    reader in = {.source = &from, .scenario = self, .why = why};
    bool for_profile = is_for_profile(setting);
    const char *name = setting + (for_profile ? strlen(PROFILE_PREFIX) : 0);
    char *key = text_format("%.*s", (int)(equals - name), name);
    cJSON *value = parse_argument(from.name, equals + 1, why);
    if (value && !cJSON_AddItemToObject(from.root, key, value))
        out_of_memory();
    bool valid = value != NULL;
    if (valid && is_for_engine(setting))
        valid = read_field(&in, value, field_find(scenario_type.fields, key), self);
    else if (valid)
        valid = check_keys(&in, from.root, for_profile ? profile_type.fields : agent_type.fields) &&
                (for_profile ? set_profile_key : set_key)(&in, value, self);
    free(key);
    reader_free(&in);
    source_free(&from);
    return valid;
}

static bool replace_model(scenario_model **model, const char *option, const char *name,
                          problem *why)
{
    scenario_model *loaded = read_model_argument(option, name, why);
    if (loaded) {
        scenario_model_destroy(*model);
        *model = loaded;
    }
    return loaded != NULL;
}

static bool parse_physics(const char *name, scenario_physics *physics, problem *why)
{
    source from = {.name = copy_text("--physics"),
                   .root = must(cJSON_CreateString(name)),
                   .origin = SOURCE_ARGUMENT};
    reader in = {.source = &from, .why = why};
    bool valid = physics_type.read(&in, from.root, &physics_type, physics);
    reader_free(&in);
    source_free(&from);
    return valid;
}

bool scenario_overrides_agree(const scenario_overrides *overrides, problem *why)
{
    for (size_t i = 0; i < overrides->setting_count; i++) {
        const char *setting = overrides->settings[i];
        size_t length = strcspn(setting, "=");
        for (size_t j = 0; j < i; j++)
            if (strncmp(setting, overrides->settings[j], length + 1) == 0)
                return FAIL(why, "%.*s is set twice, and takes one value", (int)length, setting);
    }
    return !overrides->physics || parse_physics(overrides->physics, &(scenario_physics){0}, why);
}

bool scenario_override_world(scenario *self, const scenario_overrides *overrides, problem *why)
{
    if (!scenario_overrides_agree(overrides, why))
        return false;
    for (size_t i = 0; i < overrides->setting_count; i++)
        if (!is_for_agents(overrides->settings[i]) &&
            !apply_setting(self, overrides->settings[i], why))
            return false;
    return !overrides->physics || self->world.kind != NAV_WORLD_BLOCKS ||
           parse_physics(overrides->physics, &self->world.physics, why);
}

bool scenario_override(scenario *self, const scenario_overrides *overrides, problem *why)
{
    if (!scenario_override_world(self, overrides, why))
        return false;
    if (overrides->against &&
        !replace_model(&self->check.against, "--against", overrides->against, why))
        return false;
    if (overrides->model && !replace_model(&self->check.model, "--model", overrides->model, why))
        return false;
    for (size_t i = 0; overrides->model && i < self->agents.count; i++) {
        scenario_agent *agent = &self->agents.items[i];
        value_release(&model_type, &agent->model);
        value_release(&model_type, &agent->select_model);
        agent->model = scenario_model_copy(self->check.model);
    }
    scenario_supply_external(self, overrides->model ? self->check.model : NULL,
                             overrides->against ? self->check.against : NULL);
    for (size_t i = 0; i < overrides->setting_count; i++)
        if (is_for_agents(overrides->settings[i]) &&
            !apply_setting(self, overrides->settings[i], why))
            return false;
    return true;
}

bool scenario_planning_agent(const scenario *self, const scenario_overrides *overrides,
                             scenario_agent *agent, problem *why)
{
    scenario scratch = scenario_copy(self);
    if (!scratch.agents.count)
        scenario_add_agent(&scratch, "agent", (nav_vec3){0})->body = scratch.check.body;
    bool valid = scenario_override(&scratch, overrides, why);
    if (valid) {
        scenario_agent bare = scratch.agents.items[0];
        memset(&bare.goals, 0, sizeof bare.goals);
        memset(&bare.inputs, 0, sizeof bare.inputs);
        bare.script = (scenario_script){0};
        *agent = scenario_agent_copy(&bare);
    }
    scenario_free(&scratch);
    return valid;
}
