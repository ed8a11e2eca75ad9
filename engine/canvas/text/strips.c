/* Stroking a new label is slow, and its glyphs cannot be stroked apart where their outlines meet.
 * But from the middle of one glyph to that of the next, the stroke depends only on the few that
 * reach there. Those are kept as a path, and all numbers are made of about a hundred such. */
#include "canvas/text/strips.h"

#include "base/cache.h"
#include "base/error.h"
#include "base/numbers.h"
#include "canvas/text/color_glyph.h"
#include "canvas/text/glyph_run.h"
#include "canvas/text/outline.h"
#include "canvas/text/text_path.h"

#define MAX_GROUPS 2048
#define CANVASES_IN_USE 64
#define MAX_MEMBERS 4
#define STEPS_IN_EM 8192.0f
#define MOST_EMS 1024.0f

/* One path is quicker to draw than many strips, so a long label that lasts gets one, a few at a
 * time. */
#define GLYPHS_WORTH_PATH 7
#define STROKES_WORTH_PATH 128
#define PATHS_OF_CANVAS 2

typedef struct group_member {
    uint32_t index;
    int32_t x; /* in steps from the first */
    int32_t y;
} group_member;

/* Only the members in use count. */
typedef struct group_key {
    uint32_t font_serial;
    float radius; /* so that a path is not stroked in more ways than it can keep */
    group_member members[MAX_MEMBERS];
} group_key;

typedef struct glyph_group {
    gso_path_data path;
    uint64_t used_at; /* a count of canvases */
} glyph_group;

typedef struct strip_cache {
    gso_cache groups;
    uint64_t canvas_number;
    int path_count; /* of labels that got one in that canvas */
} strip_cache;

/* A glyph that has an outline. Its sides are in pixels. */
typedef struct inked_glyph {
    const gso_laid_glyph *laid;
    float left;
    float right;
} inked_glyph;

typedef struct strip_cutter {
    gso_canvas *canvas;
    strip_cache *cache;
    const gso_text_block *block;
    const gso_font_data *font;
    inked_glyph glyphs[GSO_MAX_STRIP_GLYPHS];
    size_t glyph_count;
    bool has_given_up;
} strip_cutter;

static void free_group(void *user, void *value)
{
    (void)user;
    glyph_group *group = value;
    gso_path_data_free(&group->path);
}

static void empty_cache(gso_context *ctx, void *data)
{
    (void)ctx;
    strip_cache *cache = data;
    gso_cache_clear(&cache->groups);
}

static const gso_object_type cache_type = {
    .name = "text strips",
    .size = sizeof(strip_cache),
    .destroy = empty_cache,
    .trim = empty_cache,
};

static gso_result trace_group(const strip_cutter *cutter, const group_key *key, size_t count,
                              gso_path_data *path)
{
    gso_context *ctx = cutter->canvas->ctx;
    const float scale = GSO_KEPT_PATH_SIZE * cutter->font->unit;
    const float step = GSO_KEPT_PATH_SIZE / STEPS_IN_EM;
    path->allocator = gso_context_allocator(ctx);
    for (size_t index = 0; index < count; index++) {
        const gso_affine place = {.a = scale,
                                  .d = -scale,
                                  .e = step * (float)key->members[index].x,
                                  .f = step * (float)key->members[index].y};
        GSO_TRY(gso_outline_load(ctx, cutter->font, key->members[index].index));
        gso_outline_add_to_path(cutter->font, place, path);
    }
    return path->is_out_of_memory ? gso_text_out_of_memory(ctx) : GSO_OK;
}

static size_t key_size_for(size_t member_count)
{
    return offsetof(group_key, members) + member_count * sizeof(group_member);
}

static gso_result add_group(const strip_cutter *cutter, const group_key *key, size_t count,
                            glyph_group **group)
{
    gso_cache *groups = &cutter->cache->groups;
    *group = gso_cache_insert(groups, key, key_size_for(count));
    if (!*group) {
        gso_text_out_of_memory(cutter->canvas->ctx);
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    const gso_result result = trace_group(cutter, key, count, &(*group)->path);
    if (result != GSO_OK) {
        gso_cache_remove(groups, *group);
    }
    return result;
}

/* Whether a new group would push out one that is in use. */
static bool is_crowded(const strip_cutter *cutter)
{
    const gso_cache *groups = &cutter->cache->groups;
    const glyph_group *oldest = gso_cache_oldest(groups);
    return groups->count == MAX_GROUPS &&
           cutter->canvas->opened_count - oldest->used_at < CANVASES_IN_USE;
}

static gso_result find_group(strip_cutter *cutter, const inked_glyph *first, size_t count,
                             float radius, gso_path_data **path)
{
    group_key key = {cutter->font->serial, radius, {{first->laid->index}}};
    for (size_t index = 1; index < count; index++) {
        const gso_laid_glyph *glyph = first[index].laid;
        key.members[index].index = glyph->index;
        key.members[index].x =
            (int32_t)lrintf((glyph->position.x - first->laid->position.x) * STEPS_IN_EM);
        key.members[index].y =
            (int32_t)lrintf((glyph->position.y - first->laid->position.y) * STEPS_IN_EM);
    }
    glyph_group *group = gso_cache_find(&cutter->cache->groups, &key, key_size_for(count));
    if (!group && is_crowded(cutter)) {
        cutter->has_given_up = true;
        return GSO_OK;
    }
    if (!group) {
        GSO_TRY(add_group(cutter, &key, count, &group));
    }
    group->used_at = cutter->canvas->opened_count;
    *path = &group->path;
    return GSO_OK;
}

/* Their sides take in the outline, and the half of a pixel by which a cut may move. */
static gso_result find_inked_glyphs(strip_cutter *cutter)
{
    const gso_text_block *block = cutter->block;
    const gso_affine transform = cutter->canvas->state.transform;
    const float scale = transform.a * block->size / GSO_KEPT_PATH_SIZE;
    const float reach =
        transform.a * block->content.desc->outline.width + 0.5f + GSO_STROKE_WIDTH_STEP;
    for (size_t index = 0; index < block->layout->glyph_count; index++) {
        inked_glyph *glyph = &cutter->glyphs[cutter->glyph_count];
        gso_path_data *alone = NULL;
        glyph->laid = &block->layout->glyphs[index];
        if (cutter->font->has_color && gso_glyph_has_color(cutter->font, glyph->laid->index)) {
            continue;
        }
        GSO_TRY(find_group(cutter, glyph, 1, 0.0f, &alone));
        if (!alone) {
            return GSO_OK;
        }
        const gso_xy_box hull = gso_path_data_notes(alone)->hull;
        if (!gso_xy_box_is_empty(hull)) {
            const float x = transform.a * gso_block_x(block, glyph->laid->position.x) + transform.e;
            glyph->left = x + scale * (float)hull.low.x - reach;
            glyph->right = x + scale * (float)hull.high.x + reach;
            cutter->glyph_count++;
        }
    }
    return GSO_OK;
}

static gso_result add_strip(strip_cutter *cutter, float left, float right, float radius,
                            gso_strip_list *list)
{
    const inked_glyph *first = NULL;
    size_t count = 0;
    for (size_t index = 0; index < cutter->glyph_count; index++) {
        const inked_glyph *glyph = &cutter->glyphs[index];
        if (glyph->right > left && glyph->left < right) {
            first = first ? first : glyph;
            count = (size_t)(glyph - first) + 1;
        }
    }
    cutter->has_given_up = count > MAX_MEMBERS;
    if (!first || cutter->has_given_up) {
        return GSO_OK;
    }
    gso_strip *strip = &list->items[list->count++];
    strip->origin =
        gso_block_origin(cutter->block, gso_block_baseline(cutter->block, 0), first->laid);
    strip->pixels = cutter->canvas->state.clip;
    strip->pixels.left = gso_max_float(strip->pixels.left, floorf(left + 0.5f));
    strip->pixels.right = gso_min_float(strip->pixels.right, floorf(right + 0.5f));
    return find_group(cutter, first, count, radius, &strip->path);
}

static gso_result cut_strips(strip_cutter *cutter, float radius, gso_strip_list *list)
{
    GSO_TRY(find_inked_glyphs(cutter));
    const size_t count = cutter->glyph_count;
    float left = -INFINITY;
    for (size_t index = 1; !cutter->has_given_up && left < INFINITY; index++) {
        float right = INFINITY;
        if (index + 1 < count) {
            const inked_glyph *glyph = &cutter->glyphs[index];
            right = gso_max_float(left, 0.5f * (glyph->left + glyph->right));
        }
        GSO_TRY(add_strip(cutter, left, right, radius, list));
        left = right;
    }
    list->count = cutter->has_given_up ? 0 : list->count;
    return GSO_OK;
}

/* An effect's coordinates span a path, so under one the label must stay whole. */
static bool can_cut(const gso_canvas *canvas, const gso_text_block *block)
{
    const gso_layout *layout = block->layout;
    const gso_text_desc *desc = block->content.desc;
    return layout->run_count == 1 && layout->line_count == 1 &&
           layout->glyph_count <= GSO_MAX_STRIP_GLYPHS && fabsf(layout->width) < MOST_EMS &&
           desc->span_count == 0 && !desc->underline && !desc->strikethrough &&
           !canvas->effect.share && gso_affine_is_plain(canvas->state.transform);
}

static bool has_earned_path(const gso_canvas *canvas, strip_cache *cache, const gso_layout *layout)
{
    if (cache->canvas_number != canvas->opened_count) {
        cache->canvas_number = canvas->opened_count;
        cache->path_count = 0;
    }
    return layout->glyph_count >= GLYPHS_WORTH_PATH && layout->stroke_count > STROKES_WORTH_PATH &&
           cache->path_count++ < PATHS_OF_CANVAS;
}

gso_result gso_block_find_strips(gso_canvas *canvas, const gso_text_block *block,
                                 const gso_pen *pen, gso_strip_list *list)
{
    list->count = 0;
    if (block->layout->outline.id || !can_cut(canvas, block)) {
        return GSO_OK;
    }
    strip_cache *cache = gso_object_singleton(canvas->ctx, &cache_type);
    if (!cache) {
        return gso_canvas_last_code(canvas->ctx);
    }
    if (!cache->groups.evict) {
        cache->groups = (gso_cache){gso_context_allocator(canvas->ctx), sizeof(glyph_group),
                                    MAX_GROUPS, free_group};
    }
    block->layout->stroke_count++;
    if (has_earned_path(canvas, cache, block->layout)) {
        return GSO_OK;
    }
    strip_cutter cutter = {canvas, cache, block, block->layout->runs->font};
    return cut_strips(&cutter, (float)pen->radius, list);
}
