/* A least-recently-used cache of a fixed size misses every time once a frame's text outgrows it,
 * and a large one fills with counters that never come back. So the budget adapts, as in Megiddo and
 * Modha's ARC: evicted layouts leave ghosts, and a miss on a ghost tells how much more room would
 * have made it a hit. */
#include "canvas/text/layout_cache.h"

#include "base/cache.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/prefetch.h"
#include "canvas/canvas.h"
#include "canvas/text/typesetter.h"

#include <string.h>

#define LEAST_BUDGET ((size_t)4 << 20)
#define MOST_BUDGET ((size_t)512 << 20)
#define ENTRY_OVERHEAD 80
#define LABEL_SIZE 448 /* of the layout of 16 glyphs */

/* A layout that this many canvases have not used does not keep the budget up. */
#define CANVASES_IN_USE 256

/* Half of the ghosts go to the first level, a quarter to the second, and so on. Each level is thus
 * overwritten half as fast as the last, and some ghosts outlast a frame of any length. */
#define GHOST_LEVELS 16
#define GHOSTS_IN_LEVEL 64

typedef struct kept_layout {
    gso_layout layout;
    size_t cost;
    uint64_t hash;    /* of its key */
    uint64_t used_at; /* a count of canvases */
} kept_layout;

typedef struct ghost {
    uint64_t hash;
    uint64_t used_at;
    uint64_t evicted_before; /* bytes, less the budget of that time */
} ghost;

typedef struct layout_cache {
    gso_context *ctx;
    const gso_canvas *canvas;
    gso_cache layouts;
    size_t cost; /* of them all */
    size_t budget;
    uint64_t evicted; /* bytes, ever */
    ghost (*ghosts)[GHOSTS_IN_LEVEL];
    char *key;
    size_t key_capacity;
    gso_content_storage storage;
    gso_typesetter setter;
} layout_cache;

/* A key is this, the spans' styles, the language, the ellipsis and the text. */
typedef struct layout_settings {
    uint32_t font;
    float wrap_width;
    float letter_spacing;
    int max_lines;
    int span_count;
    uint8_t align;
    uint8_t direction;
    uint8_t switches;
    uint8_t ellipsis_size;
} layout_settings;

static_assert(sizeof(layout_settings) == 24, "it is hashed, so it has no padding");

static void release_layout(void *user, void *value)
{
    layout_cache *cache = user;
    const kept_layout *kept = value;
    cache->cost -= kept->cost;
    gso_deallocate(cache->layouts.allocator, kept->layout.runs);
    gso_deallocate(cache->layouts.allocator, kept->layout.boundaries);
    if (kept->layout.outline.id) {
        gso_path_destroy(cache->ctx, kept->layout.outline);
    }
}

static void empty_cache(gso_context *ctx, void *data)
{
    layout_cache *cache = data;
    gso_cache_clear(&cache->layouts);
    gso_content_storage_free(ctx, &cache->storage);
    gso_typesetter_free(ctx, &cache->setter);
    gso_deallocate(gso_context_allocator(ctx), cache->key);
    gso_deallocate(gso_context_allocator(ctx), cache->ghosts);
    *cache = (layout_cache){0};
}

static const gso_object_type cache_type = {
    .name = "text layouts",
    .size = sizeof(layout_cache),
    .destroy = empty_cache,
    .trim = empty_cache,
};

static layout_cache *get_cache(gso_context *ctx)
{
    layout_cache *cache = gso_object_singleton(ctx, &cache_type);
    if (!cache || cache->canvas) {
        return cache;
    }
    cache->ctx = ctx;
    cache->canvas = gso_canvas_get(ctx);
    cache->budget = LEAST_BUDGET;
    cache->layouts = (gso_cache){gso_context_allocator(ctx), sizeof(kept_layout), SIZE_MAX,
                                 release_layout, cache};
    return cache->canvas ? cache : NULL;
}

static char *put(char *place, const void *data, size_t size)
{
    if (size > 0) {
        memcpy(place, data, size);
    }
    return place + size;
}

/* Returns its size, or 0 if memory runs out. */
static size_t write_key(layout_cache *cache, const gso_text_content *content)
{
    const gso_text_desc *desc = content->desc;
    const size_t language_size = desc->language ? strlen(desc->language) + 1 : 0;
    const size_t styles_size = (content->style_count - 1) * sizeof *content->styles;
    const size_t ellipsis_size = desc->ellipsis ? strlen(desc->ellipsis) + 1 : 0;
    const size_t size =
        sizeof(layout_settings) + styles_size + language_size + ellipsis_size + content->length;
    if (size > cache->key_capacity &&
        !GSO_RESERVE(cache->layouts.allocator, cache->key, cache->key_capacity, size)) {
        return 0;
    }
    layout_settings *settings = (void *)cache->key;
    *settings = (layout_settings){
        content->styles[0].font_serial,
        desc->wrap_width / content->size,
        desc->letter_spacing / content->size,
        desc->max_lines,
        desc->span_count,
        (uint8_t)desc->align,
        (uint8_t)desc->direction,
        (uint8_t)(desc->no_kerning | desc->no_ligatures << 1 | (language_size > 0) << 2),
        (uint8_t)ellipsis_size,
    };
    char *place = put(cache->key + sizeof *settings, content->styles + 1, styles_size);
    place = put(place, desc->language, language_size);
    place = put(place, desc->ellipsis, ellipsis_size);
    put(place, content->text, content->length);
    return size;
}

static bool is_in_use(const layout_cache *cache, uint64_t used_at)
{
    return cache->canvas->opened_count - used_at < CANVASES_IN_USE;
}

static ghost *ghost_for(const layout_cache *cache, uint64_t hash)
{
    const size_t level = gso_lowest_bit(hash >> 32 | 1U << (GHOST_LEVELS - 1));
    return &cache->ghosts[level][hash % GHOSTS_IN_LEVEL];
}

/* One ghost may be a stray, so it raises the budget by little. A frame that does not fit has many.
 */
static void learn_from_miss(layout_cache *cache, const kept_layout *kept)
{
    const ghost *found = cache->ghosts ? ghost_for(cache, kept->hash) : NULL;
    if (!found || found->hash != kept->hash || !is_in_use(cache, found->used_at)) {
        return;
    }
    const uint64_t needed = cache->evicted - found->evicted_before + kept->cost;
    const uint64_t wanted = needed + needed / 4;
    const size_t most = gso_min_size(cache->budget + cache->budget / 8 + kept->cost, MOST_BUDGET);
    cache->budget = gso_max_size(cache->budget, wanted < most ? (size_t)wanted : most);
}

static void evict(layout_cache *cache, kept_layout *kept)
{
    if (!cache->ghosts) {
        cache->ghosts =
            gso_allocate_zeroed(cache->layouts.allocator, GHOST_LEVELS, sizeof *cache->ghosts);
    }
    if (cache->ghosts) {
        *ghost_for(cache, kept->hash) =
            (ghost){kept->hash, kept->used_at, cache->evicted - cache->cost};
    }
    cache->evicted += kept->cost;
    gso_cache_remove(&cache->layouts, kept);
}

/* A frame that outgrows even the largest budget mostly recycles its newest layouts, so that the
 * rest still hit. */
static void make_room(layout_cache *cache, const kept_layout *added)
{
    while (cache->cost > 0 && cache->cost + added->cost > LEAST_BUDGET) {
        kept_layout *oldest = gso_cache_oldest(&cache->layouts);
        if (!is_in_use(cache, oldest->used_at)) {
            cache->budget = gso_max_size(cache->budget - gso_min_size(oldest->cost, cache->budget),
                                         LEAST_BUDGET);
            evict(cache, oldest);
        } else if (cache->cost + added->cost > cache->budget) {
            const bool recycles = cache->budget == MOST_BUDGET && added->hash % 16 != 0;
            evict(cache, recycles ? gso_cache_newest(&cache->layouts) : oldest);
        } else {
            return;
        }
    }
}

static kept_layout *add_layout(layout_cache *cache, const gso_text_content *content,
                               size_t key_size)
{
    const kept_layout *next_evicted = gso_cache_oldest(&cache->layouts);
    if (next_evicted) {
        GSO_PREFETCH_BYTES(next_evicted->layout.runs, LABEL_SIZE)
    }
    kept_layout added = {.hash = gso_hash(cache->key, key_size, 0)};
    if (gso_typeset(cache->ctx, &cache->setter, content, &added.layout) != GSO_OK) {
        return NULL;
    }
    added.cost = ENTRY_OVERHEAD + sizeof added + key_size + gso_layout_size(&added.layout);
    learn_from_miss(cache, &added);
    make_room(cache, &added);
    kept_layout *kept = gso_cache_insert(&cache->layouts, cache->key, key_size);
    if (!kept) {
        gso_deallocate(cache->layouts.allocator, added.layout.runs);
        gso_text_out_of_memory(cache->ctx);
        return NULL;
    }
    *kept = added;
    cache->cost += added.cost;
    return kept;
}

gso_layout *gso_layout_get(gso_context *ctx, const gso_text_desc *desc, gso_text_content *content)
{
    layout_cache *cache = get_cache(ctx);
    if (!cache || gso_content_read(ctx, desc, &cache->storage, content) != GSO_OK) {
        return NULL;
    }
    const size_t key_size = write_key(cache, content);
    if (key_size == 0) {
        gso_text_out_of_memory(ctx);
        return NULL;
    }
    const void *next = NULL;
    kept_layout *kept = gso_cache_find_in_turn(&cache->layouts, cache->key, key_size, &next);
    if (next) {
        GSO_PREFETCH_BYTES(((const gso_layout *)next)->runs, LABEL_SIZE)
    }
    kept = kept ? kept : add_layout(cache, content, key_size);
    if (!kept) {
        return NULL;
    }
    kept->used_at = cache->canvas->opened_count;
    return &kept->layout;
}

void gso_layout_add_cost(gso_context *ctx, gso_layout *layout, size_t bytes)
{
    ((kept_layout *)layout)->cost += bytes;
    get_cache(ctx)->cost += bytes;
}
