/* What a URI stands for: bytes of its own, or a file in the model's folder. */
#include "gltf/parser.h"

#include "base/error.h"
#include "base/file.h"
#include "base/uri.h"

#include <string.h>

static gso_result read_data_uri(gso_json *json, gso_json_value object, char *uri, gso_span *bytes)
{
    static const char marker[] = ";base64";
    const size_t marker_length = sizeof marker - 1;
    char *comma = strchr(uri, ',');
    if (!comma) {
        return gso_json_fail(json, object, "uri", "the data URI has no comma");
    }
    *bytes = (gso_span){(unsigned char *)comma + 1, gso_uri_decode_percents(comma + 1)};
    const bool base64 = (size_t)(comma - uri) >= marker_length &&
                        memcmp(comma - marker_length, marker, marker_length) == 0;
    return !base64 || gso_uri_decode_base64(comma + 1, &bytes->size)
               ? GSO_OK
               : gso_json_fail(json, object, "uri", "the data URI is not valid base64");
}

static gso_result path_of_uri(gso_parser *parser, gso_json_value object, char *uri,
                              const char **path)
{
    gso_json *json = &parser->json;
    const size_t length = gso_uri_decode_path(uri);
    if (length == 0 || strlen(uri) != length || gso_uri_scheme_length(uri) > 1) {
        return gso_json_fail(json, object, "uri", "\"%.200s\" is neither a path nor a data URI",
                             uri);
    }
    if (!parser->desc->path) {
        return gso_json_fail_as(json, GSO_ERROR_FILE, object, "uri",
                                "\"%.200s\" cannot be found without the model's `path`", uri);
    }
    const bool absolute = uri[0] == '/' || gso_uri_scheme_length(uri) == 1;
    const size_t folder_length = absolute ? 0 : gso_path_folder_length(parser->desc->path);
    char *joined = GSO_SCRATCH_ARRAY(parser, object, folder_length + length + 1, char);
    if (!joined) {
        return json->result;
    }
    memcpy(joined, parser->desc->path, folder_length);
    memcpy(joined + folder_length, uri, length + 1);
    if (!parser->desc->allow_outside_folder &&
        (absolute || !gso_uri_resolve_dots(joined + folder_length))) {
        return gso_json_fail_as(
            json, GSO_ERROR_FILE, object, "uri",
            "\"%.200s\" is outside the model's folder, which needs allow_outside_folder", uri);
    }
    *path = joined;
    return GSO_OK;
}

gso_result gso_parse_uri(gso_parser *parser, gso_json_value object, gso_span *bytes,
                         gso_error *unreadable)
{
    gso_json *json = &parser->json;
    char *uri = gso_json_string(json, &json->scratch, object, "uri");
    if (!uri) {
        return gso_json_require(json, object, "uri");
    }
    if (strncmp(uri, "data:", strlen("data:")) == 0) {
        return read_data_uri(json, object, uri, bytes);
    }
    const char *path = NULL;
    GSO_TRY(path_of_uri(parser, object, uri, &path));
    const size_t limit = gso_largest_file(json);
    gso_bytes file;
    if (gso_file_read(&parser->desc->files, &parser->desc->allocator, path, limit, &file,
                      unreadable) != GSO_OK) {
        return json->result;
    }
    *bytes = (gso_span){file.data, file.size};
    GSO_TRY(gso_json_adopt(json, &json->scratch, file.data));
    return gso_json_spend(json, object, file.size);
}
