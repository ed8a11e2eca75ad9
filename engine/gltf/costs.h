/* What a file will cost, against max_decoded_size: while it is decoded, as a model, and as one
 * instance in a scene. Sizes are added up from the JSON before geometry, keys and pixels are
 * decoded. */
#ifndef GESSO_GLTF_COSTS_H
#define GESSO_GLTF_COSTS_H

#include "gltf/parser.h"

/* All but the costs below, which the JSON does not show. */
gso_result gso_charge_file(gso_parser *parser);

/* A mesh's own copy of vertices and indices, and of its table. */
gso_result gso_charge_geometry(gso_parser *parser, gso_json_value primitive,
                               uint64_t geometry_bytes, uint64_t table_bytes);

/* A mesh has a box for every joint up to the highest that it uses. */
gso_result gso_charge_joints(gso_parser *parser, gso_json_value primitive, int joint_count);

/* An image's pixels, and each texture that is made of them. */
gso_result gso_charge_image(gso_parser *parser, gso_json_value image, int width, int height);
gso_result gso_charge_texture(gso_parser *parser, gso_json_value image,
                              const gso_gltf_texture *texture);

/* The premultiplied copy that masked and blended materials share of a base colour's texture. */
gso_result gso_charge_premultiplied(gso_parser *parser, gso_json_value material,
                                    gso_gltf_texture *texture);

/* An instance's own value of a property, its own copy of a material that has one, and the channel
 * for each morph weight that is made of one for all. */
gso_result gso_charge_property(gso_parser *parser, const gso_gltf_property *property);
gso_result gso_charge_material_copy(gso_parser *parser, int material);
gso_result gso_charge_channels(gso_parser *parser, gso_json_value animation, uint64_t count);
gso_result gso_charge_split_keys(gso_parser *parser, gso_json_value sampler,
                                 const gso_animation_channel *whole);

#endif
