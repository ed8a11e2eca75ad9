/* From a material's features to the defines that specialise the mesh shaders. */
#include "scene/assets/material.h"

#include "kit/table.h"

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

static void define_material(gso_define_list *list, const gso_material_features *material)
{
    gso_define_if(list, material->has_surface, "GSO_CUSTOM_SURFACE");
    gso_define_if(list, material->shading == GSO_SHADING_PBR, "GSO_SHADING_PBR");
    gso_define_if(list, material->shading == GSO_SHADING_LAMBERT, "GSO_SHADING_LAMBERT");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_MASK, "GSO_MASK");
    gso_define_if(list, material->transparency == GSO_TRANSPARENCY_BLEND, "GSO_BLEND");
    gso_define_if(list, material->double_sided, "GSO_DOUBLE_SIDED");
    gso_define_if(list, material->no_tone_map, "GSO_NO_TONE_MAP");
    gso_define_if(list, material->clearcoat, "GSO_CLEARCOAT");
    gso_define_if(list, material->sheen, "GSO_SHEEN");
    gso_define_if(list, material->transmission, "GSO_TRANSMISSION");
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

gso_program gso_material_compile(gso_context *ctx, const gso_material_features *features,
                                 gso_shader_source surface, gso_define_list *defines,
                                 bool asynchronous)
{
    gso_define_as(defines, "GSO_TABLE_SHIFT", "%d", gso_table_shift(ctx));
    define_material(defines, features);
    gso_shader_include custom = {"gso_custom_surface", {.code = "\n"}};
    if (features->has_surface) {
        custom.source = surface;
        custom.source.path = surface.path ? surface.path : "surface";
    }
    return gso_define_list_compile(ctx, defines,
                                   &(gso_program_desc){
                                       .vertex.code = "#include <gesso/scene/mesh.vert>",
                                       .fragment.code = "#include <gesso/scene/mesh.frag>",
                                       .includes = &custom,
                                       .include_count = 1,
                                       .asynchronous = asynchronous,
                                       .label = "scene mesh",
                                       .internal = true,
                                   });
}
