/* What shaders read of fog, indirect light and reflections. Positions are offsets from the eye. */
#ifndef GESSO_SCENE_RENDER_INDIRECT_BLOCK_H
#define GESSO_SCENE_RENDER_INDIRECT_BLOCK_H

#include <gesso/reflections.h>

#include <assert.h>
#include <stddef.h>

typedef struct gso_grid_record {
    gso_vec3 origin; /* the first probe */
    float inverse_spacing;
    gso_vec3 counts;
    float first_layer; /* of its pages in the lighting atlas */
} gso_grid_record;

typedef struct gso_probe_record {
    gso_vec3 least; /* this and `most` are its box */
    float first_layer;
    gso_vec3 most;
    float last_level;
    gso_vec3 position;
    float gain;
    gso_vec4 fade; /* x is 1 over the distance */
} gso_probe_record;

typedef struct gso_surroundings_block {
    gso_vec3 fog_color;
    float fog_density; /* 0 without fog */
    float fog_start;
    float fog_falloff;
    float fog_eye_height; /* above the fog's `height` */
    float fog_from_sky;   /* 1 or 0 */
    gso_vec4 fog_plane;   /* there is no fog behind it; all zeroes for none */
    gso_grid_record grid;
    float bounce_gain;      /* turns the probes' texels into light */
    float pixels_in_radian; /* or in a unit of an orthographic view */
    float traced_roughness;
    int32_t trace_steps;
    gso_mat4 mirror_view_projection;
    gso_vec4 mirror_plane; /* all zeroes while it is out of sight */
    float mirror_gain;
    float mirror_tolerance;
    float mirror_scale;
    int32_t probe_count;
    gso_probe_record probes[GSO_MAX_REFLECTION_PROBES]; /* the top one first */
} gso_surroundings_block;

static_assert(offsetof(gso_surroundings_block, mirror_view_projection) == 6 * sizeof(gso_vec4) &&
                  offsetof(gso_surroundings_block, probes) == 12 * sizeof(gso_vec4) &&
                  sizeof(gso_surroundings_block) == (12 + 16 * 4) * sizeof(gso_vec4),
              "shaders/scene/indirect/block.glsl has this layout");

#endif
