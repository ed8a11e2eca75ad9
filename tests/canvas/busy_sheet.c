#include "busy_sheet.h"

#include "block_font.h"

enum {
    SIDE = 16,
    KINDS_OF_THING = 9
};

static gso_optional_color any_color(uint64_t *seed)
{
    gso_optional_color color = {.given = true};
    color.value.r = test_random_float(seed);
    color.value.g = test_random_float(seed);
    color.value.b = test_random_float(seed);
    color.value.a = between(seed, 0.4f, 1.0f);
    return color;
}

static gso_vec2 any_point(uint64_t *seed, gso_vec2 least, gso_vec2 most)
{
    const float x = between(seed, least.x, most.x);
    return (gso_vec2){x, between(seed, least.y, most.y)};
}

static gso_vec2 anywhere(uint64_t *seed)
{
    return any_point(seed, (gso_vec2){-8.0f, -8.0f},
                     (gso_vec2){BUSY_WIDTH + 8.0f, BUSY_HEIGHT + 8.0f});
}

/* A ramp in each colour, under alpha that is never below any of them. */
static gso_texture create_ramps(gso_context *ctx, gso_alpha_mode alpha_mode, int level_count)
{
    uint8_t texels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            texels[y][x][0] = (uint8_t)(12 * x);
            texels[y][x][1] = (uint8_t)(12 * y);
            texels[y][x][2] = (uint8_t)(x % 4 * 40);
            texels[y][x][3] = (uint8_t)(180 + 5 * y);
        }
    }
    const gso_texture_desc desc = {.width = SIDE,
                                   .height = SIDE,
                                   .level_count = level_count,
                                   .alpha_mode = alpha_mode,
                                   .data = texels};
    const gso_texture texture = gso_texture_create(ctx, &desc);
    assert_created(ctx, texture);
    return texture;
}

busy_props busy_props_create(gso_context *ctx)
{
    busy_props props = {
        ctx,
        {create_ramps(ctx, GSO_ALPHA_STRAIGHT, 1), create_ramps(ctx, GSO_ALPHA_PREMULTIPLIED, 1),
         create_ramps(ctx, GSO_ALPHA_PREMULTIPLIED, 3)},
        gso_text_is_supported() ? block_font_create(ctx, (gso_font){0}) : (gso_font){0},
        path_from(ctx, "M0 -15 L9 12 Q0 4 -14 -5 H14 C4 0 0 12 -9 12 Z"),
    };
    uint64_t seed = 5;
    assert_ok(ctx, gso_batch_begin(ctx, NULL));
    for (int index = 0; index < 20; index++) {
        const gso_sprite sprite = busy_sprite(&props, &seed);
        gso_canvas_sprite(ctx, &sprite);
        gso_canvas_circle(ctx, &(gso_circle){sprite.position, 3.0f, .color = sprite.tint});
    }
    props.batch = gso_batch_end(ctx);
    assert_created(ctx, props.batch);
    return props;
}

gso_sprite busy_sprite(const busy_props *props, uint64_t *seed)
{
    const uint32_t choices = test_random(seed);
    gso_sprite sprite = {
        props->textures[choices % BUSY_TEXTURES],
        choices & 0x100 ? (gso_rect){2, 3, 11, 9} : (gso_rect){0},
        .size = choices & 0x200 ? (gso_vec2){23.0f, 7.0f} : (gso_vec2){0.0f, 0.0f},
        .pivot = {0.5f, 0.25f},
        .flip_x = (choices & 0xc00) == 0,
        .flip_y = (choices & 0x3000) == 0,
    };
    sprite.position = anywhere(seed);
    sprite.rotation = choices & 0xc000 ? between(seed, 0.0f, 7.0f) : 0.0f;
    sprite.scale.value = choices & 0x10000 ? between(seed, 0.4f, 1.7f) : 0.0f;
    sprite.tint = choices & 0x60000 ? any_color(seed) : sprite.tint;
    return sprite;
}

static void draw_shape(gso_context *ctx, int kind, gso_optional_color color, gso_color other)
{
    static const gso_vec2 points[] = {{-12, -8}, {3, -11}, {14, 2}, {0, 12}, {-9, 6}};
    const gso_box box = {-12.0f, -8.0f, 24.0f, 16.0f};
    const gso_gradient ramp = {
        GSO_GRADIENT_LINEAR, {-9, 0}, {9, 3}, .stops = {{0.0f, color.value}, {1.0f, other}}};
    if (kind == 0) {
        gso_canvas_rectangle(
            ctx, &(gso_rectangle){box, 5.0f, .gradient = ramp, .border = {2.0f, {other, true}}});
    } else if (kind == 1) {
        gso_canvas_line(ctx, &(gso_line){.points = points,
                                         .point_count = GSO_COUNT(points),
                                         .width.value = 3.0f,
                                         .color = color});
    } else if (kind == 2) {
        gso_canvas_polygon(ctx, &(gso_polygon){points, GSO_COUNT(points), color});
    } else {
        gso_canvas_blurred_rectangle(ctx, &(gso_blurred_rectangle){box, 4.0f, 2.0f, color});
    }
}

static void draw_thing(const busy_props *props, uint64_t *seed, int kind)
{
    gso_context *ctx = props->ctx;
    const gso_optional_color color = any_color(seed);
    const gso_gradient_stop stops[] = {{0.0f, color.value}, {1.0f, any_color(seed).value}};
    if (kind < 4) {
        draw_shape(ctx, kind, color, stops[1].color);
    } else if (kind == 4) {
        const gso_paint glow = {
            .kind = GSO_PAINT_RADIAL, .to_radius = 14.0f, .stops = stops, .stop_count = 2};
        gso_canvas_fill(ctx, props->star, &glow);
    } else if (kind == 5) {
        const gso_paint image = {color, GSO_PAINT_IMAGE, .spread = GSO_SPREAD_REFLECT,
                                 .texture = props->textures[1]};
        gso_canvas_stroke(ctx, props->star, &(gso_stroke){.width.value = 3.0f}, &image);
    } else if (kind == 6 && props->font.id) {
        gso_canvas_text(ctx, &(gso_text_desc){"AV A", .font = props->font, .color = color});
    } else {
        gso_sprite sprite = busy_sprite(props, seed);
        sprite.position = (gso_vec2){0.0f, 0.0f};
        gso_canvas_sprite(ctx, &sprite);
    }
}

void busy_draw_things(const busy_props *props, uint64_t *seed, int count)
{
    gso_context *ctx = props->ctx;
    for (int index = 0; index < count; index++) {
        const gso_vec2 place = anywhere(seed);
        gso_canvas_save(ctx);
        gso_canvas_translate(ctx, place.x, place.y);
        if (index % 2 == 0) {
            const gso_vec2 scale = any_point(seed, (gso_vec2){0.6f, 0.6f}, (gso_vec2){1.6f, 1.6f});
            gso_canvas_rotate(ctx, between(seed, 0.0f, 7.0f));
            gso_canvas_scale(ctx, scale.x, scale.y);
        }
        draw_thing(props, seed, index % KINDS_OF_THING);
        gso_canvas_restore(ctx);
    }
}
