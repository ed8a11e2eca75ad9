#include "core/shader/build.h"

#include "base/hash.h"
#include "core/binder.h"
#include "core/context.h"

#include <string.h>

enum {
    USUAL_DROPPED_BINDINGS = 24
};

static bool is_given(const gso_shader_source *source)
{
    return source->code || source->path;
}

gso_result gso_build_preprocess(gso_context *ctx, const gso_program_desc *desc, gso_build *build,
                                gso_error *error)
{
    static const gso_shader_source cover = {"#include <gesso/core/cover.vert>"};
    const bool needs_cover = is_given(&desc->fragment) && !is_given(&desc->vertex);
    const gso_shader_source *sources[GSO_STAGE_COUNT] = {needs_cover ? &cover : &desc->vertex,
                                                         &desc->fragment, &desc->compute};
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (is_given(sources[stage])) {
            gso_preprocessed *text = &build->stages[stage];
            GSO_TRY(gso_preprocess(ctx, desc, (gso_stage)stage, sources[stage], text, error));
            build->hash = gso_hash(text->code.data, text->code.length, build->hash);
        }
    }
    build->may_discard =
        strstr(gso_text_string(&build->stages[GSO_STAGE_FRAGMENT].code), "discard") != NULL;
    return GSO_OK;
}

static gso_result describe_failure(gso_result result, gso_error *error)
{
    switch (result) {
    case GSO_OK:
        return GSO_OK;
    case GSO_ERROR_OUT_OF_MEMORY:
        return gso_error_set(error, result, "out of memory");
    case GSO_ERROR_CONTEXT_LOST:
        return gso_error_set(error, result, "the GL context is lost");
    default:
        return gso_error_set(error, result, "the driver refused it");
    }
}

gso_result gso_build_start(gso_context *ctx, gso_build *build, const char *label, gso_error *error)
{
    build->from_cache = gso_program_cache_load(ctx, build, label);
    if (build->from_cache) {
        ctx->stats.programs_from_cache++;
        return GSO_OK;
    }
    const char *sources[GSO_STAGE_COUNT];
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        sources[stage] = build->stages[stage].code.data;
    }
    ctx->stats.programs_compiled++;
    return describe_failure(gso_gl_program_start(ctx->gl, &build->gl, sources, label), error);
}

static gso_result wait_for_link(gso_context *ctx, gso_build *build, gso_error *error)
{
    gso_text log = {.allocator = &ctx->allocator};
    int stage = -1;
    if (gso_gl_program_finish(ctx->gl, &build->gl, &log, &stage)) {
        return GSO_OK;
    }
    gso_text message = {.allocator = &ctx->allocator};
    if (stage >= 0) {
        gso_line_map_rewrite_log(&build->stages[stage].lines, gso_text_string(&log), &message);
    } else {
        /* Name the last file of the last stage, which is the one the user wrote. */
        const gso_stage last = gso_build_is_compute(build) ? GSO_STAGE_COMPUTE : GSO_STAGE_FRAGMENT;
        gso_text_format(&message, "%s does not link:",
                        gso_line_map_find(&build->stages[last].lines, INT32_MAX / 2).file);
        gso_line_map_rewrite_log(&build->stages[last].lines, gso_text_string(&log), &message);
    }
    gso_result result = gso_error_set(error, GSO_ERROR_SHADER, "%s", gso_text_string(&message));
    if (gso_gl_detect_loss(ctx->gl) || log.failed || message.failed) {
        result = describe_failure(
            gso_gl_is_lost(ctx->gl) ? GSO_ERROR_CONTEXT_LOST : GSO_ERROR_OUT_OF_MEMORY, error);
    }
    gso_text_free(&log);
    gso_text_free(&message);
    return result;
}

static size_t remembered_size(const gso_program_input *input)
{
    if (input->kind == GSO_INPUT_VALUE) {
        return gso_value_type_size(input->type) * (size_t)input->count;
    }
    return input->kind == GSO_INPUT_UNIFORM_BLOCK ? input->size : 0;
}

/* One allocation holds the states and the bytes that they remember. */
static gso_result allocate_states(gso_context *ctx, gso_build *build, gso_error *error)
{
    const size_t count = build->gl.input_count;
    size_t size = count * sizeof(gso_input_state);
    for (size_t index = 0; index < count; index++) {
        size += remembered_size(&build->gl.inputs[index].description);
    }
    build->states = gso_allocate_zeroed(&ctx->allocator, size, 1);
    if (!build->states) {
        return describe_failure(GSO_ERROR_OUT_OF_MEMORY, error);
    }
    unsigned char *bytes = (unsigned char *)(build->states + count);
    build->complete_count = -1;
    for (size_t index = 0; index < count; index++) {
        build->states[index].bytes = bytes;
        bytes += remembered_size(&build->gl.inputs[index].description);
    }
    return GSO_OK;
}

/* So that a program's first draw, which may come in the middle of play, seldom allocates. */
static gso_result make_room_to_bind(gso_context *ctx, gso_build *build, gso_error *error)
{
    gso_text *names = &build->dropped_names;
    names->allocator = &ctx->allocator;
    const bool made = GSO_RESERVE(&ctx->allocator, build->slots, build->slot_capacity,
                                  build->gl.input_count + USUAL_DROPPED_BINDINGS) &&
                      GSO_RESERVE(&ctx->allocator, names->data, names->capacity,
                                  (size_t)USUAL_DROPPED_BINDINGS * GSO_SLOT_NAME_SIZE);
    if (!made) {
        return describe_failure(GSO_ERROR_OUT_OF_MEMORY, error);
    }
    names->data[0] = '\0';
    return GSO_OK;
}

gso_result gso_build_finish(gso_context *ctx, gso_build *build, gso_error *error)
{
    assert(!build->linked && !build->states);
    GSO_TRY(wait_for_link(ctx, build, error));
    if (!build->from_cache) {
        gso_program_cache_store(ctx, build);
    }
    GSO_TRY(gso_gl_program_reflect(ctx->gl, &build->gl, gso_build_is_compute(build), error));
    GSO_TRY(allocate_states(ctx, build, error));
    GSO_TRY(make_room_to_bind(ctx, build, error));
    build->linked = true;
    return GSO_OK;
}

void gso_build_unlink(gso_context *ctx, gso_build *build)
{
    gso_gl_program_delete(ctx->gl, &build->gl);
    gso_deallocate(&ctx->allocator, build->states);
    gso_text_free(&build->dropped_names);
    build->states = NULL;
    build->linked = false;
    gso_deallocate(&ctx->allocator, build->slots);
    build->slots = NULL;
    build->slot_count = 0;
    build->slot_capacity = 0;
}

void gso_build_free(gso_context *ctx, gso_build *build)
{
    gso_build_unlink(ctx, build);
    for (int stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        gso_preprocessed_free(&build->stages[stage]);
    }
}
