//! What the machine has, and how much of it is in use.

use std::sync::LazyLock;

use dayzero_core::MemoryUse;
use dayzero_lang::Memory;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The gauge of this process's memory.
pub const MEMORY: Memory = Memory { gauge, release };

/// The bytes of address space that `ulimit -v` allows, if it sets a limit.
pub static ADDRESS_SPACE: LazyLock<Option<usize>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok();
    #[cfg(not(target_os = "linux"))]
    None
});

fn gauge() -> MemoryUse {
    let Some(stats) = memory_stats::memory_stats() else { return MemoryUse::default() };
    MemoryUse {
        resident: stats.physical_mem,
        address_space: ADDRESS_SPACE.map(|most| (stats.virtual_mem, most)),
    }
}

/// Four fifths of what the machine, or the process's control group, allows.
pub fn default_memory_limit() -> Option<usize> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let own_group = sysinfo::get_current_pid().ok().and_then(|id| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        system.process(id)?.cgroup_limits()
    });
    let groups = own_group.into_iter().chain(system.cgroup_limits());
    usize::try_from(groups.map(|limits| limits.total_memory).fold(total, u64::min) / 5 * 4).ok()
}

/// The cores that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get())
}

/// The GNU allocator keeps freed pages unless it is asked for them.
#[allow(unsafe_code)]
fn release() {
    // SAFETY: `malloc_trim` has no preconditions, and takes the allocator's own locks.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
