/* A handle that a getter lends is its owner's: destroying it is refused, and changes nothing. */
#include "drawing.h"

#include <string.h>

#define assert_lent(ctx, destroy, handle)                                                          \
    do {                                                                                           \
        assert_refused(ctx, destroy(ctx, handle), GSO_ERROR_INVALID_ARGUMENT, "lent");             \
        assert_true(gso_object_is_alive(ctx, (handle).id));                                        \
    } while (0)

static size_t count_of(const gso_context *ctx, const char *kind, const char *label)
{
    return gso_usage_total(ctx, kind, label).count;
}

static gso_texture create_texture(gso_context *ctx, gso_format format)
{
    return gso_texture_create(
        ctx, &(gso_texture_desc){.format = format, .width = 4, .height = 4, .label = "mine"});
}

static void a_node_lends_its_mesh_and_material(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_node_desc desc = {
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){.label = "mine"}),
        .material = gso_material_create(ctx, &(gso_material_desc){.shading = GSO_SHADING_UNLIT,
                                                                  .base_color = {{0, 1, 0, 1}},
                                                                  .label = "mine"}),
    };
    const gso_node first = gso_node_create(ctx, scene, &desc);
    const gso_node second = gso_node_create(ctx, scene, &desc);
    gso_node_info info;
    assert_ok(ctx, gso_node_get_info(ctx, first, &info));
    assert_ok(ctx, gso_mesh_destroy(ctx, desc.mesh));
    assert_ok(ctx, gso_material_destroy(ctx, desc.material));
    assert_lent(ctx, gso_mesh_destroy, info.mesh);
    assert_lent(ctx, gso_material_destroy, info.material);

    assert_ok(ctx, gso_node_destroy(ctx, first));
    const gso_target target =
        gso_target_create(ctx, &(gso_target_desc){8, 8, .depth.format = GSO_FORMAT_DEPTH24});
    assert_ok(ctx, gso_scene_render(ctx, scene,
                                    &(gso_render_desc){target, .tone_map = GSO_TONE_MAP_NONE}));
    assert_color(read_pixel(ctx, target, 4, 4), 0, 255, 0, 255);
    assert_ok(ctx, gso_node_destroy(ctx, second));
    assert_int_equal(count_of(ctx, "mesh", "mine") + count_of(ctx, "material", "mine"), 0);
}

static void a_target_lends_its_textures(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_target_desc desc = {
        .colors = {{.format = GSO_FORMAT_RGBA8}, {create_texture(ctx, GSO_FORMAT_RGBA8)}},
        .depth = {create_texture(ctx, GSO_FORMAT_DEPTH24)},
        .label = "mine"};
    const gso_target target = gso_target_create(ctx, &desc);
    gso_target_info info;
    assert_ok(ctx, gso_target_get_info(ctx, target, &info));
    assert_lent(ctx, gso_texture_destroy, gso_target_texture(ctx, target));
    assert_lent(ctx, gso_texture_destroy, info.color_textures[1]);
    assert_lent(ctx, gso_texture_destroy, info.depth_texture);

    const gso_texture shared = gso_texture_share(ctx, info.color_textures[0]);
    assert_ok(ctx, gso_texture_destroy(ctx, desc.colors[1].texture));
    assert_ok(ctx, gso_texture_destroy(ctx, desc.depth.texture));
    assert_ok(ctx, gso_target_destroy(ctx, target));
    assert_int_equal(count_of(ctx, "texture", "mine"), 1);
    assert_ok(ctx, gso_target_destroy(ctx, gso_texture_target(ctx, shared)));
    assert_ok(ctx, gso_texture_destroy(ctx, shared));
    assert_int_equal(count_of(ctx, "texture", "mine"), 0);
}

static void a_material_lends_its_maps_and_bindings(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_texture texture = create_texture(ctx, GSO_FORMAT_RGBA8);
    const gso_binding binding = gso_bind_texture("noise", texture, gso_sampler_create(ctx, NULL));
    gso_material_desc desc = {
        .base_color_map.texture = texture,
        .surface.code = "uniform sampler2D noise;\n"
                        "void gso_surface(inout gso_surface_data surface) {}",
        .bindings = &binding,
        .binding_count = 1,
    };
    const gso_material material = gso_material_create(ctx, &desc);
    assert_created(ctx, material);
    assert_ok(ctx, gso_material_set_binding(ctx, material, binding));
    assert_ok(ctx, gso_texture_destroy(ctx, texture));
    for (int round = 0; round < 2; round++) {
        assert_ok(ctx, gso_material_get_desc(ctx, material, &desc));
        assert_lent(ctx, gso_texture_destroy, desc.base_color_map.texture);
        assert_lent(ctx, gso_sampler_destroy, desc.base_color_map.sampler);
        assert_lent(ctx, gso_texture_destroy, desc.bindings[0].texture);
        assert_lent(ctx, gso_sampler_destroy, desc.bindings[0].sampler);
        assert_ok(ctx, gso_material_update(ctx, material, &desc));
    }
    assert_ok(ctx, gso_material_destroy(ctx, material));
    assert_int_equal(count_of(ctx, "texture", "mine"), 0);
}

static void a_model_lends_its_materials_and_animations(void **state)
{
    gso_context *ctx = test_context(state);
    const char *text = "{\"asset\": {\"version\": \"2.0\"}, \"materials\": [{\"name\": \"mine\"}],"
                       " \"animations\": [{\"name\": \"mine\"}]}";
    gso_gltf *gltf = gso_gltf_parse(&(gso_gltf_desc){.data = text, .size = strlen(text)}, NULL);
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    gso_gltf_free(gltf);
    assert_lent(ctx, gso_material_destroy, gso_model_material(ctx, model, 0));
    assert_lent(ctx, gso_animation_destroy, gso_model_animation(ctx, model, 0));
    assert_lent(ctx, gso_animation_destroy, gso_model_find_animation(ctx, model, "mine"));
    assert_int_equal(count_of(ctx, NULL, "mine"), 2);
    assert_ok(ctx, gso_model_destroy(ctx, model));
    assert_int_equal(count_of(ctx, NULL, "mine"), 0);
}

static void an_atlas_and_a_stream_lend_their_storage(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){16, .label = "mine"});
    uint8_t texel[4] = {0};
    gso_sprite sprite;
    assert_ok(ctx, gso_atlas_add(ctx, atlas, &(gso_image){.width = 1, .height = 1, .pixels = texel},
                                 &sprite));
    assert_lent(ctx, gso_texture_destroy, sprite.texture);

    const gso_stream stream = gso_stream_create(ctx, &(gso_stream_desc){.label = "mine"});
    gso_buffer_range range;
    assert_ok(ctx, gso_stream_write(ctx, stream, texel, sizeof texel, &range));
    assert_lent(ctx, gso_buffer_destroy, range.buffer);
    assert_ok(ctx, gso_atlas_destroy(ctx, atlas));
    assert_ok(ctx, gso_stream_destroy(ctx, stream));
    assert_int_equal(count_of(ctx, NULL, "mine"), 0);
}

static void a_layer_can_lend_and_a_reused_slot_is_not_lent(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_sampler lent = gso_sampler_create(ctx, NULL);
    assert_int_equal(gso_object_lend(ctx, lent.id), lent.id);
    assert_lent(ctx, gso_sampler_destroy, lent);
    assert_ok(ctx, gso_object_destroy_lent(ctx, lent.id));
    assert_refused(ctx, gso_object_destroy_lent(ctx, lent.id), GSO_ERROR_STALE_HANDLE, "stale");
    assert_ok(ctx, gso_object_destroy_lent(ctx, gso_object_lend(ctx, 0)));
    assert_ok(ctx, gso_sampler_destroy(ctx, gso_sampler_create(ctx, NULL)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_node_lends_its_mesh_and_material),
        GPU_TEST(a_target_lends_its_textures),
        GPU_TEST(a_material_lends_its_maps_and_bindings),
        GPU_TEST(a_model_lends_its_materials_and_animations),
        GPU_TEST(an_atlas_and_a_stream_lend_their_storage),
        GPU_TEST(a_layer_can_lend_and_a_reused_slot_is_not_lent),
    };
    return RUN_GPU_TESTS(tests);
}
