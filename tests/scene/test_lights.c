/* Lights, shadows and environments, against the formulas of KHR_lights_punctual. */
#include "fixtures.h"

enum {
    PANORAMA_WIDTH = 64,
    PANORAMA_HEIGHT = 32
};

static void add_wall(stage *set)
{
    stage_add(set, (gso_node_desc){.mesh = set->quad, .material = stage_matte(set)});
}

/* What a white matte wall at z = 0 reflects of a light that faces it, at a point. */
static double reflected(const gso_node_desc *lamp, double x, double y)
{
    const gso_light *light = &lamp->light;
    const double distance =
        hypot(hypot(x - lamp->position.x, y - lamp->position.y), lamp->position.z);
    const double cosine = lamp->position.z / distance;
    double share = light->range > 0 ? fmax(1 - pow(distance / light->range, 4), 0) : 1;
    if (light->type == GSO_LIGHT_SPOT) {
        const double outer = cosf(light->outer_angle);
        share *= pow(fmin(fmax((cosine - outer) / (cosf(light->inner_angle) - outer), 0), 1), 2);
    }
    return light->intensity.value * share * cosine / (distance * distance) / PI;
}

static void assert_wall_lit_by(stage *set, const gso_node_desc *lamps, int count)
{
    stage_draw(set);
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            double light = 0.0;
            for (int i = 0; i < count; i++) {
                light += reflected(&lamps[i], stage_x(column), stage_y(row));
            }
            assert_grey(set->pixels[row][column], light, 2);
        }
    }
}

static void point_and_spot_lights_fall_off_as_specified(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set);
    const gso_node_desc lamps[] = {
        {.position = {0.3f, -0.2f, 0.8f}, .light = {GSO_LIGHT_POINT, .intensity = {2}}},
        {.position = {-0.3f, 0.4f, 0.5f},
         .light = {GSO_LIGHT_POINT, .intensity = {1}, .range = 0.9f}},
        {.position = {0.2f, 0.1f, 1},
         .light = {GSO_LIGHT_SPOT, .intensity = {3}, .inner_angle = 0.2f, .outer_angle = 0.6f}},
    };
    for (int i = 0; i < GSO_COUNT(lamps); i++) {
        const gso_node lamp = stage_add(&set, lamps[i]);
        assert_wall_lit_by(&set, &lamps[i], 1);
        assert_ok(set.ctx, gso_node_set_light(set.ctx, lamp, NULL));
    }
}

static void each_of_300_lights_reaches_its_pixels(void **state)
{
    enum {
        LAMPS = 300
    };
    stage set;
    stage_open(&set, state);
    add_wall(&set);
    static gso_node_desc lamps[LAMPS];
    uint64_t seed = 3;
    for (int i = 0; i < LAMPS; i++) {
        lamps[i].position.x = 2.4f * test_random_float(&seed) - 1.2f;
        lamps[i].position.y = 2.4f * test_random_float(&seed) - 1.2f;
        lamps[i].position.z = 0.1f + 0.1f * test_random_float(&seed);
        lamps[i].light = (gso_light){i % 3 ? GSO_LIGHT_POINT : GSO_LIGHT_SPOT, .intensity = {0.01f},
                                     .range = 0.3f, .outer_angle = 0.9f};
        stage_add(&set, lamps[i]);
    }
    assert_wall_lit_by(&set, lamps, LAMPS);
    /* The same view in perspective, with something far behind to stretch the slices. */
    stage_add(&set,
              (gso_node_desc){.mesh = set.quad, .material = stage_matte(&set), .position.z = -3});
    set.render.camera = (gso_camera){.eye = {0, 0, 1}, .fov = (float)PI / 2};
    assert_wall_lit_by(&set, lamps, LAMPS);
    set.render.samples = 4;
    assert_wall_lit_by(&set, lamps, LAMPS);
}

static void directional_lights_add_up_by_their_cosines(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set);
    double expected = 0.0;
    for (int i = 0; i < 6; i++) {
        const float tilt = 0.2f * (float)i;
        stage_add(&set, (gso_node_desc){.rotation = gso_quat_from_euler(tilt, 0, 0),
                                        .light = {GSO_LIGHT_DIRECTIONAL, .intensity = {0.5f}}});
        expected += 0.5 * cosf(tilt) / PI;
    }
    stage_add(&set, (gso_node_desc){.light.type = GSO_LIGHT_DIRECTIONAL, .hidden = true});
    stage_add(&set, (gso_node_desc){.light.type = GSO_LIGHT_DIRECTIONAL, .layers = 2});
    set.render.camera.layers = 1;
    assert_grey(stage_draw(&set), expected, 1);
}

/* The cosine at which the sun of these tests meets the wall, and the ground. */
#define SUNLIT (1 / 1.5)

/* Checks every pixel that is clear of the edge of a square shadow: of a lamp, or else the sun. */
static void assert_square_shadow(const stage *set, const gso_node_desc *lamp, double x, double y,
                                 double half_side)
{
    for (int row = 0; row < STAGE_SIZE; row++) {
        for (int column = 0; column < STAGE_SIZE; column++) {
            const double outside =
                fmax(fabs(stage_x(column) - x), fabs(stage_y(row) - y)) - half_side;
            if (outside < -0.05) {
                assert_grey(set->pixels[row][column], 0, 0);
            } else if (outside > 0.05) {
                const double light = lamp ? reflected(lamp, stage_x(column), stage_y(row)) : SUNLIT;
                assert_grey(set->pixels[row][column], light, 1);
            }
        }
    }
}

static void the_suns_shadow_lands_where_geometry_says(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set);
    const gso_node blocker = stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                                             .position = {-1.75f, 1.5f, 2},
                                                             .scale = {0.25f, 0.25f, 1}});
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -0.5f, -1},
                                              .shadows = true}});
    set.render.shadows.resolution = 512;
    for (int cascades = 1; cascades <= 4; cascades++) {
        set.render.shadows.cascade_count = cascades;
        assert_grey(stage_draw(&set), SUNLIT, 1);
        assert_square_shadow(&set, NULL, 0.25, 0.5, 0.25);
    }
    set.render.camera = (gso_camera){.eye = {0, 0, 1}, .fov = (float)PI / 2};
    set.render.samples = 4;
    stage_draw(&set);
    assert_square_shadow(&set, NULL, 0.25, 0.5, 0.25);

    set.render.shadows.distance = 0.5f;
    stage_draw(&set);
    assert_grey(stage_at(&set, 0.25, 0.5), SUNLIT, 1);
    set.render.shadows.distance = 0;
    assert_ok(set.ctx, gso_node_set_casts_shadow(set.ctx, blocker, false));
    stage_draw(&set);
    assert_grey(stage_at(&set, 0.25, 0.5), SUNLIT, 1);
}

#define CHECK_SIDE 3.0

/* A chequerboard 20 m up, out of sight, whose shadow has a dark square from the origin to +X +Z. */
static void add_chequered_roof(stage *set)
{
    const gso_mesh plane = stage_shape(set, GSO_MESH_PLANE);
    const float side = (float)CHECK_SIDE;
    for (int row = -24; row < 2; row++) {
        for (int column = -8 + (row & 1); column < 8; column += 2) {
            const gso_vec3 place = {side * ((float)column + 0.5f) - 20, 20,
                                    side * ((float)row + 0.5f) + 10};
            stage_add(set,
                      (gso_node_desc){.mesh = plane, .position = place, .scale = {side, 1, side}});
        }
    }
}

/* Checks the pixels clear of the squares' edges, and returns how many of those are dark. */
static int assert_chequered_row(stage *set, int row)
{
    int dark_count = 0;
    for (int column = 0; column < STAGE_SIZE; column++) {
        gso_ray ray;
        assert_ok(set->ctx,
                  gso_camera_ray(set->ctx, set->scene, &set->render.camera,
                                 (gso_vec2){STAGE_SIZE, STAGE_SIZE},
                                 (gso_vec2){(float)column + 0.5f, (float)row + 0.5f}, &ray));
        const double length = -ray.origin.y / ray.direction.y;
        const double x = (ray.origin.x + length * ray.direction.x) / CHECK_SIDE;
        const double z = (ray.origin.z + length * ray.direction.z) / CHECK_SIDE;
        if (fmin(fabs(x - round(x)), fabs(z - round(z))) * CHECK_SIDE > 0.45) {
            const bool dark = fmod(floor(x) + floor(z), 2) == 0;
            assert_grey(set->pixels[row][column], dark ? 0 : SUNLIT, 1);
            dark_count += dark;
        }
    }
    return dark_count;
}

/* The ground in view is 9 to 57 m away, between planes at 4 and 70, so each cascade has a part. */
static void the_suns_shadow_is_right_across_cascade_boundaries(void **state)
{
    stage set;
    stage_open(&set, state);
    stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_PLANE),
                                    .material = stage_matte(&set),
                                    .position.z = -35,
                                    .scale = {50, 1, 80}});
    add_chequered_roof(&set);
    stage_add(&set, (gso_node_desc){.light = {GSO_LIGHT_DIRECTIONAL, .direction = {1, -1, -0.5f},
                                              .shadows = true}});
    set.render.shadows.resolution = 1024;
    int dark_counts[STAGE_SIZE] = {0};
    for (int step = 0; step < 12; step++) {
        const float z = -0.4f * (float)step;
        set.render.shadows.cascade_count = 2 + step % 3;
        set.render.camera = (gso_camera){.eye = {0.2f, 6, z},
                                         .look_at = {0, 0, z - 14 + 0.03f * (float)step},
                                         .fov = 0.6f,
                                         .near_plane = 4,
                                         .far_plane = 70};
        stage_draw(&set);
        for (int row = 0; row < STAGE_SIZE; row++) {
            dark_counts[row] += assert_chequered_row(&set, row);
        }
    }
    for (int row = 0; row < STAGE_SIZE; row++) {
        assert_in_range(dark_counts[row], 20, 12 * STAGE_SIZE - 20);
    }
}

static void a_spots_shadow_spreads_and_follows_a_mask(void **state)
{
    stage set;
    stage_open(&set, state);
    add_wall(&set);
    /* It is behind the camera, and halfway to the light. */
    const gso_material mask =
        stage_material(&set, (gso_material_desc){GSO_SHADING_UNLIT, GSO_TRANSPARENCY_MASK});
    const gso_node blocker = stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                                             .material = mask,
                                                             .position = {-0.125f, 0.25f, 6},
                                                             .scale = {0.125f, 0.125f, 1}});
    const gso_light spot = {GSO_LIGHT_SPOT, .intensity = {400}, .inner_angle = 0.15f,
                            .outer_angle = 0.2f, .shadows = true};
    const gso_node_desc lamp = {.position.z = 12, .light = spot};
    stage_add(&set, lamp);
    set.render.shadows.resolution = 256;
    stage_draw(&set);
    assert_square_shadow(&set, &lamp, -0.25, 0.5, 0.25);

    assert_ok(set.ctx, gso_node_set_tint(set.ctx, blocker, (gso_color){1, 1, 1, 0.2f}));
    stage_draw(&set);
    assert_square_shadow(&set, &lamp, 9, 9, 0);
}

static gso_environment paint_environment(const stage *set, gso_color (*paint)(int column, int row))
{
    static gso_color pixels[PANORAMA_HEIGHT][PANORAMA_WIDTH];
    for (int row = 0; row < PANORAMA_HEIGHT; row++) {
        for (int column = 0; column < PANORAMA_WIDTH; column++) {
            pixels[row][column] = paint(column, row);
        }
    }
    const gso_image image = {PANORAMA_WIDTH, PANORAMA_HEIGHT, GSO_FORMAT_RGBA32F, .pixels = pixels};
    const gso_environment environment =
        gso_environment_create(set->ctx, &(gso_environment_desc){.image = &image});
    assert_created(set->ctx, environment);
    return environment;
}

/* It is past what a half float holds. */
static gso_color furnace(int column, int row)
{
    (void)column;
    (void)row;
    return (gso_color){1e6f, 1e6f, 1e6f, 1};
}

static void a_white_furnace_stays_white_at_every_roughness(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.environment = paint_environment(&set, furnace);
    set.render.environment_intensity.value = 0.8e-6f;
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    const gso_material material = stage_material(&set, (gso_material_desc){0});
    stage_add(&set, (gso_node_desc){.mesh = stage_shape(&set, GSO_MESH_SPHERE),
                                    .material = material,
                                    .scale = {1.9f, 1.9f, 1.9f}});
    for (int step = 0; step < 44; step++) {
        gso_material_desc desc = {.metallic = (float)(step / 11 % 2),
                                  .roughness = GSO_GIVEN((float)(step % 11) / 10)};
        if (step >= 22) {
            desc.clearcoat = 1;
            desc.sheen_color = (gso_vec3){1, 1, 1};
            desc.sheen_roughness = desc.roughness.value;
        }
        assert_ok(set.ctx, gso_material_update(set.ctx, material, &desc));
        stage_draw(&set);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            assert_grey(set.pixels[i / STAGE_SIZE][i % STAGE_SIZE], 0.8, 2);
        }
    }
}

/* Red where x is positive, green where y is, and blue where z is. */
static gso_color octants(int column, int row)
{
    return (gso_color){column >= PANORAMA_WIDTH / 4 && column < 3 * PANORAMA_WIDTH / 4,
                       row < PANORAMA_HEIGHT / 2, column >= PANORAMA_WIDTH / 2, 1};
}

static void an_environment_is_seen_and_reflected_the_right_way_round(void **state)
{
    stage set;
    stage_open(&set, state);
    set.render.environment = paint_environment(&set, octants);
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    set.render.camera = (gso_camera){.eye = {0, 0, 1}, .fov = (float)PI / 2};
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, 0.5), 255, 255, 0, 255, 1);
    assert_pixel(stage_at(&set, -0.5, -0.5), 0, 0, 0, 255, 1);
    /* A quarter turn takes +X to -Z, and +Z to +X. */
    set.render.environment_rotation = (float)PI / 2;
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, -0.5), 255, 0, 255, 255, 1);
    set.render.environment_rotation = 0;
    stage flat = set;
    flat.render.camera.orthographic_height = 2;
    flat.render.samples = 4;
    stage_draw(&flat);
    assert_pixel(stage_at(&flat, -0.7, 0.7), 0, 255, 0, 255, 1);

    const gso_material mirror =
        stage_material(&set, (gso_material_desc){.metallic = 1, .roughness = GSO_GIVEN(0)});
    const gso_node wall = stage_add(&set, (gso_node_desc){.mesh = set.quad, .material = mirror});
    stage_draw(&set);
    assert_pixel(stage_at(&set, 0.5, -0.5), 255, 0, 255, 255, 2);
    assert_pixel(stage_at(&set, -0.5, 0.5), 0, 255, 255, 255, 2);

    /* Half of a cosine lobe is on either side of a plane through its axis. */
    assert_ok(set.ctx, gso_node_set_material(set.ctx, wall, stage_matte(&set)));
    assert_pixel(stage_draw(&set), 128, 128, 255, 255, 6);
    assert_ok(set.ctx, gso_environment_destroy(set.ctx, set.render.environment));
    assert_refused(set.ctx, gso_scene_render(set.ctx, set.scene, &set.render),
                   GSO_ERROR_STALE_HANDLE, "environment");
}

static void a_painted_sky_has_its_colours(void **state)
{
    stage set;
    stage_open(&set, state);
    const gso_sky sky = {.zenith = {0, 0, 1}, .ground = {0, 1, 0}};
    set.render.environment = gso_environment_create(set.ctx, &(gso_environment_desc){.sky = &sky});
    set.render.background = GSO_BACKGROUND_ENVIRONMENT;
    set.render.camera = (gso_camera){.look_at = {0, 1, 0}};
    assert_pixel(stage_draw(&set), 0, 0, 255, 255, 1);
    set.render.camera.look_at.y = -1;
    set.render.background_blur = 0.1f;
    assert_pixel(stage_draw(&set), 0, 255, 0, 255, 2);
    assert_not_created(
        set.ctx, gso_environment_create(set.ctx, &(gso_environment_desc){.path = "absent.hdr"}),
        GSO_ERROR_FILE, "absent.hdr");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(point_and_spot_lights_fall_off_as_specified),
        GPU_TEST(each_of_300_lights_reaches_its_pixels),
        GPU_TEST(directional_lights_add_up_by_their_cosines),
        GPU_TEST(the_suns_shadow_lands_where_geometry_says),
        GPU_TEST(the_suns_shadow_is_right_across_cascade_boundaries),
        GPU_TEST(a_spots_shadow_spreads_and_follows_a_mask),
        GPU_TEST(a_white_furnace_stays_white_at_every_roughness),
        GPU_TEST(an_environment_is_seen_and_reflected_the_right_way_round),
        GPU_TEST(a_painted_sky_has_its_colours),
    };
    return RUN_GPU_TESTS(tests);
}
