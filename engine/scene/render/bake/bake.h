/* Baking bounce light.
 *
 * Every probe sends its rays in the same directions. The rays of one direction from one plane of
 * probes are parallel and evenly spaced, so they are the pixels of a sheared orthographic view, and
 * the rasteriser traces them with the scene's own materials, lights and shadows. What they meet is
 * kept, and each bounce then lights those hits from the probes of the bounce before. */
#ifndef GESSO_SCENE_RENDER_BAKE_BAKE_H
#define GESSO_SCENE_RENDER_BAKE_BAKE_H

#include "scene/render/pass.h"

enum {
    GSO_DIRECTIONS_IN_ROW = 128,
    GSO_CHUNK_ROWS = 11 /* of stored probes, which one step works out */
};

typedef struct gso_bake {
    gso_scene scene;
    int steps_done;
    gso_probe_set probes; /* as of the latest bounce */
    int ray_count;
    int bounce_count;
    /* The axes along a view's columns, along its rows, and from one plane of probes to the next. */
    int axes[3];

    gso_pool pool; /* owns the textures, but for the pages and the two tables */
    /* A texel for each ray of each probe. The views lie side by side, plane by plane for each ray.
     */
    gso_pooled_target hits;
    int views_in_row;
    gso_texture spare_harmonics;
    gso_texture buried;
    gso_texture shaded;
    gso_texture pages;
    gso_texture directions;
    gso_texture neighbours;
} gso_bake;

static inline int gso_bake_count_along(const gso_bake *bake, int view_axis)
{
    return bake->probes.grid.counts[bake->axes[view_axis]];
}

static inline int gso_bake_view_count(const gso_bake *bake)
{
    return bake->ray_count * gso_bake_count_along(bake, 2);
}

/* grid.c: the graph must be up to date. */
gso_result gso_probe_grid_fit(gso_context *ctx, const gso_scene_graph *graph,
                              const gso_bounce_light_data *light, uint32_t layers,
                              gso_probe_grid *grid);

/* rays.c */
vec3s gso_bake_direction(const gso_bake *bake, int ray);
gso_result gso_bake_create_tables(gso_context *ctx, gso_bake *bake);

/* trace.c: the first gives a job that has been started the camera and the lights for the second. */
gso_result gso_bake_light_job(gso_render_job *job, const gso_bake *bake, bool traces);
gso_result gso_bake_trace(const gso_render_job *job, const gso_bake *bake, int view);

/* solve.c: the steps after tracing. */
int gso_bake_solve_step_count(const gso_bake *bake);
gso_result gso_bake_solve(const gso_render_job *job, gso_bake *bake, int step);

#endif
