/* Materials: glTF's metallic-roughness model and its extensions, with glTF's meanings. All colours
 * here are linear. A zeroed desc is white plastic. */
#ifndef GESSO_MATERIAL_H
#define GESSO_MATERIAL_H

#include <gesso/binding.h>

GSO_BEGIN_DECLARATIONS

/* Different textures in one material, its bindings included. Maps that have the same texture and
 * sampler count once. */
#define GSO_MAX_MATERIAL_TEXTURES 11
#define GSO_MAX_MATERIAL_BINDINGS 16

typedef struct gso_material {
    uint64_t id;
} gso_material;

/* A 2D texture that multiplies a factor. Colour maps are converted by the texture's tags. */
typedef struct gso_material_map {
    gso_texture texture; /* the material keeps it alive */
    gso_sampler sampler; /* Default: trilinear and repeating */
    int uv_set;
    gso_vec2 scale; /* UVs are scaled, rotated, then offset. All zeroes is (1, 1) */
    float rotation;
    gso_vec2 offset;
    uint64_t reserved[1];
} gso_material_map;

typedef enum gso_shading {
    GSO_SHADING_PBR = 0,
    GSO_SHADING_LAMBERT = 1, /* diffuse light only, which is much cheaper */
    GSO_SHADING_UNLIT = 2
} gso_shading;

typedef enum gso_transparency {
    GSO_TRANSPARENCY_OPAQUE = 0, /* alpha is ignored */
    GSO_TRANSPARENCY_MASK = 1,   /* pixels below `alpha_cutoff` are left out */
    GSO_TRANSPARENCY_BLEND = 2,  /* drawn last, from the farthest node to the nearest */
    /* These two are drawn among the blended, and cast no shadow. Alpha is their strength. */
    GSO_TRANSPARENCY_ADD = 3,      /* adds its light to what is behind */
    GSO_TRANSPARENCY_MULTIPLY = 4, /* filters what is behind by its base colour, and is not lit */
    /* Opaque, but only in a share of its pixels, which is alpha. It fades with no sorting. */
    GSO_TRANSPARENCY_DITHER = 5
} gso_transparency;

/* Turns a mesh's +Z toward the eye, about the mesh's origin. */
typedef enum gso_billboard {
    GSO_BILLBOARD_NONE = 0,
    GSO_BILLBOARD_FLAT = 1,   /* parallel to the picture, in place of the node's rotation */
    GSO_BILLBOARD_UPRIGHT = 2 /* turns only about its own Y axis, as a far tree does */
} gso_billboard;

typedef enum gso_depth_write {
    GSO_DEPTH_WRITE_DEFAULT = 0, /* unless it is blended, added or multiplied */
    GSO_DEPTH_WRITE_ON = 1,
    GSO_DEPTH_WRITE_OFF = 2
} gso_depth_write;

typedef struct gso_material_desc {
    gso_shading shading;
    gso_transparency transparency;
    gso_optional_float alpha_cutoff; /* Default: 0.5 */
    bool double_sided;

    gso_optional_color base_color; /* Default: white */
    gso_material_map base_color_map;
    float metallic;
    gso_optional_float roughness;            /* Default: 0.5 */
    gso_material_map metallic_roughness_map; /* roughness in green, metallic in blue */
    gso_material_map normal_map;             /* green points to the top of the texture */
    gso_optional_float normal_scale;         /* Default: 1 */
    gso_material_map occlusion_map;          /* red */
    gso_optional_float occlusion_strength;   /* Default: 1 */
    gso_vec3 emissive;                       /* may pass 1 */
    gso_material_map emissive_map;

    gso_optional_float ior;            /* Default: 1.5 */
    gso_optional_float specular;       /* Default: 1 */
    gso_material_map specular_map;     /* alpha */
    gso_optional_color specular_color; /* Default: white */
    gso_material_map specular_color_map;

    float clearcoat;
    gso_material_map clearcoat_map; /* red */
    float clearcoat_roughness;
    gso_material_map clearcoat_roughness_map; /* green */
    gso_material_map clearcoat_normal_map;
    gso_optional_float clearcoat_normal_scale; /* Default: 1 */

    gso_vec3 sheen_color;
    gso_material_map sheen_color_map;
    float sheen_roughness;
    gso_material_map sheen_roughness_map; /* alpha */

    float transmission;                   /* shows the opaque nodes behind */
    gso_material_map transmission_map;    /* red */
    float thickness;                      /* in the mesh's units; 0 is a thin wall */
    gso_material_map thickness_map;       /* green */
    gso_optional_color attenuation_color; /* what white becomes over the distance. Default: white */
    float attenuation_distance;           /* Default: infinite */

    /* Optional GLSL that defines `void gso_surface(inout gso_surface_data surface)`, to change
     * what the fields above gave before it is lit. docs/material-functions.md has the rest. */
    gso_shader_source surface;
    /* Values and textures for the uniforms of its GLSL. They are copied and kept alive. */
    const gso_binding *bindings;
    int binding_count;

    const char *label;
    bool internal; /* another object owns it: it is in no scope and no leak report */
    uint64_t reserved[10];

    float anisotropy;          /* stretches highlights along the tangent, as on brushed metal */
    float anisotropy_rotation; /* from the tangent toward the bitangent */
    gso_material_map anisotropy_map; /* a direction in red and green, and a strength in blue */

    /* A thin film, as on a soap bubble. Its thicknesses are in nanometres. */
    float iridescence;
    gso_optional_float iridescence_ior;           /* Default: 1.3 */
    gso_optional_float iridescence_thickness;     /* Default: 400 */
    gso_optional_float iridescence_thickness_min; /* where its map is 0. Default: 100 */
    gso_material_map iridescence_map;             /* red */
    gso_material_map iridescence_thickness_map;   /* green */

    float dispersion; /* splits the colours behind a volume: 20 over its Abbe number */

    /* The share of the diffuse light that leaves by the other side, as from a leaf. */
    float diffuse_transmission;
    gso_optional_color diffuse_transmission_color; /* Default: white */
    gso_material_map diffuse_transmission_map;     /* alpha */
    gso_material_map diffuse_transmission_color_map;

    /* Optional GLSL that defines `void gso_vertex(inout gso_vertex_data vertex)`, to move vertices
     * after morphing and skinning. It applies to shadows, depth and motion too. */
    gso_shader_source vertex;
    /* Optional GLSL that defines `vec3 gso_light(gso_surface_data surface, gso_light_data light)`:
     * what the surface reflects of one sun or lamp, in place of its shading's own answer. */
    gso_shader_source light;
    float bounds_margin; /* the farthest that `vertex` moves one, in the mesh's units */
    gso_billboard billboard;
    /* Alpha fades to 0 over this distance in front of the opaque nodes, so that smoke has no edge
     * where it meets them. For a blended, added or multiplied material. */
    float soft_distance;
    float depth_bias; /* its depth is tested and written as if it were this much nearer the eye */
    gso_depth_write depth_write;
    bool no_depth_test; /* it shows through whatever was drawn before it */
    bool no_decals;
    bool reserved_bytes[2];

    /* Baked light: the colour that a white matte surface shows. It takes the place of the diffuse
     * light from all around, and lamps, suns and reflections add to it. Its `uv_set` is usually 1,
     * and its default sampler clamps. */
    gso_material_map lightmap;
    gso_optional_float lightmap_intensity; /* multiplies it. Default: 1 */

    /* Its colour reaches the picture as it is: with no exposure, curve, bloom or blur. */
    bool no_tone_map;
    /* For specular-glossiness textures: only the alpha of `metallic_roughness_map` is read, and it
     * multiplies 1 - roughness. */
    bool glossiness_in_alpha;
    bool reserved_flags[6];
} gso_material_desc;

/* A fault in its GLSL is reported here, with its file and line. */
GSO_API gso_material gso_material_create(gso_context *ctx, const gso_material_desc *desc);

/* Replaces the whole description, for every node that uses it. The label stays as it was. */
GSO_API gso_result gso_material_update(gso_context *ctx, gso_material material,
                                       const gso_material_desc *desc);

/* The description, to change and pass to gso_material_update() or gso_material_create(). Its
 * pointers and handles are valid until the material is updated or destroyed. */
GSO_API gso_result gso_material_get_desc(gso_context *ctx, gso_material material,
                                         gso_material_desc *desc);

/* Replaces the binding of that name with one of the same type and size. Allocates nothing for a
 * value, so it suits those that change every frame. */
GSO_API gso_result gso_material_set_binding(gso_context *ctx, gso_material material,
                                            gso_binding binding);

/* Makes the handle stale at once. Nodes that use the material keep it alive. */
GSO_API gso_result gso_material_destroy(gso_context *ctx, gso_material material);

GSO_END_DECLARATIONS

#endif
