/* Sheets of what the compositor does to a photograph: modes.jpg, operators.jpg and filters.jpg.
 *
 *     compositor_tour PHOTO FONT */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

enum {
    WIDTH = 200,
    HEIGHT = 120,
    GAP = 8,
    CAPTION = 22,
    COLUMNS = 4
};

typedef struct sheet {
    gso_context *ctx;
    gso_font font;
    gso_target target;
    int count;
} sheet;

static void begin_sheet(sheet *page, int rows)
{
    const gso_target_desc size = {COLUMNS * (WIDTH + GAP) + GAP,
                                  rows * (HEIGHT + CAPTION + GAP) + GAP};
    page->target = gso_target_create(page->ctx, &size);
    page->count = 0;
    gso_canvas_begin(page->ctx,
                     &(gso_canvas_desc){page->target, GSO_GIVEN_COLOR(0.86f, 0.86f, 0.88f, 1)});
    gso_canvas_end(page->ctx);
}

static void show(sheet *page, const char *caption, gso_picture picture)
{
    gso_context *ctx = page->ctx;
    const int x = GAP + page->count % COLUMNS * (WIDTH + GAP);
    const int y = GAP + page->count / COLUMNS * (HEIGHT + CAPTION + GAP);
    page->count++;
    picture = gso_picture_place(ctx, picture, (gso_rect){0, 0, WIDTH, HEIGHT});
    gso_picture_render(ctx, picture,
                       &(gso_output_desc){.target = page->target, .x = x, .y = y, .blend = true});
    gso_canvas_begin(ctx, &(gso_canvas_desc){page->target});
    gso_canvas_text(ctx, &(gso_text_desc){caption, .font = page->font, .size = 14,
                                          .position = {(float)x, (float)(y + HEIGHT + 3)},
                                          .color = GSO_GIVEN_COLOR(0, 0, 0, 1)});
    gso_canvas_end(ctx);
}

static gso_picture draw_disc(gso_context *ctx, gso_graph graph)
{
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){WIDTH, HEIGHT});
    const gso_gradient colors = {GSO_GRADIENT_LINEAR,
                                 {80, 0},
                                 {180, 0},
                                 .stops = {{0, {1, 0.85f, 0.1f, 1}},
                                           {0.5f, {0.9f, 0.1f, 0.5f, 1}},
                                           {1, {0.1f, 0.3f, 1, 1}}}};
    gso_canvas_begin(ctx, &(gso_canvas_desc){target});
    gso_canvas_circle(ctx, &(gso_circle){{130, 60}, 50, .gradient = colors});
    gso_canvas_end(ctx);
    return gso_picture_from_texture(ctx, graph, gso_target_texture(ctx, target));
}

static void show_layers(sheet *page, gso_picture photo, gso_picture disc)
{
    gso_context *ctx = page->ctx;
    begin_sheet(page, 4);
    for (gso_layer_mode mode = 0; gso_layer_mode_name(mode); mode++) {
        const gso_layer_desc layer = {.source = disc, .mode = mode};
        show(page, gso_layer_mode_name(mode), gso_picture_layer(ctx, photo, &layer));
    }
    gso_target_save(ctx, page->target, "modes.jpg");

    begin_sheet(page, 4);
    const gso_picture part = gso_picture_crop(ctx, photo, (gso_rect){0, 0, 130, HEIGHT});
    const gso_picture backdrop = gso_picture_place(ctx, part, (gso_rect){0, 0, WIDTH, HEIGHT});
    for (gso_layer_operator op = 0; gso_layer_operator_name(op); op++) {
        const gso_layer_desc layer = {.source = disc, .op = op};
        show(page, gso_layer_operator_name(op), gso_picture_layer(ctx, backdrop, &layer));
    }
    show(page, "a mask", gso_picture_mask(ctx, photo, &(gso_mask_desc){disc}));
    const gso_layer_desc skewed = {disc, .transform = {1, 0, 0.8f, 0.7f, -70, 18}};
    show(page, "a transform", gso_picture_layer(ctx, photo, &skewed));
    const gso_layer_desc pair[] = {{disc, -60}, {disc}};
    const gso_layer_desc group = {gso_picture_group(ctx, photo.graph, WIDTH, HEIGHT, pair, 2),
                                  .opacity = GSO_GIVEN(0.6f)};
    show(page, "a group at 0.6", gso_picture_layer(ctx, photo, &group));
    gso_target_save(ctx, page->target, "operators.jpg");
}

static void show_filters(sheet *page, gso_picture photo, gso_picture disc)
{
    gso_context *ctx = page->ctx;
    const float emboss[] = {-2, -1, 0, -1, 1, 1, 0, 1, 2};
    show(page, "the photograph", photo);
    show(page, "blur", gso_picture_blur(ctx, photo, &(gso_blur_desc){3}));
    show(page, "sharpen", gso_picture_sharpen(ctx, photo, &(gso_sharpen_desc){2, GSO_GIVEN(2)}));
    show(page, "convolve", gso_picture_convolve(ctx, photo, &(gso_convolve_desc){emboss, 3, 3}));
    show(page, "sobel", gso_picture_sobel(ctx, photo, NULL));
    show(page, "dilate", gso_picture_dilate(ctx, photo, &(gso_morphology_desc){2}));
    show(page, "erode", gso_picture_erode(ctx, photo, &(gso_morphology_desc){2}));
    show(page, "bloom", gso_picture_bloom(ctx, photo, &(gso_bloom_desc){{0.3f}, {3}}));
    show(page, "low pass", gso_picture_low_pass(ctx, photo, &(gso_frequency_desc){0.06f}));
    show(page, "high pass", gso_picture_high_pass(ctx, photo, &(gso_frequency_desc){0.06f}));
    show(page, "drop shadow", gso_picture_drop_shadow(ctx, disc, &(gso_drop_shadow_desc){8, 4, 3}));
    show(page, "distance", gso_picture_distance(ctx, disc, &(gso_distance_desc){80}));
}

static void show_colors(sheet *page, gso_picture photo)
{
    gso_context *ctx = page->ctx;
    const gso_color_matrix_desc sepia = {
        {{0.39f, 0.77f, 0.19f}, {0.35f, 0.69f, 0.17f}, {0.27f, 0.53f, 0.13f}, {0, 0, 0, 1}}};
    const gso_vec3 ramp[] = {{0, 0.1f, 0.3f}, {0.4f, 0.6f, 0.5f}, {1, 0.9f, 0.6f}};
    const gso_lut lut = gso_lut_create(ctx, &(gso_lut_desc){.entries = ramp, .size = 3});
    const gso_effect_desc waves = {
        .source.code = "vec4 gso_pixel(ivec2 p) {\n"
                       "    return gso_sample(vec2(p) + 4.0 * sin(vec2(p.yx) / 6.0));\n"
                       "}"};
    show(page, "adjust: hue", gso_picture_adjust(ctx, photo, &(gso_adjust_desc){.hue = 2}));
    show(page, "colour matrix", gso_picture_color_matrix(ctx, photo, &sepia));
    show(page, "grade, by a LUT", gso_picture_grade(ctx, photo, &(gso_grade_desc){lut}));
    show(page, "tone map, at exposure 3",
         gso_picture_tone_map(ctx, photo, &(gso_tone_map_desc){GSO_TONE_MAP_ACES, GSO_GIVEN(3)}));
    show(page, "an effect",
         gso_picture_apply(ctx, photo, &(gso_apply_desc){gso_effect_create(ctx, &waves)}));
}

static void show_resizes(sheet *page, gso_picture photo)
{
    gso_context *ctx = page->ctx;
    const gso_picture detail = gso_picture_crop(ctx, photo, (gso_rect){76, 26, 26, 16});
    show(page, "rotate",
         gso_picture_resize(ctx, gso_picture_rotate(ctx, photo, &(gso_rotate_desc){0.3f}),
                            &(gso_resize_desc){WIDTH, HEIGHT, .mode = GSO_RESIZE_FIT}));
    for (gso_resample_filter filter = 0; gso_resample_filter_name(filter); filter++) {
        show(page, gso_resample_filter_name(filter),
             gso_picture_resize(ctx, detail, &(gso_resize_desc){WIDTH, HEIGHT, filter}));
    }
}

int main(int argc, char **argv)
{
    gso_error error = {GSO_OK, "usage: compositor_tour PHOTO FONT"};
    const gso_headless_desc desc = {.context.logger = gso_logger_stderr()};
    gso_context *ctx = argc == 3 ? gso_headless_create(&desc, &error) : NULL;
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    sheet page = {ctx, gso_font_create(ctx, &(gso_font_desc){argv[2]})};
    const gso_graph graph = gso_graph_create(ctx, NULL);
    const gso_resize_desc fill = {WIDTH, HEIGHT, .mode = GSO_RESIZE_FILL};
    const gso_picture photo = gso_picture_resize(ctx, gso_picture_load(ctx, graph, argv[1]), &fill);
    const gso_picture disc = draw_disc(ctx, graph);
    show_layers(&page, photo, disc);

    begin_sheet(&page, 6);
    show_filters(&page, photo, disc);
    show_colors(&page, photo);
    show_resizes(&page, photo);
    gso_target_save(ctx, page.target, "filters.jpg");

    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    gso_context_destroy(ctx);
    return failed;
}
