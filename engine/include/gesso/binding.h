/* Bindings: the values, textures and buffers that a draw or dispatch gives a program, by name.
 *
 *     gso_binding bindings[] = {
 *         gso_bind_texture("albedo", texture, sampler),
 *         gso_bind_float("exposure", 1.5f),
 *     };
 *
 * Each call gives everything the program uses; nothing carries over from an earlier one. A missing
 * or mistyped binding is an error, and so is a name that is nowhere in the program's source. A name
 * that the compiler dropped is ignored. Unchanged bindings cost no GL call. */
#ifndef GESSO_BINDING_H
#define GESSO_BINDING_H

#include <gesso/buffer.h>
#include <gesso/program.h>
#include <gesso/sampler.h>
#include <gesso/texture.h>

GSO_BEGIN_DECLARATIONS

/* What a shader does with a storage buffer or image. Barriers are placed by it. */
typedef enum gso_access {
    GSO_ACCESS_READ_WRITE = 0,
    GSO_ACCESS_READ = 1,
    GSO_ACCESS_WRITE = 2
} gso_access;

/* The functions below fill one in; fields can be adjusted afterwards. */
typedef struct gso_binding {
    const char *name; /* of a uniform, or of a block (not of its instance) */
    int element;      /* in an array of samplers or images */
    gso_access access;

    gso_value_type type; /* set for a value */
    union {
        float floats[4];
        int32_t ints[4];
        uint32_t uints[4];
    } value;          /* holds the value when `data` is NULL */
    const void *data; /* packed values, or the bytes of a uniform block */
    size_t size;      /* of `data` */

    gso_buffer_range range;
    gso_texture texture;
    gso_sampler sampler;
    int level; /* of an image */
    uint64_t reserved[2];
} gso_binding;

GSO_API gso_binding gso_bind_float(const char *name, float value);
GSO_API gso_binding gso_bind_vec2(const char *name, float x, float y);
GSO_API gso_binding gso_bind_vec3(const char *name, float x, float y, float z);
GSO_API gso_binding gso_bind_vec4(const char *name, float x, float y, float z, float w);
GSO_API gso_binding gso_bind_int(const char *name, int32_t value);
GSO_API gso_binding gso_bind_ivec2(const char *name, int32_t x, int32_t y);
GSO_API gso_binding gso_bind_ivec3(const char *name, int32_t x, int32_t y, int32_t z);
GSO_API gso_binding gso_bind_ivec4(const char *name, int32_t x, int32_t y, int32_t z, int32_t w);
GSO_API gso_binding gso_bind_uint(const char *name, uint32_t value);

/* A matrix, or an array of any type: `count` packed values, read when the binding is used. */
GSO_API gso_binding gso_bind_values(const char *name, gso_value_type type, const void *data,
                                    int count);

/* A uniform block, from CPU memory in std140 layout, read when the binding is used. */
GSO_API gso_binding gso_bind_block(const char *name, const void *data, size_t size);

/* A uniform or storage block, from a buffer or from part of one. */
GSO_API gso_binding gso_bind_buffer(const char *name, gso_buffer buffer, gso_access access);
GSO_API gso_binding gso_bind_range(const char *name, gso_buffer_range range, gso_access access);

GSO_API gso_binding gso_bind_texture(const char *name, gso_texture texture, gso_sampler sampler);

/* One level of a texture, with all its layers, as a storage image. */
GSO_API gso_binding gso_bind_image(const char *name, gso_texture texture, int level,
                                   gso_access access);

/* What a shader turns into a sampler2D without a binding, by NV_gpu_shader5 and
 * ARB_bindless_texture, or on ES NV_bindless_texture. Ask again before each use, since that places
 * the barriers. The handle is 0, and the texture has to be bound, without the bindless_textures
 * capability, and for a texture that is wrapped or not 2D. */
GSO_API gso_result gso_texture_bindless_handle(gso_context *ctx, gso_texture texture,
                                               gso_sampler sampler, uint64_t *handle);

GSO_END_DECLARATIONS

#endif
