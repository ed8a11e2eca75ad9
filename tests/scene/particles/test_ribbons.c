/* Lines with a width and trails, against the distance from each pixel to their path. */
#include "probes.h"

static void set_line(stage *set, gso_node node, gso_polyline_desc desc)
{
    assert_ok(set->ctx, gso_node_set_polyline(set->ctx, node, &desc));
}

static double distance_to(const gso_polyline_desc *line, double x, double y)
{
    double least = INFINITY;
    for (int index = 0; index < line->point_count - !line->closed; index++) {
        const gso_vec3 from = line->points[index];
        const gso_vec3 to = line->points[(index + 1) % line->point_count];
        const double along_x = to.x - from.x;
        const double along_y = to.y - from.y;
        const double share = ((x - from.x) * along_x + (y - from.y) * along_y) /
                             fmax(along_x * along_x + along_y * along_y, 1e-30);
        const double kept = fmin(fmax(share, 0), 1);
        least = fmin(least, hypot(x - from.x - along_x * kept, y - from.y - along_y * kept));
    }
    return least;
}

/* A blended line is half clear and fades over a pixel. An opaque one's arcs are polygons. */
static void expect_stroke(stage *set, const gso_polyline_desc *path, double radius, bool blended)
{
    stage_draw(set);
    int failures = 0;
    for (int index = 0; index < STAGE_SIZE * STAGE_SIZE; index++) {
        const int row = index / STAGE_SIZE;
        const int column = index % STAGE_SIZE;
        const double inside = radius - distance_to(path, stage_x(column), stage_y(row)) / PIXEL;
        const double expected = blended ? 0.5 * fmin(fmax(inside + 0.5, 0), 1) : inside > 0;
        const int red = set->pixels[row][column][0];
        check_that(failures, fabs(red - 255 * expected) < 3 || (!blended && fabs(inside) < 0.15),
                   "%d points: pixel %d, %d is %d, not %.0f", path->point_count, column, row, red,
                   255 * expected);
    }
    assert_int_equal(failures, 0);
}

static void joins_leave_no_gap_and_blend_once(void **state)
{
    static const gso_vec3 corners[] = {
        {-0.7f, -0.6f}, {-0.61f, 0.6f}, {0.1f, 0.1f}, {0.7f, 0.66f}, {0.6f, -0.7f}};
    static const gso_vec3 hairpin[] = {{-0.1f, -0.7f}, {0, 0.7f}, {0.13f, -0.6f}};
    static const gso_vec3 retraced[] = {{-0.7f, 0.11f}, {0.7f, 0.11f}, {0.1f, 0.11f}};
    static const gso_vec3 stubs[] = {{-0.6f, -0.6f},  {-0.6f, 0.5f}, {-0.6f, 0.5f},
                                     {-0.55f, 0.55f}, {0.5f, 0.55f}, {0.5f, 0.55f, 1},
                                     {0.5f, 0.47f}};
    gso_vec3 shaky[40];
    for (int index = 0; index < GSO_COUNT(shaky); index++) {
        const float turn = (float)(index * index);
        shaky[index] =
            (gso_vec3){0.035f * (float)index - 0.7f + 0.02f * sinf(turn), 0.03f * sinf(3 * turn)};
    }
    const gso_polyline_desc lines[] = {{corners, 5}, {corners, 5, .closed = true},
                                       {hairpin, 3}, {retraced, 3},
                                       {stubs, 7},   {shaky, 40}};
    stage set;
    stage_open(&set, state);
    const gso_node node = stage_add(&set, (gso_node_desc){0});
    for (int index = 0; index < 2 * GSO_COUNT(lines); index++) {
        gso_polyline_desc line = lines[index % GSO_COUNT(lines)];
        const bool blended = index >= GSO_COUNT(lines);
        line.in_pixels = index % 2;
        line.width = line.in_pixels ? 5.0f : 5.0f * (float)PIXEL;
        line.color.value = (gso_color){1, 1, 1, 0.5f};
        line.transparency = blended ? GSO_TRANSPARENCY_BLEND : GSO_TRANSPARENCY_OPAQUE;
        set_line(&set, node, line);
        expect_stroke(&set, &line, 2.5, blended);
    }

    /* A hairline gets fainter in proportion. */
    set_line(&set, node,
             (gso_polyline_desc){(gso_vec3[]){{-2, 0.013f}, {2, 0.013f}}, 2, .width = 0.25f,
                                 .in_pixels = true, .transparency = GSO_TRANSPARENCY_BLEND});
    assert_near(draw_blot(&set).mass, 0.25 * STAGE_SIZE, 0.15);
}

/* The camera is at the origin with a right angle of view, so (x, y, -z) is seen at (x, y) / z. */
static void lines_cross_the_near_plane(void **state)
{
    static const gso_vec3 passing[] = {{0.8f, 2, -4}, {-0.9f, -1, 3}};
    static const gso_vec3 returning[] = {{-0.9f, -1, 3}, {0.8f, 2, -4}};
    const float share = 3.99f / 7;
    const gso_vec3 seen[] = {{0.2f, 0.5f}, {(0.8f - 1.7f * share) * 100, (2 - 3 * share) * 100}};
    const gso_vec3 ground[] = {{0, -0.5f, -100}, {0, -0.5f, 100}};
    stage set;
    stage_open(&set, state);
    set.render.camera = (gso_camera){.look_at.z = -1, .fov = (float)PI / 2, .near_plane = 0.01f};
    const gso_node node = stage_add(&set, (gso_node_desc){0});
    for (int blended = 0; blended < 2; blended++) {
        gso_polyline_desc line = {
            .point_count = 2, .color = {{1, 1, 1, 0.5f}}, .width = 6, .in_pixels = true};
        line.transparency = blended ? GSO_TRANSPARENCY_BLEND : GSO_TRANSPARENCY_OPAQUE;
        for (int reversed = 0; reversed < 2; reversed++) {
            line.points = reversed ? returning : passing;
            set_line(&set, node, line);
            expect_stroke(&set, &(gso_polyline_desc){seen, 2}, 3, blended);
        }

        /* In the world's units it widens as it nears: at y, it is -0.5 / y away. */
        line.points = ground;
        line.in_pixels = false;
        line.width = 0.5f;
        set_line(&set, node, line);
        stage_draw(&set);
        for (int row = 20; row < STAGE_SIZE; row++) {
            double width = 0;
            for (int column = 0; column < STAGE_SIZE; column++) {
                width += set.pixels[row][column][0] / (blended ? 127.5 : 255.0);
            }
            assert_near(width, -stage_y(row) / PIXEL, blended ? 0.1 : 1);
        }
    }
}

static void colors_widths_and_textures_run_along(void **state)
{
    static const gso_vec3 points[] = {{0, 0.25f}, {0, -0.25f}};
    static const gso_color colors[] = {{1, 0, 0, 1}, {0, 0, 1, 1}};
    static const uint8_t texels[][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}};
    stage set;
    stage_open(&set, state);
    /* So it runs from x = -0.75 to 0.75. The node's scale does not reach the width. */
    const gso_node node =
        stage_add(&set, (gso_node_desc){.rotation = gso_quat_from_euler(0, 0, (float)PI / 2),
                                        .scale = {3, 3, 3}});
    const gso_texture texture =
        gso_texture_create(set.ctx, &(gso_texture_desc){.width = 2, .height = 2, .data = texels});
    const gso_sampler sharp =
        gso_sampler_create(set.ctx, &(gso_sampler_desc){GSO_FILTER_NEAREST, GSO_FILTER_NEAREST,
                                                        .wrap_u = GSO_WRAP_REPEAT});
    for (int blended = 0; blended < 2; blended++) {
        gso_polyline_desc line = {points,           2, colors, (float[]){1, 3}, .width = 0.25f,
                                  .flat_ends = true};
        line.transparency = blended ? GSO_TRANSPARENCY_BLEND : GSO_TRANSPARENCY_OPAQUE;
        set_line(&set, node, line);
        stage_draw(&set);
        for (int column = 4; column < 28; column++) {
            const double share = (stage_x(column) + 0.75) / 1.5;
            assert_pixel(set.pixels[15][column], level_of(1 - share), 0, level_of(share), 255, 1);
        }
        assert_empty(set.pixels[15][3]);
        assert_empty(set.pixels[15][28]);
        assert_empty(stage_at(&set, -0.7, 0.22));
        assert_int_equal(stage_at(&set, 0.7, 0.28)[3], 255);

        line = (gso_polyline_desc){points,
                                   2,
                                   .width = 0.5f,
                                   .transparency = line.transparency,
                                   .texture = texture,
                                   .sampler = sharp,
                                   .texture_length = 0.25f,
                                   .texture_offset = 0.5f};
        set_line(&set, node, line);
        stage_draw(&set);
        assert_pixel(stage_at(&set, -0.55, 0.1), 0, 255, 0, 255, 0);
        assert_pixel(stage_at(&set, -0.2, 0.1), 255, 0, 0, 255, 0);
        assert_pixel(stage_at(&set, 0.55, -0.1), 0, 0, 255, 255, 0);
    }
}

static void walk(stage *set, gso_node node, double from, double to, double seconds, int steps)
{
    for (int step = 1; step <= steps; step++) {
        const gso_vec3 place = {(float)(from + (to - from) * step / steps), 0, 0};
        assert_ok(set->ctx, gso_node_set_position(set->ctx, node, place));
        advance(set, seconds / steps, 1);
    }
}

static void a_trail_fades_along_its_path(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    const gso_vec3 far = {30000, 0, -30000};
    const gso_node origin = stage_add(&set, (gso_node_desc){.position = far});
    set.render.camera.node = stage_add(&set, (gso_node_desc){origin, .position.z = 5});
    const gso_node node = stage_add(&set, (gso_node_desc){origin});
    const gso_trail_desc desc = {.lifetime = 2, .width = 0.5f, .softness = GSO_GIVEN(0)};
    assert_ok(ctx, gso_node_set_trail(ctx, node, &desc));
    const int step_counts[] = {1, 7, 1000};
    for (int index = 0; index < GSO_COUNT(step_counts); index++) {
        assert_ok(ctx, gso_trail_clear(ctx, node));
        walk(&set, node, -2.5, -2.5, 1, 1);
        walk(&set, node, -2.5, 0.5, 6, step_counts[index]);
        stage_draw(&set);
        for (int column = 0; column < 24; column++) {
            const double life = fmin(0.5 - stage_x(column), 1);
            double sum = 0;
            for (int row = 0; row < STAGE_SIZE; row++) {
                sum += set.pixels[row][column][0] / 255.0;
            }
            assert_near(sum, 8 * (1 - life) * (1 - life), 0.03);
        }
    }

    /* A stop and a start leave a gap, and what was laid goes on fading. */
    assert_ok(ctx, gso_node_set_trail(ctx, node,
                                      &(gso_trail_desc){.lifetime = 8,
                                                        .width = 4,
                                                        .in_pixels = true,
                                                        .width_over_life = {{0, 1}},
                                                        .softness = GSO_GIVEN(0)}));
    walk(&set, node, -0.9, -0.9, 1, 1);
    walk(&set, node, -0.9, -0.4, 1, 10);
    assert_ok(ctx, gso_trail_stop(ctx, node));
    walk(&set, node, -0.4, 0.35, 1.5, 10);
    assert_ok(ctx, gso_trail_start(ctx, node));
    walk(&set, node, 0.35, 0.9, 1.1, 11);
    stage_draw(&set);
    assert_int_equal(stage_at(&set, 0, 0)[0], 0);
    assert_near(set.pixels[15][5][0], level_of(1 - (0.9 - stage_x(5)) / 4), 1);
    assert_near(set.pixels[15][26][0], level_of(1 - (0.9 - stage_x(26)) / 4), 1);
    advance(&set, 8.5, 3);
    assert_near(draw_blot(&set).mass, 0, 0);
}

/* Its points are two pixels past the edge of the view, and then of a wall that hides them. */
static void a_width_in_pixels_shows_at_once_and_moves_no_plane(void **state)
{
    static const gso_vec3 points[] = {{0, -2, -1}, {0, 2, -1}};
    stage set;
    stage_open(&set, state);
    set.render.occlusion_culling = true;
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 1),
                                    .position.x = -1});
    const gso_node node = stage_add(&set, (gso_node_desc){.position.x = (float)(1 + 2 * PIXEL)});
    set_line(&set, node, (gso_polyline_desc){points, 2, .width = 10, .in_pixels = true});
    gso_camera_matrices before;
    gso_camera_matrices after;
    const gso_camera *camera = &set.render.camera;
    assert_ok(set.ctx,
              gso_camera_get_matrices(set.ctx, set.scene, camera, (gso_vec2){1, 1}, &before));
    assert_near(draw_blot(&set).mass, 3 * STAGE_SIZE, 0);
    assert_ok(set.ctx,
              gso_camera_get_matrices(set.ctx, set.scene, camera, (gso_vec2){1, 1}, &after));
    assert_memory_equal(&before.projection, &after.projection, sizeof before.projection);
    assert_ok(set.ctx, gso_node_set_position(set.ctx, node, (gso_vec3){(float)(-2 * PIXEL), 0, 0}));
    assert_near(draw_blot(&set).mass, 3 * STAGE_SIZE, 0);
}

static void ribbons_change_without_allocating(void **state)
{
    stage set;
    stage_open(&set, state);
    gso_context *ctx = set.ctx;
    gso_vec3 points[50];
    gso_polyline_desc line = {points, .transparency = GSO_TRANSPARENCY_BLEND, .max_points = 50};
    const gso_node drawn = stage_add(&set, (gso_node_desc){0});
    const gso_node trailed = stage_add(&set, (gso_node_desc){0});
    set_line(&set, drawn, line);
    assert_ok(ctx, gso_node_set_trail(ctx, trailed, &(gso_trail_desc){0}));
    assert_ok(ctx, gso_scene_prepare(ctx, set.scene, &set.render, NULL));
    stage_add(&set, (gso_node_desc){.mesh = set.quad,
                                    .material = stage_unlit(&set, 0, 0, 0),
                                    .position.z = -1});
    stage_draw(&set); /* the renderer allocates in its first draw */
    const gso_stats prepared = gso_context_stats(ctx);
    for (int index = 0; index < GSO_COUNT(points); index++) {
        points[index] = (gso_vec3){0.8f * sinf((float)index), 0.8f * cosf((float)index), 0};
        line.point_count = index + 1;
        line.width = 0.002f * (float)line.point_count;
        line.closed = true;
        set_line(&set, drawn, line);
        walk(&set, trailed, 0, points[index].x, 0.05, 1);
        if (index % 10 == 9) {
            assert_true(draw_blot(&set).mass > 1);
        }
    }
    assert_int_equal(gso_context_stats(ctx).allocations, prepared.allocations);
    assert_int_equal(gso_context_stats(ctx).programs_compiled, prepared.programs_compiled);
    assert_ok(ctx, gso_node_set_polyline(ctx, drawn, NULL));
    assert_ok(ctx, gso_node_set_hidden(ctx, trailed, true));
    assert_near(draw_blot(&set).mass, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(joins_leave_no_gap_and_blend_once),
        GPU_TEST(lines_cross_the_near_plane),
        GPU_TEST(colors_widths_and_textures_run_along),
        GPU_TEST(a_trail_fades_along_its_path),
        GPU_TEST(ribbons_change_without_allocating),
        GPU_TEST(a_width_in_pixels_shows_at_once_and_moves_no_plane),
    };
    return RUN_GPU_TESTS(tests);
}
