/* What the scanners of all formats note in a file: its EXIF, and the parts to mend. */
#include "image/scan.h"

#include "image/exif.h"

const char *gso_image_codec_name(gso_image_codec codec)
{
    static const char *const names[] = {"image", "PNG",  "JPEG", "HDR",     "WebP", "BMP",
                                        "TGA",   "KTX2", "AVIF", "OpenEXR", "GIF"};
    return names[codec];
}

void gso_image_file_read_exif(gso_image_file *file, gso_span exif)
{
    file->orientation = gso_exif_orientation(exif);
    gso_credits_read_exif(file->credits, exif);
}

static void copy_up_to(gso_image_file *file, size_t end)
{
    gso_text_append_span(&file->mended, file->bytes.data + file->mended_up_to,
                         end - file->mended_up_to);
    file->mended_up_to = end;
}

void gso_image_file_mend(gso_image_file *file, gso_span part, gso_span replacement,
                         const char *damage)
{
    file->damage = file->damage ? file->damage : damage;
    if (file->verify) {
        copy_up_to(file, (size_t)(part.data - file->bytes.data));
        file->mended_up_to += part.size;
        if (replacement.size > 0) {
            gso_text_append_span(&file->mended, replacement.data, replacement.size);
        }
    }
}

void gso_image_file_finish_mending(gso_image_file *file)
{
    if (file->mended_up_to > 0) {
        copy_up_to(file, file->bytes.size);
        file->bytes = gso_span_of_text(&file->mended);
    }
}
