#include "reference.h"

#include <string.h>

static gso_effect effect_of(gso_context *ctx, const char *code)
{
    return gso_effect_create(ctx, &(gso_effect_desc){.source.code = code, .label = "test.glsl"});
}

static gso_picture applied(studio work, gso_picture picture, const char *code)
{
    const gso_effect effect = effect_of(work.ctx, code);
    assert_created(work.ctx, effect);
    return gso_picture_apply(work.ctx, picture, &(gso_apply_desc){effect});
}

static void an_effect_sees_premultiplied_encoded_values(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(9, 7, 1, false);
    const plane expected = plane_of(image, false);
    for (int index = 0; index < 9 * 7 * 4; index++) {
        const double alpha = expected.values[index | 3];
        expected.values[index] = index % 4 == 3 ? alpha : alpha - expected.values[index];
    }
    assert_matches(work,
                   applied(work, picture_of(work, image),
                           "vec4 gso_pixel(ivec2 p) {\n"
                           "    vec4 c = gso_source(p);\n"
                           "    return vec4(c.a - c.rgb, c.a);\n"
                           "}"),
                   expected, 0.51);
}

static void positions_and_size_are_the_pictures_whatever_follows(void **state)
{
    const studio work = begin(state);
    const gso_picture places = applied(
        work, solid(work, 9, 7, 0, 0, 0, 1),
        "vec4 gso_pixel(ivec2 p) { return vec4(vec3(p, gso_size.x * gso_size.y) / 255.0, 1.0); }");
    const gso_image image =
        render(work, gso_picture_crop(work.ctx, places, (gso_rect){3, 2, 2, 2}));
    assert_pixel(pixel_of(&image, 1, 0), 4, 2, 63, 255, 0);
}

static void reads_are_clamped_to_the_edges_and_can_be_interpolated(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(9, 7, 1, true);
    const plane source = plane_of(image, false);
    const plane expected = plane_like(source, 5, 5);
    for (int index = 0; index < 5 * 5 * 4; index++) {
        const int x = index / 4 % 5;
        const int y = index / 4 / 5;
        const int row = 1 + (y < 2 ? 0 : y - 2);
        expected.values[index] = 0.75 * plane_at(source, 1 + x, row)[index % 4] +
                                 0.25 * plane_at(source, 1 + (x < 4 ? x + 1 : 4), row)[index % 4];
    }
    const gso_picture cropped =
        gso_picture_crop(work.ctx, picture_of(work, image), (gso_rect){1, 1, 5, 5});
    assert_matches(
        work,
        applied(work, cropped,
                "vec4 gso_pixel(ivec2 p) { return gso_sample(vec2(p) + vec2(0.75, -1.5)); }"),
        expected, 0.51);
}

static void bindings_are_copied_and_their_objects_kept_alive(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    const gso_define define = {"CHANNEL", "g"};
    const gso_effect_desc desc = {
        .source.code =
            "uniform float red;\n"
            "uniform sampler2D extra;\n"
            "layout(std140) uniform copied { vec4 blue; };\n"
            "layout(std140) uniform kept { vec4 alpha; };\n"
            "vec4 gso_pixel(ivec2 p) {\n"
            "    return vec4(red, texture(extra, vec2(0.5)).CHANNEL, blue.x, 1.0) * alpha.x;\n"
            "}",
        .defines = &define,
        .define_count = 1,
    };
    float block[4] = {0.6f};
    char name[] = "red";
    const gso_effect effect = gso_effect_create(ctx, &desc);
    const gso_texture texture = gso_texture_create(
        ctx, &(gso_texture_desc){.width = 1, .height = 1, .data = (uint8_t[]){0, 102, 0, 0}});
    const gso_sampler sampler = gso_sampler_create(ctx, &(gso_sampler_desc){0});
    const gso_buffer buffer =
        gso_buffer_create(ctx, &(gso_buffer_desc){GSO_BUFFER_UNIFORM, 16, (float[4]){0.8f}});
    const gso_binding bindings[] = {
        gso_bind_float(name, 0.2f),
        gso_bind_texture("extra", texture, sampler),
        gso_bind_block("copied", block, sizeof block),
        gso_bind_buffer("kept", buffer, GSO_ACCESS_READ),
    };
    const gso_picture picture =
        gso_picture_apply(ctx, solid(work, 1, 1, 0, 0, 0, 1),
                          &(gso_apply_desc){effect, bindings, GSO_COUNT(bindings)});
    block[0] = 0.0f;
    name[0] = 'x';
    gso_effect_destroy(ctx, effect);
    gso_texture_destroy(ctx, texture);
    gso_sampler_destroy(ctx, sampler);
    gso_buffer_destroy(ctx, buffer);
    assert_pixel(render(work, picture).pixels, 51, 102, 153, 204, 0);

    assert_ok(ctx, gso_graph_clear(ctx, work.graph));
    assert_int_equal(gso_usage_total(ctx, "effect", NULL).count, 0);
}

static void effects_with_the_same_names_in_them_can_be_chained(void **state)
{
    const studio work = begin(state);
    gso_picture picture = solid(work, 1, 1, 0.2f, 0, 0, 1);
    picture = applied(work, picture,
                      "vec4 change(vec4 c) { return c.grba; }\n"
                      "vec4 gso_pixel(ivec2 p) { return change(gso_source(p)); }");
    picture = applied(work, picture,
                      "vec4 change(vec4 c) { return c.rbga; }\n"
                      "vec4 gso_pixel(ivec2 p) { return change(gso_source(p)); }");
    assert_pixel(render(work, picture).pixels, 0, 0, 51, 255, 0);
}

static void an_effect_can_work_in_linear_light(void **state)
{
    const studio work = begin(state);
    const gso_apply_desc desc = {
        effect_of(work.ctx,
                  "vec4 gso_pixel(ivec2 p) { return gso_source(p) * vec4(0.5, 1, 1, 1); }"),
        .space = GSO_COLOR_SPACE_LINEAR};
    const gso_picture white = solid(work, 1, 1, 1, 1, 1, 1);
    assert_pixel(render(work, gso_picture_apply(work.ctx, white, &desc)).pixels, 188, 255, 255, 255,
                 0);
}

static void faults_are_reported_at_the_users_line(void **state)
{
    const studio work = begin(state);
    gso_context *ctx = work.ctx;
    assert_not_created(ctx,
                       effect_of(ctx, "\nvec4 gso_pixel(ivec2 p) {\n    return undeclared;\n}\n"),
                       GSO_ERROR_SHADER, "test.glsl:3");
    assert_not_created(ctx, effect_of(ctx, "void nothing() {}\n"), GSO_ERROR_SHADER, "gso_pixel");
    assert_not_created(ctx,
                       gso_effect_create(ctx, &(gso_effect_desc){.source.path = "absent.glsl"}),
                       GSO_ERROR_FILE, "absent.glsl");

    const gso_picture unbound =
        applied(work, solid(work, 1, 1, 0, 0, 0, 1),
                "uniform float level;\nvec4 gso_pixel(ivec2 p) { return vec4(level); }");
    gso_image image;
    assert_refused(ctx, gso_picture_to_image(ctx, unbound, GSO_FORMAT_RGBA8, &image),
                   GSO_ERROR_INVALID_ARGUMENT, "level");
    assert_null(image.pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(an_effect_sees_premultiplied_encoded_values),
        GPU_TEST(positions_and_size_are_the_pictures_whatever_follows),
        GPU_TEST(reads_are_clamped_to_the_edges_and_can_be_interpolated),
        GPU_TEST(bindings_are_copied_and_their_objects_kept_alive),
        GPU_TEST(effects_with_the_same_names_in_them_can_be_chained),
        GPU_TEST(an_effect_can_work_in_linear_light),
        GPU_TEST(faults_are_reported_at_the_users_line),
    };
    return RUN_GPU_TESTS(tests);
}
