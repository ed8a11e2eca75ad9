#include "canvas/text/fallback.h"

#include "base/error.h"
#include "canvas/text/breaks.h"
#include "canvas/text/unicode.h"

#define TEXT_SELECTOR 0xfe0e
#define EMOJI_SELECTOR 0xfe0f
#define KEYCAP 0x20e3
#define FIRST_EMOJI 0x231a

typedef enum presentation {
    ANY_PRESENTATION,
    TEXT_PRESENTATION,
    EMOJI_PRESENTATION
} presentation;

typedef struct cluster {
    const uint32_t *code_points;
    size_t count;
    presentation wanted;
} cluster;

static presentation presentation_of(const uint32_t *code_points, size_t count)
{
    const uint32_t second = count > 1 ? code_points[1] : 0;
    if (second == TEXT_SELECTOR) {
        return TEXT_PRESENTATION;
    }
    const bool is_emoji = second == EMOJI_SELECTOR || second == KEYCAP ||
                          gso_is_skin_tone(second) ||
                          (code_points[0] >= FIRST_EMOJI && gso_is_shown_as_emoji(code_points[0]));
    return is_emoji ? EMOJI_PRESENTATION : ANY_PRESENTATION;
}

/* HarfBuzz composes a letter with its accents where the font has the result. */
static bool covers(const gso_font_data *font, cluster text)
{
    if (text.wanted != ANY_PRESENTATION && font->has_color != (text.wanted == EMOJI_PRESENTATION)) {
        return false;
    }
    uint32_t base = text.code_points[0];
    for (size_t index = 1; index < text.count; index++) {
        const uint32_t next = text.code_points[index];
        hb_codepoint_t composed = 0;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, next, &composed) &&
            gso_font_data_has(font, composed)) {
            base = composed;
        } else if (!gso_font_data_has(font, next) && !gso_is_invisible(next)) {
            return false;
        }
    }
    return gso_font_data_has(font, base);
}

static gso_result search_for(gso_context *ctx, gso_font_search *search, cluster text,
                             gso_chosen_font *chosen)
{
    for (int index = 0;; index++) {
        gso_font_data *font = NULL;
        GSO_TRY(search->find(ctx, search, text.code_points, text.count,
                             text.wanted == EMOJI_PRESENTATION, &index, &font));
        if (!font || covers(font, text)) {
            *chosen = (gso_chosen_font){font, chosen->rank + index};
            return GSO_OK;
        }
    }
}

/* The chosen font is NULL if none covers the cluster. */
static gso_result find(gso_context *ctx, const gso_font_data *font, cluster text,
                       gso_chosen_font *chosen)
{
    gso_font_search *search = NULL;
    for (*chosen = (gso_chosen_font){font}; chosen->font; chosen->rank++) {
        if (covers(chosen->font, text)) {
            return GSO_OK;
        }
        search = search ? search : chosen->font->search;
        chosen->font = chosen->font->fallback;
    }
    return search ? search_for(ctx, search, text, chosen) : GSO_OK;
}

/* Marks and joiners stay with the font of their base where they can, or it could not place them. */
static gso_result choose_apart(gso_context *ctx, const gso_font_data *font,
                               const uint32_t *code_points, size_t count, gso_chosen_font *chosen)
{
    for (size_t index = 0; index < count; index++) {
        const uint32_t code_point = code_points[index];
        const gso_chosen_font base = index > 0 ? chosen[index - 1] : (gso_chosen_font){font};
        const bool stays =
            gso_is_invisible(code_point) || (index > 0 && gso_font_data_has(base.font, code_point));
        chosen[index].font = NULL;
        if (!stays) {
            GSO_TRY(find(ctx, font, (cluster){&code_points[index], 1}, &chosen[index]));
        }
        if (!chosen[index].font) {
            chosen[index] = base;
        }
    }
    return GSO_OK;
}

gso_result gso_fallback_choose(gso_context *ctx, const gso_font_data *font,
                               const uint32_t *code_points, size_t count, gso_chosen_font *chosen)
{
    cluster text = {code_points, count, presentation_of(code_points, count)};
    GSO_TRY(find(ctx, font, text, chosen));
    if (!chosen->font && text.wanted != ANY_PRESENTATION) {
        text.wanted = ANY_PRESENTATION;
        GSO_TRY(find(ctx, font, text, chosen));
    }
    if (!chosen->font) {
        return choose_apart(ctx, font, code_points, count, chosen);
    }
    for (size_t index = 1; index < count; index++) {
        chosen[index] = chosen[0];
    }
    return GSO_OK;
}

bool gso_font_has_character(gso_context *ctx, gso_font font, uint32_t code_point)
{
    const gso_font_data *data = gso_font_get(ctx, font);
    gso_chosen_font chosen;
    return data && find(ctx, data, (cluster){&code_point, 1}, &chosen) == GSO_OK && chosen.font;
}
