/* A window's or a host's framebuffer: finding out what it holds, and reading it. */
#include "gl/internal.h"

static GLint attachment_value(gso_gl *gl, GLenum attachment, GLenum query)
{
    GLint value = 0;
    gl->api.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, query, &value);
    return value;
}

/* The bits of one component; 0 if nothing is attached. */
static GLint attachment_bits(gso_gl *gl, GLenum attachment, GLenum query)
{
    if (attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
        return 0;
    }
    return attachment_value(gl, attachment, query);
}

static GLenum color_attachment(gso_gl *gl, uint32_t name)
{
    if (name != 0) {
        return GL_COLOR_ATTACHMENT0;
    }
    if (!gso_gl_has(gl, GSO_GL_DESKTOP)) {
        return GL_BACK;
    }
    const bool has_back = attachment_bits(gl, GL_BACK_LEFT, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE) > 0;
    return has_back ? GL_BACK_LEFT : GL_FRONT_LEFT;
}

static gso_format color_storage(gso_gl *gl, GLenum attachment, GLint red_bits)
{
    const GLint type = attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type == GL_FLOAT) {
        return red_bits > 16 ? GSO_FORMAT_RGBA32F : GSO_FORMAT_RGBA16F;
    }
    if (type == GL_INT || type == GL_UNSIGNED_INT) {
        return GSO_FORMAT_DEFAULT;
    }
    if (attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return GSO_FORMAT_RGBA8_SRGB;
    }
    const bool alpha = attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
    return alpha ? GSO_FORMAT_RGBA8 : GSO_FORMAT_RGB8;
}

/* What a shader should take the colour to be. Where encoding can be turned off, sRGB storage is
 * drawn to as plain bytes, so that it blends like any other target. */
static gso_format color_as_drawn(const gso_gl *gl, gso_format storage)
{
    const bool unencoded =
        storage == GSO_FORMAT_RGBA8_SRGB && gso_gl_may_use(gl, GSO_GL_SRGB_CONTROL);
    return unencoded || storage == GSO_FORMAT_RGB8 ? GSO_FORMAT_RGBA8 : storage;
}

static gso_format nearest_depth_format(GLint bits, bool stencil)
{
    if (bits > 24) {
        return stencil ? GSO_FORMAT_DEPTH32F_STENCIL8 : GSO_FORMAT_DEPTH32F;
    }
    if (stencil) {
        return GSO_FORMAT_DEPTH24_STENCIL8;
    }
    return bits > 16 ? GSO_FORMAT_DEPTH24 : GSO_FORMAT_DEPTH16;
}

static void inspect_depth(gso_gl *gl, gso_gl_framebuffer *framebuffer)
{
    const bool window = framebuffer->name == 0;
    const GLenum depth = window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const GLenum stencil = window ? GL_STENCIL : GL_STENCIL_ATTACHMENT;
    const GLint bits = attachment_bits(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits == 0) {
        return;
    }
    /* A blit goes by the image's format, which may have stencil bits that are not attached. */
    const bool has_stencil =
        attachment_bits(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0 ||
        (!window && attachment_bits(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0);
    const gso_format format = nearest_depth_format(bits, has_stencil);
    framebuffer->attachments[GSO_GL_DEPTH_SLOT].format = format;
    framebuffer->foreign_depth =
        bits > 24
            ? attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT
            : bits != (format == GSO_FORMAT_DEPTH16 ? 16 : 24);
}

const char *gso_gl_framebuffer_inspect(gso_gl *gl, gso_gl_framebuffer *framebuffer)
{
    const uint32_t name = framebuffer->name;
    if (name != 0 && !gl->api.IsFramebuffer(name)) {
        return "is not a framebuffer in this GL context";
    }
    gso_gl_bind_framebuffer(gl, GL_DRAW_FRAMEBUFFER, name);
    if (gl->api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return name != 0 ? "is not complete" : "does not exist: this GL context has no window";
    }
    const GLenum attachment = color_attachment(gl, name);
    const GLint red_bits = attachment_bits(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    if (red_bits > 0) {
        framebuffer->host_storage = color_storage(gl, attachment, red_bits);
        if (framebuffer->host_storage == GSO_FORMAT_DEFAULT) {
            return "holds integers; wrap its texture instead";
        }
        framebuffer->color_count = 1;
        framebuffer->attachments[0].format = color_as_drawn(gl, framebuffer->host_storage);
    }
    inspect_depth(gl, framebuffer);
    const GLint samples = gso_gl_get_integer(gl, GL_SAMPLES);
    framebuffer->samples = samples > 1 ? samples : 1;
    framebuffer->unresolvable = samples > 1 && red_bits % 8 != 0 && !gso_gl_has(gl, GSO_GL_DESKTOP);
    return NULL;
}

gso_result gso_gl_begin_color_reading(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                                      gso_rect box, bool resolves, gso_gl_color_reading *reading)
{
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, false);
    gso_gl_bind_for_reading(gl, framebuffer->name);
    *reading = (gso_gl_color_reading){
        .resolved = {.width = framebuffer->width, .height = framebuffer->height, .color_count = 1},
        .read_buffer = (GLenum)gso_gl_get_integer(gl, GL_READ_BUFFER),
    };
    if (framebuffer->name != 0) {
        gl->api.ReadBuffer(GL_COLOR_ATTACHMENT0);
    }
    if (!resolves) {
        return GSO_OK;
    }
    reading->resolved.attachments[0].format = framebuffer->host_storage;
    const gso_result result = gso_gl_framebuffer_create(gl, &reading->resolved, NULL);
    if (result == GSO_OK) {
        gso_gl_blit_in_place(gl, box, GL_COLOR_BUFFER_BIT);
        gso_gl_bind_for_reading(gl, reading->resolved.name);
    }
    return result;
}

/* The read buffer belongs to the host's framebuffer, so it is put back here. */
void gso_gl_end_color_reading(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                              gso_gl_color_reading *reading)
{
    gso_gl_framebuffer_delete(gl, &reading->resolved);
    if (framebuffer->name != 0 && !gl->lost) {
        gso_gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER, framebuffer->name);
        gl->api.ReadBuffer(reading->read_buffer);
    }
}

gso_result gso_gl_framebuffer_read(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                                   gso_format format, void *pixels)
{
    const gso_rect whole = {0, 0, framebuffer->width, framebuffer->height};
    const bool resolves = framebuffer->samples > 1 && framebuffer->name != 0;
    gso_gl_color_reading reading;
    const gso_result result =
        gso_gl_begin_color_reading(gl, framebuffer, whole, resolves, &reading);
    if (result == GSO_OK) {
        const gso_gl_format *names = gso_gl_format_of(format);
        gl->api.ReadPixels(0, 0, whole.width, whole.height, names->layout, names->type,
                           gso_gl_prepare_transfer(gl, (gso_gl_pixels){.memory = pixels}, true));
    }
    gso_gl_end_color_reading(gl, framebuffer, &reading);
    return result == GSO_OK ? gso_gl_check(gl) : result;
}
