/* Building a document with expat, which reads nothing but the bytes that it is given. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread_local.h"
#include "svg/read/document.h"

#include <expat.h>

#include <limits.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg "
#define XLINK_HREF "http://www.w3.org/1999/xlink href"
#define XML_SPACE "http://www.w3.org/XML/1998/namespace space"

/* Far more than SVG defines for any element. It keeps looking one up quick. */
#define MAX_ATTRIBUTES 256

typedef struct xml_reader {
    gso_svg_loader *loader;
    XML_Parser parser;
    gso_svg_document *document;
    gso_error *error;
    gso_svg_element *open;
    gso_svg_element *last;         /* of the open element's children */
    gso_svg_element *last_element; /* the same, without text */
    gso_text text;
    int depth;
    int foreign_depth;
    int element_count;
    int entity_count;
    size_t expanded_size;
    bool has_namespace;
    bool is_too_large;
} xml_reader;

/* expat's allocation functions take no user pointer. This is set only while a file is read. */
static GSO_THREAD_LOCAL xml_reader *reading;

/* An attribute's entities are expanded before any handler sees it, so its size is limited here. */
static void *reallocate(void *memory, size_t size)
{
    if (size / 4 > reading->loader->limits.max_file_size + 4096) {
        reading->is_too_large = true;
        return NULL;
    }
    return gso_reallocate(&reading->loader->scratch.allocator, memory, size, 1);
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static void deallocate(void *memory)
{
    gso_deallocate(&reading->loader->scratch.allocator, memory);
}

/* Whether to go on. A handler may still be called after the parser is stopped. */
static bool proceed(xml_reader *in)
{
    if (in->error->code == GSO_OK && !gso_svg_ok(in->loader)) {
        *in->error = in->loader->error;
    }
    if (in->error->code != GSO_OK) {
        XML_StopParser(in->parser, XML_FALSE);
        return false;
    }
    in->loader->line = (int)(XML_GetCurrentLineNumber(in->parser) & INT_MAX);
    return true;
}

static bool is_within(xml_reader *in, uint64_t count, uint64_t limit, const char *what)
{
    if (count > limit && in->error->code == GSO_OK) {
        gso_error_set(in->error, GSO_ERROR_LIMIT, "line %d: %s of %llu", in->loader->line, what,
                      (unsigned long long)limit);
    }
    return proceed(in);
}

static bool count_bytes(xml_reader *in, size_t size)
{
    in->expanded_size += size;
    gso_svg_spend(in->loader, size);
    return is_within(in, in->expanded_size, in->loader->limits.max_file_size,
                     "its entities expand to more than max_file_size");
}

static const char *copy_string(xml_reader *in, const char *string)
{
    const size_t length = strlen(string);
    return count_bytes(in, length) ? gso_svg_copy_text(in->loader, string, length) : NULL;
}

static gso_svg_element *add_child(xml_reader *in, const char *name)
{
    gso_svg_element *child = name ? gso_svg_scratch(in->loader, 1, sizeof *child) : NULL;
    if (!child) {
        return NULL;
    }
    *child = (gso_svg_element){
        .name = name, .line = in->loader->line, .document = in->document, .parent = in->open};
    if (in->last) {
        in->last->next = child;
    } else if (in->open) {
        in->open->first_child = child;
    } else {
        in->document->root = child;
    }
    in->last = child;
    return child;
}

static void end_text(xml_reader *in)
{
    gso_svg_check_memory(in->loader, !in->text.failed);
    gso_svg_element *child = in->text.length > 0 ? add_child(in, "") : NULL;
    if (child) {
        child->text = gso_svg_copy_text(in->loader, in->text.data, in->text.length);
    }
    gso_text_clear(&in->text);
}

static void XMLCALL take_text(void *user, const XML_Char *text, int length)
{
    xml_reader *in = user;
    if (count_bytes(in, (size_t)length) && in->foreign_depth == 0 &&
        gso_svg_is_any(in->open, "style text tspan a")) {
        gso_text_append_span(&in->text, text, (size_t)length);
    }
}

/* NULL for one that means nothing here. */
static const char *attribute_name(xml_reader *in, const gso_svg_element *element, const char *name)
{
    if (strcmp(name, XLINK_HREF) == 0) {
        return gso_svg_attribute_of(element, "href") ? NULL : "href";
    }
    if (strcmp(name, XML_SPACE) == 0) {
        return "xml:space";
    }
    return strchr(name, ' ') ? NULL : copy_string(in, name);
}

static void add_attributes(xml_reader *in, gso_svg_element *element, const XML_Char **pairs)
{
    for (size_t index = 0; pairs[2 * index]; index++) {
        if (!is_within(in, index + 1, MAX_ATTRIBUTES,
                       "an element has more attributes than the limit")) {
            return;
        }
        const char *name = attribute_name(in, element, pairs[2 * index]);
        const char *value = name ? copy_string(in, pairs[2 * index + 1]) : NULL;
        gso_svg_attribute *added = value && gso_svg_spend(in->loader, sizeof *added)
                                       ? gso_svg_scratch(in->loader, 1, sizeof *added)
                                       : NULL;
        if (added) {
            *added = (gso_svg_attribute){name, value, element->attributes};
            element->attributes = added;
        }
    }
}

/* NULL for a foreign element. A file cut from HTML has no namespace at all. */
static const char *local_name(const xml_reader *in, const char *name)
{
    if (strncmp(name, SVG_NAMESPACE, strlen(SVG_NAMESPACE)) == 0) {
        return name + strlen(SVG_NAMESPACE);
    }
    return in->has_namespace || strchr(name, ' ') ? NULL : name;
}

static void XMLCALL start_element(void *user, const XML_Char *full_name, const XML_Char **pairs)
{
    xml_reader *in = user;
    const gso_svg_limits *limits = &in->loader->limits;
    const char *name = local_name(in, full_name);
    if (in->element_count == 0 && proceed(in) && (!name || strcmp(name, "svg") != 0)) {
        gso_error_set(in->error, GSO_ERROR_FORMAT, "it is not SVG: its first element is <%.80s>",
                      full_name);
    }
    if (!is_within(in, (uint64_t)++in->depth, (uint64_t)limits->max_depth,
                   "its elements are nested past max_depth") ||
        !is_within(in, (uint64_t)++in->element_count, (uint64_t)limits->max_elements,
                   "it has more elements than max_elements")) {
        return;
    }
    if (!name || in->foreign_depth > 0) {
        in->foreign_depth++;
        return;
    }
    in->has_namespace |= !in->open && name != full_name;
    end_text(in);
    gso_svg_element *element = add_child(in, copy_string(in, name));
    if (element) {
        element->previous = in->last_element;
        element->position = in->open ? ++in->open->child_count : 1;
        add_attributes(in, element, pairs);
        in->open = element;
        in->last = in->last_element = NULL;
    }
}

static void XMLCALL end_element(void *user, const XML_Char *name)
{
    xml_reader *in = user;
    (void)name;
    in->depth--;
    if (in->foreign_depth > 0) {
        in->foreign_depth--;
    } else if (proceed(in)) {
        end_text(in);
        in->last = in->last_element = in->open;
        in->open = in->open->parent;
    }
}

static void XMLCALL declare_entity(void *user, const XML_Char *name, int is_parameter,
                                   const XML_Char *value, int value_length, const XML_Char *base,
                                   const XML_Char *system_id, const XML_Char *public_id,
                                   const XML_Char *notation)
{
    xml_reader *in = user;
    (void)is_parameter, (void)value, (void)value_length, (void)base, (void)public_id,
        (void)notation;
    if (is_within(in, (uint64_t)++in->entity_count, (uint64_t)in->loader->limits.max_entities,
                  "it declares more entities than max_entities") &&
        system_id) {
        gso_svg_warn(in->loader, "the entity \"%.40s\" is outside the file, and is not read", name);
    }
}

static void XMLCALL take_instruction(void *user, const XML_Char *target, const XML_Char *data)
{
    xml_reader *in = user;
    (void)data;
    if (proceed(in) && strcmp(target, "xml-stylesheet") == 0) {
        gso_svg_warn(in->loader, "<?xml-stylesheet?> is outside the file, and is not read");
    }
}

static int XMLCALL refuse_encoding(void *user, const XML_Char *name, XML_Encoding *encoding)
{
    (void)encoding;
    gso_error_set(((xml_reader *)user)->error, GSO_ERROR_UNSUPPORTED,
                  "its encoding is %.40s; save it as UTF-8, UTF-16 or ISO-8859-1", name);
    return XML_STATUS_ERROR;
}

static void explain_failure(const xml_reader *in, gso_span bytes)
{
    const enum XML_Error code = in->parser ? XML_GetErrorCode(in->parser) : XML_ERROR_NO_MEMORY;
    if (in->is_too_large || code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        gso_error_set(in->error, GSO_ERROR_LIMIT, "its entities expand too far");
    } else if (code == XML_ERROR_NO_MEMORY) {
        gso_error_set(in->error, GSO_ERROR_OUT_OF_MEMORY, "out of memory");
    } else if (bytes.size == 0) {
        gso_error_set(in->error, GSO_ERROR_FORMAT, "it is empty: its size is 0");
    } else {
        const size_t offset = (size_t)XML_GetCurrentByteIndex(in->parser);
        const bool is_encoding =
            code == XML_ERROR_INVALID_TOKEN && offset < bytes.size && bytes.data[offset] >= 0x80;
        gso_error_set(in->error, GSO_ERROR_FORMAT, "line %lu, column %lu: it is not valid XML: %s",
                      (unsigned long)XML_GetCurrentLineNumber(in->parser),
                      (unsigned long)XML_GetCurrentColumnNumber(in->parser) + 1,
                      is_encoding ? "this byte is not UTF-8, nor in an encoding that it declares"
                                  : XML_ErrorString(code));
    }
}

static bool parse(xml_reader *in, gso_span bytes)
{
    XML_SetUserData(in->parser, in);
    XML_SetElementHandler(in->parser, start_element, end_element);
    XML_SetCharacterDataHandler(in->parser, take_text);
    XML_SetEntityDeclHandler(in->parser, declare_entity);
    XML_SetProcessingInstructionHandler(in->parser, take_instruction);
    XML_SetUnknownEncodingHandler(in->parser, refuse_encoding, in);
    return XML_Parse(in->parser, (const char *)bytes.data, (int)bytes.size, XML_TRUE) ==
           XML_STATUS_OK;
}

gso_svg_document *gso_svg_read_xml(gso_svg_loader *loader, gso_span bytes, gso_error *error)
{
    static const XML_Memory_Handling_Suite memory = {allocate, reallocate, deallocate};
    if (bytes.size > loader->limits.max_file_size || bytes.size > INT_MAX) {
        gso_error_set(error, GSO_ERROR_LIMIT, "its %zu bytes are more than max_file_size",
                      bytes.size);
        return NULL;
    }
    xml_reader in = {.loader = loader,
                     .document = gso_svg_scratch(loader, 1, sizeof *in.document),
                     .error = error,
                     .text.allocator = &loader->scratch.allocator};
    gso_error_clear(error);
    xml_reader *const outer = reading; /* a logger may load another file */
    reading = &in;
    in.parser = in.document ? XML_ParserCreate_MM(NULL, &memory, " ") : NULL;
    if (!(in.parser && parse(&in, bytes)) && error->code == GSO_OK) {
        explain_failure(&in, bytes);
    }
    XML_ParserFree(in.parser);
    reading = outer;
    gso_text_free(&in.text);
    if (error->code == GSO_OK && !gso_svg_index_ids(loader, in.document)) {
        *error = loader->error;
    }
    return error->code == GSO_OK ? in.document : NULL;
}
