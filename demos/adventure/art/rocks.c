#include "art/rocks.h"

#include "art/field.h"
#include "rules/crag.h"

/* A chord of this length strays by the tolerance from a curve of about this radius. */
static float cell_for(const builder *mesh, float radius)
{
    return sqrtf(8.0f * radius * mesh->tolerance);
}

/* A ball, with flats chipped off it. */
static float chipped_distance(gso_vec3 position, uint32_t seed)
{
    float distance = gso_vec3_length(position) - 1.15f;
    for (int flat = 0; flat < 16; flat++) {
        const float along = gso_vec3_dot(position, random_direction(&seed));
        distance = smooth_max(distance, along - random_between(&seed, 0.72f, 0.95f), 0.12f);
    }
    return distance;
}

static float boulder_distance(gso_vec3 position)
{
    return 0.75f *
           chipped_distance((gso_vec3){position.x, 1.3f * position.y - 0.25f, position.z}, 5);
}

static float standing_stone_distance(gso_vec3 position)
{
    const gso_vec3 scale = {1.4f, 0.42f, 2.1f};
    const float slab =
        0.45f * chipped_distance(gso_vec3_multiply(raised(position, -1.0f), scale), 9);
    return smooth_max(slab, position.y + 0.25f * position.x - 2.3f, 0.15f);
}

static float far_island_distance(gso_vec3 position)
{
    const float ridges = 1.0f - fabsf(noise_2d(2.4f * position.x + 3.0f, 2.4f * position.z));
    return position.y + 0.03f -
           smoothstep(1.0f, 0.0f, gso_vec2_length(on_map(position))) * (0.16f + 0.2f * ridges);
}

static float cloud_distance(gso_vec3 position)
{
    uint32_t seed = 21;
    float distance = 1.0f;
    for (int puff = 0; puff < 26; puff++) {
        const gso_vec2 place = random_place(&seed, 0.8f);
        const float bulk = 1.0f - fabsf(place.x);
        const gso_vec3 center = {place.x, bulk * bulk * random_between(&seed, 0.0f, 0.5f),
                                 0.4f * place.y};
        const float radius = 0.06f + bulk * random_between(&seed, 0.1f, 0.22f);
        distance = smooth_min(distance, gso_vec3_distance(position, center) - radius, 0.06f);
    }
    return smooth_max(distance + 0.018f * noise_3d(gso_vec3_scale(position, 11.0f)),
                      -position.y - 0.02f, 0.1f);
}

void add_crag(builder *mesh, int variant)
{
    (void)variant;
    add_field(mesh, crag_distance, crag_bounds, cell_for(mesh, 1.0f));
}

void add_boulder(builder *mesh, int variant)
{
    (void)variant;
    add_field(mesh, boulder_distance, (gso_bounds){{-1.8f, -1.3f, -1.8f}, {1.3f, 1.2f, 1.3f}},
              cell_for(mesh, 0.2f));
}

void add_standing_stone(builder *mesh, int variant)
{
    (void)variant;
    add_field(mesh, standing_stone_distance, (gso_bounds){{-1.3f, -1, -1}, {0.9f, 3.2f, 0.7f}},
              cell_for(mesh, 0.12f));
}

void add_far_island(builder *mesh, int variant)
{
    (void)variant;
    add_field(mesh, far_island_distance, (gso_bounds){{-1, -0.2f, -1}, {1, 0.5f, 1}},
              cell_for(mesh, 0.03f));
}

void add_cloud(builder *mesh, int variant)
{
    (void)variant;
    add_field(mesh, cloud_distance, (gso_bounds){{-1.15f, -0.25f, -0.8f}, {1, 0.9f, 0.7f}},
              cell_for(mesh, 0.012f));
}
