/* From features to the defines that specialise the shaders. */
#include "scene/render/lighting.h"

#include <gesso/capabilities.h>

#include <stdio.h>

enum {
    KERNEL_SOURCE_SIZE = 256
};

static void define_output(gso_define_list *list, gso_output_features output)
{
    gso_define_if(list, output.view == GSO_VIEW_LIT, "GSO_OUTPUT_LIT");
    gso_define_if(list, output.view == GSO_VIEW_BASE_COLOR, "GSO_OUTPUT_BASE_COLOR");
    gso_define_if(list, output.view == GSO_VIEW_NORMAL, "GSO_OUTPUT_NORMAL");
    gso_define_if(list, output.view == GSO_VIEW_DEPTH, "GSO_OUTPUT_DEPTH");
    gso_define_if(list, output.view == GSO_VIEW_MOTION, "GSO_OUTPUT_MOTION");
    gso_define_if(list, output.view == GSO_VIEW_SILHOUETTE, "GSO_OUTPUT_SILHOUETTE");
    gso_define_if(list, output.view == GSO_VIEW_DATA, "GSO_OUTPUT_DATA");
    gso_define_if(list, output.normals, "GSO_DATA_NORMALS");
    gso_define_if(list, output.view == GSO_VIEW_MOTION || output.motion, "GSO_TRACKS_MOTION");
    gso_define_if(list, output.tone_map == GSO_TONE_MAP_NEUTRAL, "GSO_TONE_MAP_NEUTRAL");
    gso_define_if(list, output.tone_map == GSO_TONE_MAP_ACES, "GSO_TONE_MAP_ACES");
    gso_define_if(list, output.tone_map == GSO_TONE_MAP_AGX, "GSO_TONE_MAP_AGX");
    gso_define_if(list, output.encoding == GSO_ENCODE_IN_SHADER, "GSO_ENCODE_IN_SHADER");
    gso_define_if(list, output.encoding == GSO_ENCODE_IN_TARGET, "GSO_ENCODE_IN_TARGET");
    gso_define_if(list, output.writes_light, "GSO_WRITES_LIGHT");
    gso_define_if(list, output.straight, "GSO_STRAIGHT_ALPHA");
}

static void define_lights(gso_define_list *list, unsigned lights)
{
    gso_define_as(list, "GSO_CLUSTER_GRID", "%d, %d, %d", GSO_CLUSTER_COLUMNS, GSO_CLUSTER_ROWS,
                  GSO_CLUSTER_SLICES);
    gso_define_as(list, "GSO_BLOCK_LAMPS", "%d", GSO_BLOCK_LAMPS);
    gso_define_if(list, lights & GSO_LIT_BY_SUN, "GSO_SUN");
    gso_define_if(list, lights & GSO_LIT_BY_MORE_SUNS, "GSO_MORE_SUNS");
    gso_define_if(list, lights & GSO_LIT_BY_CLUSTERS, "GSO_CLUSTERED_LIGHTS");
    gso_define_if(list, lights & GSO_LIT_BY_MANY_LAMPS, "GSO_MANY_LAMPS");
    gso_define_if(list, lights & GSO_LIT_BY_ENVIRONMENT, "GSO_ENVIRONMENT");
    gso_define_if(list, lights & GSO_SUN_SHADOWS, "GSO_SUN_SHADOW");
    gso_define_if(list, lights & GSO_LAMP_SHADOWS, "GSO_LAMP_SHADOWS");
    gso_define_if(list, lights & GSO_SOFT_SHADOWS, "GSO_SOFT_SHADOWS");
    gso_define_as(list, "GSO_MAX_SHADOWED_LAMPS", "%d", GSO_MAX_SHADOWED_LAMPS);
}

static void define_surroundings(gso_define_list *list, unsigned surroundings)
{
    gso_define_if(list, surroundings & GSO_FOG, "GSO_FOG");
    gso_define_if(list, surroundings & GSO_BOUNCE_LIGHT, "GSO_BOUNCE_LIGHT");
    gso_define_if(list, surroundings & GSO_AMBIENT_OCCLUSION, "GSO_AMBIENT_OCCLUSION");
    gso_define_if(list, surroundings & GSO_REFLECTION_PROBES, "GSO_REFLECTION_PROBES");
    gso_define_if(list, surroundings & GSO_PLANAR_MIRROR, "GSO_PLANAR_MIRROR");
    gso_define_if(list, surroundings & GSO_SCREEN_REFLECTIONS, "GSO_SCREEN_REFLECTIONS");
    gso_define_if(list, surroundings & GSO_BAKES, "GSO_BAKES");
    gso_define_if(list, surroundings & GSO_DECALS, "GSO_DECALS");
}

static void define_mesh(gso_define_list *list, const gso_program_features *features)
{
    static const char *const copy_defines[] = {
        "GSO_COPIES", "GSO_COPY_ROTATIONS", "GSO_COPY_SCALES", "GSO_COPY_TINTS", "GSO_COPY_DATA"};
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        gso_define_if(list, features->attributes & 1U << attribute,
                      gso_attribute_describe(attribute)->define);
    }
    gso_define_if(list, features->skinned, "GSO_SKINNED");
    gso_define_if(list, features->faces, "GSO_FACES");
    gso_define_if(list, features->points, "GSO_POINTS");
    gso_define_if(list,
                  features->faces && (features->attributes & 1U << GSO_ATTRIBUTE_NORMAL) &&
                      (features->lights & (GSO_SUN_SHADOWS | GSO_LAMP_SHADOWS)),
                  "GSO_SMOOTHS_TERMINATOR");
    gso_define_if(list, features->blended_shape, "GSO_BLENDED_SHAPE");
    gso_define_if(list, features->faces_light, "GSO_FACES_LIGHT");
    gso_define_if(list, features->weighted, "GSO_WEIGHTED");
    gso_define_if(list, features->cross_fades, "GSO_CROSS_FADES");
    for (gso_copy_stream stream = 0; stream < GSO_COPY_STREAM_COUNT; stream++) {
        gso_define_if(list, features->copy_streams & 1U << stream, copy_defines[stream]);
    }
    gso_define_if(list, features->may_lack_directions, "GSO_MAY_LACK_DIRECTIONS");
    gso_define_if(list, features->edges & GSO_EDGES_MULTISAMPLED, "GSO_MULTISAMPLED");
    gso_define_if(list, features->edges & GSO_EDGES_MASK_COVERAGE, "GSO_MASK_COVERAGE");
    gso_define_if(list, features->edges & GSO_EDGES_JITTERED_MASK, "GSO_JITTERED_MASK");
    gso_define_if(list, features->edges & GSO_EDGES_SPECULAR, "GSO_SPECULAR_ANTIALIASING");
    if (features->morph_parts) {
        gso_define_as(list, "GSO_MORPH_TEXELS", "%zu",
                      gso_morph_texel_count(features->morph_parts));
        gso_define_as(list, "GSO_MORPH_PARTS", "%d", features->morph_parts);
    }
}

/* Only a driver that has an extension sees its name, as others warn of it. */
static void write_kernel(const gso_context *ctx, gso_kernel_features kernel, gso_define_list *list,
                         char source[KERNEL_SOURCE_SIZE])
{
    const gso_capabilities *device = gso_context_capabilities(ctx);
    const bool rasterizes = kernel.job == GSO_KERNEL_RASTERIZES;
    const bool wide = rasterizes && !kernel.depth_keys && device->atomics64;
    const char *bindless = "#extension GL_NV_gpu_shader5 : require\n"
                           "#extension GL_ARB_bindless_texture : enable\n"
                           "#extension GL_NV_bindless_texture : enable\n";
    gso_define_if(list, kernel.four_samples, "GSO_FOUR_SAMPLES");
    gso_define_if(list, kernel.depth_keys, "GSO_DEPTH_KEYS");
    gso_define_if(list, kernel.bindless, "GSO_BINDLESS");
    gso_define_if(list, wide, "GSO_WIDE_ATOMICS");
    gso_define_as(list, "GSO_MATERIAL_PADDING", "%zu",
                  (gso_material_row_size(ctx) - sizeof(gso_material_block)) / sizeof(gso_vec4));
    snprintf(source, KERNEL_SOURCE_SIZE, "%s%s#include <gesso/scene/raster/%s.glsl>",
             wide ? "#extension GL_NV_shader_atomic_int64 : require\n" : "",
             kernel.bindless ? bindless : "", rasterizes ? "rasterize" : "shade");
}

static gso_program compile_mesh(gso_context *ctx, const gso_program_request *request)
{
    const gso_program_features *features = request->mesh;
    gso_define_list list = {0};
    define_output(&list, features->output);
    define_lights(&list, features->lights);
    define_surroundings(&list, features->surroundings);
    define_mesh(&list, features);
    char kernel[KERNEL_SOURCE_SIZE];
    if (features->kernel.job) {
        write_kernel(ctx, features->kernel, &list, kernel);
    }
    return gso_material_compile(ctx, &features->material, request->functions, &list,
                                features->kernel.job ? kernel : NULL, request->asynchronous);
}

static void define_images(gso_define_list *list, const struct gso_utility_output *outputs)
{
    static const char *const names[GSO_MOST_UTILITY_OUTPUTS][2] = {
        {"GSO_OUTPUT_0", "GSO_FORMAT_0"},
        {"GSO_OUTPUT_1", "GSO_FORMAT_1"},
        {"GSO_OUTPUT_2", "GSO_FORMAT_2"}};
    gso_define_if(list, gso_format_describe(outputs[0].format)->channel_type == GSO_CHANNEL_UINT,
                  "GSO_INTEGERS");
    for (int i = 0; i < GSO_MOST_UTILITY_OUTPUTS && outputs[i].name; i++) {
        gso_define_as(list, names[i][0], "%s", outputs[i].name);
        gso_define_as(list, names[i][1], "%s", gso_image_qualifier(outputs[i].format).text);
    }
}

static gso_program compile_utility(gso_context *ctx, const gso_program_request *request)
{
    const gso_utility *utility = gso_variant_utility(&request->utility);
    gso_define_list list = {0};
    define_output(&list, request->utility.output);
    gso_define_as(&list, "GSO_TABLE_SHIFT", "%d", gso_table_shift(ctx));
    gso_define_if(&list, gso_context_capabilities(ctx)->software, "GSO_SOFTWARE");
    for (int bit = 0; bit < GSO_COUNT(utility->options); bit++) {
        gso_define_if(&list, request->utility.options & 1U << bit, utility->options[bit]);
    }
    const gso_shader_include wrapped = {"gso_fragment_source", {utility->fragment}};
    gso_program_desc desc = {
        .asynchronous = request->asynchronous, .label = utility->label, .internal = true};
    if (request->utility.as_kernel) {
        define_images(&list, utility->outputs);
        desc.compute.code = "#include <gesso/scene/raster/utility.glsl>";
        desc.includes = &wrapped;
        desc.include_count = 1;
    } else {
        desc.vertex.code = utility->vertex;
        desc.fragment.code = utility->fragment;
        desc.compute.code = utility->compute;
    }
    return gso_define_list_compile(ctx, &list, &desc);
}

gso_program gso_compile_request(gso_context *ctx, const gso_program_request *request)
{
    return request->mesh ? compile_mesh(ctx, request) : compile_utility(ctx, request);
}
