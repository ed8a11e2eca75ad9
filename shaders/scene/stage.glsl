// How a stage declares what it reads and writes. In a compute shader those are plain variables, which
// raster/stand_ins.glsl sees to.

#ifdef GSO_VERTEX
#define GSO_INPUT in
#define GSO_VARYING out
#elif defined(GSO_FRAGMENT)
#define GSO_INPUT in
#define GSO_VARYING in
#define GSO_OUTPUT(slot) layout(location = slot) out
#endif
