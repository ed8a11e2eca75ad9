/* Atlases. With one level, pictures touch: the shader's clamp keeps them apart. With mipmaps, each
 * lies in a cell of whole texels of the smallest level, with its edges drawn out to fill it. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "canvas/shelves.h"

#include <gesso/capabilities.h>

#define DEFAULT_PAGE_SIZE 2048
#define MAX_LEVELS 8

typedef struct page {
    gso_texture texture;
    gso_shelves shelves;
} page;

typedef struct atlas_data {
    int page_size;
    int level_count;
    page *pages;
    size_t page_count;
    size_t page_capacity;
} atlas_data;

static void destroy_atlas(gso_context *ctx, void *data)
{
    const atlas_data *atlas = data;
    for (size_t index = 0; index < atlas->page_count; index++) {
        gso_object_destroy_lent(ctx, atlas->pages[index].texture.id);
        gso_deallocate(gso_context_allocator(ctx), atlas->pages[index].shelves.rows);
    }
    gso_deallocate(gso_context_allocator(ctx), atlas->pages);
}

static const gso_object_type atlas_type = {
    .name = "atlas",
    .size = sizeof(atlas_data),
    .destroy = destroy_atlas,
};

gso_atlas gso_atlas_create(gso_context *ctx, const gso_atlas_desc *desc)
{
    desc = GSO_DESC_OR_DEFAULTS(desc, gso_atlas_desc);
    gso_atlas handle = {0};
    if (gso_context_check(ctx) != GSO_OK) {
        return handle;
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "atlas: the desc's reserved space is not zero");
        return handle;
    }
    const int limit = gso_context_capabilities(ctx)->max_texture_size;
    const int size = desc->page_size ? desc->page_size : gso_min_int(DEFAULT_PAGE_SIZE, limit);
    const int levels = desc->level_count ? desc->level_count : 1;
    if (size > limit) {
        gso_context_fail(ctx, GSO_ERROR_LIMIT, "atlas: a page size of %d passes the limit of %d",
                         size, limit);
        return handle;
    }
    if (levels < 1 || levels > MAX_LEVELS || size < 1 || size % (1 << (levels - 1)) != 0) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "atlas: %d levels of a page size of %d; there can be 1 to %d, and each "
                         "must halve the size exactly",
                         levels, size, MAX_LEVELS);
        return handle;
    }
    atlas_data *atlas = gso_object_create(ctx, &atlas_type, desc->label, false, &handle.id);
    if (!atlas) {
        return (gso_atlas){0};
    }
    *atlas = (atlas_data){.page_size = size, .level_count = levels};
    return handle;
}

gso_result gso_atlas_destroy(gso_context *ctx, gso_atlas atlas)
{
    return gso_object_destroy(ctx, &atlas_type, atlas.id);
}

static gso_result add_page(gso_context *ctx, atlas_data *atlas)
{
    if (!GSO_RESERVE(gso_context_allocator(ctx), atlas->pages, atlas->page_capacity,
                     atlas->page_count + 1)) {
        return gso_object_fail(ctx, atlas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    const gso_texture_desc desc = {.width = atlas->page_size,
                                   .height = atlas->page_size,
                                   .level_count = atlas->level_count,
                                   .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                   .keep_copy = true,
                                   .label = gso_object_label(atlas),
                                   .internal = true};
    const gso_texture texture = gso_texture_create(ctx, &desc);
    if (!texture.id) {
        return gso_canvas_last_code(ctx);
    }
    atlas->pages[atlas->page_count++] = (page){{gso_object_lend(ctx, texture.id)}};
    return GSO_OK;
}

/* The cell must be no larger than a page. */
static gso_result place_cell(gso_context *ctx, atlas_data *atlas, gso_rect *cell,
                             gso_texture *texture)
{
    gso_result result = GSO_ERROR_LIMIT;
    for (size_t index = 0; result == GSO_ERROR_LIMIT; index++) {
        if (index == atlas->page_count) {
            GSO_TRY(add_page(ctx, atlas));
        }
        *texture = atlas->pages[index].texture;
        result = gso_shelves_place(&atlas->pages[index].shelves, gso_context_allocator(ctx),
                                   atlas->page_size, cell);
    }
    return result == GSO_OK ? GSO_OK : gso_object_fail(ctx, atlas, result, "out of memory");
}

static void fill_cell(const gso_image *picture, int padding, gso_rect cell, gso_rgba8 *texels)
{
    const gso_rgba8 *pixels = picture->pixels;
    for (int y = 0; y < cell.height; y++) {
        const size_t row = (size_t)gso_clamp_int(y - padding, 0, picture->height - 1);
        for (int x = 0; x < cell.width; x++) {
            const size_t column = (size_t)gso_clamp_int(x - padding, 0, picture->width - 1);
            *texels++ = pixels[row * (size_t)picture->width + column];
        }
    }
}

/* Averages each 2 x 2 block, in place. The size is that of the result. */
static void halve(uint8_t *bytes, size_t width, size_t height)
{
    const size_t stride = 2 * width * sizeof(gso_rgba8);
    for (size_t index = 0; index < width * height * sizeof(gso_rgba8); index++) {
        const size_t texel = index / 4;
        const uint8_t *block = bytes + texel / width * 2 * stride + texel % width * 8 + index % 4;
        bytes[index] = (uint8_t)((block[0] + block[4] + block[stride] + block[stride + 4] + 2) / 4);
    }
}

static gso_result write_levels(gso_context *ctx, gso_texture texture, int level_count,
                               gso_rect cell, void *texels)
{
    for (int level = 0; level < level_count; level++) {
        const gso_texture_region region = {.level = level,
                                           .x = cell.x >> level,
                                           .y = cell.y >> level,
                                           .width = cell.width >> level,
                                           .height = cell.height >> level};
        if (level > 0) {
            halve(texels, (size_t)region.width, (size_t)region.height);
        }
        const size_t size = gso_format_size(GSO_FORMAT_RGBA8, region.width, region.height, 1);
        GSO_TRY(gso_texture_write_region(ctx, texture, &region, texels, size));
    }
    return GSO_OK;
}

static gso_result add_picture(gso_context *ctx, atlas_data *atlas, const gso_image *picture,
                              gso_sprite *sprite)
{
    const size_t unit = (size_t)1 << (atlas->level_count - 1);
    const size_t padding = atlas->level_count > 1 ? unit : 0;
    const size_t width = gso_round_up((size_t)picture->width, unit) + 2 * padding;
    const size_t height = gso_round_up((size_t)picture->height, unit) + 2 * padding;
    if (gso_max_size(width, height) > (size_t)atlas->page_size) {
        return gso_object_fail(
            ctx, atlas, GSO_ERROR_LIMIT,
            "a picture of %d x %d needs %zu x %zu texels, and a page has %d x %d", picture->width,
            picture->height, width, height, atlas->page_size, atlas->page_size);
    }
    gso_rect cell = {.width = (int)width, .height = (int)height};
    gso_texture texture;
    GSO_TRY(place_cell(ctx, atlas, &cell, &texture));
    gso_rgba8 *texels = gso_allocate(gso_context_allocator(ctx), width * height, sizeof *texels);
    if (!texels) {
        return gso_object_fail(ctx, atlas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    fill_cell(picture, (int)padding, cell, texels);
    const gso_result result = write_levels(ctx, texture, atlas->level_count, cell, texels);
    gso_deallocate(gso_context_allocator(ctx), texels);
    if (result == GSO_OK) {
        *sprite = (gso_sprite){
            texture,
            {cell.x + (int)padding, cell.y + (int)padding, picture->width, picture->height}};
    }
    return result;
}

gso_result gso_atlas_add(gso_context *ctx, gso_atlas atlas, const gso_image *image,
                         gso_sprite *sprite)
{
    GSO_TRY(gso_context_check(ctx));
    atlas_data *data = gso_object_get(ctx, &atlas_type, atlas.id);
    if (!data) {
        return gso_canvas_last_code(ctx);
    }
    if (!image || !sprite) {
        return gso_object_fail(ctx, data, GSO_ERROR_INVALID_ARGUMENT,
                               "`image` or `sprite` is NULL");
    }
    const gso_image_desc form = {.format = GSO_FORMAT_RGBA8,
                                 .color_space = GSO_COLOR_SPACE_SRGB,
                                 .alpha_mode = GSO_ALPHA_PREMULTIPLIED,
                                 .allocator = *gso_context_allocator(ctx)};
    gso_image picture;
    gso_error error;
    if (gso_image_convert(image, &form, &picture, &error) != GSO_OK) {
        return gso_object_fail(ctx, data, error.code, "%s", error.message);
    }
    const gso_result result = add_picture(ctx, data, &picture, sprite);
    gso_image_free(&picture);
    return result;
}
