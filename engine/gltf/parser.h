/* The state of parsing one file, and the stages that it goes through, in order. */
#ifndef GESSO_GLTF_PARSER_H
#define GESSO_GLTF_PARSER_H

#include "gltf/document.h"
#include "gltf/json.h"
#include "image/bytes.h"

enum {
    GSO_GLTF_JOINT_SET_SIZE = 4, /* influences in a JOINTS_n attribute */
    GSO_GLTF_MOST_JOINT_SETS = 64,
    GSO_GLTF_MOST_TARGETS = 4096
};

typedef struct gso_gltf_view {
    gso_span bytes;
    size_t stride; /* 0 for packed elements */
} gso_gltf_view;

typedef struct gso_gltf_accessor gso_gltf_accessor;
typedef struct gso_gltf_image gso_gltf_image;

typedef struct gso_gltf_mesh {
    int first_part;
    int part_count;
    int joint_count;
    int target_count;
    const float *weights;
} gso_gltf_mesh;

typedef struct gso_parser {
    gso_json json;
    const gso_gltf_desc *desc;
    gso_gltf *gltf;
    gso_span binary_chunk;
    gso_gltf_view *views;
    int view_count;
    gso_gltf_accessor *accessors;
    int accessor_count;
    gso_json_list accessor_list;
    struct gso_decoded_array *decoded; /* from Draco's streams */
    int decoded_count;
    gso_json_list textures;
    gso_json_list image_list;
    gso_gltf_image *images;
    uint64_t most_pixels; /* in one of them */
    gso_gltf_mesh *meshes;
    int mesh_count;
    const gso_camera *lenses; /* for each of the file's cameras */
} gso_parser;

/* An array that lives as long as the result, or only while parsing. NULL after a fault. */
#define GSO_KEPT_ARRAY(parser, value, count, type)                                                 \
    ((type *)gso_json_allocate(&(parser)->json, &(parser)->gltf->arena, (value), (size_t)(count),  \
                               sizeof(type)))
#define GSO_SCRATCH_ARRAY(parser, value, count, type)                                              \
    ((type *)gso_json_allocate(&(parser)->json, &(parser)->json.scratch, (value), (size_t)(count), \
                               sizeof(type)))

gso_result gso_parse_container(gso_parser *parser, gso_span file, gso_span *text);
gso_result gso_parse_buffers(gso_parser *parser);
gso_result gso_parse_accessors(gso_parser *parser);
gso_result gso_parse_draco(gso_parser *parser);
gso_result gso_parse_textures(gso_parser *parser);
gso_result gso_parse_materials(gso_parser *parser);
gso_result gso_decode_images(gso_parser *parser);
gso_result gso_parse_meshes(gso_parser *parser);
gso_result gso_parse_nodes(gso_parser *parser);
gso_result gso_parse_catalog(gso_parser *parser);
gso_result gso_parse_animations(gso_parser *parser);
gso_result gso_check_unused_accessors(gso_parser *parser);

/* The parts of gso_parse_nodes() that nodes refer to. Cameras are left without their nodes. */
gso_result gso_parse_lights(gso_parser *parser);
gso_result gso_parse_skins(gso_parser *parser);
gso_result gso_parse_camera(gso_parser *parser, gso_json_value object, gso_camera *camera);

/* Its last part: parents, children and scenes. */
gso_result gso_parse_hierarchy(gso_parser *parser, gso_json_list nodes);

/* Of the next file that is read. */
static inline size_t gso_largest_file(const gso_json *json)
{
    return json->budget < json->limits.max_file_size ? (size_t)json->budget
                                                     : json->limits.max_file_size;
}

/* The bytes behind the `uri` of a buffer or image. They last while parsing. A file that
 * cannot be read is no fault yet: it sets `unreadable`. */
gso_result gso_parse_uri(gso_parser *parser, gso_json_value object, gso_span *bytes,
                         gso_error *unreadable);

#define GSO_NEEDS_DRACO "needs a build with Draco (libdraco-dev)"
bool gso_has_draco(void);

/* Finds, on first use, the image of the texture that `info` refers to, and its size. Either index
 * may be left at GSO_GLTF_NONE. */
gso_result gso_parse_texture_use(gso_parser *parser, gso_json_value info, bool is_color,
                                 int *texture, int *sampler);

static inline const char *gso_parse_name(gso_parser *parser, gso_json_value object)
{
    return gso_json_label(&parser->json, &parser->gltf->arena, object, "name");
}

#endif
