#include "fuzz/case/case.h"

#include "sim/blocks/blocks.h"

#include <string.h>

_Static_assert(sizeof(case_header) + sizeof(material) * CASE_CELL_LIMIT + sizeof(case_layout) <
                   CASE_BYTE_LIMIT,
               "any case can be encoded");

nav_cell case_limits(nav_world_kind kind)
{
    if (kind == NAV_WORLD_SURFACES)
        return (nav_cell){7, 8, 7};
    return kind == NAV_WORLD_GRID ? (nav_cell){28, 1, 28} : (nav_cell){10, 8, 10};
}

size_t case_cell_count(const fuzz_case *self)
{
    voxel size = self->header.size;
    return (size_t)size.x * size.y * size.z;
}

static size_t index_of(const fuzz_case *self, nav_cell cell)
{
    voxel size = self->header.size;
    return ((size_t)cell.y * size.z + (size_t)cell.z) * size.x + (size_t)cell.x;
}

static uint8_t wrap_side(uint8_t side, int32_t limit)
{
    return (uint8_t)((side + limit - 1) % limit + 1);
}

static voxel wrap_voxel(voxel at, voxel size)
{
    return (voxel){at.x % size.x, at.y % size.y, at.z % size.z};
}

static void wrap_voxels(case_header *header)
{
    header->from = wrap_voxel(header->from, header->size);
    header->to = wrap_voxel(header->to, header->size);
    for (size_t i = 0; i < CASE_ELEMENT_LIMIT; i++) {
        header->elements[i].at = wrap_voxel(header->elements[i].at, header->size);
        header->elements[i].to = wrap_voxel(header->elements[i].to, header->size);
    }
}

void case_decode(nav_world_kind kind, const uint8_t *bytes, size_t size, fuzz_case *made)
{
    uint8_t padded[CASE_BYTE_LIMIT] = {0};
    if (size > 0)
        memcpy(padded, bytes, size < sizeof padded ? size : sizeof padded);
    *made = (fuzz_case){.kind = kind};
    case_header *header = memcpy(&made->header, padded, sizeof *header);
    nav_cell limits = case_limits(kind);
    header->size = (voxel){wrap_side(header->size.x, limits.x), wrap_side(header->size.y, limits.y),
                           wrap_side(header->size.z, limits.z)};
    header->element_count %= CASE_ELEMENT_LIMIT + 1;
    wrap_voxels(header);

    uint32_t range = kind == NAV_WORLD_GRID       ? TERRAIN_COUNT
                     : kind == NAV_WORLD_SURFACES ? UINT16_MAX + 1
                                                  : block_state_count();
    const uint8_t *pair = padded + sizeof *header;
    for (size_t i = 0; i < case_cell_count(made); i++, pair += 2)
        made->cells[i] = (material)((uint32_t)(pair[0] | pair[1] << 8) % range);
    made->kit = *pair;
    memcpy(&made->layout, pair + 1, sizeof made->layout);
}

size_t case_encode(const fuzz_case *source, uint8_t bytes[CASE_BYTE_LIMIT])
{
    memcpy(bytes, &source->header, sizeof source->header);
    size_t size = sizeof source->header;
    for (size_t i = 0; i < case_cell_count(source); i++) {
        bytes[size++] = (uint8_t)source->cells[i];
        bytes[size++] = (uint8_t)(source->cells[i] >> 8);
    }
    bytes[size++] = source->kit;
    memcpy(bytes + size, &source->layout, sizeof source->layout);
    return size + sizeof source->layout;
}

static bool contains(const fuzz_case *self, nav_cell cell)
{
    voxel size = self->header.size;
    return cell.x >= 0 && cell.x < size.x && cell.y >= 0 && cell.y < size.y && cell.z >= 0 &&
           cell.z < size.z;
}

material case_get(const fuzz_case *self, nav_cell cell)
{
    return contains(self, cell) ? self->cells[index_of(self, cell)] : 0;
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

void case_fill(fuzz_case *self, nav_cell from, nav_cell to, material with)
{
    nav_cell cell;
    for (cell.y = least(from.y, to.y); cell.y <= most(from.y, to.y); cell.y++)
        for (cell.z = least(from.z, to.z); cell.z <= most(from.z, to.z); cell.z++)
            for (cell.x = least(from.x, to.x); cell.x <= most(from.x, to.x); cell.x++)
                if (contains(self, cell))
                    self->cells[index_of(self, cell)] = with;
}

static uint8_t clamp(int32_t value, int32_t low, int32_t high)
{
    return (uint8_t)least(most(value, low), high);
}

void case_resize(fuzz_case *self, nav_cell size)
{
    fuzz_case old = *self;
    nav_cell limits = case_limits(self->kind), cell;
    voxel now = {clamp(size.x, 1, limits.x), clamp(size.y, 1, limits.y),
                 clamp(size.z, 1, limits.z)};
    self->header.size = now;
    for (cell.y = 0; cell.y < now.y; cell.y++)
        for (cell.z = 0; cell.z < now.z; cell.z++)
            for (cell.x = 0; cell.x < now.x; cell.x++) {
                nav_cell source = {least(cell.x, old.header.size.x - 1), cell.y,
                                   least(cell.z, old.header.size.z - 1)};
                self->cells[index_of(self, cell)] = case_get(&old, source);
            }
    wrap_voxels(&self->header);
}

voxel case_voxel(const fuzz_case *self, nav_cell cell)
{
    voxel size = self->header.size;
    return (voxel){clamp(cell.x, 0, size.x - 1), clamp(cell.y, 0, size.y - 1),
                   clamp(cell.z, 0, size.z - 1)};
}

nav_cell voxel_cell(voxel at)
{
    return (nav_cell){at.x, at.y, at.z};
}
