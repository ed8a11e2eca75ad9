/* Buffers, textures, samplers and framebuffers. */
#ifndef GESSO_GL_RESOURCES_H
#define GESSO_GL_RESOURCES_H

#include "gl/device.h"

#include <gesso/pass.h>

/* Creation gives GSO_ERROR_OUT_OF_MEMORY, _CONTEXT_LOST or _PLATFORM, and leaves nothing behind.
 * Deletion ignores a name of 0, and zeroes the name it is given. */

typedef struct gso_gl_fence_object *gso_gl_fence;

typedef enum gso_gl_buffer_use {
    GSO_GL_BUFFER_STATIC,
    GSO_GL_BUFFER_DYNAMIC,
    GSO_GL_BUFFER_STREAM, /* mapped for its whole life, given persistent mapping */
    GSO_GL_BUFFER_READBACK
} gso_gl_buffer_use;

typedef struct gso_gl_buffer {
    uint32_t name;
    size_t size;
    gso_gl_buffer_use use;
    bool holds_indices;
    void *mapped;
    gso_gl_fence copied; /* follows the last copy into it, where a write must wait for that */
} gso_gl_buffer;

/* Takes `size`, `use` and `holds_indices`. With no data the contents are undefined. */
gso_result gso_gl_buffer_create(gso_gl *gl, gso_gl_buffer *buffer, const void *data,
                                const char *label);
void gso_gl_buffer_delete(gso_gl *gl, gso_gl_buffer *buffer);

/* Fills in the size of a host's buffer. False if there is no such buffer. */
bool gso_gl_buffer_inspect(gso_gl *gl, gso_gl_buffer *buffer);

/* Gives the buffer new storage, so that work in flight keeps the old. `data` may be NULL. */
gso_result gso_gl_buffer_orphan(gso_gl *gl, gso_gl_buffer *buffer, const void *data);

void gso_gl_buffer_write(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, const void *data,
                         size_t size);

/* Writes a range that no work has used since the buffer was orphaned, and so waits for none. */
void gso_gl_buffer_append(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, const void *data,
                          size_t size);

void gso_gl_buffer_clear(gso_gl *gl, gso_gl_buffer *buffer, size_t offset, size_t size);
void gso_gl_buffer_copy(gso_gl *gl, gso_gl_buffer *destination, size_t destination_offset,
                        const gso_gl_buffer *source, size_t source_offset, size_t size);

/* Follows any other command that copies into a buffer. */
void gso_gl_buffer_note_copy(gso_gl *gl, gso_gl_buffer *destination);

/* Makes the first `size` bytes of a readback buffer readable at `mapped`, until it is unmapped. */
gso_result gso_gl_buffer_map(gso_gl *gl, gso_gl_buffer *buffer, size_t size);
void gso_gl_buffer_unmap(gso_gl *gl, gso_gl_buffer *buffer);

typedef struct gso_gl_texture {
    uint32_t name;
    gso_texture_kind kind;
    gso_format format;
    int width;
    int height;
    int depth;
    int level_count;
} gso_gl_texture;

/* Where pixels come from or go: CPU memory, or an offset in a buffer. */
typedef struct gso_gl_pixels {
    void *memory;
    const gso_gl_buffer *buffer;
    size_t offset;
    int row_length; /* in pixels; 0 for packed rows */
} gso_gl_pixels;

/* Takes every field but `name`. The contents are undefined. */
gso_result gso_gl_texture_create(gso_gl *gl, gso_gl_texture *texture, const char *label);
void gso_gl_texture_delete(gso_gl *gl, gso_gl_texture *texture);

/* False if the host has no such texture of that kind. */
bool gso_gl_texture_inspect(gso_gl *gl, const gso_gl_texture *texture, bool *storable);

/* A level's whole extent. */
gso_texture_region gso_gl_texture_level(const gso_gl_texture *texture, int level);

/* How many times its size in CPU memory a pixel takes, as GL is given it and stores it. */
static inline size_t gso_gl_size_factor(gso_format format)
{
    return format == GSO_FORMAT_DEPTH32F_STENCIL8 ? 2 : 1;
}

/* Depth that is not stored as floats is given as uint32 that span the whole range. In
 * DEPTH32F_STENCIL8, a word of stencil follows each float. */
void gso_gl_texture_write(gso_gl *gl, const gso_gl_texture *texture,
                          const gso_texture_region *region, gso_gl_pixels source);
gso_result gso_gl_texture_clear(gso_gl *gl, const gso_gl_texture *texture, int level);

/* `loaded` says that this is the first time, for a picture from the CPU whose levels have storage.
 * Otherwise it may be a job of every frame, which a driver's threads do best. */
gso_result gso_gl_texture_generate_mipmaps(gso_gl *gl, const gso_gl_texture *texture, bool loaded);

/* The rest need a renderable colour format. The first gives the format that reads deliver, which
 * on ES may be a wider one. */
gso_format gso_gl_texture_read_format(gso_gl *gl, const gso_gl_texture *texture);
void gso_gl_texture_read(gso_gl *gl, const gso_gl_texture *texture,
                         const gso_texture_region *region, gso_format format,
                         gso_gl_pixels destination);
void gso_gl_texture_copy(gso_gl *gl, const gso_gl_texture *destination,
                         const gso_texture_region *to, const gso_gl_texture *source,
                         const gso_texture_region *from);

gso_result gso_gl_sampler_create(gso_gl *gl, const gso_sampler_desc *desc, uint32_t *name);
void gso_gl_sampler_delete(gso_gl *gl, uint32_t *name);

/* A resident handle to a 2D texture, and the objects behind it. Starts zeroed. */
typedef struct gso_gl_bindless {
    uint64_t handle;
    uint32_t view;
    uint32_t sampler;
} gso_gl_bindless;

/* Whether a shader may read a different handle in each invocation. */
bool gso_gl_detect_bindless(gso_gl *gl);
gso_result gso_gl_bindless_create(gso_gl *gl, const gso_gl_texture *texture,
                                  const gso_sampler_desc *sampler, gso_gl_bindless *bindless);
void gso_gl_bindless_delete(gso_gl *gl, gso_gl_bindless *bindless);

/* The slot of the depth attachment, after the colour ones. */
enum {
    GSO_GL_DEPTH_SLOT = GSO_MAX_COLOR_ATTACHMENTS,
    GSO_GL_ATTACHMENT_SLOTS
};

typedef struct gso_gl_attachment {
    gso_format format;             /* GSO_FORMAT_DEFAULT for an empty slot */
    const gso_gl_texture *texture; /* NULL where a renderbuffer is enough */
    int level;
    int layer;
    uint32_t renderbuffer;
    uint32_t samples_texture; /* in its place, where a program resolves it */
} gso_gl_attachment;

typedef struct gso_gl_framebuffer {
    uint32_t name;         /* what is drawn into */
    uint32_t resolve_name; /* holds the textures, when `name` is multisampled */
    int width;
    int height;
    int samples;
    int color_count;
    gso_gl_attachment attachments[GSO_GL_ATTACHMENT_SLOTS];
    bool bottom_up;
    bool reversed_depth;
    bool from_host;
    gso_format host_storage; /* the nearest format to what the host's colour really is */
    bool unresolvable;       /* its samples resolve only into a format that Gesso lacks */
    bool foreign_depth;      /* the host's depth is only near the format that is given for it */
} gso_gl_framebuffer;

gso_result gso_gl_framebuffer_create(gso_gl *gl, gso_gl_framebuffer *framebuffer,
                                     const char *label);
void gso_gl_framebuffer_delete(gso_gl *gl, gso_gl_framebuffer *framebuffer);

/* Fills in the formats and samples of a host's framebuffer. Returns what is wrong, or NULL. */
const char *gso_gl_framebuffer_inspect(gso_gl *gl, gso_gl_framebuffer *framebuffer);

/* Reads all of a host's colour as RGBA8 or RGBA32F, in stored row order. */
gso_result gso_gl_framebuffer_read(gso_gl *gl, const gso_gl_framebuffer *framebuffer,
                                   gso_format format, void *pixels);

/* `area` is from the top left, and lies within both. The depth formats are the same. */
void gso_gl_copy_depth(gso_gl *gl, const gso_gl_texture *destination,
                       const gso_gl_framebuffer *source, gso_rect area);

/* The same for the first colour. */
gso_result gso_gl_copy_color(gso_gl *gl, const gso_gl_texture *destination,
                             const gso_gl_framebuffer *source, gso_rect area);

#endif
