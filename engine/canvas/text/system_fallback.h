/* Falling back on the system's fonts. */
#ifndef GESSO_CANVAS_TEXT_SYSTEM_FALLBACK_H
#define GESSO_CANVAS_TEXT_SYSTEM_FALLBACK_H

#include "canvas/text/system_files.h"

/* Lets a font fall back on those that are nearest to the request that found it. */
gso_result gso_system_font_add_search(gso_context *ctx, gso_font_data *font, FcPattern *request);

#endif
