/* Models: glTF 2.0 files as meshes, materials and animations. docs/models.md lists the features.
 *
 *     gso_model model = gso_model_load(ctx, "fox.glb");
 *     gso_node fox = gso_model_instantiate(ctx, model, scene, NULL);
 *
 * To load without a pause, call gso_gltf_parse() on any thread, create a `deferred` model from the
 * result, and call gso_model_upload() once a frame. */
#ifndef GESSO_MODEL_H
#define GESSO_MODEL_H

#include <gesso/animation.h>
#include <gesso/ktx2.h>
#include <gesso/render.h>
#include <gesso/simplify.h>

GSO_BEGIN_DECLARATIONS

/* A file that has been checked and decoded into CPU memory. It never changes, so threads and
 * contexts can share it. */
typedef struct gso_gltf gso_gltf;

/* A file past one of these is refused with GSO_ERROR_LIMIT, before the memory is allocated. */
typedef struct gso_gltf_limits {
    size_t max_file_size; /* of each file that is read. Default: 1 GiB */
    /* Of all the CPU and GPU memory that parsing, one model and one instance take. Default: 4 GiB,
     * which leaves out the copies made of pixels, and those of geometry on the GPU. */
    uint64_t max_decoded_size;
    uint64_t max_image_pixels; /* in each image. Default: 2^28 */
    int max_json_depth;        /* Default: 64 */
    /* In any one list or accessor without data, and nodes in an instance, at whatever depth.
     * Default: 2^22 */
    int max_elements;
    uint64_t reserved[4];
} gso_gltf_limits;

typedef struct gso_gltf_desc {
    /* A .gltf or .glb file. With `data`, it only names the model and the folder of its URIs. */
    const char *path;
    const void *data; /* or the file's bytes; without `path`, its URIs must all be data: URIs */
    size_t size;
    bool allow_outside_folder; /* lets URIs be absolute paths, or climb out with ".." */
    gso_gltf_limits limits;
    gso_allocator allocator;
    gso_logger logger;
    gso_file_reader files;
    uint64_t reserved[7];
    /* Refuses the faults that are otherwise mended with a warning, such as a missing image. */
    bool strict;
    bool reserved_flags[6];
    /* Gives MikkTSpace tangents to the primitives that have a normal map and no tangents.
     * Otherwise each face takes them from its own UVs. Anisotropic ones always get them. */
    bool generate_tangents;
} gso_gltf_desc;

/* Needs no context. Returns NULL on failure, and the message gives the JSON path of the fault. */
GSO_API gso_gltf *gso_gltf_parse(const gso_gltf_desc *desc, gso_error *error);

/* NULL is ignored. */
GSO_API void gso_gltf_free(gso_gltf *gltf);

/* Its strings are valid while the file lives. */
typedef struct gso_gltf_info {
    const char *generator; /* either is NULL if the file has none */
    const char *copyright;
    const char *const *extensions_used;
    const char *const *extensions_required;
    int extensions_used_count;
    int extensions_required_count;
    uint64_t reserved[8];
} gso_gltf_info;

GSO_API gso_gltf_info gso_gltf_get_info(const gso_gltf *gltf);

/* The image that one of the file's textures shows, of those that it offers. */
typedef struct gso_gltf_texture_info {
    /* Its index in the file. It is -1, and the rest are zero, if there is no such texture, no
     * material uses it, or none of its images can be read. */
    int image;
    gso_image_codec codec;
    int width;
    int height;
    size_t file_size;
    const char *label; /* the image's name, or else its URI; valid while the file lives */
    uint64_t reserved[8];
} gso_gltf_texture_info;

GSO_API gso_gltf_texture_info gso_gltf_get_texture_info(const gso_gltf *gltf, int index);

typedef struct gso_model {
    uint64_t id;
} gso_model;

typedef struct gso_model_desc {
    const gso_gltf *gltf;   /* must live until the model is completely uploaded */
    bool deferred;          /* leaves all uploading to gso_model_upload() */
    bool no_texture_copies; /* saves CPU memory, but a context loss then blanks the textures */
    int max_texture_size;   /* larger images are shrunk, with a warning. Default: the device's */
    int max_anisotropy;     /* of texture filtering. Default: 1 */
    const char *label;      /* Default: the file's path */
    uint64_t reserved[7];
    gso_basis_target basis_target; /* for KHR_texture_basisu */
    bool reserved_flags[4];
} gso_model_desc;

GSO_API gso_model gso_model_create(gso_context *ctx, const gso_model_desc *desc);

/* Parses a file with the context's hooks and the default limits, and creates a model from it. */
GSO_API gso_model gso_model_load(gso_context *ctx, const char *path);

/* Uploads about `byte_budget` more bytes of a deferred model: never more, unless one row of a
 * texture (four of Basis) or one material is larger. `*complete` tells when it can be instantiated.
 */
GSO_API gso_result gso_model_upload(gso_context *ctx, gso_model model, size_t byte_budget,
                                    bool *complete);

/* As gso_node_generate_lods(), for every mesh of the model, and so for all its instances. */
GSO_API gso_result gso_model_generate_lods(gso_context *ctx, gso_model model,
                                           const gso_simplify_desc *desc);

/* Makes the handle stale at once. Its instances keep what they use alive. */
GSO_API gso_result gso_model_destroy(gso_context *ctx, gso_model model);

typedef struct gso_model_info {
    int scene_count;
    int default_scene;
    int animation_count;
    int material_count;
    int camera_count; /* of nodes that carry one */
    int light_count;
    int variant_count;
    const char *const *variant_names; /* these two are valid while the model lives */
    const char *label;
    uint64_t reserved[8];
} gso_model_info;

GSO_API gso_result gso_model_get_info(gso_context *ctx, gso_model model, gso_model_info *info);

typedef struct gso_instance_desc {
    /* The new node that the file's nodes go under. They get its layers, tint, data, draw_order,
     * casts_no_shadow and shadow_only. */
    gso_node_desc root;
    bool choose_scene; /* takes `scene_index` in place of the file's default scene */
    int scene_index;
    bool no_lights;     /* leaves out the file's lights */
    bool light_shadows; /* makes its directional and spot lights cast shadows */
    uint64_t reserved[7];
    bool point_shadows; /* and this, its point lights */
    bool reserved_flags[6];
    bool rigged; /* gives it a rig even with no skin or animation, to play those of other models */
} gso_instance_desc;

/* Adds the file's nodes to a scene, and returns their root, which owns the rig that the model's
 * animations play on. Instances share all GPU data. A node of several primitives gets a child for
 * each. `desc` may be NULL. On failure the scene is as it was. */
GSO_API gso_node gso_model_instantiate(gso_context *ctx, gso_model model, gso_scene scene,
                                       const gso_instance_desc *desc);

/* The model owns these, and they are valid while it lives. It is an error if there is no such
 * thing. Names are matched exactly, and the message for a wrong one lists the right ones. */
GSO_API gso_animation gso_model_animation(gso_context *ctx, gso_model model, int index);
GSO_API gso_animation gso_model_find_animation(gso_context *ctx, gso_model model, const char *name);
GSO_API gso_material gso_model_material(gso_context *ctx, gso_model model, int index);

/* One of the file's cameras, which follows its node in the instance whose root is given. */
GSO_API gso_result gso_model_get_camera(gso_context *ctx, gso_model model, gso_node root, int index,
                                        gso_camera *camera);

/* Gives an instance the materials of a KHR_materials_variants variant; NULL gives the defaults. */
GSO_API gso_result gso_model_set_variant(gso_context *ctx, gso_model model, gso_node root,
                                         const char *name);

/* The things in a file that can have metadata. Each is numbered as in the file's own list. */
typedef enum gso_gltf_kind {
    GSO_GLTF_FILE = 0, /* the root object; there is one of this, and of the next */
    GSO_GLTF_ASSET = 1,
    GSO_GLTF_SCENE = 2,
    GSO_GLTF_NODE = 3,
    GSO_GLTF_MESH = 4,
    GSO_GLTF_PRIMITIVE = 5, /* numbered through all the meshes */
    GSO_GLTF_MATERIAL = 6,
    GSO_GLTF_TEXTURE = 7,
    GSO_GLTF_IMAGE = 8,
    GSO_GLTF_SAMPLER = 9,
    GSO_GLTF_SKIN = 10,
    GSO_GLTF_CAMERA = 11, /* gso_model_get_camera() numbers the nodes that carry one instead */
    GSO_GLTF_LIGHT = 12,
    GSO_GLTF_ANIMATION = 13,
    GSO_GLTF_VARIANT = 14,
    GSO_GLTF_XMP_PACKET = 15
} gso_gltf_kind;

/* Its strings are valid while the file, the model or the node that was asked lives. */
typedef struct gso_metadata {
    int index;          /* -1 if there is no such thing, which sets no error */
    int count;          /* of its kind in the file */
    const char *name;   /* "" if it has none */
    const char *extras; /* valid JSON, exactly as the file has it, or NULL */
    const char *xmp;    /* likewise its KHR_xmp_json_ld packet */
    int mesh;           /* of a node or a primitive, or -1 */
    uint64_t reserved[7];
    int parent; /* of a node, or -1 */
    uint32_t reserved_word;
} gso_metadata;

/* The first needs no context. */
GSO_API gso_metadata gso_gltf_metadata(const gso_gltf *gltf, gso_gltf_kind kind, int index);
GSO_API gso_metadata gso_model_metadata(gso_context *ctx, gso_model model, gso_gltf_kind kind,
                                        int index);

/* Of what an instance's node was made from: its node, mesh, primitive, material, skin, camera,
 * light, scene, asset or file. It holds wherever the node is moved, and after the model is gone.
 * The root, and the children that are made for primitives and copies, are not nodes of the file. */
GSO_API gso_metadata gso_node_metadata(gso_context *ctx, gso_node node, gso_gltf_kind kind);

GSO_END_DECLARATIONS

#endif
