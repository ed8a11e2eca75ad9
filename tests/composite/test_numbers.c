/* Whichever numbers an animation starts from, no others make it compile. */
#include "fixtures.h"

enum {
    SIDE = 48,
    LARGE_SIDE = 512,
    VALUE_COUNT = 4
};

typedef gso_picture (*operation)(gso_context *ctx, gso_picture picture, float value);

typedef struct animation {
    const char *name;
    operation apply;
    float values[VALUE_COUNT];
} animation;

static gso_picture blur(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_blur(ctx, picture, &(gso_blur_desc){value});
}

static gso_picture sharpen(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_sharpen(ctx, picture, &(gso_sharpen_desc){value, GSO_GIVEN(value), value});
}

static gso_picture shadow(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_drop_shadow(ctx, picture, &(gso_drop_shadow_desc){(int)value, 0, value});
}

static gso_picture bloom(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_bloom(ctx, picture,
                             &(gso_bloom_desc){GSO_GIVEN(value), GSO_GIVEN(value), value});
}

static gso_picture convolve(gso_context *ctx, gso_picture picture, float value)
{
    static const float weights[9] = {1.0f};
    return gso_picture_convolve(ctx, picture, &(gso_convolve_desc){weights, (int)value, 1, value});
}

static gso_picture dilate(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_dilate(ctx, picture, &(gso_morphology_desc){(int)value});
}

static gso_picture distance(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_distance(ctx, picture, &(gso_distance_desc){value});
}

static gso_picture low_pass(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_low_pass(ctx, picture, &(gso_frequency_desc){0.5f / value, (int)value});
}

static gso_picture recolour(gso_context *ctx, gso_picture picture, float value)
{
    static const gso_vec3 entries[2] = {{0, 0, 0}, {1, 1, 1}};
    const gso_lut lut = gso_lut_create(ctx, &(gso_lut_desc){.entries = entries, .size = 2});
    const gso_optional_float given = GSO_GIVEN(value);
    picture = gso_picture_grade(ctx, picture, &(gso_grade_desc){lut, given});
    picture =
        gso_picture_adjust(ctx, picture, &(gso_adjust_desc){given, given, given, value, given});
    return gso_picture_tone_map(ctx, picture, &(gso_tone_map_desc){.exposure = given});
}

static gso_picture resize(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_resize(ctx, picture, &(gso_resize_desc){(int)value});
}

static gso_picture stretch(gso_context *ctx, gso_picture picture, float value)
{
    const gso_resize_desc desc = {(int)value, SIDE, .anti_ringing = true};
    return gso_picture_resize(ctx, picture, &desc);
}

static gso_picture pixelate(gso_context *ctx, gso_picture picture, float value)
{
    picture = gso_picture_resize(ctx, picture, &(gso_resize_desc){(int)value, 0, GSO_RESAMPLE_BOX});
    return gso_picture_resize(ctx, picture, &(gso_resize_desc){SIDE, 0, GSO_RESAMPLE_NEAREST});
}

static gso_picture inset(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_layer(ctx, picture, &(gso_layer_desc){resize(ctx, picture, value)});
}

static gso_picture zoom(gso_context *ctx, gso_picture picture, float value)
{
    const gso_layer_desc layer = {picture, .transform = {.a = value, .d = value, .e = 1.0f}};
    return gso_picture_layer(ctx, picture, &layer);
}

static gso_picture warp(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_warp(ctx, picture, &(gso_warp_desc){{.a = value, .d = 1.0f}});
}

static gso_picture rotate(gso_context *ctx, gso_picture picture, float value)
{
    return gso_picture_rotate(ctx, picture, &(gso_rotate_desc){value});
}

/* Large layers at rest have a kernel of their own. These two set off one after the other. */
static gso_picture slide(gso_context *ctx, gso_picture picture, float value)
{
    picture = gso_picture_place(ctx, picture, (gso_rect){0, 0, LARGE_SIDE, LARGE_SIDE});
    const gso_mask_desc mask = {picture, (int)value / 2};
    const gso_layer_desc layer = {gso_picture_mask(ctx, picture, &mask), (int)value % 2};
    return gso_picture_layer(ctx, picture, &layer);
}

typedef struct stage {
    studio work;
    gso_texture source;
    gso_output_desc output;
} stage;

static stage set_stage(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(SIDE, SIDE, 1, false);
    const gso_target target = gso_target_create(work.ctx, &(gso_target_desc){SIDE, SIDE});
    return (stage){work, gso_texture_from_image(work.ctx, &image, NULL), {.target = target}};
}

/* Returns how many programs that took. */
static uint64_t draw_frame(const stage *self, operation apply, float value)
{
    gso_context *ctx = self->work.ctx;
    const uint64_t before = gso_context_stats(ctx).programs_compiled;
    assert_ok(ctx, gso_graph_clear(ctx, self->work.graph));
    const gso_picture source = gso_picture_from_texture(ctx, self->work.graph, self->source);
    assert_ok(ctx, gso_picture_render(ctx, apply(ctx, source, value), &self->output));
    return gso_context_stats(ctx).programs_compiled - before;
}

static void play(void **state, const animation *animations, int count)
{
    const stage self = set_stage(state);
    for (const animation *next = animations; next < animations + count; next++) {
        for (int first = 0; first < VALUE_COUNT; first++) {
            assert_ok(self.work.ctx, gso_context_trim(self.work.ctx));
            assert_true(draw_frame(&self, next->apply, next->values[first]) > 0);
            for (int later = 0; later < VALUE_COUNT; later++) {
                if (draw_frame(&self, next->apply, next->values[later]) > 0) {
                    fail_msg("%s compiles at %g after %g", next->name, (double)next->values[later],
                             (double)next->values[first]);
                }
            }
        }
    }
}

static void no_number_of_a_filter_compiles(void **state)
{
    static const animation animations[] = {
        {"blur", blur, {0, 0.5f, 10, 300}},        {"sharpen", sharpen, {0, 3, 5, 70}},
        {"shadow", shadow, {0, 1, 10, 100}},       {"bloom", bloom, {0, 1, 50, 2000}},
        {"convolve", convolve, {1, 3, 4, 9}},      {"dilate", dilate, {0, 1, 5, 100}},
        {"distance", distance, {0.5f, 4, 5, 100}}, {"low pass", low_pass, {1, 2, 5, 20}},
        {"colour", recolour, {0, 0.25f, 0.5f, 1}},
    };
    play(state, animations, GSO_COUNT(animations));
}

static void no_size_or_position_compiles(void **state)
{
    static const animation animations[] = {
        {"resize", resize, {SIDE, 1, 30, 200}},
        {"stretch", stretch, {SIDE, 1, 30, 200}},
        {"pixelate", pixelate, {SIDE, 2, 40, 60}},
        {"inset", inset, {SIDE, 4, 40, 200}},
        {"zoom", zoom, {0, 0.1f, 1, 3}},
        {"warp", warp, {0, 0.1f, 1, -3}},
        {"rotate", rotate, {0, 0.1f, 1.5707964f, -2}},
        {"slide", slide, {0, 1, 2, 3}},
    };
    play(state, animations, GSO_COUNT(animations));
}

static void a_picture_that_comes_into_sight_compiles_nothing(void **state)
{
    stage self = set_stage(state);
    self.output.x = -SIDE;
    assert_true(draw_frame(&self, blur, 5) > 0);
    const gso_stats stats = gso_context_stats(self.work.ctx);
    assert_int_equal(stats.draws + stats.dispatches, 0);
    self.output.x = 1 - SIDE;
    assert_int_equal(draw_frame(&self, blur, 5), 0);
}

static void work_that_the_numbers_do_not_need_is_not_done(void **state)
{
    static const struct {
        operation apply;
        float value;
        int most_passes;
    } cases[] = {{zoom, 1, 1}, {rotate, 0, 1}, {dilate, 1, 2}, {blur, 1, 3}};
    const stage self = set_stage(state);
    for (int index = 0; index < GSO_COUNT(cases); index++) {
        const gso_stats before = gso_context_stats(self.work.ctx);
        draw_frame(&self, cases[index].apply, cases[index].value);
        const gso_stats after = gso_context_stats(self.work.ctx);
        const uint64_t passes = after.draws + after.dispatches - before.draws - before.dispatches;
        assert_true(passes >= 1 && passes <= (uint64_t)cases[index].most_passes);
    }
}

static void numbers_that_ask_for_no_change_give_none(void **state)
{
    const studio work = begin(state);
    const gso_image image = noise_image(SIDE, SIDE, 2, true);
    const gso_picture picture = picture_of(work, image);
    assert_images_near(render(work, blur(work.ctx, picture, 0)), image, 0);
    assert_images_near(render(work, resize(work.ctx, picture, SIDE)), image, 0);
    assert_images_near(render(work, stretch(work.ctx, picture, SIDE)), image, 0);
    assert_images_near(render(work, dilate(work.ctx, picture, 0)), image, 0);

    /* Light with no alpha, which adds to whatever it is laid on. */
    float glow[4] = {2.0f, 0.5f, 0.25f, 0.0f};
    const gso_image light = {
        1, 1, GSO_FORMAT_RGBA32F, GSO_COLOR_SPACE_LINEAR, GSO_ALPHA_PREMULTIPLIED, glow};
    const gso_image same =
        render_as(work, resize(work.ctx, picture_of(work, light), 1), light, (gso_output_desc){0});
    assert_memory_equal(same.pixels, glow, sizeof glow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GPU_TEST(no_number_of_a_filter_compiles),
        GPU_TEST(no_size_or_position_compiles),
        GPU_TEST(a_picture_that_comes_into_sight_compiles_nothing),
        GPU_TEST(work_that_the_numbers_do_not_need_is_not_done),
        GPU_TEST(numbers_that_ask_for_no_change_give_none),
    };
    return RUN_GPU_TESTS(tests);
}
