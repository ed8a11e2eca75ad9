/* Environments from six faces, and as files. */
#include "fixtures.h"

#include <stdlib.h>

enum {
    FACE_SIZE = 16,
    HEADER_SIZE = 60
};

typedef struct sky_box {
    gso_color pixels[6][FACE_SIZE][FACE_SIZE];
    gso_image images[6];
    gso_environment_faces faces;
} sky_box;

/* Red rises to the right and green downward, and blue tells the face. */
static const gso_environment_faces *paint_box(sky_box *box)
{
    box->faces = (gso_environment_faces){0};
    for (int face = 0; face < 6; face++) {
        for (int i = 0; i < FACE_SIZE * FACE_SIZE; i++) {
            const int row = i / FACE_SIZE;
            box->pixels[face][row][i % FACE_SIZE] =
                (gso_color){((float)(i % FACE_SIZE) + 0.5f) / FACE_SIZE,
                            ((float)row + 0.5f) / FACE_SIZE, (float)face / 5, 1};
        }
        box->images[face] =
            (gso_image){FACE_SIZE, FACE_SIZE, GSO_FORMAT_RGBA32F, .pixels = box->pixels[face]};
        box->faces.images[face] = &box->images[face];
    }
    return &box->faces;
}

static void show(stage *set, gso_environment_desc desc)
{
    set->render.environment = gso_environment_create(set->ctx, &desc);
    assert_created(set->ctx, set->render.environment);
    set->render.background = GSO_BACKGROUND_ENVIRONMENT;
    stage_draw(set);
}

static void each_face_is_seen_as_it_was_given(void **state)
{
    /* Looking at the front, the top and the bottom are reached by tilting the head. */
    const gso_camera cameras[6] = {
        {.look_at = {1, 0, 0}},
        {.look_at = {-1, 0, 0}},
        {.look_at = {0, 1, 0}, .up = {0, 0, 1}},
        {.look_at = {0, -1, 0}, .up = {0, 0, -1}},
        {.look_at = {0, 0, -1}},
        {.look_at = {0, 0, 1}},
    };
    static sky_box box;
    stage set;
    stage_open(&set, state);
    show(&set, (gso_environment_desc){.faces = paint_box(&box)});
    for (int face = 0; face < 6; face++) {
        set.render.camera = cameras[face];
        set.render.camera.fov = (float)PI / 2;
        stage_draw(&set);
        for (int i = 0; i < 4; i++) {
            const int column = i % 2 ? 25 : 7;
            const int row = i / 2 ? 22 : 9;
            assert_pixel(set.pixels[row][column], level_of((column + 0.5) / STAGE_SIZE),
                         level_of((row + 0.5) / STAGE_SIZE), level_of(face / 5.0), 255, 2);
        }
    }
}

static void a_suns_texel_gives_the_light_of_its_solid_angle(void **state)
{
    static sky_box box;
    stage set;
    stage_open(&set, state);
    paint_box(&box);
    memset(box.pixels, 0, sizeof box.pixels);
    box.pixels[5][2][3] = (gso_color){400, 400, 400, 1};
    stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set)});
    show(&set, (gso_environment_desc){.faces = &box.faces});
    const double cosine = 1 / sqrt(1 + pow(1 - 5.0 / FACE_SIZE, 2) + pow(1 - 7.0 / FACE_SIZE, 2));
    const double irradiance = 400 * pow(2.0 / FACE_SIZE, 2) * pow(cosine, 4);
    assert_grey(stage_draw(&set), irradiance / PI, 6);
}

static void faces_that_do_not_make_a_cube_are_refused(void **state)
{
    static sky_box box;
    gso_context *ctx = test_context(state);
    const gso_environment_desc desc = {.faces = paint_box(&box)};
    box.images[2].height--;
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "the top face is 16x15");
    box.faces.images[1] = NULL;
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_INVALID_ARGUMENT,
                       "left face needs");
    box.faces.paths[1] = "absent.png";
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_FILE, "absent.png");
}

static void a_saved_sky_gives_the_same_picture_without_drawing(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_material metal = stage_material(&set, (gso_material_desc){.metallic = 0.8f});
    stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_SPHERE), .material = metal});
    set.render.camera = (gso_camera){.eye = {0, 0, 2}, .fov = 1};
    const gso_atmosphere air = {.sun_direction = {0.35f, -0.35f, 1}, .sun_radius = {0.05f}};
    show(&set, (gso_environment_desc){.atmosphere = &air});
    const stage original = set;
    const test_path path = test_temporary_path("sky.gsoenv");
    assert_ok(set.ctx, gso_environment_save(set.ctx, set.render.environment, path.text));

    assert_ok(set.ctx, gso_frame_end(set.ctx));
    set.render.environment = gso_environment_create(set.ctx, &(gso_environment_desc){path.text});
    assert_ok(set.ctx, gso_frame_end(set.ctx));
    assert_int_equal(gso_frame_stats(set.ctx).draws, 0);
    stage_draw(&set);
    assert_int_equal(stage_count_differing(&set, &original, 0), 0);
    set.render.no_sun_disc = true;
    stage_draw(&set);
    assert_true(stage_count_differing(&set, &original, 0) > 0);
    assert_refused(set.ctx, gso_environment_save(set.ctx, set.render.environment, "absent/sky"),
                   GSO_ERROR_FILE, "absent/sky");
}

/* A file of version 1, by the manual: a red panorama of 1024 x 1, and a green cube of 16. */
typedef struct first_version {
    char magic[8];
    uint32_t version;
    int32_t sizes[3];
    float gain;
    float sun[8];
    uint16_t panorama[2047][3];
    uint16_t cube[6 * (16 * 16 + 8 * 8)][3];
} first_version;

static const char *write_first_version(first_version *file, size_t size)
{
    static test_path path;
    path = test_write_file("first.gsoenv", file, size);
    return path.text;
}

static size_t fill_first_version(first_version *file)
{
    const uint16_t quarter = 0x3400;
    *file = (first_version){{'G', 'S', 'O', 'E', 'N', 'V', 'I', 'R'}, 1, {1024, 1, 16}, 2};
    for (int i = 0; i < GSO_COUNT(file->panorama); i++) {
        file->panorama[i][0] = quarter;
    }
    for (int i = 0; i < GSO_COUNT(file->cube); i++) {
        file->cube[i][1] = quarter;
    }
    return HEADER_SIZE + sizeof file->panorama + sizeof file->cube;
}

static void the_first_version_opens_even_on_a_small_device(void **state)
{
    static first_version file;
    stage set;
    stage_open_in(&set, test_recreate_context(state, (gso_context_desc){.max_texture_size = 256}));
    stage_add(&set,
              (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set), .position.x = 1});
    const size_t size = fill_first_version(&file);
    show(&set, (gso_environment_desc){write_first_version(&file, size)});
    assert_pixel(stage_at(&set, -0.5, 0), 128, 0, 0, 255, 1);
    assert_pixel(stage_at(&set, 0.5, 0), 0, 128, 0, 255, 1);
}

static void assert_file_refused(gso_context *ctx, first_version *file, size_t size,
                                const char *cause)
{
    const gso_environment_desc desc = {write_first_version(file, size)};
    assert_not_created(ctx, gso_environment_create(ctx, &desc), GSO_ERROR_FORMAT, cause);
    fill_first_version(file);
}

static void a_damaged_file_is_refused(void **state)
{
    static first_version file;
    gso_context *ctx = test_context(state);
    const size_t size = fill_first_version(&file);
    assert_file_refused(ctx, &file, size - 1, "should have");
    assert_file_refused(ctx, &file, 10, "header is damaged");
    file.version = 2;
    assert_file_refused(ctx, &file, size, "version 2");
    file.sizes[0] = 1 << 30;
    assert_file_refused(ctx, &file, size, "header is damaged");
    file.sizes[2] = 24;
    assert_file_refused(ctx, &file, size, "header is damaged");
    file.sun[0] = NAN;
    assert_file_refused(ctx, &file, size, "header is damaged");
    file.cube[100][2] = 0x7E00;
    assert_file_refused(ctx, &file, size, "not finite");
}

static void a_failed_allocation_leaves_nothing_behind(void **state)
{
    static first_version file;
    gso_context *ctx = test_context(state);
    const size_t size = fill_first_version(&file);
    const gso_environment_desc desc = {write_first_version(&file, size)};
    bool failed = true;
    for (int index = 0; failed; index++) {
        test_fail_allocation(state, index);
        const gso_environment environment = gso_environment_create(ctx, &desc);
        const bool saved =
            environment.id && gso_environment_save(ctx, environment, desc.path) == GSO_OK;
        failed = test_fail_allocation(state, -1);
        assert_true(saved || (failed && gso_last_error(ctx)->code == GSO_ERROR_OUT_OF_MEMORY));
        gso_environment_destroy(ctx, environment);
    }
    size_t written = 0;
    char *bytes = test_read_file(desc.path, &written);
    assert_int_equal(written, size);
    assert_memory_equal(bytes, &file, size);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(each_face_is_seen_as_it_was_given),
        GPU_TEST(a_suns_texel_gives_the_light_of_its_solid_angle),
        GPU_TEST(faces_that_do_not_make_a_cube_are_refused),
        GPU_TEST(a_saved_sky_gives_the_same_picture_without_drawing),
        GPU_TEST(the_first_version_opens_even_on_a_small_device),
        GPU_TEST(a_damaged_file_is_refused),
        GPU_TEST(a_failed_allocation_leaves_nothing_behind),
    };
    return RUN_GPU_TESTS(tests);
}
