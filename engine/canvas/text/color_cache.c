/* A full page is replaced by an empty one, twice as wide if it may be. The queue holds on to the
 * old one until it has drawn from it. */
#include "canvas/text/color_cache.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/shelves.h"
#include "canvas/text/pressure.h"

#include <gesso/capabilities.h>

#include <assert.h>

#define FIRST_SIDE 512 /* too large for the sprite atlas to take a copy of */
#define LAST_SIDE 2048
#define MOST_DOUBLINGS 1
#define MAX_PICTURES 65536

typedef struct color_key {
    uint32_t font;
    uint32_t index;
    int eighths;
    gso_rgba8 text_color; /* zero unless the glyph shows it */
} color_key;

static_assert(sizeof(color_key) == 16, "it is hashed, so it has no padding");

typedef struct color_picture {
    gso_rect source;
    gso_vec2 corner;
    bool shows_text_color;
} color_picture;

typedef struct color_cache {
    gso_cache pictures;
    gso_shelves shelves;
    gso_page_pressure pressure;
    gso_texture page;
    int side;
} color_cache;

static void empty_cache(gso_context *ctx, void *data)
{
    color_cache *cache = data;
    gso_cache_clear(&cache->pictures);
    gso_texture_destroy(ctx, cache->page);
    gso_deallocate(gso_context_allocator(ctx), cache->shelves.rows);
    *cache = (color_cache){.pictures = cache->pictures};
}

static gso_result restore_cache(gso_context *ctx, void *data)
{
    empty_cache(ctx, data);
    return GSO_OK;
}

static const gso_object_type cache_type = {
    .name = "colour glyph cache",
    .size = sizeof(color_cache),
    .destroy = empty_cache,
    .trim = empty_cache,
    .restore_early = restore_cache,
};

static int max_side_of(const gso_context *ctx, int doublings)
{
    return gso_min_int(LAST_SIDE << doublings, gso_context_capabilities(ctx)->max_texture_size);
}

static gso_result turn_page(const gso_canvas *canvas, color_cache *cache)
{
    gso_context *ctx = canvas->ctx;
    gso_page_pressure pressure = cache->pressure;
    if (cache->side == max_side_of(ctx, pressure.doublings)) {
        gso_page_outgrows(&pressure, canvas, MOST_DOUBLINGS);
    }
    const int side = gso_min_int(cache->side ? 2 * cache->side : FIRST_SIDE,
                                 max_side_of(ctx, pressure.doublings));
    empty_cache(ctx, cache);
    cache->pressure = pressure;
    cache->page = gso_texture_create(ctx, &(gso_texture_desc){.width = side,
                                                              .height = side,
                                                              .color_space = GSO_COLOR_SPACE_SRGB,
                                                              .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                                              .label = "colour glyphs",
                                                              .internal = true});
    cache->side = cache->page.id ? side : 0;
    return cache->page.id ? GSO_OK : gso_canvas_last_code(ctx);
}

static gso_result out_of_memory(gso_context *ctx)
{
    return gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "glyph cache: out of memory");
}

static gso_result upload(const gso_canvas *canvas, color_cache *cache,
                         const gso_color_pixels *drawn, gso_rect *place)
{
    gso_context *ctx = canvas->ctx;
    *place = (gso_rect){.width = drawn->bounds.width, .height = drawn->bounds.height};
    gso_result result;
    while ((result = gso_shelves_place(&cache->shelves, gso_context_allocator(ctx), cache->side,
                                       place)) == GSO_ERROR_LIMIT) {
        GSO_TRY(turn_page(canvas, cache));
    }
    if (result != GSO_OK) {
        return out_of_memory(ctx);
    }
    const gso_texture_region region = {
        .x = place->x, .y = place->y, .width = place->width, .height = place->height};
    const size_t size = (size_t)place->width * (size_t)place->height * sizeof *drawn->pixels;
    return gso_texture_write_region(ctx, cache->page, &region, drawn->pixels, size);
}

static gso_result find_or_add(const gso_canvas *canvas, color_cache *cache,
                              gso_glyph_request request, gso_rgba8 text_color,
                              color_picture *picture)
{
    gso_context *ctx = canvas->ctx;
    const color_key key = {request.font->serial, request.index, request.eighths, text_color};
    color_picture *kept = gso_cache_find(&cache->pictures, &key, sizeof key);
    if (kept) {
        *picture = *kept;
        return GSO_OK;
    }
    gso_color_pixels drawn;
    gso_result result = gso_color_glyph_draw(ctx, request, text_color, max_side_of(ctx, 0), &drawn);
    *picture = (color_picture){.corner = {(float)drawn.bounds.x, (float)drawn.bounds.y},
                               .shows_text_color = drawn.shows_text_color};
    if (result == GSO_OK && drawn.pixels) {
        result = upload(canvas, cache, &drawn, &picture->source);
    }
    gso_deallocate(gso_context_allocator(ctx), drawn.pixels);
    GSO_TRY(result);
    kept = gso_cache_insert(&cache->pictures, &key, sizeof key);
    if (!kept) {
        return out_of_memory(ctx);
    }
    *kept = *picture;
    return GSO_OK;
}

gso_result gso_color_cache_find(const gso_canvas *canvas, gso_glyph_request request,
                                gso_rgba8 text_color, gso_sprite *sprite)
{
    gso_context *ctx = canvas->ctx;
    color_cache *cache = gso_object_singleton(ctx, &cache_type);
    if (!cache) {
        return gso_canvas_last_code(ctx);
    }
    if (!cache->pictures.allocator) {
        cache->pictures =
            (gso_cache){gso_context_allocator(ctx), sizeof(color_picture), MAX_PICTURES};
    }
    color_picture picture;
    GSO_TRY(find_or_add(canvas, cache, request, (gso_rgba8){0}, &picture));
    if (picture.shows_text_color) {
        text_color.a = 255;
        GSO_TRY(find_or_add(canvas, cache, request, text_color, &picture));
    }
    sprite->texture = picture.source.width > 0 ? cache->page : (gso_texture){0};
    sprite->source = picture.source;
    sprite->position = picture.corner;
    return GSO_OK;
}
