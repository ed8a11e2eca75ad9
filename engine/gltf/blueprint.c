#include "gltf/blueprint.h"

/* Points an array's pointer at a copy. */
#define REHOME(arena, items, count)                                                                \
    ((items) = gso_arena_copy((arena), (items), (size_t)(count), sizeof *(items)))

bool gso_blueprint_copy(gso_arena *arena, const gso_blueprint *source, gso_blueprint *copy)
{
    *copy = *source;
    REHOME(arena, copy->nodes, copy->node_count);
    REHOME(arena, copy->parts, copy->part_count);
    REHOME(arena, copy->skins, copy->skin_count);
    REHOME(arena, copy->scenes, copy->scene_count);
    REHOME(arena, copy->lights, copy->light_count);
    REHOME(arena, copy->cameras, copy->camera_count);
    REHOME(arena, copy->variant_names, copy->variant_count);
    REHOME(arena, copy->properties, copy->property_count);
    if (arena->failed) {
        return false;
    }
    for (int i = 0; i < copy->node_count; i++) {
        gso_gltf_node *node = &copy->nodes[i];
        node->name = gso_arena_copy_string(arena, node->name);
        REHOME(arena, node->weights, node->weight_count);
        REHOME(arena, node->copies, node->copy_count);
    }
    for (int i = 0; i < copy->part_count; i++) {
        REHOME(arena, copy->parts[i].mappings, copy->parts[i].mapping_count);
    }
    for (int i = 0; i < copy->skin_count; i++) {
        gso_gltf_skin *skin = &copy->skins[i];
        REHOME(arena, skin->joints.nodes, skin->joints.count);
        REHOME(arena, skin->inverse_bind_matrices, skin->joints.count);
    }
    for (int i = 0; i < copy->scene_count; i++) {
        REHOME(arena, copy->scenes[i].nodes, copy->scenes[i].count);
    }
    for (int i = 0; i < copy->variant_count; i++) {
        copy->variant_names[i] = gso_arena_copy_string(arena, copy->variant_names[i]);
    }
    for (int i = 0; i < copy->property_count; i++) {
        REHOME(arena, copy->properties[i].nodes.nodes, copy->properties[i].nodes.count);
    }
    return !arena->failed;
}

int gso_blueprint_next(const gso_blueprint *blueprint, int root, int node)
{
    const int child = blueprint->nodes[node].first_child;
    return child != GSO_GLTF_NONE ? child : gso_blueprint_skip(blueprint, root, node);
}

int gso_blueprint_skip(const gso_blueprint *blueprint, int root, int node)
{
    const gso_gltf_node *nodes = blueprint->nodes;
    while (node != root && nodes[node].next_sibling == GSO_GLTF_NONE) {
        node = nodes[node].parent;
    }
    return node == root ? GSO_GLTF_NONE : nodes[node].next_sibling;
}
