#include "composite/effect.h"

#include "base/error.h"
#include "composite/steps.h"

#include <math.h>
#include <string.h>

enum {
    MAX_TEXTURES = 8
};

static gso_rect effect_reads(const gso_picture_node *node, int input, gso_rect area)
{
    (void)input;
    return gso_rect_grow(area, node->words[0].ints[3], node->words[0].ints[3]);
}

static const gso_operation apply = {
    .name = "kernel",
    .kind = GSO_OPERATION_GATHER,
    .file = "effect.glsl",
    .code = "return gso_pixel_of_effect(p);",
    .prologue = "#define GSO_PICTURE_SIZE uvec3(#0.xyz)",
    .word_count = 1,
    .reads = effect_reads,
};

static void destroy_effect(gso_context *ctx, void *data)
{
    gso_effect_data *effect = data;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    for (int index = 0; index < effect->define_count; index++) {
        gso_deallocate(allocator, effect->defines[index].name);
        gso_deallocate(allocator, effect->defines[index].value);
    }
    gso_deallocate(allocator, effect->defines);
    gso_deallocate(allocator, effect->source.code);
    gso_deallocate(allocator, effect->source.path);
}

static const gso_object_type effect_type = {
    .name = "effect",
    .size = sizeof(gso_effect_data),
    .destroy = destroy_effect,
};

/* Where a message first names a file that an effect is compiled within, or NULL. */
static char *find_frame(char *message)
{
    char *trial = strstr(message, "gesso/composite/effect_trial.glsl:");
    return trial ? trial : strstr(message, "gesso/compute/kernel_pixels.glsl:");
}

/* What an effect lacks or leaves open shows as errors in the code that follows it, which its author
 * cannot see. Those are told as the effect's, or left out if it has errors of its own. */
static gso_result explain(gso_context *ctx, const char *path)
{
    gso_error error = *gso_last_error(ctx);
    char *frame = find_frame(error.message);
    const char *first_break = strchr(error.message, '\n');
    if (frame && first_break && first_break < frame) {
        *frame = '\0';
        *strrchr(error.message, '\n') = '\0';
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    const char *blamed = frame ? frame : strstr(error.message, "does not link");
    if (blamed && strstr(blamed, "gso_pixel") && !strstr(blamed, "syntax error")) {
        return gso_context_fail(ctx, error.code, "%s: it must define `vec4 gso_pixel(ivec2 p)`",
                                path);
    }
    if (!frame) {
        return error.code;
    }
    const char *reason = frame + strcspn(frame, " ");
    return gso_context_fail(ctx, error.code,
                            "%s: it is unfinished, or takes a name that is in use:%.*s", path,
                            (int)strcspn(reason, "\n"), reason);
}

static gso_result try_compiling(gso_context *ctx, const gso_effect_desc *desc)
{
    const gso_shader_include include = {"gso_effect", desc->source};
    const gso_kernel_desc trial = {
        .source = {"#include <gesso/composite/effect_trial.glsl>", "effect trial"},
        .defines = desc->defines,
        .define_count = desc->define_count,
        .includes = &include,
        .include_count = 1,
        .label = desc->label,
        .internal = true,
    };
    const gso_kernel kernel = gso_kernel_create(ctx, &trial);
    return kernel.id ? gso_kernel_destroy(ctx, kernel) : explain(ctx, desc->source.path);
}

static bool copy_string(const gso_allocator *allocator, const char *string, const char **copy)
{
    *copy = string ? gso_duplicate_string(allocator, string) : NULL;
    return !string || *copy;
}

static bool keep_desc(const gso_allocator *allocator, const gso_effect_desc *desc,
                      gso_effect_data *effect)
{
    effect->defines =
        gso_allocate_zeroed(allocator, (size_t)desc->define_count, sizeof *effect->defines);
    effect->define_count = effect->defines ? desc->define_count : 0;
    bool kept = effect->defines &&
                copy_string(allocator, desc->source.code, &effect->source.code) &&
                copy_string(allocator, desc->source.path, &effect->source.path);
    for (int index = 0; kept && index < desc->define_count; index++) {
        kept = copy_string(allocator, desc->defines[index].name, &effect->defines[index].name) &&
               copy_string(allocator, desc->defines[index].value, &effect->defines[index].value);
    }
    return kept;
}

gso_effect gso_effect_create(gso_context *ctx, const gso_effect_desc *desc)
{
    gso_effect handle = {0};
    if (!GSO_DESC_IS_VALID(desc) || !(desc->source.code || desc->source.path)) {
        gso_context_fail(ctx, GSO_ERROR_INVALID_ARGUMENT,
                         "effect: the desc is NULL, has no source, or is not initialised");
        return handle;
    }
    gso_effect_desc named = *desc;
    const char *name = desc->label && desc->label[0] ? desc->label : "effect";
    named.source.path = desc->source.path ? desc->source.path : name;
    named.label = desc->label ? desc->label : named.source.path;
    if (try_compiling(ctx, &named) != GSO_OK) {
        return handle;
    }
    gso_effect_data *effect =
        gso_object_create(ctx, &effect_type, named.label, named.internal, &handle.id);
    if (!effect) {
        return (gso_effect){0};
    }
    effect->id = handle.id;
    if (!keep_desc(gso_context_allocator(ctx), &named, effect)) {
        gso_object_fail(ctx, effect, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
        gso_effect_destroy(ctx, handle);
        return (gso_effect){0};
    }
    return handle;
}

gso_result gso_effect_destroy(gso_context *ctx, gso_effect effect)
{
    return gso_object_destroy(ctx, &effect_type, effect.id);
}

static void release_effect(gso_context *ctx, const gso_hold *hold)
{
    gso_effect_destroy(ctx, (gso_effect){hold->id});
}

static void release_sampler(gso_context *ctx, const gso_hold *hold)
{
    gso_sampler_destroy(ctx, (gso_sampler){hold->id});
}

static void release_buffer(gso_context *ctx, const gso_hold *hold)
{
    gso_buffer_destroy(ctx, (gso_buffer){hold->id});
}

/* Makes a copied binding independent of the caller's memory and handles. */
static void keep_binding(gso_builder *builder, gso_binding *binding)
{
    if (!gso_require(builder, binding->name != NULL, "a binding has no name")) {
        return;
    }
    binding->name = gso_build_copy(builder, binding->name, strlen(binding->name) + 1);
    if (binding->data) {
        binding->data = gso_build_copy(builder, binding->data, binding->size);
    }
    if (binding->texture.id) {
        binding->texture = gso_build_share_texture(builder, binding->texture);
    }
    if (binding->sampler.id) {
        binding->sampler = gso_sampler_share(builder->ctx, binding->sampler);
        gso_build_hold(builder, (gso_hold){release_sampler, binding->sampler.id});
    }
    if (binding->range.buffer.id) {
        binding->range.buffer = gso_buffer_share(builder->ctx, binding->range.buffer);
        gso_build_hold(builder, (gso_hold){release_buffer, binding->range.buffer.id});
    }
}

static const gso_application *keep_application(gso_builder *builder, const gso_apply_desc *desc)
{
    if (!gso_require(builder,
                     desc->binding_count == 0 || (desc->binding_count > 0 && desc->bindings),
                     "binding_count does not match the bindings")) {
        return NULL;
    }
    gso_application application = {
        .effect = gso_object_get(builder->ctx, &effect_type, desc->effect.id),
        .binding_count = desc->binding_count,
    };
    if (gso_build_check(builder, application.effect != NULL)) {
        const uint64_t shared = gso_object_share(builder->ctx, &effect_type, desc->effect.id);
        gso_build_hold(builder, (gso_hold){release_effect, shared});
    }
    gso_binding *bindings =
        gso_build_copy(builder, desc->bindings, (size_t)desc->binding_count * sizeof *bindings);
    for (int index = 0; !builder->failed && index < desc->binding_count; index++) {
        GSO_REQUIRE_DESC(builder, &bindings[index]);
        keep_binding(builder, &bindings[index]);
        application.texture_count += bindings[index].texture.id != 0;
    }
    application.bindings = bindings;
    gso_require(builder, application.texture_count <= MAX_TEXTURES,
                "%d textures are bound, and the limit is %d", application.texture_count,
                MAX_TEXTURES);
    return gso_build_copy(builder, &application, sizeof application);
}

gso_picture gso_picture_apply(gso_context *ctx, gso_picture picture, const gso_apply_desc *desc)
{
    const gso_apply_desc settings = desc ? *desc : (gso_apply_desc){0};
    gso_builder builder = gso_build_begin(ctx, picture.graph, "effect");
    int input = gso_build_input(&builder, picture);
    const gso_color_space space = gso_working_space(&builder, settings.space, GSO_COLOR_SPACE_SRGB);
    GSO_REQUIRE_DESC(&builder, &settings);
    if (!gso_require_range(&builder, "the reach", settings.reach.value, 0, GSO_MAX_PICTURE_SIZE)) {
        return gso_build_end(&builder, 0);
    }
    input = gso_step_convert(&builder, input, space, true);
    gso_picture_node node = gso_build_derive(&builder, &apply, input, 0);
    node.application = keep_application(&builder, &settings);
    node.whole = gso_float_or(settings.reach, -1.0f) < 0.0f;
    /* gso_sample() reads one pixel past the place it is given. */
    const int reach = (int)ceilf(settings.reach.value) + 1;
    node.words[0] = (gso_word){.ints = {node.width, node.height, 1, reach}};
    return gso_build_end(&builder, gso_build_add(&builder, &node));
}
