/* Passes as values: a kind, a view, a draw list and a target. */
#ifndef GESSO_SCENE_RENDER_PASS_H
#define GESSO_SCENE_RENDER_PASS_H

#include "scene/render/renderer.h"
#include "scene/render/utility.h"

/* What a list's numbers refer to, in place of the scene's instances. */
typedef struct gso_instance_tables {
    gso_texture instances;
    gso_texture data;
} gso_instance_tables;

struct gso_scene_pass {
    gso_pass_kind kind;
    gso_buffer_range view; /* a gso_view_block */
    const gso_draw_list *list;
    /* Neighbours with the same pointer share one of the core's passes, and so its load and store.
     */
    const gso_pass_desc *target;
    gso_rect viewport; /* of the list, as in gso_draw_desc */
    /* Optional: draw something that is not a mesh, before and after the list. */
    gso_result (*before)(const gso_render_job *job, const struct gso_scene_pass *pass);
    gso_result (*after)(const gso_render_job *job, const struct gso_scene_pass *pass);
    unsigned surroundings;       /* features beyond those of its kind */
    const gso_binding *bindings; /* optional: more, for its meshes */
    int binding_count;
    const gso_instance_tables *tables; /* optional */
    bool unmapped;                     /* it draws its items again, as a GSO_PASS_UNMAPPED */
    bool has_sky;                      /* the environment, wherever nothing has been drawn */
    bool computed;                     /* the compute rasteriser draws what it can of it */
};

/* The matrix takes offsets from `origin` to clip space. */
gso_result gso_pass_view_upload(const gso_render_job *job, const gso_mat4 *view_projection,
                                gso_precise_point origin, gso_buffer_range *view);

gso_result gso_scene_passes_run(const gso_render_job *job, const gso_scene_pass *passes, int count);

/* sky.c */

#define GSO_SKY_OPTIONS "GSO_FOG", "GSO_ENVIRONMENT"

/* It has room for a few more, and must not be copied. */
typedef struct gso_sky_bindings {
    vec3s rays[3];
    gso_binding items[12];
    int count;
} gso_sky_bindings;

void gso_sky_bind(const gso_render_job *job, gso_sky_bindings *sky);
gso_result gso_sky_draw(const gso_render_job *job);
gso_utility_variant gso_sky_utility(const gso_render_job *job);

/* lines.c */
gso_result gso_lines_draw(const gso_render_job *job, const gso_scene_pass *pass);
gso_utility_variant gso_lines_utility(const gso_render_job *job);

#endif
