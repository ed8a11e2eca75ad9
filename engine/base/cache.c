#include "base/cache.h"

#include "base/hash.h"
#include "base/inlining.h"
#include "base/memory.h"
#include "base/prefetch.h"

#include <string.h>

struct gso_cache_entry {
    gso_cache_entry *newer;
    gso_cache_entry *older;
    uint64_t hash;
    size_t key_size;
    uint64_t value[]; /* the value, then the key */
};

/* Slots are probed in a row, and at most half are taken. They have the hashes, so that a search
 * reads no entry but the one that it finds. */
typedef struct gso_cache_slot {
    gso_cache_entry *entry;
    uint64_t hash;
} cache_slot;

static unsigned char *key_of(const gso_cache *cache, gso_cache_entry *entry)
{
    return (unsigned char *)entry->value + cache->value_size;
}

static cache_slot *slot_at(const gso_cache *cache, uint64_t place)
{
    return &cache->slots[place & (cache->slot_count - 1)];
}

/* With a short key. It may be NULL. */
static GSO_IN_LINE void prefetch_entry(const gso_cache *cache, const gso_cache_entry *entry)
{
    if (entry) {
        GSO_PREFETCH_BYTES(entry, sizeof *entry + cache->value_size + GSO_CACHE_LINE * 2)
    }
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

static void take_slot(gso_cache *cache, gso_cache_entry *entry)
{
    uint64_t place = entry->hash;
    while (slot_at(cache, place)->entry) {
        place++;
    }
    *slot_at(cache, place) = (cache_slot){entry, entry->hash};
}

/* Later slots move back into the gap, unless that would put them before their first choice. */
static void free_slot(gso_cache *cache, const gso_cache_entry *entry)
{
    uint64_t gap = entry->hash;
    while (slot_at(cache, gap)->entry != entry) {
        gap++;
    }
    for (uint64_t place = gap + 1; slot_at(cache, place)->entry; place++) {
        const cache_slot slot = *slot_at(cache, place);
        if (((place - slot.hash) & (cache->slot_count - 1)) >= place - gap) {
            *slot_at(cache, gap) = slot;
            gap = place;
        }
    }
    slot_at(cache, gap)->entry = NULL;
}

static bool add_slots(gso_cache *cache)
{
    const size_t count = cache->slot_count ? cache->slot_count * 2 : 16;
    cache_slot *slots = gso_allocate_zeroed(cache->allocator, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    gso_deallocate(cache->allocator, cache->slots);
    cache->slots = slots;
    cache->slot_count = count;
    for (gso_cache_entry *entry = cache->newest; entry; entry = entry->older) {
        take_slot(cache, entry);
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
    for (uint64_t place = hash;; place++) {
        const cache_slot *slot = slot_at(cache, place);
        if (!slot->entry || (slot->hash == hash && has_key(cache, slot->entry, key, key_size))) {
            return slot->entry;
        }
    }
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
    if (cache->expected) {
        prefetch_entry(cache, cache->expected->newer);
    }
    return use(cache, entry);
}

void *gso_cache_insert(gso_cache *cache, const void *key, size_t key_size)
{
    if (2 * cache->count >= cache->slot_count && !add_slots(cache)) {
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
    take_slot(cache, entry);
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
    free_slot(cache, entry);
    unlink_from_order(cache, entry);
    cache->count--;
    if (cache->oldest) {
        GSO_PREFETCH(slot_at(cache, cache->oldest->hash));
        prefetch_entry(cache, cache->oldest->newer);
    }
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
    gso_deallocate(cache->allocator, cache->slots);
    cache->slots = NULL;
    cache->slot_count = 0;
}
