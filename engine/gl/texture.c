/* Texture storage, and uploads into it. */
#include "base/memory.h"
#include "base/numbers.h"
#include "gl/internal.h"

static bool is_three_dimensional(const gso_gl_texture *texture)
{
    return texture->kind == GSO_TEXTURE_ARRAY || texture->kind == GSO_TEXTURE_3D;
}

static GLenum face_target(const gso_gl_texture *texture, int face)
{
    return texture->kind == GSO_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face
                                             : GL_TEXTURE_2D;
}

gso_texture_region gso_gl_texture_level(const gso_gl_texture *texture, int level)
{
    const bool volume = texture->kind == GSO_TEXTURE_3D;
    return (gso_texture_region){
        .level = level,
        .width = gso_max_int(texture->width >> level, 1),
        .height = gso_max_int(texture->height >> level, 1),
        .depth = volume ? gso_max_int(texture->depth >> level, 1) : texture->depth,
    };
}

static void define_compressed_level(gso_gl *gl, const gso_gl_texture *texture, int level)
{
    const GLenum internal = gso_gl_format_of(texture->format)->internal;
    const gso_texture_region box = gso_gl_texture_level(texture, level);
    const GLsizei size = (GLsizei)gso_format_size(texture->format, box.width, box.height, 1);
    if (is_three_dimensional(texture)) {
        gl->api.CompressedTexImage3D(gso_gl_texture_target(texture->kind), level, internal,
                                     box.width, box.height, box.depth, 0, size * box.depth, NULL);
        return;
    }
    for (int face = 0; face < box.depth; face++) {
        gl->api.CompressedTexImage2D(face_target(texture, face), level, internal, box.width,
                                     box.height, 0, size, NULL);
    }
}

/* For GL before 4.2, which has no immutable storage. */
static void define_level(gso_gl *gl, const gso_gl_texture *texture, int level)
{
    const gso_gl_format *format = gso_gl_format_of(texture->format);
    const gso_texture_region box = gso_gl_texture_level(texture, level);
    if (format->layout == 0) {
        define_compressed_level(gl, texture, level);
        return;
    }
    if (is_three_dimensional(texture)) {
        gl->api.TexImage3D(gso_gl_texture_target(texture->kind), level, (GLint)format->internal,
                           box.width, box.height, box.depth, 0, format->layout, format->type, NULL);
        return;
    }
    for (int face = 0; face < box.depth; face++) {
        gl->api.TexImage2D(face_target(texture, face), level, (GLint)format->internal, box.width,
                           box.height, 0, format->layout, format->type, NULL);
    }
}

static void allocate(gso_gl *gl, const gso_gl_texture *texture)
{
    const GLenum target = gso_gl_texture_target(texture->kind);
    const GLenum internal = gso_gl_format_of(texture->format)->internal;
    if (!gso_gl_may_use(gl, GSO_GL_TEXTURE_STORAGE)) {
        gso_gl_prepare_transfer(gl, (gso_gl_pixels){0}, false);
        for (int level = 0; level < texture->level_count; level++) {
            define_level(gl, texture, level);
        }
    } else if (is_three_dimensional(texture)) {
        gl->api.TexStorage3D(target, texture->level_count, internal, texture->width,
                             texture->height, texture->depth);
    } else {
        gl->api.TexStorage2D(target, texture->level_count, internal, texture->width,
                             texture->height);
    }
}

/* Gesso samples through sampler objects. These are for a host that is handed the name, and they
 * keep the texture complete, which an image needs to be. */
static void set_own_sampling(gso_gl *gl, const gso_gl_texture *texture)
{
    const GLenum target = gso_gl_texture_target(texture->kind);
    const bool filters = gso_gl_format_features(gl, texture->format) & GSO_FORMAT_CAN_FILTER;
    gl->api.TexParameteri(target, GL_TEXTURE_MAX_LEVEL, texture->level_count - 1);
    gl->api.TexParameteri(target, GL_TEXTURE_MIN_FILTER,
                          filters ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    gl->api.TexParameteri(target, GL_TEXTURE_MAG_FILTER, filters ? GL_LINEAR : GL_NEAREST);
    gl->api.TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->api.TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

gso_result gso_gl_texture_create(gso_gl *gl, gso_gl_texture *texture, const char *label)
{
    assert(texture->name == 0 && texture->level_count > 0);
    gl->api.GenTextures(1, &texture->name);
    gso_gl_edit_texture(gl, texture);
    set_own_sampling(gl, texture);
    allocate(gl, texture);
    const gso_result result = gso_gl_check(gl);
    if (result != GSO_OK) {
        gso_gl_texture_delete(gl, texture);
        return result;
    }
    gso_gl_label(gl, GL_TEXTURE, texture->name, label);
    return GSO_OK;
}

void gso_gl_texture_delete(gso_gl *gl, gso_gl_texture *texture)
{
    if (texture->name != 0 && !gl->lost) {
        gl->api.DeleteTextures(1, &texture->name);
        gso_gl_note_deleted(gl, GL_TEXTURE, texture->name);
    }
    texture->name = 0;
}

bool gso_gl_texture_inspect(gso_gl *gl, const gso_gl_texture *texture, bool *storable)
{
    if (!gl->api.IsTexture(texture->name)) {
        return false;
    }
    gso_gl_edit_texture(gl, texture);
    if (gso_gl_swallow_errors(gl)) {
        gso_gl_edit_texture(gl, &(gso_gl_texture){.kind = texture->kind});
        return false;
    }
    /* Only immutable storage is certain to be complete, and ES allows no other as an image. */
    GLint immutable = GL_FALSE;
    if (gl->capabilities.compute) {
        gl->api.GetTexParameteriv(gso_gl_texture_target(texture->kind), GL_TEXTURE_IMMUTABLE_FORMAT,
                                  &immutable);
    }
    *storable = immutable && (gso_gl_format_features(gl, texture->format) & GSO_FORMAT_CAN_STORE);
    return true;
}

static void write_face(gso_gl *gl, const gso_gl_texture *texture, const gso_texture_region *box,
                       int face, gso_gl_pixels source)
{
    const gso_gl_format *format = gso_gl_format_of(texture->format);
    const void *pixels = gso_gl_prepare_transfer(gl, source, false);
    if (format->layout != 0) {
        gl->api.TexSubImage2D(face_target(texture, face), box->level, box->x, box->y, box->width,
                              box->height, format->layout, format->type, pixels);
        return;
    }
    const size_t size = gso_format_size(texture->format, box->width, box->height, 1);
    gl->api.CompressedTexSubImage2D(face_target(texture, face), box->level, box->x, box->y,
                                    box->width, box->height, format->internal, (GLsizei)size,
                                    pixels);
}

static void write_box(gso_gl *gl, const gso_gl_texture *texture, const gso_texture_region *box,
                      gso_gl_pixels source)
{
    const gso_gl_format *format = gso_gl_format_of(texture->format);
    const GLenum target = gso_gl_texture_target(texture->kind);
    const void *pixels = gso_gl_prepare_transfer(gl, source, false);
    if (format->layout != 0) {
        gl->api.TexSubImage3D(target, box->level, box->x, box->y, box->z, box->width, box->height,
                              box->depth, format->layout, format->type, pixels);
        return;
    }
    const size_t size = gso_format_size(texture->format, box->width, box->height, box->depth);
    gl->api.CompressedTexSubImage3D(target, box->level, box->x, box->y, box->z, box->width,
                                    box->height, box->depth, format->internal, (GLsizei)size,
                                    pixels);
}

void gso_gl_texture_write(gso_gl *gl, const gso_gl_texture *texture,
                          const gso_texture_region *region, gso_gl_pixels source)
{
    assert(region->level < texture->level_count && region->width > 0 && region->height > 0);
    gso_gl_edit_texture(gl, texture);
    if (is_three_dimensional(texture)) {
        write_box(gl, texture, region, source);
        return;
    }
    const int row_length = source.row_length ? source.row_length : region->width;
    for (int face = region->z; face < region->z + region->depth; face++) {
        write_face(gl, texture, region, face, source);
        source.offset += gso_format_size(texture->format, row_length, region->height, 1) *
                         gso_gl_size_factor(texture->format);
    }
}

/* Uploads one strip of zeroes over and over, so that a large texture needs little memory. */
static gso_result upload_zeroes(gso_gl *gl, const gso_gl_texture *texture, int level)
{
    const gso_texture_region whole = gso_gl_texture_level(texture, level);
    const int strip_height = 240; /* a multiple of every block height */
    const size_t size =
        gso_format_size(texture->format, whole.width, gso_min_int(strip_height, whole.height), 1);
    void *zeroes =
        gso_allocate_zeroed(gl->desc.allocator, size, gso_gl_size_factor(texture->format));
    if (!zeroes) {
        return GSO_ERROR_OUT_OF_MEMORY;
    }
    gso_texture_region strip = {.level = level, .width = whole.width, .depth = 1};
    for (strip.z = 0; strip.z < whole.depth; strip.z++) {
        for (strip.y = 0; strip.y < whole.height; strip.y += strip_height) {
            strip.height = gso_min_int(strip_height, whole.height - strip.y);
            gso_gl_texture_write(gl, texture, &strip, (gso_gl_pixels){.memory = zeroes});
        }
    }
    gso_deallocate(gl->desc.allocator, zeroes);
    return gso_gl_check(gl);
}

gso_result gso_gl_texture_clear(gso_gl *gl, const gso_gl_texture *texture, int level)
{
    const gso_gl_format *format = gso_gl_format_of(texture->format);
    if (!gso_gl_may_use(gl, GSO_GL_CLEAR_TEXTURE) || format->layout == 0) {
        return upload_zeroes(gl, texture, level);
    }
    gl->api.ClearTexImage(texture->name, level, format->layout, format->type, NULL);
    return gso_gl_check(gl);
}
