#include "base/error.h"
#include "image/exif.h"
#include "image/scan.h"

enum {
    MARKER_BASELINE = 0xC0,
    MARKER_START_OF_SCAN = 0xDA,
    MARKER_EXIF = 0xE1,
    MARKER_PROFILE = 0xE2,
    PROFILE_PREFIX_SIZE = 14 /* the name, the piece's number and the number of pieces */
};

typedef struct segment {
    int marker;
    gso_span body;
} segment;

/* Takes the next segment off `rest`, skipping padding. False if the file ends first. */
static bool next_segment(gso_span *rest, segment *next)
{
    while (rest->size >= 4 && (rest->data[0] != 0xFF || rest->data[1] == 0xFF || !rest->data[1])) {
        *rest = gso_span_from(*rest, 1);
    }
    const size_t size = rest->size >= 4 ? gso_read_big_endian(rest->data + 2, 2) : 0;
    if (size < 2 || size > rest->size - 2) {
        return false;
    }
    *next = (segment){rest->data[1], {rest->data + 4, size - 2}};
    *rest = gso_span_from(*rest, size + 2);
    return true;
}

/* Three markers in this range define tables instead. */
static bool starts_frame(int marker)
{
    return (marker & 0xF0) == MARKER_BASELINE && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static gso_result read_frame(gso_image_file *file, gso_span body, gso_error *error)
{
    if (body.size < 6 || file->width != 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the JPEG's frame header is damaged");
    }
    if (body.data[0] != 8) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED, "%d-bit JPEG is not supported",
                             body.data[0]);
    }
    file->height = gso_read_big_endian(body.data + 1, 2);
    file->width = gso_read_big_endian(body.data + 3, 2);
    if (file->height == 0) {
        return gso_error_set(error, GSO_ERROR_UNSUPPORTED,
                             "a JPEG that gives its height in a DNL marker is not supported");
    }
    return GSO_OK;
}

gso_result gso_scan_jpeg(gso_image_file *file, gso_error *error)
{
    gso_span rest = gso_span_from(file->bytes, 2);
    bool has_exif = false;
    segment next;
    while (next_segment(&rest, &next)) {
        if (next.marker == MARKER_START_OF_SCAN) {
            return GSO_OK;
        }
        if (starts_frame(next.marker)) {
            GSO_TRY(read_frame(file, next.body, error));
        } else if (next.marker == MARKER_EXIF && GSO_SPAN_HAS(next.body, 0, "Exif") && !has_exif) {
            has_exif = true;
            file->orientation = gso_exif_orientation(next.body);
        } else if (next.marker == MARKER_PROFILE && GSO_SPAN_HAS(next.body, 0, "ICC_PROFILE\0") &&
                   next.body.size > PROFILE_PREFIX_SIZE) {
            const gso_span piece = gso_span_from(next.body, PROFILE_PREFIX_SIZE);
            gso_text_append_span(&file->profile, piece.data, piece.size);
        }
    }
    return gso_error_set(error, GSO_ERROR_FORMAT, "the JPEG file is truncated");
}
