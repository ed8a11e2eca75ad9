/* The directions of a bake's rays, and which of them lie around each texel of a probe's distances.
 */
#include "scene/render/bake/bake.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    DISTANCE_TEXELS = GSO_DISTANCE_SIDE * GSO_DISTANCE_SIDE,
    FEWEST_NEIGHBOURS = 4,
    RAYS_FOR_NEIGHBOUR = 48
};

#define GOLDEN_ANGLE 2.399963229728653

/* A spherical Fibonacci spiral. The count is even, so no ray runs within its plane. */
vec3s gso_bake_direction(const gso_bake *bake, int ray)
{
    const double height = 1.0 - (2.0 * ray + 1.0) / bake->ray_count;
    const double radius = sqrt(1.0 - height * height);
    vec3s direction;
    direction.raw[bake->axes[0]] = (float)(radius * cos(GOLDEN_ANGLE * ray));
    direction.raw[bake->axes[1]] = (float)(radius * sin(GOLDEN_ANGLE * ray));
    direction.raw[bake->axes[2]] = (float)height;
    return direction;
}

/* As gso_fold() in shaders/scene/indirect/probe_layout.glsl. */
static vec3s direction_of_texel(int texel)
{
    const int column = texel % GSO_DISTANCE_SIDE;
    const int row = texel / GSO_DISTANCE_SIDE;
    const float x = 2.0f * (float)column / (GSO_DISTANCE_SIDE - 1) - 1.0f;
    const float z = 2.0f * (float)row / (GSO_DISTANCE_SIDE - 1) - 1.0f;
    const float height = 1.0f - fabsf(x) - fabsf(z);
    const float folded = fmaxf(-height, 0.0f);
    return gso_normalize((vec3s){{x - copysignf(folded, x), height, z - copysignf(folded, z)}});
}

/* Fills a column of the table. The weights fall to nothing at the next nearest ray. */
static void find_neighbours(const gso_bake *bake, const gso_vec4 *directions, gso_sort_item *order,
                            int texel, int count, gso_vec2 *column)
{
    const vec3s toward = direction_of_texel(texel);
    for (int ray = 0; ray < bake->ray_count; ray++) {
        const float cosine = glms_vec3_dot(toward, gso_plane_normal(directions[ray]));
        order[ray] = (gso_sort_item){gso_sort_key_of_float(-cosine), (uint32_t)ray};
    }
    gso_sort_items(order, (size_t)bake->ray_count);
    const float least = glms_vec3_dot(toward, gso_plane_normal(directions[order[count].index]));
    float total = 0.0f;
    for (size_t i = 0; i < (size_t)count; i++) {
        const float cosine = glms_vec3_dot(toward, gso_plane_normal(directions[order[i].index]));
        column[i * DISTANCE_TEXELS] = (gso_vec2){(float)order[i].index, cosine - least + 1e-6f};
        total += column[i * DISTANCE_TEXELS].y;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        column[i * DISTANCE_TEXELS].y /= total;
    }
}

static gso_result create_table(gso_context *ctx, gso_texture_desc desc, gso_texture *table)
{
    desc.label = "bounce light rays";
    desc.internal = true;
    *table = gso_texture_create(ctx, &desc);
    return gso_scene_created(ctx, table->id);
}

gso_result gso_bake_create_tables(gso_context *ctx, gso_bake *bake)
{
    const gso_allocator *allocator = gso_context_allocator(ctx);
    const size_t rows = gso_divide_up((size_t)bake->ray_count, GSO_DIRECTIONS_IN_ROW);
    const int count = gso_max_int(bake->ray_count / RAYS_FOR_NEIGHBOUR, FEWEST_NEIGHBOURS);
    gso_vec4 *directions =
        gso_allocate_zeroed(allocator, rows * GSO_DIRECTIONS_IN_ROW, sizeof *directions);
    gso_vec2 *neighbours =
        gso_allocate(allocator, (size_t)count * DISTANCE_TEXELS, sizeof *neighbours);
    gso_sort_item *order = gso_allocate(allocator, 2 * (size_t)bake->ray_count, sizeof *order);
    gso_result result = GSO_OK;
    if (directions && neighbours && order) {
        for (int ray = 0; ray < bake->ray_count; ray++) {
            directions[ray] = gso_extend(gso_from_vec3s(gso_bake_direction(bake, ray)), 0.0f);
        }
        for (int texel = 0; texel < DISTANCE_TEXELS; texel++) {
            find_neighbours(bake, directions, order, texel, count, neighbours + texel);
        }
        const gso_texture_desc tables[] = {
            {.format = GSO_FORMAT_RGBA32F, GSO_DIRECTIONS_IN_ROW, (int)rows, .data = directions},
            {.format = GSO_FORMAT_RG32F, DISTANCE_TEXELS, count, .data = neighbours},
        };
        result = create_table(ctx, tables[0], &bake->directions);
        result = result != GSO_OK ? result : create_table(ctx, tables[1], &bake->neighbours);
    } else {
        result = gso_scene_out_of_memory(ctx);
    }
    gso_scene_free(ctx, directions);
    gso_scene_free(ctx, neighbours);
    gso_scene_free(ctx, order);
    return result;
}
