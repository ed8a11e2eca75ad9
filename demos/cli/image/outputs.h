/* The outputs of `gesso image`: each -o with its options, and the files that they stand for. */
#ifndef GESSO_CLI_IMAGE_OUTPUTS_H
#define GESSO_CLI_IMAGE_OUTPUTS_H

#include "arguments.h"

#include <gesso/image.h>

typedef struct output_options {
    const char *format;
    gso_image_save_desc save;
} output_options;

typedef struct image_output {
    const char *name; /* of a file or a folder, or "-" */
    int step_count;   /* those that come before it */
    output_options options;
    bool is_folder;
} image_output;

typedef struct output_file {
    const char *input;
    char *path;
    gso_image_codec codec;
} output_file;

typedef struct output_list {
    image_output *outputs;
    int count;
    output_options pending; /* given since the last -o */
    output_file *files;     /* for each input in turn, one of each output */
    int file_count;
} output_list;

/* Returns false if the current argument is neither -o nor one of its options. */
bool outputs_read_argument(output_list *list, arguments *line, int step_count);

/* At the end of the line: settles the options, and names the files. */
void outputs_finish(output_list *list, arguments *line, int step_count, const char *const *inputs,
                    int input_count);

void outputs_make_folders(const output_list *list);
void outputs_free(output_list *list);

bool is_standard_output(const char *path);

/* As gso_image_save(), but also to standard output. */
bool output_write(const gso_image *image, const char *path, const gso_image_save_desc *desc,
                  gso_error *error);

#endif
