//! The few functions of Embree 4's C interface that the benchmark calls, loaded at run time.

use std::env;
use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

use libloading::Library;

pub type Handle = *mut c_void;
type MemoryMonitor = extern "C" fn(*mut c_void, isize, bool) -> bool;

pub const GEOMETRY_TRIANGLE: u32 = 0;
pub const GEOMETRY_QUAD: u32 = 1;
pub const GEOMETRY_ROUND_LINEAR_CURVE: u32 = 16;
pub const GEOMETRY_INSTANCE_ARRAY: u32 = 122;
pub const QUALITY_LOW: u32 = 0;
pub const QUALITY_HIGH: u32 = 2;
pub const SCENE_DYNAMIC: u32 = 1;

/// A buffer's type and the format of its items.
#[derive(Clone, Copy)]
pub struct Layout(pub u32, pub u32);

pub const CURVE_STARTS: Layout = Layout(0, 0x5001);
pub const TRIANGLES: Layout = Layout(0, 0x5003);
pub const QUADS: Layout = Layout(0, 0x5004);
pub const POINTS: Layout = Layout(1, 0x9003);
pub const POINTS_WITH_RADII: Layout = Layout(1, 0x9004);
pub const COLUMN_MAJOR_TRANSFORMS: Layout = Layout(23, 0x9234);

#[repr(C, align(16))]
pub struct RayHit {
    pub origin: [f32; 3],
    pub near: f32,
    pub direction: [f32; 3],
    pub time: f32,
    pub far: f32,
    pub mask: u32,
    pub id: u32,
    pub flags: u32,
    /// `RTCHit`, whose size depends on the instancing depth that the library was built for.
    pub hit: [u32; 24],
}

macro_rules! functions {
    ($($field:ident = $symbol:literal ($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Api {
            fn load() -> Result<Self, libloading::Error> {
                let path = env::var_os("EMBREE_LIBRARY").unwrap_or_else(|| libloading::library_filename("embree4"));
                // SAFETY: the signatures are those of Embree 4's headers, and the library outlives them.
                unsafe {
                    let library = Library::new(path)?;
                    Ok(Self { $($field: *library.get($symbol)?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    new_device = b"rtcNewDevice"(*const c_char) -> Handle;
    release_device = b"rtcReleaseDevice"(Handle);
    device_error = b"rtcGetDeviceError"(Handle) -> u32;
    set_memory_monitor = b"rtcSetDeviceMemoryMonitorFunction"(Handle, MemoryMonitor, *mut c_void);
    new_scene = b"rtcNewScene"(Handle) -> Handle;
    release_scene = b"rtcReleaseScene"(Handle);
    set_scene_flags = b"rtcSetSceneFlags"(Handle, u32);
    set_scene_quality = b"rtcSetSceneBuildQuality"(Handle, u32);
    commit_scene = b"rtcCommitScene"(Handle);
    new_geometry = b"rtcNewGeometry"(Handle, u32) -> Handle;
    release_geometry = b"rtcReleaseGeometry"(Handle);
    new_buffer = b"rtcSetNewGeometryBuffer"(Handle, u32, u32, u32, usize, usize) -> *mut c_void;
    buffer_data = b"rtcGetGeometryBufferData"(Handle, u32, u32) -> *mut c_void;
    update_buffer = b"rtcUpdateGeometryBuffer"(Handle, u32, u32);
    set_instanced_scene = b"rtcSetGeometryInstancedScene"(Handle, Handle);
    commit_geometry = b"rtcCommitGeometry"(Handle);
    attach_geometry = b"rtcAttachGeometry"(Handle, Handle) -> u32;
    intersect = b"rtcIntersect1"(Handle, *mut RayHit, *mut c_void);
}

impl Api {
    /// The library, or `None` after one notice if it cannot be loaded.
    pub fn get() -> Option<&'static Self> {
        static API: OnceLock<Option<Api>> = OnceLock::new();
        let notice = |error: &_| eprintln!("Skipping Embree: {error}. EMBREE_LIBRARY can name the library's file.");
        API.get_or_init(|| Self::load().inspect_err(notice).ok()).as_ref()
    }
}
