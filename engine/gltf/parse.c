/* The version and the extensions of a file, and the order of the other stages. */
#include "gltf/parser.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "gltf/costs.h"

#include <string.h>

static gso_gltf_limits limits_with_defaults(gso_gltf_limits given)
{
    return (gso_gltf_limits){
        .max_file_size = given.max_file_size ? given.max_file_size : (size_t)1 << 30,
        .max_decoded_size = given.max_decoded_size ? given.max_decoded_size : (uint64_t)1 << 32,
        .max_image_pixels = given.max_image_pixels ? given.max_image_pixels : (uint64_t)1 << 28,
        .max_json_depth = given.max_json_depth > 0 ? given.max_json_depth : 64,
        .max_elements = given.max_elements > 0 ? given.max_elements : 1 << 22,
    };
}

static gso_result read_file(gso_parser *parser, gso_span *file)
{
    const gso_gltf_desc *desc = parser->desc;
    gso_json *json = &parser->json;
    if (desc->data) {
        *file = (gso_span){desc->data, desc->size};
        return desc->size <= json->limits.max_file_size
                   ? GSO_OK
                   : gso_json_fail_as(json, GSO_ERROR_LIMIT, GSO_GLTF_NONE, NULL,
                                      "its %zu bytes pass max_file_size, %zu", desc->size,
                                      json->limits.max_file_size);
    }
    gso_bytes bytes;
    GSO_TRY(gso_file_read(&desc->files, &desc->allocator, desc->path, gso_largest_file(json),
                          &bytes, json->error));
    *file = (gso_span){bytes.data, bytes.size};
    GSO_TRY(gso_json_adopt(json, &json->scratch, bytes.data));
    return gso_json_spend(json, GSO_GLTF_NONE, bytes.size);
}

static gso_result check_version(gso_json *json)
{
    GSO_TRY(gso_json_require(json, GSO_JSON_ROOT, "asset"));
    const gso_json_value asset = gso_json_object(json, GSO_JSON_ROOT, "asset");
    GSO_TRY(gso_json_require(json, asset, "version"));
    const char *version = gso_json_label(json, &json->scratch, asset, "version");
    const char *least = gso_json_label(json, &json->scratch, asset, "minVersion");
    if (version && (version[0] != '2' || (version[1] != '.' && version[1] != '\0'))) {
        return gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, asset, "version",
                                "it is glTF %s, not 2.0", version);
    }
    if (least && strcmp(least, "2.0") != 0 && strcmp(least, "2") != 0) {
        return gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, asset, "minVersion",
                                "it needs glTF %s, not 2.0", least);
    }
    return json->result;
}

/* Why an extension cannot be used, or NULL if it can. */
static const char *obstacle_to(const char *extension)
{
    static const char *const supported[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "KHR_animation_pointer",
        "KHR_lights_punctual",
        "KHR_materials_anisotropy",
        "KHR_materials_clearcoat",
        "KHR_materials_diffuse_transmission",
        "KHR_materials_dispersion",
        "KHR_materials_emissive_strength",
        "KHR_materials_ior",
        "KHR_materials_iridescence",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_sheen",
        "KHR_materials_specular",
        "KHR_materials_transmission",
        "KHR_materials_unlit",
        "KHR_materials_variants",
        "KHR_materials_volume",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_visibility",
        "KHR_texture_basisu",
        "KHR_texture_transform",
        "KHR_xmp",
        "KHR_xmp_json_ld",
    };
    for (int i = 0; i < GSO_COUNT(supported); i++) {
        if (strcmp(extension, supported[i]) == 0) {
            return NULL;
        }
    }
    if (strcmp(extension, "EXT_texture_webp") == 0) {
        return gso_image_decoder_name(GSO_CODEC_WEBP) ? NULL
                                                      : "needs a build with libwebp (libwebp-dev)";
    }
    if (strcmp(extension, "EXT_texture_avif") == 0) {
        return gso_image_decoder_name(GSO_CODEC_AVIF) ? NULL
                                                      : "needs a build with libavif (libavif-dev)";
    }
    if (strcmp(extension, "KHR_draco_mesh_compression") == 0) {
        return gso_has_draco() ? NULL : GSO_NEEDS_DRACO;
    }
    return "is not supported";
}

static gso_result check_extensions(gso_json *json, const char *key, bool required)
{
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, key);
    for (int i = 0; i < list.count; i++) {
        const char *name = gso_json_string(json, &json->scratch, list.items[i], NULL);
        const char *obstacle = name ? obstacle_to(name) : NULL;
        if (obstacle && required) {
            return gso_json_fail_as(json, GSO_ERROR_UNSUPPORTED, list.items[i], NULL, "%s %s", name,
                                    obstacle);
        }
        if (obstacle) {
            gso_json_warn(json, list.items[i], NULL, "%s %s, so it is ignored", name, obstacle);
        }
    }
    return json->result;
}

static gso_result parse(gso_parser *parser)
{
    gso_span file = {0};
    gso_span text = {0};
    GSO_TRY(read_file(parser, &file));
    GSO_TRY(gso_parse_container(parser, file, &text));
    GSO_TRY(gso_json_tokenize(&parser->json, (const char *)text.data, text.size));
    GSO_TRY(check_version(&parser->json));
    GSO_TRY(check_extensions(&parser->json, "extensionsRequired", true));
    GSO_TRY(check_extensions(&parser->json, "extensionsUsed", false));
    GSO_TRY(gso_parse_buffers(parser));
    GSO_TRY(gso_parse_accessors(parser));
    GSO_TRY(gso_parse_draco(parser));
    GSO_TRY(gso_parse_textures(parser));
    GSO_TRY(gso_parse_materials(parser));
    GSO_TRY(gso_charge_file(parser));
    GSO_TRY(gso_parse_meshes(parser));
    GSO_TRY(gso_parse_nodes(parser));
    GSO_TRY(gso_parse_catalog(parser));
    GSO_TRY(gso_parse_animations(parser));
    GSO_TRY(gso_check_unused_accessors(parser));
    return gso_decode_images(parser);
}

gso_gltf *gso_gltf_parse(const gso_gltf_desc *desc, gso_error *error)
{
    if (!GSO_FLAGGED_DESC_IS_VALID(desc) || !GSO_DESC_IS_VALID(&desc->limits) ||
        (!desc->path && !desc->data)) {
        gso_error_set(error, GSO_ERROR_INVALID_ARGUMENT,
                      "gso_gltf_parse needs an initialised desc with `path` or `data`");
        return NULL;
    }
    gso_arena arena = {.allocator = desc->allocator};
    gso_gltf *gltf = gso_arena_allocate(&arena, 1, sizeof *gltf);
    const char *name = gso_arena_copy_string(&arena, desc->path ? desc->path : "glTF data");
    if (arena.failed) {
        gso_arena_free(&arena);
        gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory for a glTF file");
        return NULL;
    }
    *gltf = (gso_gltf){.arena = arena, .name = name};
    const gso_gltf_limits limits = limits_with_defaults(desc->limits);
    gso_parser parser = {
        .json = {name,
                 limits,
                 limits.max_decoded_size,
                 {.allocator = desc->allocator},
                 desc->logger,
                 error,
                 .strict = desc->strict},
        .desc = desc,
        .gltf = gltf,
    };
    const gso_result result = parse(&parser);
    gso_arena_free(&parser.json.scratch);
    if (result != GSO_OK) {
        gso_gltf_free(gltf);
        return NULL;
    }
    return gltf;
}

void gso_gltf_free(gso_gltf *gltf)
{
    if (gltf) {
        gso_arena arena = gltf->arena;
        gso_arena_free(&arena);
    }
}
