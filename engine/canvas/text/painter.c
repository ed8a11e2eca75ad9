#include "canvas/text/painter.h"

#include "base/error.h"
#include "base/numbers.h"
#include "canvas/text/glyph_run.h"
#include "canvas/text/strips.h"
#include "canvas/text/text_path.h"

#include <gesso/paint.h>

static gso_color color_of(const gso_text_block *block, size_t style)
{
    const gso_color color = gso_color_or(block->content.desc->color, GSO_WHITE);
    return style > 0 ? gso_color_or(gso_block_span(block, style)->color, color) : color;
}

static bool wants_field(const gso_text_desc *desc)
{
    return desc->distance_field || desc->outline.width > 0.0f;
}

/* To whole pixels, as the glyphs' baseline is. A line keeps one at least. */
static gso_box snap(gso_affine transform, const gso_decoration *decoration)
{
    const gso_box box = decoration->box;
    const gso_vec2 start = gso_affine_apply(transform, (gso_vec2){box.x, box.y});
    const float left = floorf(start.x + 0.5f);
    const float top = floorf(start.y + 0.5f);
    const float right = floorf(start.x + box.width * transform.a + 0.5f);
    const float height = decoration->kind == GSO_DECORATION_BACKGROUND
                             ? floorf(start.y + box.height * transform.a + 0.5f) - top
                             : fmaxf(roundf(box.height * transform.a), 1.0f);
    return (gso_box){(left - transform.e) / transform.a, (top - transform.f) / transform.a,
                     (right - left) / transform.a, height / transform.a};
}

static gso_result paint_decorations(gso_canvas *canvas, const gso_text_block *block,
                                    gso_decoration_kind kind)
{
    const gso_affine transform = canvas->state.transform;
    const bool is_background = kind == GSO_DECORATION_BACKGROUND;
    const bool snaps = gso_affine_is_plain(transform) && !wants_field(block->content.desc);
    for (gso_decoration next = {kind}; gso_block_next_decoration(block, &next);) {
        const gso_color color = is_background ? gso_block_span(block, next.style)->background
                                              : color_of(block, next.style);
        const gso_box box = snaps ? snap(transform, &next) : next.box;
        GSO_TRY(gso_canvas_rectangle(canvas->ctx, &(gso_rectangle){box, .color = {color, true}}));
    }
    return GSO_OK;
}

static gso_result paint_picture(gso_canvas *canvas, const gso_text_block *block,
                                const gso_laid_run *run)
{
    const gso_text_style *style = &block->content.styles[run->style];
    const gso_affine transform = canvas->state.transform;
    gso_sprite sprite = gso_block_span(block, run->style)->picture;
    if (!sprite.texture.id) {
        return GSO_OK;
    }
    sprite.size =
        (gso_vec2){style->picture_size.x * block->size, style->picture_size.y * block->size};
    const float middle =
        gso_block_baseline(block, run->line) - gso_style_picture_middle(style) * block->size;
    gso_decoration place = {.box = {gso_block_x(block, run->left), middle - 0.5f * sprite.size.y}};
    if (gso_affine_is_plain(transform) && !wants_field(block->content.desc)) {
        place.box = snap(transform, &place);
    }
    sprite.pivot = (gso_vec2){0.5f, 0.5f};
    sprite.position =
        (gso_vec2){place.box.x + 0.5f * sprite.size.x, place.box.y + 0.5f * sprite.size.y};
    sprite.tint = (gso_optional_color){gso_color_or(sprite.tint, GSO_WHITE), true};
    sprite.tint.value.a *= color_of(block, run->style).a;
    return gso_canvas_sprite(canvas->ctx, &sprite);
}

static gso_result paint_runs(gso_canvas *canvas, const gso_text_block *block)
{
    for (size_t index = 0; index < block->layout->run_count; index++) {
        const gso_laid_run *run = &block->layout->runs[index];
        const gso_glyph_ink ink = {color_of(block, run->style), wants_field(block->content.desc)};
        GSO_TRY(run->is_picture ? paint_picture(canvas, block, run)
                                : gso_glyph_run_draw(canvas, block, run, &ink));
    }
    return GSO_OK;
}

/* Whether the glyphs will hide what is painted under them. */
static bool is_opaque(const gso_canvas *canvas, const gso_text_block *block)
{
    for (size_t index = 0; index < block->layout->run_count; index++) {
        if (!(color_of(block, block->layout->runs[index].style).a >= 1.0f)) {
            return false;
        }
    }
    return gso_canvas_paints_over(canvas);
}

static float widening_of(const gso_text_block *block, const gso_laid_run *run)
{
    const float size = block->size * block->content.styles[run->style].scale;
    return block->content.desc->outline.width / size;
}

static bool fits_fields(const gso_text_block *block)
{
    const float slack = 1.0001f;
    for (size_t index = 0; index < block->layout->run_count; index++) {
        if (widening_of(block, &block->layout->runs[index]) > GSO_WIDEST_FIELD_OUTLINE * slack) {
            return false;
        }
    }
    gso_decoration underline = {GSO_DECORATION_UNDERLINE};
    gso_decoration strikethrough = {GSO_DECORATION_STRIKETHROUGH};
    return !gso_block_next_decoration(block, &underline) &&
           !gso_block_next_decoration(block, &strikethrough);
}

static gso_result underlay_glyphs(gso_canvas *canvas, const gso_text_block *block, gso_color color)
{
    for (size_t index = 0; index < block->layout->run_count; index++) {
        const gso_laid_run *run = &block->layout->runs[index];
        const gso_glyph_ink ink = {color, true,
                                   fminf(widening_of(block, run), GSO_WIDEST_FIELD_OUTLINE)};
        if (!run->is_picture) {
            GSO_TRY(gso_glyph_run_draw(canvas, block, run, &ink));
        }
    }
    return GSO_OK;
}

/* A label that is not in strips is one, as wide as the clip. */
static gso_result find_strips(gso_canvas *canvas, const gso_text_block *block, const gso_pen *pen,
                              gso_strip_list *strips)
{
    GSO_TRY(gso_block_find_strips(canvas, block, pen, strips));
    if (strips->count > 0) {
        return GSO_OK;
    }
    gso_path path;
    GSO_TRY(gso_block_keep_path(canvas->ctx, block, &path));
    gso_path_data *data = gso_path_get(canvas->ctx, path);
    strips->items[strips->count++] =
        (gso_strip){data, {block->box.x, block->box.y}, canvas->state.clip};
    return data ? GSO_OK : gso_canvas_last_code(canvas->ctx);
}

/* The width is in a path's units, which are `scale` of the canvas's. A thin one keeps 16 steps. */
static float round_width(gso_affine transform, float scale, float width)
{
    const float pixels = scale * gso_affine_longer_axis(transform);
    int exponent = 0;
    (void)frexpf(gso_min_float(width / 16.0f, GSO_STROKE_WIDTH_STEP / pixels), &exponent);
    const float steps = roundf(ldexpf(width, 1 - exponent));
    return isnormal(steps) ? ldexpf(steps, exponent - 1) : width;
}

/* Under opaque glyphs the stroke goes on inward, which leaves no seam along their edges. */
static gso_result stroke_block(gso_canvas *canvas, const gso_text_block *block, gso_color color,
                               bool is_hidden_inside)
{
    const float scale = block->size / GSO_KEPT_PATH_SIZE;
    const float width =
        round_width(canvas->state.transform, scale, block->content.desc->outline.width / scale);
    const gso_stroke stroke = {.width.value = is_hidden_inside ? 2.0f * width : width,
                               .join = GSO_JOIN_ROUND,
                               .align = is_hidden_inside ? GSO_STROKE_CENTER : GSO_STROKE_OUTSIDE};
    gso_pen pen;
    const char *fault = gso_pen_from(&stroke, &pen);
    if (fault) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "%s", fault);
    }
    gso_strip_list strips;
    gso_result result = find_strips(canvas, block, &pen, &strips);
    const gso_paint paint = {.color = {color, true}};
    const gso_affine outer = canvas->state.transform;
    gso_queue_place_sprites(canvas);
    for (size_t index = 0; result == GSO_OK && index < strips.count; index++) {
        const gso_strip *strip = &strips.items[index];
        canvas->state.transform = gso_affine_multiply(
            outer,
            (gso_affine){.a = scale, .d = scale, .e = strip->origin.x, .f = strip->origin.y});
        result = gso_canvas_draw_path_within(canvas, strip->path, &pen, &paint, strip->pixels);
    }
    canvas->state.transform = outer;
    return result;
}

/* Widened glyphs overlap each other and lie under the fill, which only opaque colours can bear. */
static gso_result paint_outline(gso_canvas *canvas, const gso_text_block *block)
{
    const gso_color color = gso_color_or(block->content.desc->outline.color, GSO_WHITE);
    const bool is_hidden_inside = is_opaque(canvas, block);
    return is_hidden_inside && color.a >= 1.0f && fits_fields(block)
               ? underlay_glyphs(canvas, block, color)
               : stroke_block(canvas, block, color, is_hidden_inside);
}

static gso_result paint_block(gso_canvas *canvas, const gso_text_block *block)
{
    const gso_text_desc *desc = block->content.desc;
    const bool may_have_lines = desc->span_count > 0 || desc->underline || desc->strikethrough;
    if (desc->span_count > 0) {
        GSO_TRY(paint_decorations(canvas, block, GSO_DECORATION_BACKGROUND));
    }
    if (desc->outline.width > 0.0f) {
        GSO_TRY(paint_outline(canvas, block));
    }
    if (may_have_lines) {
        GSO_TRY(paint_decorations(canvas, block, GSO_DECORATION_UNDERLINE));
    }
    GSO_TRY(paint_runs(canvas, block));
    return may_have_lines ? paint_decorations(canvas, block, GSO_DECORATION_STRIKETHROUGH) : GSO_OK;
}

gso_result gso_text_paint(gso_canvas *canvas, const gso_text_desc *desc)
{
    gso_text_block block;
    return gso_canvas_note(canvas, gso_block_place(canvas->ctx, desc, &block)
                                       ? paint_block(canvas, &block)
                                       : gso_canvas_last_code(canvas->ctx));
}
