// Bayou's one material: a low sun, the light of the sky, and haze.

import bevy_pbr::render::{
    forward_io::VertexOutput,
    mesh_view_bindings::{globals, lights, view},
    shadows::fetch_directional_shadow,
};

struct Paint {
    tint: vec4<f32>,
    haze: vec4<f32>,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> paint: Paint;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var pattern: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(2) var pattern_sampler: sampler;

const SUNLIGHT = vec3(1.75, 1.32, 0.82);
const FROM_SKY = vec3(0.56, 0.66, 0.74);
const FROM_GROUND = vec3(0.34, 0.32, 0.24);
// Metres at which a thing is half haze.
const HALF_HAZE = 250.0;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var color = paint.tint * in.color;
    @if(PATTERNED) {
        color *= textureSample(pattern, pattern_sampler, in.uv);
    }
    @if(!GLOWING) {
        color = in_daylight(in, color);
    }
    return color;
}

fn in_daylight(in: VertexOutput, color: vec4<f32>) -> vec4<f32> {
    let to_eye = view.world_position - in.world_position.xyz;
    let to_sun = lights.directional_lights[0].direction_to_light;
    let normal = normalize(in.world_normal);
    var sun = max(dot(normal, to_sun), 0.0);
    @if(SHADOWED) {
        let depth = (view.view_from_world * in.world_position).z;
        sun *= fetch_directional_shadow(0u, in.world_position, normal, depth, in.position.xy);
    }
    var lit = color.rgb * (mix(FROM_GROUND, FROM_SKY, normal.y * 0.5 + 0.5) + SUNLIGHT * sun);
    var alpha = color.a;

    @if(POLISHED) {
        lit += SUNLIGHT * sun * 0.1 * pow(max(dot(normal, normalize(to_sun + normalize(to_eye))), 0.0), 12.0);
    }
    @if(WATER) {
        // The flatter the view, the more of the evening sky is on it.
        let at = in.world_position.xz;
        let ripple = sin(at.y * 3.1 + sin(at.x * 1.3 + globals.time) * 1.6 + globals.time * 1.2);
        let mirror = pow(1.0 - abs(normalize(to_eye).y), 6.0) * (0.42 + 0.07 * ripple);
        lit = mix(lit, paint.haze.rgb * vec3(0.5, 0.86, 1.35), mirror);
        alpha = mix(alpha, 1.0, mirror);
    }

    let far = dot(to_eye, to_eye) / (HALF_HAZE * HALF_HAZE);
    return vec4(mix(lit, paint.haze.rgb, far / (1.0 + far)), alpha);
}
