/* What `gesso inspect` says of a model. */
#include "inspect.h"

#define DEGREES_PER_RADIAN (180.0f / GSO_PI)

const char *codec_name(gso_image_codec codec)
{
    static const char *const names[] = {
        [GSO_CODEC_PNG] = "png",   [GSO_CODEC_JPEG] = "jpeg", [GSO_CODEC_HDR] = "hdr",
        [GSO_CODEC_WEBP] = "webp", [GSO_CODEC_BMP] = "bmp",   [GSO_CODEC_TGA] = "tga",
        [GSO_CODEC_KTX2] = "ktx2", [GSO_CODEC_AVIF] = "avif", [GSO_CODEC_EXR] = "exr",
        [GSO_CODEC_GIF] = "gif",
    };
    return (int)codec < GSO_COUNT(names) ? names[codec] : NULL;
}

static void print_vec3(printer *out, const char *key, gso_vec3 vector)
{
    print_floats(out, key, (const float[]){vector.x, vector.y, vector.z}, 3);
}

static void print_bounds(printer *out, gso_bounds bounds)
{
    print_section_begin(out, "bounds");
    print_vec3(out, "min", bounds.min);
    print_vec3(out, "max", bounds.max);
    print_section_end(out);
}

static void print_counts(printer *out, const gso_gltf *gltf)
{
    static const struct {
        gso_gltf_kind kind;
        const char *key;
    } lists[] = {
        {GSO_GLTF_SCENE, "scenes"},         {GSO_GLTF_NODE, "nodes"},
        {GSO_GLTF_MESH, "meshes"},          {GSO_GLTF_PRIMITIVE, "primitives"},
        {GSO_GLTF_MATERIAL, "materials"},   {GSO_GLTF_TEXTURE, "textures"},
        {GSO_GLTF_IMAGE, "images"},         {GSO_GLTF_SKIN, "skins"},
        {GSO_GLTF_ANIMATION, "animations"}, {GSO_GLTF_CAMERA, "cameras"},
        {GSO_GLTF_LIGHT, "lights"},         {GSO_GLTF_VARIANT, "variants"},
    };
    print_section_begin(out, "counts");
    for (int index = 0; index < GSO_COUNT(lists); index++) {
        print_number(out, lists[index].key, gso_gltf_metadata(gltf, lists[index].kind, 0).count);
    }
    print_section_end(out);
}

typedef void describer(printer *out, const model_survey *survey, int index);

/* A row for each thing of a kind, with its index, its name and what `describe` adds. */
static void print_things(printer *out, const model_survey *survey, const char *key,
                         gso_gltf_kind kind, describer *describe)
{
    print_list_begin(out, key);
    for (int index = 0; index < gso_gltf_metadata(survey->gltf, kind, 0).count; index++) {
        print_row_begin(out);
        print_number(out, "index", index);
        print_text(out, "name", gso_gltf_metadata(survey->gltf, kind, index).name);
        if (describe) {
            describe(out, survey, index);
        }
        print_row_end(out);
    }
    print_list_end(out);
}

static void describe_node(printer *out, const model_survey *survey, int index)
{
    const gso_metadata node = gso_gltf_metadata(survey->gltf, GSO_GLTF_NODE, index);
    const drawn_geometry *geometry = &survey->nodes[index].geometry;
    print_index(out, "parent", node.parent);
    print_index(out, "mesh", node.mesh);
    if (out->is_json || node.mesh >= 0) {
        print_number(out, "triangles", geometry->triangles);
    }
    if (geometry->has_bounds) {
        print_bounds(out, geometry->bounds);
    } else {
        print_text(out, "bounds", NULL);
    }
}

static void describe_material(printer *out, const model_survey *survey, int index)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    gso_material_desc material = {0};
    gso_material_get_desc(survey->ctx, gso_model_material(survey->ctx, survey->model, index),
                          &material);
    const gso_color color = material.base_color.value;
    print_text(out, "alpha_mode", modes[material.transparency]);
    print_flag(out, "double_sided", material.double_sided);
    print_flag(out, "unlit", material.shading == GSO_SHADING_UNLIT);
    print_floats(out, "base_color", (const float[]){color.r, color.g, color.b, color.a}, 4);
    print_float(out, "metallic", material.metallic);
    print_float(out, "roughness", material.roughness.value);
}

static void describe_texture(printer *out, const model_survey *survey, int index)
{
    const gso_gltf_texture_info texture = gso_gltf_get_texture_info(survey->gltf, index);
    const bool is_read = texture.image >= 0;
    print_index(out, "image", texture.image);
    print_text(out, "image_name", is_read ? texture.label : NULL);
    print_text(out, "codec", is_read ? codec_name(texture.codec) : NULL);
    print_index(out, "width", is_read ? texture.width : -1);
    print_index(out, "height", is_read ? texture.height : -1);
    print_number(out, "bytes", (int64_t)texture.file_size);
}

static void describe_animation(printer *out, const model_survey *survey, int index)
{
    gso_animation_info info = {0};
    gso_animation_get_info(survey->ctx, gso_model_animation(survey->ctx, survey->model, index),
                           &info);
    print_float(out, "duration", (float)info.duration);
}

static void print_placement(printer *out, gso_context *ctx, gso_node node, gso_gltf_kind kind)
{
    gso_node_info info = {0};
    gso_node_get_info(ctx, node, &info);
    print_text(out, "name", gso_node_metadata(ctx, node, kind).name);
    print_index(out, "node", gso_node_metadata(ctx, node, GSO_GLTF_NODE).index);
    print_vec3(out, "position", info.world_position);
}

static void print_cameras(printer *out, const model_survey *survey)
{
    gso_model_info model = {0};
    gso_model_get_info(survey->ctx, survey->model, &model);
    print_list_begin(out, "cameras");
    for (int index = 0; index < model.camera_count; index++) {
        gso_camera camera;
        if (gso_model_get_camera(survey->ctx, survey->model, survey->root, index, &camera)) {
            continue; /* it is in another scene */
        }
        const bool is_orthographic = camera.orthographic_height > 0.0f;
        print_row_begin(out);
        print_number(out, "index", index);
        print_placement(out, survey->ctx, camera.node, GSO_GLTF_CAMERA);
        print_text(out, "type", is_orthographic ? "orthographic" : "perspective");
        print_float(out, is_orthographic ? "height" : "fov",
                    is_orthographic ? camera.orthographic_height : camera.fov * DEGREES_PER_RADIAN);
        print_float(out, "near", camera.near_plane);
        print_float(out, "far", camera.far_plane);
        print_row_end(out);
    }
    print_list_end(out);
}

static void print_lights(printer *out, const model_survey *survey)
{
    static const char *const types[] = {NULL, "directional", "point", "spot"};
    print_list_begin(out, "lights");
    for (int index = 0; index < survey->node_count; index++) {
        const gso_node node = survey->nodes[index].node;
        gso_node_info info;
        if (!node.id || gso_node_get_info(survey->ctx, node, &info) || !info.light.type) {
            continue;
        }
        const gso_color color = info.light.color.value;
        print_row_begin(out);
        print_number(out, "index", gso_node_metadata(survey->ctx, node, GSO_GLTF_LIGHT).index);
        print_placement(out, survey->ctx, node, GSO_GLTF_LIGHT);
        print_text(out, "type", types[info.light.type]);
        print_vec3(out, "color", (gso_vec3){color.r, color.g, color.b});
        print_float(out, "intensity", info.light.intensity.value);
        print_row_end(out);
    }
    print_list_end(out);
}

void print_model(printer *out, const model_survey *survey)
{
    const gso_gltf_info file = gso_gltf_get_info(survey->gltf);
    print_text(out, "generator", file.generator);
    print_text(out, "copyright", file.copyright);
    print_index(out, "scene", gso_node_metadata(survey->ctx, survey->root, GSO_GLTF_SCENE).index);
    print_number(out, "triangles", survey->geometry.triangles);
    print_number(out, "vertices", survey->geometry.vertices);
    print_number(out, "primitives", survey->geometry.primitives);
    print_bounds(out, survey->geometry.bounds);
    print_counts(out, survey->gltf);
    print_things(out, survey, "scenes", GSO_GLTF_SCENE, NULL);
    print_things(out, survey, "nodes", GSO_GLTF_NODE, describe_node);
    print_things(out, survey, "meshes", GSO_GLTF_MESH, NULL);
    print_things(out, survey, "materials", GSO_GLTF_MATERIAL, describe_material);
    print_things(out, survey, "textures", GSO_GLTF_TEXTURE, describe_texture);
    print_things(out, survey, "animations", GSO_GLTF_ANIMATION, describe_animation);
    print_cameras(out, survey);
    print_lights(out, survey);
    print_things(out, survey, "variants", GSO_GLTF_VARIANT, NULL);
    print_texts(out, "extensions_used", file.extensions_used, file.extensions_used_count);
    print_texts(out, "extensions_required", file.extensions_required,
                file.extensions_required_count);
}
