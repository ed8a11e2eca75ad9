/* Placing sprites. Turning and transforming one is a long chain of steps that each wait for the
 * last, so sprites are placed in blocks, in loops that a compiler can vectorise. */
#include "canvas/canvas.h"

#include "base/inlining.h"

#define LANES 8

/* The same code is compiled a second time for AVX2, and gives the same numbers. */
#if defined(__x86_64__) && defined(__GNUC__)
#define HAS_WIDE_VERSION
#endif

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

typedef struct placed_sprites {
    float a[GSO_SPRITE_BLOCK];
    float b[GSO_SPRITE_BLOCK];
    float c[GSO_SPRITE_BLOCK];
    float d[GSO_SPRITE_BLOCK];
    float e[GSO_SPRITE_BLOCK];
    float f[GSO_SPRITE_BLOCK];
    int in_view[GSO_SPRITE_BLOCK];
} placed_sprites;

static GSO_IN_LINE void place_sprites(gso_canvas *canvas)
{
    const gso_unplaced_sprites *given = &canvas->unplaced;
    const gso_affine transform = canvas->state.transform;
    const gso_extent clip = canvas->state.clip;
    const int count = given->count;
    const int padded_count = (count + LANES - 1) / LANES * LANES;
    if (count == 0) {
        return;
    }
    placed_sprites placed;
    for (int index = 0; index < padded_count; index++) {
        const gso_vec2 turn = direction_of(given->rotation[index]);
        const float width = given->size[index].x * given->scale[index];
        const float height = given->size[index].y * given->scale[index];
        const gso_vec2 *pivot = &given->pivot[index];
        gso_affine local = {width * turn.x, width * turn.y, -height * turn.y, height * turn.x};
        local.e = given->position[index].x - local.a * pivot->x - local.c * pivot->y;
        local.f = given->position[index].y - local.b * pivot->x - local.d * pivot->y;
        const gso_affine place = gso_affine_multiply(transform, local);
        placed.a[index] = place.a;
        placed.b[index] = place.b;
        placed.c[index] = place.c;
        placed.d[index] = place.d;
        placed.e[index] = place.e;
        placed.f[index] = place.f;
        placed.in_view[index] = gso_extents_meet(gso_extent_of_square(place), clip);
    }

    gso_piece *pieces = canvas->pieces + canvas->run.piece_count - count;
    int kept = 0;
    for (int index = 0; index < count; index++) {
        if (kept < index) {
            pieces[kept] = pieces[index];
        }
        pieces[kept].place = (gso_affine){placed.a[index], placed.b[index], placed.c[index],
                                          placed.d[index], placed.e[index], placed.f[index]};
        kept += placed.in_view[index];
    }
    canvas->run.piece_count -= count - kept;
    canvas->unplaced.count = 0;
}

#ifdef HAS_WIDE_VERSION
__attribute__((target("avx2"))) static void place_sprites_widely(gso_canvas *canvas)
{
    place_sprites(canvas);
}
#endif

void gso_queue_place_sprites(gso_canvas *canvas)
{
#ifdef HAS_WIDE_VERSION
    if (__builtin_cpu_supports("avx2")) {
        place_sprites_widely(canvas);
        return;
    }
#endif
    place_sprites(canvas);
}
