/* Checking a draw, and turning it into the backend's terms. */
#include "core/binder.h"
#include "core/buffer.h"
#include "core/context.h"
#include "core/draw_commands.h"
#include "core/pipeline.h"

#include <inttypes.h>

enum {
    MAX_VIEWPORT_EXTENT = 1 << 24
};

static gso_result check_numbers(gso_context *ctx, const gso_pipeline_data *pipeline,
                                const gso_draw_desc *desc)
{
    const gso_rect view = desc->viewport;
    if (desc->first < 0 || desc->count < 0 || desc->instance_count < 0 ||
        desc->first > INT32_MAX - desc->count || (unsigned)desc->index_type > GSO_INDEX_UINT16) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "first %d, count %d, %d instances or the index type is out of range",
                               desc->first, desc->count, desc->instance_count);
    }
    const int most = MAX_VIEWPORT_EXTENT;
    if (view.width < 0 || view.height < 0 || view.width > most || view.height > most ||
        view.x < -most || view.x > most || view.y < -most || view.y > most) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "a viewport of %dx%d at (%d, %d) is out of range", view.width,
                               view.height, view.x, view.y);
    }
    return GSO_OK;
}

static gso_result check_blending(gso_context *ctx, const gso_pipeline_data *pipeline)
{
    const gso_gl_framebuffer *framebuffer = &ctx->pass.target->gl;
    for (int slot = 0; pipeline->desc.blend.enabled && slot < framebuffer->color_count; slot++) {
        const gso_format format = framebuffer->attachments[slot].format;
        if (gso_format_describe(format)->channel_type == GSO_CHANNEL_FLOAT &&
            !gso_format_supports(ctx, format, GSO_FORMAT_CAN_BLEND)) {
            return gso_object_fail(ctx, pipeline, GSO_ERROR_UNSUPPORTED,
                                   "blending %s needs the float_blending capability",
                                   gso_format_describe(format)->name);
        }
    }
    return GSO_OK;
}

static gso_result take_commands(gso_context *ctx, const gso_pipeline_data *pipeline,
                                const gso_draw_desc *desc, gso_draw_command *lone,
                                gso_gl_draw_call *call)
{
    const bool indirect = desc->indirect.buffer.id != 0;
    if (desc->command_count < 0 || (desc->commands && indirect) ||
        (desc->command_count > 0 && !desc->commands && !indirect)) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "command_count is %d: it cannot be negative, and counts either "
                               "`commands` or those in `indirect`",
                               desc->command_count);
    }
    if (desc->base_instance < 0) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "base_instance is %d, and cannot be negative", desc->base_instance);
    }
    *lone = (gso_draw_command){
        .count = (uint32_t)desc->count,
        .instance_count = desc->instance_count ? (uint32_t)desc->instance_count : 1,
        .first = (uint32_t)desc->first,
        .base_vertex = desc->base_vertex,
        .base_instance = (uint32_t)desc->base_instance,
    };
    call->commands = desc->commands || indirect ? desc->commands : lone;
    call->command_count = desc->commands || desc->command_count ? desc->command_count : 1;
    return GSO_OK;
}

static gso_result check_reach(gso_context *ctx, const gso_pipeline_data *pipeline,
                              const gso_draw_reach *reach, bool indexed)
{
    if (reach->index_end > INT32_MAX || reach->vertex_end > INT32_MAX ||
        reach->instance_end > INT32_MAX || (reach->vertex_start < 0 && !indexed)) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "a draw that reaches index %" PRId64 ", vertices %" PRId64
                               " to %" PRId64 " and instance %" PRId64 " is out of range",
                               reach->index_end, reach->vertex_start, reach->vertex_end,
                               reach->instance_end);
    }
    if (reach->vertex_start < 0 && !ctx->capabilities->base_vertex) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_UNSUPPORTED,
                               "a base vertex of %" PRId64 " needs the base_vertex capability, "
                               "which profile %s lacks here",
                               reach->vertex_start, gso_profile_name(ctx->capabilities->profile));
    }
    return GSO_OK;
}

/* Whether `count` elements, of which `extent` bytes each are read, fit in the range. */
static bool holds(gso_buffer_range range, uint64_t count, size_t stride, size_t extent,
                  size_t alignment)
{
    return (count == 0 || (count - 1) * stride + extent <= range.size) &&
           (range.offset & (alignment - 1)) == 0;
}

static gso_result refuse_vertices(gso_context *ctx, const gso_pipeline_data *pipeline,
                                  const gso_gl_attribute_group *group,
                                  const gso_buffer_data *buffer, gso_buffer_range range,
                                  uint64_t count)
{
    const gso_vertex_attribute *attribute = pipeline->used[group->first];
    for (int index = group->first + 1;
         index < group->end &&
         holds(range, count, group->stride, gso_vertex_attribute_end(attribute),
               gso_vertex_type_size(attribute->type));
         index++) {
        attribute = pipeline->used[index];
    }
    const uint64_t end =
        count == 0 ? 0 : (count - 1) * group->stride + gso_vertex_attribute_end(attribute);
    return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                           "\"%s\" reads %" PRIu64 " bytes at a multiple of %zu, and the draw "
                           "gives %zu bytes at offset %zu",
                           attribute->name, end, gso_vertex_type_size(attribute->type), range.size,
                           range.offset);
}

static gso_result add_vertices(gso_context *ctx, const gso_pipeline_data *pipeline, int index,
                               const gso_draw_desc *desc, const gso_draw_reach *reach,
                               gso_gl_draw_call *call)
{
    const gso_gl_attribute_group *group = &pipeline->gl.groups[index];
    const gso_vertex_need *need = &pipeline->needs[index];
    gso_buffer_range range = desc->vertex_buffers[need->buffer];
    if (!range.buffer.id) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_ARGUMENT,
                               "\"%s\" reads vertex buffer %d, and the draw gives none",
                               pipeline->used[group->first]->name, need->buffer);
    }
    gso_buffer_data *buffer = gso_buffer_get_range(ctx, &range, GSO_BUFFER_VERTEX, "draw");
    if (!buffer) {
        return gso_context_failure(ctx);
    }
    const uint64_t count =
        (uint64_t)(group->per_instance ? reach->instance_end : reach->vertex_end);
    if (!holds(range, count, group->stride, need->extent, need->alignment)) {
        return refuse_vertices(ctx, pipeline, group, buffer, range, count);
    }
    gso_hazard_read(&ctx->hazards, &buffer->hazard, GSO_CONSUMER_VERTICES);
    call->vertices[index] = (gso_gl_buffer_place){buffer->gl.name, range.offset};
    return GSO_OK;
}

static gso_result refuse_indices(gso_context *ctx, const gso_buffer_data *buffer,
                                 const gso_gl_draw_call *call, size_t available)
{
    const gso_draw_command *command = call->commands;
    for (int index = 0; index < call->command_count; index++) {
        command = &call->commands[index];
        if ((uint64_t)gso_commands_reach(command, 1, true).index_end > available) {
            break;
        }
    }
    return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                           "a draw of %" PRIu32 " indices from index %" PRIu32
                           " passes the %zu in its range",
                           command->count, command->first, available);
}

static gso_result add_indices(gso_context *ctx, const gso_draw_desc *desc,
                              const gso_draw_reach *reach, gso_gl_draw_call *call)
{
    gso_buffer_range range = desc->index_buffer;
    gso_buffer_data *buffer = gso_buffer_get_range(ctx, &range, GSO_BUFFER_INDEX, "draw");
    if (!buffer) {
        return gso_context_failure(ctx);
    }
    const size_t size = desc->index_type == GSO_INDEX_UINT16 ? 2 : 4;
    const bool indirect = desc->indirect.buffer.id != 0;
    if (indirect ? range.offset != 0 : range.offset % size != 0) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "indices start at a multiple of their size, or at 0 in an indirect "
                               "draw, and not at offset %zu",
                               range.offset);
    }
    /* A lone draw's first index is checked even if it draws nothing. */
    const int64_t end =
        call->commands && !desc->commands ? desc->first + desc->count : reach->index_end;
    if ((uint64_t)end > range.size / size) {
        return refuse_indices(ctx, buffer, call, range.size / size);
    }
    gso_hazard_read(&ctx->hazards, &buffer->hazard, GSO_CONSUMER_INDICES);
    call->indices = (gso_gl_buffer_place){buffer->gl.name, range.offset};
    call->index_type = desc->index_type;
    return GSO_OK;
}

static gso_result add_buffers(gso_context *ctx, const gso_pipeline_data *pipeline,
                              const gso_draw_desc *desc, const gso_draw_reach *reach,
                              gso_gl_draw_call *call)
{
    for (int index = 0; index < pipeline->gl.group_count; index++) {
        GSO_TRY(add_vertices(ctx, pipeline, index, desc, reach, call));
    }
    if (desc->index_buffer.buffer.id) {
        GSO_TRY(add_indices(ctx, desc, reach, call));
    }
    if (desc->indirect.buffer.id) {
        const uint64_t words = (uint64_t)call->command_count * (call->indices.buffer ? 5 : 4);
        GSO_TRY(gso_bind_arguments(ctx, desc->indirect, words, &call->indirect.buffer));
        call->indirect.offset = desc->indirect.offset;
    }
    return GSO_OK;
}

static void describe_call(const gso_context *ctx, gso_pipeline_data *pipeline,
                          const gso_draw_desc *desc, gso_gl_draw_call *call)
{
    const gso_open_pass *pass = &ctx->pass;
    call->framebuffer = &pass->target->gl;
    call->program = &pipeline->program->build.gl;
    call->pipeline = &pipeline->gl;
    call->viewport = gso_rect_is_zero(desc->viewport) ? pass->viewport : desc->viewport;
    call->scissor = gso_rect_is_zero(desc->scissor)
                        ? pass->desc.area
                        : gso_rect_intersect(desc->scissor, pass->desc.area);
    call->stencil_reference = desc->stencil_reference;
}

static gso_result submit(gso_context *ctx, const gso_draw_reach *reach, gso_gl_draw_call *call)
{
    const bool uploads = reach->drawing_count > 1 && ctx->capabilities->multi_draw;
    if (uploads) {
        GSO_TRY(gso_commands_upload(ctx, reach, call));
    }
    if (!ctx->pass.has_drawn) {
        gso_pass_note_first_draw(ctx);
    }
    gso_pass_await_attachments(ctx);
    gso_hazards_commit_work(ctx);
    ctx->stats.draws += (uint64_t)gso_gl_draw(ctx->gl, call);
    ctx->stats.instances += reach->instances;
    if (uploads && !call->commands) {
        gso_stream_retire(ctx, ctx->draw_commands);
    }
    return GSO_OK;
}

gso_result gso_draw(gso_context *ctx, const gso_draw_desc *desc)
{
    GSO_TRY(GSO_CHECK_CALL(ctx, desc, "draw"));
    gso_pipeline_data *pipeline = gso_object_find(ctx, &gso_pipeline_type, desc->pipeline.id);
    if (!pipeline) {
        return gso_context_failure(ctx);
    }
    if (!ctx->pass.target) {
        return gso_object_fail(ctx, pipeline, GSO_ERROR_INVALID_STATE, "a draw needs an open pass");
    }
    GSO_TRY(check_numbers(ctx, pipeline, desc));
    GSO_TRY(check_blending(ctx, pipeline));
    GSO_TRY(gso_pipeline_prepare(ctx, pipeline));

    gso_gl_buffer_place vertices[GSO_MAX_VERTEX_BUFFERS];
    gso_gl_draw_call call = {.vertices = vertices};
    describe_call(ctx, pipeline, desc, &call);
    gso_draw_command lone;
    GSO_TRY(take_commands(ctx, pipeline, desc, &lone, &call));
    const bool indexed = desc->index_buffer.buffer.id != 0;
    const gso_draw_reach reach =
        call.commands ? gso_commands_reach(call.commands, call.command_count, indexed)
                      : (gso_draw_reach){0};
    GSO_TRY(check_reach(ctx, pipeline, &reach, indexed));
    gso_hazards_begin_work(&ctx->hazards);
    GSO_TRY(add_buffers(ctx, pipeline, desc, &reach, &call));
    GSO_TRY(gso_bind_all(ctx, pipeline->program, desc->bindings, desc->binding_count));
    if ((reach.drawing_count > 0 || !call.commands) && call.scissor.width > 0) {
        GSO_TRY(submit(ctx, &reach, &call));
    }
    gso_bind_done(ctx);
    return GSO_OK;
}
