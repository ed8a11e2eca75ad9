/* Samples' geometry as the parser leaves it, for tests without a context. */
#ifndef GESSO_TESTS_GLTF_PARSED_H
#define GESSO_TESTS_GLTF_PARSED_H

#include "gltf/document.h"
#include "samples.h"

#include <string.h>

static inline gso_gltf *parse_accepted(sample *file)
{
    file->log[0] = '\0';
    gso_gltf *gltf = sample_parse(file);
    if (!gltf) {
        fail_msg("%s", file->error.message);
    }
    return gltf;
}

#define assert_rejected(file, expected_code, text)                                                 \
    do {                                                                                           \
        assert_null(sample_parse(file));                                                           \
        assert_error(&(file)->error, (file)->error.code, expected_code, text);                     \
    } while (0)

/* A strict parse must fail with the text, and any other warn with it. */
static inline gso_gltf *parse_forgiven(sample *file, const char *text)
{
    file->desc.strict = true;
    assert_rejected(file, GSO_ERROR_FORMAT, text);
    file->desc.strict = false;
    gso_gltf *gltf = parse_accepted(file);
    if (!strstr(file->log, text)) {
        fail_msg("\"%s\" is not in \"%s\"", text, file->log);
    }
    return gltf;
}

#endif
