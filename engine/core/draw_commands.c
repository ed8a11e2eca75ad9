#include "core/draw_commands.h"

#include "base/inlining.h"
#include "core/context.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(gso_draw_command) == 20 && sizeof(gso_gl_array_command) == 16,
              "GL reads commands as packed words");

static int64_t larger(int64_t first, int64_t second)
{
    return first > second ? first : second;
}

static GSO_IN_LINE gso_draw_reach measure(const gso_draw_command *commands, int count, bool indexed)
{
    gso_draw_reach reach = {0};
    for (const gso_draw_command *command = commands; command < commands + count; command++) {
        if (command->count == 0 || command->instance_count == 0) {
            continue;
        }
        const int64_t start = (int64_t)command->base_vertex + (indexed ? 0 : command->first);
        reach.index_end = larger(reach.index_end, (int64_t)command->first + command->count);
        reach.vertex_start = start < reach.vertex_start ? start : reach.vertex_start;
        reach.vertex_end = larger(reach.vertex_end, start + (indexed ? 0 : command->count));
        reach.instance_end =
            larger(reach.instance_end, (int64_t)command->base_instance + command->instance_count);
        reach.instances += command->instance_count;
        reach.drawing_count++;
    }
    reach.vertex_end += indexed && reach.vertex_end > 0;
    return reach;
}

gso_draw_reach gso_commands_reach(const gso_draw_command *commands, int count, bool indexed)
{
    return indexed ? measure(commands, count, true) : measure(commands, count, false);
}

/* An indirect draw counts indices from the start of their buffer. */
static void write_indexed(gso_draw_command *written, const gso_gl_draw_call *call,
                          const gso_draw_reach *reach, uint32_t first_index)
{
    if (first_index == 0 && reach->drawing_count == call->command_count) {
        memcpy(written, call->commands, (size_t)call->command_count * sizeof *written);
        return;
    }
    for (int index = 0; index < call->command_count; index++) {
        gso_draw_command command = call->commands[index];
        if (command.count != 0 && command.instance_count != 0) {
            command.first += first_index;
            *written++ = command;
        }
    }
}

static void write_unindexed(gso_gl_array_command *written, const gso_gl_draw_call *call)
{
    for (int index = 0; index < call->command_count; index++) {
        const gso_draw_command *command = &call->commands[index];
        if (command->count != 0 && command->instance_count != 0) {
            *written++ = (gso_gl_array_command){command->count, command->instance_count,
                                                command->first + (uint32_t)command->base_vertex,
                                                command->base_instance};
        }
    }
}

static gso_result ensure_stream(gso_context *ctx)
{
    return gso_stream_ensure(ctx, &ctx->draw_commands, GSO_BUFFER_INDIRECT, "draw commands");
}

gso_result gso_commands_make_room(gso_context *ctx)
{
    const gso_capabilities *device = ctx->capabilities;
    if (ctx->draw_commands || ctx->memory_budget > 0 || !device->multi_draw ||
        device->rasterizer != GSO_RASTERIZER_COMPUTE) {
        return GSO_OK;
    }
    const gso_draw_command none = {0};
    gso_stream_place place;
    GSO_TRY(ensure_stream(ctx));
    return gso_stream_append(ctx, ctx->draw_commands, &none, sizeof none, &place);
}

gso_result gso_commands_upload(gso_context *ctx, const gso_draw_reach *reach,
                               gso_gl_draw_call *call)
{
    assert(call->commands && ctx->capabilities->multi_draw);
    const uint64_t first_index =
        call->indices.offset / (call->index_type == GSO_INDEX_UINT16 ? 2 : 4);
    if (first_index > INT32_MAX) {
        return GSO_OK; /* too far for a command to say, so they go out one by one */
    }
    GSO_TRY(ensure_stream(ctx));
    const bool indexed = call->indices.buffer != 0;
    const size_t size = (size_t)reach->drawing_count *
                        (indexed ? sizeof(gso_draw_command) : sizeof(gso_gl_array_command));
    gso_stream_place place;
    void *written = gso_stream_open(ctx, ctx->draw_commands, size, &place);
    if (!written) {
        return gso_context_failure(ctx);
    }
    if (indexed) {
        write_indexed(written, call, reach, (uint32_t)first_index);
    } else {
        write_unindexed(written, call);
    }
    gso_stream_close(ctx, ctx->draw_commands, size);
    call->commands = NULL;
    call->command_count = reach->drawing_count;
    call->indirect = (gso_gl_buffer_place){place.buffer->name, place.offset};
    return GSO_OK;
}
