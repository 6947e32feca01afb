#include "tests/support/scenarios.h"

#include "tests/support/check.h"
#include "tests/support/program.h"

scenario scenario_from_file(const char *path)
{
    scenario read;
    problem why;
    if (!scenario_read(path, &read, &why))
        fail_msg("%s", why.text);
    return read;
}

scenario scenario_from_json(const char *json)
{
    return scenario_from_file(scratch_json("a.json", json));
}
