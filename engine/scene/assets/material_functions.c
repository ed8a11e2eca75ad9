/* A material's own GLSL and its bindings: keeping copies of them. */
#include "scene/assets/material.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum {
    TAG_BITS = 4,
    TAGS_IN_WORD = 32 / TAG_BITS
};

static gso_result check_reserved(gso_context *ctx, const gso_binding *binding)
{
    return GSO_DESC_IS_VALID(binding) ? GSO_OK
                                      : gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                                         "a binding's reserved space is not zero");
}

static gso_result copy_binding(gso_context *ctx, const gso_binding *given, gso_binding *copy)
{
    GSO_TRY(check_reserved(ctx, given));
    const bool is_value = given->type != GSO_VALUE_NONE || given->data;
    if (!given->name || is_value == (given->texture.id != 0)) {
        return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                                "each binding needs a name, and a value or a texture");
    }
    const gso_allocator *allocator = gso_context_allocator(ctx);
    *copy = *given;
    copy->name = gso_duplicate_string(allocator, given->name);
    copy->data = given->data ? gso_duplicate(allocator, given->data, given->size) : NULL;
    if (is_value) {
        copy->sampler = (gso_sampler){0};
    } else {
        GSO_TRY(gso_material_share_texture(ctx, &copy->texture, &copy->sampler));
    }
    return copy->name && (copy->data || !given->data) ? GSO_OK : gso_scene_out_of_memory(ctx);
}

static gso_result copy_bindings(gso_context *ctx, gso_material_state *state,
                                const gso_material_desc *desc)
{
    if (desc->binding_count == 0) {
        return GSO_OK;
    }
    if ((unsigned)desc->binding_count > GSO_MAX_MATERIAL_BINDINGS || !desc->bindings ||
        !gso_material_has_functions(&state->features)) {
        return gso_context_fail(
            ctx, GSO_ERROR_INVALID_ARGUMENT,
            "binding_count is %d: it needs `bindings`, GLSL such as `surface`, and at most %d",
            desc->binding_count, GSO_MAX_MATERIAL_BINDINGS);
    }
    state->bindings = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)desc->binding_count,
                                          sizeof(gso_binding));
    if (!state->bindings) {
        return gso_scene_out_of_memory(ctx);
    }
    state->desc.bindings = state->bindings;
    state->desc.binding_count = desc->binding_count;
    for (int i = 0; i < desc->binding_count; i++) {
        GSO_TRY(copy_binding(ctx, &desc->bindings[i], &state->bindings[i]));
    }
    return GSO_OK;
}

static gso_result write_tags(gso_context *ctx, const gso_binding *binding, int index,
                             gso_material_block *block)
{
    gso_texture_info texture;
    GSO_TRY(gso_texture_get_info(ctx, binding->texture, &texture));
    const uint32_t tags =
        gso_color_conversion(&texture) | (texture.bottom_up ? GSO_CONVERT_BOTTOM_UP : 0U);
    const int shift = index % TAGS_IN_WORD * TAG_BITS;
    uint32_t *word = &block->binding_tags[index / TAGS_IN_WORD];
    *word = (*word & ~(((1U << TAG_BITS) - 1) << shift)) | tags << shift;
    return GSO_OK;
}

static bool is_given(gso_shader_source source)
{
    return source.code || source.path;
}

/* Each text changes the hash, even one that is missing. */
static gso_result copy_text(gso_context *ctx, const char *text, const char **copy, uint64_t *hash)
{
    *hash = text ? gso_hash(text, strlen(text), *hash + 1) : *hash + 1;
    *copy = text ? gso_duplicate_string(gso_context_allocator(ctx), text) : NULL;
    return *copy || !text ? GSO_OK : gso_scene_out_of_memory(ctx);
}

static gso_result copy_source(gso_context *ctx, gso_shader_source given, gso_shader_source *copy,
                              uint64_t *hash)
{
    GSO_TRY(copy_text(ctx, given.code, &copy->code, hash));
    return copy_text(ctx, given.path, &copy->path, hash);
}

gso_result gso_material_copy_functions(gso_context *ctx, gso_material_state *state,
                                       const gso_material_desc *desc, gso_material_block *block)
{
    gso_material_features *features = &state->features;
    features->has_vertex = is_given(desc->vertex);
    features->has_light = is_given(desc->light);
    features->has_surface = is_given(desc->surface) || features->has_light;
    GSO_TRY(copy_bindings(ctx, state, desc));
    if (!gso_material_has_functions(features)) {
        return GSO_OK;
    }
    uint64_t hash = 0;
    GSO_TRY(copy_source(ctx, desc->surface, &state->desc.surface, &hash));
    GSO_TRY(copy_source(ctx, desc->vertex, &state->desc.vertex, &hash));
    GSO_TRY(copy_source(ctx, desc->light, &state->desc.light, &hash));
    for (int i = 0; i < state->desc.binding_count; i++) {
        const gso_binding *binding = &state->bindings[i];
        if (binding->texture.id) {
            hash = gso_hash(binding->name, strlen(binding->name), hash + (uint64_t)i);
            GSO_TRY(write_tags(ctx, binding, i, block));
        }
    }
    memcpy(features->glsl_hash, &hash, sizeof hash);
    return GSO_OK;
}

static void release_texture(gso_context *ctx, const gso_binding *binding)
{
    gso_object_destroy_lent(ctx, binding->texture.id);
    gso_object_destroy_lent(ctx, binding->sampler.id);
}

void gso_material_free_functions(gso_context *ctx, gso_material_state *state)
{
    for (int i = 0; i < state->desc.binding_count; i++) {
        release_texture(ctx, &state->bindings[i]);
        gso_scene_free(ctx, state->bindings[i].name);
        gso_scene_free(ctx, state->bindings[i].data);
    }
    gso_scene_free(ctx, state->bindings);
    const gso_shader_source sources[] = {state->desc.surface, state->desc.vertex,
                                         state->desc.light};
    for (int i = 0; i < GSO_COUNT(sources); i++) {
        gso_scene_free(ctx, sources[i].code);
        gso_scene_free(ctx, sources[i].path);
    }
}

gso_result gso_material_rebind(gso_context *ctx, gso_material_state *state, gso_binding given,
                               gso_material_block *block)
{
    GSO_TRY(check_reserved(ctx, &given));
    for (int i = 0; given.name && i < state->desc.binding_count; i++) {
        gso_binding *kept = &state->bindings[i];
        if (strcmp(kept->name, given.name) != 0 || kept->type != given.type ||
            kept->size != given.size || !kept->data != !given.data ||
            !kept->texture.id != !given.texture.id) {
            continue;
        }
        if (kept->data && given.data) {
            memmove((void *)kept->data, given.data, given.size);
        }
        kept->value = given.value;
        if (!given.texture.id) {
            return GSO_OK;
        }
        const gso_result result = gso_material_share_texture(ctx, &given.texture, &given.sampler);
        release_texture(ctx, result == GSO_OK ? kept : &given);
        GSO_TRY(result);
        kept->texture = given.texture;
        kept->sampler = given.sampler;
        return write_tags(ctx, kept, i, block);
    }
    return gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                            "it has no binding \"%s\" of that type and size",
                            given.name ? given.name : "");
}
