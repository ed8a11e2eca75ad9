/* From a material's features to the defines that specialise the mesh shaders. */
#include "scene/assets/material.h"

#include "base/numbers.h"
#include "base/text.h"
#include "kit/table.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_READ_NAME = 100,
    READER_SIZE = 2 * LONGEST_READ_NAME + 100
};

static bool has_mipmapped_mask(const gso_material_features *material)
{
    const struct gso_map_features *map = &material->maps[GSO_MAP_BASE_COLOR];
    return material->transparency == GSO_TRANSPARENCY_MASK && map->texture &&
           !(map->conversion & GSO_NO_MIPMAPS);
}

static bool has_sharp_map(const gso_material_features *material, int uv_set)
{
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        const struct gso_map_features *features = &material->maps[map];
        if (features->uv_set == uv_set && (features->conversion & GSO_NO_MIPMAPS)) {
            return true;
        }
    }
    return false;
}

static void define_functions(gso_define_list *list, const gso_material_features *material)
{
    gso_define_if(list, material->has_surface, "GSO_CUSTOM_SURFACE");
    gso_define_if(list, material->has_vertex, "GSO_CUSTOM_VERTEX");
    gso_define_if(list, material->has_light, "GSO_CUSTOM_LIGHT");
    gso_define_if(list, material->reads_data, "GSO_READS_DATA");
    gso_define_if(list, material->reads_depth || material->soft, "GSO_READS_DEPTH");
    gso_define_if(list, material->reads_light, "GSO_READS_LIGHT");
}

static void define_lobes(gso_define_list *list, const gso_material_features *material)
{
    gso_define_if(list, material->clearcoat, "GSO_CLEARCOAT");
    gso_define_if(list, material->sheen, "GSO_SHEEN");
    gso_define_if(list, material->anisotropy, "GSO_ANISOTROPY");
    gso_define_if(list, material->iridescence, "GSO_IRIDESCENCE");
    gso_define_if(list, material->transmission, "GSO_TRANSMISSION");
    gso_define_if(list, material->dispersion, "GSO_DISPERSION");
    gso_define_if(list, material->diffuse_transmission, "GSO_DIFFUSE_TRANSMISSION");
}

static void define_material(gso_define_list *list, const gso_material_features *material)
{
    gso_define_if(list, material->shading == GSO_SHADING_PBR, "GSO_SHADING_PBR");
    gso_define_if(list, material->shading == GSO_SHADING_LAMBERT, "GSO_SHADING_LAMBERT");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_MASK, "GSO_MASK");
    gso_define_if(list, gso_material_blends(material), "GSO_BLEND");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_ADD, "GSO_ADD");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_MULTIPLY, "GSO_MULTIPLY");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_DITHER, "GSO_DITHERED");
    gso_define_if(list, material->soft, "GSO_SOFT");
    gso_define_if(list, material->billboard == GSO_BILLBOARD_FLAT, "GSO_BILLBOARD_FLAT");
    gso_define_if(list, material->billboard == GSO_BILLBOARD_UPRIGHT, "GSO_BILLBOARD_UPRIGHT");
    gso_define_if(list, material->biased, "GSO_DEPTH_BIAS");
    gso_define_if(list, material->double_sided, "GSO_DOUBLE_SIDED");
    gso_define_if(list, material->no_tone_map, "GSO_NO_TONE_MAP");
    gso_define_if(list, material->glossiness_in_alpha, "GSO_GLOSSINESS_IN_ALPHA");
    gso_define_if(list, material->unlit_emission, "GSO_UNLIT_EMISSION");
    define_lobes(list, material);
    gso_define_if(list, has_mipmapped_mask(material), "GSO_MIPMAPPED_MASK");
    gso_define_if(list, has_sharp_map(material, 0), "GSO_SHARP_MAP_ON_UV0");
    gso_define_if(list, has_sharp_map(material, 1), "GSO_SHARP_MAP_ON_UV1");
    gso_define_as(list, "GSO_TEXTURE_COUNT", "%d", material->texture_count);
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        const struct gso_map_features *features = &material->maps[map];
        if (features->texture) {
            gso_define_as(list, gso_map_describe(map)->define, "%d, gso_map%d, %d, %d", (int)map,
                          features->texture - 1, features->uv_set, features->conversion);
        }
    }
}

static bool can_end_identifier(const char *name)
{
    return gso_is_identifier(name) && name[0] != '_' && strlen(name) <= LONGEST_READ_NAME;
}

/* A macro would count as a mention of a binding, and hide a misspelt one. So few get them. */
static bool may_read_colors(gso_shader_source source)
{
    return source.code ? strstr(source.code, "gso_color_of_") || strstr(source.code, "include")
                       : source.path != NULL;
}

/* A macro gso_color_of_NAME for each bound texture. */
static void write_readers(const gso_material_desc *desc, char *text)
{
    for (int i = 0; i < desc->binding_count; i++) {
        const gso_binding *binding = &desc->bindings[i];
        if (binding->texture.id && can_end_identifier(binding->name)) {
            text += snprintf(text, READER_SIZE,
                             "#define gso_color_of_%s(gso_at) gso_read_tagged(%s, gso_at, %d)\n",
                             binding->name, binding->name, i);
        }
    }
}

static gso_shader_source source_or(gso_shader_source source, const char *path, const char *missing)
{
    return (gso_shader_source){source.code || source.path ? source.code : missing,
                               source.path ? source.path : path};
}

gso_program gso_material_compile(gso_context *ctx, const gso_material_features *features,
                                 const gso_material_desc *functions, gso_define_list *defines,
                                 const char *kernel, bool asynchronous)
{
    static const gso_material_desc none = {0};
    functions = functions ? functions : &none;
    gso_define_as(defines, "GSO_TABLE_SHIFT", "%d", gso_table_shift(ctx));
    define_functions(defines, features);
    define_material(defines, features);
    char readers[GSO_MAX_MATERIAL_BINDINGS * READER_SIZE] = "\n";
    if (may_read_colors(functions->surface) || may_read_colors(functions->vertex) ||
        may_read_colors(functions->light)) {
        write_readers(functions, readers);
    }
    const gso_shader_include includes[] = {
        {"gso_custom_readers", {.code = readers}},
        {"gso_custom_surface", source_or(functions->surface, "surface",
                                         "void gso_surface(inout gso_surface_data surface) {}\n")},
        {"gso_custom_vertex", source_or(functions->vertex, "vertex", "\n")},
        {"gso_custom_light", source_or(functions->light, "light", "\n")},
    };
    return gso_define_list_compile(
        ctx, defines,
        &(gso_program_desc){
            .vertex.code = kernel ? NULL : "#include <gesso/scene/mesh.vert>",
            .fragment.code = kernel ? NULL : "#include <gesso/scene/mesh.frag>",
            .compute.code = kernel,
            .includes = includes,
            .include_count = GSO_COUNT(includes),
            .asynchronous = asynchronous,
            .label = "scene mesh",
            .internal = true,
        });
}
