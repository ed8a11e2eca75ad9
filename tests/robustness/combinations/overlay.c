#include "overlay.h"

#include "canvas/block_font.h"

#define HAS(name) self->mix.has[WITH_##name]
#define PICK(name, limit) combination_pick(&self->mix, WITH_##name, limit)

static const char badge[] =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>"
    "<linearGradient id='g'><stop stop-color='gold'/><stop offset='1' stop-color='teal'/>"
    "</linearGradient><filter id='f'><feDropShadow dx='1' stdDeviation='1'/></filter>"
    "<clipPath id='c'><circle cx='16' cy='16' r='15'/></clipPath>"
    "<g clip-path='url(#c)' opacity='.8'><rect width='32' height='22' fill='url(#g)'/>"
    "<path d='M4 28 16 12 28 28z' fill='red' filter='url(#f)'/></g></svg>";

overlay overlay_build(const stage *set, const combination *mix)
{
    const gso_path_desc star = {"M32 2 50 60Q20 50 2 22H62L14 60z"};
    const gso_canvas_effect_desc swap = {{"vec4 gso_shade(vec4 c) { return c.gbra; }"}};
    const gso_svg_desc file = {.data = badge, .size = sizeof badge - 1};
    gso_context *ctx = set->ctx;
    overlay self = {ctx, *mix, set->paint};
    INSIST_ON(ctx, self.star, gso_path_create(ctx, &star));
    if (mix->has[WITH_TEXT] && gso_text_is_supported()) {
        INSIST_ON(ctx, self.font, color_block_font_create(ctx));
    }
    if (mix->has[WITH_SVG] && gso_svg_is_supported()) {
        INSIST_ON(ctx, self.svg, gso_svg_create(ctx, &file));
    }
    if (mix->has[WITH_CANVAS_EFFECT]) {
        INSIST_ON(ctx, self.effect, gso_canvas_effect_create(ctx, &swap));
    }
    return self;
}

static void draw_things(const overlay *self)
{
    static const gso_gradient_stop stops[] = {{0, {1, 1, 0, 1}}, {1, {0, 1, 1, 0.4f}}};
    static const float dashes[] = {9, 4};
    gso_context *ctx = self->ctx;
    gso_canvas_rectangle(ctx, &(gso_rectangle){{4, 4, 40, 14}, 5, .color = {{1, 1, 1, 0.6f}}});
    if (HAS(PATHS)) {
        const gso_paint gradient = {.kind = (gso_paint_kind)(1 + PICK(PATHS, 3)),
                                    .to = {50, 20},
                                    .to_radius = 70,
                                    .stops = stops,
                                    .stop_count = 2};
        gso_canvas_fill(ctx, self->star, &gradient);
        gso_canvas_stroke(ctx, self->star, &(gso_stroke){{3}, .dashes = dashes, .dash_count = 2},
                          NULL);
    }
    if (HAS(SPRITES)) {
        gso_canvas_set_sampling(ctx, PICK(SPRITES, 2) ? GSO_SAMPLING_PIXEL_ART : 0);
        gso_canvas_sprite(ctx, &(gso_sprite){self->texture, .position = {30, 44}, .scale = {2}});
    }
    if (self->font.id) {
        gso_canvas_text(ctx, &(gso_text_desc){"AV VA", .font = self->font, .position = {8, 24},
                                              .outline.width = (float)PICK(TEXT, 3)});
    }
    if (self->svg.id) {
        gso_canvas_svg(ctx, self->svg, &(gso_svg_draw_desc){{44, 8, 40}});
    }
}

static void draw_layer(const overlay *self)
{
    gso_context *ctx = self->ctx;
    gso_canvas_layer_desc layer = {.opacity = {0.9f}};
    layer.mode = (gso_layer_mode)(HAS(LAYER_MODE) ? 1 + PICK(LAYER_MODE, GSO_MODE_LUMINOSITY) : 0);
    if (HAS(LAYER_BLUR)) {
        layer.blur = (float)PICK(LAYER_BLUR, 2);
        layer.shadow = (gso_drop_shadow){{0, 0, 0, 0.8f}, {3, 4}, 2};
    }
    gso_canvas_begin_layer(ctx, &layer);
    draw_things(self);
    if (HAS(LAYER_MASK)) {
        gso_canvas_begin_mask(ctx, (gso_mask_kind)PICK(LAYER_MASK, 2));
        gso_canvas_circle(ctx, &(gso_circle){{36, 30}, 28});
    }
    gso_canvas_end_layer(ctx);
}

static gso_result draw_canvas(const overlay *self, gso_target target, gso_rect area)
{
    gso_context *ctx = self->ctx;
    const gso_result begun =
        gso_canvas_begin(ctx, &(gso_canvas_desc){target, .in_open_pass = HAS(OPEN_PASS)});
    if (begun != GSO_OK) {
        return begun;
    }
    gso_canvas_translate(ctx, (float)area.x, (float)area.y);
    gso_canvas_clip(ctx, (gso_box){0, 0, (float)area.width, (float)area.height});
    if (HAS(TURNED)) {
        gso_canvas_rotate(ctx, 0.2f);
        gso_canvas_clip(ctx, (gso_box){6, 2, 70, 60});
    }
    if (HAS(PATH_CLIP)) {
        gso_canvas_clip_path(ctx, self->star);
    }
    if (HAS(CANVAS_BLEND)) {
        gso_canvas_set_blend(ctx, (gso_canvas_blend)(1 + PICK(CANVAS_BLEND, GSO_CANVAS_ATOP)));
    }
    gso_canvas_set_effect(ctx, self->effect, NULL, 0);
    (HAS(LAYER) ? draw_layer : draw_things)(self);
    return gso_canvas_end(ctx);
}

gso_result overlay_draw(const overlay *self, gso_target target, gso_rect area)
{
    if (!HAS(OPEN_PASS)) {
        return HAS(CANVAS) ? draw_canvas(self, target, area) : GSO_OK;
    }
    const gso_pass_desc pass = {target, .colors[0].load = GSO_LOAD_KEEP};
    gso_result result = gso_pass_begin(self->ctx, &pass);
    if (result != GSO_OK) {
        return result;
    }
    result = draw_canvas(self, target, area);
    const gso_result ended = gso_pass_end(self->ctx);
    return result ? result : ended;
}
