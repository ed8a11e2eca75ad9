/* Checking one binding against its input, and handing it to GL. */
#include "base/inlining.h"
#include "base/numbers.h"
#include "core/binder.h"
#include "core/buffer.h"
#include "core/context.h"
#include "core/sampler.h"
#include "core/stream.h"

#include <inttypes.h>
#include <string.h>

static gso_result mistyped(gso_context *ctx, const gso_match *match, const char *needed)
{
    const gso_binding *binding = match->binding;
    const char *given = "nothing";
    if (binding->type != GSO_VALUE_NONE) {
        given = gso_value_type_name(binding->type);
    } else if (binding->texture.id || binding->range.buffer.id) {
        given = binding->texture.id ? "a texture" : "a buffer";
    } else if (binding->data) {
        given = "a block of bytes";
    }
    return gso_object_fail(ctx, match->program, GSO_ERROR_INVALID_ARGUMENT,
                           "\"%s\" needs %s, and was given %s", binding->name, needed, given);
}

/* Remembers the bytes, and returns whether they differ from those remembered before. */
static bool remember(gso_input_state *state, const void *bytes, size_t size)
{
    if (state->size == size && memcmp(state->bytes, bytes, size) == 0) {
        return false;
    }
    memcpy(state->bytes, bytes, size);
    state->size = size;
    return true;
}

static gso_result bind_value(gso_context *ctx, const gso_match *match)
{
    const gso_binding *binding = match->binding;
    const gso_program_input *input = &match->input->description;
    const bool unsigned_boolean =
        match->input->is_boolean && binding->type == input->type + (GSO_VALUE_UINT - GSO_VALUE_INT);
    if (binding->type != input->type && !unsigned_boolean) {
        return mistyped(ctx, match, gso_value_type_name(input->type));
    }
    const size_t element_size = gso_value_type_size(input->type);
    const size_t given = binding->data ? binding->size : sizeof binding->value;
    if (given < element_size) {
        return gso_object_fail(ctx, match->program, GSO_ERROR_INVALID_ARGUMENT,
                               "\"%s\" was given %zu bytes, and one %s takes %zu", binding->name,
                               given, gso_value_type_name(input->type), element_size);
    }
    const size_t count =
        binding->data ? gso_min_size(given / element_size, (size_t)input->count) : 1;
    if (remember(match->state, binding->data ? binding->data : &binding->value,
                 count * element_size)) {
        gso_gl_set_value(ctx->gl, match->input, match->state->bytes, (int)count);
    }
    return GSO_OK;
}

static GSO_OUT_OF_LINE gso_result refuse_texture_type(gso_context *ctx, const gso_match *match,
                                                      const gso_texture_data *texture)
{
    static const char *const kinds[] = {"2D", "cube", "array", "3D"};
    static const char *const channels[] = {
        [GSO_CHANNEL_FLOAT] = "float or normalised",
        [GSO_CHANNEL_UINT] = "unsigned integer",
        [GSO_CHANNEL_INT] = "signed integer",
        [GSO_CHANNEL_DEPTH] = "depth",
    };
    const gso_gl_input *input = match->input;
    return gso_object_fail(ctx, match->program, GSO_ERROR_INVALID_ARGUMENT,
                           "\"%s\" needs a %s texture of %s format, and \"%s\" is %s %s",
                           match->binding->name, kinds[input->texture_kind],
                           channels[input->channel_type], gso_object_label(texture),
                           kinds[texture->gl.kind], gso_format_describe(texture->gl.format)->name);
}

static gso_result check_texture(gso_context *ctx, const gso_match *match,
                                const gso_texture_data *texture)
{
    const gso_gl_input *input = match->input;
    if (!(texture->read_as >> input->channel_type & 1) || input->texture_kind != texture->gl.kind) {
        return refuse_texture_type(ctx, match, texture);
    }
    /* With multisampling the pass draws elsewhere, and the texture changes only as it ends. */
    if (gso_pass_draws_into(&ctx->pass, texture) ||
        gso_pass_draws_into(&ctx->interrupted_pass, texture)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_STATE,
                               "it is bound to \"%s\" while the open pass draws into it",
                               match->binding->name);
    }
    return GSO_OK;
}

static void declare_access(gso_context *ctx, gso_hazard *hazard, gso_contents *contents,
                           gso_access access, gso_gl_consumer consumer)
{
    if (access == GSO_ACCESS_READ) {
        gso_hazard_read(&ctx->hazards, hazard, consumer);
    } else {
        gso_hazard_write(&ctx->hazards, hazard, consumer);
        gso_contents_note_gpu_write(contents);
    }
}

static gso_result bind_image(gso_context *ctx, const gso_match *match, gso_texture_data *texture)
{
    const gso_binding *binding = match->binding;
    if (!(texture->features & GSO_FORMAT_CAN_STORE)) {
        return gso_object_fail(ctx, texture, GSO_ERROR_UNSUPPORTED,
                               "as %s in profile %s, it cannot be bound to the image \"%s\"",
                               gso_format_describe(texture->gl.format)->name,
                               gso_profile_name(ctx->capabilities->profile), binding->name);
    }
    if (binding->level < 0 || binding->level >= texture->gl.level_count) {
        return gso_object_fail(ctx, texture, GSO_ERROR_INVALID_ARGUMENT,
                               "level %d is bound to \"%s\", and it has %d", binding->level,
                               binding->name, texture->gl.level_count);
    }
    declare_access(ctx, &texture->hazard, &texture->contents, binding->access, GSO_CONSUMER_IMAGE);
    gso_gl_bind_image(ctx->gl, match->input->binding + binding->element, &texture->gl,
                      binding->level, binding->access);
    return GSO_OK;
}

static gso_result bind_texture(gso_context *ctx, const gso_match *match)
{
    const gso_binding *binding = match->binding;
    if (!binding->texture.id) {
        return mistyped(ctx, match, "a texture");
    }
    gso_texture_data *texture = gso_texture_get(ctx, binding->texture);
    if (!texture) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_texture(ctx, match, texture));
    if (match->input->description.kind == GSO_INPUT_IMAGE) {
        return bind_image(ctx, match, texture);
    }
    uint32_t sampler = 0;
    GSO_TRY(gso_sampler_resolve(ctx, binding->sampler, texture,
                                match->input->channel_type == GSO_CHANNEL_DEPTH, &sampler));
    gso_hazard_read(&ctx->hazards, &texture->hazard, GSO_CONSUMER_SAMPLER);
    gso_gl_bind_texture(ctx->gl, match->input->binding + binding->element, &texture->gl, sampler);
    gso_binding_slot *slot = match->slot;
    slot->checked_in = gso_handles_epoch(ctx);
    slot->texture_handle = binding->texture;
    slot->sampler_handle = binding->sampler;
    slot->texture = texture;
    slot->sampler = sampler;
    return GSO_OK;
}

static gso_result refuse_short_block(gso_context *ctx, const gso_match *match, size_t given)
{
    return gso_object_fail(ctx, match->program, GSO_ERROR_INVALID_ARGUMENT,
                           "block \"%s\" takes %zu bytes, and was given %zu", match->binding->name,
                           match->input->description.size, given);
}

/* A C struct may stop short of the padding that ends a block. */
static gso_result bind_block_bytes(gso_context *ctx, const gso_match *match)
{
    assert(match->input->description.kind == GSO_INPUT_UNIFORM_BLOCK);
    const size_t size = match->input->description.size;
    gso_input_state *state = match->state;
    if (gso_round_up(match->binding->size, 16) < size) {
        return refuse_short_block(ctx, match, match->binding->size);
    }
    if (remember(state, match->binding->data, gso_min_size(match->binding->size, size)) ||
        state->epoch == 0 || state->epoch != gso_stream_epoch(ctx->uniforms)) {
        state->epoch = 0;
        GSO_TRY(gso_stream_ensure(ctx, &ctx->uniforms, GSO_BUFFER_UNIFORM, "uniform blocks"));
        GSO_TRY(gso_stream_append(ctx, ctx->uniforms, state->bytes, size, &state->place));
        state->epoch = gso_stream_epoch(ctx->uniforms);
        ctx->uniforms_written = true;
    }
    gso_gl_bind_block(ctx->gl, match->input, state->place.buffer->name, state->place.offset, size);
    return GSO_OK;
}

static gso_result check_block_range(gso_context *ctx, const gso_match *match,
                                    const gso_buffer_data *buffer, gso_buffer_range range)
{
    const gso_capabilities *limits = ctx->capabilities;
    const bool storage = match->input->description.kind == GSO_INPUT_STORAGE_BLOCK;
    const size_t alignment =
        storage ? limits->storage_offset_alignment : limits->uniform_offset_alignment;
    if (range.offset % alignment != 0) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "offset %zu, bound to \"%s\", is not a multiple of %zu",
                               range.offset, match->binding->name, alignment);
    }
    if (storage && range.size > limits->max_storage_block_size) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_LIMIT,
                               "%zu bytes, bound to \"%s\", pass the limit of %zu", range.size,
                               match->binding->name, limits->max_storage_block_size);
    }
    /* Drivers round the size of a storage block up, so only its last 16 bytes are let off. */
    const size_t size = storage ? gso_round_up(range.size, 16) : range.size;
    if (size == 0 || size < match->input->description.size) {
        return refuse_short_block(ctx, match, range.size);
    }
    return GSO_OK;
}

static gso_result bind_block(gso_context *ctx, const gso_match *match)
{
    const gso_binding *binding = match->binding;
    const bool storage = match->input->description.kind == GSO_INPUT_STORAGE_BLOCK;
    if (!storage && binding->data && binding->type == GSO_VALUE_NONE) {
        return bind_block_bytes(ctx, match);
    }
    if (!binding->range.buffer.id) {
        return mistyped(ctx, match, storage ? "a buffer" : "a buffer or a block of bytes");
    }
    gso_buffer_range range = binding->range;
    gso_buffer_data *buffer = gso_buffer_get_range(
        ctx, &range, storage ? GSO_BUFFER_STORAGE : GSO_BUFFER_UNIFORM, "binding");
    if (!buffer) {
        return gso_context_failure(ctx);
    }
    GSO_TRY(check_block_range(ctx, match, buffer, range));
    if (storage) {
        declare_access(ctx, &buffer->hazard, &buffer->contents, binding->access,
                       GSO_CONSUMER_STORAGE);
    } else {
        gso_hazard_read(&ctx->hazards, &buffer->hazard, GSO_CONSUMER_UNIFORMS);
        range.size = match->input->description.size;
        match->slot->checked_in = gso_handles_epoch(ctx);
        match->slot->range = binding->range;
        match->slot->buffer = buffer;
    }
    gso_gl_bind_block(ctx->gl, match->input, buffer->gl.name, range.offset, range.size);
    return GSO_OK;
}

gso_result gso_bind_match(gso_context *ctx, const gso_match *match)
{
    switch (match->input->description.kind) {
    case GSO_INPUT_VALUE:
        return bind_value(ctx, match);
    case GSO_INPUT_TEXTURE:
    case GSO_INPUT_IMAGE:
        return bind_texture(ctx, match);
    default:
        return bind_block(ctx, match);
    }
}

gso_result gso_bind_arguments(gso_context *ctx, gso_buffer_range range, uint64_t word_count,
                              uint32_t *name)
{
    if (!ctx->capabilities->indirect) {
        return gso_context_fail(ctx, GSO_ERROR_UNSUPPORTED,
                                "arguments in a buffer need the indirect capability, which profile "
                                "%s lacks here",
                                gso_profile_name(ctx->capabilities->profile));
    }
    gso_buffer_data *buffer =
        gso_buffer_get_range(ctx, &range, GSO_BUFFER_INDIRECT, "indirect use");
    if (!buffer) {
        return gso_context_failure(ctx);
    }
    if (range.offset % 4 != 0 || range.size < word_count * 4) {
        return gso_object_fail(ctx, buffer, GSO_ERROR_INVALID_ARGUMENT,
                               "the arguments take %" PRIu64
                               " bytes at a multiple of 4, and were given %zu "
                               "at offset %zu",
                               word_count * 4, range.size, range.offset);
    }
    gso_hazard_read(&ctx->hazards, &buffer->hazard, GSO_CONSUMER_INDIRECT);
    *name = buffer->gl.name;
    return GSO_OK;
}
