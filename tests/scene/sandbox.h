/* A scene that is edited at random, beside a plain record of what it should hold. A second scene
 * built from the record has no history, so any stale cache in the first shows as a difference. */
#ifndef GESSO_TESTS_SCENE_SANDBOX_H
#define GESSO_TESTS_SCENE_SANDBOX_H

#include "fixtures.h"

enum {
    NONE = -1,
    SANDBOX_ACTORS = 48, /* the first nodes, which get every kind of edit; the rest are a crowd */
    SANDBOX_CROWD = 4400,
    SANDBOX_NODES = SANDBOX_ACTORS + SANDBOX_CROWD,
    SANDBOX_ASSETS = 6, /* meshes, and as many materials */
    SANDBOX_NAMES = 5,
    SANDBOX_JOINTS = 2,
    SANDBOX_WEIGHTS = 2,
    MASK_TEXELS = 4,
    FLOOR_DEPTH = 8 /* below the origin, around which the nodes are */
};

typedef enum mesh_kind {
    MESH_INDEXED,
    MESH_UNINDEXED,
    MESH_COLORED, /* in another arena */
    MESH_MORPHED,
    MESH_SKINNED, /* and morphed */
    MESH_KIND_COUNT
} mesh_kind;

typedef enum material_kind {
    MATERIAL_MATTE,
    MATERIAL_TWO_SIDED,
    MATERIAL_MASKED,
    MATERIAL_BLENDED,
    MATERIAL_GLASS,
    MATERIAL_KIND_COUNT
} material_kind;

/* A double pyramid with uneven corners. */
typedef struct mesh_record {
    mesh_kind kind;
    int sides;
    uint64_t seed;
} mesh_record;

typedef struct material_record {
    material_kind kind;
    gso_color color;
} material_record;

typedef struct skin_record {
    int joints[SANDBOX_JOINTS];
    gso_vec3 shift; /* of its inverse bind matrices */
} skin_record;

/* Nodes, meshes, materials and names are given by their numbers, or NONE. */
typedef struct node_record {
    bool alive;
    int parent;
    int birth; /* orders it among its siblings */
    gso_transform local;
    int mesh;
    int material;
    int name;
    gso_color tint;
    gso_light light;
    uint32_t layers;
    bool hidden;
    bool casts_no_shadow;
    bool has_weights;
    float weights[SANDBOX_WEIGHTS];
    bool has_skin;
    skin_record skin;
} node_record;

typedef struct scene_record {
    node_record nodes[SANDBOX_NODES];
    mesh_record meshes[SANDBOX_ASSETS];
    material_record materials[SANDBOX_ASSETS];
    uint8_t mask[MASK_TEXELS][4];
    gso_vec3 origin;
    gso_vec3 sun_direction;
} scene_record;

/* The handles of one scene. A mesh or a material is null once only nodes keep it alive. */
typedef struct scene_copy {
    gso_scene scene;
    gso_node root; /* the parent of nodes that have none; null for a scene at the world's origin */
    gso_node sun;
    gso_node nodes[SANDBOX_NODES];
    gso_mesh meshes[SANDBOX_ASSETS];
    gso_material materials[SANDBOX_ASSETS];
    gso_texture mask;
} scene_copy;

typedef struct sandbox {
    void **state;
    gso_context *ctx;
    uint64_t seed;
    bool short_of_memory; /* some allocations fail, and a refused edit must change nothing */
    int births;
    scene_record record;
    scene_copy edited;
    gso_render_desc render;
} sandbox;

/* sandbox.c */

extern const char *const sandbox_names[SANDBOX_NAMES];

void sandbox_build(gso_context *ctx, const scene_record *record, scene_copy *copy);

/* These create the asset if its handle is null, and otherwise update it. */
gso_result sandbox_put_mesh(gso_context *ctx, mesh_record record, gso_mesh *mesh);
gso_result sandbox_put_material(gso_context *ctx, material_record record, gso_texture mask,
                                gso_material *material);

gso_node sandbox_parent(const scene_copy *copy, int parent);
gso_node_desc sandbox_node_desc(const scene_copy *copy, const node_record *node);
gso_result sandbox_set_skin(gso_context *ctx, const scene_copy *copy, int node, skin_record skin);
gso_light sandbox_sun(gso_vec3 direction);

/* sandbox_edits.c */

int sandbox_below(sandbox *box, int count);
float sandbox_between(sandbox *box, float low, float high);
gso_vec3 sandbox_point(sandbox *box, float reach);

/* Fills in the record's assets, and builds the scene, with no nodes. */
void sandbox_open(sandbox *box);
void sandbox_edit(sandbox *box);

/* Creates or destroys nodes of the crowd until it has this many. */
void sandbox_resize_crowd(sandbox *box, int count);

#endif
