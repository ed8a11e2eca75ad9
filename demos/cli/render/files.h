/* The files that `gesso render` writes: their names, their formats, and saving them. */
#ifndef GESSO_CLI_RENDER_FILES_H
#define GESSO_CLI_RENDER_FILES_H

#include "options.h"

/* How one view is stored. */
typedef struct output {
    view_kind view;
    const char *extension; /* without its dot */
    gso_image_codec codec; /* GSO_CODEC_DEFAULT for a NumPy array */
    bool is_data;          /* it comes from the data outputs, and is no picture */
} output;

/* Whether a picture is stored as linear light, which is not tone mapped unless that is asked for.
 */
bool output_holds_light(const output *kind, const render_options *options);

/* Each model is drawn in `shot_count` shots, each of which has all the outputs. */
typedef struct file_plan {
    const render_options *options;
    gso_camera_list *cameras; /* NULL without a list */
    int shot_count;
    output outputs[VIEW_COUNT];
    int output_count;
    bool to_folder;
} file_plan;

/* Finishes the line, having said why, if a file could not be written or would replace another. */
file_plan file_plan_create(arguments *line, const render_options *options);
void file_plan_free(file_plan *plan);

/* These give strings to free(). */
char *file_plan_path(const file_plan *plan, int model, int shot, int output_index);
char *file_plan_cameras_path(const file_plan *plan, int model);

/* It may change the image's pixels. Any thread may call it. */
gso_result output_save(const output *kind, const render_options *options, gso_image *image,
                       const char *path, gso_error *error);

#endif
