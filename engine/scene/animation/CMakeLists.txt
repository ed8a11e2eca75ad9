target_sources(gesso PRIVATE
    ../maths/rotations.c
    ../maths/transforms.c
    ../maths/vectors.c
    keyframes.c
    playback.c
    posing.c
    rig.c
    sampling.c
    tracks.c
)
