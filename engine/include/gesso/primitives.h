/* Parallel primitives over buffers of 32-bit numbers. All run on the GPU on every profile, and
 * return without waiting for it. Call them outside any pass.
 *
 * Buffers need GSO_BUFFER_STORAGE, are used from their start, and may be larger than the work:
 * the rest is left alone. One that would hold no elements may be null. A count runs from 0 to the
 * max_element_count capability. `lowering` forces the algorithms of one kind of device. */
#ifndef GESSO_PRIMITIVES_H
#define GESSO_PRIMITIVES_H

#include <gesso/kernel.h>

GSO_BEGIN_DECLARATIONS

typedef enum gso_scalar_type {
    GSO_SCALAR_U32 = 0,
    GSO_SCALAR_I32 = 1,
    GSO_SCALAR_F32 = 2
} gso_scalar_type;

/* Integer sums wrap. A float sum is the same on every run, and within 2^-16 of the sum of the
 * magnitudes. Min and max pass over NaN, and put -0 below +0. Over no elements, a sum is 0, a min
 * the type's highest value and a max its lowest; for floats those are the infinities. */
typedef enum gso_reduction {
    GSO_REDUCE_SUM = 0,
    GSO_REDUCE_MIN = 1,
    GSO_REDUCE_MAX = 2
} gso_reduction;

typedef struct gso_reduce_desc {
    gso_buffer input;
    gso_buffer output; /* receives one element */
    gso_scalar_type type;
    size_t count;
    gso_reduction operation;
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_reduce_desc;

GSO_API gso_result gso_reduce(gso_context *ctx, const gso_reduce_desc *desc);

typedef struct gso_segmented_reduce_desc {
    gso_buffer input;
    /* `segment_count` + 1 uint32. Segment i is the elements from offsets[i] up to offsets[i + 1].
     * It ends at `count` at the latest, and is empty if the offsets fall. */
    gso_buffer offsets;
    gso_buffer output; /* an element for each segment; not one of the other two */
    gso_scalar_type type;
    size_t count;
    size_t segment_count;
    gso_reduction operation;
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_segmented_reduce_desc;

/* Reduces many sequences of any lengths. A few long ones do not hold up the rest. */
GSO_API gso_result gso_segmented_reduce(gso_context *ctx, const gso_segmented_reduce_desc *desc);

typedef struct gso_scan_desc {
    gso_buffer input;
    gso_buffer output; /* may be the input */
    gso_scalar_type type;
    size_t count;
    gso_reduction operation;
    bool inclusive; /* output i covers input i too, and not just those before it */
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_scan_desc;

GSO_API gso_result gso_scan(gso_context *ctx, const gso_scan_desc *desc);

typedef struct gso_compact_desc {
    gso_buffer input;
    /* A uint32 for each element, which is kept if that is not 0. Default: the elements that are not
     * zero themselves are kept. */
    gso_buffer flags;
    gso_buffer output;     /* `count` elements: those kept, in order, then zeroes. Not the input */
    gso_buffer kept_count; /* optional: receives a uint32, fit for gso_run_desc.indirect */
    gso_scalar_type type;
    size_t count;
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_compact_desc;

GSO_API gso_result gso_compact(gso_context *ctx, const gso_compact_desc *desc);

/* A value goes to bin floor((value - lower) / bin_width), or is left out if there is no such bin.
 * Integers are binned exactly, and both numbers must then be whole and in the type's range. Floats
 * are binned in single precision, as (value - lower) * (1 / bin_width). */
typedef struct gso_histogram_desc {
    gso_buffer input;
    gso_buffer output; /* a uint32 for each bin. Not the input */
    gso_scalar_type type;
    size_t count;
    size_t bin_count;
    double lower;
    double bin_width; /* Default: 1 */
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_histogram_desc;

GSO_API gso_result gso_histogram(gso_context *ctx, const gso_histogram_desc *desc);

typedef struct gso_sort_desc {
    gso_buffer keys;
    gso_buffer values; /* optional: 32 bits for each key, which move with it */
    gso_scalar_type type;
    size_t count;
    bool descending;
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_sort_desc;

/* In place and stable. Floats sort in IEEE total order: -NaN, -inf, ..., -0, +0, ..., inf, NaN. */
GSO_API gso_result gso_sort(gso_context *ctx, const gso_sort_desc *desc);

/* The largest prime factor that a length of an FFT may have. */
#define GSO_FFT_MAX_FACTOR 4093

/* An element is a complex number: two floats, real first. It counts twice toward the limit. */
typedef struct gso_fft_desc {
    gso_buffer input;
    gso_buffer output; /* may be the input */
    /* Lengths whose prime factors are small are the fastest. A width of 0 does nothing. */
    size_t width;
    size_t height;      /* rows of a 2D transform. Default: 1 */
    size_t batch_count; /* separate transforms, one after another in the buffers. Default: 1 */
    bool inverse;
    gso_lowering lowering;
    uint64_t reserved[8];
} gso_fft_desc;

/* The discrete Fourier transform, X[k] = sum of x[n] exp(-2 pi i k n / N), along each axis. The
 * inverse has the other sign and divides by width x height, so it gives the input back. */
GSO_API gso_result gso_fft(gso_context *ctx, const gso_fft_desc *desc);

GSO_END_DECLARATIONS

#endif
