#include "canvas/sprite_atlas.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <gesso/capabilities.h>
#include <gesso/extension.h>

#include <assert.h>

enum {
    MAX_TEXTURE_SIDE = 256,
    FIRST_PAGE_SIDE = 256,
    MAX_PAGE_SIDE = 2048,
    MAX_ENTRIES = 16384,
    CANVASES_IN_PERIOD = 256,
    MAX_IDLE_PERIODS = 4
};

static_assert(MAX_TEXTURE_SIDE <= FIRST_PAGE_SIDE, "any texture fits an empty page");

typedef struct entry {
    gso_rect place;
    uint64_t copied_revision;
    uint64_t seen_revision;
    uint64_t seen_since; /* the canvas that first met `seen_revision` */
    uint64_t period;     /* in which it was last drawn, from 1 */
} entry;

static void clear_page(gso_context *ctx, gso_sprite_page *page)
{
    gso_texture_destroy(ctx, page->texture);
    gso_cache_clear(&page->entries);
    gso_deallocate(gso_context_allocator(ctx), page->shelves.rows);
    *page = (gso_sprite_page){0};
}

void gso_sprite_atlas_clear(gso_context *ctx, gso_sprite_atlas *atlas)
{
    for (int index = 0; index < GSO_COUNT(atlas->pages); index++) {
        clear_page(ctx, &atlas->pages[index]);
    }
    *atlas = (gso_sprite_atlas){0};
}

/* The new page starts empty. Queued sprites keep the old one alive. It is zeroed because a NaN
 * beside an entry spoils a filter, even with no weight. */
static bool grow_page(gso_context *ctx, gso_sprite_page *page, gso_format format)
{
    const int side = page->side ? page->side * 2 : FIRST_PAGE_SIDE;
    clear_page(ctx, page);
    const gso_texture_desc desc = {
        .format = format, .width = side, .height = side, .label = "sprite atlas", .internal = true};
    gso_texture_info info;
    page->texture = gso_texture_create(ctx, &desc);
    if (!page->texture.id || gso_texture_get_info(ctx, page->texture, &info) != GSO_OK) {
        return false;
    }
    page->storage_id = info.storage_id;
    page->side = side;
    page->entries = (gso_cache){gso_context_allocator(ctx), sizeof(entry), MAX_ENTRIES};
    return true;
}

/* GSO_ERROR_LIMIT if the page is full at its largest. */
static gso_result find_room(gso_context *ctx, gso_sprite_page *page, gso_format format,
                            gso_rect *place)
{
    const int max_side =
        gso_min_int(gso_context_capabilities(ctx)->max_texture_size, MAX_PAGE_SIDE);
    const gso_allocator *allocator = gso_context_allocator(ctx);
    const gso_result result = gso_shelves_place(&page->shelves, allocator, page->side, place);
    if (result != GSO_ERROR_LIMIT || gso_max_int(page->side * 2, FIRST_PAGE_SIDE) > max_side) {
        return result;
    }
    return grow_page(ctx, page, format)
               ? gso_shelves_place(&page->shelves, allocator, page->side, place)
               : GSO_ERROR_OUT_OF_MEMORY;
}

static bool copy_in(gso_context *ctx, const gso_sprite_page *page, entry *packed,
                    gso_texture texture)
{
    const gso_texture_region corner = {.x = packed->place.x, .y = packed->place.y};
    packed->copied_revision = packed->seen_revision;
    return gso_texture_copy(ctx, page->texture, &corner, texture, NULL) == GSO_OK;
}

/* The revision of a texture that a host may write to rises at each asking. */
static bool is_hosts(gso_context *ctx, gso_texture texture, const gso_texture_info *info)
{
    gso_texture_info again;
    return gso_texture_get_info(ctx, texture, &again) != GSO_OK || again.revision != info->revision;
}

static entry *add_entry(gso_context *ctx, gso_sprite_atlas *atlas, gso_sprite_page *page,
                        gso_texture texture, const gso_texture_info *info)
{
    if (is_hosts(ctx, texture, info) ||
        !gso_format_supports(ctx, info->format, GSO_FORMAT_CAN_RENDER)) {
        return NULL;
    }
    entry fresh = {{0, 0, info->width, info->height}, .seen_revision = info->revision};
    const gso_result placed = find_room(ctx, page, info->format, &fresh.place);
    if (placed == GSO_ERROR_LIMIT) {
        page->is_full = true;
        return NULL;
    }
    entry *added = placed == GSO_OK && copy_in(ctx, page, &fresh, texture)
                       ? gso_cache_insert(&page->entries, &info->storage_id, sizeof(uint64_t))
                       : NULL;
    if (added) {
        *added = fresh;
    } else {
        atlas->has_failed = true;
    }
    return added;
}

/* A texture that has changed is copied again only once it lasts into another canvas, so one that
 * is rewritten all the time costs no copies. */
static bool bring_up_to_date(gso_context *ctx, gso_sprite_atlas *atlas, const gso_sprite_page *page,
                             entry *packed, gso_texture texture, uint64_t revision)
{
    if (packed->seen_revision != revision) {
        packed->seen_revision = revision;
        packed->seen_since = atlas->canvas_count;
    }
    if (packed->copied_revision != revision && packed->seen_since < atlas->canvas_count) {
        atlas->has_failed = !copy_in(ctx, page, packed, texture);
    }
    return packed->copied_revision == revision && !atlas->has_failed;
}

static bool can_pack(const gso_texture_info *info)
{
    return (info->format == GSO_FORMAT_RGBA8 || info->format == GSO_FORMAT_RGBA16F) &&
           info->level_count == 1 && gso_max_int(info->width, info->height) <= MAX_TEXTURE_SIDE;
}

const gso_sprite_page *gso_sprite_atlas_find(gso_context *ctx, gso_sprite_atlas *atlas,
                                             gso_texture texture, const gso_texture_info *info,
                                             gso_rect *place)
{
    if (!atlas->is_wanted || atlas->has_failed || !can_pack(info)) {
        return NULL;
    }
    gso_sprite_page *page = &atlas->pages[info->format == GSO_FORMAT_RGBA16F];
    entry *packed = gso_cache_find(&page->entries, &info->storage_id, sizeof(uint64_t));
    packed = packed ? packed : add_entry(ctx, atlas, page, texture, info);
    if (!packed || !bring_up_to_date(ctx, atlas, page, packed, texture, info->revision)) {
        return NULL;
    }
    const uint64_t period = atlas->canvas_count / CANVASES_IN_PERIOD + 1;
    if (packed->period != period) {
        packed->period = period;
        page->used_area += (uint64_t)info->width * (uint64_t)info->height;
    }
    *place = packed->place;
    return page;
}

void gso_sprite_atlas_end_canvas(gso_context *ctx, gso_sprite_atlas *atlas)
{
    if (++atlas->canvas_count % CANVASES_IN_PERIOD != 0) {
        return;
    }
    for (int index = 0; index < GSO_COUNT(atlas->pages); index++) {
        gso_sprite_page *page = &atlas->pages[index];
        const uint64_t area = (uint64_t)page->side * (uint64_t)page->side;
        page->idle_periods = page->used_area > 0 ? 0 : page->idle_periods + 1;
        if (page->idle_periods == MAX_IDLE_PERIODS ||
            (page->is_full && page->used_area < area / 2)) {
            clear_page(ctx, page);
        }
        page->used_area = 0;
    }
}
