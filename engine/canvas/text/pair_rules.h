/* Which glyphs a font does no more with than kern in pairs. */
#ifndef GESSO_CANVAS_TEXT_PAIR_RULES_H
#define GESSO_CANVAS_TEXT_PAIR_RULES_H

#include <hb.h>
#include <stdbool.h>

/* All that HarfBuzz is told of a run, beside its characters. */
typedef struct gso_shaping_style {
    hb_font_t *font;
    hb_language_t language;
    hb_script_t script;
    bool right_to_left;
    bool has_kerning;
    bool has_ligatures;
} gso_shaping_style;

#define GSO_MAX_STYLE_FEATURES 3

/* Returns their count. */
static inline unsigned gso_style_features(const gso_shaping_style *style, hb_feature_t *features)
{
    const unsigned end = HB_FEATURE_GLOBAL_END;
    features[0] = (hb_feature_t){HB_TAG('k', 'e', 'r', 'n'), style->has_kerning, 0, end};
    features[1] = (hb_feature_t){HB_TAG('l', 'i', 'g', 'a'), 0, 0, end};
    features[2] = (hb_feature_t){HB_TAG('c', 'l', 'i', 'g'), 0, 0, end};
    return style->has_ligatures ? 1 : GSO_MAX_STYLE_FEATURES;
}

typedef struct gso_pair_rules {
    hb_set_t *substitutions; /* the style's lookups in GSUB */
    hb_set_t *barred;        /* these two are of glyphs */
    hb_set_t *admitted;
} gso_pair_rules;

/* False if no glyph can be admitted. The rules are to be closed either way. */
bool gso_pair_rules_open(gso_pair_rules *rules, const gso_shaping_style *style);
void gso_pair_rules_close(gso_pair_rules *rules);

/* Admits a glyph if it stays true that, in any row of admitted glyphs, none is substituted and each
 * is positioned by its neighbours alone. */
bool gso_pair_rules_admit(gso_pair_rules *rules, hb_face_t *face, hb_codepoint_t glyph);

#endif
