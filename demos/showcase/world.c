#include "world.h"

#include <math.h>

#define TAU 6.2831853f
#define COLUMN_SPACING 0.5f
#define COLUMN_HEIGHT 4.0f
#define CENTER_HEIGHT 2.7f

static const gso_vec3 sun_direction = {0.86f, -0.4f, 0.18f};

/* A hexagonal column with a bevelled top at y = 0. With no normals, its faces come out flat. */
static gso_mesh create_column_mesh(gso_context *ctx)
{
    static const gso_vec2 profile[3] = {{0.275f, -COLUMN_HEIGHT}, {0.275f, -0.03f}, {0.245f, 0.0f}};
    gso_vec3 positions[3 * 6];
    uint32_t indices[(2 * 6 * 2 + 4) * 3];
    uint32_t *next = indices;
    for (uint32_t corner = 0; corner < 3 * 6; corner++) {
        const gso_vec2 point = profile[corner / 6];
        const float angle = (float)(corner % 6) * TAU / 6.0f;
        positions[corner] = (gso_vec3){point.x * sinf(angle), point.y, point.x * cosf(angle)};
    }
    for (uint32_t corner = 0; corner < 2 * 6; corner++) {
        const uint32_t beside = corner / 6 * 6 + (corner + 1) % 6;
        const uint32_t quad[6] = {corner, beside, beside + 6, corner, beside + 6, corner + 6};
        for (int index = 0; index < 6; index++) {
            *next++ = quad[index];
        }
    }
    for (uint32_t corner = 13; corner < 17; corner++) {
        *next++ = 12;
        *next++ = corner;
        *next++ = corner + 1;
    }
    return gso_mesh_create(ctx, &(gso_mesh_desc){.vertex_count = GSO_COUNT(positions),
                                                 .positions = positions,
                                                 .indices = indices,
                                                 .index_count = GSO_COUNT(indices),
                                                 .label = "column"});
}

/* From 0 to 1, the same for the same numbers. */
static float noise(int first, int second)
{
    uint32_t bits = (uint32_t)first * 0x9E3779B1U ^ (uint32_t)second * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)((bits ^ bits >> 13) & 0xFFFF) / 65535.0f;
}

/* Glazes run in spiral bands, from deep blue through chalk to terracotta. */
static gso_color glaze_at(float x, float z, float scatter)
{
    static const gso_color glazes[] = {
        {0.01f, 0.07f, 0.20f, 1}, {0.01f, 0.20f, 0.33f, 1}, {0.10f, 0.45f, 0.48f, 1},
        {0.80f, 0.76f, 0.66f, 1}, {0.85f, 0.80f, 0.72f, 1}, {0.80f, 0.24f, 0.07f, 1},
    };
    const float band = 0.5f + 0.5f * sinf(hypotf(x, z) * 0.55f + 2.0f * atan2f(z, x));
    const int index = (int)(band * 4.6f + scatter * 1.2f);
    return glazes[index < GSO_COUNT(glazes) ? index : GSO_COUNT(glazes) - 1];
}

static bool create_field(gso_context *ctx, world *self)
{
    gso_node_desc column = {
        .mesh = create_column_mesh(ctx),
        .material = gso_material_create(ctx, &(gso_material_desc){.roughness = {0.38f}}),
    };
    int count = 0;
    for (int row = -FIELD_RINGS; row <= FIELD_RINGS; row++) {
        const int first = row < 0 ? -FIELD_RINGS - row : -FIELD_RINGS;
        const int last = row < 0 ? FIELD_RINGS : FIELD_RINGS - row;
        for (int place = first; place <= last; place++, count++) {
            column.position.x = COLUMN_SPACING * ((float)place + 0.5f * (float)row);
            column.position.z = COLUMN_SPACING * 0.8660254f * (float)row;
            column.tint.value = glaze_at(column.position.x, column.position.z, noise(row, place));
            self->columns[count] = gso_node_create(ctx, self->scene, &column);
            self->column_places[count] = (gso_transform){column.position, .scale = {1, 1, 1}};
        }
    }
    return column.mesh.id && column.material.id && self->columns[COLUMN_COUNT - 1].id;
}

static gso_mesh create_shape(gso_context *ctx, gso_mesh_shape shape, float width, float height,
                             int segments)
{
    return gso_mesh_create_shape(ctx,
                                 &(gso_mesh_shape_desc){shape, {width, height, width}, segments});
}

static bool create_armillary(gso_context *ctx, world *self)
{
    const gso_material_desc gold = {
        .base_color = {{1.0f, 0.71f, 0.29f, 1}}, .metallic = 1, .roughness = {0.22f}};
    const gso_material_desc mirror = {.metallic = 1, .roughness = {0.08f}};
    gso_node_desc part = {.position = {0, CENTER_HEIGHT, 0},
                          .material = gso_material_create(ctx, &gold)};
    for (int index = 0; index < HOOP_COUNT; index++) {
        part.mesh = create_shape(ctx, GSO_MESH_TORUS, 3.0f + 0.65f * (float)index, 0.16f, 96);
        self->hoops[index] = gso_node_create(ctx, self->scene, &part);
    }
    part.mesh = create_shape(ctx, GSO_MESH_SPHERE, 2.0f, 2.0f, 64);
    part.material = gso_material_create(ctx, &mirror);
    return part.mesh.id && part.material.id && gso_node_create(ctx, self->scene, &part).id;
}

static bool create_lanterns(gso_context *ctx, world *self)
{
    static const gso_color colors[2] = {{1.0f, 0.42f, 0.1f, 1}, {0.15f, 0.7f, 1.0f, 1}};
    gso_material glows[2];
    for (int index = 0; index < 2; index++) {
        const gso_color color = colors[index];
        glows[index] = gso_material_create(
            ctx, &(gso_material_desc){.emissive = {14 * color.r, 14 * color.g, 14 * color.b}});
    }
    const gso_mesh bulb = create_shape(ctx, GSO_MESH_SPHERE, 0.2f, 0.2f, 12);
    for (int index = 0; index < LANTERN_COUNT; index++) {
        const int kind = index % 3 == 0;
        const gso_node_desc lantern = {
            .mesh = bulb,
            .material = glows[kind],
            .light = {GSO_LIGHT_POINT, {colors[kind]}, {2.5f}, .range = 2.6f},
            .casts_no_shadow = true,
        };
        self->lanterns[index] = gso_node_create(ctx, self->scene, &lantern);
    }
    return bulb.id && glows[0].id && glows[1].id && self->lanterns[LANTERN_COUNT - 1].id;
}

bool world_create(gso_context *ctx, world *self)
{
    const gso_sky sunset = {
        .zenith = {0.03f, 0.08f, 0.26f},
        .horizon = {0.85f, 0.42f, 0.30f},
        .ground = {0.20f, 0.13f, 0.17f},
        .sun_direction = sun_direction,
        .sun_color = {5.0f, 2.4f, 0.9f},
    };
    const gso_light sun = {
        GSO_LIGHT_DIRECTIONAL, {{1.0f, 0.68f, 0.42f, 1}}, {5.0f}, sun_direction, .shadows = true};
    self->scene = gso_scene_create(ctx, &(gso_scene_desc){"showcase"});
    self->sky = gso_environment_create(ctx, &(gso_environment_desc){.sky = &sunset});
    return self->scene.id && self->sky.id && create_field(ctx, self) &&
           create_armillary(ctx, self) && create_lanterns(ctx, self) &&
           gso_node_create(ctx, self->scene, &(gso_node_desc){.light = sun}).id;
}

/* An angle that turns at `rate`, wrapped while it is still a double. */
static float phase(double time, double rate)
{
    return (float)fmod(time * rate, TAU);
}

/* Ripples spread from the middle, over a swell that rises toward the rim. */
static float tide_at(float x, float z, float ripple_phase, float swell_phase)
{
    const float radius = hypotf(x, z);
    const float ripple = 0.42f * sinf(radius * 1.05f - ripple_phase);
    const float swell = sinf(x * 0.33f + swell_phase) * cosf(z * 0.27f - swell_phase);
    return ripple + swell * radius * 0.07f + radius * radius * 0.003f;
}

bool world_animate(gso_context *ctx, world *self, double time)
{
    const float ripple = phase(time, 1.1);
    const float swell = phase(time, 0.35);
    for (int index = 0; index < COLUMN_COUNT; index++) {
        gso_vec3 *position = &self->column_places[index].position;
        position->y = tide_at(position->x, position->z, ripple, swell) + 0.12f * noise(index, 0);
    }
    bool moved =
        gso_nodes_set_transforms(ctx, self->columns, self->column_places, COLUMN_COUNT) == GSO_OK;
    for (int index = 0; index < HOOP_COUNT; index++) {
        const gso_quat rotation = gso_quat_from_euler(
            phase(time, 0.3 - 0.25 * index) + (float)index * 0.2f - 0.3f,
            phase(time, 0.2 + 0.07 * index) + 0.3f - 0.6f * (float)index, 0.4f * (float)index);
        moved = moved && gso_node_set_rotation(ctx, self->hoops[index], rotation) == GSO_OK;
    }
    for (int index = 0; index < LANTERN_COUNT; index++) {
        const float radius = 3.0f + 11.0f * noise(index, 1);
        const float angle = TAU * noise(index, 2) + phase(time, 0.9 / radius);
        gso_vec3 position = {radius * cosf(angle), 0, radius * sinf(angle)};
        position.y = tide_at(position.x, position.z, ripple, swell) + 0.7f + 0.6f * noise(index, 3);
        moved = moved && gso_node_set_position(ctx, self->lanterns[index], position) == GSO_OK;
    }
    return moved;
}

gso_camera world_camera(double time, float turn, float tilt)
{
    const float yaw = phase(time, 0.05) + turn;
    const float pitch = 0.25f + tilt;
    const float distance = 13.0f;
    return (gso_camera){
        .eye = {distance * cosf(pitch) * sinf(yaw), 1.8f + distance * sinf(pitch),
                distance * cosf(pitch) * cosf(yaw)},
        .look_at = {0, 1.8f, 0},
        .fov = 0.7f,
    };
}
