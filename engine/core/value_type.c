/* The types of a program's plain uniforms. */
#include "core/program.h"

static const struct {
    const char *name;
    size_t size;
} value_types[] = {
    {"none", 0},   {"float", 4},  {"vec2", 8},   {"vec3", 12}, {"vec4", 16}, {"int", 4},
    {"ivec2", 8},  {"ivec3", 12}, {"ivec4", 16}, {"uint", 4},  {"uvec2", 8}, {"uvec3", 12},
    {"uvec4", 16}, {"mat2", 16},  {"mat3", 36},  {"mat4", 64},
};

const char *gso_value_type_name(gso_value_type type)
{
    return (unsigned)type <= GSO_VALUE_MAT4 ? value_types[type].name : "unknown";
}

size_t gso_value_type_size(gso_value_type type)
{
    return (unsigned)type <= GSO_VALUE_MAT4 ? value_types[type].size : 0;
}
