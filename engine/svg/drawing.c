/* The SVG object, and what loading and drawing it share. */
#include "svg/drawing.h"

#include "base/memory.h"
#include "base/srgb.h"
#include "canvas/last_code.h"

#include <gesso/context.h>

#include <string.h>

#define MAX_TILE_TEXELS (1 << 24)

gso_color gso_svg_recolor(const gso_svg_recoloring *recoloring, gso_color color)
{
    float given[] = {color.r, color.g, color.b};
    float made[3];
    for (int channel = 0; recoloring->is_linear && channel < 3; channel++) {
        given[channel] = gso_srgb_decode(given[channel]);
    }
    for (int channel = 0; channel < 3; channel++) {
        const float *row = recoloring->rows[channel];
        const float sum = row[0] * given[0] + row[1] * given[1] + row[2] * given[2] + row[3];
        const float value = fminf(fmaxf(sum, 0.0f), 1.0f);
        made[channel] = recoloring->is_linear ? gso_srgb_encode(value) : value;
    }
    return (gso_color){made[0], made[1], made[2], fminf(color.a * recoloring->alpha_gain, 1.0f)};
}

static void keep_newest_tiles(gso_context *ctx, gso_svg_tile_cache *cache, int count)
{
    while (cache->count > count) {
        gso_target_destroy(ctx, cache->pictures[--cache->count].target);
    }
}

static void put_first(gso_svg_tile_cache *cache, int index, gso_svg_tile_picture picture)
{
    memmove(cache->pictures + 1, cache->pictures, (size_t)index * sizeof picture);
    cache->pictures[0] = picture;
}

gso_target gso_svg_tiles_find(gso_svg_tile_cache *cache, const gso_svg_tile_picture *wanted)
{
    for (int index = 0; index < cache->count; index++) {
        const gso_svg_tile_picture kept = cache->pictures[index];
        if (kept.tile == wanted->tile && kept.width == wanted->width &&
            kept.height == wanted->height &&
            memcmp(&kept.color, &wanted->color, sizeof kept.color) == 0) {
            put_first(cache, index, kept);
            return kept.target;
        }
    }
    return (gso_target){0};
}

void gso_svg_tiles_add(gso_context *ctx, gso_svg_tile_cache *cache,
                       const gso_svg_tile_picture *picture)
{
    keep_newest_tiles(ctx, cache, GSO_SVG_MAX_TILE_PICTURES - 1);
    put_first(cache, cache->count++, *picture);
    int texels = 0;
    for (int index = 0; index < cache->count; index++) {
        texels += cache->pictures[index].width * cache->pictures[index].height;
        if (index > 0 && texels > MAX_TILE_TEXELS) {
            keep_newest_tiles(ctx, cache, index);
        }
    }
}

static void trim_drawing(gso_context *ctx, void *data)
{
    keep_newest_tiles(ctx, &((gso_svg_drawing *)data)->tiles, 0);
}

static gso_result restore_drawing(gso_context *ctx, void *data)
{
    trim_drawing(ctx, data);
    return GSO_OK;
}

static void destroy_drawing(gso_context *ctx, void *data)
{
    gso_svg_drawing *drawing = data;
    trim_drawing(ctx, data);
    for (size_t index = 0; index < drawing->path_count; index++) {
        gso_path_destroy(ctx, drawing->paths[index]);
    }
    for (size_t index = 0; index < drawing->texture_count; index++) {
        gso_texture_destroy(ctx, drawing->textures[index]);
    }
    gso_deallocate(gso_context_allocator(ctx), drawing->paths);
    gso_deallocate(gso_context_allocator(ctx), drawing->textures);
    gso_deallocate(gso_context_allocator(ctx), (const void *)drawing->warnings);
    gso_arena_free(&drawing->arena);
}

const gso_object_type gso_svg_type = {
    .name = "SVG",
    .size = sizeof(gso_svg_drawing),
    .destroy = destroy_drawing,
    .trim = trim_drawing,
    .restore_early = restore_drawing,
};

gso_result gso_svg_destroy(gso_context *ctx, gso_svg svg)
{
    return gso_object_destroy(ctx, &gso_svg_type, svg.id);
}

gso_result gso_svg_get_info(gso_context *ctx, gso_svg svg, gso_svg_info *info)
{
    const gso_svg_drawing *drawing = gso_object_get(ctx, &gso_svg_type, svg.id);
    if (!drawing) {
        return gso_canvas_last_code(ctx);
    }
    if (!info) {
        return gso_object_fail(ctx, drawing, GSO_ERROR_INVALID_ARGUMENT, "`info` is NULL");
    }
    *info = (gso_svg_info){.size = drawing->size,
                           .view_box = drawing->view_box,
                           .warning_count = (int)drawing->warning_count,
                           .warnings = drawing->warnings,
                           .label = gso_object_label(drawing)};
    return GSO_OK;
}
