/* A frame may have 100,000 glyphs, so the usual one takes one probe of a table and no call. */
#include "canvas/text/glyph_run.h"

#include "base/error.h"
#include "base/inlining.h"
#include "base/numbers.h"
#include "canvas/text/color_cache.h"
#include "canvas/text/glyph_cache.h"

#define LARGEST_BITMAP 256.0f /* these two are pixels in an em */
#define FIELD_SIZE 64.0f
#define GLYPH_REACH 4.0f /* in ems from its origin; none goes further */

/* How the glyphs of one run are drawn. */
typedef struct glyph_pen {
    gso_glyph_cache *cache;
    gso_glyph_request request;
    uint64_t key; /* of glyph 0, unshifted */
    gso_affine transform;
    float size;          /* of the em */
    float pixels;        /* in the em */
    bool snaps;          /* a texel is a pixel, and lands on one */
    gso_extent in_view;  /* for an origin */
    gso_affine to_place; /* from texels about a glyph's origin, to pixels */
    gso_rgba8 color;
    uint32_t flags;
} glyph_pen;

/* Of a number that an int can hold. Without SSE 4.1, floorf() takes many instructions. */
static inline int round_down(float value)
{
    const int cut = (int)value;
    return cut - (value < (float)cut);
}

static GSO_OUT_OF_LINE const gso_glyph_picture *make_ready(gso_canvas *canvas, const glyph_pen *pen,
                                                           uint32_t index, int shift)
{
    gso_glyph_request request = pen->request;
    request.index = index;
    request.shift = shift;
    if (gso_queue_make_room(canvas) != GSO_OK) {
        return NULL;
    }
    const gso_glyph_picture *picture = gso_glyph_cache_slot(pen->cache, gso_glyph_key(request));
    return picture->key ? picture : gso_glyph_cache_add(canvas, pen->cache, request);
}

static GSO_IN_LINE bool add_glyph(gso_canvas *canvas, const glyph_pen *pen, bool snaps,
                                  uint32_t index, gso_vec2 origin)
{
    int shift = 0;
    if (snaps) {
        const int quarters = round_down(origin.x * 4.0f + 0.5f);
        shift = (int)((unsigned)quarters % 4);
        origin = (gso_vec2){0.25f * (float)(quarters - shift), (float)round_down(origin.y + 0.5f)};
    }
    const gso_glyph_picture *picture =
        gso_glyph_cache_slot(pen->cache, pen->key | gso_glyph_key_part(index, shift));
    if (!picture->key || !gso_queue_has_room(canvas)) {
        picture = make_ready(canvas, pen, index, shift);
    }
    if (!picture || picture->source[2] == 0) {
        return picture != NULL;
    }
    /* It is written in place: a copy would stall on the narrower stores that made it. */
    gso_piece *piece = &canvas->pieces[canvas->run.piece_count++];
    const gso_affine upright = {
        .a = picture->size.x, .d = picture->size.y, .e = picture->corner.x, .f = picture->corner.y};
    const gso_affine place = snaps ? upright : gso_affine_multiply(pen->to_place, upright);
    piece->place.a = place.a;
    piece->place.b = place.b;
    piece->place.c = place.c;
    piece->place.d = place.d;
    piece->place.e = place.e + origin.x;
    piece->place.f = place.f + origin.y;
    memcpy(piece->source, picture->source, sizeof piece->source);
    piece->color = pen->color;
    piece->flags = pen->flags;
    pen->cache->has_queued_pieces = true;
    canvas->run.features |= GSO_FEATURE_GLYPHS;
    return true;
}

static inline bool is_in_view(const glyph_pen *pen, gso_vec2 origin)
{
    const gso_extent *view = &pen->in_view;
    return origin.x >= view->left && origin.x <= view->right && origin.y >= view->top &&
           origin.y <= view->bottom;
}

static GSO_IN_LINE bool add_glyphs(gso_canvas *canvas, const gso_text_block *block,
                                   const gso_laid_run *run, const glyph_pen *pen, bool snaps)
{
    /* Local copies can stay in registers while pieces are stored. */
    const gso_text_block local = {.box = block->box, .size = block->size};
    const gso_affine transform = pen->transform;
    const float baseline = gso_block_baseline(block, run->line);
    const gso_laid_glyph *end = block->layout->glyphs + run->end_glyph;
    for (const gso_laid_glyph *glyph = block->layout->glyphs + run->first_glyph; glyph < end;
         glyph++) {
        const gso_vec2 given = gso_block_origin(&local, baseline, glyph);
        const gso_vec2 origin = snaps ? (gso_vec2){transform.a * given.x + transform.e,
                                                   transform.a * given.y + transform.f}
                                      : gso_affine_apply(transform, given);
        if (is_in_view(pen, origin) && !add_glyph(canvas, pen, snaps, glyph->index, origin)) {
            return false;
        }
    }
    return true;
}

/* One that zooms or turns takes the next of a few sizes, each half as large again as the last, so
 * that the GPU's filter has little left to do. */
static int color_eighths_for(const glyph_pen *pen)
{
    const float pixels = pen->snaps ? pen->pixels : exp2f(ceilf(2.0f * log2f(pen->pixels)) / 2.0f);
    const float most = (float)gso_color_glyph_most_eighths(pen->request.font);
    return (int)fmaxf(fminf(roundf(8.0f * pixels), most), 1.0f);
}

/* `*is_drawn` is false if the glyph turns out to have no colour. */
static gso_result add_color_glyph(gso_canvas *canvas, const glyph_pen *pen, uint32_t index,
                                  gso_vec2 origin, float alpha, bool *is_drawn)
{
    const gso_glyph_request request = {pen->request.font, index, color_eighths_for(pen)};
    gso_sprite sprite = {.tint = {{1.0f, 1.0f, 1.0f, alpha}, true}};
    GSO_TRY(gso_color_cache_find(canvas->ctx, request, pen->color, &sprite));
    *is_drawn = sprite.texture.id != 0;
    if (!*is_drawn) {
        return GSO_OK;
    }
    const gso_canvas_state outer = canvas->state;
    const float texel = pen->size * 8.0f / (float)request.eighths;
    const bool snaps = pen->snaps && request.eighths == pen->request.eighths;
    gso_canvas_state state = outer;
    state.sampling_flags = 0;
    state.transform =
        snaps ? GSO_AFFINE_IDENTITY
              : gso_affine_multiply(pen->transform, (gso_affine){.a = texel, .d = texel});
    state.transform.e = snaps ? floorf(origin.x + 0.5f) : origin.x;
    state.transform.f = snaps ? floorf(origin.y + 0.5f) : origin.y;
    GSO_TRY(gso_canvas_change_state(canvas, &state));
    const gso_result drawn = gso_canvas_sprite(canvas->ctx, &sprite);
    const gso_result restored = gso_canvas_change_state(canvas, &outer);
    return drawn != GSO_OK ? drawn : restored;
}

static gso_result add_mixed_glyphs(gso_canvas *canvas, const gso_text_block *block,
                                   const gso_laid_run *run, const glyph_pen *pen,
                                   const gso_glyph_ink *ink)
{
    const float baseline = gso_block_baseline(block, run->line);
    for (size_t index = run->first_glyph; index < run->end_glyph; index++) {
        const gso_laid_glyph *glyph = &block->layout->glyphs[index];
        const gso_vec2 origin =
            gso_affine_apply(pen->transform, gso_block_origin(block, baseline, glyph));
        const bool has_color = gso_glyph_has_color(run->font, glyph->index);
        bool is_done = !is_in_view(pen, origin) || (has_color && ink->widening > 0.0f);
        if (has_color && !is_done) {
            GSO_TRY(add_color_glyph(canvas, pen, glyph->index, origin, ink->color.a, &is_done));
        }
        if (!is_done && !add_glyph(canvas, pen, pen->snaps, glyph->index, origin)) {
            return gso_canvas_last_code(canvas->ctx);
        }
    }
    return GSO_OK;
}

/* False if the glyphs are too small or too large to show. */
static bool choose_pen(const gso_canvas *canvas, const gso_laid_run *run, float size,
                       const gso_glyph_ink *ink, glyph_pen *pen)
{
    const gso_affine transform = canvas->state.transform;
    const bool is_plain = gso_affine_is_plain(transform);
    const float pixels = size * (is_plain ? transform.a
                                          : fmaxf(hypotf(transform.a, transform.b),
                                                  hypotf(transform.c, transform.d)));
    if (!(pixels >= 0.125f && pixels < GSO_FARTHEST) ||
        !isnormal(gso_affine_determinant(transform))) {
        return false;
    }
    const bool is_field = ink->wants_field || pixels > LARGEST_BITMAP;
    const int eighths = (int)((is_field ? FIELD_SIZE : pixels) * 8.0f + 0.5f);
    const float texel = size * 8.0f / (float)eighths;
    const float reach = GLYPH_REACH * pixels;
    const gso_extent clip = canvas->state.clip;
    const uint32_t widening = (uint32_t)(ink->widening * FIELD_SIZE * 256.0f);
    *pen = (glyph_pen){
        .request = {run->font, .eighths = eighths, .is_field = is_field},
        .transform = transform,
        .size = size,
        .pixels = pixels,
        .snaps = is_plain && !is_field,
        .in_view = {clip.left - reach, clip.top - reach, clip.right + reach, clip.bottom + reach},
        .to_place = {transform.a * texel, transform.b * texel, transform.c * texel,
                     transform.d * texel},
        .color = gso_rgba8_from(&ink->color, canvas->state.opacity),
        .flags = canvas->state.blend_flags |
                 (is_field ? GSO_PIECE_FIELD | widening << 16 : GSO_PIECE_GLYPH),
    };
    pen->key = gso_glyph_key(pen->request);
    return true;
}

gso_result gso_glyph_run_draw(gso_canvas *canvas, const gso_text_block *block,
                              const gso_laid_run *run, const gso_glyph_ink *ink)
{
    glyph_pen pen;
    if (!choose_pen(canvas, run, block->size * block->content.styles[run->style].scale, ink,
                    &pen)) {
        return GSO_OK;
    }
    if (canvas->unplaced.count > 0) {
        gso_queue_place_sprites(canvas);
    }
    pen.cache = gso_glyph_cache_open(canvas);
    if (pen.cache && run->font->has_color) {
        return add_mixed_glyphs(canvas, block, run, &pen, ink);
    }
    const bool ok = pen.cache && (pen.snaps ? add_glyphs(canvas, block, run, &pen, true)
                                            : add_glyphs(canvas, block, run, &pen, false));
    return ok ? GSO_OK : gso_canvas_last_code(canvas->ctx);
}
