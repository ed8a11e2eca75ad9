/* Paths, layers and text. */
#include "growth.h"

#include "system_font.h"

#include <math.h>
#include <stdio.h>

#define STAR "M0-9 2-3 9-3 4 1 6 8 0 4-6 8-4 1-9-3-2-3z"

static gso_vec2 place_of(growth_world *world, int index)
{
    const gso_vec2 size = gso_canvas_size(world->ctx);
    return (gso_vec2){size.x * growth_random(index, 0), size.y * growth_random(index, 1)};
}

static void go_to(growth_world *world, int index)
{
    const gso_vec2 place = place_of(world, index);
    gso_canvas_save(world->ctx);
    gso_canvas_translate(world->ctx, place.x, place.y);
}

static gso_path path_at(const growth_world *world, int index)
{
    return (gso_path){world->handles[index]};
}

static void add_star(growth_world *world, int index)
{
    world->handles[index] = gso_path_create(world->ctx, &(gso_path_desc){STAR}).id;
}

static void fill_star(growth_world *world, int index)
{
    go_to(world, index);
    gso_canvas_fill(world->ctx, path_at(world, index), NULL);
    gso_canvas_restore(world->ctx);
}

static void zoom_star(growth_world *world, int index)
{
    const float zoom = 1.5f + sinf(0.1f * (float)(world->turn + index));
    go_to(world, index);
    gso_canvas_scale(world->ctx, zoom, zoom);
    gso_canvas_stroke(world->ctx, path_at(world, index), NULL, NULL);
    gso_canvas_restore(world->ctx);
}

static void fill_with_own_gradient(growth_world *world, int index)
{
    const gso_gradient_stop stops[] = {
        {0, {growth_random(index, world->turn), 0, 0, 1}}, {0.5f, {0, 1, 0, 1}}, {1, {0, 0, 1, 1}}};
    const gso_paint paint = {.kind = GSO_PAINT_LINEAR, .to.x = 9, .stops = stops, .stop_count = 3};
    go_to(world, index);
    gso_canvas_fill(world->ctx, path_at(world, index), &paint);
    gso_canvas_restore(world->ctx);
}

static void clip_to_star(growth_world *world, int index)
{
    go_to(world, index);
    gso_canvas_clip_path(world->ctx, path_at(world, index));
    gso_canvas_rectangle(world->ctx, &(gso_rectangle){{-9, -9, 18, 9}});
    gso_canvas_restore(world->ctx);
}

static void draw_in_layer(growth_world *world, int index, const gso_canvas_layer_desc *desc)
{
    go_to(world, index);
    gso_canvas_begin_layer(world->ctx, desc);
    gso_canvas_fill(world->ctx, path_at(world, index), NULL);
    gso_canvas_end_layer(world->ctx);
    gso_canvas_restore(world->ctx);
}

static void draw_with_shadow(growth_world *world, int index)
{
    const float side = 20.0f + 100.0f * growth_random(index, 2);
    const gso_canvas_layer_desc desc = {.shadow = {{0, 0, 0, 1}, {2, 2}, 2},
                                        .bounds = {-10, -10, side, 140 - side}};
    draw_in_layer(world, index, &desc);
}

static void draw_multiplied(growth_world *world, int index)
{
    draw_in_layer(world, index, &(gso_canvas_layer_desc){.mode = GSO_MODE_MULTIPLY});
}

static void nest_layers(growth_world *world)
{
    const gso_canvas_layer_desc desc = {GSO_GIVEN(0.99f), .bounds = {0, 0, 64, 64}};
    for (int index = 0; index < world->count; index++) {
        gso_canvas_begin_layer(world->ctx, &desc);
        gso_canvas_rectangle(world->ctx, &(gso_rectangle){{0, 0, 9, 9}});
    }
    for (int index = 0; index < world->count; index++) {
        gso_canvas_end_layer(world->ctx);
    }
}

static void make_one_path(growth_world *world)
{
    add_star(world, 0);
}

/* A noisy signal across the picture. */
static void plot(growth_world *world)
{
    const gso_path path = path_at(world, 0);
    gso_path_clear(world->ctx, path);
    for (int index = 0; index < world->count; index++) {
        const float x = 640.0f * (float)index / (float)world->count;
        const float y =
            180.0f + 90.0f * sinf(0.03f * x) + 20.0f * growth_random(index, world->turn);
        gso_path_line_to(world->ctx, path, x, y);
    }
}

static void fill_plot(growth_world *world)
{
    plot(world);
    gso_canvas_fill(world->ctx, path_at(world, 0), NULL);
}

static void stroke_plot(growth_world *world)
{
    plot(world);
    gso_canvas_stroke(world->ctx, path_at(world, 0), &(gso_stroke){GSO_GIVEN(2)}, NULL);
}

static void dash_plot(growth_world *world)
{
    static const float dashes[] = {6, 3};
    const gso_stroke stroke = {.dashes = dashes, .dash_count = 2};
    plot(world);
    gso_canvas_stroke(world->ctx, path_at(world, 0), &stroke, NULL);
}

static void scribble(growth_world *world)
{
    gso_path_clear(world->ctx, path_at(world, 0));
    for (int index = 0; index < world->count; index++) {
        const gso_vec2 place = place_of(world, index + world->turn);
        gso_path_line_to(world->ctx, path_at(world, 0), place.x, place.y);
    }
    gso_canvas_fill(world->ctx, path_at(world, 0), NULL);
}

static void make_plot(growth_world *world)
{
    make_one_path(world);
    plot(world);
}

static void find_point_along(growth_world *world, int index)
{
    gso_path_point point;
    gso_path_point_at(world->ctx, path_at(world, 0), (float)index, &point);
}

static void add_texture(growth_world *world, int index)
{
    world->handles[index] = growth_texture(world, index).id;
}

static void draw_sprite(growth_world *world, int index)
{
    const gso_sprite sprite = {{world->handles[index]}, .position = place_of(world, index)};
    gso_canvas_sprite(world->ctx, &sprite);
}

static void add_effect(growth_world *world, int index)
{
    char code[128];
    snprintf(code, sizeof code, "vec4 gso_shade(vec4 color) { return color / %d.0; }", index + 1);
    world->handles[index] =
        gso_canvas_effect_create(world->ctx, &(gso_canvas_effect_desc){{code}}).id;
}

static void draw_with_effect(growth_world *world, int index)
{
    const gso_vec2 place = place_of(world, index);
    gso_canvas_set_effect(world->ctx, (gso_canvas_effect){world->handles[index]}, NULL, 0);
    gso_canvas_rectangle(world->ctx, &(gso_rectangle){{place.x, place.y, 9, 9}});
}

static void load_font(growth_world *world)
{
    world->font = gso_font_create(world->ctx, &(gso_font_desc){system_font_path()});
}

static void draw_label(growth_world *world, int index, int number, gso_text_desc desc)
{
    char text[32];
    snprintf(text, sizeof text, "Gold: %d", number);
    desc.text = text;
    desc.font = world->font;
    desc.position = place_of(world, index);
    gso_canvas_text(world->ctx, &desc);
}

static void draw_kept_label(growth_world *world, int index)
{
    draw_label(world, index, index, (gso_text_desc){0});
}

static void draw_new_label(growth_world *world, int index)
{
    draw_label(world, index, index + world->turn * world->count, (gso_text_desc){0});
}

static void draw_outlined_label(growth_world *world, int index)
{
    draw_label(world, index, index, (gso_text_desc){.outline = {3, {{0, 0, 0, 1}}}});
}

static void draw_label_of_own_size(growth_world *world, int index)
{
    draw_label(world, index, index, (gso_text_desc){.size = 8.0f + 0.25f * (float)index});
}

static void add_word(growth_world *world, int index)
{
    growth_print(world, index % 7 ? "word%d " : "\xD7\xA9\xD7\x9C\xD7\x95\xD7\x9D%d ", index);
}

static gso_text_desc paragraph_of(const growth_world *world)
{
    return (gso_text_desc){world->memory, .font = world->font, .wrap_width = 600};
}

static void wrap_anew(growth_world *world)
{
    gso_text_desc desc = paragraph_of(world);
    desc.wrap_width -= 0.001f * (float)world->turn;
    gso_canvas_text(world->ctx, &desc);
}

static void move_caret(growth_world *world)
{
    const gso_text_desc desc = paragraph_of(world);
    gso_caret caret = {world->length / 2};
    int count = 0;
    for (gso_caret_move move = GSO_CARET_LEFT; move <= GSO_CARET_TEXT_END; move++) {
        gso_text_move_caret(world->ctx, &desc, move, &caret);
    }
    gso_text_get_selection(world->ctx, &desc, (gso_text_range){0, world->length}, NULL, 0, &count);
}

static void draw_spans(growth_world *world)
{
    gso_text_span *spans = growth_allocate(world, (size_t)world->count, sizeof *spans);
    for (int index = 0; index < world->count; index++) {
        spans[index] =
            (gso_text_span){"word ", .size = index % 2 ? 12 : 14, .underline = index % 3 == 0};
    }
    const gso_text_desc desc = {.font = world->font,
                                .wrap_width = 600.0f - 0.001f * (float)world->turn,
                                .spans = spans,
                                .span_count = world->count};
    gso_canvas_text(world->ctx, &desc);
}

const growth_feature growth_canvas_features[] = {
    {"kept paths", 2000, GROWTH_CANVAS, NULL, add_star, fill_star},
    {"zooming strokes", 1000, GROWTH_CANVAS, NULL, add_star, zoom_star},
    {"changing gradients", 1000, GROWTH_CANVAS, NULL, add_star, fill_with_own_gradient},
    {"clips", 200, GROWTH_CANVAS, NULL, add_star, clip_to_star},
    {"layers with shadows", 20, GROWTH_CANVAS, NULL, add_star, draw_with_shadow},
    {"layers with a blend mode", 20, GROWTH_CANVAS, NULL, add_star, draw_multiplied},
    {"nested layers", 8, GROWTH_CANVAS, NULL, NULL, NULL, nest_layers},
    {"points of a filled plot", 2000, GROWTH_CANVAS, make_one_path, NULL, NULL, fill_plot},
    {"points of a stroked plot", 2000, GROWTH_CANVAS, make_one_path, NULL, NULL, stroke_plot},
    {"points of a dashed plot", 2000, GROWTH_CANVAS, make_one_path, NULL, NULL, dash_plot},
    {"points of a scribble", 200, GROWTH_CANVAS, make_one_path, NULL, NULL, scribble},
    {"points found along as long a path", 500, GROWTH_NO_PICTURE, make_plot, NULL,
     find_point_along},
    {"sprites' textures", 500, GROWTH_CANVAS, NULL, add_texture, draw_sprite},
    {"effects", 16, GROWTH_CANVAS, NULL, add_effect, draw_with_effect},
    {"kept labels", 2000, GROWTH_CANVAS, load_font, NULL, draw_kept_label},
    {"new labels", 500, GROWTH_CANVAS, load_font, NULL, draw_new_label},
    {"labels with thick outlines", 200, GROWTH_CANVAS, load_font, NULL, draw_outlined_label},
    {"sizes of text", 40, GROWTH_CANVAS, load_font, NULL, draw_label_of_own_size},
    {"words of a new paragraph", 1000, GROWTH_CANVAS, load_font, add_word, NULL, wrap_anew},
    {"words around a caret", 1000, GROWTH_NO_PICTURE, load_font, add_word, NULL, move_caret},
    {"spans of a new paragraph", 500, GROWTH_CANVAS, load_font, NULL, NULL, draw_spans},
    {NULL},
};
