/* Having the GPU deliver a texture's pixels. ES cannot read depth, nor floats that it cannot draw
 * to, so a shader copies their bits into an integer target, which every profile can read. */
#include "core/context.h"
#include "core/texture.h"

typedef struct fetch_pipelines {
    gso_pipeline by_kind[GSO_TEXTURE_3D + 1];
} fetch_pipelines;

static void drop_pipelines(gso_context *ctx, void *data)
{
    fetch_pipelines *pipelines = data;
    for (int kind = 0; kind < GSO_COUNT(pipelines->by_kind); kind++) {
        gso_handle_drop(ctx, pipelines->by_kind[kind].id);
    }
    *pipelines = (fetch_pipelines){0};
}

static const gso_object_type pipelines_type = {"texture readers", sizeof(fetch_pipelines),
                                               drop_pipelines, .trim = drop_pipelines};

static gso_pipeline pipeline_for(gso_context *ctx, gso_texture_kind kind)
{
    static const char *const macros[] = {"KIND_2D", "KIND_CUBE", "KIND_ARRAY", "KIND_3D"};
    fetch_pipelines *pipelines = gso_object_singleton(ctx, &pipelines_type);
    if (!pipelines || pipelines->by_kind[kind].id) {
        return pipelines ? pipelines->by_kind[kind] : (gso_pipeline){0};
    }
    const gso_program program =
        gso_program_create(ctx, &(gso_program_desc){
                                    .fragment = {"#include <gesso/core/fetch.frag>"},
                                    .defines = &(gso_define){macros[kind]},
                                    .define_count = 1,
                                    .label = "texture reader",
                                    .internal = true,
                                });
    if (program.id) {
        pipelines->by_kind[kind] = gso_pipeline_create(
            ctx,
            &(gso_pipeline_desc){.program = program, .label = "texture reader", .internal = true});
        gso_handle_drop(ctx, program.id);
    }
    return pipelines->by_kind[kind];
}

static gso_result draw_layer(gso_context *ctx, gso_pipeline pipeline, gso_target target,
                             const gso_binding bindings[2])
{
    GSO_TRY(
        gso_pass_begin(ctx, &(gso_pass_desc){.target = target, .colors = {{GSO_LOAD_DISCARD}}}));
    const gso_result result = gso_draw(
        ctx, &(gso_draw_desc){
                 .pipeline = pipeline, .count = 3, .bindings = bindings, .binding_count = 2});
    gso_pass_close(ctx);
    return result;
}

static void deliver_directly(gso_context *ctx, const gso_texture_data *texture,
                             const gso_texture_region *box, gso_format delivered,
                             gso_gl_pixels destination)
{
    gso_hazard_await(ctx, &texture->hazard, GSO_CONSUMER_FRAMEBUFFER);
    gso_gl_texture_read(ctx->gl, &texture->gl, box, delivered, destination);
}

static gso_result fetch_layers(gso_context *ctx, gso_texture texture, gso_target target,
                               const gso_texture_region *box, gso_gl_pixels destination)
{
    const gso_pipeline pipeline = pipeline_for(ctx, gso_texture_get(ctx, texture)->gl.kind);
    if (!pipeline.id) {
        return gso_context_failure(ctx);
    }
    const gso_texture_region whole = {.width = box->width, .height = box->height, .depth = 1};
    const int row_length = destination.row_length ? destination.row_length : box->width;
    for (int layer = box->z; layer < box->z + box->depth; layer++) {
        const gso_binding bindings[] = {
            gso_bind_texture("source", texture, (gso_sampler){0}),
            gso_bind_ivec4("origin", box->x, box->y, layer, box->level),
        };
        GSO_TRY(draw_layer(ctx, pipeline, target, bindings));
        deliver_directly(ctx, gso_texture_get(ctx, gso_target_texture(ctx, target)), &whole,
                         GSO_FORMAT_RGBA32UI, destination);
        destination.offset += gso_format_size(GSO_FORMAT_RGBA32UI, row_length, box->height, 1);
    }
    return GSO_OK;
}

/* As RGBA32F. */
static gso_result deliver_by_shader(gso_context *ctx, gso_texture texture,
                                    const gso_texture_region *stored_region,
                                    gso_gl_pixels destination)
{
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){
                                   .width = stored_region->width,
                                   .height = stored_region->height,
                                   .colors = {{.format = GSO_FORMAT_RGBA32UI}},
                                   .label = "texture reader",
                                   .internal = true,
                               });
    if (!target.id) {
        return gso_context_failure(ctx);
    }
    /* Every draw aims at its own target, so an open pass can simply be set aside. */
    const gso_open_pass open_pass = ctx->pass;
    const gso_open_pass interrupted_pass = ctx->interrupted_pass;
    ctx->pass = ctx->interrupted_pass = (gso_open_pass){0};
    const gso_result result = fetch_layers(ctx, texture, target, stored_region, destination);
    ctx->pass = open_pass;
    ctx->interrupted_pass = interrupted_pass;
    gso_handle_drop(ctx, target.id);
    return result;
}

static bool needs_shader(const gso_texture_data *texture)
{
    return !(texture->features & GSO_FORMAT_CAN_RENDER) ||
           gso_format_describe(texture->gl.format)->channel_type == GSO_CHANNEL_DEPTH;
}

gso_result gso_texture_delivered_format(gso_context *ctx, const gso_texture_data *texture,
                                        gso_format *delivered)
{
    const gso_format_info *info = gso_format_describe(texture->gl.format);
    if (info->compressed) {
        return gso_object_fail(ctx, texture, GSO_ERROR_UNSUPPORTED,
                               "%s is compressed, and cannot be read back; draw it into a target",
                               info->name);
    }
    *delivered = needs_shader(texture) ? GSO_FORMAT_RGBA32F
                                       : gso_gl_texture_read_format(ctx->gl, &texture->gl);
    return GSO_OK;
}

gso_result gso_texture_deliver(gso_context *ctx, gso_texture texture,
                               const gso_texture_region *stored_region, gso_format delivered,
                               gso_gl_pixels destination)
{
    const gso_texture_data *data = gso_texture_get(ctx, texture);
    if (needs_shader(data)) {
        return deliver_by_shader(ctx, texture, stored_region, destination);
    }
    deliver_directly(ctx, data, stored_region, delivered, destination);
    return GSO_OK;
}
