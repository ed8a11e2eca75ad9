#include "kit/programs.h"

#include "base/hash.h"

#include <gesso/context.h>
#include <gesso/extension.h>
#include <gesso/pipeline.h>

#include <assert.h>

typedef struct variant {
    uint64_t id;
    const gso_variant_type *type;
} variant;

void gso_variant_destroy_program(gso_context *ctx, uint64_t id)
{
    gso_program_destroy(ctx, (gso_program){id});
}

void gso_variant_destroy_pipeline(gso_context *ctx, uint64_t id)
{
    gso_pipeline_destroy(ctx, (gso_pipeline){id});
}

static void evict(void *ctx, void *value)
{
    const variant *evicted = value;
    evicted->type->destroy(ctx, evicted->id);
}

uint64_t gso_variant_cache_find(gso_variant_cache *cache, const void *key, size_t key_size)
{
    const variant *found = gso_cache_find(&cache->entries, key, key_size);
    return found ? found->id : 0;
}

static variant *make_place(gso_context *ctx, gso_variant_cache *cache, const gso_variant_type *type,
                           const void *key, size_t key_size)
{
    const size_t most = GSO_VARIANT_GROWTH * type->max_count;
    if (!cache->entries.evict) {
        const gso_allocator *allocator = gso_context_allocator(ctx);
        cache->entries = (gso_cache){allocator, sizeof(variant), type->max_count, evict, ctx};
        cache->built = (gso_cache){allocator, 0, most};
    }
    const uint64_t hash = gso_hash(key, key_size, 0);
    if (gso_cache_find(&cache->built, &hash, sizeof hash)) {
        cache->entries.max_count += cache->entries.max_count < most;
    } else if (!gso_cache_insert(&cache->built, &hash, sizeof hash)) {
        return NULL;
    }
    return gso_cache_insert(&cache->entries, key, key_size);
}

gso_result gso_variant_cache_get(gso_context *ctx, gso_variant_cache *cache,
                                 const gso_variant_type *type, const void *key, size_t key_size,
                                 void *user, uint64_t *id)
{
    assert(type->max_count > 0);
    *id = gso_variant_cache_find(cache, key, key_size);
    if (*id) {
        return GSO_OK;
    }
    const uint64_t built = type->build(ctx, key, user);
    if (!built) {
        return gso_last_error(ctx)->code;
    }
    variant *kept = make_place(ctx, cache, type, key, key_size);
    if (!kept) {
        type->destroy(ctx, built);
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY,
                                "out of memory to keep a shader variant");
    }
    *kept = (variant){built, type};
    *id = built;
    return GSO_OK;
}

void gso_variant_cache_clear(gso_variant_cache *cache)
{
    gso_cache_clear(&cache->entries);
    gso_cache_clear(&cache->built);
    *cache = (gso_variant_cache){0};
}
