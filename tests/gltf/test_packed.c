/* The corpus's compressed models against their plain twins, and a build without Draco. */
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 96
};

#ifdef TEST_HAS_DRACO
static const bool has_draco = true;
#else
static const bool has_draco = false;
#endif

typedef struct picture {
    uint8_t bytes[SIZE * SIZE * 4];
} picture;

typedef struct exhibit {
    gso_context *ctx;
    gso_model model;
    gso_scene scene;
    gso_node root;
} exhibit;

static exhibit exhibit_of(gso_context *ctx, gso_model model)
{
    assert_created(ctx, model);
    const gso_scene scene = gso_scene_create(ctx, NULL);
    return (exhibit){ctx, model, scene, gso_model_instantiate(ctx, model, scene, NULL)};
}

static exhibit open_exhibit(gso_context *ctx, const char *relative)
{
    return exhibit_of(ctx, gso_model_load(ctx, test_corpus_path(relative).text));
}

static void pose(const exhibit *shown, int animation)
{
    const gso_play_desc play = {gso_model_animation(shown->ctx, shown->model, animation), 0.4};
    assert_ok(shown->ctx, gso_node_play(shown->ctx, shown->root, &play));
}

static void draw(const exhibit *shown, const gso_render_desc *render, picture *drawn)
{
    gso_image image;
    assert_ok(shown->ctx, gso_scene_render(shown->ctx, shown->scene, render));
    assert_ok(shown->ctx, gso_target_to_image(shown->ctx, render->target, &image));
    memcpy(drawn->bytes, image.pixels, sizeof drawn->bytes);
    gso_image_free(&image);
}

/* Colours and normals must differ by a mean of less than 1 in 255, as the corpus's README says. */
static void assert_look_alike(const exhibit *packed, const exhibit *plain)
{
    gso_bounds box;
    assert_ok(plain->ctx, gso_node_get_bounds(plain->ctx, plain->root, &box));
    const gso_vec3 center = gso_vec3_scale(gso_vec3_add(box.min, box.max), 0.5f);
    const float reach = gso_vec3_distance(box.min, box.max);
    gso_render_desc render = {
        .target = gso_target_create(plain->ctx, &(gso_target_desc){SIZE, SIZE}),
        .camera = {gso_vec3_add(center, (gso_vec3){0.7f * reach, 0.4f * reach, 0.7f * reach}),
                   center},
    };
    for (render.view = GSO_VIEW_BASE_COLOR; render.view <= GSO_VIEW_NORMAL; render.view++) {
        picture ours;
        picture theirs;
        draw(packed, &render, &ours);
        draw(plain, &render, &theirs);
        double difference = 0;
        int covered = 0;
        for (size_t i = 0; i < sizeof ours.bytes; i++) {
            difference += abs(ours.bytes[i] - theirs.bytes[i]);
            covered += i % 4 == 3 && theirs.bytes[i] > 0;
        }
        assert_in_range(covered, SIZE * SIZE / 25, SIZE * SIZE - 1);
        assert_near(difference / sizeof ours.bytes, 0, 1);
    }
}

static void assert_twins(const exhibit *packed, const exhibit *plain)
{
    gso_model_info info;
    assert_ok(plain->ctx, gso_model_get_info(plain->ctx, plain->model, &info));
    assert_look_alike(packed, plain);
    for (int animation = 0; animation < info.animation_count; animation++) {
        pose(packed, animation);
        pose(plain, animation);
        assert_look_alike(packed, plain);
    }
}

static void draco_models_match_their_twins(void **state)
{
    static const char *const names[] = {"Box", "CesiumMan", "CesiumMilkTruck",
                                        "MorphPrimitivesTest", "RiggedFigure"};
    if (!has_draco) {
        skip();
    }
    for (int i = 0; i < GSO_COUNT(names); i++) {
        exhibit twins[2];
        for (int twin = 0; twin < 2; twin++) {
            char path[128];
            snprintf(path, sizeof path, "extensions/draco/%s/%s/%s.gltf", names[i],
                     twin ? "plain" : "draco", names[i]);
            twins[twin] = open_exhibit(test_context(state), path);
        }
        assert_twins(&twins[0], &twins[1]);
    }
}

static void packed_foxes_match_the_fox(void **state)
{
    static const char *const paths[] = {"extensions/packed/fox-pack-cz.glb",
                                        "extensions/packed/fox-pack-khr.glb",
                                        "extensions/packed/fox-gt-draco-webp.glb"};
    const bool has_last = has_draco && gso_image_decoder_name(GSO_CODEC_WEBP);
    for (int i = 0; i < GSO_COUNT(paths) - !has_last; i++) {
        const exhibit packed = open_exhibit(test_context(state), paths[i]);
        const exhibit plain = open_exhibit(test_context(state), "gltf/models/Fox/Fox.gltf");
        assert_twins(&packed, &plain);
    }
}

/* The cubes come with a plain copy, which is read once the extension's name is spoilt. */
static void meshopt_cubes_match_their_fallback(void **state)
{
    gso_context *ctx = test_context(state);
    const char *relative = "extensions/models/MeshoptCubeTest/MeshoptCubeTest.gltf";
    const test_path path = test_corpus_path(relative);
    size_t size = 0;
    char *text = test_read_file(path.text, &size);
    for (char *name = strstr(text, "KHR_meshopt"); name; name = strstr(name, "KHR_meshopt")) {
        name[0] = 'X';
    }
    gso_gltf *gltf = gso_gltf_parse(&(gso_gltf_desc){path.text, text, size}, NULL);
    const exhibit plain = exhibit_of(ctx, gso_model_create(ctx, &(gso_model_desc){gltf}));
    gso_gltf_free(gltf);
    free(text);
    const exhibit packed = open_exhibit(ctx, relative);
    assert_twins(&packed, &plain);
}

static void without_draco_the_package_is_named_or_the_fallback_used(void **state)
{
    (void)state;
    if (has_draco) {
        skip();
    }
    sample file;
    sample_open(&file);
    sample_edit(&file, "'material': 0", "'extensions': {'KHR_draco_mesh_compression': {}}");
    gso_gltf *gltf = sample_parse(&file);
    assert_non_null(gltf);
    gso_gltf_free(gltf);
    sample_edit(&file, "'bufferView': 0, ", "");
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_UNSUPPORTED, "libdraco-dev");
    sample_add(&file, "'extensionsRequired': ['KHR_draco_mesh_compression']");
    assert_null(sample_parse(&file));
    assert_error(&file.error, file.error.code, GSO_ERROR_UNSUPPORTED,
                 "extensionsRequired[0]: KHR_draco_mesh_compression needs a build with Draco "
                 "(libdraco-dev)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(draco_models_match_their_twins),
        GPU_TEST(packed_foxes_match_the_fox),
        GPU_TEST(meshopt_cubes_match_their_fallback),
        cmocka_unit_test(without_draco_the_package_is_named_or_the_fallback_used),
    };
    return RUN_GPU_TESTS(tests);
}
