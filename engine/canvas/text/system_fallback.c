#include "canvas/text/system_fallback.h"

#include "base/error.h"
#include "base/memory.h"
#include "canvas/canvas.h"
#include "canvas/text/unicode.h"

/* The fonts that one may fall back on, nearest first. */
typedef struct sorted_fonts {
    gso_font_search search;
    FcPattern *request;
    FcFontSet *set; /* these two wait for the first character that is missing */
    struct gso_sorted_font {
        gso_font font;
        bool is_unusable;
    } * fonts;
} sorted_fonts;

static gso_result sort_fonts(gso_context *ctx, const gso_system_fonts *system, sorted_fonts *sorted)
{
    FcResult result;
    if (!sorted->set) {
        sorted->set = FcFontSort(system->config, sorted->request, FcFalse, NULL, &result);
    }
    if (sorted->set && !sorted->fonts) {
        sorted->fonts = gso_allocate_zeroed(gso_context_allocator(ctx), (size_t)sorted->set->nfont,
                                            sizeof *sorted->fonts);
    }
    return sorted->fonts ? GSO_OK : gso_system_font_out_of_memory(ctx);
}

static bool offers(const FcPattern *font, const uint32_t *code_points, size_t count,
                   bool needs_color)
{
    FcCharSet *characters = NULL;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch) {
        return false;
    }
    for (size_t index = 0; index < count; index++) {
        if (!FcCharSetHasChar(characters, code_points[index]) &&
            (index == 0 || !gso_is_invisible(code_points[index]))) {
            return false;
        }
    }
    return (!needs_color || gso_pattern_flag(font, FC_COLOR)) && gso_system_font_is_usable(font);
}

static gso_result find_fallback(gso_context *ctx, gso_font_search *search,
                                const uint32_t *code_points, size_t count, bool needs_color,
                                int *index, gso_font_data **font)
{
    sorted_fonts *sorted = (sorted_fonts *)search;
    gso_system_fonts *system = gso_system_fonts_get(ctx);
    if (!system) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(sort_fonts(ctx, system, sorted));
    for (*font = NULL; *index < sorted->set->nfont; ++*index) {
        const FcPattern *found = sorted->set->fonts[*index];
        struct gso_sorted_font *entry = &sorted->fonts[*index];
        if (entry->is_unusable || !offers(found, code_points, count, needs_color)) {
            continue;
        }
        if (!entry->font.id) {
            entry->font = gso_system_font_open(ctx, system, sorted->request, found,
                                               (gso_font_desc){.internal = true});
        }
        if (entry->font.id) {
            *font = gso_font_get(ctx, entry->font);
            return GSO_OK;
        }
        if (gso_canvas_last_code(ctx) == GSO_ERROR_OUT_OF_MEMORY) {
            return GSO_ERROR_OUT_OF_MEMORY;
        }
        entry->is_unusable = true;
    }
    return GSO_OK;
}

static void destroy_search(gso_context *ctx, gso_font_search *search)
{
    sorted_fonts *sorted = (sorted_fonts *)search;
    for (int index = 0; sorted->fonts && index < sorted->set->nfont; index++) {
        gso_font_destroy(ctx, sorted->fonts[index].font);
    }
    if (sorted->set) {
        FcFontSetDestroy(sorted->set);
    }
    FcPatternDestroy(sorted->request);
    gso_deallocate(gso_context_allocator(ctx), sorted->fonts);
    gso_deallocate(gso_context_allocator(ctx), sorted);
}

gso_result gso_system_font_add_search(gso_context *ctx, gso_font_data *font, FcPattern *request)
{
    sorted_fonts *sorted = gso_allocate(gso_context_allocator(ctx), 1, sizeof *sorted);
    if (!sorted) {
        return gso_system_font_out_of_memory(ctx);
    }
    FcPatternReference(request);
    *sorted = (sorted_fonts){{find_fallback, destroy_search}, request};
    font->search = &sorted->search;
    return GSO_OK;
}
