/* Lowering a kernel: choosing between a compute and a fragment shader, and compiling it. */
#include "compute/kernel.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "compute/element_type.h"
#include "compute/job.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <string.h>

enum {
    MAX_WORD_ROW = 2048,
    MAX_VARIANTS = 32 /* of one kernel */
};

const char *gso_lowering_name(gso_lowering lowering)
{
    switch (lowering) {
    case GSO_LOWERING_AUTOMATIC:
        return "automatic";
    case GSO_LOWERING_COMPUTE:
        return "compute";
    case GSO_LOWERING_FRAGMENT:
        return "fragment";
    }
    return "unknown";
}

size_t gso_word_row(const gso_context *ctx)
{
    return (size_t)gso_min_int(gso_context_capabilities(ctx)->max_texture_size, MAX_WORD_ROW);
}

/* Why this kernel can only be a compute shader, or NULL. */
static const char *need_for_compute(const gso_kernel_desc *desc, gso_lowering asked)
{
    if (desc->kind == GSO_KERNEL_FULL) {
        return "a full kernel";
    }
    if (desc->debug) {
        return "reporting gso_assert and gso_log";
    }
    return asked == GSO_LOWERING_COMPUTE ? "the run" : NULL;
}

static const char *obstacle_in_context(const gso_context *ctx, const gso_kernel_data *kernel)
{
    const gso_capabilities *capabilities = gso_context_capabilities(ctx);
    if (!capabilities->compute) {
        return "this context lacks the compute capability";
    }
    const int blocks = 1 + kernel->input_count + kernel->desc.debug;
    if (blocks > capabilities->max_compute_storage_blocks) {
        return "the inputs pass max_compute_storage_blocks";
    }
    return NULL;
}

gso_result gso_kernel_choose_lowering(gso_context *ctx, const gso_kernel_data *kernel,
                                      gso_lowering asked, const char *obstacle,
                                      gso_lowering *chosen)
{
    asked = asked ? asked : kernel->desc.lowering;
    if ((unsigned)asked > GSO_LOWERING_FRAGMENT) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_INVALID_ARGUMENT, "%d is not a gso_lowering",
                               (int)asked);
    }
    const char *in_context = obstacle_in_context(ctx, kernel);
    if (in_context) {
        obstacle = in_context;
    } else if (asked == GSO_LOWERING_FRAGMENT) {
        obstacle = "the fragment lowering was asked for";
    }
    const char *need = need_for_compute(&kernel->desc, asked);
    if (need && obstacle) {
        return gso_object_fail(ctx, kernel, GSO_ERROR_UNSUPPORTED,
                               "%s needs the compute lowering, but %s", need, obstacle);
    }
    *chosen = obstacle ? GSO_LOWERING_FRAGMENT : GSO_LOWERING_COMPUTE;
    return GSO_OK;
}

/* What GLSL puts before "vec4" and "image2D" for a format. */
static const char *type_prefix(gso_format format)
{
    const gso_channel_type type = gso_format_describe(format)->channel_type;
    return type == GSO_CHANNEL_UINT ? "u" : (type == GSO_CHANNEL_INT ? "i" : "");
}

const char *gso_pixel_type_name(gso_format format)
{
    const gso_format_info *info = gso_format_describe(format);
    if (!info || info->compressed || info->channel_type == GSO_CHANNEL_DEPTH) {
        return NULL;
    }
    if (info->channel_type == GSO_CHANNEL_UINT) {
        return "uvec4";
    }
    return info->channel_type == GSO_CHANNEL_INT ? "ivec4" : "vec4";
}

gso_variant_key gso_variant_key_for_pixels(gso_lowering lowering, gso_format format,
                                           gso_texture_kind kind)
{
    if (lowering == GSO_LOWERING_FRAGMENT) {
        return (gso_variant_key){.lowering = lowering};
    }
    return (gso_variant_key){.lowering = lowering, .image_format = format, .image_kind = kind};
}

static void define_image(gso_text *text, gso_variant_key key)
{
    static const char *const kinds[] = {
        [GSO_TEXTURE_2D] = "2D",
        [GSO_TEXTURE_CUBE] = "Cube",
        [GSO_TEXTURE_ARRAY] = "2DArray",
        [GSO_TEXTURE_3D] = "3D",
    };
    gso_text_format(text, "#define GSO_IMAGE %simage%s\n", type_prefix(key.image_format),
                    kinds[key.image_kind]);
    gso_text_format(text, "#define GSO_IMAGE_POSITION ivec%d\n",
                    key.image_kind == GSO_TEXTURE_2D ? 2 : 3);
    /* A format's layout qualifier is its name in lower case. */
    gso_text_append(text, "#define GSO_IMAGE_FORMAT ");
    for (const char *name = gso_format_describe(key.image_format)->name; *name; name++) {
        gso_text_format(text, "%c", *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
    }
    gso_text_append(text, "\n");
}

static void define_element(gso_text *text, gso_value_type element)
{
    const gso_element_type type = gso_element_type_of(element);
    gso_text_format(text, "#define GSO_ELEMENT %s\n", gso_value_type_name(element));
    gso_text_format(text, "#define GSO_PIECE %s\n", type.piece);
    gso_text_format(text, "#define GSO_PIECES %d\n", (int)type.pieces);
    gso_text_format(text, "#define GSO_PIECE_WORDS %d\n", (int)type.piece_words);
    gso_text_format(text, "#define GSO_BITS %s\n", type.is_float ? "floatBitsToUint" : type.piece);
}

/* The shader's top file: the macros that shaders/compute/kernel.glsl expects, then that file. */
static void write_shader(gso_context *ctx, gso_text *text, const gso_kernel_desc *desc,
                         gso_variant_key key)
{
    static const char *const kinds[] = {"PIXELS", "VOXELS", "ELEMENTS", "FULL"};
    gso_text_format(text, "#define GSO_KERNEL_%s\n", kinds[desc->kind]);
    gso_text_format(text, "#define GSO_WORD_ROW %du\n", (int)gso_word_row(ctx));
    for (int axis = 0; axis < 3; axis++) {
        gso_text_format(text, "#define GSO_GROUP_%c %d\n", 'X' + axis, desc->group_size[axis]);
    }
    if (desc->kind == GSO_KERNEL_ELEMENTS) {
        define_element(text, desc->element);
    } else if (desc->kind != GSO_KERNEL_FULL) {
        gso_text_format(text, "#define GSO_PIXEL %s\n", gso_pixel_type_name(desc->format));
    }
    if (key.image_format) {
        define_image(text, key);
    }
    if (desc->debug) {
        gso_text_append(text, "#define GSO_DEBUG\n");
        gso_text_format(text, "#define GSO_MAX_RECORDS %du\n", GSO_MAX_KERNEL_RECORDS);
        gso_text_format(text, "#define GSO_DEBUG_BINDING %d\n",
                        gso_context_capabilities(ctx)->max_compute_storage_blocks - 1);
    }
    gso_text_append(text, desc->whole_groups ? "#define GSO_WHOLE_GROUPS\n" : "");
    gso_text_append(text, key.indirect ? "#define GSO_INDIRECT\n" : "");
    gso_text_append(text, "#include <gesso/compute/kernel.glsl>\n");
}

/* `includes` has room for the kernel's own and two more. */
static gso_program create_program(gso_context *ctx, const gso_kernel_data *kernel,
                                  gso_lowering lowering, const char *shader, const char *inputs,
                                  gso_shader_include *includes)
{
    const gso_kernel_desc *desc = &kernel->desc;
    includes[0] = (gso_shader_include){"gso_kernel_source", desc->source};
    includes[1] = (gso_shader_include){"gso_kernel_inputs", {inputs, "the kernel's inputs"}};
    memcpy(&includes[2], desc->includes, (size_t)desc->include_count * sizeof *includes);
    gso_program_desc program = {
        .defines = desc->defines,
        .define_count = desc->define_count,
        .includes = includes,
        .include_count = desc->include_count + 2,
        .label = desc->label,
        .internal = true,
    };
    *(lowering == GSO_LOWERING_COMPUTE ? &program.compute : &program.fragment) =
        (gso_shader_source){.code = shader};
    return gso_program_create(ctx, &program);
}

static uint64_t build_program(gso_context *ctx, const void *key, void *user)
{
    const gso_variant_key *variant = key;
    const gso_kernel_data *kernel = user;
    const gso_allocator *allocator = gso_context_allocator(ctx);
    gso_text shader = {.allocator = allocator};
    gso_text inputs = {.allocator = allocator};
    write_shader(ctx, &shader, &kernel->desc, *variant);
    for (int slot = 0; slot < kernel->input_count; slot++) {
        gso_declare_input(&inputs, kernel->desc.inputs[slot], slot);
    }
    gso_shader_include *includes =
        gso_allocate(allocator, (size_t)kernel->desc.include_count + 2, sizeof *includes);

    gso_program program = {0};
    if (includes && !shader.failed && !inputs.failed) {
        program = create_program(ctx, kernel, variant->lowering, gso_text_string(&shader),
                                 gso_text_string(&inputs), includes);
    } else {
        gso_object_fail(ctx, kernel, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    gso_deallocate(allocator, includes);
    gso_text_free(&inputs);
    gso_text_free(&shader);
    return program.id;
}

gso_result gso_kernel_program(gso_context *ctx, gso_kernel_data *kernel, gso_variant_key key,
                              gso_program *program)
{
    static const gso_variant_type type = {build_program, gso_variant_destroy_program, MAX_VARIANTS};
    return gso_variant_cache_get(ctx, &kernel->programs, &type, &key, sizeof key, kernel,
                                 &program->id);
}

static uint64_t build_pipeline(gso_context *ctx, const void *key, void *desc)
{
    (void)key;
    return gso_pipeline_create(ctx, desc).id;
}

gso_result gso_kernel_pipeline(gso_context *ctx, gso_kernel_data *kernel, gso_program program,
                               const gso_blend_state *blend, gso_pipeline *pipeline)
{
    static const gso_variant_type type = {build_pipeline, gso_variant_destroy_pipeline,
                                          MAX_VARIANTS};
    const uint64_t key[] = {program.id,
                            blend->enabled,
                            blend->source_color,
                            blend->destination_color,
                            blend->color_equation,
                            blend->source_alpha,
                            blend->destination_alpha,
                            blend->alpha_equation};
    gso_pipeline_desc desc = {
        .program = program, .blend = *blend, .label = kernel->desc.label, .internal = true};
    return gso_variant_cache_get(ctx, &kernel->pipelines, &type, key, sizeof key, &desc,
                                 &pipeline->id);
}
