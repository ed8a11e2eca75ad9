// The light of the opaque nodes, with mipmaps. gso_frame.backdrop_gain turns its texels into light.

uniform sampler2D gso_backdrop;
