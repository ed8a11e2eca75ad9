/* glTF and GLB. What parses is also instantiated, posed and picked. */
#include "fuzz.h"

static void use(gso_context *ctx, const gso_gltf *gltf)
{
    const gso_scope scope = gso_scope_create(ctx, &(gso_scope_desc){0});
    gso_scope_use(ctx, scope);
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_node root = gso_model_instantiate(ctx, model, scene, NULL);
    gso_node_play(ctx, root, &(gso_play_desc){gso_model_animation(ctx, model, 0), 0.4});
    gso_scene_advance(ctx, scene, 0.3);
    gso_pick pick;
    gso_scene_pick(ctx, scene, &(gso_pick_desc){{{0.1f, 0.1f, 9.0f}, {0, 0, -1}}}, &pick);
    require(gso_scope_destroy(ctx, scope) == GSO_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static gso_context *ctx;
    static const uint8_t zeroes[4096];
    ctx = ctx ? ctx : gso_headless_create(&(gso_headless_desc){0}, NULL);
    const gso_gltf_desc desc = {
        .path = "models/input.gltf",
        .data = data,
        .size = size,
        .limits = {.max_decoded_size = 1 << 24, .max_image_pixels = 1 << 14, .max_elements = 4096},
        .files = {open_any, .user = &(gso_file){zeroes, sizeof zeroes}},
        .generate_tangents = true,
    };
    gso_gltf *gltf = gso_gltf_parse(&desc, NULL);
    if (gltf) {
        use(ctx, gltf);
    }
    gso_gltf_free(gltf);
    return 0;
}
