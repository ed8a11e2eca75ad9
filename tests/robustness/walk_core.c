#include "walk.h"

static gso_buffer_range any_range(walker *self)
{
    return (gso_buffer_range){ANY(gso_buffer, BUFFER), 4 * any_size(self, 3),
                              4 * any_size(self, 9)};
}

static gso_texture_region any_region(walker *self)
{
    return (gso_texture_region){rarely(self),     any_int(self, 2), any_int(self, 2),
                                rarely(self),     any_int(self, 4), any_int(self, 4),
                                any_int(self, 2), any_size(self, 1)};
}

static gso_result create_buffer(walker *self)
{
    const gso_buffer_desc desc = {(unsigned)any_int(self, 1), any_size(self, 4096),
                                  .keep_copy = rarely(self)};
    return remember(self, BUFFER, gso_buffer_create(self->ctx, &desc).id);
}

static gso_result use_buffer(walker *self)
{
    const gso_buffer_range range = any_range(self);
    switch (below(self, 4)) {
    case 0:
        return gso_buffer_write(self->ctx, range.buffer, range.offset, self->scratch, range.size);
    case 1:
        return gso_buffer_read(self->ctx, range.buffer, range.offset, self->scratch, range.size);
    case 2:
        return gso_buffer_clear(self->ctx, range);
    default:
        return gso_buffer_copy(self->ctx, ANY(gso_buffer, BUFFER), any_size(self, 64), range);
    }
}

static gso_result create_texture(walker *self)
{
    const bool plain = below(self, 2);
    const gso_texture_desc desc = {
        .kind = (gso_texture_kind)any_int(self, plain ? 1 : 4),
        .format = (gso_format)any_int(self, plain ? 1 : 58),
        .width = any_int(self, 17),
        .height = any_int(self, 17),
        .depth = any_int(self, 2),
        .level_count = any_int(self, 3),
        .color_space = (gso_color_space)any_int(self, 4),
        .keep_copy = rarely(self),
    };
    return remember(self, TEXTURE, gso_texture_create(self->ctx, &desc).id);
}

static gso_result use_texture(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_texture texture = ANY(gso_texture, TEXTURE);
    const gso_texture_region region = any_region(self);
    const gso_buffer_range range = any_range(self);
    switch (below(self, 7)) {
    case 0:
        return gso_texture_write_region(ctx, texture, &region, self->scratch, SCRATCH_SIZE);
    case 1:
        return gso_texture_write_async(ctx, texture, &region, self->scratch, SCRATCH_SIZE);
    case 2:
        return gso_texture_read_region(ctx, texture, &region, self->scratch, SCRATCH_SIZE);
    case 3:
        return gso_texture_generate_mipmaps(ctx, texture);
    case 4:
        return gso_texture_copy(ctx, texture, NULL, ANY(gso_texture, TEXTURE), &region);
    case 5:
        return gso_texture_copy_from_buffer(ctx, texture, &region, range.buffer, range.offset);
    default:
        return gso_texture_copy_to_buffer(ctx, texture, &region, range.buffer, range.offset);
    }
}

static gso_result create_target(walker *self)
{
    if (rarely(self)) {
        return remember(self, TARGET, gso_texture_target(self->ctx, ANY(gso_texture, TEXTURE)).id);
    }
    gso_target_desc desc = {any_int(self, 17), any_int(self, 17), .samples = 4 * rarely(self)};
    desc.depth.format = below(self, 2) ? GSO_FORMAT_DEPTH24_STENCIL8 : (gso_format)any_int(self, 1);
    if (below(self, 3) == 0) {
        desc = (gso_target_desc){
            .colors[0] = {ANY(gso_texture, TEXTURE), any_int(self, 1), any_int(self, 1)}};
    }
    return remember(self, TARGET, gso_target_create(self->ctx, &desc).id);
}

static gso_result create_sampler(walker *self)
{
    const gso_sampler_desc desc = {
        (gso_filter)any_int(self, 2), .wrap_u = (gso_wrap)any_int(self, 3),
        .max_anisotropy = any_int(self, 20), .compare = (gso_comparison)any_int(self, 1)};
    return remember(self, SAMPLER, gso_sampler_create(self->ctx, &desc).id);
}

static gso_result create_pipeline(walker *self)
{
    const gso_program_desc source = {
        .vertex.code = "in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }",
        .fragment.code = "uniform sampler2D map; out vec4 color;\n"
                         "void main() { color = texture(map, vec2(0)); }"};
    const gso_pipeline_desc desc = {
        .program = gso_program_create(self->ctx, &source),
        .attributes = {{"corner", (gso_vertex_type)any_int(self, 12), any_int(self, 5),
                        any_int(self, 1), any_size(self, 1)}},
        .primitive = (gso_primitive)any_int(self, 6),
        .depth_test = (gso_comparison)any_int(self, 2),
        .depth_bias = any_float(self, 2),
        .blend = {rarely(self), (gso_blend_factor)any_int(self, 10)},
    };
    const gso_result result = remember(self, PIPELINE, gso_pipeline_create(self->ctx, &desc).id);
    gso_program_destroy(self->ctx, desc.program);
    return result;
}

static gso_result draw(walker *self)
{
    gso_pass_desc pass = {ANY(gso_target, TARGET), {.width = any_int(self, 1)}};
    pass.colors[0].load = (gso_load_action)any_int(self, 3);
    const gso_binding map =
        gso_bind_texture("map", ANY(gso_texture, TEXTURE), ANY(gso_sampler, SAMPLER));
    const gso_draw_desc desc = {
        .pipeline = ANY(gso_pipeline, PIPELINE),
        .vertex_buffers = {{ANY(gso_buffer, BUFFER), 4 * any_size(self, 2)}},
        .first = any_int(self, 2),
        .count = any_int(self, 7),
        .bindings = &map,
        .binding_count = 1,
        .viewport = {any_int(self, 4), 0, any_int(self, 9), any_int(self, 9)},
        .scissor = {any_int(self, 4), any_int(self, 4), any_int(self, 9), 4},
    };
    gso_pass_begin(self->ctx, &pass);
    const gso_result result = gso_draw(self->ctx, &desc);
    return result != GSO_OK || rarely(self) ? result : gso_pass_end(self->ctx);
}

static gso_result use_stream(walker *self)
{
    gso_buffer_range range;
    const gso_stream stream = ANY(gso_stream, STREAM);
    switch (below(self, 4)) {
    case 0:
        return remember(
            self, STREAM,
            gso_stream_create(self->ctx, &(gso_stream_desc){0, any_size(self, 512)}).id);
    case 1:
        return result_of(self,
                         gso_stream_map(self->ctx, stream, any_size(self, 999), &range) != NULL);
    case 2:
        return gso_stream_commit(self->ctx, stream, any_size(self, 9));
    default:
        return gso_stream_advance(self->ctx, stream);
    }
}

static gso_result use_readback(walker *self)
{
    gso_context *ctx = self->ctx;
    const gso_readback readback = ANY(gso_readback, READBACK);
    const gso_texture_region region = any_region(self);
    switch (below(self, 4)) {
    case 0:
        return remember(self, READBACK, gso_readback_create(ctx, &(gso_readback_desc){0}).id);
    case 1:
        return gso_readback_start_buffer(ctx, readback, any_range(self));
    case 2:
        return gso_readback_start_texture(ctx, readback, ANY(gso_texture, TEXTURE), &region);
    default:
        return gso_readback_collect(ctx, readback, self->scratch, SCRATCH_SIZE);
    }
}

static gso_result destroy(walker *self)
{
    gso_context *ctx = self->ctx;
    switch (below(self, 10)) {
    case 0:
        return gso_buffer_destroy(ctx, ANY(gso_buffer, BUFFER));
    case 1:
        return gso_texture_destroy(ctx, ANY(gso_texture, TEXTURE));
    case 2:
        return gso_target_destroy(ctx, ANY(gso_target, TARGET));
    case 3:
        return gso_sampler_destroy(ctx, ANY(gso_sampler, SAMPLER));
    case 4:
        return gso_stream_destroy(ctx, ANY(gso_stream, STREAM));
    case 5:
        return gso_mesh_destroy(ctx, ANY(gso_mesh, MESH));
    case 6:
        return gso_material_destroy(ctx, ANY(gso_material, MATERIAL));
    case 7:
        return gso_batch_destroy(ctx, ANY(gso_batch, BATCH));
    case 8:
        return gso_scope_use(ctx, ANY(gso_scope, SCOPE));
    default:
        return rarely(self) ? gso_scope_destroy(ctx, ANY(gso_scope, SCOPE))
                            : remember(self, SCOPE, gso_scope_create(ctx, &(gso_scope_desc){0}).id);
    }
}

static gso_result end_what_is_open(walker *self)
{
    gso_canvas_end(self->ctx);
    remember(self, BATCH, gso_batch_end(self->ctx).id);
    gso_pass_end(self->ctx);
    return gso_context_is_lost(self->ctx) ? gso_context_restore(self->ctx, NULL)
                                          : gso_frame_end(self->ctx);
}

static gso_result disturb(walker *self)
{
    switch (below(self, 150)) {
    case 0:
        gso_context_report_loss(self->ctx);
        return GSO_OK;
    case 1:
        return gso_context_trim(self->ctx);
    case 2:
        return gso_context_enter(self->ctx);
    case 3:
        return gso_context_leave(self->ctx);
    case 4:
        return gso_context_release(self->ctx);
    case 5:
        return gso_context_yield(self->ctx);
    default:
        return gso_context_finish(self->ctx);
    }
}

const action core_actions[] = {
    {"create_buffer", create_buffer},
    {"use_buffer", use_buffer},
    {"create_texture", create_texture},
    {"use_texture", use_texture},
    {"create_target", create_target},
    {"create_sampler", create_sampler},
    {"create_pipeline", create_pipeline},
    {"draw", draw},
    {"use_stream", use_stream},
    {"use_readback", use_readback},
    {"destroy", destroy},
    {"end_what_is_open", end_what_is_open},
    {"end_what_is_open", end_what_is_open},
    {"end_what_is_open", end_what_is_open},
    {"disturb", disturb},
    {0},
};
