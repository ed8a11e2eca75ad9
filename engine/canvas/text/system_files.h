/* The files that fontconfig lists, opened as fonts. */
#ifndef GESSO_CANVAS_TEXT_SYSTEM_FILES_H
#define GESSO_CANVAS_TEXT_SYSTEM_FILES_H

#include "base/cache.h"
#include "canvas/text/font.h"

#include <fontconfig/fontconfig.h>
#include <gesso/extension.h>

typedef struct gso_system_fonts {
    FcConfig *config;
    gso_cache files; /* from a path to a font that owns its bytes */
} gso_system_fonts;

/* Starts fontconfig if need be. NULL, with the error set, on failure. */
gso_system_fonts *gso_system_fonts_get(gso_context *ctx);

/* `desc` brings the fallback and the label. */
gso_font gso_system_font_open(gso_context *ctx, gso_system_fonts *system, const FcPattern *request,
                              const FcPattern *found, gso_font_desc desc);

bool gso_system_font_is_usable(const FcPattern *font);
bool gso_pattern_flag(const FcPattern *pattern, const char *property);

static inline gso_result gso_system_font_out_of_memory(gso_context *ctx)
{
    gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "system font: out of memory");
    return GSO_ERROR_OUT_OF_MEMORY;
}

#endif
