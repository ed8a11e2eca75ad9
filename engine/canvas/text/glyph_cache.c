/* Glyphs are packed in CPU memory, and the rows that changed are uploaded before a draw. Pieces
 * address texels, so those already queued stay right when the texture grows. */
#include "canvas/text/glyph_cache.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>

#include <string.h>

#define DEFAULT_INITIAL_SIZE 256
#define DEFAULT_MAX_SIZE 2048
#define MOST_DOUBLINGS 2
#define MAX_PICTURES 65536 /* for each DEFAULT_MAX_SIZE squared */
#define FIRST_SLOT_COUNT 4096
#define SLOTS_FOR_PICTURE 16

static void empty_cache(gso_context *ctx, void *data)
{
    gso_glyph_cache *cache = data;
    gso_deallocate(gso_context_allocator(ctx), cache->table.pictures);
    gso_texture_destroy(ctx, cache->texture);
    gso_deallocate(gso_context_allocator(ctx), cache->texels);
    gso_deallocate(gso_context_allocator(ctx), cache->shelves.rows);
    *cache = (gso_glyph_cache){.sizes = cache->sizes};
}

static void trim_cache(gso_context *ctx, void *data)
{
    const gso_glyph_cache *cache = data;
    if (!cache->has_queued_pieces) {
        empty_cache(ctx, data);
    }
}

static gso_result reload_texture(gso_context *ctx, gso_texture texture, void *user)
{
    const gso_glyph_cache *cache = user;
    return gso_texture_write(ctx, texture, cache->texels,
                             (size_t)cache->size * (size_t)cache->size);
}

static const gso_object_type cache_type = {
    .name = "glyph cache",
    .size = sizeof(gso_glyph_cache),
    .destroy = empty_cache,
    .trim = trim_cache,
};

gso_result gso_glyph_cache_configure(gso_context *ctx, const gso_glyph_cache_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_glyph_cache_desc);
    gso_glyph_cache *cache =
        gso_canvas_prepare(ctx) ? gso_object_singleton(ctx, &cache_type) : NULL;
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
    gso_glyph_cache *cache = owner;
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

static int size_after(gso_context *ctx, const gso_glyph_cache *cache, int doublings)
{
    const int wanted =
        cache->sizes.max_size ? cache->sizes.max_size : DEFAULT_MAX_SIZE << doublings;
    const int limit = gso_context_capabilities(ctx)->max_texture_size;
    return gso_min_int(wanted, gso_min_int(limit, UINT16_MAX));
}

static int max_size_of(gso_context *ctx, const gso_glyph_cache *cache)
{
    return size_after(ctx, cache, cache->pressure.doublings);
}

static gso_result grow(gso_context *ctx, gso_glyph_cache *cache)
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
static gso_result evict_all(gso_canvas *canvas, gso_glyph_cache *cache)
{
    GSO_TRY(gso_queue_flush(canvas));
    memset(cache->table.slots, 0, cache->table.slot_count * sizeof *cache->table.slots);
    cache->picture_count = 0;
    if (cache->texels) {
        memset(cache->texels, 0, (size_t)cache->size * (size_t)cache->size);
    }
    cache->shelves.count = 0;
    cache->first_changed_row = 0;
    cache->end_changed_row = cache->size;
    return GSO_OK;
}

static gso_result relieve(gso_canvas *canvas, gso_glyph_cache *cache)
{
    const int most = cache->sizes.max_size ? 0 : MOST_DOUBLINGS;
    return gso_page_outgrows(&cache->pressure, canvas, most) ? GSO_OK : evict_all(canvas, cache);
}

static gso_result find_room(gso_canvas *canvas, gso_glyph_cache *cache, gso_rect *place)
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
        GSO_TRY(can_grow ? grow(ctx, cache) : relieve(canvas, cache));
    }
}

/* The slots lie after the pictures, in one block. */
static gso_result add_slots(gso_context *ctx, gso_glyph_cache *cache)
{
    const gso_glyph_table old = cache->table;
    const size_t count = old.slot_count ? 2 * old.slot_count : FIRST_SLOT_COUNT;
    const size_t room = count / SLOTS_FOR_PICTURE + 1;
    gso_glyph_picture *pictures = gso_allocate_zeroed(
        gso_context_allocator(ctx), 1, room * sizeof *pictures + count * sizeof *old.slots);
    if (!pictures) {
        return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "glyph cache: out of memory");
    }
    cache->table = (gso_glyph_table){pictures, (void *)(pictures + room), count};
    for (uint32_t place = 1; place <= cache->picture_count; place++) {
        pictures[place] = old.pictures[place];
        *gso_glyph_cache_slot(cache, pictures[place].key) = place;
    }
    gso_deallocate(gso_context_allocator(ctx), old.pictures);
    return GSO_OK;
}

gso_glyph_cache *gso_glyph_cache_open(gso_canvas *canvas)
{
    gso_glyph_cache *cache = canvas->glyphs.owner;
    cache = cache ? cache : gso_object_singleton(canvas->ctx, &cache_type);
    if (!cache || (!cache->table.slots && add_slots(canvas->ctx, cache) != GSO_OK)) {
        return NULL;
    }
    canvas->glyphs = (gso_glyph_source){upload, cache};
    return cache;
}

static gso_result draw_picture(gso_canvas *canvas, gso_glyph_cache *cache,
                               gso_glyph_request request, gso_glyph_picture *picture)
{
    gso_rect bounds;
    GSO_TRY(
        gso_raster_prepare(canvas->ctx, request, size_after(canvas->ctx, cache, 0) - 2, &bounds));
    if (bounds.width == 0) {
        return GSO_OK;
    }
    gso_rect place = {.width = bounds.width + 2, .height = bounds.height + 2};
    GSO_TRY(find_room(canvas, cache, &place));
    cache->first_changed_row = gso_min_int(cache->first_changed_row, place.y);
    cache->end_changed_row = gso_max_int(cache->end_changed_row, place.y + place.height);
    *picture = (gso_glyph_picture){
        .source = {(uint16_t)place.x, (uint16_t)place.y, (uint16_t)(place.x + place.width),
                   (uint16_t)(place.y + place.height)},
        .corner = {(float)(bounds.x - 1), (float)(bounds.y - 1)},
        .size = {(float)place.width, (float)place.height},
    };
    const size_t stride = (size_t)cache->size;
    uint8_t *inside = cache->texels + (size_t)(place.y + 1) * stride + (size_t)place.x + 1;
    return gso_raster_draw(canvas->ctx, request, bounds, inside, stride);
}

const gso_glyph_picture *gso_glyph_cache_add(gso_canvas *canvas, gso_glyph_cache *cache,
                                             gso_glyph_request request)
{
    gso_result result = GSO_OK;
    if (cache->picture_count == (size_t)MAX_PICTURES << 2 * cache->pressure.doublings) {
        result = relieve(canvas, cache);
    }
    if (result == GSO_OK && SLOTS_FOR_PICTURE * cache->picture_count == cache->table.slot_count) {
        result = add_slots(canvas->ctx, cache);
    }
    gso_glyph_picture picture = {0};
    if (result != GSO_OK || draw_picture(canvas, cache, request, &picture) != GSO_OK) {
        return NULL;
    }
    picture.key = gso_glyph_key(request);
    const uint32_t place = (uint32_t)++cache->picture_count;
    *gso_glyph_cache_slot(cache, picture.key) = place;
    cache->table.pictures[place] = picture;
    return &cache->table.pictures[place];
}
