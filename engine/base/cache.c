#include "base/cache.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/prefetch.h"

#include <string.h>

struct gso_cache_entry {
    gso_cache_entry *next_in_bucket;
    gso_cache_entry *newer;
    gso_cache_entry *older;
    uint64_t hash;
    size_t key_size;
    uint64_t value[]; /* the value, then the key */
};

static unsigned char *key_of(const gso_cache *cache, gso_cache_entry *entry)
{
    return (unsigned char *)entry->value + cache->value_size;
}

static gso_cache_entry **bucket_of(const gso_cache *cache, uint64_t hash)
{
    return &cache->buckets[hash & (cache->bucket_count - 1)];
}

static void unlink_from_order(gso_cache *cache, gso_cache_entry *entry)
{
    if (cache->expected == entry) {
        cache->expected = entry->newer;
    }
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void link_as_newest(gso_cache *cache, gso_cache_entry *entry)
{
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void link_into_bucket(gso_cache *cache, gso_cache_entry *entry)
{
    gso_cache_entry **bucket = bucket_of(cache, entry->hash);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static bool grow_buckets(gso_cache *cache)
{
    const size_t count = cache->bucket_count ? cache->bucket_count * 2 : 16;
    gso_cache_entry **buckets =
        gso_allocate_zeroed(cache->allocator, count, sizeof(gso_cache_entry *));
    if (!buckets) {
        return false;
    }
    gso_deallocate(cache->allocator, cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (gso_cache_entry *entry = cache->newest; entry; entry = entry->older) {
        link_into_bucket(cache, entry);
    }
    return true;
}

static bool has_key(const gso_cache *cache, gso_cache_entry *entry, const void *key,
                    size_t key_size)
{
    return entry->key_size == key_size && memcmp(key_of(cache, entry), key, key_size) == 0;
}

static gso_cache_entry *look_up(const gso_cache *cache, const void *key, size_t key_size)
{
    if (cache->count == 0) {
        return NULL;
    }
    const uint64_t hash = gso_hash(key, key_size, 0);
    gso_cache_entry *entry = *bucket_of(cache, hash);
    while (entry && !(entry->hash == hash && has_key(cache, entry, key, key_size))) {
        entry = entry->next_in_bucket;
    }
    return entry;
}

static void *use(gso_cache *cache, gso_cache_entry *entry)
{
    if (!entry) {
        return NULL;
    }
    unlink_from_order(cache, entry);
    link_as_newest(cache, entry);
    return entry->value;
}

void *gso_cache_find(gso_cache *cache, const void *key, size_t key_size)
{
    return use(cache, look_up(cache, key, key_size));
}

void *gso_cache_find_in_turn(gso_cache *cache, const void *key, size_t key_size, const void **next)
{
    gso_cache_entry *entry = cache->expected;
    if (!entry || !has_key(cache, entry, key, key_size)) {
        entry = look_up(cache, key, key_size);
    }
    /* A new key most likely stands in place of the expected one. */
    const gso_cache_entry *passed = entry ? entry : cache->expected;
    cache->expected = passed ? passed->newer : NULL;
    *next = cache->expected ? cache->expected->value : NULL;
    if (cache->expected && cache->expected->newer) {
        GSO_PREFETCH_BYTES(cache->expected->newer,
                           sizeof *entry + cache->value_size + GSO_CACHE_LINE * 2)
    }
    return use(cache, entry);
}

void *gso_cache_insert(gso_cache *cache, const void *key, size_t key_size)
{
    if (cache->count >= cache->bucket_count && !grow_buckets(cache)) {
        return NULL;
    }
    const size_t size = sizeof(gso_cache_entry) + cache->value_size + key_size;
    gso_cache_entry *entry = gso_allocate_zeroed(cache->allocator, 1, size);
    if (!entry) {
        return NULL;
    }
    if (cache->count >= cache->max_count && cache->oldest) {
        gso_cache_remove(cache, cache->oldest->value);
    }
    entry->hash = gso_hash(key, key_size, 0);
    entry->key_size = key_size;
    memcpy(key_of(cache, entry), key, key_size);
    link_into_bucket(cache, entry);
    link_as_newest(cache, entry);
    cache->count++;
    return entry->value;
}

void *gso_cache_oldest(const gso_cache *cache)
{
    return cache->oldest ? cache->oldest->value : NULL;
}

void *gso_cache_newest(const gso_cache *cache)
{
    return cache->newest ? cache->newest->value : NULL;
}

void gso_cache_remove(gso_cache *cache, void *value)
{
    gso_cache_entry *entry = (void *)((char *)value - offsetof(gso_cache_entry, value));
    gso_cache_entry **link = bucket_of(cache, entry->hash);
    while (*link != entry) {
        link = &(*link)->next_in_bucket;
    }
    *link = entry->next_in_bucket;
    unlink_from_order(cache, entry);
    cache->count--;
    if (cache->evict) {
        cache->evict(cache->user, value);
    }
    gso_deallocate(cache->allocator, entry);
}

void gso_cache_clear(gso_cache *cache)
{
    while (cache->oldest) {
        gso_cache_remove(cache, cache->oldest->value);
    }
    gso_deallocate(cache->allocator, cache->buckets);
    cache->buckets = NULL;
    cache->bucket_count = 0;
}
