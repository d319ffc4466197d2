//! An FTDI adapter, as on a genuine Nano, holds answers back for 16 ms unless its port is set to low latency.

use std::ffi::c_int;
use std::os::fd::AsRawFd;

use nix::libc::{TIOCGSERIAL, TIOCSSERIAL};

const ASYNC_LOW_LATENCY: c_int = 1 << 13;

/// The kernel's `serial_struct`, which has 72 bytes at most. Only its flags are of interest.
#[repr(C)]
#[derive(Default)]
struct SerialInfo {
    before: [c_int; 4],
    flags: c_int,
    after: [c_int; 16],
}

nix::ioctl_read_bad!(read_info, TIOCGSERIAL, SerialInfo);
nix::ioctl_write_ptr_bad!(write_info, TIOCSSERIAL, SerialInfo);

pub fn ask_for(port: &impl AsRawFd) -> nix::Result<()> {
    let mut info = SerialInfo::default();
    // SAFETY: the port is open, and `info` has room for all that the kernel writes.
    unsafe { read_info(port.as_raw_fd(), &raw mut info) }?;
    info.flags |= ASYNC_LOW_LATENCY;
    // SAFETY: the port is open, and the kernel only reads `info`.
    unsafe { write_info(port.as_raw_fd(), &raw const info) }.map(drop)
}
