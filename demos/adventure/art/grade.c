#include "art/grade.h"

#include "rules/maths.h"

#define SIDE 13

static float add_contrast(float value)
{
    return mix(clamp(value, 0.0f, 1.0f), smoothstep(0.0f, 1.0f, value), 0.16f);
}

/* Dull colours gain saturation, blues lean to azure, and highlights to gold. */
static gso_vec3 graded(gso_vec3 color)
{
    const float luma = gso_vec3_dot(color, (gso_vec3){0.3f, 0.59f, 0.11f});
    const float chroma =
        fmaxf(color.x, fmaxf(color.y, color.z)) - fminf(color.x, fminf(color.y, color.z));
    const float blueness = smoothstep(0.0f, 0.25f, color.z - color.x);
    const float highlight = smoothstep(0.6f, 1.0f, luma);
    color = gso_vec3_lerp((gso_vec3){luma, luma, luma}, color,
                          1.0f + 0.4f * smoothstep(0.5f, 0.0f, chroma));
    return (gso_vec3){add_contrast(color.x - 0.025f * blueness),
                      add_contrast(color.y + 0.04f * blueness - 0.01f * highlight),
                      add_contrast(color.z + 0.05f * blueness - 0.06f * highlight)};
}

gso_lut create_grade(gso_context *ctx)
{
    gso_vec3 entries[SIDE * SIDE * SIDE];
    for (int index = 0; index < GSO_COUNT(entries); index++) {
        const int red = index % SIDE;
        const int green = index / SIDE % SIDE;
        const int blue = index / (SIDE * SIDE);
        entries[index] = graded(
            gso_vec3_scale((gso_vec3){(float)red, (float)green, (float)blue}, 1.0f / (SIDE - 1)));
    }
    return gso_lut_create(
        ctx, &(gso_lut_desc){.entries = entries, .size = SIDE, .is_3d = true, .label = "grade"});
}
