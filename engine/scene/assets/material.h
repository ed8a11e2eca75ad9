/* What a material holds, and what of it shaders are specialised for. */
#ifndef GESSO_SCENE_ASSETS_MATERIAL_H
#define GESSO_SCENE_ASSETS_MATERIAL_H

#include "kit/defines.h"
#include "kit/ranges.h"
#include "scene/assets/premultiplied.h"
#include "scene/assets/watch.h"
#include "scene/storage.h"

#include <gesso/extension.h>
#include <gesso/material.h>

/* From the most to the least visible. */
typedef enum gso_map {
    GSO_MAP_BASE_COLOR,
    GSO_MAP_NORMAL,
    GSO_MAP_METALLIC_ROUGHNESS,
    GSO_MAP_EMISSIVE,
    GSO_MAP_OCCLUSION,
    GSO_MAP_TRANSMISSION,
    GSO_MAP_DIFFUSE_TRANSMISSION,
    GSO_MAP_DIFFUSE_TRANSMISSION_COLOR,
    GSO_MAP_ANISOTROPY,
    GSO_MAP_IRIDESCENCE,
    GSO_MAP_IRIDESCENCE_THICKNESS,
    GSO_MAP_CLEARCOAT,
    GSO_MAP_SHEEN_COLOR,
    GSO_MAP_SPECULAR_COLOR,
    GSO_MAP_SPECULAR,
    GSO_MAP_THICKNESS,
    GSO_MAP_CLEARCOAT_NORMAL,
    GSO_MAP_CLEARCOAT_ROUGHNESS,
    GSO_MAP_SHEEN_ROUGHNESS,
    GSO_MAP_LIGHTMAP, /* last, since glTF has none */
    GSO_MAP_COUNT
} gso_map;

typedef struct gso_map_info {
    size_t offset; /* in gso_material_desc */
    const char *field;
    const char *define;
    bool is_color;
} gso_map_info;

const gso_map_info *gso_map_describe(gso_map map);

static inline gso_material_map *gso_material_desc_map(gso_material_desc *desc, gso_map map)
{
    return (void *)((char *)desc + gso_map_describe(map)->offset);
}

/* The same values are in shaders/scene/conversion.glsl. */
enum {
    GSO_CONVERT_SRGB = 1,
    GSO_CONVERT_PREMULTIPLIED = 2,
    GSO_NO_MIPMAPS = 4,
    GSO_CONVERT_BOTTOM_UP = 8 /* only for a binding: a map's UVs are flipped instead */
};

/* Has no padding, since it is part of a cache key. */
typedef struct gso_material_features {
    uint8_t glsl_hash[8];
    uint8_t has_surface; /* also with only a light function */
    uint8_t has_vertex;
    uint8_t has_light;
    uint8_t may_discard; /* its surface function may leave out pixels */
    uint8_t reads_data;  /* of its node */
    uint8_t reads_depth; /* these two are of the opaque nodes behind it */
    uint8_t reads_light;
    uint8_t soft;
    uint8_t billboard;
    uint8_t biased;
    uint8_t keeps_depth; /* it writes none */
    uint8_t no_depth_test;
    uint8_t no_decals;
    uint8_t shading;
    uint8_t transparency;
    uint8_t double_sided;
    uint8_t no_tone_map;
    uint8_t clearcoat;
    uint8_t sheen;
    uint8_t anisotropy;
    uint8_t iridescence;
    uint8_t transmission;
    uint8_t dispersion;
    uint8_t diffuse_transmission;
    uint8_t glossiness_in_alpha;
    uint8_t unlit_emission; /* it is lit, but on lines or points that have no normals */
    uint8_t texture_count;
    struct gso_map_features {
        uint8_t texture; /* counts from 1, and is 0 without a map */
        uint8_t uv_set;
        uint8_t conversion;
    } maps[GSO_MAP_COUNT];
} gso_material_features;

static_assert(_Alignof(gso_material_features) == 1, "a cache key must have no padding");

typedef struct gso_held_texture {
    gso_texture texture;
    gso_sampler sampler;
} gso_held_texture;

/* The numbers of a material that are going to change, and that its features otherwise follow. */
enum {
    GSO_VARIES_CLEARCOAT = 1 << 0,
    GSO_VARIES_SHEEN = 1 << 1,
    GSO_VARIES_ANISOTROPY = 1 << 2,
    GSO_VARIES_IRIDESCENCE = 1 << 3,
    GSO_VARIES_TRANSMISSION = 1 << 4,
    GSO_VARIES_DISPERSION = 1 << 5,
    GSO_VARIES_DIFFUSE_TRANSMISSION = 1 << 6,
    GSO_VARIES_CUTOFF = 1 << 7,
    GSO_VARIES_UVS = 1 << 8
};

/* Everything that an update replaces. The handles and pointers in `desc` are its own. */
typedef struct gso_material_state {
    gso_material_features features;
    unsigned varying;        /* GSO_VARIES_ flags, which an update keeps */
    uint32_t bottom_up_maps; /* a bit for each */
    bool may_read_view;      /* its shadow may depend on the camera, */
    bool may_read_time;      /* or on the scene's clock */
    bool sways;              /* its vertex function reads that clock */
    bool vertex_needs_stage; /* these two: it would not work in a compute shader */
    bool surface_needs_stage;
    gso_premultiplied_copy *premultiplied;            /* of the base colour's texture, or NULL */
    gso_binding textures[GSO_MAX_MATERIAL_TEXTURES];  /* to bind, with that copy among them */
    gso_held_texture held[GSO_MAX_MATERIAL_TEXTURES]; /* the maps' own */
    gso_binding *bindings;                            /* desc.bindings, to write to */
    gso_material_desc desc;
} gso_material_state;

/* The block gso_material_block in shaders/scene/material_block.glsl. */
typedef struct gso_material_block {
    gso_color base_color;
    gso_vec3 emissive;
    float alpha_cutoff;
    gso_vec3 specular_color;
    float specular;
    gso_vec3 sheen_color;
    float sheen_roughness;
    gso_vec3 absorption;
    float thickness;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float ior;
    float transmission;
    float lightmap_intensity;
    float base_color_last_level; /* of its texture */
    float padding;
    gso_vec2 anisotropy_direction;
    float anisotropy;
    float dispersion;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness_min;
    float iridescence_thickness;
    gso_vec3 diffuse_transmission_color;
    float diffuse_transmission;
    gso_vec4 uv_rows[GSO_MAP_COUNT][2];
    float soft_distance;
    float depth_bias;
    uint32_t binding_tags[2]; /* four bits of GSO_CONVERT_ flags for each binding */
} gso_material_block;

static_assert(offsetof(gso_material_block, uv_rows) == 11 * sizeof(gso_vec4) &&
                  sizeof(gso_material_block) == (11 + 40 + 1) * sizeof(gso_vec4),
              "shaders/scene/material_block.glsl has this layout");

typedef struct gso_material_data {
    uint32_t serial;   /* its place in the order of creation, which is the order of drawing */
    uint32_t revision; /* rises whenever a value or a binding changes */
    gso_range row;     /* in the context's table */
    struct gso_material_table *table;
    gso_list watchers; /* told when its features change, or how far it moves vertices */
    gso_link in_table; /* if it has GLSL */
    gso_link in_changed;
    gso_material_state state;
    gso_material_block block;
} gso_material_data;

extern const gso_object_type gso_material_type;

/* For a material that is soft already. It allocates nothing. */
gso_result gso_material_set_soft_distance(gso_context *ctx, gso_material_data *material,
                                          float distance);

/* An internal copy whose features suit any value of the numbers that `varying` names. It has the
 * original's place in the order of drawing. */
gso_material gso_material_copy_to_vary(gso_context *ctx, gso_material original, unsigned varying);

/* For after factors or the transforms of maps have been changed in `state.desc` itself. It cannot
 * fail and does no GPU work: that is left to the second, which a render calls. */
void gso_material_numbers_changed(gso_material_data *material);
gso_result gso_materials_upload_changes(gso_context *ctx);

/* From one material's block to the next, in the buffer that has them all. */
size_t gso_material_row_size(const gso_context *ctx);

/* Where its block is on the GPU, until another material is created. */
gso_buffer_range gso_material_block_range(const gso_context *ctx,
                                          const gso_material_data *material);

/* Whether it decides for each pixel if there is a surface, so that depth alone depends on it. */
static inline bool gso_material_cuts(const gso_material_features *features)
{
    return features->transparency != GSO_TRANSPARENCY_OPAQUE || features->may_discard;
}

static inline bool gso_material_blends(const gso_material_features *features)
{
    return features->transparency == GSO_TRANSPARENCY_BLEND ||
           features->transparency == GSO_TRANSPARENCY_ADD ||
           features->transparency == GSO_TRANSPARENCY_MULTIPLY;
}

/* Whether its vertices are drawn anywhere but where their mesh and node put them. */
static inline bool gso_material_moves_vertices(const gso_material_features *features)
{
    return features->has_vertex || features->billboard || features->biased;
}

/* How many more textures it could have. */
int gso_material_spare_textures(const gso_material_state *state);

/* The GSO_CONVERT_ flags that turn a texture's texels into linear, straight colour. */
uint8_t gso_color_conversion(const gso_texture_info *texture);

/* Adds the material's defines to a list, and compiles mesh.vert and mesh.frag with them. The GLSL
 * is that of `functions`, which is NULL without a material. `kernel` is NULL, or the source of a
 * compute shader that includes the two. */
gso_program gso_material_compile(gso_context *ctx, const gso_material_features *features,
                                 const gso_material_desc *functions, gso_define_list *defines,
                                 const char *kernel, bool asynchronous);

/* Compiles a material's own GLSL, checks its bindings against it, and notes what it depends on. */
gso_result gso_material_try_functions(gso_context *ctx, gso_material_state *material);

/* Notes that again for every material, if a shader's file has been reloaded since the last call. */
gso_result gso_materials_follow_reloads(gso_context *ctx);

/* Checks `desc` and copies it into a state that is zeroed but for `varying`, and must be freed even
 * if this fails. */
gso_result gso_material_state_build(gso_context *ctx, const gso_material_desc *desc,
                                    gso_material_state *state, gso_material_block *block);
void gso_material_state_free(gso_context *ctx, gso_material_state *state);

/* These bring a block up to date with the state's desc: all of it, or the transforms of its maps.
 */
void gso_material_refresh_block(gso_material_state *state, gso_material_block *block);
void gso_material_refresh_uvs(gso_material_state *state, gso_material_block *block);

/* material_functions.c: a material's own GLSL, and its bindings. */

static inline bool gso_material_has_functions(const gso_material_features *features)
{
    return features->has_surface || features->has_vertex;
}

gso_result gso_material_copy_functions(gso_context *ctx, gso_material_state *state,
                                       const gso_material_desc *desc, gso_material_block *block);
void gso_material_free_functions(gso_context *ctx, gso_material_state *state);

/* Also brings the block's tags up to date. */
gso_result gso_material_rebind(gso_context *ctx, gso_material_state *state, gso_binding given,
                               gso_material_block *block);

/* Steps of gso_material_state_build(). The second comes last, and has a masked or blended base
 * colour read from a premultiplied copy. */
gso_result gso_material_add_maps(gso_context *ctx, gso_material_state *state,
                                 gso_material_block *block);
gso_result gso_material_premultiply(gso_context *ctx, gso_material_state *state,
                                    const gso_material_block *block, int spare_textures);
gso_result gso_material_too_many_textures(gso_context *ctx);

/* Replaces the user's two handles with shared ones, or with null where that fails.
 * gso_material_get_desc() lends them. */
gso_result gso_material_share_texture(gso_context *ctx, gso_texture *texture, gso_sampler *sampler);

#endif
