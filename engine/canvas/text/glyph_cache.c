/* Glyphs are packed in CPU memory, and the rows that changed are uploaded before a draw. Pieces
 * address texels, so those already queued stay right when the texture grows. */
#include "canvas/text/glyph_cache.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/shelves.h"

#include <gesso/capabilities.h>

#include <string.h>

#define DEFAULT_INITIAL_SIZE 256
#define DEFAULT_MAX_SIZE 2048
#define MAX_PICTURES 65536

typedef struct glyph_cache {
    gso_glyph_cache_desc sizes;
    gso_cache pictures;
    gso_shelves shelves;
    uint8_t *texels;
    int size;
    int first_changed_row;
    int end_changed_row;
    gso_texture texture; /* null until the next upload, after the size changes */
    bool has_queued_pieces;
} glyph_cache;

static void empty_cache(gso_context *ctx, void *data)
{
    glyph_cache *cache = data;
    gso_cache_clear(&cache->pictures);
    gso_texture_destroy(ctx, cache->texture);
    gso_deallocate(gso_context_allocator(ctx), cache->texels);
    gso_deallocate(gso_context_allocator(ctx), cache->shelves.rows);
    *cache = (glyph_cache){.sizes = cache->sizes, .pictures = cache->pictures};
}

static void trim_cache(gso_context *ctx, void *data)
{
    const glyph_cache *cache = data;
    if (!cache->has_queued_pieces) {
        empty_cache(ctx, data);
    }
}

static gso_result reload_texture(gso_context *ctx, gso_texture texture, void *user)
{
    const glyph_cache *cache = user;
    return gso_texture_write(ctx, texture, cache->texels,
                             (size_t)cache->size * (size_t)cache->size);
}

static const gso_object_type cache_type = {
    .name = "glyph cache",
    .size = sizeof(glyph_cache),
    .destroy = empty_cache,
    .trim = trim_cache,
};

static glyph_cache *get_cache(gso_context *ctx)
{
    glyph_cache *cache = gso_object_singleton(ctx, &cache_type);
    if (cache && !cache->pictures.allocator) {
        cache->pictures = (gso_cache){.allocator = gso_context_allocator(ctx),
                                      .value_size = sizeof(gso_glyph_picture),
                                      .max_count = MAX_PICTURES};
    }
    return cache;
}

gso_result gso_glyph_cache_configure(gso_context *ctx, const gso_glyph_cache_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_glyph_cache_desc);
    glyph_cache *cache = gso_canvas_prepare(ctx) ? get_cache(ctx) : NULL;
    if (!cache) {
        return gso_canvas_last_code(ctx);
    }
    if (!GSO_DESC_IS_VALID(desc) || desc->initial_size < 0 || desc->max_size < 0) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "glyph cache: a size is negative, or the reserved space is not zero");
    }
    empty_cache(ctx, cache);
    cache->sizes = *desc;
    return GSO_OK;
}

static gso_result upload(gso_context *ctx, void *owner, gso_texture *texture, int *size)
{
    glyph_cache *cache = owner;
    const size_t stride = (size_t)cache->size;
    cache->has_queued_pieces = false;
    if (!cache->texture.id) {
        const gso_texture_desc desc = {.format = GSO_FORMAT_R8,
                                       .width = cache->size,
                                       .height = cache->size,
                                       .data = cache->texels,
                                       .reload = reload_texture,
                                       .reload_user = cache,
                                       .label = "glyphs",
                                       .internal = true};
        cache->texture = gso_texture_create(ctx, &desc);
    } else if (cache->end_changed_row > cache->first_changed_row) {
        const gso_texture_region rows = {.y = cache->first_changed_row,
                                         .height =
                                             cache->end_changed_row - cache->first_changed_row};
        GSO_TRY(gso_texture_write_region(ctx, cache->texture, &rows,
                                         cache->texels + (size_t)rows.y * stride,
                                         (size_t)rows.height * stride));
    }
    cache->first_changed_row = cache->size;
    cache->end_changed_row = 0;
    *texture = cache->texture;
    *size = cache->size;
    return texture->id ? GSO_OK : gso_canvas_last_code(ctx);
}

static int max_size_of(gso_context *ctx, const glyph_cache *cache)
{
    const int wanted = cache->sizes.max_size ? cache->sizes.max_size : DEFAULT_MAX_SIZE;
    const int limit = gso_context_capabilities(ctx)->max_texture_size;
    return gso_min_int(wanted, gso_min_int(limit, UINT16_MAX));
}

static gso_result grow(gso_context *ctx, glyph_cache *cache)
{
    const int initial =
        cache->sizes.initial_size ? cache->sizes.initial_size : DEFAULT_INITIAL_SIZE;
    const int size = gso_min_int(cache->size ? 2 * cache->size : initial, max_size_of(ctx, cache));
    uint8_t *texels = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)size, (size_t)size);
    if (!texels) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "glyph cache: out of memory");
    }
    for (size_t row = 0; row < (size_t)cache->size; row++) {
        memcpy(texels + row * (size_t)size, cache->texels + row * (size_t)cache->size,
               (size_t)cache->size);
    }
    gso_deallocate(gso_context_allocator(ctx), cache->texels);
    gso_texture_destroy(ctx, cache->texture);
    cache->texture = (gso_texture){0};
    cache->texels = texels;
    cache->size = size;
    return GSO_OK;
}

/* The queue is drawn first, while the texels that it needs are still there. */
static gso_result evict_all(gso_canvas *canvas, glyph_cache *cache)
{
    GSO_TRY(gso_queue_flush(canvas));
    gso_cache_clear(&cache->pictures);
    memset(cache->texels, 0, (size_t)cache->size * (size_t)cache->size);
    cache->shelves.count = 0;
    cache->first_changed_row = 0;
    cache->end_changed_row = cache->size;
    return GSO_OK;
}

static gso_result find_room(gso_canvas *canvas, glyph_cache *cache, gso_rect *place)
{
    gso_context *ctx = canvas->ctx;
    for (;;) {
        const gso_result result =
            gso_shelves_place(&cache->shelves, gso_context_allocator(ctx), cache->size, place);
        const bool can_grow = cache->size < max_size_of(ctx, cache);
        if (result == GSO_OK) {
            return GSO_OK;
        }
        if (result != GSO_ERROR_LIMIT || (!can_grow && cache->shelves.count == 0)) {
            return gso_context_fail(ctx, result, "glyph cache: no memory for a glyph of %d x %d",
                                    place->width, place->height);
        }
        GSO_TRY(can_grow ? grow(ctx, cache) : evict_all(canvas, cache));
    }
}

static gso_result add_picture(gso_canvas *canvas, glyph_cache *cache, FT_GlyphSlot slot,
                              gso_glyph_picture *picture)
{
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (bitmap->width == 0 || bitmap->rows == 0) {
        *picture = (gso_glyph_picture){0};
        return GSO_OK;
    }
    gso_rect place = {.width = (int)bitmap->width + 2, .height = (int)bitmap->rows + 2};
    GSO_TRY(find_room(canvas, cache, &place));
    for (int row = 0; row < (int)bitmap->rows; row++) {
        const size_t start =
            (size_t)(place.y + 1 + row) * (size_t)cache->size + (size_t)place.x + 1;
        memcpy(cache->texels + start, bitmap->buffer + (ptrdiff_t)row * bitmap->pitch,
               bitmap->width);
    }
    cache->first_changed_row = gso_min_int(cache->first_changed_row, place.y);
    cache->end_changed_row = gso_max_int(cache->end_changed_row, place.y + place.height);
    *picture = (gso_glyph_picture){place, slot->bitmap_left - 1, -slot->bitmap_top - 1};
    return GSO_OK;
}

gso_result gso_glyph_cache_find(gso_canvas *canvas, const gso_font_data *font, gso_glyph_key key,
                                gso_glyph_picture *picture)
{
    gso_context *ctx = canvas->ctx;
    glyph_cache *cache = get_cache(ctx);
    if (!cache) {
        return gso_canvas_last_code(ctx);
    }
    canvas->glyphs = (gso_glyph_source){upload, cache};
    gso_glyph_picture *kept = gso_cache_find(&cache->pictures, &key, sizeof key);
    if (!kept) {
        GSO_TRY(gso_font_rasterize(ctx, font, key, max_size_of(ctx, cache) - 2));
        GSO_TRY(add_picture(canvas, cache, font->face->glyph, picture));
        kept = gso_cache_insert(&cache->pictures, &key, sizeof key);
        if (!kept) {
            return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "glyph cache: out of memory");
        }
        *kept = *picture;
    }
    cache->has_queued_pieces = cache->has_queued_pieces || kept->texels.width > 0;
    *picture = *kept;
    return GSO_OK;
}
