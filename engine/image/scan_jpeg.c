/* The segments of a JPEG file, as ITU-T T.81's annex B lays them out. */
#include "base/error.h"
#include "base/numbers.h"
#include "image/embed.h"
#include "image/scan.h"

#define PHOTOSHOP_NAME "Photoshop 3.0\0"

enum {
    MARKER_TEMPORARY = 0x01,
    MARKER_BASELINE = 0xC0,
    MARKER_PROGRESSIVE = 0xC2,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_START = 0xD8,
    MARKER_END = 0xD9,
    MARKER_START_OF_SCAN = 0xDA,
    MARKER_RESTART_INTERVAL = 0xDD,
    MARKER_EXIF = 0xE1,
    MARKER_PROFILE = 0xE2,
    MARKER_PHOTOSHOP = 0xED,
    PROFILE_PREFIX_SIZE = 14, /* the name, the piece's number and the number of pieces */
    MAX_COMPONENTS = 4,
    /* More zeroes than this at the end stand for a part of the file that was never written. */
    MOST_FINAL_ZEROES = 256,
    FINAL_ZEROES_KEPT = 4
};

typedef struct segment {
    int marker;
    gso_span body;
} segment;

typedef struct component {
    int id;
    uint32_t across; /* its blocks in a minimum coded unit */
    uint32_t down;
    uint64_t finished; /* a bit for each coefficient that the scans so far give in full */
} component;

typedef struct jpeg {
    gso_image_file *file;
    gso_span rest;
    int process; /* the marker of the frame */
    component components[MAX_COMPONENTS];
    int component_count;
    uint32_t restart_interval;
    bool has_exif;
    bool lacks_restarts;
} jpeg;

static bool is_restart(int marker)
{
    return (marker & ~7) == MARKER_FIRST_RESTART;
}

static bool starts_segment(gso_span rest)
{
    const int marker = rest.data[1];
    return rest.data[0] == 0xFF && marker != 0xFF && marker > MARKER_TEMPORARY &&
           !is_restart(marker) && marker != MARKER_START;
}

/* Any number of 0xFF may come before a marker. Anything else there is cut out. */
static void skip_to_marker(jpeg *self)
{
    const unsigned char *start = self->rest.data;
    bool is_stray = false;
    while (self->rest.size >= 2 && !starts_segment(self->rest)) {
        is_stray = is_stray || self->rest.data[0] != 0xFF;
        self->rest = gso_span_from(self->rest, 1);
    }
    if (is_stray && self->rest.size >= 2) {
        gso_image_file_mend(self->file, (gso_span){start, (size_t)(self->rest.data - start)},
                            (gso_span){0}, "the JPEG file has stray bytes between its segments");
    }
}

/* False, with `rest` as it was, if the file ends first. */
static bool next_segment(jpeg *self, segment *next)
{
    skip_to_marker(self);
    const gso_span rest = self->rest;
    if (rest.size >= 2 && rest.data[1] == MARKER_END) {
        *next = (segment){MARKER_END};
        return true;
    }
    const size_t size = rest.size >= 4 ? gso_read_big_endian(rest.data + 2, 2) : 0;
    if (size < 2 || size > rest.size - 2) {
        return false;
    }
    *next = (segment){rest.data[1], {rest.data + 4, size - 2}};
    self->rest = gso_span_from(rest, size + 2);
    return true;
}

/* Three markers in this range define tables instead. */
static bool starts_frame(int marker)
{
    return (marker & 0xF0) == MARKER_BASELINE && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static gso_result read_frame(jpeg *self, segment frame, gso_error *error)
{
    gso_image_file *file = self->file;
    const gso_span body = frame.body;
    if (body.size < 6 || body.size < 6 + 3 * (size_t)body.data[5] || file->width != 0) {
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
    file->has_inks = body.data[5] == 4;
    self->process = frame.marker;
    self->component_count = gso_min_int(body.data[5], MAX_COMPONENTS);
    for (int index = 0; index < self->component_count; index++) {
        const unsigned char *entry = body.data + 6 + 3 * (size_t)index;
        self->components[index] = (component){entry[0], entry[1] >> 4U, entry[1] & 15U};
    }
    return GSO_OK;
}

static void read_metadata(jpeg *self, segment next)
{
    if (next.marker == MARKER_EXIF && GSO_SPAN_HAS(next.body, 0, "Exif") && !self->has_exif) {
        self->has_exif = true;
        gso_image_file_read_exif(self->file, next.body);
    } else if (next.marker == MARKER_EXIF && GSO_SPAN_HAS(next.body, 0, GSO_JPEG_XMP_NAME)) {
        gso_credits_read_xmp(self->file->credits,
                             gso_span_from(next.body, sizeof GSO_JPEG_XMP_NAME - 1));
    } else if (next.marker == MARKER_PHOTOSHOP && GSO_SPAN_HAS(next.body, 0, PHOTOSHOP_NAME)) {
        gso_credits_read_photoshop(self->file->credits,
                                   gso_span_from(next.body, sizeof PHOTOSHOP_NAME - 1));
    } else if (next.marker == MARKER_PROFILE && GSO_SPAN_HAS(next.body, 0, "ICC_PROFILE\0") &&
               next.body.size > PROFILE_PREFIX_SIZE) {
        const gso_span piece = gso_span_from(next.body, PROFILE_PREFIX_SIZE);
        gso_text_append_span(&self->file->profile, piece.data, piece.size);
    }
}

/* Of a scan of one component, or with NULL of several. */
static uint64_t count_coded_units(const jpeg *self, const component *only)
{
    uint64_t width = 8;
    uint64_t height = 8;
    for (int index = 0; index < self->component_count; index++) {
        const component *each = &self->components[index];
        width = 8 * (uint64_t)each->across > width ? 8 * (uint64_t)each->across : width;
        height = 8 * (uint64_t)each->down > height ? 8 * (uint64_t)each->down : height;
    }
    const uint64_t across = (uint64_t)self->file->width * (only ? only->across : 1);
    const uint64_t down = (uint64_t)self->file->height * (only ? only->down : 1);
    return (across + width - 1) / width * ((down + height - 1) / height);
}

/* Notes what a scan gives, and returns how many restart markers belong in it. */
static uint64_t read_scan_header(jpeg *self, gso_span body)
{
    const size_t count = body.size > 0 ? body.data[0] : 0;
    if (body.size < 4 + 2 * count) {
        return 0;
    }
    const unsigned char *band = body.data + 1 + 2 * count;
    uint64_t given = UINT64_MAX;
    if (self->process == MARKER_PROGRESSIVE) {
        const bool has_last_bit = (band[2] & 15) == 0;
        given = has_last_bit ? (given << (band[0] & 63)) & (given >> (63 - (band[1] & 63))) : 0;
    }
    const component *only = NULL;
    for (size_t entry = 0; entry < count; entry++) {
        for (int index = 0; index < self->component_count; index++) {
            component *each = &self->components[index];
            if (each->id == body.data[1 + 2 * entry]) {
                each->finished |= given;
                only = count == 1 ? each : NULL;
            }
        }
    }
    const uint64_t units = count_coded_units(self, only);
    return self->restart_interval && units ? (units - 1) / self->restart_interval : 0;
}

/* Moves on to the marker after a scan's data, or to the end. Returns the restarts on the way. */
static uint64_t skip_coded_data(jpeg *self)
{
    uint64_t restarts = 0;
    for (const unsigned char *mark; (mark = memchr(self->rest.data, 0xFF, self->rest.size));) {
        self->rest = gso_span_from(self->rest, (size_t)(mark - self->rest.data));
        if (self->rest.size < 2 || starts_segment(self->rest)) {
            return restarts;
        }
        restarts += is_restart(mark[1]);
        self->rest = gso_span_from(self->rest, 1);
    }
    self->rest = gso_span_from(self->rest, self->rest.size);
    return restarts;
}

static gso_result refuse_as_truncated(gso_error *error)
{
    return gso_error_set(error, GSO_ERROR_FORMAT, "the JPEG file is truncated");
}

/* Only if every scan is there. Whether the last is whole is for the decoder to find, which it
 * cannot with arithmetic coding. */
static gso_result supply_end(jpeg *self, gso_error *error)
{
    bool has_every_scan = self->process <= MARKER_PROGRESSIVE && !self->lacks_restarts;
    for (int index = 0; index < self->component_count; index++) {
        has_every_scan = has_every_scan && self->components[index].finished == UINT64_MAX;
    }
    if (!has_every_scan) {
        return refuse_as_truncated(error);
    }
    gso_image_file *file = self->file;
    const size_t end = file->bytes.size - self->rest.size;
    size_t zeroes = 0;
    while (end - zeroes > file->mended_up_to && file->bytes.data[end - zeroes - 1] == 0) {
        zeroes++;
    }
    const size_t cut = zeroes > MOST_FINAL_ZEROES ? end - zeroes + FINAL_ZEROES_KEPT : end;
    file->lacks_end = true;
    gso_image_file_mend(file, gso_span_from(file->bytes, cut), GSO_SPAN_OF("\xFF\xD9"),
                        "the JPEG file has no end marker");
    return GSO_OK;
}

gso_result gso_scan_jpeg(gso_image_file *file, gso_error *error)
{
    jpeg self = {file, gso_span_from(file->bytes, 2)};
    bool has_scan = false;
    for (segment next; next_segment(&self, &next);) {
        if (next.marker == MARKER_END) {
            return has_scan ? GSO_OK : refuse_as_truncated(error);
        }
        if (next.marker == MARKER_START_OF_SCAN) {
            if (!file->verify) {
                return GSO_OK;
            }
            has_scan = true;
            const uint64_t restarts = read_scan_header(&self, next.body);
            self.lacks_restarts = skip_coded_data(&self) < restarts;
        } else if (next.marker == MARKER_RESTART_INTERVAL && next.body.size >= 2) {
            self.restart_interval = gso_read_big_endian(next.body.data, 2);
        } else if (starts_frame(next.marker)) {
            GSO_TRY(read_frame(&self, next, error));
        } else if (!has_scan) {
            read_metadata(&self, next);
        }
    }
    return has_scan ? supply_end(&self, error) : refuse_as_truncated(error);
}
