/* Users' fragment effects. Each has its own variants of the canvas's shader. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

static void trim_effect(gso_context *ctx, void *data)
{
    (void)ctx;
    gso_canvas_variants_clear(data);
}

static void destroy_effect(gso_context *ctx, void *data)
{
    const gso_canvas_variants *variants = data;
    trim_effect(ctx, data);
    gso_deallocate(gso_context_allocator(ctx), variants->effect.code);
    gso_deallocate(gso_context_allocator(ctx), variants->effect.path);
}

static const gso_object_type effect_type = {
    .name = "canvas effect",
    .size = sizeof(gso_canvas_variants),
    .destroy = destroy_effect,
    .trim = trim_effect,
};

static gso_result build_effect(gso_context *ctx, gso_canvas_variants *variants,
                               const gso_canvas_effect_desc *desc)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    const gso_shader_source source = desc->source;
    if (!source.code && !source.path) {
        return gso_object_fail(ctx, variants, GSO_ERROR_INVALID_ARGUMENT,
                               "its source has neither code nor a path");
    }
    const char *label = gso_object_label(variants);
    const char *name = label[0] ? label : "effect";
    variants->label = name;
    variants->effect.path = gso_duplicate_string(allocator, source.path ? source.path : name);
    variants->effect.code = source.code ? gso_duplicate_string(allocator, source.code) : NULL;
    if (!variants->effect.path || (source.code && !variants->effect.code)) {
        return gso_object_fail(ctx, variants, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    /* The variant for sprites is compiled now, so that faults in the source show at once. */
    gso_pipeline pipeline;
    const gso_canvas_variant_key key = gso_canvas_variant_key_for(GSO_FEATURE_EFFECT, 1);
    return gso_canvas_variants_pipeline(ctx, variants, key, GSO_CANVAS_NORMAL, &pipeline);
}

gso_canvas_effect gso_canvas_effect_create(gso_context *ctx, const gso_canvas_effect_desc *desc)
{
    gso_canvas_effect effect = {0};
    if (gso_context_check(ctx) != GSO_OK) {
        return effect;
    }
    if (!GSO_DESC_IS_VALID(desc)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "canvas effect: the desc is NULL, or its reserved space is not zero");
        return effect;
    }
    void *data = gso_object_create(ctx, &effect_type, desc->label, false, &effect.id);
    if (data && build_effect(ctx, data, desc) == GSO_OK) {
        return effect;
    }
    gso_canvas_effect_destroy(ctx, effect);
    return (gso_canvas_effect){0};
}

gso_result gso_canvas_effect_destroy(gso_context *ctx, gso_canvas_effect effect)
{
    return gso_object_destroy(ctx, &effect_type, effect.id);
}

void gso_effect_in_use_end(gso_canvas *canvas)
{
    if (canvas->effect.share) {
        gso_object_destroy(canvas->ctx, &effect_type, canvas->effect.share);
    }
    canvas->effect.share = 0;
    canvas->effect.binding_count = 0;
}

static size_t padded(size_t size)
{
    return gso_round_up(size, sizeof(uint64_t));
}

static const void *keep(unsigned char **next, const void *data, size_t size)
{
    const void *copy = memcpy(*next, data, size);
    *next += padded(size);
    return copy;
}

static gso_result keep_bindings(gso_canvas *canvas, const gso_binding *bindings, int count)
{
    gso_effect_in_use *effect = &canvas->effect;
    size_t size = 1;
    for (int index = 0; index < count; index++) {
        if (!bindings[index].name || !GSO_DESC_IS_VALID(&bindings[index])) {
            return gso_canvas_refuse(
                canvas, GSO_ERROR_INVALID_ARGUMENT,
                "binding %d of the effect has no name, or its reserved space is not zero", index);
        }
        size += padded(strlen(bindings[index].name) + 1);
        size += bindings[index].data ? padded(bindings[index].size) : 0;
    }
    if (!GSO_RESERVE(gso_context_allocator(canvas->ctx), effect->storage, effect->storage_capacity,
                     size)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    gso_effect_in_use_end(canvas);
    unsigned char *next = effect->storage;
    for (int index = 0; index < count; index++) {
        gso_binding binding = bindings[index];
        binding.name = keep(&next, binding.name, strlen(binding.name) + 1);
        binding.data = binding.data ? keep(&next, binding.data, binding.size) : NULL;
        effect->bindings[effect->binding_count++] = binding;
    }
    return GSO_OK;
}

gso_result gso_canvas_set_effect(gso_context *ctx, gso_canvas_effect effect,
                                 const gso_binding *bindings, int binding_count)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(gso_canvas_refuse_in_batch(canvas, "an effect"));
    const gso_result flushed = gso_queue_flush(canvas);
    if (!effect.id) {
        gso_effect_in_use_end(canvas);
        return flushed;
    }
    if (binding_count < 0 || binding_count > GSO_MAX_CANVAS_EFFECT_BINDINGS ||
        (binding_count > 0 && !bindings)) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "an effect takes an array of 0 to %d bindings, not %d",
                                 GSO_MAX_CANVAS_EFFECT_BINDINGS, binding_count);
    }
    const uint64_t share = gso_object_share(ctx, &effect_type, effect.id);
    if (!share) {
        return gso_canvas_note(canvas, gso_canvas_last_code(ctx));
    }
    const gso_result kept = keep_bindings(canvas, bindings, binding_count);
    if (kept != GSO_OK) {
        gso_object_destroy(ctx, &effect_type, share);
        return kept;
    }
    canvas->effect.share = share;
    canvas->effect.variants = gso_object_get(ctx, &effect_type, share);
    return flushed;
}
