/* The first frame of a GIF file, through giflib. As in browsers, what the frame leaves of the
 * screen is transparent, and a frame that overhangs the screen enlarges it. */
#include "base/error.h"
#include "base/numbers.h"
#include "image/codecs.h"
#include "image/image_internal.h"

#include <gif_lib.h>

enum {
    CONTROL_SIZE = 4 /* of a graphic control extension */
};

typedef struct gif_reader {
    gso_span rest;
    bool ran_out;
    GifFileType *gif;
    int failure; /* of opening */
    GraphicsControlBlock control;
} gif_reader;

static int take_bytes(GifFileType *gif, GifByteType *bytes, int wanted)
{
    gif_reader *self = gif->UserData;
    const size_t size = gso_min_size((size_t)wanted, self->rest.size);
    memcpy(bytes, self->rest.data, size);
    self->rest = gso_span_from(self->rest, size);
    self->ran_out |= size < (size_t)wanted;
    return (int)size;
}

static gso_result explain(const gif_reader *self, gso_error *error)
{
    const int code = self->gif ? self->gif->Error : self->failure;
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return gso_error_set(error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    if (self->ran_out) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the GIF file is truncated");
    }
    const char *cause = GifErrorString(code);
    return gso_error_set(error, GSO_ERROR_FORMAT, "the GIF file is damaged: %s",
                         cause ? cause : "its data is not valid");
}

/* A block starts with its size. */
static gso_result read_extension(gif_reader *self, gso_error *error)
{
    int kind = 0;
    GifByteType *block = NULL;
    if (DGifGetExtension(self->gif, &kind, &block) != GIF_OK) {
        return explain(self, error);
    }
    if (kind == GRAPHICS_EXT_FUNC_CODE && block && block[0] >= CONTROL_SIZE) {
        DGifExtensionToGCB(CONTROL_SIZE, block + 1, &self->control);
    }
    while (block) {
        if (DGifGetExtensionNext(self->gif, &block) != GIF_OK) {
            return explain(self, error);
        }
    }
    return GSO_OK;
}

/* Reads as far as the first frame's pixels. Call DGifCloseFile() even after a failure. */
static gso_result open_frame(gif_reader *self, gso_error *error)
{
    self->control.TransparentColor = NO_TRANSPARENT_COLOR;
    self->gif = DGifOpen(self, take_bytes, &self->failure);
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (self->gif && DGifGetRecordType(self->gif, &record) == GIF_OK) {
        if (record == IMAGE_DESC_RECORD_TYPE) {
            return DGifGetImageDesc(self->gif) == GIF_OK ? GSO_OK : explain(self, error);
        }
        if (record != EXTENSION_RECORD_TYPE) {
            return gso_error_set(error, GSO_ERROR_FORMAT, "the GIF file has no frame");
        }
        GSO_TRY(read_extension(self, error));
    }
    return explain(self, error);
}

gso_result gso_scan_gif(gso_image_file *file, gso_error *error)
{
    gif_reader self = {file->bytes};
    const gso_result result = open_frame(&self, error);
    if (result == GSO_OK) {
        const GifImageDesc *frame = &self.gif->Image;
        file->width = (uint32_t)gso_max_int(self.gif->SWidth, frame->Left + frame->Width);
        file->height = (uint32_t)gso_max_int(self.gif->SHeight, frame->Top + frame->Height);
    }
    DGifCloseFile(self.gif, NULL);
    return result;
}

/* The indices are read into the start of the row, which is then coloured from its end. */
static gso_result read_row(gif_reader *self, unsigned char *row, gso_error *error)
{
    const GifImageDesc *frame = &self->gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : self->gif->SColorMap;
    if (DGifGetLine(self->gif, row, frame->Width) != GIF_OK) {
        return explain(self, error);
    }
    for (size_t x = (size_t)frame->Width; x-- > 0;) {
        const int index = row[x];
        const bool is_listed = palette && index < palette->ColorCount;
        const bool is_clear = index == self->control.TransparentColor;
        if (!is_listed && !is_clear) {
            return gso_error_set(error, GSO_ERROR_FORMAT,
                                 "the GIF file is damaged: its palette has no colour %d", index);
        }
        const GifColorType color = is_listed ? palette->Colors[index] : (GifColorType){0};
        const unsigned char pixel[] = {color.Red, color.Green, color.Blue, is_clear ? 0 : 255};
        memcpy(row + 4 * x, pixel, sizeof pixel);
    }
    return GSO_OK;
}

static gso_result decode(gif_reader *self, gso_decoding *decoding, gso_error *error)
{
    /* One pass without interlacing, and then the four with it. */
    static const struct {
        int first;
        int step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    GSO_TRY(open_frame(self, error));
    const GifImageDesc *frame = &self->gif->Image;
    if (frame->Width == 0 || frame->Height == 0) {
        return gso_error_set(error, GSO_ERROR_FORMAT, "the GIF file's first frame is empty");
    }
    const gso_image_desc desc = {(int)decoding->file->width, (int)decoding->file->height,
                                 .allocator = decoding->allocator};
    GSO_TRY(gso_image_create(&desc, &decoding->image, error));
    const int end = frame->Interlace ? GSO_COUNT(passes) : 1;
    for (int pass = frame->Interlace ? 1 : 0; pass < end; pass++) {
        for (int y = passes[pass].first; y < frame->Height; y += passes[pass].step) {
            GSO_TRY(read_row(
                self, gso_image_pixel_at(&decoding->image, frame->Left, frame->Top + y), error));
        }
    }
    return GSO_OK;
}

gso_result gso_gif_decode(gso_decoding *decoding, gso_error *error)
{
    gif_reader self = {decoding->file->bytes};
    const gso_result result = decode(&self, decoding, error);
    DGifCloseFile(self.gif, NULL);
    return result;
}
