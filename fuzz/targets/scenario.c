/* The scenario reader. What it accepts must be written so that it reads back the same. */
#include "sim/scenario/scenario.h"
#include "fuzz/targets/target.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    scenario first, second;
    problem why = {0};
    if (!scenario_parse("input.json", bytes, size, &first, &why)) {
        require(strstr(why.text, "input.json"), "the problem does not name the file");
        return 0;
    }
    text once = {0}, twice = {0};
    scenario_write(&first, NULL, &once);
    require(scenario_parse("input.json", once.bytes, once.size, &second, &why), why.text);
    scenario copy = scenario_copy(&second);
    scenario_write(&copy, NULL, &twice);
    require(strcmp(once.bytes, twice.bytes) == 0, "it reads back as another scenario");
    free(once.bytes);
    free(twice.bytes);
    scenario_free(&first);
    scenario_free(&second);
    scenario_free(&copy);
    return 0;
}
