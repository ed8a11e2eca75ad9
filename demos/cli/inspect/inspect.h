/* The parts of `gesso inspect`. */
#ifndef GESSO_CLI_INSPECT_H
#define GESSO_CLI_INSPECT_H

#include "../drawn.h"
#include "printer.h"

#include <gesso/model.h>

typedef struct node_survey {
    gso_node node;           /* null if it is not in the scene */
    drawn_geometry geometry; /* without its children in the file */
} node_survey;

typedef struct model_survey {
    gso_context *ctx;
    const gso_gltf *gltf;
    gso_model model;
    gso_node root;
    drawn_geometry geometry;
    node_survey *nodes; /* for each node of the file; to free() */
    int node_count;
} model_survey;

/* Fills in what follows `root`. On failure the context has the error. */
bool survey_model(model_survey *survey);

void print_model(printer *out, const model_survey *survey);

/* In lower case, such as "png". */
const char *codec_name(gso_image_codec codec);

#endif
