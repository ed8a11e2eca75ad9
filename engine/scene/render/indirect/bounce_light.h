/* What bounce light holds. shaders/scene/indirect/probe_layout.glsl has the same numbers.
 *
 * A probe is kept as nine spherical harmonics and a small map of distances. Shading reads it from a
 * tile that is made of those, on a page of the lighting atlas. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_BOUNCE_LIGHT_H
#define GESSO_SCENE_RENDER_INDIRECT_BOUNCE_LIGHT_H

#include "base/numbers.h"
#include "kit/pool.h"
#include "scene/nodes/world.h"
#include "scene/render/indirect/block.h"
#include "scene/render/variants.h"

#include <gesso/indirect_light.h>

enum {
    GSO_HARMONICS = 9,
    GSO_DISTANCE_SIDE = 11,
    GSO_STORED_COLUMNS = 176, /* probes in a row of the textures that keep them */
    GSO_PAGE_COLUMNS = 29,
    GSO_PAGE_ROWS = 23,
    GSO_PAGE_WIDTH = GSO_PAGE_COLUMNS * (GSO_DISTANCE_SIDE + 7),
    GSO_PAGE_HEIGHT = GSO_PAGE_ROWS * GSO_DISTANCE_SIDE
};

/* Probes are numbered along x, then y, then z. */
typedef struct gso_probe_grid {
    gso_vec3 origin;
    float spacing;
    int counts[3]; /* at least 2 */
} gso_probe_grid;

typedef enum gso_probe_part {
    GSO_PROBE_HARMONICS, /* RGBA16F: the light divided by `gain`, and how much of it is the sky's */
    GSO_PROBE_DISTANCES, /* RG8 */
    GSO_PROBE_PART_COUNT
} gso_probe_part;

typedef struct gso_probe_set {
    gso_probe_grid grid;
    float gain;
    gso_texture parts[GSO_PROBE_PART_COUNT];
} gso_probe_set;

typedef struct gso_bounce_light_data {
    gso_bounce_light_desc desc; /* without its label */
    bool keeps_grid;
    gso_probe_set result; /* its textures never change: a bake makes others */
    uint64_t bake;        /* the object of one that is under way, or 0 */
} gso_bounce_light_data;

extern const gso_object_type gso_bounce_light_type;

/* What is wrong with a desc, or NULL. */
const char *gso_bounce_light_fault(const gso_bounce_light_desc *desc);

static inline bool gso_bounce_light_is_baked(const gso_bounce_light_data *light)
{
    return light->result.parts[0].id != 0;
}

static inline int gso_probe_count(const gso_probe_grid *grid)
{
    return grid->counts[0] * grid->counts[1] * grid->counts[2];
}

static inline int gso_probe_row_count(const gso_probe_grid *grid)
{
    return (int)gso_divide_up((size_t)gso_probe_count(grid), GSO_STORED_COLUMNS);
}

static inline int gso_probe_page_count(const gso_probe_grid *grid)
{
    return (int)gso_divide_up((size_t)gso_probe_count(grid),
                              (size_t)GSO_PAGE_COLUMNS * GSO_PAGE_ROWS);
}

gso_bounds gso_probe_grid_bounds(const gso_probe_grid *grid);
gso_grid_record gso_probe_grid_record(const gso_probe_grid *grid, gso_precise_point eye);

/* The texture of a part, and with `data_size` the bytes that it takes. */
gso_texture_desc gso_probe_part_describe(const gso_probe_grid *grid, gso_probe_part part);

/* The texels of every part, one after the other. Reading waits for the GPU. */
size_t gso_probe_texels_size(const gso_probe_grid *grid);
gso_result gso_probe_set_read(gso_context *ctx, const gso_probe_set *set, void *texels);

/* Replaces the result with one that survives a context loss. Nothing changes on failure. */
gso_result gso_bounce_light_adopt(gso_context *ctx, gso_bounce_light_data *light,
                                  const gso_probe_grid *grid, float gain, const void *texels);

/* Draws the pages of a set into the layers of an RGBA16F array, from `first_layer`. */
gso_result gso_probe_pages_draw(gso_context *ctx, gso_pool *pool, const gso_probe_set *set,
                                gso_texture pages, int first_layer);
gso_utility_variant gso_probe_page_utility(void);

#endif
