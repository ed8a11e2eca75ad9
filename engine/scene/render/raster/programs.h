/* The two compute programs that take the place of a state's pipeline. */
#ifndef GESSO_SCENE_RENDER_RASTER_PROGRAMS_H
#define GESSO_SCENE_RENDER_RASTER_PROGRAMS_H

#include "scene/render/renderer.h"

typedef struct gso_visibility_request {
    gso_pass_features pass;
    uint8_t four_samples;
    uint8_t bindless;
} gso_visibility_request;

typedef struct gso_visibility_program {
    gso_program program;
    bool binds_material; /* so it takes one material at a time */
} gso_visibility_program;

typedef struct gso_visibility_programs {
    gso_visibility_request request; /* that they were chosen for */
    bool refused;                   /* the state is the hardware's */
    bool mirrored;
    bool culls_backs;
    gso_depth_bias bias;
    gso_visibility_program rasterize;
    gso_visibility_program shade; /* null in a pass for depth alone */
} gso_visibility_programs;

typedef struct gso_visibility_state {
    gso_visibility_programs kept[GSO_KEPT_PIPELINES];
    bool drawn;
} gso_visibility_state;

/* As far as that can be told without compiling. */
bool gso_visibility_can_draw(const gso_render_job *job, const gso_draw_state *state,
                             gso_pass_features pass);

/* Comes before the next, after any change to the draw states. */
gso_result gso_visibility_states_update(const gso_render_job *job);

gso_result gso_visibility_choose_programs(const gso_render_job *job, uint32_t state,
                                          gso_visibility_request request,
                                          const gso_visibility_programs **chosen);

#endif
