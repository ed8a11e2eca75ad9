/* Reading and copying textures, through the device's scratch framebuffers. */
#include "gl/internal.h"

/* The one format that ES must deliver for each kind of channel. */
static gso_format guaranteed_read_format(gso_format format)
{
    switch (gso_format_describe(format)->channel_type) {
    case GSO_CHANNEL_UINT:
        return GSO_FORMAT_RGBA32UI;
    case GSO_CHANNEL_INT:
        return GSO_FORMAT_RGBA32I;
    case GSO_CHANNEL_UNORM:
        return gso_format_describe(format)->channel_count == 4 ? format : GSO_FORMAT_RGBA8;
    default:
        return GSO_FORMAT_RGBA32F;
    }
}

gso_format gso_gl_texture_read_format(gso_gl *gl, const gso_gl_texture *texture)
{
    const gso_format guaranteed = guaranteed_read_format(texture->format);
    if (gso_gl_has(gl, GSO_GL_DESKTOP) || guaranteed == texture->format) {
        return texture->format;
    }
    gso_gl_attach_to_scratch(gl, GL_READ_FRAMEBUFFER, texture, 0, 0);
    const GLenum layout = (GLenum)gso_gl_get_integer(gl, GL_IMPLEMENTATION_COLOR_READ_FORMAT);
    const GLenum type = (GLenum)gso_gl_get_integer(gl, GL_IMPLEMENTATION_COLOR_READ_TYPE);
    gso_gl_detach_from_scratch(gl, GL_READ_FRAMEBUFFER);
    const gso_gl_format *own = gso_gl_format_of(texture->format);
    return layout == own->layout && type == own->type ? texture->format : guaranteed;
}

void gso_gl_texture_read(gso_gl *gl, const gso_gl_texture *texture,
                         const gso_texture_region *region, gso_format format,
                         gso_gl_pixels destination)
{
    const gso_gl_format *names = gso_gl_format_of(format);
    const int row_length = destination.row_length ? destination.row_length : region->width;
    /* Desktop GL may decode sRGB as it reads, if the switch is on. */
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, false);
    gso_gl_bind_for_reading(gl, gl->scratch_framebuffers[GSO_SCRATCH_READ]);
    for (int layer = region->z; layer < region->z + region->depth; layer++) {
        gso_gl_attach_to_scratch(gl, GL_READ_FRAMEBUFFER, texture, region->level, layer);
        gl->api.ReadPixels(region->x, region->y, region->width, region->height, names->layout,
                           names->type, gso_gl_prepare_transfer(gl, destination, true));
        destination.offset += gso_format_size(format, row_length, region->height, 1);
    }
    gso_gl_detach_from_scratch(gl, GL_READ_FRAMEBUFFER);
}

void gso_gl_texture_copy(gso_gl *gl, const gso_gl_texture *destination,
                         const gso_texture_region *to, const gso_gl_texture *source,
                         const gso_texture_region *from)
{
    assert(destination->format == source->format);
    gso_gl_set_switch(gl, GSO_SWITCH_SRGB, false);
    gso_gl_set_scissor(gl, (gso_rect){to->x, to->y, from->width, from->height});
    for (int layer = 0; layer < from->depth; layer++) {
        gso_gl_attach_to_scratch(gl, GL_READ_FRAMEBUFFER, source, from->level, from->z + layer);
        gso_gl_attach_to_scratch(gl, GL_DRAW_FRAMEBUFFER, destination, to->level, to->z + layer);
        gl->api.BlitFramebuffer(from->x, from->y, from->x + from->width, from->y + from->height,
                                to->x, to->y, to->x + from->width, to->y + from->height,
                                GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    gso_gl_detach_from_scratch(gl, GL_READ_FRAMEBUFFER);
    gso_gl_detach_from_scratch(gl, GL_DRAW_FRAMEBUFFER);
}

gso_result gso_gl_copy_color(gso_gl *gl, const gso_gl_texture *destination,
                             const gso_gl_framebuffer *source, gso_rect area)
{
    assert(gso_gl_encloses(source, area) && destination->format == source->attachments[0].format);
    const gso_rect box = gso_gl_stored_rect(source, area);
    const bool must_resolve =
        source->from_host && source->samples > 1 && source->host_storage != destination->format;
    gso_gl_color_reading reading;
    const gso_result result = gso_gl_begin_color_reading(gl, source, box, must_resolve, &reading);
    if (result == GSO_OK) {
        gso_gl_attach_to_scratch(gl, GL_DRAW_FRAMEBUFFER, destination, 0, 0);
        gso_gl_blit_in_place(gl, box, GL_COLOR_BUFFER_BIT);
        gso_gl_detach_from_scratch(gl, GL_DRAW_FRAMEBUFFER);
    }
    gso_gl_end_color_reading(gl, source, &reading);
    return result;
}

void gso_gl_copy_depth(gso_gl *gl, const gso_gl_texture *destination,
                       const gso_gl_framebuffer *source, gso_rect area)
{
    assert(gso_gl_encloses(source, area) && !source->foreign_depth);
    assert(destination->format == source->attachments[GSO_GL_DEPTH_SLOT].format);
    /* Before GL 4.1, a framebuffer is incomplete if it selects a colour buffer that it lacks. */
    gso_gl_bind_for_reading(gl, gl->scratch_framebuffers[GSO_SCRATCH_DEPTH]);
    gl->api.ReadBuffer(GL_NONE);
    gso_gl_select_draw_buffers(gl, 0);
    const GLenum point = gso_gl_attachment_point(source, GSO_GL_DEPTH_SLOT);
    gso_gl_attach_texture(gl, GL_DRAW_FRAMEBUFFER, point, destination, 0, 0);

    const bool resolved = source->resolve_name && source->attachments[GSO_GL_DEPTH_SLOT].texture;
    gso_gl_bind_framebuffer(gl, GL_READ_FRAMEBUFFER,
                            resolved ? source->resolve_name : source->name);
    gso_gl_blit_in_place(gl, gso_gl_stored_rect(source, area), GL_DEPTH_BUFFER_BIT);
    gso_gl_attach_texture(gl, GL_DRAW_FRAMEBUFFER, point, NULL, 0, 0);
}
