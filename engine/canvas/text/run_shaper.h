/* From a run of characters in one style to the glyphs that HarfBuzz gives for it. */
#ifndef GESSO_CANVAS_TEXT_RUN_SHAPER_H
#define GESSO_CANVAS_TEXT_RUN_SHAPER_H

#include "base/cache.h"
#include "canvas/text/pair_rules.h"

/* Its lengths are in the font's units, with y up. */
typedef struct gso_shaped_glyph {
    uint32_t index;
    uint32_t character; /* the first of its cluster */
    int32_t advance;
    int32_t x_offset;
    int32_t y_offset;
} gso_shaped_glyph;

typedef struct gso_run_request {
    gso_shaping_style style;
    uint32_t font_serial;
    const uint32_t *code_points; /* of the whole paragraph */
    size_t count;
    size_t start;
    size_t end;
} gso_run_request;

/* Starts zeroed. */
typedef struct gso_run_shaper {
    gso_shaped_glyph *glyphs; /* of the last run, from the left */
    size_t glyph_count;
    size_t glyph_capacity;
    hb_buffer_t *buffer;
    gso_cache styles;
    size_t table_run_count; /* how many runs needed no call to HarfBuzz */
} gso_run_shaper;

/* False if memory runs out. */
bool gso_run_shaper_shape(gso_run_shaper *shaper, const gso_allocator *allocator,
                          const gso_run_request *request);

void gso_run_shaper_free(gso_run_shaper *shaper);

#endif
