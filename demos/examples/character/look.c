#include "look.h"

#include "system_font.h"

#define COIN_TEXELS 40

static gso_font find_font(gso_context *ctx, int weight, bool italic)
{
    if (!gso_system_fonts_are_supported()) {
        return gso_font_create(ctx, &(gso_font_desc){system_font_path()});
    }
    return gso_font_create_system(
        ctx, &(gso_system_font_desc){"Inter, 'Segoe UI', sans-serif", weight, italic});
}

static gso_sprite paint_coin(gso_context *ctx, gso_svg icon)
{
    const gso_target target = gso_target_create(ctx, &(gso_target_desc){COIN_TEXELS, COIN_TEXELS});
    gso_canvas_begin(ctx, &(gso_canvas_desc){target, GSO_GIVEN_COLOR(0, 0, 0, 0)});
    gso_canvas_svg(ctx, icon, &(gso_svg_draw_desc){{0, 0, COIN_TEXELS, COIN_TEXELS}});
    gso_target_info info = {0};
    if (gso_canvas_end(ctx) == GSO_OK) {
        gso_target_get_info(ctx, target, &info);
    }
    return (gso_sprite){info.color_textures[0]};
}

bool look_create(gso_context *ctx, screen_look *look)
{
    *look = (screen_look){ctx, find_font(ctx, 420, false), find_font(ctx, 700, false),
                          find_font(ctx, 400, true),
                          .shape = gso_path_create(ctx, &(gso_path_desc){0})};
    bool ok = look->regular.id && look->bold.id && look->italic.id && look->shape.id;
    for (int name = 0; ok && name < ICON_COUNT; name++) {
        look->icons[name] = icon_create(ctx, (icon_name)name);
        ok = look->icons[name].id;
    }
    if (ok) {
        look->coin = paint_coin(ctx, look->icons[ICON_COIN]);
    }
    return look->coin.texture.id;
}

gso_path look_new_shape(const screen_look *look)
{
    gso_path_clear(look->ctx, look->shape);
    return look->shape;
}

void draw_panel(const screen_look *look, gso_box box)
{
    const gso_box shadow = {box.x, box.y + 10, box.width, box.height};
    gso_canvas_blurred_rectangle(look->ctx,
                                 &(gso_blurred_rectangle){shadow, 16, 14, {{0, 0, 0, 0.6f}}});
    const gso_gradient sheen = {
        GSO_GRADIENT_LINEAR,
        {0, box.y},
        {0, box.y + box.height},
        .stops = {{0, {0.13f, 0.14f, 0.24f, 1}}, {1, {0.08f, 0.085f, 0.16f, 1}}}};
    gso_canvas_rectangle(look->ctx, &(gso_rectangle){box, 16, .gradient = sheen,
                                                     .border = {1, {{0.23f, 0.24f, 0.38f, 1}}}});
}

void draw_heading(const screen_look *look, const char *text, float x, float y)
{
    gso_canvas_text(look->ctx,
                    &(gso_text_desc){text, .font = look->bold, .size = 12, .position = {x, y},
                                     .color.value = MUTED, .letter_spacing = 1.6f});
}

void draw_icon(const screen_look *look, icon_name name, gso_vec2 center, float size,
               gso_color color)
{
    const gso_box box = {center.x - size / 2, center.y - size / 2, size, size};
    gso_canvas_svg(look->ctx, look->icons[name], &(gso_svg_draw_desc){box, {color}});
}
