/* A counter's text is always new, so a cache of words would not serve it. But most fonts do no more
 * with most letters than kern them in pairs. For a style that is much used, HarfBuzz is asked about
 * each such letter and pair once, and a run that has no others is set from a table. */
#include "canvas/text/run_shaper.h"

#include "base/memory.h"
#include "canvas/text/unicode.h"

#define MAX_STYLES 64
#define CHARACTERS_WORTH_TABLE 4096
#define END_OF_ALPHABETS 0x530 /* Latin, Greek and Cyrillic */
#define MAX_LETTERS 128

/* Of two letters that form a ligature, only the first to come is admitted. These come first. */
#define COMMONEST_LETTERS "0123456789 eilt"

/* In place of a letter's number. */
enum {
    UNKNOWN_LETTER = 0,
    REFUSED_LETTER = 1,
    FIRST_LETTER = 2
};

/* In place of an advance. */
enum {
    UNKNOWN_PAIR = 0,
    REFUSED_PAIR = UINT16_MAX
};

typedef struct pair_table {
    gso_pair_rules rules;
    size_t letter_count;
    uint8_t letters[END_OF_ALPHABETS];
    gso_shaped_glyph alone[MAX_LETTERS];
    uint16_t advances[MAX_LETTERS][MAX_LETTERS]; /* of one letter before another */
} pair_table;

typedef struct style_record {
    size_t character_count; /* shaped so far, until it is worth a table */
    pair_table *table;      /* NULL until then, or if the font allows none */
} style_record;

static void drop_table(void *user, void *value)
{
    const gso_run_shaper *shaper = user;
    style_record *record = value;
    if (record->table) {
        gso_pair_rules_close(&record->table->rules);
        gso_deallocate(shaper->styles.allocator, record->table);
        record->table = NULL;
    }
}

void gso_run_shaper_free(gso_run_shaper *shaper)
{
    gso_cache_clear(&shaper->styles);
    hb_buffer_destroy(shaper->buffer);
    gso_deallocate(shaper->styles.allocator, shaper->glyphs);
    *shaper = (gso_run_shaper){0};
}

static bool call_harfbuzz(gso_run_shaper *shaper, const gso_run_request *request)
{
    const gso_shaping_style *style = &request->style;
    shaper->buffer = shaper->buffer ? shaper->buffer : hb_buffer_create();
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, request->code_points, (int)request->count,
                             (unsigned)request->start, (int)(request->end - request->start));
    hb_buffer_set_direction(buffer, style->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, style->script);
    hb_buffer_set_language(buffer, style->language);
    hb_feature_t features[GSO_MAX_STYLE_FEATURES];
    hb_shape(style->font, buffer, features, gso_style_features(style, features));
    if (!hb_buffer_allocation_successful(buffer)) {
        hb_buffer_destroy(buffer);
        shaper->buffer = NULL;
        return false;
    }
    return true;
}

/* Copies as many of the buffer's glyphs as fit, and returns how many it has. */
static size_t read_glyphs(hb_buffer_t *buffer, gso_shaped_glyph *glyphs, size_t capacity)
{
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (size_t index = 0; index < count && index < capacity; index++) {
        glyphs[index] = (gso_shaped_glyph){infos[index].codepoint, infos[index].cluster,
                                           places[index].x_advance, places[index].x_offset,
                                           places[index].y_offset};
    }
    return count;
}

/* Whether each character gives one glyph, which stays at the pen. */
static bool probe(gso_run_shaper *shaper, const gso_shaping_style *style,
                  const uint32_t *code_points, size_t count, gso_shaped_glyph *glyphs)
{
    const gso_run_request request = {*style, 0, code_points, count, 0, count};
    bool is_plain =
        call_harfbuzz(shaper, &request) && read_glyphs(shaper->buffer, glyphs, count) == count;
    for (size_t index = 0; is_plain && index < count; index++) {
        const gso_shaped_glyph *glyph = &glyphs[index];
        is_plain = glyph->character == index && glyph->x_offset == 0 && glyph->y_offset == 0 &&
                   glyph->advance > UNKNOWN_PAIR && glyph->advance < REFUSED_PAIR;
    }
    return is_plain;
}

/* HarfBuzz composes, reorders or hides the others. */
static bool stands_alone(uint32_t code_point)
{
    const hb_unicode_general_category_t category = gso_category_of(code_point);
    return category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
           category != HB_UNICODE_GENERAL_CATEGORY_FORMAT && !gso_is_mark(code_point);
}

static void learn_letter(gso_run_shaper *shaper, pair_table *table, const gso_shaping_style *style,
                         uint32_t code_point)
{
    hb_codepoint_t nominal = 0;
    gso_shaped_glyph glyph;
    table->letters[code_point] = REFUSED_LETTER;
    if (table->letter_count < MAX_LETTERS && stands_alone(code_point) &&
        hb_font_get_nominal_glyph(style->font, code_point, &nominal) &&
        probe(shaper, style, &code_point, 1, &glyph) && glyph.index == nominal &&
        gso_pair_rules_admit(&table->rules, hb_font_get_face(style->font), nominal)) {
        table->alone[table->letter_count] = glyph;
        table->letters[code_point] = (uint8_t)table->letter_count++;
    }
}

static uint16_t learn_pair(gso_run_shaper *shaper, const pair_table *table,
                           const gso_shaping_style *style, const uint32_t pair[2])
{
    gso_shaped_glyph glyphs[2];
    const gso_shaped_glyph *first = &table->alone[table->letters[pair[0]]];
    const gso_shaped_glyph *second = &table->alone[table->letters[pair[1]]];
    const bool is_plain = probe(shaper, style, pair, 2, glyphs) &&
                          glyphs[0].index == first->index && glyphs[1].index == second->index &&
                          glyphs[1].advance == second->advance;
    return is_plain ? (uint16_t)glyphs[0].advance : REFUSED_PAIR;
}

/* False if the run needs HarfBuzz. There is room for its glyphs. */
static bool shape_from_table(gso_run_shaper *shaper, pair_table *table,
                             const gso_run_request *request)
{
    const uint32_t *code_points = request->code_points;
    gso_shaped_glyph *glyph = shaper->glyphs;
    size_t previous = UNKNOWN_LETTER;
    for (size_t index = request->start; index < request->end; index++, glyph++) {
        const uint32_t code_point = code_points[index];
        if (code_point >= END_OF_ALPHABETS) {
            return false;
        }
        if (table->letters[code_point] == UNKNOWN_LETTER) {
            learn_letter(shaper, table, &request->style, code_point);
        }
        const size_t letter = table->letters[code_point];
        if (letter == REFUSED_LETTER) {
            return false;
        }
        if (previous != UNKNOWN_LETTER) {
            uint16_t *advance = &table->advances[previous][letter];
            if (*advance == UNKNOWN_PAIR) {
                *advance = learn_pair(shaper, table, &request->style, code_points + index - 1);
            }
            if (*advance == REFUSED_PAIR) {
                return false;
            }
            glyph[-1].advance = *advance;
        }
        *glyph = table->alone[letter];
        glyph->character = (uint32_t)index;
        previous = letter;
    }
    shaper->glyph_count = request->end - request->start;
    return true;
}

static bool create_table(gso_run_shaper *shaper, style_record *record,
                         const gso_shaping_style *style)
{
    record->table = gso_allocate_zeroed(shaper->styles.allocator, 1, sizeof *record->table);
    if (!record->table) {
        return false;
    }
    record->table->letter_count = FIRST_LETTER;
    if (!gso_pair_rules_open(&record->table->rules, style)) {
        drop_table(shaper, record);
    }
    for (const char *letter = COMMONEST_LETTERS; record->table && *letter; letter++) {
        learn_letter(shaper, record->table, style, (uint32_t)*letter);
    }
    return true;
}

/* Sets `*table` if the style has one. False if memory runs out. */
static bool find_table(gso_run_shaper *shaper, const gso_run_request *request, pair_table **table)
{
    const gso_shaping_style *style = &request->style;
    const hb_script_t script = style->script;
    if (style->right_to_left || (script != HB_SCRIPT_LATIN && script != HB_SCRIPT_COMMON &&
                                 script != HB_SCRIPT_GREEK && script != HB_SCRIPT_CYRILLIC)) {
        return true;
    }
    const uint64_t key[] = {(uintptr_t)style->language,
                            (uint64_t)request->font_serial << 32 | script,
                            (uint64_t)(style->has_kerning + 2 * style->has_ligatures)};
    style_record *record = gso_cache_find(&shaper->styles, key, sizeof key);
    record = record ? record : gso_cache_insert(&shaper->styles, key, sizeof key);
    if (!record) {
        return false;
    }
    if (record->character_count < CHARACTERS_WORTH_TABLE) {
        const size_t count = record->character_count + request->end - request->start;
        if (count >= CHARACTERS_WORTH_TABLE && !create_table(shaper, record, style)) {
            return false;
        }
        record->character_count = count;
    }
    *table = record->table;
    return true;
}

bool gso_run_shaper_shape(gso_run_shaper *shaper, const gso_allocator *allocator,
                          const gso_run_request *request)
{
    if (!shaper->styles.evict) {
        shaper->styles =
            (gso_cache){allocator, sizeof(style_record), MAX_STYLES, drop_table, shaper};
    }
    pair_table *table = NULL;
    if (!find_table(shaper, request, &table) ||
        !GSO_RESERVE(allocator, shaper->glyphs, shaper->glyph_capacity,
                     request->end - request->start)) {
        return false;
    }
    if (table && shape_from_table(shaper, table, request)) {
        shaper->table_run_count++;
        return true;
    }
    if (!call_harfbuzz(shaper, request) ||
        !GSO_RESERVE(allocator, shaper->glyphs, shaper->glyph_capacity,
                     hb_buffer_get_length(shaper->buffer))) {
        return false;
    }
    shaper->glyph_count = read_glyphs(shaper->buffer, shaper->glyphs, shaper->glyph_capacity);
    return true;
}
