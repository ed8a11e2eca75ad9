/* A host's GL state, from when Gesso enters until it leaves. */
#ifndef GESSO_GL_HOST_STATE_H
#define GESSO_GL_HOST_STATE_H

#include "gl/state.h"

/* The calls that set these for one draw buffer or viewport are newer than those that set them for
 * all, which Gesso uses. So every one is saved where the driver tells them apart. */
typedef struct gso_gl_host_draw_buffer {
    GLboolean blend_enabled;
    GLboolean color_mask[4];
    GLint blend[6];
} gso_gl_host_draw_buffer;

typedef struct gso_gl_host_viewport {
    GLboolean scissor_enabled;
    GLfloat box[4];
    GLint scissor[4];
    GLdouble depth_range[2];
} gso_gl_host_viewport;

typedef struct gso_gl_host_raster {
    gso_gl_host_draw_buffer draw_buffers[GSO_GL_MAX_DRAW_BUFFERS];
    gso_gl_host_viewport viewports[GSO_GL_MAX_VIEWPORTS];
    GLint stencil[2][7]; /* front, then back */
    GLint depth_function;
    GLint depth_mask;
    GLint cull_face;
    GLint front_face;
    GLfloat depth_bias[3];
    GLfloat line_width;
    GLint clip_control[2];
    GLint polygon_modes[2];
    GLint provoking_vertex;
    GLint point_origin;
    GLint clamp_read_color;
    GLint clamp_fragment_color;
    GLint64 restart_index;
} gso_gl_host_raster;

typedef struct gso_gl_host_state {
    bool saved;
    gso_gl_bindings bindings;
    /* Numbered bindings are many and few are used, so each is saved when first changed. */
    uint64_t saved_units;
    uint32_t saved_blocks[2];
    uint32_t saved_images;
    GLuint vertex_array;
    GLuint renderbuffer;
    GLboolean switches[GSO_GL_SWITCH_COUNT];
    GLint pixel_stores[GSO_GL_PIXEL_STORE_COUNT];
    GLfloat pixel_transfers[GSO_GL_PIXEL_TRANSFER_COUNT];
    gso_gl_host_raster raster;
    void *debug_callback;
    void *debug_user;
    GLboolean debug_switches[2];
} gso_gl_host_state;

/* Call before changing a numbered binding. The texture unit must be the active one. */
void gso_gl_save_host_unit(gso_gl *gl, int unit);
void gso_gl_save_host_block(gso_gl *gl, bool storage, int index);
void gso_gl_save_host_image(gso_gl *gl, int unit);

void gso_gl_save_host_raster(gso_gl *gl, gso_gl_host_raster *raster);
void gso_gl_restore_host_raster(gso_gl *gl, const gso_gl_host_raster *raster);

#endif
