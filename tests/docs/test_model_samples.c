/* The samples in docs/models.md and docs/limits.md. */
#include "test.h"

#include <string.h>

static int spawned;

static void spawn(const char *json, gso_vec3 position)
{
    assert_string_equal(json, "{\"enemy\": \"bat\"}");
    assert_near(position.x, 3, 0);
    spawned++;
}

static void populate(gso_context *ctx, gso_node node)
{
    gso_node_info info;
    for (; node.id && gso_node_get_info(ctx, node, &info) == GSO_OK; node = info.next_sibling) {
        const char *extras = gso_node_metadata(ctx, node, GSO_GLTF_NODE).extras;
        if (extras) {
            spawn(extras, info.world_position);
        }
        populate(ctx, info.first_child);
    }
}

static void a_level_is_populated_from_its_extras(void **state)
{
    static const char level[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"translation\": [3, 0, 0], "
        "\"children\": [1, 2]}, {}, {\"extras\": {\"enemy\": \"bat\"}}]}";
    gso_context *ctx = test_context(state);
    gso_gltf *gltf = gso_gltf_parse(&(gso_gltf_desc){.data = level, .size = strlen(level)}, NULL);
    const gso_model model = gso_model_create(ctx, &(gso_model_desc){gltf});
    gso_gltf_free(gltf);
    populate(ctx, gso_model_instantiate(ctx, model, gso_scene_create(ctx, NULL), NULL));
    assert_int_equal(spawned, 1);
}

static gso_gltf *parse_upload(const void *bytes, size_t size, gso_error *error)
{
    const gso_gltf_desc desc = {
        .data = bytes,
        .size = size,
        .limits = {.max_decoded_size = 256 << 20, .max_image_pixels = 4096 * UINT64_C(4096)},
    };
    return gso_gltf_parse(&desc, error);
}

static void a_small_upload_that_asks_for_much_is_refused(void **state)
{
    (void)state;
    static const char upload[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"accessors\": [{\"componentType\": 5126, \"count\": "
        "3999999, \"type\": \"VEC3\"}], "
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}]}";
    gso_error error;
    assert_null(parse_upload(upload, strlen(upload), &error));
    assert_error(&error, error.code, GSO_ERROR_LIMIT, "would pass max_decoded_size, 268435456");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(a_level_is_populated_from_its_extras),
        cmocka_unit_test(a_small_upload_that_asks_for_much_is_refused),
    };
    return RUN_GPU_TESTS(tests);
}
