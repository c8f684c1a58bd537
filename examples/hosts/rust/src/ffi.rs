//! The part of warpfold.h that this program uses.

#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_int, c_void};

pub type wf_status = c_int;
pub type wf_device = c_void;
pub type wf_entry = c_void;
pub type wf_module = c_void;

pub const WF_OK: wf_status = 0;
pub const WF_GPU: c_int = 1;
pub const WF_CPU: c_int = 2;
pub const WF_TENSOR: c_int = 1;
pub const WF_SCALAR: c_int = 2;
pub const WF_F32: c_int = 8;
const WF_MAX_RANK: usize = 8;

#[repr(C)]
pub struct wf_image([u8; 0]);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct wf_span {
    pub data: *mut c_void,
    pub bytes: usize,
}

#[repr(C)]
pub struct wf_value {
    pub struct_size: usize,
    pub kind: c_int,
    pub element_type: c_int,
    pub memory: wf_span,
    pub rank: c_int,
    pub extents: [i64; WF_MAX_RANK],
    pub strides: [i64; WF_MAX_RANK - 1],
    pub bits: u64,
    pub matrix: *const c_void,
}

extern "C" {
    pub fn wf_last_error() -> *const c_char;
    pub fn wf_device_open(kind: c_int, device: *mut *mut wf_device) -> wf_status;
    pub fn wf_device_close(device: *mut wf_device);
    pub fn wf_allocate(device: *mut wf_device, bytes: usize, span: *mut wf_span) -> wf_status;
    pub fn wf_free(device: *mut wf_device, span: wf_span) -> wf_status;
    pub fn wf_upload(
        device: *mut wf_device,
        to: wf_span,
        from: *const c_void,
        bytes: usize,
    ) -> wf_status;
    pub fn wf_download(
        device: *mut wf_device,
        to: *mut c_void,
        from: wf_span,
        bytes: usize,
    ) -> wf_status;
    pub fn wf_module_load_image(
        device: *mut wf_device,
        image: *const wf_image,
        module: *mut *mut wf_module,
    ) -> wf_status;
    pub fn wf_module_unload(module: *mut wf_module);
    pub fn wf_module_find_entry(
        module: *const wf_module,
        name: *const c_char,
        entry: *mut *const wf_entry,
    ) -> wf_status;
    pub fn wf_call(
        entry: *const wf_entry,
        arguments: *const wf_value,
        argument_count: usize,
        results: *const wf_value,
        result_count: usize,
        options: *const c_void,
    ) -> wf_status;
}
