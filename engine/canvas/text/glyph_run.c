/* A frame may have 100,000 glyphs, so the usual one takes one probe of a table and no call. */
#include "canvas/text/glyph_run.h"

#include "base/error.h"
#include "base/inlining.h"
#include "base/lanes.h"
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
    float size;            /* of the em */
    float pixels;          /* in the em */
    bool snaps;            /* a texel is a pixel, and lands on one */
    gso_lanes view_limits; /* of an origin's -x, -y, x and y */
    gso_affine to_place;   /* from texels about a glyph's origin, to pixels */
    gso_rgba8 color;
    uint32_t flags;
} glyph_pen;

/* Moves an origin to a whole pixel, and returns the quarters of one that are left over in x.
 * Origins are lanes of x, y, x and y, which an int can hold. */
static inline int snap(gso_lanes *origin)
{
    const gso_lanes scaled =
        gso_lanes_add_product(gso_lanes_all(0.5f), *origin, GSO_LANES(4.0f, 1.0f, 4.0f, 1.0f));
#if defined(GSO_HAS_SSE2) && !defined(GSO_PLAIN_LANES)
    const __m128i cut = _mm_cvttps_epi32(scaled);
    const __m128i floors =
        _mm_add_epi32(cut, _mm_castps_si128(_mm_cmplt_ps(scaled, _mm_cvtepi32_ps(cut))));
    const gso_lanes whole = _mm_cvtepi32_ps(_mm_and_si128(floors, _mm_setr_epi32(~3, ~0, ~3, ~0)));
    const int quarters = _mm_cvtsi128_si32(floors);
#else
    const int quarters = (int)floorf(scaled.at[0]);
    const float x = (float)(quarters - (int)((unsigned)quarters % 4));
    const float y = floorf(scaled.at[1]);
    const gso_lanes whole = GSO_LANES(x, y, x, y);
#endif
    *origin = gso_lanes_multiply(whole, GSO_LANES(0.25f, 1.0f, 0.25f, 1.0f));
    return (int)((unsigned)quarters % 4);
}

static inline gso_lanes twice(gso_vec2 point)
{
    return GSO_LANES(point.x, point.y, point.x, point.y);
}

static inline gso_lanes transform_point(const gso_affine *transform, bool is_plain, gso_lanes point)
{
    const gso_lanes linear =
        is_plain ? gso_lanes_multiply(gso_lanes_all(transform->a), point)
                 : gso_lanes_add_product(
                       gso_lanes_multiply(twice((gso_vec2){transform->a, transform->b}),
                                          GSO_LANES_SPREAD(point, 0)),
                       twice((gso_vec2){transform->c, transform->d}), GSO_LANES_SPREAD(point, 1));
    return gso_lanes_add(linear, twice((gso_vec2){transform->e, transform->f}));
}

/* It is written in place: a copy would stall on the narrower stores that made it. */
static GSO_IN_LINE void write_piece(const glyph_pen *pen, bool snaps,
                                    const gso_glyph_picture *picture, gso_lanes origin,
                                    gso_piece *piece)
{
    const gso_affine upright = {
        .a = picture->size.x, .d = picture->size.y, .e = picture->corner.x, .f = picture->corner.y};
    const gso_affine place = snaps ? upright : gso_affine_multiply(pen->to_place, upright);
    const gso_lanes corner = gso_lanes_add(
        snaps ? gso_lanes_load(&picture->corner) : twice((gso_vec2){place.e, place.f}), origin);
    piece->place.a = place.a;
    piece->place.b = place.b;
    piece->place.c = place.c;
    piece->place.d = place.d;
    memcpy(&piece->place.e, &corner, sizeof(gso_vec2));
    memcpy(piece->source, picture->source, sizeof piece->source);
    piece->color = pen->color;
    piece->flags = pen->flags;
}

static inline bool has_ink(const gso_glyph_picture *picture)
{
    return picture->source[2] != 0;
}

static inline void count_pieces(gso_canvas *canvas, const glyph_pen *pen, int count)
{
    if (count > 0) {
        canvas->run.piece_count += count;
        canvas->run.features |= GSO_FEATURE_GLYPHS;
        pen->cache->has_queued_pieces = true;
    }
}

/* It makes the picture, and room in the queue, if need be. */
static GSO_OUT_OF_LINE gso_result add_glyph(gso_canvas *canvas, const glyph_pen *pen,
                                            uint32_t index, gso_vec2 point)
{
    gso_lanes origin = twice(point);
    gso_glyph_request request = pen->request;
    request.index = index;
    request.shift = pen->snaps ? snap(&origin) : 0;
    GSO_TRY(gso_queue_make_room(canvas));
    const uint32_t place = *gso_glyph_cache_slot(pen->cache, gso_glyph_key(request));
    const gso_glyph_picture *picture = place ? &pen->cache->table.pictures[place]
                                             : gso_glyph_cache_add(canvas, pen->cache, request);
    if (!picture) {
        return gso_canvas_last_code(canvas->ctx);
    }
    write_piece(pen, pen->snaps, picture, origin, &canvas->pieces[canvas->run.piece_count]);
    count_pieces(canvas, pen, has_ink(picture));
    return GSO_OK;
}

/* False for a NaN. */
static inline bool is_in_view(const glyph_pen *pen, gso_lanes origin)
{
    const gso_lanes inward = gso_lanes_multiply(origin, GSO_LANES(-1.0f, -1.0f, 1.0f, 1.0f));
    return gso_lanes_negatives(gso_lanes_subtract(inward, pen->view_limits)) == 0xf;
}

/* Adds a run's glyphs from `first` on, and returns the first that needs more work. It calls
 * nothing, so its values stay in registers. A space's piece is overwritten, which takes no branch,
 * and that is known from its index, so the next glyph need not wait for this one's picture. */
static GSO_IN_LINE size_t add_ready_glyphs(gso_canvas *canvas, const gso_text_block *block,
                                           const gso_laid_run *run, size_t first,
                                           const glyph_pen *given_pen, bool snaps)
{
    const glyph_pen pen = *given_pen;
    const gso_glyph_table table = pen.cache->table;
    const gso_lanes start = twice((gso_vec2){block->box.x, gso_block_baseline(block, run->line)});
    const gso_lanes size = gso_lanes_all(block->size);
    const uint32_t space = run->font->space_glyph;
    const int room = gso_queue_room(canvas);
    const gso_laid_glyph *glyph = block->layout->glyphs + first;
    const gso_laid_glyph *end = glyph + gso_min_size(run->end_glyph - first, (size_t)room);
    gso_piece *const first_piece = &canvas->pieces[canvas->run.piece_count];
    gso_piece *piece = first_piece;
    for (; glyph < end; glyph++) {
        const gso_lanes given = gso_lanes_add_product(start, twice(glyph->position), size);
        gso_lanes origin = transform_point(&pen.transform, snaps, given);
        if (!is_in_view(&pen, origin)) {
            continue;
        }
        const uint64_t part = gso_glyph_key_part(glyph->index, snaps ? snap(&origin) : 0);
        const gso_glyph_picture *picture =
            &table.pictures[*gso_glyph_table_slot(&table, pen.key, part)];
        const bool expects_ink = glyph->index != space;
        if (picture == table.pictures || has_ink(picture) != expects_ink) {
            break;
        }
        write_piece(&pen, snaps, picture, origin, piece);
        piece += expects_ink;
    }
    count_pieces(canvas, &pen, (int)(piece - first_piece));
    return (size_t)(glyph - block->layout->glyphs);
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
    GSO_TRY(gso_color_cache_find(canvas, request, pen->color, &sprite));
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
    return gso_first_failure(drawn, restored);
}

static GSO_OUT_OF_LINE gso_result add_any_glyph(gso_canvas *canvas, const gso_text_block *block,
                                                const gso_laid_run *run, size_t index,
                                                const glyph_pen *pen, const gso_glyph_ink *ink)
{
    const gso_laid_glyph *glyph = &block->layout->glyphs[index];
    const gso_vec2 origin = gso_affine_apply(
        pen->transform, gso_block_origin(block, gso_block_baseline(block, run->line), glyph));
    const bool has_color = run->font->has_color && gso_glyph_has_color(run->font, glyph->index);
    bool is_done = !is_in_view(pen, twice(origin)) || (has_color && ink->widening > 0.0f);
    if (has_color && !is_done) {
        GSO_TRY(add_color_glyph(canvas, pen, glyph->index, origin, ink->color.a, &is_done));
    }
    return is_done ? GSO_OK : add_glyph(canvas, pen, glyph->index, origin);
}

/* False if the glyphs are too small or too large to show. */
static bool choose_pen(const gso_canvas *canvas, const gso_laid_run *run, float size,
                       const gso_glyph_ink *ink, glyph_pen *pen)
{
    const gso_affine transform = canvas->state.transform;
    const bool is_plain = gso_affine_is_plain(transform);
    const float pixels = size * gso_affine_longer_axis(transform);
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
        .view_limits =
            GSO_LANES(reach - clip.left, reach - clip.top, reach + clip.right, reach + clip.bottom),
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
    if (!pen.cache) {
        return gso_canvas_last_code(canvas->ctx);
    }
    for (size_t index = run->first_glyph; index < run->end_glyph; index++) {
        if (!run->font->has_color) {
            index = pen.snaps ? add_ready_glyphs(canvas, block, run, index, &pen, true)
                              : add_ready_glyphs(canvas, block, run, index, &pen, false);
        }
        if (index < run->end_glyph) {
            GSO_TRY(add_any_glyph(canvas, block, run, index, &pen, ink));
        }
    }
    return GSO_OK;
}
