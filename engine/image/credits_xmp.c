/* Dublin Core's creator and rights, in XMP. Reading needs expat. */
#include "image/credits.h"

#define DUBLIN_CORE "http://purl.org/dc/elements/1.1/"
#define RDF "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

#ifdef GSO_HAS_SVG

#include <expat.h>

typedef struct xmp_reader {
    gso_credits *credits;
    gso_text parts; /* of the property that is open */
    bool is_open;
} xmp_reader;

/* GSO_CREDIT_COUNT for any other name. */
static gso_credit credit_named(const char *name)
{
    if (strcmp(name, DUBLIN_CORE " creator") == 0) {
        return GSO_CREDIT_CREATOR;
    }
    return strcmp(name, DUBLIN_CORE " rights") == 0 ? GSO_CREDIT_COPYRIGHT : GSO_CREDIT_COUNT;
}

static void XMLCALL start_element(void *user, const XML_Char *name, const XML_Char **pairs)
{
    xmp_reader *self = user;
    self->is_open |= credit_named(name) != GSO_CREDIT_COUNT;
    for (; *pairs; pairs += 2) {
        if (credit_named(pairs[0]) != GSO_CREDIT_COUNT) {
            gso_credits_offer(self->credits, credit_named(pairs[0]), gso_span_of_string(pairs[1]));
        }
    }
}

static void XMLCALL take_text(void *user, const XML_Char *text, int length)
{
    xmp_reader *self = user;
    if (self->is_open) {
        gso_text_append_span(&self->parts, text, (size_t)length);
    }
}

/* The creators are a list. The rights are one notice in several languages, the default first. */
static void XMLCALL end_element(void *user, const XML_Char *name)
{
    xmp_reader *self = user;
    const gso_credit credit = credit_named(name);
    if (credit == GSO_CREDIT_COUNT) {
        take_text(self, "", 1);
        return;
    }
    gso_credits_offer(self->credits, credit,
                      credit == GSO_CREDIT_CREATOR
                          ? gso_span_of_text(&self->parts)
                          : gso_span_of_string(gso_text_string(&self->parts)));
    self->credits->texts[credit].failed |= self->parts.failed;
    gso_text_clear(&self->parts);
    self->is_open = false;
}

void gso_credits_read_xmp(gso_credits *credits, gso_span xmp)
{
    if (!credits || xmp.size == 0 || xmp.size > INT32_MAX) {
        return;
    }
    XML_Parser parser = XML_ParserCreateNS(NULL, ' ');
    if (!parser) {
        credits->texts->failed = true;
        return;
    }
    xmp_reader self = {credits, {.allocator = credits->texts->allocator}};
    XML_SetUserData(parser, &self);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, take_text);
    XML_Parse(parser, (const char *)xmp.data, (int)xmp.size, XML_TRUE);
    XML_ParserFree(parser);
    gso_text_free(&self.parts);
}

#else

void gso_credits_read_xmp(gso_credits *credits, gso_span xmp)
{
    (void)credits;
    (void)xmp;
}

#endif

static void write_property(gso_text *output, const char *start, const gso_text *text,
                           const char *end)
{
    if (text->length == 0) {
        return;
    }
    gso_text_append(output, start);
    for (const char *next = text->data; *next; next++) {
        gso_text_format(output, strchr("<>&", *next) ? "&#%d;" : "%c", *next);
    }
    gso_text_append(output, end);
}

void gso_credits_write_xmp(const gso_credits *credits, gso_text *output)
{
    gso_text_append(output, "<?xpacket begin='\xEF\xBB\xBF' id='W5M0MpCehiHzreSzNTczkc9d'?>"
                            "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='" RDF "'>"
                            "<rdf:Description rdf:about='' xmlns:dc='" DUBLIN_CORE "'>");
    write_property(output, "<dc:creator><rdf:Seq><rdf:li>", &credits->texts[GSO_CREDIT_CREATOR],
                   "</rdf:li></rdf:Seq></dc:creator>");
    write_property(output, "<dc:rights><rdf:Alt><rdf:li xml:lang='x-default'>",
                   &credits->texts[GSO_CREDIT_COPYRIGHT], "</rdf:li></rdf:Alt></dc:rights>");
    gso_text_append(output, "</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end='r'?>");
}
