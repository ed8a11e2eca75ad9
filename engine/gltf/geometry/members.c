/* The members that name accessors: their keys, and what they lead to. */
#include "gltf/geometry/accessors.h"

#include <stdio.h>
#include <stdlib.h>

gso_attribute_name gso_numbered(const char *stem, int number)
{
    gso_attribute_name name;
    snprintf(name.text, sizeof name.text, "%s_%d", stem, number);
    return name;
}

gso_attribute_name gso_name_of_attribute(gso_attribute attribute)
{
    static const gso_attribute_name names[GSO_ATTRIBUTE_COUNT] = {
        {"POSITION"},   {"NORMAL"},     {"TANGENT"},    {"COLOR_0"},
        {"TEXCOORD_0"}, {"TEXCOORD_1"}, {"TEXCOORD_2"}, {"TEXCOORD_3"},
    };
    return names[attribute];
}

static int compare_arrays(const void *first, const void *second)
{
    const gso_decoded_array *one = first;
    const gso_decoded_array *other = second;
    return one->holder == other->holder ? strcmp(one->name.text, other->name.text)
                                        : one->holder - other->holder;
}

void gso_sort_decoded_arrays(gso_parser *parser)
{
    qsort(parser->decoded, (size_t)parser->decoded_count, sizeof *parser->decoded, compare_arrays);
}

const gso_decoded_array *gso_find_decoded_array(const gso_parser *parser, gso_json_value holder,
                                                const char *name)
{
    if (parser->decoded_count == 0 || parser->json.result != GSO_OK) {
        return NULL;
    }
    gso_decoded_array wanted = {holder};
    snprintf(wanted.name.text, sizeof wanted.name.text, "%s", name);
    return bsearch(&wanted, parser->decoded, (size_t)parser->decoded_count, sizeof wanted,
                   compare_arrays);
}

/* Some exporters write an index of -1 in place of leaving the member out. */
static bool is_minus_one(gso_json *json, gso_json_value object, const char *key)
{
    const gso_json_value value = gso_json_member(json, object, key);
    if (value == GSO_GLTF_NONE) {
        return false;
    }
    const gso_json_token *token = &json->tokens[value];
    return token->type == GSO_JSON_OTHER && token->end - token->start == 2 &&
           memcmp(json->text + token->start, "-1", 2) == 0;
}

int gso_optional_index(gso_json *json, gso_json_value object, const char *key, int count)
{
    if (is_minus_one(json, object, key)) {
        gso_json_forgive(json, object, key, "it is left out", "-1 is no index");
        return GSO_GLTF_NONE;
    }
    return gso_json_index(json, object, key, count);
}

gso_json_value gso_accessor_object(gso_parser *parser, gso_json_value object, const char *key)
{
    gso_json *json = &parser->json;
    const int index = is_minus_one(json, object, key)
                          ? GSO_GLTF_NONE
                          : gso_json_index(json, object, key, parser->accessor_list.count);
    return index == GSO_GLTF_NONE ? GSO_GLTF_NONE : parser->accessor_list.items[index];
}

bool gso_has_accessor(gso_parser *parser, gso_json_value object, const char *key)
{
    const gso_decoded_array *decoded = gso_find_decoded_array(parser, object, key);
    return decoded ? decoded->floats.values || decoded->indices.values
                   : gso_accessor_object(parser, object, key) != GSO_GLTF_NONE;
}

static bool is_empty(gso_parser *parser, gso_json_value object, const char *key)
{
    const gso_decoded_array *decoded = gso_find_decoded_array(parser, object, key);
    return decoded ? gso_has_accessor(parser, object, key) &&
                         decoded->floats.count + decoded->indices.count == 0
                   : gso_json_size(&parser->json, gso_accessor_object(parser, object, key), "count",
                                   1) == 0;
}

bool gso_primitive_is_empty(gso_parser *parser, gso_json_value primitive)
{
    const gso_json_value attributes = gso_json_object(&parser->json, primitive, "attributes");
    return is_empty(parser, attributes, "POSITION") || is_empty(parser, primitive, "indices");
}
