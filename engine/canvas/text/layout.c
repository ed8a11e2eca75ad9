#include "canvas/text/layout.h"

#include "base/cache.h"
#include "base/memory.h"
#include "base/text.h"
#include "canvas/text/unicode.h"

#include <gesso/extension.h>

#include <math.h>

#define MAX_LAYOUTS 4096
#define MAX_GLYPHS_KEPT ((size_t)1 << 18)

/* Lets text fit in a width that came from measuring it. */
#define WRAP_SLACK 1.0001f

typedef struct layout_cache {
    gso_cache layouts;
    gso_text key;
    size_t glyph_count; /* in all of them */
} layout_cache;

/* A key is this, the language and the text. */
typedef struct layout_settings {
    uint64_t font;
    float wrap_width;
    uint8_t align;
    uint8_t direction;
    bool no_kerning;
    bool no_ligatures;
} layout_settings;

typedef struct builder {
    gso_paragraph paragraph;
    gso_layout *layout;
    float wrap_width; /* 0 for none */
    /* For each line, how much of the room that it leaves goes to its left, and its width. */
    gso_vec2 *lines;
    size_t line_capacity;
} builder;

static float share_on_left(const gso_paragraph *paragraph)
{
    const gso_text_align align = paragraph->desc->align;
    if (align == GSO_ALIGN_CENTER) {
        return 0.5f;
    }
    const bool to_right = align == GSO_ALIGN_START && paragraph->right_to_left;
    return to_right || align == GSO_ALIGN_RIGHT ? 1.0f : 0.0f;
}

/* Makes a line of the glyphs from `first_glyph` on. */
static bool end_line(builder *build, size_t first_glyph, float width)
{
    gso_layout *layout = build->layout;
    if (!GSO_RESERVE(build->paragraph.allocator, build->lines, build->line_capacity,
                     (size_t)layout->line_count + 1)) {
        return false;
    }
    for (size_t index = first_glyph; index < layout->glyphs.count; index++) {
        layout->glyphs.items[index].line = layout->line_count;
    }
    build->lines[layout->line_count++] = (gso_vec2){share_on_left(&build->paragraph), width};
    layout->width = fmaxf(layout->width, width);
    return true;
}

/* Where the line that begins at `start` ends, with its trailing spaces. It has a cluster at least.
 */
static size_t find_line_end(const gso_paragraph *paragraph, size_t start, float room)
{
    size_t word_start = start;
    size_t cluster_start = start;
    float width = 0.0f;
    for (size_t index = start; index < paragraph->count; index++) {
        const uint32_t code_point = paragraph->code_points[index];
        if (index > start && paragraph->characters[index].starts_cluster) {
            cluster_start = index;
            if (gso_can_break_between(paragraph->code_points[index - 1], code_point)) {
                word_start = index;
            }
        }
        width += paragraph->characters[index].advance;
        if (width > room && cluster_start > start && !gso_is_breaking_space(code_point)) {
            return word_start > start ? word_start : cluster_start;
        }
    }
    return paragraph->count;
}

/* Breaks by the advances of the unbroken paragraph, whose glyphs it then replaces. Each line is
 * shaped and ordered afresh, since both depend on where it ends. */
static bool wrap_paragraph(builder *build, size_t first_glyph)
{
    gso_paragraph *paragraph = &build->paragraph;
    gso_glyph_list *glyphs = &build->layout->glyphs;
    for (size_t index = first_glyph; index < glyphs->count; index++) {
        gso_character *character = &paragraph->characters[glyphs->items[index].character];
        character->advance += glyphs->items[index].advance;
        character->starts_cluster = true;
    }
    glyphs->count = first_glyph;
    for (size_t start = 0; start < paragraph->count;) {
        const size_t next = find_line_end(paragraph, start, build->wrap_width * WRAP_SLACK);
        size_t end = next;
        while (end > start && gso_is_breaking_space(paragraph->code_points[end - 1])) {
            end--;
        }
        const size_t first_in_line = glyphs->count;
        float width;
        if (!gso_paragraph_shape(paragraph, start, end, glyphs, &width) ||
            !end_line(build, first_in_line, width)) {
            return false;
        }
        start = next;
    }
    return true;
}

static bool add_paragraph(builder *build)
{
    gso_glyph_list *glyphs = &build->layout->glyphs;
    const size_t first_glyph = glyphs->count;
    float width;
    if (!gso_paragraph_shape(&build->paragraph, 0, build->paragraph.count, glyphs, &width)) {
        return false;
    }
    const bool fits = build->wrap_width == 0.0f || width <= build->wrap_width * WRAP_SLACK;
    return fits ? end_line(build, first_glyph, width) : wrap_paragraph(build, first_glyph);
}

static void align_lines(const builder *build)
{
    gso_layout *layout = build->layout;
    layout->block_width = build->wrap_width > 0.0f ? build->wrap_width : layout->width;
    for (size_t index = 0; index < layout->glyphs.count; index++) {
        gso_laid_glyph *glyph = &layout->glyphs.items[index];
        const gso_vec2 line = build->lines[glyph->line];
        glyph->position.x += line.x * (layout->block_width - line.y);
    }
}

static bool lay_out(const gso_allocator *allocator, const gso_text_desc *desc, gso_font_data *font,
                    gso_layout *layout)
{
    builder build = {.layout = layout, .wrap_width = desc->wrap_width / desc->size};
    bool ok = gso_paragraph_open(&build.paragraph, allocator, desc, font);
    size_t offset = 0;
    for (bool is_last = false; ok && !is_last;) {
        ok = gso_paragraph_read(&build.paragraph, &offset, &is_last) && add_paragraph(&build);
    }
    if (ok) {
        align_lines(&build);
    }
    gso_paragraph_close(&build.paragraph);
    gso_deallocate(allocator, build.lines);
    return ok;
}

static void evict_layout(void *user, void *value)
{
    layout_cache *cache = user;
    const gso_layout *layout = value;
    cache->glyph_count -= layout->glyphs.capacity;
    gso_deallocate(cache->layouts.allocator, layout->glyphs.items);
}

static void empty_cache(gso_context *ctx, void *data)
{
    (void)ctx;
    layout_cache *cache = data;
    gso_cache_clear(&cache->layouts);
    gso_text_free(&cache->key);
}

static const gso_object_type cache_type = {
    .name = "text layouts",
    .size = sizeof(layout_cache),
    .destroy = empty_cache,
    .trim = empty_cache,
};

static bool write_key(gso_text *key, const gso_text_desc *desc, const gso_font_data *font)
{
    const layout_settings settings = {font->key,
                                      desc->wrap_width / desc->size,
                                      (uint8_t)desc->align,
                                      (uint8_t)desc->direction,
                                      desc->no_kerning,
                                      desc->no_ligatures};
    gso_text_clear(key);
    gso_text_append_span(key, &settings, sizeof settings);
    gso_text_append(key, desc->language ? desc->language : "");
    gso_text_append_span(key, "", 1);
    gso_text_append_span(key, desc->text, desc->length);
    return !key->failed;
}

static const gso_layout *find_or_add(layout_cache *cache, const gso_text_desc *desc,
                                     gso_font_data *font)
{
    gso_layout *layout = gso_cache_find(&cache->layouts, cache->key.data, cache->key.length);
    if (layout) {
        return layout;
    }
    if (cache->glyph_count > MAX_GLYPHS_KEPT) {
        gso_cache_clear(&cache->layouts);
    }
    layout = gso_cache_insert(&cache->layouts, cache->key.data, cache->key.length);
    if (!layout) {
        return NULL;
    }
    const bool ok = lay_out(cache->layouts.allocator, desc, font, layout);
    cache->glyph_count += layout->glyphs.capacity;
    if (!ok) {
        gso_cache_remove(&cache->layouts, layout);
    }
    return ok ? layout : NULL;
}

const gso_layout *gso_layout_get(gso_context *ctx, const gso_text_desc *desc, gso_font_data *font)
{
    layout_cache *cache = gso_object_singleton(ctx, &cache_type);
    if (!cache) {
        return NULL;
    }
    cache->key.allocator = gso_context_allocator(ctx);
    if (!cache->layouts.allocator) {
        cache->layouts = (gso_cache){.allocator = cache->key.allocator,
                                     .value_size = sizeof(gso_layout),
                                     .max_count = MAX_LAYOUTS,
                                     .evict = evict_layout,
                                     .user = cache};
    }
    const gso_layout *layout =
        write_key(&cache->key, desc, font) ? find_or_add(cache, desc, font) : NULL;
    if (!layout) {
        gso_context_fail(ctx, GSO_ERROR_OUT_OF_MEMORY, "text: out of memory");
    }
    return layout;
}
