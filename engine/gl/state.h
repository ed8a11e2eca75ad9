/* The state cache, and the tables of GL state that it and the host's saved state go by. */
#ifndef GESSO_GL_STATE_H
#define GESSO_GL_STATE_H

#include "gl/commands.h"

#include <glad/gl.h>

enum {
    GSO_GL_MAX_TEXTURE_UNITS = 64,
    GSO_GL_MAX_BINDINGS = 32, /* of uniform blocks, of storage blocks, and of images */
    GSO_GL_MAX_DRAW_BUFFERS = 16,
    GSO_GL_MAX_VIEWPORTS = 16,
    GSO_GL_TEXTURE_KINDS = 4,
    GSO_GL_SWITCH_COUNT = 36,
    GSO_GL_PIXEL_STORE_COUNT = 21,
    GSO_GL_PIXEL_TRANSFER_COUNT = 11
};

static_assert(GSO_GL_TEXTURE_KINDS == GSO_TEXTURE_3D + 1, "units are indexed by gso_texture_kind");
static_assert(GSO_MAX_VERTEX_ATTRIBUTES < 32,
              "a mask has a bit for each, and is shifted past them");
static_assert(GSO_GL_MAX_TEXTURE_UNITS <= 64 && GSO_GL_MAX_BINDINGS <= 64,
              "the binder has a bit for each element of an array");

/* The switches that work changes. They come first in gso_gl_switches. */
typedef enum gso_gl_switch {
    GSO_SWITCH_BLEND,
    GSO_SWITCH_CULL,
    GSO_SWITCH_DEPTH_TEST,
    GSO_SWITCH_STENCIL_TEST,
    GSO_SWITCH_DEPTH_BIAS,
    GSO_SWITCH_ALPHA_TO_COVERAGE,
    GSO_SWITCH_DEPTH_CLAMP,
    GSO_SWITCH_SRGB,
    GSO_SWITCH_RESTART,
    GSO_SWITCH_FIXED_RESTART
} gso_gl_switch;

typedef enum gso_gl_buffer_slot {
    GSO_SLOT_ARRAY,
    GSO_SLOT_COPY_READ,
    GSO_SLOT_COPY_WRITE,
    GSO_SLOT_PIXEL_PACK,
    GSO_SLOT_PIXEL_UNPACK,
    GSO_SLOT_UNIFORM,
    GSO_SLOT_STORAGE,
    GSO_SLOT_DRAW_INDIRECT,
    GSO_SLOT_DISPATCH_INDIRECT,
    GSO_SLOT_QUERY,
    GSO_SLOT_COUNT
} gso_gl_buffer_slot;

/* A piece of state, the features a driver needs to have it, and the value that work starts from. */
typedef struct gso_gl_setting {
    GLenum name;
    unsigned needs;
    GLint neutral;
} gso_gl_setting;

typedef struct gso_gl_buffer_target {
    GLenum target;
    GLenum query;
    unsigned needs;
} gso_gl_buffer_target;

/* State that a compatibility context has, and the core header does not name. */
enum {
    GSO_GL_CLAMP_FRAGMENT_COLOR = 0x891B
};

extern const gso_gl_setting gso_gl_switches[GSO_GL_SWITCH_COUNT];
extern const gso_gl_setting gso_gl_pixel_stores[GSO_GL_PIXEL_STORE_COUNT];
extern const gso_gl_setting gso_gl_pixel_transfers[GSO_GL_PIXEL_TRANSFER_COUNT];
extern const gso_gl_buffer_target gso_gl_buffer_targets[GSO_SLOT_COUNT];

typedef struct gso_gl_block_binding {
    GLint64 buffer;
    GLint64 offset;
    GLint64 size;
} gso_gl_block_binding;

typedef struct gso_gl_image_binding {
    GLint texture;
    GLint level;
    GLint layered;
    GLint layer;
    GLint access;
    GLint format;
} gso_gl_image_binding;

/* What a pipeline's fixed state follows from. */
typedef struct gso_gl_fixed_key {
    uint64_t serial;
    int32_t stencil_reference;
    uint8_t bottom_up; /* not bool, since forgetting fills them with ones */
    uint8_t reversed_depth;
} gso_gl_fixed_key;

static_assert(sizeof(gso_gl_block_binding) == 3 * sizeof(GLint64) &&
                  sizeof(gso_gl_image_binding) == 6 * sizeof(GLint) &&
                  sizeof(gso_rect) == 4 * sizeof(int),
              "these are compared as bytes, so they may have no padding");

typedef struct gso_gl_attribute_pointer {
    gso_gl_buffer_place place;
    gso_gl_attribute_format format;
    GLuint divisor;
} gso_gl_attribute_pointer;

typedef struct gso_gl_texture_unit {
    GLuint textures[GSO_GL_TEXTURE_KINDS];
    GLuint sampler;
} gso_gl_texture_unit;

/* The bindings that the cache and the host's saved state both hold. */
typedef struct gso_gl_bindings {
    GLuint program;
    GLuint draw_framebuffer;
    GLuint read_framebuffer;
    GLuint active_unit;
    GLuint buffers[GSO_SLOT_COUNT];
    gso_gl_texture_unit units[GSO_GL_MAX_TEXTURE_UNITS];
    gso_gl_block_binding blocks[2][GSO_GL_MAX_BINDINGS]; /* uniform, then storage */
    gso_gl_image_binding images[GSO_GL_MAX_BINDINGS];
} gso_gl_bindings;

typedef struct gso_gl_state {
    bool prepared;
    /* What GL was last told. Forgetting fills it with bytes that match no real value. */
    struct {
        gso_gl_bindings bindings;
        GLuint switches[GSO_GL_SWITCH_COUNT];
        gso_rect viewport;
        gso_rect scissor;
        GLuint blend_factors[4];
        GLuint blend_equations[2];
        GLuint color_mask;
        GLuint depth_function;
        GLuint depth_mask;
        GLuint stencil_function[2];
        GLuint stencil_operations[3];
        GLuint cull_face;
        GLuint front_face;
        GLfloat depth_bias[2];
        uint64_t restart_index;
        GLuint row_lengths[2]; /* unpack, then pack */
        GLuint index_buffer;
        gso_gl_attribute_pointer attributes[GSO_MAX_VERTEX_ATTRIBUTES];

        /* Summaries of the above, with which a draw skips whole parts of it. Whatever else changes
         * such a part sets the serial to 0. */
        gso_gl_fixed_key fixed;
        uint64_t attributes_serial;
        gso_gl_buffer_place vertices[GSO_MAX_VERTEX_BUFFERS]; /* of that pipeline's groups */
    } known;
    uint32_t enabled_attributes; /* part of our own vertex array, so never forgotten */
} gso_gl_state;

void gso_gl_bind_buffer(gso_gl *gl, gso_gl_buffer_slot slot, GLuint name);
void gso_gl_bind_index_buffer(gso_gl *gl, GLuint name);
void gso_gl_bind_framebuffer(gso_gl *gl, GLenum target, GLuint name);
void gso_gl_bind_for_reading(gso_gl *gl, GLuint name); /* a framebuffer, for glReadPixels */

void gso_gl_activate_unit(gso_gl *gl, int unit);

/* Binds a texture to the active unit, for calls that change it. */
void gso_gl_edit_texture(gso_gl *gl, const gso_gl_texture *texture);

void gso_gl_set_scissor(gso_gl *gl, gso_rect stored);
void gso_gl_set_color_mask(gso_gl *gl, unsigned written_channels);
void gso_gl_set_depth_mask(gso_gl *gl, bool written);

/* Readies the next upload or read, and returns the pointer to give it. */
void *gso_gl_prepare_transfer(gso_gl *gl, gso_gl_pixels pixels, bool reading);

/* GL unbinds what is deleted and reuses its name, so the cache and the saved state must follow.
 * `kind` is GL_BUFFER, GL_TEXTURE, GL_SAMPLER or GL_FRAMEBUFFER. */
void gso_gl_note_deleted(gso_gl *gl, GLenum kind, GLuint name);

#endif
