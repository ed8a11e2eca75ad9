/* What a URI stands for: bytes of its own, or a file in the model's folder. */
#include "gltf/parser.h"

#include "base/error.h"
#include "base/file.h"

#include <string.h>

/* In place, and only once. A percent sign without two digits stands for itself. */
static size_t decode_percents(char *text)
{
    size_t length = 0;
    for (const char *next = text; *next; next++) {
        const int high = next[0] == '%' ? gso_hex_digit(next[1]) : -1;
        const int low = high >= 0 ? gso_hex_digit(next[2]) : -1;
        text[length++] = (char)(low >= 0 ? high << 4 | low : *next);
        next += low >= 0 ? 2 : 0;
    }
    text[length] = '\0';
    return length;
}

static int base64_digit(char character)
{
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

/* In place. False for a character that base64 does not use. */
static bool decode_base64(char *text, size_t *size)
{
    const size_t length = *size;
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        const int digit = base64_digit(text[i]);
        if (digit < 0 && !strchr("= \t\r\n", text[i])) {
            return false;
        }
        if (digit >= 0) {
            bits = bits << 6 | (uint32_t)digit;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text[(*size)++] = (char)(bits >> bit_count & 0xFF);
        }
    }
    return true;
}

static gso_result read_data_uri(gso_json *json, gso_json_value object, char *uri, gso_span *bytes)
{
    static const char marker[] = ";base64";
    const size_t marker_length = sizeof marker - 1;
    char *comma = strchr(uri, ',');
    if (!comma) {
        return gso_json_fail(json, object, "uri", "the data URI has no comma");
    }
    *bytes = (gso_span){(unsigned char *)comma + 1, decode_percents(comma + 1)};
    const bool base64 = (size_t)(comma - uri) >= marker_length &&
                        memcmp(comma - marker_length, marker, marker_length) == 0;
    return !base64 || decode_base64(comma + 1, &bytes->size)
               ? GSO_OK
               : gso_json_fail(json, object, "uri", "the data URI is not valid base64");
}

/* Takes out "." and "name/.." in place, so that no link on the way can change what they mean.
 * False if a ".." is left, which climbs out of the folder. */
static bool resolve_dots(char *path)
{
    size_t length = 0;
    for (const char *next = path; *next;) {
        const size_t name_length = strcspn(next, "/");
        const size_t step = name_length + (next[name_length] == '/');
        /* Windows ignores spaces after the dots. */
        if (strncmp(next, "..", 2) == 0 && strspn(next + 2, " ") + 2 == name_length) {
            if (length == 0) {
                return false;
            }
            do {
                length--;
            } while (length > 0 && path[length - 1] != '/');
        } else if (name_length > 1 || (name_length == 1 && next[0] != '.')) {
            memmove(path + length, next, step);
            length += step;
        }
        next += step;
    }
    path[length] = '\0';
    return true;
}

/* The length of "scheme" in "scheme:rest", or 0. A Windows drive is a scheme of one letter. */
static size_t scheme_length(const char *uri)
{
    const size_t length = strcspn(uri, ":/");
    return uri[length] == ':' ? length : 0;
}

static gso_result path_of_uri(gso_parser *parser, gso_json_value object, char *uri,
                              const char **path)
{
    gso_json *json = &parser->json;
    const size_t length = decode_percents(uri);
    for (char *separator = strchr(uri, '\\'); separator; separator = strchr(separator, '\\')) {
        *separator = '/';
    }
    if (length == 0 || strlen(uri) != length || scheme_length(uri) > 1) {
        return gso_json_fail(json, object, "uri", "\"%.200s\" is neither a path nor a data URI",
                             uri);
    }
    if (!parser->desc->path) {
        return gso_json_fail_as(json, GSO_ERROR_FILE, object, "uri",
                                "\"%.200s\" cannot be found without the model's `path`", uri);
    }
    const bool absolute = uri[0] == '/' || scheme_length(uri) == 1;
    const size_t folder_length = absolute ? 0 : gso_path_folder_length(parser->desc->path);
    char *joined = GSO_SCRATCH_ARRAY(parser, object, folder_length + length + 1, char);
    if (!joined) {
        return json->result;
    }
    memcpy(joined, parser->desc->path, folder_length);
    memcpy(joined + folder_length, uri, length + 1);
    if (!parser->desc->allow_outside_folder &&
        (absolute || !resolve_dots(joined + folder_length))) {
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
