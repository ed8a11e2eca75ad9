/* Files as exporters really write them. */
#include "staging.h"

static void normals_and_tangents_that_are_not_numbers_give_flat_faces(void **state)
{
    static const float broken[16] = {NAN, NAN, NAN, 0, 0, 0, INFINITY};
    stage set;
    sample file;
    open_both(&set, &file, state);
    set.render.view = GSO_VIEW_NORMAL;
    SAMPLE_ADD_ARRAY(&file, broken, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(&file, broken, "'componentType': 5126, 'count': 4, 'type': 'VEC4'");
    sample_edit(&file, "'POSITION': 0,", "'POSITION': 0, 'NORMAL': 3, 'TANGENT': 4,");
    sample_edit(&file, "'indices': 1,", "'indices': 1, 'targets': [{'NORMAL': 3}],");
    assert_pixel(draw_sample(&set, &file), 128, 128, 255, 255, 1);

    sample_edit(&file, "{'NORMAL': 3}", "{'NORMAL': 3}, {'POSITION': 3}");
    assert_null(sample_parse(&file));
    assert_non_null(strstr(file.error.message, "accessors[3]: it holds a number that is not"));
}

/* White bars on transparent black, of which three fit in a pixel. */
static void a_fine_fence_keeps_its_share_and_its_colour(void **state)
{
    enum {
        WIDTH = 3 * 8 * STAGE_SIZE
    };
    static const char *const modes[] = {"'alphaMode': 'MASK', 'pbr", "'alphaMode': 'BLEND', 'pbr"};
    static uint8_t texels[WIDTH][4];
    for (int i = 0; i < WIDTH; i++) {
        memset(texels[i], i % 8 < 3 ? 255 : 0, sizeof texels[i]);
    }
    gso_encoded_image png;
    assert_int_equal(gso_image_encode(&(gso_image){WIDTH, 1, GSO_FORMAT_RGBA8, .pixels = texels},
                                      &(gso_image_save_desc){GSO_CODEC_PNG}, &png, NULL),
                     GSO_OK);
    for (int mode = 0; mode < GSO_COUNT(modes); mode++) {
        stage set;
        sample file;
        open_both(&set, &file, state);
        paint_sample(&file, "'uri': 'fence.png'");
        sample_edit(&file, "'pbr", modes[mode]);
        file.files[1] = (sample_file){"pack/fence.png", png.data, png.size};
        draw_sample(&set, &file);
        double covered = 0;
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const uint8_t *pixel = set.pixels[i / STAGE_SIZE][i % STAGE_SIZE];
            assert_near(pixel[0], pixel[3], 8);
            covered += pixel[3] / 255.0;
        }
        assert_near(covered / (STAGE_SIZE * STAGE_SIZE), 0.375, 0.05);
    }
    gso_encoded_image_free(&png);
}

static void a_cutouts_second_texture_counts_against_the_limit(void **state)
{
    (void)state;
    enum {
        SIZE = 512
    };
    static uint8_t texels[SIZE * SIZE][4];
    gso_encoded_image png;
    assert_int_equal(gso_image_encode(&(gso_image){SIZE, SIZE, GSO_FORMAT_RGBA8, .pixels = texels},
                                      &(gso_image_save_desc){GSO_CODEC_PNG}, &png, NULL),
                     GSO_OK);
    sample file;
    sample_open(&file);
    paint_sample(&file, "'uri': 'leaf.png'");
    file.files[1] = (sample_file){"pack/leaf.png", png.data, png.size};
    gso_gltf *gltf = NULL;
    for (size_t limit = sizeof texels; !gltf; limit += sizeof texels) {
        file.desc.limits.max_decoded_size = limit;
        gltf = sample_parse(&file);
        assert_true(gltf || file.error.code == GSO_ERROR_LIMIT);
    }
    gso_gltf_free(gltf);
    sample_edit(&file, "'pbr", "'alphaMode': 'MASK', 'pbr");
    assert_null(sample_parse(&file));
    assert_int_equal(file.error.code, GSO_ERROR_LIMIT);
    gso_encoded_image_free(&png);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(normals_and_tangents_that_are_not_numbers_give_flat_faces),
        GPU_TEST(a_fine_fence_keeps_its_share_and_its_colour),
        GPU_TEST(a_cutouts_second_texture_counts_against_the_limit),
    };
    return RUN_GPU_TESTS(tests);
}
