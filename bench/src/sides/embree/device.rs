//! Embree's devices, scenes and geometries, behind a safe interface.
//!
//! Every handle here comes from the same `Api`, and stays alive until its `Device` is dropped.

use std::ffi::c_void;
use std::ptr;

use anyhow::{Result, ensure};

use super::api::{self, Api, Handle, Layout, RayHit};
use crate::allocator;
use crate::pilot::Ray;

pub struct Device {
    api: &'static Api,
    handle: Handle,
    scenes: Vec<Handle>,
}

#[derive(Clone, Copy)]
pub struct Tree(Handle);

#[derive(Clone, Copy)]
pub struct Geometry(Handle);

/// A geometry's buffer, with the length that it was given.
#[derive(Clone, Copy)]
pub struct Buffer {
    geometry: Geometry,
    kind: u32,
    bytes: usize,
}

extern "C" fn count_memory(_: *mut c_void, bytes: isize, _: bool) -> bool {
    allocator::record(bytes);
    true
}

impl Device {
    /// A device that does all of its work on the calling thread.
    pub fn new(api: &'static Api) -> Result<Self> {
        let handle = unsafe { (api.new_device)(c"threads=1".as_ptr()) };
        ensure!(!handle.is_null(), "Embree could not create a device");
        unsafe { (api.set_memory_monitor)(handle, count_memory, ptr::null_mut()) };
        Ok(Self { api, handle, scenes: Vec::new() })
    }

    pub fn static_tree(&mut self) -> Tree {
        self.tree(0, api::QUALITY_HIGH)
    }

    pub fn dynamic_tree(&mut self) -> Tree {
        self.tree(api::SCENE_DYNAMIC, api::QUALITY_LOW)
    }

    fn tree(&mut self, flags: u32, quality: u32) -> Tree {
        unsafe {
            let scene = (self.api.new_scene)(self.handle);
            (self.api.set_scene_flags)(scene, flags);
            (self.api.set_scene_quality)(scene, quality);
            self.scenes.push(scene);
            Tree(scene)
        }
    }

    /// A new geometry, which `tree` owns.
    pub fn geometry(&self, tree: Tree, kind: u32) -> Result<Geometry> {
        unsafe {
            let geometry = (self.api.new_geometry)(self.handle, kind);
            self.check()?;
            (self.api.attach_geometry)(tree.0, geometry);
            (self.api.release_geometry)(geometry);
            Ok(Geometry(geometry))
        }
    }

    pub fn instance(&self, geometry: Geometry, of: Tree) {
        unsafe { (self.api.set_instanced_scene)(geometry.0, of.0) };
    }

    pub fn buffer<T: Copy>(&self, geometry: Geometry, Layout(kind, format): Layout, items: &[T]) -> Result<Buffer> {
        unsafe { (self.api.new_buffer)(geometry.0, kind, 0, format, size_of::<T>(), items.len()) };
        self.check()?;
        let buffer = Buffer { geometry, kind, bytes: size_of_val(items) };
        self.write(buffer, items.iter().copied());
        Ok(buffer)
    }

    /// Overwrites a buffer with items of the type that it was made from.
    pub fn write<T: Copy>(&self, buffer: Buffer, items: impl Iterator<Item = T>) {
        unsafe {
            let data = (self.api.buffer_data)(buffer.geometry.0, buffer.kind, 0).cast::<T>();
            for (index, item) in items.take(buffer.bytes / size_of::<T>()).enumerate() {
                data.add(index).write_unaligned(item);
            }
            (self.api.update_buffer)(buffer.geometry.0, buffer.kind, 0);
        }
    }

    pub fn commit(&self, tree: Tree, geometries: &[Geometry]) -> Result<()> {
        for geometry in geometries {
            unsafe { (self.api.commit_geometry)(geometry.0) };
        }
        unsafe { (self.api.commit_scene)(tree.0) };
        self.check()
    }

    /// The distance to the first hit in any of these committed trees.
    pub fn cast(&self, trees: [Tree; 2], ray: &Ray) -> f32 {
        let mut query = RayHit {
            origin: ray.origin.to_array(),
            near: 0.0,
            direction: ray.direction.to_array(),
            time: 0.0,
            far: ray.length,
            mask: u32::MAX,
            id: 0,
            flags: 0,
            hit: [u32::MAX; _],
        };
        for tree in trees {
            unsafe { (self.api.intersect)(tree.0, &mut query, ptr::null_mut()) };
        }
        if query.far < ray.length { query.far } else { f32::INFINITY }
    }

    fn check(&self) -> Result<()> {
        let code = unsafe { (self.api.device_error)(self.handle) };
        ensure!(code == 0, "Embree reported error {code}");
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        for &scene in &self.scenes {
            unsafe { (self.api.release_scene)(scene) };
        }
        unsafe { (self.api.release_device)(self.handle) };
    }
}
