/* Depth from above and below gives the heights between which the model fills each cell of a grid.
 * That solid is cut into slices, and its shadow from one direction is the union of the slices, each
 * shifted by its height. The mean of many directions is the shadow under an overcast sky. Higher
 * slices shift ever less further, so that even a tower's shadow stays near its foot. */
#include "ground.h"

#include "../drawn.h"
#include "../paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DARKEST 0.6f
#define FAINTEST 0.015f    /* is taken off, so that the shadow has an end for framing to find */
#define SPREAD 0.22f       /* how far it reaches past the model, as a share of that's size */
#define FADING_SHARE 0.25f /* a fainter shadow than this fades faster */
#define GOLDEN_ANGLE 2.39996323f

enum {
    CELLS = 160,
    BORDER = 32, /* of empty cells, which no shift passes */
    SLICES = 24,
    DIRECTIONS = 250
};

typedef struct shadow_work {
    gso_vec3 center; /* of the square on the ground */
    float side;
    float spread;
    float height; /* of the model */
    uint8_t slices[SLICES][CELLS + 2 * BORDER][CELLS + 2 * BORDER];
    uint8_t counts[CELLS][CELLS]; /* of the directions that are hidden */
    uint8_t texels[CELLS][CELLS][4];
} shadow_work;

static drawn_geometry *one_sum(void *user, gso_node node)
{
    (void)node;
    return user;
}

/* From one side of the square past the model. Rows run along +Z, and from above columns along +X.
 */
static bool read_depths(const studio *set, const shadow_work *work, bool from_above,
                        gso_image *depths)
{
    gso_render_desc render = {
        .camera = {work->center, work->center, {0, 0, -1}, .orthographic_height = work->side}};
    render.camera.eye.y += from_above ? work->height + work->side : -work->side;
    return studio_read_data(set, render, (gso_optional_float){0},
                            (gso_image_desc){CELLS, CELLS, GSO_FORMAT_R32F}, depths);
}

static int slice_at(const shadow_work *work, float height)
{
    const int slice = (int)(SLICES * (1.0f - expf(-fmaxf(height, 0.0f) / work->spread)));
    return slice < SLICES ? slice : SLICES - 1;
}

/* What cannot be seen from below is open there, and is taken to stand on the ground. */
static void fill_slices(shadow_work *work, const float *above, const float *below)
{
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            const float down = above[row * CELLS + column];
            const float up = below[row * CELLS + CELLS - 1 - column];
            const int first = slice_at(work, up - work->side);
            const int last = down > 0.0f ? slice_at(work, work->height + work->side - down) : first;
            const bool is_filled = down > 0.0f || up > 0.0f;
            for (int slice = first < last ? first : last; is_filled && slice <= last; slice++) {
                work->slices[slice][BORDER + row][BORDER + column] = 1;
            }
        }
    }
}

/* `shift` is that of the highest slice, in cells. */
static void count_hidden(shadow_work *work, gso_vec2 shift)
{
    uint8_t hidden[CELLS][CELLS] = {0};
    for (int slice = 0; slice < SLICES; slice++) {
        const float share = ((float)slice + 0.5f) / SLICES;
        const long left = BORDER + lroundf(shift.x * share);
        const long top = BORDER + lroundf(shift.y * share);
        for (int row = 0; row < CELLS; row++) {
            const uint8_t *filled = &work->slices[slice][top + row][left];
            for (int column = 0; column < CELLS; column++) {
                hidden[row][column] |= filled[column];
            }
        }
    }
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            work->counts[row][column] = (uint8_t)(work->counts[row][column] + hidden[row][column]);
        }
    }
}

static void cast_shadow(shadow_work *work)
{
    const float farthest = fminf(CELLS * work->spread / work->side, BORDER);
    for (int i = 0; i < DIRECTIONS; i++) {
        const float distance = farthest * sqrtf(((float)i + 0.5f) / DIRECTIONS);
        const float angle = GOLDEN_ANGLE * (float)i;
        count_hidden(work, (gso_vec2){distance * cosf(angle), distance * sinf(angle)});
    }
    for (int row = 1; row < CELLS - 1; row++) {
        for (int column = 1; column < CELLS - 1; column++) {
            int sum = 0;
            for (int i = 0; i < 9; i++) {
                sum += work->counts[row + i / 3 - 1][column + i % 3 - 1];
            }
            const float hidden = (float)sum / (9.0f * DIRECTIONS);
            const float faded = hidden * hidden * (1.0f + FADING_SHARE) / (hidden + FADING_SHARE);
            work->texels[row][column][3] =
                (uint8_t)lroundf(255.0f * fmaxf(DARKEST * faded - FAINTEST, 0.0f));
        }
    }
}

static bool lay_shadow(studio *set, const shadow_work *work)
{
    gso_context *ctx = set->ctx;
    const gso_texture texture = gso_texture_create(
        ctx, &(gso_texture_desc){.width = CELLS, .height = CELLS, .data = work->texels});
    gso_node_desc node = {
        .position = work->center,
        .scale = {work->side, work->side, work->side},
        .mesh = gso_mesh_create_shape(ctx, &(gso_mesh_shape_desc){GSO_MESH_PLANE}),
        .material = gso_material_create(ctx,
                                        &(gso_material_desc){
                                            .shading = GSO_SHADING_UNLIT,
                                            .transparency = GSO_TRANSPARENCY_BLEND,
                                            .base_color_map.texture = texture,
                                        }),
        .casts_no_shadow = true,
        .draw_order = -1,
    };
    node.position.y -= 1e-3f * work->side;
    if (texture.id && node.mesh.id && node.material.id) {
        set->shown.shadow.node = gso_node_create(ctx, set->shown.scene, &node);
    }
    gso_texture_destroy(ctx, texture);
    gso_mesh_destroy(ctx, node.mesh);
    gso_material_destroy(ctx, node.material);
    return set->shown.shadow.node.id != 0;
}

bool ground_update(studio *set)
{
    ground *shadow = &set->shown.shadow;
    if (!set->options->has_ground_shadow) {
        return true;
    }
    /* A node's own box may be larger than it is, and the model would float. */
    drawn_geometry drawn = {0};
    if (!drawn_measure(set->ctx, set->shown.root, one_sum, &drawn)) {
        return false;
    }
    const gso_bounds bounds = drawn.bounds;
    shadow->level = shadow->node.id ? fminf(shadow->level, bounds.min.y) : bounds.min.y;
    gso_node_destroy(set->ctx, shadow->node);
    shadow->node = (gso_node){0};
    const float footprint = fmaxf(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
    if (!(footprint > 0.0f)) {
        return true;
    }
    shadow_work *work = memset(resize_array(NULL, 1, sizeof *work), 0, sizeof *work);
    work->center = gso_vec3_lerp(bounds.min, bounds.max, 0.5f);
    work->center.y = shadow->level;
    work->height = bounds.max.y - shadow->level;
    const float area = (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z);
    work->spread = SPREAD * fmaxf(sqrtf(area), 0.5f * footprint);
    work->side = 1.05f * (footprint + 2.0f * work->spread);
    gso_image above = {0};
    gso_image below = {0};
    bool done = read_depths(set, work, true, &above) && read_depths(set, work, false, &below);
    if (done) {
        fill_slices(work, above.pixels, below.pixels);
        cast_shadow(work);
        done = lay_shadow(set, work);
    }
    gso_image_free(&above);
    gso_image_free(&below);
    free(work);
    return done;
}

void ground_show(const studio *set, bool shown)
{
    if (set->shown.shadow.node.id) {
        gso_node_set_hidden(set->ctx, set->shown.shadow.node, !shown);
    }
}
