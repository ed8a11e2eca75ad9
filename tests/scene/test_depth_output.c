/* The target gets the scene's depth, and keep_depth holds, whichever way the pixels reach it. Depth
 * is probed as a host would feel it: by drawing afterwards. */
#include "drawing.h"
#include "fixtures.h"
#include "host.h"

/* Of a wall 2 m from the eye, between planes at 1 and 10. */
#define WALL_DEPTH (10.0f / 9.0f * (1.0f - 1.0f / 2.0f))
#define HOSTS_DEPTH 0.3f
#define MARGIN 0.002f

typedef struct route {
    const char *name;
    int samples;
    float render_scale;
    bool hdr_buffer;
    bool glass;
} route;

static const route routes[] = {
    {"plain"},
    {"samples", .samples = 4},
    {"hdr_buffer", .hdr_buffer = true},
    {"half scale", .render_scale = 0.5f},
    {"double scale", .render_scale = 2},
    {"all three", .samples = 4, .render_scale = 0.75f, .hdr_buffer = true},
    {"glass", .glass = true},
    {"glass and samples", .samples = 4, .glass = true},
};

typedef struct trial {
    stage set;
    gso_pipeline probe;
    gso_node pane;
    gso_rect area;
} trial;

/* A red wall fills the top right quarter of the view, so that any flip shows. The glass is in the
 * same plane, in a corner of the bottom left quarter. */
static void trial_open(trial *test, gso_context *ctx)
{
    stage *set = &test->set;
    stage_open_in(set, ctx);
    stage_add(set, (gso_node_desc){.mesh = set->quad,
                                   .material = stage_unlit(set, 1, 0, 0),
                                   .position = {2, 2, 0},
                                   .scale = {2, 2, 1}});
    test->pane = stage_add(set, (gso_node_desc){.mesh = set->quad,
                                                .material = stage_material(
                                                    set, (gso_material_desc){.transmission = 1}),
                                                .position = {-2.5f, -2.5f, 0}});
    set->render.camera =
        (gso_camera){.eye.z = 2, .fov = (float)PI / 2, .near_plane = 1, .far_plane = 10};
    test->probe = create_pipeline(
        ctx,
        "uniform float depth;\n"
        "void main() {\n"
        "    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);\n"
        "    gl_Position = gso_clip_position(vec4(corner, 2.0 * depth - 1.0, 1.0));\n"
        "}\n",
        "uniform vec3 paint;\nout vec4 color;\nvoid main() { color = vec4(paint, 1.0); }\n",
        (gso_pipeline_desc){.depth_test = GSO_COMPARE_LESS});
}

/* Draws a sheet over part of the target, or with no rectangle all of it, and reads the pixels. */
static void draw_sheet(trial *test, gso_load_action load, gso_rect part, float depth,
                       gso_vec3 paint)
{
    stage *set = &test->set;
    const gso_draw_desc draw = {test->probe, .count = 3, .scissor = part,
                                BINDINGS(gso_bind_float("depth", depth),
                                         gso_bind_vec3("paint", paint.x, paint.y, paint.z))};
    assert_ok(set->ctx,
              gso_pass_begin(set->ctx, &(gso_pass_desc){set->render.target, .colors = {{load}},
                                                        .depth = {load}}));
    assert_ok(set->ctx, gso_draw(set->ctx, &draw));
    assert_ok(set->ctx, gso_pass_end(set->ctx));
    assert_ok(set->ctx,
              gso_target_read(set->ctx, set->render.target, set->pixels, sizeof set->pixels));
}

/* Red, green and blue as letters, and anything else as a dot. */
static char letter_of(const uint8_t *color)
{
    for (int channel = 0; channel < 3; channel++) {
        if (color[channel] > 250 && color[0] + color[1] + color[2] < 260) {
            return "RGB"[channel];
        }
    }
    return '.';
}

/* `expected` has a letter for a point in each of the area's quarters, in reading order. The top
 * right quarter has two, an upper and a lower. */
static bool shows(const trial *test, const char *expected)
{
    static const int eighths[][2] = {{2, 3}, {6, 1}, {6, 3}, {2, 6}, {6, 6}};
    const gso_rect area = test->area;
    char actual[GSO_COUNT(eighths) + 1] = "";
    for (int i = 0; i < GSO_COUNT(eighths); i++) {
        actual[i] = letter_of(test->set.pixels[area.y + eighths[i][1] * area.height / 8 - 1]
                                              [area.x + eighths[i][0] * area.width / 8]);
    }
    if (strcmp(actual, expected) != 0) {
        print_error("expected %s, but it shows %s: ", expected, actual);
    }
    return strcmp(actual, expected) == 0;
}

static bool renders(trial *test)
{
    stage *set = &test->set;
    if (gso_scene_render(set->ctx, set->scene, &set->render) != GSO_OK) {
        print_error("%s: ", gso_last_error(set->ctx)->message);
        return false;
    }
    return true;
}

static bool blue_at_depth_shows(trial *test, float depth, const char *expected)
{
    draw_sheet(test, GSO_LOAD_KEEP, (gso_rect){0}, depth, (gso_vec3){0, 0, 1});
    return shows(test, expected);
}

/* What was there is replaced inside the area, and outside it stays in front of the blue. */
static bool writes_depth(trial *test)
{
    test->set.render.background = GSO_BACKGROUND_COLOR;
    test->set.render.keep_depth = false;
    draw_sheet(test, GSO_LOAD_CLEAR, (gso_rect){0}, HOSTS_DEPTH, (gso_vec3){0, 1, 0});
    return renders(test) && blue_at_depth_shows(test, 1 - MARGIN, "BRRBB") &&
           blue_at_depth_shows(test, WALL_DEPTH + MARGIN, "BRRBB") &&
           blue_at_depth_shows(test, WALL_DEPTH - MARGIN, "BBBBB") &&
           (test->area.x == 0 || letter_of(test->set.pixels[STAGE_SIZE - 1][0]) == 'G');
}

/* The host has drawn a green band across the top of the area. */
static bool keeps_depth(trial *test, float band_depth)
{
    const bool hides_wall = band_depth < WALL_DEPTH;
    gso_rect band = test->area;
    band.height /= 4;
    test->set.render.background = GSO_BACKGROUND_KEEP;
    test->set.render.keep_depth = true;
    draw_sheet(test, GSO_LOAD_CLEAR, band, band_depth, (gso_vec3){0, 1, 0});
    return renders(test) &&
           blue_at_depth_shows(test, WALL_DEPTH + MARGIN / 2, hides_wall ? "BGRBB" : "BRRBB") &&
           blue_at_depth_shows(test, WALL_DEPTH - MARGIN / 2, hides_wall ? "BGBBB" : "BBBBB");
}

static int count_failing_routes(trial *test, const char *target_name)
{
    gso_render_desc *render = &test->set.render;
    gso_context *ctx = test->set.ctx;
    int failures = 0;
    for (int i = 0; i < 2 * GSO_COUNT(routes); i++) {
        const route *way = &routes[i / 2];
        if (way->hdr_buffer && !gso_context_capabilities(ctx)->half_float_targets) {
            continue;
        }
        test->area = i % 2 ? (gso_rect){6, 2, 24, 24} : (gso_rect){0, 0, STAGE_SIZE, STAGE_SIZE};
        render->area = i % 2 ? test->area : (gso_rect){0};
        render->samples = way->samples;
        render->render_scale = way->render_scale;
        render->hdr_buffer = way->hdr_buffer;
        assert_ok(ctx, gso_node_set_hidden(ctx, test->pane, !way->glass));
        const char *part = i % 2 ? "an area" : "all";
        check_that(failures, writes_depth(test), "%s, %s of %s", way->name, part, target_name);
        check_that(failures,
                   keeps_depth(test, WALL_DEPTH - MARGIN) && keeps_depth(test, WALL_DEPTH + MARGIN),
                   "keep_depth, %s, %s of %s", way->name, part, target_name);
    }
    return failures;
}

static void every_format_of_depth_is_written_and_kept(void **state)
{
    static const gso_format formats[] = {GSO_FORMAT_DEPTH16, GSO_FORMAT_DEPTH24,
                                         GSO_FORMAT_DEPTH32F, GSO_FORMAT_DEPTH24_STENCIL8};
    trial test;
    trial_open(&test, test_context(state));
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(formats); i++) {
        stage_retarget(&test.set, (gso_target_desc){.depth.format = formats[i]});
        failures += count_failing_routes(&test, gso_format_describe(formats[i])->name);
    }
    assert_int_equal(failures, 0);
}

static void a_depth_texture_is_written_and_kept(void **state)
{
    trial test;
    trial_open(&test, test_context(state));
    const gso_texture_desc depth = {
        .format = GSO_FORMAT_DEPTH32F, .width = STAGE_SIZE, .height = STAGE_SIZE};
    stage_retarget(&test.set,
                   (gso_target_desc){.depth.texture = gso_texture_create(test.set.ctx, &depth)});
    assert_int_equal(count_failing_routes(&test, "a texture"), 0);
}

static void a_multisampled_targets_depth_is_written_and_kept(void **state)
{
    trial test;
    trial_open(&test, test_context(state));
    if (gso_context_capabilities(test.set.ctx)->max_samples < 4) {
        skip();
    }
    stage_retarget(&test.set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24, .samples = 4});
    assert_int_equal(count_failing_routes(&test, "a multisampled target"), 0);
}

static void a_hosts_depth_is_written_and_kept_either_way_round(void **state)
{
    static const char *const names[] = {"a host's framebuffer", "a host's reversed depth",
                                        "a top-down framebuffer", "top-down reversed depth"};
    const host *game = *state;
    const GLuint framebuffer =
        host_create_framebuffer(host_create_texture(GL_RGBA8, STAGE_SIZE, STAGE_SIZE),
                                GL_DEPTH24_STENCIL8, STAGE_SIZE, STAGE_SIZE);
    assert_ok(game->ctx, gso_context_enter(game->ctx));
    trial test;
    trial_open(&test, game->ctx);
    int failures = 0;
    for (int i = 0; i < GSO_COUNT(names); i++) {
        const gso_host_target_desc desc = {framebuffer, STAGE_SIZE, STAGE_SIZE, .top_down = i >= 2,
                                           .reversed_depth = i % 2};
        test.set.render.target = gso_target_wrap(game->ctx, &desc);
        assert_created(game->ctx, test.set.render.target);
        failures += count_failing_routes(&test, names[i]);
    }
    assert_ok(game->ctx, gso_context_leave(game->ctx));
    assert_int_equal(failures, 0);
}

/* The host's green sheet has a sloping edge, so the pixels along it have samples at two depths. */
static void glass_leaves_each_kept_sample_its_depth(void **state)
{
    trial test;
    trial_open(&test, test_context(state));
    stage *set = &test.set;
    if (gso_context_capabilities(set->ctx)->max_samples < 4) {
        skip();
    }
    stage_retarget(set, (gso_target_desc){.depth.format = GSO_FORMAT_DEPTH24, .samples = 4});
    const gso_node sheet = stage_add(set, (gso_node_desc){.mesh = set->quad,
                                                          .material = stage_unlit(set, 0, 1, 0),
                                                          .position = {0.5f, 0.5f, 0.5f},
                                                          .rotation = {0, 0, 0.1f, 0.995f},
                                                          .scale = {0.3f, 0.3f, 1}});
    assert_ok(set->ctx, gso_node_set_hidden(set->ctx, test.pane, true));
    stage_draw(set);
    const stage expected = *set;

    assert_ok(set->ctx, gso_node_set_hidden(set->ctx, sheet, true));
    assert_ok(set->ctx, gso_node_set_hidden(set->ctx, test.pane, false));
    set->render.background = GSO_BACKGROUND_KEEP;
    set->render.keep_depth = true;
    stage_draw(set);
    assert_memory_equal(set->pixels, expected.pixels, sizeof set->pixels / 2);
}

static void glass_keeps_a_hosts_depth_of_any_format(void **state)
{
    const host *game = *state;
    if (gso_context_capabilities(game->ctx)->profile != GSO_PROFILE_GL) {
        skip();
    }
    const GLuint framebuffer =
        host_create_framebuffer(host_create_texture(GL_RGBA8, STAGE_SIZE, STAGE_SIZE),
                                GL_DEPTH_COMPONENT32, STAGE_SIZE, STAGE_SIZE);
    assert_ok(game->ctx, gso_context_enter(game->ctx));
    trial test = {.area = {0, 0, STAGE_SIZE, STAGE_SIZE}};
    trial_open(&test, game->ctx);
    test.set.render.target =
        gso_target_wrap(game->ctx, &(gso_host_target_desc){framebuffer, STAGE_SIZE, STAGE_SIZE});
    assert_true(keeps_depth(&test, WALL_DEPTH - MARGIN) && keeps_depth(&test, WALL_DEPTH + MARGIN));
    assert_ok(game->ctx, gso_context_leave(game->ctx));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(every_format_of_depth_is_written_and_kept),
        GPU_TEST(a_depth_texture_is_written_and_kept),
        GPU_TEST(a_multisampled_targets_depth_is_written_and_kept),
        HOST_TEST(a_hosts_depth_is_written_and_kept_either_way_round),
        GPU_TEST(glass_leaves_each_kept_sample_its_depth),
        HOST_TEST(glass_keeps_a_hosts_depth_of_any_format),
    };
    return RUN_GPU_TESTS(tests);
}
