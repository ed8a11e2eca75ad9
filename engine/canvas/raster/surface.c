#include "canvas/raster/surface.h"

#include "base/error.h"
#include "canvas/last_code.h"
#include "canvas/raster/kernels.h"

#include <gesso/pass.h>

/* With several samples the hardware smooths the edges of sprites, sample by sample. */
bool gso_tiled_surface_find(gso_context *ctx, const gso_stand_in *stand_in,
                            gso_tiled_destination destination, gso_tiled_surface *surface)
{
    const gso_target_info *target = &surface->target;
    if (gso_target_get_info(ctx, destination.target, &surface->target) != GSO_OK ||
        target->samples > 1 || target->color_count > 1 ||
        gso_tiled_surface_format(target->color_formats[0]) == GSO_FORMAT_DEFAULT) {
        return false;
    }
    surface->backdrop = stand_in->texture;
    surface->image = stand_in->texture;
    const gso_texture own = target->color_textures[0];
    gso_texture_info info;
    if (!stand_in->texture.id && own.id && gso_texture_get_info(ctx, own, &info) == GSO_OK &&
        info.kind == GSO_TEXTURE_2D && info.width == target->width &&
        info.height == target->height) {
        surface->backdrop = own;
        surface->image = info.storable && destination.owns_pass ? own : (gso_texture){0};
    }
    return true;
}

static gso_pipeline create_pipeline(gso_context *ctx)
{
    const gso_program_desc source = {.fragment.code =
                                         "#include <gesso/canvas/raster/return.frag>\n",
                                     .label = "canvas tiles",
                                     .internal = true};
    return gso_canvas_cover_pipeline(ctx, gso_program_create(ctx, &source), source.label);
}

gso_result gso_tiled_surface_complete(gso_context *ctx, gso_pool *pool, gso_stand_in *stand_in,
                                      gso_tiled_destination destination, gso_tiled_surface *surface)
{
    if (surface->image.id) {
        return GSO_OK;
    }
    stand_in->pipeline = stand_in->pipeline.id ? stand_in->pipeline : create_pipeline(ctx);
    if (!stand_in->pipeline.id) {
        return gso_canvas_last_code(ctx);
    }
    const gso_target_info *target = &surface->target;
    gso_pool_texture_key key = {target->color_formats[0], target->width, target->height};
    if (!surface->backdrop.id) {
        GSO_TRY(gso_pool_acquire_texture(ctx, pool, key, &surface->backdrop));
        GSO_TRY(gso_target_copy_color(ctx, surface->backdrop, destination.target, (gso_rect){0}));
    }
    key.format = gso_tiled_surface_format(key.format);
    return gso_pool_acquire_texture(ctx, pool, key, &surface->image);
}

void gso_stand_in_begin(gso_pool *pool, gso_stand_in *stand_in, gso_vec2 size,
                        gso_tiled_surface *surface)
{
    if (surface->backdrop.id != surface->target.color_textures[0].id) {
        gso_pool_release(pool, surface->backdrop.id);
    }
    surface->backdrop = surface->image;
    *stand_in = (gso_stand_in){surface->image, size, GSO_EXTENT_NOWHERE, stand_in->pipeline};
}

gso_result gso_stand_in_return(gso_context *ctx, gso_pool *pool, gso_stand_in *stand_in)
{
    if (!stand_in->texture.id) {
        return GSO_OK;
    }
    const gso_binding binding =
        gso_bind_texture("gso_stand_in", stand_in->texture, (gso_sampler){0});
    const gso_draw_desc draw = {
        stand_in->pipeline,
        .count = 3,
        .bindings = &binding,
        .binding_count = 1,
        .viewport = {0, 0, (int)stand_in->size.x, (int)stand_in->size.y},
        .scissor = gso_rect_of_extent(stand_in->painted),
    };
    gso_pool_release(pool, stand_in->texture.id);
    stand_in->texture = (gso_texture){0};
    return gso_draw(ctx, &draw);
}
