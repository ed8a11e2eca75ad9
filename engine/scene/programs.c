/* From features to the defines that specialise the shaders. */
#include "scene/variants.h"

#include "scene/lighting.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_DEFINES = 56,
    VALUE_SIZE = 32
};

typedef struct define_list {
    gso_define defines[MOST_DEFINES];
    char values[MOST_DEFINES][VALUE_SIZE];
    int count;
} define_list;

static void define_if(define_list *list, bool condition, const char *name)
{
    if (condition) {
        list->defines[list->count++] = (gso_define){name, NULL};
    }
}

static void define_as(define_list *list, const char *name, const char *format, ...)
    GSO_PRINTF(3, 4);

static void define_as(define_list *list, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(list->values[list->count], VALUE_SIZE, format, arguments);
    va_end(arguments);
    list->defines[list->count] = (gso_define){name, list->values[list->count]};
    list->count++;
}

static void define_output(define_list *list, gso_output_features output)
{
    define_if(list, output.view == GSO_VIEW_LIT, "GSO_OUTPUT_LIT");
    define_if(list, output.view == GSO_VIEW_BASE_COLOR, "GSO_OUTPUT_BASE_COLOR");
    define_if(list, output.view == GSO_VIEW_NORMAL, "GSO_OUTPUT_NORMAL");
    define_if(list, output.view == GSO_VIEW_DEPTH, "GSO_OUTPUT_DEPTH");
    define_if(list, output.tone_map == GSO_TONE_MAP_NEUTRAL, "GSO_TONE_MAP_NEUTRAL");
    define_if(list, output.tone_map == GSO_TONE_MAP_ACES, "GSO_TONE_MAP_ACES");
    define_if(list, output.encoding == GSO_ENCODE_IN_SHADER, "GSO_ENCODE_IN_SHADER");
    define_if(list, output.encoding == GSO_ENCODE_IN_TARGET, "GSO_ENCODE_IN_TARGET");
}

static void define_material(define_list *list, const gso_material_features *material)
{
    define_if(list, material->has_surface, "GSO_CUSTOM_SURFACE");
    define_if(list, material->shading == GSO_SHADING_PBR, "GSO_SHADING_PBR");
    define_if(list, material->shading == GSO_SHADING_LAMBERT, "GSO_SHADING_LAMBERT");
    define_if(list, material->transparency == GSO_TRANSPARENCY_MASK, "GSO_MASK");
    define_if(list, material->transparency == GSO_TRANSPARENCY_BLEND, "GSO_BLEND");
    define_if(list, material->double_sided, "GSO_DOUBLE_SIDED");
    define_if(list, material->clearcoat, "GSO_CLEARCOAT");
    define_if(list, material->sheen, "GSO_SHEEN");
    define_if(list, material->transmission, "GSO_TRANSMISSION");
    define_as(list, "GSO_TEXTURE_COUNT", "%d", material->texture_count);
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        const struct gso_map_features *features = &material->maps[map];
        if (features->texture) {
            define_as(list, gso_map_describe(map)->define, "%d, gso_map%d, %d, %d", (int)map,
                      features->texture - 1, features->uv_set, features->conversion);
        }
    }
}

static void define_lights(define_list *list, gso_light_features lights)
{
    define_as(list, "GSO_SUN_COUNT", "%d", lights.sun_count);
    define_as(list, "GSO_CLUSTER_GRID", "%d, %d, %d", GSO_CLUSTER_COLUMNS, GSO_CLUSTER_ROWS,
              GSO_CLUSTER_SLICES);
    define_if(list, lights.sun_shadow, "GSO_SUN_SHADOW");
    define_if(list, lights.clustered, "GSO_CLUSTERED_LIGHTS");
    define_if(list, lights.spot_shadows, "GSO_SPOT_SHADOWS");
    define_if(list, lights.environment, "GSO_ENVIRONMENT");
}

static void define_mesh(define_list *list, const gso_program_features *features)
{
    for (gso_attribute attribute = 0; attribute < GSO_ATTRIBUTE_COUNT; attribute++) {
        define_if(list, features->attributes & 1U << attribute,
                  gso_attribute_describe(attribute)->define);
    }
    define_if(list, features->skinned, "GSO_SKINNED");
    define_if(list, features->faces, "GSO_FACES");
    define_if(list, features->points, "GSO_POINTS");
    if (features->morph_texels) {
        define_as(list, "GSO_MORPH_TEXELS", "%d", features->morph_texels);
    }
}

gso_program gso_compile_mesh_program(gso_context *ctx, const gso_program_features *features,
                                     gso_shader_source surface)
{
    define_list list = {0};
    define_as(&list, "GSO_TABLE_SHIFT", "%d", gso_table_shift(ctx));
    define_output(&list, features->output);
    define_material(&list, &features->material);
    define_lights(&list, features->lights);
    define_mesh(&list, features);
    gso_shader_include custom = {"gso_custom_surface", {.code = "\n"}};
    if (features->material.has_surface) {
        custom.source = surface;
        custom.source.path = surface.path ? surface.path : "surface";
    }
    return gso_program_create(ctx, &(gso_program_desc){
                                       .vertex.code = "#include <gesso/scene/mesh.vert>",
                                       .fragment.code = "#include <gesso/scene/mesh.frag>",
                                       .defines = list.defines,
                                       .define_count = list.count,
                                       .includes = &custom,
                                       .include_count = 1,
                                       .label = "scene mesh",
                                       .internal = true,
                                   });
}

gso_program gso_compile_utility(gso_context *ctx, gso_utility utility, gso_output_features output)
{
    static const struct {
        const char *vertex;
        const char *fragment;
    } sources[] = {
        [GSO_UTILITY_PREFILTER] = {NULL, "#include <gesso/scene/prefilter.frag>"},
        [GSO_UTILITY_SKY] = {"#include <gesso/scene/sky.vert>", "#include <gesso/scene/sky.frag>"},
        [GSO_UTILITY_LINES] = {"#include <gesso/scene/lines.vert>",
                               "#include <gesso/scene/lines.frag>"},
        [GSO_UTILITY_COPY] = {NULL, "#include <gesso/scene/present.frag>"},
        [GSO_UTILITY_DEVELOP] = {NULL, "#include <gesso/scene/present.frag>"},
    };
    define_list list = {0};
    define_output(&list, output);
    define_if(&list, output.straight, "GSO_STRAIGHT_ALPHA");
    define_if(&list, utility == GSO_UTILITY_DEVELOP, "GSO_DEVELOP");
    return gso_program_create(ctx, &(gso_program_desc){
                                       .vertex.code = sources[utility].vertex,
                                       .fragment.code = sources[utility].fragment,
                                       .defines = list.defines,
                                       .define_count = list.count,
                                       .label = "scene utility",
                                       .internal = true,
                                   });
}
