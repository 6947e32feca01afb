/* The reader of Wavefront OBJ. */
#include "fuzz/targets/mesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_mesh("input.obj", bytes, size);
    return 0;
}
