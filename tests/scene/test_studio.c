/* The studio's stored cube, against the prefilter. After changing the studio's light or the
 * prefilter, write the cube anew on llvmpipe, and build again:
 *
 *     GESSO_WRITE_STUDIO=engine/scene/assets/studio_cube.bin build/release/test/test-scene-studio
 */
#include "test.h"

#include "base/file.h"
#include "scene/assets/environment.h"
#include "scene/assets/studio.h"
#include "scene/storage.h"

#include <stdlib.h>

/* The green channel of an environment's cube, which is the end of its file. */
static void read_cube(gso_context *ctx, const gso_environment_desc *desc, uint16_t *cube)
{
    const test_path path = test_temporary_path("studio.gsoenv");
    assert_ok(ctx, gso_environment_save(ctx, gso_environment_create(ctx, desc), path.text));
    size_t size = 0;
    char *file = test_read_file(path.text, &size);
    uint16_t texel[3];
    const char *next = file + size - GSO_STUDIO_TEXELS * sizeof texel;
    for (int i = 0; i < GSO_STUDIO_TEXELS; i++, next += sizeof texel) {
        memcpy(texel, next, sizeof texel);
        assert_true(texel[0] == texel[1] && texel[2] == texel[1]);
        cube[i] = texel[1];
    }
    free(file);
}

static void the_stored_cube_is_the_prefiltered_panorama(void **state)
{
    static uint16_t prefiltered[GSO_STUDIO_TEXELS];
    static uint16_t stored[GSO_STUDIO_TEXELS];
    gso_context *ctx = test_context(state);
    gso_panorama panorama;
    assert_ok(ctx, gso_panorama_create(ctx, &(gso_environment_desc){0}, (gso_span){0}, &panorama));
    const gso_image image = {panorama.width, panorama.height, GSO_FORMAT_RGBA32F,
                             .pixels = panorama.pixels};
    read_cube(ctx, &(gso_environment_desc){.image = &image}, prefiltered);
    gso_scene_free(ctx, panorama.pixels);

    const char *path = getenv("GESSO_WRITE_STUDIO");
    if (path) {
        assert_int_equal(gso_file_write(gso_context_allocator(ctx), path, prefiltered,
                                        sizeof prefiltered, &(gso_error){0}),
                         GSO_OK);
        skip();
    }
    read_cube(ctx, NULL, stored);
    for (int i = 0; i < GSO_STUDIO_TEXELS; i++) {
        const float expected = gso_half_to_float(prefiltered[i]);
        assert_near(gso_half_to_float(stored[i]), expected, 0.01 * expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(the_stored_cube_is_the_prefiltered_panorama)};
    return RUN_GPU_TESTS(tests);
}
