/* The structs that the scene's shaders read. Every position in them is an offset from an eye. */
#ifndef GESSO_SCENE_RENDER_BLOCKS_H
#define GESSO_SCENE_RENDER_BLOCKS_H

#include "scene/render/plan.h"

enum {
    GSO_MAX_SUNS = 4,       /* further directional lights go with the point and spot lights */
    GSO_BLOCK_LAMPS = 128,  /* the records that are in a uniform block, which is quicker to read */
    GSO_MOST_LAMP_FACES = 6 /* those of a cube */
};

/* What is the same for every draw of a render. */
typedef struct gso_frame_block {
    gso_mat4 view_projection;
    gso_vec3 eye;      /* in the world, for surface functions */
    float perspective; /* 1, or 0 for an orthographic view */
    gso_vec3 forward;
    float exposure;
    gso_vec3 ambient;
    float environment_intensity;   /* 0 without one */
    gso_vec2 environment_rotation; /* cosine and sine */
    float environment_last_level;
    float backdrop_gain;                   /* turns the backdrop's texels into light */
    gso_vec4 sun_directions[GSO_MAX_SUNS]; /* toward the light; the first may cast shadows */
    gso_vec4 sun_colors[GSO_MAX_SUNS];
    gso_vec3 cluster_slicing; /* a depth is in slice log2((depth - x) * y + 1) * z */
    float light_start; /* the texel of the light table where its records start; 0 without lamps */
    float cascade_ends[GSO_MAX_CASCADES];   /* depths; the last cascade has no end */
    float cascade_texels[GSO_MAX_CASCADES]; /* in world units */
    float cascade_tiles[GSO_MAX_CASCADES];
    float shadow_texel; /* as a share of a layer */
    float shadow_bias;
    float shadow_distance; /* 0 if the sun casts none */
    float backdrop_levels;
    float upside_down; /* 1 if the picture will be flipped on its way to the target, or 0 */
    int32_t sun_count;
    gso_vec2 lighting_texel; /* as a share of the lighting atlas */
    gso_vec4 cluster_grid;   /* a pixel of the target is in column and row (pixel - xy) * zw */
    gso_mat4 cascade_matrices[GSO_MAX_CASCADES];
    float cascade_blends[GSO_MAX_CASCADES]; /* the depths where each starts to give way */
    float sun_spread;                       /* the tangent of the first sun's angular radius */
    float shadows_fade;                     /* 1 or 0 */
    float sample_spread; /* a multisampled pixel's width at a depth of 1, or at any; else 0 */
    float pixel_size;    /* the same of the target's pixels, multisampled or not */
    gso_vec3 right;
    float time; /* the scene's */
    gso_vec3 up;
    float past_time;      /* at the history's last render */
    int32_t sample_index; /* as the job's */
    int32_t decal_start;  /* the texel of the light table where their records start; 0 for none */
    float weight_depth;   /* at which a surface that is blended in no order has a weight of 1 */
    float flipped_rows; /* of a picture that is upside down, or 0; set along with `cluster_grid` */
} gso_frame_block;

static_assert(offsetof(gso_frame_block, sun_directions) == 8 * sizeof(gso_vec4) &&
                  offsetof(gso_frame_block, cascade_ends) == 17 * sizeof(gso_vec4) &&
                  offsetof(gso_frame_block, cascade_matrices) == 23 * sizeof(gso_vec4) &&
                  sizeof(gso_frame_block) == 28 * sizeof(gso_vec4) + 4 * sizeof(gso_mat4),
              "shaders/scene/frame.glsl has this layout");

/* Where one pass looks from. */
typedef struct gso_view_block {
    gso_mat4 view_projection;
    gso_vec4 origin; /* these two are a gso_precise_point */
    gso_vec4 origin_remainder;
    gso_vec4 from_camera;
} gso_view_block;

static_assert(sizeof(gso_view_block) == 7 * sizeof(gso_vec4),
              "shaders/scene/view.glsl has this layout");

/* A point light without a shadow needs only the first half. */
typedef struct gso_light_record {
    gso_vec3 position;          /* of a directional light: the unit vector toward it */
    float inverse_range_square; /* 0 for a directional light */
    gso_vec3 color;
    float cone_scale; /* 0 unless it is a spot light */
    gso_vec3 axis;
    float cone_offset;
    float shadow;       /* the number of its gso_shadow_record, or -1 */
    float shadow_texel; /* in world units, for each unit along a tile's axis */
    float shadow_strength;
    float source_radius;
} gso_light_record;

static_assert(sizeof(gso_light_record) == 4 * GSO_TEXEL_SIZE,
              "shaders/scene/lights.glsl has this layout");

/* Where a lamp's tiles are. These follow the lights' records in the block of lamps. Lengths are
 * shares of a layer. */
typedef struct gso_shadow_record {
    float scale;   /* from a tile's middle, for a slope of 1 */
    float limit;   /* how far from there the filter may be centred */
    float is_cube; /* 1 or 0 */
    float padding;
    gso_quat rotation; /* from the world's axes to those of a spot light's tile; none for a cube */
    /* A tile's middle, with its layer added to x. At a distance d along its axis it holds the depth
     * z + w / d. */
    gso_vec4 faces[GSO_MOST_LAMP_FACES];
} gso_shadow_record;

static_assert(sizeof(gso_shadow_record) == 8 * sizeof(gso_vec4),
              "shaders/scene/shadow.glsl has this layout");
static_assert(GSO_BLOCK_LAMPS * sizeof(gso_light_record) +
                      GSO_MAX_SHADOWED_LAMPS * sizeof(gso_shadow_record) <=
                  16384,
              "ES 3.0 promises no larger block");

#endif
