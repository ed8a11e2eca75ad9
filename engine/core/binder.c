/* Matching bindings with a program's inputs by name, and finding what is missing. */
#include "core/binder.h"

#include "base/inlining.h"
#include "core/context.h"

#include <string.h>

enum {
    MAX_DROPPED_NAMES_SIZE = 4096
};

static bool takes_a_binding(const gso_program_input *input)
{
    return input->kind != GSO_INPUT_BLOCK_MEMBER && input->kind != GSO_INPUT_ATTRIBUTE;
}

static bool is_opaque(const gso_program_input *input)
{
    return input->kind == GSO_INPUT_TEXTURE || input->kind == GSO_INPUT_IMAGE;
}

static const gso_gl_input *find_input(const gso_build *build, const char *name)
{
    for (size_t index = 0; index < build->gl.input_count; index++) {
        const gso_program_input *input = &build->gl.inputs[index].description;
        if (takes_a_binding(input) && strcmp(input->name, name) == 0) {
            return &build->gl.inputs[index];
        }
    }
    return NULL;
}

/* Whether the start of a name, such as `lights` in `lights[2].color`, is written in the source. */
static bool is_in_source(const gso_build *build, const char *name)
{
    char word[256] = "";
    for (size_t index = 0; index + 1 < sizeof word && gso_is_identifier_character(name[index]);
         index++) {
        word[index] = name[index];
    }
    for (int stage = 0; stage < GSO_STAGE_COUNT && word[0] != '\0'; stage++) {
        if (gso_contains_word(gso_text_string(&build->stages[stage].code), word)) {
            return true;
        }
    }
    return false;
}

static bool was_dropped(gso_build *build, const char *name)
{
    gso_text *names = &build->dropped_names;
    for (size_t offset = 0; offset < names->length; offset += strlen(names->data + offset) + 1) {
        if (strcmp(names->data + offset, name) == 0) {
            return true;
        }
    }
    if (!is_in_source(build, name)) {
        return false;
    }
    if (names->length < MAX_DROPPED_NAMES_SIZE) {
        gso_text_append_span(names, name, strlen(name) + 1);
    }
    return true;
}

static GSO_OUT_OF_LINE gso_result assign_slot(gso_context *ctx, gso_program_data *program,
                                              const gso_binding *binding, gso_binding_slot *slot)
{
    gso_build *build = &program->build;
    const gso_gl_input *input = find_input(build, binding->name);
    if (!input && !was_dropped(build, binding->name)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "\"%s\" is bound, but its source has no such name", binding->name);
    }
    if (input && is_opaque(&input->description) && binding->element >= input->description.count) {
        input = NULL; /* the compiler drops the unused end of an array too */
    }
    *slot = (gso_binding_slot){.element = binding->element, .input = input};
    const size_t length = strlen(binding->name);
    memcpy(slot->name, binding->name, length < sizeof slot->name ? length : 0);
    build->complete_count = -1;
    return GSO_OK;
}

static bool slot_is_for(const gso_binding_slot *slot, const gso_binding *binding)
{
    return slot->element == binding->element && slot->name[0] != '\0' &&
           strcmp(slot->name, binding->name) == 0;
}

/* Binds what the slot has already checked, unless the binding is for something else. */
static bool bind_again(gso_context *ctx, const gso_binding *binding, const gso_binding_slot *slot)
{
    const gso_gl_input *input = slot->input;
    if (slot->texture) {
        if (binding->texture.id != slot->texture_handle.id ||
            binding->sampler.id != slot->sampler_handle.id ||
            gso_pass_attaches(&ctx->pass, slot->texture) ||
            gso_pass_attaches(&ctx->interrupted_pass, slot->texture)) {
            return false;
        }
        gso_hazard_read(&ctx->hazards, &slot->texture->hazard, GSO_CONSUMER_SAMPLER);
        gso_gl_bind_texture(ctx->gl, input->binding + slot->element, &slot->texture->gl,
                            slot->sampler);
        return true;
    }
    assert(slot->buffer);
    const gso_buffer_range *range = &binding->range;
    if (binding->data || range->buffer.id != slot->range.buffer.id ||
        range->offset != slot->range.offset || range->size != slot->range.size) {
        return false;
    }
    gso_hazard_read(&ctx->hazards, &slot->buffer->hazard, GSO_CONSUMER_UNIFORMS);
    gso_gl_bind_block(ctx->gl, input, slot->buffer->gl.name, range->offset,
                      input->description.size);
    return true;
}

static gso_input_state *state_of(const gso_build *build, const gso_gl_input *input)
{
    return &build->states[input - build->gl.inputs];
}

static gso_result bind_each(gso_context *ctx, gso_program_data *program,
                            const gso_binding *bindings, int count)
{
    const uint64_t epoch = gso_handles_epoch(ctx);
    gso_binding_slot *slot = program->build.slots;
    for (const gso_binding *binding = bindings; count-- > 0; binding++, slot++) {
        if (!binding->name || (binding->reserved[0] | binding->reserved[1]) != 0 ||
            binding->element < 0 || (unsigned)binding->access > GSO_ACCESS_WRITE) {
            return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                   "binding %d has no name, or a field out of range",
                                   (int)(binding - bindings));
        }
        if (!slot_is_for(slot, binding)) {
            GSO_TRY(assign_slot(ctx, program, binding, slot));
        }
        if (slot->input && !(slot->checked_in == epoch && bind_again(ctx, binding, slot))) {
            const gso_match match = {program, binding, slot->input,
                                     state_of(&program->build, slot->input), slot};
            GSO_TRY(gso_bind_match(ctx, &match));
        }
    }
    return GSO_OK;
}

static void mark_bound(const gso_build *build, int count)
{
    for (size_t index = 0; index < build->gl.input_count; index++) {
        build->states[index].bound_elements = 0;
    }
    for (int position = 0; position < count; position++) {
        const gso_binding_slot *slot = &build->slots[position];
        if (slot->input) {
            const int element = is_opaque(&slot->input->description) ? slot->element : 0;
            assert(element < 64);
            state_of(build, slot->input)->bound_elements |= UINT64_C(1) << element;
        }
    }
}

static GSO_OUT_OF_LINE gso_result check_all_bound(gso_context *ctx, gso_program_data *program,
                                                  int count)
{
    gso_build *build = &program->build;
    mark_bound(build, count);
    for (size_t index = 0; index < build->gl.input_count; index++) {
        const gso_program_input *input = &build->gl.inputs[index].description;
        const uint64_t bound = build->states[index].bound_elements;
        if (takes_a_binding(input) && bound == 0) {
            return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                   "\"%s\" has no binding", input->name);
        }
        for (int element = 0; is_opaque(input) && element < input->count; element++) {
            if (!(bound >> element & 1)) {
                return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                       "\"%s[%d]\" has no binding", input->name, element);
            }
        }
    }
    build->complete_count = count;
    return GSO_OK;
}

static GSO_OUT_OF_LINE gso_result add_slots(gso_context *ctx, gso_program_data *program,
                                            size_t count)
{
    gso_build *build = &program->build;
    if (!GSO_RESERVE(&ctx->allocator, build->slots, build->slot_capacity, count)) {
        return gso_object_outcome(ctx, program, GSO_ERROR_OUT_OF_MEMORY);
    }
    while (build->slot_count < count) {
        build->slots[build->slot_count++] = (gso_binding_slot){0};
    }
    return GSO_OK;
}

gso_result gso_bind_all(gso_context *ctx, gso_program_data *program, const gso_binding *bindings,
                        int count)
{
    const gso_build *build = &program->build;
    assert(build->linked);
    if (count < 0 || (count > 0 && !bindings)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "the bindings are NULL, or their count is negative");
    }
    if ((size_t)count > build->slot_count) {
        GSO_TRY(add_slots(ctx, program, (size_t)count));
    }
    gso_gl_use_program(ctx->gl, build->gl.name);
    GSO_TRY(bind_each(ctx, program, bindings, count));
    return count == build->complete_count ? GSO_OK : check_all_bound(ctx, program, count);
}

void gso_bind_done(gso_context *ctx)
{
    if (ctx->uniforms_written) {
        ctx->uniforms_written = false;
        gso_stream_retire(ctx, ctx->uniforms);
    }
}
