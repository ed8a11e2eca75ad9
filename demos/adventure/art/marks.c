#include "art/marks.h"

#include "art/palette.h"
#include "rules/maths.h"

/* The alpha of a shape, from the distance to it. */
static float coverage(float distance, float softness)
{
    return smoothstep(softness, -softness, distance);
}

/* Cobbles in rings, sooty in the middle and thinning out at the edge. */
gso_color paint_paving(gso_vec2 at, const void *user)
{
    static const uint32_t stones[] = {0xC9B8A8, 0xBBA9A0, 0xAE9F9E, 0xD2C0A8, 0xC0957C};
    const float rings = 21.0f * gso_vec2_length(at);
    const float ring = floorf(rings);
    const float count = floorf(4.4f * (ring + 0.5f));
    const float around = (atan2f(at.x, at.y) / FULL_TURN + 0.5f) * count + 0.37f * ring;
    uint32_t seed = (uint32_t)(977.0f * ring + fmodf(floorf(around), count));
    const bool is_missing = random_between(&seed, 15.0f, 21.0f) < ring + 0.5f;
    const uint32_t color = ring == 9.0f ? 0xC07A60 : stones[(int)random_between(&seed, 0.0f, 4.4f)];
    const float across = 1.4f * (fabsf(around - floorf(around) - 0.5f) - 0.5f);
    const float distance = smooth_max(across, fabsf(rings - ring - 0.5f) - 0.5f, 0.45f) + 0.05f;
    const float soot = smoothstep(6.0f, 2.8f, rings + 0.7f * noise_2d(14.0f * at.x, 14.0f * at.y));
    gso_color painted =
        brightened(srgb(color, 1.0f),
                   (1.0f - 0.7f * soot) * mix(0.88f, 1.0f, coverage(distance + 0.1f, 0.1f)));
    painted = brightened(painted, mix(0.6f, 1.0f, coverage(distance, 0.03f)));
    painted.a =
        is_missing || ring > 20.0f ? 0.0f : fmaxf(coverage(distance - 0.07f, 0.05f), 0.8f * soot);
    (void)user;
    return painted;
}

/* Two circles with a sun between its rays. */
gso_color paint_runes(gso_vec2 at, const void *user)
{
    const float radius = gso_vec2_length(at);
    const float around = 6.0f * atan2f(at.x, at.y);
    const float circles = fminf(fabsf(radius - 0.95f), fabsf(radius - 0.74f));
    const float petals = 0.7f * fabsf(radius - 0.3f - 0.36f * fabsf(sinf(0.5f * around)));
    const float dots = hypotf(radius - 0.845f, 0.07f * asinf(sinf(2.0f * around))) - 0.025f;
    const float distance = fminf(fminf(circles, petals), fminf(dots, fabsf(radius - 0.16f)));
    (void)user;
    return srgb(WHITE, coverage(distance - 0.014f, 0.008f));
}

/* The beacon in chalk, and five embers around its flame. */
gso_color paint_mural(gso_vec2 at, const void *user)
{
    static const gso_vec2 tower[] = {{-0.3f, 0.75f},  {-0.16f, -0.05f}, {-0.26f, -0.15f},
                                     {0.26f, -0.15f}, {0.16f, -0.05f},  {0.3f, 0.75f}};
    static const gso_vec2 flame[] = {
        {0, -0.25f}, {-0.12f, -0.36f}, {0.02f, -0.6f}, {0.12f, -0.36f}, {0, -0.25f}};
    const float waves =
        fmaxf(fabsf(at.y - 0.84f - 0.04f * sinf(18.0f * at.x)), fabsf(at.x) - 0.85f);
    const float chalk = fminf(distance_to_line(at, tower, GSO_COUNT(tower)), waves);
    float ochre = distance_to_line(at, flame, GSO_COUNT(flame));
    for (int ember = 0; ember < 5; ember++) {
        const gso_vec2 center =
            step_along((gso_vec2){0, -0.2f}, GSO_PI + 0.75f * (float)(ember - 2), 0.65f);
        ochre = fminf(ochre, fabsf(at.x - center.x) + 0.7f * fabsf(at.y - center.y) - 0.05f);
    }
    const float wear = 0.01f * noise_2d(30.0f * at.x, 30.0f * at.y);
    (void)user;
    return srgb(ochre < chalk ? 0xE8501E : CREAM,
                coverage(fminf(chalk, ochre) - 0.025f + wear, 0.012f));
}

gso_color paint_paw_print(gso_vec2 at, const void *user)
{
    float distance = hypotf(0.85f * at.x, at.y - 0.3f) - 0.45f;
    for (int toe = -1; toe <= 1; toe++) {
        distance =
            fminf(distance, gso_vec2_distance(at, step_along((gso_vec2){0, 0.15f},
                                                             GSO_PI + 0.75f * (float)toe, 0.72f)) -
                                0.21f);
    }
    (void)user;
    return srgb(COCOA, 0.4f * coverage(distance, 0.08f));
}
