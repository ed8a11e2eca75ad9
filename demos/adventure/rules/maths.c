#include "rules/maths.h"

float distance_to_line(gso_vec2 place, const gso_vec2 *points, int count)
{
    float least_square = INFINITY;
    for (int index = 1; index < count; index++) {
        const gso_vec2 start = points[index - 1];
        const gso_vec2 span = {points[index].x - start.x, points[index].y - start.y};
        const gso_vec2 offset = {place.x - start.x, place.y - start.y};
        const float along =
            (offset.x * span.x + offset.y * span.y) / (span.x * span.x + span.y * span.y);
        const float x = offset.x - span.x * clamp(along, 0.0f, 1.0f);
        const float y = offset.y - span.y * clamp(along, 0.0f, 1.0f);
        least_square = clamp(x * x + y * y, 0.0f, least_square);
    }
    return sqrtf(least_square);
}

/* From 0 to 1. */
static float scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x45D9F3BU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)((bits ^ bits >> 14) & 0xFFFFFFU) / (float)0x1000000;
}

static float lattice(int x, int y, int layer)
{
    return 2.0f * scramble((uint32_t)x + 7919U * (uint32_t)y + 15485863U * (uint32_t)layer) - 1.0f;
}

static float noise_layer(float x, float y, int layer)
{
    const int column = (int)floorf(x);
    const int row = (int)floorf(y);
    const float across = smoothstep(0.0f, 1.0f, x - (float)column);
    return mix(mix(lattice(column, row, layer), lattice(column + 1, row, layer), across),
               mix(lattice(column, row + 1, layer), lattice(column + 1, row + 1, layer), across),
               smoothstep(0.0f, 1.0f, y - (float)row));
}

float noise_2d(float x, float y)
{
    return noise_layer(x, y, 0);
}

float noise_3d(gso_vec3 position)
{
    const int layer = (int)floorf(position.y);
    return mix(noise_layer(position.x, position.z, layer),
               noise_layer(position.x, position.z, layer + 1),
               smoothstep(0.0f, 1.0f, position.y - (float)layer));
}

float random_between(uint32_t *seed, float least, float most)
{
    *seed += 0x9E3779B9U;
    return mix(least, most, scramble(*seed));
}

gso_vec2 random_place(uint32_t *seed, float reach)
{
    const float x = random_between(seed, -reach, reach);
    return (gso_vec2){x, random_between(seed, -reach, reach)};
}

gso_vec3 random_direction(uint32_t *seed)
{
    const float height = random_between(seed, -1.0f, 1.0f);
    const float heading = random_between(seed, 0.0f, FULL_TURN);
    return at_height(step_along((gso_vec2){0}, heading, sqrtf(1.0f - height * height)), height);
}
