/* Passes, bindings, draws, dispatches and synchronisation. */
#ifndef GESSO_GL_COMMANDS_H
#define GESSO_GL_COMMANDS_H

#include "gl/program.h"
#include "gl/resources.h"

#include <assert.h>

/* Rectangles are from the top left; the backend turns them for the framebuffer. `pass->area` is
 * not empty, and lies within the framebuffer. */
void gso_gl_pass_begin(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                       const gso_pass_desc *pass);
void gso_gl_pass_end(gso_gl *gl, const gso_gl_framebuffer *framebuffer, const gso_pass_desc *pass);

/* Carries out GSO_LOAD_DISCARD, which beginning does not. It must come before the first draw. */
void gso_gl_pass_discard_loads(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                               const gso_pass_desc *pass);

/* A host's framebuffer may have draw buffers that are not ours. A pass borrows the list as it
 * begins and returns it as it ends; these are for one that is interrupted. */
void gso_gl_borrow_draw_buffers(gso_gl *gl, const gso_gl_framebuffer *framebuffer);
void gso_gl_return_draw_buffers(gso_gl *gl, const gso_gl_framebuffer *framebuffer);

void gso_gl_use_program(gso_gl *gl, uint32_t name);

/* Sets a uniform of the program in use. */
void gso_gl_set_value(gso_gl *gl, const gso_gl_input *input, const void *data, int count);

void gso_gl_bind_texture(gso_gl *gl, int unit, const gso_gl_texture *texture, uint32_t sampler);
void gso_gl_bind_image(gso_gl *gl, int unit, const gso_gl_texture *texture, int level,
                       gso_access access);
/* Comes before a texture is used as an attachment. If it stayed bound as an image meanwhile, then
 * on NVIDIA later stores to it would be lost. NULL is ignored. */
void gso_gl_unbind_image(gso_gl *gl, const gso_gl_texture *texture);
void gso_gl_bind_block(gso_gl *gl, const gso_gl_input *block, uint32_t buffer, size_t offset,
                       size_t size);

/* Compared as bytes, so it has no padding. */
typedef struct gso_gl_attribute_format {
    uint8_t type; /* a gso_vertex_type */
    uint8_t components;
    uint8_t as_integer;
    uint8_t stride;
} gso_gl_attribute_format;

static_assert(sizeof(gso_gl_attribute_format) == 4, "compared as bytes");

typedef struct gso_gl_attribute {
    gso_gl_attribute_format format;
    uint32_t location;
    uint32_t offset; /* in its element */
} gso_gl_attribute;

/* The attributes that come from one vertex buffer. */
typedef struct gso_gl_attribute_group {
    int first;
    int end;
    uint32_t stride;
    bool per_instance;
} gso_gl_attribute_group;

typedef struct gso_gl_pipeline {
    uint64_t serial; /* above 0, and new whenever the rest is, so that draws compare only this */
    const gso_pipeline_desc *desc;
    uint32_t attribute_mask; /* by location */
    int group_count;
    gso_gl_attribute_group groups[GSO_MAX_VERTEX_BUFFERS];
    gso_gl_attribute attributes[GSO_MAX_VERTEX_ATTRIBUTES];
} gso_gl_pipeline;

typedef struct gso_gl_buffer_place {
    uint32_t buffer;
    uint64_t offset;
} gso_gl_buffer_place;

typedef struct gso_gl_draw_call {
    const gso_gl_framebuffer *framebuffer;
    gso_gl_program *program; /* in use, with its inputs bound */
    const gso_gl_pipeline *pipeline;
    gso_rect viewport;
    gso_rect scissor;
    int stencil_reference;
    gso_gl_buffer_place *vertices; /* for each of the pipeline's groups */
    gso_gl_buffer_place indices;   /* with a buffer of 0 for none */
    gso_index_type index_type;
    const gso_draw_command *commands; /* NULL where they are in the indirect buffer */
    int command_count;
    gso_gl_buffer_place indirect;
} gso_gl_draw_call;

/* A command without indices, as GL reads it from a buffer. */
typedef struct gso_gl_array_command {
    uint32_t count;
    uint32_t instance_count;
    uint32_t first;
    uint32_t base_instance;
} gso_gl_array_command;

/* Returns the number of GL draw calls that it took. */
int gso_gl_draw(gso_gl *gl, const gso_gl_draw_call *call);
void gso_gl_dispatch(gso_gl *gl, const uint32_t groups[3]);
void gso_gl_dispatch_indirect(gso_gl *gl, uint32_t buffer, size_t offset);

/* The ways to use what a shader has written. Each has a barrier of its own. */
typedef enum gso_gl_consumer {
    GSO_CONSUMER_VERTICES,
    GSO_CONSUMER_INDICES,
    GSO_CONSUMER_UNIFORMS,
    GSO_CONSUMER_SAMPLER,
    GSO_CONSUMER_IMAGE,
    GSO_CONSUMER_INDIRECT,
    GSO_CONSUMER_PIXEL_BUFFER,
    GSO_CONSUMER_TEXTURE_UPDATE,
    GSO_CONSUMER_BUFFER_UPDATE,
    GSO_CONSUMER_FRAMEBUFFER,
    GSO_CONSUMER_STORAGE,
    GSO_CONSUMER_HOST, /* any use at all */
    GSO_CONSUMER_COUNT
} gso_gl_consumer;

/* `consumers` has bit n set for consumer n. */
void gso_gl_barrier(gso_gl *gl, unsigned consumers);

/* NULL on failure. */
gso_gl_fence gso_gl_fence_insert(gso_gl *gl);
void gso_gl_fence_delete(gso_gl *gl, gso_gl_fence *fence);

/* GSO_OK, GSO_ERROR_TIMEOUT or GSO_ERROR_CONTEXT_LOST. With 0 seconds it only looks. */
gso_result gso_gl_fence_wait(gso_gl *gl, gso_gl_fence fence, double seconds);

void gso_gl_flush(gso_gl *gl);

/* Such a device stores and loads its attachments again at a flush in the middle of a pass. */
bool gso_gl_may_draw_in_tiles(const gso_gl *gl);

void gso_gl_push_group(gso_gl *gl, const char *label);
void gso_gl_pop_group(gso_gl *gl);

/* Records the GPU's time at this point in the work, creating the query if `*query` is 0. */
void gso_gl_timestamp_record(gso_gl *gl, uint32_t *query);

/* False until the time has arrived. */
bool gso_gl_timestamp_read(gso_gl *gl, uint32_t query, uint64_t *nanoseconds);
void gso_gl_timestamp_delete(gso_gl *gl, uint32_t *query);

#endif
