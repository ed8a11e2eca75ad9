target_sources(gesso PRIVATE
    checksum.c
    codec_ktx2.c
    codec_tga.c
    convert.c
    credits.c
    credits_png.c
    credits_xmp.c
    embed.c
    encode.c
    exif.c
    gamut.c
    image.c
    ktx2_file.c
    ktx2_format.c
    load.c
    pixels.c
    png_chunks.c
    profile.c
    scan.c
    scan_exr.c
    scan_jpeg.c
    scan_notes.c
    scan_png.c
    stb_read.c
    stb_session.c
    stb_write.c
    stored.c
    write_png.c
)

gesso_optional_dependency(LIBJPEG "faster JPEG (libjpeg-turbo)" MODULES libjpeg)
gesso_optional_dependency(SPNG "faster PNG (libspng)" MODULES spng)
gesso_optional_dependency(WEBP "WebP (libwebp)" MODULES libwebp)
gesso_optional_dependency(AVIF "AVIF (libavif)" MODULES libavif>=0.11)
gesso_optional_dependency(TINYEXR "OpenEXR (TinyEXR)" HEADER tinyexr.h LIBRARY tinyexr)
gesso_optional_dependency(GIF "GIF (giflib)" HEADER gif_lib.h LIBRARY gif)
gesso_optional_dependency(LCMS "colour profiles (Little CMS)" MODULES lcms2)
target_sources(gesso PRIVATE
    $<$<BOOL:${GESSO_HAS_LIBJPEG}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_libjpeg.c>
    $<$<BOOL:${GESSO_HAS_LIBJPEG}>:${CMAKE_CURRENT_SOURCE_DIR}/stretch.c>
    $<$<BOOL:${GESSO_HAS_SPNG}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_spng.c>
    $<$<BOOL:${GESSO_HAS_WEBP}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_webp.c>
    $<$<BOOL:${GESSO_HAS_AVIF}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_avif.c>
    $<$<BOOL:${GESSO_HAS_TINYEXR}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_exr.c>
    $<$<BOOL:${GESSO_HAS_GIF}>:${CMAKE_CURRENT_SOURCE_DIR}/codec_gif.c>
)

add_subdirectory(basis)

# stb shifts into the sign bit, and most of its private functions go unused.
if(NOT MSVC)
    set_source_files_properties(stb_read.c stb_write.c TARGET_DIRECTORY gesso PROPERTIES
        COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift;-Wno-unused-function")
endif()
