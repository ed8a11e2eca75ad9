/* From a sprite's texture to what a run binds for it: the texture itself, its premultiplied copy,
 * or a page of the sprite atlas that holds either. */
#include "canvas/canvas.h"

#include "base/error.h"

#include <gesso/capabilities.h>

static uint32_t flags_for(gso_context *ctx, const gso_texture_info *info)
{
    const gso_format_info *format = gso_format_describe(info->format);
    uint32_t flags = 0;
    if (format->channel_count == 4 && info->alpha_mode == GSO_ALPHA_STRAIGHT) {
        flags |= GSO_PIECE_STRAIGHT;
    }
    if (format->srgb || info->color_space == GSO_COLOR_SPACE_LINEAR) {
        flags |= GSO_PIECE_LINEAR;
    } else if (info->color_space == GSO_COLOR_SPACE_SRGB) {
        flags |= GSO_PIECE_ENCODED;
    }
    if (format->channel_count == 1) {
        flags |= GSO_PIECE_GREY;
    }
    if (!gso_format_supports(ctx, info->format, GSO_FORMAT_CAN_FILTER)) {
        flags |= GSO_PIECE_UNFILTERED;
    }
    return flags;
}

/* Why a texture cannot be a sprite, or NULL. */
static const char *find_fault(const gso_canvas *canvas, const gso_texture_info *info)
{
    const gso_channel_type type = gso_format_describe(info->format)->channel_type;
    if (info->kind != GSO_TEXTURE_2D) {
        return "is not 2D";
    }
    if (type != GSO_CHANNEL_UNORM && type != GSO_CHANNEL_FLOAT) {
        return "holds integers or depth, not colour";
    }
    if (info->width > UINT16_MAX || info->height > UINT16_MAX) {
        return "has a side of more than 65535 texels";
    }
    return info->storage_id == canvas->target_storage ? "is the one being drawn to" : NULL;
}

/* A batch outlives any copy, and an effect is told where in its texture a sprite is read. */
static bool may_use_copies(const gso_canvas *canvas)
{
    return canvas->mode == GSO_CANVAS_DRAWING && !canvas->effect.share;
}

/* Puts the texture's premultiplied copy in its place, if it has one. */
static bool take_premultiplied(gso_canvas *canvas, gso_texture *texture, gso_texture_info *info)
{
    const gso_texture copy = gso_premultiplied_find(canvas->ctx, &canvas->copies, *texture, info);
    if (!copy.id || gso_texture_get_info(canvas->ctx, copy, info) != GSO_OK) {
        return false;
    }
    *texture = copy;
    return true;
}

/* Floats stay out of the atlas, where one that is not finite would spoil its neighbour. So does
 * nearest sampling: at a point between two texels it depends on rounding, and so on their place. */
static bool may_pack(const gso_canvas *canvas, const gso_texture_info *info)
{
    return may_use_copies(canvas) && info->format != GSO_FORMAT_RGBA16F &&
           canvas->state.sampling_flags != GSO_PIECE_NEAREST;
}

/* Sets where the slot's texels are, and returns what must be bound to read them. */
static gso_texture_unit choose_unit(gso_canvas *canvas, gso_texture texture, gso_texture_info info,
                                    gso_texture_slot *slot)
{
    const bool packs = may_pack(canvas, &info);
    if (may_use_copies(canvas) && (slot->flags & GSO_PIECE_STRAIGHT) &&
        take_premultiplied(canvas, &texture, &info)) {
        slot->flags &= ~(uint32_t)GSO_PIECE_STRAIGHT;
    }
    gso_rect place;
    const gso_sprite_page *page =
        packs ? gso_sprite_atlas_find(canvas->ctx, &canvas->atlas, texture, &info, &place) : NULL;
    if (!page) {
        return (gso_texture_unit){texture, info.storage_id, slot->size,
                                  slot->flags & GSO_PIECE_STRAIGHT};
    }
    slot->is_packed = true;
    slot->left = (uint16_t)place.x;
    slot->top = (uint16_t)place.y;
    return (gso_texture_unit){
        page->texture, page->storage_id, {(float)page->side, (float)page->side}};
}

/* The run's unit count if it has no such unit. A texture that was retagged takes a second. */
static int find_unit(const gso_canvas_run *run, const gso_texture_unit *wanted)
{
    int index = 0;
    while (index < run->unit_count && (run->units[index].storage_id != wanted->storage_id ||
                                       run->units[index].is_straight != wanted->is_straight ||
                                       run->units[index].sampler.id != wanted->sampler.id)) {
        index++;
    }
    return index;
}

/* Finds or adds the unit, flushing if the run has no room for it. */
static gso_result bind_unit(gso_canvas *canvas, gso_texture_unit unit, gso_texture_slot *slot)
{
    gso_canvas_run *run = &canvas->run;
    int index = find_unit(run, &unit);
    if (index == GSO_CANVAS_TEXTURES) {
        canvas->atlas.is_wanted |= canvas->mode == GSO_CANVAS_DRAWING;
        GSO_TRY(gso_queue_flush(canvas));
        index = 0;
    }
    if (index == run->unit_count) {
        unit.texture = gso_texture_share(canvas->ctx, unit.texture);
        if (!unit.texture.id) {
            return gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
        }
        run->units[run->unit_count++] = unit;
    }
    slot->flags |= (uint32_t)index;
    run->features |= slot->is_packed ? GSO_FEATURE_CROPPED : 0;
    return GSO_OK;
}

gso_result gso_canvas_inspect_texture(gso_canvas *canvas, gso_texture texture,
                                      gso_texture_info *info)
{
    GSO_TRY(gso_canvas_note(canvas, gso_texture_get_info(canvas->ctx, texture, info)));
    const char *fault = find_fault(canvas, info);
    return fault ? gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT, "texture \"%s\" %s",
                                     info->label, fault)
                 : GSO_OK;
}

static gso_result find_sampler(gso_canvas *canvas, bool is_mirrored, bool is_unfiltered,
                               gso_sampler *found)
{
    gso_sampler *sampler = &canvas->samplers[is_mirrored][is_unfiltered];
    if (!sampler->id) {
        const gso_filter filter = is_unfiltered ? GSO_FILTER_NEAREST : GSO_FILTER_LINEAR;
        const gso_wrap wrap = is_mirrored ? GSO_WRAP_MIRROR : GSO_WRAP_REPEAT;
        *sampler = gso_sampler_create(
            canvas->ctx, &(gso_sampler_desc){filter, filter, filter, .wrap_u = wrap, .wrap_v = wrap,
                                             .label = "canvas", .internal = true});
    }
    *found = *sampler;
    return sampler->id ? GSO_OK : gso_canvas_note(canvas, gso_canvas_last_code(canvas->ctx));
}

gso_result gso_queue_bind_image(gso_canvas *canvas, gso_texture texture, gso_spread spread,
                                uint32_t *flags)
{
    gso_texture_info info;
    GSO_TRY(gso_canvas_inspect_texture(canvas, texture, &info));
    gso_texture_slot slot = {.flags = flags_for(canvas->ctx, &info)};
    gso_texture_unit unit = {texture,
                             info.storage_id,
                             {(float)info.width, (float)info.height},
                             slot.flags & GSO_PIECE_STRAIGHT};
    if (spread == GSO_SPREAD_REPEAT || spread == GSO_SPREAD_REFLECT) {
        GSO_TRY(find_sampler(canvas, spread == GSO_SPREAD_REFLECT,
                             slot.flags & GSO_PIECE_UNFILTERED, &unit.sampler));
    }
    GSO_TRY(gso_queue_make_room(canvas));
    GSO_TRY(bind_unit(canvas, unit, &slot));
    *flags = slot.flags;
    return GSO_OK;
}

static gso_result fill_slot(gso_canvas *canvas, gso_texture texture, gso_texture_slot *kept)
{
    gso_context *ctx = canvas->ctx;
    gso_texture_info info;
    GSO_TRY(gso_canvas_inspect_texture(canvas, texture, &info));
    gso_texture_slot slot = {
        .given_id = texture.id,
        .size = {(float)info.width, (float)info.height},
        .flags = flags_for(ctx, &info),
        .width = (uint16_t)info.width,
        .height = (uint16_t)info.height,
        .bottom_up = info.bottom_up,
    };
    GSO_TRY(bind_unit(canvas, choose_unit(canvas, texture, info, &slot), &slot));
    gso_slot_map_corners(&slot, 0, 0, info.width, info.height, slot.whole);
    slot.filled_at = gso_slot_clock(canvas);
    *kept = slot;
    return GSO_OK;
}

gso_result gso_queue_find_slot(gso_canvas *canvas, gso_texture texture,
                               const gso_texture_slot **slot)
{
    if (!gso_queue_has_room(canvas)) {
        GSO_TRY(gso_queue_make_room(canvas));
    }
    gso_texture_slot *kept = &canvas->slots[texture.id % GSO_TEXTURE_SLOTS];
    *slot = kept;
    return gso_slot_is_for(canvas, kept, texture) ? GSO_OK : fill_slot(canvas, texture, kept);
}

bool gso_run_take_premultiplied(gso_canvas *canvas, gso_canvas_run *run)
{
    if (!may_use_copies(canvas) || (run->sprite_flags & GSO_PIECE_UNFILTERED)) {
        return false;
    }
    gso_canvas_run changed = *run;
    bool has_all = true;
    for (int index = 0; index < run->unit_count; index++) {
        gso_texture_unit *unit = &changed.units[index];
        gso_texture_info info;
        if (unit->is_straight) {
            has_all &= gso_texture_get_info(canvas->ctx, unit->texture, &info) == GSO_OK &&
                       take_premultiplied(canvas, &unit->texture, &info);
        }
    }
    if (has_all) {
        changed.sprite_flags &= ~(uint32_t)GSO_PIECE_STRAIGHT;
        *run = changed;
    }
    return has_all;
}
