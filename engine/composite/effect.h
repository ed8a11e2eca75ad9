/* The effect object: a user's source, kept to be compiled into passes. */
#ifndef GESSO_COMPOSITE_EFFECT_H
#define GESSO_COMPOSITE_EFFECT_H

#include <gesso/effect.h>

typedef struct gso_effect_data {
    uint64_t id; /* its first handle, which no other object will ever have */
    gso_shader_source source;
    gso_define *defines;
    int define_count;
} gso_effect_data;

#endif
