/* The reader of glTF, as text or as .glb: the contents decide which. */
#include "fuzz/targets/mesh.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_mesh("input.gltf", bytes, size);
    return 0;
}
