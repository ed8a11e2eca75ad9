#include "rules/crag.h"

#define PILLAR_ROUNDING 1.3f
#define TUNNEL_RADIUS 2.45f
#define CHAMBER_RADIUS 5.6f

const gso_vec2 cave_place = {29.0f, -24.0f};
const gso_bounds crag_bounds = {{11.0f, 0.0f, -41.0f}, {46.0f, 20.0f, -8.0f}};
const crag_pillar crag_pillars[CRAG_PILLAR_COUNT] = {
    {{29, -24}, 9.0f, 11.5f}, {{32, -28}, 5.5f, 17.0f},   {{22, -18}, 5.6f, 7.8f},
    {{20, -29}, 5.8f, 8.6f},  {{37, -19}, 5.0f, 8.5f},    {{28, -34}, 4.4f, 12.5f},
    {{39, -27}, 4.0f, 12.0f}, {{29, -14.5f}, 3.4f, 5.5f},
};

static const gso_vec2 tunnel[] = {
    {15, -11.5f}, {22, -17.5f}, {29, -24}, {23, -28.5f}, {11, -29.5f}};

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

/* The pillars joined, as if there were no cave. They widen toward their feet. */
static float mass_distance(gso_vec3 position)
{
    float distance = 100.0f;
    for (int index = 0; index < CRAG_PILLAR_COUNT; index++) {
        const crag_pillar *pillar = &crag_pillars[index];
        const float above = position.y - pillar->top;
        const float aside = length_of(position.x - pillar->place.x, position.z - pillar->place.y) -
                            pillar->radius + 0.07f * above + 0.3f;
        distance = smooth_min(distance, smooth_max(aside, above, PILLAR_ROUNDING), 0.7f);
    }
    return distance;
}

/* Cones that hang from the chamber's roof. */
static float stalactite_distance(gso_vec3 position)
{
    static const gso_vec3 tips[] = {{31.5f, 4.3f, -26.6f}, {32.6f, 4.9f, -23.6f},
                                    {28.4f, 4.6f, -27.4f}, {30.6f, 5.4f, -21.4f},
                                    {26.2f, 5.1f, -24.6f}, {30.0f, 5.7f, -25.0f}};
    float distance = 100.0f;
    for (int index = 0; index < GSO_COUNT(tips); index++) {
        const float above = position.y - tips[index].y;
        const float aside = length_of(position.x - tips[index].x, position.z - tips[index].z);
        distance = fminf(distance, fmaxf(aside - 0.2f - 0.2f * above, -above));
    }
    return distance;
}

static float hollow_distance(gso_vec3 position)
{
    const float above = position.y - CAVE_FLOOR - 1.3f;
    const float from_tunnel = distance_to_line(on_map(position), tunnel, GSO_COUNT(tunnel));
    const float from_middle = length_of(position.x - cave_place.x, position.z - cave_place.y);
    const float hollow = smooth_min(length_of(from_tunnel, 0.9f * above) - TUNNEL_RADIUS,
                                    length_of(from_middle, 1.25f * above) - CHAMBER_RADIUS, 1.5f);
    return from_middle < CHAMBER_RADIUS + 1.0f
               ? smooth_max(hollow, -stalactite_distance(position), 0.5f)
               : hollow;
}

float crag_distance(gso_vec3 position)
{
    const float mass = mass_distance(position);
    if (mass > 4.0f) {
        return mass - 1.0f;
    }
    const float buttresses = noise_3d(gso_vec3_multiply(position, (gso_vec3){0.45f, 0.1f, 0.45f}));
    const float ledges = noise_3d(gso_vec3_multiply(position, (gso_vec3){0.35f, 0.95f, 0.35f}));
    const float lumps = noise_3d(gso_vec3_scale(position, 0.8f));
    return smooth_max(mass + 0.9f * (fabsf(buttresses) - 0.4f) + 0.3f * ledges,
                      0.4f * (fabsf(lumps) - 0.4f) + 0.32f * ledges - hollow_distance(position),
                      0.7f);
}

gso_vec3 crag_normal(gso_vec3 position)
{
    const float step = 0.1f;
    const float here = crag_distance(position);
    return gso_vec3_normalize((gso_vec3){
        crag_distance((gso_vec3){position.x + step, position.y, position.z}) - here,
        crag_distance((gso_vec3){position.x, position.y + step, position.z}) - here,
        crag_distance((gso_vec3){position.x, position.y, position.z + step}) - here,
    });
}

float cave_shelter(gso_vec2 place)
{
    return smoothstep(0.5f, -3.5f, mass_distance(at_height(place, CAVE_FLOOR)));
}

gso_vec3 cave_wall(gso_vec2 from, float heading, float above_floor)
{
    gso_vec3 position = at_height(from, CAVE_FLOOR + above_floor);
    for (int step = 0; step < 24; step++) {
        from = step_along(from, heading, 0.6f * crag_distance(position));
        position = at_height(from, position.y);
    }
    return position;
}
