#include "gltf/geometry/draco_library.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_kd_tree_decoder.h>
#include <draco/compression/point_cloud/point_cloud_sequential_decoder.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

// A point cloud is a mesh without faces.
struct gso_draco_geometry {
    draco::Mesh mesh;
};

namespace
{

// Beside its values, an attribute has maps from points, and each number has a quantised copy and a
// prediction. A k-d tree's two stacks have 32 rows of all the components for each component.
uint64_t attribute_bytes(const draco::PointCloud &cloud, bool is_tree)
{
    double point_bytes = 0;
    double components = 0;
    for (int i = 0; i < cloud.num_attributes(); i++) {
        const draco::PointAttribute &attribute = *cloud.attribute(i);
        point_bytes +=
            16 + attribute.num_components() * (12 + draco::DataTypeLength(attribute.data_type()));
        components += attribute.num_components();
    }
    const double stack_bytes = is_tree ? 256 * components * components : 0;
    return static_cast<uint64_t>(std::min(point_bytes * cloud.num_points() + stack_bytes, 1e19));
}

struct decoding {
    draco::DecoderBuffer buffer;
    draco::Mesh *mesh;
    uint64_t budget;
    uint64_t needed;
    bool is_tree;
};

// Steps in when the attributes have been described, and are not yet allocated.
template <class base> class limited_decoder final : public base
{
  public:
    explicit limited_decoder(decoding &job) : job_(job)
    {
    }

    bool run()
    {
        return this->Decode(draco::DecoderOptions(), &job_.buffer, job_.mesh).ok();
    }

  private:
    bool DecodeAllAttributes() override
    {
        job_.needed = attribute_bytes(*job_.mesh, job_.is_tree);
        return job_.needed <= job_.budget && base::DecodeAllAttributes();
    }

    decoding &job_;
};

bool decode(decoding &job)
{
    draco::DecoderBuffer start = job.buffer;
    draco::DracoHeader header;
    if (!draco::PointCloudDecoder::DecodeHeader(&start, &header).ok()) {
        return false;
    }
    if (header.encoder_type == draco::TRIANGULAR_MESH) {
        return header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
                   ? limited_decoder<draco::MeshEdgebreakerDecoder>(job).run()
                   : limited_decoder<draco::MeshSequentialDecoder>(job).run();
    }
    job.is_tree = header.encoder_method == draco::POINT_CLOUD_KD_TREE_ENCODING;
    return job.is_tree ? limited_decoder<draco::PointCloudKdTreeDecoder>(job).run()
                       : limited_decoder<draco::PointCloudSequentialDecoder>(job).run();
}

template <class number>
bool copy_values(const draco::PointAttribute &attribute, size_t point_count, float *values)
{
    const size_t components = attribute.num_components();
    const size_t stride = components * sizeof(number);
    const draco::DataBuffer *buffer = attribute.buffer();
    if (!buffer ||
        (!attribute.is_mapping_identity() && attribute.indices_map_size() < point_count)) {
        return false;
    }
    const size_t value_count = buffer->data_size() / stride;
    for (uint32_t point = 0; point < point_count; point++) {
        const size_t index = attribute.mapped_index(draco::PointIndex(point)).value();
        if (index >= value_count) {
            return false;
        }
        for (size_t i = 0; i < components; i++) {
            number value;
            std::memcpy(&value, buffer->data() + index * stride + i * sizeof value, sizeof value);
            *values++ = static_cast<float>(value);
        }
    }
    return true;
}

} // namespace

gso_result gso_draco_decode(const unsigned char *stream, size_t size, uint64_t attribute_budget,
                            gso_draco_result *result)
{
    *result = gso_draco_result();
    try {
        auto geometry = std::make_unique<gso_draco_geometry>();
        decoding job = {{}, &geometry->mesh, attribute_budget, 0, false};
        job.buffer.Init(reinterpret_cast<const char *>(stream), size);
        const bool decoded = decode(job);
        result->attribute_bytes = job.needed;
        if (!decoded) {
            return job.needed > job.budget ? GSO_ERROR_LIMIT : GSO_ERROR_FORMAT;
        }
        result->point_count = geometry->mesh.num_points();
        result->face_count = geometry->mesh.num_faces();
        result->geometry = geometry.release();
        return GSO_OK;
    } catch (const std::bad_alloc &) {
        return GSO_ERROR_OUT_OF_MEMORY;
    } catch (...) {
        return GSO_ERROR_FORMAT;
    }
}

void gso_draco_free(gso_draco_geometry *geometry)
{
    delete geometry;
}

gso_draco_attribute gso_draco_find_attribute(const gso_draco_geometry *geometry, uint32_t id)
{
    const draco::PointAttribute *attribute = geometry->mesh.GetAttributeByUniqueId(id);
    if (!attribute) {
        return gso_draco_attribute();
    }
    const draco::DataType type = attribute->data_type();
    return {attribute->num_components(),
            draco::IsDataTypeIntegral(type) ? 8 * draco::DataTypeLength(type) : 0,
            type == draco::DT_INT8 || type == draco::DT_INT16 || type == draco::DT_INT32 ||
                type == draco::DT_INT64,
            attribute->normalized()};
}

bool gso_draco_copy_attribute(const gso_draco_geometry *geometry, uint32_t id, float *values)
{
    const draco::PointAttribute &attribute = *geometry->mesh.GetAttributeByUniqueId(id);
    const size_t count = geometry->mesh.num_points();
    switch (attribute.data_type()) {
    case draco::DT_INT8:
        return copy_values<int8_t>(attribute, count, values);
    case draco::DT_UINT8:
        return copy_values<uint8_t>(attribute, count, values);
    case draco::DT_INT16:
        return copy_values<int16_t>(attribute, count, values);
    case draco::DT_UINT16:
        return copy_values<uint16_t>(attribute, count, values);
    case draco::DT_INT32:
        return copy_values<int32_t>(attribute, count, values);
    case draco::DT_UINT32:
        return copy_values<uint32_t>(attribute, count, values);
    case draco::DT_FLOAT32:
        return copy_values<float>(attribute, count, values);
    case draco::DT_FLOAT64:
        return copy_values<double>(attribute, count, values);
    default:
        return false;
    }
}

void gso_draco_copy_indices(const gso_draco_geometry *geometry, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < geometry->mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : geometry->mesh.face(face)) {
            *indices++ = corner.value();
        }
    }
}
