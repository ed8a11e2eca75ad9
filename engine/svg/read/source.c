#include "svg/read/source.h"

#include "base/error.h"
#include "base/file.h"
#include "base/uri.h"
#include "image/checksum.h"
#include "image/stb.h"

static gso_span no_bytes(gso_error *error, gso_result code, const char *reason)
{
    gso_error_set(error, code, "%s", reason);
    return (gso_span){0};
}

gso_span gso_svg_read_file(gso_svg_loader *loader, const char *path, gso_error *error)
{
    gso_bytes file;
    if (gso_file_read(gso_context_files(loader->ctx), &loader->scratch.allocator, path,
                      loader->limits.max_file_size, &file, error) != GSO_OK) {
        return (gso_span){0};
    }
    return gso_arena_adopt(&loader->scratch, file.data)
               ? (gso_span){file.data, file.size}
               : no_bytes(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
}

static gso_span read_data(char *uri, gso_error *error)
{
    char *comma = strchr(uri, ',');
    if (!comma) {
        return no_bytes(error, GSO_ERROR_FORMAT, "its data URI has no comma");
    }
    *comma = '\0';
    size_t size = gso_uri_decode_percents(comma + 1);
    if (strstr(uri, ";base64") && !gso_uri_decode_base64(comma + 1, &size)) {
        return no_bytes(error, GSO_ERROR_FORMAT, "its data URI is not valid base64");
    }
    return (gso_span){(unsigned char *)comma + 1, size};
}

static gso_span read_path(gso_svg_loader *loader, char *uri, gso_svg_links links, gso_error *error)
{
    const size_t length = gso_uri_decode_path(uri);
    if (strlen(uri) != length || gso_uri_scheme_length(uri) > 1 || strncmp(uri, "//", 2) == 0) {
        return no_bytes(error, GSO_ERROR_FILE, "a URL is never followed");
    }
    if (links == GSO_SVG_LINKS_NONE) {
        return no_bytes(error, GSO_ERROR_FILE, "links to other files are not allowed");
    }
    const bool is_absolute = uri[0] == '/' || gso_uri_scheme_length(uri) == 1;
    if (links == GSO_SVG_LINKS_IN_FOLDER && (is_absolute || !gso_uri_resolve_dots(uri))) {
        return no_bytes(error, GSO_ERROR_FILE, "links out of the file's folder are not allowed");
    }
    const char *own_path = loader->desc->path;
    if (!own_path) {
        return no_bytes(error, GSO_ERROR_FILE, "it cannot be found without the SVG's `path`");
    }
    const size_t folder_length = is_absolute ? 0 : gso_path_folder_length(own_path);
    char *path = gso_svg_scratch(loader, folder_length + length + 1, 1);
    if (!path) {
        return no_bytes(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    memcpy(path, own_path, folder_length);
    memcpy(path + folder_length, uri, strlen(uri) + 1);
    return gso_svg_read_file(loader, path, error);
}

gso_span gso_svg_read_link(gso_svg_loader *loader, const char *link, gso_svg_links links,
                           gso_error *error)
{
    char *uri = gso_svg_copy_text(loader, link, strlen(link));
    if (!uri) {
        return no_bytes(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return strncmp(uri, "data:", strlen("data:")) == 0 ? read_data(uri, error)
                                                       : read_path(loader, uri, links, error);
}

/* RFC 1952. */
enum {
    GZIP_HEADER_SIZE = 10,
    GZIP_TRAILER_SIZE = 8,
    GZIP_HAS_CHECKSUM = 2,
    GZIP_HAS_EXTRA = 4,
    GZIP_HAS_NAME = 8,
    GZIP_HAS_COMMENT = 16
};

/* Where the deflated stream starts, which in a damaged file may be past its end. */
static size_t skip_gzip_header(gso_span file)
{
    const int flags = file.data[3];
    size_t offset = GZIP_HEADER_SIZE;
    if (flags & GZIP_HAS_EXTRA) {
        offset += 2 + gso_read_little_endian(file.data + offset, 2);
    }
    for (int string = GZIP_HAS_NAME; string <= GZIP_HAS_COMMENT; string *= 2) {
        while ((flags & string) && offset < file.size && file.data[offset++] != 0) {
        }
    }
    return offset + (flags & GZIP_HAS_CHECKSUM ? 2 : 0);
}

gso_span gso_svg_inflate(gso_svg_loader *loader, gso_span bytes, gso_error *error)
{
    static const char damaged[] = "its gzip compression is damaged or cut short";
    if (!GSO_SPAN_HAS(bytes, 0, "\x1f\x8b")) {
        return bytes;
    }
    if (bytes.size < GZIP_HEADER_SIZE + GZIP_TRAILER_SIZE) {
        return no_bytes(error, GSO_ERROR_FORMAT, damaged);
    }
    const size_t start = skip_gzip_header(bytes);
    const unsigned char *trailer = bytes.data + bytes.size - GZIP_TRAILER_SIZE;
    size_t size = gso_read_little_endian(trailer + 4, 4);
    const size_t greatest_ratio = 1032;
    if (start >= bytes.size || size / greatest_ratio > bytes.size) {
        return no_bytes(error, GSO_ERROR_FORMAT, damaged);
    }
    if (size > loader->limits.max_file_size) {
        return no_bytes(error, GSO_ERROR_LIMIT, "it inflates to more than max_file_size");
    }
    unsigned char *inflated = gso_svg_spend(loader, size) ? gso_svg_scratch(loader, size, 1) : NULL;
    gso_crc_table *table = gso_svg_scratch(loader, 1, sizeof *table);
    if (!inflated || !table) {
        return no_bytes(error, loader->error.code, loader->error.message);
    }
    gso_crc_table_init(table);
    if (!gso_stb_inflate_raw(gso_span_from(bytes, start), inflated, &size) ||
        gso_crc32(table, (gso_span){inflated, size}) != gso_read_little_endian(trailer, 4)) {
        return no_bytes(error, GSO_ERROR_FORMAT, damaged);
    }
    return (gso_span){inflated, size};
}
