/* Matching bindings with a program's inputs by name, and finding what is missing. */
#include "core/binder.h"

#include "core/context.h"

#include <string.h>

enum {
    DROPPED = -1,
    UNKNOWN = -2,
    MAX_DROPPED_NAMES_SIZE = 4096
};

static bool takes_a_binding(const gso_program_input *input)
{
    return input->kind != GSO_INPUT_BLOCK_MEMBER && input->kind != GSO_INPUT_ATTRIBUTE;
}

static bool is_input_named(const gso_build *build, size_t index, const char *name)
{
    const gso_program_input *input = &build->gl.inputs[index].description;
    return takes_a_binding(input) && strcmp(input->name, name) == 0;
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

static bool find_dropped(gso_build *build, const char *name, int *hint)
{
    gso_text *names = &build->dropped_names;
    for (size_t offset = 0; offset < names->length; offset += strlen(names->data + offset) + 1) {
        if (strcmp(names->data + offset, name) == 0) {
            *hint = -1 - (int)offset;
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

/* An input's index, DROPPED or UNKNOWN. */
static int find_input(gso_build *build, int position, const char *name)
{
    int *hint = &build->hints[position % GSO_BINDING_HINTS];
    if (*hint < 0 && strcmp(build->dropped_names.data + (-1 - *hint), name) == 0) {
        return DROPPED;
    }
    if (*hint >= 0 && (size_t)*hint < build->gl.input_count &&
        is_input_named(build, (size_t)*hint, name)) {
        return *hint;
    }
    for (size_t index = 0; index < build->gl.input_count; index++) {
        if (is_input_named(build, index, name)) {
            *hint = (int)index;
            return *hint;
        }
    }
    return find_dropped(build, name, hint) ? DROPPED : UNKNOWN;
}

static bool is_opaque(const gso_program_input *input)
{
    return input->kind == GSO_INPUT_TEXTURE || input->kind == GSO_INPUT_IMAGE;
}

static gso_result bind_one(gso_context *ctx, gso_program_data *program, const gso_binding *binding,
                           int position)
{
    if (!binding->name || (binding->reserved[0] | binding->reserved[1]) != 0 ||
        binding->element < 0 || (unsigned)binding->access > GSO_ACCESS_WRITE) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "binding %d has no name, or a field out of range", position);
    }
    gso_build *build = &program->build;
    const int index = find_input(build, position, binding->name);
    if (index == UNKNOWN) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "\"%s\" is bound, but its source has no such name", binding->name);
    }
    if (index == DROPPED) {
        return GSO_OK;
    }
    const gso_match match = {program, binding, &build->gl.inputs[index], &build->states[index]};
    const gso_program_input *input = &match.input->description;
    if (is_opaque(input) && binding->element >= input->count) {
        return GSO_OK; /* the compiler drops the unused end of an array too */
    }
    if (match.state->bound_in != build->bind_count) {
        match.state->bound_in = build->bind_count;
        match.state->bound_elements = 0;
    }
    match.state->bound_elements |= is_opaque(input) ? UINT64_C(1) << binding->element : 1;
    return gso_bind_match(ctx, &match);
}

static gso_result check_all_bound(gso_context *ctx, const gso_program_data *program)
{
    const gso_build *build = &program->build;
    for (size_t index = 0; index < build->gl.input_count; index++) {
        const gso_program_input *input = &build->gl.inputs[index].description;
        const gso_input_state *state = &build->states[index];
        if (!takes_a_binding(input)) {
            continue;
        }
        if (state->bound_in != build->bind_count) {
            return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                   "\"%s\" has no binding", input->name);
        }
        for (int element = 0; is_opaque(input) && element < input->count; element++) {
            if (!(state->bound_elements >> element & 1)) {
                return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                                       "\"%s[%d]\" has no binding", input->name, element);
            }
        }
    }
    return GSO_OK;
}

gso_result gso_bind_all(gso_context *ctx, gso_program_data *program, const gso_binding *bindings,
                        int count)
{
    if (count < 0 || (count > 0 && !bindings)) {
        return gso_object_fail(ctx, program, GSO_ERROR_INVALID_ARGUMENT,
                               "the bindings are NULL, or their count is negative");
    }
    program->build.bind_count++;
    gso_gl_use_program(ctx->gl, program->build.gl.name);
    for (int position = 0; position < count; position++) {
        GSO_TRY(bind_one(ctx, program, &bindings[position], position));
    }
    return check_all_bound(ctx, program);
}

gso_result gso_bind_done(gso_context *ctx)
{
    if (!ctx->uniforms_written) {
        return GSO_OK;
    }
    ctx->uniforms_written = false;
    return gso_stream_advance(ctx, ctx->uniforms);
}
