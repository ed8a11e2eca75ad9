/* Nothing is substituted in a set of glyphs that is its own closure under the lookups, and has none
 * of their results. HarfBuzz finds both. It does not tell a positioning lookup's type, so that is
 * read from the table. */
#include "canvas/text/pair_rules.h"

#include <hb-ot.h>
#include <string.h>

enum {
    SINGLE_ADJUSTMENT = 1,
    PAIR_ADJUSTMENT = 2,
    MARK_TO_BASE = 4,
    MARK_TO_MARK = 6,
    EXTENSION = 9,
    IGNORES_BASE_GLYPHS = 2
};

/* Past the end it is 0xffff, which no check accepts. */
static size_t word_at(hb_blob_t *table, size_t offset)
{
    unsigned size = 0;
    const unsigned char *bytes = (const unsigned char *)hb_blob_get_data(table, &size);
    return size >= 2 && offset <= size - 2 ? (size_t)bytes[offset] << 8 | bytes[offset + 1]
                                           : 0xffff;
}

/* A pair that has a value for its second glyph uses that up, which bears on the next pair. */
static bool is_pairwise_subtable(hb_blob_t *gpos, size_t type, size_t start)
{
    if (type == EXTENSION) {
        type = word_at(gpos, start + 2);
        start += word_at(gpos, start + 4) << 16 | word_at(gpos, start + 6);
    }
    if (type == PAIR_ADJUSTMENT) {
        const size_t second_value_format = word_at(gpos, start + 6);
        return second_value_format == 0;
    }
    return type == SINGLE_ADJUSTMENT || (type >= MARK_TO_BASE && type <= MARK_TO_MARK);
}

static bool is_pairwise_lookup(hb_blob_t *gpos, size_t index)
{
    const size_t list = word_at(gpos, 8);
    const size_t lookup = list + word_at(gpos, list + 2 + 2 * index);
    const size_t major_version = word_at(gpos, 0);
    bool is_pairwise = major_version == 1 && !(word_at(gpos, lookup + 2) & IGNORES_BASE_GLYPHS);
    for (size_t subtable = 0; is_pairwise && subtable < word_at(gpos, lookup + 4); subtable++) {
        is_pairwise = is_pairwise_subtable(gpos, word_at(gpos, lookup),
                                           lookup + word_at(gpos, lookup + 6 + 2 * subtable));
    }
    return is_pairwise;
}

/* Its other versions and formats can hold state machines. */
static bool is_list_of_pairs(hb_blob_t *kern)
{
    bool is_list = word_at(kern, 0) == 0;
    for (size_t index = 0, start = 4; is_list && index < word_at(kern, 2); index++) {
        is_list = word_at(kern, start + 4) >> 8 == 0;
        start += word_at(kern, start + 2);
    }
    return is_list;
}

static bool has_apple_layout(hb_face_t *face)
{
    static const char *const names[] = {"morx", "mort", "kerx", "trak", "kern"};
    bool has_any = false;
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(names[index], -1));
        has_any |= hb_blob_get_length(table) > 0 &&
                   !(strcmp(names[index], "kern") == 0 && is_list_of_pairs(table));
        hb_blob_destroy(table);
    }
    return has_any;
}

/* It leaves out the features that apply only about a fraction slash. */
static hb_shape_plan_t *create_plan(const gso_shaping_style *style)
{
    hb_feature_t features[3 + GSO_MAX_STYLE_FEATURES] = {
        {HB_TAG('f', 'r', 'a', 'c'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('n', 'u', 'm', 'r'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('d', 'n', 'o', 'm'), 0, 0, HB_FEATURE_GLOBAL_END},
    };
    const unsigned feature_count = 3 + gso_style_features(style, features + 3);
    const hb_segment_properties_t segment = {HB_DIRECTION_LTR, style->script, style->language};
    unsigned axis_count = 0;
    const int *axes = hb_font_get_var_coords_normalized(style->font, &axis_count);
    return hb_shape_plan_create2(hb_font_get_face(style->font), &segment, features, feature_count,
                                 axes, axis_count, NULL);
}

static bool bar_glyphs(gso_pair_rules *rules, hb_face_t *face, hb_shape_plan_t *plan)
{
    hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GSUB, rules->substitutions);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(rules->substitutions, &index);) {
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, index, NULL, NULL, NULL,
                                           rules->barred);
    }
    hb_blob_t *gpos = hb_face_reference_table(face, HB_OT_TAG_GPOS);
    hb_set_t *lookups = hb_set_create();
    hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GPOS, lookups);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);) {
        if (!is_pairwise_lookup(gpos, index)) {
            hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, index, NULL, rules->barred,
                                               NULL, NULL);
        }
    }
    const bool is_whole = hb_set_allocation_successful(lookups) &&
                          hb_set_allocation_successful(rules->substitutions) &&
                          hb_set_allocation_successful(rules->barred);
    hb_set_destroy(lookups);
    hb_blob_destroy(gpos);
    return is_whole;
}

bool gso_pair_rules_open(gso_pair_rules *rules, const gso_shaping_style *style)
{
    *rules = (gso_pair_rules){hb_set_create(), hb_set_create(), hb_set_create()};
    hb_face_t *face = hb_font_get_face(style->font);
    hb_shape_plan_t *plan = create_plan(style);
    const char *shaper = hb_shape_plan_get_shaper(plan);
    const bool is_usable = shaper && strcmp(shaper, "ot") == 0 && !has_apple_layout(face) &&
                           bar_glyphs(rules, face, plan);
    hb_shape_plan_destroy(plan);
    return is_usable;
}

void gso_pair_rules_close(gso_pair_rules *rules)
{
    hb_set_destroy(rules->substitutions);
    hb_set_destroy(rules->barred);
    hb_set_destroy(rules->admitted);
}

bool gso_pair_rules_admit(gso_pair_rules *rules, hb_face_t *face, hb_codepoint_t glyph)
{
    const bool may_be_skipped =
        hb_ot_layout_get_glyph_class(face, glyph) > HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH;
    if (may_be_skipped || hb_set_has(rules->barred, glyph)) {
        return false;
    }
    hb_set_t *closure = hb_set_create();
    hb_set_union(closure, rules->admitted);
    hb_set_add(closure, glyph);
    const unsigned count = hb_set_get_population(closure);
    hb_ot_layout_lookups_substitute_closure(face, rules->substitutions, closure);
    const bool is_closed =
        hb_set_allocation_successful(closure) && hb_set_get_population(closure) == count;
    hb_set_destroy(is_closed ? rules->admitted : closure);
    rules->admitted = is_closed ? closure : rules->admitted;
    return is_closed;
}
