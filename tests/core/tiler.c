#include "tiler.h"

#include "gl_spy.h"

#include <glad/gl.h>

#include <string.h>

enum {
    COLOR_SLOTS = 2,
    DEPTH_BIT = 1 << COLOR_SLOTS,
    COLOR_BITS = DEPTH_BIT - 1,
    MOST_FRAMEBUFFERS = 256
};

/* Sets of attachments have a bit for each. */
static struct {
    tile_traffic traffic;
    bool is_open;
    GLint framebuffer;
    bool is_multisampled;
    unsigned touched;
    unsigned dirty;
    unsigned undefined[MOST_FRAMEBUFFERS];
    bool bind_is_idle;
} gpu;

static GLint get_integer(GLenum name)
{
    GLint value = 0;
    DRIVER(PFNGLGETINTEGERVPROC, glGetIntegerv)(name, &value);
    return value;
}

static bool is_enabled(GLenum capability)
{
    return DRIVER(PFNGLISENABLEDPROC, glIsEnabled)(capability);
}

static GLint describe_attachment(int slot, GLenum property)
{
    const GLenum attachment =
        slot == COLOR_SLOTS ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + (GLenum)slot;
    GLint value = 0;
    DRIVER(PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC, glGetFramebufferAttachmentParameteriv)
    (GL_DRAW_FRAMEBUFFER, attachment, property, &value);
    return value;
}

static unsigned attachments(void)
{
    unsigned bits = 0;
    for (int slot = 0; slot <= COLOR_SLOTS; slot++) {
        bits |= describe_attachment(slot, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ? 1U << slot : 0;
    }
    return bits;
}

static int count_colors(unsigned bits)
{
    return (int)((bits & 1) + (bits >> 1 & 1));
}

static void end_pass(void)
{
    *(gpu.is_multisampled ? &gpu.traffic.sample_stores : &gpu.traffic.color_stores) +=
        count_colors(gpu.dirty);
    gpu.traffic.depth_stores += (gpu.dirty & DEPTH_BIT) != 0;
    gpu.is_open = false;
    gpu.touched = 0;
    gpu.dirty = 0;
}

static unsigned *undefined_in(GLint framebuffer)
{
    return &gpu.undefined[framebuffer % MOST_FRAMEBUFFERS];
}

static void work_on(unsigned bits, bool replaces)
{
    const GLint framebuffer = get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    if (!gpu.is_open || gpu.framebuffer != framebuffer) {
        end_pass();
        gpu.is_open = true;
        gpu.framebuffer = framebuffer;
        gpu.is_multisampled = get_integer(GL_SAMPLES) > 1;
        gpu.traffic.passes++;
    }
    const unsigned loaded = replaces ? 0 : bits & ~gpu.touched & ~*undefined_in(framebuffer);
    gpu.traffic.color_loads += count_colors(loaded);
    gpu.traffic.depth_loads += (loaded & DEPTH_BIT) != 0;
    gpu.touched |= bits;
    gpu.dirty |= bits;
    *undefined_in(framebuffer) &= ~bits;
    gpu.bind_is_idle = false;
}

static void note_draw(void)
{
    work_on(attachments() & (is_enabled(GL_DEPTH_TEST) ? ~0U : COLOR_BITS), false);
}

/* The tests draw into targets that are a whole number of tiles, so any other box is a part. */
static void note_clear(GLenum buffer, GLint slot)
{
    GLint box[4];
    DRIVER(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_SCISSOR_BOX, box);
    work_on(buffer == GL_COLOR ? 1U << slot : DEPTH_BIT,
            box[0] == 0 && box[1] == 0 && box[2] % 16 == 0 && box[3] % 16 == 0);
}

static void spoil_color(int slot)
{
    const GLint type = describe_attachment(slot, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type == GL_UNSIGNED_INT) {
        DRIVER(PFNGLCLEARBUFFERUIVPROC, glClearBufferuiv)
        (GL_COLOR, slot, (const GLuint[]){201, 7, 99, 150});
    } else if (type != GL_INT) {
        DRIVER(PFNGLCLEARBUFFERFVPROC, glClearBufferfv)
        (GL_COLOR, slot, (const GLfloat[]){0.9f, 0.1f, 0.7f, 0.6f});
    }
}

static void spoil(GLint framebuffer, unsigned bits)
{
    const GLint bound = get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    const bool had_scissor = is_enabled(GL_SCISSOR_TEST);
    DRIVER(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, (GLuint)framebuffer);
    DRIVER(PFNGLDISABLEPROC, glDisable)(GL_SCISSOR_TEST);
    for (int slot = 0; slot < COLOR_SLOTS; slot++) {
        if (bits >> slot & 1) {
            spoil_color(slot);
        }
    }
    if (bits & DEPTH_BIT) {
        DRIVER(PFNGLCLEARBUFFERFVPROC, glClearBufferfv)(GL_DEPTH, 0, &(const GLfloat){0.0f});
    }
    if (had_scissor) {
        DRIVER(PFNGLENABLEPROC, glEnable)(GL_SCISSOR_TEST);
    }
    DRIVER(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
}

static void GLAD_API_PTR invalidate(GLenum target, GLsizei count, const GLenum *names)
{
    const GLint framebuffer = get_integer(
        target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING);
    unsigned bits = 0;
    for (int index = 0; index < count; index++) {
        const GLenum slot = names[index] - GL_COLOR_ATTACHMENT0;
        bits |= slot < COLOR_SLOTS ? 1U << slot : DEPTH_BIT;
    }
    DRIVER(PFNGLINVALIDATEFRAMEBUFFERPROC, glInvalidateFramebuffer)(target, count, names);
    spoil(framebuffer, bits);
    *undefined_in(framebuffer) |= bits;
    gpu.dirty &= gpu.framebuffer == framebuffer ? ~bits : ~0U;
}

/* A resolve is part of the pass that drew the samples, and settles whether its depth is stored. */
static void GLAD_API_PTR blit(GLint left, GLint top, GLint right, GLint bottom, GLint to_left,
                              GLint to_top, GLint to_right, GLint to_bottom, GLbitfield mask,
                              GLenum filter)
{
    const bool is_color = mask == GL_COLOR_BUFFER_BIT;
    if (gpu.is_open && gpu.is_multisampled &&
        gpu.framebuffer == get_integer(GL_READ_FRAMEBUFFER_BINDING)) {
        *(is_color ? &gpu.traffic.color_stores : &gpu.traffic.depth_stores) += 1;
        gpu.traffic.depth_stores += is_color && (gpu.dirty & DEPTH_BIT);
        gpu.dirty &= is_color ? COLOR_BITS : ~0U;
        gpu.bind_is_idle = false;
    } else {
        work_on(is_color ? 1 : DEPTH_BIT, true);
    }
    DRIVER(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer)
    (left, top, right, bottom, to_left, to_top, to_right, to_bottom, mask, filter);
}

static void GLAD_API_PTR bind(GLenum target, GLuint name)
{
    if (target != GL_READ_FRAMEBUFFER) {
        gpu.traffic.idle_binds += gpu.bind_is_idle;
        gpu.bind_is_idle = true;
    }
    DRIVER(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(target, name);
}

static void GLAD_API_PTR clear_floats(GLenum buffer, GLint slot, const GLfloat *value)
{
    note_clear(buffer, slot);
    DRIVER(PFNGLCLEARBUFFERFVPROC, glClearBufferfv)(buffer, slot, value);
}

static void GLAD_API_PTR clear_integers(GLenum buffer, GLint slot, const GLuint *value)
{
    note_clear(buffer, slot);
    DRIVER(PFNGLCLEARBUFFERUIVPROC, glClearBufferuiv)(buffer, slot, value);
}

static void GLAD_API_PTR clear_depth_and_stencil(GLenum buffer, GLint slot, GLfloat depth,
                                                 GLint stencil)
{
    note_clear(buffer, slot);
    DRIVER(PFNGLCLEARBUFFERFIPROC, glClearBufferfi)(buffer, slot, depth, stencil);
}

static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count, GLsizei copies)
{
    note_draw();
    DRIVER(PFNGLDRAWARRAYSINSTANCEDPROC, glDrawArraysInstanced)(mode, first, count, copies);
}

static void GLAD_API_PTR draw_elements(GLenum mode, GLsizei count, GLenum type, const void *start,
                                       GLsizei copies)
{
    note_draw();
    DRIVER(PFNGLDRAWELEMENTSINSTANCEDPROC, glDrawElementsInstanced)
    (mode, count, type, start, copies);
}

static gso_gl_function intercept(const char *name)
{
    static const struct {
        const char *name;
        gso_gl_function function;
    } functions[] = {
        {"glClearBufferfv", (gso_gl_function)clear_floats},
        {"glClearBufferuiv", (gso_gl_function)clear_integers},
        {"glClearBufferfi", (gso_gl_function)clear_depth_and_stencil},
        {"glDrawArraysInstanced", (gso_gl_function)draw_arrays},
        {"glDrawElementsInstanced", (gso_gl_function)draw_elements},
        {"glInvalidateFramebuffer", (gso_gl_function)invalidate},
        {"glBlitFramebuffer", (gso_gl_function)blit},
        {"glBindFramebuffer", (gso_gl_function)bind},
    };
    for (int index = 0; index < GSO_COUNT(functions); index++) {
        if (strcmp(functions[index].name, name) == 0) {
            return functions[index].function;
        }
    }
    return NULL;
}

gso_context *tiler_create_context(void **state)
{
    memset(&gpu, 0, sizeof gpu);
    gl_spy_intercept(intercept);
    gso_context *ctx = test_recreate_context(state, (gso_context_desc){0});
    gl_spy_intercept(NULL);
    if (gso_context_capabilities(ctx)->profile != GSO_PROFILE_GLES30) {
        skip();
    }
    return ctx;
}

tile_traffic tiler_take(void)
{
    end_pass();
    const tile_traffic traffic = gpu.traffic;
    gpu.traffic = (tile_traffic){0};
    gpu.bind_is_idle = false;
    memset(gpu.undefined, 0, sizeof gpu.undefined);
    return traffic;
}
