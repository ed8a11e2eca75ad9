/* Reading one primitive into a gso_mesh_desc. */
#ifndef GESSO_GLTF_GEOMETRY_PRIMITIVE_H
#define GESSO_GLTF_GEOMETRY_PRIMITIVE_H

#include "gltf/geometry/accessors.h"

/* A primitive keeps only the range of its attributes that its indices reach, since some exporters
 * give every primitive the vertices of the whole model. */
typedef struct gso_primitive_reader {
    gso_parser *parser;
    gso_json_value object;
    gso_json_value attributes;
    size_t full_count;
    size_t first;
    size_t count;
    gso_mesh_desc *desc;
    gso_gltf_part *part;
} gso_primitive_reader;

/* These run in order. The first finds the range, and the last needs the part's materials. */
gso_result gso_read_indices(gso_primitive_reader *reader);
gso_result gso_read_vertices(const gso_primitive_reader *reader);
gso_result gso_generate_tangents(const gso_primitive_reader *reader);

#endif
