/* What the files of the backend share. Nothing outside this folder includes it. */
#ifndef GESSO_GL_INTERNAL_H
#define GESSO_GL_INTERNAL_H

#include "gl/host_state.h"
#include "gl/state.h"

#include <string.h>

/* What a driver has. `driver` is the truth, which a host's state may depend on, and `usable` is
 * what the profile leaves of it. */
typedef enum gso_gl_feature {
    GSO_GL_DESKTOP = 1 << 0,
    GSO_GL_COMPATIBILITY = 1 << 1,
    GSO_GL_COMPUTE = 1 << 2,
    GSO_GL_INDIRECT_DRAW = 1 << 3,
    GSO_GL_BUFFER_STORAGE = 1 << 4,
    GSO_GL_TEXTURE_STORAGE = 1 << 5,
    GSO_GL_CLEAR_TEXTURE = 1 << 6,
    GSO_GL_INVALIDATE = 1 << 7,
    GSO_GL_DEBUG = 1 << 8,
    GSO_GL_DEBUG_OUTPUT = 1 << 9, /* there, and asked for */
    GSO_GL_SRGB_CONTROL = 1 << 10,
    GSO_GL_CLIP_CONTROL = 1 << 11,
    GSO_GL_CLIP_DISTANCES = 1 << 12,
    GSO_GL_DEPTH_CLAMP = 1 << 13,
    GSO_GL_FIXED_RESTART = 1 << 14,
    GSO_GL_SAMPLE_MASK = 1 << 15,
    GSO_GL_SAMPLE_SHADING = 1 << 16,
    GSO_GL_INDEXED_MASKS = 1 << 17,
    GSO_GL_INDEXED_BLEND = 1 << 18,
    GSO_GL_VIEWPORT_ARRAY = 1 << 19,
    GSO_GL_QUERY_BUFFER = 1 << 20,
    GSO_GL_BLOCK_PIXEL_STORE = 1 << 21,
    GSO_GL_OFFSET_CLAMP = 1 << 22,
    GSO_GL_RESET_STATUS = 1 << 23,
    GSO_GL_PARALLEL_COMPILE = 1 << 24,
    GSO_GL_TIMESTAMPS = 1 << 25,
    GSO_GL_BASE_VERTEX = 1 << 26,
    GSO_GL_BASE_INSTANCE = 1 << 27,
    GSO_GL_MULTI_DRAW = 1 << 28,
    GSO_GL_COMPILES_BLITS = 1 << 29 /* llvmpipe, at some 30 ms for each kind */
} gso_gl_feature;

enum {
    GSO_GL_FORMAT_COUNT = GSO_FORMAT_DEPTH32F_STENCIL8 + 1,
    GSO_GL_STRING_SIZE = 256
};

typedef enum gso_gl_scratch {
    GSO_SCRATCH_READ,
    GSO_SCRATCH_DRAW,
    GSO_SCRATCH_DEPTH, /* has no colour */
    GSO_SCRATCH_COUNT
} gso_gl_scratch;

struct gso_gl {
    GladGLContext api;
    void(GLAD_API_PTR *pixel_transfer)(GLenum name, GLfloat value); /* compatibility only */
    gso_gl_desc desc;
    bool lost;
    bool compiler_threads_started;

    int version; /* major * 10 + minor */
    int glsl_version;
    unsigned driver;
    unsigned usable;
    int texture_unit_count;
    int draw_buffer_count;
    int viewport_count;
    gso_capabilities capabilities;
    char strings[4][GSO_GL_STRING_SIZE];
    unsigned char format_features[GSO_GL_FORMAT_COUNT];

    GLuint vertex_array;
    GLuint scratch_framebuffers[GSO_SCRATCH_COUNT];
    gso_gl_program resolver; /* made when it is first needed */
    gso_gl_state state;
    gso_gl_host_state host;
    GLint host_draw_buffers[GSO_GL_MAX_DRAW_BUFFERS]; /* of a host's framebuffer, during a pass */
};

static inline bool gso_gl_has(const gso_gl *gl, unsigned features)
{
    return (gl->driver & features) == features;
}

static inline bool gso_gl_may_use(const gso_gl *gl, unsigned features)
{
    return (gl->usable & features) == features;
}

/* Stores `value` in the state cache, and returns whether GL has to be told. */
static inline bool gso_gl_update(gso_gl *gl, void *cached, const void *value, size_t size)
{
    if (memcmp(cached, value, size) == 0) {
        return false;
    }
    memcpy(cached, value, size);
    gl->desc.stats->state_changes++;
    return true;
}

static inline bool gso_gl_update_word(gso_gl *gl, GLuint *cached, GLuint value)
{
    return gso_gl_update(gl, cached, &value, sizeof value);
}

/* Does nothing where the driver lacks the switch. */
static inline void gso_gl_set_switch(gso_gl *gl, gso_gl_switch which, bool enabled)
{
    const gso_gl_setting *setting = &gso_gl_switches[which];
    if (gso_gl_has(gl, setting->needs) &&
        gso_gl_update_word(gl, &gl->state.known.switches[which], enabled)) {
        (enabled ? gl->api.Enable : gl->api.Disable)(setting->name);
    }
}

/* Draws fill the units from the first, so the last is the least likely to be disturbed. */
static inline int gso_gl_spare_unit(const gso_gl *gl)
{
    return gl->texture_unit_count - 1;
}

/* Whether a rectangle has pixels, and all of them in the framebuffer. */
static inline bool gso_gl_encloses(const gso_gl_framebuffer *framebuffer, gso_rect rect)
{
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.width <= framebuffer->width - rect.x && rect.height <= framebuffer->height - rect.y;
}

/* GL takes offsets into buffers as pointers. */
static inline void *gso_gl_offset(size_t offset)
{
    return (void *)(uintptr_t)offset;
}

GLint gso_gl_get_integer(gso_gl *gl, GLenum name);

/* The outcome of the GL calls since the last check. */
gso_result gso_gl_check(gso_gl *gl);

/* Clears the errors of a call that was allowed to fail, and returns whether there were any. */
bool gso_gl_swallow_errors(gso_gl *gl);

void gso_gl_label(gso_gl *gl, GLenum kind, GLuint name, const char *label);
void GLAD_API_PTR gso_gl_debug_callback(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar *message, const void *user);

void gso_gl_detect_features(gso_gl *gl);
void gso_gl_detect_capabilities(gso_gl *gl);
void gso_gl_detect_formats(gso_gl *gl);

typedef struct gso_gl_format {
    GLenum internal;
    GLenum layout;
    GLenum type;
} gso_gl_format;

const gso_gl_format *gso_gl_format_of(gso_format format);
GLenum gso_gl_texture_target(gso_texture_kind kind);
GLenum gso_gl_comparison(gso_comparison comparison);

/* Attaches a level and layer to the framebuffer bound at `target`; a NULL texture detaches. */
void gso_gl_attach_texture(gso_gl *gl, GLenum target, GLenum attachment,
                           const gso_gl_texture *texture, int level, int layer);
GLenum gso_gl_attachment_point(const gso_gl_framebuffer *framebuffer, int slot);

/* Binds a scratch framebuffer at `target`, with a level and layer as its colour. Detach it again,
 * or it would keep a deleted texture's memory alive. */
void gso_gl_attach_to_scratch(gso_gl *gl, GLenum target, const gso_gl_texture *texture, int level,
                              int layer);
void gso_gl_detach_from_scratch(gso_gl *gl, GLenum target);

/* Where the first is true, the second gives the bound framebuffer's slot its `samples_texture`, and
 * the third resolves that. */
bool gso_gl_resolves_by_program(const gso_gl *gl, const gso_gl_framebuffer *framebuffer, int slot);
gso_result gso_gl_attach_samples(gso_gl *gl, gso_gl_framebuffer *framebuffer, int slot);
void gso_gl_resolve_by_program(gso_gl *gl, const gso_gl_framebuffer *framebuffer, int slot,
                               gso_rect area);

/* Makes the first `count` colour attachments the draw buffers of the bound framebuffer. */
void gso_gl_select_draw_buffers(gso_gl *gl, int count);

/* Binds a framebuffer for drawing, and sets the scissor from a top-left rectangle. */
void gso_gl_aim_at(gso_gl *gl, const gso_gl_framebuffer *framebuffer, gso_rect scissor);
gso_rect gso_gl_stored_rect(const gso_gl_framebuffer *framebuffer, gso_rect rect);

/* Sets the attributes and issues the draws, once all other state is set. Returns how many. */
int gso_gl_submit(gso_gl *gl, const gso_gl_draw_call *call);

/* Copies a box, as it is stored, from the framebuffer bound for reading to that for drawing. */
void gso_gl_blit_in_place(gso_gl *gl, gso_rect box, GLbitfield buffers);

typedef struct gso_gl_color_reading {
    gso_gl_framebuffer resolved;
    GLenum read_buffer;
} gso_gl_color_reading;

/* Binds a framebuffer's first colour for reading; or, if `resolves`, a host's with the samples in
 * `box` resolved. End it whatever the result. */
gso_result gso_gl_begin_color_reading(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                                      gso_rect box, bool resolves, gso_gl_color_reading *reading);
void gso_gl_end_color_reading(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                              gso_gl_color_reading *reading);

#endif
