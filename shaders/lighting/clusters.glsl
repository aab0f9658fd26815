// How depth is cut into slices. Mirrors cluster_grid.cpp.
//
// A float's bits are about its logarithm, so slices thicken with depth. `scaled_depth` is 1 where the
// first slice starts.

const int bits_of_one = 0x3F800000;

int slice_at(float scaled_depth) { return floatBitsToInt(max(scaled_depth, 1.0)) - bits_of_one >> 23 - slice_bits; }

float start_of_slice(int slice) { return intBitsToFloat(bits_of_one + (slice << 23 - slice_bits)); }
