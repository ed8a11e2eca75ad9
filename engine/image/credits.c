#include "image/credits.h"

#include "image/exif.h"

enum {
    TYPE_ASCII = 2,
    IPTC_RESOURCE = 0x0404,
    IPTC_HEADER_SIZE = 5
};

static const struct {
    unsigned exif_tag;
    int iptc_data_set; /* in record 2 */
} places[GSO_CREDIT_COUNT] = {{0x013B, 80}, {0x8298, 116}};

gso_credits gso_credits_begin(const gso_allocator *allocator)
{
    return (gso_credits){{{.allocator = allocator}, {.allocator = allocator}}};
}

void gso_credits_free(gso_credits *credits)
{
    gso_text_free(&credits->texts[GSO_CREDIT_CREATOR]);
    gso_text_free(&credits->texts[GSO_CREDIT_COPYRIGHT]);
}

bool gso_credits_failed(const gso_credits *credits)
{
    return credits->texts[GSO_CREDIT_CREATOR].failed || credits->texts[GSO_CREDIT_COPYRIGHT].failed;
}

bool gso_credits_are_empty(const gso_credits *credits)
{
    return credits->texts[GSO_CREDIT_CREATOR].length == 0 &&
           credits->texts[GSO_CREDIT_COPYRIGHT].length == 0;
}

static bool is_utf8(gso_span text)
{
    for (size_t offset = 0; offset < text.size;) {
        const bool is_spelled_out = GSO_SPAN_HAS(text, offset, "\xEF\xBF\xBD");
        const uint32_t character = gso_utf8_next((const char *)text.data, text.size, &offset);
        if (character == GSO_REPLACEMENT_CHARACTER && !is_spelled_out) {
            return false;
        }
    }
    return true;
}

/* Control characters other than a line feed become spaces, since XML cannot hold most. */
static void append_part(gso_text *text, gso_span part)
{
    while (part.size > 0 && part.data[0] <= ' ') {
        part = gso_span_from(part, 1);
    }
    while (part.size > 0 && part.data[part.size - 1] <= ' ') {
        part.size--;
    }
    if (part.size > 0 && text->length > 0) {
        gso_text_append(text, "; ");
    }
    const bool is_latin = !is_utf8(part);
    for (size_t index = 0; index < part.size; index++) {
        const int byte = part.data[index];
        if (is_latin && byte >= 0x80) {
            gso_text_format(text, "%c%c", 0xC0 | byte >> 6, 0x80 | (byte & 0x3F));
        } else {
            gso_text_append_span(
                text, byte < ' ' && byte != '\n' ? (const void *)" " : &part.data[index], 1);
        }
    }
}

void gso_credits_offer(gso_credits *credits, gso_credit credit, gso_span text)
{
    const bool is_wanted = credits->texts[credit].length == 0;
    while (is_wanted && text.size > 0) {
        append_part(&credits->texts[credit], gso_span_take_string(&text));
    }
}

void gso_credits_read_exif(gso_credits *credits, gso_span exif)
{
    for (gso_credit credit = 0; credits && credit < GSO_CREDIT_COUNT; credit++) {
        gso_credits_offer(credits, credit, gso_exif_text(exif, places[credit].exif_tag));
    }
}

/* A data set is 0x1C, its record, its number, its size and its value. It may be repeated. */
static void read_iptc(gso_credits *credits, gso_credit credit, gso_span rest)
{
    gso_text parts = {.allocator = credits->texts[credit].allocator};
    while (rest.size >= IPTC_HEADER_SIZE && rest.data[0] == 0x1C) {
        const size_t size = gso_read_big_endian(rest.data + 3, 2);
        if (size > rest.size - IPTC_HEADER_SIZE) {
            break;
        }
        if (rest.data[1] == 2 && rest.data[2] == places[credit].iptc_data_set) {
            gso_text_append_span(&parts, rest.data + IPTC_HEADER_SIZE, size);
            gso_text_append_span(&parts, "", 1);
        }
        rest = gso_span_from(rest, IPTC_HEADER_SIZE + size);
    }
    gso_credits_offer(credits, credit, gso_span_of_text(&parts));
    credits->texts[credit].failed |= parts.failed;
    gso_text_free(&parts);
}

/* A resource is a signature, a number, a counted name, a size and its data, in even lengths. */
void gso_credits_read_photoshop(gso_credits *credits, gso_span resources)
{
    for (size_t offset = 0; credits && GSO_SPAN_HAS(resources, offset, "8BIM");) {
        const gso_span rest = gso_span_from(resources, offset);
        const size_t start = rest.size > 6 ? 12 + (rest.data[6] & ~1U) : SIZE_MAX;
        const size_t size = start <= rest.size ? gso_read_big_endian(rest.data + start - 4, 4) : 0;
        if (start > rest.size || size > rest.size - start) {
            return;
        }
        if (gso_read_big_endian(rest.data + 4, 2) == IPTC_RESOURCE) {
            read_iptc(credits, GSO_CREDIT_CREATOR, (gso_span){rest.data + start, size});
            read_iptc(credits, GSO_CREDIT_COPYRIGHT, (gso_span){rest.data + start, size});
        }
        offset += start + size + size % 2;
    }
}

/* TIFF's header and one directory. A value of over four bytes follows that, at an even offset. */
void gso_credits_write_exif(const gso_credits *credits, gso_text *output)
{
    const uint32_t count = (uint32_t)(credits->texts[GSO_CREDIT_CREATOR].length > 0) +
                           (credits->texts[GSO_CREDIT_COPYRIGHT].length > 0);
    gso_text values = {.allocator = output->allocator};
    gso_text_append_span(output, "MM\0*\0\0\0\x08", 8);
    gso_append_big_endian(output, count, 2);
    for (gso_credit credit = 0; credit < GSO_CREDIT_COUNT; credit++) {
        const gso_text *text = &credits->texts[credit];
        if (text->length == 0) {
            continue;
        }
        gso_append_big_endian(output, places[credit].exif_tag, 2);
        gso_append_big_endian(output, TYPE_ASCII, 2);
        gso_append_big_endian(output, (uint32_t)text->length + 1, 4);
        if (text->length < 4) {
            gso_text_append(output, text->data);
            gso_append_big_endian(output, 0, 4 - text->length);
        } else {
            gso_append_big_endian(output, 14 + 12 * count + (uint32_t)values.length, 4);
            gso_text_append(&values, text->data);
            gso_append_big_endian(&values, 0, 2 - text->length % 2);
        }
    }
    gso_append_big_endian(output, 0, 4); /* no further directory */
    gso_text_append_span(output, values.data, values.length);
    output->failed |= values.failed;
    gso_text_free(&values);
}
