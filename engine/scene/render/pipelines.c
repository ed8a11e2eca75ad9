/* The context's caches of the scene's programs and pipelines, and the fixed state of each. */
#include "scene/render/variants.h"

#include "base/error.h"
#include "kit/programs.h"
#include "scene/nodes/graph.h"

enum {
    MOST_PIPELINES = 2 * GSO_MOST_MESH_PROGRAMS,
    MOST_KERNELS = 3 * GSO_MOST_MESH_PROGRAMS /* two for each of those, and the utilities */
};

/* The keys of meshes and of utilities differ in size. */
typedef struct variant_caches {
    gso_variant_cache programs[2]; /* the second has the compute shaders */
    gso_variant_cache pipelines;
} variant_caches;

static void clear_caches(gso_context *ctx, void *data)
{
    variant_caches *caches = data;
    (void)ctx;
    gso_variant_cache_clear(&caches->pipelines);
    gso_variant_cache_clear(&caches->programs[0]);
    gso_variant_cache_clear(&caches->programs[1]);
}

static gso_result get_caches(gso_context *ctx, variant_caches **caches)
{
    static const gso_object_type type = {"scene cache", sizeof(variant_caches), clear_caches,
                                         .trim = clear_caches};
    *caches = gso_object_singleton(ctx, &type);
    return *caches ? GSO_OK : gso_scene_last_result(ctx);
}

const gso_pass_kind_info *gso_pass_kind_describe(gso_pass_kind kind)
{
    static const gso_pass_kind_info kinds[GSO_PASS_KIND_COUNT] = {
        [GSO_PASS_SHADOW] = {.depth_only = true, .both_sides = true, .slope_bias = 1.0f},
        [GSO_PASS_DEPTH] = {.depth_only = true},
    };
    return &kinds[kind];
}

static uint64_t build_program(gso_context *ctx, const void *key, void *user)
{
    (void)key;
    return gso_compile_request(ctx, user).id;
}

gso_result gso_variants_find_program(gso_context *ctx, const gso_program_request *request,
                                     gso_program *program)
{
    variant_caches *caches = NULL;
    GSO_TRY(get_caches(ctx, &caches));
    size_t key_size = 0;
    const void *key = gso_program_request_key(request, &key_size);
    program->id = gso_variant_cache_find(&caches->programs[gso_program_request_is_kernel(request)],
                                         key, key_size);
    return GSO_OK;
}

gso_result gso_variants_program(gso_context *ctx, const gso_program_request *request,
                                gso_program *program)
{
    static const gso_variant_type types[] = {
        {build_program, gso_variant_destroy_program, GSO_MOST_MESH_PROGRAMS},
        {build_program, gso_variant_destroy_program, MOST_KERNELS}};
    const bool is_kernel = gso_program_request_is_kernel(request);
    variant_caches *caches = NULL;
    GSO_TRY(get_caches(ctx, &caches));
    size_t key_size = 0;
    const void *key = gso_program_request_key(request, &key_size);
    return gso_variant_cache_get(ctx, &caches->programs[is_kernel], &types[is_kernel], key,
                                 key_size, (void *)request, &program->id);
}

/* Colours add up, and alpha keeps the share that they cover together. */
static gso_blend_state weighted_blend(void)
{
    gso_blend_state blend = gso_blend_state_premultiplied();
    blend.destination_color = GSO_FACTOR_ONE;
    return blend;
}

static gso_blend_state blend_of(const gso_mesh_variant *variant)
{
    const gso_material_features *material = &variant->program.material;
    gso_blend_state blend = gso_blend_state_premultiplied();
    if (variant->kind == GSO_PASS_MOTION || variant->kind == GSO_PASS_DATA) {
        return (gso_blend_state){0};
    }
    if (variant->kind == GSO_PASS_WEIGHTED) {
        return weighted_blend();
    }
    if (material->transparency == GSO_TRANSPARENCY_MULTIPLY) {
        blend.source_color = GSO_FACTOR_ZERO;
        blend.destination_color = GSO_FACTOR_SOURCE_COLOR;
    }
    if (variant->kind == GSO_PASS_UNMAPPED && !material->no_tone_map) {
        blend.source_color = GSO_FACTOR_ZERO;
        blend.source_alpha = GSO_FACTOR_ZERO;
        return blend;
    }
    return gso_material_blends(material) || material->transmission ? blend : (gso_blend_state){0};
}

static void describe_inputs(const gso_mesh_variant *variant, gso_pipeline_desc *desc)
{
    static const char *const copy_names[] = {"gso_in_copy_position", "gso_in_copy_rotation",
                                             "gso_in_copy_scale", "gso_in_copy_tint",
                                             "gso_in_copy_data"};
    gso_vertex_attribute *next = desc->attributes;
    *next++ = (gso_vertex_attribute){"gso_in_instance", GSO_VERTEX_UINT32, 1};
    desc->layouts[0].per_instance = true;
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        const gso_attribute_info *info = gso_attribute_describe(attribute);
        if (variant->program.attributes & 1U << attribute) {
            *next++ = (gso_vertex_attribute){info->name, GSO_VERTEX_FLOAT, info->components,
                                             (int)attribute + 1};
        }
    }
    for (int stream = 0; stream < GSO_COPY_STREAM_COUNT; stream++) {
        const int buffer = GSO_FIRST_COPY_BUFFER + stream;
        if (variant->program.copy_streams & 1U << stream) {
            *next++ = (gso_vertex_attribute){copy_names[stream], GSO_VERTEX_FLOAT, 4, buffer};
            desc->layouts[buffer] = (gso_vertex_layout){variant->copy_stride, true};
        }
    }
}

/* Moving a biased material's corners toward the eye does little for the middle of a vast triangle.
 */
gso_depth_bias gso_mesh_variant_bias(const gso_mesh_variant *variant)
{
    return variant->program.material.biased
               ? (gso_depth_bias){-0.5f, -2.0f}
               : (gso_depth_bias){gso_pass_kind_describe(variant->kind)->slope_bias, 0.0f};
}

static void describe_mesh(const gso_mesh_variant *variant, gso_pipeline_desc *desc)
{
    const gso_pass_kind_info *kind = gso_pass_kind_describe(variant->kind);
    const gso_material_features *material = &variant->program.material;
    desc->primitive = (gso_primitive)variant->primitive;
    desc->cull = (gso_cull)variant->cull;
    desc->front_is_clockwise = variant->mirrored;
    desc->depth_test = material->no_depth_test ? GSO_COMPARE_ALWAYS : GSO_COMPARE_LESS_EQUAL;
    desc->depth_read_only = material->keeps_depth;
    desc->depth_bias = gso_mesh_variant_bias(variant).steps;
    desc->depth_bias_slope = gso_mesh_variant_bias(variant).slope;
    desc->masked_channels = kind->depth_only ? GSO_COLOR_ALL : 0;
    desc->blend = blend_of(variant);
    desc->label = "scene mesh";
    if (variant->program.edges & GSO_EDGES_MASK_COVERAGE) {
        desc->alpha_to_coverage = kind->depth_only;
        desc->depth_test = kind->depth_only ? GSO_COMPARE_LESS_EQUAL : GSO_COMPARE_EQUAL;
    }
    describe_inputs(variant, desc);
}

static void describe_utility(gso_utility_variant variant, gso_pipeline_desc *desc)
{
    const gso_utility *utility = gso_variant_utility(&variant);
    desc->label = utility->label;
    desc->masked_channels = utility->depth_only ? GSO_COLOR_ALL : 0;
    if (utility->depth_test || utility->depth_only) {
        desc->depth_test = GSO_COMPARE_LESS_EQUAL;
        desc->depth_read_only = !utility->depth_only;
    }
    if (utility->adds || variant.output.blended) {
        desc->blend = utility->adds ? gso_blend_state_additive() : gso_blend_state_premultiplied();
    }
    if (utility->describe) {
        utility->describe(desc);
    }
}

static uint64_t build_pipeline(gso_context *ctx, const void *key, void *user)
{
    const gso_program_request *request = user;
    gso_pipeline_desc desc = {.internal = true};
    if (gso_variants_program(ctx, request, &desc.program) != GSO_OK) {
        return 0;
    }
    if (request->mesh) {
        describe_mesh(key, &desc);
    } else {
        describe_utility(request->utility, &desc);
    }
    return gso_pipeline_create(ctx, &desc).id;
}

static gso_result find_pipeline(gso_context *ctx, const void *key, size_t key_size,
                                gso_program_request request, gso_pipeline *pipeline)
{
    static const gso_variant_type type = {build_pipeline, gso_variant_destroy_pipeline,
                                          MOST_PIPELINES};
    variant_caches *caches = NULL;
    GSO_TRY(get_caches(ctx, &caches));
    return gso_variant_cache_get(ctx, &caches->pipelines, &type, key, key_size, &request,
                                 &pipeline->id);
}

gso_result gso_variants_mesh(gso_context *ctx, const gso_mesh_variant *variant,
                             const gso_material_desc *functions, gso_pipeline *pipeline)
{
    return find_pipeline(ctx, variant, sizeof *variant,
                         (gso_program_request){&variant->program, functions}, pipeline);
}

gso_result gso_variants_utility(gso_context *ctx, gso_utility_variant variant,
                                gso_pipeline *pipeline)
{
    return find_pipeline(ctx, &variant, sizeof variant, (gso_program_request){.utility = variant},
                         pipeline);
}
