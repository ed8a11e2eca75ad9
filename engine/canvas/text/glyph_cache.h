/* The pictures of glyphs, in one texture for the whole context. */
#ifndef GESSO_CANVAS_TEXT_GLYPH_CACHE_H
#define GESSO_CANVAS_TEXT_GLYPH_CACHE_H

#include "canvas/canvas.h"
#include "canvas/shelves.h"
#include "canvas/text/pressure.h"
#include "canvas/text/raster.h"

/* Its texels have a blank border, and are empty for a glyph that shows nothing. */
typedef struct gso_glyph_picture {
    uint64_t key; /* 0 in the first, which stands for none */
    uint16_t source[4];
    gso_vec2 corner; /* from the glyph's origin, with y down */
    gso_vec2 size;
} gso_glyph_picture;

/* Open addressing. The glyphs of one font and size start from neighbouring slots, so a label reads
 * few cache lines, and the slots are sparse, so it seldom probes twice. */
typedef struct gso_glyph_table {
    gso_glyph_picture *pictures;
    uint32_t *slots; /* places among the pictures */
    size_t slot_count;
} gso_glyph_table;

typedef struct gso_glyph_cache {
    gso_glyph_cache_desc sizes;
    gso_glyph_table table;
    size_t picture_count;
    gso_shelves shelves;
    gso_page_pressure pressure;
    uint8_t *texels;
    int size;
    int first_changed_row;
    int end_changed_row;
    gso_texture texture;    /* null until the next upload, after the size changes */
    bool has_queued_pieces; /* whoever queues one sets this */
} gso_glyph_cache;

/* The cache, which now serves this canvas; or NULL with the error set. */
gso_glyph_cache *gso_glyph_cache_open(gso_canvas *canvas);

/* OpenType has up to 65,536 glyphs. */
#define GSO_GLYPH_PART_BITS 18

static inline uint64_t gso_glyph_key_part(uint32_t index, int shift)
{
    return (index & 0xffff) << 2 | (uint32_t)shift;
}

/* A bitmap has up to 2,048 eighths. */
static inline uint64_t gso_glyph_key(gso_glyph_request request)
{
    return (uint64_t)request.font->serial << 32 | (uint64_t)request.is_field << 31 |
           (uint64_t)request.eighths << GSO_GLYPH_PART_BITS |
           gso_glyph_key_part(request.index, request.shift);
}

/* The slot that has a key, or else the free one that would. The key is given as that of the font
 * and size's glyph 0, unshifted, and the rest. */
static inline uint32_t *gso_glyph_table_slot(const gso_glyph_table *table, uint64_t first_key,
                                             uint64_t part)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    const size_t start = (size_t)((first_key >> GSO_GLYPH_PART_BITS) * golden_ratio >> 40);
    size_t index = start + (size_t)part;
    for (;;) {
        uint32_t *slot = &table->slots[index & (table->slot_count - 1)];
        if (table->pictures[*slot].key == (first_key | part) || *slot == 0) {
            return slot;
        }
        index += (size_t)((first_key | part) * golden_ratio >> 40) | 1;
    }
}

static inline uint32_t *gso_glyph_cache_slot(const gso_glyph_cache *cache, uint64_t key)
{
    const uint64_t part = key % (1 << GSO_GLYPH_PART_BITS);
    return gso_glyph_table_slot(&cache->table, key - part, part);
}

/* Makes a picture that is not there. It is valid for a piece that is queued before the next call,
 * which may flush the queue to make room. NULL, with the error set, on failure. */
const gso_glyph_picture *gso_glyph_cache_add(gso_canvas *canvas, gso_glyph_cache *cache,
                                             gso_glyph_request request);

#endif
