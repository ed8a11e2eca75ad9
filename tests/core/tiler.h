/* Follows GL calls as a tiled GPU would, and counts what it would move between its tiles and
 * memory. A GPU's pass lasts from a framebuffer's first clear or draw until work goes elsewhere. It
 * loads each attachment that was not first cleared whole or invalidated, and stores each that is
 * not invalidated afterwards. Depth that no draw tests or writes is left alone. */
#ifndef GESSO_TESTS_CORE_TILER_H
#define GESSO_TESTS_CORE_TILER_H

#include "test.h"

typedef struct tile_traffic {
    int passes;
    int color_loads;
    int color_stores; /* of attachments with one sample, and of resolves */
    int sample_stores;
    int depth_loads;
    int depth_stores;
    int idle_binds; /* of a draw framebuffer that then gets no work */
} tile_traffic;

/* Replaces the test's context with one that is followed. What it invalidates is also filled with
 * rubbish, so that a wrong invalidation shows. Skips every profile but gles30, whose few
 * kinds of draw are all followed. */
gso_context *tiler_create_context(void **state);

/* Ends the GPU's pass, and returns the counts since the last call. */
tile_traffic tiler_take(void);

#endif
