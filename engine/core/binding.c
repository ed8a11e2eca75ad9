/* The functions that fill in a gso_binding. */
#include <gesso/binding.h>

gso_binding gso_bind_float(const char *name, float value)
{
    return (gso_binding){name, .type = GSO_VALUE_FLOAT, .value.floats = {value}};
}

gso_binding gso_bind_vec2(const char *name, float x, float y)
{
    return (gso_binding){name, .type = GSO_VALUE_VEC2, .value.floats = {x, y}};
}

gso_binding gso_bind_vec3(const char *name, float x, float y, float z)
{
    return (gso_binding){name, .type = GSO_VALUE_VEC3, .value.floats = {x, y, z}};
}

gso_binding gso_bind_vec4(const char *name, float x, float y, float z, float w)
{
    return (gso_binding){name, .type = GSO_VALUE_VEC4, .value.floats = {x, y, z, w}};
}

gso_binding gso_bind_int(const char *name, int32_t value)
{
    return (gso_binding){name, .type = GSO_VALUE_INT, .value.ints = {value}};
}

gso_binding gso_bind_ivec2(const char *name, int32_t x, int32_t y)
{
    return (gso_binding){name, .type = GSO_VALUE_IVEC2, .value.ints = {x, y}};
}

gso_binding gso_bind_ivec3(const char *name, int32_t x, int32_t y, int32_t z)
{
    return (gso_binding){name, .type = GSO_VALUE_IVEC3, .value.ints = {x, y, z}};
}

gso_binding gso_bind_ivec4(const char *name, int32_t x, int32_t y, int32_t z, int32_t w)
{
    return (gso_binding){name, .type = GSO_VALUE_IVEC4, .value.ints = {x, y, z, w}};
}

gso_binding gso_bind_uint(const char *name, uint32_t value)
{
    return (gso_binding){name, .type = GSO_VALUE_UINT, .value.uints = {value}};
}

gso_binding gso_bind_values(const char *name, gso_value_type type, const void *data, int count)
{
    const size_t size = count > 0 ? gso_value_type_size(type) * (size_t)count : 0;
    /* Without data the binding is left empty, and so is refused rather than taken as zeroes. */
    return (gso_binding){name, .type = data ? type : GSO_VALUE_NONE, .data = data, .size = size};
}

gso_binding gso_bind_block(const char *name, const void *data, size_t size)
{
    return (gso_binding){name, .data = data, .size = size};
}

gso_binding gso_bind_buffer(const char *name, gso_buffer buffer, gso_access access)
{
    return (gso_binding){name, .access = access, .range = {buffer}};
}

gso_binding gso_bind_range(const char *name, gso_buffer_range range, gso_access access)
{
    return (gso_binding){name, .access = access, .range = range};
}

gso_binding gso_bind_texture(const char *name, gso_texture texture, gso_sampler sampler)
{
    return (gso_binding){name, .access = GSO_ACCESS_READ, .texture = texture, .sampler = sampler};
}

gso_binding gso_bind_image(const char *name, gso_texture texture, int level, gso_access access)
{
    return (gso_binding){name, .access = access, .texture = texture, .level = level};
}
