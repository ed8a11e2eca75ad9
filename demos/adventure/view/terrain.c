#include "view/terrain.h"

#include "art/grass.h"
#include "art/rocks.h"

#include <gesso/lod.h>

#define CHUNK_SIDE 48 /* in the survey's cells */
#define PATCH_SIDE 8
#define DEEPEST_VISIBLE (-3.1f)
#define SEA_SIDE 3000.0f

static void add_chunk(const stage *set, int first_column, int first_row)
{
    builder *mesh = set->builder;
    const int stride = set->quality->terrain_stride;
    const int across = CHUNK_SIDE / stride + 1;
    for (int index = 0; index < across * across; index++) {
        const int column = first_column + index % across * stride;
        const int row = first_row + index / across * stride;
        const float height = survey_at(set->ground, column, row)->height;
        builder_add_vertex(mesh, &(vertex){at_height(survey_place(column, row), height),
                                           survey_normal(set->ground, column, row),
                                           {1, 1, 1, 1}});
        if (column > first_column && row > first_row && height > DEEPEST_VISIBLE) {
            builder_add_quad(mesh, index, index - across, index - across - 1, index - 1);
        }
    }
    if (mesh->index_count > 0) {
        stage_add(set, &(gso_node_desc){.mesh = builder_finish(mesh, "terrain"),
                                        .material = set->materials.ground});
    }
    mesh->vertex_count = 0;
}

/* Each level has two fifths of the blades of the one before. */
static gso_mesh create_grass_patch(const stage *set)
{
    static const float pixels[] = {900.0f, 450.0f, 220.0f};
    int blades = set->quality->grass_blades;
    add_grass_patch(set->builder, blades, true);
    const gso_mesh patch = builder_finish(set->builder, "grass");
    gso_lod levels[GSO_COUNT(pixels) + 1] = {[GSO_COUNT(pixels)].pixels = 90.0f};
    for (int level = 0; level < GSO_COUNT(pixels); level++) {
        blades = blades * 2 / 5;
        add_grass_patch(set->builder, blades, false);
        levels[level] = (gso_lod){builder_finish(set->builder, "grass"), .pixels = pixels[level]};
    }
    gso_mesh_set_lods(set->ctx, patch, levels, GSO_COUNT(levels));
    return patch;
}

static void plant_patch(const stage *set, gso_mesh patch, int first_column, int first_row)
{
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int index = 0; index < PATCH_SIDE * PATCH_SIDE; index++) {
        const ground_sample *sample = survey_at(set->ground, first_column + index % PATCH_SIDE,
                                                first_row + index / PATCH_SIDE);
        if (sample->grass > 0.2f) {
            lowest = fminf(lowest, sample->height);
            highest = fmaxf(highest, sample->height);
        }
    }
    if (lowest <= highest) {
        const gso_vec2 center =
            survey_place(first_column + PATCH_SIDE / 2, first_row + PATCH_SIDE / 2);
        stage_add(set, &(gso_node_desc){.position = at_height(center, 0.5f * (lowest + highest)),
                                        .mesh = patch,
                                        .material = set->materials.grass,
                                        .layers = LAYER_DETAIL,
                                        .casts_no_shadow = true});
    }
}

static void add_far_islands(const stage *set, uint32_t *seed)
{
    static const float headings[] = {3.5f, 3.72f, 2.75f, 4.5f, 1.5f, 0.3f, 5.5f};
    gso_node_desc desc = {
        .mesh = stage_mesh(set, (recipe){"far island", add_far_island, 0.008f}),
        .material = set->materials.paint,
        .tint = {linear(0x66749E)},
        .layers = LAYER_SCENERY,
        .casts_no_shadow = true,
    };
    for (int index = 0; index < GSO_COUNT(headings); index++) {
        const float size = random_between(seed, 70.0f, 170.0f);
        const float distance = random_between(seed, 380.0f, 600.0f);
        desc.position = at_height(step_along((gso_vec2){0}, headings[index], distance), 0.0f);
        desc.rotation = facing((float)index);
        desc.scale = (gso_vec3){size, size, size};
        stage_add(set, &desc);
    }
}

static void add_clouds(const stage *set, uint32_t *seed)
{
    gso_node_desc desc = {
        .mesh = stage_mesh(set, (recipe){"cloud", add_cloud, 0.014f}),
        .material = set->materials.cloud,
        .layers = LAYER_SCENERY,
        .casts_no_shadow = true,
    };
    for (int index = 0; index < 18; index++) {
        const float heading = 2.4f * (float)index;
        const float size = random_between(seed, 90.0f, 210.0f);
        const float height = random_between(seed, 45.0f, 220.0f);
        desc.position = at_height(step_along((gso_vec2){0}, heading, 900.0f), height);
        desc.rotation = facing(heading + 3.0f * (float)(index % 2));
        desc.scale = (gso_vec3){size, size * random_between(seed, 0.45f, 0.9f), size};
        stage_add(set, &desc);
    }
}

void terrain_create(const stage *set)
{
    const gso_mesh patch = create_grass_patch(set);
    for (int row = 0; row < SURVEY_SIDE; row += PATCH_SIDE) {
        for (int column = 0; column < SURVEY_SIDE; column += PATCH_SIDE) {
            plant_patch(set, patch, column, row);
            if (row % CHUNK_SIDE == 0 && column % CHUNK_SIDE == 0) {
                add_chunk(set, column, row);
            }
        }
    }
    /* The sea is drawn before whatever else is blended, such as the splashes on it. */
    const gso_mesh_shape_desc sea = {GSO_MESH_PLANE, {SEA_SIDE}, .segments = 16};
    stage_add(set, &(gso_node_desc){.mesh = gso_mesh_create_shape(set->ctx, &sea),
                                    .material = set->materials.water,
                                    .layers = LAYER_DETAIL,
                                    .casts_no_shadow = true,
                                    .draw_order = -1});
    uint32_t seed = 2;
    add_far_islands(set, &seed);
    add_clouds(set, &seed);
}
