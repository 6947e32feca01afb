// The tile cache. Its layers are kept uncompressed, which makes an update as quick as it can be.
#include "tests/bench/recast/voxels.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <algorithm>

enum { TILE_SIZE = 48, LAYERS_PER_TILE = 8 };

struct copier : dtTileCacheCompressor {
    int maxCompressedSize(int size) override
    {
        return size;
    }
    dtStatus compress(const unsigned char *from, int size, unsigned char *to, int /*room*/,
                      int *written) override
    {
        std::copy_n(from, size, to);
        *written = size;
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char *from, int size, unsigned char *to, int room,
                        int *written) override
    {
        return compress(from, size, to, room, written);
    }
};

struct flagger : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams *parts, unsigned char * /*areas*/,
                 unsigned short *flags) override
    {
        std::fill_n(flags, parts->polyCount, 1);
    }
};

struct recast_tiles {
    dtTileCacheAlloc allocator;
    copier storage;
    flagger finisher;
    dtTileCache cache;
    recast_mesh *mesh = nullptr;
};

static void add_layer(recast_tiles *tiles, const rcHeightfieldLayer &layer, int x, int z, int index)
{
    dtTileCacheLayerHeader header = {};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = x;
    header.ty = z;
    header.tlayer = index;
    rcVcopy(header.bmin, layer.bmin);
    rcVcopy(header.bmax, layer.bmax);
    header.width = uint8_t(layer.width);
    header.height = uint8_t(layer.height);
    header.minx = uint8_t(layer.minx);
    header.maxx = uint8_t(layer.maxx);
    header.miny = uint8_t(layer.miny);
    header.maxy = uint8_t(layer.maxy);
    header.hmin = uint16_t(layer.hmin);
    header.hmax = uint16_t(layer.hmax);
    unsigned char *data = nullptr;
    int size = 0;
    require(
        dtStatusSucceed(dtBuildTileCacheLayer(&tiles->storage, &header, layer.heights, layer.areas,
                                              layer.cons, &data, &size)) &&
            dtStatusSucceed(tiles->cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
        "a layer");
}

static void add_tile(recast_tiles *tiles, const nav_world *world, rcConfig config, int x, int z)
{
    const int border = config.walkableRadius + 3;
    config.width = config.height = TILE_SIZE + 2 * border;
    config.bmin[0] += float(x * TILE_SIZE - border) * config.cs;
    config.bmin[2] += float(z * TILE_SIZE - border) * config.cs;
    config.bmax[0] = config.bmin[0] + float(config.width) * config.cs;
    config.bmax[2] = config.bmin[2] + float(config.height) * config.cs;
    rcContext context(false);
    rcCompactHeightfield *open = walkable_spans(world, config);
    rcHeightfieldLayerSet *layers = rcAllocHeightfieldLayerSet();
    require(rcBuildHeightfieldLayers(&context, *open, border, config.walkableHeight, *layers),
            "a tile's layers");
    for (int i = 0; i < layers->nlayers; i++)
        add_layer(tiles, layers->layers[i], x, z, i);
    rcFreeHeightfieldLayerSet(layers);
    rcFreeCompactHeightfield(open);
    require(dtStatusSucceed(tiles->cache.buildNavMeshTilesAt(x, z, &tiles->mesh->polygons)),
            "a tile");
}

recast_tiles *recast_bake_tiles(const nav_world *world)
{
    const nav_profile &profile = nav_world_surfaces(world)->profile;
    const rcConfig config = config_for(world);
    const int columns = config.width / TILE_SIZE + 1, rows = config.height / TILE_SIZE + 1;
    dtTileCacheParams cached = {};
    dtNavMeshParams tiling = {};
    rcVcopy(cached.orig, config.bmin);
    rcVcopy(tiling.orig, config.bmin);
    cached.cs = config.cs;
    cached.ch = config.ch;
    cached.width = cached.height = TILE_SIZE;
    cached.walkableHeight = float(profile.height);
    cached.walkableRadius = float(profile.radius);
    cached.walkableClimb = float(profile.step_height);
    cached.maxSimplificationError = config.maxSimplificationError;
    cached.maxTiles = tiling.maxTiles = columns * rows * LAYERS_PER_TILE;
    cached.maxObstacles = 128;
    tiling.tileWidth = tiling.tileHeight = float(TILE_SIZE) * config.cs;
    tiling.maxPolys = 1024;

    auto *tiles = new recast_tiles;
    tiles->mesh = new recast_mesh(profile, &tiling, nullptr, 0);
    require(dtStatusSucceed(
                tiles->cache.init(&cached, &tiles->allocator, &tiles->storage, &tiles->finisher)),
            "the tile cache");
    for (int z = 0; z < rows; z++)
        for (int x = 0; x < columns; x++)
            add_tile(tiles, world, config, x, z);
    return tiles;
}

static void catch_up(recast_tiles *tiles)
{
    for (bool done = false; !done;)
        require(dtStatusSucceed(tiles->cache.update(0, &tiles->mesh->polygons, &done)),
                "an update");
}

uint32_t recast_add_obstacle(recast_tiles *tiles, nav_box box)
{
    const double radius = tiles->mesh->profile.radius; // which the cache does not allow for
    box = {{box.min.x - radius, box.min.y, box.min.z - radius},
           {box.max.x + radius, box.max.y, box.max.z + radius}};
    dtObstacleRef obstacle = 0;
    require(dtStatusSucceed(tiles->cache.addBoxObstacle(point_of(box.min).data(),
                                                        point_of(box.max).data(), &obstacle)),
            "adding an obstacle");
    catch_up(tiles);
    return obstacle;
}

void recast_remove_obstacle(recast_tiles *tiles, uint32_t obstacle)
{
    tiles->cache.removeObstacle(obstacle);
    catch_up(tiles);
}

bool recast_can_stand(const recast_tiles *tiles, nav_vec3 place)
{
    point near;
    return tiles->mesh->nearest(place, near) != 0 &&
           nav_distance({near[0], place.y, near[2]}, place) <= tiles->mesh->profile.spacing;
}
