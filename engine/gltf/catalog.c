/* Reading the catalog. A file is not refused for something of the wrong type that only this
 * stage looks at. */
#include "gltf/parser.h"

#include "base/error.h"

#define XMP "KHR_xmp_json_ld"

static gso_json_value of_type(const gso_json *json, gso_json_value value, gso_json_type type)
{
    return value != GSO_GLTF_NONE && json->tokens[value].type == type ? value : GSO_GLTF_NONE;
}

static gso_json_value peek(gso_json *json, gso_json_value object, const char *key)
{
    return gso_json_member(json, of_type(json, object, GSO_JSON_OBJECT), key);
}

static gso_json_value peek_extension(gso_json *json, gso_json_value object, const char *name,
                                     const char *key)
{
    return peek(json, peek(json, peek(json, object, "extensions"), name), key);
}

static int read_packet(gso_parser *parser, gso_json_value object)
{
    gso_json *json = &parser->json;
    const gso_json_value value = peek_extension(json, object, XMP, "packet");
    const int count = parser->gltf->catalog.lists[GSO_GLTF_XMP_PACKET].count;
    const int packet = gso_json_find_index(json, value, count);
    if (value != GSO_GLTF_NONE && packet == GSO_GLTF_NONE) {
        gso_json_forgive(json, value, NULL, "it has no XMP", "it is not one of the %d packets",
                         count);
    }
    return packet;
}

/* A model makes a copy, which is charged here. */
static gso_result add_entry(gso_parser *parser, gso_gltf_kind kind, gso_json_value object, int mesh)
{
    gso_json *json = &parser->json;
    gso_arena *arena = &parser->gltf->arena;
    gso_catalog_list *lists = parser->gltf->catalog.lists;
    const bool is_packet = kind == GSO_GLTF_XMP_PACKET;
    const gso_json_value name = of_type(json, peek(json, object, "name"), GSO_JSON_STRING);
    const uint64_t budget = json->budget;
    gso_catalog_entry *entry = &lists[kind].entries[lists[kind].count];
    *entry =
        (gso_catalog_entry){.packet = lists[kind].count++, .mesh = mesh, .parent = GSO_GLTF_NONE};
    entry->name = gso_json_string(json, arena, name, NULL);
    entry->text = gso_json_text(json, arena, is_packet ? object : peek(json, object, "extras"));
    entry->packet = is_packet ? entry->packet : read_packet(parser, object);
    return gso_json_spend(json, object, sizeof *entry + budget - json->budget);
}

static gso_result add_list(gso_parser *parser, gso_gltf_kind kind, gso_json_list objects)
{
    parser->gltf->catalog.lists[kind].entries =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, objects.count, gso_catalog_entry);
    GSO_TRY(parser->json.result);
    for (int i = 0; i < objects.count; i++) {
        GSO_TRY(add_entry(parser, kind, objects.items[i], GSO_GLTF_NONE));
    }
    return GSO_OK;
}

static gso_result add_primitives(gso_parser *parser)
{
    gso_json *json = &parser->json;
    gso_catalog_list *lists = parser->gltf->catalog.lists;
    const gso_json_list meshes = gso_json_array(json, GSO_JSON_ROOT, "meshes");
    int total = 0;
    for (int mesh = 0; mesh < meshes.count; mesh++) {
        lists[GSO_GLTF_MESH].entries[mesh].first_primitive = total;
        total += gso_json_array(json, meshes.items[mesh], "primitives").count;
    }
    lists[GSO_GLTF_PRIMITIVE].entries =
        GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, total, gso_catalog_entry);
    for (int mesh = 0; mesh < meshes.count; mesh++) {
        const gso_json_list primitives = gso_json_array(json, meshes.items[mesh], "primitives");
        for (int i = 0; i < primitives.count; i++) {
            GSO_TRY(add_entry(parser, GSO_GLTF_PRIMITIVE, primitives.items[i], mesh));
        }
    }
    return json->result;
}

static gso_result link_nodes(gso_parser *parser)
{
    gso_json *json = &parser->json;
    const gso_catalog_list *lists = parser->gltf->catalog.lists;
    const gso_json_list nodes = gso_json_array(json, GSO_JSON_ROOT, "nodes");
    for (int i = 0; i < nodes.count; i++) {
        gso_catalog_entry *entry = &lists[GSO_GLTF_NODE].entries[i];
        entry->mesh = gso_json_index(json, nodes.items[i], "mesh", lists[GSO_GLTF_MESH].count);
        entry->camera =
            gso_json_index(json, nodes.items[i], "camera", lists[GSO_GLTF_CAMERA].count);
        entry->light = parser->gltf->blueprint.nodes[i].light;
        entry->skin = parser->gltf->blueprint.nodes[i].skin;
        entry->parent = parser->gltf->blueprint.nodes[i].parent;
    }
    return json->result;
}

static const char *read_string(gso_parser *parser, gso_json_value value)
{
    gso_json *json = &parser->json;
    return gso_json_string(json, &parser->gltf->arena, of_type(json, value, GSO_JSON_STRING), NULL);
}

static const char *const *read_extensions(gso_parser *parser, const char *key, int *count)
{
    const gso_json_list list = gso_json_array(&parser->json, GSO_JSON_ROOT, key);
    const char **names = GSO_KEPT_ARRAY(parser, GSO_JSON_ROOT, list.count, const char *);
    for (int i = 0; names && i < list.count; i++) {
        names[*count] = read_string(parser, list.items[i]);
        *count += names[*count] != NULL;
    }
    return names;
}

static gso_result read_info(gso_parser *parser, gso_json_value asset)
{
    gso_gltf_info *info = &parser->gltf->info;
    info->generator = read_string(parser, peek(&parser->json, asset, "generator"));
    info->copyright = read_string(parser, peek(&parser->json, asset, "copyright"));
    info->extensions_used = read_extensions(parser, "extensionsUsed", &info->extensions_used_count);
    info->extensions_required =
        read_extensions(parser, "extensionsRequired", &info->extensions_required_count);
    return parser->json.result;
}

gso_result gso_parse_catalog(gso_parser *parser)
{
    static const struct {
        gso_gltf_kind kind;
        const char *key;
        const char *extension;
    } places[] = {
        {GSO_GLTF_XMP_PACKET, "packets", XMP}, /* first, since the others refer to them */
        {GSO_GLTF_SCENE, "scenes"},
        {GSO_GLTF_NODE, "nodes"},
        {GSO_GLTF_MESH, "meshes"},
        {GSO_GLTF_MATERIAL, "materials"},
        {GSO_GLTF_TEXTURE, "textures"},
        {GSO_GLTF_IMAGE, "images"},
        {GSO_GLTF_SAMPLER, "samplers"},
        {GSO_GLTF_SKIN, "skins"},
        {GSO_GLTF_CAMERA, "cameras"},
        {GSO_GLTF_LIGHT, "lights", "KHR_lights_punctual"},
        {GSO_GLTF_ANIMATION, "animations"},
        {GSO_GLTF_VARIANT, "variants", "KHR_materials_variants"},
    };
    gso_json *json = &parser->json;
    for (int i = 0; i < GSO_COUNT(places); i++) {
        const gso_json_value array =
            places[i].extension
                ? peek_extension(json, GSO_JSON_ROOT, places[i].extension, places[i].key)
                : peek(json, GSO_JSON_ROOT, places[i].key);
        GSO_TRY(add_list(parser, places[i].kind,
                         gso_json_array(json, of_type(json, array, GSO_JSON_ARRAY), NULL)));
    }
    const gso_json_value file = GSO_JSON_ROOT;
    const gso_json_value asset = peek(json, file, "asset");
    GSO_TRY(add_list(parser, GSO_GLTF_FILE, (gso_json_list){&file, 1}));
    GSO_TRY(add_list(parser, GSO_GLTF_ASSET, (gso_json_list){&asset, 1}));
    GSO_TRY(read_info(parser, asset));
    GSO_TRY(add_primitives(parser));
    return link_nodes(parser);
}
