/* One call's share of a model's upload. */
#ifndef GESSO_GLTF_UPLOAD_H
#define GESSO_GLTF_UPLOAD_H

#include "base/numbers.h"
#include "gltf/model.h"

typedef struct gso_uploader {
    gso_context *ctx;
    gso_model_data *model;
    const gso_gltf *gltf;
    size_t left;
    bool started; /* something has been uploaded in this call */
} gso_uploader;

/* Takes up to `count` pieces off the budget. A call always gets one, so that it makes progress. */
static inline size_t gso_take_pieces(gso_uploader *upload, size_t count, size_t piece_size)
{
    const size_t affordable = gso_max_size(upload->left / piece_size, !upload->started);
    const size_t taken = gso_min_size(count, affordable);
    upload->left =
        taken == count ? upload->left - gso_min_size(taken * piece_size, upload->left) : 0;
    upload->started = true;
    return taken;
}

/* Uploads some more rows of the texture that the model's progress is at. */
gso_result gso_continue_texture(gso_uploader *upload);

#endif
