/* Laying out text as outlines. A run is the characters that are shaped together, and a chunk is the
 * runs from one absolute position to the next, which are anchored together. */
#include "base/memory.h"
#include "svg/compile/characters.h"

/* Text is shaped at one size and scaled, since a file's units may be of any size. */
#define SHAPING_SIZE 64.0f
#define MAX_LETTER_SPACING 1000.0f /* ems */

typedef struct text_run {
    const gso_svg_span *span;
    gso_text_desc desc;
    gso_vec2 origin; /* of its baseline */
    float advance;
    float stretch;
    float radians;
    float ascent; /* these two are in user units */
    float descent;
    float shaped_ascent;
    bool starts_chunk;
    gso_svg_outline outline; /* on the first of the runs that share one */
} text_run;

static float or_zero(float place)
{
    return isnan(place) ? 0.0f : place;
}

static float word_spacing_after(const gso_svg_character *character)
{
    const struct gso_svg_inherited *style = &character->span->scope.style.inherited;
    return character->code == ' ' ? gso_svg_resolve(style->word_spacing, style->font_size) : 0.0f;
}

/* Combining accents, joiners and variation selectors. */
static bool belongs_to_previous(uint32_t code)
{
    return (code >= 0x300 && code <= 0x36f) || code == 0x200d || (code >= 0xfe00 && code <= 0xfe0f);
}

static bool starts_run(const gso_svg_character *character)
{
    const gso_svg_character *before = character - 1;
    const float *place = character->place;
    return !belongs_to_previous(character->code) &&
           (character->span != before->span || !isnan(place[GSO_SVG_X]) ||
            !isnan(place[GSO_SVG_Y]) || or_zero(place[GSO_SVG_DX]) != 0.0f ||
            or_zero(place[GSO_SVG_DY]) != 0.0f || or_zero(place[GSO_SVG_ROTATE]) != 0.0f ||
            or_zero(before->place[GSO_SVG_ROTATE]) != 0.0f || word_spacing_after(before) != 0.0f ||
            (before->span->fitted && !before->span->fitted->stretches_glyphs));
}

/* How far below a text's position its alphabetic baseline is, in ems. */
static float baseline_drop(int baseline, const gso_font_info *font)
{
    const float middle = 0.5f * (font->ascent - font->descent);
    const float drops[] = {0.0f,
                           0.0f,
                           0.0f,
                           0.5f * font->x_height,
                           middle,
                           0.8f * font->ascent,
                           0.5f * font->ascent,
                           font->ascent,
                           font->ascent,
                           -font->descent,
                           -font->descent,
                           -font->descent};
    return drops[baseline];
}

/* Returns how far the run's baseline is below the pen. */
static float measure(text_run *run)
{
    gso_svg_loader *loader = run->span->scope.loader;
    const struct gso_svg_inherited *style = &run->span->scope.style.inherited;
    run->desc.font = gso_svg_choose_font(&run->span->scope);
    run->desc.size = SHAPING_SIZE;
    run->desc.language = loader->desc->language;
    run->desc.direction =
        style->is_right_to_left ? GSO_DIRECTION_RIGHT_TO_LEFT : GSO_DIRECTION_LEFT_TO_RIGHT;
    run->desc.no_kerning = style->font_kerning == 2;
    run->desc.underline = style->decorations & GSO_SVG_UNDERLINE;
    run->desc.strikethrough = style->decorations & GSO_SVG_LINE_THROUGH;
    const float spacing =
        gso_svg_resolve(style->letter_spacing, style->font_size) / style->font_size;
    run->desc.letter_spacing = fabsf(spacing) < MAX_LETTER_SPACING ? spacing * SHAPING_SIZE : 0.0f;
    gso_text_metrics metrics;
    gso_font_info font;
    if (!run->desc.font.id ||
        !gso_svg_check(loader,
                       gso_text_measure(loader->ctx, &run->desc, &metrics) == GSO_OK &&
                           gso_font_get_info(loader->ctx, run->desc.font, &font) == GSO_OK)) {
        return 0.0f;
    }
    if (metrics.missing_count > 0) {
        gso_svg_warn(loader, "a <text> has characters that no font has");
    }
    run->advance = metrics.width * style->font_size / SHAPING_SIZE;
    run->ascent = font.ascent * style->font_size;
    run->descent = font.descent * style->font_size;
    run->shaped_ascent = metrics.ascent;
    return baseline_drop(style->baseline, &font) * style->font_size - run->span->rise;
}

static float width_of(gso_context *ctx, gso_text_desc desc, const char *start, const char *end)
{
    gso_text_metrics metrics;
    desc.text = start;
    desc.length = (size_t)(end - start);
    desc.no_ligatures = true;
    return gso_text_measure(ctx, &desc, &metrics) == GSO_OK ? metrics.width : 0.0f;
}

/* A pair is kerned though a change of colour or a nudge parts it. Scripts from Hebrew on may join,
 * which would pass for kerning. */
static float kerning_before(const gso_svg_characters *all, size_t index, const text_run *run)
{
    const uint32_t hebrew = 0x590;
    const gso_svg_character *next = &all->items[index];
    if (index == all->count || !run->desc.font.id || next->code >= hebrew ||
        next[-1].code >= hebrew || !isnan(next->place[GSO_SVG_X]) ||
        !isnan(next->place[GSO_SVG_Y]) ||
        gso_svg_choose_font(&next->span->scope).id != run->desc.font.id) {
        return 0.0f;
    }
    gso_context *ctx = run->span->scope.loader->ctx;
    const char *start = all->text.data + next[-1].offset;
    const char *middle = all->text.data + next->offset;
    const char *end = all->text.data + (index + 1 < all->count ? next[1].offset : all->text.length);
    const float kerning = width_of(ctx, run->desc, start, end) -
                          width_of(ctx, run->desc, start, middle) -
                          width_of(ctx, run->desc, middle, end);
    return kerning * run->span->scope.style.inherited.font_size / SHAPING_SIZE;
}

static size_t place_runs(const gso_svg_characters *all, text_run *runs)
{
    gso_svg_loader *loader = all->items[0].span->scope.loader;
    gso_vec2 pen = {0};
    size_t count = 0;
    for (size_t first = 0, end = 1; first < all->count && gso_svg_ok(loader); first = end++) {
        while (end < all->count && !starts_run(&all->items[end])) {
            end++;
        }
        const gso_svg_character *character = &all->items[first];
        const float *place = character->place;
        const size_t end_offset = end < all->count ? all->items[end].offset : all->text.length;
        pen.x = (isnan(place[GSO_SVG_X]) ? pen.x : place[GSO_SVG_X]) + or_zero(place[GSO_SVG_DX]);
        pen.y = (isnan(place[GSO_SVG_Y]) ? pen.y : place[GSO_SVG_Y]) + or_zero(place[GSO_SVG_DY]);
        text_run *run = &runs[count++];
        *run =
            (text_run){.span = character->span,
                       .desc = {all->text.data + character->offset, end_offset - character->offset},
                       .origin = pen,
                       .stretch = 1.0f,
                       .radians = (float)(or_zero(place[GSO_SVG_ROTATE]) * GSO_SVG_DEGREE),
                       .starts_chunk = !isnan(place[GSO_SVG_X]) || !isnan(place[GSO_SVG_Y])};
        run->origin.y += measure(run);
        const float step =
            run->advance + word_spacing_after(&all->items[end - 1]) + kerning_before(all, end, run);
        if (run->span->scope.style.inherited.is_right_to_left) {
            run->origin.x -= run->advance;
            pen.x -= step;
        } else {
            pen.x += step;
        }
    }
    return count;
}

/* Gives the runs of a span its `textLength`. Returns how much longer they became. */
static float fit_length(text_run *runs, size_t count)
{
    const gso_svg_span *span = runs[0].span->fitted;
    const float start = runs[0].origin.x;
    const float length = runs[count - 1].origin.x + runs[count - 1].advance - start;
    if (!span || !(length > 0.0f) || (count == 1 && !span->stretches_glyphs)) {
        return 0.0f;
    }
    for (size_t index = 0; index < count; index++) {
        text_run *run = &runs[index];
        if (span->stretches_glyphs) {
            run->stretch = span->length / length;
            run->origin.x = start + (run->origin.x - start) * run->stretch;
            run->advance *= run->stretch;
        } else {
            run->origin.x += (span->length - length) * (float)index / (float)(count - 1);
        }
    }
    return span->length - length;
}

static void fit_lengths(text_run *runs, size_t count)
{
    float shift = 0.0f;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        shift = runs[first].starts_chunk ? 0.0f : shift;
        runs[first].origin.x += shift;
        for (; end < count && !runs[end].starts_chunk &&
               runs[end].span->fitted == runs[first].span->fitted;
             end++) {
            runs[end].origin.x += shift;
        }
        shift += fit_length(runs + first, end - first);
    }
}

static void anchor_chunks(text_run *runs, size_t count)
{
    for (size_t first = 0, end = 1; first < count; first = end++) {
        float left = runs[first].origin.x;
        float right = left + runs[first].advance;
        for (; end < count && !runs[end].starts_chunk; end++) {
            left = fminf(left, runs[end].origin.x);
            right = fmaxf(right, runs[end].origin.x + runs[end].advance);
        }
        const struct gso_svg_inherited *style = &runs[first].span->scope.style.inherited;
        const float shift = 0.5f * (float)style->text_anchor * (right - left);
        for (size_t index = first; index < end; index++) {
            runs[index].origin.x += style->is_right_to_left ? shift : -shift;
        }
    }
}

/* Colour bitmaps have no outlines, and the fonts of emoji are mostly made of those. */
static void warn_of_lost_emoji(const text_run *run, gso_path scratch)
{
    gso_svg_loader *loader = run->span->scope.loader;
    for (size_t offset = 0; offset < run->desc.length;) {
        gso_text_desc alone = {run->desc.text + offset, .font = run->desc.font};
        const uint32_t code = gso_utf8_next(run->desc.text, run->desc.length, &offset);
        alone.length = (size_t)(run->desc.text + offset - alone.text);
        size_t count = 0;
        if (((code >= 0x2300 && code < 0x2800) || (code >= 0x1f000 && code < 0x20000)) &&
            gso_path_clear(loader->ctx, scratch) == GSO_OK &&
            gso_path_add_text(loader->ctx, scratch, &alone) == GSO_OK &&
            gso_path_get_commands(loader->ctx, scratch, NULL, 0, &count) == GSO_OK && count == 0) {
            gso_svg_warn(loader, "colour emoji in a <text> are not drawn");
        }
    }
}

static void add_outlines(const text_run *run, gso_path path)
{
    gso_svg_loader *loader = run->span->scope.loader;
    gso_context *ctx = loader->ctx;
    const gso_path shaped = loader->drawing->scratch_path;
    const float scale = run->span->scope.style.inherited.font_size / SHAPING_SIZE;
    const float cosine = scale * cosf(run->radians);
    const float sine = scale * sinf(run->radians);
    const gso_affine transform =
        gso_affine_multiply((gso_affine){cosine * run->stretch, sine * run->stretch, -sine, cosine,
                                         run->origin.x, run->origin.y},
                            gso_svg_translation(0.0f, -run->shaped_ascent));
    if (run->desc.font.id && scale > 0.0f && gso_svg_ok(loader)) {
        warn_of_lost_emoji(run, shaped);
        gso_svg_check(loader, gso_path_clear(ctx, shaped) == GSO_OK &&
                                  gso_path_add_text(ctx, shaped, &run->desc) == GSO_OK &&
                                  gso_svg_spend_on_path(loader, shaped) &&
                                  gso_path_add_path(ctx, path, shaped, transform) == GSO_OK);
    }
}

static gso_svg_figure paint_runs(gso_svg_loader *loader, text_run *runs, size_t count)
{
    gso_extent box = GSO_SVG_NOWHERE;
    gso_path path = {0};
    for (size_t index = 0; index < count; index++) {
        text_run *run = &runs[index];
        if (index == 0 || run->span != run[-1].span) {
            path = run->outline.path = gso_svg_new_path(loader, GSO_FILL_NONZERO);
        }
        add_outlines(run, path);
        box = gso_extent_union(box, (gso_extent){run->origin.x, run->origin.y - run->ascent,
                                                 run->origin.x + run->advance,
                                                 run->origin.y + run->descent});
    }
    gso_svg_nodes nodes = {0};
    for (text_run *run = runs; run < runs + count; run++) {
        if (run->outline.path.id) {
            run->outline.bounds = gso_svg_bounds_of_path(loader, run->outline.path);
            const gso_svg_node *node = gso_svg_paint_outline(&run->span->scope, &run->outline, box);
            gso_svg_nodes_add(
                loader, &nodes,
                gso_svg_faded(loader, node, run->span->scope.is_clip ? 1.0f : run->span->opacity));
        }
    }
    return (gso_svg_figure){gso_svg_nodes_end(loader, &nodes), box};
}

gso_svg_figure gso_svg_compile_text(const gso_svg_scope *scope)
{
    gso_svg_loader *loader = scope->loader;
    gso_svg_characters all = gso_svg_gather_characters(scope);
    gso_svg_figure figure = GSO_SVG_NO_FIGURE;
    text_run *runs = NULL;
    size_t capacity = 0;
    if (all.count > 0 && gso_svg_ok(loader) && GSO_SVG_RESERVE(loader, runs, capacity, all.count)) {
        const size_t count = place_runs(&all, runs);
        fit_lengths(runs, count);
        anchor_chunks(runs, count);
        figure = paint_runs(loader, runs, count);
    }
    gso_deallocate(gso_context_allocator(loader->ctx), runs);
    gso_svg_free_characters(&all);
    return figure;
}
