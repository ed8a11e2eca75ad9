/* A sheet of what the canvas draws: shapes, sprites, state and text.
 *
 *     canvas_tour OUT.png [FONT] */
#include <gesso/gesso.h>
#include <gesso/headless.h>

#include <stdio.h>

static const gso_color coral = {1.0f, 0.42f, 0.36f, 1.0f};
static const gso_color amber = {1.0f, 0.78f, 0.28f, 1.0f};
static const gso_color teal = {0.2f, 0.8f, 0.72f, 1.0f};
static const gso_color blue = {0.3f, 0.5f, 1.0f, 1.0f};

static void draw_shapes(gso_context *ctx)
{
    gso_canvas_rectangle(ctx, &(gso_rectangle){.box = {20, 20, 130, 90},
                                               .radius = 18,
                                               .color.value = blue,
                                               .border = {.width = 4}});
    const gso_gradient shine = {.kind = GSO_GRADIENT_RADIAL,
                                .from = {200, 48},
                                .radius = 75,
                                .stops = {{0, {1, 1, 1, 1}}, {0.4f, amber}, {1, coral}}};
    gso_canvas_circle(ctx, &(gso_circle){.center = {215, 65}, .radius = 45, .gradient = shine});

    const gso_vec2 pentagon[] = {{325, 20}, {371, 54}, {353, 110}, {297, 110}, {279, 54}};
    const gso_gradient sea = {
        GSO_GRADIENT_LINEAR, {0, 20}, {0, 110}, .stops = {{0, teal}, {1, blue}}};
    gso_canvas_polygon(ctx, &(gso_polygon){pentagon, GSO_COUNT(pentagon), .gradient = sea});

    for (int style = 0; style < 3; style++) {
        const float x = 405.0f + 125.0f * (float)style;
        const gso_vec2 points[] = {{x, 100}, {x + 26, 38}, {x + 58, 92}, {x + 90, 34}};
        gso_canvas_line(ctx, &(gso_line){.points = points,
                                         .point_count = GSO_COUNT(points),
                                         .width = GSO_GIVEN(16),
                                         .join = (gso_line_join)style,
                                         .cap = (gso_line_cap)style,
                                         .color.value = {1.0f, 0.78f, 0.28f, 0.7f}});
    }
}

/* Eight by eight, from a byte for each row. */
static gso_sprite add_icon(gso_context *ctx, gso_atlas atlas, const uint8_t rows[8])
{
    uint32_t pixels[64];
    for (int index = 0; index < 64; index++) {
        pixels[index] = rows[index / 8] >> index % 8 & 1 ? 0xffffffff : 0;
    }
    const gso_image image = {8, 8, GSO_FORMAT_RGBA8, .pixels = pixels};
    gso_sprite icon = {0};
    gso_atlas_add(ctx, atlas, &image, &icon);
    return icon;
}

static void draw_sprites(gso_context *ctx)
{
    const gso_atlas atlas = gso_atlas_create(ctx, &(gso_atlas_desc){.page_size = 64});
    gso_sprite heart = add_icon(ctx, atlas, (uint8_t[]){0, 0x66, 0xff, 0xff, 0x7e, 0x3c, 0x18, 0});
    gso_sprite frame =
        add_icon(ctx, atlas, (uint8_t[]){0xe7, 0xbd, 0xc3, 0x42, 0x42, 0xc3, 0xbd, 0xe7});
    gso_canvas_save(ctx);
    for (int sampling = 0; sampling < 3; sampling++) {
        gso_canvas_set_sampling(ctx, (gso_canvas_sampling)sampling);
        heart.position = (gso_vec2){60.0f + 90.0f * (float)sampling, 180.0f};
        heart.pivot = (gso_vec2){0.5f, 0.5f};
        heart.rotation = 0.2f;
        heart.scale.value = 9.5f;
        heart.tint.value = coral;
        gso_canvas_sprite(ctx, &heart);
    }
    frame.position = (gso_vec2){300, 140};
    frame.size = (gso_vec2){26, 16};
    frame.scale.value = 5;
    frame.tint.value = teal;
    gso_canvas_nine_slice(ctx, &frame, (gso_insets){3, 3, 3, 3});
    gso_canvas_restore(ctx);
}

static const char stripes_code[] =
    "uniform float count;\n"
    "vec4 gso_shade(vec4 color) {\n"
    "    return color * smoothstep(-0.3, 0.3, sin(gso_canvas_uv().y * count * 6.2832));\n"
    "}\n";

static void draw_states(gso_context *ctx)
{
    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, 520, 180);
    gso_canvas_rotate(ctx, -0.2f);
    gso_canvas_clip(ctx, (gso_box){-55, -34, 110, 68});
    gso_canvas_set_blend(ctx, GSO_CANVAS_ADD);
    gso_canvas_circle(ctx, &(gso_circle){{-24, -12}, 40, GSO_GIVEN_COLOR(0.9f, 0, 0, 1)});
    gso_canvas_circle(ctx, &(gso_circle){{24, -12}, 40, GSO_GIVEN_COLOR(0, 0.8f, 0, 1)});
    gso_canvas_circle(ctx, &(gso_circle){{0, 24}, 40, GSO_GIVEN_COLOR(0, 0, 0.9f, 1)});
    gso_canvas_restore(ctx);

    const gso_canvas_effect stripes =
        gso_canvas_effect_create(ctx, &(gso_canvas_effect_desc){.source.code = stripes_code});
    const gso_binding count = gso_bind_float("count", 7);
    gso_canvas_set_effect(ctx, stripes, &count, 1);
    gso_canvas_circle(ctx, &(gso_circle){{680, 180}, 46, .color.value = amber});
    gso_canvas_set_effect(ctx, (gso_canvas_effect){0}, NULL, 0);
}

static void draw_text(gso_context *ctx, gso_font font)
{
    const gso_text_desc paragraph = {
        .text = "Text is kerned (AVATAR) and has ligatures (office). It wraps, and runs both ways: "
                "Ελληνικά, שלום עולם, and مرحبا بالعالم.",
        .font = font,
        .size = 18,
        .position = {30, 262},
        .wrap_width = 340,
    };
    gso_text_metrics metrics = {0};
    gso_text_measure(ctx, &paragraph, &metrics);
    const gso_box box = metrics.box;
    gso_canvas_rectangle(ctx,
                         &(gso_rectangle){{box.x - 10, box.y - 10, box.width + 20, box.height + 20},
                                          .radius = 8,
                                          .color = GSO_GIVEN_COLOR(1, 1, 1, 0.1f)});
    gso_canvas_text(ctx, &paragraph);

    gso_canvas_save(ctx);
    gso_canvas_translate(ctx, 585, 305);
    gso_canvas_rotate(ctx, -0.08f);
    gso_canvas_text(ctx, &(gso_text_desc){"Gesso", .font = font, .size = 110, .pivot = {0.5f, 0.5f},
                                          .outline = {5, {blue}}});
    gso_canvas_restore(ctx);
}

static bool draw_sheet(gso_context *ctx, gso_font font, const char *path)
{
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){780, 380});
    gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(0.09f, 0.1f, 0.14f, 1)});
    draw_shapes(ctx);
    draw_sprites(ctx);
    draw_states(ctx);
    if (font.id) {
        draw_text(ctx, font);
    }
    return gso_canvas_end(ctx) == GSO_OK && gso_target_save(ctx, target, path) == GSO_OK;
}

int main(int argc, char **argv)
{
    gso_error error;
    gso_context *ctx =
        gso_headless_create(&(gso_headless_desc){.context.logger = gso_logger_stderr()}, &error);
    if (!ctx) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const char *font_path = argc > 2 ? argv[2] : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    const gso_font font = gso_font_create(ctx, &(gso_font_desc){.path = font_path});
    const bool ok = draw_sheet(ctx, font, argc > 1 ? argv[1] : "canvas_tour.png");
    gso_context_destroy(ctx);
    return ok ? 0 : 1;
}
