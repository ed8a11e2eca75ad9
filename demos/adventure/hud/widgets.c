#include "hud/widgets.h"

float hud_unit(float width, float height)
{
    return fminf(width / 720.0f, height / 540.0f);
}

gso_result hud_begin(gso_context *ctx, gso_target target, gso_optional_color clear)
{
    gso_target_info info = {0};
    gso_target_get_info(ctx, target, &info);
    return gso_canvas_begin(ctx, &(gso_canvas_desc){target, clear,
                                                    hud_unit((float)info.width, (float)info.height),
                                                    .label = "hud"});
}

static void draw_diamond(gso_context *ctx, gso_vec2 center, float radius, gso_color color)
{
    const gso_vec2 corners[] = {{center.x, center.y - radius},
                                {center.x + 0.72f * radius, center.y},
                                {center.x, center.y + radius},
                                {center.x - 0.72f * radius, center.y}};
    gso_canvas_polygon(ctx, &(gso_polygon){corners, GSO_COUNT(corners), {color}});
}

void draw_gem(gso_context *ctx, gso_vec2 center, float radius, bool is_lit)
{
    if (is_lit) {
        draw_diamond(ctx, center, 1.3f * radius, srgb(CREAM, 1.0f));
        draw_diamond(ctx, center, radius, srgb(0xF5822A, 1.0f));
        draw_diamond(ctx, center, 0.5f * radius, srgb(0xFFD76A, 1.0f));
    } else {
        draw_diamond(ctx, center, radius, srgb(CREAM, 0.28f));
    }
}

void draw_plate(gso_context *ctx, const typeface *face, const lettering *words, gso_color plate)
{
    const gso_vec2 size = lettering_size(face, words);
    const gso_vec2 margin = {1.2f * words->height, 0.8f * words->height};
    const gso_box box = {words->position.x - words->anchor * size.x - margin.x,
                         words->position.y - 0.5f * words->height - margin.y,
                         size.x + 2.0f * margin.x, size.y + 2.1f * margin.y};
    gso_canvas_rectangle(ctx, &(gso_rectangle){box, 1.3f * words->height, .color = {plate, true}});
    lettering_draw(ctx, face, words);
}
