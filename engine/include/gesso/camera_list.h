/* Lists of cameras in JSON, as `gesso render --cameras` reads them. docs/headless.md has the
 * format. No context is needed. */
#ifndef GESSO_CAMERA_LIST_H
#define GESSO_CAMERA_LIST_H

#include <gesso/render.h>

GSO_BEGIN_DECLARATIONS

/* What the file leaves out is zero, or false. */
typedef struct gso_listed_camera {
    const char *name;
    gso_camera camera;
    bool has_eye;
    bool has_target;
    bool has_view;
    bool has_projection;
    gso_vec3 direction;      /* to look in, for one that has no eye and is to frame its subject */
    gso_optional_float time; /* in seconds */
    uint64_t reserved[8];
} gso_listed_camera;

typedef struct gso_camera_list {
    const gso_listed_camera *cameras;
    int count; /* at least 1 */
    uint64_t reserved[8];
} gso_camera_list;

typedef struct gso_camera_list_desc {
    const char *path; /* the file to read; with `data`, only a name for messages */
    const void *data; /* or the file's bytes */
    size_t size;
    gso_allocator allocator;
    gso_file_reader files;
    uint64_t reserved[8];
} gso_camera_list_desc;

/* Returns NULL on failure, and the message gives the JSON path of the fault. */
GSO_API gso_camera_list *gso_camera_list_parse(const gso_camera_list_desc *desc, gso_error *error);

/* NULL is ignored. */
GSO_API void gso_camera_list_free(gso_camera_list *list);

GSO_END_DECLARATIONS

#endif
