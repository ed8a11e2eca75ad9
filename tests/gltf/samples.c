#include "samples.h"

#include <stdio.h>
#include <string.h>

static bool open_file(void *user, const char *path, gso_file *opened)
{
    const sample *file = user;
    for (int i = 0; i < SAMPLE_MOST_FILES && file->files[i].path; i++) {
        if (strcmp(file->files[i].path, path) == 0) {
            *opened = (gso_file){file->files[i].data, file->files[i].size};
            return true;
        }
    }
    return false;
}

static void write_log(void *user, gso_log_level level, const char *message)
{
    sample *file = user;
    const size_t length = strlen(file->log);
    assert_int_equal(level, GSO_LOG_WARNING);
    snprintf(file->log + length, sizeof file->log - length, "%s\n", message);
}

void sample_open(sample *file)
{
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    *file = (sample){
        .text =
            "{'asset': {'version': '2.0'},\n"
            " 'scenes': [{'nodes': [0]}],\n"
            " 'nodes': [{'mesh': 0}],\n"
            " 'meshes': [{'primitives': [\n"
            "   {'attributes': {'POSITION': 0, 'TEXCOORD_0': 2}, 'indices': 1, 'material': 0}]}],\n"
            " 'materials': [{'name': 'paint'}],\n"
            " 'buffers': [{'uri': 'data.bin', 'byteLength': 4096}],\n"
            " 'accessors': [],\n"
            " 'bufferViews': []}\n",
        .files = {{"pack/data.bin", file->data, sizeof file->data}},
        .desc = {.path = "pack/model.gltf",
                 .files = {open_file, NULL, file},
                 .logger = {write_log, file}},
    };
    SAMPLE_ADD_ARRAY(file, positions, "'componentType': 5126, 'count': 4, 'type': 'VEC3'");
    SAMPLE_ADD_ARRAY(file, indices, "'componentType': 5123, 'count': 6, 'type': 'SCALAR'");
    SAMPLE_ADD_ARRAY(file, uvs, "'componentType': 5126, 'count': 4, 'type': 'VEC2'");
}

void sample_edit(sample *file, const char *old, const char *replacement)
{
    char edited[SAMPLE_TEXT_SIZE];
    const char *place = strstr(file->text, old);
    if (!place) {
        fail_msg("the sample has no \"%s\"", old);
        return;
    }
    const int length = snprintf(edited, sizeof edited, "%.*s%s%s", (int)(place - file->text),
                                file->text, replacement, place + strlen(old));
    assert_in_range(length, 0, sizeof edited - 1);
    memcpy(file->text, edited, (size_t)length + 1);
}

void sample_add(sample *file, const char *members)
{
    char text[SAMPLE_TEXT_SIZE / 2];
    snprintf(text, sizeof text, "%s, 'asset'", members);
    sample_edit(file, "'asset'", text);
}

int sample_add_view(sample *file, const void *data, size_t size, const char *members)
{
    char text[512];
    snprintf(text, sizeof text, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu%s%s}]}\n",
             file->view_count ? ", " : "", file->data_size, size, members[0] ? ", " : "", members);
    sample_edit(file, "]}\n", text);
    assert_in_range(file->data_size + size, 0, sizeof file->data);
    memcpy(file->data + file->data_size, data, size);
    file->data_size += (size + 3) / 4 * 4;
    return file->view_count++;
}

int sample_add_accessor(sample *file, int view, const char *members)
{
    char text[512];
    snprintf(text, sizeof text, "%s{'bufferView': %d, %s}],\n 'bufferViews'",
             file->accessor_count ? ", " : "", view, members);
    sample_edit(file, "],\n 'bufferViews'", text);
    return file->accessor_count++;
}

void sample_requote(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
}

gso_gltf *sample_parse(sample *file)
{
    char text[SAMPLE_TEXT_SIZE];
    memcpy(text, file->text, sizeof text);
    sample_requote(text);
    gso_gltf_desc desc = file->desc;
    if (!desc.data) {
        desc.data = text;
        desc.size = strlen(text);
    }
    return gso_gltf_parse(&desc, &file->error);
}
