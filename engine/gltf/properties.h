/* The properties that a file's animations change, besides what a rig has for each node. A channel
 * names one by its place in the blueprint's list, after the numbers of the nodes. */
#ifndef GESSO_GLTF_PROPERTIES_H
#define GESSO_GLTF_PROPERTIES_H

#include "gltf/parser.h"

typedef struct gso_pointer_owners {
    gso_json_list nodes;
    gso_json_list materials;
    gso_json_list cameras;
    gso_json_list lights;
} gso_pointer_owners;

/* pointers.c: reads a KHR_animation_pointer object into a zeroed target. */
gso_result gso_parse_pointer(gso_parser *parser, const gso_pointer_owners *owners,
                             gso_json_value extension, gso_channel_target *target);

/* Fills the blueprint's list from the targets of all the channels. A node with a channel for one
 * morph weight gets a property for each, and a material's emissive colour and strength go
 * together. */
gso_result gso_list_properties(gso_parser *parser, const gso_pointer_owners *owners,
                               const gso_channel_target *targets, size_t count);

/* Its place in that list, or GSO_GLTF_NONE. */
int gso_find_property(const gso_blueprint *blueprint, gso_field_kind kind, int owner, int offset);

#endif
