/* A scene with a little of everything, for the tests of host state, context loss and failing
 * allocations. */
#include "workload.h"

#include "workload_inset.h"

#include <string.h>

enum {
    SCENE,
    ENVIRONMENT,
    TARGET,
    INSET = WORKLOAD_HANDLE_COUNT - INSET_HANDLE_COUNT
};

/* A triangle with a PNG and a Basis texture, a skin, a morph target, and an animation that moves
 * its joint and changes its material. */
static const char model_text[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0, \"skin\": 0, \"weights\": "
    "[0.25]}, {}], \"skins\": [{\"joints\": [1]}], \"meshes\": [{\"primitives\": "
    "[{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1, \"JOINTS_0\": 3, \"WEIGHTS_0\": 4},"
    " \"targets\": [{\"POSITION\": 0}], \"material\": 0}]}], \"materials\": "
    "[{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}, \"metallicFactor\": "
    "0}, \"emissiveFactor\": [1, 1, 1], \"emissiveTexture\": {\"index\": 1}}], \"textures\": "
    "[{\"source\": 0}, {\"extensions\": {\"KHR_texture_basisu\": {\"source\": 1}}}], "
    "\"animations\": [{\"channels\": [{\"sampler\": 1, \"target\": {\"path\": \"pointer\", "
    "\"extensions\": {\"KHR_animation_pointer\": {\"pointer\": "
    "\"/materials/0/pbrMetallicRoughness/roughnessFactor\"}}}}, {\"sampler\": 0, "
    "\"target\": {\"node\": 1, \"path\": \"translation\"}}], \"samplers\": [{\"input\": 2, "
    "\"output\": 5}, {\"input\": 2, \"output\": 2}]}], "
    "\"accessors\": [{\"bufferView\": 0, \"byteOffset\": 0, \"count\": 3, "
    "\"type\": \"VEC3\", \"componentType\": 5126}, {\"bufferView\": 0, \"byteOffset\": 36, "
    "\"count\": 3, \"type\": \"VEC2\", \"componentType\": 5126}, {\"bufferView\": 0, "
    "\"byteOffset\": 60, \"count\": 2, \"type\": \"SCALAR\", \"componentType\": 5126}, "
    "{\"bufferView\": 0, \"byteOffset\": 68, \"count\": 3, \"type\": \"VEC4\", "
    "\"componentType\": 5121}, {\"bufferView\": 0, \"byteOffset\": 80, \"count\": 3, \"type\": "
    "\"VEC4\", \"componentType\": 5121, \"normalized\": true}, {\"bufferView\": 0, "
    "\"byteOffset\": 0, \"count\": 2, \"type\": \"VEC3\", \"componentType\": 5126}], "
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 92}], \"buffers\": [{\"byteLength\": 92,"
    " \"uri\": \"data:;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBA"
    "AAAAAAAAAAAAABBAAAAAAAAgD8AAAAAAAAAAAAAAAD/AAAA/wAAAP8AAAA=\"}], \"images\": [{\"uri\": \""
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEH"
    "AAH/4iOeWQAAAABJRU5ErkJggg==\"}, {\"uri\": \"data:image/ktx2;base64,"
    "q0tUWCAyMLsNChoKAAAAAAEAAAAEAAAABAAAAAAAAAAAAAAAAQAAAAEAAAAAAAAAaAAAABwAAAAAAAAAAAAAAAAA"
    "AAAAAAAAAAAAAAAAAACEAAAAAAAAABAAAAAAAAAAEAAAAAAAAAAcAAAAAAAAAAIAGACmAQIAAAAAAAAAAAAAAAAA"
    "FwXP4x8AAAAAAAAAAAAAAA=="
    "\"}]}";

static gso_result result_of(const gso_context *ctx, uint64_t id)
{
    return id ? GSO_OK : gso_last_error(ctx)->code;
}

static gso_result add_model(gso_context *ctx, gso_scene scene)
{
    const gso_gltf_desc file = {
        .data = model_text, .size = strlen(model_text), .allocator = *gso_context_allocator(ctx)};
    gso_error error;
    gso_gltf *gltf = gso_gltf_parse(&file, &error);
    if (!gltf) {
        return gso_context_fail(ctx, error.code, "%s", error.message);
    }
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){.gltf = gltf});
    gso_gltf_free(gltf);
    const gso_node root = model.id ? gso_model_instantiate(ctx, model, scene, NULL) : (gso_node){0};
    if (!root.id) {
        return gso_last_error(ctx)->code;
    }
    return gso_node_play(
        ctx, root, &(gso_play_desc){.animation = gso_model_animation(ctx, model, 0), .time = 0.5});
}

static gso_result add_props(gso_context *ctx, gso_scene scene)
{
    const gso_mesh box = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0});
    const gso_material_desc veil = {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_BLEND,
                                    .base_color = {{0, 1, 0, 0.5f}}};
    const gso_material material = box.id ? gso_material_create(ctx, &veil) : (gso_material){0};
    const gso_node_desc nodes[] = {
        {.mesh = box, .material = material, .position = {1, 0, 1}, .name = "veil"},
        {.light = {GSO_LIGHT_DIRECTIONAL, .direction = {-1, 0.5f, -1}, .shadows = true}},
        {.light = {GSO_LIGHT_POINT, .shadows = true, .size = 0.2f}, .position = {0, 1, 1}},
    };
    gso_result result = result_of(ctx, material.id);
    for (int i = 0; i < GSO_COUNT(nodes) && result == GSO_OK; i++) {
        result = result_of(ctx, gso_node_create(ctx, scene, &nodes[i]).id);
    }
    return result ? result
                  : gso_scene_add_box(ctx, scene, (gso_bounds){.max = {1, 1, 1}},
                                      (gso_color){1, 0, 0, 1});
}

/* Glass, and a spot light that shines on it through a mask. */
static gso_result add_window(gso_context *ctx, gso_scene scene)
{
    const gso_material_desc materials[] = {
        {.transmission = 1, .thickness = 0.2f},
        {GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK, .base_color = {{1, 0, 1, 0.8f}}},
    };
    const gso_node_desc spot = {.light = {GSO_LIGHT_SPOT, .range = 6, .shadows = true},
                                .position = {-0.5f, 0, 3}};
    gso_node_desc node = {.mesh =
                              gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){.size.x = 0.6f})};
    gso_result result = result_of(ctx, node.mesh.id);
    for (int i = 0; i < GSO_COUNT(materials) && result == GSO_OK; i++) {
        node.material = gso_material_create(ctx, &materials[i]);
        node.position = (gso_vec3){-0.3f, -0.5f + 0.7f * (float)i, 0.5f + (float)i};
        result = result_of(ctx, node.material.id ? gso_node_create(ctx, scene, &node).id : 0);
    }
    return result ? result : result_of(ctx, gso_node_create(ctx, scene, &spot).id);
}

/* A mask with mipmaps and a lightmap, which is read through a premultiplied copy. */
static gso_result add_fence(gso_context *ctx, gso_scene scene)
{
    static const uint8_t texels[] = {255, 255, 0, 255, 0, 0, 0, 0};
    const gso_texture_desc bars = {
        .width = 2, .height = 1, .level_count = GSO_ALL_LEVELS, .data = texels, .keep_copy = true};
    const gso_material_map map = {gso_texture_create(ctx, &bars), .scale = {5, 1}};
    const gso_material_desc fence = {GSO_SHADING_LAMBERT, GSO_TRANSPARENCY_MASK,
                                     .base_color_map = map, .lightmap = map};
    gso_node_desc node = {.position = {0.8f, -0.8f, 1}};
    node.material = map.texture.id ? gso_material_create(ctx, &fence) : (gso_material){0};
    node.mesh =
        node.material.id ? gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0}) : (gso_mesh){0};
    return result_of(ctx, node.mesh.id ? gso_node_create(ctx, scene, &node).id : 0);
}

static gso_result create(gso_context *ctx, uint64_t handles[WORKLOAD_HANDLE_COUNT])
{
    gso_color light[] = {{0.1f, 0.2f, 0.4f, 1}, {0.4f, 0.2f, 0.1f, 1}};
    const gso_image panorama = {2, 1, GSO_FORMAT_RGBA32F, .pixels = light};
    const gso_scene scene = gso_scene_create(ctx, NULL);
    handles[SCENE] = scene.id;
    const gso_target_desc target = {64, 64, .depth.format = GSO_FORMAT_DEPTH24};
    handles[TARGET] = scene.id ? gso_target_create(ctx, &target).id : 0;
    if (!handles[TARGET] || add_model(ctx, scene) || add_props(ctx, scene) ||
        add_window(ctx, scene) || add_fence(ctx, scene) || inset_create(ctx, handles + INSET)) {
        return gso_last_error(ctx)->code;
    }
    /* It comes last, so that a failure above does not wait for its prefiltering. */
    handles[ENVIRONMENT] =
        gso_environment_create(ctx, &(gso_environment_desc){.image = &panorama}).id;
    return result_of(ctx, handles[ENVIRONMENT]);
}

static gso_result run(gso_context *ctx, const uint64_t handles[WORKLOAD_HANDLE_COUNT],
                      uint8_t output[WORKLOAD_OUTPUT_SIZE])
{
    const gso_render_desc desc = {
        .target = {handles[TARGET]},
        .environment = {handles[ENVIRONMENT]},
        .background = GSO_BACKGROUND_ENVIRONMENT,
        .shadows = {.resolution = 64, .cascade_count = 2, .fading = true},
        .samples = 4,
        .antialiasing = &(gso_antialiasing){.alpha_to_coverage = true},
        .keep_depth = true,
        .depth_prepass = GSO_DEPTH_PREPASS_ON,
    };
    const gso_scene scene = {handles[SCENE]};
    gso_result result = gso_scene_prepare(ctx, scene, &desc, NULL);
    result = result ? result : gso_pass_begin(ctx, &(gso_pass_desc){desc.target});
    result = result ? result : gso_pass_end(ctx);
    result = result ? result : gso_scene_render(ctx, scene, &desc);
    result = result ? result : inset_draw(ctx, handles + INSET, desc.target);
    return result ? result : gso_target_read(ctx, desc.target, output, WORKLOAD_OUTPUT_SIZE);
}

const workload scene_workload = {"scene", create, run};
