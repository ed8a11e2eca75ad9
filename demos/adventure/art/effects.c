#include "art/effects.h"

#include <math.h>

static const gso_vec3 breeze = {0.94f, 0.0f, -0.34f};

/* Flames are blended, as added light would bleach against the evening sky. */
gso_emitter_desc flame_effect(float size)
{
    const float pace = sqrtf(size);
    return (gso_emitter_desc){
        .rate = {64.0f},
        .prewarm = 1.0f,
        .shape = GSO_EMITTER_DISC,
        .shape_size = {0.55f * size},
        .spread = {0.12f},
        .speed = {0.7f * pace, 1.3f * pace},
        .lifetime = {0.6f * pace, 0.95f * pace},
        .gravity = {0.0f, 2.4f, 0.0f},
        .turbulence = 0.3f * pace,
        .eddy_size = 0.6f * size,
        .size = {0.7f * size, 1.0f * size},
        .size_over_life = {{0.0f, 0.7f}, {0.2f, 1.0f}, {0.6f, 0.55f}, {1.0f, 0.1f}},
        .color_over_life = {{0.0f, {2.2f, 1.6f, 0.35f, 0.0f}},
                            {0.12f, {2.2f, 1.3f, 0.12f, 1.0f}},
                            {0.55f, {1.8f, 0.5f, 0.0f, 1.0f}},
                            {0.85f, {1.3f, 0.15f, 0.0f, 0.9f}},
                            {1.0f, {0.7f, 0.04f, 0.0f, 0.0f}}},
        .stretch = 0.16f,
        .raggedness = 0.85f,
        .soft_distance = {0.1f * size},
    };
}

gso_emitter_desc smoke_effect(float size)
{
    return (gso_emitter_desc){
        .rate = {5.0f},
        .prewarm = 6.0f,
        .spread = {0.15f},
        .speed = {0.9f, 1.3f},
        .lifetime = {4.5f, 6.0f},
        .gravity = {0.0f, 0.45f, 0.0f},
        .drag = 0.5f,
        .wind = gso_vec3_scale(breeze, 0.8f),
        .turbulence = 0.2f,
        .size = {0.9f * size, 1.2f * size},
        .size_over_life = {{0.0f, 0.6f}, {1.0f, 3.2f}},
        .color_over_life = {{0.0f, {0.6f, 0.55f, 0.55f, 0.0f}},
                            {0.2f, {0.5f, 0.46f, 0.48f, 0.36f}},
                            {1.0f, {0.9f, 0.88f, 0.9f, 0.0f}}},
        .angle = {0.0f, 2.0f * GSO_PI},
        .spin = {-0.3f, 0.3f},
        .raggedness = 0.65f,
        .lit = true,
    };
}

gso_emitter_desc spark_effect(float size)
{
    return (gso_emitter_desc){
        .rate = {4.0f + 10.0f * size},
        .prewarm = 2.0f,
        .shape = GSO_EMITTER_SPHERE,
        .shape_size = {0.7f * size},
        .speed = {0.3f + size, 0.6f + 2.0f * size},
        .lifetime = {0.8f, 2.0f},
        .turbulence = 0.2f + 0.5f * size,
        .size = {0.03f, 0.06f},
        .color = {{7.0f, 2.4f, 0.4f, 1.0f}},
        .stretch = 0.03f,
        .additive = true,
    };
}

gso_emitter_desc halo_effect(void)
{
    return (gso_emitter_desc){
        .rate = {3.0f},
        .prewarm = 2.0f,
        .local_space = true,
        .speed = GSO_GIVEN_RANGE(0.0f, 0.0f),
        .lifetime = {1.2f},
        .size = {1.1f},
        .size_over_life = {{0.0f, 0.6f}, {1.0f, 1.3f}},
        .color = {{1.0f, 0.42f, 0.04f, 0.22f}},
        .additive = true,
    };
}

gso_emitter_desc firefly_effect(void)
{
    return (gso_emitter_desc){
        .rate = {16.0f},
        .prewarm = 5.0f,
        .shape = GSO_EMITTER_BOX,
        .shape_size = {14.0f, 2.2f, 14.0f},
        .speed = {0.02f, 0.1f},
        .lifetime = {3.0f, 5.0f},
        .turbulence = 0.3f,
        .size = {0.03f, 0.05f},
        .color = {{4.0f, 3.0f, 0.7f, 1.0f}},
        .additive = true,
    };
}

gso_emitter_desc leaf_fall_effect(void)
{
    return (gso_emitter_desc){
        .rate = {9.0f},
        .prewarm = 6.0f,
        .shape = GSO_EMITTER_BOX,
        .shape_size = {14.0f, 1.5f, 14.0f},
        .direction = {0.0f, -1.0f, 0.0f},
        .speed = {0.5f, 0.8f},
        .lifetime = {6.0f, 7.0f},
        .wind = gso_vec3_scale(breeze, 0.7f),
        .turbulence = 0.5f,
        .size = {0.7f, 1.2f},
        .size_over_life = {{0.0f, 0.0f}, {0.1f, 1.0f}, {0.9f, 1.0f}, {1.0f, 0.0f}},
        .color = {{0.9f, 0.5f, 0.06f, 1.0f}},
        .other_color = {{0.85f, 0.16f, 0.06f, 1.0f}},
        .spin = {2.0f, 5.0f},
    };
}

gso_emitter_desc dust_effect(void)
{
    return (gso_emitter_desc){
        .stopped = true,
        .shape = GSO_EMITTER_DISC,
        .shape_size = {0.15f},
        .spread = {1.3f},
        .speed = {0.3f, 0.9f},
        .lifetime = {0.45f, 0.7f},
        .drag = 2.5f,
        .size = {0.2f, 0.3f},
        .size_over_life = {{0.0f, 0.5f}, {1.0f, 1.7f}},
        .color = {{0.85f, 0.68f, 0.46f, 0.5f}},
        .raggedness = 0.4f,
        .soft_distance = {0.05f},
        .lit = true,
    };
}

gso_emitter_desc splash_effect(void)
{
    return (gso_emitter_desc){
        .stopped = true,
        .shape = GSO_EMITTER_DISC,
        .shape_size = {0.3f},
        .spread = {0.7f},
        .speed = {1.2f, 2.8f},
        .lifetime = {0.35f, 0.55f},
        .gravity = {0.0f, -9.8f, 0.0f},
        .size = {0.04f, 0.1f},
        .color = {{1.0f, 1.05f, 1.05f, 1.0f}},
        .stretch = 0.02f,
    };
}

gso_emitter_desc glitter_effect(void)
{
    return (gso_emitter_desc){
        .stopped = true,
        .spread = {GSO_PI},
        .speed = {1.5f, 4.5f},
        .lifetime = {0.6f, 1.2f},
        .gravity = {0.0f, -1.5f, 0.0f},
        .drag = 3.0f,
        .size = {0.05f, 0.1f},
        .color = {{7.0f, 3.2f, 0.6f, 1.0f}},
        .stretch = 0.05f,
        .additive = true,
    };
}

gso_emitter_desc firework_effect(void)
{
    return (gso_emitter_desc){
        .stopped = true,
        .max_particles = 1024,
        .spread = {GSO_PI},
        .speed = {8.5f, 10.0f},
        .lifetime = {1.4f, 2.0f},
        .gravity = {0.0f, -2.5f, 0.0f},
        .drag = 1.7f,
        .size = {0.16f, 0.26f},
        .color = {{4.0f, 4.0f, 4.0f, 1.0f}},
        .stretch = 0.25f,
        .additive = true,
    };
}

gso_emitter_desc sky_lantern_effect(gso_mesh lantern, gso_material material)
{
    return (gso_emitter_desc){
        .rate = {9.0f},
        .stopped = true,
        .shape = GSO_EMITTER_DISC,
        .shape_size = {20.0f},
        .spread = {0.25f},
        .speed = {0.9f, 1.5f},
        .lifetime = {22.0f, 26.0f},
        .wind = {-0.45f, 0.0f, -0.35f},
        .turbulence = 0.15f,
        .eddy_size = 5.0f,
        .size = {0.55f, 0.8f},
        .size_over_life = {{0.0f, 0.0f}, {0.03f, 1.0f}, {0.85f, 1.0f}, {1.0f, 0.0f}},
        .spin_axis = {0.0f, 1.0f, 0.0f},
        .mesh = lantern,
        .material = material,
    };
}
