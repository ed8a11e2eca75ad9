/* The files under shaders/, embedded at build time. */
#ifndef GESSO_CORE_SHADER_BUILTIN_SHADERS_H
#define GESSO_CORE_SHADER_BUILTIN_SHADERS_H

typedef struct gso_builtin_shader {
    const char *name; /* as it is included, such as "gesso/lib/color.glsl" */
    const char *code;
} gso_builtin_shader;

extern const gso_builtin_shader gso_builtin_shaders[];
extern const int gso_builtin_shader_count;

#endif
