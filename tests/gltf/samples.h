/* Small glTF files in memory, made by editing one that is valid. In their text, ' stands for ". */
#ifndef GESSO_TESTS_GLTF_SAMPLES_H
#define GESSO_TESTS_GLTF_SAMPLES_H

#include "test.h"

enum {
    SAMPLE_TEXT_SIZE = 8192,
    SAMPLE_DATA_SIZE = 4096,
    SAMPLE_MOST_FILES = 4
};

typedef struct sample_file {
    const char *path;
    const void *data;
    size_t size;
} sample_file;

/* The file hook serves `files`, of which the first is `data`. */
typedef struct sample {
    char text[SAMPLE_TEXT_SIZE];
    unsigned char data[SAMPLE_DATA_SIZE];
    size_t data_size;
    int view_count;
    int accessor_count;
    sample_file files[SAMPLE_MOST_FILES];
    gso_gltf_desc desc;
    gso_error error;
    char log[2048];
} sample;

/* One node with one indexed quad from -1 to 1, which faces +Z, and one material. Accessor 0 holds
 * its positions, 1 its indices and 2 its UVs. It is "pack/model.gltf", with "pack/data.bin". */
void sample_open(sample *file);

/* Replaces the first `old`, which must be there. */
void sample_edit(sample *file, const char *old, const char *replacement);

/* Adds members to the root object. */
void sample_add(sample *file, const char *members);

/* These add to the end of a list, with the members given, and return the index. */
int sample_add_view(sample *file, const void *data, size_t size, const char *members);
int sample_add_accessor(sample *file, int view, const char *members);

/* An accessor with a view of its own. */
#define SAMPLE_ADD_ARRAY(file, array, members)                                                     \
    sample_add_accessor((file), sample_add_view((file), (array), sizeof(array), ""), (members))

/* Makes a sample's text real JSON. */
void sample_requote(char *text);

/* NULL on failure, with `error` set. */
gso_gltf *sample_parse(sample *file);

/* A PNG of a red pixel and a blue one. */
#define SAMPLE_PNG_URI                                                                             \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAA" \
    "H/4iOeWQAAAABJRU5ErkJggg=="

#endif
