/* How much of the light from all around the specular and sheen lobes reflect. The table is small
 * and smooth, so integrating it here is quicker than compiling a shader to. */
#include "scene/assets/lighting_atlas.h"

#include "scene/geometry.h"

enum {
    TABLE_SIZE = GSO_ALBEDO_TABLE_SIZE,
    SAMPLE_COUNT = 192
};

/* Evenly spread: x and y are on the unit circle, and z is between 0 and 1. */
typedef struct sample_points {
    vec3s points[SAMPLE_COUNT];
} sample_points;

static void spread_points(sample_points *samples)
{
    const float golden_angle = 2.39996323f;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const float angle = golden_angle * (float)i;
        samples->points[i] = (vec3s){{cosf(angle), sinf(angle), ((float)i + 0.5f) / SAMPLE_COUNT}};
    }
}

/* Draws a microfacet normal that the view can see, by Dupuy and Benyoub's spherical cap. */
static vec3s visible_normal(vec3s stretched_view, float alpha, vec3s point)
{
    const float z = (1.0f - point.z) * (1.0f + stretched_view.z) - stretched_view.z;
    const float radius = sqrtf(gso_max_float(0.0f, 1.0f - z * z));
    return glms_vec3_normalize((vec3s){{(radius * point.x + stretched_view.x) * alpha,
                                        radius * point.y * alpha, z + stretched_view.z}});
}

static float smith_root(float cosine, float alpha)
{
    return sqrtf(alpha * alpha + (1.0f - alpha * alpha) * cosine * cosine);
}

static gso_vec2 ggx_albedo(const sample_points *samples, vec3s view, float alpha)
{
    const vec3s stretched_view = glms_vec3_normalize((vec3s){{view.x * alpha, 0.0f, view.z}});
    const float view_root = smith_root(view.z, alpha);
    gso_vec2 total = {0};
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const vec3s halfway = visible_normal(stretched_view, alpha, samples->points[i]);
        const float half_cosine = glms_vec3_dot(view, halfway);
        const float light = 2.0f * half_cosine * halfway.z - view.z;
        if (light > 0.0f) {
            const float unshadowed = light * (view.z + view_root) /
                                     (light * view_root + view.z * smith_root(light, alpha));
            const float grazing = 1.0f - half_cosine;
            const float fresnel = grazing * grazing * grazing * grazing * grazing;
            total.x += unshadowed * (1.0f - fresnel) / SAMPLE_COUNT;
            total.y += unshadowed * fresnel / SAMPLE_COUNT;
        }
    }
    return total;
}

static float sheen_albedo(const sample_points *samples, vec3s view, float alpha)
{
    float total = 0.0f;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        const float light = samples->points[i].z;
        const float light_x = samples->points[i].x * sqrtf(1.0f - light * light);
        const float half_length_square = 2.0f + 2.0f * (light_x * view.x + light * view.z);
        const float sine_square = 1.0f - (light + view.z) * (light + view.z) / half_length_square;
        const float distribution =
            (2.0f + 1.0f / alpha) * powf(gso_max_float(1e-6f, sine_square), 0.5f / alpha);
        total += distribution * light / (4.0f * (light + view.z - light * view.z));
    }
    return fminf(total / SAMPLE_COUNT, 1.0f);
}

void gso_albedo_table_integrate(gso_albedo_table *table)
{
    sample_points samples;
    spread_points(&samples);
    for (int row = 0; row < TABLE_SIZE; row++) {
        for (int column = 0; column < TABLE_SIZE; column++) {
            const float roughness = fmaxf((float)row / (TABLE_SIZE - 1), 0.02f);
            const float root = fmaxf((float)column / (TABLE_SIZE - 1), 0.02f);
            const float cosine = root * root;
            const vec3s view = {{sqrtf(1.0f - cosine * cosine), 0.0f, cosine}};
            const gso_vec2 ggx = ggx_albedo(&samples, view, roughness * roughness);
            const float sheen = sheen_albedo(&samples, view, roughness * roughness);
            table->texels[row][column] =
                (gso_half_texel){{gso_half_from_float(ggx.x), gso_half_from_float(ggx.y),
                                  gso_half_from_float(sheen)}};
        }
    }
}
