// The numbers that the engine and its shaders must agree on. This file is both C++ and GLSL.

// Texture units.
const int unit_source = 0;  // What a screen pass or an overlay reads.
const int unit_second_source = 1;
const int unit_exposure = 2;
const int unit_depth = 3;
const int unit_albedo_roughness = 4;
const int unit_normal_metallic = 5;
const int unit_face_occlusion = 6;
const int unit_emission = 7;
const int unit_panorama = 8;
const int unit_shadow_atlas = 9;
const int unit_light_texels = 10;
const int unit_lamp_texels = 11;
const int unit_clusters = 12;
const int unit_poses = 13;
const int unit_morph_offsets = 14;
const int unit_line_starts = 15;
const int unit_line_ends = 16;
const int unit_line_distances = 17;
const int unit_shadow_tints = 18;
const int unit_backdrop = 19;
const int unit_peel_depth = 20;
const int unit_previous_poses = 21;
const int unit_previous_items = 22;  // Three of them.
const int unit_motion = 25;
const int unit_instances = 25;  // Only for models, which do not read the motion.
const int unit_traces = 26;  // Three of them.
const int unit_decal_table = 26;  // These two are done with before the traces.
const int unit_decal_maps = 27;
const int unit_probe_table = 29;
const int unit_probe_atlas = 30;
const int unit_gathered = 31;  // Two of them.
const int unit_first_map = 33;     // A material's maps follow each other from here,
const int unit_first_custom = 52;  // and so do a custom shader's textures.
const int unit_polygon_tables = 75;  // Five of them.

// Image units.
const int image_depth_layers = 0;

// Uniform blocks.
const int block_frame = 0;
const int block_light_header = 1;

// Storage blocks of an array's transition.
const int storage_values = 0;
const int storage_from = 1;
const int storage_to = 2;
const int storage_velocity = 3;
const int storage_clocks = 4;
const int storage_curves = 5;
const int array_group_size = 256;

// Inputs of surface.vert.glsl. A set's items take the places of further joints.
const int in_position = 0;
const int in_normal = 1;
const int in_uv = 2;
const int in_second_uv = 3;
const int in_tangent = 4;
const int in_color = 5;
const int in_joints = 6;
const int in_joint_weights = 7;
const int in_instance = 8;
const int in_more_joints = 13;
const int in_more_joint_weights = 14;
const int in_scalar = 15;  // Of a mesh.
const int in_first_item = 12;  // Four of them.
const int in_item_scalar = in_joint_weights;

// Uniforms of the programs that draw models. Those of other programs are found by name, but here a
// custom shader may take any name for itself.
const int uniform_clip_from_relative = 0;
const int uniform_viewpoint = 1;
const int uniform_cutoff = 3;
const int uniform_normal_scale = 4;
const int uniform_occlusion_strength = 5;
const int uniform_pixels_per_size = 6;
const int uniform_sprite_scale = 7;
const int uniform_line_join_cap_count = 8;
const int uniform_line_dash_gap_offset = 9;
const int uniform_polygon_tables = uniform_line_join_cap_count;
const int uniform_ior = 10;
const int uniform_specular = 11;
const int uniform_clearcoat = 12;
const int uniform_sheen = 13;
const int uniform_iridescence = 14;
const int uniform_anisotropy = 15;
const int uniform_transmission = 16;
const int uniform_attenuation = 17;
const int uniform_diffuse_transmission = 18;
const int uniform_peels = 19;
const int uniform_shadow_tile = 20;
const int uniform_previous_item_widths = 21;
const int uniform_sprite_style = 22;
const int uniform_sprite_color = 23;
const int uniform_scalar_ranges = 24;
const int uniform_scalar_switches = 25;
const int uniform_has_surface_depth = 26;
const int uniform_uv_from_sets = 32;  // One for each map.
const int uniform_uv_offsets = 56;
const int uniform_clip_planes = 80;  // One for each.
const int uniform_scalar_map = 88;   // One for every four colours.

const int clip_plane_count = 8;
const int scalar_map_colors = 256;

// The tables of lights.
const int texels_before_suns = 2;
const int texels_per_sun = 6;
const int light_header_texels = texels_before_suns + texels_per_sun;
const int texels_per_lamp = 3;
const int texels_per_shadow_map = 3;

// The clusters of lamps.
const int slice_bits = 3;  // After each 8 slices, they are twice as thick.
const int most_slices = 96;
const int first_cluster_word = 1;  // A counter comes first.
const int words_per_cluster = 3;
const int storage_clusters = 0;
const int cluster_group_size = 64;

// The table of decals starts with the masks of layers, four to a texel.
const int most_layer_masks = 256;
const int decal_tile_shift = 5;  // A tile is 32 pixels a side.
const int texels_per_decal = 6;

// The roughnesses of a filtered panorama, from 0 to 1.
const int environment_levels = 6;

// How many translucent layers of a pixel are blended in exact order.
const int sorted_layers = 7;

// From this alpha on, a blended surface goes into shadow maps as an opaque one does.
const float solid_alpha = 0.98F;

// A patch of the tree that a panorama is filtered with.
const int texels_per_patch = 3;

// From this roughness on, a surface reflects only the mean of the light that reaches it.
const float matte_roughness = 0.55F;
const int reflection_blur_reach = 10;  // Pixels.

// Probes of indirect light. Lengths are in cells.
const float probe_lift = 0.06F;       // How far above its surface one looks around.
const float viewer_step = 0.12F;      // How far towards the viewer a point is tested.
const float stranger_weight = 0.02F;  // For a point that is not on its surface.
const float most_closeness = 64.0F;
const float most_bend = 8.0F;
const int sight_steps = 3;  // From the middle of its map of distances to the edge.
const int sight_quads = 4 * sight_steps * sight_steps;
const int texels_per_probe = sight_quads / 2 + 1;
const int radiance_side = 8;
const int irradiance_side = 5;
const int probe_tile_width = radiance_side + irradiance_side;
const int probe_tiles_across = 64;
const int no_tile = 0x7FFFFFFF;
const int cell_hash_x = 0x4F1BBCDD;
const int cell_hash_y = 0x61C88647;

// The near plane of a lamp's shadow map, as a share of its depth.
const float lamp_map_near = 1e-4F;

// How far a shadow lookup may reach, in texels.
const float max_penumbra = 24.0F;
const float max_normal_offset = 8.0F;
const float contact_step = 8.0F;
