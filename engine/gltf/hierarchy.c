/* The trees that nodes form, and scenes. Nothing here recurses, so a tree may be of any depth. */
#include "gltf/parser.h"

#include "base/error.h"

#include <stdlib.h>

/* When every tree is walked parents first, a node's descendants come straight after it. */
typedef struct walk_place {
    int order; /* counts from 1, and is 0 for a node that no root leads to */
    int last_descendant;
} walk_place;

typedef struct scene_entry {
    walk_place place;
    int position; /* in the scene's list */
} scene_entry;

static gso_result link_children(gso_parser *parser, gso_json_value object, int parent)
{
    gso_json *json = &parser->json;
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list children = gso_json_array(json, object, "children");
    int *link = &blueprint->nodes[parent].first_child;
    for (int i = 0; i < children.count; i++) {
        const int index = gso_json_index(json, children.items[i], NULL, blueprint->node_count);
        GSO_TRY(json->result);
        gso_gltf_node *child = &blueprint->nodes[index];
        if (child->parent == GSO_GLTF_NONE) {
            child->parent = parent;
            *link = index;
            link = &child->next_sibling;
        } else if (child->parent == parent) {
            gso_json_forgive(json, children.items[i], NULL, "it is drawn once",
                             "nodes[%d] is listed twice", index);
        } else {
            return gso_json_fail(json, children.items[i], NULL,
                                 "nodes[%d] is already a child of nodes[%d]", index, child->parent);
        }
    }
    return json->result;
}

static void walk_trees(const gso_blueprint *blueprint, walk_place *places)
{
    const gso_gltf_node *nodes = blueprint->nodes;
    int order = 0;
    for (int root = 0; root < blueprint->node_count; root++) {
        for (int node = nodes[root].parent == GSO_GLTF_NONE ? root : GSO_GLTF_NONE;
             node != GSO_GLTF_NONE;) {
            places[node].order = ++order;
            const int next = gso_blueprint_next(blueprint, root, node);
            const int still_open = next == GSO_GLTF_NONE ? GSO_GLTF_NONE : nodes[next].parent;
            for (; node != still_open; node = nodes[node].parent) {
                places[node].last_descendant = order;
            }
            node = next;
        }
    }
}

/* With one parent each, the nodes that no root leads to are those in a cycle or under one. */
static gso_result check_for_cycles(gso_parser *parser, gso_json_list list, walk_place *places)
{
    for (int node = 0; node < list.count; node++) {
        if (places[node].order > 0) {
            continue;
        }
        for (; places[node].order == 0; node = parser->gltf->blueprint.nodes[node].parent) {
            places[node].order = 1;
        }
        return gso_json_fail(&parser->json, list.items[node], "children",
                             "the node is its own ancestor, in a cycle");
    }
    return GSO_OK;
}

static int compare_entries(const void *first, const void *second)
{
    const scene_entry *one = first;
    const scene_entry *other = second;
    return one->place.order != other->place.order ? one->place.order - other->place.order
                                                  : one->position - other->position;
}

/* Strikes from `roots` each node that another of them is, or leads to. */
static void strike_repeats(gso_parser *parser, gso_json_list list, scene_entry *entries, int *roots)
{
    gso_json *json = &parser->json;
    qsort(entries, (size_t)list.count, sizeof *entries, compare_entries);
    walk_place kept = {0};
    for (const scene_entry *entry = entries; entry < entries + list.count; entry++) {
        const int node = roots[entry->position];
        const int parent = parser->gltf->blueprint.nodes[node].parent;
        const bool is_covered = entry->place.order <= kept.last_descendant;
        if (entry->place.order == kept.order) {
            gso_json_forgive(json, list.items[entry->position], NULL, "it is drawn once",
                             "nodes[%d] is listed twice", node);
        } else if (parent != GSO_GLTF_NONE) {
            gso_json_forgive(json, list.items[entry->position], NULL,
                             is_covered ? "it is drawn once, as that"
                                        : "it is drawn without its ancestors",
                             "nodes[%d] is not a root: it is a child of nodes[%d]", node, parent);
        }
        if (is_covered) {
            roots[entry->position] = GSO_GLTF_NONE;
        } else {
            kept = entry->place;
        }
    }
}

static gso_result read_scene(gso_parser *parser, gso_json_value object, const walk_place *places,
                             gso_gltf_node_list *scene)
{
    gso_json *json = &parser->json;
    const gso_json_list list = gso_json_array(json, object, "nodes");
    int *roots = GSO_KEPT_ARRAY(parser, object, list.count, int);
    scene_entry *entries = GSO_SCRATCH_ARRAY(parser, object, list.count, scene_entry);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        roots[i] = gso_json_index(json, list.items[i], NULL, parser->gltf->blueprint.node_count);
        GSO_TRY(json->result);
        entries[i] = (scene_entry){places[roots[i]], i};
    }
    strike_repeats(parser, list, entries, roots);
    for (int i = 0; i < list.count; i++) {
        if (roots[i] != GSO_GLTF_NONE) {
            roots[scene->count++] = roots[i];
        }
    }
    scene->nodes = roots;
    return json->result;
}

/* A file without scenes gets one of all its roots. */
static gso_result gather_roots(gso_parser *parser, gso_gltf_node_list *scene)
{
    const gso_blueprint *blueprint = &parser->gltf->blueprint;
    int *roots = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, blueprint->node_count, int);
    for (int node = 0; roots && node < blueprint->node_count; node++) {
        if (blueprint->nodes[node].parent == GSO_GLTF_NONE) {
            roots[scene->count++] = node;
        }
    }
    scene->nodes = roots;
    return parser->json.result;
}

static gso_result read_scenes(gso_parser *parser, const walk_place *places)
{
    gso_json *json = &parser->json;
    gso_blueprint *blueprint = &parser->gltf->blueprint;
    const gso_json_list list = gso_json_array(json, GSO_JSON_ROOT, "scenes");
    blueprint->scene_count = list.count > 0 ? list.count : 1;
    const int chosen = gso_json_index(json, GSO_JSON_ROOT, "scene", blueprint->scene_count);
    if (chosen != GSO_GLTF_NONE && list.count == 0) {
        gso_json_forgive(json, GSO_JSON_ROOT, "scene", "all the nodes are drawn",
                         "the file has no scenes");
    }
    blueprint->default_scene = chosen == GSO_GLTF_NONE ? 0 : chosen;
    blueprint->scenes =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, blueprint->scene_count, gso_gltf_node_list);
    GSO_TRY(json->result);
    for (int i = 0; i < list.count; i++) {
        GSO_TRY(read_scene(parser, list.items[i], places, &blueprint->scenes[i]));
    }
    return list.count > 0 ? GSO_OK : gather_roots(parser, blueprint->scenes);
}

gso_result gso_parse_hierarchy(gso_parser *parser, gso_json_list nodes)
{
    walk_place *places = GSO_SCRATCH_ARRAY(parser, GSO_JSON_ROOT, nodes.count, walk_place);
    GSO_TRY(parser->json.result);
    for (int i = 0; i < nodes.count; i++) {
        GSO_TRY(link_children(parser, nodes.items[i], i));
    }
    walk_trees(&parser->gltf->blueprint, places);
    GSO_TRY(check_for_cycles(parser, nodes, places));
    return read_scenes(parser, places);
}
