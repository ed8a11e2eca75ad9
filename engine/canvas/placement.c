/* Placing sprites. Turning and transforming one is a long chain of steps that each wait for the
 * last, so sprites are placed in blocks, in loops that a compiler can vectorise. Those that
 * are not turned, or only by quarters, may be tiles, and go on the grid of pixel_grid.h. */

/* The same code is compiled again for AVX2 and AVX-512. It gives the same numbers, as long as no
 * product is fused with a sum, which GCC does not do in standard C. */
#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_WIDE_VERSION
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif
#endif

#include "canvas/canvas.h"

#include "base/inlining.h"

#define LANES 8

/* Adding it to a float leaves the nearest whole number in the low bits, plus 2^22. */
#define ROUNDER 12582912.0f

static inline int32_t bits_of(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Zero in place of a larger magnitude. It is done on the bits, or a compiler would branch. */
static inline float at_most(float value, float limit)
{
    const int32_t bits = bits_of(value) & -(int32_t) !(fabsf(value) > limit);
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The cosine and sine, to 3e-7, without a branch. An angle so large that a float cannot tell its
 * quadrant gives some direction, and one that is not finite gives NaN. */
static GSO_IN_LINE gso_vec2 direction_of(float radians)
{
    const int32_t bits = bits_of(radians * 0.31830989f + ROUNDER);
    const float half_turns = (float)((bits & 0x7fffff) - 0x400000);
    const float remainder = radians - half_turns * 3.140625f - half_turns * 9.6765359e-4f;
    const float rest = at_most(remainder, 1.7f) + 0.0f * radians;
    const float sign = (float)(1 - 2 * (bits & 1));
    const float x2 = rest * rest;
    const float x4 = x2 * x2;
    const float cosine_tail =
        4.1666642e-2f - 1.3888397e-3f * x2 + (2.4760495e-5f - 2.605149e-7f * x2) * x4;
    const float sine_tail =
        8.333331e-3f - 1.9840874e-4f * x2 + (2.7525562e-6f - 2.3889859e-8f * x2) * x4;
    return (gso_vec2){sign * (1.0f - 0.5f * x2 + cosine_tail * x4),
                      sign * rest * (1.0f - 0.16666667f * x2 + sine_tail * x4)};
}

/* Quarter turns count, although their sines and cosines are not exact. */
static GSO_IN_LINE bool is_square(gso_vec2 turn)
{
    return fabsf(turn.x * turn.y) < 1e-6f;
}

static GSO_IN_LINE gso_vec2 nearest_quarter(gso_vec2 turn)
{
    return (gso_vec2){turn.x + ROUNDER - ROUNDER, turn.y + ROUNDER - ROUNDER};
}

/* From a sprite's unit square to the canvas's coordinates. */
static GSO_IN_LINE gso_affine local_place(const gso_unplaced_sprites *given, int index,
                                          gso_vec2 turn)
{
    const float width = given->size[index].x * given->scale[index];
    const float height = given->size[index].y * given->scale[index];
    const gso_vec2 *pivot = &given->pivot[index];
    gso_affine local = {width * turn.x, width * turn.y, -height * turn.y, height * turn.x};
    local.e = given->position[index].x - local.a * pivot->x - local.c * pivot->y;
    local.f = given->position[index].y - local.b * pivot->x - local.d * pivot->y;
    return local;
}

typedef struct placed_sprites {
    gso_vec2 across[GSO_SPRITE_BLOCK];
    gso_vec2 down[GSO_SPRITE_BLOCK];
    gso_vec2 start[GSO_SPRITE_BLOCK];
    int in_view[GSO_SPRITE_BLOCK];
} placed_sprites;

static GSO_IN_LINE void set_place(placed_sprites *placed, int index, gso_affine place,
                                  gso_extent clip)
{
    placed->across[index] = (gso_vec2){place.a, place.b};
    placed->down[index] = (gso_vec2){place.c, place.d};
    placed->start[index] = (gso_vec2){place.e, place.f};
    placed->in_view[index] = gso_extents_meet(gso_extent_of_square(place), clip);
}

static GSO_IN_LINE gso_affine get_place(const placed_sprites *placed, int index)
{
    return (gso_affine){placed->across[index].x, placed->across[index].y, placed->down[index].x,
                        placed->down[index].y,   placed->start[index].x,  placed->start[index].y};
}

/* The directions of a block's sprites. */
typedef struct sprite_turns {
    float x[GSO_SPRITE_BLOCK];
    float y[GSO_SPRITE_BLOCK];
} sprite_turns;

/* Places them all in floats, and returns how many are square. As two loops, more of it overlaps. */
static GSO_IN_LINE int place_turned(const gso_canvas *canvas, int count, sprite_turns *turns,
                                    placed_sprites *placed)
{
    const gso_unplaced_sprites *given = &canvas->unplaced;
    const gso_affine transform = canvas->state.transform;
    const gso_extent clip = canvas->state.clip;
    int square_count = 0;
    for (int index = 0; index < count; index++) {
        const gso_vec2 turn = direction_of(given->rotation[index]);
        turns->x[index] = turn.x;
        turns->y[index] = turn.y;
        square_count += is_square(turn);
    }
    for (int index = 0; index < count; index++) {
        const gso_vec2 turn = {turns->x[index], turns->y[index]};
        const gso_affine place = gso_affine_multiply(transform, local_place(given, index, turn));
        set_place(placed, index, place, clip);
    }
    return square_count;
}

/* Chooses on the bits, or a compiler would branch. */
static GSO_IN_LINE float choose(bool condition, float if_so, float if_not)
{
    const int32_t mask = -(int32_t)condition;
    const int32_t bits = (bits_of(if_so) & mask) | (bits_of(if_not) & ~mask);
    memcpy(&if_so, &bits, sizeof if_so);
    return if_so;
}

static GSO_IN_LINE gso_affine choose_place(bool condition, gso_affine if_so, gso_affine if_not)
{
    return (gso_affine){choose(condition, if_so.a, if_not.a), choose(condition, if_so.b, if_not.b),
                        choose(condition, if_so.c, if_not.c), choose(condition, if_so.d, if_not.d),
                        choose(condition, if_so.e, if_not.e), choose(condition, if_so.f, if_not.f)};
}

/* Puts the square ones on the grid, and leaves the others. With no `turns`, none is turned. */
static GSO_IN_LINE void place_square(const gso_canvas *canvas, int count, const sprite_turns *turns,
                                     placed_sprites *placed)
{
    const gso_fine_affine transform = gso_canvas_fine_transform(canvas);
    const double rounder = gso_canvas_grid_rounder(canvas);
    const gso_extent clip = canvas->state.clip;
    for (int index = 0; index < count; index++) {
        const gso_vec2 turn =
            turns ? (gso_vec2){turns->x[index], turns->y[index]} : (gso_vec2){1.0f, 0.0f};
        const gso_vec2 quarter = nearest_quarter(turn);
        const gso_affine local = local_place(&canvas->unplaced, index, quarter);
        const gso_affine box =
            gso_grid_place(gso_grid_x_part(&transform, local.e, rounder),
                           gso_grid_y_part(&transform, local.f, rounder),
                           gso_grid_x_part(&transform, local.e + local.a + local.c, rounder),
                           gso_grid_y_part(&transform, local.f + local.b + local.d, rounder));
        const gso_affine swapped = {box.c, box.d, box.a, box.b, box.e, box.f};
        const gso_affine place = choose_place(quarter.x != 0.0f, box, swapped);
        set_place(placed, index,
                  turns ? choose_place(is_square(turn), place, get_place(placed, index)) : place,
                  clip);
    }
}

static GSO_IN_LINE bool has_rotation(const gso_canvas *canvas, int count)
{
    int32_t bits = 0;
    for (int index = 0; index < count; index++) {
        bits |= bits_of(canvas->unplaced.rotation[index]);
    }
    return bits != 0;
}

/* `count` may take in lanes past the last sprite. */
static GSO_IN_LINE void place_lanes(const gso_canvas *canvas, int count, placed_sprites *placed)
{
    sprite_turns turns;
    if (canvas->unplaced.rotation[0] == 0.0f && !has_rotation(canvas, count)) {
        place_square(canvas, count, NULL, placed);
    } else if (place_turned(canvas, count, &turns, placed) > 0) {
        place_square(canvas, count, &turns, placed);
    }
}

static GSO_IN_LINE bool are_all_in_view(const placed_sprites *placed)
{
    int all = 1;
    for (int index = 0; index < GSO_SPRITE_BLOCK; index++) {
        all &= placed->in_view[index];
    }
    return all;
}

/* Gives the waiting pieces their places, and returns how many are kept. */
static GSO_IN_LINE int keep_in_view(const placed_sprites *placed, int count, gso_piece *pieces)
{
    if (count == GSO_SPRITE_BLOCK && are_all_in_view(placed)) {
        for (int index = 0; index < GSO_SPRITE_BLOCK; index++) {
            pieces[index].place = get_place(placed, index);
        }
        return count;
    }
    int kept = 0;
    for (int index = 0; index < count; index++) {
        if (kept < index) {
            pieces[kept] = pieces[index];
        }
        pieces[kept].place = get_place(placed, index);
        kept += placed->in_view[index];
    }
    return kept;
}

static GSO_IN_LINE void place_sprites(gso_canvas *canvas, int count, int lane_count)
{
    placed_sprites placed;
    place_lanes(canvas, lane_count, &placed);
    gso_piece *pieces = canvas->pieces + canvas->run.piece_count - count;
    canvas->run.piece_count -= count - keep_in_view(&placed, count, pieces);
    canvas->unplaced.count = 0;
}

static GSO_IN_LINE void place_block(gso_canvas *canvas)
{
    const int count = canvas->unplaced.count;
    place_sprites(canvas, count, (count + LANES - 1) / LANES * LANES);
}

#ifdef HAS_WIDE_VERSION
__attribute__((target("avx2"))) static void place_block_widely(gso_canvas *canvas)
{
    place_block(canvas);
}

__attribute__((target("avx512dq,avx512vl"))) static void place_whole_block(gso_canvas *canvas)
{
    place_sprites(canvas, GSO_SPRITE_BLOCK, GSO_SPRITE_BLOCK);
}
#endif

static GSO_OUT_OF_LINE void place_waiting(gso_canvas *canvas)
{
    if (canvas->unplaced.count == 1) {
        place_sprites(canvas, 1, 1);
        return;
    }
    /* The room for the next pieces arrives while these are worked out. */
    gso_prefetch(canvas->pieces, (size_t)canvas->run.piece_count * sizeof(gso_piece),
                 (size_t)canvas->unplaced.count * sizeof(gso_piece));
#ifdef HAS_WIDE_VERSION
    if (canvas->unplaced.count == GSO_SPRITE_BLOCK && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
        place_whole_block(canvas);
        return;
    }
    if (__builtin_cpu_supports("avx2")) {
        place_block_widely(canvas);
        return;
    }
#endif
    place_block(canvas);
}

void gso_queue_place_sprites(gso_canvas *canvas)
{
    if (canvas->unplaced.count > 0) {
        place_waiting(canvas);
    }
}

gso_affine gso_queue_take_place(gso_canvas *canvas)
{
    placed_sprites placed;
    place_lanes(canvas, 1, &placed);
    canvas->unplaced.count = 0;
    return get_place(&placed, 0);
}

float gso_queue_area(const gso_canvas *canvas)
{
    float area = 0.0f;
    for (int index = 0; index < canvas->run.piece_count; index++) {
        area += fabsf(gso_affine_determinant(canvas->pieces[index].place));
    }
    return area;
}
