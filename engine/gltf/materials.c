/* Materials and their extensions. */
#include "gltf/parser.h"

#include "base/error.h"
#include "gltf/costs.h"

typedef struct material_reader {
    gso_parser *parser;
    gso_json *json;
    gso_json_value object;
    gso_gltf_material *material;
    gso_material_desc *desc;
} material_reader;

static gso_optional_float read_factor(gso_json *json, gso_json_value object, const char *key,
                                      float fallback)
{
    return (gso_optional_float){gso_json_float(json, object, key, fallback), true};
}

static gso_optional_color read_color(gso_json *json, gso_json_value object, const char *key,
                                     int count)
{
    gso_optional_color color = {{1.0f, 1.0f, 1.0f, 1.0f}, true};
    gso_json_color(json, object, key, &color.value, count);
    return color;
}

static void read_transform(gso_json *json, gso_json_value transform, gso_material_map *map)
{
    map->scale = (gso_vec2){1.0f, 1.0f};
    gso_json_floats(json, transform, "scale", &map->scale, 2);
    gso_json_floats(json, transform, "offset", &map->offset, 2);
    map->rotation = gso_json_float(json, transform, "rotation", 0.0f);
    /* In a desc, a scale of exactly zero means the default. */
    if (map->scale.x == 0.0f && map->scale.y == 0.0f) {
        map->scale.x = 1e-30f;
    }
}

/* Returns the textureInfo object, for the members that only some have. */
static gso_json_value read_map(const material_reader *reader, gso_json_value holder,
                               const char *key, gso_map map)
{
    gso_json *json = reader->json;
    const gso_json_value info = gso_json_object(json, holder, key);
    if (info == GSO_GLTF_NONE) {
        return info;
    }
    const gso_json_value transform = gso_json_extension(json, info, "KHR_texture_transform");
    const size_t uv_set =
        gso_json_size(json, transform, "texCoord", gso_json_size(json, info, "texCoord", 0));
    if (uv_set >= GSO_MAX_UV_SETS) {
        gso_json_warn(json, info, "texCoord", "only %d UV sets are read, so the map is left out",
                      GSO_MAX_UV_SETS);
        return info;
    }
    gso_material_map *desc = gso_material_desc_map(reader->desc, map);
    desc->uv_set = (int)uv_set;
    read_transform(json, transform, desc);
    /* Alpha is linear in any texture, and maps of alpha usually share their image with a colour. */
    const bool is_color = gso_map_describe(map)->is_color || map == GSO_MAP_SPECULAR ||
                          map == GSO_MAP_SHEEN_ROUGHNESS || map == GSO_MAP_DIFFUSE_TRANSMISSION ||
                          (map == GSO_MAP_METALLIC_ROUGHNESS && reader->desc->glossiness_in_alpha);
    gso_parse_texture_use(reader->parser, info, is_color, &reader->material->textures[map],
                          &reader->material->samplers[map]);
    return info;
}

static void read_core(const material_reader *reader)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    gso_json *json = reader->json;
    gso_material_desc *desc = reader->desc;
    const gso_json_value object = reader->object;
    desc->label = gso_parse_name(reader->parser, object);
    desc->transparency =
        (gso_transparency)gso_json_choice(json, object, "alphaMode", modes, GSO_COUNT(modes));
    desc->alpha_cutoff = read_factor(json, object, "alphaCutoff", 0.5f);
    desc->double_sided = gso_json_bool(json, object, "doubleSided");
    desc->normal_scale =
        read_factor(json, read_map(reader, object, "normalTexture", GSO_MAP_NORMAL), "scale", 1.0f);
    desc->occlusion_strength = read_factor(
        json, read_map(reader, object, "occlusionTexture", GSO_MAP_OCCLUSION), "strength", 1.0f);
}

static gso_json_value extension(const material_reader *reader, const char *name)
{
    return gso_json_extension(reader->json, reader->object, name);
}

static void read_metallic_roughness(const material_reader *reader)
{
    gso_json *json = reader->json;
    const gso_json_value pbr = gso_json_object(json, reader->object, "pbrMetallicRoughness");
    reader->desc->base_color = read_color(json, pbr, "baseColorFactor", 4);
    reader->desc->metallic = gso_json_float(json, pbr, "metallicFactor", 1.0f);
    reader->desc->roughness = read_factor(json, pbr, "roughnessFactor", 1.0f);
    read_map(reader, pbr, "baseColorTexture", GSO_MAP_BASE_COLOR);
    read_map(reader, pbr, "metallicRoughnessTexture", GSO_MAP_METALLIC_ROUGHNESS);
}

/* With an index of 0, the specular colour is a dielectric's whole reflectance. That loses nothing,
 * as KHR_materials_specular explains. */
static void read_specular_glossiness(const material_reader *reader, gso_json_value pbr)
{
    gso_json *json = reader->json;
    gso_material_desc *desc = reader->desc;
    desc->base_color = read_color(json, pbr, "diffuseFactor", 4);
    desc->specular_color = read_color(json, pbr, "specularFactor", 3);
    desc->roughness =
        (gso_optional_float){1.0f - gso_json_float(json, pbr, "glossinessFactor", 1.0f), true};
    desc->ior = (gso_optional_float){0.0f, true};
    desc->glossiness_in_alpha = true;
    read_map(reader, pbr, "diffuseTexture", GSO_MAP_BASE_COLOR);
    read_map(reader, pbr, "specularGlossinessTexture", GSO_MAP_SPECULAR_COLOR);
    read_map(reader, pbr, "specularGlossinessTexture", GSO_MAP_METALLIC_ROUGHNESS);
}

static void read_emission(const material_reader *reader)
{
    const gso_json_value boost = extension(reader, "KHR_materials_emissive_strength");
    const float strength = gso_json_positive(reader->json, boost, "emissiveStrength", 1.0f);
    gso_vec3 color = {0};
    gso_json_color(reader->json, reader->object, "emissiveFactor", &color, 3);
    reader->desc->emissive = (gso_vec3){color.x * strength, color.y * strength, color.z * strength};
    read_map(reader, reader->object, "emissiveTexture", GSO_MAP_EMISSIVE);
}

static void read_specular(const material_reader *reader)
{
    const gso_json_value specular = extension(reader, "KHR_materials_specular");
    reader->desc->ior =
        read_factor(reader->json, extension(reader, "KHR_materials_ior"), "ior", 1.5f);
    reader->desc->specular = read_factor(reader->json, specular, "specularFactor", 1.0f);
    reader->desc->specular_color = read_color(reader->json, specular, "specularColorFactor", 3);
    read_map(reader, specular, "specularTexture", GSO_MAP_SPECULAR);
    read_map(reader, specular, "specularColorTexture", GSO_MAP_SPECULAR_COLOR);
}

static void read_clearcoat(const material_reader *reader)
{
    const gso_json_value coat = extension(reader, "KHR_materials_clearcoat");
    reader->desc->clearcoat = gso_json_float(reader->json, coat, "clearcoatFactor", 0.0f);
    reader->desc->clearcoat_roughness =
        gso_json_float(reader->json, coat, "clearcoatRoughnessFactor", 0.0f);
    read_map(reader, coat, "clearcoatTexture", GSO_MAP_CLEARCOAT);
    read_map(reader, coat, "clearcoatRoughnessTexture", GSO_MAP_CLEARCOAT_ROUGHNESS);
    const gso_json_value normals =
        read_map(reader, coat, "clearcoatNormalTexture", GSO_MAP_CLEARCOAT_NORMAL);
    reader->desc->clearcoat_normal_scale = read_factor(reader->json, normals, "scale", 1.0f);
}

static void read_sheen(const material_reader *reader)
{
    const gso_json_value sheen = extension(reader, "KHR_materials_sheen");
    gso_json_color(reader->json, sheen, "sheenColorFactor", &reader->desc->sheen_color, 3);
    reader->desc->sheen_roughness =
        gso_json_float(reader->json, sheen, "sheenRoughnessFactor", 0.0f);
    read_map(reader, sheen, "sheenColorTexture", GSO_MAP_SHEEN_COLOR);
    read_map(reader, sheen, "sheenRoughnessTexture", GSO_MAP_SHEEN_ROUGHNESS);
}

static void read_transmission(const material_reader *reader)
{
    const gso_json_value transmission = extension(reader, "KHR_materials_transmission");
    reader->desc->transmission =
        gso_json_float(reader->json, transmission, "transmissionFactor", 0.0f);
    read_map(reader, transmission, "transmissionTexture", GSO_MAP_TRANSMISSION);

    const gso_json_value volume = extension(reader, "KHR_materials_volume");
    reader->desc->thickness = gso_json_float(reader->json, volume, "thicknessFactor", 0.0f);
    reader->desc->attenuation_color = read_color(reader->json, volume, "attenuationColor", 3);
    reader->desc->attenuation_distance =
        gso_json_positive(reader->json, volume, "attenuationDistance", 0.0f);
    read_map(reader, volume, "thicknessTexture", GSO_MAP_THICKNESS);
    reader->desc->double_sided &= reader->desc->thickness <= 0.0f;
    reader->desc->dispersion = gso_json_float(
        reader->json, extension(reader, "KHR_materials_dispersion"), "dispersion", 0.0f);
}

static void read_diffuse_transmission(const material_reader *reader)
{
    const gso_json_value passing = extension(reader, "KHR_materials_diffuse_transmission");
    reader->desc->diffuse_transmission =
        gso_json_float(reader->json, passing, "diffuseTransmissionFactor", 0.0f);
    reader->desc->diffuse_transmission_color =
        read_color(reader->json, passing, "diffuseTransmissionColorFactor", 3);
    read_map(reader, passing, "diffuseTransmissionTexture", GSO_MAP_DIFFUSE_TRANSMISSION);
    read_map(reader, passing, "diffuseTransmissionColorTexture",
             GSO_MAP_DIFFUSE_TRANSMISSION_COLOR);
}

static void read_anisotropy(const material_reader *reader)
{
    const gso_json_value grain = extension(reader, "KHR_materials_anisotropy");
    reader->desc->anisotropy = gso_json_float(reader->json, grain, "anisotropyStrength", 0.0f);
    reader->desc->anisotropy_rotation =
        gso_json_float(reader->json, grain, "anisotropyRotation", 0.0f);
    read_map(reader, grain, "anisotropyTexture", GSO_MAP_ANISOTROPY);
}

static void read_iridescence(const material_reader *reader)
{
    gso_json *json = reader->json;
    gso_material_desc *desc = reader->desc;
    const gso_json_value film = extension(reader, "KHR_materials_iridescence");
    desc->iridescence = gso_json_float(json, film, "iridescenceFactor", 0.0f);
    desc->iridescence_ior = read_factor(json, film, "iridescenceIor", 1.3f);
    desc->iridescence_thickness_min =
        read_factor(json, film, "iridescenceThicknessMinimum", 100.0f);
    desc->iridescence_thickness = read_factor(json, film, "iridescenceThicknessMaximum", 400.0f);
    read_map(reader, film, "iridescenceTexture", GSO_MAP_IRIDESCENCE);
    read_map(reader, film, "iridescenceThicknessTexture", GSO_MAP_IRIDESCENCE_THICKNESS);
}

/* Maps are numbered from the most visible, so those that are dropped matter least. */
static void drop_excess_maps(const material_reader *reader)
{
    gso_gltf_material *material = reader->material;
    int different = 0;
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        bool is_new = material->textures[map] != GSO_GLTF_NONE;
        for (gso_map earlier = 0; earlier < map; earlier++) {
            is_new &= material->textures[earlier] != material->textures[map] ||
                      material->samplers[earlier] != material->samplers[map];
        }
        if (is_new && ++different > GSO_MAX_MATERIAL_TEXTURES) {
            material->textures[map] = GSO_GLTF_NONE;
            gso_json_warn(reader->json, reader->object, NULL,
                          "it has more than %d textures, so its %s is left out",
                          GSO_MAX_MATERIAL_TEXTURES, gso_map_describe(map)->field);
        }
    }
}

static void read_material(gso_parser *parser, gso_json_value object, gso_gltf_material *material)
{
    const material_reader reader = {parser, &parser->json, object, material, &material->desc};
    for (gso_map map = 0; map < GSO_MAP_COUNT; map++) {
        material->textures[map] = GSO_GLTF_NONE;
    }
    const gso_json_value glossy = extension(&reader, "KHR_materials_pbrSpecularGlossiness");
    if (glossy != GSO_GLTF_NONE) {
        read_specular_glossiness(&reader, glossy);
    } else {
        read_metallic_roughness(&reader);
        read_specular(&reader);
    }
    read_core(&reader);
    read_emission(&reader);
    read_clearcoat(&reader);
    read_sheen(&reader);
    read_anisotropy(&reader);
    read_iridescence(&reader);
    read_transmission(&reader);
    read_diffuse_transmission(&reader);
    drop_excess_maps(&reader);
    const int base_color = material->textures[GSO_MAP_BASE_COLOR];
    if (base_color != GSO_GLTF_NONE && material->desc.transparency != GSO_TRANSPARENCY_OPAQUE) {
        gso_charge_premultiplied(parser, object, &parser->gltf->textures[base_color]);
    }
    if (extension(&reader, "KHR_materials_unlit") != GSO_GLTF_NONE) {
        material->desc.shading = GSO_SHADING_UNLIT;
    }
}

static gso_result read_variants(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(
        json, gso_json_extension(json, GSO_JSON_ROOT, "KHR_materials_variants"), "variants");
    blueprint->variant_names = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, const char *);
    blueprint->variant_count = list.count;
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(gso_json_require(json, list.items[i], "name"));
        blueprint->variant_names[i] = gso_parse_name(parser, list.items[i]);
    }
    return json->result;
}

gso_result gso_parse_materials(gso_parser *parser)
{
    gso_gltf *gltf = parser->gltf;
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, "materials");
    gltf->material_count = list.count + 1;
    gltf->materials =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, gltf->material_count, gso_gltf_material);
    for (int i = 0; i < gltf->material_count && parser->json.result == GSO_OK; i++) {
        read_material(parser, i < list.count ? list.items[i] : GSO_GLTF_NONE, &gltf->materials[i]);
    }
    return read_variants(parser);
}
