/* Sprites and nine-slices. A program may give 100,000 sprites a frame, so the usual one takes few
 * instructions and no branch that is hard to predict. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/inlining.h"
#include "base/numbers.h"

/* A long array is not in the cache, and the processor by itself does not read far enough ahead. */
#define PREFETCH_DISTANCE 4096

static inline bool has_reserved(const gso_sprite *sprite)
{
    return (sprite->reserved[0] | sprite->reserved[1]) != 0;
}

/* The slot of a sprite that can join the queue as it is, or else NULL. A closed canvas has none. */
static inline const gso_texture_slot *find_ready_slot(const gso_canvas *canvas,
                                                      const gso_sprite *sprite)
{
    const gso_texture_slot *slot = &canvas->slots[sprite->texture.id % GSO_TEXTURE_SLOTS];
    const bool is_ready =
        gso_slot_is_for(canvas, slot, sprite->texture) && gso_queue_has_room(canvas);
    return is_ready ? slot : NULL;
}

/* Checks a sprite, makes room for it, and finds its slot. */
static inline gso_result admit(gso_canvas *canvas, const gso_sprite *sprite,
                               const gso_texture_slot **slot)
{
    if (!sprite || has_reserved(sprite)) {
        gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                          "the sprite is NULL, or its reserved space is not zero");
        return GSO_ERROR_INVALID_ARGUMENT;
    }
    *slot = find_ready_slot(canvas, sprite);
    return *slot ? GSO_OK : gso_queue_find_slot(canvas, sprite->texture, slot);
}

static inline bool has_source(const gso_sprite *sprite)
{
    uint64_t halves[2];
    memcpy(halves, &sprite->source, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

static inline bool is_whole(const gso_sprite *sprite)
{
    return !has_source(sprite) && !sprite->flip_x && !sprite->flip_y;
}

static inline gso_rect source_of(const gso_sprite *sprite, const gso_texture_slot *slot)
{
    return has_source(sprite) ? sprite->source : (gso_rect){0, 0, slot->width, slot->height};
}

static inline bool is_inside(gso_rect source, const gso_texture_slot *slot)
{
    return (source.x | source.y | source.width | source.height) >= 0 &&
           source.width <= slot->width - source.x && source.height <= slot->height - source.y;
}

static gso_result find_source(gso_canvas *canvas, const gso_sprite *sprite,
                              const gso_texture_slot *slot, gso_rect *found)
{
    const gso_rect source = source_of(sprite, slot);
    *found = source;
    if (!is_inside(source, slot)) {
        return gso_canvas_refuse(
            canvas, GSO_ERROR_INVALID_ARGUMENT,
            "a source of %d x %d at %d, %d is not inside its texture of %d x %d", source.width,
            source.height, source.x, source.y, slot->width, slot->height);
    }
    return GSO_OK;
}

/* Sets the texels at a piece's two corners, and notes whether they need cropping. */
static GSO_IN_LINE void map_corners(gso_canvas *canvas, const gso_sprite *sprite,
                                    const gso_texture_slot *slot, gso_rect source,
                                    uint16_t corners[4])
{
    const int top = sprite->flip_y ? source.y + source.height : source.y;
    const int bottom = sprite->flip_y ? source.y : source.y + source.height;
    const int left = sprite->flip_x ? source.x + source.width : source.x;
    const int right = sprite->flip_x ? source.x : source.x + source.width;
    gso_slot_map_corners(slot, left, top, right, bottom, corners);
    if (source.width != slot->width || source.height != slot->height) {
        canvas->run.features |= GSO_FEATURE_CROPPED;
    }
}

/* The same for a sprite's own source, whose size it sets. False if that is empty or does not fit.
 */
static GSO_IN_LINE bool map_part(gso_canvas *canvas, const gso_sprite *sprite,
                                 const gso_texture_slot *slot, uint16_t corners[4], gso_vec2 *size)
{
    const gso_rect source = source_of(sprite, slot);
    if (!is_inside(source, slot) || source.width == 0 || source.height == 0) {
        return false;
    }
    map_corners(canvas, sprite, slot, source, corners);
    *size = (gso_vec2){(float)source.width, (float)source.height};
    return true;
}

/* Whether two floats are both zero, of either sign. */
static inline bool is_zero(const void *pair)
{
    uint64_t bits;
    memcpy(&bits, pair, sizeof bits);
    return (bits & 0x7fffffff7fffffffU) == 0;
}

static inline const gso_vec2 *size_of(const gso_sprite *sprite, const gso_vec2 *source_size)
{
    return is_zero(&sprite->size) ? source_size : &sprite->size;
}

static inline const gso_color *tint_of(const gso_sprite *sprite)
{
    static const gso_color white = {1.0f, 1.0f, 1.0f, 1.0f};
    const gso_color *tint = &sprite->tint.value;
    return is_zero(&tint->r) && is_zero(&tint->b) && !sprite->tint.given ? &white : tint;
}

/* As gso_float_or(), on the bits, which takes half the instructions. */
static inline float scale_of(const gso_sprite *sprite)
{
    uint32_t bits;
    memcpy(&bits, &sprite->scale.value, sizeof bits);
    return (bits << 1 | sprite->scale.given) ? sprite->scale.value : 1.0f;
}

/* Queues a piece, for which there must be room. It has no place yet. */
static GSO_IN_LINE gso_piece *add_piece(gso_canvas *canvas, const gso_sprite *sprite,
                                        uint32_t slot_flags, const uint16_t corners[4])
{
    gso_piece *piece = &canvas->pieces[canvas->run.piece_count++];
    const uint32_t flags = slot_flags | canvas->state.sampling_flags | canvas->state.blend_flags;
    canvas->run.sprite_flags |= flags;
    memcpy(piece->source, corners, sizeof piece->source);
    piece->color = gso_rgba8_from(tint_of(sprite), canvas->state.opacity);
    piece->flags = flags;
    return piece;
}

/* The size is before the sprite's scale. */
static GSO_IN_LINE void note_place(gso_unplaced_sprites *unplaced, size_t index,
                                   const gso_sprite *sprite, const gso_vec2 *size)
{
    unplaced->position[index] = sprite->position;
    unplaced->size[index] = *size;
    unplaced->pivot[index] = sprite->pivot;
    unplaced->scale[index] = scale_of(sprite);
    unplaced->rotation[index] = sprite->rotation;
}

static GSO_IN_LINE void await_place(gso_canvas *canvas, const gso_sprite *sprite,
                                    const gso_vec2 *size)
{
    const int index = canvas->unplaced.count++;
    note_place(&canvas->unplaced, (size_t)index, sprite, size);
    if (index + 1 == GSO_SPRITE_BLOCK) {
        gso_queue_place_sprites(canvas);
    }
}

static GSO_OUT_OF_LINE gso_result add_part(gso_canvas *canvas, const gso_sprite *sprite,
                                           const gso_texture_slot *slot)
{
    uint16_t corners[4];
    gso_vec2 source_size;
    if (!map_part(canvas, sprite, slot, corners, &source_size)) {
        return find_source(canvas, sprite, slot, &(gso_rect){0});
    }
    add_piece(canvas, sprite, slot->flags, corners);
    await_place(canvas, sprite, size_of(sprite, &source_size));
    return GSO_OK;
}

static GSO_OUT_OF_LINE gso_result admit_and_add(gso_context *ctx, const gso_sprite *sprite)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    const gso_texture_slot *slot;
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    GSO_TRY(admit(canvas, sprite, &slot));
    return add_part(canvas, sprite, slot);
}

/* All that is unusual is a call at the end, so that the usual needs no registers saved. */
static GSO_IN_LINE gso_result add_sprite(gso_context *ctx, gso_canvas *canvas,
                                         const gso_sprite *sprite)
{
    const bool is_valid = canvas && sprite && !has_reserved(sprite);
    const gso_texture_slot *slot = is_valid ? find_ready_slot(canvas, sprite) : NULL;
    if (!slot) {
        return admit_and_add(ctx, sprite);
    }
    if (!is_whole(sprite)) {
        return add_part(canvas, sprite, slot);
    }
    add_piece(canvas, sprite, slot->flags, slot->whole);
    await_place(canvas, sprite, size_of(sprite, &slot->size));
    return GSO_OK;
}

gso_result gso_canvas_sprite(gso_context *ctx, const gso_sprite *sprite)
{
    return add_sprite(ctx, gso_object_singleton(ctx, &gso_canvas_type), sprite);
}

/* What a piece has from its sprite's texture, source and flips. */
typedef struct sprite_look {
    uint16_t corners[4];
    uint32_t flags;
    gso_vec2 size;
} sprite_look;

/* False unless the sprite is valid, has texels, and its texture has a slot. */
static GSO_IN_LINE bool find_look(gso_canvas *canvas, const gso_sprite *sprite, sprite_look *look)
{
    const gso_texture_slot *slot = &canvas->slots[sprite->texture.id % GSO_TEXTURE_SLOTS];
    if (!gso_slot_is_for(canvas, slot, sprite->texture) || has_reserved(sprite)) {
        return false;
    }
    if (is_whole(sprite)) {
        memcpy(look->corners, slot->whole, sizeof look->corners);
        look->size = slot->size;
    } else if (!map_part(canvas, sprite, slot, look->corners, &look->size)) {
        return false;
    }
    look->flags = slot->flags | canvas->state.sampling_flags | canvas->state.blend_flags;
    canvas->run.sprite_flags |= look->flags;
    return true;
}

static GSO_IN_LINE bool look_alike(const gso_sprite *sprite, const gso_sprite *valid)
{
    return sprite->texture.id == valid->texture.id &&
           memcmp(&sprite->source, &valid->source, sizeof sprite->source) == 0 &&
           sprite->flip_x == valid->flip_x && sprite->flip_y == valid->flip_y &&
           !has_reserved(sprite);
}

/* Queues the sprites at the start of an array that need nothing out of the ordinary, as far as the
 * end of a block, and returns how many that is. It calls nothing, so its values stay in registers.
 */
static GSO_OUT_OF_LINE size_t add_ready_sprites(gso_canvas *canvas, const gso_sprite *sprites,
                                                size_t count)
{
    const size_t waiting = (size_t)canvas->unplaced.count;
    const size_t room = gso_min_size((size_t)gso_queue_room(canvas), GSO_SPRITE_BLOCK - waiting);
    const size_t end = waiting + gso_min_size(count, room);
    const float opacity = canvas->state.opacity;
    gso_piece *piece = &canvas->pieces[canvas->run.piece_count];
    size_t index = waiting;
    sprite_look look;
    for (const gso_sprite *sprite = sprites; index < end && find_look(canvas, sprite, &look);) {
        const gso_sprite *first = sprite;
        do {
            gso_prefetch(sprite, PREFETCH_DISTANCE, sizeof *sprite);
            memcpy(piece->source, look.corners, sizeof piece->source);
            piece->flags = look.flags;
            piece->color = gso_rgba8_from(tint_of(sprite), opacity);
            note_place(&canvas->unplaced, index, sprite, size_of(sprite, &look.size));
            piece++;
            sprite++;
        } while (++index < end && look_alike(sprite, first));
    }
    canvas->run.piece_count += (int)(index - waiting);
    canvas->unplaced.count = (int)index;
    if (index == GSO_SPRITE_BLOCK) {
        gso_queue_place_sprites(canvas);
    }
    return index - waiting;
}

gso_result gso_canvas_sprites(gso_context *ctx, const gso_sprite *sprites, size_t count)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    if (!sprites) {
        return count > 0 ? admit_and_add(ctx, NULL) : GSO_OK;
    }
    for (size_t index = 0; index < count;) {
        const size_t added = add_ready_sprites(canvas, sprites + index, count - index);
        if (added == 0) {
            GSO_TRY(admit_and_add(ctx, &sprites[index++]));
        }
        index += added;
    }
    return GSO_OK;
}

/* The four lines that cut a nine-slice along an axis. */
typedef struct slice_cuts {
    int texels[4];
    double shares[4]; /* of the sprite */
    gso_xy parts[4];  /* what each gives a corner */
} slice_cuts;

static slice_cuts cut(int first_texel, int texel_count, int near, int far, float size, bool flipped)
{
    const double length = fmaxf(fabsf(size), (float)(near + far));
    const int texels[] = {0, near, texel_count - far, texel_count};
    const double shares[] = {0.0, near / length, (length - far) / length, 1.0};
    slice_cuts cuts;
    for (int index = 0; index < 4; index++) {
        cuts.texels[index] = first_texel + texels[index];
        cuts.shares[index] = flipped ? 1.0 - shares[index] : shares[index];
    }
    return cuts;
}

static bool has_slice(const slice_cuts *cuts, int index)
{
    return cuts->texels[index] < cuts->texels[index + 1] &&
           cuts->shares[index] != cuts->shares[index + 1];
}

/* The cuts are made in the place of the whole, so that its parts meet each other and its
 * neighbours. */
static void place_cuts(gso_canvas *canvas, const gso_sprite *sprite, gso_vec2 size,
                       slice_cuts *columns, slice_cuts *rows)
{
    gso_queue_place_sprites(canvas);
    await_place(canvas, sprite, &size);
    const gso_fine_affine whole = gso_fine_affine_from(gso_queue_take_place(canvas));
    const double rounder = gso_canvas_grid_rounder(canvas);
    for (int index = 0; index < 4; index++) {
        columns->parts[index] = gso_grid_x_part(&whole, columns->shares[index], rounder);
        rows->parts[index] = gso_grid_y_part(&whole, rows->shares[index], rounder);
    }
}

static gso_result add_slice(gso_canvas *canvas, const gso_sprite *sprite, const slice_cuts *columns,
                            const slice_cuts *rows, int x, int y)
{
    const gso_affine place =
        gso_grid_place(columns->parts[x + sprite->flip_x], rows->parts[y + sprite->flip_y],
                       columns->parts[x + !sprite->flip_x], rows->parts[y + !sprite->flip_y]);
    if (gso_extents_meet(gso_extent_of_square(place), canvas->state.clip)) {
        const gso_rect part = {columns->texels[x], rows->texels[y],
                               columns->texels[x + 1] - columns->texels[x],
                               rows->texels[y + 1] - rows->texels[y]};
        const gso_texture_slot *slot;
        uint16_t corners[4];
        GSO_TRY(admit(canvas, sprite, &slot));
        map_corners(canvas, sprite, slot, part, corners);
        add_piece(canvas, sprite, slot->flags, corners)->place = place;
    }
    return GSO_OK;
}

gso_result gso_canvas_nine_slice(gso_context *ctx, const gso_sprite *sprite, gso_insets sides)
{
    gso_canvas *canvas = gso_canvas_get_open(ctx);
    if (!canvas) {
        return gso_canvas_last_code(ctx);
    }
    const gso_texture_slot *slot;
    gso_rect source;
    GSO_TRY(admit(canvas, sprite, &slot));
    GSO_TRY(find_source(canvas, sprite, slot, &source));
    if ((sides.left | sides.top | sides.right | sides.bottom) < 0 ||
        sides.left > source.width - sides.right || sides.top > source.height - sides.bottom) {
        return gso_canvas_refuse(canvas, GSO_ERROR_INVALID_ARGUMENT,
                                 "sides of %d, %d, %d and %d do not fit a source of %d x %d",
                                 sides.left, sides.top, sides.right, sides.bottom, source.width,
                                 source.height);
    }
    const gso_vec2 size = *size_of(sprite, &(gso_vec2){(float)source.width, (float)source.height});
    slice_cuts columns =
        cut(source.x, source.width, sides.left, sides.right, size.x, sprite->flip_x);
    slice_cuts rows = cut(source.y, source.height, sides.top, sides.bottom, size.y, sprite->flip_y);
    place_cuts(canvas, sprite, size, &columns, &rows);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            if (has_slice(&columns, x) && has_slice(&rows, y)) {
                GSO_TRY(add_slice(canvas, sprite, &columns, &rows, x, y));
            }
        }
    }
    return GSO_OK;
}
