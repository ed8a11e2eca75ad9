/* From the corners of a level's triangles to a compact mesh. */
#include "scene/simplify/simplifier.h"

#ifdef GSO_HAS_MESHOPT

#include "base/error.h"
#include "base/memory.h"

#include <meshoptimizer.h>

static_assert(sizeof(gso_corner) == 20, "corners are compared as bytes, so they have no padding");

enum {
    MOST_ARRAYS = GSO_ATTRIBUTE_COUNT + 7
};

typedef struct builder {
    gso_context *ctx;
    const gso_mesh_data *mesh;
    const gso_corner *vertices;
    gso_mesh_desc desc;
    void *arrays[MOST_ARRAYS];
    int array_count;
    bool out_of_memory;
} builder;

/* It lasts until the mesh has been created. */
static void *add_array(builder *build, size_t count, size_t size)
{
    assert(build->array_count < MOST_ARRAYS);
    void *array = gso_allocate_zeroed(gso_context_allocator(build->ctx), count, size);
    build->arrays[build->array_count++] = array;
    build->out_of_memory |= !array;
    return array;
}

static const void *copy_attribute(builder *build, gso_attribute attribute)
{
    if (!gso_vertex_value(build->mesh, attribute, 0)) {
        return NULL;
    }
    const size_t size = gso_attribute_size(attribute);
    char *array = add_array(build, (size_t)build->desc.vertex_count, size);
    for (size_t i = 0; array && i < (size_t)build->desc.vertex_count; i++) {
        const gso_corner *vertex = &build->vertices[i];
        const uint32_t source = attribute >= GSO_ATTRIBUTE_COLOR ? vertex->look : vertex->shape;
        memcpy(array + i * size,
               attribute == GSO_ATTRIBUTE_NORMAL ? &vertex->normal
                                                 : gso_vertex_value(build->mesh, attribute, source),
               size);
    }
    return array;
}

static void copy_influences(builder *build)
{
    const size_t each = 2 * build->mesh->layout.influence_texels;
    const size_t count = (size_t)build->desc.vertex_count * each;
    uint16_t *joints = add_array(build, count, sizeof *joints);
    float *weights = add_array(build, count, sizeof *weights);
    for (size_t i = 0; joints && weights && i < count; i++) {
        const gso_vec2 influence =
            gso_vertex_influences(build->mesh, build->vertices[i / each].shape)[i % each];
        joints[i] = (uint16_t)influence.x;
        weights[i] = influence.y;
    }
    build->desc.joints = joints;
    build->desc.weights = weights;
    build->desc.influence_count = (int)each;
}

/* Takes its room from `*unused`. */
static const void *copy_offsets(const builder *build, size_t target, gso_attribute attribute,
                                char **unused)
{
    if (!gso_mesh_morph_offset(build->mesh, target, 0, attribute)) {
        return NULL;
    }
    const size_t size = gso_morph_offset_size(attribute);
    const char *offsets = *unused;
    for (int i = 0; i < build->desc.vertex_count; i++, *unused += size) {
        const gso_corner *vertex = &build->vertices[i];
        const uint32_t source = attribute >= GSO_ATTRIBUTE_COLOR ? vertex->look : vertex->shape;
        memcpy(*unused, gso_mesh_morph_offset(build->mesh, target, source, attribute), size);
    }
    return offsets;
}

static void copy_morph_targets(builder *build)
{
    const gso_mesh_layout *layout = &build->mesh->layout;
    gso_morph_target *targets = add_array(build, layout->morph_count, sizeof *targets);
    gso_morph_attributes *looks = add_array(build, layout->morph_count, sizeof *looks);
    char *unused = add_array(build, (size_t)build->desc.vertex_count,
                             layout->morph_count * layout->morph_texels * sizeof(gso_vec4));
    for (size_t i = 0; targets && looks && unused && i < layout->morph_count; i++) {
        targets[i].positions = copy_offsets(build, i, GSO_ATTRIBUTE_POSITION, &unused);
        targets[i].normals = copy_offsets(build, i, GSO_ATTRIBUTE_NORMAL, &unused);
        targets[i].tangents = copy_offsets(build, i, GSO_ATTRIBUTE_TANGENT, &unused);
        targets[i].attributes = &looks[i];
        looks[i].colors = copy_offsets(build, i, GSO_ATTRIBUTE_COLOR, &unused);
        for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
            looks[i].uvs[set] =
                copy_offsets(build, i, (gso_attribute)(GSO_ATTRIBUTE_UV0 + set), &unused);
        }
    }
    build->desc.morph_targets = targets;
    build->desc.morph_target_count = (int)layout->morph_count;
}

/* Merges equal corners, and orders triangles and vertices for the GPU's caches. */
static void index_corners(builder *build, gso_corner *corners, size_t count)
{
    uint32_t *indices = add_array(build, count, sizeof *indices);
    if (!indices) {
        return;
    }
    const size_t unique =
        meshopt_generateVertexRemap(indices, NULL, count, corners, count, sizeof *corners);
    meshopt_remapVertexBuffer(corners, corners, count, sizeof *corners, indices);
    meshopt_optimizeVertexCache(indices, indices, count, unique);
    build->desc.vertex_count =
        (int)meshopt_optimizeVertexFetch(corners, indices, count, corners, unique, sizeof *corners);
    build->desc.indices = indices;
    build->desc.index_count = (int)count;
}

gso_result gso_create_level_mesh(const gso_simplifier *simplifier, gso_corner *corners,
                                 gso_mesh *level)
{
    const gso_mesh_data *mesh = simplifier->mesh;
    builder build = {
        simplifier->ctx, mesh, corners, {.label = gso_object_label(mesh), .internal = true}};
    index_corners(&build, corners, simplifier->triangles.count);
    build.desc.positions = copy_attribute(&build, GSO_ATTRIBUTE_POSITION);
    build.desc.normals = copy_attribute(&build, GSO_ATTRIBUTE_NORMAL);
    build.desc.tangents = copy_attribute(&build, GSO_ATTRIBUTE_TANGENT);
    build.desc.colors = copy_attribute(&build, GSO_ATTRIBUTE_COLOR);
    for (int set = 0; set < GSO_MAX_UV_SETS; set++) {
        build.desc.uvs[set] = copy_attribute(&build, (gso_attribute)(GSO_ATTRIBUTE_UV0 + set));
    }
    if (mesh->layout.influence_texels > 0) {
        copy_influences(&build);
    }
    if (mesh->layout.morph_count > 0) {
        copy_morph_targets(&build);
    }
    *level = build.out_of_memory ? (gso_mesh){0} : gso_mesh_create(build.ctx, &build.desc);
    for (int i = 0; i < build.array_count; i++) {
        gso_scene_free(build.ctx, build.arrays[i]);
    }
    return build.out_of_memory ? gso_scene_out_of_memory(build.ctx)
                               : gso_scene_created(build.ctx, level->id);
}

#endif
