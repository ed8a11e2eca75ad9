/* The sample in docs/headless.md. */
#include "test.h"

static void the_node_in_the_middle(void **state)
{
    gso_context *ctx = test_context(state);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    const gso_node box = gso_node_create(
        ctx, scene,
        &(gso_node_desc){.mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){0})});

    const gso_data_outputs outputs = {
        .depth =
            gso_texture_create(ctx, &(gso_texture_desc){GSO_TEXTURE_2D, GSO_FORMAT_R32F, 64, 64}),
        .ids =
            gso_texture_create(ctx, &(gso_texture_desc){GSO_TEXTURE_2D, GSO_FORMAT_R32UI, 64, 64}),
    };
    gso_scene_render(ctx, scene, &(gso_render_desc){.data_outputs = &outputs});
    uint32_t ids[64][64];
    gso_texture_read(ctx, outputs.ids, ids, sizeof ids);
    const gso_node in_the_middle = gso_scene_find_data_id(ctx, scene, ids[32][32]);

    assert_int_equal(in_the_middle.id, box.id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(the_node_in_the_middle)};
    return RUN_GPU_TESTS(tests);
}
