#include "sim/run/spatial_hash.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    int64_t west, east, north, south;
} span;

static span span_of(const spatial_hash *self, nav_box box)
{
    return (span){(int64_t)floor(box.min.x * self->scale), (int64_t)floor(box.max.x * self->scale),
                  (int64_t)floor(box.min.z * self->scale), (int64_t)floor(box.max.z * self->scale)};
}

static size_t *bucket_of(const spatial_hash *self, int64_t x, int64_t z)
{
    uint64_t hash = ((uint64_t)z * UINT64_C(0x9E3779B97F4A7C15) >> 32) + (uint64_t)x;
    return &self->buckets.items[hash & (self->buckets.count - 1)];
}

void spatial_hash_reset(spatial_hash *self, double width, size_t count)
{
    size_t buckets = 1;
    while (buckets < 2 * count)
        buckets *= 2;
    if (buckets > self->buckets.capacity) {
        self->buckets.items = reallocate(self->buckets.items, buckets, sizeof *self->buckets.items);
        self->buckets.capacity = buckets;
    }
    for (self->buckets.count = 0; self->buckets.count < buckets;)
        self->buckets.items[self->buckets.count++] = 0;
    self->entries.count = 0;
    self->scale = 1 / width;
}

void spatial_hash_add(spatial_hash *self, nav_box box, size_t id)
{
    span covered = span_of(self, box);
    for (int64_t z = covered.north; z <= covered.south; z++) {
        for (int64_t x = covered.west; x <= covered.east; x++) {
            size_t *bucket = bucket_of(self, x, z);
            *LIST_ADD(&self->entries) = (spatial_entry){id, *bucket};
            *bucket = self->entries.count;
        }
    }
}

void spatial_hash_query(spatial_hash *self, nav_box box)
{
    span near = span_of(self, box);
    self->found.count = 0;
    double area = (double)(near.east - near.west + 1) * (double)(near.south - near.north + 1);
    if (area > (double)self->entries.count) {
        for (size_t i = 0; i < self->entries.count; i++)
            *LIST_ADD(&self->found) = self->entries.items[i].id;
        return;
    }
    for (int64_t z = near.north; z <= near.south; z++)
        for (int64_t x = near.west; x <= near.east; x++)
            for (size_t link = *bucket_of(self, x, z); link;
                 link = self->entries.items[link - 1].next)
                *LIST_ADD(&self->found) = self->entries.items[link - 1].id;
}

void spatial_hash_free(spatial_hash *self)
{
    free(self->buckets.items);
    free(self->entries.items);
    free(self->found.items);
}
