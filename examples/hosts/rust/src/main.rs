//! Sums an array through the C interface, with no crates.
//!
//!   cargo run [cpu]

mod ffi;

use ffi::*;
use std::ffi::{c_int, CStr};
use std::mem::{size_of, size_of_val, zeroed};
use std::ptr::{null, null_mut};

extern "C" {
    /// Defined by the object that build.rs compiles.
    static stats_image: wf_image;
}

fn check(status: wf_status) -> Result<(), String> {
    match status {
        WF_OK => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(wf_last_error()) }
            .to_string_lossy()
            .into()),
    }
}

/// The header's makers of values are inline, so the library does not have them.
unsafe fn allocate_f32(
    device: *mut wf_device,
    kind: c_int,
    bytes: usize,
) -> Result<wf_value, String> {
    let mut value = wf_value {
        struct_size: size_of::<wf_value>(),
        kind,
        element_type: WF_F32,
        ..zeroed()
    };
    check(wf_allocate(device, bytes, &mut value.memory))?;
    Ok(value)
}

fn main() -> Result<(), String> {
    let emulate = std::env::args().nth(1).as_deref() == Some("cpu");
    let numbers = [1f32, 2., 3., 4.];
    let bytes = size_of_val(&numbers);
    let mut sum = [0f32];
    unsafe {
        let (mut device, mut module, mut entry) = (null_mut(), null_mut(), null());
        check(wf_device_open(
            if emulate { WF_CPU } else { WF_GPU },
            &mut device,
        ))?;
        check(wf_module_load_image(device, &stats_image, &mut module))?;
        check(wf_module_find_entry(
            module,
            b"sum\0".as_ptr().cast(),
            &mut entry,
        ))?;

        let mut x = allocate_f32(device, WF_TENSOR, bytes)?;
        x.rank = 1;
        x.extents[0] = numbers.len() as i64;
        let result = allocate_f32(device, WF_SCALAR, size_of::<f32>())?;

        check(wf_upload(device, x.memory, numbers.as_ptr().cast(), bytes))?;
        check(wf_call(entry, &x, 1, &result, 1, null()))?;
        check(wf_download(
            device,
            sum.as_mut_ptr().cast(),
            result.memory,
            size_of::<f32>(),
        ))?;

        check(wf_free(device, x.memory))?;
        check(wf_free(device, result.memory))?;
        wf_module_unload(module);
        wf_device_close(device);
    }
    println!("{}", sum[0]);
    Ok(())
}
